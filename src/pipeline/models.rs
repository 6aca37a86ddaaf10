//! What was computed from corpora for one pair.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Strategy;
use crate::grammar::Factor;
use crate::model::clue_weights::ClueWeights;
use crate::model::lm::LanguageModel;
use crate::model::options::{OptionTable, Record, SourceKey};
use crate::model::revisions::RevisionModel;
use crate::model::syntax::SyntaxModel;
use crate::model::transducer::Transducer;

/// Each strategy's weights, by the names of the score's components.
pub type TunedWeights = BTreeMap<Strategy, BTreeMap<String, f32>>;

/// A pair can do without any of them. Cloning is cheap.
#[derive(Clone, Default)]
pub struct Models {
    pub language_model: Option<Arc<LanguageModel>>,
    /// A project's own table comes before the built-in one, and has the last word on the sources that it holds.
    pub options: Vec<Arc<OptionTable>>,
    /// The tagger and parser of the source language.
    pub syntax: Option<Arc<SyntaxModel>>,
    pub revisions: Option<Arc<RevisionModel>>,
    pub transducer: Option<Arc<Transducer>>,
    /// The target's other language models, by [`Factor`].
    pub factors: [Option<Arc<LanguageModel>>; Factor::ALL.len()],
    /// The target's classifier of endings.
    pub endings: Option<Arc<ClueWeights>>,
    /// Phrases with gaps.
    pub gaps: Option<Arc<OptionTable>>,
    pub weights: TunedWeights,
}

impl Models {
    #[inline]
    pub(super) fn learned(&self, source: SourceKey) -> Option<Record<'_>> {
        let (beneath, own) = self.options.split_last()?;
        let Some(mut record) = own.iter().find_map(|table| table.get(source)) else {
            return beneath.get(source);
        };
        // Each table numbers its corpora from 0, and the project's must not pass for the built-in ones.
        record.source.home.corpus = u8::MAX - record.source.home.corpus;
        Some(record)
    }
}
