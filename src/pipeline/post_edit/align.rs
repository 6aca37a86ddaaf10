//! Lines a translator's text up with the engine's draft of the same source.
//!
//! Content words are found anywhere, by lemma, dictionary, spelling and sound. Function words are found beside
//! them. What is left over is guessed from its neighbours.

use std::ops::Range;

use super::drafted::{Draft, rarest};
use super::spelled::{Spelled, resemblance};
use crate::grammar::Pos;
use crate::pipeline::Translator;
use crate::text::{Key, Text, TokenKind};

const LEAST_RESEMBLANCE: f32 = 0.6;
const LEAST_SOUND: f32 = 0.5;
/// How much likelier a place is for lying just where a neighbour points, or on that neighbour's other side.
const IN_PLACE: f32 = 8.0;
const BESIDE: f32 = 3.0;
/// The same for having the right part of speech, and for each function word beside it that is unchanged.
const SAME_CLASS: f32 = 2.5;
const SAME_NEIGHBOUR: f32 = 1.5;
/// The weight of a word's having no counterpart.
const UNPAIRED: f32 = 15.0;
const LEAST_GUESS: f32 = 0.07;
const SURE_GUESS: f32 = 0.5;

/// Whether the translator's text is finished, or only begun.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Extent {
    Whole,
    Prefix,
}

#[derive(Clone, Copy)]
pub(super) struct Guess {
    pub drafted: usize,
    pub edited: usize,
    pub probability: f32,
}

pub(super) struct Alignment<'a> {
    pub draft: &'a Draft,
    pub edit: Vec<Spelled>,
    /// The counterpart of each drafted word, and of each edited one.
    pub forward: Vec<Option<usize>>,
    pub backward: Vec<Option<usize>>,
    /// For the content words that only their places pair. The sure ones are links as well.
    pub guesses: Vec<Guess>,
    extent: Extent,
}

impl<'a> Alignment<'a> {
    pub fn new(translator: &Translator, draft: &'a Draft, text: &str, extent: Extent) -> Self {
        let target = &translator.pair().target;
        let edit = Spelled::all(target, text);
        let (forward, backward) = (vec![None; draft.words.len()], vec![None; edit.len()]);
        let mut alignment = Self { draft, edit, forward, backward, guesses: Vec::new(), extent };
        let known = draft.terms.iter().map(|term| {
            let principals = term.known.iter().map(|(phrase, _)| {
                &phrase.words[rarest(translator, phrase.words.iter().map(|word| word.lemma.as_str()))].lemma
            });
            principals.chain([&term.typed]).map(|word| (target.folding().key(word), word)).collect()
        });
        let known: Vec<Vec<(Key, &Text)>> = known.collect();
        let known_for = |drafted: usize| draft.words[drafted].term.map_or(&[][..], |term| &known[term]);
        alignment.link_anchors(|drafted, edited| {
            let own = &draft.words[drafted].spelled;
            let is_known = || known_for(drafted).iter().any(|&(key, _)| edited.is_form_of(key));
            match () {
                () if own.key == edited.key => 1.0,
                () if own.shares_lemma(edited) => 0.9,
                () if edited.is_content && is_known() => 0.7,
                () => 0.0,
            }
        });
        alignment.link_anchors(|drafted, edited| {
            let word = &draft.words[drafted];
            if !edited.is_content || word.spelled.kind != TokenKind::Word {
                return 0.0;
            }
            let spellings = known_for(drafted).iter().map(|&(_, text)| text).chain([&word.spelled.text]);
            let look = spellings.map(|text| resemblance(text, &edited.text)).fold(0.0, f32::max);
            let sounded = translator.models().transducer.as_ref().zip(word.term);
            let sound =
                sounded.map_or(0.0, |(it, term)| it.similarity(&draft.terms[term].typed, &edited.text));
            if look >= LEAST_RESEMBLANCE || sound >= LEAST_SOUND { look.max(sound) } else { 0.0 }
        });
        alignment.grow();
        alignment.guess();
        alignment.grow();
        alignment.link_the_rest();
        alignment
    }

    fn link(&mut self, drafted: usize, edited: usize) {
        if self.forward[drafted].is_none() && self.backward[edited].is_none() {
            (self.forward[drafted], self.backward[edited]) = (Some(edited), Some(drafted));
        }
    }

    fn free_anchors(&self) -> impl Iterator<Item = usize> {
        (0..self.forward.len()).filter(|&index| self.forward[index].is_none() && self.draft.is_anchor(index))
    }

    fn free_edited(&self) -> impl Iterator<Item = usize> {
        (0..self.edit.len()).filter(|&index| self.backward[index].is_none())
    }

