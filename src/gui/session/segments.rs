//! Moving among the segments and changing them.

use super::{Session, Task, Traced};
use crate::project::{Segment, SegmentId};

/// Whose a segment's translation is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Machine,
    Edited,
    Confirmed,
}

impl State {
    pub fn of(segment: &Segment) -> Self {
        match segment.translation {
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
        }
    }
}

impl Session {
    pub fn current(&self) -> usize {
        self.current
    }

    pub fn segment(&self) -> &Segment {
        &self.project.segments()[self.current]
    }

    /// The latest trace, if it is of the open segment.
    pub fn traced(&self) -> Option<&Traced> {
        self.engine.traced().map(AsRef::as_ref).filter(|traced| traced.segment == self.segment().id())
    }

    /// The user's translation of the open segment, or else the engine's.
    pub fn translation(&self) -> Option<&str> {
        self.segment().translation.as_deref().or(self.traced().map(|traced| traced.suggestion.as_str()))
    }

    pub fn go_to(&mut self, index: usize) {
        if self.project.segments().is_empty() {
            self.project.segments_mut().push(Segment::new(""));
        }
        self.current = index.min(self.project.segments().len() - 1);
    }

    pub(super) fn go_to_id(&mut self, id: Option<SegmentId>) {
        let place = self.project.segments().iter().position(|segment| Some(segment.id()) == id);
        self.go_to(place.unwrap_or(self.current));
    }

    /// Goes on from the top after the last. Returns false if all are confirmed.
    pub fn go_to_unconfirmed(&mut self) -> bool {
        let segments = self.project.segments();
        let mut onward = (self.current + 1..segments.len()).chain(0..=self.current);
        onward.find(|&index| !segments[index].confirmed).map(|index| self.go_to(index)).is_some()
    }

    /// A translation that the user wrote stays, but must be confirmed again.
    pub fn set_source(&mut self, source: String) {
        let segment = self.segment_mut();
        (segment.source, segment.confirmed) = (source, false);
    }

    /// `None` leaves the segment to the engine.
    pub fn set_translation(&mut self, translation: Option<String>) {
        let segment = self.segment_mut();
        (segment.translation, segment.confirmed) = (translation, false);
    }

    pub fn confirm(&mut self) {
        if let Some(translation) =
            self.translation().filter(|text| !text.trim().is_empty()).map(str::to_owned)
        {
            self.segment_mut().confirm(translation);
            self.go_to(self.current + 1);
        }
    }

    pub fn take_candidate(&mut self, rank: usize) {
        if let Some(text) =
            self.traced().and_then(|traced| Some(traced.trace.candidates.get(rank)?.text.clone()))
        {
            self.set_translation(Some(text));
            self.engine.chosen = rank;
        }
    }

    pub fn add_segment(&mut self) {
        if !self.segment().source.is_empty() {
            self.insert(self.current + 1, Segment::new(""));
        }
    }

    pub fn delete_segment(&mut self) {
        self.files.is_dirty = true;
        self.deleted.push((self.current, self.project.segments_mut().remove(self.current)));
        self.go_to(self.current);
    }

    pub fn can_restore_segment(&self) -> bool {
        !self.deleted.is_empty()
    }

    pub fn restore_segment(&mut self) {
        if let Some((index, segment)) = self.deleted.pop() {
            self.insert(index.min(self.project.segments().len()), segment);
        }
    }

    /// Makes a segment of each of the open segment's sentences.
    pub fn split_segment(&mut self) {
        self.ask(Task::Split { text: self.segment().source.clone(), at: self.segment().id(), replace: 1 });
    }

    /// Makes a segment of each sentence of a text, after the open one.
    pub fn add_text(&mut self, text: String) {
        self.ask(Task::Split {
            text,
            at: self.segment().id(),
            replace: self.segment().source.is_empty().into(),
        });
    }

    fn insert(&mut self, index: usize, segment: Segment) {
        self.files.is_dirty = true;
        self.project.segments_mut().insert(index, segment);
        self.go_to(index);
    }

    pub(super) fn segment_mut(&mut self) -> &mut Segment {
        self.files.is_dirty = true;
        &mut self.project.segments_mut()[self.current]
    }
}
