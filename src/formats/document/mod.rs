//! Documents in any format as segments, and their translations written back into all that was not text.
//!
//! A format's reader gives paragraphs of `Content` and a `Skeleton` that can write them back.

mod content;
mod decode;
mod docx;
mod error;
mod format;
mod html;
mod languages;
mod markdown;
mod plain;
mod po;
mod rendering;
pub mod revision;
mod segment;
mod splice;
mod subtitles;
mod table;
mod template;
mod xliff;
mod xml_edits;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use self::content::{Content, Excerpt};
pub use self::decode::{MAX_FILE_BYTES, MAX_TEXT_BYTES, read_bytes};
pub use self::error::DocumentError;
pub use self::format::Format;
pub use self::languages::Languages;
use self::rendering::{Renderer, Rendering};
pub use self::segment::{Place, Segment, State, Translation};
use crate::text::{Piece, Span, Tag, TagKind, TaggedText};

/// Readers stop once they have more paragraphs than this.
const MAX_SEGMENTS: usize = 1_000_000;

/// What the name and the bytes of a file leave open.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    /// In place of the one that the name implies.
    pub format: Option<Format>,
    /// A table's column to translate: its heading, or its number from 1.
    pub column: Option<String>,
}

struct Paragraph {
    content: Content,
    kind: Kind,
}

enum Kind {
    /// Split into sentences.
    Prose,
    /// One segment of a bilingual file.
    Unit { target: Option<Translation>, notes: Vec<String> },
    /// Repeats an earlier paragraph, whose translation it takes.
    CopyOf(usize),
}

trait Skeleton: Send + Sync {
    /// Takes an item for each paragraph, which is `None` if that stays as it is.
    fn write(&self, paragraphs: &[Option<Rendering>]) -> Result<Vec<u8>, DocumentError>;
}

/// What a format's reader makes of a file.
struct Parsed {
    /// Projects store their indexes, so text that a later version learns to read goes after all the rest.
    paragraphs: Vec<Paragraph>,
    skeleton: Box<dyn Skeleton>,
    notices: Vec<String>,
}

/// A clone shares all but its segments.
#[derive(Clone)]
pub struct Document {
    parsed: Arc<Parsed>,
    segments: Vec<Segment>,
}

impl Document {
    pub fn open(
        name: &str,
        bytes: &[u8],
        languages: &Languages,
        options: &Options,
    ) -> Result<Self, DocumentError> {
        let format = options.format.unwrap_or_else(|| Format::of(name));
        if options.format.is_none() {
            Format::refuse_unsupported(name)?;
        }
        decode::refuse_past(
            if format == Format::Docx { MAX_FILE_BYTES } else { MAX_TEXT_BYTES },
            name,
            bytes,
        )?;
        let mut parsed = match format {
            Format::Text => plain::read(name, bytes),
            Format::Docx => docx::read(name, bytes, languages),
            Format::Xliff => xliff::read(name, bytes, languages),
            Format::Srt | Format::WebVtt => subtitles::read(name, bytes, format, languages),
            Format::Po => po::read(name, bytes, languages),
            Format::Html => html::read(name, bytes, languages),
            Format::Markdown => markdown::read(name, bytes, languages),
            Format::Csv => table::read(name, bytes, options.column.as_deref()),
        }?;
        if parsed.paragraphs.len() > MAX_SEGMENTS {
            return Err(DocumentError::too_long(name));
        } else if parsed.paragraphs.is_empty() {
            parsed.notices = vec![format!("{name} has no text to translate")];
        }
        let mut document = Self { parsed: parsed.into(), segments: Vec::new() };
        let places = document.parsed.paragraphs.iter().enumerate().flat_map(|(index, paragraph)| {
            let spans = match paragraph.kind {
                Kind::Prose => paragraph.content.sentences(&languages.source.manifest.sentences),
                Kind::Unit { .. } => vec![paragraph.content.trimmed()],
                Kind::CopyOf(_) => Vec::new(),
            };
            spans.into_iter().map(move |span| Place::new(index, span))
        });
        let places: Vec<_> = places.take(MAX_SEGMENTS + 1).collect();
        if places.len() > MAX_SEGMENTS {
            return Err(DocumentError::too_long(name));
        }
        document.segments = places.into_iter().map(|place| document.segment_at(place)).collect();
        Ok(document)
    }

    /// What the user should know of how the file was read.
    pub fn notices(&self) -> &[String] {
        &self.parsed.notices
    }

    pub fn segments(&self) -> &[Segment] {
        &self.segments
    }

    /// What one of a segment's tags stands for.
    pub fn tag_label(&self, segment: usize, number: u32) -> Option<&str> {
        let place = self.segments.get(segment)?.place;
        Some(&self.content(place).code(self.excerpt(place).code(number)?).label)
    }

    /// The file, given a translation for each segment. One with none keeps its source, or in a bilingual file
    /// stays as it is. Whatever is done to the tags, the file is well formed and keeps all but formatting.
    pub fn write(&self, translations: &[Option<Translation>]) -> Result<Vec<u8>, DocumentError> {
        let mut translated = vec![Vec::new(); self.parsed.paragraphs.len()];
        for (segment, translation) in self.segments.iter().zip(translations) {
            if let Some(translation) = translation.as_ref().filter(|_| *translation != segment.target) {
                translated[segment.place.paragraph].push((segment.place.span(), translation));
            }
        }
        let renderings = self.parsed.paragraphs.iter().enumerate().map(|(index, paragraph)| {
            let original = if let Kind::CopyOf(original) = paragraph.kind { original } else { index };
            Renderer::new(&paragraph.content).render(&translated[original])
        });
        self.parsed.skeleton.write(&renderings.collect::<Vec<_>>())
    }

