//! HTML's tokens with their places, and the small pieces of HTML that other formats borrow.

use std::borrow::Cow;

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{State, Tokenizer};

use crate::formats::document::content::{Code, ContentBuilder, Markup, Role};
use crate::text::{Span, Text};

/// No tag is looked for past this, so that a long line is read in linear time.
const MAX_LOOSE_TAG_BYTES: usize = 1024;

pub(super) enum Token {
    Start(StartTag),
    End {
        name: Text,
        span: Span,
    },
    /// With its entities resolved.
    Text(String),
    Comment(Span),
    Doctype(Span),
}

#[derive(Default)]
pub(super) struct StartTag {
    pub name: Text,
    pub span: Span,
    pub attributes: Vec<Attribute>,
    pub closes_itself: bool,
}

pub(super) struct Attribute {
    pub name: Text,
    pub value: String,
    /// From its name to the end of its value.
    pub span: Span,
}

impl StartTag {
    pub fn attribute(&self, name: &str) -> Option<&Attribute> {
        self.attributes.iter().find(|attribute| attribute.name == name)
    }

    pub fn has(&self, name: &str, values: &[&str]) -> bool {
        self.attribute(name).is_some_and(|it| values.iter().any(|value| it.value.eq_ignore_ascii_case(value)))
    }

    fn end_attribute(&mut self, text: &str, before_byte: usize) {
        if let Some(Attribute { span, .. }) = self.attributes.last_mut() {
            span.end_byte = text[..before_byte].trim_ascii_end().len();
        }
    }
}

/// The tokens of a stretch of `text`, with their places in all of it.
pub(super) fn tokens(text: &str, within: Span) -> Vec<Token> {
    let (mut tokens, mut tag) = (Vec::new(), StartTag::default());
    let mut emitter = CallbackEmitter::new(|event: CallbackEvent, span: html5gum::Span<usize>| {
        let end = span.end.min(within.range().len());
        let span = Span::from(span.start..end).shifted(within.start_byte);
        match event {
            CallbackEvent::OpenStartTag { name } => {
                tag = StartTag { name: Text::from_utf8_lossy(name), span, ..StartTag::default() };
            }
            CallbackEvent::AttributeName { name } => {
                let start = text.floor_char_boundary(span.start_byte);
                tag.end_attribute(text, start);
                let (name, span) = (Text::from_utf8_lossy(name), (start..start).into());
                tag.attributes.push(Attribute { name, value: String::new(), span });
            }
            CallbackEvent::AttributeValue { value } => {
                if let Some(attribute) = tag.attributes.last_mut() {
                    attribute.value = String::from_utf8_lossy(value).into();
                }
            }
            CallbackEvent::CloseStartTag { self_closing } => {
                (tag.span.end_byte, tag.closes_itself) = (span.end_byte, self_closing);
                tag.end_attribute(text, span.end_byte - 1 - usize::from(self_closing));
                tokens.push(Token::Start(std::mem::take(&mut tag)));
            }
            CallbackEvent::EndTag { name } => {
                tokens.push(Token::End { name: Text::from_utf8_lossy(name), span })
            }
            CallbackEvent::String { value } => {
                tokens.push(Token::Text(String::from_utf8_lossy(value).into()))
            }
            CallbackEvent::Comment { .. } | CallbackEvent::ProcessingInstruction { .. } => {
                tokens.push(Token::Comment(span));
            }
            CallbackEvent::Doctype { .. } => tokens.push(Token::Doctype(span)),
            CallbackEvent::Error(_) => {}
        }
        None::<()>
    });
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(within.of(text), emitter).for_each(drop);
    tokens
}

pub fn resolve_entities(text: &str) -> Cow<'_, str> {
    if !text.contains('&') {
        return text.into();
    }
    let mut tokenizer = Tokenizer::new(text);
    tokenizer.set_state(State::RcData);
    let pieces = tokenizer.flatten().filter_map(|token| match token {
        html5gum::Token::String(piece) => Some(String::from_utf8_lossy(&piece).into_owned()),
        _ => None,
    });
    pieces.collect()
}

/// Whether text starts with what is written like an entity.
pub fn starts_entity(text: &str) -> bool {
    let name = text.strip_prefix('&').unwrap_or_default();
    let after = name.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '#');
    after.starts_with(';') && after.len() < name.len()
}

/// The length of the tag that text starts with, in a format that may also have `<` for itself.
pub fn tag_length(text: &str) -> Option<usize> {
    let inside = text[..text.floor_char_boundary(MAX_LOOSE_TAG_BYTES)].strip_prefix('<')?;
    let end = inside.find(['<', '>']).filter(|&end| inside[end..].starts_with('>'))?;
    inside
        .strip_prefix('/')
        .unwrap_or(inside)
        .starts_with(|c: char| c.is_ascii_alphabetic())
        .then_some(end + 2)
}

/// Adds a start or end tag, as written, that is within a line of text.
pub fn add_tag(content: &mut ContentBuilder, tag: &str, markup: Markup) {
    let name = tag.trim_start_matches(['<', '/']).split(|c: char| !c.is_ascii_alphanumeric()).next();
    let name = name.unwrap_or_default().to_ascii_lowercase();
    let role = match name.as_str() {
        _ if tag.starts_with("</") => return content.close(&name, tag, markup),
        "br" => Role::Break,
        "img" | "input" => Role::Word,
        _ if tag.ends_with("/>") || matches!(&*name, "" | "wbr") => Role::Anchor,
        "b" | "i" | "u" | "s" | "em" | "strong" | "font" | "c" if !tag.contains("id=") => Role::Style,
        _ => Role::Wrapper,
    };
    content.code(Code::new(role, &name, tag, markup));
}
