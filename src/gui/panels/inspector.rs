//! The tabs under the analyses, each a view of how the source became the chosen candidate.

use std::sync::Arc;

use egui::{ScrollArea, Ui};
use rustc_hash::FxHashMap;

use super::learned::Verdict;
use super::{clauses, near_misses, transfer, why_not};
use crate::eval::why_not::{Diagnosis, TooLong, diagnose};
use crate::gui::job::Job;
use crate::gui::look::counted;
use crate::gui::notices::sentence;
use crate::gui::phonetic;
use crate::gui::session::{Session, Traced};
use crate::gui::spotlight::Stages;
use crate::gui::text::Editor;
use crate::gui::theme::{self, HEADER_HEIGHT, palette, size};
use crate::gui::widgets::{empty_ui, prose_ui, strip_ui, tab_ui, trailing_ui, weak_ui};
use crate::pipeline::engine_text;
use crate::pipeline::near_misses::NearMiss;
use crate::project::SegmentId;
use crate::text::TaggedText;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Debug)]
enum Tab {
    #[default]
    Transfer,
    Clauses,
    NearMisses,
    WhyNot,
}

/// An answer about a trace, which is worked out in the background when it is looked at.
struct Inquiry<T> {
    asked: Option<(Arc<Traced>, String)>,
    job: Job<T>,
    /// With the source that it is about.
    answer: Option<(String, Result<T, String>)>,
}

impl<T> Default for Inquiry<T> {
    fn default() -> Self {
        Self { asked: None, job: Job::default(), answer: None }
    }
}

impl<T: Send + 'static> Inquiry<T> {
    fn collect(&mut self) {
        if let Some((finished, (traced, _))) = self.job.finished().zip(self.asked.as_ref()) {
            self.answer = Some((traced.trace.source.clone(), finished.map_err(sentence)));
        }
    }

    /// An earlier answer about the same source stays until the new one is there.
    fn answer_ui(
        &mut self,
        ui: &mut Ui,
        traced: &Arc<Traced>,
        question: &str,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Option<&T> {
        let is_asked =
            |(known, asked): &(Arc<Traced>, String)| Arc::ptr_eq(known, traced) && asked == question;
        if !self.job.is_running() && !self.asked.as_ref().is_some_and(is_asked) {
            self.asked = Some((traced.clone(), question.into()));
            self.job.start(ui, work);
        }
        let (_, answer) = self.answer.as_ref().filter(|(source, _)| *source == traced.trace.source)?;
        answer.as_ref().map_err(|message| prose_ui(ui, message, palette(ui).error)).ok()
    }
}

#[derive(Default)]
pub struct Inspector {
    tab: Tab,
    misses: Inquiry<Vec<NearMiss>>,
    more_misses: usize,
    diagnosis: Inquiry<Result<Diagnosis, TooLong>>,
    wanted: FxHashMap<SegmentId, String>,
}

impl Inspector {
    pub fn is_busy(&self) -> bool {
        self.misses.job.is_running() || self.diagnosis.job.is_running()
    }

    /// Returns what the user decided about a learned option.
    pub fn inspector_ui<'a>(
        &mut self,
        ui: &mut Ui,
        stages: &mut Stages<'a>,
        session: &mut Session,
    ) -> Option<Verdict<'a>> {
        self.misses.collect();
        self.diagnosis.collect();
        let tab = self.header_ui(ui, stages, session.engine.chosen);
        let Some(traced) = session.engine.traced().filter(|it| !it.trace.tokens.is_empty()).cloned() else {
            empty_ui(ui, "Links from source words to target words appear here.");
            return None;
        };
        let body_ui = |ui: &mut Ui| {
            match tab {
                Tab::Transfer => return transfer::transfer_ui(ui, stages, session),
                Tab::Clauses => clauses::clauses_ui(ui, stages),
                Tab::NearMisses => self.misses_ui(ui, stages, session, &traced),
                Tab::WhyNot => self.why_not_ui(ui, stages, session, &traced),
            }
            None
        };
        let area = ScrollArea::new([tab == Tab::Transfer, true]).id_salt(tab).auto_shrink(false);
        area.min_scrolled_height(0.0).show(ui, |ui| theme::padded().show(ui, body_ui).inner).inner
    }

    /// Returns the tab to show.
    fn header_ui(&mut self, ui: &mut Ui, stages: &Stages, rank: usize) -> Tab {
        let mut tabs = vec![(Tab::Transfer, "Transfer")];
        tabs.extend((!stages.trace.structure.clauses.is_empty()).then_some((Tab::Clauses, "Clauses")));
        tabs.extend([(Tab::NearMisses, "Near misses"), (Tab::WhyNot, "Why not this?")]);
        let open = if tabs.iter().any(|(tab, _)| *tab == self.tab) { self.tab } else { Tab::default() };
        strip_ui(ui, HEADER_HEIGHT, |ui| {
            for (tab, title) in tabs {
                if tab_ui(ui, title, tab == open).clicked() {
                    (self.tab, self.more_misses) = (tab, 0);
                    ui.request_repaint();
                }
            }
            if !stages.trace.tokens.is_empty() && ui.available_width() > 150.0 {
                let fired = counted(stages.candidate.rules().len(), "rule", "rules");
                trailing_ui(ui, |ui| weak_ui(ui, &format!("candidate {} · {fired} fired", rank + 1)));
            }
        });
        open
    }

    fn misses_ui(&mut self, ui: &mut Ui, stages: &mut Stages, session: &Session, traced: &Arc<Traced>) {
        let (translator, of) = (session.translator().clone(), traced.clone());
        let work =
            move || translator.worker().steered(of.steering.clone(), |it| it.near_misses(&of.trace.source));
        if let Some(misses) = self.misses.answer_ui(ui, traced, "", work) {
            near_misses::near_misses_ui(ui, stages, misses, &mut self.more_misses);
        }
    }

    fn why_not_ui(&mut self, ui: &mut Ui, stages: &mut Stages, session: &mut Session, traced: &Arc<Traced>) {
        let (typed, style) =
            (self.wanted.entry(traced.segment).or_default(), stages.looks.target.style(size::LISTED));
        let own = session.segment().translation.as_deref().and_then(|text| text.lines().next());
        let editor = Editor::single_line(typed, &style, "Wanted translation").document(traced.segment);
        let output = editor.hint(own.unwrap_or("Type the translation that you wanted")).show(ui);
        phonetic::allow(ui, &output, typed);
        let Some(wanted) = Some(typed.as_str())
            .filter(|it| !it.trim().is_empty())
            .or(session.segment().translation.as_deref())
        else {
            weak_ui(ui, "Or correct the translation below, and this says where your version was lost.");
            return;
        };
        let (translator, of) = (session.translator().clone(), traced.clone());
        let question = engine_text(&TaggedText::parse(wanted));
        let work = move || diagnose(&translator, &of.steering, &of.trace.source, &question);
        match self.diagnosis.answer_ui(ui, traced, wanted, work) {
            Some(Ok(diagnosis)) => why_not::diagnosis_ui(ui, stages, session, diagnosis),
            Some(Err(error)) => drop(prose_ui(ui, &sentence(error), palette(ui).warning)),
            None => {}
        }
    }
}
