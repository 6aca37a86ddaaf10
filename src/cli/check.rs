//! `tarjuma check`: faulty lines and failing examples.

use std::io::{self, Write};

use anyhow::ensure;
use rustc_hash::FxHashSet;

use super::context::Context;
use crate::eval::check::{OFFERED, Outcome, Verdict, is_same_text, run_examples};
use crate::grammar::{Inventory, Language, LegacyFont};
use crate::pipeline::Translator;
use crate::project::Project;

#[derive(clap::Args)]
pub struct Args {
    /// A pair, such as ary-arb [default: every pair and language]
    pair: Option<String>,
}

/// Failures, each told once however many pairs share its language.
#[derive(Default)]
struct Failures(FxHashSet<String>);

impl Failures {
    fn add(&mut self, failure: impl ToString) -> io::Result<()> {
        let failure = failure.to_string();
        if self.0.insert(failure.clone()) { writeln!(io::stdout(), "{failure}") } else { Ok(()) }
    }
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<()> {
    let mut failures = Failures::default();
    let checked = check(args.pair.as_deref(), context, &mut failures);
    // Before any closed pipe, which counts as success.
    let count = failures.0.len();
    ensure!(count == 0, "{count} {}", if count == 1 { "check failed" } else { "checks failed" });
    checked
}

fn check(only: Option<&str>, context: &Context, failures: &mut Failures) -> anyhow::Result<()> {
    let library = context.library()?;
    let (pairs, mut unpaired) =
        only.map_or_else(|| (library.pairs(), library.languages()), |pair| (vec![pair], Vec::new()));
    for name in pairs {
        match context.quiet_translator(&library, name) {
            Ok(translator) => {
                let pair = translator.pair();
                unpaired.retain(|&code| code != pair.source.code && code != pair.target.code);
                check_pair(&translator, failures)?;
                if let Some(project) = context.project()?.filter(|project| project.pair() == name) {
                    compare_confirmed(project, &translator)?;
                }
            }
            Err(error) if only.is_some() => return Err(error),
            Err(error) => failures.add(format!("{name}: {error:#}"))?,
        }
    }
    for name in library.fonts() {
        let mut diagnostics = Vec::new();
        LegacyFont::read(&library, name, &mut diagnostics)?;
        diagnostics.iter().try_for_each(|diagnostic| failures.add(diagnostic))?;
    }
    for code in unpaired {
        let mut diagnostics = Vec::new();
        if let Err(error) = Language::compile(&library, code, &mut Inventory::default(), &mut diagnostics) {
            failures.add(error)?;
        }
        diagnostics.iter().try_for_each(|diagnostic| failures.add(diagnostic))?;
    }
    Ok(())
}

fn check_pair(translator: &Translator, failures: &mut Failures) -> io::Result<()> {
    let pair = translator.pair();
    pair.diagnostics.iter().try_for_each(|diagnostic| failures.add(diagnostic))?;
    let outcomes = run_examples(translator);
    for outcome in &outcomes {
        match outcome.verdict {
            Verdict::Passed => {}
            Verdict::Overridden => {
                writeln!(io::stdout(), "{}", describe(outcome, "is overridden by the project"))?
            }
            Verdict::Failed => failures.add(describe(outcome, "fails"))?,
        }
    }
    let passed = outcomes.iter().filter(|outcome| outcome.verdict == Verdict::Passed).count();
    let (name, examples, faults) = (&pair.name, outcomes.len(), pair.diagnostics.len());
    writeln!(io::stdout(), "{name}: {passed} of {examples} examples pass; faulty lines: {faults}")
}

fn describe(Outcome { rule, example, found, .. }: &Outcome, verdict: &str) -> String {
    let among =
        if example.is_alternative { format!(" to be among the best {OFFERED}") } else { String::new() };
    format!(
        "{}: an example of `{}` {verdict}{among}\n  source    {}\n  expected  {}\n  found     {found}",
        example.location, rule.name, example.source, example.expected
    )
}

/// A segment is confirmed to overrule the engine, so a difference is no failure.
fn compare_confirmed(project: &Project, translator: &Translator) -> io::Result<()> {
    let (mut worker, folding) = (translator.worker(), translator.pair().target.folding());
    let matches = project.segments().iter().filter_map(|segment| {
        Some(is_same_text(segment.confirmed_translation()?, &worker.translate(&segment.source), folding))
    });
    let (same, all) = matches.fold((0, 0), |(same, all), is_same| (same + usize::from(is_same), all + 1));
    if all == 0 {
        return Ok(());
    }
    writeln!(io::stdout(), "{}: the engine agrees with {same} of {all} confirmed segments", project.pair())
}
