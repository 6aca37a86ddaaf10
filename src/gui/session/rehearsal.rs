//! Shows what a small edit does while it is still being written, which for a large file is the longer part.

use egui::Context;

use super::engine::{Knowledge, Traced};
use super::{Session, Step};
use crate::gui::job::Job;

/// An edit of more rows than this takes longer to compile than to write.
const MAX_ROWS: usize = 16;

pub(super) type Rehearsal = Job<Option<(Knowledge, Traced)>>;

impl Step {
    fn can_be_rehearsed(&self) -> bool {
        matches!(self, Self::Add(_) | Self::Ban(_) | Self::SetWord { .. } | Self::ClearWord { .. })
            || matches!(self, Self::Rows { changes, .. } if changes.len() <= MAX_ROWS)
    }
}

impl Session {
    /// What the real edit gives replaces this, so a write that fails takes it back.
    pub(super) fn rehearse(&mut self, ctx: &Context, steps: &[Step]) {
        if steps.is_empty() || !steps.iter().all(Step::can_be_rehearsed) {
            return;
        }
        let (mut project, steps) = (self.project.in_memory(), steps.to_vec());
        let (knowledge, open) = (self.engine.knowledge().clone(), self.segment().clone());
        let trial = self.engine.trial.clone();
        self.rehearsal.start(ctx, move || {
            steps.iter().try_for_each(|step| step.apply(&mut project)).ok()?;
            let knowledge = knowledge.with(knowledge.learned.rebuilt(project.library()).ok()?);
            let traced = knowledge.trace(&open, &trial);
            Some((knowledge, traced))
        });
    }

    /// Any fault is left to the real edit to report.
    pub(super) fn collect_rehearsal(&mut self) {
        if let Some(Ok(Some((knowledge, traced)))) = self.rehearsal.finished() {
            let memory = self.engine.knowledge().memory.clone();
            self.engine.learn(Knowledge { memory, ..knowledge }, Some(traced));
        }
    }
}
