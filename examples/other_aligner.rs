//! Trains a pair with another program's word links in place of ours, and scores both on its test sets.
//!
//! `cargo run --release --example other_aligner -- PAIR CORPORA COMMAND…`. The command reads `source TAB target`
//! lines and writes a line of `0-0 1-2` links for each. Nothing is saved.

use std::io::{Seek, Write};
use std::path::Path;
use std::process::Command;
use std::sync::Arc;

use anyhow::{Context, Result};
use tarjuma::eval::quality::{Quality, translate_all};
use tarjuma::model::options::OptionTable;
use tarjuma::pipeline::{Models, Strategy};
use tarjuma::project::Data;
use tarjuma::train::align::{Link, SentencePair, Word};
use tarjuma::train::corpora::{Corpora, ParallelCorpus, files};
use tarjuma::train::train_with_aligner;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [pair, folder, command @ ..] = &arguments[..] else {
        anyhow::bail!("usage: other_aligner PAIR CORPORA COMMAND…")
    };
    let data = Data::Embedded;
    let shipped = data.translator(&data.library()?, pair, None)?;
    let models = Models { options: Vec::new(), ..shipped.models().clone() };
    let corpora = Corpora {
        monolingual: Vec::new(),
        source_text: Vec::new(),
        ..Corpora::read(Path::new(folder), shipped.pair())?
    };
    let aligner = |pairs: &[SentencePair]| Ok(links(command, pairs).expect("the aligner runs"));
    let trained =
        train_with_aligner(&shipped.with_models(models.clone()), corpora, &aligner, &Default::default())?;
    let options = vec![Arc::new(OptionTable::from_bytes(trained.options.context("no parallel text")?)?)];
    let other =
        shipped.with_models(Models { options, weights: trained.weights.unwrap_or_default(), ..models });
    for file in files(&Path::new(folder).join(pair).join("test"))? {
        let set = ParallelCorpus::read(&file)?;
        let (sources, references): (Vec<_>, Vec<_>) =
            set.pairs.into_iter().map(|pair| (pair.source, pair.target)).unzip();
        for strategy in [Strategy::Hybrid, Strategy::Statistical] {
            let [ours, theirs] = [&shipped, &other].map(|translator| {
                Quality::of(&references, &translate_all(&translator.with_strategy(strategy), &sources))
            });
            println!(
                "{} {strategy}: ours {:.1}, other {:.1}",
                set.name, ours?.chrf_plus_plus, theirs?.chrf_plus_plus
            );
        }
    }
    Ok(())
}

fn links(command: &[String], pairs: &[SentencePair]) -> Result<Vec<Vec<Link>>> {
    let mut text = tempfile::tempfile()?;
    let line = |words: &[Word]| {
        words.iter().map(|word| word.form.replace(char::is_whitespace, "_")).collect::<Vec<_>>().join(" ")
    };
    pairs.iter().try_for_each(|pair| writeln!(text, "{}\t{}", line(&pair.source), line(&pair.target)))?;
    text.rewind()?;
    let (program, arguments) = command.split_first().context("no command")?;
    let output = String::from_utf8(Command::new(program).args(arguments).stdin(text).output()?.stdout)?;
    let link = |text: &str| {
        text.split_once('-').and_then(|(source, target)| {
            Some(Link { source: source.parse().ok()?, target: target.parse().ok()? })
        })
    };
    let sorted = |line: &str| {
        line.split_whitespace()
            .filter_map(link)
            .collect::<std::collections::BTreeSet<_>>()
            .into_iter()
            .collect()
    };
    Ok(output.lines().map(sorted).collect())
}
