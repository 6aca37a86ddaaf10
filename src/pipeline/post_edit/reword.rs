//! Rewords a finished draft where the translator reworded the same words before: phrases, function words,
//! spellings, signs and digits.
//!
//! Each wording that a stretch was ever given is tried against every post-edit of that stretch, so a slip of the
//! alignment or a passing whim loses to what the translator usually does.

use std::ops::Range;

use smallvec::SmallVec;

use super::drafted::Outline;
use super::lesson::{Rewording, Stretch, habit_key, spelling_key, stretches};
use super::lessons::{Lessons, Sighting};
use super::spelled::Shape;
use super::temper::Temper;
use crate::model::options::SourceKey;
use crate::pipeline::correct::{Joined, Sentence};
use crate::pipeline::forms::Forms;
use crate::pipeline::generate::Generator;
use crate::pipeline::graph::Graph;
use crate::pipeline::revise::{Revision, make_revisions};
use crate::pipeline::{Component, Scores};
use crate::text::{Text, TokenKind, with_digits};

const SIGHTINGS: usize = 20;
const WORDINGS: usize = 6;
const CONTEXT_WORDS: usize = 2;
/// What an old sighting is worth beside a fresh one.
const OLD: f32 = 0.5;
/// The credit of a wording that was used twice.
const REPEATED_CREDIT: f32 = 0.7;
/// In letters: what two words in a row earn, and what a rewording must gain.
const IN_A_ROW: f32 = 4.0;
const LEAST_GAIN: f32 = 0.5;
/// The share of its letters that a word with the right stem earns, and that any word costs.
const STEM: f32 = 0.6;
const LENGTH_COST: f32 = 0.15;
/// By how many sightings a spelling must lead, and what it earns if it has them all.
const LEAST_LEAD: f32 = 1.2;
const SPELLING_GAIN: f32 = 12.0;

pub fn reword(
    sentence: Sentence,
    graph: &Graph,
    path: &[u32],
    generator: &mut Generator,
    joined: &mut Joined,
) {
    let (translator, forms) = (generator.translator, &mut generator.forms);
    let Some(lessons) = translator.lessons_in_use() else { return };
    let (pair, target) = (translator.pair(), &translator.pair().target);
    let outline = |joined: &Joined, forms: &Forms| -> Vec<Outline> {
        joined.words.iter().map(|written| Outline::of(pair, sentence, written, path, graph, forms)).collect()
    };

    let draft = outline(joined, forms);
    let shapes: Vec<Shape> = draft.iter().map(|word| Shape::of(target, &word.text)).collect();
    let mut proposed = Vec::new();
    for (stretch, key) in stretches(&draft) {
        for (words, gain) in rewordings(lessons, Temper::of(pair), key, &draft, &shapes, &stretch) {
            if stretch.len() < draft.len() || !words.is_empty() {
                proposed.push(revision(stretch.clone(), words, gain, forms));
            }
        }
    }
    make_revisions(&proposed, translator, forms, joined);

    let mut proposed = Vec::new();
    for (place, word) in outline(joined, forms).iter().enumerate() {
        if word.kind == TokenKind::Number {
            let written = lessons.zero().map(|zero| with_digits(&word.text, zero));
            written.inspect(|written| joined.words[place].form = forms.literal(written, word.kind));
        } else if word.is_open {
            let keys = [habit_key(word), spelling_key(target, &word.text)];
            let usual = keys.into_iter().find_map(|key| usual_spelling(lessons, key, &word.text));
            proposed.extend(usual.map(|(word, gain)| revision(place..place + 1, word, gain, forms)));
        }
    }
    make_revisions(&proposed, translator, forms, joined);
}

fn revision(replaces: Range<usize>, words: &[Text], gain: f32, forms: &mut Forms) -> Revision {
    let mut words: SmallVec<[_; 4]> = words.iter().map(|word| forms.word(word)).collect();
    forms.open_to_sandhi(&mut words, None);
    Revision { replaces, words, scores: Scores::only(Component::Reworded, gain) }
}

fn wide(range: &Range<u16>) -> Range<usize> {
    range.start.into()..range.end.into()
}

struct Proposal<'a> {
    words: &'a [Text],
    shapes: &'a [Shape],
    /// The sighting that it is from. That is bound to match it, and so counts only for its credit.
    witness: usize,
    credit: f32,
}

