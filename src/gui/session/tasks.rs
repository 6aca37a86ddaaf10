//! What can be done to the project's folder. Each task runs on a copy of the project, off the window's thread.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::engine::{Knowledge, Traced};
use super::history::Splice;
use super::steering::Trial;
use super::{Edit, Step};
use crate::formats::document::{Format, Options};
use crate::formats::input::Input;
use crate::gui::job::attempt;
use crate::gui::look::{counted, grouped};
use crate::project::{Arrival, Attachment, Damage, DocumentId, Project, Revision, Segment, SegmentId};

#[derive(Clone)]
pub enum Task {
    Save,
    SaveAs(PathBuf),
    /// Puts a damaged file back from its copy, and saves.
    Restore(Damage),
    /// Takes in what other programs have changed.
    Refresh,
    /// Takes up newly trained models.
    LoadModels,
    /// Takes a file for what it is: a memory, a reviser's file, or else a document. A table may need its column.
    Open {
        path: PathBuf,
        column: Option<String>,
    },
    LoadAgain(DocumentId, PathBuf),
    RemoveDocument(DocumentId),
    TakeRevision(PathBuf),
    ImportMemory(PathBuf),
    Attach(Attachment, PathBuf),
    Detach(PathBuf),
    /// Makes a segment of each sentence, in the place of `replace` segments from `at`, or with none after it.
    Split {
        text: String,
        at: SegmentId,
        replace: usize,
    },
    Edit(Edit),
    Undo(Edit),
    Redo(Edit),
}

/// What a task leaves for the session to do.
#[derive(Default)]
pub(super) enum Sequel {
    #[default]
    None,
    Sentences(Vec<Segment>),
    Arrived(Arrival),
    Revised(Vec<Splice>),
    MemoriesChanged,
}

/// A task's copy of the session, and what the task made of it.
pub(super) struct Work {
    pub project: Project,
    pub knowledge: Knowledge,
    pub traced: Option<Traced>,
    pub sequel: Sequel,
}

impl Task {
    pub(super) fn edits_lexicons(&self) -> bool {
        matches!(self, Self::Edit(_) | Self::Undo(_) | Self::Redo(_))
    }

    pub(super) fn saves(&self) -> bool {
        matches!(self, Self::Save | Self::SaveAs(_) | Self::Restore(_))
    }

    fn may_change_lexicons(&self) -> bool {
        use Task::*;
        self.edits_lexicons() || matches!(self, Refresh | SaveAs(_) | Restore(_) | Attach(..) | Detach(_))
    }
}

impl Work {
    /// Returns what to tell the user.
    pub fn run(&mut self, task: &Task, open: &Segment, trial: &Trial) -> Result<String> {
        let news = self.perform(task);
        if task.may_change_lexicons() {
            // Compiled and traced here, so that an edit reaches the screen in one frame.
            rayon::scope(|_| {
                self.knowledge = self.knowledge.with(self.knowledge.learned.rebuilt(self.project.library())?);
                // A panic here must not hide the edit, which is on disk. The usual trace then reports it.
                self.traced = attempt(|| self.knowledge.trace(open, trial)).ok();
                anyhow::Ok(())
            })?;
        }
        news
    }

