//! One sense, compiled.

use std::sync::OnceLock;

use smallvec::SmallVec;

use super::EntryFields;
use crate::grammar::pattern::{Pattern, PatternParser, Vocabulary};
use crate::grammar::{Author, Features, Inventory, Language, Pair, Parsed, Phrase, Pos, Problem, notation};
use crate::text::{Key, Text, tokenise};

/// Names an entry within one [`Dictionary`](super::Dictionary).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EntryId {
    pub(super) layer: Author,
    pub(super) index: u32,
}

/// An entry as it is searched and sorted: both sides loosely spelled, and the note in lower case.
#[derive(Clone, Debug)]
pub struct Spellings {
    pub source: Text,
    pub target: Text,
    pub note: Text,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub fields: EntryFields,
    pub id: EntryId,
    /// Whose word it counts as. A suggested entry counts as built in.
    pub author: Author,
    pub(super) checked: Text,
    pub(super) spellings: OnceLock<Box<Spellings>>,
    /// The source, folded as a lemma.
    pub lemma: Text,
    /// The loose spelling of each source word.
    pub source_words: SmallVec<[Key; 2]>,
    pub pos: Pos,
    pub target: Phrase,
    /// Set on the target.
    pub features: Features,
    pub when: Option<Box<Pattern>>,
    /// The log10 of its weight.
    pub score: f32,
}

impl Entry {
    pub fn is_multiword(&self) -> bool {
        self.source_words.len() > 1
    }

    /// Whether it stands in one of the project's files.
    pub fn is_own(&self) -> bool {
        self.id.layer == Author::User
    }

    pub fn is_suggested(&self) -> bool {
        self.is_own() && self.author == Author::BuiltIn
    }

    /// Worked out once, and kept through every edit that leaves this entry alone.
    pub fn spellings(&self, pair: &Pair) -> &Spellings {
        self.spellings.get_or_init(|| {
            Box::new(Spellings {
                source: pair.source.folding().loose(&self.fields.source),
                target: pair.target.folding().loose(&self.target.text()),
                note: self.fields.note.to_lowercase(),
            })
        })
    }

    pub(in crate::grammar) fn compile(
        fields: EntryFields,
        source: &Language,
        target: &Language,
        inventory: &mut Inventory,
    ) -> Parsed<Self> {
        let lemma = source.folding().lemma(&fields.source);
        let mut tokens = tokenise(&lemma).collect();
        source.manifest.cut_words(&lemma, &mut tokens);
        let source_words: SmallVec<_> =
            tokens.iter().map(|token| source.folding().key(token.span.of(&lemma))).collect();
        if source_words.is_empty() {
            return Err(Problem::new("", "this entry has no source word", "fill it in"));
        }
        let (pos, target_pos) = match fields.pos.split_once('>') {
            Some((from, to)) => (inventory.pos(from.trim())?, inventory.pos(to.trim())?),
            None if fields.pos.is_empty() => {
                let translated = target.folding().lemma(&fields.target);
                let mut known =
                    source.lexicon.with_lemma(&lemma).chain(target.lexicon.with_lemma(&translated));
                let pos = known.next().map_or(Pos::OTHER, |lexeme| lexeme.pos);
                (pos, pos)
            }
            None => inventory.pos(&fields.pos).map(|pos| (pos, pos))?,
        };
        let weight = if fields.weight.is_empty() { 1.0 } else { notation::number(&fields.weight)? };
        if weight <= 0.0 {
            return Err(Problem::new(
                &fields.weight,
                "a weight must be above 0",
                "write 1 for the usual sense, less for others",
            ));
        }
        let when = (!fields.when.is_empty()).then(|| {
            PatternParser::new(&Vocabulary::default(), source.folding(), inventory)
                .sense_condition(&fields.when)
        });
        Ok(Self {
            when: when.transpose()?.map(Box::new),
            target: Phrase::parse(&fields.target, Some(target_pos), target, inventory)?,
            features: inventory.parse_features(&fields.features)?,
            score: weight.log10(),
            id: EntryId { layer: Author::User, index: u32::MAX },
            checked: Text::default(),
            spellings: OnceLock::new(),
            author: Author::User,
            lemma,
            source_words,
            pos,
            fields,
        })
    }
}
