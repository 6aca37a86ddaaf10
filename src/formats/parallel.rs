//! Parallel text: on each line a source, a tab and its translation.

use super::input::{Input, InputError};

/// A blank line gives two empty texts, so that an output can keep in step. Further columns are ignored.
pub fn read(mut input: Input) -> impl Iterator<Item = Result<[String; 2], InputError>> {
    std::iter::from_fn(move || {
        Some(input.next()?.and_then(|line| {
            let mut cells = line.split('\t').map(unquoted);
            match (cells.next(), cells.next()) {
                (Some(source), Some(target)) => Ok([source, target]),
                _ if line.trim().is_empty() => Ok(Default::default()),
                _ => Err(InputError::NoTab { name: input.name().into(), line: input.line_number() }),
            }
        }))
    })
}

/// A spreadsheet encloses a cell that holds quotes, and doubles them. Any other quotes are the sentence's own.
fn unquoted(cell: &str) -> String {
    let inside = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let inside = inside.filter(|it| it.contains('"') && !it.replace("\"\"", "").contains('"'));
    inside.map_or_else(|| cell.into(), |inside| inside.replace("\"\"", "\""))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pairs(text: &'static str) -> Result<Vec<[String; 2]>, InputError> {
        read(Input::from_reader("pairs.tsv", text.as_bytes())).collect()
    }

    #[test]
    fn only_a_spreadsheets_quotes_are_taken_off() {
        let read = pairs("\"Say \"\"go\"\"\"\t\"Go!\"\tnote\n\n\"a\" or \"b\"\t\"").unwrap();
        assert_eq!(read, [[r#"Say "go""#, r#""Go!""#], ["", ""], [r#""a" or "b""#, "\""]]);
    }

    #[test]
    fn a_line_with_no_tab_is_named() {
        let error = pairs("a\tb\nc ||| d\n").unwrap_err().to_string();
        assert!(error.starts_with("pairs.tsv:2: this line has no tab"), "{error}");
    }
}
