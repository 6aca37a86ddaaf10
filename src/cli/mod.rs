//! The command line: one file a command.

mod align;
mod context;
mod lm;
mod score;
mod tokenise;
mod translate;

use std::io;
use std::num::NonZeroUsize;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

#[derive(Parser)]
#[command(version, about)]
struct Cli {
    /// How many threads to work on [default: one for each core]
    #[arg(long, global = true, value_name = "N")]
    threads: Option<NonZeroUsize>,

    #[command(flatten)]
    context: context::Context,

    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Translate text, line for line
    Translate(translate::Args),
    /// Split text into the sentences and words that a language model is built from
    Tokenise(tokenise::Args),
    /// Link the words of sentences to those of their translations
    Align(align::Args),
    /// Build or query an n-gram language model
    Lm(lm::Args),
    /// Score a translation against a reference: BLEU, chrF, TER, METEOR and NIST
    Score(score::Args),
}

pub fn main() -> ExitCode {
    match run(Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(cli: Cli) -> anyhow::Result<()> {
    if let Some(threads) = cli.threads {
        rayon::ThreadPoolBuilder::new().num_threads(threads.get()).build_global()?;
    }
    match cli.command {
        Command::Translate(args) => translate::run(args, &cli.context),
        Command::Tokenise(args) => tokenise::run(args, &cli.context),
        Command::Align(args) => align::run(args, &cli.context),
        Command::Lm(args) => lm::run(args),
        Command::Score(args) => score::run(args),
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .chain()
        .filter_map(|cause| cause.downcast_ref::<io::Error>())
        .any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
