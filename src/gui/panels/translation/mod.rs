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
use crate::gui::spotlight::Stages;
use crate::gui::text::Mark;
use crate::gui::theme::{self, Palette, palette, size};
use crate::gui::widgets::{caption, chip_ui, primary, strip_ui, strong, tool, trailing_ui, weak_ui};
use crate::memory::Basis;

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
    let (same, style) = (
        stages.trace.candidates.iter().find(|candidate| candidate.text == text),
        look.style(size::sentence(text)),
    );
    let mut marks = Vec::new();
    if let Some(candidate) = same {
        marks.extend(stages.lit_bytes(candidate).map(|bytes| Mark::new(bytes).background(palette.lit)));
        let stand_ins = candidate.words.iter().filter(|word| word.is_stand_in);
        marks.extend(stand_ins.map(|word| Mark::new(word.span.range()).underline((1.5, palette.warning))));
    }
    let contents = |ui: &mut Ui| {
        let output = field.field_ui(ui, shell, session, &style, marks, max_height);
        let area = ScrollArea::vertical().id_salt("remarks").max_height(max_height);
        area.min_scrolled_height(max_height).show(ui, |ui| field.remarks_ui(ui, session));
        output
    };
    let output = theme::padded().show(ui, contents).inner;
    if let Some((candidate, byte)) = same.zip(output.hovered).filter(|_| !output.response.changed()) {
        if let Some(word) = stages.target_word_at(byte).filter(|_| std::ptr::eq(candidate, stages.candidate))
        {
            stages.point_in_editor(word, &output.response);
        } else if let Some(word) = candidate.words.iter().find(|word| word.span.range().contains(&byte)) {
            stages.light(word.tokens.clone());
        }
    }
    field.selected(session).into()
}
