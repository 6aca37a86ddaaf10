//! Everything that writes to the project's folder: one task at a time, each on a copy of the project.

use std::collections::VecDeque;
use std::hash::{Hash, Hasher};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::Context;
use rustc_hash::FxHasher;

use super::engine::Knowledge;
use super::tasks::{Sequel, Work};
use super::{Edit, Session, Task};
use crate::formats::document::DocumentError;
use crate::gui::job::{Job, discard};
use crate::gui::look::Looks;
use crate::gui::notices::{Notices, sentence};
use crate::project::{Damage, ProjectError, Segment};

/// While the user types, saves are at least this far apart.
const SAVE_INTERVAL: Duration = Duration::from_millis(300);

pub struct SaveFailure {
    pub message: String,
    pub damage: Option<Damage>,
}

/// A table that cannot be opened until the user says which column to translate.
pub struct ColumnQuestion {
    pub path: PathBuf,
    pub columns: Vec<String>,
}

/// Edits to the lexicons, the latest last.
#[derive(Default)]
pub(super) struct Edits {
    edits: Vec<Edit>,
    /// When each was done or undone, by the clock of the segments' history.
    moments: Vec<u64>,
}

impl Edits {
    pub fn last_moment(&self) -> Option<u64> {
        self.moments.last().copied()
    }

    fn push(&mut self, edit: Edit, moment: u64) {
        self.edits.push(edit);
        self.moments.push(moment);
    }

    fn pop(&mut self) -> Option<Edit> {
        self.moments.pop();
        self.edits.pop()
    }
}

#[derive(Default)]
pub(super) struct Files {
    queue: VecDeque<Task>,
    running: Option<Task>,
    job: Job<Done>,
    /// Whether segments have changed since a save was last begun.
    is_dirty: bool,
    last_save: Option<Instant>,
    failure: Option<SaveFailure>,
    pub undo: Edits,
    pub redo: Edits,
}

struct Done {
    work: Work,
    /// The segments as they were when it began, and whether it left them so.
    base: Vec<Segment>,
    kept_segments: bool,
    /// The engine's generation when it began, and whether it made a new translator.
    generation: u64,
    is_rebuilt: bool,
    news: anyhow::Result<String>,
}

impl Files {
    /// A confirmation is saved at once.
    pub fn note_change(&mut self, is_confirmation: bool) {
        self.is_dirty = true;
        self.last_save.take_if(|_| is_confirmation);
    }
}

impl Session {
    pub fn ask(&mut self, task: Task) {
        self.files.queue.push_back(task);
    }

    pub fn undo_edit(&mut self) {
        self.files.queue.extend(self.files.undo.pop().map(Task::Undo));
    }

    pub fn redo_edit(&mut self) {
        self.files.queue.extend(self.files.redo.pop().map(Task::Redo));
    }

    /// The edits to the lexicons that are in force, the latest last. Undo takes that one back.
    pub fn edit_history(&self) -> &[Edit] {
        &self.files.undo.edits
    }

    pub fn can_undo_edit(&self) -> bool {
        !self.files.undo.edits.is_empty()
    }

    pub fn can_redo_edit(&self) -> bool {
        !self.files.redo.edits.is_empty()
    }

    pub fn is_saving(&self) -> bool {
        self.files.is_dirty || self.tasks().next().is_some()
    }

    pub fn is_editing_lexicons(&self) -> bool {
        self.tasks().any(Task::edits_lexicons)
    }

    pub fn is_opening_document(&self) -> bool {
        self.tasks().any(|task| matches!(task, Task::Open { .. } | Task::LoadAgain(..)))
    }

    /// Why the segments in memory are not those on disk.
    pub fn save_failure(&self) -> Option<&SaveFailure> {
        self.files.failure.as_ref()
    }

    fn tasks(&self) -> impl Iterator<Item = &Task> {
        self.files.running.iter().chain(&self.files.queue)
    }

