//! Finding, making and compiling a project.

use std::path::{Path, PathBuf};

use crate::grammar::{LanguageManifest, Library, PairManifest};
use crate::memory::Memory;
use crate::pipeline::Translator;
use crate::project::{Damage, Data, NewPair, Project, ProjectError};

/// A project to go to.
#[derive(Clone, Debug)]
pub enum Destination {
    Existing(PathBuf),
    /// With no pair, on the first.
    New {
        folder: PathBuf,
        pair: Option<String>,
    },
    NewPair {
        folder: PathBuf,
        pair: NewPair,
    },
    /// The project in the user's data folder for a pair, or for the first pair. It is made if need be.
    Own(Option<String>),
    /// `then`, once a damaged file has been put back from its copy, or else taken as it is.
    Mended {
        damage: Box<Damage>,
        restore: bool,
        then: Box<Self>,
    },
}

#[derive(Clone)]
pub struct PairChoice {
    pub name: String,
    /// With the languages' names.
    pub title: String,
}

pub struct Opened {
    pub project: Project,
    pub translator: Translator,
    pub memory: Memory,
    pub pairs: Vec<PairChoice>,
}

impl Destination {
    pub fn open(&self, data: &Data, home: &Path) -> Result<Opened, ProjectError> {
        let or_first = |pair: &Option<String>| {
            let first = || Ok(data.library()?.pairs().first().copied().unwrap_or_default().to_owned());
            pair.clone().map_or_else(first, Ok::<_, ProjectError>)
        };
        let project = match self {
            Self::Existing(folder) => Project::open(folder, data.clone())?,
            Self::New { folder, pair } => Project::create(folder, &or_first(pair)?, data.clone())?,
            Self::NewPair { folder, pair } => {
                Project::create_for_new_pair(folder, pair.clone(), data.clone())?
            }
            Self::Own(pair) => {
                let pair = &or_first(pair)?;
                let folder = home.join("projects").join(pair);
                match Project::open(&folder, data.clone()) {
                    Err(ProjectError::NotAProject(_)) => Project::create(&folder, pair, data.clone())?,
                    opened => opened?,
                }
            }
            Self::Mended { damage, restore, then } => {
                if *restore { damage.restore() } else { damage.accept() }?;
                return then.open(data, home);
            }
        };
        let translator = project.translator()?;
        // The memory's files, and learning, take longer. They follow once the window is open.
        let memory = Memory::new(translator.pair()).with_confirmed(&project.confirmed());
        Ok(Opened { translator, memory, pairs: pairs(project.library()), project })
    }
}

fn pairs(library: &Library) -> Vec<PairChoice> {
    let title = |name: &str| {
        let PairManifest { source, target, .. } = PairManifest::read(library, name).ok()?;
        let [source, target] = [source, target].map(|code| LanguageManifest::read(library, &code).ok());
        Some(format!("{} → {}", source?.name, target?.name))
    };
    let choice =
        |name: &str| PairChoice { name: name.into(), title: title(name).unwrap_or_else(|| name.into()) };
    library.pairs().into_iter().map(choice).collect()
}
