//! Follows each edit to the lexicons through the segments and tests, and keeps their results and scores.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use egui::Context;

use super::{Edit, Reversal, Session, Step, Task};
use crate::eval::batch::Meter;
use crate::eval::impact::{Baseline, Case, Impact, Kind, Series, TestResult, Version, changed_files};
use crate::eval::suite::Standing;
use crate::grammar::{Author, Diagnostic, Library};
use crate::gui::job::{Job, discard};
use crate::gui::notices::Notices;
use crate::project::{FileChange, Segment, SegmentId};
use crate::text::TaggedText;

const KEPT_REPORTS: usize = 100;
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// What one edit did.
pub struct Report {
    /// Counts the session's edits, from 1.
    pub number: usize,
    pub summary: String,
    pub impact: Impact,
    /// `None` for a change to a file outside the project.
    pub reversal: Option<Reversal>,
    /// The project's segments at the time, which the changes name by their places.
    pub segments: Vec<SegmentId>,
}

pub struct TestRun {
    /// Those that need attention first, then the project's own.
    pub results: Vec<TestResult>,
    pub faults: Vec<Diagnostic>,
}

pub struct Scores {
    pub series: Vec<Series>,
    /// The edits between the points of each history.
    pub reports: Vec<Arc<Report>>,
    /// The segments' plain sources.
    pub sources: Arc<[Arc<str>]>,
}

enum Work {
    Follow { number: usize, summary: String, reversal: Option<Reversal>, after: Version },
    RunTests,
    Score(Vec<Arc<Report>>),
}

enum Outcome {
    Followed(Report),
    Ran(TestRun),
    Scored(Scores),
    Stopped,
}

pub struct Impacts {
    /// The lexicons as they are on disk. The session's translator may be rehearsing a later edit.
    noted: Version,
    /// Each edit that waits, with the version before it.
    queue: VecDeque<(Version, Work)>,
    edits: usize,
    /// `None` while a job has it.
    baseline: Option<Baseline>,
    job: Job<(Baseline, Outcome)>,
    meter: Arc<Meter>,
    is_following: bool,
    is_scoring: bool,
    /// Whether the results and scores are to be kept fresh. With that, an edit needs one pass and not two.
    pub is_wanted: bool,
    are_tests_due: bool,
    are_scores_due: bool,
    reports: Vec<Arc<Report>>,
    run: Option<Arc<TestRun>>,
    scores: Option<Arc<Scores>>,
}

impl Impacts {
    pub(super) fn new(noted: Version) -> Self {
        Self {
            noted,
            queue: VecDeque::new(),
            edits: 0,
            baseline: None,
            job: Job::default(),
            meter: Arc::default(),
            is_following: false,
            is_scoring: false,
            is_wanted: false,
            are_tests_due: true,
            are_scores_due: true,
            reports: Vec::new(),
            run: None,
            scores: None,
        }
    }

    /// The latest last.
    pub fn reports(&self) -> &[Arc<Report>] {
        &self.reports
    }

    pub fn run(&self) -> Option<&Arc<TestRun>> {
        self.run.as_ref()
    }

    pub fn scores(&self) -> Option<&Arc<Scores>> {
        self.scores.as_ref()
    }

    pub fn has_edits(&self) -> bool {
        self.edits > 0
    }

    /// Whether the latest edit has no report yet.
    pub fn is_measuring(&self) -> bool {
        self.is_following || !self.queue.is_empty()
    }

    /// From 0 to 1, of the pass that is under way.
    pub fn progress(&self) -> f32 {
        self.meter.share()
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_running()
            || self.is_measuring()
            || (self.is_wanted && (self.are_tests_due || self.are_scores_due))
    }

    pub(super) fn collect(&mut self, notices: &mut Notices) {
        let Some(finished) = self.job.finished() else { return };
        (self.is_following, self.is_scoring) = (false, false);
        let (baseline, outcome) = match finished {
            Ok(done) => done,
            Err(panic) => return notices.error(panic),
        };
        self.baseline = Some(baseline);
        match outcome {
            Outcome::Followed(report) => {
                self.reports.push(report.into());
                self.reports.drain(..self.reports.len().saturating_sub(KEPT_REPORTS));
            }
            Outcome::Ran(run) => discard(self.run.replace(run.into())),
            Outcome::Scored(scores) => discard(self.scores.replace(scores.into())),
            Outcome::Stopped => self.are_scores_due = true,
        }
    }

    fn next_work(&mut self) -> Option<(Version, Work)> {
        self.queue.pop_front().or_else(|| {
            let work = if !self.is_wanted {
                None
            } else if std::mem::take(&mut self.are_tests_due) {
                Some(Work::RunTests)
            } else {
                std::mem::take(&mut self.are_scores_due).then(|| Work::Score(self.reports.clone()))
            };
            work.map(|work| (self.noted.clone(), work))
        })
    }
}

impl Drop for Impacts {
    fn drop(&mut self) {
        self.meter.stop();
    }
}

