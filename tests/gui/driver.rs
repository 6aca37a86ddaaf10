//! Drives the window as a user would, with no display. The screenshots are made with it too.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::{Event, Key, Modifiers};
use egui_kittest::{Harness, Node, kittest::Queryable};
use tarjuma::gui::{App, Options, text};
use tarjuma::project::Data;

pub const CTRL: Modifiers = Modifiers::CTRL.plus(Modifiers::COMMAND);

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

pub fn dropped(path: &Path) -> Arc<impl egui::DroppedFile + use<>> {
    Arc::new(Dropped(path.into()))
}

/// Up, for a positive number of points.
pub fn wheel(points: f32) -> Event {
    let (unit, delta) = (egui::MouseWheelUnit::Point, egui::vec2(0.0, points));
    Event::MouseWheel {
        unit,
        delta,
        phase: egui::TouchPhase::Move,
        source: egui::MouseWheelSource::Unknown,
        modifiers: Modifiers::NONE,
    }
}

pub struct Window(pub Harness<'static, App>);

impl Window {
    pub fn open(home: &Path, path: Option<&Path>, size: [f32; 2]) -> Self {
        let options = Options { path: path.map(Into::into), data: Data::Embedded, home: home.into() };
        let builder = Harness::builder().with_size(size).with_step_dt(0.05).with_render_cursor(false);
        let mut window = Self(builder.build_eframe(|creation| {
            text::set_system_fonts(&creation.egui_ctx, false);
            App::new(&creation.egui_ctx, options)
        }));
        window.settle();
        window
    }

    /// Runs frames until all work is done and shown.
    pub fn settle(&mut self) {
        let (start, mut calm_frames) = (Instant::now(), 0);
        while calm_frames < 4 {
            assert!(start.elapsed() < Duration::from_secs(120), "the window never came to rest");
            self.0.step();
            calm_frames += 1;
            if self.0.state().is_busy() {
                calm_frames = 0;
                std::thread::sleep(Duration::from_millis(10));
            }
        }
    }

    /// The first widget with this label.
    #[track_caller]
    pub fn node<'w>(&'w self, label: &'w str) -> Node<'w> {
        self.0.query_all_by_label(label).next().unwrap_or_else(|| panic!("nothing is labelled `{label}`"))
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) {
        self.node(label).click();
        self.settle();
    }

    #[track_caller]
    pub fn menu(&mut self, menu: &str, item: &str) {
        self.click(menu);
        self.0.query_all_by_label_contains(item).last().expect("no such item").click();
        self.settle();
    }

    /// Clicks the first widget whose label holds some text, even if it is scrolled out of view.
    #[track_caller]
    pub fn click_part(&mut self, part: &str) {
        let found = self.0.query_all_by_label_contains(part).next();
        found.unwrap_or_else(|| panic!("no label holds `{part}`")).click_accesskit();
        self.settle();
    }

    #[track_caller]
    pub fn drag(&mut self, from: &str, to: &str) {
        let [from, to] = [from, to].map(|label| self.node(label).rect().center());
        self.0.hover_at(from);
        self.0.drag_at(from);
        self.0.step();
        self.0.hover_at(to);
        self.0.step();
        self.0.drop_at(to);
        self.settle();
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.0.key_press_modifiers(modifiers, key);
        self.settle();
    }

    pub fn paste(&mut self, text: &str) {
        self.0.event(Event::Paste(text.into()));
        self.settle();
    }

    pub fn type_text(&mut self, text: &str) {
        self.0.event(Event::Text(text.into()));
        self.settle();
    }

    pub fn drop_file(&mut self, path: &Path) {
        self.0.input_mut().dropped_files.push(dropped(path));
        self.settle();
    }

    #[track_caller]
    pub fn give_path(&mut self, menu: &str, item: &str, path: &Path) {
        self.menu(menu, item);
        self.fill("Path", path.to_str().unwrap());
        self.press(Modifiers::NONE, Key::Enter);
    }

    /// Pastes over all that an editor holds.
    #[track_caller]
    pub fn fill(&mut self, label: &str, text: &str) {
        self.node(label).focus();
        self.0.step();
        self.0.key_press_modifiers(CTRL, Key::A);
        self.paste(text);
    }
}
