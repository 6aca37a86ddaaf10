//! Changing rows of a table while every other byte stays as its author typed it.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::{Header, clean, is_comment, opens_quote, quote, split, with_continuation, write_cell, write_row};
use crate::text::Text;

/// A table open for editing. Its rows are those that [`read`](super::read) finds, and a row's key is the
/// cell of the first of its columns.
pub struct Table<'t, const N: usize> {
    header: Header<N>,
    /// Everything up to the end of the header's last cell.
    head: String,
    line_end: &'static str,
    records: Vec<Record<'t>>,
    is_changed: bool,
}

struct Record<'t> {
    /// With the line end before it.
    text: Cow<'t, str>,
    /// Empty for a comment.
    key: Cow<'t, str>,
}

/// What becomes of a row.
pub enum Fate<const N: usize> {
    Stays,
    Goes,
    Becomes([Text; N]),
}

impl<'t, const N: usize> Table<'t, N> {
    /// A text with no header is given one.
    pub fn parse(text: &'t str, columns: [&'static str; N], required: usize) -> Self {
        let line_end = match text.find(['\r', '\n']).map(|at| &text[at..]) {
            Some(rest) if rest.starts_with("\r\n") => "\r\n",
            Some(rest) if rest.starts_with('\r') => "\r",
            _ => "\n",
        };
        let cuts = cuts_before_line_ends(text);
        let mut rest =
            (0..).zip(cuts.windows(2).map(|cut| text[cut[0]..cut[1]].trim_start_matches(['\r', '\n'])));
        let found =
            rest.find_map(|(index, line)| Some((index as usize, Header::parse(line, columns, required)?)));
        let Some((header_index, header)) = found else {
            let text = write_row(columns) + text;
            return Table::parse(&text, columns, required).into_owned();
        };
        let mut records = Vec::with_capacity(cuts.len());
        while let Some((first, line)) = rest.next() {
            let (separator, position) = (header.separator, header.positions[0].unwrap_or_default());
            let key = if is_comment(line, separator) {
                "".into()
            } else if opens_quote(line, separator) {
                let record = with_continuation(line, separator, &mut rest);
                split(&record, separator).get(position).map_or("", |cell| clean(cell)).to_owned().into()
            } else {
                line.split(char::from(separator)).nth(position).map_or("", clean).into()
            };
            let end = rest.clone().next().map_or(text.len(), |(index, _)| cuts[index as usize]);
            records.push(Record { text: text[cuts[first as usize]..end].into(), key });
        }
        Self { header, head: text[..cuts[header_index + 1]].into(), line_end, records, is_changed: false }
    }

    fn into_owned(self) -> Table<'static, N> {
        let own = |record: Record| Record {
            text: record.text.into_owned().into(),
            key: record.key.into_owned().into(),
        };
        let Self { header, head, line_end, records, is_changed } = self;
        Table { header, head, line_end, records: records.into_iter().map(own).collect(), is_changed }
    }

    /// Asks for the fate of each row whose key is wanted. Only those rows are split into cells.
    pub fn revise(&mut self, is_wanted: impl Fn(&str) -> bool, mut fate: impl FnMut([&str; N]) -> Fate<N>) {
        for index in 0..self.records.len() {
            let record = &self.records[index];
            if record.key.is_empty() || !is_wanted(&record.key) {
                continue;
            }
            let old: Vec<Text> = self.cells(record).iter().map(|cell| cell.as_ref().into()).collect();
            let row = self.header.row(&old);
            self.records[index] = match fate(row) {
                Fate::Becomes(new) if new != row => self.written(&old, &new),
                Fate::Goes => Record { text: "".into(), key: "".into() },
                _ => continue,
            };
            self.is_changed = true;
        }
    }

    /// Puts each row after the last with its key, or else in the order of the keys. So the additions of two
    /// people seldom meet, as they would at the end of the file.
    pub fn insert(&mut self, mut rows: Vec<[Text; N]>) {
        if rows.is_empty() {
            return;
        }
        self.is_changed = true;
        if self.records.last().is_none_or(|last| !last.text.ends_with(['\r', '\n'])) {
            self.records.push(Record { text: self.line_end.into(), key: "".into() });
        }
        rows.sort_by(|a, b| a[0].cmp(&b[0]));
        let mut placed: Vec<_> =
            self.places(&rows).into_iter().zip(&rows).map(|(at, row)| (at, self.written(&[], row))).collect();
        placed.sort_by_key(|(at, _)| *at);
        let (mut placed, mut merged) =
            (placed.into_iter().peekable(), Vec::with_capacity(self.records.len() + rows.len()));
        for (index, record) in self.records.drain(..).enumerate() {
            merged.extend(std::iter::from_fn(|| placed.next_if(|(at, _)| *at == index)).map(|(_, new)| new));
            merged.push(record);
        }
        self.records = merged;
    }

    /// For rows in the order of their keys, the records that they go before.
    fn places(&self, rows: &[[Text; N]]) -> Vec<usize> {
        let mut after_same: FxHashMap<_, _> = rows.iter().map(|row| (row[0].as_str(), None)).collect();
        let (mut places, mut after_last) = (Vec::with_capacity(rows.len()), None);
        for (index, record) in self.records.iter().enumerate().filter(|(_, record)| !record.key.is_empty()) {
            // A comment stays with the row below it.
            while rows.get(places.len()).is_some_and(|row| *row[0] < *record.key) {
                places.push(after_last.unwrap_or(index));
            }
            after_last = Some(index + 1);
            if let Some(place) = after_same.get_mut(&*record.key) {
                *place = after_last;
            }
        }
        places.resize(rows.len(), self.records.len() - 1);
        rows.iter().zip(places).map(|(row, place)| after_same[row[0].as_str()].unwrap_or(place)).collect()
    }

    /// `None` if nothing has changed.
    pub fn changed_text(&self) -> Option<String> {
        let pieces = [self.head.as_str()].into_iter().chain(self.records.iter().map(|record| &*record.text));
        self.is_changed.then(|| pieces.collect::<Vec<_>>().concat())
    }

    fn cells<'r>(&self, record: &'r Record) -> super::Cells<'r> {
        split(record.text.trim_start_matches(['\r', '\n']), self.header.separator)
    }

    fn written(&mut self, old: &[Text], row: &[Text; N]) -> Record<'t> {
        let separator = self.header.separator;
        let mut written: Vec<_> = old.iter().map(|cell| quote(cell, separator)).collect();
        for (column, (cell, was)) in row.iter().zip(self.header.row(old)).enumerate() {
            if cell != was {
                let position = self.header.positions[column].unwrap_or_else(|| self.add_column(column));
                written.resize(written.len().max(position + 1), String::new());
                // A row stays on one line, so that it diffs as one.
                written[position] = write_cell(&cell.replace(['\r', '\n'], " "), separator);
            }
        }
        let line = written.join(&char::from(separator).to_string());
        Record { text: format!("{}{line}", self.line_end).into(), key: row[0].to_string().into() }
    }

    /// The column goes past every cell in use, so that no stray cell falls under its name.
    fn add_column(&mut self, column: usize) -> usize {
        let separator = self.header.separator;
        let rows = self
            .records
            .iter()
            .filter(|record| !is_comment(record.text.trim_start_matches(['\r', '\n']), separator));
        let position = rows.map(|record| self.cells(record).len()).fold(self.header.width, usize::max);
        self.head.extend(std::iter::repeat_n(char::from(separator), position + 1 - self.header.width));
        self.head += self.header.columns[column];
        (self.header.positions[column], self.header.width) = (Some(position), position + 1);
        position
    }
}

