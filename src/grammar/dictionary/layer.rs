//! One author's rows. After an edit, only the rows whose text changed are compiled again.

use std::sync::{Arc, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Entry, EntryId, EntryRow, Status};
use crate::grammar::index::Index;
use crate::grammar::{Author, Diagnostic, Inventory, Language, Location, Parsed, SourceFile, table};
use crate::text::Key;

#[derive(Debug)]
pub(super) enum Row {
    Entry(Entry),
    /// A row that is no entry, with the loose spelling of its target.
    Mark(EntryRow, Key),
    Faulty(Diagnostic),
}

/// Compiled rows, which know nothing of their places. Indexes hold ids: those of a patch follow its base's.
#[derive(Debug, Default)]
pub(in crate::grammar) struct Rows {
    first_id: u32,
    rows: Vec<Row>,
    /// The hash of each row's text under its header.
    hashes: Vec<u64>,
    /// Single words, by their lemma.
    by_lemma: Index<u32>,
    /// Multiword entries, by the loose spelling of their first word, each with that of its second.
    by_first_word: Index<(u32, Key)>,
    /// Deleted rows, by the loose spelling of their source.
    bans: Index<u32>,
    faulty: Vec<u32>,
    /// These two are built on first use, which built-in rows may never see.
    by_identity: OnceLock<Index<u32>>,
    by_hash: OnceLock<FxHashMap<u64, u32>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    file: u32,
    line: u32,
}

/// What rows are compiled with.
pub(in crate::grammar) struct Compiler<'a> {
    pub source: &'a Language,
    pub target: &'a Language,
    pub inventory: &'a mut Inventory,
    pub diagnostics: &'a mut Vec<Diagnostic>,
}

#[derive(Debug, Default)]
pub(in crate::grammar) struct Layer {
    base: Arc<Rows>,
    patch: Rows,
    files: Vec<Arc<str>>,
    /// By id. `None` for a row of the base that is gone.
    places: Vec<Option<Place>>,
    /// The ids in the order of the files.
    order: Vec<u32>,
}

impl Rows {
    fn add(&mut self, row: Row, hash: u64, source: &Language) -> u32 {
        let id = self.first_id + self.rows.len() as u32;
        match &row {
            Row::Entry(entry) if entry.is_multiword() => {
                self.by_first_word.add(entry.source_words[0], (id, entry.source_words[1]))
            }
            Row::Entry(entry) => self.by_lemma.add(Key::of(&entry.lemma), id),
            Row::Mark(mark, _) if mark.status == Status::Deleted => {
                self.bans.add(source.folding().key(&mark.fields.source), id)
            }
            Row::Mark(..) => {}
            Row::Faulty(_) => self.faulty.push(id),
        }
        self.rows.push(row);
        self.hashes.push(hash);
        id
    }

    fn by_identity(&self) -> &Index<u32> {
        self.by_identity.get_or_init(|| {
            let mut index = Index::default();
            for (id, row) in (self.first_id..).zip(&self.rows) {
                if let Row::Entry(Entry { fields, .. }) | Row::Mark(EntryRow { fields, .. }, _) = row {
                    index.add(fields.identity(), id);
                }
            }
            index
        })
    }

    fn by_hash(&self) -> &FxHashMap<u64, u32> {
        self.by_hash
            .get_or_init(|| self.hashes.iter().copied().zip(0..self.hashes.len() as u32).rev().collect())
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.rows.iter().filter_map(Row::entry)
    }
}

impl Row {
    pub fn entry(&self) -> Option<&Entry> {
        if let Self::Entry(entry) = self { Some(entry) } else { None }
    }
}

impl Compiler<'_> {
    fn row(&mut self, cells: [&str; 9], id: EntryId) -> Parsed<Row> {
        let row = EntryRow::from_cells(cells)?;
        if !row.status.is_entry() {
            let target = self.target.folding().key(&row.fields.target);
            return Ok(Row::Mark(row, target));
        }
        let is_suggested = row.status == Status::Suggested && id.layer == Author::User;
        let author = if is_suggested { Author::BuiltIn } else { id.layer };
        let entry = Entry::compile(row.fields, self.source, self.target, self.inventory)?;
        Ok(Row::Entry(Entry { id, author, checked: row.checked, ..entry }))
    }
}

impl Layer {
    pub fn read(files: &[&SourceFile], compiler: &mut Compiler) -> Self {
        let read = Self::patched(Arc::default(), &FxHashSet::default(), usize::MAX, files, compiler);
        let read = read.unwrap_or_default();
        Self { base: read.patch.into(), patch: Rows::default(), ..read }
    }

