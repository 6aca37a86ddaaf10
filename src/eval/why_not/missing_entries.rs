//! Guessing which source word a wanted word should translate, and the entry for that.

use std::ops::Range;

use super::unreached::{Inquiry, Missing, Surplus};
use super::{Cause, Fix, Loss};
use crate::grammar::morphology::Analysis;
use crate::grammar::{EntryFields, Pair, PhraseHead, Pos};
use crate::pipeline::Trace;
use crate::pipeline::nearest::likeness;
use crate::pipeline::trace::Origin;

/// The most wanted words that are offered as one entry.
const LONGEST_PHRASE: usize = 3;

impl<'a> Inquiry<'a> {
    /// Pairs wanted words with the source words that gave surplus ones, the likeliest pair first. Several wanted
    /// words in the place of one are a phrase.
    pub(super) fn missing_entries(&self, missing: &[Missing], surplus: &mut Vec<Surplus<'a>>) -> Vec<Loss> {
        let is_translation = |(_, word): &&Surplus| word.origin != Origin::Inserted;
        let mut wanted: Vec<&[Missing]> = Vec::new();
        for run in missing.chunk_by(|a, b| a.odd.gap == b.odd.gap) {
            let here = surplus.iter().filter(is_translation).filter(|(odd, _)| odd.gap == run[0].odd.gap);
            let mut here: Vec<_> = here.map(|(_, word)| &word.tokens).collect();
            here.dedup();
            wanted.extend(run.chunks(if here.len() == 1 && run.len() <= LONGEST_PHRASE {
                run.len()
            } else {
                1
            }));
        }
        let mut pairs: Vec<_> = (0..wanted.len())
            .flat_map(|index| surplus.iter().filter(is_translation).map(move |&written| (index, written)))
            .filter_map(|(index, written)| {
                Some((self.fit(wanted[index], written)?, index, &written.1.tokens))
            })
            .collect();
        pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut sources: Vec<Option<&Range<usize>>> = vec![None; wanted.len()];
        for (_, index, tokens) in pairs {
            if sources[index].is_none() && !sources.contains(&Some(tokens)) {
                sources[index] = Some(tokens);
            }
        }
        surplus.retain(|(_, word)| word.origin == Origin::Inserted || !sources.contains(&Some(&word.tokens)));
        let loss = |(words, source): (&[Missing], Option<&Range<usize>>)| {
            let text = words.iter().map(|word| word.odd.text).collect::<Vec<_>>().join(" ");
            let (cause, fix) = match source {
                Some(tokens) => (Cause::MissingEntry, Fix::Enter(self.entry(tokens, words))),
                None => (Cause::NotInserted, Fix::DraftRule(0..self.trace.tokens.len())),
            };
            Loss::new(self.trace, source.cloned().unwrap_or_default(), &text, cause, vec![fix])
        };
        wanted.into_iter().zip(sources).map(loss).collect()
    }

    /// How likely it is that some words were wanted in the place of another. `None` if it is too unlikely.
    fn fit(&self, words: &[Missing], (odd, written): Surplus) -> Option<f32> {
        let own = self.pair.inventory.find_pos(&written.pos);
        let tags = || words.iter().flat_map(|word| &word.analyses).map(|it| it.lexeme.pos);
        let is_unknown = self.trace.tokens[written.tokens.start].is_unknown();
        let (is_in_place, has_its_tag) = (odd.gap == words[0].odd.gap, tags().any(|pos| Some(pos) == own));
        let may_be_content =
            words.iter().any(|word| word.analyses.iter().all(|it| it.lexeme.pos.is_content()));
        let is_like_in_kind = may_be_content == (is_unknown || own.is_some_and(Pos::is_content));
        let signs = [is_in_place, has_its_tag, is_unknown].map(f32::from).iter().sum::<f32>();
        (has_its_tag || (is_like_in_kind && signs > 0.0))
            .then(|| signs + likeness(&odd.loose, &words[0].odd.loose))
    }

    pub(super) fn entry(&self, tokens: &Range<usize>, words: &[Missing]) -> EntryFields {
        entry(self.pair, self.trace, tokens, words.iter().map(|word| word.odd.text).collect())
    }
}

/// An entry that gives some words for some tokens. It is between lemmas, so that it inflects.
pub(super) fn entry(pair: &Pair, trace: &Trace, tokens: &Range<usize>, words: Vec<&str>) -> EntryFields {
    let (token, inventory) = (&trace.tokens[tokens.start], &pair.inventory);
    let reading = &token.readings[0];
    let head = if pair.target.manifest.phrase_head == PhraseHead::Last { words.len() - 1 } else { 0 };
    let rank =
        |it: &Analysis| (inventory.pos_name(it.lexeme.pos) != reading.pos, !it.is_exact, it.affix_count);
    let lexeme = pair.target.analyse(words[head], None).into_iter().min_by_key(rank).map(|it| it.lexeme);
    let mut target: Vec<&str> = words;
    if let Some(lexeme) = &lexeme {
        target[head] = &lexeme.lemma;
    }
    let target_pos = lexeme.as_ref().map(|lexeme| inventory.pos_name(lexeme.pos));
    let (source, pos) = if tokens.len() > 1 || (token.is_unknown() && token.syntax.is_none()) {
        let source = if tokens.len() > 1 { trace.covered(tokens) } else { &reading.spelling };
        (source, target_pos.unwrap_or_default().to_owned())
    } else {
        let other = target_pos.filter(|pos| *pos != reading.pos).map(|pos| format!(">{pos}"));
        (&*reading.lemma, reading.pos.clone() + &other.unwrap_or_default())
    };
    EntryFields::from_cells([source, &target.join(" "), &pos, "", "", "", ""])
}