    /// Joins a segment and the next, if they are of one paragraph.
    pub fn merge(&mut self, index: usize) -> bool {
        let Some(place) = self.merged_place(index) else { return false };
        self.segments[index] = self.segment_at(place);
        self.segments.remove(index + 1);
        true
    }

    /// Cuts a segment at a byte of its source's plain text. Fails if either part would be empty, or if the file
    /// fixes its own segments.
    pub fn split(&mut self, index: usize, byte: usize) -> bool {
        let Some(Segment { place, source, .. }) = self.segments.get(index) else { return false };
        let (place, content) = (*place, self.content(*place));
        if !self.is_prose(place) || !source.text().is_char_boundary(byte) {
            return false;
        }
        let lone_tags = source.tags().iter().filter(|(at, tag)| *at < byte && tag.kind == TagKind::Alone);
        let cut = place.start_byte + byte + lone_tags.count() * content::STAND_IN_BYTES;
        let halves = [place.start_byte..cut, cut..place.end_byte].map(|half| content.trim(half.into()));
        if halves.iter().any(|half| half.range().is_empty()) {
            return false;
        }
        let halves = halves.map(|half| self.segment_at(Place::new(place.paragraph, half)));
        self.segments.splice(index..=index, halves);
        true
    }

    /// Takes the places that this file's segments had earlier. Fails, changing nothing, if they do not fit it.
    pub fn resegment(&mut self, places: &[Place]) -> bool {
        let fits = |place: &Place| {
            self.parsed.paragraphs.get(place.paragraph).is_some_and(|paragraph| match paragraph.kind {
                Kind::Prose => {
                    paragraph.content.text().get(place.span().range()).is_some_and(|t| !t.is_empty())
                }
                Kind::Unit { .. } => paragraph.content.trimmed() == place.span(),
                Kind::CopyOf(_) => false,
            })
        };
        let is_ordered = places.is_sorted_by(|a, b| (a.paragraph, a.end_byte) <= (b.paragraph, b.start_byte));
        if !is_ordered || !places.iter().all(fits) {
            return false;
        }
        if !self.segments.iter().map(|segment| &segment.place).eq(places) {
            self.segments = places.iter().map(|&place| self.segment_at(place)).collect();
        }
        true
    }

    /// A translation of one segment, with the tags that they have in another that came of a merge or a split.
    pub fn carry_tags(&self, from: Place, text: &TaggedText, to: Place) -> TaggedText {
        let (from, to, mut carried) = (self.excerpt(from), self.excerpt(to), TaggedText::default());
        let tag = |code, kind| Some(Piece::Tag(Tag { number: to.number(code)?, kind }));
        let inside = text.pieces().filter_map(|piece| match piece {
            Piece::Text(_) => Some(piece),
            Piece::Tag(old) => tag(from.code(old.number)?, old.kind),
        });
        let opens = from.around.iter().filter_map(|&code| tag(code, TagKind::Open));
        let closes = from.around.iter().rev().filter_map(|&code| tag(code, TagKind::Close));
        opens.chain(inside).chain(closes).for_each(|piece| carried.push(piece));
        carried
    }

    fn merged_place(&self, index: usize) -> Option<Place> {
        let [first, second] = self.segments.get(index..)?.first_chunk()?;
        (first.place.paragraph == second.place.paragraph)
            .then_some(Place { end_byte: second.place.end_byte, ..first.place })
    }

    fn is_prose(&self, place: Place) -> bool {
        matches!(self.parsed.paragraphs[place.paragraph].kind, Kind::Prose)
    }

    fn content(&self, place: Place) -> &Content {
        &self.parsed.paragraphs[place.paragraph].content
    }

    fn excerpt(&self, place: Place) -> Excerpt {
        self.content(place).excerpt(place.span())
    }

    fn segment_at(&self, place: Place) -> Segment {
        let (target, notes) = match &self.parsed.paragraphs[place.paragraph].kind {
            Kind::Unit { target, notes } => (target.clone(), notes.clone()),
            _ => Default::default(),
        };
        Segment { place, source: self.excerpt(place).text, target, notes }
    }
}

impl Paragraph {
    /// `None` if it has no words to translate.
    fn prose(content: Content) -> Option<Self> {
        content.text().contains(char::is_alphabetic).then_some(Self { content, kind: Kind::Prose })
    }

    /// `None` if its source is blank. A blank target is none.
    fn unit(mut content: Content, target: Option<(Content, State)>, notes: Vec<String>) -> Option<Self> {
        let is_blank = |span: Span| span.range().is_empty();
        let target = target.filter(|(target, _)| !is_blank(target.trimmed()));
        let target = target.map(|(target, state)| Translation { text: content.adopt(&target), state });
        (!is_blank(content.trimmed())).then_some(Self { content, kind: Kind::Unit { target, notes } })
    }
}
