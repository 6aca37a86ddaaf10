//! The options that say which lexicons a command works with.

use std::path::PathBuf;
use std::sync::OnceLock;

use crate::grammar::{Diagnostic, Inflector, Inventory, Language, LegacyFont, Library, Pair, PairManifest};
use crate::memory::Memory;
use crate::pipeline::Translator;
use crate::project::{Data, Project};

#[derive(clap::Args)]
pub struct Context {
    /// Work with this project's entries, words, rules and confirmed segments
    #[arg(long = "project", id = "project_folder", global = true, value_name = "DIR")]
    pub project_folder: Option<PathBuf>,

    /// Read lexicons/ and assets/ from this checkout, in place of the embedded ones
    #[arg(long, global = true, value_name = "DIR")]
    data: Option<PathBuf>,

    #[arg(skip)]
    opened: OnceLock<Project>,
}

impl Context {
    pub fn data(&self) -> Data {
        self.data.clone().map_or(Data::Embedded, Data::Checkout)
    }

    pub fn project_folder(&self) -> Option<&std::path::Path> {
        self.project_folder.as_deref()
    }

    pub fn project(&self) -> anyhow::Result<Option<&Project>> {
        if let (Some(folder), None) = (&self.project_folder, self.opened.get()) {
            let project = Project::open(folder, self.data())?;
            return Ok(Some(self.opened.get_or_init(|| project)));
        }
        Ok(self.opened.get())
    }

    pub fn library(&self) -> anyhow::Result<Library> {
        Ok(match self.project()? {
            Some(project) => project.library().clone(),
            None => self.data().library()?,
        })
    }

    /// The project's memory, if it is on this pair. Warns of the files that it had to leave out.
    pub fn memory(&self, pair: &Pair) -> anyhow::Result<Memory> {
        let project = self.project()?.filter(|project| project.pair() == pair.name);
        let (memory, faults) = project.map_or_else(|| (Memory::new(pair), Vec::new()), |it| it.memory(pair));
        faults.iter().for_each(|fault| eprintln!("warning: {fault}"));
        Ok(memory)
    }

    /// The pair's translator, once it has learned from the project's confirmed segments.
    pub fn taught_translator(&self, pair: &str) -> anyhow::Result<Translator> {
        let project = self.project()?.filter(|project| project.pair() == pair);
        Ok(self.translator(pair)?.having_learned(&project.map(Project::confirmed).unwrap_or_default()))
    }

    /// Compiles a pair, and warns of the lines that it had to leave out. It lasts until the process ends,
    /// which spares the time of freeing it.
    pub fn translator(&self, pair: &str) -> anyhow::Result<&'static Translator> {
        let translator = self.quiet_translator(&self.library()?, pair)?;
        warn(&translator.pair().diagnostics);
        let parses = self.project()?.map(Project::amended_parses).unwrap_or_default();
        Ok(Box::leak(translator.with_amended_parses(parses).into()))
    }

    /// The legacy font that `--from` names, which must be one for the language's script.
    pub fn font(&self, name: Option<&str>, language: &Language) -> anyhow::Result<Option<LegacyFont>> {
        let Some(name) = name else { return Ok(None) };
        let mut diagnostics = Vec::new();
        let font = LegacyFont::read(&self.library()?, name, &mut diagnostics)?;
        warn(&diagnostics);
        font.check_suits(language)?;
        Ok(Some(font))
    }

    pub fn quiet_translator(&self, library: &Library, pair: &str) -> anyhow::Result<Translator> {
        Ok(self.data().translator(library, pair, self.project_folder.as_deref())?)
    }

    /// Compiles a language, with the headwords and borrowed stems of a pair that translates from it: the project's, or else the first.
    pub fn inflector(&self, code: &str) -> anyhow::Result<&'static Inflector> {
        let library = self.library()?;
        let mut pairs = self.project()?.map(Project::pair).into_iter().chain(library.pairs());
        let from_it =
            pairs.find(|pair| PairManifest::read(&library, pair).is_ok_and(|pair| pair.source == code));
        if let Some(pair) = from_it {
            let pair = Pair::compile(&library, pair)?;
            warn(&pair.diagnostics);
            return Ok(Box::leak(Inflector::for_source(pair).into()));
        }
        let (mut inventory, mut diagnostics) = (Inventory::default(), Vec::new());
        let language = Language::compile(&library, code, &mut inventory, &mut diagnostics)?;
        warn(&diagnostics);
        Ok(Box::leak(Inflector::new(language, inventory).into()))
    }
}

pub fn warn(diagnostics: &[Diagnostic]) {
    diagnostics.iter().for_each(|diagnostic| eprintln!("warning: {diagnostic}"));
}
