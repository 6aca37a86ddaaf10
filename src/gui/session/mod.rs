//! The open project, and the work in the background that keeps it translated and saved.

mod edits;
mod engine;
mod files;
mod legacy;
mod opening;
mod rehearsal;
mod segments;
mod steering;

use std::path::PathBuf;
use std::sync::Arc;

use egui::Context;

pub use edits::{Edit, Step, summary};
pub use engine::{Engine, Traced};
pub use files::Task;
pub use opening::{Destination, Opened, PairChoice};
pub use segments::State;

use self::files::Files;
use self::legacy::Paste;
use super::job::Job;
use super::look::Looks;
use super::notices::Notices;
use crate::pipeline::Translator;
use crate::project::{Project, ProjectError, Segment, SegmentId};

pub struct Session {
    project: Project,
    pub pairs: Vec<PairChoice>,
    pub looks: Looks,
    pub engine: Engine,
    files: Files,
    rehearsal: rehearsal::Rehearsal,
    paste: Paste,
    export: Job<Result<PathBuf, ProjectError>>,
    /// The open segment's place. There is always one.
    current: usize,
    /// Each deleted segment with its place, the latest last.
    deleted: Vec<(usize, Segment)>,
}

impl Session {
    pub fn new(opened: Opened, segment: Option<SegmentId>) -> Self {
        let Opened { project, translator, memory, pairs } = opened;
        let mut session = Self {
            looks: Looks::of(translator.pair()),
            engine: Engine::new(translator, memory),
            files: Files::new(&project),
            rehearsal: Job::default(),
            paste: Paste::default(),
            export: Job::default(),
            current: 0,
            deleted: Vec::new(),
            project,
            pairs,
        };
        session.go_to_id(segment);
        session
    }

    pub fn project(&self) -> &Project {
        &self.project
    }

    pub fn name(&self) -> String {
        self.project.folder().file_name().unwrap_or_default().display().to_string()
    }

    pub fn translator(&self) -> &Arc<Translator> {
        self.engine.translator()
    }

    /// Takes in what has finished. Call it before drawing.
    pub fn collect(&mut self, notices: &mut Notices) {
        self.collect_files(notices);
        self.collect_rehearsal();
        self.collect_paste(notices);
        self.engine.collect(notices);
        match self.export.finished() {
            Some(Ok(Ok(path))) => notices.news = format!("Exported to {}", path.display()),
            Some(Ok(Err(error))) => notices.error(error),
            Some(Err(panic)) => notices.error(panic),
            None => {}
        }
    }

    /// Starts what the user's changes call for. Call it after drawing.
    pub fn dispatch(&mut self, ctx: &Context) {
        self.engine.follow(ctx, &self.project.segments()[self.current]);
        self.dispatch_paste(ctx);
        self.dispatch_files(ctx);
    }

    pub fn export(&mut self, ctx: &Context, path: PathBuf) {
        let (project, translator) = (self.project.clone(), self.translator().clone());
        self.export.start_blocking(ctx, move || project.export_text(&path, &translator).map(|()| path));
    }

    pub fn export_entries(&mut self, ctx: &Context, path: PathBuf, with_built_in: bool) {
        let (project, translator) = (self.project.clone(), self.translator().clone());
        self.export.start_blocking(ctx, move || {
            project.export_entries(&path, translator.pair(), with_built_in).map(|_| path)
        });
    }

    pub fn is_exporting(&self) -> bool {
        self.export.is_running()
    }

    /// Whether closing now would cut a write short.
    pub fn is_writing(&self) -> bool {
        self.is_saving() || self.is_exporting()
    }

    /// Whether the stages do not yet show the open segment as it is.
    pub fn is_translating(&self) -> bool {
        self.engine.is_behind(self.segment()) || self.is_editing_lexicons()
    }
}
