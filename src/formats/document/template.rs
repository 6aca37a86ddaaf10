//! The skeleton of a text file in which each paragraph fills one span.

use super::content::Content;
use super::decode::Decoded;
use super::rendering::{Event, Rendering};
use super::splice::{Edit, Splice};
use super::{DocumentError, MAX_SEGMENTS, Paragraph, Parsed, Skeleton};
use crate::text::Span;

type Writer = Box<dyn Fn(&[Event], &Splice) -> String + Send + Sync>;

#[derive(Default)]
pub(super) struct TemplateBuilder {
    paragraphs: Vec<Paragraph>,
    slots: Vec<(Span, Writer)>,
    appendix_start: usize,
    /// Made whatever is translated.
    pub edits: Vec<Edit>,
}

impl TemplateBuilder {
    /// Content with no words is left as it is. A paragraph within another's markup must be added first.
    pub fn add(
        &mut self,
        content: Content,
        span: Span,
        write: impl Fn(&[Event], &Splice) -> String + Send + Sync + 'static,
    ) {
        if let Some(paragraph) = Paragraph::prose(content).filter(|_| self.slots.len() <= MAX_SEGMENTS) {
            self.paragraphs.push(paragraph);
            self.slots.push((span, Box::new(write)));
        }
    }

    /// The paragraphs that are added from now on may lie within the markup of any before.
    pub fn begin_appendix(&mut self) {
        self.appendix_start = self.slots.len();
    }

    pub fn finish(self, file: Decoded) -> Parsed {
        let Self { slots, appendix_start, edits, .. } = self;
        let skeleton = Box::new(Template { file, slots, appendix_start, edits });
        Parsed { paragraphs: self.paragraphs, skeleton, notices: Vec::new() }
    }
}

struct Template {
    file: Decoded,
    slots: Vec<(Span, Writer)>,
    /// The slots from here on are written first.
    appendix_start: usize,
    edits: Vec<Edit>,
}

impl Skeleton for Template {
    fn write(&self, paragraphs: &[Option<Rendering>]) -> Result<Vec<u8>, DocumentError> {
        let mut splice = Splice::new(&self.file.text, &self.edits);
        let slots = || self.slots.iter().zip(paragraphs);
        for ((span, write), rendering) in
            slots().skip(self.appendix_start).chain(slots().take(self.appendix_start))
        {
            if let Some(rendering) = rendering {
                splice.edit((*span, write(&rendering.events, &splice)));
            }
        }
        let mark = if self.file.has_byte_order_mark { "\u{feff}" } else { "" };
        Ok([mark, &splice.finish()].concat().into_bytes())
    }
}
