//! The word that is pointed at, which every stage lights, and the word that was clicked.

use std::ops::Range;

use egui::{CursorIcon, Response, Ui};

use super::look::Looks;
use crate::grammar::EntryFields;
use crate::pipeline::steering::WordRef;
use crate::pipeline::trace::{Candidate, ReadingTrace, TargetWord, Trace};
use crate::project::notation::Section;

/// A word of the open segment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word {
    /// An index into the trace's tokens.
    Source(usize),
    /// An index into the shown candidate's words.
    Target(usize),
}

pub struct Click {
    pub word: Word,
    /// Such a click also places the caret, so it must not take the keyboard elsewhere.
    pub is_in_editor: bool,
}

/// What the user wants to see in the side panel.
pub enum Behind {
    Sense(Box<EntryFields>),
    /// By its name.
    Rule(String),
    Paradigm {
        section: Section,
        lemma: String,
        pos: String,
    },
    /// A first draft, from these tokens.
    NewRule(Range<usize>),
}

#[derive(Default)]
pub struct Spotlight {
    /// The source tokens that were pointed at in the last frame.
    lit: Range<usize>,
    pointed: Range<usize>,
    has_moved: bool,
    pub clicked: Option<Click>,
    pub wanted: Option<Behind>,
    /// The source word that was last clicked in a stage.
    pub chosen: Option<WordRef>,
}

impl Spotlight {
    pub fn end_frame(&mut self, ui: &Ui) {
        let pointed = std::mem::take(&mut self.pointed);
        self.has_moved = pointed != self.lit;
        self.lit = pointed;
        if self.has_moved {
            ui.request_repaint();
        }
    }
}

/// What each stage's panel draws from.
pub struct Stages<'a> {
    pub trace: &'a Trace,
    pub candidate: &'a Candidate,
    pub looks: &'a Looks,
    pub spotlight: &'a mut Spotlight,
}

impl<'a> Stages<'a> {
    pub fn typed(&self, token: usize) -> &'a str {
        self.trace.typed(token)
    }

    pub fn chosen(&self) -> Option<usize> {
        self.trace.token_of(self.spotlight.chosen.as_ref()?)
    }

    pub fn open(&mut self, behind: Behind) {
        self.spotlight.wanted = Some(behind);
    }

    pub fn choose(&mut self, token: usize) {
        self.spotlight.chosen = Some(self.trace.word_ref(token));
    }

    /// The target words that came from a token.
    pub fn words_from(&self, token: usize) -> impl Iterator<Item = &'a TargetWord> + use<'a> {
        self.candidate.words.iter().filter(move |word| word.tokens.contains(&token))
    }

    /// The reading that the candidate is built on, which the language model may have preferred to the tagger's.
    pub fn reading(&self, token: usize) -> &'a ReadingTrace {
        let readings = &self.trace.tokens[token].readings;
        let used =
            self.words_from(token).filter(|word| word.tokens.start == token).find_map(|word| word.reading);
        used.and_then(|index| readings.get(index)).unwrap_or(&readings[0])
    }

    pub fn tokens_of(&self, word: Word) -> Range<usize> {
        match word {
            Word::Source(token) => token..token + 1,
            Word::Target(index) => self.candidate.words[index].tokens.clone(),
        }
    }

    pub fn lights(&self, tokens: &Range<usize>) -> bool {
        let lit = &self.spotlight.lit;
        tokens.start.max(lit.start) < tokens.end.min(lit.end)
    }

    pub fn is_lit(&self, word: Word) -> bool {
        self.lights(&self.tokens_of(word))
    }

    pub fn light(&mut self, tokens: Range<usize>) {
        self.spotlight.pointed = tokens;
    }

    /// Says that the pointer is on a word in an editor.
    pub fn point_in_editor(&mut self, word: Word, editor: &Response) {
        self.point_at(word, editor, true);
    }

    fn point_at(&mut self, word: Word, response: &Response, is_in_editor: bool) {
        self.light(self.tokens_of(word));
        if response.clicked() {
            self.spotlight.clicked = Some(Click { word, is_in_editor });
            if !is_in_editor {
                self.choose(self.tokens_of(word).start);
            }
        }
    }

    /// Makes a widget stand for a word. Returns whether it is pointed at.
    pub fn link_in_place(&mut self, word: Word, response: &Response) -> bool {
        let is_pointed_at = response.hovered() || response.has_focus() || response.clicked();
        if is_pointed_at {
            self.point_at(word, response, false);
            response.clone().on_hover_cursor(CursorIcon::PointingHand);
        }
        is_pointed_at
    }

    /// The same, and it scrolls into view when the word is pointed at in another panel.
    pub fn link(&mut self, ui: &Ui, word: Word, response: &Response) {
        if !self.link_in_place(word, response)
            && self.spotlight.has_moved
            && self.is_lit(word)
            && !ui.rect_contains_pointer(ui.clip_rect())
        {
            response.scroll_to_me(None);
        }
    }

    /// Of words that are written together, the longest.
    pub fn target_word_at(&self, byte: usize) -> Option<Word> {
        let there =
            self.candidate.words.iter().enumerate().filter(|(_, word)| word.span.range().contains(&byte));
        there.max_by_key(|(_, word)| word.form.len()).map(|(index, _)| Word::Target(index))
    }

    /// The bytes of a candidate's text that came from the lit tokens.
    pub fn lit_bytes<'c>(&'c self, candidate: &'c Candidate) -> impl Iterator<Item = Range<usize>> + 'c {
        candidate.words.iter().filter(|word| self.lights(&word.tokens)).map(|word| word.span.range())
    }
}
