//! CommonMark with GitHub's additions. Code, addresses and front matter are kept.

mod titles;

use std::borrow::Cow;
use std::ops::Range;

use pulldown_cmark::{Event as Parse, LinkType, Options, Parser, Tag, TagEnd};
use rustc_hash::FxHashMap;

use super::content::{Code, ContentBuilder, Role};
use super::decode::{decode, line_end};
use super::html::{add_tag, opaque_element, read_fragment, starts_entity};
use super::rendering::Event;
use super::splice::{Edit, Splice, insertion};
use super::template::TemplateBuilder;
use super::{DocumentError, Languages, Parsed};
use crate::formats::xml;
use crate::text::{TokenKind, tokenise};

const EXTENSIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_HEADING_ATTRIBUTES)
    .union(Options::ENABLE_YAML_STYLE_METADATA_BLOCKS)
    .union(Options::ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS)
    .union(Options::ENABLE_MATH)
    .union(Options::ENABLE_GFM);

pub(super) fn read(name: &str, bytes: &[u8], languages: &Languages) -> Result<Parsed, DocumentError> {
    let file = decode(name, bytes, None)?;
    // The parser does not take a lone carriage return for a line end everywhere.
    let parsed = if line_end(&file.text) == "\r" { file.text.replace('\r', "\n") } else { file.text.clone() };
    let parser = Parser::new_ext(&parsed, EXTENSIONS);
    let defined_titles = titles::defined(parser.reference_definitions());
    let events: Vec<_> = parser.into_offset_iter().collect();
    let mut reader = Reader { text: &file.text, ..Reader::default() };
    let mut rest = events.as_slice();
    while let Some((event, bytes)) = rest.split_off_first() {
        reader.read(event, bytes.clone(), &mut rest);
    }
    reader.end_paragraph();
    let mut template = reader.template;
    titles::add(&file.text, &events, defined_titles, &mut template);
    if languages.target.is_right_to_left() {
        template.edits = direction_edits(&file.text, &events, languages);
    }
    Ok(template.finish(file))
}

type Events<'a> = [(Parse<'a>, Range<usize>)];

