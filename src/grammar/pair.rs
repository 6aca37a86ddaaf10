//! Two languages with the dictionary and rules between them.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashSet;
use unicode_normalization::UnicodeNormalization;

use super::dictionary::{self, Compiler, Dictionary};
use super::overlay::{Base, Overlay, dictionary_files};
use super::rules::{Rule, RuleKind, RuleReader};
use super::{
    Author, Diagnostic, Entry, EntryFields, FeatureSet, GrammarError, Inventory, Language, Library,
    PairManifest, Parsed, SourceFile, Stage,
};
use crate::text::{Key, Text};

/// The common words of a language that is mixed into source text.
#[derive(Debug)]
pub struct ForeignWords {
    pub code: Text,
    file: Arc<SourceFile>,
    /// Built on first use, since most text has no foreign word.
    keys: OnceLock<FxHashSet<Key>>,
}

impl ForeignWords {
    pub fn contains(&self, word: &str) -> bool {
        let key = |word: &str| {
            let unaccented =
                word.trim().nfd().filter(|&c| !unicode_normalization::char::is_combining_mark(c));
            Key::of(
                &unaccented
                    .map(|c| if c == '’' { '\'' } else { c })
                    .flat_map(char::to_lowercase)
                    .collect::<Text>(),
            )
        };
        self.keys.get_or_init(|| self.file.lines().map(|(_, line)| key(line)).collect()).contains(&key(word))
    }
}

/// All that an edit to the user's words, entries or rules leaves as it is.
#[derive(Clone, Debug)]
struct Foundation {
    files: Vec<Arc<SourceFile>>,
    manifest: Arc<PairManifest>,
    inventory: Inventory,
    source: Language,
    target: Language,
    dictionary: Arc<dictionary::Layer>,
    foreign: Arc<[ForeignWords]>,
    diagnostics: Vec<Diagnostic>,
}

#[derive(Debug)]
pub struct Pair {
    pub name: Text,
    pub manifest: Arc<PairManifest>,
    pub inventory: Inventory,
    /// The inventory as it was before the rules added their names to it.
    pub lexical_inventory: Inventory,
    pub source: Language,
    pub target: Language,
    pub dictionary: Dictionary,
    pub tagger: Vec<Rule>,
    pub transfer: Vec<Rule>,
    /// Numbers the tagger's rules and then the transfer rules.
    pub sieve: super::Sieve,
    pub foreign: Arc<[ForeignWords]>,
    pub binding_features: FeatureSet,
    pub sense_features: FeatureSet,
    pub phrase_bars: FeatureSet,
    /// Every faulty line. Each is left out, and the rest works.
    pub diagnostics: Vec<Diagnostic>,
    foundation: Arc<Foundation>,
    base: Arc<Base>,
}

impl Pair {
    pub fn compile(library: &Library, name: &str) -> Result<Self, GrammarError> {
        Ok(Self::over(Foundation::compile(library, name)?.into(), None, library, name))
    }

    /// The pair after an edit, reusing all that the edit did not touch.
    pub fn recompile(&self, library: &Library) -> Result<Self, GrammarError> {
        // `Arc` compares pointers first, so unchanged files are not read.
        if library.foundation() == self.foundation.files {
            let (foundation, base) = self.with_morphologies(library);
            Ok(Self::over(foundation, base.as_ref(), library, &self.name))
        } else {
            Self::compile(library, &self.name)
        }
    }

    /// The language whose stems the source language may inflect as its own.
    pub fn lender(&self) -> Option<&Language> {
        self.manifest.has(Stage::Identify).then_some(&self.target)
    }

    /// What an entry would be if it were added, or why it cannot be. The inventory names its features.
    pub fn try_entry(&self, fields: &EntryFields) -> Parsed<(Entry, Inventory)> {
        let mut inventory = self.inventory.clone();
        self.compile_entry(fields, &mut inventory).map(|entry| (entry, inventory))
    }

    /// Likewise for one of many entries, whose names must all fit in one copy of the pair's inventory.
    pub fn compile_entry(&self, fields: &EntryFields, inventory: &mut Inventory) -> Parsed<Entry> {
        Entry::compile(fields.clone(), &self.source, &self.target, inventory)
    }

