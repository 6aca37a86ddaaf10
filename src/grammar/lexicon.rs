//! A language's words, indexed by stem and by lemma. The user's are a thin layer over the built-in ones.

mod following;

use std::sync::Arc;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::index::Index;
use super::morphology::{Lexeme, ListedWord, Morphology};
use super::notation::Words;
use super::{Diagnostic, Entry, Feature, Inventory, Parsed, Pos, Problem, SourceFile, table};
use crate::text::Key;

/// A row of a word list, as typed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct WordFields {
    pub lemma: String,
    pub pos: String,
    pub class: String,
    pub features: String,
    pub stems: String,
}

impl WordFields {
    pub const COLUMNS: [&str; 5] = ["lemma", "pos", "class", "features", "stems"];

    pub fn cells(&self) -> [&str; 5] {
        [&self.lemma, &self.pos, &self.class, &self.features, &self.stems]
    }

    pub fn from_cells(cells: [&str; 5]) -> Self {
        let [lemma, pos, class, features, stems] = cells.map(String::from);
        Self { lemma, pos, class, features, stems }
    }

    pub fn compile(&self, morphology: &Morphology, inventory: &mut Inventory) -> Parsed<Lexeme> {
        compile_row(self.cells(), morphology, inventory)
    }
}

fn compile_row(cells: [&str; 5], morphology: &Morphology, inventory: &mut Inventory) -> Parsed<Lexeme> {
    let [lemma, pos, class, features, stems] = cells;
    let (pos, features) = (inventory.pos(pos)?, inventory.parse_features(features)?);
    let mut word = ListedWord { lemma, pos, class, features, stems: SmallVec::new() };
    let mut words = Words::new(stems);
    while !words.is_empty() {
        let name = words.word("a stem's name")?;
        words.expect_sign("=", "write stems like plural=form")?;
        let stem = inventory.find_value(Feature::STEM, name).ok_or_else(|| {
            Problem::new(name, format!("no paradigm has a stem `{name}`"), "check its spelling")
        })?;
        word.stems.extend(words.alternatives("a form")?.into_iter().map(|form| (stem, form)));
    }
    morphology.lexeme(&word, inventory)
}

#[derive(Clone, Copy, Debug)]
struct StemPlace {
    lexeme: u32,
    stem: u8,
}

fn stem_places(
    lexeme: &Lexeme,
    index: u32,
    morphology: &Morphology,
) -> impl Iterator<Item = (Key, StemPlace)> {
    (0..=u8::MAX).zip(&lexeme.stems).map(move |(stem, spelled)| {
        let is_lemma = spelled.text == lexeme.lemma;
        let key = if is_lemma { lexeme.key } else { morphology.folding().key(&spelled.text) };
        (key, StemPlace { lexeme: index, stem })
    })
}

#[derive(Clone, Debug, Default)]
pub(super) struct Layer {
    lexemes: Vec<Arc<Lexeme>>,
    by_stem: Index<StemPlace>,
    by_lemma: Index<u32>,
}

impl Layer {
    pub fn read<'f>(
        files: impl Iterator<Item = &'f SourceFile>,
        morphology: &Morphology,
        inventory: &mut Inventory,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut lexemes = Vec::new();
        for file in files {
            table::read(file, WordFields::COLUMNS, 2, diagnostics, |cells, location| {
                let mut lexeme = compile_row(cells, morphology, inventory)?;
                lexeme.location = Some(location);
                lexemes.push(Arc::new(lexeme));
                Ok(())
            });
        }
        let mut layer = Self::default();
        layer.extend(lexemes, morphology);
        layer
    }

    /// All keys are worked out before any is placed, so that the indexes grow once and their cache misses overlap.
    fn extend(&mut self, lexemes: Vec<Arc<Lexeme>>, morphology: &Morphology) {
        let (mut stems, mut lemmas) =
            (Vec::with_capacity(2 * lexemes.len()), Vec::with_capacity(lexemes.len()));
        for (index, lexeme) in (self.lexemes.len() as u32..).zip(&lexemes) {
            stems.extend(stem_places(lexeme, index, morphology));
            lemmas.push((Key::of(&lexeme.lemma), index));
        }
        self.by_stem.extend(stems);
        self.by_lemma.extend(lemmas);
        self.lexemes.extend(lexemes);
    }

    /// An entry alone makes its source word known: a headword that no list has inflects as its shape suggests.
    pub fn add_headwords<'e>(
        &mut self,
        entries: impl Iterator<Item = &'e Entry>,
        lists: &[&Self],
        morphology: &Morphology,
    ) {
        let mut added = FxHashSet::default();
        let is_new = |entry: &&Entry| {
            let has = |layer: &Self| layer.with_lemma(&entry.lemma).any(|lexeme| lexeme.pos == entry.pos);
            !entry.is_multiword()
                && !has(self)
                && !lists.iter().any(|list| has(list))
                && added.insert((Key::of(&entry.lemma), entry.pos))
        };
        let lexemes = entries.filter(is_new).map(|entry| morphology.infer(&entry.lemma, entry.pos).into());
        let lexemes = lexemes.collect();
        self.extend(lexemes, morphology);
    }

    /// The lemmas that the two do not list with the same parts of speech.
    pub fn differences(self: &Arc<Self>, other: &Arc<Self>) -> FxHashSet<Key> {
        if Arc::ptr_eq(self, other) {
            return FxHashSet::default();
        }
        let lemmas = self.lexemes.iter().chain(&other.lexemes).map(|lexeme| &lexeme.lemma);
        let differs = |lemma: &str| {
            !self.with_lemma(lemma).map(|it| it.pos).eq(other.with_lemma(lemma).map(|it| it.pos))
        };
        lemmas.filter(|lemma| differs(lemma)).map(|lemma| Key::of(lemma)).collect()
    }

    pub fn with_lemma<'a>(&'a self, lemma: &str) -> impl Iterator<Item = &'a Arc<Lexeme>> + use<'a> {
        self.by_lemma.get(Key::of(lemma)).map(|index| &self.lexemes[index as usize])
    }

    #[inline]
    fn with_stem(&self, key: Key) -> impl Iterator<Item = (&Arc<Lexeme>, usize)> {
        self.by_stem.get(key).map(|place| (&self.lexemes[place.lexeme as usize], place.stem.into()))
    }
}

