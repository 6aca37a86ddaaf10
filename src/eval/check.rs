//! Running the examples that rules carry.

use crate::grammar::Author;
use crate::grammar::rules::{Example, Rule};
use crate::pipeline::{Trace, Translator};
use crate::text::{Folding, is_direction_mark};

/// An `offers` example must be among this many candidates.
pub const OFFERED: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Passed,
    /// A built-in example that comes out otherwise through the user's own entry or rule.
    Overridden,
    Failed,
}

pub struct Outcome<'t> {
    pub rule: &'t Rule,
    pub example: &'t Example,
    /// The best translation.
    pub found: String,
    pub verdict: Verdict,
}

/// Translates the example of every tagger and transfer rule.
pub fn run_examples(translator: &Translator) -> Vec<Outcome<'_>> {
    // A rule's examples test the rule, which a learned phrase could stand in for.
    let by_rules = translator.with_strategy(crate::pipeline::Strategy::Rules);
    let (pair, mut worker) = (translator.pair(), by_rules.worker());
    let rules = || pair.tagger.iter().chain(&pair.transfer);
    let shows_users_work = |trace: &Trace| {
        let mut entries = trace.best().words.iter().filter_map(|word| word.entry.as_ref());
        let mut fired = super::coverage::fired_rules(trace);
        entries.any(|entry| entry.author == Author::User)
            || fired.any(|fired| {
                rules().any(|rule| rule.author == Author::User && rule.location == fired.location)
            })
    };
    let mut outcomes = Vec::new();
    for (rule, example) in rules().flat_map(|rule| rule.examples.iter().map(move |example| (rule, example))) {
        let trace = worker.trace(&example.source, if example.is_alternative { OFFERED } else { 1 });
        let is_expected = |text: &str| is_same_text(text, &example.expected, pair.target.folding());
        let verdict = if trace.candidates.iter().any(|candidate| is_expected(&candidate.text)) {
            Verdict::Passed
        } else if rule.author == Author::BuiltIn && shows_users_work(&trace) {
            Verdict::Overridden
        } else {
            Verdict::Failed
        };
        outcomes.push(Outcome { rule, example, found: trace.best().text.clone(), verdict });
    }
    outcomes
}

/// Whether two texts differ in no more than optional marks and spacing.
pub fn is_same_text(a: &str, b: &str, folding: &Folding) -> bool {
    let [a, b] = [a, b].map(|text| folding.plain(&text.replace(is_direction_mark, "")));
    a.split_whitespace().eq(b.split_whitespace())
}