    pub(super) fn dispatch_files(&mut self, ctx: &Context) {
        let files = &mut self.files;
        if files.running.is_some() {
            return;
        }
        let wait =
            files.last_save.map_or(Duration::ZERO, |last| SAVE_INTERVAL.saturating_sub(last.elapsed()));
        let Some(task) = files.queue.pop_front().or((files.is_dirty && wait.is_zero()).then_some(Task::Save))
        else {
            if files.is_dirty {
                ctx.request_repaint_after(wait);
            }
            return;
        };
        if task.saves() {
            (files.is_dirty, files.last_save) = (false, Some(Instant::now()));
        }
        files.running = Some(task.clone());
        self.rehearsal.cancel();
        match &task {
            Task::Edit(edit) | Task::Redo(edit) => self.rehearse(ctx, &edit.steps),
            Task::Undo(edit) => self.rehearse(ctx, &edit.undo),
            _ => {}
        }
        let (project, knowledge) = (self.project.clone(), self.engine.knowledge().clone());
        let (open, generation) = (project.segments()[self.current].clone(), self.engine.generation());
        let trial = self.engine.trial.clone();
        self.files.job.start_blocking(ctx, move || {
            let (base, translator) = (project.segments().to_vec(), knowledge.translator.clone());
            let mut work = Work { project, knowledge, traced: None, sequel: Sequel::None };
            let news = work.run(&task, &open, &trial);
            let kept_segments = work.project.segments() == base;
            let is_rebuilt = !Arc::ptr_eq(&translator, &work.knowledge.translator);
            Done { work, base, kept_segments, generation, is_rebuilt, news }
        });
    }

    pub(super) fn collect_files(&mut self, notices: &mut Notices) {
        let Some((finished, task)) =
            self.files.job.finished().and_then(|finished| Some((finished, self.files.running.take()?)))
        else {
            return;
        };
        match finished.map_err(Into::into).and_then(|done| self.adopt(done, &task, notices)) {
            Ok(news) => self.succeed(task, news, notices),
            Err(error) => self.fail(task, &error, notices),
        }
    }

    fn succeed(&mut self, task: Task, news: String, notices: &mut Notices) {
        if !news.is_empty() {
            notices.news = sentence(news);
        }
        let files = &mut self.files;
        match task {
            Task::Edit(edit) => {
                files.undo.push(edit, self.history.tick());
                files.redo = Edits::default();
            }
            Task::Undo(edit) => files.redo.push(edit, self.history.tick()),
            Task::Redo(edit) => files.undo.push(edit, self.history.tick()),
            Task::Save | Task::SaveAs(_) | Task::Restore(_) => files.failure = None,
            Task::Refresh => self.original.compare_again(),
            // A new translator has learned nothing yet.
            Task::LoadModels => self.learning.outdate(),
            _ => {}
        }
    }

    fn fail(&mut self, task: Task, error: &anyhow::Error, notices: &mut Notices) {
        let (files, message) = (&mut self.files, sentence(error));
        match (task, error.downcast_ref::<ProjectError>()) {
            (Task::Save | Task::Restore(_), cause) => {
                let damage =
                    if let Some(ProjectError::Damaged(it)) = cause { Some(it.clone()) } else { None };
                files.failure = Some(SaveFailure { message, damage });
            }
            (
                Task::Open { path, .. },
                Some(ProjectError::Document(DocumentError::WhichColumn { columns, .. })),
            ) => {
                self.column_questions.push_back(ColumnQuestion { path, columns: columns.clone() });
            }
            (task, _) => {
                let lead = if task.edits_lexicons() { "The change was not saved. " } else { "" };
                notices.error(format!("{lead}{message}"));
                match task {
                    Task::Undo(edit) => files.undo.push(edit, self.history.tick()),
                    Task::Redo(edit) => files.redo.push(edit, self.history.tick()),
                    Task::SaveAs(_) => files.is_dirty = true,
                    _ => {}
                }
            }
        }
    }

