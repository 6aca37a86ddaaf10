//! One column of a CSV or TSV file. Every other byte is kept.

use csv_core::{ReadFieldResult, ReaderBuilder};
use rustc_hash::FxHashMap;

use super::content::Content;
use super::decode::{decode, lines};
use super::template::TemplateBuilder;
use super::{DocumentError, Parsed};
use crate::grammar::table::write_cell;
use crate::text::Span;

/// The separator and the header are looked for in this many rows.
const SAMPLE_ROWS: usize = 200;
/// With none named, a column is taken if it has this many times the words of any other.
const CLEAR_LEAD: usize = 3;
const MAX_HEADING_WORDS: usize = 4;

struct Cell {
    /// With its quotes.
    span: Span,
    text: String,
}

type Row = Vec<Cell>;

pub(super) fn read(name: &str, bytes: &[u8], column: Option<&str>) -> Result<Parsed, DocumentError> {
    let (file, mut template) = (decode(name, bytes, None)?, TemplateBuilder::default());
    let text = file.text.as_str();
    let (separator, width) = shape(text);
    let sample: Vec<_> = rows(text, separator).take(SAMPLE_ROWS).collect();
    let (column, first_row, notice) = choose(name, &sample, width, column.map(str::trim))?;
    for row in rows(text, separator).skip(first_row) {
        let fault =
            |cell: &Cell, message| Err(DocumentError::after(&text[..cell.span.start_byte], name, message));
        let is_unclosed = |raw: &str| raw.starts_with('"') && !raw.matches('"').count().is_multiple_of(2);
        if let Some(cell) = row.iter().find(|cell| is_unclosed(cell.span.of(text))) {
            return fault(
                cell,
                "the quote that starts this cell is never closed; close it, and double any inside",
            );
        } else if width > 1
            && let Some(cell) = row.iter().skip(width).find(|cell| is_filled(cell))
        {
            return fault(
                cell,
                "this row has more cells than the others; put quotes round text that holds the separator",
            );
        }
        // In a table of one column, the separator is only text.
        let whole = (width == 1 && row.len() > 1).then(|| {
            let span = Span { end_byte: row[row.len() - 1].span.end_byte, ..row[0].span };
            Cell { span, text: span.of(text).into() }
        });
        if let Some(cell) = whole.as_ref().or(row.get(column)) {
            template.add(Content::plain(&cell.text), cell.span, move |events, splice| {
                write_cell(&splice.write(events, |text| text.into()), separator)
            });
        }
    }
    Ok(Parsed { notices: notice.into_iter().collect(), ..template.finish(file) })
}

fn is_filled(cell: &Cell) -> bool {
    !cell.text.trim().is_empty()
}

/// Those that are not empty.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let (mut reader, mut done_bytes) = (ReaderBuilder::new().delimiter(separator).build(), 0);
    let mut buffer = vec![0; text.len() + 1];
    let all = std::iter::from_fn(move || {
        let (mut row, mut start, mut length) = (Row::new(), done_bytes, 0);
        loop {
            let (result, read, written) =
                reader.read_field(&text.as_bytes()[done_bytes..], &mut buffer[length..]);
            (done_bytes, length) = (done_bytes + read, length + written);
            match result {
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::Field { record_end } => {
                    // Whatever was last read ended the cell, and line ends may lead up to the first.
                    let raw = text[start..done_bytes - read.min(1)].trim_start_matches(['\r', '\n']);
                    let span = Span::from(0..raw.len()).shifted(done_bytes - read.min(1) - raw.len());
                    row.push(Cell { span, text: String::from_utf8_lossy(&buffer[..length]).into() });
                    (start, length) = (done_bytes, 0);
                    if record_end {
                        return Some(row);
                    }
                }
                ReadFieldResult::OutputFull | ReadFieldResult::End => return None,
            }
        }
    });
    all.filter(|row| row.iter().any(is_filled) && !row[0].text.starts_with("sep="))
}

