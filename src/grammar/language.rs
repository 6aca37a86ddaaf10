//! One language, compiled from its folder under `languages/`.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::factors::Concord;
use super::lexicon::Layer;
use super::morphology::{Analysis, Lexeme, Lookup, Morphology, Reclassing};
use super::{
    Author, Diagnostic, FeatureSet, Features, GrammarError, Inventory, LanguageManifest, Lexicon, Library,
    Pos, SourceFile, Speller, table,
};
use crate::text::{Folding, Key, Text, TokenKind, WritingSystem};

/// Cloning is cheap.
#[derive(Clone, Debug)]
pub struct Language {
    pub code: Text,
    pub manifest: Arc<LanguageManifest>,
    pub morphology: Arc<Morphology>,
    morphology_files: Arc<[Arc<SourceFile>]>,
    pub lexicon: Lexicon,
    pub phrase_final_features: FeatureSet,
    negators: Arc<[(Key, Option<Pos>)]>,
    negation: Features,
    pub(super) concord: Arc<[Concord]>,
    /// Corrects spelling within the language's script.
    pub respeller: Option<Arc<Speller>>,
    /// Reads the language when it is typed in Latin letters.
    pub from_latin: Option<Arc<Speller>>,
    /// For a first word, the second words that it is rewritten with, and as what.
    corrections: Arc<FxHashMap<Text, Vec<(Text, Text)>>>,
}

