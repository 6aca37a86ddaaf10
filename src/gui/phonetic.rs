//! Typing the target language on a Latin keyboard. It works as an input method: each key replaces the word's last
//! spelling with the best new one, so the text is always whole and nothing waits to be committed.

use egui::{Event, Id, ImeEvent, Key, Rect, Ui};

use super::job::Job;
use super::notices::Notices;
use super::session::Session;
use super::text::EditorOutput;
use super::widgets::Choices;
use crate::pipeline::Keyboard;
use crate::project::DataError;
use crate::text::TaggedText;

const SPELLINGS: usize = 5;

/// The editor that has the keyboard, as it was in the last frame.
#[derive(Clone)]
struct Focused {
    id: Id,
    before_caret: String,
    caret: Rect,
}

/// Says, after an editor is shown, that it takes the target language.
pub fn allow(ui: &Ui, editor: &EditorOutput, text: &str) {
    if editor.response.has_focus() {
        let before_caret = text.get(..editor.selection.start).unwrap_or_default().into();
        let focused = Focused { id: editor.response.id, before_caret, caret: editor.caret_rect };
        ui.data_mut(|data| data.insert_temp(Id::NULL, Some(focused)));
    }
}

/// The word that is being typed.
struct Word {
    latin: String,
    /// They include the Latin letters themselves.
    spellings: Vec<String>,
    chosen: usize,
}

#[derive(Default)]
pub struct Phonetic {
    loading: Job<Result<Option<Keyboard>, DataError>>,
    keyboard: Option<Keyboard>,
    /// Its text before the caret leaves out the word.
    editor: Option<Focused>,
    word: Option<Word>,
    clicked: Option<usize>,
    has_pointer: bool,
}

impl Word {
    fn new(keyboard: &Keyboard, latin: String, before: &str) -> Self {
        let mut spellings = keyboard.spell(&latin, TaggedText::parse(before).text(), SPELLINGS);
        spellings.retain(|spelling| *spelling != latin);
        // Digits may be letters within a word, but alone they are a number.
        let is_number = latin.bytes().all(|byte| byte.is_ascii_digit());
        spellings.insert(if is_number { 0 } else { spellings.len() }, latin.clone());
        Self { latin, spellings, chosen: 0 }
    }

    fn written(&self) -> &str {
        &self.spellings[self.chosen]
    }
}

impl Phonetic {
    pub fn is_busy(&self) -> bool {
        self.loading.is_running()
    }

    /// Call it before any editor is shown. It turns `is_on` off if the language has no keyboard.
    pub fn begin_frame(&mut self, ui: &Ui, session: &Session, is_on: &mut bool, notices: &mut Notices) {
        let focused = ui.data_mut(|data| data.remove_temp::<Option<Focused>>(Id::NULL)).flatten();
        if !*is_on || !self.load(ui, session, is_on, notices) {
            self.word = None;
            return;
        }
        if self.clicked.is_none() {
            self.follow(focused);
        }
        if self.editor.as_ref().is_some_and(|editor| ui.memory(|memory| memory.has_focus(editor.id))) {
            let mut events = Vec::new();
            if let Some(index) = self.clicked.take() {
                self.rewrite(&mut events, |word| word.map(|word| Word { chosen: index, ..word }));
                self.end_word("");
            }
            for event in ui.input_mut(|input| std::mem::take(&mut input.events)) {
                self.convert(event, &mut events);
            }
            ui.input_mut(|input| input.events = events);
        }
        self.clicked = None;
    }

    /// Shows the spellings of the word. Call it after the editors.
    pub fn end_frame(&mut self, ui: &Ui, session: &Session) {
        self.has_pointer = false;
        let Some((word, editor)) = self.word.as_ref().zip(self.editor.as_ref()) else { return };
        let now = ui.data(|data| data.get_temp::<Option<Focused>>(Id::NULL)).flatten();
        let remark = |spelling: &str| if spelling == word.latin { "as typed" } else { "" };
        let rows = word.spellings.iter().map(|spelling| (spelling.as_str(), remark(spelling))).collect();
        let choices =
            Choices { kind: "Spelling", rows, chosen: Some(word.chosen), hint: "Up and Down choose" };
        let output = choices.show(ui, now.map_or(editor.caret, |now| now.caret), &session.looks.target);
        (self.clicked, self.has_pointer) = (output.clicked, output.has_pointer);
        if self.clicked.is_some() {
            ui.memory_mut(|memory| memory.request_focus(editor.id));
            ui.request_repaint();
        }
    }

