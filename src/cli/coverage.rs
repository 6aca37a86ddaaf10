//! `tarjuma coverage`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use super::context::Context;
use crate::eval::coverage::Coverage;
use crate::formats::input::Input;

#[derive(clap::Args)]
pub struct Args {
    /// A pair, such as ary-arb
    pair: String,
    /// Source text [default: standard input]
    file: Option<PathBuf>,
    /// Print the figures alone, which gives away no word of a test set
    #[arg(long)]
    summary: bool,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<()> {
    let input = Input::open(args.file.as_deref())?;
    let translator = context.translator(&args.pair)?;
    let (pair, mut worker, mut coverage) = (translator.pair(), translator.worker(), Coverage::default());
    for line in input {
        coverage.add(&worker.trace(&line?, 1));
    }

    let mut out = BufWriter::new(io::stdout().lock());
    let (words, unfired) = (coverage.words(), coverage.unfired_rules(pair));
    writeln!(out, "{:<30}{words:>9}", "Words")?;
    for (name, count) in [
        ("Known to the lexicons", coverage.listed),
        ("Known with the language model", coverage.listed + coverage.in_model_only),
        ("Foreign, passed through", coverage.foreign),
        ("Unknown", coverage.unknown()),
    ] {
        writeln!(out, "{name:<30}{count:>9} {:>6.2}%", 100.0 * count as f64 / words.max(1) as f64)?;
    }
    let rules = pair.tagger.len() + pair.transfer.len();
    writeln!(out, "{:<30}{:>9} of {rules}", "Rules fired", rules - unfired.len())?;
    if !args.summary {
        writeln!(out, "\nUnknown words")?;
        coverage.unknown_words().iter().try_for_each(|(word, count)| writeln!(out, "{count}\t{word}"))?;
        writeln!(out, "\nRules that never fired")?;
        unfired.iter().try_for_each(|rule| writeln!(out, "{}\t{}", rule.name, rule.location))?;
    }
    Ok(out.flush()?)
}
