//! What a translator wrote for a source word, as lemmas that can be inflected afresh.

use std::ops::Range;

use super::align::Alignment;
use super::drafted::Term;
use super::spelled::Spelled;
use crate::grammar::{Language, Phrase, PhraseHead, Pos};
use crate::text::{Text, TokenKind};

const MAX_WORDS: usize = 4;
/// Neighbouring words that are each guessed this surely to be one word's counterpart are so together.
const LEAST_SHARED_GUESS: f32 = 0.35;

pub(super) struct Wording {
    pub phrase: Phrase,
    /// Its words in the post-edit.
    pub words: Range<usize>,
    pub probability: f32,
    /// Whether the engine has it too, as an entry or a learned lemma.
    pub is_known: bool,
}

impl Alignment<'_> {
    /// The likeliest first.
    pub fn wordings(&self, target: &Language, term: &Term) -> Vec<Wording> {
        let guesses = self.guesses.iter().filter(|guess| guess.drafted == term.principal);
        let mut places: Vec<(usize, f32)> = guesses.map(|guess| (guess.edited, guess.probability)).collect();
        if let Some(linked) =
            self.forward[term.principal].filter(|it| places.iter().all(|(own, _)| own != it))
        {
            places = vec![(linked, 1.0)];
        }
        let mut wordings: Vec<Wording> = Vec::new();
        for &(place, probability) in &places {
            let known = self.known_at(target, term, place);
            let is_known = known.is_some();
            let found = known.or_else(|| self.new_at(target, term, place, &places));
            let Some((phrase, words)) = found else { continue };
            match wordings.iter_mut().find(|known| known.phrase == phrase) {
                Some(known) => known.probability = (known.probability + probability).min(1.0),
                None => wordings.push(Wording { phrase, words, probability, is_known }),
            }
        }
        wordings.sort_by(|a, b| b.probability.total_cmp(&a.probability));
        wordings
    }

    /// The longest translation that the engine knows and that stands there. A negator may stand inside it.
    fn known_at(&self, target: &Language, term: &Term, place: usize) -> Option<(Phrase, Range<usize>)> {
        let ends = |phrase: &Phrase, start: usize| {
            phrase.words.iter().try_fold(start, |at, word| {
                let at = at + usize::from(at > start && self.edit.get(at)?.is_negative);
                self.edit.get(at)?.is_form_of(target.folding().key(&word.lemma)).then_some(at + 1)
            })
        };
        let found = term.known.iter().filter_map(|(phrase, _)| {
            let mut starts = place.saturating_sub(phrase.words.len())..=place;
            let words =
                starts.find_map(|start| Some(start..ends(phrase, start).filter(|&end| end > place)?))?;
            Some((phrase, words))
        });
        let (phrase, words) = found.rev().max_by_key(|(phrase, _)| phrase.words.len())?;
        Some((phrase.clone(), words))
    }

    /// Whether the word at `place` and another are the engine's one word, written apart.
    fn is_split(&self, term: &Term, place: usize, other: usize) -> bool {
        let drafted = &self.draft.words[term.principal].spelled.bare;
        let [first, second] = [place.min(other), place.max(other)].map(|it| &self.edit[it].bare);
        let [alone, together] =
            [&self.edit[place].bare, &(first.clone() + second)].map(|it| strsim::levenshtein(drafted, it));
        let is_near = together + 2 <= alone && 2 * together <= drafted.chars().count();
        place.abs_diff(other) == 1 && self.edit[other].is_content && is_near
    }

    fn new_at(
        &self,
        target: &Language,
        term: &Term,
        place: usize,
        places: &[(usize, f32)],
    ) -> Option<(Phrase, Range<usize>)> {
        let is_guessed =
            |edited| places.iter().any(|&(own, odds)| own == edited && odds >= LEAST_SHARED_GUESS);
        let belongs = |edited: &usize| match self.backward[*edited] {
            Some(drafted) => {
                let word = &self.edit[*edited];
                term.words.contains(&drafted)
                    && (word.is_content || word.shares_lemma(&self.draft.words[drafted].spelled))
            }
            None => (is_guessed(*edited) && is_guessed(place)) || self.is_split(term, place, *edited),
        };
        let before = (0..place).rev().take_while(belongs).count();
        let mut words = place - before..place + 1 + (place + 1..self.edit.len()).take_while(belongs).count();
        let is_verb = |word: &Spelled| word.may_be(|pos| pos == Pos::VERB);
        let mut head = match target.manifest.phrase_head {
            PhraseHead::First => words.start,
            PhraseHead::Last => words.end - 1,
        };
        // A noun or adjective says a verb with the help of the light verb that follows it.
        if term.target_pos == Pos::VERB && target.manifest.phrase_head == PhraseHead::Last {
            let (own, next) =
                (&self.edit[head], (words.end..self.edit.len()).find(|&it| !self.edit[it].is_negative));
            let takes_verb = !is_verb(own) || (words.len() == 1 && own.may_be(|pos| pos != Pos::VERB));
            if let Some(light) = next.filter(|&next| takes_verb && is_verb(&self.edit[next])) {
                (head, words.end) = (light, light + 1);
            }
        }
        let (lemma, pos) =
            lemma_of(target, term, &self.edit[head], &self.draft.words[term.principal].spelled)?;
        let kept = words.clone().filter(|&it| it == head || !self.edit[it].is_negative);
        let lemmas = kept.map(|it| if it == head { lemma.as_str() } else { &self.edit[it].text });
        let is_negated = self.edit[head].is_negative && !self.edit[head].is_content;
        (words.len() <= MAX_WORDS && !is_negated).then_some((Phrase::headed(lemmas, pos, target)?, words))
    }
}

