//! Running the examples that rules carry.

use std::path::Path;

use crate::grammar::rules::{Example, Rule};
use crate::grammar::{Author, Pair};
use crate::pipeline::{Models, Strategy, Trace, Translator};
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
    run_examples_of(translator, |_| true)
}

pub fn run_examples_of(translator: &Translator, is_wanted: impl Fn(&Rule) -> bool) -> Vec<Outcome<'_>> {
    // A rule's examples test the rule, so neither learned phrases nor weights tuned to a corpus have a say.
    let untuned = Models { weights: Default::default(), ..translator.models().clone() };
    let by_rules = translator.with_models(untuned).with_strategy(Strategy::Rules);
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
    for (rule, example) in rules()
        .filter(|rule| is_wanted(rule))
        .filter(|rule| is_own_rule(pair, rule))
        .flat_map(|rule| rule.examples.iter().map(move |example| (rule, example)))
    {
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

/// A grammar that is shared is checked in the pair that owns it, whose language its examples are in.
pub(super) fn is_own_rule(pair: &Pair, rule: &Rule) -> bool {
    let shared = pair.manifest.shares_rules_of.as_ref().map(|owner| Path::new("pairs").join(owner));
    shared.is_none_or(|shared| !Path::new(&*rule.location.file).ancestors().any(|it| it.ends_with(&shared)))
}

/// Whether two texts differ in no more than optional marks and spacing.
pub fn is_same_text(a: &str, b: &str, folding: &Folding) -> bool {
    let [a, b] = [a, b].map(|text| folding.plain(&text.replace(is_direction_mark, "")));
    a.split_whitespace().eq(b.split_whitespace())
}
