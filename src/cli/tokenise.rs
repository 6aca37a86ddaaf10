//! `tarjuma tokenise`: text as a language model is built from it.

use std::io::{BufWriter, Write};
use std::path::PathBuf;

use super::context::{Context, warn};
use crate::formats::input::Input;
use crate::grammar::{Inventory, Language};

#[derive(clap::Args)]
pub struct Args {
    /// A language, such as arb
    language: String,
    /// The text [default: standard input]
    file: Option<PathBuf>,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<()> {
    let mut diagnostics = Vec::new();
    let language =
        Language::compile(&context.library()?, &args.language, &mut Inventory::default(), &mut diagnostics)?;
    warn(&diagnostics);
    let mut output = BufWriter::new(std::io::stdout().lock());
    for line in Input::open(args.file.as_deref())? {
        for sentence in language.manifest.sentences.split(&line?) {
            writeln!(output, "{}", language.model_line(sentence))?;
        }
    }
    Ok(output.flush()?)
}