impl Language {
    /// A language on its own, with the user's words.
    pub fn compile(
        library: &Library,
        code: &str,
        inventory: &mut Inventory,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<Self, GrammarError> {
        let mut language = Self::without_user_words(library, code, inventory, diagnostics)?;
        language.lexicon.user = language.read_words(library, Author::User, inventory, diagnostics).into();
        Ok(language)
    }

    pub(super) fn without_user_words(
        library: &Library,
        code: &str,
        inventory: &mut Inventory,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<Self, GrammarError> {
        let manifest = LanguageManifest::read(library, code)?;
        let file = |name: &str| library.file(&format!("languages/{code}/{name}")).map(Arc::as_ref);
        let morphology_files = library.morphology(code);
        let morphology = Morphology::parse(
            &morphology_files.iter().map(Arc::as_ref).collect::<Vec<_>>(),
            Folding::new(manifest.folding.clone()),
            inventory,
            diagnostics,
        );
        let folding = morphology.folding();
        let mut corrections: FxHashMap<_, Vec<_>> = FxHashMap::default();
        if let Some(file) = file("corrections.tsv") {
            table::read(file, ["first", "second", "result"], 3, diagnostics, |[first, second, result], _| {
                corrections
                    .entry(folding.lemma(first))
                    .or_default()
                    .push((folding.lemma(second), result.into()));
                Ok(())
            });
        }
        let negator = |text: &String| {
            let (lemma, pos) = text.split_once(' ').unwrap_or((text, ""));
            (folding.key(lemma), inventory.find_pos(pos))
        };
        let negators = manifest.negators.iter().map(negator).collect();
        let concord = manifest.factors.concord.iter().filter_map(|(words, open)| {
            let place = file("language.ron")?.location(1);
            Concord::parse(words, open, inventory).map_err(|it| diagnostics.push(it.at(place, ""))).ok()
        });
        let concord = concord.collect();
        let mut speller = |name, keeps_letters| {
            file(name).map(|file| Speller::read(file, folding, keeps_letters, diagnostics).into())
        };
        let mut language = Self {
            code: code.into(),
            concord,
            negators,
            negation: inventory.parse_features("Polarity=Neg").unwrap_or_default(),
            respeller: speller("spelling.tsv", true),
            from_latin: speller("latin.tsv", false),
            phrase_final_features: manifest
                .phrase_final_features
                .iter()
                .filter_map(|name| inventory.feature(name).ok())
                .collect(),
            corrections: corrections.into(),
            manifest: manifest.into(),
            morphology: morphology.into(),
            morphology_files: morphology_files.into(),
            lexicon: Lexicon::default(),
        };
        language.lexicon.built_in =
            language.read_words(library, Author::BuiltIn, inventory, diagnostics).into();
        Ok(language)
    }

    pub(super) fn has_morphology_of(&self, library: &Library) -> bool {
        *self.morphology_files == library.morphology(&self.code)
    }

    /// Takes up a changed morphology, with its faults in the place of the old ones. The words are left as they are.
    pub(super) fn follow_morphology(
        &mut self,
        library: &Library,
        inventory: &mut Inventory,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Reclassing {
        if self.has_morphology_of(library) {
            return Reclassing::default();
        }
        let old_files = std::mem::replace(&mut self.morphology_files, library.morphology(&self.code).into());
        diagnostics.retain(|fault| old_files.iter().all(|file| file.name != fault.location.file));
        let files: Vec<_> = self.morphology_files.iter().map(Arc::as_ref).collect();
        let morphology = Morphology::parse(&files, self.folding().clone(), inventory, diagnostics);
        let old = std::mem::replace(&mut self.morphology, morphology.into());
        Reclassing::between(&old, &self.morphology)
    }

    /// Brings the built-in words in step with the morphology. Returns whether the lists had to be read afresh,
    /// which leaves out the headwords.
    pub(super) fn follow_classes(
        &mut self,
        reclassing: &Reclassing,
        library: &Library,
        inventory: &mut Inventory,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> bool {
        if reclassing.is_empty() {
            return false;
        }
        let lists =
            || library.folder(&format!("languages/{}/words", self.code), Author::BuiltIn).map(Arc::as_ref);
        diagnostics.retain(|fault| lists().all(|file| file.name != fault.location.file));
        let followed = self.lexicon.built_in.following(lists(), reclassing, &self.morphology, inventory);
        let is_read_afresh = followed.is_none();
        let layer =
            followed.unwrap_or_else(|| self.read_words(library, Author::BuiltIn, inventory, diagnostics));
        self.lexicon.built_in = layer.into();
        is_read_afresh
    }

    pub(super) fn read_words(
        &self,
        library: &Library,
        author: Author,
        inventory: &mut Inventory,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Layer {
        let files = library.folder(&format!("languages/{}/words", self.code), author).map(Arc::as_ref);
        Layer::read(files, &self.morphology, inventory, diagnostics)
    }

    pub fn folding(&self) -> &Folding {
        self.morphology.folding()
    }

    /// A word's readings over this language's stems and those of `lender`.
    pub fn analyse(&self, word: &str, lender: Option<&Self>) -> Vec<Analysis> {
        let lender = lender.map(|lender| (&*lender.morphology, &lender.lexicon));
        self.morphology.analyse(word, Lookup { own: &self.lexicon, lender })
    }

    /// The readings of a word out of context, the likeliest first. Guesses only if no stem is known.
    pub fn likely_readings(&self, word: &str) -> Vec<Analysis> {
        let mut readings = self.analyse(word, None);
        if readings.is_empty() {
            readings = self.morphology.guess(word);
        }
        let rank = |reading: &Analysis| (!reading.is_exact, reading.lexeme.pos.is_open_class());
        readings.sort_by(|a, b| {
            rank(a).cmp(&rank(b)).then(b.weight.total_cmp(&a.weight)).then(a.affix_count.cmp(&b.affix_count))
        });
        readings
    }

    /// A word of running text, less any change that the word after it made to its end.
    pub fn without_sandhi(&self, written: &str) -> Text {
        let undone = self.morphology.sandhi.iter().find_map(|sandhi| {
            let bare = sandhi.undo(written).filter(|_| self.lexicon.with_lemma(written).next().is_none())?;
            let changes = |guess: &Analysis| sandhi.applies_to(&bare, &guess.features);
            (sandhi.applies_to(&bare, &Features::default())
                || !self.analyse(&bare, None).is_empty()
                || self.morphology.guess(&bare).iter().any(changes))
            .then_some(bare)
        });
        undone.unwrap_or_else(|| written.into())
    }

    /// The listed word that best fits `features`, or else one inflected as its shape suggests.
    pub fn lexeme(&self, lemma: &str, pos: Pos, features: &Features) -> Arc<Lexeme> {
        let lemma = self.folding().lemma(lemma);
        let fit = |lexeme: &&Arc<Lexeme>| {
            let shared = lexeme.features.present().intersection(features.present()).iter();
            std::cmp::Reverse(
                shared.filter(|&feature| lexeme.features.get(feature) == features.get(feature)).count(),
            )
        };
        let listed = self.lexicon.find(&lemma, pos).min_by_key(fit).cloned().or_else(|| {
            // A lemma that differs only by marks that writers leave out is the same word.
            let key = self.folding().key(&lemma);
            let alike = self
                .lexicon
                .with_stem(key)
                .map(|(lexeme, _)| lexeme)
                .filter(|lexeme| lexeme.pos == pos && lexeme.key == key);
            alike
                .filter(|lexeme| self.folding().differ_by_loose_marks(&lexeme.lemma, &lemma))
                .min_by_key(fit)
                .cloned()
        });
        listed.unwrap_or_else(|| self.morphology.infer(&lemma, pos).into())
    }

    /// Whether a word negates, by its lemma or by its inflection.
    pub fn is_negative(&self, lemma: Key, pos: Pos, features: &Features) -> bool {
        self.negators.iter().any(|&(own, only)| own == lemma && only.is_none_or(|only| only == pos))
            || features.includes(&self.negation)
    }

    /// What two neighbouring words are written as, if the language joins or changes them.
    pub fn correction(&self, first: &str, second: &str) -> Option<&str> {
        let (_, result) = self.corrections.get(first)?.iter().find(|(known, _)| known == second)?;
        Some(result)
    }

    /// A sentence as the language model is trained on it.
    pub fn model_line(&self, sentence: &str) -> String {
        let words =
            crate::text::tokenise(sentence).map(|token| self.model_word(token.span.of(sentence), token.kind));
        words.collect::<Vec<_>>().join(" ")
    }

    /// A token as the language model knows it. Numbers and foreign matter fall into a few classes.
    pub fn model_word(&self, token: &str, kind: TokenKind) -> Text {
        match kind {
            TokenKind::Number => {
                ["<0>", "<00>", "<000>", "<0000>", "<number>"][token.chars().count().clamp(1, 5) - 1].into()
            }
            TokenKind::Protected | TokenKind::Symbol => "<sign>".into(),
            TokenKind::Punctuation => token.chars().take(1).collect(),
            TokenKind::Word if WritingSystem::of(token) != Some(self.manifest.script) => "<foreign>".into(),
            TokenKind::Word => self.folding().plain(token).to_lowercase(),
        }
    }
}
