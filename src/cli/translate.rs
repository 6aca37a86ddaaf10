//! `tarjuma translate`.

use std::fmt::Write as _;
use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use rayon::prelude::*;

use super::context::Context;
use super::strategy::StrategyArgs;
use super::stream::{Line, answer_lines};
use crate::formats::document::{
    Document, DocumentError, Format, Languages, Options, Segment, State, Translation, read_bytes,
};
use crate::formats::input::Input;
use crate::formats::output::{refuse_to_replace, write_as_named};
use crate::memory::{Basis, Suggestion};
use crate::pipeline::{Component, Worker, engine_text};

const SEGMENTS_AT_ONCE: usize = 32;

#[derive(clap::Args)]
pub struct Args {
    /// A pair, such as ary-arb
    pair: String,
    /// A document, or plain text with a sentence or paragraph a line [default: standard input]
    file: Option<PathBuf>,
    /// Write to this file, whole or not at all
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Give up to K candidates a line, as line number, text, total score and LM score
    #[arg(long, value_name = "K")]
    nbest: Option<NonZeroUsize>,
    /// The text is typed in this legacy font, such as krutidev
    #[arg(long, value_name = "NAME")]
    from: Option<String>,
    #[command(flatten)]
    strategy: StrategyArgs,
    /// Read the input as txt, docx, xliff, srt, vtt, po, html, md or csv [default: by its extension]
    #[arg(long, value_name = "EXT")]
    format: Option<Format>,
    /// The column of a CSV to translate: its heading, or its number from 1 [default: the one with most text]
    #[arg(long, value_name = "NAME")]
    column: Option<String>,
    /// In XLIFF and PO, mark new translations as done, and not as needing review
    #[arg(long)]
    confirm: bool,
}

pub fn run(mut args: Args, context: &Context) -> anyhow::Result<()> {
    args.file = args.file.filter(|path| path != Path::new("-"));
    args.output = args.output.filter(|path| path != Path::new("-"));
    if let Some(output) = &args.output {
        refuse_to_replace(args.file.as_deref().unwrap_or(Path::new("/dev/stdin")), output)?;
    }
    let name = args.file.as_ref().map_or("standard input".into(), |path| path.display().to_string());
    if args.format.is_none() {
        Format::refuse_unsupported(&name)?;
    }
    let implied = if args.column.is_some() { Format::Csv } else { Format::of(&name) };
    match args.format.unwrap_or(implied) {
        Format::Text => translate_lines(args, context),
        format => translate_document(&name, format, args, context),
    }
}

fn translate_document(name: &str, format: Format, args: Args, context: &Context) -> anyhow::Result<()> {
    ensure!(args.nbest.is_none(), "--nbest is for plain text; leave it out, or add --format txt");
    let shows_zip = format == Format::Docx && args.output.is_none() && io::stdout().is_terminal();
    ensure!(!shows_zip, "a DOCX cannot be shown in a terminal; name a file with -o");
    let bytes = read_bytes(args.file.as_deref().unwrap_or(Path::new("-")))?;
    let languages = Languages::read(&context.library()?, &args.pair)?;
    let options = Options { format: Some(format), column: args.column };
    let document = match Document::open(name, &bytes, &languages, &options) {
        Err(error @ DocumentError::WhichColumn { .. }) => bail!("{error} (with --column)"),
        opened => opened?,
    };
    document.notices().iter().for_each(|notice| eprintln!("note: {notice}"));
    let translator = args.strategy.apply(&context.taught_translator(&args.pair)?)?;
    let (memory, font) =
        (context.memory(translator.pair())?, context.font(args.from.as_deref(), &translator.pair().source)?);
    let translate = |worker: &mut Worker, segment: &Segment| {
        let converted = font.as_ref().map(|font| segment.source.map_text(|text| font.convert(text)));
        let source = converted.as_ref().unwrap_or(&segment.source);
        let Suggestion { text, basis } = memory.suggest(source, worker);
        let is_done = args.confirm || basis == Basis::Confirmed;
        Translation { text, state: if is_done { State::Confirmed } else { State::Draft } }
    };
    let crew = translator.crew();
    let translate_some = |worker: &mut Worker, segments: &[Segment]| {
        let open = segments.iter().filter(|segment| segment.target.is_none() && font.is_none());
        let texts: Vec<_> = open.map(|segment| engine_text(&segment.source)).collect();
        worker.foresee(texts.iter().map(String::as_str));
        let translations = segments.iter().map(|it| it.target.is_none().then(|| translate(worker, it)));
        translations.collect::<Vec<_>>()
    };
    // One worker a thread, since a worker gets faster as it meets words again.
    let share = document.segments().len().div_ceil(rayon::current_num_threads()).max(1);
    let translations = document.segments().par_chunks(share).flat_map_iter(|segments| {
        let (mut worker, translate_some) = (crew.worker(), &translate_some);
        segments.chunks(SEGMENTS_AT_ONCE).flat_map(move |segments| translate_some(&mut worker, segments))
    });
    let translated = document.write(&translations.collect::<Vec<_>>())?;
    match args.output {
        Some(path) => write_file(&path, |out| Ok(out.write_all(&translated)?)),
        None => Ok(io::stdout().write_all(&translated).and_then(|()| io::stdout().flush())?),
    }
}

fn translate_lines(args: Args, context: &Context) -> anyhow::Result<()> {
    let input = Input::open(args.file.as_deref())?;
    let translator = &*Box::leak(Box::new(args.strategy.apply(&context.taught_translator(&args.pair)?)?));
    let memory = &*Box::leak(Box::new(context.memory(translator.pair())?));
    let font = &*Box::leak(Box::new(context.font(args.from.as_deref(), &translator.pair().source)?));
    let input = if font.is_some() { input.or_windows_1252() } else { input };
    let crew = translator.crew();
    let start = move || {
        let (mut worker, mut text) = (crew.worker(), String::new());
        move |line: Line, out: &mut String| {
            // Text in a legacy font is not yet what the engine will be given.
            if let Some(lines) = line.batch.filter(|_| font.is_none()) {
                worker.foresee(lines.iter().map(String::as_str));
            }
            let converted = font.as_ref().map(|font| font.convert(line.text));
            let line = Line { text: converted.as_deref().unwrap_or(line.text), ..line };
            // A confirmed translation may hold line breaks, and the source may hold tabs.
            if let Some(count) = args.nbest {
                for found in memory.candidates(line.text, &mut worker, count.get()) {
                    let (text, lm) =
                        (found.text.replace(['\t', '\r', '\n'], " "), found.scores[Component::LanguageModel]);
                    writeln!(out, "{}\t{text}\t{:.4}\t{lm:.4}", line.number, found.total)?;
                }
            } else {
                text.clear();
                memory.translate_into(line.text, &mut worker, &mut text);
                writeln!(out, "{}", text.replace(['\r', '\n'], " "))?;
            }
            Ok(())
        }
    };
    match args.output {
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
    let written = write_as_named(path, write);
    bad_input.map_or(written.map_err(Into::into), Err)
}
