//! The open segment's translation, to edit and confirm.

use egui::{Color32, Ui};

use super::{Shell, translation_editor};
use crate::gui::keys::Command;
use crate::gui::session::{Session, State};
use crate::gui::spotlight::Stages;
use crate::gui::text::{Editor, Mark};
use crate::gui::theme::{self, Palette, palette, size};
use crate::gui::widgets::{caption, chip_ui, primary, strip_ui, strong, tool, trailing_ui, weak_ui};

pub fn state_color(palette: &Palette, state: State) -> Color32 {
    match state {
        State::Machine => palette.weak,
        State::Edited => palette.warning,
        State::Confirmed => palette.good,
    }
}

/// Returns the selected text.
pub fn translation_ui(
    ui: &mut Ui,
    shell: &mut Shell,
    session: &mut Session,
    stages: &mut Stages,
    max_height: f32,
) -> String {
    let (look, palette, state) = (&stages.looks.target, palette(ui), State::of(session.segment()));
    let mut text = session.translation().unwrap_or_default().to_owned();
    strip_ui(ui, theme::HEADER_HEIGHT + 2.0, |ui| {
        ui.label(strong("Translation"));
        weak_ui(ui, &look.name);
        chip_ui(ui, state.name(), state_color(palette, state));
        trailing_ui(ui, |ui| {
            ui.add_enabled_ui(!text.trim().is_empty(), |ui| {
                shell.button_ui(ui, primary(ui, "Confirm"), Command::Confirm)
            });
            ui.label(caption(shell.keys.describe(ui, Command::Confirm)));
            if state != State::Machine {
                shell.button_ui(ui, tool("Use machine translation"), Command::ResetTranslation);
            }
        });
    });
    let same = stages.trace.candidates.iter().find(|candidate| candidate.text == text);
    let mut marks = Vec::new();
    if let Some(candidate) = same {
        marks.extend(stages.lit_bytes(candidate).map(|bytes| Mark::new(bytes).background(palette.lit)));
        let stand_ins = candidate.words.iter().filter(|word| word.is_stand_in);
        marks.extend(stand_ins.map(|word| Mark::new(word.span.range()).underline((1.5, palette.warning))));
    }
    // The engine's first translation is where undo stops.
    let document = (session.segment().id(), session.translation().is_some());
    let style = look.style(size::sentence(&text));
    let editor =
        Editor::multi_line(&mut text, &style, "Translation text").id(translation_editor()).document(document);
    let output = theme::padded().show(ui, |ui| editor.marks(&marks).max_height(max_height).show(ui)).inner;
    let selected = text.get(output.selection).unwrap_or_default().to_owned();
    if output.response.changed() {
        session.set_translation(Some(text));
    } else if let Some((candidate, byte)) = same.zip(output.hovered) {
        if let Some(word) = stages.target_word_at(byte).filter(|_| std::ptr::eq(candidate, stages.candidate))
        {
            stages.point_in_editor(word, &output.response);
        } else if let Some(word) = candidate.words.iter().find(|word| word.span.range().contains(&byte)) {
            stages.light(word.tokens.clone());
        }
    }
    selected
}
