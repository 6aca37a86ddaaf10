//! A user's project: opening, saving and copying its folder. See `docs/projects.md`.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::data::{lexicon_files, visible_files};
use super::segments::{self, Segment, SegmentId};
use super::sheets::{Saved, Sheet, by_sheet};
use super::store::{Store, Turn};
use super::{Attachments, Data, DataError, ProjectError, StoredDocument, git, manifest};
use crate::grammar::{Author, Library, PairManifest, SourceFile};
use crate::lexicography::Passage;
use crate::pipeline::steering::{AmendedParses, Steering};
use crate::pipeline::{Translator, engine_text};
use crate::text::TaggedText;

pub(super) const LEXICONS: &str = "lexicons";

/// A user's folder of segments and edits, laid over the built-in lexicons.
///
/// Segments change in memory until [`save`](Self::save). Edits to the lexicons are saved as they are made.
#[derive(Clone, Debug)]
pub struct Project {
    pub(super) store: Store,
    pub(super) data: Data,
    pub(super) attachments: Attachments,
    pair: String,
    built_in: Library,
    library: Library,
    /// The loose ones first, then each document's.
    pub(super) segments: Vec<Segment>,
    pub(super) documents: Vec<StoredDocument>,
    pub(super) saved: BTreeMap<Sheet, Arc<Saved>>,
    /// Whether edits to the lexicons leave the disk alone.
    pub(super) is_in_memory: bool,
}

impl Project {
    /// Makes a project on a built-in pair, with the pair's examples as its segments. Overwrites nothing.
    pub fn create(folder: &Path, pair: &str, data: Data) -> Result<Self, ProjectError> {
        Self::create_with(folder, pair, data, &[])
    }

    /// `lexicons` are the project's first files, each as its path under `lexicons/` and its text.
    pub(super) fn create_with(
        folder: &Path,
        pair: &str,
        data: Data,
        lexicons: &[(String, String)],
    ) -> Result<Self, ProjectError> {
        let mut library = data.library()?;
        for (path, text) in lexicons {
            library.insert(path, SourceFile::new(path.as_str(), text.clone(), Author::User));
        }
        let examples: Vec<_> =
            PairManifest::read(&library, pair)?.examples.into_iter().map(Segment::new).collect();
        let names: Vec<_> = lexicons.iter().map(|(path, _)| format!("{LEXICONS}/{path}")).collect();
        found(&Store::new(folder), pair, &examples, &names, |turn| {
            names.iter().zip(lexicons).try_for_each(|(name, (_, text))| turn.write(name, text))
        })?;
        Self::open(folder, data)
    }

    /// Writes nothing. On [`ProjectError::Damaged`], offer the last good copy and open again.
    pub fn open(folder: &Path, data: Data) -> Result<Self, ProjectError> {
        let store = Store::new(folder);
        let (pair, _) = manifest::read(&store)?;
        let (built_in, library) = (data.library()?, Library::default());
        let mut project = Self {
            store,
            data,
            attachments: Attachments::default(),
            pair,
            built_in,
            library,
            segments: Vec::new(),
            is_in_memory: false,
            documents: Vec::new(),
            saved: BTreeMap::new(),
        };
        project.reload_segments()?;
        project.read_library()?;
        Ok(project)
    }

    /// A copy without the segments, on which to try edits to the lexicons. They are written nowhere.
    pub fn in_memory(&self) -> Self {
        let (store, data, pair) = (self.store.clone(), self.data.clone(), self.pair.clone());
        let (built_in, library) = (Library::default(), self.library.clone());
        Self {
            store,
            data,
            attachments: self.attachments.clone(),
            pair,
            built_in,
            library,
            segments: Vec::new(),
            documents: Vec::new(),
            saved: BTreeMap::new(),
            is_in_memory: true,
        }
    }

    pub fn folder(&self) -> &Path {
        self.store.root()
    }

    pub fn pair(&self) -> &str {
        &self.pair
    }

    /// The built-in lexicons with the project's over them.
    pub fn library(&self) -> &Library {
        &self.library
    }

    /// Compiles the project's pair. After an edit, [`Translator::rebuilt`] is quicker.
    pub fn translator(&self) -> Result<Translator, DataError> {
        let translator = self.data.translator(&self.library, &self.pair, Some(self.folder()))?;
        Ok(translator.with_amended_parses(self.amended_parses()))
    }

    /// Of several segments with one source, the first stands.
    pub fn amended_parses(&self) -> AmendedParses {
        let amended = self.segments.iter().rev().filter(|segment| !segment.parse.is_empty());
        amended
            .map(|segment| {
                (
                    engine_text(&TaggedText::parse(&segment.source)).trim().into(),
                    Steering::amending(&segment.parse),
                )
            })
            .collect()
    }

    pub fn documents(&self) -> &[StoredDocument] {
        &self.documents
    }

    /// The loose segments, then each document's.
    pub fn segments(&self) -> &[Segment] {
        &self.segments
    }

    /// Change any, and add, move and remove loose ones, then [`save`](Self::save).
    pub fn segments_mut(&mut self) -> &mut Vec<Segment> {
        &mut self.segments
    }

    pub fn segment_mut(&mut self, id: SegmentId) -> Option<&mut Segment> {
        self.segments.iter_mut().find(|segment| segment.id() == id)
    }

