//! Every change to the segments goes through here, so that it is saved, learned from and can be undone.

use std::collections::VecDeque;

use egui::{Context, Event};

use super::Session;
use super::files::lessons_fingerprint;
use crate::gui::notices::Notices;
use crate::project::Segment;

const UNDO_STEPS: usize = 2000;

/// Segments that gave way to others, at a place in the project's list.
pub(super) struct Splice {
    pub at: usize,
    pub old: Vec<Segment>,
    pub new: Vec<Segment>,
}

struct Change {
    /// What the status bar calls it, such as "a merge".
    name: &'static str,
    splices: Vec<Splice>,
    /// When it was last done or undone, by [`History::tick`].
    moment: u64,
    /// Whether more typing may still join it.
    is_open: bool,
}

/// What the keyboard did in this frame.
#[derive(Clone, Copy, Default, PartialEq)]
enum Stroke {
    #[default]
    WithinWord,
    NewWord,
    Clipboard,
}

#[derive(Default)]
pub(super) struct History {
    undo: VecDeque<Change>,
    redo: Vec<Change>,
    clock: u64,
    stroke: Stroke,
}

impl History {
    /// A later moment than any so far. Changes to the lexicons take theirs here too, so that Undo takes turns.
    pub fn tick(&mut self) -> u64 {
        self.end_typing();
        self.clock += 1;
        self.clock
    }

    pub fn end_typing(&mut self) {
        self.undo.back_mut().into_iter().for_each(|last| last.is_open = false);
    }

    pub fn clear(&mut self) {
        self.undo.clear();
        self.redo.clear();
    }
}

impl Splice {
    pub fn one(at: usize, old: &Segment, new: Segment) -> Self {
        Self { at, old: vec![old.clone()], new: vec![new] }
    }
}

impl Session {
    /// Call it before drawing, so that typing is undone a word at a time.
    pub fn watch_typing(&mut self, ctx: &Context) {
        let stroke = |event: &Event| match event {
            Event::Paste(_) | Event::Cut => Some(Stroke::Clipboard),
            Event::Text(text) if text.contains(char::is_whitespace) => Some(Stroke::NewWord),
            _ => None,
        };
        self.history.stroke = ctx.input(|input| input.events.iter().find_map(stroke)).unwrap_or_default();
    }

    pub fn can_undo(&self) -> bool {
        !self.history.undo.is_empty() || self.can_undo_edit()
    }

    pub fn can_redo(&self) -> bool {
        !self.history.redo.is_empty() || self.can_redo_edit()
    }

    /// Takes back the latest change, to any segment or to the lexicons.
    pub fn undo(&mut self, notices: &mut Notices) {
        if self.files.undo.last_moment() > self.history.undo.back().map(|change| change.moment) {
            self.undo_edit();
        } else if let Some(change) = self.history.undo.pop_back() {
            let change = self.take_back(change, "Undone", notices);
            self.history.redo.extend(change);
        }
    }

    pub fn redo(&mut self, notices: &mut Notices) {
        if self.files.redo.last_moment() > self.history.redo.last().map(|change| change.moment) {
            self.redo_edit();
        } else if let Some(change) = self.history.redo.pop() {
            let change = self.take_back(change, "Redone", notices);
            self.history.undo.extend(change);
        }
    }

    /// Returns how many of the splices were made. One whose segments are no longer as it expects is left out.
    pub(super) fn change(&mut self, name: &'static str, mut splices: Vec<Splice>) -> usize {
        splices.retain_mut(|splice| splice.old != splice.new && self.splice(splice));
        let count = splices.len();
        if count > 0 {
            let moment = self.history.tick();
            self.history.redo.clear();
            self.history.undo.push_back(Change { name, splices, moment, is_open: false });
            self.history.undo.drain(..self.history.undo.len().saturating_sub(UNDO_STEPS));
        }
        self.go_to(self.current);
        count
    }

    /// Changes the open segment.
    pub(super) fn change_open(&mut self, name: &'static str, change: impl FnOnce(&mut Segment)) {
        let mut new = self.segment().clone();
        change(&mut new);
        self.change(name, vec![Splice::one(self.current, self.segment(), new)]);
    }

    /// The same, as part of the last change if the user is still typing the same word.
    pub(super) fn type_in_open(&mut self, name: &'static str, change: impl FnOnce(&mut Segment)) {
        let (stroke, now) = (self.history.stroke, std::slice::from_ref(self.segment()));
        let goes_on = |last: &Change| last.is_open && last.name == name && last.splices[0].new == now;
        let goes_on = stroke == Stroke::WithinWord && self.history.undo.back().is_some_and(goes_on);
        let clock = self.history.clock;
        self.change_open(name, change);
        let undo = &mut self.history.undo;
        let Some(mut latest) = undo.pop_back_if(|latest| latest.moment > clock) else { return };
        if let Some(mut earlier) = undo.pop_back_if(|_| goes_on) {
            latest.splices[0].old = earlier.splices.remove(0).old;
        }
        undo.push_back(Change { is_open: stroke != Stroke::Clipboard, ..latest });
    }

    /// Makes a change's opposite, opens the segment where it was, and returns that opposite.
    fn take_back(&mut self, change: Change, verb: &str, notices: &mut Notices) -> Option<Change> {
        let (name, count) = (change.name, change.splices.len());
        let opposite = |Splice { at, old, new }| Splice { at, old: new, new: old };
        let mut splices: Vec<_> = change.splices.into_iter().map(opposite).collect();
        splices.retain_mut(|splice| self.splice(splice));
        notices.news = match splices.len() {
            0 => format!("Cannot take back {name}: that segment has since changed elsewhere"),
            made if made < count => format!("{verb}: {name}, except in segments that changed elsewhere"),
            _ => format!("{verb}: {name}"),
        };
        self.go_to(splices.first().map_or(self.current, |first| first.at));
        (!splices.is_empty()).then(|| Change { name, splices, moment: self.history.tick(), is_open: false })
    }

    fn splice(&mut self, splice: &mut Splice) -> bool {
        let segments = self.project.segments();
        let is_there = |at: &usize| segments.get(*at..).is_some_and(|rest| rest.starts_with(&splice.old));
        let found = match splice.old.first() {
            // Only loose segments come and go.
            None => Some(splice.at.min(self.project.range_of(None).end)),
            Some(first) => Some(splice.at)
                .filter(is_there)
                .or_else(|| segments.iter().position(|segment| segment.id() == first.id()).filter(is_there)),
        };
        let Some(at) = found else { return false };
        splice.at = at;
        self.project.segments_mut().splice(at..at + splice.old.len(), splice.new.iter().cloned());
        if lessons_fingerprint(&splice.old) != lessons_fingerprint(&splice.new) {
            self.learning.outdate();
        }
        self.files.note_change(splice.new.iter().any(|segment| segment.confirmed));
        self.survey.outdate(splice.old.len() != splice.new.len());
        true
    }
}