    fn perform(&mut self, task: &Task) -> Result<String> {
        let (project, pair) = (&mut self.project, self.knowledge.translator.pair());
        let mut apply = |steps: &[Step]| steps.iter().try_for_each(|step| step.apply(project));
        Ok(match task {
            Task::Edit(edit) => apply(&edit.steps).map(|()| edit.summary.clone())?,
            Task::Undo(edit) => apply(&edit.undo).map(|()| format!("Undone: {}", edit.summary))?,
            Task::Redo(edit) => apply(&edit.steps).map(|()| format!("Redone: {}", edit.summary))?,
            Task::Save => project.save().map(|()| String::new())?,
            Task::SaveAs(folder) => {
                project.save_as(folder).map(|()| format!("Now working in {}", folder.display()))?
            }
            Task::Restore(damage) => damage
                .restore()
                .and_then(|()| project.save())
                .map(|()| "Restored the last good copy".into())?,
            Task::Refresh => project.reload().map(|_| String::new())?,
            Task::LoadModels => {
                let strategy = self.knowledge.translator.strategy();
                self.knowledge = self.knowledge.with(project.translator()?.with_strategy(strategy));
                String::new()
            }
            Task::Open { path, column } => self.open(path, column.clone())?,
            Task::LoadAgain(document, path) => {
                let arrival = project.load_again(document, path)?;
                self.arrive(arrival)
            }
            Task::RemoveDocument(document) => self.remove(document)?,
            Task::TakeRevision(path) => {
                let revision = project.read_revision(path)?;
                let remedy = "take back a file that was made with File > Send to a reviser";
                ensure!(revision.known > 0, "{} has no segment of this project; {remedy}", path.display());
                self.revise(revision)
            }
            Task::ImportMemory(path) => {
                let imported = project.import_memory(path, pair)?;
                self.sequel = Sequel::MemoriesChanged;
                let [known, skipped] = [imported.known, imported.skipped].map(grouped);
                let added = counted(imported.added, "unit", "units");
                format!("Imported {added}; {known} already known, {skipped} without both languages")
            }
            Task::Attach(kind, path) => {
                project.attach(*kind, path, pair)?;
                self.sequel = Sequel::MemoriesChanged;
                format!("Attached {}", path.display())
            }
            Task::Detach(path) => {
                project.detach(path)?;
                self.sequel = Sequel::MemoriesChanged;
                format!("Detached {}", path.display())
            }
            Task::Split { text, .. } => {
                let added =
                    project.sentences(Input::from_reader("the pasted text", Cursor::new(text.clone())))?;
                let news = format!("Added {}", counted(added.len(), "segment", "segments"));
                self.sequel = Sequel::Sentences(added);
                news
            }
        })
    }

    fn open(&mut self, path: &Path, column: Option<String>) -> Result<String> {
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("tmx")) {
            return self.perform(&Task::ImportMemory(path.into()));
        }
        if Format::of(&path.to_string_lossy()) == Format::Xliff
            && let Some(revision) = self.project.read_revision(path).ok().filter(|read| read.known > 0)
        {
            return Ok(self.revise(revision));
        }
        let arrival = self.project.add_document(path, Options { column, ..Options::default() })?;
        Ok(self.arrive(arrival))
    }

    fn arrive(&mut self, mut arrival: Arrival) -> String {
        let name = self.project.document(&arrival.document).map_or("", |document| &document.name);
        let mut news = format!("Opened {name}: {}", counted(arrival.segments, "segment", "segments"));
        if arrival.kept + arrival.left_over > 0 {
            news += &format!(", {} with the translation kept", grouped(arrival.kept));
        }
        if arrival.left_over > 0 {
            let count = counted(arrival.left_over, "segment", "segments");
            arrival
                .notices
                .push(format!("Your work on {count} that {name} no longer has is kept under Loose segments"));
        }
        self.sequel = Sequel::Arrived(arrival);
        news
    }

    fn revise(&mut self, Revision { changes, unknown, contested, .. }: Revision) -> String {
        let mut news =
            format!("The reviser changed or approved {}", counted(changes.len(), "segment", "segments"));
        if contested > 0 {
            news +=
                &format!("; {} also had changes of yours, which are kept beside them", grouped(contested));
        }
        if unknown > 0 {
            news += &format!("; left out {} that the project no longer has", grouped(unknown));
        }
        let splice = |(at, new)| Splice::one(at, &self.project.segments()[at], new);
        self.sequel = Sequel::Revised(changes.into_iter().map(splice).collect());
        news
    }

    /// What was confirmed in it stays in the memory.
    fn remove(&mut self, document: &DocumentId) -> Result<String> {
        self.project.reload()?;
        let (name, pair) = (self.project.document(document)?.name.clone(), self.knowledge.translator.pair());
        let mut alone = self.project.clone();
        alone.segments_mut().retain(|segment| segment.confirmed && segment.document() == Some(document));
        if !alone.segments().is_empty() {
            let folder = tempfile::tempdir()?;
            let path = folder.path().join("removed-documents.tmx");
            alone.export_memory(&path, pair)?;
            self.project.import_memory(&path, pair)?;
            self.sequel = Sequel::MemoriesChanged;
        }
        self.project.remove_document(document)?;
        Ok(format!("Removed {name}"))
    }
}