    /// The segments' texts, in their order.
    pub fn passages(&self) -> Vec<Passage> {
        let plain = |typed: &str| TaggedText::parse(typed).text().to_owned();
        let passage = |it: &Segment| Passage {
            source: plain(&it.source),
            translation: it.translation.as_deref().map(plain),
        };
        self.segments.iter().map(passage).collect()
    }

    /// Takes in what other programs changed, keeping unsaved segments, and renews the last good copies.
    pub fn reload(&mut self) -> Result<&Library, ProjectError> {
        let store = self.store.clone();
        // A folder that cannot be written can still be read.
        let turn = store.turn().ok();
        let mut sound = vec![(manifest::FILE.into(), manifest::read(&store)?.1)];
        self.reload_segments()?;
        sound.extend(self.read_library()?);
        if let Some(turn) = turn {
            sound.iter().for_each(|(name, text)| turn.remember(name, text));
            for (sheet, saved) in &self.saved {
                saved.text.iter().for_each(|text| turn.remember(&sheet.file(), text));
            }
        }
        Ok(&self.library)
    }

    /// Copies the project, with its unsaved segments, and goes on in the copy. Overwrites nothing.
    pub fn save_as(&mut self, folder: &Path) -> Result<(), ProjectError> {
        self.put_in_order();
        let sheets = by_sheet(&self.segments);
        let mut written: Vec<_> = sheets.keys().map(|sheet| sheet.file()).collect();
        written.extend(self.documents.iter().map(StoredDocument::manifest).chain([manifest::FILE.into()]));
        let mut names = if self.folder().exists() { visible_files(self.folder())? } else { Vec::new() };
        names.retain(|name| !written.contains(name));
        found(
            &Store::new(folder),
            &self.pair,
            sheets[&Sheet::Loose],
            &[&names[..], &written].concat(),
            |turn| {
                names
                    .iter()
                    .try_for_each(|name| turn.copy_file(&self.folder().join(name), &folder.join(name)))?;
                for (sheet, segments) in sheets.iter().filter(|(sheet, _)| sheet.document().is_some()) {
                    sheet.write(turn, segments)?;
                }
                self.documents.iter().try_for_each(|document| document.write(turn))?;
                // Comments and all, unless it is damaged.
                manifest::read(&self.store).map_or(Ok(()), |(_, text)| turn.write(manifest::FILE, &text))
            },
        )?;
        *self = Self::open(folder, self.data.clone())?;
        self.reload().map(|_| ())
    }

    /// Returns each of the project's lexicon files, by its name in the folder, with its text.
    pub(super) fn read_library(&mut self) -> Result<Vec<(String, String)>, ProjectError> {
        let files = self.lexicons_under("")?;
        self.attachments = Attachments::read(&self.store)?;
        self.lay_over(files.clone());
        Ok(files.into_iter().map(|(path, text)| (format!("{LEXICONS}/{path}"), text)).collect())
    }

    /// Takes these as the project's lexicon files, each by its path under `lexicons/`. A later one replaces an earlier.
    /// A project in memory keeps its others.
    pub(super) fn lay_over(&mut self, files: Vec<(String, String)>) {
        if !self.is_in_memory {
            self.library = self.built_in.clone();
        }
        files.into_iter().for_each(|(path, text)| self.take_file(path, text));
        self.attachments.lay_glossaries_over(&mut self.library, &self.pair);
    }

    pub(super) fn take_file(&mut self, path: String, text: String) {
        let shown = self.folder().join(format!("{LEXICONS}/{path}")).display().to_string();
        self.library.insert(path, SourceFile::new(shown, text, Author::User));
    }

    /// The files on disk whose path under `lexicons/` starts with `prefix`, each with its text.
    pub(super) fn lexicons_under(&self, prefix: &str) -> Result<Vec<(String, String)>, ProjectError> {
        let folder = self.folder().join(LEXICONS);
        let paths = if folder.exists() { lexicon_files(&folder)? } else { Vec::new() };
        let read = |path: String| {
            let text = self.store.read(&format!("{LEXICONS}/{path}"))?;
            Ok((path, text.unwrap_or_default()))
        };
        paths.into_iter().filter(|path| path.starts_with(prefix)).map(read).collect()
    }
}

/// A turn to write, unless a newer Tarjuma has taken the project over since it was opened.
pub(super) fn begin(store: &Store) -> Result<Turn<'_>, ProjectError> {
    manifest::read(store)?;
    store.turn()
}

/// Fills a new project's folder, where `write_others` writes the files that `others` names.
fn found(
    store: &Store,
    pair: &str,
    segments: &[Segment],
    others: &[String],
    write_others: impl FnOnce(&Turn) -> Result<(), ProjectError>,
) -> Result<(), ProjectError> {
    let refuse_clashes = || {
        let names = [manifest::FILE, segments::FILE].into_iter().chain(others.iter().map(String::as_str));
        let clash = names.into_iter().find_map(|name| store.trace_of(name));
        clash.map_or(Ok(()), |path| Err(ProjectError::Exists(path)))
    };
    // Once before the lock, which leaves a file behind, and once under it.
    refuse_clashes()?;
    let turn = store.turn()?;
    refuse_clashes()?;
    Sheet::Loose.write(&turn, segments)?;
    turn.write(manifest::FILE, &manifest::text(pair))?;
    if store.trace_of(git::ATTRIBUTES_FILE).is_none() {
        turn.write_once(git::ATTRIBUTES_FILE, git::ATTRIBUTES.as_bytes())?;
    }
    write_others(&turn)
}
