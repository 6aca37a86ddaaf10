//! A word of running text as its factors, and the other endings that its place might call for.

use std::collections::BTreeMap;

use serde::Deserialize;
use smallvec::{SmallVec, smallvec};

use super::morphology::{Analysis, Lexeme};
use super::{FeatureSet, Features, Inventory, Language, Parsed, Pos, Problem};
use crate::text::{Text, TokenKind, WritingSystem};

/// What a language model can be over, beside whole words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Factor {
    Lemmas,
    /// A content word's part of speech and features. Any other word is its own tag.
    Tags,
    /// The lemma, and then each affix.
    Morphemes,
}

impl Factor {
    pub const ALL: [Self; 3] = [Self::Lemmas, Self::Tags, Self::Morphemes];

    pub fn name(self) -> &'static str {
        match self {
            Self::Lemmas => "lemmas",
            Self::Tags => "tags",
            Self::Morphemes => "morphemes",
        }
    }
}

/// `factors` in `language.ron`. A model with no size is not built.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FactorManifest {
    /// For a part of speech, perhaps with features that it must have, the features that its neighbours decide.
    pub concord: BTreeMap<String, Vec<String>>,
    pub megabytes: BTreeMap<Factor, f32>,
    pub endings_megabytes: f32,
}

/// The features that one kind of word takes from its neighbours, and not from its source.
#[derive(Clone, Debug)]
pub(super) struct Concord {
    pos: Pos,
    when: Features,
    open: FeatureSet,
}

impl Concord {
    pub fn parse(words: &str, open: &[String], inventory: &mut Inventory) -> Parsed<Self> {
        let (pos, when) = words.split_once(' ').unwrap_or((words, ""));
        let unknown = |name: &str| {
            Problem::new(name, format!("no word has `{name}`"), "spell it as the morphology does")
        };
        let open = open.iter().map(|name| inventory.find_feature(name).ok_or_else(|| unknown(name)));
        Ok(Self {
            open: open.collect::<Parsed<_>>()?,
            pos: inventory.find_pos(pos).ok_or_else(|| unknown(pos))?,
            when: inventory.parse_features(when)?,
        })
    }
}

/// A word by its likeliest reading out of context, so that training and translation read it alike.
#[derive(Clone, Debug)]
pub struct Factored {
    /// As the language model knows it, less any sandhi.
    pub word: Text,
    pub reading: Option<Analysis>,
}

/// One of the forms that differ only in concord.
#[derive(Clone, Debug)]
pub struct Ending {
    /// The values of the features that concord decides.
    pub values: Features,
    /// The whole word, in its usual spelling first.
    pub spellings: SmallVec<[Text; 2]>,
}

impl Language {
    pub fn factored(&self, token: &str, kind: TokenKind) -> Factored {
        if kind != TokenKind::Word || WritingSystem::of(token) != Some(self.manifest.script) {
            return Factored { word: self.model_word(token, kind), reading: None };
        }
        let word = self.without_sandhi(&self.model_word(token, kind));
        Factored { reading: self.likely_readings(&word).into_iter().next(), word }
    }

    /// The features of such a word that its neighbours decide.
    pub fn concord(&self, lexeme: &Lexeme, features: &Features) -> FeatureSet {
        let found = self.concord.iter().find(|it| it.pos == lexeme.pos && features.includes(&it.when));
        let open = found.map(|concord| concord.open).unwrap_or_default();
        open.intersection(self.morphology.inflects_for(lexeme)).without(lexeme.features.present())
    }

    /// The features that a word has in the middle language: those that it shows, and that its source decides.
    pub fn middle_features(&self, lexeme: &Lexeme, features: &Features) -> Features {
        let shown = self.morphology.inflects_for(lexeme).intersection(self.morphology.features());
        features.only(shown.without(lexeme.features.present()).without(self.concord(lexeme, features)))
    }
}

impl Factored {
    pub fn lemma(&self, language: &Language) -> Text {
        self.reading
            .as_ref()
            .map_or_else(|| self.word.clone(), |it| language.folding().plain(&it.lexeme.lemma))
    }

    /// What a language model over the factor sees of the word.
    pub fn units(&self, factor: Factor, language: &Language, inventory: &Inventory) -> SmallVec<[Text; 4]> {
        let Some(reading) = &self.reading else {
            let is_name =
                factor == Factor::Tags && WritingSystem::of(&self.word) == Some(language.manifest.script);
            return smallvec![if is_name { "<word>".into() } else { self.word.clone() }];
        };
        let tag = || {
            let (pos, features) =
                (inventory.pos_name(reading.lexeme.pos), inventory.describe(&reading.features));
            Text::from(format!("<{pos}|{}>", features.replace(' ', "_")))
        };
        match factor {
            Factor::Lemmas => smallvec![self.lemma(language)],
            Factor::Tags if reading.lexeme.pos.is_content() => smallvec![tag()],
            Factor::Tags => smallvec![self.word.clone()],
            Factor::Morphemes => {
                let mut units: SmallVec<[Text; 4]> = smallvec![self.lemma(language)];
                let affixes = language.morphology.morphs(reading).into_iter().filter(|it| it.slot != "stem");
                units.extend(affixes.map(|affix| ["+", &affix.form].into_iter().collect()));
                // A changed stem does the work of an affix.
                if units.len() == 1 && units[0] != self.word {
                    units.push(tag());
                }
                units
            }
        }
    }

    /// The endings that concord could give the word, its own first. Empty if it has no other.
    pub fn endings(&self, language: &Language) -> Vec<Ending> {
        let Some(Analysis { lexeme, features, .. }) = &self.reading else { return Vec::new() };
        let open = language.concord(lexeme, features);
        if open.is_empty() {
            return Vec::new();
        }
        let mut endings: Vec<Ending> = Vec::new();
        for form in language.morphology.forms_open_in(lexeme, features, open, false) {
            // A spelling that serves several values is known by the first.
            if endings.iter().all(|ending| !ending.spellings.contains(&form.text)) {
                let values = form.features.only(open);
                match endings.iter_mut().find(|ending| ending.values == values) {
                    Some(ending) => ending.spellings.push(form.text),
                    None => endings.push(Ending { values, spellings: smallvec![form.text] }),
                }
            }
        }
        let spelled = endings.iter().position(|ending| ending.spellings.contains(&self.word));
        match spelled.or_else(|| endings.iter().position(|ending| ending.values == features.only(open))) {
            Some(own) if endings.len() > 1 => endings[..=own].rotate_right(1),
            _ => endings.clear(),
        }
        endings
    }
}
