//! The rules that nearly matched, and why they did not. None of this runs in a plain translation.

use std::cmp::Reverse;
use std::ops::Range;

use serde::Serialize;

use super::Worker;
use super::explain::{Explainer, rule_ref};
use super::lattice::Pass;
use super::matching::{Captures, View, match_at};
use super::trace::RuleRef;
use super::tree::match_tree;
use super::word::{Tokens, Word};
use crate::grammar::pattern::{Element, Facts, Pattern, Waived, Waiver};
use crate::grammar::rules::Rule;
use crate::grammar::{Author, EntryFields, Inventory};

/// That of a rule which matched in full, but at another time.
const OUT_OF_TURN: i32 = 2;

#[derive(Clone, Debug, Serialize)]
pub struct NearMiss {
    /// For a sense, it names the entry.
    pub rule: RuleRef,
    pub near: Near,
    /// What it would have rewritten: in a tree, the head and each dependent that it names.
    pub tokens: Vec<Range<usize>>,
    pub obstacle: Obstacle,
    /// The higher, the less likely the match is chance.
    pub nearness: i32,
}

/// What came near.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Near {
    Transfer,
    Tagger,
    Sense(Box<EntryFields>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Obstacle {
    /// A word fails one test. Both `wanted` and `found` are in the notation of rules.
    Test { word: String, wanted: String, found: String },
    /// A context, or a sameness, does not hold.
    Unmet(String),
    /// A context after `not` is there.
    Barred(String),
    /// It matched until this earlier rule changed the words.
    Preempted(RuleRef),
    /// It matches only after this later rule.
    TooEarly(RuleRef),
}

impl Obstacle {
    /// What a waiver's match lacks. `word` gives the facts and lemma at a position, and any better name for it.
    pub(super) fn of<'w>(
        waiver: &Waiver,
        captures: &Captures,
        inventory: &Inventory,
        word: impl Fn(usize) -> Option<(&'w Facts, String, Option<&'w str>)>,
    ) -> Option<Self> {
        let written = waiver.written.to_string();
        Some(match &waiver.waived {
            Waived::Test { element, test } => {
                let (facts, lemma, name) =
                    captures.of(*element).filter_map(word).find(|(facts, ..)| !test.holds(facts))?;
                let found = test.finding(facts, &lemma, inventory);
                Self::Test { word: name.map_or(lemma, String::from), wanted: written, found }
            }
            Waived::Context { wanted: false } => Self::Barred(written),
            Waived::Context { .. } | Waived::Sameness => Self::Unmet(written),
        })
    }

    /// `quote` sets off what is in another language.
    pub fn describe(&self, quote: impl Fn(&str) -> String) -> String {
        match self {
            Self::Test { word, wanted, found } => {
                format!("needs {}, but {} has {}", quote(wanted), quote(word), quote(found))
            }
            Self::Unmet(condition) => format!("needs {}", quote(condition)),
            Self::Barred(context) => format!("is stopped by {}", quote(context)),
            Self::Preempted(by) => format!("matched until {} ran before it", quote(&by.name)),
            Self::TooEarly(after) => format!("matches only after {}, which runs later", quote(&after.name)),
        }
    }
}

/// A word as the first transfer rule sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleWord {
    pub tokens: Range<usize>,
    pub lemma: String,
    pub pos: String,
}

impl Worker<'_> {
    /// The nearest first, and each rule once for a word.
    pub fn near_misses(&mut self, text: &str) -> Vec<NearMiss> {
        self.misses(text, |_| true, true)
    }

    pub fn near_misses_of(&mut self, text: &str, is_wanted: impl Fn(&Rule) -> bool) -> Vec<NearMiss> {
        self.misses(text, is_wanted, false)
    }

    fn misses(&mut self, text: &str, is_wanted: impl Fn(&Rule) -> bool, with_senses: bool) -> Vec<NearMiss> {
        let (mut misses, mut first_token) = (Vec::new(), 0);
        let (strategy, off) = (self.translator.strategy(), self.steering.rules_off.clone());
        let rules = self.translator.pair().transfer.iter().enumerate();
        let rules = rules
            .filter(|(_, rule)| is_wanted(rule) && strategy.uses_rule(rule) && !off.contains(&rule.name));
        let rules: Vec<_> = rules.map(|(number, rule)| (number, rule, rule.pattern.waivers())).collect();
        let tagger = self.translator.pair().tagger.iter().filter(|_| self.translator.parser().is_none());
        let tagger = tagger.filter(|rule| is_wanted(rule) && !off.contains(&rule.name));
        let tagger: Vec<_> = tagger.map(|rule| (rule, rule.pattern.waivers())).collect();
        self.with_history(text, |explainer| {
            misses.extend(explainer.tagger_misses(&tagger, first_token));
            if with_senses {
                misses.extend(explainer.sense_misses(first_token));
            }
            for (number, rule, waivers) in &rules {
                Search { explainer, rule, number: *number, first_token }.run(waivers, &mut misses);
            }
            first_token += explainer.tokens.len();
        });
        misses.sort_by_key(|miss| Reverse((miss.rule.author == Author::User, miss.nearness)));
        misses
    }

    pub fn rule_words(&mut self, text: &str) -> Vec<RuleWord> {
        let (mut words, mut first_token) = (Vec::new(), 0);
        self.with_history(text, |explainer| {
            words.extend(explainer.history[0].words.iter().map(|word| RuleWord {
                tokens: shifted(word.tokens, first_token),
                lemma: lemma(word),
                pos: explainer.pair.inventory.pos_name(word.facts.pos).into(),
            }));
            first_token += explainer.tokens.len();
        });
        words
    }

    fn with_history(&mut self, text: &str, mut visit: impl FnMut(&Explainer)) {
        self.keeps_history = true;
        self.sentences(text, |_, sentence| visit(&sentence.explainer));
        self.keeps_history = false;
    }
}

