//! Changes to a project's dictionary and word lists. Each is made to the files as they are on disk at that
//! moment, is saved at once, and gives the library for [`Translator::rebuilt`](crate::pipeline::Translator::rebuilt).

use super::folder::{LEXICONS, begin};
use super::{Project, ProjectError};
use crate::grammar::table::{self, Table};
use crate::grammar::{Author, EntryFields, LanguageManifest, Library, WordFields};
use crate::text::Folding;

/// Where new rows go.
const OWN_FILE: &str = "user.tsv";
/// In both kinds of table, the first two columns must be filled.
const REQUIRED: usize = 2;

type EntryRow<'a> = [&'a str; 8];

/// All the user's tables in one folder, as one. The first is [`OWN_FILE`].
struct Tables<const N: usize>(Vec<Table<N>>);

impl<const N: usize> Tables<N> {
    /// Changes the cells in which `old` and `new` differ, so that a change made elsewhere to another cell
    /// stays. With no `old`, every cell is set. With no such row, `new` is added.
    fn put(&mut self, wanted: impl Fn([&str; N]) -> bool, old: Option<[&str; N]>, new: [&str; N]) {
        let change = |row: &mut [String; N]| {
            for column in (0..N).filter(|&column| old.is_none_or(|old| old[column] != new[column])) {
                row[column] = new[column].into();
            }
        };
        if !self.0.iter_mut().any(|table| table.update(&wanted, change)) {
            self.0[0].push(new);
        }
    }

    fn remove(&mut self, unwanted: impl Fn([&str; N]) -> bool) {
        self.0.iter_mut().for_each(|table| table.remove(&unwanted));
    }
}

impl Project {
    /// Adds an entry, or replaces the one with the same sense.
    pub fn add_entry(&mut self, entry: &EntryFields) -> Result<&Library, ProjectError> {
        let new = filled(row(entry, ""), EntryFields::COLUMNS)?;
        self.edit_dictionary(|tables| tables.put(same_sense(new), None, new))
    }

    /// Puts `new` in the place of `old`, which may be built in.
    pub fn change_entry(&mut self, old: &EntryFields, new: &EntryFields) -> Result<&Library, ProjectError> {
        let (old, new) = (row(old, EntryFields::DELETED), filled(row(new, ""), EntryFields::COLUMNS)?);
        let is_another_sense = !same_sense(old)(new);
        let hides_built_in = is_another_sense && self.is_built_in(old);
        self.edit_dictionary(|tables| {
            if is_another_sense {
                tables.remove(same_sense(new));
            }
            tables.put(same_sense(old), Some(old), new);
            tables.remove(|row| is_another_sense && same_sense(old)(row));
            if hides_built_in {
                tables.put(same_sense(old), None, old);
            }
        })
    }

    pub fn delete_entry(&mut self, entry: &EntryFields) -> Result<&Library, ProjectError> {
        let deleted = row(entry, EntryFields::DELETED);
        let is_built_in = self.is_built_in(deleted);
        self.edit_dictionary(|tables| {
            tables.remove(same_sense(deleted));
            if is_built_in {
                tables.put(same_sense(deleted), None, deleted);
            }
        })
    }

    /// Marks a translation as deleted though no dictionary has it, so that no learned option may give it.
    pub fn ban_entry(&mut self, entry: &EntryFields) -> Result<&Library, ProjectError> {
        let banned = filled(row(entry, EntryFields::DELETED), EntryFields::COLUMNS)?;
        self.edit_dictionary(|tables| tables.put(same_sense(banned), None, banned))
    }

    /// Forgets the user's change to a sense, or their deletion of it, so that any built-in one stands again.
    pub fn revert_entry(&mut self, entry: &EntryFields) -> Result<&Library, ProjectError> {
        self.edit_dictionary(|tables| tables.remove(same_sense(row(entry, ""))))
    }

    /// Sets the class, features and stems of the word with this lemma and part of speech.
    pub fn set_word(&mut self, language: &str, word: &WordFields) -> Result<&Library, ProjectError> {
        let new = filled(word.cells().map(str::trim), WordFields::COLUMNS)?;
        let same_word = self.same_word(language, &word.lemma, &word.pos)?;
        self.edit_words(language, |tables| tables.put(same_word, None, new))
    }

