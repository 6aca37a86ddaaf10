//! What the user has decided about one text: amendments to its parse, and the settings of a trial.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::identify::Treatment;
use super::lattice::Lattice;
use super::reading::{Reading, TokenReadings};
use super::tag::{Tagged, Weighed};
use super::trace::{ReadingTrace, Trace};
use super::word::Word;
use crate::grammar::rules::Rule;
use crate::grammar::{Entry, EntryFields, Pair};
use crate::model::syntax::Given;
use crate::text::{Text, tokenise};

/// A word of a text, named so that it is found again after the words around it have changed.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct WordRef {
    pub word: Text,
    /// How many words before it are spelled the same.
    #[serde(default)]
    pub skip: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Governor {
    Root,
    #[serde(untagged)]
    Word(WordRef),
}

/// The user's word on a tag or an arc. The parser decides what it leaves open.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Amendment {
    #[serde(flatten)]
    pub word: WordRef,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pos: Option<Text>,
    /// The treebank's own tag.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tag: Option<Text>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub head: Option<Governor>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub relation: Option<Text>,
}

impl Amendment {
    pub fn of(word: WordRef) -> Self {
        Self { word, pos: None, tag: None, head: None, relation: None }
    }

    /// Puts it last, where it has the final say, with whatever else was settled for its word.
    pub fn add_to(mut self, amendments: &mut Vec<Self>) {
        if let Some(old) = amendments.extract_if(.., |old| old.word == self.word).last() {
            if self.pos.is_none() {
                (self.pos, self.tag) = (old.pos, old.tag);
            }
            if self.head.is_none() {
                (self.head, self.relation) = (old.head, old.relation);
            }
        }
        amendments.push(self);
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Pin {
    #[serde(flatten)]
    pub word: WordRef,
    pub to: Pinned,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Pinned {
    Reading {
        lemma: String,
        pos: String,
        features: String,
    },
    /// Obeyed as the user's own entry would be.
    Sense(EntryFields),
}

impl Pinned {
    pub fn reading(ReadingTrace { lemma, pos, features, .. }: &ReadingTrace) -> Self {
        Self::Reading { lemma: lemma.clone(), pos: pos.clone(), features: features.clone() }
    }

    fn allows(&self, pair: &Pair, reading: &Reading) -> bool {
        match self {
            Self::Reading { lemma, pos, features } => {
                reading.host.lemma == lemma
                    && pair.inventory.pos_name(reading.host.facts.pos) == pos
                    && pair.inventory.describe(reading.features()) == *features
            }
            Self::Sense(_) => reading.parts().flat_map(|part| &part.senses).any(|entry| self.is(entry)),
        }
    }

    fn is(&self, entry: &Entry) -> bool {
        matches!(self, Self::Sense(sense) if sense.identity() == entry.fields.identity())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Steering {
    /// Where they conflict, the later stands.
    pub amendments: Vec<Amendment>,
    pub pins: Vec<Pin>,
    /// By name.
    pub rules_off: Vec<Text>,
}

/// The amendments that hold wherever a text is translated, by that text without the space around it.
pub type AmendedParses = FxHashMap<String, Steering>;

impl Steering {
    pub fn amending(amendments: &[Amendment]) -> Self {
        Self { amendments: amendments.into(), ..Self::default() }
    }

    /// The words of a text, if anything here names one.
    pub(super) fn words<'x>(&self, pair: &Pair, text: &'x str) -> Vec<&'x str> {
        let (mut all_tokens, mut tokens, mut words) = (tokenise(text).peekable(), Vec::new(), Vec::new());
        while !(self.amendments.is_empty() && self.pins.is_empty())
            && pair.source.manifest.next_sentence(text, &mut all_tokens, &mut tokens)
        {
            words.extend(tokens.iter().map(|token| token.span.of(text)));
        }
        words
    }

    /// What it says of the sentence that is this stretch of [`words`](Self::words).
    pub(super) fn guidance<'s>(&'s self, words: &[&str], sentence: std::ops::Range<usize>) -> Guidance<'s> {
        let place = |word: &WordRef| {
            let found = word.among(words.iter().copied()).filter(|found| sentence.contains(found));
            found.map(|found| found - sentence.start)
        };
        let given = |amendment: &'s Amendment| {
            let word = place(&amendment.word)?;
            let head = match &amendment.head {
                Some(Governor::Word(head)) => place(head),
                root => root.as_ref().map(|_| word),
            };
            let [pos, fine, relation] =
                [&amendment.pos, &amendment.tag, &amendment.relation].map(Option::as_deref);
            Some(Given { word, pos, fine, head, relation })
        };
        Guidance {
            given: self.amendments.iter().filter_map(given).collect(),
            pins: self.pins.iter().filter_map(|pin| Some((place(&pin.word)?, &pin.to))).collect(),
            rules_off: &self.rules_off,
        }
    }
}

