//! Making tests, and judging their results.

use super::{Edit, Session, Step, Task};
use crate::eval::suite::Test;
use crate::gui::text::isolate;
use crate::project::TestChange;
use crate::text::TaggedText;

impl Session {
    pub fn can_make_test(&self) -> bool {
        !self.segment().source.trim().is_empty()
    }

    /// Makes a test of the open segment, with its translation as it stands.
    pub fn make_test(&mut self) {
        if let Some(translation) = self.translation() {
            let [source, expected] = [self.segment().source.as_str(), translation].map(TaggedText::parse);
            self.ask(Task::Edit(self.test_edit(source.text(), expected.text())));
        }
    }

    /// The edit that makes a test of two plain texts.
    pub fn test_edit(&self, source: &str, expected: &str) -> Edit {
        let test = Test::new(source, expected);
        self.tests_edit(format!("made a test of {}", isolate(&test.source)), vec![TestChange::putting(test)])
    }

    pub fn change_tests(&mut self, summary: String, changes: Vec<TestChange>) {
        self.ask(Task::Edit(self.tests_edit(summary, changes)));
    }

    fn tests_edit(&self, summary: String, changes: Vec<TestChange>) -> Edit {
        let suite = self.project.suite();
        let undo = vec![Step::Tests(changes.iter().map(|change| change.inverse(&suite)).collect())];
        Edit { summary, steps: vec![Step::Tests(changes)], undo }
    }
}
