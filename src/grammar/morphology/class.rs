//! Inflection classes, which give a lemma its paradigm and its stems.

use smallvec::SmallVec;

use super::Morphology;
use super::paradigm::ParadigmId;
use super::shape::{Bindings, Shape};
use crate::grammar::{Feature, Features, Inventory, Location, Parsed, Pos, PosSet, Problem, Value, ValueSet};
use crate::text::{Key, Text};

#[derive(Clone, Debug)]
pub(super) struct Class {
    pub name: Text,
    pub categories: PosSet,
    pub paradigm: ParadigmId,
    /// What its words have unless their entry says otherwise.
    pub features: Features,
    /// What an entry must have for the class to be inferred.
    pub when: Features,
    /// A stem that an entry must list for the class to be inferred.
    pub given: Option<Value>,
    pub shapes: Vec<StemRecipe>,
    /// The weight of guessing that an unknown word is of this class. Such a class is never inferred.
    pub guess: Option<f32>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct StemRecipe {
    pub lemma: Shape,
    pub stems: Vec<(Value, Shape)>,
}

/// One spelling, and the stems that it serves as.
#[derive(Clone, Debug, PartialEq)]
pub struct Stem {
    pub text: Text,
    pub(super) names: ValueSet,
}

/// A word with all that is needed to inflect it.
#[derive(Clone, Debug)]
pub struct Lexeme {
    pub lemma: Text,
    /// The lemma as rules test it.
    pub key: Key,
    pub pos: Pos,
    /// Inherent features, such as a noun's gender.
    pub features: Features,
    pub stems: SmallVec<[Stem; 2]>,
    /// Its line in a word list, if it has one.
    pub location: Option<Location>,
    pub is_guess: bool,
    pub(super) class: Option<u16>,
    pub(super) paradigm: ParadigmId,
}

/// What a word list says of a word. All but the lemma and part of speech may be left to inference.
#[derive(Clone, Debug, Default)]
pub struct ListedWord<'a> {
    pub lemma: &'a str,
    pub pos: Pos,
    pub class: &'a str,
    pub features: Features,
    pub stems: SmallVec<[(Value, &'a str); 2]>,
}

impl Morphology {
    /// A word that no list describes, inflected as its shape suggests.
    pub fn infer(&self, lemma: &str, pos: Pos) -> Lexeme {
        let word = ListedWord { lemma, pos, ..Default::default() };
        self.in_first_class(&word, |class| class.is_inferred_for(&word))
            .unwrap_or_else(|| self.invariable(&word))
    }

    pub fn lexeme(&self, word: &ListedWord, inventory: &Inventory) -> Parsed<Lexeme> {
        let lexeme = if word.class.is_empty() {
            self.in_first_class(word, |class| class.is_inferred_for(word))
                .unwrap_or_else(|| self.invariable(word))
        } else {
            self.in_class(word).ok_or_else(|| {
                let fitting = self.class_names(word.lemma, word.pos).join(", ");
                let message = format!("there is no class `{}` for a word like {}", word.class, word.lemma);
                Problem::new(word.class, message, format!("leave the class empty, or use one of: {fitting}"))
            })?
        };
        let declared = &self.paradigm(lexeme.paradigm).stems;
        match word.stems.iter().find(|(name, _)| declared.iter().all(|stem| stem.name != *name)) {
            Some((name, _)) => {
                let describe = |stem: Value| inventory.value_name(Feature::STEM, stem);
                let names: Vec<_> = declared.iter().map(|stem| describe(stem.name)).collect();
                let message = format!("{} has no stem called `{}`", word.lemma, describe(*name));
                Err(Problem::new(describe(*name), message, format!("use one of: {}", names.join(", "))))
            }
            None => Ok(lexeme),
        }
    }

    /// The word in the class that it names, if that class fits it.
    pub fn in_class(&self, word: &ListedWord) -> Option<Lexeme> {
        self.in_first_class(word, |class| class.name.eq_ignore_ascii_case(word.class))
    }

    /// The word in each guessing class that fits it.
    pub fn in_guessing_classes(&self, word: &ListedWord) -> Vec<Lexeme> {
        let guessing = self.classes.iter().filter(|class| class.guess.is_some());
        guessing.filter_map(|class| self.in_first_class(word, |other| std::ptr::eq(other, class))).collect()
    }

    /// A word of `lender`, in each paradigm of this language that borrows its own.
    pub fn borrowed(&self, lender: &Self, lexeme: &Lexeme) -> Vec<Lexeme> {
        let lent = &lender.paradigm(lexeme.paradigm).name;
        let borrowers = (0..).zip(&self.paradigms).filter(|(_, paradigm)| paradigm.borrows.contains(lent));
        borrowers.map(|(id, _)| Lexeme { paradigm: ParadigmId(id), class: None, ..lexeme.clone() }).collect()
    }

    /// The classes that a lemma could have, the one that inference takes first.
    pub fn class_names(&self, lemma: &str, pos: Pos) -> Vec<&str> {
        let lemma = self.folding.lemma(lemma);
        let mut names = Vec::new();
        for class in
            self.classes.iter().filter(|class| class.guess.is_none() && class.fit(&lemma, pos).is_some())
        {
            if !names.contains(&class.name.as_str()) {
                names.push(class.name.as_str());
            }
        }
        names
    }

    /// Whether any class is ever inferred for a part of speech.
    pub fn has_class_for(&self, pos: Pos) -> bool {
        self.classes.iter().any(|class| class.guess.is_none() && class.categories.contains(pos))
    }

    pub fn class_name(&self, lexeme: &Lexeme) -> &str {
        lexeme.class.and_then(|number| self.class(number)).map_or("", |class| &class.name)
    }

    /// The stems that a word list can give for this word.
    pub fn stem_names(&self, lexeme: &Lexeme) -> impl Iterator<Item = Value> {
        self.paradigm(lexeme.paradigm).stems.iter().map(|stem| stem.name)
    }

    /// The words that a guessing class of this paradigm would build this stem for, with the guess's weight.
    pub(super) fn guesses(&self, paradigm: ParadigmId, stem: &str) -> Vec<(Lexeme, f32)> {
        let mut guesses: Vec<(Lexeme, f32)> = Vec::new();
        for (index, class) in self.numbered_classes().filter(|(_, class)| class.paradigm == paradigm) {
            let Some(weight) = class.guess else { continue };
            for recipe in &class.shapes {
                let as_lemma = recipe.lemma.matches(stem).map(|_| Text::from(stem));
                let from_stems =
                    recipe.stems.iter().filter_map(|(_, template)| recipe.lemma.lemma_for(template, stem));
                for lemma in from_stems.chain(as_lemma) {
                    let word =
                        ListedWord { lemma: &lemma, pos: class.categories.first(), ..Default::default() };
                    if guesses.iter().all(|(known, _)| known.lemma != lemma || known.class != Some(index)) {
                        guesses.extend(
                            self.in_first_class(&word, |c| std::ptr::eq(c, class)).map(|l| (l, weight)),
                        );
                    }
                }
            }
        }
        guesses
    }

    /// They count from the last, so that a new class, which goes first, leaves the others' numbers as they are.
    fn numbered_classes(&self) -> impl Iterator<Item = (u16, &Class)> {
        (0..self.classes.len() as u16).rev().zip(&self.classes)
    }

    pub(super) fn class(&self, number: u16) -> Option<&Class> {
        self.classes.iter().nth_back(number.into())
    }

    fn in_first_class(&self, word: &ListedWord, is_wanted: impl Fn(&Class) -> bool) -> Option<Lexeme> {
        let lemma = self.folding.lemma(word.lemma);
        let candidates = self
            .numbered_classes()
            .filter(|(_, class)| class.categories.contains(word.pos) && is_wanted(class));
        candidates.into_iter().find_map(|(index, class)| {
            let (recipe, bindings) = class.fit(&lemma, word.pos)?;
            Some(Lexeme {
                lemma: lemma.clone(),
                key: self.folding.key(&lemma),
                pos: word.pos,
                features: class.features.overlaid(&word.features),
                stems: self.stems(class.paradigm, word, &lemma, recipe, &bindings),
                location: None,
                is_guess: class.guess.is_some(),
                class: Some(index),
                paradigm: class.paradigm,
            })
        })
    }

    fn invariable(&self, word: &ListedWord) -> Lexeme {
        let lemma = self.folding.lemma(word.lemma);
        let paradigm = ParadigmId::default();
        let stem = Stem { text: lemma.clone(), names: ValueSet::ANY };
        let (pos, features, key) = (word.pos, word.features, self.folding.key(&lemma));
        Lexeme {
            lemma,
            key,
            pos,
            features,
            stems: [stem].into_iter().collect(),
            location: None,
            is_guess: false,
            class: None,
            paradigm,
        }
    }

    /// Each stem comes from the entry, or else the class, or else the stem that it is like.
    fn stems(
        &self,
        paradigm: ParadigmId,
        word: &ListedWord,
        lemma: &str,
        recipe: &StemRecipe,
        bindings: &Bindings,
    ) -> SmallVec<[Stem; 2]> {
        let mut stems: SmallVec<[Stem; 2]> = SmallVec::new();
        for (index, declared) in self.paradigm(paradigm).stems.iter().enumerate() {
            let name = declared.name;
            let listed = word.stems.iter().filter(|(listed, _)| *listed == name);
            let mut texts: SmallVec<[Text; 2]> = listed.map(|(_, text)| self.folding.lemma(text)).collect();
            if texts.is_empty() {
                texts.extend(
                    recipe
                        .stems
                        .iter()
                        .filter(|(made, _)| *made == name)
                        .map(|(_, shape)| shape.build(bindings)),
                );
            }
            match declared.like {
                _ if !texts.is_empty() => {}
                Some(like) => {
                    stems
                        .iter_mut()
                        .filter(|stem| stem.names.contains(like))
                        .for_each(|stem| stem.names = stem.names.with(name));
                }
                None if index == 0 => texts.push(lemma.into()),
                None => {}
            }
            for text in texts.into_iter().filter(|text| text != "-" && !text.is_empty()) {
                match stems.iter_mut().find(|stem| stem.text == text) {
                    Some(stem) => stem.names = stem.names.with(name),
                    None => stems.push(Stem { text, names: ValueSet::default().with(name) }),
                }
            }
        }
        stems
    }
}

impl Class {
    pub fn differs_only_in_shapes(&self, other: &Self) -> bool {
        let Self { name, categories, paradigm, features, when, given, shapes: _, guess } = self;
        (name, categories, paradigm, features, when, given, guess)
            == (
                &other.name,
                &other.categories,
                &other.paradigm,
                &other.features,
                &other.when,
                &other.given,
                &other.guess,
            )
    }

    fn is_inferred_for(&self, word: &ListedWord) -> bool {
        self.guess.is_none()
            && word.features.includes(&self.when)
            && self.given.is_none_or(|stem| word.stems.iter().any(|(listed, _)| *listed == stem))
    }

    fn fit<'a>(&'a self, lemma: &'a str, pos: Pos) -> Option<(&'a StemRecipe, Bindings<'a>)> {
        let mut recipes = self.shapes.iter().filter(|_| self.categories.contains(pos));
        recipes.find_map(|recipe| Some((recipe, recipe.lemma.matches(lemma)?.with_lemma(lemma))))
    }
}
