//! The status bar.

use egui::Ui;

use super::Shell;
use crate::gui::keys::Command;
use crate::gui::look::{counted, grouped};
use crate::gui::session::Session;
use crate::gui::theme::palette;
use crate::gui::widgets::{caption, strip_ui, trailing_ui, weak_ui};

pub fn status_ui(ui: &mut Ui, shell: &mut Shell, session: Option<&Session>) {
    strip_ui(ui, 26.0, |ui| {
        let (Some(session), palette) = (session, palette(ui)) else { return };
        ui.spacing_mut().item_spacing.x = 16.0;
        if let Some(traced) = session.engine.traced() {
            let elapsed = caption(format!("{:.1} ms", 1000.0 * traced.elapsed.as_secs_f32()));
            ui.label(elapsed).on_hover_text("The time taken to translate and explain this segment");
            let words = traced.trace.known_words();
            if let Some(share) = (100 * words.known).checked_div(words.words) {
                let hint = format!("{} of {}", words.known, counted(words.words, "word", "words"));
                ui.label(caption(format!("{share}% known"))).on_hover_text(hint);
            }
        }
        let tally = session.tally();
        ui.label(caption(format!("{} of {} confirmed", grouped(tally.confirmed), grouped(tally.segments))));
        let problems = session.translator().pair().diagnostics.len();
        if problems > 0 {
            let text =
                caption(counted(problems, "lexicon problem", "lexicon problems")).color(palette.warning);
            shell.button_ui(ui, egui::Button::new(text).frame(false), Command::ShowProblems);
        }
        let is_hidden = !shell.settings.show_dictionary && !session.impacts.is_measuring();
        if let Some(report) = session.impacts.reports().last().filter(|_| is_hidden) {
            let text = caption(super::testing::tally(&report.impact)).color(palette.accent);
            shell.button_ui(ui, egui::Button::new(text).frame(false), Command::ShowImpact);
        }
        trailing_ui(ui, |ui| {
            ui.label(match session.save_failure() {
                Some(_) => caption("Not saved").color(palette.error),
                None if session.is_saving() => caption("Saving…"),
                None => caption("Saved").color(palette.good),
            });
            weak_ui(
                ui,
                match (session.is_exporting(), session.is_opening_document()) {
                    (true, _) => "Exporting…",
                    (_, true) => "Opening the document…",
                    _ => &shell.notices.news,
                },
            );
        });
    });
}
