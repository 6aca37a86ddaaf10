//! Changes to the project's own tests.

use std::collections::BTreeMap;

use super::edits::{Revision, require_filled};
use super::{Project, ProjectError};
use crate::eval::suite::{Suite, Test, one_line};
use crate::grammar::Library;
use crate::grammar::table::{Fate, Table};
use crate::text::Text;

/// Sets the project's test for a source, or with none leaves that source to any built-in test.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TestChange {
    pub source: String,
    pub test: Option<Test>,
}

impl TestChange {
    pub fn putting(test: Test) -> Self {
        Self { source: test.source.clone(), test: Some(test) }
    }

    /// What takes it back, once it has been made to this suite.
    pub fn inverse(&self, suite: &Suite) -> Self {
        Self { source: self.source.clone(), test: suite.own(&self.source).cloned() }
    }
}

/// For each source, its test until that is placed.
struct TestRevision<'c>(BTreeMap<&'c str, Option<&'c Test>>);

impl Revision<3> for TestRevision<'_> {
    /// The pair's folder holds other tables too.
    fn may_concern(&self, _: &str) -> bool {
        false
    }

    fn revise(&mut self, table: &mut Table<3>) {
        let fate = |row: [&str; 3]| match self.0.get_mut(one_line(row[0]).as_str()) {
            Some(test) => test.take().map_or(Fate::Goes, |test| Fate::Becomes(test.cells().map(Text::from))),
            None => Fate::Stays,
        };
        table.revise(|_| true, fate);
    }

    fn additions(self) -> Vec<[Text; 3]> {
        self.0.into_values().flatten().map(|test| test.cells().map(Text::from)).collect()
    }
}

impl Project {
    pub fn suite(&self) -> Suite {
        Suite::read(self.library(), self.pair())
    }

    /// Makes all the changes, or none.
    pub fn change_tests(&mut self, changes: &[TestChange]) -> Result<&Library, ProjectError> {
        for test in changes.iter().filter_map(|change| change.test.as_ref()) {
            require_filled(test.cells(), Test::COLUMNS)?;
        }
        let tests = changes.iter().map(|change| (change.source.as_str(), change.test.as_ref()));
        self.edit(
            &format!("pairs/{}", self.pair()),
            Library::SUITE,
            Test::COLUMNS,
            TestRevision(tests.collect()),
        )
    }
}
