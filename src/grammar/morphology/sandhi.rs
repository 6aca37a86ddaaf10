//! Changes to the end of a word that depend on how the next word starts.

use super::joins::Joins;
use super::parse::Parser;
use crate::grammar::notation::{Block, Words};
use crate::grammar::pattern::parse_values;
use crate::grammar::{Diagnostic, Feature, Features, Parsed, ValueSet};
use crate::text::Text;

/// One kind of word that changes.
#[derive(Clone, Debug, Default)]
struct Trigger {
    /// Any word, if there are none.
    words: Vec<Text>,
    features: Vec<(Feature, ValueSet)>,
}

#[derive(Clone, Debug, Default)]
pub struct Sandhi {
    after: Vec<Trigger>,
    /// A result replaces the end of the first word alone.
    joins: Joins,
}

impl Sandhi {
    /// Whether the word changes before some other.
    pub fn applies_to(&self, word: &str, features: &Features) -> bool {
        let holds = |trigger: &Trigger| {
            (trigger.words.is_empty() || trigger.words.iter().any(|known| known == word))
                && trigger.features.iter().all(|(feature, values)| values.contains(features.get(*feature)))
        };
        self.after.iter().any(holds) && self.joins.0.iter().any(|join| word.ends_with(join.left.as_str()))
    }

    /// The word as it is written before `next`, if that changes it.
    pub fn before(&self, word: &str, next: &str) -> Option<Text> {
        let join = self.joins.find(word, next)?;
        Some([&word[..word.len() - join.left.len()], &join.result].into_iter().collect())
    }

    /// What a word would be on its own, if its end is such a change.
    pub fn undo(&self, written: &str) -> Option<Text> {
        self.joins.0.iter().filter(|join| join.result != join.left).find_map(|join| {
            let start = written.strip_suffix(join.result.as_str()).filter(|start| !start.is_empty())?;
            Some([start, &join.left].into_iter().collect())
        })
    }
}

impl Parser<'_> {
    pub(super) fn sandhi(&mut self, block: &Block, diagnostics: &mut Vec<Diagnostic>) {
        let mut sandhi = Sandhi::default();
        for line in &block.body {
            line.parse(diagnostics, |words| {
                if words.keyword("after") {
                    sandhi.after.push(self.trigger(words)?);
                } else {
                    sandhi.joins.0.extend(self.join(words)?);
                }
                Ok(())
            });
        }
        if !block.body.iter().any(|line| line.words().keyword("after")) {
            sandhi.after.push(Trigger::default());
        }
        self.morphology.sandhi.push(sandhi);
    }

    fn trigger(&mut self, words: &mut Words) -> Parsed<Trigger> {
        let mut trigger = Trigger::default();
        loop {
            if words.starts_with("\"") {
                let listed = words.alternatives("a word")?;
                trigger.words.extend(listed.iter().map(|word| self.morphology.folding.lemma(word)));
            } else {
                let feature = self.inventory.feature(words.word("a feature, or a word in quotes")?)?;
                trigger.features.push((feature, parse_values(words, feature, self.inventory)?));
            }
            if words.is_empty() {
                return Ok(trigger);
            }
        }
    }
}
