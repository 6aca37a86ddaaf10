//! What a page declares of itself: its encoding, language and direction.

use super::tokens::{StartTag, Token, tokens};
use crate::formats::document::Languages;
use crate::formats::document::decode::declared_after;
use crate::formats::document::splice::{Edit, insertion};
use crate::formats::xml::escape;
use crate::text::Span;

/// Browsers look at 1 KB, but pages with long comments or scripts at the top exist.
const DECLARATION_BYTES: usize = 16 << 10;

pub(super) fn declared_encoding(bytes: &[u8]) -> Option<String> {
    let top = String::from_utf8_lossy(&bytes[..bytes.len().min(DECLARATION_BYTES)]);
    encodings(&top, &tokens(&top, (0..top.len()).into())).next().map(|span| span.of(&top).into())
}

/// Where an encoding is named.
fn encodings(text: &str, tokens: &[Token]) -> impl Iterator<Item = Span> {
    tokens.iter().filter_map(|token| {
        let (key, span) = match token {
            Token::Comment(span) if span.of(text).starts_with("<?xml") => ("encoding=", span),
            Token::Start(tag) if tag.name == "meta" => ("charset=", &tag.span),
            _ => return None,
        };
        Some(declared_after(key, span.of(text))?.shifted(span.start_byte))
    })
}

/// Declares UTF-8, and the target's language and direction. The direction also mirrors tables and lists.
pub(super) fn edits(text: &str, tokens: &[Token], languages: &Languages) -> Vec<Edit> {
    let (source, target) = (&languages.source, &languages.target);
    let tags =
        || tokens.iter().filter_map(|token| if let Token::Start(tag) = token { Some(tag) } else { None });
    let named = |name| tags().find(|tag| tag.name == name);
    let root = named("html").or_else(|| named("body"));
    let turns = source.is_right_to_left() != target.is_right_to_left();
    let mut edits: Vec<Edit> = encodings(text, tokens).map(|span| (span, "UTF-8".into())).collect();
    if let Some(tag) = named("head").or(root).filter(|_| edits.is_empty()) {
        edits.push(insertion(tag.span.end_byte, r#"<meta charset="UTF-8"/>"#));
    }
    for tag in tags() {
        let is_root = root.is_some_and(|root| root.span == tag.span);
        for name in ["lang", "xml:lang"] {
            let is_ours =
                tag.attribute(name).map_or(is_root && name == "lang", |it| is_root || source.is(&it.value));
            edits.extend(is_ours.then(|| set(tag, name, target.tag())));
        }
        if (is_root && target.is_right_to_left()) || (turns && tag.has("dir", &[source.direction()])) {
            edits.push(set(tag, "dir", target.direction()));
        } else if target.is_right_to_left() && tag.name == "pre" && tag.attribute("dir").is_none() {
            edits.push(set(tag, "dir", "ltr"));
        }
    }
    let declared = format!(r#"lang="{}" dir="{}""#, escape(target.tag()), target.direction());
    match tokens.iter().find_map(|token| if let Token::Doctype(span) = token { Some(span) } else { None }) {
        _ if root.is_some() => {}
        Some(doctype) => {
            edits.push(insertion(doctype.end_byte, format!(r#"<html {declared}><meta charset="UTF-8">"#)))
        }
        None if target.is_right_to_left() => {
            edits.extend([
                insertion(0, format!("<div {declared}>")),
                insertion(text.trim_end().len(), "</div>"),
            ]);
        }
        None => {}
    }
    edits
}

fn set(tag: &StartTag, name: &str, value: &str) -> Edit {
    let written = format!("{name}=\"{}\"", escape(value));
    match tag.attribute(name) {
        Some(old) => (old.span, written),
        None => insertion(tag.span.start_byte + 1 + tag.name.len(), format!(" {written}")),
    }
}