/// The wordings that would have served better than a stretch, each with the letters that it gains.
fn rewordings<'a>(
    lessons: &'a Lessons,
    temper: &Temper,
    key: SourceKey,
    draft: &[Outline],
    shapes: &[Shape],
    stretch: &Range<usize>,
) -> SmallVec<[(&'a [Text], f32); WORDINGS]> {
    let sightings: SmallVec<[Sighting<Stretch>; SIGHTINGS]> =
        lessons.of_stretch(key).take(SIGHTINGS).collect();
    let mut wordings = SmallVec::<[Proposal; WORDINGS]>::new();
    for (witness, Sighting { lesson, seen, .. }) in sightings.iter().enumerate() {
        for Rewording { words, credit } in &seen.wordings {
            let (words, shapes) = (&lesson.words[wide(words)], &lesson.shapes[wide(words)]);
            match wordings.iter_mut().find(|known| known.words == words) {
                Some(known) => known.credit = known.credit.max(REPEATED_CREDIT),
                None if words.iter().eq(draft[stretch.clone()].iter().map(|word| &word.text)) => {}
                None => wordings.push(Proposal { words, shapes, witness, credit: *credit }),
            }
        }
    }
    wordings.retain(|wording| wording.credit > 0.0);
    wordings.truncate(WORDINGS);
    if wordings.is_empty() {
        return SmallVec::new();
    }
    let before = &shapes[stretch.start.saturating_sub(CONTEXT_WORDS)..stretch.start];
    let after = &shapes[stretch.end..shapes.len().min(stretch.end + CONTEXT_WORDS)];
    let fit = |words: &[Shape], sighting: &Sighting<Stretch>| {
        let neighbourhood = &sighting.lesson.shapes[wide(&sighting.seen.neighbourhood)];
        letters_matched(before.iter().chain(words).chain(after), neighbourhood)
    };
    let is_phrase = draft[stretch.clone()]
        .iter()
        .any(|word| word.kind == TokenKind::Word && word.role != SourceKey::default());
    let witnesses: SmallVec<[(f32, f32); SIGHTINGS]> = sightings
        .iter()
        .map(|it| {
            // One correction of a function word says little of all its other uses.
            let weight = if is_phrase { it.lesson.weight() } else { 1.0 };
            (weight * it.freshness(OLD), fit(&shapes[stretch.clone()], it))
        })
        .collect();
    let doubt = if is_phrase { temper.doubt_of_phrase } else { temper.doubt_of_grammar };
    let total = doubt + witnesses.iter().map(|(weight, _)| weight).sum::<f32>();
    let weigh = |Proposal { words, shapes, witness, credit }: Proposal<'a>| {
        let gains =
            sightings.iter().zip(&witnesses).enumerate().map(|(index, (sighting, (weight, drafted)))| {
                weight * (fit(shapes, sighting) - drafted) * if index == witness { credit } else { 1.0 }
            });
        (words, gains.sum::<f32>() / total - LEAST_GAIN)
    };
    wordings.into_iter().map(weigh).filter(|&(_, gain)| gain > 0.0).collect()
}

/// How well some words match a piece of a post-edit, each word of which matches once.
fn letters_matched<'a>(words: impl Iterator<Item = &'a Shape>, post_edit: &[Shape]) -> f32 {
    let post_edit = &post_edit[..post_edit.len().min(u64::BITS as usize)];
    let (mut matched, mut used, mut expected) = (0.0, 0_u64, None);
    for word in words {
        let free = || (0..post_edit.len()).filter(|place| used >> place & 1 == 0);
        let exact = expected.into_iter().filter(|it| free().any(|place| place == *it)).chain(free());
        let exact = { exact }.find(|&place| post_edit[place].exact == word.exact);
        let place = exact.or_else(|| free().find(|&place| post_edit[place].stem == word.stem));
        matched += match (exact, place) {
            (Some(_), _) => word.size + if exact == expected { IN_A_ROW } else { 0.0 },
            (None, Some(place)) => STEM * word.size.min(post_edit[place].size),
            (None, None) => 0.0,
        } - LENGTH_COST * word.size;
        used |= place.map_or(0, |place| 1 << place);
        expected = exact.map(|place| place + 1);
    }
    matched
}

/// The latest other spelling of a word, and how far it has been preferred to the draft's.
fn usual_spelling<'a>(lessons: &'a Lessons, key: SourceKey, drafted: &Text) -> Option<(&'a [Text], f32)> {
    let spellings = || {
        let sightings = lessons.of_stretch(key).take(SIGHTINGS);
        sightings.map(|it| {
            (&it.lesson.words[wide(&it.seen.neighbourhood)], it.lesson.weight() * it.freshness(OLD))
        })
    };
    let (other, _) = spellings().find(|(word, _)| word[0] != *drafted)?;
    let (mut lead, mut total) = (0.0, 0.0);
    for (word, weight) in spellings() {
        lead += weight * (f32::from(word == other) - f32::from(word[0] == *drafted));
        total += weight;
    }
    (lead >= LEAST_LEAD).then_some((other, SPELLING_GAIN * lead / total))
}
