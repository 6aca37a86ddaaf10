//! The bilingual dictionary: one sense a line. See `docs/dictionary.md`.

mod entry;
mod layer;
mod row;

use std::sync::Arc;

pub use self::entry::{Entry, EntryId, Spellings};
use self::layer::Row;
pub(super) use self::layer::{Compiler, Layer, Rows};
pub use self::row::{EntryFields, EntryRow, Status};
use super::{Author, Location, Pos};
use crate::text::Key;

/// The built-in entries with the user's over them. Cloning is cheap.
#[derive(Clone, Debug, Default)]
pub struct Dictionary {
    pub(super) built_in: Arc<Layer>,
    pub(super) user: Arc<Layer>,
}

impl Dictionary {
    /// The senses of a single word, the user's first.
    pub fn senses<'a>(&'a self, lemma: &str, pos: Pos) -> impl Iterator<Item = &'a Entry> + use<'a> {
        self.with_lemma(lemma).filter(move |entry| entry.pos == pos)
    }

    /// The senses of a single word in any part of speech, the user's first.
    pub fn with_lemma<'a>(&'a self, lemma: &str) -> impl Iterator<Item = &'a Entry> + use<'a> {
        let key = Key::of(lemma);
        self.layered(move |layer| layer.with_lemma(key))
    }

    /// The multiword entries that start with this word, the user's first.
    pub fn starting_with(&self, word: Key) -> impl Iterator<Item = &Entry> {
        self.going_on(word, |_| true)
    }

    /// Those of them whose second word passes a test.
    pub fn going_on(
        &self,
        word: Key,
        may_follow: impl Fn(Key) -> bool + Copy,
    ) -> impl Iterator<Item = &Entry> {
        self.layered(move |layer| layer.starting_with(word, may_follow))
    }

    /// Every entry in force, the user's first.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.layered(Layer::entries)
    }

    /// The entries of the project's own files, suggested ones too, in the order of those files.
    pub fn own_entries(&self) -> impl Iterator<Item = &Entry> {
        self.user.entries()
    }

    pub fn has_bans(&self) -> bool {
        self.user.has_bans() || self.built_in.has_bans()
    }

    /// The translations of a word or phrase that have been deleted, in their loose spellings.
    pub fn bans_on(&self, source: Key) -> impl Iterator<Item = Key> + use<'_> {
        self.user.bans_on(source).chain(self.built_in.bans_on(source))
    }

    /// The entry in force for a sense.
    pub fn find(&self, sense: &EntryFields) -> Option<&Entry> {
        let identity = sense.identity();
        self.layered(move |layer| layer.with_identity(identity).filter_map(Row::entry)).next()
    }

    /// The built-in entry for a sense, even if the user has deleted or replaced it.
    pub fn built_in(&self, sense: &EntryFields) -> Option<&Entry> {
        self.built_in.with_identity(sense.identity()).find_map(Row::entry)
    }

    /// What the project's own files say of a sense.
    pub fn own_row(&self, sense: &EntryFields) -> Option<EntryRow> {
        self.user.with_identity(sense.identity()).find_map(|row| match row {
            Row::Entry(entry) => Some(self.row_of(entry)),
            Row::Mark(mark, _) => Some(mark.clone()),
            Row::Faulty(_) => None,
        })
    }

    pub fn row_of(&self, entry: &Entry) -> EntryRow {
        let status = if entry.is_suggested() { Status::Suggested } else { Status::Plain };
        EntryRow { fields: entry.fields.clone(), status, checked: self.checked_by(entry).into() }
    }

    /// Who has checked an entry. Empty if nobody has.
    pub fn checked_by<'a>(&'a self, entry: &'a Entry) -> &'a str {
        if entry.is_own() || self.user.is_empty() {
            return &entry.checked;
        }
        match self.user.with_identity(entry.fields.identity()).next() {
            Some(Row::Mark(mark, _)) => &mark.checked,
            _ => &entry.checked,
        }
    }

    pub fn location(&self, entry: &Entry) -> Location {
        self.layer(entry.id).location(entry.id.index)
    }

    /// The id must be from this dictionary.
    pub fn entry(&self, id: EntryId) -> Option<&Entry> {
        self.layer(id).row(id.index).entry()
    }

    fn layer(&self, id: EntryId) -> &Layer {
        if id.layer == Author::User { &self.user } else { &self.built_in }
    }

    /// The user's entries, then the built-in ones that those leave standing, then the suggested ones.
    fn layered<'a, I: Iterator<Item = &'a Entry>>(
        &'a self,
        of: impl Fn(&'a Layer) -> I,
    ) -> impl Iterator<Item = &'a Entry> {
        let is_review = |row: &Row| matches!(row, Row::Mark(mark, _) if mark.status == Status::Reviewed);
        let stands = move |entry: &&Entry| {
            self.user.is_empty() || self.user.with_identity(entry.fields.identity()).all(is_review)
        };
        let own = |is_suggested| of(&self.user).filter(move |entry| entry.is_suggested() == is_suggested);
        own(false).chain(of(&self.built_in).filter(stands)).chain(own(true))
    }
}
