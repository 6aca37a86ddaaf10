//! Taking back an edit from its report, in or out of its turn.

use super::{Edit, Session, Step, Task};
use crate::grammar::{Author, Dictionary, EntryFields, WordFields, table};
use crate::gui::notices::Notices;
use crate::project::{Project, RowChange};

/// How a change to the lexicons is taken back.
#[derive(Clone)]
pub enum Reversal {
    Undo(Edit),
    Redo(Edit),
}

impl Edit {
    fn reversed(self, summary: String) -> Self {
        Self { summary, steps: self.undo, undo: self.steps }
    }
}

impl Session {
    /// Later edits stay. Nothing is done if one of them has changed the same entry, word or definition.
    pub fn reverse(&mut self, reversal: &Reversal, notices: &mut Notices) {
        if self.is_editing_lexicons() {
            return;
        }
        let mut edit = match reversal.clone() {
            Reversal::Undo(edit) if self.edit_history().last() == Some(&edit) => {
                return self.undo_edit();
            }
            Reversal::Undo(edit) => {
                let summary = format!("took back: {}", edit.summary);
                edit.reversed(summary)
            }
            Reversal::Redo(edit) => edit,
        };
        let dictionary = &self.translator().pair().dictionary;
        let mut can_be_made = edit.undo.iter().all(|step| step.is_in_force(&self.project, dictionary));
        if let [Step::Revise(revision)] = &edit.steps[..] {
            let moved = revision.moved_to(self.project.library());
            can_be_made = moved.is_some();
            edit = moved.map_or(edit.clone(), |moved| Edit::of_revision(edit.summary, moved));
        }
        if can_be_made {
            self.ask(Task::Edit(edit));
        } else {
            notices
                .error("nothing was changed, since a later edit changed the same thing; undo that one first");
        }
    }
}

impl Step {
    /// Whether the lexicons are still as it left them. Files and definitions are compared as they are changed.
    fn is_in_force(&self, project: &Project, dictionary: &Dictionary) -> bool {
        let listed = |language: &str, word: &WordFields| {
            let mut found = None;
            for file in project.library().folder(&format!("languages/{language}/words"), Author::User) {
                table::read(file, WordFields::COLUMNS, 2, &mut Vec::new(), |cells, _| {
                    if cells[..2] == word.cells()[..2] {
                        found = Some(WordFields::from_cells(cells));
                    }
                    Ok(())
                });
            }
            found
        };
        let has = |sense: &EntryFields| dictionary.own_row(&sense.trimmed()).is_some();
        match self {
            Self::Add(sense) | Self::Ban(sense) => has(sense),
            Self::Rows { changes, .. } => RowChange::are_in_force(changes, dictionary),
            Self::SetWord { language, word } => {
                listed(language, word).is_some_and(|it| it.cells() == word.cells().map(str::trim))
            }
            Self::ClearWord { language, word } => listed(language, word).is_none(),
            Self::Revise(_) | Self::Tests(_) | Self::Files(_) => true,
        }
    }
}
