//! The editor of the open segment's translation, with its aids. Both views show this one.

use std::ops::Range;

use egui::Ui;

use super::alternatives::AlternativesList;
use super::completion::Completion;
use crate::eval::proofing::missing_tags;
use crate::gui::look::plain;
use crate::gui::panels::{Shell, translation_editor};
use crate::gui::phonetic;
use crate::gui::session::Session;
use crate::gui::text::{Editor, EditorOutput, Mark, Style, tooltip};
use crate::gui::theme::{palette, size};
use crate::text::{Tag, TagKind, TaggedText};

#[derive(Default)]
pub struct TranslationField {
    /// As it was in the last frame.
    selection: Range<usize>,
    /// Where the caret is to go in the next.
    caret: Option<usize>,
    pub(super) wants_note: bool,
    pub(super) completion: Completion,
    alternatives: AlternativesList,
}

impl TranslationField {
    pub fn is_busy(&self) -> bool {
        self.completion.is_busy() || self.alternatives.is_busy()
    }

    pub fn selected<'s>(&self, session: &'s Session) -> &'s str {
        session.translation().and_then(|text| text.get(self.selection.clone())).unwrap_or_default()
    }

    pub fn place_caret(&mut self, byte: usize) {
        self.caret = Some(byte);
    }

    pub fn edit_note(&mut self) {
        self.wants_note = true;
    }

    /// Lists the alternatives of the word at or before the caret, to be chosen by key.
    pub fn show_alternatives(&mut self, ctx: &egui::Context, session: &Session) {
        let (text, caret) = (session.translation().unwrap_or_default(), self.selection.start);
        let is_in_word = text.get(caret..).is_some_and(|rest| rest.starts_with(char::is_alphanumeric));
        let before = text.get(..caret).and_then(|start| start.rfind(char::is_alphabetic)).unwrap_or_default();
        self.alternatives.ask(ctx, session, if is_in_word { caret } else { before }, true);
    }

    /// Puts the first tag that the translation lacks at the caret, or a pair around the selection.
    /// Returns false if it lacks none.
    pub fn insert_missing_tag(&mut self, session: &mut Session) -> bool {
        let mut text = session.translation().unwrap_or_default().to_owned();
        let missing = missing_tags(&TaggedText::parse(&session.segment().source), &TaggedText::parse(&text));
        let Some(&tag) = missing.first() else { return false };
        let [start, end] =
            [self.selection.start, self.selection.end].map(|byte| text.floor_char_boundary(byte));
        let close = Tag { kind: TagKind::Close, ..tag };
        let encloses = start < end && tag.kind == TagKind::Open && missing.contains(&close);
        let (tag, old_length) = (tag.to_string(), text.len());
        if encloses {
            text.insert_str(end, &close.to_string());
        }
        text.insert_str(if encloses { start } else { end }, &tag);
        self.caret = Some(end + text.len() - old_length);
        session.set_translation(Some(text));
        true
    }

    pub fn field_ui(
        &mut self,
        ui: &mut Ui,
        shell: &mut Shell,
        session: &mut Session,
        style: &Style,
        mut marks: Vec<Mark>,
        max_height: f32,
    ) -> EditorOutput {
        let has_focus = ui.memory(|memory| memory.has_focus(translation_editor()));
        let taken = self.alternatives.begin_frame(ui, session, shell.notices);
        if let Some((text, caret)) = taken.or_else(|| self.completion.take(ui, shell.keys, session)) {
            session.set_translation(Some(text));
            self.caret = Some(caret);
            ui.memory_mut(|memory| memory.request_focus(translation_editor()));
        }
        let (mut text, palette) = (session.translation().unwrap_or_default().to_owned(), palette(ui));
        let tagged = TaggedText::parse(&text);
        let faults = session.findings(session.current()).iter().filter_map(|finding| finding.target);
        marks
            .extend(faults.map(|span| Mark::new(tagged.typed_range(span)).underline((1.5, palette.warning))));
        marks.extend(
            self.alternatives.word().map(|span| Mark::new(tagged.typed_range(span)).background(palette.lit)),
        );
        let whole = self.completion.whole(session).filter(|_| has_focus && shell.settings.completes);
        let output = Editor::multi_line(&mut text, style, "Translation text")
            .id(translation_editor())
            .document(session.segment().id())
            .select(self.caret.take().map(|byte| byte..byte))
            .tags(palette.violet)
            .completion(whole.unwrap_or_default())
            .marks(&marks)
            .max_height(max_height)
            .show(ui);
        self.selection = output.selection.clone();
        phonetic::allow(ui, &output, &text);
        let is_at_end = output.response.has_focus() && self.selection.start == text.len();
        if output.response.changed() {
            session.type_translation(text);
        } else if let Some(byte) = output.hovered {
            tag_tooltip(session, &output, &text, byte);
            if output.response.clicked() && self.selection.is_empty() {
                self.alternatives.ask(ui, session, byte, false);
            }
        }
        self.completion.end_frame(ui, shell, session, is_at_end && shell.settings.completes);
        self.alternatives.end_frame(ui, shell, session, &output);
        output
    }
}

/// Says what a tag under the pointer stands for.
pub fn tag_tooltip(session: &Session, editor: &EditorOutput, typed: &str, byte: usize) {
    let tag = TaggedText::typed_tags(typed).find(|(span, _)| span.range().contains(&byte));
    if let Some(label) = tag.and_then(|(_, tag)| session.tag_label(tag.number)) {
        tooltip(editor.response.clone(), &label, &plain(size::BODY));
    }
}
