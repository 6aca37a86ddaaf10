//! `tarjuma analyse`: the readings of words.

use std::io;
use std::path::PathBuf;

use super::context::Context;
use super::stream::{Line, answer_lines};
use crate::formats::input::Input;
use crate::grammar::{Features, Pos};
use crate::text::is_direction_mark;

#[derive(clap::Args)]
pub struct Args {
    /// A language, such as ary
    language: String,
    /// A word a line [default: standard input]
    file: Option<PathBuf>,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<()> {
    let input = Input::open(args.file.as_deref())?;
    let inflector = context.inflector(&args.language)?;
    let inventory = inflector.inventory();
    let analyse = move |line: Line, out: &mut String| {
        let word = trim(line.text).replace('\t', " ");
        let row = |lemma: &str, pos: Pos, features: &Features| {
            let features = Some(inventory.describe(features)).filter(|features| !features.is_empty());
            format!("{word}\t{lemma}\t{}\t{}\n", inventory.pos_name(pos), features.as_deref().unwrap_or("_"))
        };
        let mut rows = Vec::new();
        for reading in inflector.readings(&word) {
            let row = row(&reading.lexeme.lemma, reading.lexeme.pos, &reading.features);
            if !rows.contains(&row) {
                rows.push(row);
            }
        }
        if rows.is_empty() {
            rows.push(row(&word, Pos::OTHER, &Features::default()));
        }
        out.extend(rows.into_iter().filter(|_| !word.is_empty()));
        Ok(())
    };
    answer_lines(input, &mut io::stdout().lock(), move || analyse)
}

pub(super) fn trim(cell: &str) -> &str {
    cell.trim_matches(|c: char| c.is_whitespace() || is_direction_mark(c))
}
