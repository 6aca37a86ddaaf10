//! Changes to the lexicons, each with the steps that take it back.

use crate::grammar::{Author, EntryFields, Pair, WordFields};
use crate::gui::text::isolate;
use crate::project::{Project, ProjectError};
use crate::text::Text;

#[derive(Clone, Debug)]
pub enum Step {
    Add(EntryFields),
    Change {
        old: Box<EntryFields>,
        new: EntryFields,
    },
    Delete(EntryFields),
    /// Forbids a learned option.
    Ban(EntryFields),
    /// Back to the built-in entry.
    Revert(EntryFields),
    SetWord {
        language: Text,
        word: WordFields,
    },
    /// Back to the built-in listing.
    ClearWord {
        language: Text,
        word: WordFields,
    },
}

#[derive(Clone, Debug)]
pub struct Edit {
    /// What the status bar says of it, such as "deleted an entry".
    pub summary: String,
    pub steps: Vec<Step>,
    pub undo: Vec<Step>,
}

pub fn summary(verb: &str, entry: &EntryFields) -> String {
    format!("{verb} {} → {}", isolate(&entry.source), isolate(&entry.target))
}

impl Step {
    pub(super) fn apply(&self, project: &mut Project) -> Result<(), ProjectError> {
        match self {
            Self::Add(entry) => project.add_entry(entry),
            Self::Change { old, new } => project.change_entry(old, new),
            Self::Delete(entry) => project.delete_entry(entry),
            Self::Ban(entry) => project.ban_entry(entry),
            Self::Revert(entry) => project.revert_entry(entry),
            Self::SetWord { language, word } => project.set_word(language, word),
            Self::ClearWord { language, word } => project.clear_word(language, &word.lemma, &word.pos),
        }
        .map(|_| ())
    }

    /// The step that brings a sense back to what it now is in `pair`.
    pub fn restoring(pair: &Pair, sense: &EntryFields) -> Self {
        let is_same =
            |known: &EntryFields| known.source == sense.source && known.identity() == sense.identity();
        match pair.dictionary.entries().find(|entry| is_same(&entry.fields)) {
            Some(entry) if entry.author == Author::User => Self::Add(entry.fields.clone()),
            Some(entry) => Self::Revert(entry.fields.clone()),
            None => Self::Delete(sense.clone()),
        }
    }
}
