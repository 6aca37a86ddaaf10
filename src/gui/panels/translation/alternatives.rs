//! The other ways to put one word of the translation, inflected for its place.

use egui::{Context, Key, Modifiers, Ui};

use crate::gui::job::Job;
use crate::gui::keys::Command;
use crate::gui::notices::Notices;
use crate::gui::panels::{Shell, translation_editor};
use crate::gui::session::Session;
use crate::gui::text::EditorOutput;
use crate::gui::widgets::Choices;
use crate::pipeline::Alternatives;
use crate::project::SegmentId;
use crate::text::{Span, TaggedText};

const SHOWN: usize = 8;

#[derive(Default)]
pub(super) struct AlternativesList {
    /// The segment and its translation. The list closes when either changes.
    asked: Option<(SegmentId, String)>,
    job: Job<Option<Alternatives>>,
    found: Option<Alternatives>,
    /// `None` leaves the arrow keys to the editor, as after a click that only meant to place the caret.
    chosen: Option<usize>,
    clicked: Option<usize>,
    has_pointer: bool,
}

impl AlternativesList {
    pub fn is_busy(&self) -> bool {
        self.job.is_running() || self.clicked.is_some()
    }

    /// The word that the list is about, in the translation without its tags.
    pub fn word(&self) -> Option<Span> {
        self.found.as_ref().map(|found| found.span)
    }

    /// `byte` is in the translation as it is typed.
    pub fn ask(&mut self, ctx: &Context, session: &Session, byte: usize, by_key: bool) {
        let (segment, typed) = (session.segment(), session.translation().unwrap_or_default());
        let byte = TaggedText::parse(&typed[..typed.floor_char_boundary(byte)]).text().len();
        let [source, target] = [&segment.source, typed].map(TaggedText::parse);
        let translator = session.engine.knowledge().learned.clone();
        *self = Self {
            asked: Some((segment.id(), typed.into())),
            chosen: by_key.then_some(0),
            ..Self::default()
        };
        self.job.start(ctx, move || translator.worker().alternatives(source.text(), target.text(), byte));
    }

    /// Returns the translation and the caret, if the user has just chosen a word.
    pub fn begin_frame(
        &mut self,
        ui: &Ui,
        session: &Session,
        notices: &mut Notices,
    ) -> Option<(String, usize)> {
        let (id, typed) = self.asked.as_ref()?;
        let leaves = [Key::Escape, Key::ArrowLeft, Key::ArrowRight, Key::Home, Key::End, Key::Tab];
        let is_left = ui.input(|input| {
            leaves.iter().any(|&key| input.key_pressed(key))
                || (input.pointer.any_pressed() && !self.has_pointer)
        });
        let is_elsewhere = ui.memory(|memory| memory.focused().is_some_and(|id| id != translation_editor()));
        if is_left || is_elsewhere || (*id, Some(&**typed)) != (session.segment().id(), session.translation())
        {
            *self = Self::default();
            return None;
        }
        if let Some(finished) = self.job.finished() {
            let found = finished.map_err(|panic| notices.error(panic)).ok().flatten();
            self.found = found.filter(|found| !found.choices.is_empty());
            if self.found.is_none() && self.chosen.is_some() {
                notices.news = "That word has no alternatives".into();
            }
        }
        let found = self.found.as_ref()?;
        let count = found.choices.len().min(SHOWN);
        let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        if let Some(chosen) = &mut self.chosen {
            let step =
                usize::from(pressed(Key::ArrowDown)) + usize::from(pressed(Key::ArrowUp)) * (count - 1);
            *chosen = (*chosen + step) % count;
        }
        let word = &found.choices[self.clicked.or(self.chosen.filter(|_| pressed(Key::Enter)))?].text;
        let new = TaggedText::parse(typed).replaced(&[(found.span, word.to_string())]);
        let caret = new.typed_range((found.span.start_byte..found.span.start_byte + word.len()).into()).end;
        *self = Self::default();
        Some((new.to_string(), caret))
    }

    pub fn end_frame(&mut self, ui: &Ui, shell: &Shell, session: &Session, editor: &EditorOutput) {
        let Some((found, (_, typed))) = self.found.as_ref().zip(self.asked.as_ref()) else { return };
        let word = editor.layout.rects(TaggedText::parse(typed).typed_range(found.span)).pop();
        let word = word.map_or(editor.caret_rect, |word| word.translate(editor.origin.to_vec2()));
        let rows = found.choices.iter().take(SHOWN).map(|choice| (&*choice.text, &*choice.note)).collect();
        let hint = match self.chosen {
            Some(_) => "Up, Down and Enter".into(),
            None => format!("Click one, or press {}", shell.keys.describe(ui, Command::ShowAlternatives)),
        };
        if ui.clip_rect().intersects(word) {
            let choices = Choices { kind: "Alternative", rows, chosen: self.chosen, hint: &hint };
            let output = choices.show(ui, word, &session.looks.target);
            (self.clicked, self.has_pointer) = (output.clicked, output.has_pointer);
            self.clicked.inspect(|_| ui.request_repaint());
        }
    }
}
