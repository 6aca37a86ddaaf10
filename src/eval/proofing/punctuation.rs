//! Final marks, brackets and spacing, each in its own language's signs.

use super::{Check, Finding};
use crate::grammar::{LanguageManifest, Pair};
use crate::text::{Span, is_direction_mark};

const BRACKETS: [(char, char); 4] = [('(', ')'), ('[', ']'), ('«', '»'), ('“', '”')];

pub(super) fn check(pair: &Pair, source: &str, target: &str) -> Vec<Finding> {
    let (language, mut findings) = (&pair.target.manifest, Vec::new());
    let finding = |message: String| Finding::new(Check::Punctuation, message);
    let [wanted, found] =
        [(source, &pair.source), (target, &pair.target)].map(|(text, it)| ending(text, &it.manifest));
    // Posts are often typed with no marks, and their translations may have them.
    if let Some((wanted, span)) = wanted.filter(|(wanted, _)| found.is_none_or(|(found, _)| found != *wanted))
    {
        let message = format!("The source ends in {wanted}, and the translation does not");
        findings.push(Finding { target: found.map(|(_, span)| span), ..finding(message).in_source(span) });
    }
    for (open, close) in BRACKETS {
        let excess = |text: &str| text.matches(open).count() as isize - text.matches(close).count() as isize;
        if excess(target) != 0 && excess(source) == 0 {
            findings.push(finding(format!("{open} and {close} do not pair up")));
        }
    }
    let mut spacing = |wrong: &str, message: String| {
        if let Some(start) = target.find(wrong).filter(|_| !source.contains(wrong)) {
            findings.push(finding(message).in_target((start..start + wrong.len()).into()));
        }
    };
    spacing("  ", "Two spaces stand together".into());
    // A tag between them would hide in the plain text of both sides.
    if !source.match_indices(' ').any(|(at, _)| source[at + 1..].starts_with(['.', ',', '?', '!', ':', ')']))
    {
        language
            .closing_signs
            .chars()
            .for_each(|sign| spacing(&format!(" {sign}"), format!("A space stands before {sign}")));
    }
    findings
}

/// What kind of mark a text ends in, before any closing quotes and brackets.
fn ending(text: &str, language: &LanguageManifest) -> Option<(&'static str, Span)> {
    let text =
        text.trim_end_matches(|c: char| c.is_whitespace() || is_direction_mark(c) || "\"'”’»)]".contains(c));
    let (byte, last) = text.char_indices().next_back()?;
    let name = match last {
        '?' | '؟' => "a question mark",
        '!' => "an exclamation mark",
        ':' => "a colon",
        _ if language.sentences.enders.contains(last) => "a full stop",
        _ => return None,
    };
    Some((name, (byte..text.len()).into()))
}