    /// Takes from `base` each row that it has and that is not `stale`. Gives up past `limit` other rows.
    pub fn patched(
        base: Arc<Rows>,
        stale: &FxHashSet<EntryId>,
        limit: usize,
        files: &[&SourceFile],
        compiler: &mut Compiler,
    ) -> Option<Self> {
        let mut patch = Rows { first_id: base.rows.len() as u32, ..Rows::default() };
        let (mut places, mut order) = (vec![None; base.rows.len()], Vec::with_capacity(base.rows.len()));
        if base.rows.is_empty() {
            let lines =
                files.iter().map(|file| memchr::memchr_iter(b'\n', file.text.as_bytes()).count()).sum();
            patch.rows.reserve(limit.min(lines));
            patch.by_lemma.reserve(limit.min(lines));
        }
        let mut expected = 0;
        for (number, file) in (0..).zip(files) {
            let Some((header, records)) =
                table::open(file, EntryRow::COLUMNS, EntryRow::REQUIRED, compiler.diagnostics)
            else {
                continue;
            };
            let seed = header.fingerprint();
            for (line, record) in records {
                let (hash, place) =
                    (xxh3_64_with_seed(record.as_bytes(), seed), Place { file: number, line });
                let is_free =
                    |&id: &u32| base.hashes.get(id as usize) == Some(&hash) && places[id as usize].is_none();
                // Most rows follow the one that they followed before.
                let known = Some(expected)
                    .filter(is_free)
                    .or_else(|| base.by_hash().get(&hash).copied().filter(is_free));
                if let Some(index) =
                    known.filter(|&index| !stale.contains(&EntryId { layer: file.author, index }))
                {
                    (places[index as usize], expected) = (Some(place), index + 1);
                    order.push(index);
                    continue;
                }
                let id = EntryId { layer: file.author, index: places.len() as u32 };
                let Some(row) = header.read(&record, |cells| compiler.row(cells, id)) else { continue };
                let row = row.unwrap_or_else(|problem| Row::Faulty(problem.at(Location::default(), &record)));
                order.push(patch.add(row, hash, compiler.source));
                places.push(Some(place));
                if patch.rows.len() > limit {
                    return None;
                }
            }
        }
        let files = files.iter().map(|file| file.name.clone()).collect();
        let layer = Self { base, patch, files, places, order };
        for id in layer.standing(|rows| rows.faulty.iter().copied()) {
            if let Row::Faulty(fault) = layer.row(id) {
                compiler.diagnostics.push(Diagnostic { location: layer.location(id), ..fault.clone() });
            }
        }
        Some(layer)
    }

    /// The rows that later edits are laid over, with all that those need made ready.
    pub fn base(&self) -> Arc<Rows> {
        rayon::join(|| self.base.by_identity(), || self.base.by_hash());
        self.base.clone()
    }

    /// The entries that have been added to the base, or taken from it.
    pub fn changed_entries(&self) -> impl Iterator<Item = &Entry> {
        let gone = self.places.iter().zip(&self.base.rows).filter(|(place, _)| place.is_none());
        gone.filter_map(|(_, row)| row.entry()).chain(self.patch.entries())
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.order.iter().filter_map(|&id| self.row(id).entry())
    }

    pub fn with_lemma(&self, lemma: Key) -> impl Iterator<Item = &Entry> + Clone {
        self.standing(|rows| rows.by_lemma.get(lemma)).filter_map(|id| self.row(id).entry())
    }

    pub(super) fn starting_with(
        &self,
        word: Key,
        may_follow: impl Fn(Key) -> bool + Copy,
    ) -> impl Iterator<Item = &Entry> {
        let ids = self.standing(|rows| {
            rows.by_first_word.get(word).filter(move |&(_, second)| may_follow(second)).map(|(id, _)| id)
        });
        ids.filter_map(|id| self.row(id).entry())
    }

    pub(super) fn with_identity(&self, identity: Key) -> impl Iterator<Item = &Row> {
        self.standing(|rows| rows.by_identity().get(identity)).map(|id| self.row(id))
    }

    pub(super) fn bans_on(&self, source: Key) -> impl Iterator<Item = Key> {
        self.standing(|rows| rows.bans.get(source)).filter_map(|id| match self.row(id) {
            Row::Mark(_, target) => Some(*target),
            _ => None,
        })
    }

    pub(super) fn has_bans(&self) -> bool {
        !self.base.bans.is_empty() || !self.patch.bans.is_empty()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.order.is_empty()
    }

    pub(super) fn row(&self, id: u32) -> &Row {
        self.base
            .rows
            .get(id as usize)
            .unwrap_or_else(|| &self.patch.rows[id as usize - self.base.rows.len()])
    }

    pub(super) fn location(&self, id: u32) -> Location {
        let place = self.places.get(id as usize).copied().flatten();
        let locate =
            |place: Place| Location { file: self.files[place.file as usize].clone(), line: place.line };
        place.map(locate).unwrap_or_default()
    }

    /// Of some ids of the base and of the patch, those that are in the files, in their order there.
    fn standing<'a, I: Iterator<Item = u32>>(
        &'a self,
        ids: impl Fn(&'a Rows) -> I,
    ) -> smallvec::IntoIter<[u32; 8]> {
        let mut standing = SmallVec::new();
        if !self.is_empty() {
            let all = ids(&self.base).chain(ids(&self.patch));
            all.filter(|&id| self.places[id as usize].is_some()).for_each(|id| standing.push(id));
            standing.sort_unstable_by_key(|&id| self.places[id as usize]);
        }
        standing.into_iter()
    }
}
