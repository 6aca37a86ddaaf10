//! Writing an XLIFF file's targets and states.

use super::states::{confirmation_name, segment_state_name, state_name};
use crate::formats::document::rendering::Rendering;
use crate::formats::document::splice::{Edit, Splice};
use crate::formats::document::xml_edits::{set_attributes, start_tag};
use crate::formats::document::{DocumentError, Skeleton, State};
use crate::formats::xml::{Element, Xml, escape};
use crate::text::Span;

pub(super) struct Xliff {
    pub xml: Xml,
    /// Made whatever is translated.
    pub edits: Vec<Edit>,
    pub targets: Vec<Target>,
}

/// A target is a copy of its source, with the text of each segment replaced.
pub(super) struct Target {
    /// The `trans-unit` or `segment`.
    holder: Element,
    /// Gives the new target its name and attributes.
    model: Element,
    /// The old target, or the place for a new one.
    span: Span,
    indent: Span,
    source: Span,
    slots: Vec<Slot>,
}

pub(super) struct Slot {
    pub source: Span,
    /// What it holds if it is not translated.
    pub kept: Span,
    /// `None` if it is blank or locked, and so is no paragraph.
    pub state: Option<State>,
    /// Where Trados keeps its state.
    pub definition: Option<Element>,
}

impl Target {
    pub fn new(
        holder: &Element,
        source: &Element,
        old: Option<&Element>,
        indent: Span,
        slots: Vec<Slot>,
    ) -> Self {
        let model = old.map(Element::childless).unwrap_or_else(|| Element {
            name: format!("{}target", source.name.trim_end_matches(source.local_name())).into(),
            attributes: source.attributes.iter().filter(|(name, _)| name == "xml:space").cloned().collect(),
            ..Element::default()
        });
        let after = holder.child("seg-source").unwrap_or(source).span.end_byte;
        let (span, indent) =
            holder.child("target").map_or(((after..after).into(), indent), |it| (it.span, Span::default()));
        Self { holder: holder.childless(), model, span, indent, source: source.content, slots }
    }

    fn write(&self, renderings: &[Option<&Rendering>], splice: &mut Splice) {
        let (mut content, mut done_bytes) = (String::new(), self.source.start_byte);
        for (slot, rendering) in self.slots.iter().zip(renderings) {
            splice.copy(&(done_bytes..slot.source.start_byte), &mut content);
            match rendering {
                Some(rendering) => content += &splice.write(&rendering.events, escape),
                None => splice.copy(&slot.kept.range(), &mut content),
            }
            if let (Some(rendering), Some(definition)) = (rendering, &slot.definition) {
                splice
                    .edit(set_attributes(definition, &[("conf", Some(confirmation_name(rendering.state)))]));
            }
            done_bytes = slot.source.end_byte;
        }
        splice.copy(&(done_bytes..self.source.end_byte), &mut content);
        let states =
            self.slots.iter().zip(renderings).filter_map(|(slot, new)| new.map(|it| it.state).or(slot.state));
        let state = states.min().unwrap_or_default();
        let mut changes = Vec::new();
        if self.holder.local_name() == "segment" {
            splice.edit(set_attributes(
                &self.holder,
                &[("state", Some(segment_state_name(state))), ("subState", None)],
            ));
        } else {
            changes.extend([("state", Some(state_name(state))), ("state-qualifier", None)]);
            if state == State::Reviewed || self.holder.attribute("approved").is_some() {
                splice.edit(set_attributes(
                    &self.holder,
                    &[("approved", (state == State::Reviewed).then_some("yes"))],
                ));
            }
        }
        let mut target = String::new();
        splice.copy(&self.indent.range(), &mut target);
        target += &format!("{}>{content}</{}>", start_tag(&self.model, &changes), self.model.name);
        splice.edit((self.span, target));
    }
}

impl Skeleton for Xliff {
    fn write(&self, paragraphs: &[Option<Rendering>]) -> Result<Vec<u8>, DocumentError> {
        let (mut splice, mut paragraphs) = (Splice::new(self.xml.text(), &self.edits), paragraphs.iter());
        for target in &self.targets {
            let next = |slot: &Slot| slot.state.and_then(|_| paragraphs.next()?.as_ref());
            let renderings: Vec<_> = target.slots.iter().map(next).collect();
            if renderings.iter().any(Option::is_some) {
                target.write(&renderings, &mut splice);
            }
        }
        Ok(splice.finish().into_bytes())
    }
}
