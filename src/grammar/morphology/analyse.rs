//! From a word to its readings: strip affixes, find the stem, and check by spelling the word again.

use std::sync::Arc;

use smallvec::SmallVec;

use super::affixes::{ParadigmSet, Side, Stripping};
use super::paradigm::{Choice, Combination, MAX_RIVALS, Morph, ParadigmId, Row};
use super::{Clitic, Lexeme, Morphology, Stem};
use crate::grammar::{Features, Lexicon};
use crate::text::{Key, Text};

#[derive(Clone, Debug)]
pub struct Analysis {
    pub lexeme: Arc<Lexeme>,
    /// Those of the affixes and those of the lexeme.
    pub features: Features,
    /// The weights of its affixes, and of the guess if it is one.
    pub weight: f32,
    /// Whether the word is spelled just so, and not only loosely.
    pub is_exact: bool,
    /// Whether the lexeme is the lending language's.
    pub is_borrowed: bool,
    pub affix_count: u8,
    paradigm: ParadigmId,
    stem: u8,
    choice: Choice,
}

/// Where stems are looked for.
#[derive(Clone, Copy)]
pub struct Lookup<'a> {
    pub own: &'a Lexicon,
    /// Another language whose stems take this language's affixes.
    pub lender: Option<(&'a Morphology, &'a Lexicon)>,
}

struct Typed<'a> {
    plain: &'a str,
    loose: &'a str,
}

/// One way of cutting a word into prefixes, stem and suffixes.
struct Cut<'a> {
    stem_bytes: std::ops::Range<usize>,
    prefixes: &'a Stripping,
    suffixes: &'a Stripping,
    /// Those that may have both.
    paradigms: ParadigmSet,
}

impl Cut<'_> {
    fn may_suit(&self, paradigm: ParadigmId) -> bool {
        self.paradigms.shared(ParadigmSet::of(paradigm)).is_some()
    }
}

impl Morphology {
    /// Every reading of a word over known stems.
    pub fn analyse(&self, word: &str, lookup: Lookup) -> Vec<Analysis> {
        let plain = self.folding.plain(word);
        let typed = Typed { plain: &plain, loose: &self.folding.loose(&plain) };
        let mut found = Vec::new();
        self.cuts(typed.loose, |cut| {
            let (before, after) = (&cut.prefixes.restore_loose, &cut.suffixes.restore_loose);
            let middle = &typed.loose[cut.stem_bytes.clone()];
            let key = if before.is_empty() && after.is_empty() {
                Key::of(middle)
            } else {
                Key::of(&[before, middle, after].into_iter().collect::<Text>())
            };
            for (lexeme, stem) in lookup.own.with_stem(key) {
                self.collect(&typed, cut, Candidate::new(lexeme, stem, lexeme.paradigm), &mut found);
            }
            let Some((lender, lexicon)) = lookup.lender else { return };
            for (lexeme, stem) in lexicon.with_stem(key) {
                let lent = &lender.paradigm(lexeme.paradigm).name;
                let borrows = |&id: &ParadigmId| cut.may_suit(id) && self.paradigm(id).borrows.contains(lent);
                for id in (0..self.paradigms.len() as u16).map(ParadigmId).filter(borrows) {
                    let candidate = Candidate { is_borrowed: true, ..Candidate::new(lexeme, stem, id) };
                    self.collect(&typed, cut, candidate, &mut found);
                }
            }
        });
        found
    }

    /// The readings that the guessing classes give a word whose stem is unknown.
    pub fn guess(&self, word: &str) -> Vec<Analysis> {
        let plain = self.folding.plain(word);
        let typed = Typed { plain: &plain, loose: &self.folding.loose(&plain) };
        let mut paradigms: SmallVec<[_; 4]> =
            self.classes.iter().filter(|class| class.guess.is_some()).map(|class| class.paradigm).collect();
        paradigms.sort();
        paradigms.dedup();
        let mut found = Vec::new();
        self.cuts(typed.loose, |cut| {
            for &paradigm in paradigms.iter().filter(|&&paradigm| cut.may_suit(paradigm)) {
                let [start, end] = [cut.stem_bytes.start, cut.stem_bytes.end]
                    .map(|byte| self.folding.plain_byte(&plain, byte));
                let text: Text =
                    [&cut.prefixes.restore, &plain[start..end], &cut.suffixes.restore].into_iter().collect();
                for (lexeme, weight) in self.guesses(paradigm, &text) {
                    let lexeme = Arc::new(lexeme);
                    if let Some(stem) = lexeme.stems.iter().position(|stem| stem.text == text) {
                        self.collect(
                            &typed,
                            cut,
                            Candidate { weight, ..Candidate::new(&lexeme, stem, paradigm) },
                            &mut found,
                        );
                    }
                }
            }
        });
        found
    }

    /// The words that a reading has written onto it, each with its index in [`Self::clitics`].
    pub fn clitics_of(&self, analysis: &Analysis) -> impl Iterator<Item = (usize, &Clitic)> {
        let clitics = self.clitics.iter().enumerate();
        clitics.filter(|(_, clitic)| analysis.features.get(clitic.feature) == clitic.value)
    }

