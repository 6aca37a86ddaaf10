//! The dictionary editor: a search, the entries that it finds, and the one that is open.

mod draft;
mod form;
mod search;
mod word;

use std::sync::Arc;

use egui::{Panel, Rect, Ui, vec2};

use self::draft::Draft;
use self::form::Form;
use self::search::{Found, Index, Row};
use super::{Selections, Shell};
use crate::grammar::{Author, Entry, EntryFields};
use crate::gui::job::Job;
use crate::gui::keys::Command;
use crate::gui::look::{Looks, counted, plain};
use crate::gui::notices::Notices;
use crate::gui::session::Session;
use crate::gui::spotlight::{Stages, Word};
use crate::gui::text::{Editor, Style, row_height};
use crate::gui::theme::{self, palette, size};
use crate::gui::widgets::{
    aligned_cell, caption, cell, empty_ui, row_ui, rows_ui, split_ui, strip_ui, tool, trailing_ui,
};
use crate::pipeline::Translator;
use crate::pipeline::trace::Origin;

#[derive(Clone, Default, PartialEq)]
struct Query {
    text: String,
    only_own: bool,
}

#[derive(Default)]
pub struct DictionaryPanel {
    query: Query,
    asked: Option<Query>,
    index: Option<Arc<Index>>,
    searching: Job<Found>,
    found: Option<Found>,
    scrolls_to_top: bool,
    wants_search: bool,
    form: Option<Form>,
    /// Counts the forms opened, so that each has editors of its own.
    forms_opened: usize,
    awaits_edit: bool,
}

fn find<'t>(translator: &'t Translator, sense: &EntryFields) -> Option<&'t Entry> {
    let mut same_source =
        translator.pair().dictionary.entries().filter(|entry| entry.fields.source == sense.source);
    same_source.find(|entry| entry.fields.identity() == sense.identity())
}

impl DictionaryPanel {
    pub fn is_busy(&self) -> bool {
        self.searching.is_running() || self.form.as_ref().is_some_and(Form::is_busy)
    }

    pub fn focus_search(&mut self) {
        self.wants_search = true;
    }

    /// Saves the open entry if it is changed and sound, as when the user leaves it.
    pub fn keep_changes(&mut self, session: &mut Session) {
        if let Some(form) = self.form.as_mut().filter(|form| form.is_changed()) {
            form.save(session);
        }
    }

    /// Starts an entry from the selected words, or else from a search that found nothing.
    pub fn add_entry(&mut self, session: &mut Session, selections: &Selections) {
        let is_unlisted =
            self.found.as_ref().is_some_and(|found| found.count() == 0) && selections.source.is_empty();
        let source = if is_unlisted { &self.query.text } else { &selections.source };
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
        let form = match used.and_then(|entry| find(&translator, &entry.fields)).or_else(unused) {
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
        self.query = Query { text: form.draft.source.clone(), only_own: false };
        self.open(session, form);
    }

    fn open(&mut self, session: &mut Session, form: Form) -> &mut Form {
        self.keep_changes(session);
        self.forms_opened += 1;
        self.form.insert(form)
    }

    /// Keeps the list and the form in step with the lexicons. Returns whether there is something new to show.
    pub fn end_frame(&mut self, ui: &Ui, session: &Session, notices: &mut Notices) -> bool {
        let translator = session.translator();
        if self.index.as_ref().is_none_or(|index| !Arc::ptr_eq(&index.translator, translator)) {
            (self.index, self.asked, self.awaits_edit) =
                (Some(Index::new(translator.clone()).into()), None, true);
        }
        self.awaits_edit |= session.is_editing_lexicons();
        let mut is_new = self.awaits_edit && !session.is_editing_lexicons();
        if is_new {
            self.awaits_edit = false;
            self.form.take_if(|form| !form.follow(translator));
        }
        if let Some(index) = self.index.clone().filter(|_| self.asked.as_ref() != Some(&self.query)) {
            self.scrolls_to_top |= self.asked.replace(self.query.clone()).is_some();
            let query = self.query.clone();
            self.searching.start(ui, move || index.search(&query.text, query.only_own));
        }
        if let Some(finished) = self.searching.finished() {
            (self.found, is_new) = (finished.map_err(|panic| notices.error(panic)).ok(), true);
        }
        self.form.as_mut().is_some_and(|form| form.refresh(ui, session, notices)) || is_new
    }

    pub fn dictionary_ui(&mut self, ui: &mut Ui, shell: &mut Shell, session: &mut Session) {
        self.search_ui(ui, shell, session);
        let mut table = None;
        if let Some(form) = &mut self.form {
            let [upper, mut lower] = split_ui(ui, "entry", 0.24 * ui.available_height());
            table = Some(upper);
            if !lower.push_id(self.forms_opened, |ui| form.form_ui(ui, session)).inner {
                self.form = None;
            }
        } else {
            Panel::bottom("entry hint").frame(theme::surface(palette(ui).chrome)).show(ui, |ui| {
                strip_ui(ui, 32.0, |ui| ui.label(caption("Click a word in any stage to open its entry.")));
            });
        }
        let translator = session.translator().clone();
        if let Some(entry) = self
            .table_ui(table.as_mut().unwrap_or(ui), &session.looks)
            .and_then(|fields| find(&translator, &fields))
        {
            self.open(session, Form::of(entry, &translator));
        }
    }

    fn search_ui(&mut self, ui: &mut Ui, shell: &mut Shell, session: &Session) {
        let style = Style::new(size::BODY + 0.5);
        let wants_search = std::mem::take(&mut self.wants_search);
        strip_ui(ui, 30.0, |ui| {
            trailing_ui(ui, |ui| {
                shell.button_ui(ui, egui::Button::new("+ New"), Command::AddEntry);
                let all = wants_search.then_some(0..self.query.text.len());
                let editor =
                    Editor::single_line(&mut self.query.text, &style, "Search the dictionary").select(all);
                let response = editor.hint("Search either language, in any form").show(ui).response;
                if wants_search {
                    response.request_focus();
                }
            });
        });
        strip_ui(ui, 24.0, |ui| {
            ui.label(caption(counted(self.found.as_ref().map_or(0, Found::count), "entry", "entries")));
            trailing_ui(ui, |ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                for (caption, command) in [("Redo", Command::RedoEntry), ("Undo", Command::UndoEntry)] {
                    ui.add_enabled_ui(command.is_available(Some(session)), |ui| {
                        shell.button_ui(ui, tool(caption), command)
                    });
                }
                let only_own = self.query.only_own;
                self.query.only_own ^= ui.add(tool("Only yours").selected(only_own)).clicked();
            });
        });
    }

