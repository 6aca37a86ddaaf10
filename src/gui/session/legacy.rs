//! The offer to convert a paste that was typed in a legacy font.

use egui::Context;

use super::{Session, Task};
use crate::grammar::LegacyFont;
use crate::gui::job::Job;
use crate::gui::notices::Notices;
use crate::project::Segment;

pub struct FontOffer {
    pub font: String,
    pub is_converted: bool,
    /// The text as the project has it.
    present: String,
    /// What it becomes when converted, or when that is undone.
    other: String,
}

/// The latest paste.
#[derive(Default)]
pub(super) struct Paste {
    /// The segments that it left. The offer lapses when one changes, so that converting loses no work.
    /// Empty while they are being made anew.
    segments: Vec<Segment>,
    /// Whether it was cut into sentences. Such fonts have letters on the stops, so it must then be cut again.
    is_split: bool,
    /// The whole text and the part that was pasted, until they are sent to be looked at.
    unexamined: Option<(String, String)>,
    detecting: Job<Option<FontOffer>>,
    offer: Option<FontOffer>,
}

impl Session {
    /// Says that `pasted` has just gone into the open segment's source.
    pub fn examine_paste(&mut self, pasted: String) {
        let segment = self.segment().clone();
        let unexamined = Some((segment.source.clone(), pasted));
        self.paste = Paste { segments: vec![segment], unexamined, ..Paste::default() };
    }

    /// Says that `text` has just been made into `segments`.
    pub(super) fn examine_split(&mut self, text: &str, segments: Vec<Segment>) {
        if self.paste.segments.is_empty()
            && self.paste.offer.as_ref().is_some_and(|offer| offer.present == text)
        {
            self.paste.segments = segments;
        } else {
            let unexamined = Some((text.into(), text.into()));
            self.paste = Paste { segments, is_split: true, unexamined, ..Paste::default() };
        }
    }

    pub fn is_examining_paste(&self) -> bool {
        self.paste.unexamined.is_some() || self.paste.detecting.is_running()
    }

    /// While one of the pasted segments is open.
    pub fn font_offer(&self) -> Option<&FontOffer> {
        let offer = self.paste.offer.as_ref()?;
        let first = self.place_of_paste()?;
        (first..first + self.paste.segments.len()).contains(&self.current).then_some(offer)
    }

    pub fn dismiss_font_offer(&mut self) {
        self.paste = Paste::default();
    }

    /// Converts the paste, or undoes that.
    pub fn toggle_conversion(&mut self) {
        let Some((first, offer)) = self.place_of_paste().zip(self.paste.offer.as_mut()) else { return };
        std::mem::swap(&mut offer.present, &mut offer.other);
        offer.is_converted ^= true;
        let (text, old) = (offer.present.clone(), std::mem::take(&mut self.paste.segments));
        self.go_to(first);
        if self.paste.is_split {
            self.ask(Task::Split { text, at: self.segment().id(), replace: old.len() });
        } else {
            self.set_source(text);
            self.paste.segments = vec![self.segment().clone()];
        }
    }

    fn place_of_paste(&self) -> Option<usize> {
        let (segments, id) = (self.project.segments(), self.paste.segments.first()?.id());
        let first = segments.iter().position(|segment| segment.id() == id)?;
        segments[first..].starts_with(&self.paste.segments).then_some(first)
    }

    pub(super) fn collect_paste(&mut self, notices: &mut Notices) {
        if let Some(finished) = self.paste.detecting.finished() {
            self.paste.offer = finished.map_err(|panic| notices.error(panic)).unwrap_or_default();
        }
    }

    pub(super) fn dispatch_paste(&mut self, ctx: &Context) {
        let Some((whole, pasted)) = self.paste.unexamined.take() else { return };
        let (library, translator) = (self.project.library().clone(), self.translator().clone());
        self.paste.detecting.start(ctx, move || {
            // The editor may have changed the paste's line ends.
            let pasted = if whole.contains(&pasted) { &pasted } else { &whole };
            let font = LegacyFont::detect(&library, translator.pair(), pasted)?;
            let other = whole.replace(pasted, &font.convert(pasted));
            Some(FontOffer { font: font.title().into(), is_converted: false, present: whole, other })
        });
    }
}
