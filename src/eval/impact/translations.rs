//! One translator's outputs, kept so that an edit costs a single pass.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Reach;
use crate::eval::batch::Meter;
use crate::pipeline::{ParseMemo, Translator};

type BySource = FxHashMap<Arc<str>, Arc<str>>;

pub(super) struct Translations {
    translator: Translator,
    texts: BySource,
    parses: ParseMemo,
}

impl Translations {
    pub fn new(translator: Translator) -> Self {
        Self { translator, texts: BySource::default(), parses: ParseMemo::default() }
    }

    pub fn get(&self, source: &str) -> Option<&Arc<str>> {
        self.texts.get(source)
    }

    pub fn fill(&mut self, sources: &[Arc<str>], meter: &Meter) {
        let missing: Vec<_> = sources.iter().filter(|&it| !self.texts.contains_key(it)).cloned().collect();
        let worker = || self.translator.worker().remembering(&self.parses);
        let found = meter.on_all_cores(&missing, worker, |worker, it| worker.translate(it));
        self.texts.extend(found.into_iter().map(|(source, text)| (source.clone(), text.into())));
    }

    /// Goes on with an edited translator. Returns the old translations of the sources that it translated again.
    pub fn follow(
        &mut self,
        edited: Translator,
        reach: &Reach,
        sources: &[Arc<str>],
        meter: &Meter,
    ) -> BySource {
        let touched = reach.touched([&self.translator, &edited], sources, meter);
        self.fill(&touched, meter);
        let old = touched.iter().filter_map(|source| self.texts.remove_entry(source)).collect();
        // Nothing says whether the edit touched a source that is no longer among them.
        let kept = sources.iter().filter_map(|source| self.texts.remove_entry(source)).collect();
        (self.translator, self.texts) = (edited, kept);
        self.fill(&touched, meter);
        old
    }
}
