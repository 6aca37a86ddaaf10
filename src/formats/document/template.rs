//! The skeleton of a text file in which each paragraph fills one span.

use super::content::Content;
use super::decode::Decoded;
use super::rendering::{Event, Rendering};
use super::splice::{Edit, Splice};
use super::{DocumentError, Paragraph, Parsed, Skeleton};
use crate::text::Span;

type Writer = Box<dyn Fn(&[Event], &Splice) -> String + Send + Sync>;

#[derive(Default)]
pub(super) struct TemplateBuilder {
    paragraphs: Vec<Paragraph>,
    slots: Vec<(Span, Writer)>,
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
        if let Some(paragraph) = Paragraph::prose(content) {
            self.paragraphs.push(paragraph);
            self.slots.push((span, Box::new(write)));
        }
    }

    pub fn finish(self, file: Decoded) -> Parsed {
        let skeleton = Box::new(Template { file, slots: self.slots, edits: self.edits });
        Parsed { paragraphs: self.paragraphs, skeleton, notices: Vec::new() }
    }
}

struct Template {
    file: Decoded,
    slots: Vec<(Span, Writer)>,
    edits: Vec<Edit>,
}

impl Skeleton for Template {
    fn write(&self, paragraphs: &[Option<Rendering>]) -> Result<Vec<u8>, DocumentError> {
        let mut splice = Splice::new(&self.file.text, &self.edits);
        for ((span, write), rendering) in self.slots.iter().zip(paragraphs) {
            if let Some(rendering) = rendering {
                splice.edit((*span, write(&rendering.events, &splice)));
            }
        }
        let mark = if self.file.has_byte_order_mark { "\u{feff}" } else { "" };
        Ok([mark, &splice.finish()].concat().into_bytes())
    }
}