    /// Returns whether the keyboard is ready.
    fn load(&mut self, ui: &Ui, session: &Session, is_on: &mut bool, notices: &mut Notices) -> bool {
        if let Some(finished) = self.loading.finished() {
            match finished {
                Ok(Ok(Some(keyboard))) => self.keyboard = Some(keyboard),
                Ok(Ok(None)) => notices.error(format!(
                    "{} has no phonetic keyboard; give its language folder a keyboard.tsv",
                    session.looks.target.name
                )),
                Ok(Err(error)) => notices.error(error),
                Err(panic) => notices.error(panic),
            }
            *is_on = self.keyboard.is_some();
        } else if self.keyboard.is_none() && !self.loading.is_running() {
            let (project, translator) = (session.project().clone(), session.translator().clone());
            self.loading.start_blocking(ui, move || project.keyboard(&translator));
        }
        self.keyboard.is_some()
    }

    /// The word goes on only while the caret is still just after it.
    fn follow(&mut self, focused: Option<Focused>) {
        let Some(mut now) = focused else {
            if !self.has_pointer {
                (self.editor, self.word) = (None, None);
            }
            return;
        };
        let goes_on = |(word, editor): (&Word, &Focused)| {
            editor.id == now.id
                && now.before_caret.strip_suffix(word.written()) == Some(editor.before_caret.as_str())
        };
        match self.word.as_ref().zip(self.editor.as_ref()).filter(|&pair| goes_on(pair)) {
            Some((_, editor)) => now.before_caret.clone_from(&editor.before_caret),
            None => self.word = None,
        }
        self.editor = Some(now);
    }

    fn convert(&mut self, event: Event, events: &mut Vec<Event>) {
        match event {
            Event::Text(text) => text.chars().for_each(|letter| self.type_letter(letter, events)),
            Event::Key { key, modifiers, pressed: true, .. } if self.word.is_some() => match key {
                Key::Backspace if modifiers.is_none() => {
                    let mut latin = self.word.as_ref().map(|word| word.latin.clone()).unwrap_or_default();
                    latin.pop();
                    self.respell(latin, events);
                }
                Key::ArrowDown | Key::ArrowUp => self.rewrite(events, |word| {
                    let (word, is_down) = (word?, key == Key::ArrowDown);
                    let step = if is_down { 1 } else { word.spellings.len() - 1 };
                    Some(Word { chosen: (word.chosen + step) % word.spellings.len(), ..word })
                }),
                Key::Enter if modifiers.is_none() => self.end_word(""),
                _ => events.push(event),
            },
            _ => events.push(event),
        }
    }

    fn type_letter(&mut self, letter: char, events: &mut Vec<Event>) {
        let latin = self.word.as_ref().map_or("", |word| &word.latin);
        if letter.is_ascii_alphanumeric() || (letter == '\'' && !latin.is_empty()) {
            return self.respell(format!("{latin}{letter}"), events);
        }
        self.end_word("");
        let before = self.editor.as_ref().map_or("", |editor| &editor.before_caret);
        // The stop in a number or an address stays as it is.
        let is_sign = letter.is_ascii_punctuation() && !before.ends_with(|c: char| c.is_ascii_alphanumeric());
        let spelled =
            self.keyboard.as_ref().filter(|_| is_sign).map(|it| it.spell(&letter.to_string(), before, 1));
        let sign = spelled.into_iter().flatten().next().unwrap_or_else(|| letter.into());
        self.end_word(&sign);
        events.push(Event::Text(sign));
    }

    fn respell(&mut self, latin: String, events: &mut Vec<Event>) {
        let ready = self.keyboard.as_ref().zip(self.editor.as_ref()).filter(|_| !latin.is_empty());
        let word = ready.map(|(keyboard, editor)| Word::new(keyboard, latin, &editor.before_caret));
        self.rewrite(events, |_| word);
    }

    /// Changes the word, and has the editor replace what was written of it.
    fn rewrite(&mut self, events: &mut Vec<Event>, change: impl FnOnce(Option<Word>) -> Option<Word>) {
        let old = self.word.as_ref().map(|word| word.written().chars().count());
        events.extend(
            old.map(|before_chars| Event::Ime(ImeEvent::DeleteSurrounding { before_chars, after_chars: 0 })),
        );
        self.word = change(self.word.take());
        events.extend(self.word.as_ref().map(|word| Event::Ime(ImeEvent::Commit(word.written().into()))));
    }

    fn end_word(&mut self, after: &str) {
        let word = self.word.take();
        if let Some(editor) = &mut self.editor {
            editor.before_caret.extend([word.as_ref().map_or("", Word::written), after]);
        }
    }
}