    /// Returns an entry that was clicked.
    fn table_ui(&mut self, ui: &mut Ui, looks: &Looks) -> Option<EntryFields> {
        let found = self.found.as_ref()?;
        if found.count() == 0 {
            empty_ui(ui, "No entry matches. New adds one.");
            return None;
        }
        let height = [&looks.source, &looks.target].map(|look| row_height(ui, &look.style(size::LISTED)));
        let height = (height[0].max(height[1]) + 2.0).round();
        let (open, mut clicked) = (self.form.as_ref().and_then(Form::entry), None);
        let reveal = (!self.searching.is_running() && std::mem::take(&mut self.scrolls_to_top)).then_some(0);
        let titles = [&*looks.source.name, &looks.target.name, "Tag", "Note", "Weight"];
        let (_, header) = ui.allocate_space(vec2(ui.available_width(), 16.0));
        let is_rtl = [looks.source.is_rtl, looks.target.is_rtl, false, false, true];
        for ((place, title), at_right) in
            columns(header.shrink2(vec2(10.0, 0.0))).into_iter().zip(titles).zip(is_rtl)
        {
            aligned_cell(ui, place, title, &plain(size::CAPTION - 1.0).color(palette(ui).weak), at_right);
        }
        ui.painter().hline(header.x_range(), header.bottom() + 1.5, (1.0, palette(ui).line));
        rows_ui(ui, "entries", height, found.count(), reveal, |ui, rank| {
            let row = found.row(rank);
            let owner = if row.author == Author::User { "Your entry" } else { "Entry" };
            let label = format!("{owner} {} → {}", row.fields.source, row.fields.target);
            let response = row_ui(ui, height, &label, open == Some(&row.fields));
            paint_row(ui, response.rect.shrink2(vec2(6.0, 0.0)), row, looks);
            if response.clicked() {
                clicked = Some(row.fields.clone());
            }
        });
        clicked
    }
}

/// Source, target, part of speech, note and weight.
fn columns(row: Rect) -> [Rect; 5] {
    let at = |share| egui::lerp(row.x_range(), share);
    let shares = [(0.0, 0.2), (0.21, 0.46), (0.5, 0.63), (0.64, 0.87), (0.87, 1.0)];
    shares.map(|(from, to)| Rect::from_x_y_ranges(at(from)..=at(to), row.y_range()))
}

fn paint_row(ui: &Ui, rect: Rect, row: &Row, looks: &Looks) {
    let (palette, fields) = (palette(ui), &row.fields);
    let [source, target, pos, note, weight] = columns(rect);
    cell(ui, source, &fields.source, &looks.source.style(size::LISTED));
    cell(ui, target, &fields.target, &looks.target.style(size::LISTED));
    cell(ui, pos, &row.pos, &plain(size::CAPTION - 1.0).color(palette.part_of_speech(&row.pos)));
    cell(ui, note, &fields.note, &plain(size::CAPTION).color(palette.weak));
    let (text, color) =
        if row.author == Author::User { ("yours", palette.accent) } else { (&*fields.weight, palette.weak) };
    aligned_cell(ui, weight, text, &plain(size::CAPTION).color(color), true);
}