    /// Forgets what the user set for a word, so that any built-in listing stands again.
    pub fn clear_word(&mut self, language: &str, lemma: &str, pos: &str) -> Result<&Library, ProjectError> {
        let same_word = self.same_word(language, lemma, pos)?;
        self.edit_words(language, |tables| tables.remove(same_word))
    }

    fn same_word<'a>(
        &self,
        language: &str,
        lemma: &str,
        pos: &'a str,
    ) -> Result<impl Fn([&str; 5]) -> bool + use<'a>, ProjectError> {
        let folding = Folding::new(LanguageManifest::read(self.library(), language)?.folding);
        let lemma = folding.lemma(lemma.trim());
        Ok(move |row: [&str; 5]| row[1].eq_ignore_ascii_case(pos.trim()) && folding.lemma(row[0]) == lemma)
    }

    fn dictionary_folder(&self) -> String {
        format!("pairs/{}/dictionary", self.pair())
    }

    fn is_built_in(&self, entry: EntryRow) -> bool {
        let (same, mut found) = (same_sense(entry), false);
        let files = self.library().folder(&self.dictionary_folder(), Author::BuiltIn);
        for file in files.filter(|file| file.text.contains(entry[0].split('"').next().unwrap_or_default())) {
            table::read(file, EntryFields::COLUMNS, REQUIRED, &mut Vec::new(), |row, _| {
                found |= same(row);
                Ok(())
            });
        }
        found
    }

    fn edit_dictionary(&mut self, edit: impl FnOnce(&mut Tables<8>)) -> Result<&Library, ProjectError> {
        self.edit(&self.dictionary_folder(), EntryFields::COLUMNS, edit)
    }

    fn edit_words(
        &mut self,
        language: &str,
        edit: impl FnOnce(&mut Tables<5>),
    ) -> Result<&Library, ProjectError> {
        self.edit(&format!("languages/{language}/words"), WordFields::COLUMNS, edit)
    }

    fn edit<const N: usize>(
        &mut self,
        folder: &str,
        columns: [&'static str; N],
        edit: impl FnOnce(&mut Tables<N>),
    ) -> Result<&Library, ProjectError> {
        let store = self.store.clone();
        let turn = begin(&store)?;
        let (mut files, own) = (self.lexicons_under(&format!("{folder}/"))?, format!("{folder}/{OWN_FILE}"));
        let own = match files.iter().position(|(path, _)| *path == own) {
            Some(index) => files.remove(index),
            None => (own, String::new()),
        };
        files.insert(0, own);
        let mut tables =
            Tables(files.iter().map(|(_, text)| Table::parse(text, columns, REQUIRED)).collect());
        let before: Vec<_> = tables.0.iter().map(Table::text).collect();
        edit(&mut tables);
        for (((path, _), before), table) in files.iter().zip(before).zip(&tables.0) {
            let after = table.text();
            if after != before {
                turn.write(&format!("{LEXICONS}/{path}"), &after)?;
            }
        }
        self.read_library()?;
        Ok(self.library())
    }
}

fn row<'a>(entry: &'a EntryFields, status: &'a str) -> EntryRow<'a> {
    let cells = entry.cells();
    std::array::from_fn(|column| cells.get(column).map_or(status, |cell| cell.trim()))
}

fn same_sense(entry: EntryRow) -> impl Fn(EntryRow) -> bool {
    let identity = |[cells @ .., _]: EntryRow| EntryFields::from_cells(cells).identity();
    move |row| row[0] == entry[0] && identity(row) == identity(entry)
}

fn filled<'a, const N: usize>(
    row: [&'a str; N],
    columns: [&'static str; N],
) -> Result<[&'a str; N], ProjectError> {
    match row[..REQUIRED].iter().position(|cell| cell.is_empty()) {
        Some(column) => Err(ProjectError::EmptyField(columns[column])),
        None => Ok(row),
    }
}
