//! The few things that the window asks or shows over everything else.

mod about;
mod documents;
mod errand;
mod import_entries;
mod new_pair;
mod path;
mod report;
mod train;

use std::path::PathBuf;

use egui::{Context, Frame, Id, Modal, Ui};

pub use errand::Errand;
pub use import_entries::ImportEntries;
pub use new_pair::NewPairForm;
pub use path::{PathDialog, Purpose};
pub use report::ReportDialog;
pub use train::TrainForm;

use super::app::{App, Exit};
use super::session::{ColumnQuestion, Destination};
use super::theme::palette;
use super::widgets::{primary, prose_ui, trailing_ui};
use crate::project::Damage;

pub enum Dialog {
    Path(PathDialog),
    ImportEntries(Box<ImportEntries>),
    /// A dropped table, whose purpose is open.
    Table(PathBuf),
    Column(ColumnQuestion),
    RemoveDocument,
    Memories,
    Report(Box<ReportDialog>),
    Train,
    NewPair(Box<NewPairForm>),
    Keys,
    About,
    /// A project could not be opened.
    Damaged {
        damage: Box<Damage>,
        destination: Destination,
    },
    /// A project cannot be left without loss.
    Unsaved {
        message: String,
        exit: Exit,
    },
}

pub fn dialog_ui(ctx: &Context, app: &mut App) {
    let Some(mut dialog) = app.dialog.take() else { return };
    let id = Id::unique(("dialog", std::mem::discriminant(&dialog)));
    let response = Modal::new(id).frame(Frame::window(&ctx.global_style())).show(ctx, |ui| {
        ui.set_width(if matches!(dialog, Dialog::Keys) { 680.0 } else { 500.0 });
        ui.spacing_mut().item_spacing.y = 8.0;
        match &mut dialog {
            Dialog::Path(path) => path.path_ui(ui, app),
            Dialog::ImportEntries(import) => import.import_ui(ui, app.session.as_mut()),
            Dialog::Table(path) => documents::table_ui(ui, app, path),
            Dialog::Column(question) => documents::column_ui(ui, app, question),
            Dialog::RemoveDocument => documents::remove_ui(ui, app),
            Dialog::Memories => documents::memories_ui(ui, app),
            Dialog::Report(report) => report.report_ui(ui, &mut app.notices),
            Dialog::Train => train::train_ui(ui, app),
            Dialog::NewPair(form) => form.new_pair_ui(ui, app),
            Dialog::Keys => about::keys_ui(ui, &app.keys),
            Dialog::About => about::about_ui(ui),
            Dialog::Damaged { damage, destination } => damaged_ui(ui, app, damage, destination),
            Dialog::Unsaved { message, exit } => unsaved_ui(ui, app, message, exit),
        }
    });
    if response.should_close() {
        ctx.request_repaint();
    } else {
        app.dialog = Some(dialog);
    }
}

/// A dialog's last row, filled from the right. `contents` returns whether the dialog is done.
fn buttons_ui(ui: &mut Ui, dismiss: &str, contents: impl FnOnce(&mut Ui) -> bool) {
    ui.add_space(4.0);
    let row = |ui: &mut Ui| contents(ui) | ui.button(dismiss).clicked();
    if ui.horizontal(|ui| trailing_ui(ui, row)).inner {
        ui.close();
    }
}

fn damaged_ui(ui: &mut Ui, app: &mut App, damage: &Damage, destination: &Destination) {
    ui.heading("A file of this project is damaged");
    prose_ui(ui, &damage.to_string(), palette(ui).weak);
    let has_copy = damage.last_good_copy().is_some();
    if has_copy {
        ui.label("Nothing has been overwritten. Whichever version you pass over is set aside, not deleted.");
    }
    buttons_ui(ui, "Cancel", |ui| {
        let restore = has_copy && ui.add(primary(ui, "Restore the last good copy")).clicked();
        let is_chosen = restore | (has_copy && ui.add(egui::Button::new("Keep the file as it is")).clicked());
        if is_chosen {
            let then = match destination {
                Destination::Mended { then, .. } => then.clone(),
                other => other.clone().into(),
            };
            app.exit = Some(Exit::To(Destination::Mended { damage: damage.clone().into(), restore, then }));
        }
        is_chosen
    });
}

fn unsaved_ui(ui: &mut Ui, app: &mut App, message: &str, exit: &Exit) {
    ui.heading("Your latest changes are not saved");
    prose_ui(ui, message, palette(ui).weak);
    buttons_ui(ui, "Cancel", |ui| {
        let save = ui.add(primary(ui, "Save in another folder…")).clicked();
        let lose = ui.button("Lose them").clicked();
        if save {
            app.ask_for_path(Purpose::SaveAs);
        } else if lose {
            app.abandon(exit.clone());
        }
        save || lose
    });
}
