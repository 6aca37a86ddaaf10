//! A candidate seen clause by clause: how the source splits, what each part became, and how the parts are joined.

use std::fmt;

use super::trace::{Candidate, RuleRef, TargetWord, Trace};
use crate::grammar::structure::{Node, Structure, StructureRules};

/// A word of a clause, or the place of a clause under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    /// An index into the trace's tokens, or into the candidate's words.
    Word(usize),
    Clause(usize),
}

pub struct ClauseSteps<'c> {
    /// Of tokens.
    pub split: Vec<Slot>,
    /// Of target words.
    pub translated: Vec<Slot>,
    /// Its target words, with those of the clauses under it.
    pub joined: Vec<usize>,
    /// The rules that deleted a connective, or rewrote two of these: one, its head, and the word that it hangs from.
    pub joined_by: Vec<&'c RuleRef>,
}

impl Trace {
    pub(super) fn find_structure(&self, rules: &StructureRules) -> Structure {
        let node = |token: usize| {
            let (syntax, pos) = (self.tokens[token].syntax.as_ref()?, &self.tokens[token].readings[0].pos);
            let form = self.typed(token);
            Some(Node { form, pos, fine: &syntax.penn, relation: &syntax.relation, head: syntax.head })
        };
        let nodes: Option<Vec<_>> = (0..self.tokens.len()).map(node).collect();
        nodes.map(|nodes| rules.apply(&nodes)).unwrap_or_default()
    }

    /// For each of the structure's clauses.
    pub fn clause_steps<'c>(&self, candidate: &'c Candidate) -> Vec<ClauseSteps<'c>> {
        let structure = &self.structure;
        let of_tokens: Vec<_> = (0..self.tokens.len()).map(|token| structure.clause_of(token)).collect();
        let of_words: Vec<_> = candidate.words.iter().map(|word| of_tokens[self.top(word)]).collect();
        let steps = |clause: usize| {
            let slot = |(place, owner): (usize, &Option<usize>)| match (*owner)? {
                owner if owner == clause => Some(Slot::Word(place)),
                owner => {
                    let mut above = structure.ancestry(owner);
                    above.find(|&inner| structure.clauses[inner].parent == Some(clause)).map(Slot::Clause)
                }
            };
            let slots = |owners: &[Option<usize>]| {
                let mut slots: Vec<_> = owners.iter().enumerate().filter_map(slot).collect();
                slots.dedup();
                slots
            };
            ClauseSteps {
                split: slots(&of_tokens),
                translated: slots(&of_words),
                joined: (0..of_words.len()).filter(|&word| slot((word, &of_words[word])).is_some()).collect(),
                joined_by: self.joining_rules(candidate, clause),
            }
        };
        (0..structure.clauses.len()).map(steps).collect()
    }

    /// The token of a word that the others, if it has several, hang from.
    fn top(&self, word: &TargetWord) -> usize {
        let head = |token: usize| self.tokens[token].syntax.as_ref()?.head;
        let is_top = |&token: &usize| head(token).is_none_or(|head| !word.tokens.contains(&head));
        word.tokens.clone().rfind(is_top).unwrap_or(word.tokens.start)
    }

    fn joining_rules<'c>(&self, candidate: &'c Candidate, clause: usize) -> Vec<&'c RuleRef> {
        let clause = &self.structure.clauses[clause];
        let Some(above) = self.tokens[clause.head].syntax.as_ref().and_then(|syntax| syntax.head) else {
            return Vec::new();
        };
        let touches =
            |rule: &RuleRef, token: usize| candidate.touched_by(rule).any(|tokens| tokens.contains(&token));
        let joins = |rule: &&RuleRef| {
            let is_deleted =
                |token| candidate.deletions.iter().any(|it| it.rule == **rule && it.tokens.contains(token));
            let [at_head, at_above] = [clause.head, above].map(|token| touches(rule, token));
            clause
                .connectives
                .iter()
                .any(|token| is_deleted(token) || (touches(rule, *token) && (at_head || at_above)))
                || (at_head && at_above && rule.is_tree)
        };
        candidate.rules().into_iter().filter(joins).collect()
    }
}

impl Slot {
    /// A clause's place is written as its number from 1, in brackets.
    pub fn write<'w>(self, word: impl Fn(usize) -> &'w str) -> impl fmt::Display {
        fmt::from_fn(move |f| match self {
            Self::Word(index) => f.write_str(word(index)),
            Self::Clause(index) => write!(f, "[{}]", index + 1),
        })
    }
}
