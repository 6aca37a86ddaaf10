//! Changes to a project's dictionary and word lists. Each is made to the files as they are on disk at that
//! moment, is saved at once, and gives the library for [`Translator::rebuilt`](crate::pipeline::Translator::rebuilt).

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::folder::{LEXICONS, begin};
use super::store::Rewrite;
use super::{Project, ProjectError, RowChange};
use crate::grammar::table::{self, Fate, Table};
use crate::grammar::{Author, EntryFields, EntryRow, LanguageManifest, Library, Status, WordFields};
use crate::text::{Folding, Key, Text};

/// Where new rows go, unless they are imported.
pub const OWN_FILE: &str = "user.tsv";
/// In both kinds of table, the first two columns must be filled.
const REQUIRED: usize = 2;
/// Up to this many words are searched for in a file, to learn whether it need be parsed at all.
const SEARCHED_WORDS: usize = 8;

/// An edit to all the user's tables in one folder, as one.
pub(super) trait Revision<const N: usize> {
    fn may_concern(&self, _file: &str) -> bool {
        true
    }
    fn revise(&mut self, table: &mut Table<N>);
    /// The rows that took the place of none.
    fn additions(self) -> Vec<[Text; N]>;
}

struct EntryRevision<'c> {
    changes: &'c [RowChange],
    sources: FxHashSet<&'c str>,
    /// For each sense, its changes whose rows are not yet placed.
    waiting: FxHashMap<Key, VecDeque<usize>>,
}

impl<'c> EntryRevision<'c> {
    fn new(changes: &'c [RowChange]) -> Self {
        let mut waiting: FxHashMap<_, VecDeque<_>> = FxHashMap::default();
        let mut written = FxHashSet::default();
        for (index, change) in changes.iter().enumerate() {
            // Two senses that a bulk edit makes the same leave one row.
            let is_written = change.row.as_ref().is_some_and(|row| written.insert(row.fields.identity()));
            waiting.entry(change.sense.trimmed().identity()).or_default().extend(is_written.then_some(index));
        }
        Self { changes, sources: changes.iter().map(|change| change.sense.source.trim()).collect(), waiting }
    }
}

impl Revision<9> for EntryRevision<'_> {
    fn may_concern(&self, file: &str) -> bool {
        self.sources.len() > SEARCHED_WORDS || self.sources.iter().any(|source| may_hold(file, source))
    }

    fn revise(&mut self, table: &mut Table<9>) {
        let fate = |on_disk: [&str; 9]| {
            let Some(waiting) = self.waiting.get_mut(&identity(on_disk)) else { return Fate::Stays };
            let Some(RowChange { sense, row: Some(row) }) =
                waiting.pop_front().map(|index| &self.changes[index])
            else {
                return Fate::Goes;
            };
            let (seen, new) = (sense.cells(), row.cells());
            let cell = |column: usize| {
                if seen.get(column) == Some(&new[column]) { on_disk[column] } else { new[column].trim() }
            };
            Fate::Becomes(std::array::from_fn(|column| cell(column).into()))
        };
        table.revise(|source| self.sources.contains(source), fate);
    }

    fn additions(self) -> Vec<[Text; 9]> {
        let mut indexes: Vec<_> = self.waiting.into_values().flatten().collect();
        indexes.sort_unstable();
        let rows = indexes.into_iter().filter_map(|index| self.changes[index].row.as_ref());
        rows.map(|row| row.cells().map(|cell| cell.trim().into())).collect()
    }
}

struct WordRevision<'w> {
    folding: Folding,
    lemma: Text,
    pos: &'w str,
    new: Option<[Text; 5]>,
}

impl Revision<5> for WordRevision<'_> {
    fn revise(&mut self, table: &mut Table<5>) {
        let fate = |row: [&str; 5]| match row[1].eq_ignore_ascii_case(self.pos) {
            true => self.new.take().map_or(Fate::Goes, Fate::Becomes),
            false => Fate::Stays,
        };
        table.revise(|lemma| self.folding.lemma(lemma) == self.lemma, fate);
    }

    fn additions(self) -> Vec<[Text; 5]> {
        self.new.into_iter().collect()
    }
}

impl Project {
    /// Makes all the changes, or none. New rows go into `file`, in the pair's dictionary folder.
    pub fn change_rows(&mut self, changes: &[RowChange], file: &str) -> Result<&Library, ProjectError> {
        for row in changes.iter().filter_map(|change| change.row.as_ref()) {
            require_filled(row.cells(), EntryRow::COLUMNS)?;
        }
        self.edit(&self.dictionary_folder(), file, EntryRow::COLUMNS, EntryRevision::new(changes))
    }

    /// Adds an entry, or replaces the one with the same sense.
    pub fn add_entry(&mut self, entry: &EntryFields) -> Result<&Library, ProjectError> {
        self.change_rows(&[RowChange::putting(EntryRow::new(entry.clone(), Status::Plain))], OWN_FILE)
    }

    /// Puts `new` in the place of `old`, which may be built in.
    pub fn change_entry(&mut self, old: &EntryFields, new: &EntryFields) -> Result<&Library, ProjectError> {
        let new = EntryRow::new(new.trimmed(), Status::Plain);
        self.change_rows(&RowChange::replacing(&old.trimmed(), new, self.is_built_in(old)), OWN_FILE)
    }

    pub fn delete_entry(&mut self, entry: &EntryFields) -> Result<&Library, ProjectError> {
        self.change_rows(&[RowChange::deleting(entry, self.is_built_in(entry))], OWN_FILE)
    }

