//! Translations on their way out: as the finished file, or to a reviser and back.

use std::io::Write;
use std::path::Path;

use rustc_hash::FxHashMap;

use super::{DocumentId, Project, ProjectError, Segment};
use crate::formats::document::{State, read_bytes};
use crate::formats::output::{refuse_to_replace, write_atomically};
use crate::formats::revision::{self, Row};
use crate::text::TaggedText;

/// What a reviser's file would change.
#[derive(Debug, Default)]
pub struct Revision {
    /// Each segment that changes, by its place in [`Project::segments`].
    pub changes: Vec<(usize, Segment)>,
    /// Units that are of this project.
    pub known: usize,
    /// Units that are not, or whose source has changed since.
    pub unknown: usize,
    /// Segments that the user changed too, whose version is kept as a rival.
    pub contested: usize,
}

impl Project {
    /// Writes a document in its own format, or with `None` the loose segments as text. A segment with no
    /// translation keeps its source.
    pub fn export(&self, document: Option<&DocumentId>, path: &Path) -> Result<(), ProjectError> {
        let segments = self.segments_of(document);
        let Some(id) = document else {
            return self.write_output(path, super::plain_text::laid_out(segments).as_bytes());
        };
        let file = self.read_as_cut(self.document(id)?)?;
        self.write_output(path, &file.write(&segments.iter().map(Segment::target).collect::<Vec<_>>())?)
    }

    /// Writes a document, or the loose segments, as XLIFF.
    pub fn export_for_reviser(&self, document: Option<&DocumentId>, path: &Path) -> Result<(), ProjectError> {
        let name =
            document.map(|id| self.document(id)).transpose()?.map_or("segments", |stored| &stored.name);
        let row = |segment: &Segment| Row {
            id: format!("{}-{}", segment.id, fingerprint(segment.translation.as_deref().unwrap_or_default())),
            source: TaggedText::parse(&segment.source),
            target: segment.target(),
            notes: segment.note.lines().map(Into::into).collect(),
        };
        let rows: Vec<_> = self.segments_of(document).iter().map(row).collect();
        self.write_output(path, revision::export(name, &rows, &self.languages()?).as_bytes())
    }

    /// Reads a file that [went to a reviser](Self::export_for_reviser). It changes nothing.
    pub fn read_revision(&self, path: &Path) -> Result<Revision, ProjectError> {
        let name = path.file_name().unwrap_or_default().display().to_string();
        let rows = revision::import(&name, &read_bytes(path)?, &self.languages()?)?;
        let places: FxHashMap<_, _> = self
            .segments()
            .iter()
            .enumerate()
            .map(|(index, segment)| (segment.id.to_string(), index))
            .collect();
        let mut revision = Revision::default();
        for row in rows {
            let (id, sent) = row.id.split_once('-').unwrap_or_default();
            let found = places.get(id).map(|&index| (index, &self.segments()[index]));
            let Some((index, old)) = found.filter(|(_, old)| is_same(&old.source, &row.source.to_string()))
            else {
                revision.unknown += 1;
                continue;
            };
            let new = revised(old, &row, sent);
            revision.known += 1;
            revision.contested += usize::from(new.rivals.len() > old.rivals.len());
            revision.changes.extend((new != *old).then_some((index, new)));
        }
        Ok(revision)
    }

    /// Fails for a file that the project is made of, or that one of its documents was read from.
    pub fn refuse_to_overwrite(&self, path: &Path) -> Result<(), ProjectError> {
        self.documents().iter().try_for_each(|document| refuse_to_replace(document.source(), path))?;
        if self.is_read_from(path) { Err(ProjectError::OwnFile(path.into())) } else { Ok(()) }
    }

    fn write_output(&self, path: &Path, bytes: &[u8]) -> Result<(), ProjectError> {
        self.refuse_to_overwrite(path)?;
        Ok(write_atomically(path, |out| out.write_all(bytes))?)
    }
}

/// `sent` is the fingerprint of the translation that the reviser was given.
fn revised(old: &Segment, row: &Row, sent: &str) -> Segment {
    let mut new = old.clone();
    row.notes.iter().for_each(|note| new.add_note(note));
    let Some(target) = row.target.as_ref().filter(|target| !target.text.is_empty()) else { return new };
    let text = target.text.to_string();
    let own = old.translation.as_deref();
    let is_revised = fingerprint(&text) != sent;
    if own.is_some_and(|own| is_same(own, &text)) {
        new.confirmed |= target.state >= State::Confirmed;
        new.reviewed |= target.state == State::Reviewed;
    } else if is_revised || (own.is_none() && target.state > State::Draft) {
        new.set_target(target);
        own.filter(|own| fingerprint(own) != sent).inspect(|own| new.add_rival(own));
    }
    new
}

fn is_same(one: &str, other: &str) -> bool {
    one.split_whitespace().eq(other.split_whitespace())
}

/// Travels in a unit's id, and tells on its return who changed the text. Other tools may change its spacing.
fn fingerprint(text: &str) -> String {
    let words: Vec<_> = text.split_whitespace().collect();
    format!("{:08x}", xxhash_rust::xxh3::xxh3_64(words.join(" ").as_bytes()) >> 32)
}
