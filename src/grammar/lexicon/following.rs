//! A layer of words after an edit to their morphology, with only those made again that it may have changed.

use std::sync::Arc;

use rayon::prelude::*;

use super::{Layer, WordFields, compile_row};
use crate::grammar::morphology::{Lexeme, Morphology, Reclassing};
use crate::grammar::{Inventory, SourceFile, table};

/// Fewer words than this are not worth handing to another thread.
const LEAST_SHARE: usize = 2000;

impl Layer {
    /// `files` are the lists that it was read from. `None` if any has a faulty row, under either morphology.
    pub(in crate::grammar) fn following<'f>(
        &self,
        files: impl Iterator<Item = &'f SourceFile>,
        reclassing: &Reclassing,
        morphology: &Morphology,
        inventory: &mut Inventory,
    ) -> Option<Self> {
        let (mut lexemes, mut faults, mut is_aligned) =
            (Vec::with_capacity(self.lexemes.len()), Vec::new(), true);
        for file in files {
            table::read(file, WordFields::COLUMNS, 2, &mut faults, |cells, location| {
                match self.lexemes.get(lexemes.len()).filter(|old| old.location.as_ref() == Some(&location)) {
                    Some(old) if reclassing.may_change(old) => {
                        let mut new = compile_row(cells, morphology, inventory)?;
                        new.location = Some(location);
                        lexemes.push(new.into());
                    }
                    Some(old) => lexemes.push(old.clone()),
                    None => is_aligned = false,
                }
                Ok(())
            });
        }
        (is_aligned && faults.is_empty()).then(|| self.inferred_after(lexemes, reclassing, morphology))
    }

    /// Takes `lexemes` for its listed words, and infers its headwords, which follow those.
    pub(in crate::grammar) fn inferred_after(
        &self,
        mut lexemes: Vec<Arc<Lexeme>>,
        reclassing: &Reclassing,
        morphology: &Morphology,
    ) -> Self {
        let infer = |old: &Arc<Lexeme>| match reclassing.may_change(old) {
            true => morphology.infer(&old.lemma, old.pos).into(),
            false => old.clone(),
        };
        lexemes.par_extend(self.lexemes[lexemes.len()..].par_iter().with_min_len(LEAST_SHARE).map(infer));
        let is_found_alike = |(old, new): (&Arc<Lexeme>, &Arc<Lexeme>)| {
            Arc::ptr_eq(old, new)
                || old.stems.iter().map(|it| &it.text).eq(new.stems.iter().map(|it| &it.text))
        };
        if self.lexemes.par_iter().zip(&lexemes).with_min_len(LEAST_SHARE).all(is_found_alike) {
            return Self { lexemes, by_stem: self.by_stem.clone(), by_lemma: self.by_lemma.clone() };
        }
        let numbered = lexemes.par_iter().enumerate().with_min_len(LEAST_SHARE);
        let stems =
            numbered.flat_map_iter(|(index, lexeme)| super::stem_places(lexeme, index as u32, morphology));
        let mut layer = Self { by_lemma: self.by_lemma.clone(), ..Self::default() };
        layer.by_stem.extend(stems.collect::<Vec<_>>());
        Self { lexemes, ..layer }
    }
}
