//! Changing rows of a table while every other byte stays as its author typed it.

use super::{Header, clean, is_comment, quote, split, with_continuation, write_cell, write_row};

/// A table open for editing. Its rows are those that [`read`](super::read) finds.
pub struct Table<const N: usize> {
    columns: [&'static str; N],
    header: Header<N>,
    /// Everything up to the end of the header's last cell.
    head: String,
    line_end: &'static str,
    records: Vec<Record>,
}

struct Record {
    /// With the line end before it.
    text: String,
    /// `None` for a comment.
    cells: Option<Vec<String>>,
}

impl<const N: usize> Table<N> {
    /// A text with no header is given one.
    pub fn parse(text: &str, columns: [&'static str; N], required: usize) -> Self {
        let lines = lines_with_ends_before(text);
        let mut rest = (0..).zip(lines.iter().map(|line| line.trim_start_matches(['\r', '\n'])));
        let found =
            rest.find_map(|(index, line)| Some((index as usize, Header::parse(line, &columns, required)?)));
        let Some((header_index, header)) = found else {
            return Self::parse(&(write_row(columns) + text), columns, required);
        };
        let mut records = Vec::new();
        while let Some((first, line)) = rest.next() {
            let cells = (!is_comment(line, header.separator)).then(|| {
                let record = with_continuation(line, header.separator, &mut rest);
                split(&record, header.separator).into_iter().map(String::from).collect()
            });
            let end = rest.clone().next().map_or(lines.len(), |(index, _)| index as usize);
            records.push(Record { text: lines[first as usize..end].concat(), cells });
        }
        let line_end = ["\r\n", "\n", "\r"].into_iter().find(|end| text.contains(end)).unwrap_or("\n");
        Self { columns, header, head: lines[..=header_index].concat(), line_end, records }
    }

    /// Lets `change` alter the first row that is `wanted`. Returns whether there was one.
    pub fn update(
        &mut self,
        wanted: impl Fn([&str; N]) -> bool,
        change: impl FnOnce(&mut [String; N]),
    ) -> bool {
        let Some(index) = self.records.iter().position(|record| self.header.row(record).is_some_and(&wanted))
        else {
            return false;
        };
        let mut row = self.header.row(&self.records[index]).unwrap_or([""; N]).map(String::from);
        change(&mut row);
        self.write(index, row.each_ref().map(String::as_str));
        true
    }

    pub fn remove(&mut self, unwanted: impl Fn([&str; N]) -> bool) {
        self.records.retain(|record| !self.header.row(record).is_some_and(&unwanted));
    }

    /// Adds a row after the last.
    pub fn push(&mut self, row: [&str; N]) {
        let blank = || Record { text: self.line_end.into(), cells: Some(Vec::new()) };
        if self.records.last().is_none_or(|last| !last.text.ends_with(['\r', '\n'])) {
            self.records.push(blank());
        }
        let index = self.records.len() - 1;
        self.records.insert(index, blank());
        self.write(index, row);
    }

    pub fn text(&self) -> String {
        self.records.iter().fold(self.head.clone(), |text, record| text + &record.text)
    }

    fn write(&mut self, index: usize, row: [&str; N]) {
        let separator = self.header.separator;
        let old = self.records[index].cells.take().unwrap_or_default();
        let mut written: Vec<_> = old.iter().map(|cell| quote(cell, separator)).collect();
        for (column, cell) in row.into_iter().enumerate() {
            let position = self.header.positions[column];
            if cell != position.and_then(|position| old.get(position)).map_or("", |old| clean(old)) {
                let position = position.unwrap_or_else(|| self.add_column(column, old.len()));
                written.resize(written.len().max(position + 1), String::new());
                // A row stays on one line, so that it diffs as one.
                written[position] = write_cell(&cell.replace(['\r', '\n'], " "), separator);
            }
        }
        let line = written.join(&char::from(separator).to_string());
        let cells = split(&line, separator).into_iter().map(String::from).collect();
        self.records[index] = Record { text: format!("{}{line}", self.line_end), cells: Some(cells) };
    }

    /// The column goes past every cell in use, so that no stray cell falls under its name.
    fn add_column(&mut self, column: usize, least_position: usize) -> usize {
        let widths = self.records.iter().filter_map(|record| record.cells.as_ref()).map(Vec::len);
        let position = widths.fold(self.header.width.max(least_position), usize::max);
        self.head
            .extend(std::iter::repeat_n(char::from(self.header.separator), position + 1 - self.header.width));
        self.head += self.columns[column];
        (self.header.positions[column], self.header.width) = (Some(position), position + 1);
        position
    }
}

impl<const N: usize> Header<N> {
    fn row<'a>(&self, record: &'a Record) -> Option<[&'a str; N]> {
        let cells = record.cells.as_ref()?;
        Some(
            self.positions.map(|position| position.and_then(|p| cells.get(p)).map_or("", |cell| clean(cell))),
        )
    }
}

/// The text cut before each line end, so that a text that ends in one has a last, empty line.
fn lines_with_ends_before(text: &str) -> Vec<&str> {
    let ends =
        text.match_indices(['\r', '\n']).filter(|&(at, end)| end == "\r" || !text[..at].ends_with('\r'));
    let cuts: Vec<_> = [0].into_iter().chain(ends.map(|(at, _)| at)).chain([text.len()]).collect();
    cuts.windows(2).map(|cut| &text[cut[0]..cut[1]]).collect()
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
        assert!(table.update(|[source, ..]| source == "c", |[.., note]| *note = "x;y".into()));
        table.push(["e", "f", ""]);
        assert_eq!(table.text(), "target;source;;note\r\nb;a;stray\r\n# mine\r\nd;c;;\"x;y\"\r\nf;e\r\n");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Default::default() })]

        #[test]
        fn a_pushed_row_is_read_and_the_rest_stays(
            separator in "[\t;,|]",
            body in "[a\t;,\"# \r\n]{0,30}",
            row in prop::array::uniform3("[b#=\"'-]([b \t;,|\"#']{0,5}[b\"])?"),
        ) {
            let before = format!("{}\n{body}", COLUMNS.join(&separator));
            let mut table = Table::parse(&before, COLUMNS, 2);
            prop_assert_eq!(&table.text(), &before);
            table.push(row.each_ref().map(String::as_str));
            prop_assert!(table.text().starts_with(before.trim_end_matches(['\r', '\n'])));
            let mut last = None;
            let file = SourceFile::new("t", table.text(), Author::User);
            super::super::read(&file, COLUMNS, 2, &mut Vec::new(), |row, _| {
                last = Some(row.map(String::from));
                Ok(())
            });
            prop_assert_eq!(last, Some(row));
        }
    }
}
