//! Which ending a word's place calls for, judged from its sentence in the middle language. No word's own
//! ending is a clue, so one classifier both inflects and corrects.

use std::borrow::Borrow;

use smallvec::SmallVec;

use crate::grammar::{Factored, Pair, Pos};
use crate::model::clue_weights::ClueWeights;
use crate::model::options::SourceKey;
use crate::text::Text;

/// How far back a word's controller is looked for.
const REACH: usize = 24;
/// How many of a lemma's last letters tell its kind, when no word list does.
const TELLING_LETTERS: usize = 4;

/// What the classifier sees of a word.
#[derive(Clone, Debug)]
pub struct Sighted {
    pub pos: Pos,
    /// The endings that concord could give it, its own first. Empty if it has no other.
    pub endings: Vec<SightedEnding>,
    lemma: SourceKey,
    /// Its part of speech, with the features that concord leaves alone.
    tag: SourceKey,
    kind: SourceKey,
    last_letters: SourceKey,
    /// Stands for all of its endings together.
    choices: SourceKey,
}

#[derive(Clone, Debug)]
pub struct SightedEnding {
    /// Stands for its values and its part of speech.
    pub key: SourceKey,
    /// The whole word, in its usual spelling first.
    pub spellings: SmallVec<[Text; 2]>,
}

impl Sighted {
    pub fn new(word: &Factored, pair: &Pair) -> Self {
        let (language, inventory, reading) = (&pair.target, &pair.inventory, word.reading.as_ref());
        let (pos, lemma) = (reading.map_or(Pos::OTHER, |it| it.lexeme.pos), word.lemma(language));
        let is_sign = !lemma.chars().any(char::is_alphabetic) || lemma.starts_with('<');
        let kind = SourceKey::token(if is_sign { &lemma } else { inventory.pos_name(pos) });
        let fixed = reading.map(|it| it.features.without(language.concord(&it.lexeme, &it.features)));
        let tag = kind.then(SourceKey::token(&inventory.describe(&fixed.unwrap_or_default())));
        let endings = word.endings(language).into_iter().map(|ending| SightedEnding {
            key: kind.then(SourceKey::token(&inventory.describe(&ending.values))),
            spellings: ending.spellings,
        });
        let endings: Vec<_> = endings.collect();
        let mut keys: SmallVec<[_; 12]> = endings.iter().map(|ending| ending.key).collect();
        keys.sort();
        let last = lemma.char_indices().rev().nth(TELLING_LETTERS - 1).map_or(0, |(byte, _)| byte);
        Self {
            pos,
            lemma: SourceKey::token(&lemma),
            tag,
            kind,
            last_letters: SourceKey::token(&lemma[last..]).then(tag),
            choices: keys.into_iter().fold(kind, SourceKey::then),
            endings,
        }
    }

    fn word(&self) -> SourceKey {
        both(self.lemma, self.tag)
    }

    fn is_nominal(&self) -> bool {
        matches!(self.pos, Pos::NOUN | Pos::NAME)
    }
}

fn both(first: SourceKey, second: SourceKey) -> SourceKey {
    first.variant(0).mixed(second)
}

/// What is known of the place of the word at `position`.
pub fn ending_clues(sentence: &[impl Borrow<Sighted>], position: usize) -> SmallVec<[SourceKey; 96]> {
    let nothing = SourceKey::default().variant(0);
    let at = |offset: isize| sentence.get(position.wrapping_add_signed(offset)).map(Borrow::borrow);
    let of = |offset: isize, view: fn(&Sighted) -> SourceKey| at(offset).map_or(nothing, view);
    let (word, tag) = (|offset| of(offset, Sighted::word), |offset| of(offset, |it| it.tag));
    let own: &Sighted = sentence[position].borrow();
    let near = [
        nothing,
        own.choices,
        own.lemma,
        own.tag,
        own.word(),
        word(-1),
        word(-2),
        word(1),
        word(2),
        tag(-1),
        tag(-2),
        tag(1),
        tag(2),
        both(own.lemma, word(-1)),
        both(own.lemma, tag(-1)),
        both(own.tag, word(1)),
        both(own.tag, tag(1)),
        both(own.lemma, word(1)),
        both(tag(-2), tag(-1)),
        both(tag(1), tag(2)),
        both(tag(1), word(2)),
    ];
    let mut clues: SmallVec<_> =
        near.iter().enumerate().map(|(index, clue)| clue.variant(index + 1)).collect();
    let mut add = |clue: SourceKey| {
        if !clues[near.len()..].contains(&clue) {
            clues.push(clue);
        }
    };
    // A word of its own kind, such as another finite verb, is likely to have used up what stands before it.
    let mut rivals = 0;
    for earlier in (position.saturating_sub(REACH)..position).rev() {
        let [other, next]: [&Sighted; 2] = [earlier, earlier + 1].map(|index| sentence[index].borrow());
        rivals += usize::from(other.pos == own.pos && !other.endings.is_empty());
        let modifies = usize::from(other.is_nominal() && next.is_nominal());
        let place = |number: usize| 100 + 10 * number + 2 * rivals.min(2) + modifies;
        add(other.word().variant(place(0)));
        add(other.tag.variant(place(1)));
        if other.is_nominal() || other.pos == Pos::OTHER {
            add(other.last_letters.variant(place(2)));
            add(both(other.tag, next.kind).variant(place(3)));
        }
        if rivals == 0 && modifies == 0 {
            let distance = (position - earlier).ilog2() as usize;
            add(other.tag.variant(200 + distance));
            if earlier < 3 {
                add(other.word().variant(300));
                add(other.tag.variant(301));
            }
        }
    }
    clues
}

/// Names the weight that a clue has for an ending.
pub fn ending_weight_key(ending: SourceKey, clue: SourceKey) -> SourceKey {
    both(ending, clue)
}

/// The log10 probability of each of the endings of the word at `position`.
pub fn classify(
    weights: &ClueWeights,
    sentence: &[impl Borrow<Sighted>],
    position: usize,
) -> SmallVec<[f32; 12]> {
    let endings = &sentence[position].borrow().endings;
    if endings.is_empty() {
        return SmallVec::new();
    }
    let clues = ending_clues(sentence, position);
    let odds = |ending: &SightedEnding| -> f32 {
        clues.iter().map(|&clue| weights.get(ending_weight_key(ending.key, clue))).sum()
    };
    let mut all: SmallVec<[f32; 12]> = endings.iter().map(odds).collect();
    let best = all.iter().copied().fold(f32::MIN, f32::max);
    let total = best + all.iter().map(|odds| 10_f32.powf(odds - best)).sum::<f32>().log10();
    all.iter_mut().for_each(|odds| *odds -= total);
    all
}

/// The word with a better ending, and its log10 odds against the one that it has, if they are over `least_odds`.
pub fn better_ending<'a>(
    weights: &ClueWeights,
    sentence: &'a [impl Borrow<Sighted>],
    position: usize,
    least_odds: f32,
) -> Option<(&'a SightedEnding, f32)> {
    let found = classify(weights, sentence, position);
    let odds =
        sentence[position].borrow().endings.iter().zip(&found).map(|(it, log10)| (it, log10 - found[0]));
    odds.skip(1).max_by(|a, b| a.1.total_cmp(&b.1)).filter(|&(_, odds)| odds > least_odds)
}
