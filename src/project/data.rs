//! The built-in lexicons and models: embedded, or read from a checkout.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::{fs, io};

use encoding_rs_io::DecodeReaderBytesBuilder;
use walkdir::WalkDir;

use crate::grammar::{Author, GrammarError, Library, Pair, SourceFile};
use crate::model::lm::LmError;
use crate::pipeline::Translator;

include!(concat!(env!("OUT_DIR"), "/embedded.rs"));

const LEXICON_EXTENSIONS: [&str; 6] = ["ron", "tsv", "csv", "morph", "rules", "txt"];
/// Above what the largest import can write.
const MAX_TEXT_FILE_BYTES: u64 = 512 << 20;

/// Why lexicons or models could not be loaded or stored.
#[derive(Debug, thiserror::Error)]
pub enum DataError {
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("{}:{line}: this line is not UTF-8; save the file as UTF-8 and try again", path.display())]
    NotUtf8 { path: PathBuf, line: usize },
    #[error(
        "{}:{line}: this is a conflict marker of an unfinished git merge, so the file is not loaded; keep the lines that are right, and remove the markers",
        path.display()
    )]
    Conflict { path: PathBuf, line: usize },
    #[error("there is no model `{0}`; put it in assets/models, train it, or correct its name in pair.ron")]
    NoModel(String),
    #[error(
        "`{0}` has no tagger and parser; train them from a treebank with `tarjuma train {0} --corpora DIR`"
    )]
    NoParser(String),
    #[error(
        "`{0}` has no voting tagger; give its language.ron a `voting_tagger`, and train a pair that translates into it"
    )]
    NoTagger(String),
    #[error("{}: {cause}", path.display())]
    Damaged { path: PathBuf, cause: String },
    #[error("cannot write in {}: {cause}", path.display())]
    Unwritable { path: PathBuf, cause: io::Error },
    #[error(transparent)]
    Grammar(#[from] GrammarError),
    #[error(transparent)]
    Model(#[from] LmError),
}

/// Where the built-in lexicons and models come from.
#[derive(Clone, Debug, Default)]
pub enum Data {
    /// Those inside the binary.
    #[default]
    Embedded,
    /// A folder that holds `lexicons/` and `assets/`.
    Checkout(PathBuf),
}

impl Data {
    /// The text of every built-in lexicon.
    pub fn library(&self) -> Result<Library, DataError> {
        let mut library = Library::default();
        match self {
            Self::Embedded => {
                for &(path, text) in LEXICONS {
                    library.insert(path, SourceFile::new(format!("lexicons/{path}"), text, Author::BuiltIn));
                }
            }
            Self::Checkout(root) => read_lexicons(&root.join("lexicons"), Author::BuiltIn, &mut library)?,
        }
        Ok(library)
    }

    /// Compiles a pair. A model in the project's `assets/models/` is taken before the built-in one of its name.
    pub fn translator(
        &self,
        library: &Library,
        pair: &str,
        project: Option<&Path>,
    ) -> Result<Translator, DataError> {
        let pair = Pair::compile(library, pair)?;
        let models = self.models(&pair, project)?;
        Ok(Translator::new(pair, models))
    }
}

/// Reads a `lexicons/` folder into a library.
fn read_lexicons(folder: &Path, author: Author, library: &mut Library) -> Result<(), DataError> {
    for inside in lexicon_files(folder)? {
        let path = folder.join(&inside);
        library.insert(inside, SourceFile::new(path.display().to_string(), read_text(&path)?, author));
    }
    Ok(())
}

pub(super) fn lexicon_files(folder: &Path) -> Result<Vec<String>, DataError> {
    let mut files = visible_files(folder)?;
    files.retain(|file| {
        let extension = Path::new(file).extension().unwrap_or_default();
        LEXICON_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
    });
    Ok(files)
}

/// The paths inside a folder, in name order. Hidden files, such as editors' backups, are passed over.
pub(super) fn visible_files(folder: &Path) -> Result<Vec<String>, DataError> {
    let is_visible = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with(['.', '~'])
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).into_iter().filter_entry(is_visible) {
        let entry = entry.map_err(|error| DataError::Unreadable {
            path: error.path().unwrap_or(folder).into(),
            cause: error.into(),
        })?;
        let path = entry.path();
        if path.is_file() {
            let parts = path.strip_prefix(folder).unwrap_or(path).iter().map(|part| part.to_string_lossy());
            files.push(parts.collect::<Vec<_>>().join("/"));
        }
    }
    files.sort();
    Ok(files)
}

/// Whether it names something within a folder, and so leads nowhere else.
pub(super) fn is_plain_name(name: &str) -> bool {
    Path::new(name).file_name().is_some_and(|last| last == name)
}

pub(super) fn read_text(path: &Path) -> Result<String, DataError> {
    let mut bytes = Vec::new();
    let mut read = || {
        let file = path.metadata()?;
        if !file.is_file() {
            return Err(io::Error::other("it is a folder, a pipe or a device; put a file in its place"));
        } else if file.len() > MAX_TEXT_FILE_BYTES {
            return Err(io::Error::other(format!(
                "it is larger than {} MB; split it",
                MAX_TEXT_FILE_BYTES >> 20
            )));
        }
        bytes.reserve(file.len() as usize);
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder.utf8_passthru(true).strip_bom(true).build(fs::File::open(path)?).read_to_end(&mut bytes)
    };
    read().map_err(|cause| DataError::Unreadable { path: path.into(), cause })?;
    let text = String::from_utf8(bytes).map_err(|error| {
        let good = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        DataError::NotUtf8 { path: path.into(), line: 1 + memchr::memchr_iter(b'\n', good).count() }
    })?;
    super::git::conflict_line(&text)
        .map_or(Ok(text), |line| Err(DataError::Conflict { path: path.into(), line }))
}
