//! A source token with the reading that the tagger picked, as the trainer sees it.

use super::identify::Treatment;
use super::reading::{Reading, TokenReadings};
use super::tag::Tagged;
use crate::grammar::pattern::Origin;
use crate::grammar::{Entry, Pair, Pos};
use crate::model::options::SourceKey;
use crate::text::{Text, Token};

#[derive(Clone, Debug)]
pub struct TaggedToken {
    pub token: Token,
    pub key: SourceKey,
    pub spelling: Text,
    /// The listed word that it is another spelling of.
    pub respelled: Option<Text>,
    pub lemma: Text,
    pub pos: Pos,
    pub origin: Origin,
    /// Whether a dictionary or word list has the lemma.
    pub is_listed: bool,
    pub is_negative: bool,
    /// The lemmas that the dictionary gives for it, or its own if it is its own translation.
    pub translations: Vec<Text>,
}

impl TaggedToken {
    pub(super) fn new(
        pair: &Pair,
        token: Token,
        readings: &TokenReadings,
        treatment: Treatment,
        tagged: &Tagged,
    ) -> Self {
        let reading = match treatment {
            Treatment::Translate => tagged.first().map(|weighed| &readings.readings[weighed.reading]),
            Treatment::Keep => readings
                .readings
                .iter()
                .find(|reading| reading.is_as_typed && reading.host.verbatim.is_some()),
            Treatment::Foreign => None,
        };
        let host = reading.map_or(&readings.as_typed, |reading| &reading.host);
        // The head of a number of several words is another number.
        let translation = |entry: &&Entry| match host.facts.pos {
            Pos::NUMBER => entry.target.text().as_str().into(),
            _ => entry.target.head().lemma.clone(),
        };
        let mut translations: Vec<Text> = host.senses.iter().map(translation).collect();
        if translations.is_empty() {
            translations.push(host.lemma.clone());
        }
        Self {
            token,
            key: readings.phrase_key,
            spelling: pair.source.folding().plain(&readings.as_typed.lemma),
            respelled: reading.filter(|reading| reading.is_listed() && !reading.is_as_typed).and_then(
                |reading| Some(reading.language(pair).morphology.spelling(reading.analysis.as_ref()?)),
            ),
            lemma: host.lemma.clone(),
            pos: host.facts.pos,
            origin: if treatment == Treatment::Foreign { Origin::Foreign } else { host.facts.origin },
            is_listed: reading.is_some_and(Reading::is_listed),
            is_negative: reading.map_or(&pair.source, |reading| reading.language(pair)).is_negative(
                host.facts.lemma,
                host.facts.pos,
                &host.facts.features,
            ),
            translations,
        }
    }
}
