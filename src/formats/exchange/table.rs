//! Tables with a header row: CSV and TSV, and the rows of a workbook.

use std::io::{self, Write};

use super::contents::{Contents, Place, Sense, Term, tidy};
use super::sides::{Choice, Label, Naming, named};
use super::{ExchangeError, MAX_TEXT_BYTES, tags};
use crate::formats::input::Input;
use crate::formats::language_tag::{self, PairTags, Side};
use crate::grammar::table::{SEPARATORS, looks_like_formula, records, split};
use crate::grammar::{EntryRow, Pair};
use crate::text::Text;

/// How far down a header is looked for.
pub const TITLE_ROWS: usize = 100;
const OTHER_NAMES: [(&str, &[&str]); 6] = [
    ("source", &["src", "headword", "source word", "source term", "source text", "source lemma"]),
    ("target", &["tgt", "translation", "target word", "target term", "target text", "target lemma"]),
    ("pos", &["part of speech", "upos", "category", "word class"]),
    ("when", &["condition"]),
    ("note", &["notes", "comment", "comments", "gloss"]),
    ("checked", &["checked by"]),
];

/// A cell that is not empty.
pub struct Cell {
    pub column: usize,
    pub text: Text,
    /// Why it cannot be a word.
    pub fault: Option<&'static str>,
}

pub struct Row {
    pub place: Place,
    pub cells: Vec<Cell>,
}

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Terms {
        label: usize,
    },
    /// An index into [`EntryRow::COLUMNS`].
    Own(usize),
}

/// Reads the rows under one header.
pub struct Header<'p> {
    pair: &'p Pair,
    names: Vec<Text>,
    /// In the order of their places.
    columns: Vec<(usize, Column)>,
    /// Whether it has all our columns, so that its tags are ours.
    is_ours: bool,
}

/// The one of [`EntryRow::COLUMNS`] that a cell names.
fn own_column(name: &str) -> Option<usize> {
    let name = name.to_lowercase().replace(['_', '-'], " ");
    let own = OTHER_NAMES.iter().find(|(_, others)| others.contains(&&*name)).map_or(&*name, |(own, _)| own);
    EntryRow::COLUMNS.iter().position(|column| *column == own)
}

fn naming(name: &str, pair: &Pair) -> Option<Naming> {
    let own = [&pair.source, &pair.target].into_iter().find(|it| it.manifest.name.eq_ignore_ascii_case(name));
    let is_tag = || name.len() <= 12 && PairTags::of(pair).side(name).is_some();
    Some(match (own_column(name), own) {
        (Some(0), _) => Naming::Side(Side::Source),
        (Some(1), _) => Naming::Side(Side::Target),
        (Some(_), _) => return None,
        (None, Some(language)) => Naming::Language(language.code.clone()),
        _ if is_tag() => Naming::Language(name.into()),
        _ => language_tag::code_by_name(name).map_or(Naming::Other, |code| Naming::Language(code.into())),
    })
}

/// Whether a row names a column for each side.
pub fn is_header(row: &Row, pair: &Pair, choice: &Choice) -> bool {
    let label = |cell: &Cell| Some(Label { name: cell.text.clone(), naming: naming(&cell.text, pair)? });
    let (labels, tags): (Vec<_>, _) =
        (row.cells.iter().take(256).filter_map(label).collect(), PairTags::of(pair));
    [Side::Source, Side::Target].into_iter().all(|side| !named(&labels, side, &tags, choice).is_empty())
}

impl<'p> Header<'p> {
    pub fn new(row: &Row, pair: &'p Pair, contents: &mut Contents) -> Result<Self, ExchangeError> {
        let mut columns = Vec::new();
        for cell in &row.cells {
            let column = match (naming(&cell.text, pair), own_column(&cell.text)) {
                (Some(naming), _) => Column::Terms { label: contents.label(&cell.text, || naming) },
                (None, own) => Column::Own(own.unwrap_or_default()),
            };
            contents.check_size()?;
            let is_repeated = columns.iter().any(|(_, known)| *known == column);
            match column {
                Column::Terms { label } if is_repeated && contents.labels[label].naming != Naming::Other => {
                    let message = format!("{} has two columns called `{}`; rename one", row.place, cell.text);
                    return Err(contents.fault(message));
                }
                _ => columns.push((cell.column, column)),
            }
        }
        let names: Vec<_> = row.cells.iter().map(|cell| cell.text.clone()).collect();
        Ok(Self { pair, columns, is_ours: names == EntryRow::COLUMNS, names })
    }

