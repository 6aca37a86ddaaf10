//! `tarjuma replay`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::bail;

use super::context::Context;
use super::strategy::StrategyArgs;
use crate::formats::input::Input;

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
    let (mut input, mut line) = (Input::open(args.file.as_deref())?, String::new());
    let mut translator = args.strategy.apply(&context.taught_translator(&args.pair)?)?;
    let mut memory = context.memory(translator.pair())?;
    while input.read_line(&mut line)? {
        let mut cells = line.split('\t');
        let (source, reference) = match (cells.next().unwrap_or_default(), cells.next()) {
            (source, None) if !source.trim().is_empty() => bail!(
                "{}:{}: this line has no tab; write the source, a tab and the reference",
                input.name(),
                input.line_number()
            ),
            (source, reference) => (source, reference.unwrap_or_default().trim()),
        };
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
