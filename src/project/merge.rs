//! What two writers made of the same segments, together. Neither's work is ever dropped.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::sheets::{Sheet, Sheets};
use super::{Segment, SegmentId};

/// `theirs` says which documents there are. Our changes to one that is gone become loose segments.
pub(super) fn merge(base: &Sheets, ours: &Sheets, theirs: &Sheets) -> Vec<Segment> {
    let sides = |sheet: &Sheet| [base, ours, theirs].map(|side| side.get(sheet).copied().unwrap_or_default());
    let mut merged = merge_sheet(sides(&Sheet::Loose));
    for sheet in ours.keys().filter(|sheet| sheet.document().is_some() && !theirs.contains_key(*sheet)) {
        let [base, ours, _] = sides(sheet);
        let changed = ours.iter().filter(|segment| segment.has_work() && !base.contains(segment));
        merged.extend(changed.map(Segment::loosened));
    }
    for sheet in theirs.keys().filter(|sheet| sheet.document().is_some()) {
        merged.extend(merge_sheet(sides(sheet)));
    }
    merged
}

/// Takes the base, ours and theirs.
pub(super) fn merge_sheet(sides: [&[Segment]; 3]) -> Vec<Segment> {
    let is_placed = sides.iter().flat_map(|side| side.first()).any(|segment| segment.place.is_some());
    match sides {
        [base, ours, theirs] if ours == base || (is_placed && ours.is_empty()) => theirs.to_vec(),
        [base, ours, theirs] if theirs == base => ours.to_vec(),
        _ if is_placed => paragraphs(sides).flat_map(merge_paragraph).collect(),
        [base, ours, theirs] => merge_loose(base, ours, theirs),
    }
}

/// Where both changed a segment, theirs follows ours as a new one. A segment that one removed and the other
/// changed stays.
fn merge_loose(base: &[Segment], ours: &[Segment], theirs: &[Segment]) -> Vec<Segment> {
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
            [_, Some(ours), Some(theirs)] => merged.extend([ours.clone(), theirs.loosened()]),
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

pub(super) fn by_paragraph(segments: &[Segment]) -> impl Iterator<Item = &[Segment]> {
    segments.chunk_by(|a, b| paragraph(a) == paragraph(b))
}

fn paragraph(segment: &Segment) -> Option<usize> {
    segment.place.map(|place| place.paragraph)
}

/// Each paragraph's segments on each side.
fn paragraphs(sides: [&[Segment]; 3]) -> impl Iterator<Item = [&[Segment]; 3]> {
    let mut paragraphs: BTreeMap<_, [&[Segment]; 3]> = BTreeMap::new();
    for (side, segments) in sides.into_iter().enumerate() {
        by_paragraph(segments).for_each(|run| paragraphs.entry(paragraph(&run[0])).or_default()[side] = run);
    }
    paragraphs.into_values()
}

/// A document's segments must tile it, so one side says where they are cut: ours, unless only they moved a cut.
fn merge_paragraph([base, ours, theirs]: [&[Segment]; 3]) -> Vec<Segment> {
    let keeps_cuts = |side: &[Segment]| side.iter().map(Segment::place).eq(base.iter().map(Segment::place));
    let (leading, other) =
        if keeps_cuts(ours) && !keeps_cuts(theirs) { (theirs, ours) } else { (ours, theirs) };
    let mut merged = leading.to_vec();
    for changed in other.iter().filter(|segment| !base.contains(segment)) {
        let start = changed.place.map(|place| place.start_byte);
        let overlaps = |segment: &&mut Segment| segment.place.map(|place| place.end_byte) > start;
        match merged.iter_mut().find(overlaps) {
            Some(same) if same.place == changed.place => {
                take_changes(same, changed, base.iter().find(|segment| segment.place == changed.place));
            }
            Some(near) => {
                changed.translation.iter().chain(&changed.rivals).for_each(|text| near.add_rival(text));
                near.add_note(&changed.note);
            }
            None => merged.push(changed.clone()),
        }
    }
    merged
}

/// Where both wrote a translation, the other's is kept as a rival.
fn take_changes(kept: &mut Segment, other: &Segment, base: Option<&Segment>) {
    let blank = Segment::new("");
    let base = base.unwrap_or(&blank);
    if other.target() != base.target() {
        let goes_further = kept.translation == other.translation && other.confirmed && !kept.reviewed;
        if kept.target() == base.target() || kept.translation.is_none() || goes_further {
            (kept.translation, kept.suggested) = (other.translation.clone(), other.suggested.clone());
            (kept.confirmed, kept.reviewed) = (other.confirmed, other.reviewed);
        } else if other.translation != base.translation || other.confirmed {
            other.translation.iter().for_each(|text| kept.add_rival(text));
        }
    }
    kept.rivals.retain(|rival| other.rivals.contains(rival) || !base.rivals.contains(rival));
    other.rivals.iter().filter(|rival| !base.rivals.contains(rival)).for_each(|rival| kept.add_rival(rival));
    if kept.parse == base.parse {
        kept.parse.clone_from(&other.parse);
    }
    if kept.note == base.note {
        kept.note.clone_from(&other.note);
    } else if other.note != base.note {
        kept.add_note(&other.note);
    }
}
