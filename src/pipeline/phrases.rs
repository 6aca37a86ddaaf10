//! Laying learned phrases over the lattice, wherever their words are still together after transfer.

use std::ops::Range;

use super::Translator;
use super::correct::Sentence;
use super::lattice::Lattice;
use super::reading::TokenReadings;
use super::scores::{Component, Scores};
use super::word::{Agreement, Firing, LearnedPhrases, Tokens, Word, WordId};
use crate::grammar::pattern::{Facts, Origin};
use crate::grammar::{Author, Pos};
use crate::model::options::{Home, LearnedOption, MAX_PHRASE_TOKENS, Record};

/// Clitics and inserted words make a stretch longer than its tokens.
const MAX_STRETCH_WORDS: usize = 2 * MAX_PHRASE_TOKENS;
/// Two phrases change places only if they are this short together, and the corpus makes it this likely.
const MAX_SWAPPED_TOKENS: usize = 6;
const LEAST_SWAP_ODDS: f32 = -1.6;

/// The fit of a sentence that is plainly from a corpus, given that many words are at home in all.
const SURE_FIT: f32 = 0.45;

/// A learned phrase, and the stretch of the main path that it can stand for.
struct Placed<'s> {
    stretch: Range<usize>,
    word: &'s Word<'s>,
    record: Record<'s>,
}

pub(super) fn add_phrases<'s>(
    translator: &'s Translator,
    sentence: Sentence,
    tokens: &[&TokenReadings<'s>],
    lattice: &mut Lattice<'s>,
) {
    let covers: Vec<Tokens> = lattice.main.iter().map(|word| word.covers()).collect();
    // How many words start before each token, and how many end before it.
    let (mut started, mut ended) = (vec![0; tokens.len() + 1], vec![0; tokens.len() + 1]);
    for cover in &covers {
        started[usize::from(cover.first) + 1] += 1;
        ended[usize::from(cover.last) + 1] += 1;
    }
    for token in 1..=tokens.len() {
        started[token] += started[token - 1];
        ended[token] += ended[token - 1];
    }
    // A rule that writes nothing leaves no word to show that the user has decided.
    let deleted = lattice.silent_firings.iter().filter(|firing| is_users(firing));
    let deleted: Vec<usize> = deleted.filter_map(|firing| firing.absorbed).flat_map(Tokens::range).collect();
    let settled: Vec<bool> = lattice.main.iter().map(|word| is_settled(word)).collect();
    let mut placed = Vec::new();
    for start in 0..covers.len() {
        let mut cover = covers[start];
        for end in start + 1..=covers.len().min(start + MAX_STRETCH_WORDS) {
            cover = cover.union(covers[end - 1]);
            let covered = cover.range();
            if covered.len() > MAX_PHRASE_TOKENS
                || settled[end - 1]
                || deleted.iter().any(|token| covered.contains(token))
            {
                break;
            } else if started[covered.end] - ended[covered.start] != end - start {
                continue;
            }
            let record = match &tokens[covered] {
                [token] => token.learned,
                several => several
                    .iter()
                    .map(|token| token.phrase_key)
                    .reduce(|key, next| key.then(next))
                    .and_then(|key| translator.models().learned(key)),
            };
            placed.extend(
                record.and_then(|record| {
                    place(translator, sentence, tokens, lattice, start..end, cover, record)
                }),
            );
        }
    }
    let domains = Domains::of(tokens);
    for phrase in &placed {
        let words = &lattice.main[phrase.stretch.clone()];
        let fit = domains.fit(phrase);
        let mut scores = Scores::only(Component::InDomain, fit);
        // Grammar yields to a phrase only in the kind of text that the phrase was learned from.
        let strangeness = (1.0 - fit / phrase.word.tokens.range().len() as f32 / SURE_FIT).max(0.0);
        scores[Component::Overruled] = strangeness
            * words
                .iter()
                .filter(|word| {
                    word.history.is_some() && !matches!(word.facts.origin, Origin::Unknown | Origin::Guessed)
                })
                .count() as f32;
        lattice.add_branch(phrase.stretch.clone(), [phrase.word], scores);
    }
    if translator.strategy().swaps_phrases() {
        add_swaps(&placed, &domains, lattice);
    }
}

/// Which corpora a sentence's words are at home in.
struct Domains {
    homes: Vec<Home>,
    totals: [f32; 256],
}

impl Domains {
    fn of(tokens: &[&TokenReadings]) -> Self {
        let homes: Vec<_> = tokens
            .iter()
            .map(|token| token.learned.map(|record| record.source.home).unwrap_or_default())
            .collect();
        let mut totals = [0.0; 256];
        homes.iter().for_each(|home| totals[usize::from(home.corpus)] += home.share);
        Self { homes, totals }
    }

    /// How far the rest of the sentence is like the corpus that a phrase comes from, for each of its tokens.
    fn fit(&self, phrase: &Placed) -> f32 {
        let (home, own) = (phrase.record.source.home, &self.homes[phrase.word.tokens.range()]);
        let own_share: f32 = own.iter().filter(|own| own.corpus == home.corpus).map(|own| own.share).sum();
        own.len() as f32 * (self.totals[usize::from(home.corpus)] - own_share)
            / (self.homes.len() - own.len() + 1) as f32
    }
}

