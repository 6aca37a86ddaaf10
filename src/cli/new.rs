//! `tarjuma new`: start a project.

use std::path::PathBuf;

use super::context::Context;
use crate::project::{NewPair, Project};
use crate::text::WritingSystem;

#[derive(clap::Args)]
pub struct Args {
    /// The folder for the project. No file in it is overwritten
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// A built-in pair such as ary-arb, or the two language codes of a new one
    #[arg(long)]
    pair: String,
    /// The Unicode name of the script of a source language that is not built in, such as Greek
    #[arg(long, value_name = "SCRIPT", default_value = "Latin")]
    source_script: WritingSystem,
    /// Likewise for the target language
    #[arg(long, value_name = "SCRIPT", default_value = "Latin")]
    target_script: WritingSystem,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<()> {
    let (folder, pair, data) = (&args.folder, &args.pair, context.data());
    if data.library()?.pairs().contains(&pair.as_str()) {
        Project::create(folder, pair, data)?;
        eprintln!("Made a project on {pair} in {}", folder.display());
    } else {
        let scripts = [args.source_script, args.target_script];
        Project::create_for_new_pair(folder, NewPair { name: pair.clone(), scripts }, data)?;
        eprintln!(
            "{pair} is not built in, so {} holds a skeleton for it, with placeholder words to replace",
            folder.join("lexicons").display()
        );
    }
    Ok(())
}