    /// How many of the two words' neighbours are alike.
    fn neighbours_alike(&self, drafted: usize, edited: usize) -> i32 {
        let is_alike = |step: isize| {
            let own = self.draft.words.get(drafted.wrapping_add_signed(step));
            own.map(|word| word.spelled.key)
                == self.edit.get(edited.wrapping_add_signed(step)).map(|it| it.key)
        };
        i32::from(is_alike(-1)) + i32::from(is_alike(1))
    }

    /// Links the likest first. Among equals, the neighbours and then the places decide.
    fn link_anchors(&mut self, likeness: impl Fn(usize, &Spelled) -> f32) {
        let drafted_length = self.forward.len() as f32;
        let edited_length =
            if self.extent == Extent::Whole { self.edit.len() as f32 } else { drafted_length };
        let mut pairs = Vec::new();
        for drafted in self.free_anchors() {
            for edited in self.free_edited() {
                let likeness = likeness(drafted, &self.edit[edited]);
                if likeness > 0.0 {
                    let apart = (drafted as f32 / drafted_length - edited as f32 / edited_length).abs();
                    let place = 0.05 * self.neighbours_alike(drafted, edited) as f32 - 0.3 * apart;
                    pairs.push((likeness + place, drafted, edited));
                }
            }
        }
        pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
        pairs.into_iter().for_each(|(_, drafted, edited)| self.link(drafted, edited));
    }

    /// Extends each link, and each end of the text, over neighbours that are the same word.
    fn grow(&mut self) {
        let is_same = |alignment: &Self, drafted: usize, edited: usize| {
            alignment.edit.get(edited).is_some_and(|it| it.shares_lemma(&self.draft.words[drafted].spelled))
        };
        for drafted in 0..self.forward.len() {
            let edited = self.after_previous(drafted).filter(|&edited| is_same(self, drafted, edited));
            edited.into_iter().for_each(|edited| self.link(drafted, edited));
        }
        for drafted in (0..self.forward.len()).rev() {
            let edited = self.before_next(drafted + 1).and_then(|end| end.checked_sub(1));
            let edited = edited.filter(|&edited| is_same(self, drafted, edited));
            edited.into_iter().for_each(|edited| self.link(drafted, edited));
        }
    }

    /// Where the counterpart of the word before `start` ends.
    fn after_previous(&self, start: usize) -> Option<usize> {
        start.checked_sub(1).map_or(Some(0), |previous| Some(self.forward[previous]? + 1))
    }

    /// Where the counterpart of the word at `end` starts.
    fn before_next(&self, end: usize) -> Option<usize> {
        self.forward.get(end).copied().unwrap_or((self.extent == Extent::Whole).then_some(self.edit.len()))
    }

    /// What stands between the counterparts of a stretch's neighbours, if none of it is from elsewhere.
    pub fn between_neighbours(&self, stretch: &Range<usize>) -> Option<Range<usize>> {
        let gap = self.after_previous(stretch.start)?..self.before_next(stretch.end)?;
        let holds_all = self.forward[stretch.clone()].iter().flatten().all(|edited| gap.contains(edited));
        (gap.start <= gap.end && holds_all && self.is_only_from(&gap, stretch)).then_some(gap)
    }

    /// An edited word's counterpart, or the best guess at one.
    pub fn likeliest_for(&self, edited: usize) -> Option<usize> {
        let mut guesses = self.guesses.iter().filter(|guess| guess.edited == edited);
        self.backward[edited].or_else(|| guesses.next().map(|guess| guess.drafted))
    }

    /// From the first to the last counterpart of a stretch's words.
    pub fn hull(&self, stretch: &Range<usize>) -> Option<Range<usize>> {
        let linked = || self.forward[stretch.clone()].iter().flatten();
        Some(*linked().min()?..linked().max()? + 1)
    }

    pub fn is_only_from(&self, edited: &Range<usize>, stretch: &Range<usize>) -> bool {
        self.backward[edited.clone()].iter().flatten().all(|drafted| stretch.contains(drafted))
    }

