//! The user's words and entries, laid over the built-in ones. An edit compiles only what it changed.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::dictionary::{self, Compiler, Rows};
use super::lexicon::{self, Headwords};
use super::morphology::Reclassing;
use super::{Author, Diagnostic, Entry, Inventory, Language, Library, SourceFile};
use crate::text::Key;

/// Each edit compiles all the rows that differ from the base. Past this many, a new base is cheaper.
const MAX_PATCH_ROWS: usize = 1000;
/// Likewise for the word lists of a language, which are compiled whole if they differ.
const MAX_PATCH_WORD_BYTES: usize = 128 << 10;

/// The user's part of a pair.
pub(super) struct Overlay {
    pub source: Language,
    pub target: Language,
    pub entries: dictionary::Layer,
    pub inventory: Inventory,
    pub diagnostics: Vec<Diagnostic>,
    pub base: Arc<Base>,
}

/// The overlay as it was last compiled whole.
#[derive(Debug)]
pub(super) struct Base {
    words: [Words; 2],
    rows: Arc<Rows>,
    headwords: Arc<lexicon::Layer>,
    pub inventory: Inventory,
}

impl Base {
    /// The same under changed morphologies. With `is_relisted`, the source's built-in lists may have other words
    /// than before. `None` if the user's word lists have changed as well.
    pub fn following(
        &self,
        library: &Library,
        languages: [&Language; 2],
        reclassings: &[Reclassing; 2],
        is_relisted: bool,
        mut inventory: Inventory,
    ) -> Option<Self> {
        let (mut words, mut own_headwords) = (self.words.clone(), self.headwords.clone());
        for side in (0..2).filter(|&side| !reclassings[side].is_empty()) {
            words[side] = Some(Words::read(library, languages[side], &mut inventory))
                .filter(|new| new.files == words[side].files)?;
        }
        if is_relisted || !words[0].layer.differences(&self.words[0].layer).is_empty() {
            own_headwords =
                headwords(self.rows.entries(), &words[0].laid_over(languages[0], &mut Vec::new())).into();
        } else if !reclassings[0].is_empty() {
            own_headwords =
                own_headwords.inferred_after(Vec::new(), &reclassings[0], &languages[0].morphology).into();
        }
        Some(Self { words, rows: self.rows.clone(), headwords: own_headwords, inventory })
    }
}

/// The user's word lists for one language.
#[derive(Clone, Debug)]
struct Words {
    files: Vec<Arc<SourceFile>>,
    layer: Arc<lexicon::Layer>,
    diagnostics: Vec<Diagnostic>,
}

impl Words {
    fn files(library: &Library, language: &Language) -> Vec<Arc<SourceFile>> {
        library.folder(&format!("languages/{}/words", language.code), Author::User).cloned().collect()
    }

    fn read(library: &Library, language: &Language, inventory: &mut Inventory) -> Self {
        let mut diagnostics = Vec::new();
        let layer = language.read_words(library, Author::User, inventory, &mut diagnostics).into();
        Self { files: Self::files(library, language), layer, diagnostics }
    }

    /// `None` if they have changed and are too large to read at every edit.
    fn reread(&self, library: &Library, language: &Language, inventory: &mut Inventory) -> Option<Self> {
        let files = Self::files(library, language);
        if files == self.files {
            return Some(self.clone());
        }
        let bytes: usize = files.iter().map(|file| file.text.len()).sum();
        (bytes <= MAX_PATCH_WORD_BYTES).then(|| Self::read(library, language, inventory))
    }

    fn laid_over(&self, language: &Language, diagnostics: &mut Vec<Diagnostic>) -> Language {
        diagnostics.extend(self.diagnostics.iter().cloned());
        let mut language = language.clone();
        language.lexicon.user = self.layer.clone();
        language
    }
}

pub(super) fn dictionary_files<'l>(library: &'l Library, pair: &str, author: Author) -> Vec<&'l SourceFile> {
    library.folder(&format!("pairs/{pair}/dictionary"), author).map(Arc::as_ref).collect()
}

impl Overlay {
    /// `languages` are the source and the target, with none of the user's words.
    pub fn compile(library: &Library, pair: &str, languages: [&Language; 2], inventory: &Inventory) -> Self {
        let (mut inventory, mut diagnostics) = (inventory.clone(), Vec::new());
        let words = languages.map(|language| Words::read(library, language, &mut inventory));
        let [mut source, target] =
            [0, 1].map(|side| words[side].laid_over(languages[side], &mut diagnostics));
        let entries = dictionary::Layer::read(
            &dictionary_files(library, pair, Author::User),
            &mut Compiler {
                source: &source,
                target: &target,
                inventory: &mut inventory,
                diagnostics: &mut diagnostics,
            },
        );
        let (rows, headwords) =
            rayon::join(|| entries.base(), || Arc::new(headwords(entries.entries(), &source)));
        source.lexicon.headwords = Headwords { base: headwords.clone(), ..Headwords::default() }.into();
        let base = Base { words, rows, headwords, inventory: inventory.clone() }.into();
        Self { source, target, entries, inventory, diagnostics, base }
    }

    /// Gives what [`compile`](Self::compile) would, or `None` if too much has changed since `base`.
    pub fn patch(base: &Arc<Base>, library: &Library, pair: &str, languages: [&Language; 2]) -> Option<Self> {
        let (mut inventory, mut diagnostics) = (base.inventory.clone(), Vec::new());
        let [source, target] =
            [0, 1].map(|side| base.words[side].reread(library, languages[side], &mut inventory));
        let words = [source?, target?];
        let [mut source, target] =
            [0, 1].map(|side| words[side].laid_over(languages[side], &mut diagnostics));
        let [mut touched, relisted_targets] =
            [0, 1].map(|side| words[side].layer.differences(&base.words[side].layer));

        // An entry with no part of speech takes that of a listed word.
        let is_stale = |entry: &&Entry| {
            entry.fields.pos.is_empty()
                && (touched.contains(&Key::of(&entry.lemma))
                    || relisted_targets.contains(&Key::of(&target.folding().lemma(&entry.fields.target))))
        };
        let mut stale = FxHashSet::default();
        if !touched.is_empty() || !relisted_targets.is_empty() {
            stale.extend(base.rows.entries().filter(is_stale).map(|entry| entry.id));
        }
        let entries = dictionary::Layer::patched(
            base.rows.clone(),
            &stale,
            MAX_PATCH_ROWS,
            &dictionary_files(library, pair, Author::User),
            &mut Compiler {
                source: &source,
                target: &target,
                inventory: &mut inventory,
                diagnostics: &mut diagnostics,
            },
        )?;
        touched.extend(entries.changed_entries().map(|entry| Key::of(&entry.lemma)));
        if touched.len() > 2 * MAX_PATCH_ROWS {
            return None;
        }
        let patch = headwords(touched.iter().flat_map(|&lemma| entries.with_lemma(lemma)), &source);
        source.lexicon.headwords = Headwords { base: base.headwords.clone(), patch, patched: touched }.into();
        Some(Self { source, target, entries, inventory, diagnostics, base: base.clone() })
    }
}

fn headwords<'e>(entries: impl Iterator<Item = &'e Entry>, source: &Language) -> lexicon::Layer {
    let mut words = lexicon::Layer::default();
    words.add_headwords(entries, &[&source.lexicon.user, &source.lexicon.built_in], &source.morphology);
    words
}