/// The start of the text, the start of each line end, and the end. A text that ends in a line end so has a
/// last, empty line.
fn cuts_before_line_ends(text: &str) -> Vec<usize> {
    let ends = memchr::memchr2_iter(b'\r', b'\n', text.as_bytes());
    let ends = ends.filter(|&at| text.as_bytes()[at] == b'\r' || !text[..at].ends_with('\r'));
    [0].into_iter().chain(ends).chain([text.len()]).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::grammar::{Author, SourceFile};

    const COLUMNS: [&str; 3] = ["source", "target", "note"];

    #[test]
    fn a_new_column_takes_no_stray_cell() {
        let mut table = Table::parse("target;source\r\nb;a;stray\r\n# mine\r\nd;c", COLUMNS, 2);
        table.revise(
            |key| key == "c",
            |[source, target, _]| Fate::Becomes([source, target, "x;y"].map(Text::from)),
        );
        table.insert(vec![["e", "f", ""].map(Text::from)]);
        let text = table.changed_text().unwrap();
        assert_eq!(text, "target;source;;note\r\nb;a;stray\r\n# mine\r\nd;c;;\"x;y\"\r\nf;e\r\n");
    }

    #[test]
    fn new_rows_go_in_order_and_after_their_own_word() {
        let mut table = Table::parse("source,target\nb,1\n# on y\ny,1\nd,1\n", COLUMNS, 2);
        table.insert(["z", "d", "c", "a"].map(|key| [key, "2", ""].map(Text::from)).into());
        assert_eq!(
            table.changed_text().unwrap(),
            "source,target\na,2\nb,1\nc,2\n# on y\ny,1\nd,1\nd,2\nz,2\n"
        );
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Default::default() })]

        #[test]
        fn an_inserted_row_is_read_and_the_rest_stays(
            separator in "[\t;,|]",
            body in "([ac\t;,# \r\n]|\"a\"){0,30}",
            row in prop::array::uniform3("[b#=\"'-]([b \t;,|\"#']{0,5}[b\"])?"),
        ) {
            let before = format!("{}\n{body}", COLUMNS.join(&separator));
            let mut table = Table::parse(&before, COLUMNS, 2);
            table.insert(vec![row.each_ref().map(Text::from)]);
            let (after, mut is_read) = (table.changed_text().unwrap(), false);
            super::super::read(&SourceFile::new("t", after.clone(), Author::User), COLUMNS, 2, &mut Vec::new(), |read, _| {
                is_read |= read == row;
                Ok(())
            });
            prop_assert!(is_read);
            let mut table = Table::parse(&after, COLUMNS, 2);
            table.revise(|key| key == row[0], |read| if read == row { Fate::Goes } else { Fate::Stays });
            let restored = table.changed_text().unwrap();
            prop_assert_eq!(restored.trim_end_matches(['\r', '\n']), before.trim_end_matches(['\r', '\n']));
        }
    }
}
