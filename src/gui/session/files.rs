//! Everything that writes to the project's folder: one task at a time, each on a copy of the project.

use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Cursor;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::Context;

use super::engine::{Knowledge, Traced};
use super::steering::Trial;
use super::{Edit, Session};
use crate::formats::input::Input;
use crate::gui::job::Job;
use crate::gui::look::{Looks, counted};
use crate::gui::notices::{Notices, sentence};
use crate::project::{Damage, Project, ProjectError, Segment, SegmentId};

/// While the user types, saves are at least this far apart.
const SAVE_INTERVAL: Duration = Duration::from_millis(300);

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
    Import(PathBuf),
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

pub struct SaveFailure {
    pub message: String,
    pub damage: Option<Damage>,
}

#[derive(Default)]
pub(super) struct Files {
    queue: VecDeque<Task>,
    running: Option<Task>,
    job: Job<Done>,
    /// Whether segments have changed since a save was last begun.
    pub is_dirty: bool,
    last_save: Option<Instant>,
    failure: Option<SaveFailure>,
    confirmations: u64,
    undo: Vec<Edit>,
    redo: Vec<Edit>,
}

/// A task's copy of the session, and what the task made of it.
struct Done {
    project: Project,
    /// The segments as they were when it began.
    base: Vec<Segment>,
    knowledge: Knowledge,
    confirmations: u64,
    traced: Option<Traced>,
    added: Vec<Segment>,
    news: Result<String, ProjectError>,
}

impl Files {
    pub fn new(project: &Project) -> Self {
        Self { confirmations: confirmations(project), ..Self::default() }
    }
}

impl Task {
    fn edits_lexicons(&self) -> bool {
        matches!(self, Self::Edit(_) | Self::Undo(_) | Self::Redo(_))
    }

    fn saves(&self) -> bool {
        matches!(self, Self::Save | Self::SaveAs(_) | Self::Restore(_))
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
        &self.files.undo
    }

    pub fn can_undo_edit(&self) -> bool {
        !self.files.undo.is_empty()
    }

    pub fn can_redo_edit(&self) -> bool {
        !self.files.redo.is_empty()
    }

    pub fn is_saving(&self) -> bool {
        self.files.is_dirty || self.tasks().next().is_some()
    }

    pub fn is_editing_lexicons(&self) -> bool {
        self.tasks().any(Task::edits_lexicons)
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
        let files = &mut self.files;
        let (project, knowledge) = (self.project.clone(), self.engine.knowledge.clone());
        let (open, confirmations) = (project.segments()[self.current].clone(), files.confirmations);
        let trial = self.engine.trial.clone();
        files.job.start_blocking(ctx, move || {
            let (base, news) = (project.segments().to_vec(), Ok(String::new()));
            let mut done =
                Done { project, base, knowledge, confirmations, traced: None, added: Vec::new(), news };
            done.news = done.perform(&task);
            done.relearn(&task, &open, &trial);
            done
        });
    }

    pub(super) fn collect_files(&mut self, notices: &mut Notices) {
        let Some((finished, task)) =
            self.files.job.finished().and_then(|finished| Some((finished, self.files.running.take()?)))
        else {
            return;
        };
        let news = match finished {
            Ok(done) => self.adopt(done, &task).map_err(|error| {
                let damage =
                    if let ProjectError::Damaged(damage) = &error { Some(damage.clone()) } else { None };
                SaveFailure { message: sentence(error), damage }
            }),
            Err(panic) => Err(SaveFailure { message: sentence(panic), damage: None }),
        };
        let files = &mut self.files;
        match (task, news) {
            (Task::Save | Task::Restore(_), Err(failure)) => files.failure = Some(failure),
            (task, Err(failure)) => {
                let lead = if task.edits_lexicons() { "The change was not saved. " } else { "" };
                notices.error(format!("{lead}{}", failure.message));
                match task {
                    Task::Undo(edit) => files.undo.push(edit),
                    Task::Redo(edit) => files.redo.push(edit),
                    Task::SaveAs(_) => files.is_dirty = true,
                    _ => {}
                }
            }
            (task, Ok(news)) => {
                if !news.is_empty() {
                    notices.news = sentence(news);
                }
                match task {
                    Task::Edit(edit) => {
                        files.undo.push(edit);
                        files.redo.clear();
                    }
                    Task::Undo(edit) => files.redo.push(edit),
                    Task::Redo(edit) => files.undo.push(edit),
                    Task::Import(_) | Task::Split { .. } => files.is_dirty = true,
                    Task::Save | Task::SaveAs(_) | Task::Restore(_) => files.failure = None,
                    Task::Refresh | Task::LoadModels => {}
                }
            }
        }
    }

