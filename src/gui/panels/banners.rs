//! Errors, across the top of the window.

use egui::{Margin, Panel, Sides, Ui};

use super::Shell;
use crate::gui::keys::Command;
use crate::gui::session::{Session, Task};
use crate::gui::theme::{PADDING, palette, surface};
use crate::gui::widgets::prose_ui;

pub fn banners_ui(ui: &mut Ui, shell: &mut Shell, session: Option<&mut Session>) {
    let failure = session.as_deref().and_then(Session::save_failure);
    if failure.is_none() && shell.notices.errors.is_empty() {
        // Keeps the ids of later widgets steady, and so the keyboard where it is.
        return ui.skip_ahead_auto_ids(1);
    }
    let mut task = None;
    let frame = surface(palette(ui).wash(palette(ui).error)).inner_margin(Margin::symmetric(PADDING, 6));
    Panel::top("banners").frame(frame).show(ui, |ui| {
        if let Some(failure) = failure {
            banner_ui(ui, &format!("Your latest changes are not saved. {}", failure.message), |ui| {
                shell.button_ui(ui, egui::Button::new("Save elsewhere…"), Command::SaveAs);
                shell.button_ui(ui, egui::Button::new("Try again"), Command::Save);
                let damage = failure.damage.as_ref().filter(|damage| damage.last_good_copy().is_some());
                task = damage.filter(|_| ui.button("Restore and save").clicked()).cloned().map(Task::Restore);
            });
        }
        shell.notices.errors.retain(|error| !banner_ui(ui, error, |ui| ui.button("Dismiss").clicked()));
    });
    if let Some((session, task)) = session.zip(task) {
        session.ask(task);
    }
}

fn banner_ui<R>(ui: &mut Ui, message: &str, buttons: impl FnOnce(&mut Ui) -> R) -> R {
    Sides::new().shrink_left().show(ui, |ui| prose_ui(ui, message, palette(ui).text), buttons).1
}
