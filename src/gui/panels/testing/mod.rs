//! The Tests tab: results, the impact of edits, charts and checks.

mod cards;
mod charts;
mod checks;
mod impact;
mod plots;
mod results;

use egui::{Context, Ui};

pub use self::cards::cards_ui;
use self::charts::Charts;
use self::checks::Checks;
pub use self::impact::{impact_strip_ui, tally};
use super::Shell;
use crate::gui::job::Job;
use crate::gui::notices::Notices;
use crate::gui::session::Session;
use crate::gui::widgets::{strip_ui, tab_ui};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum TestsView {
    #[default]
    Results,
    Impact,
    Charts,
    Checks,
}

#[derive(Default)]
pub struct TestsPanel {
    pub view: TestsView,
    browsed: impact::Browsed,
    charts: Charts,
    checks: Checks,
}

impl TestsPanel {
    pub fn is_busy(&self) -> bool {
        self.charts.coverage.job.is_running() || self.checks.findings.job.is_running()
    }

    /// Call it in every frame, whatever is in view.
    pub fn collect(&mut self, notices: &mut Notices) {
        self.charts.coverage.collect(notices);
        self.checks.findings.collect(notices);
    }

    pub fn tests_ui(&mut self, ui: &mut Ui, shell: &mut Shell, session: &mut Session) {
        use TestsView::*;
        strip_ui(ui, 28.0, |ui| {
            for (view, title) in
                [(Results, "Results"), (Impact, "Impact"), (Charts, "Charts"), (Checks, "Checks")]
            {
                if tab_ui(ui, title, self.view == view).clicked() {
                    self.view = view;
                }
            }
        });
        match self.view {
            Results => results::results_ui(ui, shell, session),
            Impact => impact::impact_ui(ui, session, &mut self.browsed, shell.notices),
            Charts => self.charts.charts_ui(ui, session),
            Checks => self.checks.checks_ui(ui, session),
        }
    }
}

/// A value that is worked out in the background while it is in view. The old one shows until the new one comes.
struct Latest<Input, T> {
    input: Option<Input>,
    job: Job<T>,
    value: Option<T>,
}

impl<Input, T> Default for Latest<Input, T> {
    fn default() -> Self {
        Self { input: None, job: Job::default(), value: None }
    }
}

impl<Input: Clone + Send + 'static, T: Send + 'static> Latest<Input, T> {
    fn follow(
        &mut self,
        ctx: &Context,
        input: Input,
        is_same: fn(&Input, &Input) -> bool,
        work: fn(Input) -> T,
    ) {
        if !self.job.is_running() && !self.input.as_ref().is_some_and(|old| is_same(old, &input)) {
            self.input = Some(input.clone());
            self.job.start_blocking(ctx, move || work(input));
        }
    }

    fn collect(&mut self, notices: &mut Notices) {
        if let Some(finished) = self.job.finished() {
            self.value = finished.map_err(|panic| notices.error(panic)).ok();
        }
    }
}
