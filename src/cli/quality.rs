//! `tarjuma quality`: the table of scores for every pair, set and strategy.

use std::io::Write;
use std::path::PathBuf;

use super::context::Context;
use crate::eval::quality::{Quality, translate_all};
use crate::pipeline::Strategy;
use crate::train::corpora::{ParallelCorpus, files};

#[derive(clap::Args)]
pub struct Args {
    /// One pair [default: every pair that has sets]
    pair: Option<String>,
    /// A folder with sets under PAIR/test or PAIR/tune
    #[arg(long, value_name = "DIR")]
    corpora: PathBuf,
    /// Which sets to score
    #[arg(long, value_parser = ["test", "tune"], default_value = "test")]
    sets: String,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<()> {
    let library = context.library()?;
    let pairs = args.pair.as_deref().map_or_else(|| library.pairs(), |pair| vec![pair]);
    let strategies: Vec<_> = Strategy::ALL.into_iter().filter(|it| it.weighed_as() == *it).collect();
    let mut rows = Vec::new();
    for pair in pairs {
        let translator = context.translator(pair)?;
        for file in files(&args.corpora.join(pair).join(&args.sets))? {
            let set = ParallelCorpus::read(&file)?;
            let (sources, references): (Vec<_>, Vec<_>) =
                set.pairs.into_iter().map(|pair| (pair.source, pair.target)).unzip();
            let outputs = strategies.iter().map(|&strategy| {
                let translator = translator.with_strategy(strategy);
                translator.missing_model().is_none().then(|| translate_all(&translator, &sources))
            });
            let outputs: Vec<_> = outputs.collect();
            let mut row = format!("| {pair} | {} |", set.name);
            for output in [Some(&sources)].into_iter().chain(outputs.iter().map(Option::as_ref)) {
                let Some(output) = output else {
                    row += " no model |";
                    continue;
                };
                let Quality { chrf_plus_plus, bleu, length_ratio } = Quality::of(&references, output)?;
                row += &format!(" {chrf_plus_plus:.1} ({bleu:.1}, {length_ratio:.2}) |");
            }
            rows.push(row);
        }
    }
    anyhow::ensure!(
        !rows.is_empty(),
        "{} has no PAIR/{} folder with sets in it",
        args.corpora.display(),
        args.sets
    );
    let mut out = std::io::stdout().lock();
    writeln!(out, "chrF++ (BLEU, length against the references)\n")?;
    writeln!(
        out,
        "| Pair | Set | source copied | {} |",
        strategies.iter().map(|it| it.name()).collect::<Vec<_>>().join(" | ")
    )?;
    writeln!(out, "|{}\n{}", "---|".repeat(3 + strategies.len()), rows.join("\n"))?;
    Ok(())
}