/// Markdown has no mark for direction, so a `div` encloses it all, and another each block of code.
fn direction_edits(text: &str, events: &Events, languages: &Languages) -> Vec<Edit> {
    let (blank, mut edits, mut start) = (line_end(text).repeat(2), Vec::new(), 0);
    let mut enclose = |bytes: Range<usize>, attributes: &str| {
        let end = text[..bytes.end].trim_end().len().max(bytes.start);
        edits.push(insertion(bytes.start, format!("<div {attributes}>{blank}")));
        edits.push(insertion(end, format!("{blank}</div>")));
    };
    let mut depth = 0;
    let mut code = Vec::new();
    for (event, bytes) in events {
        match event {
            Parse::Start(Tag::MetadataBlock(_)) if bytes.start == 0 => {
                start = text.len() - text[bytes.end..].trim_start_matches(['\r', '\n']).len();
            }
            Parse::Start(Tag::CodeBlock(_)) if depth == 0 => {
                code.push(text[..bytes.start].trim_end_matches([' ', '\t']).len()..bytes.end);
            }
            _ => {}
        }
        depth += i32::from(matches!(event, Parse::Start(_))) - i32::from(matches!(event, Parse::End(_)));
    }
    if !text[start..].trim().is_empty() {
        enclose(start..text.len(), &format!(r#"lang="{}" dir="rtl""#, xml::escape(languages.target.tag())));
        code.into_iter().for_each(|bytes| enclose(bytes, r#"dir="ltr""#));
    }
    edits
}

#[derive(Default)]
struct Reader<'a> {
    text: &'a str,
    template: TemplateBuilder,
    content: ContentBuilder,
    /// What has been read of the open paragraph.
    bytes: Option<Range<usize>>,
    /// For each open link, the label that it must gain if its text was its label.
    labels: Vec<Option<String>>,
    /// Closing markup, by its start, that a translation needs written otherwise.
    relabelled: FxHashMap<usize, String>,
    /// For an element with no end tag, how many events were left where the search for one stopped.
    unclosed: FxHashMap<String, usize>,
}

impl Reader<'_> {
    fn read(&mut self, event: &Parse, bytes: Range<usize>, rest: &mut &Events) {
        let raw = &self.text[bytes.clone()];
        let mut skip_to = |is_last: &dyn Fn(&Parse) -> bool| {
            let count = rest.iter().position(|(event, _)| is_last(event)).map_or(rest.len(), |at| at + 1);
            rest.split_off(..count).and_then(<[_]>::last).map_or(bytes.end, |(_, last)| last.end)
        };
        match event {
            Parse::Text(text) => {
                let is_escaped = self.text[..bytes.start].ends_with('\\') && self.bytes.is_none();
                self.extend(bytes.start - usize::from(is_escaped)..bytes.end).flowing_text(text);
            }
            Parse::SoftBreak => self.extend(bytes).flowing_text(" "),
            Parse::HardBreak if !self.content.is_inside_pair() => self.end_paragraph(),
            Parse::HardBreak => {
                // With it goes the next line's indent or `>`.
                let next = self.text[bytes.end..].trim_start_matches([' ', '\t', '>']);
                self.add(Role::Break, "line break", bytes.start..self.text.len() - next.len());
            }
            Parse::Code(_) | Parse::InlineMath(_) | Parse::DisplayMath(_) => self.add(Role::Word, raw, bytes),
            Parse::FootnoteReference(_) => self.add(Role::Anchor, raw, bytes),
            Parse::InlineHtml(_) => {
                let end = opaque_element(raw).and_then(|name| self.end_tag(name, rest));
                match end.and_then(|at| rest.split_off(..=at)?.last()) {
                    Some((_, last)) => {
                        self.add(Role::Word, &self.text[bytes.start..last.end], bytes.start..last.end)
                    }
                    None => add_tag(self.extend(bytes.clone()), raw, bytes),
                }
            }
            Parse::Start(Tag::Link { link_type: LinkType::Autolink | LinkType::Email, .. }) => {
                skip_to(&|event| *event == Parse::End(TagEnd::Link));
                self.add(Role::Word, raw, bytes);
            }
            Parse::Start(Tag::Link { link_type, id, .. } | Tag::Image { link_type, id, .. }) => {
                self.labels.push(
                    matches!(link_type, LinkType::Shortcut | LinkType::Collapsed).then(|| id.to_string()),
                );
                let length = if raw.starts_with('!') { 2 } else { 1 };
                self.add(Role::Wrapper, raw, bytes.start..bytes.start + length);
            }
            Parse::End(TagEnd::Link | TagEnd::Image) => {
                let mut markup = self.bytes.as_ref().map_or(bytes.start, |read| read.end)..bytes.end;
                if let Some(label) = self.labels.pop().flatten() {
                    markup.end += if self.text[markup.end..].starts_with("[]") { 2 } else { 0 };
                    self.relabelled.insert(markup.start, format!("][{label}]"));
                }
                self.extend(markup.clone()).close("", raw, markup);
            }
            Parse::Start(tag) if let Some((label, length)) = emphasis(tag.to_end(), raw) => {
                self.add(Role::Style, label, bytes.start..bytes.start + length);
            }
            Parse::End(tag) if let Some((label, length)) = emphasis(*tag, raw) => {
                self.extend(bytes.clone()).close("", label, bytes.end - length..bytes.end);
            }
            Parse::Start(tag @ (Tag::CodeBlock(_) | Tag::MetadataBlock(_) | Tag::HtmlBlock)) => {
                skip_to(&|event| *event == Parse::End(tag.to_end()));
                self.end_paragraph();
                // In a quotation, the marks before its lines would be taken for text.
                if *tag == Tag::HtmlBlock
                    && !raw.lines().skip(1).any(|line| line.trim_start().starts_with('>'))
                {
                    read_fragment(self.text, bytes.into(), &mut self.template);
                }
            }
            _ => self.end_paragraph(),
        }
    }

    /// Where in the rest of the line of text an element ends.
    fn end_tag(&mut self, name: String, rest: &Events) -> Option<usize> {
        if self.unclosed.get(&name).is_some_and(|&left| left < rest.len()) {
            return None;
        }
        let end = format!("</{name}>");
        let closes =
            |event: &Parse| matches!(event, Parse::InlineHtml(tag) if tag.eq_ignore_ascii_case(&end));
        let stop = rest.iter().position(|(event, _)| closes(event) || !is_inline(event))?;
        if closes(&rest[stop].0) {
            return Some(stop);
        }
        self.unclosed.insert(name, rest.len() - stop);
        None
    }

    fn extend(&mut self, bytes: Range<usize>) -> &mut ContentBuilder {
        self.bytes.get_or_insert(bytes.clone()).end = bytes.end;
        &mut self.content
    }

    fn add(&mut self, role: Role, label: &str, markup: Range<usize>) {
        self.extend(markup.clone()).code(Code::new(role, "", label, markup));
    }

    fn end_paragraph(&mut self) {
        if let Some(bytes) = self.bytes.take() {
            let (content, relabelled) =
                (std::mem::take(&mut self.content), std::mem::take(&mut self.relabelled));
            self.template.add(content.finish(), bytes.into(), move |events, splice| {
                write(events, splice, &relabelled)
            });
        }
    }
}

fn is_inline(event: &Parse) -> bool {
    !matches!(event, Parse::Start(_) | Parse::End(_) | Parse::Rule)
}

/// What a kind of emphasis is called, and the length of its delimiter.
fn emphasis(tag: TagEnd, raw: &str) -> Option<(&'static str, usize)> {
    match tag {
        TagEnd::Emphasis => Some(("italic", 1)),
        TagEnd::Strong => Some(("bold", 2)),
        TagEnd::Strikethrough => Some(("struck out", if raw.starts_with("~~") { 2 } else { 1 })),
        _ => None,
    }
}

fn write(events: &[Event], splice: &Splice, relabelled: &FxHashMap<usize, String>) -> String {
    let (mut out, mut opening) = (String::new(), String::new());
    for event in events {
        let written = splice.write(std::slice::from_ref(event), escape);
        match event {
            // Emphasis does not count with a space just inside it.
            Event::Open(code) if code.role == Role::Style => opening += &written,
            Event::Close(code) if code.role == Role::Style && !opening.is_empty() => {
                opening.truncate(opening.len().saturating_sub(code.open.len()));
            }
            Event::Close(code) if code.role == Role::Style => out.insert_str(out.trim_end().len(), &written),
            Event::Text(_) if written.trim().is_empty() => out += &written,
            _ => {
                let written = match event {
                    Event::Close(code) => relabelled.get(&code.close.start).unwrap_or(&written),
                    _ => &written,
                };
                let (space, rest) = written.split_at(written.len() - written.trim_start_matches(' ').len());
                // A picture's mark is not to be made from the end of a sentence.
                if out.ends_with('!') && space.is_empty() && opening.is_empty() && rest.starts_with('[') {
                    out.insert(out.len() - 1, '\\');
                }
                out.extend([space, &std::mem::take(&mut opening), rest]);
            }
        }
    }
    let mut out = out.trim_matches(' ').to_owned();
    let after_number = out.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = out.len() - after_number.len();
    let starts_list = digits > 0 && [". ", ") "].iter().any(|mark| after_number.starts_with(mark));
    if starts_list || out.starts_with(['#', '>', '-', '+', '=']) {
        out.insert(digits, '\\');
    }
    out
}

/// Only what would be read as markup, so that the file stays readable.
fn escape(text: &str) -> Cow<'_, str> {
    let is_address = |token: &str| token.contains("://") || token.starts_with("www.");
    let tokens =
        tokenise(text).filter(|token| token.kind == TokenKind::Protected && is_address(token.span.of(text)));
    let (addresses, mut escaped): (Vec<_>, _) =
        (tokens.map(|token| token.span.range()).collect(), String::new());
    let first_dollar = text.find('$');
    for (at, letter) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + letter.len_utf8()..]);
        let is_markup = match letter {
            '\\' | '`' | '*' | '[' | ']' | '|' => true,
            '~' => {
                let next = addresses.partition_point(|address| address.end <= at);
                addresses.get(next).is_none_or(|address| at < address.start)
            }
            '_' => !(before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric)),
            '<' => !after.starts_with(|c: char| c == ' ' || c.is_ascii_digit()),
            '&' => starts_entity(&text[at..]),
            '$' => !before.ends_with(' ') && Some(at) != first_dollar,
            '{' => after.starts_with(['#', '.']),
            _ => false,
        };
        escaped.extend(is_markup.then_some('\\'));
        escaped.push(if matches!(letter, '\r' | '\n') { ' ' } else { letter });
    }
    escaped.into()
}