    pub fn morphs(&self, analysis: &Analysis) -> Vec<Morph> {
        self.paradigm(analysis.paradigm).morphs(&analysis.stem().text, &analysis.choice)
    }

    /// The word as its lexicon spells it.
    pub fn spelling(&self, analysis: &Analysis) -> Text {
        self.paradigm(analysis.paradigm).assemble(&analysis.stem().text, &analysis.choice, |_| true)
    }

    /// The word as its lexicon spells it, less the prefixes that are words of their own.
    pub fn host_spelling(&self, analysis: &Analysis) -> Text {
        self.paradigm(analysis.paradigm).assemble(&analysis.stem().text, &analysis.choice, |row| {
            self.clitics.iter().all(|clitic| row.features.get(clitic.feature) != clitic.value)
        })
    }

    fn cuts(&self, loose: &str, mut visit: impl FnMut(&Cut)) {
        let endings: SmallVec<[_; 16]> = self.strippings(Side::Suffix, loose.chars().rev()).collect();
        for (start, prefixes) in self.strippings(Side::Prefix, loose.chars()) {
            for &(taken, suffixes) in endings.iter().take_while(|(taken, _)| start + taken <= loose.len()) {
                if let Some(paradigms) = prefixes.paradigms.shared(suffixes.paradigms) {
                    visit(&Cut { stem_bytes: start..loose.len() - taken, prefixes, suffixes, paradigms });
                }
            }
        }
    }

    fn collect(&self, typed: &Typed, cut: &Cut, candidate: Candidate, found: &mut Vec<Analysis>) {
        if !cut.may_suit(candidate.paradigm) {
            return;
        }
        let paradigm = self.paradigm(candidate.paradigm);
        let (stem, endings) = (&candidate.lexeme.stems[candidate.stem], cut.suffixes.of(candidate.paradigm));
        for before in cut.prefixes.of(candidate.paradigm) {
            for after in endings {
                let combinations =
                    self.readings.get((candidate.paradigm, [before.spellings, after.spellings]), |all| {
                        let is_spelled_so = |slot: usize, row: &Row| {
                            row.prefix == before.spellings[slot] && row.suffix == after.spellings[slot]
                        };
                        paradigm.combinations(&Features::default(), is_spelled_so, |combination| {
                            all.push(combination.clone())
                        });
                    });
                let suits = |combination: &&Combination| {
                    stem.names.contains(paradigm.stem_of(&combination.features))
                        && combination.features.agrees_with(&candidate.lexeme.features)
                };
                let mut suited = combinations.iter().filter(suits).take(MAX_RIVALS).peekable();
                // They are all spelled alike, so the spelling is checked once.
                let spelled =
                    suited.peek().map(|first| paradigm.assemble(&stem.text, &first.choice, |_| true));
                let Some(is_exact) = spelled.and_then(|spelled| self.fit(&spelled, typed)) else { continue };
                let affix_count = before
                    .spellings
                    .iter()
                    .zip(&after.spellings)
                    .filter(|(a, b)| **a != 0 || **b != 0)
                    .count() as u8;
                for combination in suited {
                    add(
                        found,
                        Analysis {
                            lexeme: candidate.lexeme.clone(),
                            features: combination
                                .features
                                .overlaid(&candidate.lexeme.features)
                                .without(self.internal),
                            weight: combination.weight + candidate.weight,
                            is_exact,
                            is_borrowed: candidate.is_borrowed,
                            affix_count,
                            paradigm: candidate.paradigm,
                            stem: candidate.stem as u8,
                            choice: combination.choice,
                        },
                    );
                }
            }
        }
    }

    /// Whether a spelling is exactly the typed word; `None` if it is not even loosely so.
    fn fit(&self, spelled: &str, typed: &Typed) -> Option<bool> {
        if spelled == typed.plain || self.folding.plain(spelled) == typed.plain {
            return Some(true);
        }
        (self.folding.loose(spelled) == typed.loose).then_some(false)
    }
}

fn add(found: &mut Vec<Analysis>, new: Analysis) {
    match found
        .iter_mut()
        .find(|known| Arc::ptr_eq(&known.lexeme, &new.lexeme) && known.features == new.features)
    {
        Some(known) if (known.is_exact, known.weight) < (new.is_exact, new.weight) => *known = new,
        Some(_) => {}
        None => found.push(new),
    }
}

#[derive(Clone, Copy)]
struct Candidate<'a> {
    lexeme: &'a Arc<Lexeme>,
    stem: usize,
    paradigm: ParadigmId,
    is_borrowed: bool,
    weight: f32,
}

impl<'a> Candidate<'a> {
    fn new(lexeme: &'a Arc<Lexeme>, stem: usize, paradigm: ParadigmId) -> Self {
        Self { lexeme, stem, paradigm, is_borrowed: false, weight: 0.0 }
    }
}

impl Analysis {
    fn stem(&self) -> &Stem {
        &self.lexeme.stems[self.stem as usize]
    }
}