impl WordRef {
    fn among<'w>(&self, words: impl Iterator<Item = &'w str>) -> Option<usize> {
        words.enumerate().filter(|(_, word)| self.word == *word).nth(self.skip).map(|(place, _)| place)
    }
}

impl Trace {
    pub fn word_ref(&self, token: usize) -> WordRef {
        let word = self.typed(token);
        WordRef { word: word.into(), skip: (0..token).filter(|&earlier| self.typed(earlier) == word).count() }
    }

    pub fn token_of(&self, word: &WordRef) -> Option<usize> {
        word.among((0..self.tokens.len()).map(|token| self.typed(token)))
    }
}

/// The steering of one sentence, by the places of its tokens.
#[derive(Default)]
pub(super) struct Guidance<'s> {
    pub given: Vec<Given<'s>>,
    pins: Vec<(usize, &'s Pinned)>,
    rules_off: &'s [Text],
}

impl Guidance<'_> {
    #[inline]
    pub fn uses(&self, rule: &Rule) -> bool {
        !self.rules_off.contains(&rule.name)
    }

    /// A pinned word is translated, whatever language it seems to be in.
    pub fn treat(&self, treatments: &mut [Treatment]) {
        self.pins.iter().for_each(|&(token, _)| treatments[token] = Treatment::Translate);
    }

    /// Keeps only the best of a token's readings that its pin allows.
    pub fn pin_reading(&self, pair: &Pair, place: usize, token: &TokenReadings, tagged: &mut Tagged) {
        for (_, pinned) in self.pins.iter().filter(|(token, _)| *token == place) {
            let is_allowed = |weighed: &Weighed| pinned.allows(pair, &token.readings[weighed.reading]);
            if let Some(rank) = tagged.iter().position(is_allowed) {
                tagged[rank].score = tagged[0].score;
                tagged[..=rank].rotate_right(1);
                (0..).zip(tagged.iter_mut()).for_each(|(rank, weighed)| weighed.is_kept = rank == 0);
            }
        }
    }

    pub fn pin_senses(&self, lattice: &mut Lattice) {
        for &(token, pinned) in &self.pins {
            for word in lattice.main.iter_mut().filter(|word| word.tokens.range().contains(&token)) {
                if let Some(sense) = word.senses.iter().find(|entry| pinned.is(entry)) {
                    let senses = std::slice::from_ref(sense);
                    *word = lattice.arena.alloc(Word { senses, is_pinned: true, ..**word });
                }
            }
        }
    }

    /// A learned phrase knows nothing of readings, so none may cover a word that the user has decided.
    pub fn drop_phrases(&self, lattice: &mut Lattice) {
        for token in
            self.pins.iter().map(|(token, _)| *token).chain(self.given.iter().map(|given| given.word))
        {
            let covers = |word: &&Word| word.phrases.is_some() && word.tokens.range().contains(&token);
            lattice.branches.retain(|branch| !branch.words.iter().any(covers));
        }
    }
}
