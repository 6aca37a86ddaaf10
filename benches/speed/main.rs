//! Tarjuma beside Apertium, KenLM and sacreBLEU, as whole processes with their start-up.
//!
//! `cargo bench --bench speed -- CORPORA [translate] [lm] [score]`. It needs GNU time, and takes the peers that it
//! finds on the path. `TARJUMA_BIN` names another binary.

mod process;
mod statistics;
mod text;
mod translate;

use std::env;
use std::path::Path;

use anyhow::Result;

fn main() -> Result<()> {
    // Cargo adds `--bench`, and `cargo test --all-targets` runs this with no folder.
    let arguments: Vec<_> = env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let Some((corpora, chosen)) = arguments.split_first() else {
        eprintln!("nothing measured; run: cargo bench --bench speed -- CORPORA");
        return Ok(());
    };
    let binary = env::var("TARJUMA_BIN").unwrap_or_else(|_| env!("CARGO_BIN_EXE_tarjuma").into());
    type Part = fn(&str, &Path) -> Result<()>;
    let parts: [(&str, Part); 3] =
        [("translate", translate::print), ("lm", statistics::print_lm), ("score", statistics::print_score)];
    for (name, print) in parts {
        if chosen.is_empty() || chosen.iter().any(|part| part == name) {
            print(&binary, Path::new(corpora))?;
            println!();
        }
    }
    Ok(())
}
