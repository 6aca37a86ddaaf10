//! Moving among the segments and changing them.

use std::ops::Range;

use super::history::Splice;
use super::{Session, Suggested, Task, Traced};
use crate::project::{Segment, SegmentId};

/// Whose a segment's translation is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Machine,
    Edited,
    Confirmed,
    Reviewed,
}

impl State {
    pub fn of(segment: &Segment) -> Self {
        match segment.translation {
            Some(_) if segment.confirmed && segment.reviewed => Self::Reviewed,
            Some(_) if segment.confirmed => Self::Confirmed,
            Some(_) => Self::Edited,
            None => Self::Machine,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Machine => "machine",
            Self::Edited => "edited",
            Self::Confirmed => "confirmed",
            Self::Reviewed => "reviewed",
        }
    }
}

impl Session {
    /// The open segment's place among all of the project's.
    pub fn current(&self) -> usize {
        self.current
    }

    pub fn segment(&self) -> &Segment {
        &self.project.segments()[self.current]
    }

    /// The places of the open document's segments, or of the loose ones.
    pub fn range(&self) -> Range<usize> {
        self.project.range_of(self.segment().document())
    }

    /// A segment's number in its document, from 1.
    pub fn number(&self, index: usize) -> usize {
        let document = self.project.segments().get(index).and_then(Segment::document);
        index + 1 - self.project.range_of(document).start
    }

    /// The latest trace, if it is of the open segment.
    pub fn traced(&self) -> Option<&Traced> {
        self.engine.traced().map(AsRef::as_ref).filter(|traced| traced.segment == self.segment().id())
    }

    /// What the memory or the engine last gave for a segment.
    pub fn suggestion(&self, index: usize) -> Option<&Suggested> {
        let traced = self.traced().filter(|_| index == self.current).map(|traced| &traced.suggestion);
        traced.or_else(|| self.engine.previews.get(&self.project.segments()[index].source))
    }

    /// The user's translation of a segment, or else the suggestion.
    pub fn translation_of(&self, index: usize) -> Option<&str> {
        let own = self.project.segments()[index].translation.as_deref();
        own.or_else(|| self.suggestion(index).map(|suggested| suggested.text.as_str()))
    }

    pub fn translation(&self) -> Option<&str> {
        self.translation_of(self.current)
    }

    /// Says that a segment is in view, so that its suggestion is kept fresh.
    pub fn keep_fresh(&mut self, index: usize) {
        let segment = &self.project.segments()[index];
        if segment.translation.is_none() && index != self.current {
            self.engine.previews.want(&segment.source);
        }
    }

    pub fn go_to(&mut self, index: usize) {
        if self.project.segments().is_empty() {
            self.project.segments_mut().push(Segment::new(""));
            self.survey.outdate(true);
        }
        self.current = index.min(self.project.segments().len() - 1);
    }

    pub(super) fn go_to_id(&mut self, id: Option<SegmentId>) {
        let place = self.project.segments().iter().position(|segment| Some(segment.id()) == id);
        self.go_to(place.unwrap_or(self.current));
    }

    /// To the next or the previous segment that the filter lets through, if there is one.
    pub fn step(&mut self, is_forward: bool) {
        let (rows, current) = (self.rows(), self.current);
        let next = rows.iter().find(|&&row| row > current);
        let previous = rows.iter().rfind(|&&row| row < current);
        self.go_to(*if is_forward { next } else { previous }.unwrap_or(&current));
    }

    /// Goes on from the top after the last. Returns false if there is none.
    pub fn go_to_next(&mut self, wanted: impl Fn(&Self, usize) -> bool) -> bool {
        let rows = self.rows();
        let (passed, ahead) = rows.split_at(rows.partition_point(|&row| row <= self.current));
        ahead.iter().chain(passed).find(|&&row| wanted(self, row)).map(|&row| self.go_to(row)).is_some()
    }

    pub fn go_to_unconfirmed(&mut self) -> bool {
        self.go_to_next(|session, index| !session.project.segments()[index].confirmed)
    }

    /// A translation that the user wrote stays, but must be confirmed again. A document's source cannot change.
    pub fn set_source(&mut self, source: String) {
        if self.segment().document().is_none() {
            self.type_in_open("typing in the source", |segment| {
                (segment.source, segment.confirmed, segment.reviewed) = (source, false, false);
            });
        }
    }

    pub fn type_translation(&mut self, translation: String) {
        let new = self.drafted(self.current, Some(translation));
        self.type_in_open("typing", |segment| *segment = new);
    }

    /// `None` leaves the segment to the engine.
    pub fn set_translation(&mut self, translation: Option<String>) {
        let new = self.drafted(self.current, translation);
        self.change_open("a change of translation", |segment| *segment = new);
    }

    pub fn set_note(&mut self, note: String) {
        self.type_in_open("a note", |segment| segment.note = note);
    }

    /// Drops one of the open segment's rival translations, or takes it in place of the present one.
    pub fn settle_rival(&mut self, index: usize, is_taken: bool) {
        self.change_open("a choice between two versions", |segment| {
            let rival = segment.rivals.remove(index);
            if is_taken {
                segment.draft(Some(rival));
            }
        });
    }

