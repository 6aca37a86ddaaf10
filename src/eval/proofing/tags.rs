//! Whether the tags and addresses have all arrived. They may come in any order.

use super::{Check, Finding};
use crate::text::{Tag, TagKind, TaggedText, TokenKind, tokenise};

fn tags(text: &TaggedText) -> impl Iterator<Item = Tag> {
    text.tags().iter().map(|&(_, tag)| tag)
}

/// In the source's order.
pub fn missing_tags(source: &TaggedText, target: &TaggedText) -> Vec<Tag> {
    tags(source).filter(|&tag| tags(target).all(|other| other != tag)).collect()
}

pub(super) fn check(source: &TaggedText, target: &TaggedText) -> Vec<Finding> {
    let missing = missing_tags(source, target);
    let mut messages: Vec<_> = missing.iter().map(|tag| format!("{tag} is missing")).collect();
    let mut open: Vec<(usize, Tag)> = Vec::new();
    for (index, &(byte, tag)) in target.tags().iter().enumerate() {
        let opening = Tag { kind: TagKind::Open, ..tag };
        if tags(source).all(|known| known != tag) {
            messages.push(format!("{tag} is not in the source"));
        } else if tags(target).take(index).any(|earlier| earlier == tag) {
            messages.push(format!("{tag} is there twice"));
        } else if tag.kind == TagKind::Open && missing.iter().all(|gone| gone.number != tag.number) {
            open.push((byte, tag));
        } else if tag.kind == TagKind::Close && !missing.contains(&opening) {
            let Some(depth) = open.iter().position(|&(_, other)| other == opening) else {
                messages.push(format!("{tag} comes before {opening}"));
                continue;
            };
            let (start, _) = open.remove(depth);
            if let Some((_, inner)) = open.get(depth) {
                messages.push(format!("{opening} and {inner} overlap"));
            } else if start == byte && target.tags()[index - 1].1 == opening {
                messages.push(format!("{opening} encloses nothing"));
            }
        }
    }
    let mut findings: Vec<_> =
        messages.into_iter().map(|message| Finding::new(Check::Tags, message)).collect();
    // A hashtag may be translated.
    let protected = tokenise(source.text()).filter(|token| token.kind == TokenKind::Protected);
    for (span, text) in protected.map(|token| (token.span, token.span.of(source.text()))) {
        if !text.starts_with('#') && !target.text().contains(text) {
            findings.push(Finding::new(Check::Tags, format!("{text} is missing or changed")).in_source(span));
        }
    }
    findings
}
