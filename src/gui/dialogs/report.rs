//! The open document's words, by how much of them the memory has, and how much the user changed.

use egui::{Context, Rect, Sense, Ui, accesskit::Role, vec2};

use super::buttons_ui;
use crate::gui::job::Job;
use crate::gui::look::{counted, grouped, plain};
use crate::gui::notices::Notices;
use crate::gui::session::Session;
use crate::gui::theme::{palette, size};
use crate::gui::widgets::{aligned_cell, name, paint_bar, subheading_ui, weak_ui};
use crate::memory::{Count, Edits, Report};

pub struct ReportDialog {
    document: String,
    counting: Job<Report>,
    report: Option<Report>,
}

impl ReportDialog {
    pub fn new(ctx: &Context, session: &Session) -> Self {
        let document = session.document().map_or("The loose segments", |document| &document.name).into();
        let mut counting = Job::default();
        counting.start_blocking(ctx, session.report());
        Self { document, counting, report: None }
    }

    pub fn is_busy(&self) -> bool {
        self.counting.is_running()
    }

    pub(super) fn report_ui(&mut self, ui: &mut Ui, notices: &mut Notices) {
        if let Some(finished) = self.counting.finished() {
            self.report = finished.map_err(|panic| notices.error(panic)).ok();
        }
        ui.heading("Report");
        weak_ui(ui, &format!("{}, against the memories and the project's other documents", self.document));
        let Some(report) = &self.report else {
            ui.weak("Counting…");
            return buttons_ui(ui, "Close", |_| !self.is_busy());
        };
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            row_ui(ui, ["Match", "Segments", "Words", "Characters"].map(String::from), None);
            let cells = |band: &str, count: &Count| {
                [band.into(), grouped(count.segments), grouped(count.words), grouped(count.characters)]
            };
            for (band, count) in &report.bands {
                row_ui(
                    ui,
                    cells(band.name(), count),
                    Some(count.words as f32 / report.total.words.max(1) as f32),
                );
            }
            row_ui(ui, cells("Total", &report.total), None);
        });
        subheading_ui(ui, "Edit distance");
        ui.label(edits(&report.edits));
        buttons_ui(ui, "Close", |ui| {
            if ui.button("Copy as a table").clicked() {
                ui.copy_text(report.to_string());
                notices.news = "Copied the report".into();
            }
            false
        });
    }
}

fn edits(edits: &Edits) -> String {
    if edits.segments == 0 {
        return "No segment has been confirmed yet.".into();
    }
    let percent = |edits: usize, all: usize| 100.0 * edits as f32 / all.max(1) as f32;
    format!(
        "Of {}, you left {} as suggested. Your edits come to {:.1}% of the words and {:.1}% of the characters.",
        counted(edits.segments, "confirmed segment", "confirmed segments"),
        grouped(edits.unchanged),
        percent(edits.word_edits, edits.words),
        percent(edits.character_edits, edits.characters),
    )
}

/// A row with no share of the words is a heading.
fn row_ui(ui: &mut Ui, cells: [String; 4], share: Option<f32>) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 24.0), Sense::hover());
    name(&response, Role::Label, &cells.join(", "));
    let part = |from, to| {
        Rect::from_x_y_ranges(
            egui::lerp(rect.x_range(), from)..=egui::lerp(rect.x_range(), to),
            rect.y_range(),
        )
    };
    let style = if share.is_some() { plain(size::BODY) } else { plain(size::BODY).bold() };
    for (index, (text, (from, to))) in
        cells.iter().zip([(0.0, 0.22), (0.5, 0.66), (0.66, 0.81), (0.81, 1.0)]).enumerate()
    {
        aligned_cell(ui, part(from, to), text, &style, index > 0);
    }
    share.inspect(|&share| paint_bar(ui, part(0.23, 0.5), share, palette(ui).accent));
    ui.painter().hline(rect.x_range(), rect.bottom(), (1.0, palette(ui).line));
}
