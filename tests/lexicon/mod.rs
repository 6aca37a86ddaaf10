//! A project's dictionary: exchanging it, editing it in place, and sharing it through git.

mod exchange;
mod git;
mod other_programs;
mod patching;
mod words;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tarjuma::formats::exchange as formats;
use tarjuma::grammar::{EntryRow, Pair};
use tarjuma::project::{Data, Import, ImportOptions, Project, ProjectError};
use tempfile::TempDir;

/// A project on a new pair with no entries, beside the files that it imports.
struct Bench {
    folder: TempDir,
    project: Project,
}

impl Bench {
    fn new(pair: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let project = Project::create_for_new_pair(&folder.path().join("p"), pair, Data::Embedded).unwrap();
        let mut bench = Self { folder, project };
        for row in bench.rows() {
            bench.project.delete_entry(&row.fields).unwrap();
        }
        bench
    }

    fn on_built_in(pair: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { project: Project::create(&folder.path().join("p"), pair, Data::Embedded).unwrap(), folder }
    }

    fn pair(&self) -> Pair {
        Pair::compile(self.project.library(), self.project.pair()).unwrap()
    }

    fn file(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        path
    }

    fn import_with(&mut self, path: &Path, options: &ImportOptions) -> Result<Import, ProjectError> {
        let pair = self.pair();
        let import = Import::plan(&formats::read(path, &pair, &options.languages)?, &pair, options)?;
        self.project.change_rows(&import.changes, &import.file)?;
        Ok(import)
    }

    fn import(&mut self, name: &str, bytes: impl AsRef<[u8]>) -> Result<Import, String> {
        self.import_with(&self.file(name, bytes), &ImportOptions::default())
            .map_err(|error| error.to_string())
    }

    fn rows(&self) -> Vec<EntryRow> {
        let pair = self.pair();
        assert_eq!(pair.diagnostics, []);
        let mut rows: Vec<_> =
            pair.dictionary.own_entries().map(|entry| pair.dictionary.row_of(entry)).collect();
        rows.sort_by(|a, b| a.fields.cmp(&b.fields));
        rows
    }

    /// Each entry's cells, with `|` between them.
    fn listed(&self) -> Vec<String> {
        self.rows().iter().map(|row| row.cells().join("|").trim_end_matches('|').into()).collect()
    }
}

/// Returns whether it succeeded, and all that it printed.
fn run(program: &str, folder: &Path, arguments: &[&str]) -> (bool, String) {
    let mut command = Command::new(program);
    command
        .args(arguments)
        .current_dir(folder)
        .env("GIT_CONFIG_GLOBAL", folder.join("none"))
        .env("GIT_CONFIG_NOSYSTEM", "1");
    let output = command.output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

const TARJUMA: &str = env!("CARGO_BIN_EXE_tarjuma");
