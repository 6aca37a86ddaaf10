//! A project's documents. Each has a folder under `documents/`, with its original and its segments.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use serde::{Deserialize, Serialize};

use super::folder::begin;
use super::merge::by_paragraph;
use super::sheets::{Sheet, by_sheet};
use super::store::{Store, Turn};
use super::{DataError, Project, ProjectError, Segment, new_version};
use crate::formats::document::{self, Document, Languages, Options, read_bytes};

pub(super) const FOLDER: &str = "documents";
const MANIFEST: &str = "document.ron";
/// Places are counted in the original's bytes, so git must not change its line ends.
const ATTRIBUTES: &str = "original* -text\nsegments-*.json merge=tarjuma\n";
/// A part ends with the paragraph that brings it to this many segments.
const PART_SEGMENTS: usize = 500;
/// So much of a file's name goes into the name of its folder.
const NAME_CHARS: usize = 40;

/// The name of a document's folder. It has a random end, so that two git branches can both add documents.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DocumentId(Arc<str>);

impl DocumentId {
    fn new(name: &str) -> Self {
        let safe = |c: char| if c.is_control() || c.is_ascii_punctuation() || c == ' ' { '-' } else { c };
        let start: String = name.chars().take(NAME_CHARS).map(safe).collect();
        Self(format!("{}-{:08x}", start.trim_matches('-'), fastrand::u32(..)).into())
    }

    fn folder(&self) -> String {
        format!("{FOLDER}/{}", self.0)
    }

    pub(super) fn file(&self, name: &str) -> String {
        format!("{}/{name}", self.folder())
    }
}

/// `document.ron`. It is written last, so a folder without one is a document that was never added.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredDocument {
    #[serde(skip)]
    pub id: DocumentId,
    /// The name of the file.
    pub name: String,
    /// Where the file was read from.
    from: String,
    #[serde(default)]
    pub options: Options,
    parts: usize,
}

/// What came of reading a file into the project.
#[derive(Debug)]
pub struct Arrival {
    pub document: DocumentId,
    /// What the user should know of how it was read.
    pub notices: Vec<String>,
    pub segments: usize,
    /// Segments that took a translation or note over from the earlier version.
    pub kept: usize,
    /// Segments with a translation or note that the file no longer has. They are now loose segments.
    pub left_over: usize,
}

impl StoredDocument {
    pub fn source(&self) -> &Path {
        Path::new(&self.from)
    }

    pub(super) fn sheets(&self) -> impl Iterator<Item = Sheet> {
        (1..=self.parts).map(|number| Sheet::Part(self.id.clone(), number))
    }

    pub(super) fn manifest(&self) -> String {
        self.id.file(MANIFEST)
    }

    fn original(&self) -> String {
        let extension = Path::new(&self.name).extension().unwrap_or_default();
        self.id.file(&Path::new("original").with_extension(extension).to_string_lossy())
    }

    pub(super) fn write(&self, turn: &Turn) -> Result<(), ProjectError> {
        turn.write_once(&self.id.file(".gitattributes"), ATTRIBUTES.as_bytes())?;
        let text = ron::ser::to_string_pretty(self, Default::default()).map_err(|error| {
            ProjectError::Unwritable { path: self.manifest().into(), cause: io::Error::other(error) }
        })?;
        turn.write(&self.manifest(), &format!("{text}\n"))
    }
}

/// The documents on disk, in the order of their ids.
pub(super) fn list(store: &Store) -> Result<Vec<StoredDocument>, ProjectError> {
    let (path, mut documents) = (store.root().join(FOLDER), Vec::new());
    if !path.exists() {
        return Ok(documents);
    }
    let entries = fs::read_dir(&path).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    for entry in entries.map_err(|cause| DataError::Unreadable { path, cause })? {
        let id = DocumentId(entry.file_name().to_string_lossy().into());
        let manifest = id.file(MANIFEST);
        if let Some(text) = if entry.path().is_dir() { store.read(&manifest)? } else { None } {
            documents.push(StoredDocument { id, ..store.parse_ron(&manifest, &text)? });
        }
    }
    documents.sort_by(|a, b| a.id.cmp(&b.id));
    Ok(documents)
}

/// A segment as its file has it.
pub(super) fn segment_of(read: &document::Segment) -> Segment {
    let mut segment = Segment::new(read.source.to_string());
    (segment.place, segment.note) = (Some(read.place), read.notes.join("\n"));
    read.target.iter().for_each(|target| segment.set_target(target));
    segment
}

impl Project {
    pub fn document(&self, id: &DocumentId) -> Result<&StoredDocument, ProjectError> {
        self.documents().iter().find(|document| document.id == *id).ok_or(ProjectError::NoDocument)
    }

    /// Where in [`segments`](Self::segments) a document's are, or with `None` the loose ones.
    pub fn range_of(&self, document: Option<&DocumentId>) -> Range<usize> {
        let segments = self.segments();
        segments.partition_point(|segment| segment.document() < document)
            ..segments.partition_point(|segment| segment.document() <= document)
    }

    pub fn segments_of(&self, document: Option<&DocumentId>) -> &[Segment] {
        &self.segments()[self.range_of(document)]
    }