    /// Marks a translation as deleted though no dictionary has it, so that no learned option may give it.
    pub fn ban_entry(&mut self, entry: &EntryFields) -> Result<&Library, ProjectError> {
        self.change_rows(&[RowChange::deleting(entry, true)], OWN_FILE)
    }

    /// Forgets the user's change to a sense, or their deletion of it, so that any built-in one stands again.
    pub fn revert_entry(&mut self, entry: &EntryFields) -> Result<&Library, ProjectError> {
        self.change_rows(&[RowChange::reverting(entry)], OWN_FILE)
    }

    /// Sets the class, features and stems of the word with this lemma and part of speech.
    pub fn set_word(&mut self, language: &str, word: &WordFields) -> Result<&Library, ProjectError> {
        require_filled(word.cells(), WordFields::COLUMNS)?;
        self.edit_word(language, &word.lemma, &word.pos, Some(word.cells().map(|cell| cell.trim().into())))
    }

    /// Forgets what the user set for a word, so that any built-in listing stands again.
    pub fn clear_word(&mut self, language: &str, lemma: &str, pos: &str) -> Result<&Library, ProjectError> {
        self.edit_word(language, lemma, pos, None)
    }

    fn edit_word(
        &mut self,
        language: &str,
        lemma: &str,
        pos: &str,
        new: Option<[Text; 5]>,
    ) -> Result<&Library, ProjectError> {
        let folding = Folding::new(LanguageManifest::read(self.library(), language)?.folding);
        let revision = WordRevision { lemma: folding.lemma(lemma.trim()), folding, pos: pos.trim(), new };
        self.edit(&format!("languages/{language}/words"), OWN_FILE, WordFields::COLUMNS, revision)
    }

    fn dictionary_folder(&self) -> String {
        format!("pairs/{}/dictionary", self.pair())
    }

    fn is_built_in(&self, entry: &EntryFields) -> bool {
        let (entry, mut found) = (entry.trimmed(), false);
        let files = self.library().folder(&self.dictionary_folder(), Author::BuiltIn);
        for file in files.filter(|file| may_hold(&file.text, &entry.source)) {
            table::read(file, EntryRow::COLUMNS, REQUIRED, &mut Vec::new(), |row, _| {
                found |= row[0] == entry.source && identity(row) == entry.identity();
                Ok(())
            });
        }
        found
    }

    pub(super) fn edit<const N: usize>(
        &mut self,
        folder: &str,
        own_file: &str,
        columns: [&'static str; N],
        revision: impl Revision<N>,
    ) -> Result<&Library, ProjectError> {
        let (store, own) = (self.store.clone(), format!("{folder}/{own_file}"));
        let turn = (!self.is_in_memory).then(|| begin(&store)).transpose()?;
        let mut files = if turn.is_some() { self.lexicons_under("")? } else { Vec::new() };
        let texts: Vec<(&str, &str)> = match turn {
            Some(_) => files.iter().map(|(path, text)| (path.as_str(), text.as_str())).collect(),
            None => self.library().user_files().map(|(path, file)| (path, &*file.text)).collect(),
        };
        let (paths, rewrites) = revised(&texts, &format!("{folder}/"), &own, columns, revision);
        turn.iter().try_for_each(|turn| turn.write_all(&rewrites))?;
        let written: Vec<_> =
            paths.into_iter().zip(rewrites).map(|(path, rewrite)| (path, rewrite.new)).collect();
        files.extend(written);
        self.lay_over(files);
        Ok(self.library())
    }
}

/// The paths of the files under `prefix` that a revision changes, and their new texts. Additions go into `own`.
fn revised<'t, const N: usize>(
    files: &[(&'t str, &'t str)],
    prefix: &str,
    own: &'t str,
    columns: [&'static str; N],
    mut revision: impl Revision<N>,
) -> (Vec<String>, Vec<Rewrite<'t>>) {
    let own_text = files.iter().find(|(path, _)| *path == own).map(|(_, text)| *text);
    let others = files
        .iter()
        .filter(|(path, text)| path.starts_with(prefix) && *path != own && revision.may_concern(text));
    let mut tables: Vec<_> = [(own, own_text)]
        .into_iter()
        .chain(others.map(|&(path, text)| (path, Some(text))))
        .map(|(path, text)| (path, text, Table::parse(text.unwrap_or_default(), columns, REQUIRED)))
        .collect();
    tables.iter_mut().for_each(|(.., table)| revision.revise(table));
    tables[0].2.insert(revision.additions());
    let changed = tables.into_iter().filter_map(|(path, old, table)| {
        Some((
            path.to_owned(),
            Rewrite { name: format!("{LEXICONS}/{path}"), old, new: table.changed_text()? },
        ))
    });
    changed.unzip()
}

fn identity([fields @ .., _, _]: [&str; 9]) -> Key {
    EntryFields::from_cells(fields).identity()
}

/// A quote in a cell may be written twice.
fn may_hold(file: &str, cell: &str) -> bool {
    memchr::memmem::find(file.as_bytes(), cell.split('"').next().unwrap_or_default().as_bytes()).is_some()
}

pub(super) fn require_filled<const N: usize>(
    row: [&str; N],
    columns: [&'static str; N],
) -> Result<(), ProjectError> {
    match row[..REQUIRED].iter().position(|cell| cell.trim().is_empty()) {
        Some(column) => Err(ProjectError::EmptyField(columns[column])),
        None => Ok(()),
    }
}