/// The lemma and part of speech that best explain a word, given how the engine's own was inflected.
fn lemma_of(target: &Language, term: &Term, word: &Spelled, drafted: &Spelled) -> Option<(Text, Pos)> {
    let (wants_verb, is_name) = (term.target_pos == Pos::VERB, term.pos == Pos::NAME);
    let is_any = term.target_pos == Pos::OTHER;
    let suits = |pos: Pos| pos.is_content() && (is_any || (pos == Pos::VERB) == wants_verb);
    let listed = word.analyses.iter().filter(|it| suits(it.lexeme.pos) && (it.is_exact || !is_name));
    let mut readings: Vec<(Text, Pos, f32)> = listed
        .map(|it| (it.lexeme.lemma.clone(), it.lexeme.pos, 1.0 + f32::from(it.is_exact) + 0.3 * it.weight))
        .collect();
    if word.kind == TokenKind::Word && (word.analyses.is_empty() || is_name) {
        let guesses = target.morphology.guess(&word.bare).into_iter();
        let inflected = guesses.filter(|it| it.is_exact && it.affix_count > 0 && suits(it.lexeme.pos));
        readings.extend(inflected.map(|it| {
            // A long ending is seldom there by chance.
            let ending = word.bare.chars().count().saturating_sub(it.lexeme.lemma.chars().count()).min(4);
            let pos = if is_name { term.target_pos } else { it.lexeme.pos };
            (it.lexeme.lemma.clone(), pos, 0.3 * it.weight + ending as f32 - 1.0)
        }));
        readings
            .extend(by_analogy(term, &word.bare, &drafted.bare).map(|lemma| (lemma, term.target_pos, 0.5)));
        readings.extend((!wants_verb).then(|| (word.bare.clone(), term.target_pos, 0.0)));
    }
    let ends_alike = word.bare.chars().rev().take(3).eq(drafted.bare.chars().rev().take(3));
    let fit = |(lemma, pos, weight): &(Text, Pos, f32)| {
        let forms = target.morphology.generate(&target.lexeme(lemma, *pos, &term.features), &term.features);
        let is_written_again = forms.iter().any(|form| word.bare.ends_with(form.text.as_str()));
        let for_form = if is_written_again { 2.0 + 3.0 * f32::from(ends_alike) } else { 0.0 };
        weight + for_form + f32::from(*pos == term.target_pos)
    };
    let best = readings.into_iter().map(|it| (fit(&it), it)).max_by(|a, b| a.0.total_cmp(&b.0));
    best.map(|(_, (lemma, pos, _))| (lemma, pos))
}

/// The lemma of a word that has the same ending as the engine's own.
fn by_analogy(term: &Term, word: &str, drafted: &str) -> Option<Text> {
    let lemma = &term.chosen.as_ref()?.head().lemma;
    let stem_bytes: usize =
        lemma.chars().zip(drafted.chars()).take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum();
    let stem =
        word.strip_suffix(&drafted[stem_bytes..]).filter(|stem| (1..word.len()).contains(&stem.len()))?;
    Some(Text::from(stem) + &lemma[stem_bytes..])
}

/// Whether two phrases have the same words, however each marks its head.
pub(super) fn is_same_wording(a: &Phrase, b: &Phrase) -> bool {
    a.words.iter().map(|word| &word.lemma).eq(b.words.iter().map(|word| &word.lemma))
}
