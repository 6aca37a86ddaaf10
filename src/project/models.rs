//! A pair's model files: finding them, and replacing them with newly trained ones.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use super::data::{Data, DataError, MODELS, is_plain_name, read_text};
use super::{links, weights};
use crate::formats::output::unfinished_file;
use crate::grammar::{Factor, Pair, Stage};
use crate::model::clue_weights::ClueWeights;
use crate::model::lm::LanguageModel;
use crate::model::options::OptionTable;
use crate::model::revisions::RevisionModel;
use crate::model::syntax::SyntaxModel;
use crate::model::transducer::Transducer;
use crate::pipeline::{Models, TunedWeights};
use crate::train::Trained;

const FOLDER: &str = "assets/models";

enum Found {
    File(PathBuf),
    Embedded(&'static [u8]),
}

/// The names of a pair's files under `assets/models/`.
struct Names {
    language_model: String,
    options: String,
    revisions: String,
    transducer: String,
    factors: [String; Factor::ALL.len()],
    endings: String,
    gaps: String,
    tagger: String,
    weights: String,
}

impl Names {
    fn of(pair: &Pair) -> Result<Self, DataError> {
        let language_model =
            pair.manifest.language_model.clone().unwrap_or_else(|| format!("{}.lm", pair.target.code));
        // A manifest can name a model, but no other file on the machine.
        if !is_plain_name(&language_model) {
            return Err(DataError::NoModel(language_model));
        }
        Ok(Self {
            language_model,
            options: format!("{}.options", pair.name),
            revisions: format!("{}.revisions", pair.name),
            transducer: transducer_name(&pair.name),
            factors: Factor::ALL.map(|factor| format!("{}.{}", pair.target.code, factor.name())),
            endings: format!("{}.endings", pair.target.code),
            tagger: tagger_name(&pair.target.code),
            gaps: format!("{}.gaps", pair.name),
            weights: format!("{}.weights", pair.name),
        })
    }
}

impl Data {
    /// A project's own models are taken before the built-in ones.
    pub fn models(&self, pair: &Pair, project: Option<&Path>) -> Result<Models, DataError> {
        let names = Names::of(pair)?;
        let language_model = match self.find(&names.language_model, project).next() {
            Some(Found::File(path)) => Some(LanguageModel::open(&path)?),
            Some(Found::Embedded(bytes)) => Some(LanguageModel::from_static(bytes)?),
            None if pair.manifest.language_model.is_some() => {
                return Err(DataError::NoModel(names.language_model));
            }
            None => None,
        };
        let table =
            |found: Found| found.load(&names.options, OptionTable::from_bytes, OptionTable::from_static);
        let revisions = self.find(&names.revisions, project).next();
        let revisions = revisions
            .map(|found| found.load(&names.revisions, RevisionModel::from_bytes, RevisionModel::from_static));
        let mut factors = <[_; Factor::ALL.len()]>::default();
        for (model, name) in factors.iter_mut().zip(&names.factors) {
            let found = self.find(name, project).next();
            *model = found
                .map(|it| it.load(name, LanguageModel::from_bytes, LanguageModel::from_static))
                .transpose()?;
        }
        let endings = self.find(&names.endings, project).next();
        let endings =
            endings.map(|it| it.load(&names.endings, ClueWeights::from_bytes, ClueWeights::from_static));
        let gaps = self.find(&names.gaps, project).next();
        let gaps = gaps.map(|it| it.load(&names.gaps, OptionTable::from_bytes, OptionTable::from_static));
        let weights =
            self.find(&names.weights, project).next().map(|found| read_weights(found, &names.weights));
        Ok(Models {
            language_model: language_model.map(Arc::new),
            options: self.find(&names.options, project).map(table).collect::<Result<_, _>>()?,
            syntax: pair
                .manifest
                .has(Stage::Parse)
                .then(|| self.syntax_model(&pair.source.code, project))
                .transpose()?,
            revisions: revisions.transpose()?,
            transducer: self.transducer(&pair.name, project)?,
            factors,
            endings: endings.transpose()?,
            gaps: gaps.transpose()?,
            weights: weights.transpose()?.unwrap_or_default(),
        })
    }

    pub(super) fn transducer(
        &self,
        pair: &str,
        project: Option<&Path>,
    ) -> Result<Option<Arc<Transducer>>, DataError> {
        let name = transducer_name(pair);
        let found = self.find(&name, project).next();
        found.map(|found| found.load(&name, Transducer::from_bytes, Transducer::from_static)).transpose()
    }

