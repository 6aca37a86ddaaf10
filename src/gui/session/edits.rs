//! Changes to the lexicons, each with the steps that take it back.

use std::sync::Arc;

use crate::grammar::{EntryFields, Pair, WordFields};
use crate::gui::text::isolate;
use crate::project::notation::Revision;
use crate::project::{FileChange, OWN_FILE, Project, ProjectError, RowChange, TestChange};
use crate::text::Text;

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// Changes a rule or a block of a morphology.
    Revise(Revision),
    Add(EntryFields),
    /// Any number of rows in one write. New ones go into `file`.
    Rows {
        changes: Arc<[RowChange]>,
        file: Text,
    },
    /// Forbids a learned option.
    Ban(EntryFields),
    SetWord {
        language: Text,
        word: WordFields,
    },
    Tests(Vec<TestChange>),
    /// Whole files, to take back what another program did.
    Files(Vec<FileChange>),
    /// Back to the built-in listing.
    ClearWord {
        language: Text,
        word: WordFields,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    /// What the status bar says of it, such as "deleted an entry".
    pub summary: String,
    pub steps: Vec<Step>,
    pub undo: Vec<Step>,
}

pub fn summary(verb: &str, entry: &EntryFields) -> String {
    format!("{verb} {} → {}", isolate(&entry.source), isolate(&entry.target))
}

impl Edit {
    pub fn of_revision(summary: String, revision: Revision) -> Self {
        Self { summary, undo: vec![Step::Revise(revision.undoing())], steps: vec![Step::Revise(revision)] }
    }

    /// An edit of dictionary rows, whose undo gives them back as they now are in `pair`.
    pub fn of_rows(summary: String, changes: Vec<RowChange>, pair: &Pair) -> Self {
        Self::of_rows_in(OWN_FILE, summary, changes, pair)
    }

    pub fn of_rows_in(file: &str, summary: String, changes: Vec<RowChange>, pair: &Pair) -> Self {
        let step = |changes: Vec<RowChange>| vec![Step::Rows { changes: changes.into(), file: file.into() }];
        Self { summary, undo: step(RowChange::inverse(&changes, &pair.dictionary)), steps: step(changes) }
    }
}

impl Step {
    pub(super) fn apply(&self, project: &mut Project) -> Result<(), ProjectError> {
        match self {
            Self::Revise(revision) => project.revise(revision),
            Self::Add(entry) => project.add_entry(entry),
            Self::Rows { changes, file } => project.change_rows(changes, file),
            Self::Ban(entry) => project.ban_entry(entry),
            Self::SetWord { language, word } => project.set_word(language, word),
            Self::Tests(changes) => project.change_tests(changes),
            Self::Files(changes) => project.replace_files(changes),
            Self::ClearWord { language, word } => project.clear_word(language, &word.lemma, &word.pos),
        }
        .map(|_| ())
    }

    /// The step that brings a sense back to what it now is in `pair`.
    pub fn restoring(pair: &Pair, sense: &EntryFields) -> Self {
        let change =
            pair.dictionary.own_row(sense).map_or_else(|| RowChange::reverting(sense), RowChange::putting);
        Self::Rows { changes: [change].into(), file: OWN_FILE.into() }
    }
}
