//! The text being translated: `segments.json`, and merging what two writers did to it.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::store::Fault;
use crate::pipeline::steering::Amendment;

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
    fn derived(source: &str, taken: &FxHashSet<Self>) -> Self {
        let ids = (0..).map(|seed| Self(xxhash_rust::xxh3::xxh3_64_with_seed(source.as_bytes(), seed) >> 11));
        ids.into_iter().find(|id| !taken.contains(id)).unwrap_or_else(Self::new)
    }

    fn missing() -> Self {
        Self(u64::MAX)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Segment {
    #[serde(default = "SegmentId::missing")]
    id: SegmentId,
    pub source: String,
    /// The user's own. `None` leaves the segment to the engine.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub translation: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub confirmed: bool,
    /// What stood before it in an imported text. `None` starts a new line.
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
        let (id, source) = (SegmentId::new(), source.into());
        Self {
            id,
            source,
            translation: None,
            confirmed: false,
            before: None,
            parse: Vec::new(),
            other: BTreeMap::new(),
        }
    }

    pub fn id(&self) -> SegmentId {
        self.id
    }

    pub fn confirm(&mut self, translation: impl Into<String>) {
        (self.translation, self.confirmed) = (Some(translation.into()), true);
    }

    pub fn confirmed_translation(&self) -> Option<&str> {
        self.translation.as_deref().filter(|_| self.confirmed)
    }
}

pub(super) fn parse(text: &str) -> Result<Vec<Segment>, Fault> {
    let mut segments: Vec<Segment> =
        serde_json::from_str(text).map_err(|error| Fault::at(error.line(), error.to_string()))?;
    make_ids_distinct(&mut segments);
    Ok(segments)
}

pub(super) fn make_ids_distinct(segments: &mut [Segment]) {
    let mut taken = FxHashSet::from_iter([SegmentId::missing()]);
    for segment in segments {
        if !taken.insert(segment.id) {
            segment.id = SegmentId::derived(&segment.source, &taken);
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

/// What two writers made of `base`, together. Where both changed a segment, theirs follows ours as a new one.
/// A segment that one removed and the other changed stays.
pub(super) fn merge(base: &[Segment], ours: &[Segment], theirs: &[Segment]) -> Vec<Segment> {
    let [in_base, in_ours, in_theirs] = [base, ours, theirs]
        .map(|side| side.iter().map(|segment| (segment.id, segment)).collect::<FxHashMap<_, _>>());
    let kept_order = |side: &[Segment]| {
        let shared =
            side.iter().map(Segment::id).filter(|id| in_base.contains_key(id) && in_ours.contains_key(id));
        shared.collect::<Vec<_>>()
    };
    let order = if kept_order(base) == kept_order(ours) {
        interleave(theirs, ours)
    } else {
        interleave(ours, theirs)
    };
    let mut merged = Vec::with_capacity(order.len());
    for id in order {
        match [&in_base, &in_ours, &in_theirs].map(|side| side.get(&id).copied()) {
            [base, ours, theirs] if ours == base => merged.extend(theirs.cloned()),
            [base, ours, theirs] if theirs == base || theirs == ours => merged.extend(ours.cloned()),
            [_, Some(ours), Some(theirs)] => {
                merged
                    .extend([ours.clone(), Segment { id: SegmentId::new(), before: None, ..theirs.clone() }]);
            }
            [_, ours, theirs] => merged.extend(ours.or(theirs).cloned()),
        }
    }
    merged
}

/// The ids of `leading`, and each that only `other` has, placed before the one that follows it there.
fn interleave(leading: &[Segment], other: &[Segment]) -> Vec<SegmentId> {
    let known: FxHashSet<_> = leading.iter().map(Segment::id).collect();
    let (mut runs, mut run) = (FxHashMap::default(), Vec::new());
    for id in other.iter().map(Segment::id) {
        if known.contains(&id) {
            runs.insert(id, std::mem::take(&mut run));
        } else {
            run.push(id);
        }
    }
    let placed =
        leading.iter().flat_map(|segment| runs.remove(&segment.id).into_iter().flatten().chain([segment.id]));
    placed.chain(run).collect()
}
