//! The open segment's translation, to edit and confirm.

mod alternatives;
mod completion;
mod field;
mod remarks;

use egui::{Color32, ScrollArea, Ui};

pub use self::field::{TranslationField, tag_tooltip};
use super::Shell;
use crate::gui::keys::Command;
use crate::gui::look::counted;
use crate::gui::session::{Session, State};
use crate::gui::spotlight::{Stages, Word};
use crate::gui::text::Mark;
use crate::gui::theme::{self, Palette, palette, size};
use crate::gui::widgets::{caption, chip_ui, primary, strip_ui, strong, tool, trailing_ui, weak_ui};
use crate::memory::Basis;
use crate::text::TaggedText;

pub fn state_color(palette: &Palette, state: State) -> Color32 {
    match state {
        State::Machine => palette.weak,
        State::Edited => palette.warning,
        State::Confirmed | State::Reviewed => palette.good,
    }
}

/// Where an untouched segment's text comes from, unless it is the engine: a label, and what that means.
pub fn origin(session: &Session, index: usize) -> Option<(String, &'static str)> {
    let is_untouched = session.project().segments()[index].translation.is_none();
    match session.suggestion(index).filter(|_| is_untouched)?.basis {
        Basis::Confirmed => {
            Some(("repeat".into(), "Filled in from a confirmed segment with the same source"))
        }
        Basis::Exact => Some(("100%".into(), "An exact match in the memory")),
        Basis::Adapted { percent } => {
            Some((format!("{percent}%"), "A memory match, with what differs translated"))
        }
        Basis::Engine => None,
    }
}

pub fn state_ui(ui: &mut Ui, session: &Session) {
    let (palette, state) = (palette(ui), State::of(session.segment()));
    chip_ui(ui, state.name(), state_color(palette, state));
    if let Some((label, meaning)) = origin(session, session.current()) {
        chip_ui(ui, &label, palette.teal).on_hover_text(meaning);
    }
}

/// The buttons that act on the translation, from the right of a row.
pub fn controls_ui(ui: &mut Ui, shell: &mut Shell, session: &Session) {
    let repeats = session.occurrences(session.current());
    trailing_ui(ui, |ui| {
        ui.add_enabled_ui(session.translation().is_some_and(|text| !text.trim().is_empty()), |ui| {
            shell.button_ui(ui, primary(ui, "Confirm"), Command::Confirm)
        });
        ui.label(caption(shell.keys.describe(ui, Command::Confirm)));
        if repeats > 1 {
            shell.button_ui(ui, tool(&format!("Confirm all {repeats}")), Command::ConfirmRepeats);
        }
        shell.button_ui(
            ui,
            tool("Phonetic").selected(shell.settings.types_phonetically),
            Command::TogglePhonetic,
        );
        if session.segment().note.is_empty() {
            shell.button_ui(ui, tool("Note"), Command::EditNote);
        }
        if session.segment().translation.is_some() {
            shell.button_ui(ui, tool("Use machine translation"), Command::ResetTranslation);
        }
    });
}

/// The workbench's panel. Returns the selected text.
pub fn translation_ui(
    ui: &mut Ui,
    shell: &mut Shell,
    session: &mut Session,
    field: &mut TranslationField,
    matches: usize,
    stages: &mut Stages,
    max_height: f32,
) -> String {
    let (look, palette) = (&stages.looks.target, palette(ui));
    strip_ui(ui, theme::HEADER_HEIGHT + 2.0, |ui| {
        ui.label(strong("Translation"));
        weak_ui(ui, &look.name);
        state_ui(ui, session);
        if matches > 0 {
            shell.button_ui(ui, tool(&counted(matches, "match", "matches")), Command::SearchMemory);
        }
        controls_ui(ui, shell, session);
    });
    let text = session.translation().unwrap_or_default();
    let rank = session.engine.traced().and_then(|traced| traced.candidates.iter().position(|it| it == text));
    let (same, style) = (rank.map(|rank| &stages.trace.candidates[rank]), look.style(size::sentence(text)));
    let (mut marks, mut words) = (Vec::new(), Vec::new());
    if let Some(same) = same {
        let places = TaggedText::parse(text).find_words(&same.text, same.words.iter().map(|word| word.span));
        let placed = same.words.iter().zip(places).enumerate();
        words.extend(placed.filter_map(|(index, (word, place))| Some((index, word, place?))));
    }
    for (_, word, place) in &words {
        marks.extend(stages.lights(&word.tokens).then(|| Mark::new(place.clone()).background(palette.lit)));
        marks.extend(word.is_stand_in.then(|| Mark::new(place.clone()).underline((1.5, palette.warning))));
    }
    let contents = |ui: &mut Ui| {
        let output = field.field_ui(ui, shell, session, &style, marks, max_height);
        let area = ScrollArea::vertical().id_salt("remarks").max_height(max_height);
        area.min_scrolled_height(max_height).show(ui, |ui| field.remarks_ui(ui, session));
        output
    };
    let output = theme::padded().show(ui, contents).inner;
    let hovered = output.hovered.filter(|_| !output.response.changed());
    let there = words.iter().filter(|(.., place)| hovered.is_some_and(|byte| place.contains(&byte)));
    // Of words that are written together, the longest.
    match there.max_by_key(|(_, word, _)| word.form.len()) {
        Some(&(index, ..)) if same.is_some_and(|same| std::ptr::eq(same, stages.candidate)) => {
            stages.point_in_editor(Word::Target(index), &output.response);
        }
        Some((_, word, _)) => stages.light(word.tokens.clone()),
        None => {}
    }
    field.selected(session).into()
}
