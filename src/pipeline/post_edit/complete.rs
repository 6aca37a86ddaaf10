//! Completes a translation from the beginning that the translator has typed.

use super::align::{Alignment, Extent};
use super::drafted::{Draft, Finish, Offered};
use super::is_segment;
use super::spelled::Spelled;
use crate::pipeline::{Translator, Worker};
use crate::text::{Span, TokenKind};

/// Enough to outweigh the models' preference among a word's translations, and too little to break an agreement twice.
const TYPED: f32 = 8.0;
/// A word that is begun is looked for among the translations of so many of the words that are left.
const NEXT_WORDS: usize = 4;

impl Worker<'_> {
    /// What to append to `prefix`, with any space. The search is steered to the words that were typed, so that
    /// the rest agrees with them, and whatever they already translate is left out.
    pub fn complete(&mut self, source: &str, prefix: &str) -> String {
        if !is_segment(source) || !(prefix.trim().is_empty() || is_segment(prefix)) {
            return String::new();
        }
        let translator = self.translator();
        let folding = translator.pair().target.folding();
        let typed = Spelled::all(&translator.pair().target, prefix);
        let begun =
            typed.last().filter(|last| last.kind == TokenKind::Word && last.span.end_byte == prefix.len());
        let for_typed = |offered: &Offered| {
            let is_typed = |word: &str| {
                let key = folding.key(word);
                typed.iter().any(|typed| typed.is_content && typed.key == key)
            };
            if offered.words().any(is_typed) { TYPED } else { 0.0 }
        };
        let draft = self.drafted(source, Finish::Revised, for_typed);
        if let Some(rest) = draft.text.strip_prefix(prefix) {
            return rest.into();
        }
        if let Some(begun) = begun {
            let before = &prefix[..begun.span.start_byte];
            let left = words_left(translator, &draft, before);
            let next = &left[..left.len().min(NEXT_WORDS)];
            if let Some(rest) = finish_word(&draft, &left, NEXT_WORDS, &begun.text) {
                return rest;
            }
            let sources: Vec<Span> = next.iter().map(|&word| draft.words[word].source).collect();
            let other = self.drafted(source, Finish::AsSearched, |offered| {
                let is_begun =
                    offered.words().next().is_some_and(|word| word.starts_with(begun.text.as_str()));
                let nearness =
                    sources.iter().position(|source| *source == offered.source).filter(|_| is_begun);
                for_typed(offered) + nearness.map_or(0.0, |place| TYPED - place as f32)
            });
            let rest = finish_word(&other, &words_left(translator, &other, before), NEXT_WORDS, &begun.text);
            if let Some(rest) = rest.or_else(|| finish_word(&draft, &left, left.len(), &begun.text)) {
                return rest;
            }
        }
        let rest = written(&draft, &words_left(translator, &draft, prefix));
        let needs_no_space = prefix.is_empty() || prefix.ends_with(char::is_whitespace);
        if needs_no_space { rest.trim_start().into() } else { rest }
    }
}

/// The draft's words that the typed text does not translate yet, in the order in which to offer them.
fn words_left(translator: &Translator, draft: &Draft, typed: &str) -> Vec<usize> {
    let alignment = Alignment::new(translator, draft, typed, Extent::Prefix);
    let is_free = |word: usize| alignment.forward.get(word).is_some_and(Option::is_none);
    let last_linked = alignment.backward.iter().rposition(Option::is_some);
    let mut resume = last_linked.and_then(|last| alignment.backward[last]).map_or(0, |word| word + 1);
    // Words of the translator's own are taken to replace the draft's next words of their kind.
    for own in &alignment.edit[last_linked.map_or(0, |last| last + 1)..] {
        let is_alike =
            || draft.is_anchor(resume) == own.is_content && draft.words[resume].spelled.kind == own.kind;
        resume += usize::from(is_free(resume) && is_alike());
    }
    // A phrase is left if its content word is, or if the typed text ends inside it.
    let typed_own = (0..last_linked.unwrap_or(0))
        .filter(|&word| alignment.backward[word].is_none() && alignment.edit[word].is_content);
    let (mut replaced, mut is_left) = (typed_own.count(), false);
    let (mut skipped, mut current, mut onward) = (Vec::new(), Vec::new(), Vec::new());
    let phrase_end = (resume..draft.words.len()).find(|&word| draft.is_anchor(word));
    let last_replaced = last_linked.and_then(|last| alignment.backward[last]).map_or(0, |word| word + 1);
    for word in 0..draft.words.len() {
        if draft.is_anchor(word) {
            is_left = is_free(word) && !(last_replaced..resume).contains(&word);
            if is_left && word < resume && replaced > 0 {
                (replaced, is_left) = (replaced - 1, false);
            }
        }
        let is_ending =
            draft.words[word].spelled.kind == TokenKind::Punctuation && word + 1 == draft.words.len();
        match () {
            () if !is_free(word) => {}
            () if word < resume => skipped.extend(is_left.then_some(word)),
            () if phrase_end.is_none_or(|end| word < end) && !is_ending => current.push(word),
            () => onward.extend((is_left || is_ending).then_some(word)),
        }
    }
    [current, skipped, onward].concat()
}

/// Finishes a word as the first of the nearest that begins so. Words that it passes over follow its phrase.
fn finish_word(draft: &Draft, left: &[usize], nearest: usize, begun: &str) -> Option<String> {
    let start =
        left.iter().take(nearest).position(|&word| draft.words[word].spelled.text.starts_with(begun))?;
    let is_trailing =
        |word: &&usize| !draft.is_anchor(**word) && draft.words[**word].spelled.kind == TokenKind::Word;
    let end = start + 1 + left[start + 1..].iter().take_while(is_trailing).count();
    let passed = left[..start].iter().skip_while(|&&word| !draft.is_anchor(word));
    let order: Vec<usize> = left[start..end].iter().chain(passed).chain(&left[end..]).copied().collect();
    Some(written(draft, &order).trim_start().strip_prefix(begun)?.into())
}

/// Each word comes with the space that the draft has before it.
fn written(draft: &Draft, words: &[usize]) -> String {
    let (mut text, mut previous) = (String::new(), None);
    for &index in words {
        let word = &draft.words[index].spelled;
        let gap = index
            .checked_sub(1)
            .map(|it| &draft.text[draft.words[it].spelled.span.end_byte..word.span.start_byte]);
        let keeps_gap = previous == index.checked_sub(1) || word.kind == TokenKind::Punctuation;
        text.extend([gap.filter(|_| keeps_gap).unwrap_or(" "), &word.text]);
        previous = Some(index);
    }
    text
}
