//! The command line: one file a command.

/// Takes the place of the standard one, which panics when nobody reads standard error any more.
macro_rules! eprintln {
    ($($message:tt)*) => {{
        use std::io::Write as _;
        let _ = writeln!(std::io::stderr(), $($message)*);
    }};
}

mod align;
mod analyse;
mod check;
mod completions;
mod context;
mod coverage;
mod dict;
mod generate;
mod lm;
mod memory;
mod merge;
mod new;
mod pairs;
mod parse;
mod progress;
mod quality;
mod replay;
mod score;
mod strategy;
mod stream;
mod tag;
mod tokenise;
mod trace;
mod train;
mod translate;
mod window;

use std::io;
use std::num::NonZeroUsize;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::formats::output::OutputError;

#[derive(Parser)]
#[command(version, about)]
struct Cli {
    /// How many threads to work on [default: one for each core]
    #[arg(long, global = true, value_name = "N")]
    threads: Option<NonZeroUsize>,

    #[command(flatten)]
    context: context::Context,

    #[command(flatten)]
    window: window::Args,

    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Translate text line for line, or a document
    Translate(translate::Args),
    /// Show every stage of one translation
    Trace(trace::Args),
    /// List the readings of words: word, lemma, part of speech and features
    Analyse(analyse::Args),
    /// Inflect lemmas: the reverse of analyse
    Generate(generate::Args),
    /// Tag and parse text, and print it as CoNLL-U
    Parse(parse::Args),
    /// Tag a language that has no treebank, by the vote of three taggers
    Tag(tag::Args),
    /// List the language pairs, with their sizes
    Pairs,
    /// Start a project, on a built-in pair or a new one
    New(new::Args),
    /// Import, export and search a project's dictionary, and list the words that it lacks
    Dict(dict::Args),
    /// Merge two versions of a project's table or segments, as git's merge driver
    Merge(merge::Args),
    /// Import, export, attach and search a project's translation memory
    Memory(memory::Args),
    /// Translate each line, then learn its reference as a post-edit. Saves nothing
    Replay(replay::Args),
    /// Lint the lexicons, and run the rules' examples and the tests
    Check(check::Args),
    /// Find the unknown words of a text, and the rules that it never fires
    Coverage(coverage::Args),
    /// Split text into the sentences and words that a language model is built from
    Tokenise(tokenise::Args),
    /// Link the words of sentences to those of their translations
    Align(align::Args),
    /// Rebuild and tune a pair's models, or a language's parser, from corpora
    Train(train::Args),
    /// Score every pair and strategy on test sets
    Quality(quality::Args),
    /// Build or query an n-gram language model
    Lm(lm::Args),
    /// Score a translation against a reference: BLEU, chrF, TER, METEOR and NIST
    Score(score::Args),
    /// Print a script that completes commands and options in a shell
    Completions(completions::Args),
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
    let Some(command) = cli.command else { return window::run(cli.window, &cli.context) };
    cli.window.refuse_beside_a_command();
    match command {
        Command::Translate(args) => translate::run(args, &cli.context),
        Command::Trace(args) => trace::run(args, &cli.context),
        Command::Analyse(args) => analyse::run(args, &cli.context),
        Command::Generate(args) => generate::run(args, &cli.context),
        Command::Parse(args) => parse::run(args, &cli.context),
        Command::Tag(args) => tag::run(args, &cli.context),
        Command::New(args) => new::run(args, &cli.context),
        Command::Dict(args) => dict::run(args, &cli.context),
        Command::Merge(args) => merge::run(args),
        Command::Memory(args) => memory::run(args, &cli.context),
        Command::Replay(args) => replay::run(args, &cli.context),
        Command::Check(args) => check::run(args, &cli.context),
        Command::Coverage(args) => coverage::run(args, &cli.context),
        Command::Pairs => pairs::run(&cli.context),
        Command::Tokenise(args) => tokenise::run(args, &cli.context),
        Command::Align(args) => align::run(args, &cli.context),
        Command::Train(args) => train::run(args, &cli.context),
        Command::Quality(args) => quality::run(args, &cli.context),
        Command::Lm(args) => lm::run(args),
        Command::Completions(args) => completions::run(args),
        Command::Score(args) => score::run(args, &cli.context),
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .chain()
        .filter_map(|cause| cause.downcast_ref().or_else(|| cause.downcast_ref().map(OutputError::cause)))
        .any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
