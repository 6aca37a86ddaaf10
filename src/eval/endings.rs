//! How well the correction of endings restores corrupted ones, and how seldom it spoils sound ones.

use crate::pipeline::Translator;
use crate::pipeline::classifier::{Sighted, better_ending};
use crate::text::tokenise;

/// An ending counts as its values, such as a person, number and gender, whichever way they are spelled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EndingRepairs {
    /// Words that could have had another ending.
    pub words: usize,
    /// Those that were changed although they stood as written.
    pub spoiled: usize,
    /// Each word is corrupted alone, once with each of its other endings.
    pub corruptions: usize,
    pub restored: usize,
}

impl EndingRepairs {
    /// `None` if the target language has no classifier. `lines` are real text in that language.
    pub fn of(translator: &Translator, lines: &[String], least_odds: f32) -> Option<Self> {
        let (pair, weights) = (translator.pair(), translator.models().endings.as_deref()?);
        let sighted = |word: &str, kind| Sighted::new(&pair.target.factored(word, kind), pair);
        let mut repairs = Self::default();
        for text in lines.iter().flat_map(|line| pair.target.manifest.sentences.split(line)) {
            let mut sentence: Vec<_> = tokenise(text).map(|it| sighted(it.span.of(text), it.kind)).collect();
            for (position, token) in tokenise(text).enumerate() {
                let sound = sentence[position].clone();
                let Some((own, others)) = sound.endings.split_first() else { continue };
                repairs.words += 1;
                repairs.spoiled +=
                    usize::from(better_ending(weights, &sentence, position, least_odds).is_some());
                for other in others {
                    // The corrupted word is analysed afresh, as one in a translation would be.
                    sentence[position] = sighted(&other.spellings[0], token.kind);
                    let corrected = better_ending(weights, &sentence, position, least_odds);
                    repairs.corruptions += 1;
                    repairs.restored +=
                        usize::from(corrected.is_some_and(|(ending, _)| ending.key == own.key));
                }
                sentence[position] = sound;
            }
        }
        Some(repairs)
    }
}
