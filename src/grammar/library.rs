//! Every lexicon file in memory, by its path under `lexicons/`.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{Author, SourceFile};

/// The built-in files with the user's laid over them. Cloning is cheap.
#[derive(Clone, Debug, Default)]
pub struct Library {
    built_in: BTreeMap<String, Arc<SourceFile>>,
    user: BTreeMap<String, Arc<SourceFile>>,
}

impl Library {
    /// The file of tests in a pair's folder.
    pub const SUITE: &str = "tests.tsv";

    /// Adds or replaces a file. `path` is like `pairs/ary-arb/transfer.rules`.
    pub fn insert(&mut self, path: impl Into<String>, file: SourceFile) {
        let files = match file.author {
            Author::BuiltIn => &mut self.built_in,
            Author::User => &mut self.user,
        };
        files.insert(path.into(), Arc::new(file));
    }

    /// The user's file at this path, or else the built-in one.
    pub fn file(&self, path: &str) -> Option<&Arc<SourceFile>> {
        self.user.get(path).or_else(|| self.built_in.get(path))
    }

    pub fn file_by(&self, path: &str, author: Author) -> Option<&Arc<SourceFile>> {
        if author == Author::User { self.user.get(path) } else { self.built_in.get(path) }
    }

    /// Whether a path is that of a pair's tests, which nothing is compiled from.
    pub fn is_suite(path: &str) -> bool {
        let inside = path.strip_prefix("pairs/").and_then(|rest| rest.split_once('/'));
        inside.is_some_and(|(_, file)| file == Self::SUITE)
    }

    /// One author's files under a folder, in name order.
    pub fn folder(&self, folder: &str, author: Author) -> impl Iterator<Item = &Arc<SourceFile>> + use<'_> {
        self.starting_with(&format!("{folder}/"), author).map(|(_, file)| file)
    }

    /// One author's files whose paths start so, each with its path, in name order.
    pub fn starting_with(
        &self,
        prefix: &str,
        author: Author,
    ) -> impl Iterator<Item = (&str, &Arc<SourceFile>)> + use<'_> {
        let files = match author {
            Author::BuiltIn => &self.built_in,
            Author::User => &self.user,
        };
        files
            .range(prefix.to_owned()..format!("{prefix}{}", char::MAX))
            .map(|(path, file)| (path.as_str(), file))
    }

    /// A language's morphology file, and then the user's files of blocks to lay over it.
    pub(super) fn morphology(&self, code: &str) -> Vec<Arc<SourceFile>> {
        let overlays = self.folder(&format!("languages/{code}/morphology"), Author::User);
        self.file(&format!("languages/{code}/morphology.morph"))
            .into_iter()
            .chain(overlays)
            .cloned()
            .collect()
    }

    /// The user's files, each with its path.
    pub fn user_files(&self) -> impl Iterator<Item = (&str, &SourceFile)> {
        self.user.iter().map(|(path, file)| (path.as_str(), &**file))
    }

    /// The names of the pairs that have a manifest.
    pub fn pairs(&self) -> Vec<&str> {
        self.names("pairs/", "/pair.ron")
    }

    /// The codes of the languages that have a manifest.
    pub fn languages(&self) -> Vec<&str> {
        self.names("languages/", "/language.ron")
    }

    /// The names of the legacy fonts that have a table.
    pub fn fonts(&self) -> Vec<&str> {
        self.names("fonts/", ".tsv")
    }

    fn names(&self, folder: &str, manifest: &str) -> Vec<&str> {
        let paths = self.built_in.keys().chain(self.user.keys());
        let names: BTreeSet<_> =
            paths.filter_map(|path| path.strip_prefix(folder)?.strip_suffix(manifest)).collect();
        names.into_iter().collect()
    }

    /// The files that are not laid over the rest as a thin layer, so that a change to one needs a full compile.
    pub(super) fn foundation(&self) -> Vec<Arc<SourceFile>> {
        let is_layer = |path: &str| {
            ["/dictionary/", "/words/", "/transfer/", "/tagger/", "/morphology"]
                .iter()
                .any(|f| path.contains(f))
        };
        let user = self.user.iter().filter(|(path, _)| !is_layer(path) && !path.starts_with("fonts/"));
        let user = user.filter(|(path, _)| !Self::is_suite(path));
        self.built_in.iter().chain(user).map(|(_, file)| file.clone()).collect()
    }
}
