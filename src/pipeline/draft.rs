//! A finished translation word by word, with the clues by which a revision of it is judged.

use std::ops::Range;

use smallvec::SmallVec;

use super::correct::Written;
use super::forms::Forms;
use super::graph::Graph;
use super::phrases::is_settled;
use super::word::Word;
use crate::grammar::{Pair, Pos};
use crate::model::options::SourceKey;
use crate::text::Text;

/// How far on either side the source's content words hint at a sense.
const TOPIC_REACH: usize = 6;

#[derive(Clone, Debug)]
pub struct DraftWord {
    pub text: Text,
    pub key: SourceKey,
    /// That of the source word behind it.
    pub pos: Pos,
    /// Whether it is a word of the target language that the user has not decided.
    pub is_open: bool,
    /// Whether another word agrees with it.
    pub controls: bool,
    /// Whether it agrees with another word.
    pub agrees: bool,
    kind: SourceKey,
    source: SourceKey,
    /// The lemmas of its source's head, and of that word's head.
    governors: [SourceKey; 2],
}

pub(super) fn draft(
    pair: &Pair,
    words: &[Written],
    path: &[u32],
    graph: &Graph,
    forms: &Forms,
) -> Vec<DraftWord> {
    let on_path: Vec<Option<&Word>> =
        path.iter().map(|&step| graph.edge_of(&graph.steps[step as usize]).word).collect();
    let lemma = |word: Option<&Word>| {
        SourceKey::token(word.and_then(|word| word.part).map_or("", |part| &part.lemma))
    };
    let head = |word: Option<&Word>| {
        let id = word?.head?;
        on_path.iter().flatten().copied().find(|other| other.id == id)
    };
    let controllers: SmallVec<[_; 32]> = on_path
        .iter()
        .flatten()
        .flat_map(|word| word.agreements)
        .map(|agreement| agreement.controller)
        .collect();
    let describe = |written: &Written| {
        let (surface, word) = (forms.get(written.form), on_path[written.steps.end - 1]);
        let (pos, governor) = (word.map_or(Pos::OTHER, |word| word.facts.pos), head(word));
        DraftWord {
            text: surface.text.clone(),
            key: surface.key,
            pos,
            is_open: surface.is_host
                && !on_path[written.steps.clone()].iter().flatten().any(|word| is_settled(word)),
            controls: word.is_some_and(|word| controllers.contains(&word.id)),
            agrees: word.is_some_and(|word| !word.agreements.is_empty()),
            kind: SourceKey::token(pair.inventory.pos_name(pos)),
            source: lemma(word),
            governors: [lemma(governor), lemma(head(governor))],
        }
    };
    words.iter().map(describe).collect()
}

/// The key of some draft words in a [`RevisionModel`](crate::model::revisions::RevisionModel).
pub fn draft_key(words: &[DraftWord]) -> SourceKey {
    words.iter().map(|word| word.key).reduce(SourceKey::then).unwrap_or_default()
}

/// What is known of the place where some words stand.
pub fn clues(draft: &[DraftWord], stretch: Range<usize>) -> SmallVec<[SourceKey; 32]> {
    let nothing = SourceKey::default().variant(0);
    let [far_left, left, right, far_right] =
        [stretch.start.wrapping_sub(2), stretch.start.wrapping_sub(1), stretch.end, stretch.end + 1]
            .map(|position| draft.get(position));
    let key = |word: Option<&DraftWord>| word.map_or(nothing, |word| word.key);
    let kind = |word: Option<&DraftWord>| word.map_or(nothing, |word| word.kind);
    let both = |first: SourceKey, second: SourceKey| first.variant(0).mixed(second);
    let (first, last) = (&draft[stretch.start], &draft[stretch.end - 1]);
    let source = both(first.source, last.source);
    let near = [
        nothing,
        key(left),
        key(right),
        key(far_left),
        key(far_right),
        both(key(far_left), key(left)),
        both(key(right), key(far_right)),
        both(first.kind, kind(left)),
        both(last.kind, kind(right)),
        both(kind(left), kind(right)),
        left.map_or(nothing, |word| word.source),
        right.map_or(nothing, |word| word.source),
        source,
        both(source, last.kind),
        last.governors[0],
        last.governors[1],
    ];
    let mut clues: SmallVec<_> =
        near.iter().enumerate().map(|(index, clue)| clue.variant(index + 1)).collect();
    let around =
        &draft[stretch.start.saturating_sub(TOPIC_REACH)..draft.len().min(stretch.end + TOPIC_REACH)];
    for word in around.iter().filter(|word| word.pos.is_content() && word.source != last.source) {
        if !clues[near.len()..].contains(&word.source) {
            clues.push(word.source);
        }
    }
    clues
}
