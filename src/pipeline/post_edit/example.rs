//! Adapts the translation of a like sentence, as a three-way merge: whatever differs between the engine's
//! drafts of the two sentences is changed in the translation, and the rest of it stays as it was written.

use std::ops::Range;

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::align::{Alignment, Extent};
use super::drafted::{Draft, DraftedWord, Finish};
use super::is_segment;
use crate::pipeline::Worker;
use crate::text::{TokenKind, with_digits, zero_of};

impl Worker<'_> {
    /// `None` if some difference has no sure place in the example's translation.
    pub fn adapt(&mut self, source: &str, example: &str, translation: &str) -> Option<String> {
        [source, example, translation].into_iter().all(is_segment).then_some(())?;
        // The drafts then use the example's own words, and inflect them for the new sentence.
        let translator = self.translator().having_learned_also(example, translation);
        let mut worker = translator.worker();
        let [old, new] =
            [example, source].map(|text| worker.drafted(text, Finish::AsSearched, |it| it.word_by_word()));
        let alignment = Alignment::new(&translator, &old, translation, Extent::Whole);
        let [old_words, new_words] =
            [&old, &new].map(|draft| draft.words.iter().map(|word| &word.spelled.text).collect::<Vec<_>>());
        let mut changes: Vec<(Range<usize>, Range<usize>)> = Vec::new();
        for change in capture_diff_slices(Algorithm::Myers, &old_words, &new_words) {
            let (tag, was, is) = change.as_tag_tuple();
            let is_reworded =
                || has_same_sources(&old.words[was.clone()], example, &new.words[is.clone()], source);
            // A content word with no counterpart may be inside the word that is about to be replaced.
            let is_absorbed = |word: usize| alignment.forward.get(word) == Some(&None) && old.is_anchor(word);
            if tag == DiffTag::Equal {
                continue;
            } else if !was.is_empty()
                && [was.start.wrapping_sub(1), was.end].into_iter().any(is_absorbed)
                && !is_reworded()
            {
                return None;
            } else if let Some(place) = alignment.place_of(&was) {
                changes.push((place, is));
            } else if was.len() == is.len() && was.clone().all(|word| alignment.forward[word].is_some()) {
                let places = was.filter_map(|word| alignment.forward[word]);
                changes.extend(places.zip(is).map(|(place, word)| (place..place + 1, word..word + 1)));
            } else if !is_reworded() {
                return None;
            }
        }
        changes.sort_by_key(|(place, _)| (place.start, place.end));
        let is_apart = changes.windows(2).all(|pair| pair[0].0.end <= pair[1].0.start);
        // Drafts that are alike say nothing of a difference that the engine does not translate.
        is_apart.then(|| alignment.patched(translation, &new, &changes)).filter(|text| {
            let is_accounted_for = old.text != new.text || word_count(example) == word_count(source);
            is_accounted_for && has_literals_of(text, &new, translation, &old)
        })
    }
}

fn word_count(text: &str) -> usize {
    crate::text::tokenise(text).filter(|token| token.kind == TokenKind::Word).count()
}

/// Whether two wordings are of the same source words, and differ in neither negation nor content.
fn has_same_sources(old: &[DraftedWord], old_source: &str, new: &[DraftedWord], new_source: &str) -> bool {
    fn sources<'a>(words: &[DraftedWord], source: &'a str) -> Vec<(&'a str, bool)> {
        let own = words.iter().filter(|word| !word.is_inserted || word.spelled.is_negative);
        let mut sources: Vec<_> =
            own.map(|word| (word.source.of(source), word.spelled.is_negative)).collect();
        sources.dedup();
        sources
    }
    sources(old, old_source) == sources(new, new_source)
}

/// Whether every number and address has come and gone in the translation as it did in the drafts.
fn has_literals_of(adapted: &str, new: &Draft, translation: &str, old: &Draft) -> bool {
    let count = |text: &str, literal: &str| {
        let tokens = crate::text::tokenise(text);
        tokens.filter(|token| with_digits(token.span.of(text), '0') == literal).count()
    };
    let literals = old.words.iter().chain(&new.words).filter(|word| word.spelled.is_literal());
    literals.map(|word| with_digits(&word.spelled.text, '0')).all(|literal| {
        count(adapted, &literal) + count(&old.text, &literal)
            == count(translation, &literal) + count(&new.text, &literal)
    })
}

impl Alignment<'_> {
    /// The edited words that stand for a stretch of the draft, or the place where an empty one lies.
    fn place_of(&self, stretch: &Range<usize>) -> Option<Range<usize>> {
        if stretch.is_empty() {
            // A new word goes with the content word that follows it, if there is one.
            let next = self.forward.get(stretch.start).copied().unwrap_or(Some(self.edit.len()));
            let previous = stretch.start.checked_sub(1).map_or(Some(0), |it| Some(self.forward[it]? + 1));
            let leads = stretch.start < self.forward.len() && self.draft.is_anchor(stretch.start);
            return if leads { next.or(previous) } else { previous.or(next) }.map(|place| place..place);
        }
        let is_all_found = self.forward[stretch.clone()].iter().all(Option::is_some);
        let hull = self.hull(stretch).filter(|hull| is_all_found && self.is_only_from(hull, stretch));
        let is_guessed = self.guesses.iter().any(|guess| stretch.contains(&guess.drafted));
        // A guessed counterpart may be several words.
        let between = self.between_neighbours(stretch).filter(|gap| gap.len() <= stretch.len() + 2);
        if is_guessed { between.or(hull) } else { hull.or(between) }
    }

    /// The translation, with the words at each place replaced by some of a new draft's.
    fn patched(&self, translation: &str, new: &Draft, changes: &[(Range<usize>, Range<usize>)]) -> String {
        let number = self.edit.iter().find(|word| word.kind == TokenKind::Number);
        let zero = number.and_then(|number| number.text.chars().find_map(zero_of));
        let end_before = |place: usize| place.checked_sub(1).map_or(0, |it| self.edit[it].span.end_byte);
        let (mut text, mut done_bytes) = (String::new(), 0);
        for (place, words) in changes {
            let start = if place.is_empty() || words.is_empty() {
                end_before(place.start)
            } else {
                self.edit[place.start].span.start_byte
            };
            text += &translation[done_bytes..start.max(done_bytes)];
            done_bytes = end_before(place.end).max(done_bytes);
            for index in words.clone() {
                let word = &new.words[index].spelled;
                if (index > words.start || place.is_empty()) && !text.is_empty() {
                    let previous = index.checked_sub(1).map(|it| new.words[it].spelled.span.end_byte);
                    text += previous.map_or(" ", |end| &new.text[end..word.span.start_byte]);
                }
                match zero.filter(|_| word.kind == TokenKind::Number) {
                    Some(zero) => text += &with_digits(&word.text, zero),
                    None => text += &word.text,
                }
            }
            if place.end == 0 && !words.is_empty() {
                text.push(' ');
            }
        }
        (text + &translation[done_bytes..]).trim().into()
    }
}
