//! `tarjuma train`.

use std::path::PathBuf;

use anyhow::Context as _;

use super::context::Context;
use super::progress::{Log, with_bar};
use crate::project::Training;
use crate::train::Part;
use crate::train::corpora::CorpusFiles;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("text").required(true).multiple(true).args(["corpora", "parallel", "sides", "mono", "tune"]))]
pub struct Args {
    /// A pair, such as ary-arb; or a language, such as eng, for its tagger and parser
    pair: String,
    /// A folder laid out as docs/training.md says
    #[arg(long, value_name = "DIR")]
    corpora: Option<PathBuf>,
    /// Parallel text: source, tab, translation
    #[arg(long, value_name = "FILE")]
    parallel: Vec<PathBuf>,
    /// Parallel text in two files whose lines correspond
    #[arg(long, num_args = 2, value_names = ["SOURCE", "TARGET"])]
    sides: Vec<PathBuf>,
    /// Text in the target language, for a new language model
    #[arg(long, value_name = "FILE")]
    mono: Vec<PathBuf>,
    /// Parallel text to tune the weights on
    #[arg(long, value_name = "FILE")]
    tune: Vec<PathBuf>,
    /// Train just this, and leave the other models as they are
    #[arg(long, value_name = "PART", value_delimiter = ',')]
    only: Vec<Part>,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<()> {
    let Args { pair, corpora, parallel, sides, mono, tune, only } = args;
    let sides = sides.as_chunks().0.to_vec();
    let files = CorpusFiles { folder: corpora, parallel, sides, monolingual: mono, tuning: tune };
    let data = context.data();
    let project = context.project_folder();
    // In a checkout, the models that are rebuilt are the checkout's own.
    let here = crate::project::Data::Checkout(".".into());
    let is_in_checkout = std::path::Path::new("assets/models").is_dir()
        && ["lexicons/pairs", "lexicons/languages"]
            .iter()
            .any(|folder| std::path::Path::new(folder).join(&pair).is_dir());
    let data = if matches!(data, crate::project::Data::Embedded) && project.is_none() && is_in_checkout {
        here
    } else {
        data
    };
    let training = Training::new(&data, project)
        .context("there is nowhere to put the models; name a project with --project DIR")?
        .only(&only);
    let library = if project.is_some() { context.library()? } else { data.library()? };
    let is_language = library.languages().contains(&pair.as_str());
    anyhow::ensure!(
        !is_language || files.folder.is_some(),
        "a parser learns from treebanks; name their folder with --corpora DIR"
    );

    let outcome = with_bar(Log::EachStep, |progress| match &files.folder {
        Some(corpora) if is_language => training.run_syntax(&library, &pair, corpora, progress),
        _ => training.run(&library, &pair, &files, progress),
    });
    outcome?.iter().for_each(|line| eprintln!("{line}"));
    Ok(())
}
