//! A row of the dictionary, as typed.

use crate::grammar::{Parsed, Problem};
use crate::text::{Key, Text};

/// What a row says of a sense.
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

    pub fn trimmed(&self) -> Self {
        Self::from_cells(self.cells().map(str::trim))
    }
}

/// What a row does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Status {
    /// It is an entry. In the user's file, it wins over built-in ones.
    #[default]
    Plain,
    /// It is an entry that competes by weight, as built-in ones do.
    Suggested,
    /// It removes a built-in entry, and bans a learned option.
    Deleted,
    /// It leaves a built-in entry as it is, and only says who checked it.
    Reviewed,
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Self::Plain => "",
            Self::Suggested => "suggested",
            Self::Deleted => "deleted",
            Self::Reviewed => "reviewed",
        }
    }

    pub fn is_entry(self) -> bool {
        matches!(self, Self::Plain | Self::Suggested)
    }

    fn parse(cell: &str) -> Parsed<Self> {
        let all = [Self::Plain, Self::Suggested, Self::Deleted, Self::Reviewed];
        all.into_iter().find(|status| status.name().eq_ignore_ascii_case(cell)).ok_or_else(|| {
            Problem::new(
                cell,
                format!("`{cell}` is not a status"),
                "write suggested, deleted, reviewed or nothing",
            )
        })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct EntryRow {
    pub fields: EntryFields,
    pub status: Status,
    /// Who checked it, if anyone has.
    pub checked: Text,
}

impl EntryRow {
    pub const COLUMNS: [&str; 9] =
        ["source", "target", "pos", "features", "when", "weight", "note", "status", "checked"];
    /// How many of the first columns must be filled.
    pub const REQUIRED: usize = 2;

    pub fn new(fields: EntryFields, status: Status) -> Self {
        Self { fields, status, checked: Text::default() }
    }

    pub fn cells(&self) -> [&str; 9] {
        let [source, target, pos, features, when, weight, note] = self.fields.cells();
        [source, target, pos, features, when, weight, note, self.status.name(), &self.checked]
    }

    pub fn from_cells([fields @ .., status, checked]: [&str; 9]) -> Parsed<Self> {
        Ok(Self {
            fields: EntryFields::from_cells(fields),
            status: Status::parse(status)?,
            checked: checked.into(),
        })
    }
}