    /// A language's tagger and parser.
    pub fn syntax_model(&self, code: &str, project: Option<&Path>) -> Result<Arc<SyntaxModel>, DataError> {
        let name = syntax_name(code);
        let found = self.find(&name, project).next().ok_or_else(|| DataError::NoParser(code.into()))?;
        found.load(&name, SyntaxModel::from_bytes, SyntaxModel::from_static)
    }

    /// The classifiers of a language's voting tagger.
    pub fn tagger_model(&self, code: &str, project: Option<&Path>) -> Result<Arc<ClueWeights>, DataError> {
        let name = tagger_name(code);
        let found = self.find(&name, project).next().ok_or_else(|| DataError::NoTagger(code.into()))?;
        found.load(&name, ClueWeights::from_bytes, ClueWeights::from_static)
    }

    fn find(&self, name: &str, project: Option<&Path>) -> std::vec::IntoIter<Found> {
        let (checkout, embedded) = match self {
            Self::Checkout(root) => (Some(root.as_path()), None),
            Self::Embedded => (None, MODELS.iter().find(|(known, _)| *known == name)),
        };
        let files = [project, checkout].into_iter().flatten().map(move |root| root.join(FOLDER).join(name));
        files
            .filter(|path| path.is_file())
            .map(Found::File)
            .chain(embedded.map(|(_, bytes)| Found::Embedded(bytes)))
            .collect::<Vec<_>>()
            .into_iter()
    }
}

fn tagger_name(code: &str) -> String {
    format!("{code}.tagger")
}

fn transducer_name(pair: &str) -> String {
    format!("{pair}.transducer")
}

fn syntax_name(code: &str) -> String {
    format!("{code}.syntax")
}

pub fn save_syntax_model(root: &Path, code: &str, bytes: &[u8]) -> Result<PathBuf, DataError> {
    save(root, [(syntax_name(code).as_str(), bytes)]).map(|mut written| written.remove(0))
}

impl Found {
    fn load<T, E: ToString>(
        self,
        name: &str,
        from_file: fn(Vec<u8>) -> Result<T, E>,
        embedded: fn(&'static [u8]) -> Result<T, E>,
    ) -> Result<Arc<T>, DataError> {
        let (model, path) = match self {
            Self::File(path) => (
                from_file(
                    fs::read(&path).map_err(|cause| DataError::Unreadable { path: path.clone(), cause })?,
                ),
                path,
            ),
            Self::Embedded(bytes) => (embedded(bytes), name.into()),
        };
        model.map(Arc::new).map_err(|cause| DataError::Damaged { path, cause: cause.to_string() })
    }
}

fn read_weights(found: Found, name: &str) -> Result<TunedWeights, DataError> {
    let (read, path) = match found {
        Found::File(path) => (weights::read(&read_text(&path)?), path),
        Found::Embedded(bytes) => (weights::read(&String::from_utf8_lossy(bytes)), name.into()),
    };
    read.map_err(|cause| DataError::Damaged { path, cause })
}

/// Puts new models under `root`.
pub fn save_models(root: &Path, pair: &Pair, trained: &Trained) -> Result<Vec<PathBuf>, DataError> {
    let names = Names::of(pair)?;
    let weights =
        trained.weights.as_ref().map(weights::write).transpose().map_err(|error| DataError::Unwritable {
            path: root.join(FOLDER),
            cause: io::Error::other(error),
        })?;
    let weights = weights.map(String::into_bytes);
    let models = [
        (&names.language_model, &trained.language_model),
        (&names.options, &trained.options),
        (&names.revisions, &trained.revisions),
        (&names.transducer, &trained.transducer),
        (&names.endings, &trained.factors.endings),
        (&names.gaps, &trained.factors.gaps),
        (&names.tagger, &trained.tagger),
        (&names.weights, &weights),
    ];
    let models = models.into_iter().chain(names.factors.iter().zip(&trained.factors.ngrams));
    save(root, models.filter_map(|(name, bytes)| Some((name.as_str(), bytes.as_deref()?))))
}

/// All are written in full before any replaces an old one.
fn save<'a>(
    root: &Path,
    models: impl IntoIterator<Item = (&'a str, &'a [u8])>,
) -> Result<Vec<PathBuf>, DataError> {
    let folder = root.join(FOLDER);
    let write = || {
        links::refuse(root, &folder)?;
        fs::create_dir_all(&folder)?;
        let mut staged = Vec::new();
        for (name, bytes) in models {
            let mut file = unfinished_file(&folder)?;
            file.write_all(bytes)?;
            file.as_file().sync_data()?;
            staged.push((file, folder.join(name)));
        }
        staged
            .into_iter()
            .map(|(file, path)| Ok(file.persist(&path).map(|_| path)?))
            .collect::<io::Result<_>>()
    };
    write().map_err(|cause| DataError::Unwritable { path: folder.clone(), cause })
}
