//! The one reading of a token that the parser has tagged, with the entries that can translate it.

use super::Translator;
use super::parse::Parser;
use super::reading::{Part, Reading, TokenReadings, Writing};
use crate::grammar::morphology::Analysis;
use crate::grammar::pattern::Origin;
use crate::grammar::{Author, Entry, Pos};
use crate::model::options::SourceKey;
use crate::model::syntax::{ParsedWord, SyntaxModel};
use crate::text::{Text, TokenKind};

/// Where else a word's entry may be, the nearest first. Taggers and dictionaries draw these lines differently.
const NEIGHBOURS: [(&str, &[&str]); 17] = [
    ("NOUN", &["PROPN", "ADJ", "NUM", "PRON", "ADV", "VERB"]),
    ("PROPN", &["NOUN", "ADJ", "NUM"]),
    ("VERB", &["AUX", "ADJ", "ADP"]),
    ("AUX", &["VERB"]),
    ("ADJ", &["DET", "NUM", "ADV", "VERB", "NOUN", "PROPN", "ADP"]),
    ("ADV", &["ADJ", "ADP", "SCONJ", "PART", "CCONJ", "DET", "PRON", "INTJ", "NOUN"]),
    ("ADP", &["SCONJ", "ADV", "PART", "CCONJ"]),
    ("PRON", &["DET", "NOUN", "NUM", "ADV", "ADJ"]),
    ("DET", &["PRON", "ADJ", "NUM", "ADV"]),
    ("NUM", &["NOUN", "ADJ", "DET", "PRON"]),
    ("CCONJ", &["SCONJ", "ADV", "ADP", "DET", "SYM"]),
    ("SCONJ", &["ADP", "ADV", "CCONJ"]),
    ("PART", &["ADV", "ADP"]),
    ("INTJ", &["ADV", "PART", "ADJ", "NOUN", "VERB"]),
    ("SYM", &["PUNCT", "NOUN", "CCONJ", "ADP"]),
    ("PUNCT", &["SYM"]),
    ("X", &["NOUN", "PROPN", "ADV", "ADJ"]),
];

/// All that a token's reading depends on, beside its spelling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Role {
    tag: u16,
    /// Whether, as a name, it may be a common word with a capital: the Supreme Court, but not Bill Gates.
    may_be_common: bool,
}

impl Role {
    pub fn of(model: &SyntaxModel, sentence: &[ParsedWord], index: usize) -> Self {
        let word = &sentence[index];
        let is_name = |word: &ParsedWord| model.tag(word).pos == "PROPN";
        let may_be_common = is_name(word) && {
            let has = |relations: &[&str]| {
                sentence
                    .iter()
                    .any(|other| other.head == Some(index) && relations.contains(&model.relation(other)))
            };
            let is_in_title = match model.relation(word) {
                "compound" | "amod" | "nmod:desc" => true,
                "nmod" | "conj" => word
                    .head
                    .is_some_and(|head| is_name(&sentence[head]) && Self::has_article(model, sentence, head)),
                _ => false,
            };
            model.relation(word) != "flat"
                && !has(&["flat", "nmod:desc"])
                && (is_in_title || has(&["det", "compound", "amod", "nmod", "nmod:poss"]))
        };
        Self { tag: word.tag, may_be_common }
    }

    fn has_article(model: &SyntaxModel, sentence: &[ParsedWord], index: usize) -> bool {
        sentence.iter().any(|other| other.head == Some(index) && model.relation(other) == "det")
    }
}