/// Whether the user has decided this word, or the dictionary this sign, or it is not to be translated at all.
pub(super) fn is_settled(word: &Word) -> bool {
    word.is_users()
        || (word.facts.pos == Pos::PUNCTUATION && !word.senses.is_empty())
        || matches!(word.facts.origin, Origin::Kept | Origin::Foreign)
        || word.firings().any(is_users)
}

pub(super) fn is_users(firing: &Firing) -> bool {
    firing.rule.author == Author::User || firing.deleted.iter().any(|deleted| deleted.is_users())
}

fn place<'s>(
    translator: &'s Translator,
    sentence: Sentence,
    readings: &[&TokenReadings],
    lattice: &mut Lattice<'s>,
    stretch: Range<usize>,
    tokens: Tokens,
    record: Record<'s>,
) -> Option<Placed<'s>> {
    let words = &lattice.main[stretch.clone()];
    if translator.parser().is_some()
        && (words.iter().any(|word| is_barred(translator, word)) || breaks_grammar(&lattice.main, &stretch))
    {
        return None;
    }
    // With a parse, the rules have placed the function words that an option may have picked up at its edge.
    let is_padded = |option: &LearnedOption| {
        translator.parser().is_some() && record.options().any(|other| option.pads(&other))
    };
    let is_allowed = |option: &LearnedOption| {
        !is_padded(option) && !is_banned(translator, sentence.covered(tokens), words, option)
    };
    let options = bumpalo::collections::Vec::from_iter_in(record.options().filter(is_allowed), lattice.arena)
        .into_bump_slice();
    lattice.next_id += 1;
    let source =
        lattice.arena.alloc_slice_fill_iter(readings[tokens.range()].iter().map(|token| token.phrase_key));
    let facts = Facts { origin: Origin::Learned, features: Default::default(), ..words[0].facts };
    let word = Word {
        phrases: Some(lattice.arena.alloc(LearnedPhrases { source, options })),
        ..Word::new(WordId(lattice.next_id), tokens, facts, words[0].roles)
    };
    (!options.is_empty()).then(|| Placed { stretch, word: lattice.arena.alloc(word), record })
}

/// A phrase is written as it was seen, and would lose the tense, negation or case that the rules have given.
pub(super) fn is_barred(translator: &Translator, word: &Word) -> bool {
    matches!(word.facts.pos, Pos::VERB | Pos::AUXILIARY | Pos::PRONOUN)
        || !word.facts.features.present().intersection(translator.pair().phrase_bars).is_empty()
}

/// A parser's agreement is surer than a tagger's, so there a phrase may not cut it, nor replace a multiword
/// entry or function words alone.
fn breaks_grammar(sentence: &[&Word], stretch: &Range<usize>) -> bool {
    let words = &sentence[stretch.clone()];
    let controller = |agreement: &Agreement| words.iter().find(|word| word.id == agreement.controller);
    let mut others =
        sentence[..stretch.start].iter().chain(&sentence[stretch.end..]).flat_map(|word| word.agreements);
    words.iter().any(|word| {
        word.agreements.iter().any(|own| controller(own).is_none())
            || word.senses.iter().any(|entry| entry.is_multiword())
    }) || words.iter().all(|word| !word.facts.pos.is_content() && word.facts.origin != Origin::Unknown)
        || others.any(|agreement| controller(agreement).is_some_and(|word| !word.senses.is_empty()))
}

/// A ban on a phrase, or on a pair of lemmas in whatever forms they have here.
pub(super) fn is_banned(
    translator: &Translator,
    source: &str,
    words: &[&Word],
    option: &LearnedOption,
) -> bool {
    let pair = translator.pair();
    let bans_on = |source: &str| pair.dictionary.bans_on(pair.source.folding().key(source));
    if !pair.dictionary.has_bans() {
        return false;
    }
    let key = |text: &str| pair.target.folding().key(text);
    let has_lemma = |banned| {
        option
            .words()
            .any(|word| pair.target.analyse(word, None).iter().any(|analysis| analysis.lexeme.key == banned))
    };
    bans_on(&source.split_whitespace().collect::<Vec<_>>().join(" "))
        .any(|banned| banned == key(&option.text()))
        || words.iter().filter_map(|word| word.part).flat_map(|part| bans_on(&part.lemma)).any(has_lemma)
}

fn add_swaps<'s>(placed: &[Placed<'s>], domains: &Domains, lattice: &mut Lattice<'s>) {
    for (index, first) in placed.iter().enumerate() {
        let later = placed[index..].iter().skip_while(|second| second.stretch.start < first.stretch.end);
        for second in later.take_while(|second| second.stretch.start == first.stretch.end) {
            let mut scores = Scores::only(Component::InDomain, domains.fit(first) + domains.fit(second));
            scores[Component::Order] =
                (first.record.source.swap_costs[1] + second.record.source.swap_costs[0]) / 2.0;
            scores[Component::Distance] = (second.stretch.end - first.stretch.start) as f32;
            if scores[Component::Order] >= LEAST_SWAP_ODDS
                && second.stretch.end - first.stretch.start <= MAX_SWAPPED_TOKENS
            {
                lattice.add_branch(
                    first.stretch.start..second.stretch.end,
                    [second.word, first.word],
                    scores,
                );
            }
        }
    }
}
