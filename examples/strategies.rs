//! The figures of `docs/strategies.md` for one pair: `cargo run --release --example strategies -- PAIR SET…`.
//!
//! Run it in a checkout, whose lexicons and models it reads. A set is source, tab, reference.

use std::path::Path;
use std::time::Instant;

use anyhow::Context;
use tarjuma::eval::endings::EndingRepairs;
use tarjuma::eval::quality::Quality;
use tarjuma::pipeline::{Strategy, Translator};
use tarjuma::project::Data;
use tarjuma::train::corpora::ParallelCorpus;

const VARIANTS: [&str; 7] = [
    "none",
    "reorderings",
    "gaps",
    "lattice",
    "classifier",
    "lattice,classifier",
    "reorderings,gaps,lattice",
];

fn main() -> anyhow::Result<()> {
    let (mut arguments, data) = (std::env::args().skip(1), Data::Checkout(".".into()));
    let pair = arguments.next().context("name a pair, and then its sets")?;
    let translator = data.translator(&data.library()?, &pair, None)?;
    let (mut sources, mut references) = (Vec::new(), Vec::new());
    for set in arguments {
        for pair in ParallelCorpus::read(Path::new(&set))?.pairs {
            sources.push(pair.source);
            references.push(pair.target);
        }
    }
    let words: usize = sources.iter().map(|source| source.split_whitespace().count()).sum();
    let row = |name: &str, translator: Translator| {
        if translator.missing_model().is_none() {
            let (mut worker, start) = (translator.worker(), Instant::now());
            let output: Vec<_> = sources.iter().map(|source| worker.translate(source)).collect();
            let speed = words as f64 / start.elapsed().as_secs_f64();
            let Quality { chrf_plus_plus, bleu, .. } = Quality::of(&references, &output)?;
            println!("| {name} | {chrf_plus_plus:.2} ({bleu:.2}) | {speed:.0} |");
        }
        anyhow::Ok(())
    };
    println!("| Strategy | chrF++ (BLEU) | Words a second |\n|---|---|---|");
    for strategy in [Strategy::Hybrid, Strategy::Factored] {
        row(strategy.name(), translator.with_strategy(strategy))?;
    }
    for variants in VARIANTS {
        let two_step = translator.with_strategy(Strategy::TwoStep);
        row(
            &format!("two-step: {variants}"),
            two_step.with_variants(variants.parse().map_err(anyhow::Error::msg)?),
        )?;
    }
    let Some(chosen) = translator.pair().manifest.corrects_endings else { return Ok(()) };
    println!("\n| Least odds | Restored | Spoiled |\n|---|---|---|");
    for least_odds in [0.0, chosen - 0.5, chosen, chosen + 0.5] {
        let EndingRepairs { words, spoiled, corruptions, restored } =
            EndingRepairs::of(&translator, &references, least_odds).context("the pair has no classifier")?;
        let share = |part: usize, all: usize| format!("{:.1}% of {all}", 100.0 * part as f64 / all as f64);
        println!("| {least_odds:.1} | {} | {} |", share(restored, corruptions), share(spoiled, words));
    }
    Ok(())
}
