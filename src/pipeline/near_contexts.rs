//! The tagger rules and the senses whose contexts nearly held.

use super::explain::{Explainer, rule_ref};
use super::matching::{View, match_at};
use super::near_misses::{Near, NearMiss, Obstacle, shifted};
use super::reading::Part;
use super::tag::Weighed;
use super::trace::RuleRef;
use crate::grammar::pattern::Waiver;
use crate::grammar::rules::Rule;

impl Explainer<'_> {
    /// Only those that would have made another reading the best. `rules` are the tagger's.
    pub(super) fn tagger_misses(&self, rules: &[(&Rule, Vec<Waiver>)], first_token: usize) -> Vec<NearMiss> {
        let chosen = |token: usize| match self.tagged[token].first() {
            Some(best) => self.tokens[token].readings[best.reading].parts().collect(),
            None => vec![&self.tokens[token].as_typed],
        };
        let (parts, mut misses): (Vec<Vec<&Part>>, _) =
            ((0..self.tokens.len()).map(chosen).collect(), Vec::new());
        for (token, tagged) in self.tagged.iter().enumerate().filter(|(_, tagged)| tagged.len() > 1) {
            let (before, after) = (parts[..token].concat(), parts[token + 1..].concat());
            let miss = |(rule, waivers): &(&Rule, Vec<Waiver>)| {
                let would_decide = |(rank, weighed): &(usize, &Weighed)| {
                    let has_fired =
                        weighed.rules.iter().any(|&it| self.pair.tagger[it as usize].name == rule.name);
                    let score = weighed.score + rule.weight;
                    !has_fired && if *rank == 0 { score < tagged[1].score } else { score > tagged[0].score }
                };
                tagged.iter().enumerate().filter(would_decide).find_map(|(_, weighed)| {
                    let middle: Vec<_> = self.tokens[token].readings[weighed.reading].parts().collect();
                    let view = View { before: &before, middle: &middle, after: &after };
                    let word =
                        |position| view.get(position).map(|part| (&part.facts, part.lemma.to_string(), None));
                    waivers.iter().find_map(|waiver| {
                        let mut positions = before.len()..before.len() + middle.len();
                        let (_, captures) = positions.find_map(|at| match_at(&waiver.pattern, &view, at))?;
                        // A rule about another kind of word did not come near.
                        (!waiver.is_of_first_word()).then_some(())?;
                        Some(NearMiss {
                            rule: rule_ref(rule),
                            near: Near::Tagger,
                            tokens: std::iter::once(first_token + token..first_token + token + 1).collect(),
                            obstacle: Obstacle::of(waiver, &captures, &self.pair.inventory, word)?,
                            nearness: waiver.nearness,
                        })
                    })
                })
            };
            misses.extend(rules.iter().filter_map(miss));
        }
        misses
    }

    /// The entries of the words as they were read, whose conditions failed.
    pub(super) fn sense_misses(&self, first_token: usize) -> Vec<NearMiss> {
        let (words, mut misses) = (&self.history[0].words, Vec::new());
        let view = View::whole(words);
        for (position, word) in words.iter().enumerate() {
            let is_alone = word.senses.iter().all(|entry| !entry.is_multiword());
            for entry in word.part.filter(|_| is_alone).into_iter().flat_map(|part| &part.senses) {
                if entry.when.as_ref().is_none_or(|when| match_at(when, &view, position).is_some()) {
                    continue;
                }
                let fields = &entry.fields;
                misses.push(NearMiss {
                    rule: RuleRef {
                        name: format!("{} → {}", fields.source, fields.target),
                        note: fields.note.to_string(),
                        location: self.pair.dictionary.location(entry),
                        author: entry.author,
                        is_tree: false,
                    },
                    near: Near::Sense(fields.clone().into()),
                    tokens: vec![shifted(word.tokens, first_token)],
                    obstacle: Obstacle::Unmet(fields.when.to_string()),
                    nearness: 0,
                });
            }
        }
        misses
    }
}
