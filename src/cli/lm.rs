//! `tarjuma lm`: building and querying n-gram language models.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::{Subcommand, value_parser};

use crate::formats::arpa;
use crate::formats::input::Input;
use crate::formats::output::write_atomically;
use crate::model::lm::{LanguageModel, MAX_ORDER, Precision, SentenceScorer};
use crate::train::lm::{Corpus, Options, estimate};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// Estimate a Kneser-Ney model from tokenised text
    Build(Build),
    /// Print the log10 probability of each tokenised line
    Score(Score),
}

#[derive(clap::Args)]
struct Build {
    /// One sentence a line, with spaces between tokens [default: standard input]
    text: Option<PathBuf>,

    /// The length of the longest n-grams
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u8).range(1..=MAX_ORDER as i64))]
    order: u8,

    /// Where to write the model: ARPA if the name ends in .arpa, else the binary form
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,

    /// Quantise, and prune until the binary form fits in this many million bytes
    #[arg(long, value_name = "MB", value_parser = megabytes)]
    max_mb: Option<usize>,

    /// Store the binary form's weights in 8 bits
    #[arg(long, alias = "quantize")]
    quantise: bool,

    /// Drop n-grams of two or more words that occur fewer times
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_count: u32,

    /// Drop words that occur fewer times [default: 1, or 2 if the model is over --max-mb]
    #[arg(long, value_name = "N")]
    min_word_count: Option<u32>,
}

#[derive(clap::Args)]
struct Score {
    /// An ARPA file, gzipped or not, or a binary model
    model: PathBuf,

    /// One sentence a line, with spaces between tokens [default: standard input]
    file: Option<PathBuf>,

    /// Afterwards, report perplexity and unknown words on standard error
    #[arg(long)]
    summary: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    match args.action {
        Action::Build(args) => build(&args),
        Action::Score(args) => score(&args),
    }
}

fn megabytes(text: &str) -> Result<usize, &'static str> {
    let size = text.parse::<f64>().ok().filter(|&size| size > 0.0);
    size.map(|size| (size * 1e6) as usize).ok_or("give a number above zero, such as 10 or 0.5")
}

fn is_arpa(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("arpa"))
}

fn build(args: &Build) -> anyhow::Result<()> {
    let mut input = Input::open(args.text.as_deref())?;
    let (mut corpus, mut line) = (Corpus::default(), String::new());
    while input.read_line(&mut line)? {
        corpus.add_line(&line);
    }
    let options = Options {
        order: args.order.into(),
        precision: if args.quantise || args.max_mb.is_some() {
            Precision::Quantised
        } else {
            Precision::Exact
        },
        max_bytes: args.max_mb,
        min_count: args.min_count,
        min_word_count: args.min_word_count,
    };
    let built =
        estimate(corpus, &options).with_context(|| format!("cannot build a model of {}", input.name()))?;
    built.notes.iter().for_each(|note| eprintln!("note: {note}"));
    if is_arpa(&args.output) {
        if args.quantise {
            eprintln!("note: ARPA files are not quantised; choose another extension for the binary form");
        }
        write_atomically(&args.output, |out| arpa::write(&built.model, out))?;
    } else {
        write_atomically(&args.output, |out| out.write_all(&built.to_binary()))?;
    }
    let sizes =
        (1..).zip(&built.model.ngrams).map(|(order, ngrams)| format!("{} {order}-grams", ngrams.len()));
    eprintln!("wrote {}: {}", args.output.display(), sizes.collect::<Vec<_>>().join(", "));
    Ok(())
}

fn score(args: &Score) -> anyhow::Result<()> {
    let mut input = Input::open(args.file.as_deref())?;
    let model = LanguageModel::open(&args.model)?;
    let mut out = BufWriter::new(io::stdout().lock());
    let (mut line, mut scorer) = (String::new(), SentenceScorer::new(&model));
    let (mut total, mut tokens, mut unknown) = (0.0, 0, 0);
    loop {
        // Lines before a bad one are still scored.
        let more = input.read_line(&mut line);
        if let Ok(true) = more {
            scorer.push(line.split_ascii_whitespace());
        }
        let must_answer = !matches!(more, Ok(true)) || !input.has_line_ready();
        if must_answer || scorer.is_full() {
            for sentence in scorer.drain() {
                writeln!(out, "{:.6}", sentence.log10)?;
                total += sentence.log10;
                tokens += sentence.tokens;
                unknown += sentence.unknown;
            }
        }
        if must_answer {
            out.flush()?;
        }
        if !more? {
            break;
        }
    }
    if args.summary {
        let perplexity = 10f64.powf(-total / tokens.max(1) as f64);
        eprintln!("perplexity {perplexity:.2} over {tokens} tokens, of which {unknown} are unknown");
    }
    Ok(())
}