    /// Goes on with a task's project, keeping what the user did while it ran.
    fn adopt(&mut self, mut done: Done, task: &Task) -> Result<String, ProjectError> {
        let open = self.segment().id();
        self.rehearsal.cancel();
        done.project.carry_over(&done.base, std::mem::take(self.project.segments_mut()));
        self.project = done.project;
        self.go_to_id(done.added.first().map(Segment::id).or(Some(open)));
        if let Task::Split { text, .. } = task {
            self.examine_split(text, done.added);
        }
        if done.confirmations != self.files.confirmations
            || !Arc::ptr_eq(&done.knowledge.translator, self.translator())
        {
            self.files.confirmations = done.confirmations;
            self.looks = Looks::of(done.knowledge.translator.pair());
            self.engine.learn(done.knowledge, done.traced);
        }
        done.news
    }
}

impl Done {
    /// Returns what to tell the user.
    fn perform(&mut self, task: &Task) -> Result<String, ProjectError> {
        let project = &mut self.project;
        let mut apply = |steps: &[super::Step]| steps.iter().try_for_each(|step| step.apply(project));
        match task {
            Task::Edit(edit) => apply(&edit.steps).map(|()| edit.summary.clone()),
            Task::Undo(edit) => apply(&edit.undo).map(|()| format!("Undone: {}", edit.summary)),
            Task::Redo(edit) => apply(&edit.steps).map(|()| format!("Redone: {}", edit.summary)),
            Task::Save => project.save().map(|()| String::new()),
            Task::SaveAs(folder) => {
                project.save_as(folder).map(|()| format!("Now working in {}", folder.display()))
            }
            Task::Restore(damage) => {
                damage.restore().and_then(|()| project.save()).map(|()| "Restored the last good copy".into())
            }
            Task::Refresh => project.reload().map(|_| String::new()),
            Task::LoadModels => {
                let strategy = self.knowledge.translator.strategy();
                let translator = project.translator()?.having_learned(&project.confirmed());
                self.knowledge.translator = translator.with_strategy(strategy).into();
                Ok(String::new())
            }
            Task::Import(path) => self.add(Input::open(Some(path))?, None),
            Task::Split { text, at, replace } => self
                .add(Input::from_reader("the pasted text", Cursor::new(text.clone())), Some((*at, *replace))),
        }
    }

    fn add(&mut self, input: Input, place: Option<(SegmentId, usize)>) -> Result<String, ProjectError> {
        let count = self.project.import_text(input)?;
        let segments = self.project.segments_mut();
        let mut added = segments.split_off(segments.len() - count);
        let found = place.and_then(|(id, replace)| {
            Some((segments.iter().position(|segment| segment.id() == id)?, replace))
        });
        let range = match (found, added.first_mut()) {
            (Some((index, replace @ 1..)), Some(first)) => {
                (first.translation, first.before) =
                    (segments[index].translation.take(), segments[index].before.take());
                index..segments.len().min(index + replace)
            }
            (Some((index, _)), _) => index + 1..index + 1,
            (None, _) => segments.len()..segments.len(),
        };
        segments.splice(range, added.iter().cloned());
        self.added = added;
        Ok(format!("Added {}", counted(count, "segment", "segments")))
    }

    /// Compiles and traces straight after an edit, so that it reaches the screen in one frame.
    fn relearn(&mut self, task: &Task, open: &Segment, trial: &Trial) {
        let confirmations = confirmations(&self.project);
        if std::mem::replace(&mut self.confirmations, confirmations) != confirmations {
            let (confirmed, Knowledge { translator, memory }) =
                (self.project.confirmed(), &mut self.knowledge);
            (*translator, *memory) =
                (translator.having_learned(&confirmed).into(), memory.with_confirmed(&confirmed));
        }
        let parses = self.project.amended_parses();
        if *self.knowledge.translator.amended_parses() != parses {
            self.knowledge.translator = self.knowledge.translator.with_amended_parses(parses).into();
        }
        if task.edits_lexicons() || matches!(task, Task::Refresh | Task::SaveAs(_) | Task::Restore(_)) {
            rayon::scope(|_| match self.knowledge.translator.rebuilt(self.project.library()) {
                Ok(translator) => {
                    self.knowledge.translator = translator.into();
                    // A panic here must not hide the edit, which is on disk. The usual trace then reports it.
                    self.traced = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
                        self.knowledge.trace(open, trial)
                    }))
                    .ok();
                }
                Err(error) => self.news = Err(error.into()),
            });
        }
    }
}

/// Changes when any confirmed translation does.
fn confirmations(project: &Project) -> u64 {
    let mut hasher = DefaultHasher::new();
    let confirmed = project.segments().iter().filter(|segment| segment.confirmed);
    confirmed.for_each(|segment| (&segment.source, &segment.translation).hash(&mut hasher));
    hasher.finish()
}
