//! Carrying the work on a document over to a new version of its file.

use std::collections::VecDeque;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::Segment;
use super::documents::segment_of;
use super::merge::by_paragraph;
use crate::formats::document::{Document, Place};
use crate::text::TaggedText;

/// Returns the new version's segments, how many of them took work over, and the old ones whose work has no place.
pub(super) fn carry_work(
    old: &[Segment],
    old_file: Option<&Document>,
    new_file: &Document,
) -> (Vec<Segment>, usize, Vec<Segment>) {
    let mut new = cut_as_before(old, new_file);
    let mut links = Links { old_of: vec![None; new.len()], is_taken: vec![false; old.len()] };
    // The neighbours tell apart repeated sentences that were translated in different ways.
    links.add(old, &new, |side, index| {
        (source(side, index, -1), source(side, index, 0), source(side, index, 1))
    });
    links.add(old, &new, |side, index| (source(side, index, -1), source(side, index, 0)));
    links.add(old, &new, |side, index| (source(side, index, 0), source(side, index, 1)));
    links.add(old, &new, |side, index| source(side, index, 0));
    links.add(old, &new, |side, index| TaggedText::parse(&side[index].source).text().to_owned());

    let as_read: FxHashMap<_, _> =
        old_file.into_iter().flat_map(Document::segments).map(|read| (Some(read.place), read)).collect();
    // What the old file itself said gives way to what the new one says.
    let is_own = |segment: &Segment| {
        let read = as_read.get(&segment.place).map(|read| segment_of(read));
        let differs = |read: Segment| (read.target(), &read.note) != (segment.target(), &segment.note);
        segment.has_work()
            && (!segment.rivals.is_empty() || !segment.parse.is_empty() || read.is_none_or(differs))
    };
    let mut kept = 0;
    for (segment, old) in new.iter_mut().zip(&links.old_of).filter_map(|(new, at)| Some((new, &old[(*at)?])))
    {
        segment.id = old.id;
        if is_own(old) || (old.has_work() && !segment.has_work()) {
            let read = std::mem::replace(segment, old.clone());
            if read.source != old.source {
                // Only its tags differ, and the translation may need the new ones.
                segment.draft(old.translation.clone());
            }
            read.target().filter(|_| old.translation.is_none()).inspect(|target| segment.set_target(target));
            segment.add_note(&read.note);
            (segment.place, segment.source, kept) = (read.place, read.source, kept + 1);
        }
    }
    let untaken = old.iter().zip(links.is_taken).filter(|(segment, is_taken)| !is_taken && is_own(segment));
    (new, kept, untaken.map(|(segment, _)| segment.clone()).collect())
}

fn source(side: &[Segment], index: usize, away: isize) -> Option<&str> {
    Some(&side.get(index.checked_add_signed(away)?)?.source)
}

struct Links {
    /// For each new segment, the old one that it continues.
    old_of: Vec<Option<usize>>,
    is_taken: Vec<bool>,
}

impl Links {
    /// Links, in order, the segments that are still free and have the same key.
    fn add<'s, K: Eq + Hash>(
        &mut self,
        old: &'s [Segment],
        new: &'s [Segment],
        key: impl Fn(&'s [Segment], usize) -> K,
    ) {
        let mut free: FxHashMap<K, VecDeque<usize>> = FxHashMap::default();
        for index in (0..old.len()).filter(|&index| !self.is_taken[index]) {
            free.entry(key(old, index)).or_default().push_back(index);
        }
        for (index, link) in self.old_of.iter_mut().enumerate().filter(|(_, link)| link.is_none()) {
            *link = free.get_mut(&key(new, index)).and_then(VecDeque::pop_front);
            link.iter().for_each(|&taken| self.is_taken[taken] = true);
        }
    }
}

/// The file's segments, with the user's merges and splits in each paragraph that has not changed.
fn cut_as_before(old: &[Segment], file: &Document) -> Vec<Segment> {
    let letters = |paragraph: &[Segment]| {
        let texts: Vec<_> = paragraph.iter().map(|segment| TaggedText::parse(&segment.source)).collect();
        texts.iter().flat_map(|text| text.text().split_whitespace()).collect::<String>()
    };
    let sources = |run: &'_ [Segment]| run.iter().map(|segment| segment.source.clone()).collect::<Vec<_>>();
    let fresh: Vec<_> = file.segments().iter().map(segment_of).collect();
    let mut earlier: FxHashMap<_, VecDeque<_>> = FxHashMap::default();
    by_paragraph(old)
        .for_each(|paragraph| earlier.entry(letters(paragraph)).or_default().push_back(paragraph));
    let (mut file, mut cut) = (file.clone(), Vec::with_capacity(fresh.len()));
    for paragraph in by_paragraph(&fresh) {
        let old = earlier.get_mut(&letters(paragraph)).and_then(VecDeque::pop_front);
        let recut = old.filter(|old| sources(old) != sources(paragraph)).and_then(|old| {
            let number = paragraph[0].place?.paragraph;
            let places = old.iter().filter_map(|segment| Some(Place { paragraph: number, ..segment.place? }));
            let fits = file.resegment(&places.collect::<Vec<_>>());
            let recut: Vec<_> = file.segments().iter().filter(|_| fits).map(segment_of).collect();
            (sources(&recut) == sources(old)).then_some(recut)
        });
        cut.extend(recut.unwrap_or_else(|| paragraph.to_vec()));
    }
    cut
}
