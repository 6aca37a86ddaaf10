//! What importing a dictionary would do, shown before it is done.

use std::path::PathBuf;

use egui::{Rect, Sense, Ui, UiBuilder, accesskit::Role, vec2};

use super::buttons_ui;
use crate::formats::exchange::{self, Label};
use crate::gui::job::{Job, discard};
use crate::gui::look::{Looks, counted, grouped, plain};
use crate::gui::notices::sentence;
use crate::gui::session::{Edit, Session, Task};
use crate::gui::text::{isolate, row_height, tooltip};
use crate::gui::theme::{RADIUS, palette, size};
use crate::gui::widgets::{
    aligned_cell, callout_ui, cell, choice_ui, empty_ui, name, primary, prose_ui, rows_ui, tab_ui, weak_ui,
};
use crate::pipeline::Translator;
use crate::project::{Import, ImportOptions};

const LIST_HEIGHT: f32 = 220.0;

#[derive(Default)]
struct Preview {
    labels: Vec<Label>,
    plan: Option<(Import, Edit)>,
    fault: String,
}

#[derive(Default)]
pub struct ImportEntries {
    path: PathBuf,
    options: ImportOptions,
    asked: Option<ImportOptions>,
    reading: Job<Preview>,
    preview: Preview,
    shows_skipped: bool,
}

fn preview(path: &std::path::Path, translator: &Translator, options: &ImportOptions) -> Preview {
    let (pair, mut labels) = (translator.pair(), Vec::new());
    let planned = exchange::read(path, pair, &options.languages).and_then(|contents| {
        labels.clone_from(&contents.labels);
        Import::plan(&contents, pair, options)
    });
    match planned {
        Ok(import) => {
            let summary = format!("imported {}: {}", isolate(&file_name(path)), import.tally());
            let edit = Edit::of_rows_in(&import.file, summary, import.changes.clone(), pair);
            Preview { labels, plan: Some((import, edit)), fault: String::new() }
        }
        Err(error) => Preview { labels, plan: None, fault: sentence(error) },
    }
}

fn file_name(path: &std::path::Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}

impl ImportEntries {
    pub fn new(path: PathBuf) -> Self {
        Self { path, ..Self::default() }
    }

    pub fn is_busy(&self) -> bool {
        self.reading.is_running() || self.asked.as_ref() != Some(&self.options)
    }

    pub(super) fn import_ui(&mut self, ui: &mut Ui, session: Option<&mut Session>) {
        let Some(session) = session else { return ui.close() };
        self.refresh(ui, session);
        ui.set_width(700.0);
        ui.heading("Import a dictionary");
        weak_ui(ui, &file_name(&self.path));
        self.options_ui(ui, &session.looks);
        if !self.preview.fault.is_empty() {
            callout_ui(ui, palette(ui).error, |ui| prose_ui(ui, &self.preview.fault, palette(ui).text));
        } else if let Some((import, _)) = &self.preview.plan {
            plan_ui(ui, import, &mut self.shows_skipped, &session.looks);
        } else {
            ui.weak("Reading the file…");
        }
        let count = self.preview.plan.as_ref().map_or(0, |(import, _)| import.changes.len());
        buttons_ui(ui, "Cancel", |ui| {
            let button = primary(ui, &format!("Import {}", counted(count, "entry", "entries")));
            let is_clicked = ui.add_enabled(count > 0 && !self.is_busy(), button).clicked();
            if let Some((import, edit)) = self.preview.plan.take_if(|_| is_clicked) {
                session.ask(Task::Edit(edit));
                discard(import);
            }
            is_clicked
        });
    }

    fn refresh(&mut self, ui: &Ui, session: &Session) {
        // The plan must start from the dictionary as the edits under way will leave it.
        if self.asked.as_ref() != Some(&self.options) && !session.is_editing_lexicons() {
            let (path, translator) = (self.path.clone(), session.translator().clone());
            let options = self.asked.insert(self.options.clone()).clone();
            self.reading.start_blocking(ui, move || preview(&path, &translator, &options));
        }
        if let Some(finished) = self.reading.finished() {
            let new =
                finished.unwrap_or_else(|panic| Preview { fault: sentence(panic), ..Preview::default() });
            self.shows_skipped =
                new.plan.as_ref().is_some_and(|(it, _)| it.changes.is_empty() && !it.skipped.is_empty());
            discard(std::mem::replace(&mut self.preview, new));
        }
    }

