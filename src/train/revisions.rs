//! The last step of training: learning to revise the tuned engine's drafts, and how readily.

use std::sync::Arc;

use super::align::{self, Evidence};
use super::corpora::ParallelCorpus;
use super::learn::{AlignedText, learn_revisions};
use super::pair::{LEAST_PAIRS, TrainError, bytes_in};
use super::progress::Progress;
use crate::model::revisions::RevisionModel;
use crate::pipeline::Translator;

pub(super) struct TrainedRevisions {
    pub bytes: Vec<u8>,
    pub model: Arc<RevisionModel>,
    pub wordings: usize,
}

/// `None` if the pair takes no revisions, or the text is too little. `weights` has a weight for each corpus.
pub(super) fn train(
    translator: &Translator,
    corpora: &[ParallelCorpus],
    weights: &[f32],
    progress: &Progress,
) -> Result<Option<TrainedRevisions>, TrainError> {
    let (pair, corpora) = (translator.pair(), corpora.iter().collect::<Vec<_>>());
    let max_bytes = bytes_in(pair.manifest.training.revisions_megabytes);
    if max_bytes == 0 || corpora.iter().map(|corpus| corpus.pairs.len()).sum::<usize>() < LEAST_PAIRS {
        return Ok(None);
    }
    let aligner = |pairs: &[_]| align::align(pairs, &Evidence::default(), progress);
    let text = AlignedText::drafted(translator, &corpora, &aligner, progress)?;
    progress.step("Learning revisions");
    let (bytes, wordings) = learn_revisions(&pair.target, &text, weights, max_bytes);
    let model = Arc::new(RevisionModel::from_bytes(bytes.clone())?);
    Ok(Some(TrainedRevisions { bytes, model, wordings }))
}
