//! Keeps the memory and the engine abreast of the confirmed segments, and offers corrections as entries.

use std::sync::Arc;

use egui::Context;

use super::engine::Knowledge;
use super::{Edit, Session, Step, Task, summary};
use crate::gui::job::{Job, apart};
use crate::gui::notices::Notices;
use crate::memory::Memory;
use crate::pipeline::{CorrectedWord, Translator};
use crate::project::Segment;
use crate::text::TaggedText;

/// No more corrections of one segment are offered: past that, it was rewritten.
const OFFERS: usize = 3;

/// The sources and translations of confirmed segments, with their tags.
pub(super) struct Lessons(Vec<[String; 2]>);

impl Lessons {
    pub fn of<'s>(segments: impl IntoIterator<Item = &'s Segment>) -> Self {
        let lesson = |it: &Segment| it.confirmed_translation().map(|text| [it.source.clone(), text.into()]);
        Self(segments.into_iter().filter_map(lesson).collect())
    }

    pub fn teach<R>(&self, learn: impl FnOnce(&[(&str, &str)]) -> R) -> R {
        learn(&self.0.iter().map(|[source, target]| (&**source, &**target)).collect::<Vec<_>>())
    }
}

/// A word that the user corrected, with the plain texts of its segment.
pub struct Correction {
    pub word: CorrectedWord,
    pub source: String,
    pub translation: String,
}

/// Work that is done over again, one run at a time, until nothing has changed since it began.
struct Round<T> {
    job: Job<T>,
    is_due: bool,
    /// It has a whole project or file to get through, so nothing waits for it.
    is_long: bool,
}

impl<T: Send + 'static> Round<T> {
    fn first() -> Self {
        Self { job: Job::default(), is_due: true, is_long: true }
    }

    fn begins(&mut self) -> bool {
        !self.job.is_running() && std::mem::take(&mut self.is_due)
    }

    fn is_busy(&self) -> bool {
        self.is_due || self.job.is_running()
    }

    fn finished(&mut self, notices: &mut Notices) -> Option<T> {
        self.job.finished()?.map_err(|panic| notices.error(panic)).ok()
    }
}

pub(super) struct Learning {
    /// Gives the memory, and what is wrong with its files.
    remembering: Round<(Memory, Vec<String>)>,
    wants_files: bool,
    /// Gives the translator that it began with, and what became of it.
    studying: Round<(Arc<Translator>, Translator)>,
    noticing: Job<Vec<Correction>>,
    /// What was just confirmed.
    unexamined: Option<Segment>,
    corrections: Vec<Correction>,
}

impl Default for Learning {
    fn default() -> Self {
        Self {
            remembering: Round::first(),
            wants_files: true,
            studying: Round::first(),
            noticing: Job::default(),
            unexamined: None,
            corrections: Vec::new(),
        }
    }
}

impl Learning {
    /// Says that a confirmed segment has come, gone or changed.
    pub fn outdate(&mut self) {
        (self.remembering.is_due, self.studying.is_due) = (true, true);
    }

    pub fn reread_files(&mut self) {
        (self.remembering.is_due, self.wants_files) = (true, true);
    }

    /// Whether the next translation has yet to profit from the last confirmation.
    pub fn is_behind(&self) -> bool {
        (self.remembering.is_busy() && !self.remembering.is_long)
            || (self.studying.is_busy() && !self.studying.is_long)
    }

    pub fn is_busy(&self) -> bool {
        self.remembering.is_busy() || self.studying.is_busy() || self.noticing.is_running()
    }
}

impl Session {
    /// The words that the user corrected in the segment last confirmed, to be offered as entries.
    pub fn corrections(&self) -> &[Correction] {
        &self.learning.corrections
    }

    pub fn take_correction(&mut self, index: usize) -> Option<Correction> {
        (index < self.corrections().len()).then(|| self.learning.corrections.remove(index))
    }