    /// No entry depends on a morphology, so a change to one leaves the dictionaries as they are.
    fn with_morphologies(&self, library: &Library) -> (Arc<Foundation>, Option<Arc<Base>>) {
        if self.source.has_morphology_of(library) && self.target.has_morphology_of(library) {
            return (self.foundation.clone(), Some(self.base.clone()));
        }
        // The base's inventory extends the foundation's, and new names must clash with neither.
        let mut foundation =
            Foundation { inventory: self.base.inventory.clone(), ..(*self.foundation).clone() };
        let Foundation { source, target, dictionary, inventory, diagnostics, .. } = &mut foundation;
        let reclassings =
            [&mut *source, &mut *target].map(|it| it.follow_morphology(library, inventory, diagnostics));
        target.follow_classes(&reclassings[1], library, inventory, diagnostics);
        let is_relisted = source.follow_classes(&reclassings[0], library, inventory, diagnostics);
        if is_relisted {
            Arc::make_mut(&mut source.lexicon.built_in).add_headwords(
                dictionary.entries(),
                &[],
                &source.morphology,
            );
        }
        let base =
            self.base.following(library, [source, target], &reclassings, is_relisted, inventory.clone());
        (foundation.into(), base.map(Arc::new))
    }

    fn over(foundation: Arc<Foundation>, base: Option<&Arc<Base>>, library: &Library, name: &str) -> Self {
        let languages = [&foundation.source, &foundation.target];
        let Overlay { source, target, entries, mut inventory, mut diagnostics, base } = base
            .and_then(|base| Overlay::patch(base, library, name, languages))
            .unwrap_or_else(|| Overlay::compile(library, name, languages, &foundation.inventory));
        diagnostics.splice(..0, foundation.diagnostics.iter().cloned());

        let (vocabulary, lexical_inventory) = (Default::default(), inventory.clone());
        let mut reader = RuleReader {
            source: &source,
            target: &target,
            inventory: &mut inventory,
            diagnostics: &mut diagnostics,
            vocabulary,
        };
        let mut read = |folders: &[String], kind| {
            let by = |author| folders.iter().flat_map(move |folder| library.folder(folder, author));
            reader.read(by(Author::BuiltIn).chain(by(Author::User)).map(Arc::as_ref), kind)
        };
        let grammars = [name].into_iter().chain(foundation.manifest.shares_rules_of.as_deref());
        let tagger = read(&[format!("languages/{}/tagger", source.code)], RuleKind::Tagger);
        let transfer = read(
            &grammars.map(|pair| format!("pairs/{pair}/transfer")).collect::<Vec<_>>(),
            RuleKind::Transfer,
        );
        let named = |names: &[String]| names.iter().filter_map(|name| inventory.find_feature(name)).collect();
        Self {
            binding_features: named(&foundation.manifest.binding_features),
            sense_features: named(&foundation.manifest.sense_features),
            phrase_bars: named(&foundation.manifest.phrase_bars),
            sieve: super::Sieve::new(tagger.iter().chain(&transfer).map(|rule| &rule.pattern)),
            name: name.into(),
            manifest: foundation.manifest.clone(),
            dictionary: Dictionary { built_in: foundation.dictionary.clone(), user: entries.into() },
            foreign: foundation.foreign.clone(),
            inventory,
            lexical_inventory,
            source,
            target,
            tagger,
            transfer,
            diagnostics,
            foundation,
            base,
        }
    }
}

impl Foundation {
    fn compile(library: &Library, name: &str) -> Result<Self, GrammarError> {
        let manifest = PairManifest::read(library, name)?;
        let (mut inventory, mut diagnostics) = (Inventory::default(), Vec::new());
        let mut source =
            Language::without_user_words(library, &manifest.source, &mut inventory, &mut diagnostics)?;
        let target =
            Language::without_user_words(library, &manifest.target, &mut inventory, &mut diagnostics)?;
        let entries = dictionary::Layer::read(
            &dictionary_files(library, name, Author::BuiltIn),
            &mut Compiler {
                source: &source,
                target: &target,
                inventory: &mut inventory,
                diagnostics: &mut diagnostics,
            },
        );
        Arc::make_mut(&mut source.lexicon.built_in).add_headwords(entries.entries(), &[], &source.morphology);
        let foreign = manifest.foreign.iter().map(|code| {
            let file = library.file(&format!("languages/{code}/common-words.txt")).cloned();
            let unknown = || GrammarError::UnknownLanguage {
                name: code.clone(),
                known: "those with a common-words.txt".into(),
            };
            Ok(ForeignWords { code: code.into(), file: file.ok_or_else(unknown)?, keys: OnceLock::new() })
        });
        let foreign = foreign.collect::<Result<_, _>>()?;
        let (files, manifest, dictionary) = (library.foundation(), manifest.into(), entries.into());
        Ok(Self { files, manifest, inventory, source, target, dictionary, foreign, diagnostics })
    }
}
