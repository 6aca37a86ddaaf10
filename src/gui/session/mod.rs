//! The open project, and the work in the background that keeps it translated and saved.

mod documents;
mod edits;
mod engine;
mod files;
mod history;
mod impact;
mod learning;
mod legacy;
mod opening;
mod previews;
mod rehearsal;
mod reversal;
mod search;
mod segments;
mod steering;
mod suite;
mod survey;
mod tasks;

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;

use egui::Context;

pub use documents::Output;
pub use edits::{Edit, Step, summary};
pub use engine::{Engine, Knowledge, Suggested, Traced};
pub use files::ColumnQuestion;
pub use impact::{Report, Scores, TestRun};
pub use opening::{Destination, Opened, PairChoice};
pub use reversal::Reversal;
pub use search::{Column, Query};
pub use segments::State;
pub use survey::Filter;
pub use tasks::Task;

use self::documents::Original;
use self::files::Files;
use self::history::History;
use self::impact::Impacts;
use self::learning::Learning;
use self::legacy::Paste;
use self::survey::Survey;
use super::job::Job;
use super::look::Looks;
use super::notices::Notices;
use crate::eval::impact::Version;
use crate::pipeline::Translator;
use crate::project::{Project, Segment, SegmentId};

pub struct Session {
    project: Project,
    pub pairs: Vec<PairChoice>,
    pub looks: Looks,
    pub engine: Engine,
    pub impacts: Impacts,
    files: Files,
    rehearsal: rehearsal::Rehearsal,
    paste: Paste,
    history: History,
    learning: Learning,
    survey: Survey,
    original: Original,
    /// Gives what to tell the user.
    export: Job<anyhow::Result<String>>,
    pub column_questions: VecDeque<ColumnQuestion>,
    /// Set when a document has just been opened.
    pub wants_document_view: bool,
    /// The open segment's place. There is always one.
    current: usize,
    /// Each deleted segment with its place, the latest last.
    deleted: Vec<(usize, Segment)>,
}

impl Session {
    pub fn new(opened: Opened, segment: Option<SegmentId>) -> Self {
        let Opened { project, translator, memory, pairs } = opened;
        let noted = Version { library: project.library().clone(), translator: translator.clone().into() };
        let mut session = Self {
            impacts: Impacts::new(noted),
            looks: Looks::of(translator.pair()),
            engine: Engine::new(translator, memory),
            files: Files::default(),
            history: History::default(),
            learning: Learning::default(),
            survey: Survey::default(),
            original: Original::default(),
            column_questions: VecDeque::new(),
            wants_document_view: false,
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
        self.collect_learning(notices);
        self.collect_original(notices);
        self.collect_survey(notices);
        if self.engine.collect(notices) {
            self.survey.outdate(false);
        }
        self.impacts.collect(notices);
        match self.export.finished() {
            Some(Ok(Ok(news))) => notices.news = news,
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
        self.dispatch_learning(ctx);
        self.dispatch_original(ctx);
        self.dispatch_survey(ctx);
        self.dispatch_impacts(ctx);
    }

    pub fn export_entries(&mut self, ctx: &Context, path: PathBuf, with_built_in: bool) {
        let (project, translator) = (self.project.clone(), self.translator().clone());
        self.export.start_blocking(ctx, move || {
            project.export_entries(&path, translator.pair(), with_built_in)?;
            Ok(format!("Exported to {}", path.display()))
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
        self.engine.is_behind(self.segment()) || self.is_editing_lexicons() || self.learning.is_behind()
    }

    /// Whether anything at all is still being computed or saved.
    pub fn is_busy(&self) -> bool {
        self.is_writing()
            || self.is_translating()
            || self.is_examining_paste()
            || self.engine.is_busy()
            || self.learning.is_busy()
            || self.survey.is_busy()
            || self.original.is_busy()
    }
}