    fn options_ui(&mut self, ui: &mut Ui, looks: &Looks) {
        let (labels, chosen) = (&self.preview.labels, &mut self.options.languages);
        if labels.is_empty() {
            return;
        }
        let (titles, taken) =
            (Vec::from_iter(labels.iter().map(Label::to_string)), self.preview.plan.as_ref());
        let before = self.options.suggest;
        ui.columns_const(|[left, right]| {
            let sides =
                [(left, &looks.source, &mut chosen.source), (right, &looks.target, &mut chosen.target)];
            for (side, (ui, look, chosen)) in sides.into_iter().enumerate() {
                let (caption, taken) =
                    (format!("{} is under", look.name), taken.map(|(it, _)| &*titles[it.sides[side]]));
                let shown = taken.or(chosen.as_deref()).unwrap_or("choose…");
                ui.spacing_mut().item_spacing.y = 2.0;
                weak_ui(ui, &caption);
                let label = ["Source in the file", "Target in the file"][side];
                if let Some(index) =
                    choice_ui(ui, label, shown, ui.available_width(), titles.iter().map(String::as_str))
                {
                    *chosen = Some(labels[index].name.to_string());
                }
            }
        });
        ui.checkbox(&mut self.options.suggest, "Only suggest them").on_hover_text(
            "They compete with the built-in entries by weight, as suits a large general dictionary",
        );
        if before != self.options.suggest || self.is_busy() && !self.reading.is_running() {
            ui.request_repaint();
        }
    }
}

fn plan_ui(ui: &mut Ui, import: &Import, shows_skipped: &mut bool, looks: &Looks) {
    let palette = palette(ui);
    for remark in &import.remarks {
        callout_ui(ui, palette.warning, |ui| prose_ui(ui, &sentence(remark), palette.text));
    }
    ui.horizontal(|ui| {
        for (is_skipped, title, count) in
            [(false, "To import", import.changes.len()), (true, "Skipped", import.skipped.len())]
        {
            if tab_ui(ui, &format!("{title} ({})", grouped(count)), *shows_skipped == is_skipped).clicked() {
                *shows_skipped = is_skipped;
            }
        }
        crate::gui::widgets::trailing_ui(ui, |ui| weak_ui(ui, &import.tally()));
    });
    let (_, area) = ui.allocate_space(vec2(ui.available_width(), LIST_HEIGHT));
    ui.painter().rect(area, RADIUS, palette.page, (1.0, palette.line), egui::StrokeKind::Inside);
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(area.shrink(2.0)));
    ui.shrink_clip_rect(area.shrink(2.0));
    let [source, target] = [&looks.source, &looks.target].map(|look| look.style(size::LISTED));
    let (height, small) = (
        row_height(ui, &source).max(row_height(ui, &target)).round(),
        plain(size::CAPTION).color(palette.weak),
    );
    let row_ui = |ui: &mut Ui, label: &str| {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
        name(&response, Role::Label, label);
        tooltip(response, label, &plain(size::BODY));
        let rect = rect.shrink2(vec2(10.0, 0.0));
        move |from: f32, to: f32| {
            Rect::from_x_y_ranges(
                egui::lerp(rect.x_range(), from)..=egui::lerp(rect.x_range(), to),
                rect.y_range(),
            )
        }
    };
    match (*shows_skipped, import.changes.len(), import.skipped.len()) {
        (false, 0, _) => empty_ui(ui, "The file has nothing new."),
        (true, _, 0) => empty_ui(ui, "Nothing is skipped."),
        (false, count, _) => rows_ui(ui, "incoming", height, count, None, |ui, rank| {
            let Some(fields) = import.changes[rank].row.as_ref().map(|row| &row.fields) else { return };
            let part = row_ui(ui, &format!("Incoming entry {} → {}", fields.source, fields.target));
            cell(ui, part(0.0, 0.22), &fields.source, &source);
            cell(ui, part(0.25, 0.5), &fields.target, &target);
            cell(
                ui,
                part(0.54, 0.65),
                &fields.pos,
                &plain(size::CAPTION).color(palette.part_of_speech(&fields.pos)),
            );
            cell(
                ui,
                part(0.66, 1.0),
                format!("{} {} {}", fields.features, fields.when, fields.note).trim(),
                &small,
            );
        }),
        (true, _, count) => rows_ui(ui, "skipped", height, count, None, |ui, rank| {
            let skip = &import.skipped[rank];
            let part = row_ui(ui, &format!("Skipped {}: {}", skip.place, skip.reason));
            cell(ui, part(0.0, 0.15), &skip.place.to_string(), &small);
            aligned_cell(ui, part(0.16, 0.42), &skip.text, &plain(size::LISTED), false);
            cell(ui, part(0.44, 1.0), &sentence(&skip.reason), &plain(size::BODY));
        }),
    }
}
