//! `tarjuma generate`: the forms of lemmas.

use std::io;
use std::path::PathBuf;

use anyhow::{Context as _, bail};

use super::analyse::trim;
use super::context::Context;
use super::stream::{Line, answer_lines};
use crate::formats::input::Input;
use crate::grammar::Inflector;

#[derive(clap::Args)]
pub struct Args {
    /// A language, such as arb
    language: String,
    /// Lemma, part of speech and features a line, tab-separated, or the output of analyse [default: standard input]
    file: Option<PathBuf>,
    /// Add the spellings that are read but never written, as is always done for the output of analyse
    #[arg(long)]
    variants: bool,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<()> {
    let input = Input::open(args.file.as_deref())?;
    let inflector = context.inflector(&args.language)?;
    answer_lines(input, &mut io::stdout().lock(), move || {
        move |line: Line, out: &mut String| {
            if !trim(line.text).is_empty() {
                *out += &forms(line.text, inflector, args.variants)?;
            }
            out.push('\n');
            Ok(())
        }
    })
}

fn forms(request: &str, inflector: &Inflector, with_variants: bool) -> anyhow::Result<String> {
    let (request, inventory) = (trim(request), inflector.inventory());
    let separator = if request.contains('\t') { '\t' } else { ' ' };
    let cells: Vec<_> = request.split(separator).map(trim).filter(|cell| !cell.is_empty()).collect();
    // Analyse puts the word first, and that may have been any spelling.
    let is_analysis = cells.get(2).is_some_and(|cell| inventory.find_pos(cell).is_some());
    let [lemma, pos, features @ ..] = &cells[usize::from(is_analysis)..] else {
        bail!(
            "this line has no part of speech; write a lemma, a part of speech and features, with tabs between"
        );
    };
    let pos = inventory.find_pos(pos).with_context(|| {
        let known: Vec<_> = inventory.pos_names().collect();
        format!("`{pos}` is not a part of speech; use one of: {}", known.join(", "))
    })?;
    // A copy, so that features which the language does not inflect for cannot fill the inventory.
    let features = inventory.clone().parse_features(&features.join(" "))?;
    let forms = inflector.forms(lemma, pos, &features, with_variants || is_analysis);
    Ok(if forms.is_empty() { lemma.to_string() } else { forms.join("\t") })
}
