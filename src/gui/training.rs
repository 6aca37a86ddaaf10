//! A training run in the background. It goes on if the user opens another project.

use std::path::{MAIN_SEPARATOR, PathBuf};

use egui::Context;

use super::job::{Job, apart};
use super::notices::sentence;
use super::session::{Session, Task};
use crate::project::Project;
use crate::train::corpora::CorpusFiles;
use crate::train::progress::{Progress, Snapshot};

pub enum Outcome {
    Trained(Vec<String>),
    Cancelled,
    Failed(String),
}

#[derive(Default)]
pub struct Trainer {
    job: Job<anyhow::Result<Vec<String>>>,
    progress: Progress,
    /// The project that gets the models.
    folder: PathBuf,
    /// How the last run ended, until the user dismisses it.
    pub outcome: Option<Outcome>,
}

impl Trainer {
    pub fn start(&mut self, ctx: &Context, project: Project, files: CorpusFiles) {
        (self.progress, self.folder, self.outcome) = (Progress::default(), project.folder().into(), None);
        let progress = self.progress.clone();
        self.job.start_blocking(ctx, move || Ok(apart(|| project.train(&files, &progress))?));
    }

    pub fn is_running(&self) -> bool {
        self.job.is_running()
    }

    pub fn progress(&self) -> Option<Snapshot> {
        self.is_running().then(|| self.progress.snapshot())
    }

    pub fn cancel(&self) {
        self.progress.cancel();
    }

    pub fn is_cancelled(&self) -> bool {
        self.progress.check().is_err()
    }

    /// Has the session take up the new models, if it is still on their project.
    pub fn collect(&mut self, session: Option<&mut Session>) {
        let Some(finished) = self.job.finished() else { return };
        self.outcome = Some(match finished.unwrap_or_else(|panic| Err(panic.into())) {
            Ok(mut report) => {
                if let Some(session) = session.filter(|session| session.project().folder() == self.folder) {
                    session.ask(Task::LoadModels);
                    let folder = format!("{}{MAIN_SEPARATOR}", self.folder.display());
                    report.iter_mut().for_each(|line| *line = line.replace(&folder, ""));
                }
                Outcome::Trained(report)
            }
            Err(_) if self.is_cancelled() => Outcome::Cancelled,
            Err(error) => Outcome::Failed(sentence(error)),
        });
    }
}

impl Drop for Trainer {
    fn drop(&mut self) {
        self.cancel();
    }
}
