//! Favours, among all the ways of writing a word, those that look like what the translator wrote before.
//!
//! Words are compared in pieces of a few letters, so this reaches what lemmas do not: learned phrases, endings,
//! compounds, the spellings of names, and words that the translator has only used for something else.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::drafted::is_decided;
use super::lesson::Lesson;
use super::lessons::{Lessons, freshness};
use super::temper::Temper;
use super::usage::{CHAPTERS, Occurrences, Place, Side, UsageIndex, pieces, source_key};
use crate::grammar::Language;
use crate::pipeline::Component;
use crate::pipeline::correct::Sentence;
use crate::pipeline::generate::Generator;
use crate::pipeline::graph::{Graph, Step};
use crate::text::{Key, TokenKind};

/// What a letter earns for being likelier with its source word, for being common lately, and for being used more by
/// the translator than by the engine.
const FOR_SUPPORT: f32 = 0.18;
const FOR_TOPIC: f32 = 0.06;
const FOR_PREFERENCE: f32 = 0.012;
/// What it earns for the share by which the drafts have been too short, up to a limit.
const FOR_LENGTH: f32 = 0.2;
const MAX_SHORTFALL: f32 = 0.1;
/// How many segments speak for a source word.
const WITNESSES: usize = 30;
/// How many segments are recent. With fewer than these in all, little is known of the translator.
const RECENT: usize = 48;
/// What an old segment is worth beside a fresh one.
const OLD: f32 = 0.4;
/// Beside a segment with all of the sentence's words: what one with none is worth, and the engine's own opinion.
const UNLIKE: f32 = 0.06;
const DOUBT: f32 = 0.2;

pub fn favour_echoes<'s>(sentence: Sentence, graph: Graph<'s>, generator: &Generator) -> Graph<'s> {
    let (translator, forms) = (generator.translator, &generator.forms);
    let Some(lessons) = translator.lessons_in_use() else { return graph };
    let survey = Survey::new(lessons);
    let acquaintance = (survey.segments.len() as f32 / RECENT as f32).min(1.0);
    let trust = acquaintance * lessons.habits.constancy(Temper::of(translator.pair()));
    if trust == 0.0 {
        return graph;
    }
    let (witnesses, mut known) =
        (survey.witnesses(&translator.pair().source, sentence), FxHashMap::default());
    let for_length = FOR_LENGTH * survey.shortfall();
    let mut earned = |step: &Step| {
        let word = graph.edge_of(step).word.filter(|word| !is_decided(word))?;
        let sources = witnesses.get(word.tokens.first.into()..=word.tokens.last.into())?;
        let (choice, mut earned) = (&generator.choices[step.choice as usize], 0.0);
        for form in choice.forms.iter().map(|&form| forms.get(form)).filter(|it| it.kind == TokenKind::Word) {
            let pieces = pieces(&form.text);
            let letters = (form.text.chars().count() + 1) as f32 / pieces.len() as f32;
            for key in pieces {
                let piece = known.entry(key).or_insert_with(|| survey.piece(key));
                let support = sources.iter().map(|it| it.support(piece)).fold(0.0, f32::max);
                earned += letters * (piece.liking + FOR_SUPPORT * support + for_length);
            }
        }
        // A correction outweighs all that came before it, and no habit is a reason to break an agreement.
        let correction = sources.iter().map(|it| it.correction).fold(0.0, f32::max);
        let disagrees = choice.scores(forms)[Component::Disagreement] > 0.0;
        Some(trust * (1.0 - correction) * if disagrees { earned.min(0.0) } else { earned })
    };
    let mut favoured = |step: &Step| {
        let echo = earned(step).unwrap_or(0.0);
        let bonus = echo * translator.weights()[Component::Confirmed];
        Step { score: step.score + bonus, estimate: step.estimate + bonus, echo, ..*step }
    };
    graph.with_steps(|steps| steps.iter().map(&mut favoured).collect())
}

struct Piece {
    found: Occurrences,
    /// The share of all the post-edits that have it.
    background: f32,
    /// What a letter of it earns, whatever it translates.
    liking: f32,
}

