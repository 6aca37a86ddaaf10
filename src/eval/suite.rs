//! A pair's tests: sources with the translations that they must keep. See `docs/tests.md`.

use rustc_hash::FxHashMap;

use super::check::is_same_text;
use crate::grammar::{Author, Diagnostic, Library, Location, table};
use crate::text::{Folding, is_direction_mark};

/// A row of `tests.tsv`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Test {
    pub source: String,
    pub expected: String,
    /// A result that has been seen, and found wrong. Empty if there is none.
    pub rejected: String,
}

/// In the order in which they need attention.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    /// Nobody has said yet whether the new result is right.
    Differs,
    Rejected,
    Passes,
}

#[derive(Clone, Debug)]
pub struct ListedTest {
    pub test: Test,
    pub author: Author,
    pub location: Location,
}

/// The built-in tests, and the project's. One of the project's replaces a built-in one with its source.
#[derive(Clone, Debug, Default)]
pub struct Suite {
    pub tests: Vec<ListedTest>,
    /// The lines that had to be left out.
    pub faults: Vec<Diagnostic>,
}

/// A text as a cell holds it: on one line, with single spaces.
pub fn one_line(text: &str) -> String {
    let text = text.trim_matches(|c: char| c.is_whitespace() || is_direction_mark(c));
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

impl Test {
    pub const COLUMNS: [&str; 3] = ["source", "expected", "rejected"];

    pub fn new(source: &str, expected: &str) -> Self {
        Self { source: one_line(source), expected: one_line(expected), rejected: String::new() }
    }

    pub fn cells(&self) -> [&str; 3] {
        [&self.source, &self.expected, &self.rejected]
    }

    pub fn accepting(&self, found: &str) -> Self {
        Self::new(&self.source, found)
    }

    pub fn rejecting(&self, found: &str) -> Self {
        Self { rejected: one_line(found), ..self.clone() }
    }

    pub fn standing(&self, found: &str, folding: &Folding) -> Standing {
        if is_same_text(found, &self.expected, folding) {
            Standing::Passes
        } else if !self.rejected.is_empty() && is_same_text(found, &self.rejected, folding) {
            Standing::Rejected
        } else {
            Standing::Differs
        }
    }
}

impl Suite {
    pub fn read(library: &Library, pair: &str) -> Self {
        let (mut tests, mut faults, mut places) = (Vec::new(), Vec::new(), FxHashMap::default());
        let path = format!("pairs/{pair}/{}", Library::SUITE);
        for file in [Author::BuiltIn, Author::User].into_iter().filter_map(|by| library.file_by(&path, by)) {
            table::read(file, Test::COLUMNS, 2, &mut faults, |[source, expected, rejected], location| {
                let test = Test::new(source, expected).rejecting(rejected);
                let place = *places.entry(test.source.clone()).or_insert(tests.len());
                let listed = ListedTest { test, author: file.author, location };
                if place < tests.len() {
                    tests[place] = listed;
                } else {
                    tests.push(listed);
                }
                Ok(())
            });
        }
        Self { tests, faults }
    }

    /// What the project's own file says of a source.
    pub fn own(&self, source: &str) -> Option<&Test> {
        let own = self.tests.iter().filter(|listed| listed.author == Author::User);
        own.map(|listed| &listed.test).find(|test| test.source == source)
    }
}
