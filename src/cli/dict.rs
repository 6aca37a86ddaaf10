//! `tarjuma dict`: a project's dictionary.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context as _, ensure};

use super::context::Context;
use crate::formats::exchange::{self, Choice};
use crate::formats::input::Input;
use crate::grammar::table::write_row;
use crate::grammar::{EntryRow, Pair};
use crate::lexicography::{Passage, Query, Survey, search};
use crate::project::{Import, ImportOptions, Project};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Add the entries of a CSV, TSV, xlsx, LIFT, TBX, Apertium .dix or Toolbox SFM file
    Import(ImportArgs),
    /// Write the project's own entries as CSV, TSV, LIFT, TBX or Apertium .dix
    Export {
        /// Its extension gives the format
        file: PathBuf,
        /// Write the built-in entries too
        #[arg(long)]
        all: bool,
    },
    /// List the entries for a word of either language, in any form
    Search {
        /// A source or target word, or part of one
        word: String,
    },
    /// List unknown words by frequency, as a table of suggested entries to correct and import
    Unknown {
        /// Source text, or - for standard input [default: the project's segments]
        file: Option<PathBuf>,
    },
}

#[derive(clap::Args)]
struct ImportArgs {
    /// Its extension gives the format
    file: PathBuf,
    /// List what would be added or updated, and change nothing
    #[arg(long, alias = "dry-run")]
    preview: bool,
    /// Let the entries compete by weight, as suits a large general dictionary, in place of winning
    #[arg(long)]
    suggest: bool,
    /// The file's language tag, column, marker or side (left, right) for the source
    #[arg(long, value_name = "NAME")]
    source: Option<String>,
    /// Likewise for the target
    #[arg(long, value_name = "NAME")]
    target: Option<String>,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<()> {
    let project =
        context.project()?.context("a dictionary belongs to a project; name one with --project DIR")?;
    let translator = context.translator(project.pair())?;
    let pair = translator.pair();
    match args.action {
        Action::Import(args) => import(args, project.clone(), pair),
        Action::Export { file, all } => {
            let count = project.export_entries(&file, pair, all)?;
            eprintln!("Entries written to {}: {count}", file.display());
            Ok(())
        }
        Action::Search { word } => {
            let found = search(translator, &Query { text: word, ..Query::default() });
            let entries = found.into_iter().filter_map(|id| pair.dictionary.entry(id));
            print_rows(entries.map(|entry| pair.dictionary.row_of(entry)))
        }
        Action::Unknown { file } => {
            let passages = match file {
                Some(file) => Input::open(Some(&file))?
                    .map(|line| line.map(|source| Passage { source, translation: None }))
                    .collect::<Result<_, _>>()?,
                None => project.passages(),
            };
            let mut out = BufWriter::new(io::stdout().lock());
            out.write_all(write_row(["source", "target", "pos", "count", "forms", "basis"]).as_bytes())?;
            for word in Survey::default().unknown_words(translator, &passages, || false) {
                let (entry, count, forms) = (&word.entry, word.count.to_string(), word.forms.join(" "));
                let cells = [&*entry.source, &entry.target, &entry.pos, &count, &forms, word.basis.name()];
                out.write_all(write_row(cells).as_bytes())?;
            }
            Ok(out.flush()?)
        }
    }
}

fn import(args: ImportArgs, mut project: Project, pair: &Pair) -> anyhow::Result<()> {
    let options = ImportOptions {
        languages: Choice { source: args.source, target: args.target },
        suggest: args.suggest,
    };
    let contents = exchange::read(&args.file, pair, &options.languages)?;
    let (import, name) = (Import::plan(&contents, pair, &options)?, &contents.name);
    let mut messages = BufWriter::new(io::stderr().lock());
    for skip in &import.skipped {
        writeln!(messages, "skipped: {name}, {}: `{}`: {}", skip.place, skip.text, skip.reason)?;
    }
    import.remarks.iter().try_for_each(|remark| writeln!(messages, "note: {remark}"))?;
    ensure!(
        import.changes.len() + import.known > 0 || import.skipped.is_empty(),
        "{name} gives no entry; nothing has changed"
    );
    if args.preview {
        print_rows(import.changes.iter().filter_map(|change| change.row.clone()))?;
        writeln!(messages, "Would import: {}. Nothing has changed", import.tally())?;
    } else {
        project.change_rows(&import.changes, &import.file)?;
        writeln!(messages, "Imported: {}", import.tally())?;
    }
    Ok(messages.flush()?)
}

fn print_rows(mut rows: impl Iterator<Item = EntryRow>) -> anyhow::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    out.write_all(write_row(EntryRow::COLUMNS).as_bytes())?;
    rows.try_for_each(|row| out.write_all(write_row(row.cells()).as_bytes()))?;
    Ok(out.flush()?)
}
