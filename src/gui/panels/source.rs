//! The open segment's source, to edit.

use std::ops::Range;

use egui::{Event, Sides, Ui};

use super::translation::tag_tooltip;
use super::{Selections, Shell, source_editor};
use crate::gui::keys::Command;
use crate::gui::session::Session;
use crate::gui::spotlight::{Stages, Word};
use crate::gui::text::{Editor, EditorOutput, Mark, Style};
use crate::gui::theme::{self, palette, size};
use crate::gui::widgets::{callout_ui, header_ui, primary, prose_ui, tool};
use crate::text::{TaggedText, TokenKind};

/// A paste of more bytes than this becomes segments at once, since it would not be read as one.
const LONGEST_PASTE: usize = 3000;

pub fn source_ui(
    ui: &mut Ui,
    shell: &mut Shell,
    session: &mut Session,
    selections: &mut Selections,
    stages: &mut Stages,
    max_height: f32,
) {
    let pasted = take_pastes(ui, session);
    let (look, palette) = (&stages.looks.source, palette(ui));
    header_ui(
        ui,
        "Source",
        &format!("{} · segment {}", look.name, session.number(session.current())),
        |ui| {
            if Command::SplitSegment.is_available(Some(session)) {
                let caption = format!("Split into {} segments", stages.trace.sentences.len());
                shell.button_ui(ui, tool(&caption), Command::SplitSegment);
            }
        },
    );
    let text = &session.segment().source;
    let traced = session.engine.traced().filter(|traced| traced.source == *text).cloned();
    let places = traced.as_ref().map_or(&[][..], |traced| &traced.token_places);
    let places = || places.iter().enumerate().filter_map(|(index, place)| Some((index, place.clone()?)));
    let mut marks = Vec::new();
    for (index, place) in places() {
        let (token, mut mark) = (&stages.trace.tokens[index], Mark::new(place));
        mark.background = stages.is_lit(Word::Source(index)).then_some(palette.lit);
        mark.underline =
            (token.kind == TokenKind::Word && token.is_unknown()).then_some((1.5, palette.error).into());
        marks.extend((mark.background.is_some() || mark.underline.is_some()).then_some(mark));
    }
    let style = look.style_for(text, size::sentence(text));
    let editor_ui = |ui: &mut Ui| source_editor_ui(ui, session, selections, &style, marks, max_height);
    let output = theme::padded().show(ui, editor_ui).inner;
    let Range { start, end } = output.selection;
    let selected = places().filter(|(_, place)| place.start.max(start) < place.end.min(end));
    selections.source_tokens = selected
        .map(|(index, _)| index..index + 1)
        .reduce(|all, next| all.start..next.end)
        .unwrap_or_default();
    if output.response.changed() {
        pasted.into_iter().for_each(|pasted| session.examine_paste(pasted));
    } else if let Some((index, _)) =
        output.hovered.and_then(|byte| places().find(|(_, place)| place.contains(&byte)))
    {
        stages.point_in_editor(Word::Source(index), &output.response);
    }
    font_offer_ui(ui, session);
}

/// Both views show this one editor. A document's source can only be read.
pub fn source_editor_ui(
    ui: &mut Ui,
    session: &mut Session,
    selections: &mut Selections,
    style: &Style,
    mut marks: Vec<Mark>,
    max_height: f32,
) -> EditorOutput {
    let (segment, palette) = (session.segment(), palette(ui));
    let (id, mut text, tagged) = (segment.id(), segment.source.clone(), TaggedText::parse(&segment.source));
    let faults = session.findings(session.current()).iter().filter_map(|finding| finding.source);
    marks.splice(
        ..0,
        faults.map(|span| Mark::new(tagged.typed_range(span)).underline((1.5, palette.warning))),
    );
    let hint = format!("Type or paste {}", session.looks.source.name);
    let output = Editor::multi_line(&mut text, style, "Source text")
        .id(source_editor())
        .document(id)
        .read_only(segment.document().is_some())
        .tags(palette.violet)
        .hint(&hint)
        .marks(&marks)
        .max_height(max_height)
        .show(ui);
    selections.source = text.get(output.selection.clone()).unwrap_or_default().to_owned();
    selections.source_caret = output.selection.is_empty().then_some((id, output.selection.start));
    output.hovered.inspect(|&byte| tag_tooltip(session, &output, &text, byte));
    if output.response.changed() {
        session.set_source(text);
    }
    output
}

fn font_offer_ui(ui: &mut Ui, session: &mut Session) {
    let (Some(offer), palette) = (session.font_offer(), palette(ui)) else { return };
    let (message, button, color) = if offer.is_converted {
        (format!("Converted from {}.", offer.font), egui::Button::new("Undo conversion"), palette.good)
    } else {
        let message = format!("The pasted text looks as if it was typed in {}.", offer.font);
        (message, primary(ui, "Convert to Unicode"), palette.accent)
    };
    let buttons_ui = |ui: &mut Ui| {
        if ui.button("Dismiss").clicked() {
            session.dismiss_font_offer();
        }
        if ui.add(button).clicked() {
            session.toggle_conversion();
        }
    };
    theme::padded().show(ui, |ui| {
        callout_ui(ui, color, |ui| {
            Sides::new().shrink_left().show(ui, |ui| prose_ui(ui, &message, palette.text), buttons_ui)
        })
    });
}

/// Makes segments of a long paste into the source, and of any paste that no widget has the keyboard for.
/// Returns a paste that is left to an editor.
fn take_pastes(ui: &Ui, session: &mut Session) -> Option<String> {
    if session.document().is_some() {
        return None;
    }
    let mut left = None;
    let (focused, is_covered) = ui.memory(|memory| (memory.focused(), memory.top_modal_layer().is_some()));
    ui.input_mut(|input| {
        input.events.retain(|event| match event {
            Event::Paste(text)
                if !is_covered
                    && focused.is_none_or(|id| id == source_editor() && text.len() > LONGEST_PASTE) =>
            {
                session.add_text(text.clone());
                false
            }
            Event::Paste(text) => {
                left = Some(text.clone());
                true
            }
            _ => true,
        });
    });
    left
}
