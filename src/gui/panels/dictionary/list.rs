//! The search, and the entries that it finds.

use std::sync::Arc;

use egui::{Button, Context, Rect, Ui};

use super::table;
use crate::grammar::{Author, Entry, EntryFields, EntryId};
use crate::gui::job::{Job, discard};
use crate::gui::keys::Command;
use crate::gui::look::{Looks, plain};
use crate::gui::notices::Notices;
use crate::gui::panels::Shell;
use crate::gui::session::Session;
use crate::gui::text::{Editor, Style};
use crate::gui::theme::{palette, size};
use crate::gui::widgets::{aligned_cell, choice_ui, empty_ui, row_ui, rows_ui, strip_ui, trailing_ui};
use crate::lexicography::{Column, Order, Query, Subset, search};
use crate::pipeline::Translator;

const SUBSETS: [(Subset, &str); 8] = [
    (Subset::All, "All entries"),
    (Subset::Yours, "Yours"),
    (Subset::Suggested, "Suggested"),
    (Subset::BuiltIn, "Built in"),
    (Subset::Checked, "Checked"),
    (Subset::Unchecked, "Not checked"),
    (Subset::Conditional, "With a condition"),
    (Subset::Multiword, "Of several words"),
];
const COLUMNS: [Column; 5] = [Column::Source, Column::Target, Column::Pos, Column::Note, Column::Weight];
const ANY_TAG: &str = "Any tag";

/// Entries, with the translator that they are in.
#[derive(Clone)]
pub struct Found {
    pub translator: Arc<Translator>,
    pub ids: Vec<EntryId>,
}

pub enum Click {
    Open(Box<EntryFields>),
    Select,
}

#[derive(Default)]
pub struct List {
    pub query: Query,
    pub wants_focus: bool,
    shows_filters: bool,
    asked: Option<Query>,
    searching: Job<Found>,
    found: Option<Found>,
    scrolls_to_top: bool,
    /// By rank. Empty if nothing has been selected.
    selected: Vec<bool>,
    /// Where a Shift+click selects from.
    anchor: usize,
}

impl List {
    pub fn is_busy(&self) -> bool {
        self.searching.is_running()
    }

    pub fn count(&self) -> Option<usize> {
        self.found.as_ref().map(|found| found.ids.len())
    }

    pub fn search_for(&mut self, text: &str) {
        (self.query, self.shows_filters) = (Query { text: text.into(), ..Query::default() }, false);
    }

    pub fn select_all(&mut self) {
        self.selected = vec![true; self.count().unwrap_or_default()];
    }

    pub fn clear_selection(&mut self) {
        self.selected.clear();
    }

    pub fn selected_count(&self) -> usize {
        self.selected.iter().filter(|&&is_selected| is_selected).count()
    }

    pub fn selection(&self) -> Option<Found> {
        let Found { translator, ids } = self.found.as_ref()?;
        let ids = ids.iter().zip(&self.selected).filter_map(|(&id, is_selected)| is_selected.then_some(id));
        Some(Found { translator: translator.clone(), ids: ids.collect() })
    }

    /// Returns whether there is something new to show.
    pub fn refresh(
        &mut self,
        ctx: &Context,
        translator: &Arc<Translator>,
        is_rebuilt: bool,
        notices: &mut Notices,
    ) -> bool {
        let is_new_query = self.asked.as_ref() != Some(&self.query);
        if is_new_query || is_rebuilt {
            self.scrolls_to_top |= is_new_query;
            let (translator, query) = (translator.clone(), self.asked.insert(self.query.clone()).clone());
            self.searching.start(ctx, move || Found { ids: search(&translator, &query), translator });
        }
        let Some(finished) = self.searching.finished() else { return false };
        let old = std::mem::replace(&mut self.found, finished.map_err(|panic| notices.error(panic)).ok());
        // Merely coming back to the window rebuilds the translator, and must not cost a selection.
        let is_same = old.as_ref().zip(self.found.as_ref()).is_some_and(|(old, new)| {
            let selected = self.selected.iter().enumerate().filter(|(_, is_selected)| **is_selected);
            old.ids == new.ids && selected.take(1000).all(|(rank, _)| old.fields(rank) == new.fields(rank))
        });
        if !is_same {
            self.clear_selection();
        }
        discard(old);
        true
    }

