//! Which texts an edit can touch at all.

use std::collections::BTreeSet;
use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::Version;
use crate::eval::batch::Meter;
use crate::grammar::{Author, EntryRow, Language, Library, table};
use crate::pipeline::Translator;
use crate::text::{Key, Text, Token, TokenKind, tokenise};

/// When the rows of more sources than this have changed, nearly every text has one.
const MAX_SOURCES: usize = 500;

#[derive(Debug)]
pub enum Reach {
    /// Only dictionary rows changed. A text is touched if it can be read as having all the words of one source.
    Sources(Vec<Vec<Key>>),
    Everything,
}

/// The paths of the user's files that differ, less those that no translation depends on.
pub fn changed_files<'l>(before: &'l Library, after: &'l Library) -> Vec<&'l str> {
    let paths: BTreeSet<_> = before.user_files().chain(after.user_files()).map(|(path, _)| path).collect();
    let differs = |path: &&str| {
        let [old, new] = [before, after].map(|library| library.file_by(path, Author::User));
        old.zip(new).is_none_or(|(old, new)| !Arc::ptr_eq(old, new) && old.text != new.text)
    };
    paths.into_iter().filter(|path| !Library::is_suite(path)).filter(differs).collect()
}

impl Reach {
    pub fn between(before: &Version, after: &Version) -> Self {
        let (old, new) = (before.translator.pair(), after.translator.pair());
        let (paths, folder) =
            (changed_files(&before.library, &after.library), format!("pairs/{}/dictionary/", new.name));
        // A rule can become sound by an entry that brings its part of speech.
        let has_same_rules = old.tagger.len() == new.tagger.len() && old.transfer.len() == new.transfer.len();
        if !has_same_rules || paths.iter().any(|path| !path.starts_with(&folder)) {
            return Self::Everything;
        }
        let [old_rows, new_rows] = [before, after].map(|version| rows_by_source(&version.library, &paths));
        let sources = old_rows.keys().chain(new_rows.keys());
        let changed: FxHashSet<_> = sources.filter(|&it| old_rows.get(it) != new_rows.get(it)).collect();
        // With no changed row, rows have changed places, and their order settles ties.
        if (changed.is_empty() && !paths.is_empty()) || changed.len() > MAX_SOURCES {
            return Self::Everything;
        }
        Self::Sources(changed.into_iter().map(|source| words(source, &new.source)).collect())
    }

    /// `translators` are those before and after the edit.
    pub fn touched(&self, translators: [&Translator; 2], texts: &[Arc<str>], meter: &Meter) -> Vec<Arc<str>> {
        let Self::Sources(sources) = self else { return texts.to_vec() };
        let wanted: FxHashSet<Key> = sources.iter().flatten().copied().collect();
        let tokenised: Vec<_> =
            texts.iter().map(|text| tokens(text, &translators[1].pair().source)).collect();
        let distinct: FxHashMap<&str, TokenKind> = tokenised.iter().flatten().copied().collect();
        let distinct: Vec<_> = distinct.into_iter().collect();
        let needs_guesses = sources.iter().any(|words| words.len() > 1)
            || translators.iter().any(|translator| translator.pair().dictionary.has_bans());
        let read = meter.on_all_cores(
            &distinct,
            || (),
            |(), &(token, kind)| {
                let keys = translators.iter().flat_map(|translator| translator.keys_of(token, kind));
                let guessed = if needs_guesses { translators[1].guessed_keys_of(token) } else { Vec::new() };
                keys.chain(guessed).filter(|key| wanted.contains(key)).collect::<Vec<_>>()
            },
        );
        let keys: FxHashMap<&str, _> = read.into_iter().map(|(&(token, _), keys)| (token, keys)).collect();
        let is_touched = |tokens: &[(&str, TokenKind)]| {
            let has: Vec<_> = tokens.iter().filter_map(|(token, _)| keys.get(token)).flatten().collect();
            !has.is_empty() && sources.iter().any(|words| words.iter().all(|word| has.contains(&word)))
        };
        let touched = texts.iter().zip(&tokenised).filter(|(_, tokens)| is_touched(tokens));
        touched.map(|(text, _)| text.clone()).collect()
    }
}

/// For each source in some files, a hash of its rows and where they are.
fn rows_by_source(library: &Library, paths: &[&str]) -> FxHashMap<Text, u64> {
    let mut hashes: FxHashMap<Text, u64> = FxHashMap::default();
    for (path, file) in paths.iter().filter_map(|path| Some((path, library.file_by(path, Author::User)?))) {
        table::read(file, EntryRow::COLUMNS, EntryRow::REQUIRED, &mut Vec::new(), |row, _| {
            let hash = hashes.entry(row[0].into()).or_default();
            *hash = FxBuildHasher.hash_one((*hash, path, row));
            Ok(())
        });
    }
    hashes
}

fn words(source: &str, language: &Language) -> Vec<Key> {
    let lemma = language.folding().lemma(source);
    let mut tokens: Vec<Token> = tokenise(&lemma).collect();
    language.manifest.cut_words(&lemma, &mut tokens);
    tokens.iter().map(|token| language.folding().key(token.span.of(&lemma))).collect()
}

/// As the translator cuts a text.
fn tokens<'t>(text: &'t str, language: &Language) -> Vec<(&'t str, TokenKind)> {
    let (mut rest, mut sentence, mut tokens) = (tokenise(text).peekable(), Vec::new(), Vec::new());
    while language.manifest.next_sentence(text, &mut rest, &mut sentence) {
        tokens.extend(sentence.iter().map(|token| (token.span.of(text), token.kind)));
    }
    tokens
}
