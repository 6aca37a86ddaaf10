//! HTML and XHTML. Tags are copied as they were written, so a page with faults keeps them and gains none.

mod page;
mod tokens;

use std::borrow::Cow;

use self::tokens::{Attribute, StartTag, Token, tokens};
pub(super) use self::tokens::{add_tag, resolve_entities, starts_entity, tag_length};
use super::content::{Code, Content, ContentBuilder, Role};
use super::decode::decode;
use super::template::TemplateBuilder;
use super::{DocumentError, Languages, Parsed};
use crate::text::Span;

const INLINE: [&str; 32] = [
    "a", "abbr", "acronym", "b", "bdi", "bdo", "big", "br", "cite", "data", "del", "dfn", "em", "font", "i",
    "img", "input", "ins", "mark", "nobr", "q", "s", "small", "span", "strike", "strong", "sub", "sup",
    "time", "u", "wbr", "ruby",
];
/// Stand in a sentence, but hold no prose.
const OPAQUE_INLINE: [&str; 9] = ["code", "kbd", "samp", "tt", "var", "math", "svg", "rt", "rp"];
const OPAQUE_BLOCKS: [&str; 6] = ["script", "style", "pre", "textarea", "iframe", "noscript"];
const VOID: [&str; 9] = ["area", "br", "col", "hr", "img", "input", "link", "meta", "wbr"];
const READ_ATTRIBUTES: [&str; 6] = ["alt", "title", "placeholder", "aria-label", "label", "summary"];

pub(super) fn read(name: &str, bytes: &[u8], languages: &Languages) -> Result<Parsed, DocumentError> {
    let file = decode(name, bytes, page::declared_encoding(bytes).as_deref())?;
    let (whole, mut template) = ((0..file.text.len()).into(), TemplateBuilder::default());
    let tokens = tokens(&file.text, whole);
    template.edits = page::edits(&file.text, &tokens, languages);
    Reader::new(&file.text, whole, &mut template).read(&tokens);
    Ok(template.finish(file))
}

/// Adds the paragraphs of some HTML inside another format.
pub(super) fn read_fragment(text: &str, span: Span, template: &mut TemplateBuilder) {
    Reader::new(text, span, template).read(&tokens(text, span));
}

/// Whether a start tag, as written, opens an element within a line whose text is not to be translated.
pub(super) fn opaque_element(tag: &str) -> Option<String> {
    match tokens(tag, (0..tag.len()).into()).first()? {
        Token::Start(tag) if is_opaque(tag) => Some(tag.name.to_string()),
        _ => None,
    }
}

fn escape(text: &str) -> Cow<'_, str> {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").into()
}

fn is_untranslated(tag: &StartTag) -> bool {
    tag.has("translate", &["no"])
        || tag
            .attribute("class")
            .is_some_and(|it| it.value.split_whitespace().any(|class| class == "notranslate"))
}

fn is_opaque(tag: &StartTag) -> bool {
    let name = tag.name.as_str();
    // On the whole page, the mark is meant for browsers that offer to translate it.
    let is_marked = is_untranslated(tag) && !matches!(name, "html" | "body");
    (OPAQUE_INLINE.contains(&name) || OPAQUE_BLOCKS.contains(&name) || is_marked)
        && !tag.closes_itself
        && !VOID.contains(&name)
}

fn is_inline(name: &str) -> bool {
    INLINE.contains(&name) || OPAQUE_INLINE.contains(&name) || name == "rb"
}

/// The attributes that people read.
fn prose_attributes(tag: &StartTag) -> impl Iterator<Item = &Attribute> {
    let own = match tag.name.as_str() {
        "input" => tag.has("type", &["submit", "reset", "button"]).then_some("value"),
        "meta" => (tag.has("name", &["description", "keywords"])
            || tag.has("property", &["og:title", "og:description"]))
        .then_some("content"),
        _ => None,
    };
    let attributes = if tag.name == "link" || is_untranslated(tag) { &[] } else { &tag.attributes[..] };
    attributes.iter().filter(move |it| READ_ATTRIBUTES.contains(&&*it.name) || own == Some(&it.name))
}

