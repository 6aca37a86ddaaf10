//! The entry that is open.

use std::sync::Arc;

use egui::{Button, Checkbox, Context, ScrollArea, Ui};

use super::draft::{Draft, Preview};
use super::examples::Examples;
use super::fields::fields_ui;
use super::senses::Senses;
use super::word::word_ui;
use crate::grammar::{Author, Entry, EntryFields};
use crate::gui::job::Job;
use crate::gui::look::{plain, short_location};
use crate::gui::notices::{Notices, sentence};
use crate::gui::session::{Edit, Session, Task, summary};
use crate::gui::text::Editor;
use crate::gui::theme::{self, palette, size};
use crate::gui::widgets::{
    callout_ui, chip_ui, header_ui, primary, prose_ui, strip_ui, tab_ui, tool, trailing_ui,
};
use crate::pipeline::Translator;
use crate::project::RowChange;

/// What stands below the fields.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Part {
    #[default]
    Inflection,
    Senses,
    Examples,
}

/// Where the user goes from a form.
pub enum Next {
    Stay,
    Close,
    Open(Box<EntryFields>),
    Start(Box<Draft>),
}

/// The saved entry that a form was opened on.
struct Original {
    fields: EntryFields,
    /// `yours`, `suggested`, or nothing for a built-in entry.
    standing: &'static str,
    checked_by: String,
    replaces_built_in: bool,
    place: String,
}

#[derive(Default)]
pub struct Form {
    original: Option<Original>,
    pub draft: Draft,
    /// The draft as it was when it was opened or last sent to be saved.
    kept: Draft,
    /// The sense that is on its way to the disk.
    saving: Option<EntryFields>,
    previewed: Option<Draft>,
    previewing: Job<Preview>,
    preview: Preview,
    shows_source_word: bool,
    senses: Senses,
    examples: Examples,
    /// Whether to say what is missing, which would be rude before the user has tried to save.
    was_submitted: bool,
    pub wants_focus: bool,
}

impl Form {
    pub fn new(draft: Draft) -> Self {
        Self { kept: draft.clone(), draft, ..Self::default() }
    }

    pub fn of(entry: &Entry, translator: &Translator) -> Self {
        let dictionary = &translator.pair().dictionary;
        let original = Original {
            fields: entry.fields.clone(),
            standing: match entry.author {
                Author::User => "yours",
                Author::BuiltIn if entry.is_suggested() => "suggested",
                Author::BuiltIn => "",
            },
            checked_by: dictionary.checked_by(entry).into(),
            replaces_built_in: entry.is_own() && dictionary.built_in(&entry.fields).is_some(),
            place: short_location(&dictionary.location(entry)),
        };
        Self { original: Some(original), ..Self::new(Draft::of(&entry.fields)) }
    }

    pub fn entry(&self) -> Option<&EntryFields> {
        self.original.as_ref().map(|original| &original.fields)
    }

    pub fn is_changed(&self) -> bool {
        self.draft != self.kept
    }

    pub fn is_busy(&self) -> bool {
        self.previewing.is_running()
            || self.examples.is_busy()
            || self.previewed.as_ref() != Some(&self.draft)
    }

    /// Saves the draft if it is sound.
    pub fn save(&mut self, session: &mut Session) {
        self.was_submitted = true;
        let replaced = self.saving.as_ref().or(self.entry());
        if let Ok(edit) = self.draft.edit(replaced, session.translator().pair(), session.project().library())
        {
            self.kept = self.draft.clone();
            if let Some(edit) = edit {
                self.saving = Some(self.draft.fields());
                session.ask(Task::Edit(edit));
            }
        }
    }

    /// Follows the lexicons after an edit. Returns false if the entry is gone.
    pub fn follow(&mut self, translator: &Translator) -> bool {
        self.previewed = None;
        let find = |fields: &EntryFields| translator.pair().dictionary.find(fields);
        let saving = self.saving.take();
        let saved = saving.as_ref().and_then(|saving| find(saving).filter(|entry| entry.fields == *saving));
        let has_failed = saving.is_some() && saved.is_none();
        let Some(entry) = saved.or_else(|| find(self.entry()?)) else {
            let stays = self.original.take().is_none() || self.is_changed() || has_failed;
            return stays;
        };
        let fresh = Self::of(entry, translator);
        if !self.is_changed() && !has_failed {
            self.draft = fresh.draft;
        }
        (self.original, self.kept) = (fresh.original, fresh.kept);
        true
    }

    /// Keeps the preview in step with the draft. Returns whether there is a new one to show.
    pub fn refresh(&mut self, ctx: &Context, session: &Session, part: Part, notices: &mut Notices) -> bool {
        if self.previewed.as_ref() != Some(&self.draft) {
            self.previewed = Some(self.draft.clone());
            let (draft, translator, library) =
                (self.draft.clone(), Arc::clone(session.translator()), session.project().library().clone());
            self.previewing.start(ctx, move || draft.preview(translator.pair(), &library));
        }
        let finished =
            self.previewing.finished().and_then(|result| result.map_err(|panic| notices.error(panic)).ok());
        finished.map(|preview| self.preview = preview).is_some()
            | (part == Part::Examples && self.examples.refresh(ctx, session, self.draft.fields(), notices))
    }

