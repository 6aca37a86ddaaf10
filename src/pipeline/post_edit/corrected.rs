//! Turns the words that a post-edit corrected into dictionary entries.

use super::align::{Alignment, Extent};
use super::drafted::Finish;
use super::is_segment;
use super::wording::is_same_wording;
use crate::grammar::{EntryFields, Pos};
use crate::pipeline::Worker;
use crate::text::Span;

/// A wording that is less surely the word's is not offered.
const LEAST_PROBABILITY: f32 = 0.5;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CorrectedWord {
    /// Both sides are lemmas, so it holds in all the word's forms.
    pub entry: EntryFields,
    pub source: Span,
    /// Its place in the post-edit.
    pub target: Span,
    /// What the engine wrote.
    pub replaced: String,
}

impl Worker<'_> {
    /// The content words to which a post-edit gave another lemma than the dictionary and the corpora do.
    pub fn corrected_words(&mut self, source: &str, post_edit: &str) -> Vec<CorrectedWord> {
        if !is_segment(source) || !is_segment(post_edit) {
            return Vec::new();
        }
        let translator = self.translator().untaught();
        let draft = translator.worker().drafted(source, Finish::AsSearched, |offered| offered.word_by_word());
        let (pair, alignment) =
            (translator.pair(), Alignment::new(&translator, &draft, post_edit, Extent::Whole));
        let mut corrected: Vec<CorrectedWord> = Vec::new();
        for term in &draft.terms {
            let Some(wording) = alignment.wordings(&pair.target, term).into_iter().next() else { continue };
            let (drafted, edited) = (&draft.words[term.words.clone()], &alignment.edit[wording.words]);
            let is_kept = term.chosen.as_ref().is_some_and(|chosen| is_same_wording(chosen, &wording.phrase))
                || drafted.iter().map(|word| word.spelled.key).eq(edited.iter().map(|word| word.key));
            if is_kept || wording.probability < LEAST_PROBABILITY {
                continue;
            }
            let new_entry = || {
                let target_pos = wording.phrase.head().pos.unwrap_or(term.pos);
                let source_pos = if term.pos == Pos::OTHER { target_pos } else { term.pos };
                let [from, to] = [source_pos, target_pos].map(|pos| pair.inventory.pos_name(pos));
                EntryFields {
                    source: term.headword.clone(),
                    target: wording.phrase.text().into(),
                    pos: if from == to { from.into() } else { format!("{from}>{to}").into() },
                    ..EntryFields::default()
                }
            };
            let listed = term.known.iter().filter(|(phrase, _)| is_same_wording(phrase, &wording.phrase));
            let entry = { listed }.find_map(|(_, entry)| entry.clone()).unwrap_or_else(new_entry);
            if corrected.iter().all(|known| known.entry != entry) {
                let replaced =
                    drafted[0].spelled.span.start_byte..drafted[drafted.len() - 1].spelled.span.end_byte;
                corrected.push(CorrectedWord {
                    entry,
                    source: term.source,
                    target: Span { end_byte: edited[edited.len() - 1].span.end_byte, ..edited[0].span },
                    replaced: draft.text[replaced].into(),
                });
            }
        }
        corrected.sort_by_key(|word| word.target.start_byte);
        corrected
    }
}
