//! The words that are written onto a host. Each run of them is made once, and shared by the readings that have it.

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Translator;
use super::reading::{Part, Reading, Verbatim};
use crate::grammar::morphology::Clitic;
use crate::grammar::pattern::Origin;
use crate::text::TokenKind;

#[derive(PartialEq, Eq, Hash)]
struct Run {
    is_in_target: bool,
    /// Indexes into that language's clitics.
    clitics: SmallVec<[usize; 4]>,
}

#[derive(Default)]
pub(super) struct SharedClitics<'t>(Mutex<FxHashMap<Run, Arc<[Part<'t>]>>>);

impl<'t> SharedClitics<'t> {
    pub fn attach(&self, translator: &'t Translator, reading: &mut Reading<'t>) {
        let (morphology, is_in_target) =
            (&reading.language(translator.pair()).morphology, reading.is_in_target);
        let clitics = || reading.analysis.iter().flat_map(|analysis| morphology.clitics_of(analysis));
        let run = Run { is_in_target, clitics: clitics().map(|(index, _)| index).collect() };
        if !run.clitics.is_empty() {
            let make = || clitics().map(|(_, clitic)| part(translator, clitic, is_in_target)).collect();
            let mut runs = self.0.lock().unwrap_or_else(PoisonError::into_inner);
            reading.clitics = Some(runs.entry(run).or_insert_with(make).clone());
        }
    }
}

fn part<'t>(translator: &'t Translator, clitic: &Clitic, is_in_target: bool) -> Part<'t> {
    let senses = if is_in_target { Vec::new() } else { translator.senses(&clitic.lemma, clitic.pos) };
    let origin = if senses.is_empty() { Origin::Standard } else { Origin::Dictionary };
    let mut part = Part::copied(&clitic.lemma, TokenKind::Word, origin, translator.pair().source.folding());
    part.facts.pos = clitic.pos;
    Part {
        starts_multiword: translator.starts_multiword(&part.facts),
        roles: translator.pair().sieve.roles(&part.facts),
        verbatim: part.verbatim.filter(|_| senses.is_empty()).map(|it| Verbatim { is_clitic: true, ..it }),
        senses,
        ..part
    }
}