    pub fn form_ui(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        part: &mut Part,
        user_name: &mut String,
    ) -> Next {
        let (title, place) =
            self.original.as_ref().map_or(("New entry", ""), |original| ("Entry", &original.place));
        let is_closed = header_ui(ui, title, place, |ui| {
            let is_closed = ui.add(tool("Close")).clicked();
            if let Some(original) = self.original.as_ref().filter(|original| !original.standing.is_empty()) {
                chip_ui(ui, original.standing, palette(ui).accent);
            }
            is_closed
        });
        let (mut is_submitted, mut next) = (false, Next::Stay);
        egui::Panel::bottom("entry buttons").frame(theme::surface(palette(ui).chrome)).show(ui, |ui| {
            self.problem_ui(ui);
            strip_ui(ui, 38.0, |ui| is_submitted = self.buttons_ui(ui, session));
        });
        ScrollArea::vertical().id_salt("entry").auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
            theme::padded().show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                is_submitted |=
                    fields_ui(ui, &mut self.draft, session, std::mem::take(&mut self.wants_focus));
                ui.horizontal(|ui| self.check_ui(ui, session, user_name));
                parts_ui(ui, part);
                match part {
                    Part::Inflection => is_submitted |= self.words_ui(ui, session),
                    Part::Senses => next = self.senses.senses_ui(ui, &mut self.draft, &self.preview, session),
                    Part::Examples => self.examples.examples_ui(ui, session),
                }
            });
        });
        if is_submitted || is_closed && self.is_changed() {
            self.save(session);
        }
        if is_closed { Next::Close } else { next }
    }

    /// Only a saved entry can be checked, so that the mark holds for what the file says.
    fn check_ui(&self, ui: &mut Ui, session: &mut Session, user_name: &mut String) {
        let checked_by = self.original.as_ref().map_or("", |original| &original.checked_by);
        let saved = self.entry().filter(|_| !self.is_changed() && !session.is_editing_lexicons());
        let mut is_checked = !checked_by.is_empty();
        let is_clicked =
            ui.add_enabled(saved.is_some(), Checkbox::new(&mut is_checked, "Checked by")).clicked();
        let mut is_wanted = is_clicked && is_checked;
        if checked_by.is_empty() {
            let field =
                Editor::single_line(user_name, &plain(size::BODY), "Your name").hint("your name").show(ui);
            is_wanted |= field.submitted;
            if is_wanted && user_name.trim().is_empty() {
                return field.response.request_focus();
            }
        } else {
            prose_ui(ui, checked_by, palette(ui).text);
        }
        if let Some(sense) = saved.filter(|_| is_clicked || is_wanted) {
            let (verb, name) = if is_wanted { ("checked", user_name.trim()) } else { ("unchecked", "") };
            let change = RowChange::checking(&session.translator().pair().dictionary, sense, name);
            ask(session, verb, change);
        }
    }

    fn words_ui(&mut self, ui: &mut Ui, session: &Session) -> bool {
        let looks = [&session.looks.source, &session.looks.target];
        let preferred = usize::from(!self.shows_source_word);
        let Some((side, word)) = [preferred, 1 - preferred]
            .into_iter()
            .find_map(|side| Some((side, self.preview.words[side].as_ref()?)))
        else {
            return false;
        };
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for (other, title) in ["Source word", "Target word"].into_iter().enumerate() {
                if self.preview.words[other].is_some()
                    && ui.add(tool(title).selected(other == side)).clicked()
                {
                    self.shows_source_word = other == 0;
                }
            }
        });
        ui.add_space(4.0);
        ui.push_id(side, |ui| word_ui(ui, word, &mut self.draft.words[side], looks[side])).inner
    }

    fn problem_ui(&self, ui: &mut Ui) {
        let is_unfinished = self.draft.is_unfinished();
        // The preview lags behind the first letter, and would still say that the word is missing.
        let is_wanted = self.was_submitted || !(is_unfinished || self.preview.is_unfinished);
        let problem = self.preview.problem.as_ref().filter(|_| is_wanted);
        ui.scope(|ui| {
            if let Some(problem) = problem {
                let (color, message) = (
                    palette(ui).error,
                    if is_unfinished { "Fill in both words".into() } else { sentence(problem) },
                );
                let frame = egui::Frame::new().inner_margin(egui::Margin {
                    top: 6,
                    bottom: 0,
                    ..theme::padded().inner_margin
                });
                frame.show(ui, |ui| callout_ui(ui, color, |ui| prose_ui(ui, &message, color)));
            }
        });
        ui.add_space(-ui.spacing().item_spacing.y);
    }

    /// Returns whether to save.
    fn buttons_ui(&mut self, ui: &mut Ui, session: &mut Session) -> bool {
        if let Some(original) = &self.original {
            if ui.add(Button::new("Delete")).clicked() {
                self.draft = self.kept.clone();
                let is_built_in = session.translator().pair().dictionary.built_in(&original.fields).is_some();
                ask(session, "deleted", RowChange::deleting(&original.fields, is_built_in));
            }
            if original.replaces_built_in && ui.add(Button::new("Use built-in")).clicked() {
                self.draft = self.kept.clone();
                ask(session, "reverted", RowChange::reverting(&original.fields));
            }
        }
        trailing_ui(ui, |ui| {
            let can_save = self.is_changed() || self.original.is_none();
            let button = if can_save { primary(ui, "Save entry") } else { Button::new("Save entry") };
            let is_submitted = ui.add_enabled(can_save, button).on_hover_text("Enter").clicked();
            if self.is_changed() && ui.add(Button::new("Discard")).clicked() {
                self.draft = self.kept.clone();
            }
            is_submitted
        })
    }
}

fn ask(session: &mut Session, verb: &str, change: RowChange) {
    let edit = Edit::of_rows(summary(verb, &change.sense), vec![change], session.translator().pair());
    session.ask(Task::Edit(edit));
}

fn parts_ui(ui: &mut Ui, open: &mut Part) {
    ui.horizontal(|ui| {
        for (part, title) in
            [(Part::Inflection, "Inflection"), (Part::Senses, "Senses"), (Part::Examples, "Examples")]
        {
            if tab_ui(ui, title, *open == part).clicked() {
                *open = part;
            }
        }
    });
    ui.add_space(6.0);
}
