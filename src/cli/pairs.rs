//! `tarjuma pairs`.

use std::io::{self, Write};

use super::context::{Context, warn};
use crate::grammar::Pair;

pub fn run(context: &Context) -> anyhow::Result<()> {
    let (library, mut out) = (context.library()?, io::stdout().lock());
    let mut failure = Ok(());
    for name in library.pairs() {
        match Pair::compile(&library, name) {
            Ok(pair) => {
                warn(&pair.diagnostics);
                writeln!(
                    out,
                    "{name}\t{} → {}\t{} entries\t{} transfer rules\t{} tagger rules",
                    pair.source.manifest.name,
                    pair.target.manifest.name,
                    pair.dictionary.entries().count(),
                    pair.transfer.len(),
                    pair.tagger.len(),
                )?;
            }
            Err(error) => failure = failure.and(Err(anyhow::Error::from(error).context(name.to_owned()))),
        }
    }
    failure
}