pub(super) fn shifted(tokens: Tokens, first_token: usize) -> Range<usize> {
    tokens.range().start + first_token..tokens.range().end + first_token
}

/// As rules test it.
fn lemma(word: &Word) -> String {
    let of_entry = word.senses.first().filter(|entry| entry.is_multiword()).map(|entry| &entry.lemma);
    let own = of_entry.or(word.part.map(|part| &part.lemma)).map(ToString::to_string);
    word.given.map(|phrase| phrase.text()).or(own).unwrap_or_default()
}

fn matched(pattern: &Pattern, words: &[&Word], position: usize) -> Option<Captures> {
    let view = View::whole(words);
    if pattern.is_tree {
        match_tree(pattern, &view, position).map(|(_, captures)| captures)
    } else {
        match_at(pattern, &view, position).map(|(_, captures)| captures)
    }
}

struct Search<'a> {
    explainer: &'a Explainer<'a>,
    rule: &'a Rule,
    /// Its place among the transfer rules.
    number: usize,
    first_token: usize,
}

impl Search<'_> {
    fn run(&self, waivers: &[Waiver], misses: &mut Vec<NearMiss>) {
        let (history, pattern) = (self.explainer.history, &self.rule.pattern);
        let turn = history.partition_point(|pass| pass.rule < Some(self.number)) - 1;
        let words = &history[turn].words[..];
        let fired = self.matches(pattern, words).flat_map(|captures| self.tokens(words, &captures));
        let (fired, mut found): (Vec<_>, Vec<NearMiss>) = (fired.collect(), Vec::new());
        let mut add = |tokens: Vec<Range<usize>>, obstacle, nearness| {
            let is_new = |tokens: &Range<usize>| {
                !fired.contains(tokens) && found.iter().all(|known| !known.tokens.contains(tokens))
            };
            if tokens.iter().all(is_new) {
                found.push(NearMiss {
                    rule: rule_ref(self.rule),
                    near: Near::Transfer,
                    tokens,
                    obstacle,
                    nearness,
                });
            }
        };
        let maker = |pass: &Pass| pass.rule.map(|rule| rule_ref(&self.explainer.pair.transfer[rule]));
        let earlier =
            history[..=turn].windows(2).rev().map(|two| (&two[0], maker(&two[1]).map(Obstacle::Preempted)));
        // The built-in rules are in the order that they were meant to have, so what they match later is chance.
        let later = history[turn + 1..]
            .iter()
            .filter(|pass| self.rule.author == Author::User && pass.rule != Some(self.number));
        for (pass, obstacle) in earlier.chain(later.map(|pass| (pass, maker(pass).map(Obstacle::TooEarly)))) {
            for (captures, obstacle) in self.matches(pattern, &pass.words).zip(obstacle.iter().cycle()) {
                add(self.tokens(&pass.words, &captures), obstacle.clone(), OUT_OF_TURN);
            }
        }
        for waiver in waivers {
            for captures in self.matches(&waiver.pattern, words) {
                if let Some(obstacle) = self.obstacle(waiver, words, &captures) {
                    add(self.tokens(words, &captures), obstacle, waiver.nearness);
                }
            }
        }
        misses.append(&mut found);
    }

    fn matches<'w>(&self, pattern: &'w Pattern, words: &'w [&Word]) -> impl Iterator<Item = Captures> + 'w {
        (0..words.len()).filter_map(move |position| matched(pattern, words, position))
    }

    fn tokens(&self, words: &[&Word], captures: &Captures) -> Vec<Range<usize>> {
        let taken = self.rule.pattern.elements.iter().flat_map(|element| match element {
            Element::Words { index, least: 1.., .. } => &words[captures.of(*index)],
            _ => &[],
        });
        let mut tokens: Vec<_> = taken.map(|word| shifted(word.tokens, self.first_token)).collect();
        tokens.sort_by_key(|tokens| tokens.start);
        tokens.dedup();
        tokens
    }

    fn obstacle(&self, waiver: &Waiver, words: &[&Word], captures: &Captures) -> Option<Obstacle> {
        Obstacle::of(waiver, captures, &self.explainer.pair.inventory, |position| {
            let word = words[position];
            Some((&word.facts, lemma(word), word.part.map(|_| self.explainer.sentence.covered(word.tokens))))
        })
    }
}
