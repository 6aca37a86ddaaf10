//! `tarjuma translate`.

use std::fmt::Write as _;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;

use super::context::Context;
use super::stream::{Line, answer_lines};
use crate::formats::input::{Input, is_gzipped};
use crate::formats::output::write_atomically;
use crate::pipeline::{Component, Strategy};

#[derive(clap::Args)]
pub struct Args {
    /// A pair, such as ary-arb
    pair: String,
    /// The text, a sentence or paragraph a line [default: standard input]
    file: Option<PathBuf>,
    /// Write to this file, whole or not at all. It may be the input
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Give up to K candidates a line, as line number, text, total score and LM score
    #[arg(long, value_name = "K")]
    nbest: Option<NonZeroUsize>,
    /// The text is typed in this legacy font, such as krutidev
    #[arg(long, value_name = "NAME")]
    from: Option<String>,
    /// hybrid, rules, direct or statistical
    #[arg(long, value_name = "S", default_value_t)]
    strategy: Strategy,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<()> {
    let input = Input::open(args.file.as_deref())?;
    let translator = &*Box::leak(Box::new(context.translator(&args.pair)?.with_strategy(args.strategy)));
    let confirmed = &*Box::leak(Box::new(context.confirmed(&args.pair)?));
    let rules = &translator.pair().source.manifest.sentences;
    let font = &*Box::leak(Box::new(context.font(args.from.as_deref(), &translator.pair().source)?));
    let input = if font.is_some() { input.or_windows_1252() } else { input };
    let start = move || {
        let (mut worker, mut text) = (translator.worker(), String::new());
        move |line: Line, out: &mut String| {
            let converted = font.as_ref().map(|font| font.convert(line.text));
            let line = Line { text: converted.as_deref().unwrap_or(line.text), ..line };
            // A confirmed translation may hold line breaks, and the source may hold tabs.
            if let Some(count) = args.nbest {
                for found in confirmed.candidates(line.text, rules, &mut worker, count.get()) {
                    let (text, lm) =
                        (found.text.replace(['\t', '\r', '\n'], " "), found.scores[Component::LanguageModel]);
                    writeln!(out, "{}\t{text}\t{:.4}\t{lm:.4}", line.number, found.total)?;
                }
            } else {
                text.clear();
                confirmed.translate_into(line.text, rules, &mut worker, &mut text);
                writeln!(out, "{}", text.replace(['\r', '\n'], " "))?;
            }
            Ok(())
        }
    };
    match args.output.filter(|path| path != Path::new("-")) {
        Some(path) => write_file(&path, |mut out| answer_lines(input, &mut out, start)),
        None => answer_lines(input, &mut io::stdout().lock(), start),
    }
}

fn write_file(path: &Path, write: impl FnOnce(&mut dyn Write) -> anyhow::Result<()>) -> anyhow::Result<()> {
    let mut bad_input = None;
    let write = |out: &mut dyn Write| {
        write(out).map_err(|error| {
            error.downcast().unwrap_or_else(|error| {
                bad_input = Some(error);
                io::ErrorKind::InvalidInput.into()
            })
        })
    };
    let written = write_atomically(path, |out| {
        if !is_gzipped(path) {
            return write(out);
        }
        let mut zipped = GzEncoder::new(out, Compression::default());
        write(&mut zipped).and_then(|()| zipped.try_finish())
    });
    bad_input.map_or(written.map_err(Into::into), Err)
}
