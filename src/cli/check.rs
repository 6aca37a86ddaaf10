//! `tarjuma check`: faulty lines, entries and rules that can never work, and failing examples and tests.

use std::io::{self, Write};

use anyhow::{Context as _, ensure};
use rustc_hash::FxHashSet;

use super::context::Context;
use crate::eval::batch::Meter;
use crate::eval::check::{OFFERED, Outcome, Verdict, is_same_text, run_examples};
use crate::eval::impact::{Baseline, TestResult, Version};
use crate::eval::lint::lint;
use crate::eval::suite::Standing;
use crate::grammar::{Inventory, Language, LegacyFont};
use crate::pipeline::Translator;
use crate::project::{Project, TestChange};

#[derive(clap::Args)]
pub struct Args {
    /// A pair, such as ary-arb [default: every pair and language]
    pair: Option<String>,
    /// Make the project expect what each of its pair's tests now gives, except results that were rejected
    #[arg(long)]
    accept: bool,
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
    if args.accept {
        accept(context)?;
    }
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
                let parses = context.project()?.map(Project::amended_parses).unwrap_or_default();
                let translator = translator.with_amended_parses(parses).into();
                let version = Version { library: library.clone(), translator };
                let (translator, pair) = (&version.translator, version.translator.pair());
                unpaired.retain(|&code| code != pair.source.code && code != pair.target.code);
                check_pair(translator, failures)?;
                check_tests(&version, failures)?;
                if let Some(project) = context.project()?.filter(|project| project.pair() == name) {
                    compare_confirmed(project, translator)?;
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
    let findings = lint(translator);
    findings.faults.iter().try_for_each(|fault| failures.add(fault))?;
    findings.notes.iter().try_for_each(|note| writeln!(io::stdout(), "note: {note}"))?;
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

fn check_tests(version: &Version, failures: &mut Failures) -> io::Result<()> {
    let suite = version.suite();
    suite.faults.iter().try_for_each(|fault| failures.add(fault))?;
    let results = Baseline::new(version.clone()).run(&suite, &Meter::default());
    for TestResult { listed, found, standing } in &results {
        let verdict = match standing {
            Standing::Passes => continue,
            Standing::Differs => "differs",
            Standing::Rejected => "still gives the result that was rejected",
        };
        failures.add(format!(
            "{}: a test {verdict}\n  source    {}\n  expected  {}\n  found     {found}",
            listed.location, listed.test.source, listed.test.expected
        ))?;
    }
    if results.is_empty() {
        return Ok(());
    }
    let passed = results.iter().filter(|result| result.standing == Standing::Passes).count();
    writeln!(io::stdout(), "{}: {passed} of {} tests pass", version.translator.pair().name, results.len())
}

fn accept(context: &Context) -> anyhow::Result<()> {
    let folder = context.project_folder().context("--accept writes to a project; give one with --project")?;
    let mut project = Project::open(folder, context.data())?;
    let version = Version { library: project.library().clone(), translator: project.translator()?.into() };
    let results = Baseline::new(version).run(&project.suite(), &Meter::default());
    let differing = results.iter().filter(|result| result.standing == Standing::Differs);
    let changes: Vec<_> =
        differing.map(|it| TestChange::putting(it.listed.test.accepting(&it.found))).collect();
    project.change_tests(&changes)?;
    eprintln!("Results accepted: {}", changes.len());
    Ok(())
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