    /// Goes on with a task's project, keeping what the user did while it ran.
    fn adopt(&mut self, done: Done, task: &Task, notices: &mut Notices) -> anyhow::Result<String> {
        let (Work { mut project, knowledge, traced, sequel }, open) = (done.work, self.segment().id());
        self.rehearsal.cancel();
        let (mut mine, was_in) = (Vec::new(), self.segment().document().cloned());
        std::mem::swap(&mut mine, self.project.segments_mut());
        if done.kept_segments {
            mine = std::mem::replace(project.segments_mut(), mine);
        } else {
            let lessons = lessons_fingerprint(&mine);
            project.carry_over(&done.base, std::mem::take(&mut mine));
            if lessons_fingerprint(project.segments()) != lessons {
                self.learning.outdate();
            }
            self.files.is_dirty |= !task.saves() && project.has_unsaved_changes();
            self.survey.outdate(true);
        }
        discard((std::mem::replace(&mut self.project, project), done.base, mine));
        self.go_to_id(Some(open));
        if done.is_rebuilt {
            let is_current = done.generation == self.engine.generation();
            let memory = self.engine.knowledge().memory.clone();
            self.looks = Looks::of(knowledge.translator.pair());
            self.engine.learn(Knowledge { memory, ..knowledge }, traced.filter(|_| is_current));
            self.survey.check_again();
            if !is_current {
                self.learning.outdate();
            }
        }
        match (sequel, task) {
            (Sequel::Sentences(added), Task::Split { text, at, replace }) => {
                let added = self.place_sentences(added, *at, *replace);
                self.examine_split(text, added);
            }
            (Sequel::Arrived(arrival), _) => {
                notices.remarks.extend(arrival.notices.into_iter().map(sentence));
                if self.segment().id() != open || self.segment().document() != Some(&arrival.document) {
                    self.open_document(Some(&arrival.document));
                }
                // Changes to a version that is gone cannot be taken back.
                was_in.filter(|old| self.project.document(old).is_err()).inspect(|_| self.history.clear());
                self.wants_document_view = true;
            }
            (Sequel::Revised(splices), _) => drop(self.change("the reviser's changes", splices)),
            (Sequel::MemoriesChanged, _) => self.learning.reread_files(),
            _ => {}
        }
        self.note_task(task);
        done.news
    }
}

impl Drop for Session {
    /// If the window's own thread panics, what was typed since the last save is saved on the way out.
    fn drop(&mut self) {
        if std::thread::panicking() && self.files.is_dirty {
            drop(self.project.save());
        }
    }
}

/// Changes when anything does that the engine learns from: a confirmed translation or an amended parse.
pub(super) fn lessons_fingerprint(segments: &[Segment]) -> u64 {
    let mut hasher = FxHasher::default();
    for segment in segments.iter().filter(|segment| segment.confirmed || !segment.parse.is_empty()) {
        (&segment.source, segment.confirmed_translation()).hash(&mut hasher);
        segment.parse.iter().for_each(|amendment| format!("{amendment:?}").hash(&mut hasher));
    }
    hasher.finish()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gui::session::Destination;
    use crate::project::{Data, Project};

    #[test]
    fn a_panic_in_a_save_is_shown_and_the_work_is_saved_by_the_next() {
        let (home, ctx, mut notices) = (tempfile::tempdir().unwrap(), Context::default(), Notices::default());
        let mut session =
            Session::new(Destination::Own(None).open(&Data::Embedded, home.path()).unwrap(), None);
        let mut finish = |session: &mut Session| {
            while session.files.running.is_some() {
                session.collect_files(&mut notices);
                std::thread::sleep(Duration::from_millis(1));
            }
        };
        session.set_translation(Some("mine".into()));
        (session.files.running, session.files.is_dirty) = (Some(Task::Save), false);
        session.files.job.start_blocking(&ctx, || panic!("no disk"));
        finish(&mut session);
        assert!(session.save_failure().unwrap().message.contains("no disk"));

        session.ask(Task::Save);
        session.dispatch_files(&ctx);
        finish(&mut session);
        let saved = Project::open(session.project().folder(), Data::Embedded).unwrap();
        assert_eq!(saved.segments()[0].translation.as_deref(), Some("mine"));
        assert!(session.save_failure().is_none());
    }
}
