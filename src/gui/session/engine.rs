//! Keeps the open segment traced, and others translated.

use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::Context;

use super::previews::Previews;
use super::steering::Trial;
use crate::gui::job::{Job, Panic, attempt, discard};
use crate::gui::keys::CANDIDATES;
use crate::gui::notices::Notices;
use crate::memory::{Basis, Memory};
use crate::pipeline::steering::Steering;
use crate::pipeline::{Strategy, Trace, Translator, Worker, engine_text};
use crate::project::{Segment, SegmentId};
use crate::text::TaggedText;

/// All that a translation depends on besides its source.
#[derive(Clone)]
pub struct Knowledge {
    /// It changes with the lexicons, models and strategy, and knows nothing of the confirmed segments.
    pub translator: Arc<Translator>,
    /// The same, having learned from them.
    pub learned: Arc<Translator>,
    pub memory: Memory,
}

/// What a segment is given until the user writes in it.
#[derive(Clone)]
pub struct Suggested {
    /// With its tags, in the typed form.
    pub text: String,
    pub basis: Basis,
}

pub struct Traced {
    pub segment: SegmentId,
    /// With its tags, which the trace's own source lacks.
    pub source: String,
    /// Where each token is in that.
    pub token_places: Vec<Option<Range<usize>>>,
    pub trace: Trace,
    pub steering: Steering,
    /// The trace's candidates, with their tags.
    pub candidates: Vec<String>,
    pub suggestion: Suggested,
    pub elapsed: Duration,
}

impl Knowledge {
    /// Goes on with a translator that was made from [`Self::learned`].
    pub(super) fn with(&self, learned: Translator) -> Self {
        Self { translator: learned.having_learned(&[]).into(), learned: learned.into(), ..self.clone() }
    }

    pub(super) fn trace(&self, segment: &Segment, trial: &Trial) -> Traced {
        let (start, mut worker) = (Instant::now(), self.learned.worker());
        let (source, steering) = (TaggedText::parse(&segment.source), trial.steering(segment));
        let trace =
            worker.steered(steering.clone(), |worker| worker.trace(&engine_text(&source), CANDIDATES.into()));
        let tagged =
            trace.candidates.iter().map(|candidate| worker.tag_candidate(&source, &trace, candidate));
        let candidates: Vec<_> = tagged.map(|text| text.to_string()).collect();
        let mut suggestion = self.suggest(&mut worker, &segment.source);
        if steering != Steering::default() && suggestion.basis < Basis::Exact {
            suggestion = Suggested { text: candidates[0].clone(), basis: Basis::Engine };
        }
        let token_places = source.find_words(&trace.source, trace.tokens.iter().map(|token| token.span));
        let (segment, source) = (segment.id(), segment.source.clone());
        Traced {
            segment,
            source,
            token_places,
            trace,
            steering,
            candidates,
            suggestion,
            elapsed: start.elapsed(),
        }
    }

    /// Translates one text after another. One that makes the engine panic costs only itself.
    pub(super) fn suggester(&self) -> impl FnMut(&str) -> Result<Suggested, Panic> {
        let mut worker = self.learned.worker();
        move |source| {
            attempt(|| self.suggest(&mut worker, source)).inspect_err(|_| worker = self.learned.worker())
        }
    }

    fn suggest(&self, worker: &mut Worker, source: &str) -> Suggested {
        let suggestion = self.memory.suggest(&TaggedText::parse(source), worker);
        Suggested { text: suggestion.text.to_string(), basis: suggestion.basis }
    }
}

pub struct Engine {
    knowledge: Knowledge,
    /// Earlier ones that a panel may still hold. Were it the last to let go, its frame would have to free them.
    retired: Vec<Arc<Translator>>,
    /// Counts the changes of knowledge.
    generation: u64,
    /// What was last sent to be traced.
    asked: Option<(SegmentId, String, Steering)>,
    pub(super) trial: Trial,
    tracing: Job<Traced>,
    traced: Option<Arc<Traced>>,
    /// The rank of the candidate that the stages show.
    pub chosen: usize,
    pub(super) previews: Previews,
}

impl Engine {
    pub(super) fn new(translator: Translator, memory: Memory) -> Self {
        let translator = Arc::new(translator);
        Self {
            knowledge: Knowledge { learned: translator.clone(), translator, memory },
            retired: Vec::new(),
            generation: 0,
            asked: None,
            trial: Trial::default(),
            tracing: Job::default(),
            traced: None,
            chosen: 0,
            previews: Previews::default(),
        }
    }

    pub fn translator(&self) -> &Arc<Translator> {
        &self.knowledge.translator
    }

    pub fn knowledge(&self) -> &Knowledge {
        &self.knowledge
    }

    /// Changes whenever any translation may have.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The latest trace, which lags behind typing by a frame.
    pub fn traced(&self) -> Option<&Arc<Traced>> {
        self.traced.as_ref()
    }

    pub fn is_busy(&self) -> bool {
        self.tracing.is_running() || self.previews.is_busy()
    }

    pub fn use_strategy(&mut self, strategy: Strategy) {
        if self.translator().strategy() != strategy {
            self.learn(self.knowledge.with(self.knowledge.learned.with_strategy(strategy)), None);
        }
    }

    pub(super) fn is_behind(&self, segment: &Segment) -> bool {
        self.tracing.is_running() || !self.has_asked_for(segment)
    }

    /// Starts afresh from new knowledge, with the trace that was made from it, if any.
    pub(super) fn learn(&mut self, knowledge: Knowledge, traced: Option<Traced>) {
        if !Arc::ptr_eq(self.translator(), &knowledge.translator) {
            self.retired.push(self.translator().clone());
        }
        discard(std::mem::replace(&mut self.knowledge, knowledge));
        self.generation += 1;
        self.tracing.cancel();
        self.previews.outdate();
        self.asked =
            traced.as_ref().map(|traced| (traced.segment, traced.source.clone(), traced.steering.clone()));
        traced.into_iter().for_each(|traced| self.show(traced));
    }

    /// Returns whether any suggestion is new.
    pub(super) fn collect(&mut self, notices: &mut Notices) -> bool {
        self.retired.extract_if(.., |old| Arc::strong_count(old) == 1).for_each(discard);
        let finished = self.tracing.finished();
        let is_new = finished.is_some();
        match finished {
            Some(Ok(traced)) => self.show(traced),
            Some(Err(panic)) => {
                self.traced = None;
                notices.error(panic);
            }
            None => {}
        }
        self.previews.collect(notices) || is_new
    }

    pub(super) fn follow(&mut self, ctx: &Context, segment: &Segment) {
        if !self.has_asked_for(segment) {
            self.asked = Some((segment.id(), segment.source.clone(), self.trial.steering(segment)));
            let (knowledge, segment, trial) = (self.knowledge.clone(), segment.clone(), self.trial.clone());
            self.tracing.start(ctx, move || knowledge.trace(&segment, &trial));
        }
        self.previews.dispatch(ctx, &self.knowledge);
    }

    /// Has these translated behind the user's work, in place of any that were waiting.
    pub(super) fn translate_behind(&mut self, ctx: &Context, sources: Vec<String>) {
        self.previews.translate_behind(ctx, &self.knowledge, sources);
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
