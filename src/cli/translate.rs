//! `tarjuma translate`.

use std::io::Write;
use std::path::PathBuf;

use super::context::Context;
use crate::formats::input::Input;

#[derive(clap::Args)]
pub struct Args {
    /// A pair, such as ary-arb
    pair: String,
    /// The text, a sentence or paragraph a line [default: standard input]
    file: Option<PathBuf>,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<()> {
    let translator = context.translator(&args.pair)?;
    let (mut worker, mut output) = (translator.worker(), std::io::BufWriter::new(std::io::stdout().lock()));
    for line in Input::open(args.file.as_deref())? {
        writeln!(output, "{}", worker.translate(&line?))?;
    }
    Ok(output.flush()?)
}