    /// Returns whether the query was changed.
    pub fn search_ui(&mut self, ui: &mut Ui, shell: &mut Shell, session: &Session) -> bool {
        let (style, before) = (Style::new(size::BODY + 0.5), self.query.clone());
        let wants_focus = std::mem::take(&mut self.wants_focus);
        strip_ui(ui, 30.0, |ui| {
            trailing_ui(ui, |ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                shell.button_ui(ui, Button::new("+ New"), Command::AddEntry);
                if ui.add(Button::new("Filter").selected(self.shows_filters)).clicked() {
                    // A filter that is out of sight would hide entries with no sign of it.
                    (self.shows_filters, self.query.subset, self.query.pos) =
                        (!self.shows_filters, Subset::All, None);
                }
                let all = wants_focus.then_some(0..self.query.text.len());
                let editor =
                    Editor::single_line(&mut self.query.text, &style, "Search the dictionary").select(all);
                let response = editor.hint("Search, in any form").show(ui).response;
                if wants_focus {
                    response.request_focus();
                }
            });
        });
        ui.scope(|ui| {
            if self.shows_filters {
                strip_ui(ui, 26.0, |ui| self.filters_ui(ui, session));
            }
        });
        ui.add_space(if self.shows_filters { 0.0 } else { -ui.spacing().item_spacing.y });
        self.query != before
    }

    fn filters_ui(&mut self, ui: &mut Ui, session: &Session) {
        let (query, width) = (&mut self.query, (ui.available_width() - ui.spacing().item_spacing.x) / 2.0);
        let shown = SUBSETS.iter().find(|(subset, _)| *subset == query.subset).map_or("", |(_, title)| title);
        if let Some(index) =
            choice_ui(ui, "Entries to show", shown, width, SUBSETS.iter().map(|(_, title)| *title))
        {
            query.subset = SUBSETS[index].0;
        }
        let tags = super::fields::tags(session, ANY_TAG);
        let shown = query.pos.as_deref().unwrap_or(ANY_TAG);
        if let Some(index) = choice_ui(ui, "Tag to show", shown, width, tags.iter().copied()) {
            query.pos = (index > 0).then(|| tags[index].into());
        }
    }

    pub fn table_ui(&mut self, ui: &mut Ui, looks: &Looks, open: Option<&EntryFields>) -> Option<Click> {
        if self.count()? == 0 {
            empty_ui(ui, "No entry matches. New adds one.");
            return None;
        }
        self.header_ui(ui, looks);
        let (found, height, mut clicked) = (self.found.as_ref()?, table::height(ui, looks), None);
        let reveal = (!self.searching.is_running() && std::mem::take(&mut self.scrolls_to_top)).then_some(0);
        rows_ui(ui, "entries", height, found.ids.len(), reveal, |ui, rank| {
            let Some(entry) = found.entry(rank) else { return };
            let is_selected = self.selected.get(rank) == Some(&true);
            if found.row_ui(ui, height, entry, looks, is_selected, open == Some(&entry.fields)) {
                clicked = Some((rank, entry.fields.clone()));
            }
        });
        let ((rank, sense), keys) = (clicked?, ui.input(|input| input.modifiers));
        if !keys.shift && !keys.command {
            self.anchor = rank;
            return Some(Click::Open(sense.into()));
        }
        self.selected.resize(found.ids.len(), false);
        if keys.shift {
            let anchor = self.anchor.min(found.ids.len() - 1);
            self.selected[anchor.min(rank)..=anchor.max(rank)].fill(true);
        } else {
            (self.selected[rank], self.anchor) = (!self.selected[rank], rank);
        }
        Some(Click::Select)
    }

    /// A click sorts by a column, a second reverses that, and a third goes back to the nearest first.
    fn header_ui(&mut self, ui: &mut Ui, looks: &Looks) {
        let titles = [&*looks.source.name, &looks.target.name, "Tag", "Note", "Weight"];
        let places = table::header_ui(ui, looks, [titles[3], titles[4]]);
        for ((column, title), place) in COLUMNS.into_iter().zip(titles).zip(places) {
            let is_reversed =
                self.query.order.filter(|order| order.column == column).map(|order| order.is_reversed);
            if table::sorter_ui(ui, place, title, is_reversed) {
                let next = Order { column, is_reversed: is_reversed.is_some() };
                self.query.order = (is_reversed != Some(true)).then_some(next);
            }
        }
    }
}

impl Found {
    pub fn entry(&self, rank: usize) -> Option<&Entry> {
        self.translator.pair().dictionary.entry(self.ids[rank])
    }

    fn fields(&self, rank: usize) -> Option<&EntryFields> {
        self.entry(rank).map(|entry| &entry.fields)
    }

    /// Returns whether it was clicked.
    fn row_ui(
        &self,
        ui: &mut Ui,
        height: f32,
        entry: &Entry,
        looks: &Looks,
        is_selected: bool,
        is_open: bool,
    ) -> bool {
        let (pair, fields, palette) = (self.translator.pair(), &entry.fields, palette(ui));
        let (owner, weight, color) = match entry.author {
            Author::User => ("Your entry", "yours", palette.accent),
            Author::BuiltIn if entry.is_suggested() => ("Suggested entry", &*fields.weight, palette.weak),
            Author::BuiltIn => ("Entry", &*fields.weight, palette.weak),
        };
        let checker = pair.dictionary.checked_by(entry);
        let (tick, checked) = if checker.is_empty() { ("", "") } else { ("✓ ", ", checked by ") };
        let label = format!("{owner} {} → {}{checked}{checker}", fields.source, fields.target);
        let response = row_ui(ui, height, &label, is_selected || is_open);
        if is_selected {
            let bar = Rect::from_min_size(response.rect.min, [3.0, height].into());
            ui.painter().rect_filled(bar, 0, palette.accent);
        }
        let pos = if fields.pos.is_empty() { pair.inventory.pos_name(entry.pos) } else { &fields.pos };
        let remark = if fields.when.is_empty() { &fields.note } else { &fields.when };
        let last = table::paint_row(ui, response.rect, looks, [&fields.source, &fields.target, pos, remark]);
        aligned_cell(
            ui,
            last,
            format!("{tick}{weight}").trim_end(),
            &plain(size::CAPTION).color(color),
            true,
        );
        response.clicked()
    }
}
