//! The bilingual dictionary: one sense a line. See `docs/dictionary.md`.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::pattern::{Pattern, PatternParser, Vocabulary};
use super::{
    Author, Diagnostic, Features, Inventory, Language, Location, Parsed, Phrase, Pos, Problem, SourceFile,
    notation, table,
};
use crate::text::{Key, Text, tokenise};

/// A row of the dictionary, as typed.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
pub struct EntryFields {
    pub source: Text,
    pub target: Text,
    pub pos: Text,
    pub features: Text,
    pub when: Text,
    pub weight: Text,
    pub note: Text,
}

impl EntryFields {
    /// The last column marks, with [`DELETED`](Self::DELETED), a built-in entry that the user has removed.
    pub const COLUMNS: [&str; 8] =
        ["source", "target", "pos", "features", "when", "weight", "note", "status"];
    pub const DELETED: &str = "deleted";

    pub fn cells(&self) -> [&str; 7] {
        [&self.source, &self.target, &self.pos, &self.features, &self.when, &self.weight, &self.note]
    }

    pub fn from_cells(cells: [&str; 7]) -> Self {
        let [source, target, pos, features, when, weight, note] = cells.map(Text::from);
        Self { source, target, pos, features, when, weight, note }
    }

    /// What makes two rows the same sense, whatever their weights and notes.
    pub fn identity(&self) -> Key {
        Key::of(
            &[&self.source, &self.target, &self.pos.to_uppercase(), &self.features, &self.when]
                .map(Text::as_str)
                .join("\t"),
        )
    }
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub fields: EntryFields,
    pub location: Location,
    pub author: Author,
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

    pub(super) fn compile(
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
            location: Location::default(),
            author: Author::User,
            lemma,
            source_words,
            pos,
            fields,
        })
    }
}

#[derive(Debug, Default)]
pub(super) struct Layer {
    pub entries: Vec<Entry>,
    /// Single words, by their lemma.
    by_lemma: FxHashMap<Key, SmallVec<[u32; 4]>>,
    /// Multiword entries, by the loose spelling of their first word.
    by_first_word: FxHashMap<Key, SmallVec<[u32; 4]>>,
    /// The identities of the entries that this layer deletes or replaces.
    hides: FxHashSet<Key>,
    /// For each source that has deleted rows, their targets, which learned options may not bring back.
    bans: FxHashMap<Key, Vec<Key>>,
}

impl Layer {
    pub fn read(
        &mut self,
        file: &SourceFile,
        source: &Language,
        target: &Language,
        inventory: &mut Inventory,
        diagnostics: &mut Vec<Diagnostic>,
    ) {
        self.entries.reserve(file.text.len() / 32);
        table::read(file, EntryFields::COLUMNS, 2, diagnostics, |[cells @ .., status], location| {
            let fields = EntryFields::from_cells(cells);
            let is_deleted = status.eq_ignore_ascii_case(EntryFields::DELETED);
            if !is_deleted && !status.is_empty() {
                return Err(Problem::new(
                    status,
                    format!("`{status}` is not a status"),
                    "write deleted, or nothing",
                ));
            }
            let hidden = (file.author == Author::User).then(|| fields.identity());
            if is_deleted {
                self.bans
                    .entry(source.folding().key(&fields.source))
                    .or_default()
                    .push(target.folding().key(&fields.target));
            } else {
                self.add(Entry {
                    location,
                    author: file.author,
                    ..Entry::compile(fields, source, target, inventory)?
                });
            }
            self.hides.extend(hidden);
            Ok(())
        });
    }

    fn add(&mut self, entry: Entry) {
        let place = if entry.is_multiword() {
            self.by_first_word.entry(entry.source_words[0])
        } else {
            self.by_lemma.entry(Key::of(&entry.lemma))
        };
        place.or_default().push(self.entries.len() as u32);
        self.entries.push(entry);
    }

    fn at<'a>(&'a self, indexes: Option<&'a SmallVec<[u32; 4]>>) -> impl Iterator<Item = &'a Entry> {
        indexes.into_iter().flatten().map(|&index| &self.entries[index as usize])
    }
}

/// The built-in entries with the user's over them. Cloning is cheap.
#[derive(Clone, Debug, Default)]
pub struct Dictionary {
    pub(super) built_in: Arc<Layer>,
    pub(super) user: Arc<Layer>,
}

impl Dictionary {
    /// The senses of a single word, the user's first.
    pub fn senses<'a>(&'a self, lemma: &str, pos: Pos) -> impl Iterator<Item = &'a Entry> + use<'a> {
        let key = Key::of(lemma);
        self.layered(move |layer| layer.at(layer.by_lemma.get(&key))).filter(move |entry| entry.pos == pos)
    }

    /// The multiword entries that start with this word, the user's first.
    pub fn starting_with(&self, word: Key) -> impl Iterator<Item = &Entry> {
        self.layered(move |layer| layer.at(layer.by_first_word.get(&word)))
    }

    pub fn has_bans(&self) -> bool {
        !self.user.bans.is_empty() || !self.built_in.bans.is_empty()
    }

    /// The translations of a word or phrase that have been deleted, in their loose spellings.
    pub fn bans_on(&self, source: Key) -> impl Iterator<Item = Key> + use<'_> {
        [&self.user, &self.built_in]
            .into_iter()
            .filter_map(move |layer| layer.bans.get(&source))
            .flatten()
            .copied()
    }

    /// Every entry in force, the user's first.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.layered(|layer| layer.entries.iter())
    }

    /// Whether the built-in dictionary has this sense, even if the user has deleted or replaced it.
    pub fn is_built_in(&self, fields: &EntryFields) -> bool {
        let same_source = self.built_in.entries.iter().filter(|entry| entry.fields.source == fields.source);
        same_source.into_iter().any(|entry| entry.fields.identity() == fields.identity())
    }

    fn layered<'a, I: Iterator<Item = &'a Entry>>(
        &'a self,
        of: impl Fn(&'a Layer) -> I,
    ) -> impl Iterator<Item = &'a Entry> {
        let hides = &self.user.hides;
        let built_in =
            of(&self.built_in).filter(|entry| hides.is_empty() || !hides.contains(&entry.fields.identity()));
        of(&self.user).chain(built_in)
    }
}
