//! Laying learned phrases with gaps over the lattice. A gap is filled by a whole block, as the rules left it.

use std::ops::Range;

use super::Translator;
use super::correct::Sentence;
use super::lattice::{Lattice, Words};
use super::phrases::{is_banned, is_barred, is_settled, is_users};
use super::reading::TokenReadings;
use super::scores::{Component, Scores};
use super::word::{LearnedPhrases, Tokens, Word, WordId};
use crate::grammar::pattern::{Facts, Origin};
use crate::model::gaps::{GAP_MARKS, Shape, shapes};
use crate::model::options::{LearnedOption, OptionTable, SourceKey};

pub(super) fn add_gapped_phrases<'s>(
    translator: &Translator,
    table: &'s OptionTable,
    sentence: Sentence,
    tokens: &[&TokenReadings],
    lattice: &mut Lattice<'s>,
) {
    let main = lattice.main.clone();
    let covers: Vec<_> = main.iter().map(|word| word.covers().range()).collect();
    // The words of some tokens, if they are still together and have nothing of any other token.
    let stretch_of = |tokens: &Range<usize>| {
        let touches = |cover: &Range<usize>| cover.start < tokens.end && tokens.start < cover.end;
        let stretch = covers.iter().position(touches)?..covers.iter().rposition(touches)? + 1;
        let is_inside = |cover: &Range<usize>| tokens.start <= cover.start && cover.end <= tokens.end;
        covers[stretch.clone()].iter().all(is_inside).then_some(stretch)
    };
    let is_block = |tokens: &Range<usize>| stretch_of(tokens).is_some_and(|it| is_whole(&main[it]));
    let mut is_free = vec![true; tokens.len()];
    let decided = main.iter().filter(|word| {
        is_settled(word) || is_barred(translator, word) || word.senses.iter().any(|it| it.is_multiword())
    });
    let deleted = lattice.silent_firings.iter().filter(|it| is_users(it)).filter_map(|it| it.absorbed);
    decided.map(|word| word.covers()).chain(deleted).for_each(|it| is_free[it.range()].fill(false));

    let visit = |shape: Shape| {
        let Some(record) = table.get(shape.key(|token| tokens[token].phrase_key)) else { return };
        let Some(whole) = stretch_of(&shape.whole) else { return };
        let blocks: Vec<_> = shape.gaps.iter().filter_map(stretch_of).collect();
        let replaced = whole.clone().filter(|word| blocks.iter().all(|block| !block.contains(word)));
        let replaced: Words = replaced.map(|word| main[word]).collect();
        let own = shape.own_tokens().map(|token| Tokens { first: token as u16, last: token as u16 });
        // With no word to replace, the rules have said the same elsewhere.
        let Some(own) = own.reduce(Tokens::union).filter(|_| !replaced.is_empty()) else { return };
        let keys: Vec<_> = shape.own_tokens().map(|token| tokens[token].phrase_key).collect();
        let mut scores = Scores::only(Component::Gaps, blocks.len() as f32);
        scores[Component::Overruled] = replaced.iter().filter(|word| word.history.is_some()).count() as f32;
        for option in record.options() {
            let (mut words, mut source) = (Words::new(), &*lattice.arena.alloc_slice_copy(&keys));
            let mut is_allowed = true;
            for piece in option.split_at_marks(&GAP_MARKS) {
                match GAP_MARKS.iter().zip(&blocks).find(|(mark, _)| piece.words().eq([**mark])) {
                    Some((_, block)) => words.extend_from_slice(&main[block.clone()]),
                    None => {
                        is_allowed &= !is_banned(translator, sentence.covered(own), &replaced, &piece);
                        // The first piece is scored for the whole phrase.
                        let piece = if source.is_empty() { piece.unscored() } else { piece };
                        words.push(word_of(
                            piece,
                            std::mem::take(&mut source),
                            own,
                            main[whole.start],
                            lattice,
                        ));
                    }
                }
            }
            if is_allowed {
                lattice.add_branch(whole.clone(), words, scores);
            }
        }
    };
    shapes(tokens.len(), |token| is_free[token], is_block, visit);
}

/// Whether the words hang from one of them, with none that a rule added and that the phrase might write again.
fn is_whole(words: &[&Word]) -> bool {
    words.iter().filter(|word| words.iter().all(|other| Some(other.id) != word.head)).count() == 1
        && words.iter().all(|word| word.facts.origin != Origin::Inserted)
}

fn word_of<'s>(
    piece: LearnedOption<'s>,
    source: &'s [SourceKey],
    tokens: Tokens,
    like: &Word<'s>,
    lattice: &mut Lattice<'s>,
) -> &'s Word<'s> {
    lattice.next_id += 1;
    let facts = Facts { origin: Origin::Learned, features: Default::default(), ..like.facts };
    let phrases = lattice.arena.alloc(LearnedPhrases { source, options: lattice.arena.alloc([piece]) });
    let word = Word::new(WordId(lattice.next_id), tokens, facts, like.roles);
    lattice.arena.alloc(Word { phrases: Some(phrases), ..word })
}
