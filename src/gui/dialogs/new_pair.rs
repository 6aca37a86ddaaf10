//! Asks for the two languages of a pair that is not built in, and a folder for it.

use std::path::{Path, PathBuf};

use egui::Ui;

use super::buttons_ui;
use super::path::{is_in_use, starting_folder, typed_path};
use crate::formats::language_tag::{code_by_name, describe};
use crate::gui::app::{App, Exit};
use crate::gui::look::plain;
use crate::gui::notices::sentence;
use crate::gui::session::{Destination, Session};
use crate::gui::theme::{palette, size};
use crate::gui::widgets::{Field, choice_ui, primary, prose_ui, weak_ui};
use crate::project::{Data, NewPair};
use crate::text::WritingSystem;

/// Those offered. `language.ron` takes any other.
const SCRIPTS: &str = "Latin Arabic Armenian Bengali Cyrillic Devanagari Ethiopic Georgian Greek Gujarati \
    Gurmukhi Hangul Hebrew Kannada Malayalam Myanmar Oriya Sinhala Syriac Tamil Telugu Thaana Thai Tibetan Tifinagh";

pub struct NewPairForm {
    /// The source and the target: a code or an English name, as typed.
    languages: [String; 2],
    scripts: [WritingSystem; 2],
    folder: String,
    base: PathBuf,
    built_in_languages: Vec<String>,
    built_in_pairs: Vec<String>,
    remark: String,
}

impl NewPairForm {
    pub fn new(data: &Data, session: Option<&Session>, home: &Path) -> Self {
        // Making the project reports a fault in the data.
        let library = data.library().unwrap_or_default();
        Self {
            languages: Default::default(),
            scripts: [WritingSystem::LATIN; 2],
            folder: String::new(),
            base: starting_folder(session, home),
            built_in_languages: library.languages().into_iter().map(Into::into).collect(),
            built_in_pairs: library.pairs().into_iter().map(Into::into).collect(),
            remark: String::new(),
        }
    }

    pub(super) fn new_pair_ui(&mut self, ui: &mut Ui, app: &mut App) {
        ui.heading("New language pair");
        ui.weak(
            "You get a project with a small working pair, whose placeholder words and rule you then replace.",
        );
        ui.columns(2, |columns| {
            for (side, title) in ["Source", "Target"].into_iter().enumerate() {
                self.language_ui(&mut columns[side], side, title);
            }
        });
        let (usual, style) = (self.base.join(self.pair().name.trim_matches('-')), plain(size::BODY));
        let hint = usual.display().to_string();
        ui.spacing_mut().item_spacing.y = 2.0;
        let is_submitted = Field::new("Folder of the new pair", "A new or empty folder").hint(&hint).show(
            ui,
            &mut self.folder,
            &style,
        );
        if !self.remark.is_empty() {
            prose_ui(ui, &self.remark, palette(ui).warning);
        }
        ui.add_space(6.0);
        buttons_ui(ui, "Cancel", |ui| {
            (ui.add(primary(ui, "Create")).clicked() || is_submitted)
                && self
                    .destination(usual)
                    .map(|destination| app.exit = Some(Exit::To(destination)))
                    .map_err(|remark| self.remark = remark)
                    .is_ok()
        });
    }

    fn language_ui(&mut self, ui: &mut Ui, side: usize, title: &str) {
        ui.spacing_mut().item_spacing.y = 2.0;
        let (label, code) = (format!("Code of the {} language", title.to_lowercase()), self.code(side));
        let caption =
            format!("{title} language{}{}", if code.is_empty() { "" } else { ": " }, describe(&code));
        let field = Field::new(&label, &caption).hint("Its ISO 639-3 code or English name");
        field.show(ui, &mut self.languages[side], &plain(size::BODY));
        if self.built_in_languages.contains(&code) {
            weak_ui(ui, "It is built in, with its morphology and words.");
            return;
        }
        weak_ui(ui, "Script");
        let (label, shown) = (format!("{title} script"), self.scripts[side].to_string());
        let chosen = choice_ui(ui, &label, &shown, ui.available_width(), SCRIPTS.split_whitespace());
        let script = chosen.and_then(|index| SCRIPTS.split_whitespace().nth(index)?.parse().ok());
        self.scripts[side] = script.unwrap_or(self.scripts[side]);
    }

    fn code(&self, side: usize) -> String {
        let typed = self.languages[side].trim();
        code_by_name(typed).unwrap_or(typed).to_lowercase()
    }

    fn pair(&self) -> NewPair {
        NewPair { name: format!("{}-{}", self.code(0), self.code(1)), scripts: self.scripts }
    }

    fn destination(&self, usual: PathBuf) -> Result<Destination, String> {
        let pair = self.pair();
        pair.codes().map_err(sentence)?;
        let folder = if self.folder.trim().is_empty() { usual } else { typed_path(&self.folder, &self.base) };
        if self.built_in_pairs.contains(&pair.name) {
            Err(format!("The pair {} is built in. File > New project starts a project on it.", pair.name))
        } else if is_in_use(&folder) {
            Err(format!("{} is in use. Give a new folder.", folder.display()))
        } else {
            Ok(Destination::NewPair { folder, pair })
        }
    }
}
