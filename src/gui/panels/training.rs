//! The strip over the status bar that follows a training run.

use std::time::Duration;

use egui::{Button, Panel, ScrollArea, Sense, Ui, accesskit::Role, vec2};

use super::Shell;
use crate::gui::keys::Command;
use crate::gui::theme::{self, palette, surface};
use crate::gui::training::Outcome;
use crate::gui::widgets::{header_ui, name, paint_bar, prose_ui, tool, weak_ui};

const POLL_INTERVAL: Duration = Duration::from_millis(100);
const TALLEST_REPORT: f32 = 130.0;

pub fn training_ui(ui: &mut Ui, shell: &mut Shell) {
    let (palette, progress) = (palette(ui), shell.trainer.progress());
    let (title, color, lines) = match &shell.trainer.outcome {
        _ if progress.is_some() => ("Training", palette.accent, Vec::new()),
        Some(Outcome::Trained(report)) => ("Training finished", palette.good, report.clone()),
        Some(Outcome::Cancelled) => ("Training cancelled", palette.warning, Vec::new()),
        Some(Outcome::Failed(error)) => ("Training failed", palette.error, vec![error.clone()]),
        // Keeps the ids of later widgets steady, and so the keyboard where it is.
        None => return ui.skip_ahead_auto_ids(1),
    };
    Panel::bottom("training").frame(surface(palette.wash(color))).show(ui, |ui| {
        if let Some(progress) = progress {
            ui.request_repaint_after(POLL_INTERVAL);
            let is_cancelled = shell.trainer.is_cancelled();
            return header_ui(ui, title, if is_cancelled { "Stopping…" } else { &progress.step }, |ui| {
                if ui.add_enabled(!is_cancelled, tool("Cancel training")).clicked() {
                    shell.trainer.cancel();
                }
                let (track, response) = ui.allocate_exact_size(vec2(240.0, 12.0), Sense::hover());
                name(&response, Role::ProgressIndicator, "Progress of this step");
                paint_bar(ui, track, progress.fraction, palette.accent);
                weak_ui(ui, &format!("{:.0}%", 100.0 * progress.fraction));
            });
        }
        let is_trained = matches!(shell.trainer.outcome, Some(Outcome::Trained(_)));
        let remark =
            if is_trained { "The project uses the new models" } else { "The old models are still in place" };
        header_ui(ui, title, remark, |ui| {
            if ui.add(Button::new("Dismiss")).clicked() {
                shell.trainer.outcome = None;
            }
            if !is_trained {
                shell.button_ui(ui, Button::new("Choose the files again…"), Command::Train);
            }
        });
        if !lines.is_empty() {
            let area = ScrollArea::vertical().max_height(TALLEST_REPORT).min_scrolled_height(TALLEST_REPORT);
            area.auto_shrink([false, true]).show(ui, |ui| {
                theme::padded().show(ui, |ui| prose_ui(ui, &lines.join("\n"), palette.text));
            });
        }
    });
}
