//! Keeps the open segment traced, and the segments in view translated.

use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::Context;
use rustc_hash::FxHashMap;

use super::steering::Trial;
use crate::gui::job::{Job, discard};
use crate::gui::keys::CANDIDATES;
use crate::gui::notices::Notices;
use crate::memory::Memory;
use crate::pipeline::steering::Steering;
use crate::pipeline::{Strategy, Trace, Translator, Worker};
use crate::project::{Segment, SegmentId};

/// The list's translations are forgotten when there are this many.
const REMEMBERED_PREVIEWS: usize = 4096;

/// All that a translation depends on besides its source.
#[derive(Clone)]
pub(super) struct Knowledge {
    pub translator: Arc<Translator>,
    pub memory: Memory,
}

pub struct Traced {
    pub segment: SegmentId,
    pub trace: Trace,
    pub steering: Steering,
    /// The best candidate, but with any sentence that is confirmed elsewhere as it is there.
    pub suggestion: String,
    pub elapsed: Duration,
}

impl Knowledge {
    pub fn trace(&self, segment: &Segment, trial: &Trial) -> Traced {
        let (start, mut worker) = (Instant::now(), self.translator.worker());
        let steering = trial.steering(segment);
        let trace =
            worker.steered(steering.clone(), |worker| worker.trace(&segment.source, CANDIDATES.into()));
        let suggestion = if steering == Steering::default() {
            self.translate(&mut worker, &segment.source)
        } else {
            self.memory
                .exact(&segment.source)
                .map_or_else(|| trace.best().text.clone(), |it| it.unit.target.text().into())
        };
        Traced { segment: segment.id(), trace, steering, suggestion, elapsed: start.elapsed() }
    }

    fn translate(&self, worker: &mut Worker, source: &str) -> String {
        let mut text = String::new();
        self.memory.translate_into(source, worker, &mut text);
        text
    }
}

struct Preview {
    text: String,
    is_stale: bool,
}

pub struct Engine {
    pub(super) knowledge: Knowledge,
    /// What was last sent to be traced.
    asked: Option<(SegmentId, String, Steering)>,
    pub(super) trial: Trial,
    tracing: Job<Traced>,
    traced: Option<Arc<Traced>>,
    /// The rank of the candidate that the stages show.
    pub chosen: usize,
    previews: FxHashMap<String, Preview>,
    wanted_previews: Vec<String>,
    previewing: Job<Vec<(String, String)>>,
}

impl Engine {
    pub(super) fn new(translator: Translator, memory: Memory) -> Self {
        Self {
            knowledge: Knowledge { translator: translator.into(), memory },
            asked: None,
            trial: Trial::default(),
            tracing: Job::default(),
            traced: None,
            chosen: 0,
            previews: FxHashMap::default(),
            wanted_previews: Vec::new(),
            previewing: Job::default(),
        }
    }

    pub fn translator(&self) -> &Arc<Translator> {
        &self.knowledge.translator
    }

    /// The latest trace, which lags behind typing by a frame.
    pub fn traced(&self) -> Option<&Arc<Traced>> {
        self.traced.as_ref()
    }

    /// The engine's translation of a segment in the list. A missing or stale one is made for a later frame.
    pub fn preview(&mut self, source: &str) -> &str {
        let known = self.previews.get(source);
        if known.is_none_or(|preview| preview.is_stale) {
            self.wanted_previews.push(source.into());
        }
        known.map_or("", |preview| &preview.text)
    }

    pub fn is_busy(&self) -> bool {
        self.tracing.is_running() || self.previewing.is_running()
    }

    pub fn use_strategy(&mut self, strategy: Strategy) {
        if self.translator().strategy() != strategy {
            let translator = self.translator().with_strategy(strategy).into();
            self.learn(Knowledge { translator, ..self.knowledge.clone() }, None);
        }
    }

    pub(super) fn is_behind(&self, segment: &Segment) -> bool {
        self.tracing.is_running() || !self.has_asked_for(segment)
    }

    /// Starts afresh from new knowledge, with the trace that was made from it, if any.
    pub(super) fn learn(&mut self, knowledge: Knowledge, traced: Option<Traced>) {
        discard(std::mem::replace(&mut self.knowledge, knowledge));
        self.tracing.cancel();
        self.previewing.cancel();
        self.previews.values_mut().for_each(|preview| preview.is_stale = true);
        self.asked = traced
            .as_ref()
            .map(|traced| (traced.segment, traced.trace.source.clone(), traced.steering.clone()));
        traced.into_iter().for_each(|traced| self.show(traced));
    }

    pub(super) fn collect(&mut self, notices: &mut Notices) {
        match self.tracing.finished() {
            Some(Ok(traced)) => self.show(traced),
            Some(Err(panic)) => {
                self.traced = None;
                notices.error(panic);
            }
            None => {}
        }
        match self.previewing.finished() {
            Some(Ok(texts)) => self
                .previews
                .extend(texts.into_iter().map(|(source, text)| (source, Preview { text, is_stale: false }))),
            Some(Err(panic)) => notices.error(panic),
            None => {}
        }
    }

    pub(super) fn follow(&mut self, ctx: &Context, segment: &Segment) {
        if !self.has_asked_for(segment) {
            self.asked = Some((segment.id(), segment.source.clone(), self.trial.steering(segment)));
            let (knowledge, segment, trial) = (self.knowledge.clone(), segment.clone(), self.trial.clone());
            self.tracing.start(ctx, move || knowledge.trace(&segment, &trial));
        }
        let sources = std::mem::take(&mut self.wanted_previews);
        if !sources.is_empty() && !self.previewing.is_running() {
            if self.previews.len() > REMEMBERED_PREVIEWS {
                self.previews.clear();
            }
            // Marked now, so that a text that makes the engine panic is not tried in every frame.
            for source in &sources {
                self.previews
                    .entry(source.clone())
                    .or_insert(Preview { text: String::new(), is_stale: false })
                    .is_stale = false;
            }
            let knowledge = self.knowledge.clone();
            self.previewing.start(ctx, move || {
                let mut worker = knowledge.translator.worker();
                let texts: Vec<_> =
                    sources.iter().map(|source| knowledge.translate(&mut worker, source)).collect();
                sources.into_iter().zip(texts).collect()
            });
        }
    }

    fn has_asked_for(&self, segment: &Segment) -> bool {
        self.asked.as_ref().is_some_and(|(id, source, steering)| {
            *id == segment.id() && *source == segment.source && *steering == self.trial.steering(segment)
        })
    }

    fn show(&mut self, traced: Traced) {
        let shown = self.traced.as_ref().map(|old| &old.trace.candidates[self.chosen].text);
        let same = traced.trace.candidates.iter().position(|candidate| Some(&candidate.text) == shown);
        self.chosen = same.filter(|_| self.chosen > 0).unwrap_or(0);
        self.traced = Some(traced.into());
    }
}
