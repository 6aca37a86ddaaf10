//! The text being translated, and the form in which it is stored.

use std::collections::BTreeMap;
use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::ops::RangeFrom;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::DocumentId;
use super::sheets::Sheet;
use super::store::Fault;
use crate::formats::document::{Place, State, Translation};
use crate::pipeline::engine_text;
use crate::pipeline::steering::Amendment;
use crate::text::TaggedText;

/// Holds the segments that are in no document.
pub(super) const FILE: &str = "segments.json";

/// Random, so that two processes or two git branches can both add segments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SegmentId(u64);

impl SegmentId {
    fn new() -> Self {
        // 53 bits, which every JSON reader keeps exactly.
        Self(RandomState::new().hash_one(()) >> 11)
    }

    /// For a segment that was typed into the file: the same on every reading, until a save writes it down.
    fn derived(source: &str, seeds: &mut RangeFrom<u64>, taken: &FxHashSet<Self>) -> Self {
        let ids = seeds.map(|seed| Self(xxhash_rust::xxh3::xxh3_64_with_seed(source.as_bytes(), seed) >> 11));
        ids.into_iter().find(|id| !taken.contains(id)).unwrap_or_else(Self::new)
    }

    fn missing() -> Self {
        Self(u64::MAX)
    }
}

impl fmt::Display for SegmentId {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}

/// Its texts are in the [typed form](TaggedText), with any inline tags.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Segment {
    #[serde(default = "SegmentId::missing")]
    pub(super) id: SegmentId,
    #[serde(skip)]
    pub(super) sheet: Sheet,
    /// Where it is in its document.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) place: Option<Place>,
    pub source: String,
    /// The user's own. `None` leaves the segment to the engine.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub translation: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub confirmed: bool,
    /// Whether a reviser has approved it as well.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub reviewed: bool,
    /// The suggestion that the user's translation began as.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub suggested: Option<String>,
    /// Translations that were written elsewhere at the same time, until the user chooses.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rivals: Vec<String>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub note: String,
    /// What stood before it in a pasted text. `None` starts a new line.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub before: Option<String>,
    /// The user's corrections to its tags and arcs.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parse: Vec<Amendment>,
    /// Whatever else the file says of it.
    #[serde(flatten)]
    other: BTreeMap<String, serde_json::Value>,
}

impl Segment {
    pub fn new(source: impl Into<String>) -> Self {
        Self {
            id: SegmentId::new(),
            sheet: Sheet::Loose,
            place: None,
            source: source.into(),
            translation: None,
            confirmed: false,
            reviewed: false,
            suggested: None,
            rivals: Vec::new(),
            note: String::new(),
            before: None,
            parse: Vec::new(),
            other: BTreeMap::new(),
        }
    }

    /// Its source as the engine is given it.
    pub fn engine_text(&self) -> String {
        engine_text(&TaggedText::parse(&self.source))
    }

    pub fn id(&self) -> SegmentId {
        self.id
    }

    /// `None` for a loose segment, which was typed or pasted.
    pub fn document(&self) -> Option<&DocumentId> {
        self.sheet.document()
    }

    pub fn place(&self) -> Option<Place> {
        self.place
    }

    pub fn confirm(&mut self, translation: impl Into<String>) {
        let old = self.translation.replace(translation.into());
        (self.confirmed, self.reviewed) = (true, self.reviewed && old == self.translation);
    }

    /// Sets a translation that is yet to be confirmed.
    pub fn draft(&mut self, translation: Option<String>) {
        (self.translation, self.confirmed, self.reviewed) = (translation, false, false);
    }

    pub fn confirmed_translation(&self) -> Option<&str> {
        self.translation.as_deref().filter(|_| self.confirmed)
    }

    /// Keeps a translation beside its own, unless it has that one already.
    pub fn add_rival(&mut self, translation: &str) {
        if !self.translation.iter().chain(&self.rivals).any(|known| known == translation) {
            self.rivals.push(translation.into());
        }
    }

    /// Adds to the note, unless it says that already.
    pub fn add_note(&mut self, note: &str) {
        if note.contains(&self.note) {
            self.note = note.into();
        } else if !self.note.contains(note) {
            self.note.extend(["\n", note]);
        }
    }

    /// Whether anyone has written in it.
    pub(super) fn has_work(&self) -> bool {
        self.translation.is_some()
            || !self.rivals.is_empty()
            || !self.note.is_empty()
            || !self.parse.is_empty()
    }

    /// As a new segment of no document.
    pub(super) fn loosened(&self) -> Self {
        Self { id: SegmentId::new(), sheet: Sheet::Loose, place: None, before: None, ..self.clone() }
    }

    /// The translation as a document takes it.
    pub(super) fn target(&self) -> Option<Translation> {
        let state = match (self.confirmed, self.reviewed) {
            (false, _) => State::Draft,
            (true, false) => State::Confirmed,
            (true, true) => State::Reviewed,
        };
        Some(Translation { text: TaggedText::parse(self.translation.as_deref()?), state })
    }

    pub(super) fn set_target(&mut self, target: &Translation) {
        self.translation = Some(target.text.to_string());
        (self.confirmed, self.reviewed) = (target.state >= State::Confirmed, target.state == State::Reviewed);
    }
}

pub(super) fn parse(text: &str, sheet: &Sheet) -> Result<Vec<Segment>, Fault> {
    let mut segments: Vec<Segment> =
        serde_json::from_str(text).map_err(|error| Fault::at(error.line(), error.to_string()))?;
    for segment in &mut segments {
        segment.sheet = sheet.clone();
        if sheet.document().is_some() && segment.place.is_none() {
            return Err(Fault::whole("a segment has no `place`, which a document's segments need"));
        }
    }
    make_ids_distinct(&mut segments);
    Ok(segments)
}

pub(super) fn make_ids_distinct(segments: &mut [Segment]) {
    let mut taken = FxHashSet::with_capacity_and_hasher(segments.len() + 1, Default::default());
    taken.insert(SegmentId::missing());
    let mut unused_seeds = FxHashMap::default();
    for segment in segments {
        if !taken.insert(segment.id) {
            let seeds = unused_seeds.entry(segment.source.as_str()).or_insert(0..);
            segment.id = SegmentId::derived(&segment.source, seeds, &taken);
            taken.insert(segment.id);
        }
    }
}

/// A segment a line, so that it diffs. The commas have lines of their own, since git merges two changes only
/// if a line stands between them.
pub(super) fn write(segments: &[Segment]) -> serde_json::Result<String> {
    let lines = segments.iter().map(serde_json::to_string).collect::<Result<Vec<_>, _>>()?;
    Ok(format!("[\n{}\n]\n", lines.join("\n,\n")))
}
