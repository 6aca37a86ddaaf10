//! Excel workbooks. Each sheet that has a header is read as a table.

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::Path;

use calamine::{DataRef, Reader, Xlsx, XlsxError};

use super::contents::{Contents, Place, tidy};
use super::table::{Cell, Header, Row, TITLE_ROWS, is_header, unguarded};
use super::{Choice, ExchangeError, MAX_TEXT_BYTES};
use crate::formats::archive::Archive;
use crate::formats::input::InputError;
use crate::grammar::Pair;

type Workbook = Xlsx<Cursor<Vec<u8>>>;

pub fn read(path: &Path, pair: &Pair, choice: &Choice, contents: &mut Contents) -> Result<(), ExchangeError> {
    let unreadable = |error: XlsxError| ExchangeError::Faulty {
        name: path.display().to_string(),
        message: format!("this workbook cannot be read ({error}); save it again as .xlsx or .csv"),
    };
    let mut workbook = Xlsx::new(Cursor::new(checked_bytes(path, &contents.name)?)).map_err(unreadable)?;
    let (mut spare_bytes, mut headless) = (MAX_TEXT_BYTES, Vec::new());
    for name in workbook.sheet_names() {
        let rows = match rows(&mut workbook, &name, &mut spare_bytes) {
            Err(XlsxError::NotAWorksheet(_)) => continue,
            rows => {
                rows.map_err(unreadable)?.ok_or_else(|| ExchangeError::TooLarge(contents.name.clone()))?
            }
        };
        match rows.iter().take(TITLE_ROWS).position(|row| is_header(row, pair, choice)) {
            Some(titles) => read_sheet(rows, titles, pair, contents)?,
            None => headless.push(rows),
        }
    }
    let has_header = !contents.labels.is_empty();
    for rows in headless {
        match (rows.first(), rows.iter().position(|row| row.cells.len() > 1)) {
            // Its names are for the user to choose from.
            (_, Some(titles)) if !has_header => read_sheet(rows, titles, pair, contents)?,
            (Some(first), _) => {
                let reason = "this whole sheet has no header with a source and a target";
                contents.skip(first.place.clone(), &first.cells[0].text, reason)
            }
            (None, _) => {}
        }
    }
    Ok(())
}

/// The workbook's reader sets no limit on what a zip expands to, so ours goes through it first.
fn checked_bytes(path: &Path, name: &str) -> Result<Vec<u8>, ExchangeError> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_TEXT_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|cause| InputError::Unreadable { name: name.into(), cause })?;
    if bytes.len() > MAX_TEXT_BYTES {
        return Err(ExchangeError::TooLarge(name.into()));
    }
    let mut archive = Archive::open(name, &bytes)?;
    archive.entries().iter().try_for_each(|entry| archive.read(entry).map(drop))?;
    Ok(bytes)
}

fn read_sheet(
    rows: Vec<Row>,
    titles: usize,
    pair: &Pair,
    contents: &mut Contents,
) -> Result<(), ExchangeError> {
    let header = Header::new(&rows[titles], pair, contents)?;
    rows.into_iter().skip(titles + 1).try_for_each(|row| header.read(row, contents))
}

/// The rows that hold anything, or `None` if they are too large. A cell far from the others costs no memory.
fn rows(
    workbook: &mut Workbook,
    sheet: &str,
    spare_bytes: &mut usize,
) -> Result<Option<Vec<Row>>, XlsxError> {
    let (mut cells, mut rows) = (workbook.worksheet_cells_reader(sheet)?, Vec::<Row>::new());
    while let Some(cell) = cells.next_cell()? {
        let date =
            Some("the spreadsheet has made a date of it; format the column as text, and type it again");
        let (text, fault) = match cell.get_value() {
            DataRef::Empty => continue,
            DataRef::String(text) => (tidy(text), None),
            DataRef::SharedString(text) => (tidy(text), None),
            DataRef::Int(number) => (number.to_string().into(), None),
            DataRef::Float(number) => (number.to_string().into(), None),
            DataRef::Bool(truth) => (truth.to_string().into(), None),
            DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => (tidy(text), date),
            DataRef::DateTime(time) => {
                let (year, month, day, ..) = time.to_ymd_hms_milli();
                (format!("{year}-{month:02}-{day:02}").into(), date)
            }
            DataRef::Error(error) => (error.to_string().into(), Some("its formula failed; type it as text")),
        };
        if text.is_empty() {
            continue;
        }
        let Some(left) = spare_bytes.checked_sub(text.len().max(size_of::<Cell>())) else { return Ok(None) };
        *spare_bytes = left;
        let (row, column) = cell.get_position();
        let line = row as usize + 1;
        let cell = Cell { column: column as usize, text: unguarded(&text).into(), fault };
        match rows.last_mut().filter(|last| last.place.line == line) {
            Some(last) => last.cells.push(cell),
            None => rows.push(Row { place: Place { sheet: sheet.into(), line }, cells: vec![cell] }),
        }
    }
    Ok(Some(rows))
}