    /// Reads a file into the project, and saves. One that is there already is [loaded again](Self::load_again) if it
    /// has changed.
    pub fn add_document(&mut self, path: &Path, options: Options) -> Result<Arrival, ProjectError> {
        self.reload_segments()?;
        let is_same = |known: &&StoredDocument| known.source() == absolute(path) && known.options == options;
        let Some(known) = self.documents().iter().find(is_same) else {
            return self.take_document(path, options, None);
        };
        let (document, segments) = (known.id.clone(), self.range_of(Some(&known.id)).len());
        if !path.is_file() || self.source_has_changed(known) || self.read_as_cut(known).is_err() {
            return self.load_again(&document, path);
        }
        Ok(Arrival { document, notices: Vec::new(), segments, kept: 0, left_over: 0 })
    }

    /// Puts a new version of a file in a document's place, keeping the work on all that did not change, and saves.
    pub fn load_again(&mut self, id: &DocumentId, path: &Path) -> Result<Arrival, ProjectError> {
        self.take_document(path, self.document(id)?.options.clone(), Some(id))
    }

    /// Saves, and moves a document's folder to `.tarjuma/set-aside`.
    pub fn remove_document(&mut self, id: &DocumentId) -> Result<(), ProjectError> {
        let store = self.store.clone();
        let turn = begin(&store)?;
        self.save_in(&turn)?;
        turn.retire(&self.document(id)?.id.folder())?;
        self.reload_segments()
    }

    /// Whether the file that a document came from is there, and is no longer the same.
    pub fn source_has_changed(&self, document: &StoredDocument) -> bool {
        // The path may have come with someone else's project, and reading a pipe or a device might never end.
        let read = |path: &Path| path.is_file().then(|| read_bytes(path).ok()).flatten();
        let [source, original] = [document.source(), &self.folder().join(document.original())].map(read);
        source.zip(original).is_some_and(|(source, original)| source != original)
    }

    /// The stored original, cut into segments as a new one would be.
    pub fn read_document(&self, document: &StoredDocument) -> Result<Document, ProjectError> {
        let bytes = read_bytes(&self.folder().join(document.original()))?;
        Ok(Document::open(&document.name, &bytes, &self.languages()?, &document.options)?)
    }

    /// The stored original, cut into the project's segments.
    pub(super) fn read_as_cut(&self, document: &StoredDocument) -> Result<Document, ProjectError> {
        let (mut file, segments) = (self.read_document(document)?, self.segments_of(Some(&document.id)));
        let places: Vec<_> = segments.iter().filter_map(Segment::place).collect();
        let fits = file.resegment(&places)
            && file
                .segments()
                .iter()
                .zip(segments)
                .all(|(read, kept)| read.source.to_string() == kept.source);
        if fits { Ok(file) } else { Err(ProjectError::Misfit(document.name.clone())) }
    }

    pub(super) fn languages(&self) -> Result<Languages, ProjectError> {
        Ok(Languages::read(self.library(), self.pair())?)
    }

    fn take_document(
        &mut self,
        path: &Path,
        options: Options,
        earlier: Option<&DocumentId>,
    ) -> Result<Arrival, ProjectError> {
        let (name, bytes) = (path.file_name().unwrap_or_default().display().to_string(), read_bytes(path)?);
        let read = Document::open(&name, &bytes, &self.languages()?, &options)?;
        if read.segments().is_empty() {
            return Err(ProjectError::NoText(name));
        }
        let store = self.store.clone();
        let turn = begin(&store)?;
        self.reload_segments()?;
        self.save_in(&turn)?;
        let earlier = earlier.map(|id| self.document(id).cloned()).transpose()?;
        let (mut segments, kept, left_over) = match &earlier {
            Some(earlier) => {
                let old = self.segments_of(Some(&earlier.id));
                new_version::carry_work(old, self.read_document(earlier).ok().as_ref(), &read)
            }
            None => (read.segments().iter().map(segment_of).collect(), 0, Vec::new()),
        };
        let (id, from) = (DocumentId::new(&name), absolute(path).display().to_string());
        let parts = share_out(&mut segments, &id);
        let stored = StoredDocument { id: id.clone(), name, from, options, parts };
        let write = || {
            turn.write_once(&stored.original(), &bytes)?;
            for (sheet, segments) in by_sheet(&segments).into_iter().filter(|(_, run)| !run.is_empty()) {
                sheet.write(&turn, segments)?;
            }
            stored.write(&turn)
        };
        write().inspect_err(|_| turn.discard(&id.folder()))?;
        // The earlier version goes last, so that a crash at any point leaves all of the work in the project.
        let (end, notices) = (self.range_of(None).end, read.notices().to_vec());
        self.segments_mut().splice(end..end, left_over.iter().map(Segment::loosened));
        self.write_changes(&turn)?;
        earlier.iter().try_for_each(|earlier| turn.retire(&earlier.id.folder()))?;
        self.reload_segments()?;
        Ok(Arrival { document: id, notices, segments: segments.len(), kept, left_over: left_over.len() })
    }
}

fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.into())
}

/// Gives each segment its part, and returns how many parts there are.
fn share_out(segments: &mut [Segment], document: &DocumentId) -> usize {
    let lengths: Vec<_> = by_paragraph(segments).map(<[Segment]>::len).collect();
    let (mut rest, mut part, mut filled) = (segments.iter_mut(), 1, 0);
    for length in lengths {
        if filled >= PART_SEGMENTS {
            (part, filled) = (part + 1, 0);
        }
        rest.by_ref().take(length).for_each(|segment| segment.sheet = Sheet::Part(document.clone(), part));
        filled += length;
    }
    part
}
