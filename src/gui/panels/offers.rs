//! Strips under the work: corrections to keep as entries, a changed source file, and remarks on a document.

use egui::{Button, Margin, Panel, Sides, Ui};

use super::Shell;
use crate::gui::keys::Command;
use crate::gui::session::{Session, Task};
use crate::gui::text::isolate;
use crate::gui::theme::{PADDING, palette, surface};
use crate::gui::widgets::prose_ui;

pub fn offers_ui(ui: &mut Ui, shell: &mut Shell, session: &mut Session) {
    if session.corrections().is_empty() && !session.source_has_changed() && shell.notices.remarks.is_empty() {
        // Keeps the ids of later widgets steady, and so the keyboard where it is.
        return ui.skip_ahead_auto_ids(1);
    }
    let frame = surface(palette(ui).wash(palette(ui).accent)).inner_margin(Margin::symmetric(PADDING, 5));
    Panel::bottom("offers").frame(frame).show(ui, |ui| {
        shell.notices.remarks.retain(|remark| !offer_ui(ui, remark, |ui| ui.button("Dismiss").clicked()));
        changed_source_ui(ui, session);
        corrections_ui(ui, shell, session);
    });
}

fn changed_source_ui(ui: &mut Ui, session: &mut Session) {
    let Some(document) = session.document().filter(|_| session.source_has_changed()).cloned() else { return };
    let message =
        format!("{} has changed on disk. What did not change keeps its translation.", document.name);
    offer_ui(ui, &message, |ui| {
        let is_dismissed = ui.button("Not now").clicked();
        let is_taken = ui.button("Load it again").clicked();
        if is_taken {
            session.ask(Task::LoadAgain(document.id.clone(), document.source().into()));
        }
        if is_dismissed || is_taken {
            session.dismiss_source_change();
        }
    });
}

fn corrections_ui(ui: &mut Ui, shell: &mut Shell, session: &mut Session) {
    let (mut kept, mut dismissed) = (None, None);
    for (index, correction) in session.corrections().iter().enumerate() {
        let entry = &correction.word.entry;
        let [source, target] = [&entry.source, &entry.target].map(|word| isolate(word));
        let old = match correction.word.replaced.as_str() {
            "" => String::new(),
            old => format!(" in place of {}", isolate(old)),
        };
        offer_ui(ui, &format!("Always translate {source} as {target}{old}, in all its forms?"), |ui| {
            dismissed = ui.button("No").clicked().then_some(index).or(dismissed);
            let key =
                if index == 0 { shell.keys.describe(ui, Command::KeepCorrection) } else { String::new() };
            kept = ui
                .add(Button::new("Add entry and test").shortcut_text(key))
                .clicked()
                .then_some(index)
                .or(kept);
        });
    }
    if let Some(index) = kept {
        session.keep_correction(index);
    } else if let Some(index) = dismissed {
        session.take_correction(index);
    }
}

fn offer_ui<R>(ui: &mut Ui, message: &str, buttons: impl FnOnce(&mut Ui) -> R) -> R {
    Sides::new().shrink_left().show(ui, |ui| prose_ui(ui, message, palette(ui).text), buttons).1
}
