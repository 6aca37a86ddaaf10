//! Which words an edit to a morphology may give another class or other stems.

use super::class::{Class, StemRecipe};
use super::shape::Shape;
use super::{Lexeme, Morphology};
use crate::grammar::PosSet;

/// The shapes that only one of two morphologies has, or that stand in classes which differ otherwise.
/// A word that fits none of them is the same lexeme in both.
#[derive(Debug, Default)]
pub(in crate::grammar) struct Reclassing(Vec<(PosSet, Shape)>);

impl Reclassing {
    pub fn between(old: &Morphology, new: &Morphology) -> Self {
        let mut changed = Self::default();
        for number in 0..old.classes.len().max(new.classes.len()) as u16 {
            let [before, after] = [old, new].map(|it| it.class(number));
            let is_alike = |(before, after): &(&Class, &Class)| {
                before.differs_only_in_shapes(after)
                    && old.paradigm(before.paradigm).stems == new.paradigm(after.paradigm).stems
            };
            if let Some((before, after)) = before.zip(after).filter(is_alike) {
                let same = |(a, b): &(&StemRecipe, &StemRecipe)| a == b;
                let first = before.shapes.iter().zip(&after.shapes).take_while(same).count();
                let [was, is] = [before, after].map(|class| &class.shapes[first..]);
                let last = was.iter().rev().zip(is.iter().rev()).take_while(same).count();
                [was, is].into_iter().for_each(|shapes| changed.add(after, &shapes[..shapes.len() - last]));
            } else {
                before.into_iter().chain(after).for_each(|class| changed.add(class, &class.shapes));
            }
        }
        changed
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn may_change(&self, lexeme: &Lexeme) -> bool {
        self.0.iter().any(|(pos, shape)| pos.contains(lexeme.pos) && shape.matches(&lexeme.lemma).is_some())
    }

    fn add(&mut self, class: &Class, recipes: &[StemRecipe]) {
        for recipe in recipes {
            let shape = (class.categories, recipe.lemma.clone());
            if !self.0.contains(&shape) {
                self.0.push(shape);
            }
        }
    }
}
