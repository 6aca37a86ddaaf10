//! The options that say which lexicons a command works with.

use std::path::PathBuf;

use crate::grammar::{Diagnostic, Library};
use crate::pipeline::Translator;
use crate::project::Data;

#[derive(clap::Args)]
pub struct Context {
    /// Read lexicons/ and assets/ from this checkout, in place of the embedded ones
    #[arg(long, global = true, value_name = "DIR")]
    data: Option<PathBuf>,
}

impl Context {
    pub fn data(&self) -> Data {
        self.data.clone().map_or(Data::Embedded, Data::Checkout)
    }

    pub fn library(&self) -> anyhow::Result<Library> {
        Ok(self.data().library()?)
    }

    /// Compiles a pair, and warns of the lines that it had to leave out.
    pub fn translator(&self, pair: &str) -> anyhow::Result<Translator> {
        let translator = self.data().translator(&self.library()?, pair, None)?;
        warn(&translator.pair().diagnostics);
        Ok(translator)
    }
}

pub fn warn(diagnostics: &[Diagnostic]) {
    diagnostics.iter().for_each(|diagnostic| eprintln!("warning: {diagnostic}"));
}