/// The segments that had a source word.
struct Witnesses {
    /// Each with its share of the say.
    shares: SmallVec<[(Place, f32); WITNESSES]>,
    /// How far the latest was a correction.
    correction: f32,
}

impl Witnesses {
    /// How much likelier a piece is with this word in the source.
    fn support(&self, piece: &Piece) -> f32 {
        let has = |place| f32::from(piece.found.has(Side::PostEdit, place));
        self.shares.iter().map(|&(place, share)| share * (has(place) - piece.background)).sum()
    }
}

struct Segment<'a> {
    lesson: &'a Lesson,
    place: Place,
    freshness: f32,
}

/// The confirmed segments, the latest first.
#[derive(Default)]
struct Survey<'a> {
    indexes: SmallVec<[&'a UsageIndex; CHAPTERS]>,
    segments: Vec<Segment<'a>>,
}

impl<'a> Survey<'a> {
    fn new(lessons: &'a Lessons) -> Self {
        let mut survey = Self::default();
        for (chapter, (index, lessons)) in lessons.usage().take(CHAPTERS).enumerate() {
            survey.indexes.push(index);
            for (number, lesson) in lessons.iter().enumerate().rev() {
                let (place, freshness) = (Place { chapter, number }, freshness(survey.segments.len(), 0.0));
                survey.segments.push(Segment { lesson, place, freshness });
            }
        }
        survey
    }

    /// How much longer the post-edits have been than their drafts, as a share. Negative if they were shorter.
    fn shortfall(&self) -> f32 {
        let size = |side| 1.0 + self.segments.iter().map(|it| it.lesson.usage.size(side)).sum::<f32>();
        (size(Side::PostEdit) / size(Side::Draft)).ln().clamp(-MAX_SHORTFALL, MAX_SHORTFALL)
    }

    fn piece(&self, key: Key) -> Piece {
        let found = Occurrences::of(key, &self.indexes);
        let (edited, drafted) = (found.count(Side::PostEdit), found.count(Side::Draft));
        let recent = self.segments.iter().take(RECENT).filter(|it| found.has(Side::PostEdit, it.place));
        let lately: f32 = recent.map(|it| it.freshness).sum();
        // A piece that is common now and was rare before belongs to the text in hand.
        let topical = lately / (lately + 0.5) / (1.0 + (edited - lately) / 3.0);
        let liking = FOR_TOPIC * topical + FOR_PREFERENCE * ((edited + 0.7) / (drafted + 0.7)).ln();
        Piece { found, background: edited / (self.segments.len() as f32 + 10.0), liking }
    }

    /// Those of each token. Fresh segments have more say, and so do those with more of the sentence's rare words.
    fn witnesses(&self, source: &Language, sentence: Sentence) -> Vec<Witnesses> {
        let (mut words, mut shared, mut all) = (Vec::new(), vec![0.0; self.segments.len()], 1.0);
        for token in sentence.tokens {
            let word = Occurrences::of(source_key(source, token.span.of(sentence.text)), &self.indexes);
            if token.kind == TokenKind::Word {
                let rarity = ((self.segments.len() as f32 + 20.0) / (word.count(Side::Source) + 1.0)).ln();
                all += rarity;
                for (shared, segment) in shared.iter_mut().zip(&self.segments) {
                    *shared += rarity * f32::from(word.has(Side::Source, segment.place));
                }
            }
            words.push(word);
        }
        let say = |(segment, shared): (&Segment, &f32)| {
            (segment.place, (OLD + (1.0 - OLD) * segment.freshness) * (UNLIKE + shared / all))
        };
        let witnesses = |word: &Occurrences| {
            let having = || self.segments.iter().zip(&shared).filter(|it| word.has(Side::Source, it.0.place));
            let mut shares: SmallVec<[_; WITNESSES]> = having().take(WITNESSES).map(say).collect();
            let total = DOUBT + shares.iter().map(|it| it.1).sum::<f32>();
            shares.iter_mut().for_each(|it| it.1 /= total);
            Witnesses { shares, correction: having().next().map_or(0.0, |it| it.0.lesson.closeness) }
        };
        words.iter().map(witnesses).collect()
    }
}
