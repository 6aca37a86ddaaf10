//! A memory as a table of sentences: source and target in two columns, with or without a header.

use std::io::{self, Write};

use super::input::{Input, InputError};
use super::language_tag::{PairTags, Side};
use super::tmx::{Unit, Units};
use super::xml::MAX_FILE_BYTES;
use crate::grammar::Pair;
use crate::grammar::table::{SEPARATORS, looks_like_formula};
use crate::text::{TaggedText, WritingSystem, is_direction_mark};

/// How far down a header, or the first row of two cells, is looked for.
const TITLE_ROWS: usize = 100;
/// As many as a spreadsheet has.
const MAX_COLUMNS: usize = 1 << 14;

#[derive(Debug, thiserror::Error)]
pub enum TableError {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error("{name}:{line}: {message}")]
    Faulty { name: String, line: u64, message: String },
}

struct Row {
    line: u64,
    cells: Vec<String>,
}

pub fn read(input: Input, pair: &Pair) -> Result<Units, TableError> {
    let (name, text) = (input.name().to_owned(), input.read_all(MAX_FILE_BYTES)?);
    let fault =
        |line, message: &str| TableError::Faulty { name: name.clone(), line, message: message.into() };
    let tags = PairTags::of(pair);
    let header = |separator| {
        let mut top = rows(&text, separator).take(TITLE_ROWS).enumerate();
        top.find_map(|(place, row)| {
            Some((separator, place + 1, columns(&row, pair, &tags)?, row.cells.len()))
        })
    };
    // With no header, only the right separator cuts nearly every row in two.
    let bare = |separator| {
        let widths: Vec<_> = rows(&text, separator).take(TITLE_ROWS).map(|row| row.cells.len()).collect();
        let fits = |width: &usize| *width == 2 || (separator == b'\t' && *width > 2);
        let titles = widths.iter().position(fits)?;
        let most_fit = 2 * widths.iter().filter(|width| fits(width)).count() >= widths.len();
        most_fit.then_some((separator, titles, [0, 1], widths[titles]))
    };
    let named = SEPARATORS.into_iter().find_map(header);
    let layout = named.or_else(|| SEPARATORS.into_iter().find_map(bare));
    let Some((separator, titles, columns, width)) = layout else {
        return Err(fault(1, "this is no table of two columns; give it the header source, target"));
    };
    let (mut read, mut swapped) = (Units::default(), 0);
    let [source_script, target_script] = [&pair.source, &pair.target].map(|it| Some(it.manifest.script));
    for row in rows(&text, separator).skip(titles) {
        if row.cells.len() > width && separator != b'\t' {
            return Err(fault(
                row.line,
                "this row has too many cells; put quotes round one that holds the separator",
            ));
        } else if row
            .cells
            .iter()
            .any(|cell| cell.lines().filter(|it| it.contains(char::from(separator))).count() > 2)
        {
            return Err(fault(row.line, "a stray quote joins this row to those below; close or remove it"));
        }
        match columns.map(|column| row.cells.get(column).filter(|cell| !cell.is_empty())) {
            _ if self::columns(&row, pair, &tags).is_some() => {}
            [Some(source), Some(target)] => {
                let scripts = (WritingSystem::of(source), WritingSystem::of(target));
                swapped +=
                    usize::from(source_script != target_script && scripts == (target_script, source_script));
                read.units.push(Unit::from_typed((source, target)));
            }
            _ => read.skipped += 1,
        }
    }
    if 2 * swapped > read.units.len() && named.is_none() {
        let [source, target] = [&pair.source, &pair.target].map(|language| &language.manifest.name);
        return Err(fault(
            1,
            &format!("this table seems to have {target} before {source}; name its columns in a header"),
        ));
    }
    Ok(read)
}

/// The columns of the source and the target, if the row is a header.
fn columns(row: &Row, pair: &Pair, tags: &PairTags) -> Option<[usize; 2]> {
    let column = |side: Side, names: [&str; 3]| {
        row.cells.iter().position(|cell| {
            names.iter().any(|name| name.eq_ignore_ascii_case(cell))
                || (cell.len() <= 8 && cell.is_ascii() && tags.side(cell).is_some_and(|(own, _)| own == side))
        })
    };
    let source = column(Side::Source, ["source", "src", &pair.source.manifest.name])?;
    Some([source, column(Side::Target, ["target", "translation", &pair.target.manifest.name])?])
}

/// The rows that are not blank, without the blank cells at their ends.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .quoting(separator != b'\t' || has_quoted_cells(text))
        .from_reader(text.as_bytes());
    let clean = |cell: &str| {
        let cell = cell.trim_matches(|c: char| c.is_whitespace() || c == '\0' || is_direction_mark(c));
        cell.strip_prefix('\'').filter(|rest| looks_like_formula(rest)).unwrap_or(cell).to_owned()
    };
    reader.into_records().flatten().filter_map(move |record| {
        let mut cells: Vec<_> = record.iter().take(MAX_COLUMNS).map(clean).collect();
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty())? + 1);
        Some(Row { line: record.position().map_or(1, csv::Position::line), cells })
    })
}

/// Whether tab-separated text is a spreadsheet's, in which quotes enclose cells, and not a corpus, in which
/// they belong to the sentences.
fn has_quoted_cells(text: &str) -> bool {
    let (mut rest, mut needs_quotes, mut is_all_quoted) = (text, false, true);
    while !rest.is_empty() {
        let mut length = rest.find(['\t', '\n']).unwrap_or(rest.len());
        if let Some(inside) = rest.strip_prefix('"') {
            let mut quotes = inside.match_indices('"').map(|(byte, _)| byte);
            let end = loop {
                match quotes.next() {
                    Some(byte) if inside[byte + 1..].starts_with('"') => quotes.next(),
                    Some(byte) if inside[byte + 1..].starts_with(['\t', '\n']) => break byte,
                    _ => return false,
                };
            };
            needs_quotes |= inside[..end].contains(['"', '\t', '\n']);
            length = end + 2;
        } else {
            is_all_quoted &= length == 0;
        }
        rest = rest.get(length + 1..).unwrap_or_default();
    }
    needs_quotes || is_all_quoted
}

/// Tags are written as they are typed.
pub fn write<'a>(
    out: &mut impl Write,
    units: impl IntoIterator<Item = &'a Unit>,
    separator: u8,
) -> io::Result<()> {
    // Without it, Excel reads a CSV in the system's own encoding.
    if separator == b',' {
        out.write_all("\u{feff}".as_bytes())?;
    }
    let mut writer = csv::WriterBuilder::new().delimiter(separator).from_writer(out);
    writer.write_record(["source", "target"])?;
    for unit in units {
        let cells = [&unit.source, &unit.target].map(TaggedText::to_string);
        writer.write_record(
            cells.map(|cell| if looks_like_formula(&cell) { format!("'{cell}") } else { cell }),
        )?;
    }
    writer.flush()
}
