//! Training a pair from files and storing its models, for the command line and the window alike.

use std::path::Path;

use super::models::{save_models, save_syntax_model};
use super::{Data, DataError, Project};
use crate::grammar::{Inventory, Language, Library, Pair};
use crate::pipeline::{Models, Translator};
use crate::train::corpora::CorpusFiles;
use crate::train::progress::Progress;
use crate::train::syntax::{self, SyntaxError};
use crate::train::{Part, TrainError, train, train_parts};

#[derive(Debug, thiserror::Error)]
pub enum TrainingError {
    #[error(transparent)]
    Data(#[from] DataError),
    #[error(transparent)]
    Train(#[from] TrainError),
    #[error(transparent)]
    Syntax(#[from] SyntaxError),
}

pub struct Training<'a> {
    data: &'a Data,
    project: Option<&'a Path>,
    destination: &'a Path,
    /// With none, all is trained.
    only: &'a [Part],
}

impl Project {
    /// Trains the project's pair into its folder, as [`Training::run`] does.
    pub fn train(&self, files: &CorpusFiles, progress: &Progress) -> Result<Vec<String>, TrainingError> {
        let training = Training {
            data: &self.data,
            project: Some(self.folder()),
            destination: self.folder(),
            only: &[],
        };
        training.run(self.library(), self.pair(), files, progress)
    }
}

impl<'a> Training<'a> {
    /// The models go to the project, or else to the checkout. `None` if there is neither.
    pub fn new(data: &'a Data, project: Option<&'a Path>) -> Option<Self> {
        let checkout = match data {
            Data::Checkout(root) => Some(root.as_path()),
            Data::Embedded => None,
        };
        Some(Self { data, project, destination: project.or(checkout)?, only: &[] })
    }

    /// Leaves every other model as it is, unless there are no parts.
    pub fn only(self, parts: &'a [Part]) -> Self {
        Self { only: parts, ..self }
    }

    /// Trains a language's tagger and parser, and returns a report for people.
    pub fn run_syntax(
        &self,
        library: &Library,
        code: &str,
        corpora: &Path,
        progress: &Progress,
    ) -> Result<Vec<String>, TrainingError> {
        let (mut inventory, mut diagnostics) = (Inventory::default(), Vec::new());
        let language =
            Language::compile(library, code, &mut inventory, &mut diagnostics).map_err(DataError::from)?;
        let mut trained = syntax::train(&language, &inventory, corpora, progress)?;
        let written = save_syntax_model(self.destination, code, &trained.bytes)?;
        trained.report.extend(diagnostics.iter().map(|diagnostic| format!("warning: {diagnostic}")));
        trained.report.push(format!("wrote {}", written.display()));
        Ok(trained.report)
    }

    /// Returns a report for people. On failure or cancellation the old models are still in place.
    pub fn run(
        &self,
        library: &Library,
        pair: &str,
        files: &CorpusFiles,
        progress: &Progress,
    ) -> Result<Vec<String>, TrainingError> {
        progress.step("Reading the corpora");
        let pair = Pair::compile(library, pair).map_err(DataError::from)?;
        let corpora = files.read(&pair).map_err(TrainError::from)?;
        // The models about to be replaced may be missing or damaged, which is one reason to train.
        let beneath = if self.project.is_some() {
            self.data.models(&pair, None).unwrap_or_default()
        } else {
            Models::default()
        };
        let mut models = self.data.models(&pair, self.project).unwrap_or_else(|_| beneath.clone());
        if pair.manifest.has(crate::grammar::Stage::Parse) && models.syntax.is_none() {
            models.syntax = Some(self.data.syntax_model(&pair.source.code, self.project)?);
        }
        if corpora.has_translations() && self.only.is_empty() {
            (models.options, models.transducer) = (beneath.options, beneath.transducer);
        }
        let translator = Translator::new(pair, models);
        let mut trained = match self.only {
            [] => train(&translator, corpora, progress)?,
            parts => train_parts(&translator, &corpora, parts, progress)?,
        };
        progress.check().map_err(TrainError::from)?;
        let written = save_models(self.destination, translator.pair(), &trained)?;
        let warnings =
            translator.pair().diagnostics.iter().map(|diagnostic| format!("warning: {diagnostic}"));
        trained.report.extend(warnings.chain(written.iter().map(|path| format!("wrote {}", path.display()))));
        Ok(trained.report)
    }
}