impl Session {
    /// Says that the session has just taken up what a task made of the project.
    pub(super) fn note_task(&mut self, task: &Task) {
        let before = self.note_version();
        self.impacts.are_scores_due = true;
        let after = self.impacts.noted.clone();
        let paths = changed_files(&before.library, &after.library);
        if paths.is_empty() {
            return discard(before);
        }
        let (summary, reversal) = match task {
            Task::Edit(edit) | Task::Redo(edit) => (edit.summary.clone(), Some(Reversal::Undo(edit.clone()))),
            Task::Undo(edit) => (format!("undone: {}", edit.summary), Some(Reversal::Redo(edit.clone()))),
            _ => self.outside_change(&before.library, &paths),
        };
        let impacts = &mut self.impacts;
        impacts.edits += 1;
        impacts.queue.push_back((before, Work::Follow { number: impacts.edits, summary, reversal, after }));
    }

    pub(super) fn dispatch_impacts(&mut self, ctx: &Context) {
        if !self.is_editing_lexicons() && !Arc::ptr_eq(&self.impacts.noted.translator, self.translator()) {
            discard(self.note_version());
        }
        let impacts = &mut self.impacts;
        if impacts.job.is_running() {
            if impacts.is_scoring && (!impacts.queue.is_empty() || impacts.are_tests_due) {
                impacts.meter.stop();
            }
            return ctx.request_repaint_after(PROGRESS_INTERVAL);
        }
        let Some((version, work)) = impacts.next_work() else { return };
        (impacts.is_following, impacts.is_scoring) =
            (matches!(work, Work::Follow { .. }), matches!(work, Work::Score(_)));
        impacts.meter = Arc::default();
        let (baseline, meter) = (impacts.baseline.take(), impacts.meter.clone());
        let segments = if matches!(work, Work::RunTests) { &[] } else { self.project.segments() }.to_vec();
        impacts.job.start_blocking(ctx, move || {
            let mut baseline = match baseline {
                Some(baseline) => baseline.moved_to(version.clone()),
                None => Baseline::new(version.clone()),
            };
            let outcome = work.perform(&mut baseline, &version, &segments, &meter);
            (baseline, outcome)
        });
    }

    /// Returns the version that was noted before.
    fn note_version(&mut self) -> Version {
        let now = Version { library: self.project.library().clone(), translator: self.translator().clone() };
        let impacts = &mut self.impacts;
        if !Arc::ptr_eq(&now.translator, &impacts.noted.translator) {
            (impacts.are_tests_due, impacts.are_scores_due) = (true, true);
        }
        std::mem::replace(&mut impacts.noted, now)
    }

    fn outside_change(&self, earlier: &Library, paths: &[&str]) -> (String, Option<Reversal>) {
        let summary = match paths {
            [path] => format!("{} changed outside", path.rsplit('/').next().unwrap_or_default()),
            _ => format!("{} files changed outside", paths.len()),
        };
        let changes: Option<Vec<_>> =
            paths.iter().map(|path| self.project.file_change(earlier, path)).collect();
        let reversal = changes.map(|changes| {
            let undo = vec![Step::Files(changes.iter().map(FileChange::inverse).collect())];
            Reversal::Undo(Edit { summary: summary.clone(), steps: vec![Step::Files(changes)], undo })
        });
        (summary, reversal)
    }
}

impl Work {
    fn perform(
        self,
        baseline: &mut Baseline,
        version: &Version,
        segments: &[Segment],
        meter: &Meter,
    ) -> Outcome {
        let suite = version.suite();
        let cases: Vec<_> =
            segments.iter().enumerate().filter_map(case).chain(Case::of_suite(&suite)).collect();
        match self {
            Self::Follow { number, summary, reversal, after } => {
                let (impact, segments) =
                    (baseline.follow(after, &cases, meter), segments.iter().map(Segment::id));
                Outcome::Followed(Report { number, summary, impact, reversal, segments: segments.collect() })
            }
            Self::RunTests => {
                let mut results = baseline.run(&suite, meter);
                results.sort_by_key(|result| (result.standing, result.listed.author != Author::User));
                Outcome::Ran(TestRun { results, faults: suite.faults })
            }
            Self::Score(reports) => {
                baseline.fill(&cases, meter);
                if meter.is_stopped() {
                    return Outcome::Stopped;
                }
                let impacts: Vec<_> = reports.iter().map(|report| &report.impact).collect();
                let series =
                    [Kind::Segment, Kind::Test].map(|kind| Series::of(kind, &cases, baseline, &impacts));
                let sources =
                    cases.into_iter().filter(|it| it.kind == Kind::Segment).map(|it| it.source).collect();
                Outcome::Scored(Scores { series: series.into_iter().flatten().collect(), reports, sources })
            }
        }
    }
}

impl TestRun {
    pub fn count(&self, standing: Standing) -> usize {
        self.results.iter().filter(|result| result.standing == standing).count()
    }
}

/// `None` for an empty segment.
fn case((index, segment): (usize, &Segment)) -> Option<Case> {
    let plain = |typed: &str| Arc::<str>::from(TaggedText::parse(typed).text());
    let (source, reference) = (plain(&segment.source), segment.confirmed_translation().map(plain));
    (!source.trim().is_empty()).then_some(Case { kind: Kind::Segment, index, source, reference })
}
