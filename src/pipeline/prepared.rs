//! Searching one sentence for its best path, or for several candidates.

use rustc_hash::FxHashSet;

use super::correct::{Joined, join};
use super::explain::{Explainer, Rescored};
use super::generate::Generator;
use super::nbest;
use super::rank::{Beam, Search};
use super::scorer::Scorer;

/// Paths that differ only until they are joined into text are passed over, up to this many for each candidate.
const PATHS_A_CANDIDATE: usize = 20;

/// A sentence that is ready to be searched.
pub(super) struct Prepared<'a, 't> {
    pub explainer: Explainer<'a>,
    pub generator: &'a mut Generator<'t>,
    pub search: &'a mut Search,
    pub scorer: Scorer<'t>,
}

impl Prepared<'_, '_> {
    pub fn best_path(&mut self) -> Vec<u32> {
        self.search.run(self.explainer.graph, self.generator, self.scorer, Beam::BEST);
        self.search.best_path()
    }

    pub fn join(&mut self, path: &[u32], revises: bool) -> Joined {
        join(
            self.explainer.pair,
            self.explainer.sentence,
            self.explainer.graph,
            path,
            self.generator,
            revises,
        )
    }

    pub fn rescore(&mut self, path: Vec<u32>, revises: bool) -> Rescored {
        let joined = self.join(&path, revises);
        Rescored::new(path, joined, self.explainer.graph, self.generator, self.scorer)
    }

    pub fn candidates(&mut self, count: usize) -> Vec<Rescored> {
        let path = self.best_path();
        let mut found = vec![self.rescore(path, true)];
        if count <= 1 {
            return found;
        }
        self.search.run(self.explainer.graph, self.generator, self.scorer, Beam::CANDIDATES);
        let mut texts: FxHashSet<_> = [found[0].joined.text.clone()].into_iter().collect();
        let mut paths = nbest::Paths::new(self.search);
        for _ in 0..count.saturating_mul(PATHS_A_CANDIDATE) {
            let Some(path) = paths.next(self.search, self.explainer.graph, &self.generator.choices) else {
                break;
            };
            // The other candidates are drafts, so that the wording which a revision replaced is always among them.
            let candidate = self.rescore(path, false);
            // The first candidate is always the translation, so the rare better one that a wider beam finds is left out.
            if candidate.total <= found[0].total && texts.insert(candidate.joined.text.clone()) {
                found.push(candidate);
            }
            if found.len() == count {
                break;
            }
        }
        found.sort_by(|a, b| b.total.total_cmp(&a.total));
        found
    }
}
