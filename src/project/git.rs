//! Two people on one project: finding git's conflict markers, and merging what git alone would stop at.

use std::io::Write;
use std::path::Path;

use memchr::memmem;
use rustc_hash::{FxHashMap, FxHashSet};

use super::data::read_text;
use super::merge::merge_sheet;
use super::sheets::Sheet;
use super::store::has_byte_order_mark;
use super::{ProjectError, segments};
use crate::formats::output::write_atomically;
use crate::grammar::table::SEPARATORS;

pub(super) const ATTRIBUTES_FILE: &str = ".gitattributes";
/// Git passes over a merge driver that it has not been told of.
pub(super) const ATTRIBUTES: &str = "\
# Neighbouring changes merge too, once this is run in each clone:
#   git config merge.tarjuma.driver \"tarjuma merge %O %A %B\"
segments.json merge=tarjuma
lexicons/**/*.tsv merge=tarjuma
lexicons/**/*.csv merge=tarjuma
";

/// The first line, from 1, that is a conflict marker.
pub(super) fn conflict_line(text: &str) -> Option<usize> {
    let first = |marker: &str, may_have_label: bool| {
        memmem::find_iter(text.as_bytes(), marker).find(|&at| {
            let next = text[at + marker.len()..].chars().next();
            (at == 0 || text[..at].ends_with(['\n', '\r']))
                && next.is_none_or(|next| matches!(next, '\n' | '\r') || next == ' ' && may_have_label)
        })
    };
    let at = [first("<<<<<<<", true), first("=======", false), first(">>>>>>>", true)]
        .into_iter()
        .flatten()
        .min()?;
    Some(1 + memchr::memchr_iter(b'\n', &text.as_bytes()[..at]).count())
}

/// Merges two versions of a table or of the segments into `ours`. Returns false, and leaves it as it is, if a
/// person has to decide.
pub fn merge_versions(base: &Path, ours: &Path, theirs: &Path) -> Result<bool, ProjectError> {
    let [Ok(base_text), Ok(our_text), Ok(their_text)] = [base, ours, theirs].map(read_text) else {
        return Ok(false);
    };
    let texts = [&*base_text, &our_text, &their_text];
    let merged =
        if our_text.trim_start().starts_with('[') { merge_segments(texts) } else { merge_rows(texts) };
    let Some(merged) = merged else { return Ok(false) };
    let mark = if has_byte_order_mark(ours) { "\u{feff}" } else { "" };
    write_atomically(ours, |out| write!(out, "{mark}{merged}"))?;
    Ok(true)
}

fn merge_segments(texts: [&str; 3]) -> Option<String> {
    let [base, ours, theirs] =
        texts.map(|text| segments::parse(if text.is_empty() { "[]" } else { text }, &Sheet::Loose).ok());
    segments::write(&merge_sheet([&base?, &ours?, &theirs?])).ok()
}

/// What one side made of the base's lines.
struct Version<'t> {
    keeps: Vec<bool>,
    /// The lines that it added at the start, and after each line of the base.
    adds: Vec<Vec<&'t str>>,
}

impl<'t> Version<'t> {
    /// `None` if it has moved lines.
    fn of(text: &'t str, base: &[&str]) -> Option<Self> {
        let mut places: FxHashMap<_, Vec<_>> = FxHashMap::default();
        base.iter().enumerate().rev().for_each(|(index, line)| places.entry(*line).or_default().push(index));
        let mut version = Self { keeps: vec![false; base.len()], adds: vec![Vec::new(); base.len() + 1] };
        let mut passed = 0;
        for line in text.lines() {
            match places.get_mut(line).and_then(Vec::pop) {
                Some(index) if index < passed => return None,
                Some(index) => (version.keeps[index], passed) = (true, index + 1),
                None => version.adds[passed].push(line),
            }
        }
        Some(version)
    }

    fn additions_by_word(&self) -> FxHashMap<&'t str, Vec<&'t str>> {
        let mut additions: FxHashMap<_, Vec<_>> = FxHashMap::default();
        self.adds.iter().flatten().for_each(|line| additions.entry(word(line)).or_default().push(*line));
        additions
    }
}

fn word(row: &str) -> &str {
    row.split(SEPARATORS.map(char::from)).next().unwrap_or_default()
}

/// Rows do not depend on their neighbours, so only two changes to one row, or two headers, conflict.
fn merge_rows([base, our_text, their_text]: [&str; 3]) -> Option<String> {
    let base: Vec<_> = base.lines().collect();
    let [ours, theirs] = [Version::of(our_text, &base)?, Version::of(their_text, &base)?];
    let [our_additions, their_additions] = [&ours, &theirs].map(Version::additions_by_word);
    let is_disputed = |(index, row): (usize, &&str)| {
        !ours.keeps[index]
            && !theirs.keeps[index]
            && our_additions.get(word(row)) != their_additions.get(word(row))
    };
    // A header may only grow, and on one side, or the other's rows would fall under the wrong names.
    let [our_head, their_head] = [our_text, their_text].map(|text| text.lines().next().unwrap_or_default());
    let heads_agree = our_head.starts_with(their_head) || their_head.starts_with(our_head);
    if base.iter().enumerate().any(is_disputed) || !heads_agree || base.is_empty() && our_head != their_head {
        return None;
    }
    let by_us: FxHashSet<_> = ours.adds.iter().flatten().copied().collect();
    let mut merged = Vec::new();
    for (index, (our_rows, their_rows)) in ours.adds.iter().zip(&theirs.adds).enumerate() {
        merged.extend(our_rows.iter().chain(their_rows.iter().filter(|row| !by_us.contains(*row))).copied());
        merged.extend(base.get(index).filter(|_| ours.keeps[index] && theirs.keeps[index]).copied());
    }
    let line_end = if our_text.contains("\r\n") { "\r\n" } else { "\n" };
    Some(merged.join(line_end) + line_end)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_marker_on_a_line_of_its_own_is_one() {
        assert_eq!(conflict_line("a\r\n<<<<<<< HEAD\r\nb\r\n"), Some(2));
        assert_eq!(conflict_line("a\nb\n======="), Some(3));
        assert_eq!(conflict_line("# =======\n========\n<<<<<<<\tx\na >>>>>>> b\n"), None);
    }

    #[test]
    fn rows_merge_unless_both_sides_changed_one() {
        let merge = |ours, theirs| merge_rows(["s,t\na,1\nb,1\n", ours, theirs]);
        assert_eq!(
            merge("s,t\nA,1\na,2\nb,1\n", "s,t,note\na,1\nb,1,x\n").unwrap(),
            "s,t,note\nA,1\na,2\nb,1,x\n"
        );
        assert_eq!(merge("s,t\na,2\nb,1\nc,1\n", "s,t\na,2\nc,1\n").unwrap(), "s,t\na,2\nc,1\n");
        for theirs in ["s,t\na,3\nb,1\n", "s,t\nb,1\n", "t,s\n1,a\n1,b\n", "s,t\nb,1\na,1\n"] {
            assert_eq!(merge("s,t\na,2\nb,1\n", theirs), None, "{theirs}");
        }
    }
}
