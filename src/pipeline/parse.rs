//! Parse: a statistical model tags and parses a sentence, and the morphology gives each word its lemma.

use std::cmp::Reverse;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::formats::conllu::{self, Head};
use crate::grammar::morphology::Analysis;
use crate::grammar::{Feature, Features, Inventory, Language, Pos, Value};
use crate::model::syntax::{ParsedWord, SyntaxModel, Tag};
use crate::text::Text;

/// The features under which rules see a word's relation to its head, and the treebank's own tag.
const RELATION: &str = "rel";
const FINE_TAG: &str = "Penn";
/// The feature for the side of its head that a word is on, and its values.
const SIDE: (&str, [&str; 2]) = ("Side", ["Left", "Right"]);
const REMEMBERED_LEMMAS: usize = 50_000;

/// A model, with its tags and relations in the terms of one inventory.
pub struct Parser {
    pub model: Arc<SyntaxModel>,
    tags: Vec<Tagging>,
    relations: Vec<Features>,
    pub(super) relation: Option<Feature>,
    pub(super) fine_tag: Option<Feature>,
    /// With its values for left and right. `None` if no rule asks for it.
    pub(super) side: Option<(Feature, [Value; 2])>,
}

#[derive(Clone, Copy)]
pub(super) struct Tagging {
    pub pos: Pos,
    pub features: Features,
}

impl Parser {
    /// What the inventory has no room for is left out.
    pub fn new(model: Arc<SyntaxModel>, inventory: &mut Inventory) -> Self {
        let [relation, fine_tag] = [RELATION, FINE_TAG].map(|name| inventory.feature(name).ok());
        let side = inventory.find_feature(SIDE.0);
        let side =
            side.map(|side| (side, SIDE.1.map(|name| inventory.value(side, name).unwrap_or_default())));
        let with =
            |mut features: Features, feature: Option<Feature>, name: &str, inventory: &mut Inventory| {
                if let Some(feature) = feature.filter(|_| !name.is_empty()) {
                    features.set(feature, inventory.value(feature, name).unwrap_or_default());
                }
                features
            };
        let relations = model
            .relations()
            .iter()
            .map(|name| with(Features::default(), relation, name, inventory))
            .collect();
        let tagging = |tag: &Tag| Tagging {
            pos: inventory.pos(&tag.pos).unwrap_or_default(),
            features: with(
                inventory.parse_features(&tag.features).unwrap_or_default(),
                fine_tag,
                &tag.fine,
                inventory,
            ),
        };
        Self { tags: model.tags().iter().map(tagging).collect(), model, relations, relation, fine_tag, side }
    }

    pub fn annotator<'a>(&'a self, language: &'a Language) -> Annotator<'a> {
        Annotator { parser: self, language, lemmas: FxHashMap::default() }
    }

    pub(super) fn tagging(&self, tag: u16) -> &Tagging {
        &self.tags[usize::from(tag)]
    }

    pub(super) fn relation_features(&self, relation: u16) -> &Features {
        &self.relations[usize::from(relation)]
    }

    /// The lemma of a word that no analysis fits. Names and acronyms keep their capitals.
    pub(super) fn plain_lemma(&self, form: &str, tag: u16) -> Text {
        let keeps_case = matches!(self.tagging(tag).pos, Pos::NAME | Pos::OTHER | Pos::SYMBOL);
        if keeps_case { form.into() } else { form.to_lowercase().into() }
    }

    /// The readings of a form over listed stems, those that best fit the tag's features first.
    pub(super) fn listed(&self, language: &Language, form: &str, tag: u16) -> Vec<Analysis> {
        let (wanted, hint) = (self.tagging(tag), &self.model.tags()[usize::from(tag)].lemma);
        let form = self.plain_lemma(form, tag);
        let mut found = language.analyse(&form, None);
        let key = language.folding().key(&form);
        // A name may only look inflected.
        found.retain(|it| {
            wanted.pos != Pos::NAME || it.lexeme.key == key || it.features.agrees_with(&wanted.features)
        });
        found.sort_by_key(|it| {
            let agrees = it.features.agrees_with(&wanted.features);
            Reverse((
                it.lexeme.lemma == *hint,
                agrees,
                it.is_exact,
                it.lexeme.key == key,
                it.lexeme.location.is_some(),
            ))
        });
        found
    }

    /// The analysis that best fits the tag: over a listed stem, or else a guessed one.
    pub(super) fn analysis(&self, language: &Language, form: &str, tag: u16) -> Option<Analysis> {
        let wanted = self.tagging(tag);
        self.listed(language, form, tag).into_iter().find(|it| it.lexeme.pos == wanted.pos).or_else(|| {
            let pos = &self.model.tags()[usize::from(tag)].pos;
            let guesses = wanted
                .pos
                .is_open_class()
                .then(|| language.morphology.guess(&self.plain_lemma(form, tag)))?;
            let fitting = guesses
                .into_iter()
                .filter(|it| it.lexeme.pos == wanted.pos && it.features.agrees_with(&wanted.features));
            let rank = |it: &Analysis| {
                (self.model.has_headword(&it.lexeme.lemma, pos), it.weight, Reverse(it.lexeme.lemma.len()))
            };
            fitting.reduce(|best, next| if rank(&next) > rank(&best) { next } else { best })
        })
    }
}

/// Parses sentences for CoNLL-U. It remembers lemmas, so keep it for a whole text.
pub struct Annotator<'a> {
    parser: &'a Parser,
    pub language: &'a Language,
    /// By form and tag.
    lemmas: FxHashMap<(Text, u16), Text>,
}

impl Annotator<'_> {
    /// A sentence's words with their lemmas, tags and tree.
    pub fn annotate(&mut self, forms: &[&str]) -> Vec<conllu::Word> {
        let (parser, model) = (self.parser, &self.parser.model);
        if self.lemmas.len() > REMEMBERED_LEMMAS {
            self.lemmas.clear();
        }
        let annotated = |(parsed, &form): (ParsedWord, &&str)| {
            let lemma = self.lemmas.entry((form.into(), parsed.tag)).or_insert_with(|| {
                let analysis = parser.analysis(self.language, form, parsed.tag);
                analysis.map_or_else(|| parser.plain_lemma(form, parsed.tag), |it| it.lexeme.lemma.clone())
            });
            let tag = model.tag(&parsed);
            conllu::Word {
                form: form.into(),
                lemma: lemma.clone(),
                pos: tag.pos.clone(),
                fine: tag.fine.clone(),
                features: tag.features.clone(),
                head: parsed.head.map_or(Head::Root, Head::Word),
                relation: model.relation(&parsed).into(),
                misc: Text::default(),
            }
        };
        model.parse(forms).into_iter().zip(forms).map(annotated).collect()
    }
}
