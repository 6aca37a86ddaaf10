//! Asks for the text to train the project's models on.

use std::path::{Path, PathBuf};

use egui::{Button, Ui};

use super::buttons_ui;
use super::path::{Chosen, browse, starting_folder, typed_path};
use crate::gui::app::App;
use crate::gui::job::Job;
use crate::gui::look::plain;
use crate::gui::text::Editor;
use crate::gui::theme::{palette, size};
use crate::gui::widgets::{primary, prose_ui, tab_ui, trailing_ui, weak_ui};
use crate::train::corpora::CorpusFiles;

/// It outlasts the dialog, so that a failed run can be corrected.
#[derive(Default)]
pub struct TrainForm {
    has_two_files: bool,
    parallel: FileField,
    sides: [FileField; 2],
    monolingual: FileField,
    tuning: FileField,
    remark: String,
}

#[derive(Default)]
struct FileField {
    typed: String,
    browsing: Job<Chosen>,
}

impl FileField {
    fn field_ui(&mut self, ui: &mut Ui, label: &str, hint: &str, base: &Path, remark: &mut String) {
        ui.push_id(label, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            weak_ui(ui, label);
            let row = |ui: &mut Ui| {
                if ui.add_enabled(!self.browsing.is_running(), Button::new("Browse…")).clicked() {
                    let (title, start) = (label.to_owned(), base.to_owned());
                    self.browsing
                        .start_blocking(ui, move || browse(&title, &start, rfd::FileDialog::pick_file));
                }
                let (style, label) = (plain(size::BODY), format!("File: {label}"));
                if Editor::single_line(&mut self.typed, &style, &label).hint(hint).show(ui).response.changed()
                {
                    remark.clear();
                }
            };
            ui.horizontal(|ui| trailing_ui(ui, row));
        });
        match self.browsing.finished() {
            Some(Ok(Ok(Some(path)))) => self.typed = path.display().to_string(),
            Some(Ok(Err(message))) => *remark = message.into(),
            Some(Err(panic)) => *remark = panic.to_string(),
            _ => {}
        }
    }

    /// `None` if it is left empty.
    fn file(&self, base: &Path) -> Result<Option<PathBuf>, String> {
        match typed_path(&self.typed, base) {
            _ if self.typed.trim().is_empty() => Ok(None),
            path if path.exists() && !path.is_dir() => Ok(Some(path)),
            path => Err(format!("There is no file {}.", path.display())),
        }
    }
}

impl TrainForm {
    fn files(&self, base: &Path) -> Result<CorpusFiles, String> {
        let mut files = CorpusFiles::default();
        if self.has_two_files {
            match [self.sides[0].file(base)?, self.sides[1].file(base)?] {
                [Some(source), Some(target)] => files.sides.push([source, target]),
                [None, None] => {}
                _ => return Err("Give both the sources and their translations.".into()),
            }
        } else {
            files.parallel.extend(self.parallel.file(base)?);
        }
        files.monolingual.extend(self.monolingual.file(base)?);
        files.tuning.extend(self.tuning.file(base)?);
        let is_empty = files.sides.is_empty()
            && [&files.parallel, &files.monolingual, &files.tuning].iter().all(|paths| paths.is_empty());
        if is_empty { Err("Give at least one file.".into()) } else { Ok(files) }
    }
}

pub fn train_ui(ui: &mut Ui, app: &mut App) {
    let Some(session) = &app.session else { return ui.close() };
    let (form, base) = (&mut app.train_form, &starting_folder(Some(session), &app.home));
    let (source, target) = (&session.looks.source.name, &session.looks.target.name);
    ui.heading("Train on your text");
    ui.weak("The new models go into this project, and replace those of its last training. You can go on translating meanwhile.");
    ui.horizontal(|ui| {
        for (title, has_two_files) in [("One file", false), ("Two files", true)] {
            if tab_ui(ui, title, form.has_two_files == has_two_files).clicked() {
                form.has_two_files = has_two_files;
            }
        }
    });
    let (remark, columns) = (&mut form.remark, format!("{source}, a tab and {target} on each line"));
    if form.has_two_files {
        form.sides[0].field_ui(ui, "Sources", &format!("{source}, a sentence a line"), base, remark);
        form.sides[1].field_ui(ui, "Translations", &format!("{target}, line for line"), base, remark);
    } else {
        form.parallel.field_ui(ui, "Parallel text", &columns, base, remark);
    }
    let hint = format!("{target}, for a language model that replaces the present one");
    form.monolingual.field_ui(ui, "Target-language text (optional)", &hint, base, remark);
    form.tuning.field_ui(ui, "Tuning set (optional)", &columns, base, remark);
    if !form.remark.is_empty() {
        prose_ui(ui, &form.remark, palette(ui).warning);
    }
    buttons_ui(ui, "Cancel", |ui| {
        ui.add(primary(ui, "Train")).clicked()
            && form
                .files(base)
                .map(|files| app.trainer.start(ui, session.project().clone(), files))
                .map_err(|remark| form.remark = remark)
                .is_ok()
    });
}
