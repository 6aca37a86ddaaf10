//! `tarjuma memory`.

use std::io::{self, BufWriter, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::Context as _;

use super::context::Context;
use crate::formats::document::{Document, Languages, Options, read_bytes};
use crate::grammar::Pair;
use crate::grammar::table::write_row;
use crate::memory::{Found, Match, Memory, Report, ReportRow, Side};
use crate::project::{Attachment, Imported, Project};
use crate::text::{Span, TaggedText};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Add a TMX, or a table of source and target, to the project's memory
    Import {
        /// A .tmx, .tsv, .txt or .csv file, gzipped or not
        file: PathBuf,
    },
    /// Write the confirmed segments and the imported units as .tmx, .tsv or .csv
    Export {
        /// Its extension gives the format
        file: PathBuf,
    },
    /// Read a memory or a glossary where it is, so that several projects can share it
    Attach {
        /// A memory or a glossary, which is never written
        file: PathBuf,
        /// The file is a dictionary table, whose entries win as the project's own do
        #[arg(long)]
        glossary: bool,
    },
    /// Stop reading an attached file
    Detach {
        /// A file that `memory attach` was given
        file: PathBuf,
    },
    /// List the memories and glossaries in use
    List,
    /// Show the matches for a sentence: percentage, source with [-its-] and {+your+} words, target and file
    Match {
        /// The source text
        #[arg(required = true)]
        text: Vec<String>,
        /// How many matches to show
        #[arg(long, value_name = "K", default_value = "5")]
        count: NonZeroUsize,
    },
    /// Show the units that have these words in a row. A * before or after a word stands for any letters
    Search {
        /// The words to find
        #[arg(required = true)]
        words: Vec<String>,
        /// Search the translations
        #[arg(long)]
        target: bool,
        /// How many units to show
        #[arg(long, value_name = "K", default_value = "100")]
        count: NonZeroUsize,
    },
    /// Count the words, repetitions and match bands of a document
    Report {
        /// A document or plain text [default: the project's segments]
        file: Option<PathBuf>,
    },
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<()> {
    let project = context.project()?.context("a memory belongs to a project; name one with --project")?;
    let translator = context.translator(project.pair())?;
    let (pair, mut out) = (translator.pair(), BufWriter::new(io::stdout().lock()));
    let memory = || context.memory(pair);
    match args.action {
        Action::Import { file } => {
            let Imported { added, known, skipped } = project.import_memory(&file, pair)?;
            eprintln!("units added: {added}; already there: {known}; without both languages: {skipped}");
        }
        Action::Export { file } => eprintln!("units written: {}", project.export_memory(&file, pair)?),
        Action::Attach { file, glossary } => {
            let kind = if glossary { Attachment::Glossary } else { Attachment::Memory };
            project.clone().attach(kind, &file, pair)?;
        }
        Action::Detach { file } => drop(project.clone().detach(&file)?),
        Action::List => {
            writeln!(out, "confirmed segments\t{}", project.confirmed().len())?;
            memory()?.files().try_for_each(|(name, units)| writeln!(out, "{name}\t{units}"))?;
            let mut glossaries = project.attachments().glossaries.iter();
            glossaries.try_for_each(|path| writeln!(out, "{}\tglossary", path.display()))?;
        }
        Action::Match { text, count } => {
            let text = text.join(" ");
            for found in memory()?.matches(&text, count.get()) {
                write!(out, "{}\t{}", found.percent, row(&marked(&found, &text), &found.found))?;
            }
        }
        Action::Search { words, target, count } => {
            let side = if target { Side::Target } else { Side::Source };
            for hit in memory()?.concordance(&words.join(" "), side, count.get()) {
                write!(out, "{}", row(hit.found.unit.source.text(), &hit.found))?;
            }
        }
        Action::Report { file } => write!(out, "{}", report(file.as_deref(), project, pair, &memory()?)?)?,
    }
    Ok(out.flush()?)
}

fn row(source: &str, found: &Found) -> String {
    write_row([source, found.unit.target.text(), found.file.as_deref().unwrap_or("confirmed")])
}

/// The match's source, with its differences written as `wdiff` writes them.
fn marked(found: &Match, segment: &str) -> String {
    let (stored, mut text, mut done_bytes) = (found.found.unit.source.text(), String::new(), 0);
    for difference in &found.differences {
        text += &stored[done_bytes..difference.stored.start_byte];
        let enclosed = |span: Span, of: &str, [open, close]: [&str; 2]| {
            if span.range().is_empty() { String::new() } else { [open, span.of(of), close].concat() }
        };
        text += &enclosed(difference.stored, stored, ["[-", "-]"]);
        text += &enclosed(difference.segment, segment, ["{+", "+}"]);
        done_bytes = difference.stored.end_byte;
    }
    text + &stored[done_bytes..]
}

fn report(file: Option<&Path>, project: &Project, pair: &Pair, memory: &Memory) -> anyhow::Result<Report> {
    let sources: Vec<TaggedText> = match file {
        Some(path) => {
            let (name, bytes) = (path.display().to_string(), read_bytes(path)?);
            let document = Document::open(&name, &bytes, &Languages::of(pair), &Options::default())?;
            document.segments().iter().map(|segment| segment.source.clone()).collect()
        }
        None => project.segments().iter().map(|segment| TaggedText::parse(&segment.source)).collect(),
    };
    let rows: Vec<_> = sources.iter().map(|source| ReportRow { source: source.text(), edit: None }).collect();
    Ok(Report::new(memory, &rows))
}
