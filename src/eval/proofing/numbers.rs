//! Whether both sides have the same numbers, in any digits, grouping and order.

use super::{Check, Finding};
use crate::text::{Span, TokenKind, tokenise, with_digits};

pub(super) fn check(source: &str, target: &str) -> Vec<Finding> {
    let (mut unmatched, mut findings) = (values(target), Vec::new());
    for (value, span) in values(source) {
        match unmatched.iter().position(|(other, _)| *other == value) {
            Some(at) => drop(unmatched.remove(at)),
            None => findings.push(
                Finding::new(Check::Numbers, format!("{} is missing", span.of(source))).in_source(span),
            ),
        }
    }
    // As in `21st`, whose digits may stand apart in the translation.
    let words = tokenise(source).filter(|token| token.kind == TokenKind::Word);
    let in_words: Vec<_> =
        words.flat_map(|word| word.span.of(source).split(|c: char| !c.is_ascii_digit())).collect();
    let added = unmatched.into_iter().filter(|(value, _)| !in_words.contains(&value.as_str()));
    findings.extend(added.map(|(_, span)| {
        Finding::new(Check::Numbers, format!("{} is not in the source", span.of(target))).in_target(span)
    }));
    findings.dedup();
    findings
}

/// Each part of a date, time or range is a value of its own, with the span of the whole.
fn values(text: &str) -> Vec<(String, Span)> {
    let mut values = Vec::new();
    for token in tokenise(text).filter(|token| token.kind == TokenKind::Number) {
        for part in token.span.of(text).split(['/', ':', '-', '–']) {
            // A comma before the last three digits groups them. Any other is a decimal comma.
            let is_comma = |c| matches!(c, ',' | '،' | '٬');
            let is_grouped = part
                .rsplit(is_comma)
                .next()
                .is_some_and(|last| last.chars().take_while(|c| c.is_numeric()).count() == 3);
            let letters = part.chars().filter(|&c| !(is_grouped && is_comma(c)));
            let value: String = letters.map(|c| if c.is_numeric() { c } else { '.' }).collect();
            let value = with_digits(&value, '0');
            let zeros = value.len() - value.trim_start_matches('0').len();
            values.push((value[zeros.min(value.len().saturating_sub(1))..].into(), token.span));
        }
    }
    values
}
