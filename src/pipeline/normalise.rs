//! Normalise: which spellings of a token to analyse. It may be in another script, misspelled or drawn out.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::Translator;
use super::analyse::Spelling;
use super::clitics::SharedClitics;
use super::identify;
use super::reading::{Part, Reading, TokenReadings, Writing};
use super::source::unlikeness;
use crate::grammar::pattern::Origin;
use crate::grammar::{Speller, Stage};
use crate::model::options::{Record, SourceKey};
use crate::text::{Text, TokenKind, WritingSystem};

/// No word of any language is longer.
const MAX_WORD_LETTERS: usize = 64;
const MAX_READINGS: usize = 10;
/// How many spellings are tried, for a word in its own script and for one in Latin letters.
const RESPELLINGS: usize = 10;
const CONVERSIONS: usize = 40;
/// Once a spelling is found in a lexicon, those that cost this much more are not tried.
const SPELLING_MARGIN: f32 = 1.2;
/// A word that the language model has seen at least this often is not taken for a misspelling.
const WELL_ATTESTED: f32 = 0.35;
/// How many of the transducer's spellings are tried, and what each costs beside its improbability.
const TRANSDUCED: usize = 3;
const TRANSDUCED_COST: f32 = 1.0;
const MOST_UNLIKE: f32 = 0.34;
const LENGTHENING_COST: f32 = 0.3;