struct Reader<'a> {
    text: &'a str,
    /// From the start of the open paragraph.
    rest: Span,
    content: ContentBuilder,
    template: &'a mut TemplateBuilder,
}

impl<'a> Reader<'a> {
    fn new(text: &'a str, rest: Span, template: &'a mut TemplateBuilder) -> Self {
        Self { text, rest, content: ContentBuilder::default(), template }
    }

    fn read(mut self, mut tokens: &[Token]) {
        while let Some(token) = tokens.split_off_first() {
            match token {
                Token::Text(text) => self.content.flowing_text(text),
                Token::Comment(span) => self.add_code(Role::Anchor, *span),
                Token::Doctype(span) => self.end_paragraph(*span),
                Token::End { name, span } => self.add_tag(name, *span),
                Token::Start(tag) => {
                    self.add_attributes(tag);
                    if !is_opaque(tag) {
                        self.add_tag(&tag.name, tag.span);
                        continue;
                    }
                    let span = Span { end_byte: self.skip_element(&tag.name, &mut tokens), ..tag.span };
                    if is_inline(&tag.name) {
                        self.add_code(Role::Word, span)
                    } else {
                        self.end_paragraph(span)
                    }
                }
            }
        }
        self.end_paragraph(Span { start_byte: self.rest.end_byte, ..self.rest });
    }

    /// Returns where it ends. With no end tag, that is where an element around it ends.
    fn skip_element(&self, name: &str, tokens: &mut &[Token]) -> usize {
        let mut open = vec![name];
        while let Some((token, rest)) = tokens.split_first() {
            match token {
                Token::Start(tag) if tag.name == name && matches!(name, "p" | "td" | "rt") => {
                    return tag.span.start_byte;
                }
                Token::Start(tag) if !tag.closes_itself && !VOID.contains(&tag.name.as_str()) => {
                    open.push(&tag.name)
                }
                Token::End { name, span } => match open.iter().rposition(|open| open == name) {
                    None => return span.start_byte,
                    Some(0) => {
                        *tokens = rest;
                        return span.end_byte;
                    }
                    Some(depth) => open.truncate(depth),
                },
                _ => {}
            }
            *tokens = rest;
        }
        self.rest.end_byte
    }

    fn add_code(&mut self, role: Role, span: Span) {
        self.content.code(Code::new(role, "", span.of(self.text), span.range()));
    }

    fn add_tag(&mut self, name: &str, span: Span) {
        if is_inline(name) {
            add_tag(&mut self.content, span.of(self.text), span.range());
        } else {
            self.end_paragraph(span);
        }
    }

    fn add_attributes(&mut self, tag: &StartTag) {
        for attribute in prose_attributes(tag) {
            let (name, value) =
                (attribute.name.clone(), attribute.value.split_whitespace().collect::<Vec<_>>());
            self.template.add(Content::plain(&value.join(" ")), attribute.span, move |events, splice| {
                let value = splice
                    .write(events, |text| escape(text).replace('"', "&quot;").replace('\n', " ").into());
                format!("{name}=\"{value}\"")
            });
        }
    }

    /// Ends it before a block's markup, and starts the next after that.
    fn end_paragraph(&mut self, markup: Span) {
        let span = Span { end_byte: markup.start_byte, ..self.rest };
        let raw = span.of(self.text);
        let before = raw[..raw.len() - raw.trim_ascii_start().len()].to_owned();
        let after = raw[raw.trim_ascii_end().len()..].to_owned();
        self.template.add(std::mem::take(&mut self.content).finish(), span, move |events, splice| {
            // An empty line would end a block of HTML in Markdown.
            let text = splice.write(events, |text| escape(text).replace(['\r', '\n'], " ").into());
            [&before, text.trim_matches(' '), &after].concat()
        });
        self.rest.start_byte = markup.end_byte;
    }
}
