//! The window's labels and editors, driven as a user would.
#![cfg(feature = "gui")]

mod editing;
mod labels;
mod random_edits;

use std::ops::Range;

use egui::{
    Color32, Event, ImeEvent, Key, Modifiers, MouseWheelUnit, OutputCommand, PointerButton, Pos2, Rect,
    Shape, Theme, TouchPhase, Ui, accesskit::Role, vec2,
};
use egui_kittest::{Harness, HarnessBuilder, kittest::Queryable};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};
use tarjuma::gui::text::{
    Direction, Editor, EditorOutput, Fit, Label, Layout, Mark, Style, install_ui_fonts, isolate, row_height,
    set_system_fonts, tooltip, word_at,
};

const NONE: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CTRL: Modifiers = Modifiers::CTRL.plus(Modifiers::COMMAND);

fn ltr() -> Style {
    Style::new(16.0).direction(Direction::LeftToRight)
}

fn naskh() -> Style {
    Style::new(16.0).direction(Direction::RightToLeft).font("Noto Naskh Arabic")
}

fn nastaliq() -> Style {
    naskh().font("Noto Nastaliq Urdu")
}

/// Two words in each script.
fn samples() -> [(&'static str, &'static str, Style); 5] {
    [
        ("good", "book", ltr()),
        ("كَتَبَ", "الولدُ", naskh()),
        ("خوش\u{200c}حال", "لوگ", nastaliq()),
        ("क्\u{200d}षमा", "करें", ltr()),
        ("அவர்கள்", "வந்தார்கள்", ltr()),
    ]
}

fn builder<State>() -> HarnessBuilder<State> {
    Harness::builder().with_size([300.0, 300.0]).with_step_dt(0.02).with_max_steps(50).with_context_setup(
        |ctx| {
            install_ui_fonts(ctx);
            set_system_fonts(ctx, false);
        },
    )
}

fn with_ui(check: impl Fn(&mut Ui)) {
    builder().build_ui(check).step();
}

fn range_of(text: &str, part: &str) -> Range<usize> {
    let start = text.find(part).unwrap();
    start..start + part.len()
}

fn box_of(layout: &Layout, text: &str, part: &str) -> Rect {
    layout.rects(range_of(text, part)).into_iter().reduce(Rect::union).unwrap()
}

#[track_caller]
fn assert_left_to_right(layout: &Layout, text: &str, parts: &[&str]) {
    for pair in parts.windows(2) {
        assert!(
            box_of(layout, text, pair[0]).right() <= box_of(layout, text, pair[1]).left() + 0.01,
            "{pair:?}"
        );
    }
}

fn glyph_meshes<'a, State>(harness: &'a Harness<'_, State>) -> impl Iterator<Item = &'a egui::Mesh> {
    harness.output().shapes.iter().filter_map(|clipped| match &clipped.shape {
        Shape::Mesh(mesh) => Some(&**mesh),
        _ => None,
    })
}

#[derive(Default)]
struct App {
    text: String,
    document: usize,
    select: Option<Range<usize>>,
    output: Option<EditorOutput>,
    changes: usize,
    submissions: usize,
    unconsumed: Vec<Key>,
    clipboard: String,
}

/// A focused editor, with a button after it.
struct Bench(Harness<'static, App>);

impl Bench {
    fn new(text: &str, style: Style, multi_line: bool) -> Self {
        let show = move |ui: &mut Ui, app: &mut App| {
            let make = if multi_line { Editor::multi_line } else { Editor::single_line };
            let editor = make(&mut app.text, &style, "Source").hint("Type here").max_height(120.0);
            let output = editor.document(app.document).select(app.select.take()).show(ui);
            app.changes += usize::from(output.response.changed());
            app.submissions += usize::from(output.submitted);
            app.output = Some(output);
            let _ = ui.button("Next");
            for event in ui.input(|input| input.events.clone()) {
                if let Event::Key { key, pressed: true, .. } = event {
                    app.unconsumed.push(key);
                }
            }
            for command in ui.output(|output| output.commands.clone()) {
                if let OutputCommand::CopyText(text) = command {
                    app.clipboard = text;
                }
            }
        };
        let mut harness = builder().build_ui_state(show, App { text: text.into(), ..App::default() });
        harness.get_by_label("Source").focus();
        harness.run();
        Self(harness)
    }

    fn text(&self) -> &str {
        &self.0.state().text
    }

    fn output(&self) -> &EditorOutput {
        self.0.state().output.as_ref().unwrap()
    }

    fn selected(&self) -> &str {
        &self.text()[self.output().selection.clone()]
    }

    fn caret(&self) -> Pos2 {
        self.output().caret_rect.center()
    }

    fn caret_in_sight(&self) -> bool {
        self.output().response.rect.contains_rect(self.output().caret_rect)
    }

    fn on_screen(&self, part: &str) -> Rect {
        box_of(&self.output().layout, self.text(), part).translate(self.output().origin.to_vec2())
    }

    fn change(&mut self, change: impl FnOnce(&mut App)) -> &mut Self {
        change(self.0.state_mut());
        self.0.run();
        self
    }

    fn place_after(&mut self, part: &str) -> &mut Self {
        let end = range_of(self.text(), part).end;
        self.change(|app| app.select = Some(end..end))
    }

    fn send(&mut self, event: Event) -> &mut Self {
        self.0.event(event);
        self.0.run();
        self
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) -> &mut Self {
        self.0.key_press_modifiers(modifiers, key);
        self.0.run();
        self
    }

    fn write(&mut self, text: &str) -> &mut Self {
        text.chars().fold(self, |bench, letter| bench.send(Event::Text(letter.into())))
    }

    fn compose(&mut self, text: &str) -> &mut Self {
        self.send(Event::Ime(ImeEvent::Preedit { text: text.into(), active_range_chars: None }))
    }

    fn button(&mut self, pos: Pos2, pressed: bool) -> &mut Self {
        self.0.event(Event::PointerMoved(pos));
        self.0.event(Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: NONE });
        self.0.step();
        self
    }

    fn click(&mut self, pos: Pos2) -> &mut Self {
        self.button(pos, true).button(pos, false)
    }
}
