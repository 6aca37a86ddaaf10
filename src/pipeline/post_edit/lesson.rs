//! What one confirmed segment teaches. It depends on nothing else that was confirmed.

use std::ops::Range;

use smallvec::SmallVec;

use super::align::{Alignment, Extent};
use super::drafted::{Finish, Outline, Term};
use super::is_segment;
use super::spelled::{Shape, Spelled};
use super::temper::Temper;
use super::usage::Usage;
use super::wording::Wording;
use crate::grammar::{Language, Phrase};
use crate::model::options::SourceKey;
use crate::pipeline::Worker;
use crate::text::{Text, TokenKind, zero_of};

const MAX_STRETCH_WORDS: usize = 4;
const MAX_WORDING_WORDS: usize = 7;
/// How many words on either side of a stretch's counterpart are kept with it.
const MARGIN_WORDS: usize = 2;
/// How many fresh translations one correction is worth.
const CORRECTION_WEIGHT: f32 = 4.0;
/// The credit of a rewording between two content words, and of any other in a correction.
const ENCLOSED_CREDIT: f32 = 0.8;
const CORRECTION_CREDIT: f32 = 0.7;

#[derive(Default)]
pub(super) struct Lesson {
    /// The hash of its two texts.
    pub id: u64,
    /// From 0 for a fresh translation to 1 for a correction of the draft.
    pub closeness: f32,
    /// The post-edit.
    pub words: Vec<Text>,
    pub shapes: Vec<Shape>,
    /// The draft, as it will be once the translator's content words have been learned.
    pub expected: Vec<Shape>,
    pub usage: Usage,
    pub terms: Vec<(SourceKey, Rendering)>,
    pub stretches: Vec<(SourceKey, Stretch)>,
    /// The zero of the digits in which it wrote a number.
    pub zero: Option<char>,
}

/// What became of a content word.
pub(super) struct Rendering {
    pub wordings: Vec<Wording>,
    /// The engine's own, and whether it was only a guess.
    pub drafted: Option<Phrase>,
    pub is_guessed: bool,
}

/// What became of some words of the draft, as places in the post-edit.
#[derive(Clone, Default)]
pub(super) struct Stretch {
    /// Its own place, in the draft.
    pub drafted: Range<u16>,
    pub neighbourhood: Range<u16>,
    pub wordings: SmallVec<[Rewording; 3]>,
}

#[derive(Clone)]
pub(super) struct Rewording {
    pub words: Range<u16>,
    /// How far this one post-edit shows that it would suit the stretch elsewhere, from 0 to 1.
    pub credit: f32,
}

/// Every run of a draft's words that may be reworded, with its key.
pub(super) fn stretches(draft: &[Outline]) -> impl Iterator<Item = (Range<usize>, SourceKey)> {
    let keys: Vec<_> = draft.iter().map(|word| SourceKey::token(&word.text).then(word.role)).collect();
    let runs = (0..draft.len()).flat_map(move |start| {
        let open = draft[start..].iter().take(MAX_STRETCH_WORDS).take_while(|word| word.is_open).count();
        (1..=open).map(move |length| start..start + length)
    });
    runs.map(move |run| (run.clone(), keys[run].iter().copied().reduce(SourceKey::then).unwrap_or_default()))
}

/// A content word's spelling holds whatever it translates.
pub(super) fn spelling_key(target: &Language, word: &str) -> SourceKey {
    SourceKey::token(&target.folding().loose(word))
}

/// Function words that differ only by loose letters may be two words, so each has its own habit, as each sign has.
pub(super) fn habit_key(word: &Outline) -> SourceKey {
    SourceKey::token(&word.text).then(word.role).variant(0)
}

impl Lesson {
    pub fn weight(&self) -> f32 {
        1.0 + (CORRECTION_WEIGHT - 1.0) * self.closeness
    }

