//! The dictionary editor: a list of entries or of unknown words, over the entry that is open.

mod bulk;
mod draft;
mod examples;
mod fields;
mod form;
mod list;
mod senses;
mod table;
mod unknown;
mod word;

use std::sync::{Arc, Weak};

use egui::{Panel, Ui};

use self::bulk::Bulk;
use self::draft::Draft;
use self::form::{Form, Next, Part};
use self::list::{Click, List};
use self::unknown::UnknownWords;
use super::{Selections, Shell};
use crate::grammar::EntryFields;
use crate::gui::keys::Command;
use crate::gui::look::{counted, plain};
use crate::gui::notices::{Notices, sentence};
use crate::gui::session::Session;
use crate::gui::spotlight::{Stages, Word};
use crate::gui::text::tooltip;
use crate::gui::theme::{self, palette, size};
use crate::gui::widgets::{caption, split_ui, strip_ui, tool, trailing_ui};
use crate::pipeline::Translator;
use crate::pipeline::trace::Origin;

#[derive(Default)]
pub struct DictionaryPanel {
    list: List,
    /// Shown in the place of the list.
    unknown: Option<UnknownWords>,
    form: Option<Form>,
    /// Counts the forms opened, so that each has editors of its own.
    forms_opened: usize,
    part: Part,
    bulk: Bulk,
    /// What the form was last brought in step with.
    followed: Weak<Translator>,
    awaits_edit: bool,
}

impl DictionaryPanel {
    pub fn is_busy(&self) -> bool {
        self.list.is_busy()
            || self.bulk.is_busy()
            || self.unknown.as_ref().is_some_and(UnknownWords::is_busy)
            || self.form.as_ref().is_some_and(Form::is_busy)
    }

    pub fn focus_search(&mut self) {
        (self.list.wants_focus, self.unknown) = (true, None);
    }

    pub fn show_unknown_words(&mut self) {
        self.list.clear_selection();
        self.unknown = Some(UnknownWords::default());
    }

    /// Saves the open entry if it is changed and sound, as when the user leaves it.
    pub fn keep_changes(&mut self, session: &mut Session) {
        if let Some(form) = self.form.as_mut().filter(|form| form.is_changed()) {
            form.save(session);
        }
    }

    /// Starts an entry from the selected words, or else from a search that found nothing.
    pub fn add_entry(&mut self, session: &mut Session, selections: &Selections) {
        let is_unlisted = self.list.count() == Some(0) && selections.source.is_empty();
        let source = if is_unlisted { &self.list.query.text } else { &selections.source };
        let draft = Draft {
            source: source.trim().into(),
            target: selections.translation.trim().into(),
            ..Draft::default()
        };
        self.open(session, Form::new(draft)).wants_focus = true;
    }

    /// Opens the entry behind a word, or starts one if it has none.
    pub fn open_word(&mut self, session: &mut Session, stages: &Stages, word: Word, may_take_focus: bool) {
        if !may_take_focus && self.form.as_ref().is_some_and(Form::is_changed) {
            return;
        }
        let (translator, token) = (session.translator().clone(), stages.tokens_of(word).start);
        let (pair, reading) = (translator.pair(), stages.reading(token.min(stages.trace.tokens.len() - 1)));
        let used = match word {
            Word::Target(index) => stages.candidate.words[index].entry.as_ref(),
            // Not the entries of its clitics.
            Word::Source(_) => {
                stages.words_from(token).filter_map(|word| word.entry.as_ref()).find(|entry| {
                    entry.fields.source.contains(' ')
                        || pair.source.folding().lemma(&entry.fields.source) == reading.lemma
                })
            }
        };
        let unused = || pair.dictionary.senses(&reading.lemma, pair.inventory.find_pos(&reading.pos)?).next();
        let form = match used.and_then(|entry| pair.dictionary.find(&entry.fields)).or_else(unused) {
            Some(entry) => Form::of(entry, &translator),
            None => {
                // A guess at the stem is more often wrong than the word as it was typed.
                let is_guess = matches!(reading.origin, Origin::Guessed | Origin::Unknown | Origin::Foreign);
                let (source, pos) =
                    if is_guess { (&reading.spelling, "") } else { (&reading.lemma, &*reading.pos) };
                let mut form =
                    Form::new(Draft { source: source.clone(), pos: pos.into(), ..Draft::default() });
                form.wants_focus = may_take_focus;
                form
            }
        };
        self.list.search_for(&form.draft.source);
        self.open(session, form);
    }

    pub fn open_sense(&mut self, session: &mut Session, sense: &EntryFields) {
        let translator = session.translator().clone();
        if let Some(entry) = translator.pair().dictionary.find(sense) {
            self.open(session, Form::of(entry, &translator));
        }
    }

    fn open(&mut self, session: &mut Session, form: Form) -> &mut Form {
        self.keep_changes(session);
        self.list.clear_selection();
        self.forms_opened += 1;
        self.form.insert(form)
    }

