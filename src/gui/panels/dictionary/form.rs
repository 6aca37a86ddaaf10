//! The entry that is open.

use std::sync::Arc;

use egui::{Button, Context, ScrollArea, Ui};

use super::draft::{Draft, Preview};
use super::word::word_ui;
use crate::grammar::{Author, Entry, EntryFields, UNIVERSAL_TAGS};
use crate::gui::job::Job;
use crate::gui::look::{plain, short_location};
use crate::gui::notices::{Notices, sentence};

use crate::gui::session::{Edit, Session, Step, Task, summary};

use crate::gui::theme::{self, palette, size};
use crate::gui::widgets::{
    Field, callout_ui, chip_ui, choice_ui, header_ui, primary, prose_ui, strip_ui, tab_ui, tool, trailing_ui,
    weak_ui,
};
use crate::pipeline::Translator;

const AUTOMATIC: &str = "automatic";

/// The saved entry that a form was opened on.
struct Original {
    fields: EntryFields,
    is_own: bool,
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
    /// Whether to say what is missing, which would be rude before the user has tried to save.
    was_submitted: bool,
    pub wants_focus: bool,
}

impl Form {
    pub fn new(draft: Draft) -> Self {
        Self { kept: draft.clone(), draft, ..Self::default() }
    }

    pub fn of(entry: &Entry, translator: &Translator) -> Self {
        let is_own = entry.author == Author::User;
        let replaces_built_in = is_own && translator.pair().dictionary.is_built_in(&entry.fields);
        let original = Original {
            fields: entry.fields.clone(),
            is_own,
            replaces_built_in,
            place: short_location(&entry.location),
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
        self.previewing.is_running() || self.previewed.as_ref() != Some(&self.draft)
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
        let find = |fields: &EntryFields| super::find(translator, fields);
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
    pub fn refresh(&mut self, ctx: &Context, session: &Session, notices: &mut Notices) -> bool {
        if self.previewed.as_ref() != Some(&self.draft) {
            self.previewed = Some(self.draft.clone());
            let (draft, translator, library) =
                (self.draft.clone(), Arc::clone(session.translator()), session.project().library().clone());
            self.previewing.start(ctx, move || draft.preview(translator.pair(), &library));
        }
        let finished =
            self.previewing.finished().and_then(|result| result.map_err(|panic| notices.error(panic)).ok());
        finished.map(|preview| self.preview = preview).is_some()
    }

    /// Returns false when the form is closed.
    pub fn form_ui(&mut self, ui: &mut Ui, session: &mut Session) -> bool {
        let (title, place) =
            self.original.as_ref().map_or(("New entry", ""), |original| ("Entry", &original.place));
        let is_closed = header_ui(ui, title, place, |ui| {
            let is_closed = ui.add(tool("Close")).clicked();
            if self.original.as_ref().is_some_and(|original| original.is_own) {
                chip_ui(ui, "yours", palette(ui).accent);
            }
            is_closed
        });
        let mut is_submitted = false;
        egui::Panel::bottom("entry buttons").frame(theme::surface(palette(ui).chrome)).show(ui, |ui| {
            self.problem_ui(ui);
            strip_ui(ui, 38.0, |ui| is_submitted = self.buttons_ui(ui, session));
        });
        ScrollArea::vertical().id_salt("entry").auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
            theme::padded().show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                is_submitted |= self.fields_ui(ui, session) | self.words_ui(ui, session);
            });
        });
        if is_submitted || is_closed && self.is_changed() {
            self.save(session);
        }
        !is_closed
    }

    fn fields_ui(&mut self, ui: &mut Ui, session: &Session) -> bool {
        let (draft, looks, mut is_submitted) = (&mut self.draft, &session.looks, false);
        let wants_focus = std::mem::take(&mut self.wants_focus);
        ui.columns_const(|[left, right]| {
            let source = Field::new("Entry source", &looks.source.name)
                .focused(wants_focus && draft.source.is_empty());
            let target = Field::new("Entry target", &looks.target.name)
                .focused(wants_focus && !draft.source.is_empty());
            is_submitted |= source.show(left, &mut draft.source, &looks.source.style(size::WORD));
            is_submitted |= target.show(right, &mut draft.target, &looks.target.style(size::WORD));
        });
        let style = plain(size::BODY);
        ui.columns_const(|[left, right]| {
            weak_ui(left, "Part of speech");
            let own_tags =
                session.translator().pair().inventory.pos_names().filter(|tag| !UNIVERSAL_TAGS.contains(tag));
            let mut tags: Vec<_> = UNIVERSAL_TAGS.into_iter().chain(own_tags).collect();
            tags.sort_unstable();
            tags.insert(0, AUTOMATIC);
            let shown = if draft.pos.is_empty() { AUTOMATIC } else { &draft.pos };
            if let Some(index) =
                choice_ui(left, "Part of speech", shown, left.available_width(), tags.iter().copied())
            {
                draft.pos = if index == 0 { "" } else { tags[index] }.into();
            }
            is_submitted |=
                Field::new("Entry note", "Note").hint("a gloss").show(right, &mut draft.note, &style);
        });
        ui.columns_const(|[left, middle, right]| {
            is_submitted |= Field::new("Entry weight", "Weight")
                .hint("1")
                .help("1 for the usual sense of a word, and less for its others")
                .show(left, &mut draft.weight, &style);
            is_submitted |= Field::new("Entry features", "Sets features")
                .help("Features that the translation always has, such as Number=Plur")
                .show(middle, &mut draft.features, &style);
            is_submitted |= Field::new("Entry condition", "Only when")
                .help("The context that chooses this sense. docs/dictionary.md has the notation")
                .show(right, &mut draft.when, &style);
        });
        is_submitted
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
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            for (other, title) in ["Source word", "Target word"].into_iter().enumerate() {
                if self.preview.words[other].is_some() && tab_ui(ui, title, other == side).clicked() {
                    self.shows_source_word = other == 0;
                }
            }
        });
        ui.add_space(4.0);
        ui.push_id(side, |ui| word_ui(ui, word, &mut self.draft.words[side], looks[side])).inner
    }

    fn problem_ui(&self, ui: &mut Ui) {
        let is_unfinished = self.draft.source.trim().is_empty() || self.draft.target.trim().is_empty();
        let problem = self.preview.problem.as_ref().filter(|_| self.was_submitted || !is_unfinished);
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
        let mut edit = |verb, step: fn(EntryFields) -> Step, entry: &EntryFields| {
            let undo = vec![Step::restoring(session.translator().pair(), entry)];
            session.ask(Task::Edit(Edit {
                summary: summary(verb, entry),
                steps: vec![step(entry.clone())],
                undo,
            }));
        };
        if let Some(original) = &self.original {
            if ui.add(Button::new("Delete")).clicked() {
                self.draft = self.kept.clone();
                edit("deleted", Step::Delete, &original.fields);
            }
            if original.replaces_built_in && ui.add(Button::new("Use built-in")).clicked() {
                self.draft = self.kept.clone();
                edit("reverted", Step::Revert, &original.fields);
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
