//! What a whole morphology may come to. A few lines can multiply out to more than memory holds.

use crate::grammar::{Parsed, Problem};

pub(super) struct Budget {
    what: &'static str,
    most: usize,
    spent: usize,
}

pub(super) struct Budgets {
    /// As spelled out, and again in each paradigm that uses them.
    pub rows_and_joins: Budget,
    pub affix_runs: Budget,
    pub paradigms_and_classes: Budget,
}

impl Default for Budgets {
    fn default() -> Self {
        let budget = |most, what| Budget { what, most, spent: 0 };
        Self {
            rows_and_joins: budget(500_000, "rows and joins"),
            affix_runs: budget(1_000_000, "runs of affixes"),
            paradigms_and_classes: budget(5_000, "paradigms and classes"),
        }
    }
}

impl Budget {
    pub fn spend(&mut self, count: usize, culprit: &str) -> Parsed<()> {
        if count > self.most - self.spent {
            let message = format!("this brings the morphology to over {} {}", self.most, self.what);
            return Err(Problem::new(culprit, message, "leave out what no word needs"));
        }
        self.spent += count;
        Ok(())
    }
}
