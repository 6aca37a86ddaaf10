//! `tarjuma [PROJECT]`.

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::error::ErrorKind;

use super::context::Context;

#[derive(clap::Args)]
#[group(id = "window")]
pub struct Args {
    /// With no command the window opens, on this project's folder or document [default: the last project]
    #[arg(value_name = "PROJECT", value_parser = PathBufValueParser::new().try_map(existing))]
    path: Option<PathBuf>,
}

fn existing(path: PathBuf) -> Result<PathBuf, &'static str> {
    if path.exists() {
        Ok(path)
    } else {
        Err("it is neither a command nor a folder; `tarjuma new` makes a project")
    }
}

impl Args {
    pub fn refuse_beside_a_command(&self) {
        if self.path.is_some() {
            clap::Error::raw(ErrorKind::ArgumentConflict, "a command takes its project as --project DIR\n")
                .exit();
        }
    }
}

#[cfg(feature = "gui")]
pub fn run(args: Args, context: &Context) -> anyhow::Result<()> {
    crate::gui::run(args.path.or_else(|| context.project_folder.clone()), context.data())
}

#[cfg(not(feature = "gui"))]
pub fn run(_: Args, _: &Context) -> anyhow::Result<()> {
    anyhow::bail!(
        "this build has no window; build it with the `gui` feature, or see `tarjuma --help` for the commands"
    )
}