    /// `worker` must have learned nothing.
    pub fn new(id: u64, source: &str, post_edit: &str, worker: &mut Worker) -> Self {
        if !is_segment(source) || !is_segment(post_edit) {
            return Self { id, ..Self::default() };
        }
        let (translator, draft) =
            (worker.translator(), worker.drafted(source, Finish::Revised, |offered| offered.word_by_word()));
        let (target, alignment) =
            (&translator.pair().target, Alignment::new(translator, &draft, post_edit, Extent::Whole));
        let close = &Temper::of(translator.pair()).close;
        let closeness = ((alignment.closeness() - close.start) / (close.end - close.start)).clamp(0.0, 1.0);
        let (edit, expected) = (&alignment.edit, alignment.expected());
        let number = edit.iter().find(|word| word.kind == TokenKind::Number);
        let rendering = |term: &Term| Rendering {
            wordings: alignment.wordings(target, term),
            drafted: term.chosen.clone(),
            is_guessed: term.is_guessed,
        };
        Self {
            id,
            closeness,
            words: edit.iter().map(|word| word.text.clone()).collect(),
            shapes: edit.iter().map(|word| Shape::of(target, &word.text)).collect(),
            expected: expected.iter().map(|word| Shape::of(target, &word.text)).collect(),
            usage: Usage::new(&translator.pair().source, source, post_edit, &draft.text),
            terms: draft.terms.iter().map(|term| (term.key, rendering(term))).collect(),
            stretches: alignment.stretches(target, &expected, closeness),
            zero: number.and_then(|number| number.text.chars().find_map(zero_of)),
        }
    }
}