impl Translator {
    pub(super) fn read_token<'t>(
        &'t self,
        text: &str,
        kind: TokenKind,
        clitics: &SharedClitics<'t>,
    ) -> TokenReadings<'t> {
        let source = &self.pair().source;
        let typed = Spelling { text, cost: 0.0, is_as_typed: true };
        let writing = self.writing(text, kind);
        let mut readings = Vec::new();
        let shortened = shorten(&source.folding().plain(text).to_lowercase(), 1);
        if self.strategy().uses_dictionary()
            && kind != TokenKind::Protected
            && shortened.chars().count() <= MAX_WORD_LETTERS
        {
            // Dictionaries can hold signs, and words of any script.
            self.analyse(typed, &mut readings);
            match writing {
                Writing::OwnScript => self.read_own_script(typed, &mut readings),
                Writing::Latin { foreign: Some(_), .. } if text.len() > identify::AMBIGUOUS_LETTERS => {}
                Writing::Latin { .. } if readings.is_empty() => self.read_latin(text, &mut readings),
                _ => {}
            }
        } else if writing == Writing::OwnScript && !self.is_attested(text) {
            readings.push(self.unlisted_reading(typed));
            self.transduce(text, &mut readings);
        }
        let origin = match writing {
            Writing::Neutral => Origin::Literal,
            Writing::OwnScript => Origin::Unknown,
            Writing::Latin { .. } | Writing::OtherScript => Origin::Foreign,
        };
        let mut as_typed = Part::copied(text, kind, origin, source.folding());
        as_typed.starts_multiword = self.starts_multiword(&as_typed.facts);
        if readings.is_empty() {
            readings.push(Reading::of_part(as_typed.clone(), 0.0));
        }
        let is_standard =
            readings.iter().any(|reading| reading.is_as_typed && reading.origin() == Origin::Standard);
        if writing == Writing::OwnScript || writing == Writing::Neutral {
            as_typed.facts.origin = Origin::Kept;
        }
        readings.iter_mut().for_each(|reading| clitics.attach(self, reading));
        keep_best(&mut readings);
        for host in readings.iter_mut().map(|reading| &mut reading.host) {
            if let Some(typed) = host.verbatim.as_ref().map(|verbatim| verbatim.text.clone()) {
                self.transliterate(host, &typed);
            }
        }
        let parts = readings.iter_mut().map(|reading| &mut reading.host);
        parts.chain([&mut as_typed]).for_each(|part| part.roles = self.pair().sieve.roles(&part.facts));
        // The target would have written a clitic onto the next word.
        let leans = self
            .pair()
            .target
            .morphology
            .leaning
            .iter()
            .any(|leaning| leaning.form == text && leaning.alone != text);
        let evidence = identify::evidence(
            &readings,
            writing,
            self.frequency(text).filter(|_| is_standard),
            is_standard,
            leans,
        );
        let (phrase_key, learned) = self.consult_corpus(text, writing, &mut readings);
        TokenReadings {
            key: as_typed.facts.form,
            phrase_key,
            learned,
            readings,
            as_typed,
            writing,
            is_standard,
            evidence,
        }
    }

    /// Finds what parallel text says of each reading's lemma, and of the token as a phrase.
    fn consult_corpus<'t>(
        &'t self,
        text: &str,
        writing: Writing,
        readings: &mut [Reading<'t>],
    ) -> (SourceKey, Option<Record<'t>>) {
        let pair = self.pair();
        let converted = readings[0].analysis.as_ref().filter(|_| matches!(writing, Writing::Latin { .. }));
        let converted = converted.map(|analysis| readings[0].language(pair).morphology.spelling(analysis));
        let phrase_key = SourceKey::token(&pair.source.folding().loose(converted.as_deref().unwrap_or(text)));
        if !self.strategy().uses_learned_options() {
            return (phrase_key, None);
        }
        for reading in readings.iter_mut().filter(|reading| reading.is_listed() && !reading.host.is_users()) {
            reading.host.learned = self.models().learned(SourceKey::lemma(
                &reading.host.lemma,
                pair.inventory.pos_name(reading.host.facts.pos),
            ));
        }
        (phrase_key, self.models().learned(phrase_key))
    }

    pub(super) fn writing(&self, text: &str, kind: TokenKind) -> Writing {
        let pair = self.pair();
        match WritingSystem::of(text) {
            _ if kind != TokenKind::Word || is_laughter(text) => Writing::Neutral,
            None => Writing::Neutral,
            Some(script) if script == pair.source.manifest.script => Writing::OwnScript,
            Some(WritingSystem::LATIN) if is_code(text) => Writing::OtherScript,
            Some(WritingSystem::LATIN) => {
                let shortened = shorten(text, 1);
                let foreign =
                    pair.foreign.iter().position(|words| words.contains(text) || words.contains(&shortened));
                Writing::Latin {
                    foreign: foreign.map(|index| index as u8),
                    is_capitalised: text.starts_with(char::is_uppercase),
                }
            }
            Some(_) => Writing::OtherScript,
        }
    }

    fn read_own_script<'t>(&'t self, typed: Spelling, readings: &mut Vec<Reading<'t>>) {
        let pair = self.pair();
        let has_exact = readings.iter().any(|reading| reading.is_as_typed);
        let frequency = self.frequency(typed.text);
        let has_standard = readings.iter().any(|reading| reading.is_as_typed && reading.is_in_target);
        // A name can look like a borrowed stem with affixes.
        let is_in_dictionary =
            readings.iter().any(|reading| reading.is_as_typed && reading.origin() == Origin::Dictionary);
        if !has_standard && (!is_in_dictionary || (frequency.is_some() && pair.lender().is_some())) {
            readings.push(self.unlisted_reading(typed));
        }
        if has_exact || frequency.is_some_and(|frequency| frequency > WELL_ATTESTED) {
            return;
        }
        self.guess(typed, readings);
        if pair.manifest.has(Stage::Normalise) {
            let unchanged = Speller::keeping_letters();
            let speller = pair.source.respeller.as_deref().unwrap_or(&unchanged);
            self.try_spellings(speller, &pair.source.folding().plain(typed.text), RESPELLINGS, readings);
            if frequency.is_none() && !readings.iter().any(Reading::is_listed) {
                self.transduce(typed.text, readings);
            }
        }
    }

    fn read_latin<'t>(&'t self, text: &str, readings: &mut Vec<Reading<'t>>) {
        let pair = self.pair();
        let Some(speller) = pair.source.from_latin.as_deref().filter(|_| pair.manifest.has(Stage::Normalise))
        else {
            return;
        };
        let lower = pair.source.folding().plain(text).to_lowercase();
        self.try_spellings(speller, &lower, CONVERSIONS, readings);
        if readings.iter().any(Reading::is_listed) {
            return;
        }
        let shortened = shorten(&lower, 1);
        let learned = self.transduce(&shortened, readings);
        if let Some((text, cost)) =
            learned.or_else(|| speller.spellings(&shortened).next()).filter(|(text, _)| !text.is_empty())
        {
            let likeliest = Spelling { text: &text, cost, is_as_typed: false };
            readings.push(self.unlisted_reading(likeliest));
            self.guess(likeliest, readings);
        }
    }

    /// Adds those of the transducer's spellings that are words, and returns its likeliest with its cost.
    fn transduce<'t>(&'t self, word: &str, readings: &mut Vec<Reading<'t>>) -> Option<(Text, f32)> {
        let transducer = self
            .models()
            .transducer
            .as_ref()
            .filter(|_| self.strategy().uses_learned_options() && self.pair().lender().is_some())?;
        let plain = self.pair().source.folding().plain(word);
        let guesses = transducer.transduce_quickly(&plain, TRANSDUCED);
        // Within one script, a spelling that shares few letters with the word is another word.
        let is_alike = |text: &str| {
            WritingSystem::of(text) != WritingSystem::of(&plain)
                || unlikeness(&plain, text).max(unlikeness(text, &plain)) <= MOST_UNLIKE
        };
        for guess in guesses.iter().filter(|guess| guess.text != plain && is_alike(&guess.text)) {
            let (spelling, before) = (
                Spelling { text: &guess.text, cost: TRANSDUCED_COST - guess.log10, is_as_typed: false },
                readings.len(),
            );
            if self.strategy().uses_dictionary() {
                self.analyse(spelling, readings);
            }
            if readings.len() == before && self.is_attested(&guess.text) {
                readings.push(self.unlisted_reading(spelling));
            }
        }
        guesses.into_iter().next().map(|guess| (guess.text, -guess.log10))
    }

    fn try_spellings<'t>(
        &'t self,
        speller: &Speller,
        word: &str,
        limit: usize,
        readings: &mut Vec<Reading<'t>>,
    ) {
        let (single, double) = (shorten(word, 1), shorten(word, 2));
        let bases = if single == word {
            vec![(word, 0.0)]
        } else {
            vec![(&*single, LENGTHENING_COST), (&*double, LENGTHENING_COST)]
        };
        let mut tried: FxHashSet<Text> = [word.into()].into_iter().collect();
        let mut ceiling = f32::INFINITY;
        for (base, base_cost) in bases {
            for (text, cost) in speller.spellings(base).take(limit) {
                let spelling = Spelling { text: &text, cost: base_cost + cost, is_as_typed: false };
                if spelling.cost > ceiling {
                    break;
                } else if text.is_empty() || !tried.insert(text.clone()) {
                    continue;
                }
                let before = readings.len();
                self.analyse(spelling, readings);
                if readings.len() > before {
                    ceiling = ceiling.min(spelling.cost + SPELLING_MARGIN);
                } else if self.pair().lender().is_some()
                    && self.frequency(&text).is_some_and(|frequency| frequency > WELL_ATTESTED / 2.0)
                {
                    readings.push(self.unlisted_reading(spelling));
                }
            }
        }
    }
}