    pub fn read(&self, row: Row, contents: &mut Contents) -> Result<(), ExchangeError> {
        if row.cells.is_empty() || row.cells.iter().map(|cell| &cell.text).eq(&self.names) {
            return Ok(());
        }
        let (mut terms, mut own) = (Vec::new(), EntryRow::COLUMNS.map(|_| Text::default()));
        for Cell { column, text, fault } in row.cells {
            match self.columns.binary_search_by_key(&column, |known| known.0).map(|at| self.columns[at].1) {
                Ok(Column::Terms { label }) => terms.push(Term {
                    label,
                    text,
                    unfit_as_source: fault,
                    unfit_as_target: fault,
                    ..Term::default()
                }),
                Ok(Column::Own(index)) if own[index].is_empty() => own[index] = text,
                Ok(Column::Own(index)) => own[index].extend(["; ", &text]),
                Err(_) => {}
            }
        }
        match EntryRow::from_cells(own.each_ref().map(Text::as_str)) {
            Ok(mut shared) => {
                let pos = &mut shared.fields.pos;
                let is_own_tag = pos.contains([' ', '>']) || self.pair.inventory.find_pos(pos).is_some();
                if !self.is_ours && !is_own_tag {
                    *pos = tags::universal(pos);
                }
                contents.add(Sense { place: row.place, terms, row: shared, has_lists: false });
            }
            Err(problem) => {
                contents.skip(row.place, terms.first().map_or("", |it| &it.text), problem.to_string())
            }
        }
        contents.check_size()
    }
}

pub fn read(
    input: Input,
    pair: &Pair,
    choice: &Choice,
    contents: &mut Contents,
) -> Result<(), ExchangeError> {
    let text = input.read_all(MAX_TEXT_BYTES)?;
    let rows = |separator| {
        records((1..).zip(text.lines()), separator).map(move |(line, record)| {
            let cells = split(&record, separator);
            (cells.len(), parse_row(line as usize, cells.iter().map(AsRef::as_ref), separator))
        })
    };
    let first = |is_wanted: &dyn Fn(&Row) -> bool| {
        SEPARATORS.into_iter().find_map(|separator| {
            Some((separator, rows(separator).take(TITLE_ROWS).position(|(_, row)| is_wanted(&row))?))
        })
    };
    let Some((separator, titles)) =
        first(&|row| is_header(row, pair, choice)).or_else(|| first(&|row| row.cells.len() > 1))
    else {
        return Err(contents.fault("it has no two columns; separate source and target by a tab or a comma"));
    };
    let mut rows = rows(separator).skip(titles);
    let Some((width, names)) = rows.next() else { return Ok(()) };
    let header = Header::new(&names, pair, contents)?;
    for (_, row) in rows {
        if row.cells.last().is_some_and(|last| last.column >= width) {
            let reason =
                "it has more cells than the header; put quotes round a cell that holds the separator";
            contents.skip(row.place, &row.cells[0].text, reason);
        } else {
            header.read(row, contents)?;
        }
    }
    Ok(())
}

fn parse_row<'a>(line: usize, cells: impl Iterator<Item = &'a str>, separator: u8) -> Row {
    let cell = |(column, raw): (usize, &str)| {
        let holds_rows = raw.trim_end().contains('\n') && raw.contains(char::from(separator));
        let fault =
            holds_rows.then_some("a stray quote joins it to the rows below; remove or close the quote");
        Cell { column, text: unguarded(&tidy(raw)).into(), fault }
    };
    Row {
        place: line.into(),
        cells: cells.enumerate().map(cell).filter(|cell| !cell.text.is_empty()).collect(),
    }
}

/// Whether a spreadsheet would run a cell, or turn it into a date, a truth value or another number.
fn would_change(cell: &str) -> bool {
    let bare = cell.trim_start_matches('\'');
    let is_plain_number = bare.parse::<u32>().is_ok_and(|number| number.to_string() == bare);
    let is_numeric = bare.contains(|c: char| c.is_ascii_digit())
        && bare.chars().all(|c| c.is_ascii_digit() || " .,:/-+%eE$€£()".contains(c));
    looks_like_formula(cell)
        || is_numeric && !is_plain_number
        || ["true", "false"].iter().any(|word| bare.eq_ignore_ascii_case(word))
}

pub fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| would_change(rest)).unwrap_or(cell)
}

pub fn write(out: &mut dyn Write, separator: u8, rows: &[EntryRow]) -> io::Result<()> {
    // Without it, Excel reads a CSV in the system's own encoding.
    if separator == b',' {
        out.write_all("\u{feff}".as_bytes())?;
    }
    let mut writer = csv::WriterBuilder::new().delimiter(separator).comment(Some(b'#')).from_writer(out);
    writer.write_record(EntryRow::COLUMNS)?;
    for row in rows {
        let guarded = |(column, cell): (&str, &str)| {
            let needs_guard = if column == "weight" { looks_like_formula(cell) } else { would_change(cell) };
            [if needs_guard { "'" } else { "" }, cell].concat()
        };
        writer.write_record(EntryRow::COLUMNS.into_iter().zip(row.cells()).map(guarded))?;
    }
    writer.flush()
}