impl Alignment<'_> {
    fn outline(&self) -> Vec<Outline> {
        self.draft.words.iter().map(|word| word.outline.clone()).collect()
    }

    fn expected(&self) -> Vec<Outline> {
        let mut expected = self.outline();
        for (index, word) in expected.iter_mut().enumerate().filter(|(it, _)| self.draft.is_anchor(*it)) {
            self.forward[index].inspect(|&edited| word.text = self.edit[edited].text.clone());
        }
        expected
    }

    fn stretches(
        &self,
        target: &Language,
        expected: &[Outline],
        closeness: f32,
    ) -> Vec<(SourceKey, Stretch)> {
        let mut found = Vec::new();
        for ((stretch, key), (_, later_key)) in stretches(&self.outline()).zip(stretches(expected)) {
            let Some(seen) = self.stretch(target, &stretch, closeness) else { continue };
            found.extend((later_key != key).then(|| (later_key, seen.clone())));
            found.push((key, seen));
        }
        for (place, word) in (0..).zip(&self.edit) {
            let drafted = self.backward[usize::from(place)].map(|it| &self.draft.words[it]);
            let is_sign = |word: &Spelled| word.kind == TokenKind::Punctuation;
            let respelled =
                drafted.filter(|it| it.spelled.key == word.key || (is_sign(&it.spelled) && is_sign(word)));
            let key = if word.is_content {
                Some(spelling_key(target, &word.text))
            } else {
                respelled.map(|it| habit_key(&it.outline))
            };
            found.extend(
                key.map(|key| (key, Stretch { neighbourhood: place..place + 1, ..Stretch::default() })),
            );
        }
        found
    }

    fn stretch(&self, target: &Language, stretch: &Range<usize>, closeness: f32) -> Option<Stretch> {
        let (between, hull) = (self.between_neighbours(stretch), self.hull(stretch));
        let wider = stretch.start.saturating_sub(1)..self.forward.len().min(stretch.end + 1);
        let centre = between.clone().or(hull.clone()).or_else(|| self.hull(&wider))?;
        let mut wordings: SmallVec<[Range<usize>; 3]> = between.into_iter().collect();
        let is_all_found = stretch.clone().all(|it| !self.draft.is_anchor(it) || self.forward[it].is_some());
        if let Some(hull) = hull.filter(|hull| is_all_found && self.is_only_from(hull, stretch)) {
            let is_loose = |edited: &usize| {
                let word = &self.edit[*edited];
                self.backward[*edited].is_none() && !word.is_content && !word.is_literal()
            };
            let after = (hull.end..self.edit.len()).take(2).take_while(is_loose).count();
            for wording in [hull.start..hull.end + after, hull] {
                wordings.extend((!wordings.contains(&wording)).then_some(wording));
            }
        }
        wordings.retain(|wording| {
            let new = &self.edit[wording.clone()];
            self.may_reword(target, stretch, new) && (closeness > 0.0 || self.keeps_agreement(stretch, new))
        });
        let narrow = |range: Range<usize>| range.start as u16..range.end as u16;
        let rewording =
            |words| Rewording { credit: self.credit(stretch, &words, closeness), words: narrow(words) };
        let neighbourhood =
            centre.start.saturating_sub(MARGIN_WORDS)..self.edit.len().min(centre.end + MARGIN_WORDS);
        Some(Stretch {
            drafted: narrow(stretch.clone()),
            neighbourhood: narrow(neighbourhood),
            wordings: wordings.into_iter().map(rewording).collect(),
        })
    }

    /// What lies between content words is theirs. What lies at a wording's edge may belong to the words beyond,
    /// and a content word from nowhere may belong anywhere.
    fn credit(&self, stretch: &Range<usize>, wording: &Range<usize>, closeness: f32) -> f32 {
        let links = &self.backward[wording.clone()];
        let is_anchored =
            |link: Option<&Option<usize>>| link.copied().flatten().is_some_and(|it| self.draft.is_anchor(it));
        let edges = [(stretch.start, links.first()), (stretch.end - 1, links.last())];
        let is_stray = |edited: usize| self.edit[edited].is_content && self.backward[edited].is_none();
        let anchored_edges = edges.iter().filter(|(drafted, _)| self.draft.is_anchor(*drafted));
        let spills = anchored_edges.clone().any(|&(_, link)| !is_anchored(link) && link.is_some());
        match () {
            () if spills && stretch.len() == 1 => 0.0,
            () if !spills && anchored_edges.count() == 2 && !wording.clone().any(is_stray) => ENCLOSED_CREDIT,
            () => CORRECTION_CREDIT * closeness,
        }
    }

    /// Tense and agreement are the sentence's own, so the words that show them stay, or give way to another lemma.
    fn keeps_agreement(&self, stretch: &Range<usize>, new: &[Spelled]) -> bool {
        stretch.clone().filter(|&drafted| self.draft.words[drafted].agrees).all(|drafted| {
            let old = &self.draft.words[drafted].spelled;
            new.iter().any(|new| new.key == old.key)
                || (self.draft.is_anchor(drafted) && !new.iter().any(|new| new.shares_lemma(old)))
        })
    }

    /// Whether a wording may stand for the same stretch in another sentence, and lose nothing there.
    fn may_reword(&self, target: &Language, stretch: &Range<usize>, new: &[Spelled]) -> bool {
        let old = || self.draft.words[stretch.clone()].iter().map(|word| &word.spelled);
        // A lone word's lemma is chosen in the search, where it inflects. Spellings and signs have their own keys.
        if let ([old], [new]) = (&self.draft.words[stretch.clone()], new)
            && (old.term.is_some() || old.spelled.kind != TokenKind::Word || old.spelled.key == new.key)
        {
            return false;
        }
        // Signs that come in pairs or end a sentence are never added or dropped.
        let manifest = &target.manifest;
        let is_plain = |word: &Spelled| {
            let is_pause = |sign: char| {
                manifest.closing_signs.contains(sign)
                    && !manifest.sentences.enders.contains(sign)
                    && sign != ')'
            };
            word.kind == TokenKind::Word || word.text.chars().all(is_pause)
        };
        let is_content = |word: &Spelled| word.is_content;
        new.len() <= MAX_WORDING_WORDS
            && old().chain(new).all(is_plain)
            && old().filter(|it| it.is_negative).count() == new.iter().filter(|it| it.is_negative).count()
            && old().any(is_content) == new.iter().any(is_content)
    }
}