/// Orders the readings, and drops those that repeat a better one.
fn keep_best(readings: &mut Vec<Reading>) {
    // Readings are large, so they are put in order by index and moved once.
    let mut order: SmallVec<[usize; 16]> = (0..readings.len()).collect();
    order.sort_by(|&a, &b| readings[b].prior.total_cmp(&readings[a].prior));
    let mut kept = SmallVec::<[usize; 16]>::new();
    for index in order {
        let (reading, mut earlier) = (&readings[index], kept.iter().map(|&better| &readings[better]));
        let repeats = |better: &Reading| {
            let (a, b) = (&better.host, &reading.host);
            (a.facts.pos, a.facts.origin, &a.lemma) == (b.facts.pos, b.facts.origin, &b.lemma)
                && a.facts.features == b.facts.features
                && better
                    .clitics()
                    .iter()
                    .map(|part| &part.lemma)
                    .eq(reading.clitics().iter().map(|part| &part.lemma))
        };
        // The last place is for the word as typed, which a standard sentence must be able to show.
        let has_room = kept.len() < MAX_READINGS
            || (reading.is_as_typed && earlier.clone().all(|better| !better.is_copy_of(reading)));
        if has_room && !earlier.any(repeats) {
            kept.push(index);
        }
    }
    let mut all: Vec<_> = std::mem::take(readings).into_iter().map(Some).collect();
    *readings = Vec::with_capacity(kept.len());
    readings.extend(kept.into_iter().filter_map(|index| all[index].take()));
}

/// Cuts each run of three or more of one letter down to `length`.
fn shorten(word: &str, length: usize) -> Text {
    let mut shortened = Text::default();
    let mut rest = word;
    while let Some(letter) = rest.chars().next() {
        let after = rest.trim_start_matches(letter);
        let run = (rest.len() - after.len()) / letter.len_utf8();
        shortened.extend(std::iter::repeat_n(letter, if run >= 3 { length } else { run }));
        rest = after;
    }
    shortened
}

/// One letter or syllable three times or more, as in `hhh` and `hahaha`.
fn is_laughter(word: &str) -> bool {
    let letters = || word.chars().flat_map(char::to_lowercase);
    [1, 2].into_iter().any(|period| {
        letters().zip(letters().skip(period)).all(|(a, b)| a == b) && letters().count() >= 3 * period
    })
}

/// `10km` and `COVID19`, as against words whose digits are letters.
fn is_code(word: &str) -> bool {
    let digits =
        |text: &mut dyn Iterator<Item = char>| text.take_while(char::is_ascii_digit).collect::<Text>();
    let is_number =
        |digits: Text| digits.len() > 1 && digits.bytes().any(|digit| matches!(digit, b'0' | b'1' | b'4'));
    is_number(digits(&mut word.chars())) || is_number(digits(&mut word.chars().rev()))
}