    /// Makes a correction a dictionary entry, and its segment a test.
    pub fn keep_correction(&mut self, index: usize) {
        let Some(Correction { word, source, translation }) = self.take_correction(index) else { return };
        let Edit { mut steps, mut undo, .. } = self.test_edit(&source, &translation);
        undo.push(Step::restoring(self.translator().pair(), &word.entry));
        let summary = summary("added a test, and", &word.entry);
        steps.insert(0, Step::Add(word.entry));
        self.ask(Task::Edit(Edit { summary, steps, undo }));
    }

    pub fn is_reading_memories(&self) -> bool {
        self.learning.remembering.is_busy() && self.learning.remembering.is_long
    }

    /// Says that the open segment has just been confirmed.
    pub(super) fn examine_confirmed(&mut self) {
        let segment = self.segment();
        let is_corrected = segment.translation != segment.suggested;
        self.learning.unexamined = is_corrected.then(|| segment.clone());
        self.learning.noticing.cancel();
        self.learning.corrections.clear();
    }

    pub(super) fn dispatch_learning(&mut self, ctx: &Context) {
        let (learning, knowledge) = (&mut self.learning, self.engine.knowledge());
        if learning.remembering.begins() {
            learning.remembering.is_long = std::mem::take(&mut learning.wants_files);
            let knowledge = knowledge.clone();
            if learning.remembering.is_long {
                let project = self.project.clone();
                learning.remembering.job.start_blocking(ctx, move || {
                    let (memory, faults) = apart(|| project.memory(knowledge.translator.pair()));
                    (memory, faults.iter().map(ToString::to_string).collect())
                });
            } else {
                let lessons = Lessons::of(self.project.segments());
                let remember =
                    move || (lessons.teach(|all| knowledge.memory.with_confirmed(all)), Vec::new());
                learning.remembering.job.start_blocking(ctx, remember);
            }
        }
        if learning.studying.begins() {
            let (lessons, before) = (Lessons::of(self.project.segments()), knowledge.learned.clone());
            let parses = self.project.amended_parses();
            learning.studying.job.start_blocking(ctx, move || {
                let after =
                    apart(|| lessons.teach(|all| before.with_amended_parses(parses).having_learned(all)));
                (before, after)
            });
        }
        if let Some(segment) = learning.unexamined.take() {
            let translator = knowledge.translator.clone();
            learning.noticing.start(ctx, move || corrections(&segment, &translator));
        }
    }

    pub(super) fn collect_learning(&mut self, notices: &mut Notices) {
        let learning = &mut self.learning;
        if let Some((memory, faults)) = learning.remembering.finished(notices) {
            learning.remembering.is_long = false;
            faults.into_iter().for_each(|fault| notices.error(fault));
            self.engine.learn(Knowledge { memory, ..self.engine.knowledge().clone() }, None);
        }
        if let Some((before, after)) = learning.studying.finished(notices) {
            if Arc::ptr_eq(&before, &self.engine.knowledge().learned) {
                learning.studying.is_long = false;
                let old = self.engine.knowledge();
                let new = if after.amended_parses() == before.amended_parses() {
                    Knowledge { learned: after.into(), ..old.clone() }
                } else {
                    old.with(after)
                };
                self.engine.learn(new, None);
            } else {
                learning.studying.is_due = true;
            }
        }
        if let Some(finished) = learning.noticing.finished() {
            learning.corrections = finished.map_err(|panic| notices.error(panic)).unwrap_or_default();
        }
    }
}

fn corrections(segment: &Segment, translator: &Translator) -> Vec<Correction> {
    let texts = [&segment.source, segment.translation.as_deref().unwrap_or_default()];
    let [source, translation] = texts.map(|typed| TaggedText::parse(typed).text().to_owned());
    let words = translator.worker().corrected_words(&source, &translation).into_iter();
    let usable = words.filter(|word| translator.pair().try_entry(&word.entry).is_ok()).take(OFFERS);
    usable.map(|word| Correction { word, source: source.clone(), translation: translation.clone() }).collect()
}
