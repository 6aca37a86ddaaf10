//! A change to the dictionary's rows, and the change that takes it back.

use rustc_hash::FxHashSet;

use crate::grammar::{Dictionary, EntryFields, EntryRow, Status};

/// Puts `row` in the place of the project's row for a sense, or adds it if there is none.
///
/// In a list of changes, the senses are those of the rows before any of it is made. Rows of a named sense that
/// no change takes the place of are removed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RowChange {
    /// As the row was last seen. A cell in which `row` does not differ from this is left as it is on disk.
    pub sense: EntryFields,
    pub row: Option<EntryRow>,
}

impl RowChange {
    /// Sets every cell of the row for this sense.
    pub fn putting(row: EntryRow) -> Self {
        // No cell that is read starts with a space, so these differ from all.
        let sense = EntryFields { weight: " ".into(), note: " ".into(), ..row.fields.clone() };
        Self { sense, row: Some(row) }
    }

    /// Forgets what the project says of a sense, so that any built-in entry stands again.
    pub fn reverting(sense: &EntryFields) -> Self {
        Self { sense: sense.clone(), row: None }
    }

    pub fn deleting(sense: &EntryFields, is_built_in: bool) -> Self {
        if is_built_in {
            Self::putting(EntryRow::new(sense.clone(), Status::Deleted))
        } else {
            Self::reverting(sense)
        }
    }

    pub fn replacing(old: &EntryFields, new: EntryRow, is_built_in: bool) -> Vec<Self> {
        let is_another_sense = old.identity() != new.fields.identity();
        let displaced = is_another_sense.then(|| Self::reverting(&new.fields));
        let hidden = (is_another_sense && is_built_in).then(|| Self::deleting(old, true));
        [Self { sense: old.clone(), row: Some(new) }].into_iter().chain(displaced).chain(hidden).collect()
    }

    /// Says who checked an entry, or with an empty name that nobody has. No translation changes.
    pub fn checking(dictionary: &Dictionary, sense: &EntryFields, name: &str) -> Self {
        let row = dictionary.own_row(sense).unwrap_or_else(|| EntryRow::new(sense.clone(), Status::Reviewed));
        let says_nothing = row.status == Status::Reviewed && name.is_empty();
        Self {
            sense: row.fields.clone(),
            row: (!says_nothing).then_some(EntryRow { checked: name.into(), ..row }),
        }
    }

    /// Whether the dictionary still has each row that `changes` put there, and none that they removed.
    pub fn are_in_force(changes: &[Self], dictionary: &Dictionary) -> bool {
        let rows = || changes.iter().filter_map(|change| change.row.as_ref());
        let put: FxHashSet<_> = rows().map(|row| row.fields.trimmed().identity()).collect();
        let mut senses = changes.iter().map(|change| change.sense.trimmed());
        let stands = |row: &EntryRow| {
            dictionary.own_row(&row.fields.trimmed()).is_some_and(|own| own.status == row.status)
        };
        rows().all(stands)
            && senses.all(|it| put.contains(&it.identity()) || dictionary.own_row(&it).is_none())
    }

    /// What takes `changes` back, once they have been made to this dictionary.
    pub fn inverse(changes: &[Self], dictionary: &Dictionary) -> Vec<Self> {
        let mut seen = FxHashSet::default();
        let invert = |change: &Self| Self {
            sense: change.row.as_ref().map_or(&change.sense, |row| &row.fields).clone(),
            row: dictionary.own_row(&change.sense).filter(|_| seen.insert(change.sense.identity())),
        };
        changes.iter().map(invert).collect()
    }
}
