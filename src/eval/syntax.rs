//! How well a parse matches a treebank's, over all words, punctuation included.

use std::fmt;

use crate::formats::conllu::Word;

/// Counts of words. As in the CoNLL 2018 shared task, relations are compared without their subtypes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Accuracy {
    pub words: usize,
    pub pos: usize,
    pub fine: usize,
    pub lemmas: usize,
    pub heads: usize,
    pub labelled: usize,
}

impl Accuracy {
    pub fn add(&mut self, gold: &[Word], found: &[Word]) {
        for (gold, found) in gold.iter().zip(found) {
            let [wanted, given] = [gold, found].map(|word| word.relation.split(':').next());
            self.words += 1;
            self.pos += usize::from(gold.pos == found.pos);
            self.fine += usize::from(gold.fine == found.fine);
            self.lemmas += usize::from(gold.lemma.to_lowercase() == found.lemma.to_lowercase());
            self.heads += usize::from(gold.head == found.head);
            self.labelled += usize::from(gold.head == found.head && wanted == given);
        }
    }
}

impl fmt::Display for Accuracy {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} words", self.words)?;
        [
            ("UPOS", self.pos),
            ("XPOS", self.fine),
            ("lemmas", self.lemmas),
            ("UAS", self.heads),
            ("LAS", self.labelled),
        ]
        .into_iter()
        .try_for_each(|(name, right)| {
            write!(out, ", {name} {:.2}", 100.0 * right as f64 / self.words.max(1) as f64)
        })
    }
}