/// The source words that only the user's entries make known.
#[derive(Debug, Default)]
pub(super) struct Headwords {
    pub base: Arc<Layer>,
    /// It speaks for the `patched` lemmas, in place of the base.
    pub patch: Layer,
    pub patched: FxHashSet<Key>,
}

impl Headwords {
    fn is_current(&self, in_base: &Lexeme) -> bool {
        self.patched.is_empty() || !self.patched.contains(&Key::of(&in_base.lemma))
    }

    fn with_lemma<'a>(&'a self, lemma: &str) -> impl Iterator<Item = &'a Arc<Lexeme>> + use<'a> {
        let layer = if self.patched.contains(&Key::of(lemma)) { &self.patch } else { &*self.base };
        layer.with_lemma(lemma)
    }

    /// In an order that does not depend on the edits that led here, since it settles ties.
    fn with_stem(&self, key: Key) -> impl Iterator<Item = (&Arc<Lexeme>, usize)> {
        let current = self.base.with_stem(key).filter(|(lexeme, _)| self.is_current(lexeme));
        let mut found: SmallVec<[_; 4]> = current.chain(self.patch.with_stem(key)).collect();
        found.sort_by(|(a, _), (b, _)| (&a.lemma, a.pos).cmp(&(&b.lemma, b.pos)));
        found.into_iter()
    }
}

#[derive(Clone, Debug, Default)]
pub struct Lexicon {
    pub(super) built_in: Arc<Layer>,
    pub(super) user: Arc<Layer>,
    pub(super) headwords: Arc<Headwords>,
}

impl Lexicon {
    /// The words with this lemma, which is already folded as a lemma.
    pub fn with_lemma<'a>(&'a self, lemma: &str) -> impl Iterator<Item = &'a Arc<Lexeme>> + use<'a> {
        self.user
            .with_lemma(lemma)
            .chain(self.headwords.with_lemma(lemma))
            .chain(self.built_in.with_lemma(lemma).filter(|lexeme| self.stands(lexeme)))
    }

    pub fn find<'a>(&'a self, lemma: &str, pos: Pos) -> impl Iterator<Item = &'a Arc<Lexeme>> + use<'a> {
        self.with_lemma(lemma).filter(move |lexeme| lexeme.pos == pos)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<Lexeme>> {
        let Headwords { base, patch, .. } = &*self.headwords;
        let headwords = base.lexemes.iter().filter(|it| self.headwords.is_current(it)).chain(&patch.lexemes);
        self.user
            .lexemes
            .iter()
            .chain(headwords)
            .chain(self.built_in.lexemes.iter().filter(|lexeme| self.stands(lexeme)))
    }

    /// The words that have a stem with this loose spelling, each with that stem's index.
    #[inline]
    pub(super) fn with_stem(&self, key: Key) -> impl Iterator<Item = (&Arc<Lexeme>, usize)> {
        let has_own = [&*self.user, &self.headwords.base, &self.headwords.patch]
            .iter()
            .any(|layer| layer.with_stem(key).next().is_some());
        let own = has_own.then(|| self.user.with_stem(key).chain(self.headwords.with_stem(key)).collect());
        let own: Vec<_> = own.unwrap_or_default();
        own.into_iter().chain(self.built_in.with_stem(key).filter(|(lexeme, _)| self.stands(lexeme)))
    }

    /// Whether the user has left a built-in word as it is.
    fn stands(&self, built_in: &Lexeme) -> bool {
        self.user.lexemes.is_empty()
            || self.user.with_lemma(&built_in.lemma).all(|own| own.pos != built_in.pos)
    }
}
