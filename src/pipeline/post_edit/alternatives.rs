//! The other translations of one word of a target text, each inflected for its place.

use super::align::{Alignment, Extent};
use super::drafted::{DECISIVE, Draft, DraftedWord, Finish, phrase_of};
use super::is_segment;
use crate::grammar::pattern::Origin;
use crate::pipeline::Worker;
use crate::pipeline::source::Source;
use crate::text::{Span, TokenKind, tokenise};

const MOST: usize = 12;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alternatives {
    /// What they replace in the target text.
    pub span: Span,
    /// What they translate in the source.
    pub source: Span,
    /// The best first, without the one that stands there.
    pub choices: Vec<Alternative>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alternative {
    pub text: String,
    pub lemma: String,
    /// That of its dictionary entry.
    pub note: String,
}

impl Worker<'_> {
    /// Each token of anyone's translation, with the source words that it most likely translates.
    pub(in crate::pipeline) fn sources_of_words(
        &mut self,
        source: &str,
        target: &str,
    ) -> Vec<(Span, Option<Span>)> {
        if !is_segment(source) || !is_segment(target) {
            return tokenise(target).map(|token| (token.span, None)).collect();
        }
        let draft = self.drafted(source, Finish::AsSearched, |offered| offered.word_by_word());
        let alignment = Alignment::new(self.translator(), &draft, target, Extent::Whole);
        let source_of = |edited| alignment.likeliest_for(edited).map(|drafted| draft.words[drafted].source);
        alignment.edit.iter().enumerate().map(|(edited, word)| (word.span, source_of(edited))).collect()
    }

    /// For the word at a byte of `target`, which may have been edited. `None` if it leads back to no source word.
    pub fn alternatives(&mut self, source: &str, target: &str, byte: usize) -> Option<Alternatives> {
        (is_segment(source) && is_segment(target)).then_some(())?;
        let (translator, mut offers) = (self.translator(), Vec::new());
        let draft = self.drafted(source, Finish::AsSearched, |offered| {
            if let Some(phrase) = phrase_of(&translator.pair().target, offered.translation) {
                let note = match offered.translation {
                    Source::Entry(entry) => entry.fields.note.to_string(),
                    _ => String::new(),
                };
                let word = (offered.source, offered.word.facts.origin == Origin::Inserted);
                let choice = Alternative { text: String::new(), lemma: phrase.text(), note };
                offers.push((word, offered.estimate, offered.translation.address(), choice));
            }
            offered.word_by_word()
        });
        let alignment = Alignment::new(translator, &draft, target, Extent::Whole);
        let is_at = |span: Span| (span.start_byte..=span.end_byte).contains(&byte);
        let at_byte = (0..alignment.edit.len()).filter(|&word| is_at(alignment.edit[word].span));
        let place = at_byte.max_by_key(|&word| alignment.edit[word].kind == TokenKind::Word)?;
        let word = &draft.words[alignment.likeliest_for(place)?];
        let is_own = |other: &usize| {
            (draft.words[*other].source, draft.words[*other].translation) == (word.source, word.translation)
        };
        let belongs = |edited: &usize| alignment.backward[*edited].as_ref().is_some_and(is_own);
        let first = (0..place).rev().take_while(belongs).last().unwrap_or(place);
        let last = (place..alignment.edit.len()).take_while(belongs).last().unwrap_or(place);
        let span = Span { end_byte: alignment.edit[last].span.end_byte, ..alignment.edit[first].span };

        offers.retain(|(own, ..)| *own == (word.source, word.is_inserted));
        offers.sort_by(|a, b| b.1.total_cmp(&a.1));
        let (mut tried, mut choices) = (Vec::new(), Vec::<Alternative>::new());
        for (_, _, address, choice) in offers {
            if tried.len() == MOST || tried.contains(&choice.lemma) {
                continue;
            }
            tried.push(choice.lemma.clone());
            // The search inflects it, just as if it had been the best.
            let forced = self.drafted(source, Finish::AsSearched, |offered| {
                let is_it = offered.source == word.source && offered.translation.address() == address;
                if is_it { DECISIVE } else { offered.word_by_word() }
            });
            let text = written_for(&forced, word.source, address).filter(|text| *text != span.of(target));
            if let Some(text) = text.filter(|text| choices.iter().all(|known| known.text != *text)) {
                choices.push(Alternative { text: text.into(), ..choice });
            }
        }
        Some(Alternatives { span, source: word.source, choices })
    }
}

fn written_for(draft: &Draft, source: Span, translation: usize) -> Option<&str> {
    let is_own = |word: &&DraftedWord| (word.source, word.translation) == (source, translation);
    let mut own =
        draft.words.iter().skip_while(|word| !is_own(word)).take_while(is_own).map(|it| it.spelled.span);
    let first = own.next()?;
    Some(&draft.text[first.start_byte..own.last().unwrap_or(first).end_byte])
}
