//! `tarjuma merge`: git's merge driver for a project's tables and segments.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, ensure};

use crate::project::merge_versions;

#[derive(clap::Args)]
pub struct Args {
    /// The version that both sides started from
    base: PathBuf,
    /// Our version, which the result replaces
    ours: PathBuf,
    /// Their version
    theirs: PathBuf,
}

pub fn run(Args { base, ours, theirs }: Args) -> anyhow::Result<()> {
    if merge_versions(&base, &ours, &theirs)? {
        return Ok(());
    }
    let mut git = Command::new("git");
    git.args(["merge-file", "-L", "ours", "-L", "base", "-L", "theirs", "--"]).args([ours, base, theirs]);
    let status = git.status().context("cannot run git to mark the conflict")?;
    ensure!(status.success(), "both sides changed the same row; choose between the marked lines");
    Ok(())
}