impl Translator {
    pub(super) fn read_parsed(
        &self,
        parser: &Parser,
        text: &str,
        kind: TokenKind,
        role: Role,
    ) -> TokenReadings<'_> {
        let (pair, tagging) = (self.pair(), parser.tagging(role.tag));
        let (folding, writing) = (pair.source.folding(), self.writing(text, kind));
        let origin = match writing {
            Writing::OwnScript if !text.contains(char::is_numeric) => Origin::Unknown,
            Writing::OwnScript | Writing::Neutral => Origin::Literal,
            Writing::Latin { .. } | Writing::OtherScript => Origin::Foreign,
        };
        let as_typed = Part::copied(text, kind, origin, folding);
        let mut reading = Reading::of_part(as_typed.clone(), 0.0);
        let (analysis, senses) =
            match self.entries_for(parser, text, role).filter(|_| kind != TokenKind::Protected) {
                Some((analysis, senses)) => (Some(analysis), senses),
                None => (
                    parser.analysis(&pair.source, text, role.tag).filter(|_| kind != TokenKind::Protected),
                    Vec::new(),
                ),
            };
        let host = &mut reading.host;
        if matches!(kind, TokenKind::Word | TokenKind::Punctuation) || !senses.is_empty() {
            host.facts.pos = tagging.pos;
        }
        host.facts.features = tagging.features;
        if let Some(analysis) = &analysis {
            // Another part of speech's inflection, such as that of a participle used as an adjective, is kept.
            if analysis.lexeme.pos != tagging.pos && analysis.lexeme.key != host.facts.form {
                host.facts.features = analysis.features.overlaid(&tagging.features);
            }
            host.facts.features = host.facts.features.overlaid(&analysis.lexeme.features);
            (host.lemma, host.facts.lemma) = (analysis.lexeme.lemma.clone(), analysis.lexeme.key);
            if !analysis.lexeme.is_guess {
                host.facts.origin = Origin::Unknown;
            }
        } else if origin == Origin::Unknown {
            host.lemma = parser.plain_lemma(text, role.tag);
        }
        if !senses.is_empty() {
            (host.facts.origin, host.verbatim, host.senses) = (Origin::Dictionary, None, senses);
        }
        self.transliterate(host, text);
        host.starts_multiword = self.starts_multiword(&host.facts);
        let learned = |key| self.models().learned(key).filter(|_| self.strategy().uses_learned_options());
        if !host.is_users() {
            host.learned = learned(SourceKey::lemma(&host.lemma, pair.inventory.pos_name(host.facts.pos)));
        }
        reading.analysis = analysis.map(|mut analysis| {
            analysis.features = host.facts.features;
            analysis
        });
        let phrase_key = SourceKey::token(&folding.loose(text));
        TokenReadings {
            readings: vec![reading],
            key: as_typed.facts.form,
            as_typed,
            phrase_key,
            learned: learned(phrase_key),
            writing,
            is_standard: false,
            evidence: 0.0,
        }
    }

    /// The best analysis that has entries, under the tag's part of speech or else a neighbouring one.
    fn entries_for(&self, parser: &Parser, text: &str, role: Role) -> Option<(Analysis, Vec<&Entry>)> {
        let (pair, tagging) = (self.pair(), parser.tagging(role.tag));
        let mut analyses = parser.listed(&pair.source, text, role.tag);
        // An abbreviation is the same with its last full stop or without.
        let other: Text =
            text.strip_suffix('.').map_or_else(|| [text, "."].into_iter().collect(), Text::from);
        analyses.extend(parser.listed(&pair.source, &other, role.tag));
        let own = pair.inventory.pos_name(tagging.pos);
        let neighbours = NEIGHBOURS.iter().find(|(pos, _)| *pos == own).map_or(&[][..], |(_, others)| others);
        // A closed list knows its words better than an entry for one of their homographs.
        let listed_lemma = analyses.iter().find(|it| it.lexeme.pos == tagging.pos).map(|it| it.lexeme.key);
        let with_distance = |analysis: Analysis| {
            let lexeme = &analysis.lexeme;
            let senses = Some(self.senses(&lexeme.lemma, lexeme.pos)).filter(|senses| !senses.is_empty())?;
            let (is_users, agrees) =
                (senses[0].author == Author::User, analysis.features.agrees_with(&tagging.features));
            let distance = if lexeme.pos == tagging.pos {
                (tagging.pos.is_open_class() || listed_lemma == Some(lexeme.key)).then_some(0)?
            } else if lexeme.pos == Pos::OTHER {
                1
            } else {
                let fits = tagging.pos != Pos::NAME || role.may_be_common || analysis.is_exact || is_users;
                (fits && (agrees || lexeme.key == pair.source.folding().key(text))).then_some(())?;
                2 + neighbours.iter().position(|&pos| pos == pair.inventory.pos_name(lexeme.pos))?
            };
            Some((distance, analysis, senses))
        };
        let (_, analysis, senses) =
            analyses.into_iter().filter_map(with_distance).min_by_key(|(distance, ..)| *distance)?;
        Some((analysis, senses))
    }
}
