//! Learning the classifiers of a voting tagger, from the tags that word links carry over from the source.

use rayon::prelude::*;

use super::aligned::{AlignedSentence, AlignedText};
use super::odds::{self, Example};
use crate::grammar::Pair;
use crate::grammar::tag_sets::UniversalTag;
use crate::model::clue_weights::{self, WEIGHT_BYTES};
use crate::pipeline::vote::{Voter, listed_tags};

/// Shorter lines are terms and labels, which show no context.
const LEAST_WORDS: usize = 6;
const MAX_SENTENCES: usize = 30_000;
/// Unknown words end as rare words do, and not as common ones.
const RARE_COUNT: usize = 30;

/// The weights of both classifiers, in about `max_bytes`.
pub fn learn_tagger(pair: &Pair, text: &AlignedText, max_bytes: usize) -> Vec<u8> {
    let listed: Vec<_> =
        text.types.par_iter().map(|word| listed_tags(&pair.target, &pair.inventory, &word.written)).collect();
    let mut sentences: Vec<_> =
        text.sentences.iter().filter(|sentence| sentence.target.len() >= LEAST_WORDS).collect();
    fastrand::Rng::with_seed(1).shuffle(&mut sentences);
    sentences.truncate(MAX_SENTENCES);
    let mut counts = vec![0; text.types.len()];
    sentences.iter().flat_map(|sentence| &sentence.target).for_each(|&word| counts[word as usize] += 1);

    let learn = |voter: Voter| {
        let mut seen = Vec::new();
        for sentence in &sentences {
            let words: Vec<_> =
                sentence.target.iter().map(|&word| text.types[word as usize].loose.as_str()).collect();
            for (position, tag) in carried_tags(pair, sentence, &listed).into_iter().enumerate() {
                let is_wanted =
                    voter != Voter::Suffix || counts[sentence.target[position] as usize] <= RARE_COUNT;
                seen.extend(tag.filter(|_| is_wanted).map(|tag| (tag, voter.clues(&words, position))));
            }
        }
        let examples: Vec<_> =
            seen.iter().map(|(tag, clues)| Example { clues, option: tag.index(), weight: 1.0 }).collect();
        odds::learn(&examples, &[0.0; UniversalTag::COUNT]).weights
    };
    let mut weights: Vec<_> =
        [Voter::Statistical, Voter::Suffix].into_par_iter().flat_map_iter(learn).collect();
    weights.sort_by(|a, b| {
        b.usefulness.total_cmp(&a.usefulness).then((a.clue, a.option).cmp(&(b.clue, b.option)))
    });
    weights.truncate(max_bytes / WEIGHT_BYTES);
    clue_weights::to_binary(
        &weights.iter().map(|it| (it.clue.variant(it.option), it.weight)).collect::<Vec<_>>(),
    )
}

/// Each target word's tag: that of its source, as far as the word lists allow it. `None` where neither is sure.
fn carried_tags(
    pair: &Pair,
    sentence: &AlignedSentence,
    listed: &[Vec<UniversalTag>],
) -> Vec<Option<UniversalTag>> {
    let [verb, auxiliary, name, noun] = ["VERB", "AUX", "PROPN", "NOUN"].map(UniversalTag::named);
    let map = &pair.target.manifest.voting_tagger.source_tags;
    let mut tags: Vec<Option<UniversalTag>> = Vec::new();
    for (position, &word) in sentence.target.iter().enumerate() {
        let links = sentence.links.iter().filter(|link| usize::from(link.target) == position);
        let sources = links.map(|link| &sentence.source[usize::from(link.source)]);
        let carried: Vec<_> =
            sources.flat_map(|it| map.universal(pair.inventory.pos_name(it.pos), &it.lemma)).collect();
        let allowed = &listed[word as usize];
        let may_be = |tag: Option<UniversalTag>| tag.is_some_and(|tag| allowed.contains(&tag));
        tags.push(
            if may_be(auxiliary) && tags.last().is_some_and(|&last| last == verb || last == auxiliary) {
                // The source has one word for a verb and all that follow it.
                auxiliary
            } else if allowed.is_empty() {
                // A verb that no list has is the noun before a light verb.
                carried.first().copied().filter(|&tag| Some(tag) != verb)
            } else if may_be(noun) && carried.first() == name.as_ref() {
                name
            } else {
                let is_sure = allowed.len() == 1 || carried.is_empty();
                carried.iter().copied().find(|tag| allowed.contains(tag)).or(is_sure.then_some(allowed[0]))
            },
        );
    }
    tags
}
