//! Tables with a header row, as text editors and spreadsheets save them.

mod edit;

use std::borrow::Cow;
use std::hash::BuildHasher;

use smallvec::SmallVec;

pub use self::edit::{Fate, Table};
use super::{Diagnostic, Location, Parsed, Problem, SourceFile};
use crate::text::is_direction_mark;

pub const SEPARATORS: [u8; 4] = *b"\t;,|";
/// A spreadsheet would run a cell that starts with one of these as a formula.
const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];
/// A quoted cell may hold this many line breaks; past that, its quote is taken to be a stray.
const MAX_CELL_LINES: usize = 20;

pub type Cells<'a> = SmallVec<[Cow<'a, str>; 10]>;

/// Calls `read_row` with each row's cells in the order of `columns`, of which the first `required` must be
/// in the header. A row that fails is reported, and the rest are still read.
pub fn read<const N: usize>(
    file: &SourceFile,
    columns: [&'static str; N],
    required: usize,
    diagnostics: &mut Vec<Diagnostic>,
    mut read_row: impl FnMut([&str; N], Location) -> Parsed<()>,
) {
    let Some((header, records)) = open(file, columns, required, diagnostics) else { return };
    for (line, record) in records {
        if let Some(Err(problem)) = header.read(&record, |row| read_row(row, file.location(line))) {
            diagnostics.push(problem.at(file.location(line), &record));
        }
    }
}

/// A table's header, and the records below it with their lines. A missing header is reported.
pub(super) fn open<'f, const N: usize>(
    file: &'f SourceFile,
    columns: [&'static str; N],
    required: usize,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<(Header<N>, impl Iterator<Item = (u32, Cow<'f, str>)> + use<'f, N>)> {
    let mut lines = file.lines();
    let Some(header) = lines.find_map(|(_, line)| Header::parse(line, columns, required)) else {
        if file.lines().any(|(_, line)| !line.trim().is_empty() && !line.starts_with('#')) {
            let remedy = format!("start it with the tab-separated names {}", columns.join(", "));
            diagnostics
                .push(Problem::new("", "this table has no header row", remedy).at(file.location(1), ""));
        }
        return None;
    };
    let records = records(lines, header.separator);
    Some((header, records))
}

/// Numbered lines without their comments, and with the lines of a quoted cell joined.
pub fn records<'a>(
    mut lines: impl Iterator<Item = (u32, &'a str)> + Clone,
    separator: u8,
) -> impl Iterator<Item = (u32, Cow<'a, str>)> {
    std::iter::from_fn(move || {
        let (number, line) = lines.find(|(_, line)| !is_comment(line, separator))?;
        Some((number, with_continuation(line, separator, &mut lines)))
    })
}

/// One tab-separated line that [`read`] and a spreadsheet both take as these texts.
pub fn write_row<'a>(cells: impl IntoIterator<Item = &'a str>) -> String {
    cells.into_iter().map(|cell| write_cell(cell, b'\t')).collect::<Vec<_>>().join("\t") + "\n"
}

/// A cell that a spreadsheet takes as this text, and never as a formula.
pub fn write_cell(cell: &str, separator: u8) -> String {
    let guard = if looks_like_formula(cell) { "'" } else { "" };
    quote(&format!("{guard}{cell}"), separator)
}

fn quote(cell: &str, separator: u8) -> String {
    let is_plain = !cell.trim_start().starts_with(['"', '#'])
        // Nor may a row start as one of git's conflict markers does.
        && !cell.starts_with("<<<<<<<")
        && !cell.starts_with(">>>>>>>")
        && !cell.contains([separator as char, '\n', '\r'])
        && cell.matches('"').count().is_multiple_of(2);
    if is_plain { cell.into() } else { format!("\"{}\"", cell.replace('"', "\"\"")) }
}

pub fn looks_like_formula(cell: &str) -> bool {
    cell.trim_start_matches('\'').starts_with(FORMULA_STARTS)
}

#[derive(Hash)]
pub(super) struct Header<const N: usize> {
    columns: [&'static str; N],
    required: usize,
    separator: u8,
    positions: [Option<usize>; N],
    width: usize,
}

impl<const N: usize> Header<N> {
    fn parse(line: &str, columns: [&'static str; N], required: usize) -> Option<Self> {
        SEPARATORS.into_iter().find_map(|separator| {
            let cells = split(line, separator);
            let positions =
                columns.map(|name| cells.iter().position(|cell| clean(cell).eq_ignore_ascii_case(name)));
            let header = Self { columns, required, separator, positions, width: cells.len() };
            positions[..required].iter().all(Option::is_some).then_some(header)
        })
    }

    /// Two headers with the same one read any record alike.
    pub fn fingerprint(&self) -> u64 {
        rustc_hash::FxBuildHasher.hash_one(self)
    }

    /// `None` for a blank record.
    pub fn read<T>(&self, record: &str, read_row: impl FnOnce([&str; N]) -> Parsed<T>) -> Option<Parsed<T>> {
        let cells = split(record, self.separator);
        let row = self.row(&cells);
        let read = || self.check(&cells, &row, &self.columns[..self.required]).and_then(|()| read_row(row));
        cells.iter().any(|cell| !clean(cell).is_empty()).then(read)
    }

    fn row<'a>(&self, cells: &'a [impl AsRef<str>]) -> [&'a str; N] {
        self.positions
            .map(|position| position.and_then(|p| cells.get(p)).map_or("", |cell| clean(cell.as_ref())))
    }

    fn check(&self, cells: &Cells, row: &[&str], required: &[&str]) -> Parsed<()> {
        if let Some(extra) = cells.iter().skip(self.width).find(|cell| !clean(cell).is_empty()) {
            return Err(Problem::new(
                extra,
                "this row has more cells than the header",
                "remove the extra separator",
            ));
        }
        match required.iter().zip(row).find(|(_, cell)| cell.is_empty()) {
            Some((name, _)) => Err(Problem::new(
                "",
                format!("this row has no {name}"),
                "fill it in, and separate the cells as in the header",
            )),
            None => Ok(()),
        }
    }
}

fn is_comment(line: &str, separator: u8) -> bool {
    line.starts_with("# ") || (line.starts_with('#') && !line.contains(separator as char))
}

fn opens_quote(line: &str, separator: u8) -> bool {
    memchr::memchr(b'"', line.as_bytes()).is_some()
        && line.split(separator as char).any(|cell| cell.trim_start().starts_with('"'))
}

/// The line, with those that follow it inside a quoted cell.
fn with_continuation<'a>(
    line: &'a str,
    separator: u8,
    rest: &mut (impl Iterator<Item = (u32, &'a str)> + Clone),
) -> Cow<'a, str> {
    let unbalanced = |line: &str| line.matches('"').count() % 2 == 1;
    if !opens_quote(line, separator) || !unbalanced(line) {
        return line.into();
    }
    match rest.clone().take(MAX_CELL_LINES).position(|(_, line)| unbalanced(line)) {
        Some(last) => {
            rest.take(last + 1).fold(line.to_owned(), |record, (_, line)| record + "\n" + line).into()
        }
        None => line.into(),
    }
}

pub fn split(record: &str, separator: u8) -> Cells<'_> {
    if !opens_quote(record, separator) {
        let (mut cells, mut start) = (Cells::new(), 0);
        for end in memchr::memchr_iter(separator, record.as_bytes()).chain([record.len()]) {
            cells.push(record[start..end].into());
            start = end + 1;
        }
        return cells;
    }
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .delimiter(separator)
        .buffer_capacity(record.len())
        .from_reader(record.as_bytes());
    let cells = reader.records().next().and_then(Result::ok).unwrap_or_default();
    cells.iter().map(|cell| cell.to_owned().into()).collect()
}

fn clean(cell: &str) -> &str {
    let cell = cell.trim_matches(|c: char| c.is_whitespace() || c == '\0' || is_direction_mark(c));
    cell.strip_prefix('\'').filter(|rest| looks_like_formula(rest)).unwrap_or(cell)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::grammar::Author;

    fn rows(text: &str) -> (Vec<[String; 2]>, Vec<String>) {
        let (mut rows, mut diagnostics) = (Vec::new(), Vec::new());
        let file = SourceFile::new("t.tsv", text.to_owned(), Author::User);
        read(&file, ["source", "target"], 2, &mut diagnostics, |row, _| {
            rows.push(row.map(String::from));
            Ok(())
        });
        (rows, diagnostics.iter().map(ToString::to_string).collect())
    }

    #[test]
    fn spreadsheet_habits_change_nothing() {
        let clean = rows("source\ttarget\na\tb c\n");
        assert_eq!(clean.0, [["a", "b c"]]);
        assert_eq!(rows("\u{feff}My words\r\n\r\nTarget;SOURCE\r\n;\r\n\"b c\"; a \r\n"), clean);
        assert_eq!(rows("source,target\ra,b c"), clean);
        assert_eq!(rows("source,target\na\0,b c"), clean);
    }

    #[test]
    fn a_bad_row_is_reported_and_the_rest_are_read() {
        let (read, diagnostics) = rows("source\ttarget\nonly\n\"stray\tquote\na\tb\n");
        assert_eq!(read, [["a", "b"]]);
        assert!(diagnostics[0].starts_with("t.tsv:2:1: this row has no target"), "{diagnostics:?}");
        assert_eq!(diagnostics.len(), 2);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Default::default() })]

        #[test]
        fn written_rows_read_back(row in prop::array::uniform2("[a#=\"'$^@/-]([a \t\n\"#'\\[]{0,6}[a\"])?")) {
            let text = write_row(["source", "target"]) + &write_row(row.iter().map(String::as_str));
            prop_assert_eq!(rows(&text), (vec![row], vec![]));
        }
    }
}
