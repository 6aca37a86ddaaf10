//! `tarjuma replay`.

use std::io::{self, Write};
use std::path::PathBuf;

use super::context::Context;
use super::strategy::StrategyArgs;
use crate::formats::input::Input;
use crate::formats::parallel;

#[derive(clap::Args)]
pub struct Args {
    /// A pair, such as eng-hin
    pair: String,
    /// A source, a tab and its reference on each line, in the order of the text [default: standard input]
    file: Option<PathBuf>,
    #[command(flatten)]
    strategy: StrategyArgs,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<()> {
    let input = Input::open(args.file.as_deref())?;
    let mut translator = args.strategy.apply(&context.taught_translator(&args.pair)?)?;
    let mut memory = context.memory(translator.pair())?;
    for pair in parallel::read(input) {
        let [source, reference] = &pair?;
        let reference = reference.trim();
        let mut translation = String::new();
        memory.translate_into(source, &mut translator.worker(), &mut translation);
        writeln!(io::stdout(), "{}", translation.replace(['\r', '\n'], " "))?;
        if !source.trim().is_empty() && !reference.is_empty() {
            memory.confirm(source.trim(), reference);
            translator = translator.having_learned_also(source, reference);
        }
    }
    Ok(())
}