/// The separator under which most rows have one width, and that width.
fn shape(text: &str) -> (u8, usize) {
    let stated = lines(text).next().and_then(|line| line.of(text).strip_prefix("sep=")?.bytes().next());
    let separators = stated.filter(u8::is_ascii).map_or(b",|;\t".to_vec(), |separator| vec![separator]);
    let fits = separators.into_iter().filter_map(|separator| {
        let widths: Vec<_> = rows(text, separator).take(SAMPLE_ROWS).map(|row| row.len()).collect();
        let mut counts: FxHashMap<usize, usize> = FxHashMap::default();
        widths.iter().filter(|&&width| width > 1).for_each(|&width| *counts.entry(width).or_default() += 1);
        let (count, width) = counts.into_iter().map(|(width, count)| (count, width)).max()?;
        // A comma in a single column of prose has a space after it, and a separator seldom has.
        let tight = |row: &Row| row.iter().skip(1).any(|cell| !cell.span.of(text).starts_with(' '));
        let is_prose = widths[0] == 1 && !rows(text, separator).take(SAMPLE_ROWS).any(|row| tight(&row));
        (2 * count >= widths.len() && !is_prose).then_some((count, width, separator))
    });
    fits.max().map_or((b',', 1), |(_, width, separator)| (separator, width))
}

/// The column, the first row under any header, and a notice of what was assumed.
fn choose(
    name: &str,
    rows: &[Row],
    width: usize,
    wanted: Option<&str>,
) -> Result<(usize, usize, Option<String>), DocumentError> {
    let is_named =
        |cell: &Cell| wanted.is_some_and(|it| cell.text.trim().to_lowercase() == it.to_lowercase());
    let number = wanted.and_then(|it| it.parse::<usize>().ok()).filter(|number| (1..=width).contains(number));
    let named = rows.iter().enumerate().find_map(|(at, row)| Some((row.iter().position(is_named)?, at + 1)));
    if let (Some((column, first_row)), None) = (named, number) {
        return Ok((column, first_row, None));
    }
    // A title above the table fills only one cell.
    let is_full = |row: &Row| row.iter().filter(|cell| is_filled(cell)).count() > 1;
    let top = rows.iter().position(is_full).filter(|_| width > 1).unwrap_or(0);
    let is_heading = |cell: &Cell| {
        let text = cell.text.trim();
        text.split_whitespace().count() <= MAX_HEADING_WORDS
            && (text.is_empty() || text == "#" || text.contains(char::is_alphabetic))
            && !text.ends_with(['.', '!', '?', '।', '؟'])
    };
    let header = rows.get(top).filter(|row| row.iter().all(is_heading));
    let first_row = top + usize::from(header.is_some());
    let heading = |column: usize| {
        let cell = header.and_then(|row| row.get(column)).filter(|cell| is_filled(cell));
        cell.map_or_else(|| (column + 1).to_string(), |cell| cell.text.trim().into())
    };
    let which = |problem| {
        Err(DocumentError::WhichColumn {
            name: name.into(),
            problem,
            columns: (0..width).map(heading).collect(),
        })
    };
    let column = match (number, wanted) {
        (Some(number), _) => number - 1,
        (None, Some(wanted)) => return which(format!("there is no column `{wanted}`")),
        (None, None) => match wordiest(&rows[first_row..], width) {
            Some(column) => column,
            None => return which("no one column holds most of the text".into()),
        },
    };
    let headed = if header.is_some() { "under its heading" } else { "which has no heading" };
    Ok((
        column,
        first_row,
        Some(format!("{name}: the text is taken from column `{}`, {headed}", heading(column))),
    ))
}

fn wordiest(rows: &[Row], width: usize) -> Option<usize> {
    let words = |column: usize| {
        let cells = rows.iter().filter_map(|row| row.get(column));
        cells
            .flat_map(|cell| cell.text.split_whitespace())
            .filter(|it| it.contains(char::is_alphabetic))
            .count()
    };
    let mut columns: Vec<_> = (0..width).map(|column| (words(column), column)).collect();
    columns.sort();
    let (most, column) = columns.pop()?;
    columns.last().is_none_or(|&(next, _)| most >= CLEAR_LEAD * next).then_some(column)
}