    fn guess(&mut self) {
        let anchors: Vec<usize> = (0..self.forward.len()).filter(|&it| self.draft.is_anchor(it)).collect();
        // Places are counted in content words, since function words come and go.
        let counts = |edited: usize| match self.backward[edited] {
            Some(drafted) => self.draft.is_anchor(drafted),
            None => self.edit[edited].is_content,
        };
        let mut ranks = vec![0_isize];
        (0..self.edit.len()).for_each(|edited| ranks.push(ranks[edited] + isize::from(counts(edited))));
        let rank_of = |anchor: &usize| self.forward[*anchor].map(|edited| ranks[edited]);
        let end = (self.extent == Extent::Whole).then_some(ranks[self.edit.len()]);
        let mut guesses = Vec::new();
        for (place, &drafted) in anchors.iter().enumerate().filter(|(_, it)| self.forward[**it].is_none()) {
            let left = anchors[..place].iter().rev().map(rank_of).chain([Some(-1)]);
            let right = anchors[place + 1..].iter().map(rank_of).chain([end]);
            let nearest = |side: &mut dyn Iterator<Item = Option<isize>>| {
                side.zip(1..).find_map(|(rank, distance)| Some((rank?, distance)))
            };
            let (left, right) = (nearest(&mut { left }), nearest(&mut { right }));
            for edited in self.free_edited().filter(|&edited| self.edit[edited].is_content) {
                let fit = |neighbour: Option<(isize, isize)>, direction: isize| {
                    neighbour.map_or(1.0, |(rank, distance)| {
                        let offset = (ranks[edited] - rank) * direction;
                        let fit = match (offset - distance).abs() {
                            0 => IN_PLACE,
                            miss if offset.abs() == 1 || miss == 1 => BESIDE,
                            _ => 1.0,
                        };
                        1.0 + (fit - 1.0) / distance as f32
                    })
                };
                let weight = fit(left, 1)
                    * fit(right, -1)
                    * self.class_fit(drafted, edited)
                    * SAME_NEIGHBOUR.powi(self.neighbours_alike(drafted, edited));
                guesses.push(Guess { drafted, edited, probability: weight });
            }
        }
        let (mut rows, mut columns) = (vec![UNPAIRED; self.forward.len()], vec![UNPAIRED; self.edit.len()]);
        for guess in &guesses {
            rows[guess.drafted] += guess.probability;
            columns[guess.edited] += guess.probability;
        }
        guesses.iter_mut().for_each(|it| it.probability /= (rows[it.drafted] * columns[it.edited]).sqrt());
        guesses.retain(|guess| guess.probability >= LEAST_GUESS);
        guesses.sort_by(|a, b| b.probability.total_cmp(&a.probability));
        for guess in guesses.iter().take_while(|guess| guess.probability >= SURE_GUESS) {
            self.link(guess.drafted, guess.edited);
        }
        self.guesses = guesses;
    }

    fn class_fit(&self, drafted: usize, edited: usize) -> f32 {
        let (own, word) = (&self.draft.words[drafted], &self.edit[edited]);
        let pos = own.term.map(|term| self.draft.terms[term].target_pos);
        let is_verb = word.may_be(|pos| pos == Pos::VERB) && !word.may_be(|pos| pos != Pos::VERB);
        match () {
            () if own.spelled.is_literal() || (is_verb && pos != Some(Pos::VERB)) => 0.1,
            () if word.analyses.is_empty() || word.may_be(|it| Some(it) == pos) => SAME_CLASS,
            () => 1.0,
        }
    }

    /// A word that each text has once is one word wherever it stands, and so are two that stand in the same gap.
    fn link_the_rest(&mut self) {
        let free: Vec<usize> = (0..self.forward.len()).filter(|&it| self.forward[it].is_none()).collect();
        let key = |drafted: usize| self.draft.words[drafted].spelled.key;
        for &drafted in &free {
            let same: Vec<_> = self.free_edited().filter(|&it| self.edit[it].key == key(drafted)).collect();
            let is_alone = free.iter().filter(|&&other| key(other) == key(drafted)).count() == 1;
            let is_near = |edited: usize| {
                let around = drafted.saturating_sub(2)..self.forward.len().min(drafted + 3);
                self.forward[around].iter().flatten().any(|other| other.abs_diff(edited) <= 3)
            };
            match same[..] {
                [edited] if is_alone && is_near(edited) => self.link(drafted, edited),
                _ => {}
            }
        }
        for drafted in free {
            let gap = self.between_neighbours(&(drafted..drafted + 1)).filter(|gap| gap.len() == 1);
            let same_kind =
                |edited: &usize| self.edit[*edited].kind == self.draft.words[drafted].spelled.kind;
            gap.map(|gap| gap.start).filter(same_kind).into_iter().for_each(|it| self.link(drafted, it));
        }
    }

    /// The share of the two texts that is the same, and in the same order.
    pub fn closeness(&self) -> f32 {
        let drafted: Vec<Key> = self.draft.words.iter().map(|word| word.spelled.key).collect();
        let edited: Vec<Key> = self.edit.iter().map(|word| word.key).collect();
        // One corrected word leaves even a short sentence close.
        let changes = crate::text::edit_distance(&drafted, &edited).saturating_sub(1);
        1.0 - changes as f32 / drafted.len().max(edited.len()).max(1) as f32
    }
}
