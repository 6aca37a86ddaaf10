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
use super::spelled::{Shape, Spelled};
use super::temper::Temper;
use crate::model::options::SourceKey;
use crate::pipeline::correct::{Joined, Sentence};
use crate::pipeline::forms::Forms;
use crate::pipeline::generate::Generator;
use crate::pipeline::graph::Graph;
use crate::pipeline::revise::{Revision, make_revisions};
use crate::pipeline::{Component, Scores};
use crate::text::{Span, Text, TokenKind, with_digits};

const SIGHTINGS: usize = 20;
const WORDINGS: usize = 6;
const CONTEXT_WORDS: usize = 2;
/// What an old sighting is worth beside a fresh one.
const OLD: f32 = 0.5;
/// How many sightings the draft is worth, with content words and with function words alone.
const DOUBT_OF_PHRASE: f32 = 1.5;
const DOUBT_OF_GRAMMAR: f32 = 4.0;
/// How many times more it is worth if the translator has no constancy.
const WARINESS: f32 = 4.0;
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
            // Only content words are filed by spelling, so a function word would have no sighting on its side.
            let is_content = || Spelled::new(target, &word.text, Span::default(), word.kind).is_content;
            let usual = usual_spelling(lessons, habit_key(word), &word.text).or_else(|| {
                usual_spelling(lessons, spelling_key(target, &word.text), &word.text).filter(|_| is_content())
            });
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
    let is_phrase = draft[stretch.clone()]
        .iter()
        .any(|word| word.kind == TokenKind::Word && word.role != SourceKey::default());
    // One correction of a function word says little of all its other uses.
    let weight =
        |it: &Sighting<Stretch>| it.freshness(OLD) * if is_phrase { it.lesson.weight() } else { 1.0 };
    // In this draft, and in the sighting's own.
    let fits = |words: &[Shape], Sighting { lesson, seen, .. }: &Sighting<Stretch>| {
        let neighbourhood = &lesson.shapes[wide(&seen.neighbourhood)];
        [(shapes, stretch.clone()), (&lesson.expected, wide(&seen.drafted))]
            .map(|(draft, place)| letters_matched(in_context(words, draft, place), neighbourhood))
    };
    let witnesses: SmallVec<[_; SIGHTINGS]> =
        sightings.iter().map(|it| (it, weight(it), fits(&shapes[stretch.clone()], it))).collect();
    let doubt = if is_phrase { DOUBT_OF_PHRASE } else { DOUBT_OF_GRAMMAR };
    let total = doubt * (1.0 + WARINESS * (1.0 - lessons.habits.constancy(temper)))
        + witnesses.iter().map(|it| it.1).sum::<f32>();
    let weigh = |Proposal { words, shapes, witness, credit }: Proposal<'a>| {
        let (mut here, mut there) = (0.0, 0.0);
        for (index, &(sighting, weight, drafted)) in witnesses.iter().enumerate() {
            let (weight, fits) =
                (weight * if index == witness { credit } else { 1.0 }, fits(shapes, sighting));
            here += weight * (fits[0] - drafted[0]);
            there += weight * (fits[1] - drafted[1]);
        }
        // A word that often follows the stretch gains here even if the engine writes it wherever it belongs.
        (words, f32::min(here, there) / total - LEAST_GAIN)
    };
    wordings.into_iter().map(weigh).filter(|&(_, gain)| gain > 0.0).collect()
}

/// Some words in the place of a draft's, between their neighbours.
fn in_context<'a>(
    words: &'a [Shape],
    draft: &'a [Shape],
    place: Range<usize>,
) -> impl Iterator<Item = &'a Shape> {
    let before = &draft[place.start.saturating_sub(CONTEXT_WORDS)..place.start];
    before.iter().chain(words).chain(draft[place.end..].iter().take(CONTEXT_WORDS))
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
