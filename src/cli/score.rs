//! `tarjuma score`: how close a translation is to its reference.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Context as _;

use super::context::Context;
use crate::eval::metrics::{Corpus, MeteorStage, Scores, Stemmer};
use crate::formats::input::Input;

#[derive(clap::Args)]
pub struct Args {
    /// The reference translation, a segment a line
    #[arg(value_name = "REF")]
    reference: PathBuf,

    /// The translation to score, line for line [default: standard input]
    #[arg(value_name = "HYP")]
    hypothesis: Option<PathBuf>,

    /// The language of both, so that METEOR also matches forms of one lemma
    #[arg(long, value_name = "LANG")]
    language: Option<String>,

    /// Print one JSON object, with unrounded scores
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<()> {
    let inflector = args.language.map(|code| context.inflector(&code)).transpose()?;
    let stemmer = inflector.map(|inflector| |word: &str| inflector.likeliest_lemma(word).map(String::from));
    let mut reference = Input::open(Some(&args.reference))?;
    let mut hypothesis = Input::open(args.hypothesis.as_deref())?;
    let references = reference.by_ref().collect::<Result<Vec<_>, _>>()?;
    let hypotheses = hypothesis.by_ref().collect::<Result<Vec<_>, _>>()?;
    let scores = Corpus::new(
        without_blank_surplus(&references, hypotheses.len()),
        without_blank_surplus(&hypotheses, references.len()),
    )
    .with_context(|| format!("cannot score {} against {}", hypothesis.name(), reference.name()))?
    .scores(stemmer.as_ref().map(|stemmer| stemmer as Stemmer));

    let mut out = io::stdout().lock();
    if args.json {
        writeln!(out, "{}", serde_json::to_string(&scores)?)?;
    } else {
        write_table(&mut out, &scores)?;
    }
    Ok(())
}

/// Editors leave blank lines at the end of a file. Anywhere else, a blank line is a segment.
fn without_blank_surplus(lines: &[String], expected: usize) -> &[String] {
    match lines.split_at_checked(expected) {
        Some((paired, surplus)) if surplus.iter().all(|line| line.trim().is_empty()) => paired,
        _ => lines,
    }
}

fn write_table(out: &mut impl Write, scores: &Scores) -> io::Result<()> {
    let stemmed = scores.meteor_stages.contains(&MeteorStage::Stem);
    for (name, value, note) in [
        ("BLEU", scores.bleu, ""),
        ("chrF", scores.chrf, ""),
        ("chrF++", scores.chrf_plus_plus, ""),
        ("TER", scores.ter, "  lower is better"),
        ("METEOR", scores.meteor, if stemmed { "  exact and stem matches" } else { "  exact matches only" }),
        ("NIST", scores.nist, ""),
        ("Word precision", scores.precision, ""),
        ("Word recall", scores.recall, ""),
        ("Length ratio", scores.length_ratio, "  translation over reference, in characters"),
    ] {
        writeln!(out, "{name:<14} {value:>6.2}{note}")?;
    }
    Ok(())
}