    /// `with_repeats` also confirms the document's unconfirmed segments that have the same source.
    /// Returns how many segments it confirmed.
    pub fn confirm(&mut self, with_repeats: bool) -> usize {
        let Some(text) = self.translation().filter(|text| !text.trim().is_empty()).map(str::to_owned) else {
            return 0;
        };
        let (segments, open) = (self.project.segments(), self.current);
        let is_repeat = |&at: &usize| !segments[at].confirmed && segments[at].source == segments[open].source;
        let repeats = self.range().filter(|at| with_repeats && *at != open && is_repeat(at));
        let confirmed = |at: usize| {
            let mut new = Segment::clone(&segments[at]);
            new.suggested = self.drafted(at, Some(String::new())).suggested;
            let draft = new.translation.clone().filter(|_| at != open);
            new.confirm(&text);
            draft.inspect(|draft| new.add_rival(draft));
            Splice::one(at, &segments[at], new)
        };
        let splices = std::iter::once(open).chain(repeats).map(confirmed).collect();
        let count = self.change("a confirmation", splices);
        if count > 0 {
            self.examine_confirmed();
        }
        self.step(true);
        count
    }

    pub fn take_candidate(&mut self, rank: usize) {
        if let Some(text) = self.traced().and_then(|traced| traced.candidates.get(rank)).cloned() {
            self.set_translation(Some(text));
            self.engine.chosen = rank;
        }
    }

    /// A segment with a translation that is yet to be confirmed. It remembers what the user started from.
    pub(super) fn drafted(&self, index: usize, translation: Option<String>) -> Segment {
        let mut segment = self.project.segments()[index].clone();
        if translation.is_none() {
            segment.suggested = None;
        } else if segment.translation.is_none() {
            segment.suggested = self.translation_of(index).map(Into::into);
        }
        segment.draft(translation);
        segment
    }

    /// Adds a loose segment: after the open one, or else after the last.
    pub fn add_segment(&mut self) {
        if !self.segment().source.is_empty() {
            self.insert("a new segment", self.current + 1, Segment::new(""));
        }
    }

    pub fn delete_segment(&mut self) {
        let (at, segment) = (self.current, self.segment().clone());
        self.deleted.push((at, segment.clone()));
        self.change("a deletion", vec![Splice { at, old: vec![segment], new: Vec::new() }]);
        self.go_to(at.min(self.project.range_of(None).end.saturating_sub(1)));
    }

    pub fn can_restore_segment(&self) -> bool {
        self.deleted.iter().any(|(_, segment)| self.is_gone(segment))
    }

    pub fn restore_segment(&mut self) {
        // Undo may have brought the latest ones back already.
        while let Some((index, segment)) = self.deleted.pop() {
            if self.is_gone(&segment) {
                return self.insert("a restored segment", index, segment);
            }
        }
    }

    pub fn can_merge(&self) -> bool {
        self.project.segments().get(self.current + 1).is_some_and(|next| self.segment().can_join(next))
    }

    /// Joins the open segment and the next. If only one was written in, the other brings its suggestion.
    pub fn merge_segments(&mut self) -> bool {
        let at = self.current;
        let Some(old) = self.project.segments().get(at..at + 2).map(<[_]>::to_vec) else { return false };
        let is_written = old.iter().any(|half| half.translation.is_some());
        let [first, second] = [at, at + 1].map(|index| {
            self.drafted(index, self.translation_of(index).filter(|_| is_written).map(Into::into))
        });
        let joined = first.joined(&second, self.original());
        joined.is_some_and(|new| self.change("a merge", vec![Splice { at, old, new: vec![new] }]) > 0)
    }

    /// Cuts the open segment at a byte of its source.
    pub fn split_at(&mut self, byte: usize) -> bool {
        let (at, old) = (self.current, vec![self.segment().clone()]);
        let halves = self.segment().cut(byte, self.original());
        halves.is_some_and(|new| self.change("a split", vec![Splice { at, old, new: new.into() }]) > 0)
    }

    /// Makes a segment of each of the open segment's sentences.
    pub fn split_segment(&mut self) {
        self.ask(Task::Split { text: self.segment().source.clone(), at: self.segment().id(), replace: 1 });
    }

    /// Makes a loose segment of each sentence of a text, after the open one.
    pub fn add_text(&mut self, text: String) {
        self.ask(Task::Split {
            text,
            at: self.segment().id(),
            replace: self.segment().source.is_empty().into(),
        });
    }

    /// Puts sentences in the place of `replace` loose segments from `at`, or with none after it.
    pub(super) fn place_sentences(
        &mut self,
        mut new: Vec<Segment>,
        at: SegmentId,
        replace: usize,
    ) -> Vec<Segment> {
        let loose = self.project.segments_of(None);
        let range = match (loose.iter().position(|segment| segment.id() == at), new.first_mut()) {
            (Some(index), Some(first)) if replace > 0 => {
                let old = loose[index].clone();
                (first.translation, first.before, first.note) = (old.translation, old.before, old.note);
                index..loose.len().min(index + replace)
            }
            (Some(index), _) => index + 1..index + 1,
            (None, _) => loose.len()..loose.len(),
        };
        let splice = Splice { at: range.start, old: loose[range.clone()].to_vec(), new: new.clone() };
        if self.change("a split into sentences", vec![splice]) > 0 {
            self.go_to(range.start);
        }
        new
    }

    fn is_gone(&self, deleted: &Segment) -> bool {
        self.project.segments_of(None).iter().all(|segment| segment.id() != deleted.id())
    }

    pub(super) fn insert(&mut self, name: &'static str, index: usize, segment: Segment) {
        let at = index.min(self.project.range_of(None).end);
        self.change(name, vec![Splice { at, old: Vec::new(), new: vec![segment] }]);
        self.go_to(at);
    }
}