    /// Keeps the lists and the form in step with the lexicons. Returns whether there is something new to show.
    pub fn end_frame(&mut self, ui: &Ui, session: &mut Session, notices: &mut Notices) -> bool {
        self.bulk.collect(session, notices);
        let translator = session.translator();
        let is_rebuilt =
            !std::mem::replace(&mut self.followed, Arc::downgrade(translator)).ptr_eq(&self.followed);
        self.awaits_edit |= is_rebuilt || session.is_editing_lexicons();
        let is_edited = self.awaits_edit && !session.is_editing_lexicons();
        if is_edited {
            self.awaits_edit = false;
            self.form.take_if(|form| !form.follow(translator));
        }
        is_edited
            | self.list.refresh(ui, translator, is_rebuilt, notices)
            | self.unknown.as_mut().is_some_and(|unknown| unknown.refresh(ui, session, is_rebuilt, notices))
            | self.form.as_mut().is_some_and(|form| form.refresh(ui, session, self.part, notices))
    }

    pub fn dictionary_ui(&mut self, ui: &mut Ui, shell: &mut Shell, session: &mut Session) {
        if self.list.search_ui(ui, shell, session) {
            self.unknown = None;
        }
        self.views_ui(ui, shell, session);
        let mut upper = None;
        if let Some(form) = &mut self.form {
            let [list, mut lower] = split_ui(ui, "entry", 0.22 * ui.available_height());
            let (part, name) = (&mut self.part, &mut shell.settings.user_name);
            upper = Some(list);
            match lower.push_id(self.forms_opened, |ui| form.form_ui(ui, session, part, name)).inner {
                Next::Stay => {}
                Next::Close => self.form = None,
                Next::Open(sense) => self.open_sense(session, &sense),
                Next::Start(draft) => self.open(session, Form::new(*draft)).wants_focus = true,
            }
        } else {
            let panel = Panel::bottom("entry hint").frame(theme::surface(palette(ui).chrome));
            panel.show(ui, |ui| self.footer_ui(ui, shell, session));
        }
        let (ui, open) = (upper.as_mut().unwrap_or(ui), self.form.as_ref());
        if let Some(unknown) = &self.unknown {
            if let Some(entry) = unknown.list_ui(ui, &session.looks, open.map(|form| &*form.draft.source)) {
                self.part = Part::Examples;
                self.open(session, Form::new(Draft::of(&entry))).wants_focus = true;
            }
            return;
        }
        match self.list.table_ui(ui, &session.looks, open.and_then(Form::entry)) {
            Some(Click::Open(sense)) => self.open_sense(session, &sense),
            Some(Click::Select) => {
                self.keep_changes(session);
                self.form = None;
            }
            None => {}
        }
    }

    fn views_ui(&mut self, ui: &mut Ui, shell: &mut Shell, session: &Session) {
        strip_ui(ui, 24.0, |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let entries = counted(self.list.count().unwrap_or_default(), "entry", "entries");
            if ui.add(tool(&entries).selected(self.unknown.is_none())).clicked() {
                self.unknown = None;
            }
            shell.button_ui(ui, tool("Unknown").selected(self.unknown.is_some()), Command::ShowUnknownWords);
            trailing_ui(ui, |ui| {
                ui.add_enabled_ui(session.can_redo_edit(), |ui| {
                    shell.button_ui(ui, tool("Redo"), Command::RedoEntry)
                });
                let last = session.edit_history().last();
                let undo = ui.add_enabled(last.is_some(), tool("Undo"));
                shell.commands.extend(undo.clicked().then_some(Command::UndoEntry));
                if let Some(edit) = last {
                    let keys = shell.keys.describe(ui, Command::UndoEntry);
                    tooltip(undo, &format!("{}   {keys}", sentence(&edit.summary)), &plain(size::BODY));
                }
            });
        });
    }

    fn footer_ui(&mut self, ui: &mut Ui, shell: &mut Shell, session: &Session) {
        if self.list.selected_count() > 0 {
            return self.bulk.bulk_ui(ui, &mut self.list, session, &mut shell.settings.user_name);
        }
        strip_ui(ui, 32.0, |ui| {
            if self.unknown.is_some() {
                ui.label(caption("Click a word to start its entry."));
                return;
            }
            ui.spacing_mut().item_spacing.x = 4.0;
            let hint = "Edit many entries at once. Ctrl+click and Shift+click select some";
            if ui.add_enabled(self.list.count() > Some(0), tool("Select all")).on_hover_text(hint).clicked() {
                self.list.select_all();
            }
            trailing_ui(ui, |ui| {
                shell.button_ui(ui, tool("Export…"), Command::ExportEntries);
                shell.button_ui(ui, tool("Import…"), Command::ImportEntries);
            });
        });
    }
}
