//! Reading the `class` blocks of a morphology file.

use super::class::{Class, StemRecipe};
use super::paradigm::ParadigmId;
use super::parse::{Parser, undefined};
use super::shape::Scope;
use crate::grammar::notation::{Block, Words};
use crate::grammar::{Diagnostic, Features, Parsed, PosSet};

impl Parser<'_> {
    pub(super) fn class(&mut self, name: &str, block: &Block, diagnostics: &mut Vec<Diagnostic>) {
        let mut class = Class {
            name: name.into(),
            categories: PosSet::ALL,
            paradigm: ParadigmId::default(),
            features: Features::default(),
            when: Features::default(),
            given: None,
            shapes: Vec::new(),
            guess: None,
        };
        // A class that shares its name with a paradigm uses it without saying so.
        class.paradigm = self.paradigm_named(name).unwrap_or_default();
        let mut has_shape_line = false;
        for line in &block.body {
            has_shape_line |= line.words().keyword("shape");
            line.parse(diagnostics, |words| self.class_line(words, &mut class));
        }
        if !has_shape_line {
            class.shapes.extend(self.recipe(&mut Words::new("{lemma}"), &class));
        }
        self.morphology.classes.push(class);
    }

    fn paradigm_named(&self, name: &str) -> Parsed<ParadigmId> {
        let index = self.morphology.paradigms.iter().position(|paradigm| paradigm.name == name);
        index.map(|index| ParadigmId(index as u16)).ok_or_else(|| undefined("paradigm", name))
    }

    fn class_line(&mut self, words: &mut Words, class: &mut Class) -> Parsed<()> {
        if words.keyword("pos") {
            let mut names = words.list("a part of speech")?.into_iter();
            class.categories = names
                .try_fold(PosSet::EMPTY, |set, name| self.inventory.pos(name).map(|pos| set.with(pos)))?;
        } else if words.keyword("paradigm") {
            class.paradigm = self.paradigm_named(words.word("a paradigm")?)?;
        } else if words.keyword("features") {
            class.features = self.inventory.parse_features(words.free_text())?;
        } else if words.keyword("when") {
            class.when = self.inventory.parse_features(words.free_text())?;
        } else if words.keyword("given") {
            class.given =
                Some(self.declared_stem(words.word("a stem")?, self.morphology.paradigm(class.paradigm))?);
        } else if words.keyword("guess") {
            class.guess = Some(words.number()?);
        } else if words.keyword("shape") {
            class.shapes.push(self.recipe(words, class)?);
        } else {
            return Err(words.unknown_keyword("pos, paradigm, features, when, given, guess or shape"));
        }
        Ok(())
    }

    /// `{a}ا{b} present={a}و{b} short={a}{b}`
    fn recipe(&self, words: &mut Words, class: &Class) -> Parsed<StemRecipe> {
        let mut scope = Scope::new(&self.letter_sets, &self.morphology.folding);
        let mut recipe = StemRecipe { lemma: scope.declare(words.word("a shape")?)?, stems: Vec::new() };
        while !words.is_empty() {
            let stem = self.declared_stem(words.word("a stem")?, self.morphology.paradigm(class.paradigm))?;
            words.expect_sign("=", "write stems like present={a}{b}")?;
            for template in words.alternatives("the stem's shape")? {
                recipe.stems.push((stem, scope.template(template)?));
            }
        }
        Ok(recipe)
    }
}
