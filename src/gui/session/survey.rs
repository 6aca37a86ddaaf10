//! One pass over the open document whenever it changes: what the filter lets through, the counts, and the checks.

use std::time::Instant;

use egui::Context;
use rustc_hash::{FxHashMap, FxHashSet};

use super::search::{Column, Query, Search};
use super::{Session, State};
use crate::eval::proofing::{Finding, Proofreader};
use crate::gui::job::Job;
use crate::gui::notices::Notices;
use crate::project::{DocumentId, SegmentId};
use crate::text::TaggedText;

/// After a pass, the next waits this many times as long as it took. So a long document never slows typing.
const REST: u32 = 20;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Filter {
    #[default]
    All,
    Unconfirmed,
    In(State),
    Failing,
    Noted,
    Repeated,
}

impl Filter {
    pub const ALL: [(Self, &str); 9] = [
        (Self::All, "All segments"),
        (Self::Unconfirmed, "Unconfirmed"),
        (Self::In(State::Machine), "Untouched"),
        (Self::In(State::Edited), "Edited"),
        (Self::In(State::Confirmed), "Confirmed"),
        (Self::In(State::Reviewed), "Reviewed"),
        (Self::Failing, "Failing a check"),
        (Self::Noted, "With a note"),
        (Self::Repeated, "Repeated"),
    ];
}

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub segments: usize,
    pub confirmed: usize,
    pub words: usize,
    pub confirmed_words: usize,
    pub edited_words: usize,
    /// Segments that have no suggestion yet.
    pub untranslated: usize,
    pub failing: usize,
    /// Segments that the filter and the search let through, and the search's matches in them.
    pub listed: usize,
    pub matches: usize,
}

struct Checked {
    /// Of the source and translation that were checked.
    fingerprint: u64,
    findings: Vec<Finding>,
}

#[derive(Default)]
pub(super) struct Survey {
    filter: Filter,
    query: Query,
    search: Option<Search>,
    /// The document that the rest is about.
    document: Option<DocumentId>,
    is_current: bool,
    /// Until when a further pass waits. `None` if segments have come or gone, which cannot wait.
    rests_until: Option<Instant>,
    listed: Vec<usize>,
    tally: Tally,
    /// By the fingerprint of each source, how often the document has it.
    occurrences: FxHashMap<u64, usize>,
    checked: FxHashMap<SegmentId, Checked>,
    unchecked: Vec<(SegmentId, u64, [String; 2])>,
    checking: Job<Vec<(SegmentId, Checked)>>,
    /// The engine's generation and the need for fresh text, when the backlog was last drawn up.
    backlog: Option<(u64, bool)>,
}

impl Survey {
    pub fn outdate(&mut self, has_moved: bool) {
        self.is_current = false;
        if has_moved {
            (self.rests_until, self.backlog) = (None, None);
        }
    }

    /// Says that the dictionary has changed, and with it the terms to check.
    pub fn check_again(&mut self) {
        self.checked.values_mut().for_each(|checked| checked.fingerprint = 0);
        self.checking.cancel();
        self.outdate(false);
    }

    pub fn is_busy(&self) -> bool {
        !self.is_current || self.checking.is_running()
    }

    pub fn listed(&self) -> &[usize] {
        &self.listed
    }
}

impl Session {
    pub fn filter(&self) -> Filter {
        self.survey.filter
    }

    /// Opens the first segment that it lets through, unless the open one passes.
    pub fn set_filter(&mut self, filter: Filter) {
        self.survey.filter = filter;
        self.relist();
    }

    /// A pattern that cannot be read lists everything.
    pub fn set_query(&mut self, query: &Query) -> Result<(), regex::Error> {
        if self.survey.query == *query {
            return Ok(());
        }
        (self.survey.query, self.survey.search) = (query.clone(), None);
        let compiled = Search::new(query).map(|search| self.survey.search = search);
        self.relist();
        compiled
    }

    pub fn search(&self) -> Option<&Search> {
        self.survey.search.as_ref()
    }

    pub fn tally(&self) -> Tally {
        self.survey.tally
    }

    pub fn is_translating_behind(&self) -> bool {
        self.engine.previews.is_working_behind()
    }

    /// The segments to show, in order: those that pass, and the open one even if it no longer does.
    pub fn rows(&self) -> Vec<usize> {
        let range = self.range();
        if self.survey.filter == Filter::All && self.survey.search.is_none() {
            return range.collect();
        }
        let mut rows: Vec<_> = self.survey.listed.iter().copied().filter(|row| range.contains(row)).collect();
        if let Err(place) = rows.binary_search(&self.current) {
            rows.insert(place, self.current);
        }
        rows
    }

    pub fn is_listed(&self, index: usize) -> bool {
        self.survey.listed.binary_search(&index).is_ok()
    }

    /// What the checks last found. Their spans lag behind typing.
    pub fn findings(&self, index: usize) -> &[Finding] {
        self.survey.checked.get(&self.project.segments()[index].id()).map_or(&[], |checked| &checked.findings)
    }

    pub fn is_failing(&self, index: usize) -> bool {
        !self.findings(index).is_empty() || !self.project.segments()[index].rivals.is_empty()
    }

    /// How often the open document has a segment's source.
    pub fn occurrences(&self, index: usize) -> usize {
        let source = &self.project.segments()[index].source;
        self.survey.occurrences.get(&egui::util::hash(source)).copied().unwrap_or(1)
    }

    pub(super) fn collect_survey(&mut self, notices: &mut Notices) {
        match self.survey.checking.finished() {
            Some(Ok(checked)) => {
                self.survey.checked.extend(checked);
                self.survey.outdate(false);
            }
            Some(Err(panic)) => notices.error(panic),
            None => {}
        }
    }

    pub(super) fn dispatch_survey(&mut self, ctx: &Context) {
        if self.survey.document.as_ref() != self.segment().document() {
            self.survey.outdate(true);
        }
        if !self.survey.is_current {
            let rest = self.survey.rests_until.and_then(|until| until.checked_duration_since(Instant::now()));
            if rest.is_none() {
                self.survey_now();
            }
            ctx.request_repaint_after(rest.unwrap_or_default());
        }
        self.dispatch_backlog(ctx);
        let unchecked = std::mem::take(&mut self.survey.unchecked);
        if !unchecked.is_empty() && !self.survey.checking.is_running() {
            let translator = self.translator().clone();
            self.survey.checking.start_blocking(ctx, move || {
                let proofreader = Proofreader::new(translator.pair());
                let check = |(id, fingerprint, texts): (_, _, [String; 2])| {
                    let [source, target] = texts.map(TaggedText::from);
                    (id, Checked { fingerprint, findings: proofreader.check(&source, &target) })
                };
                unchecked.into_iter().map(check).collect()
            });
        }
    }

    /// What was translated before the engine last learned is done again only where it is seen or searched.
    fn dispatch_backlog(&mut self, ctx: &Context) {
        let needs_fresh = self.survey.search.is_some() || self.survey.filter == Filter::Failing;
        let is_wanted = needs_fresh || self.segment().document().is_some();
        let stamp = is_wanted.then_some((self.engine.generation(), needs_fresh));
        if std::mem::replace(&mut self.survey.backlog, stamp) == stamp || !is_wanted {
            return;
        }
        let (range, previews, mut seen) = (self.range(), &self.engine.previews, FxHashSet::default());
        let is_missing =
            |source: &str| if needs_fresh { previews.fresh(source) } else { previews.get(source) }.is_none();
        let onward = (self.current..range.end).chain(range.start..self.current);
        let untouched =
            onward.map(|index| &self.project.segments()[index]).filter(|it| it.translation.is_none());
        let sources =
            untouched.map(|segment| &segment.source).filter(|it| is_missing(it) && seen.insert(*it));
        let sources = sources.cloned().collect();
        self.engine.translate_behind(ctx, sources);
    }

    fn relist(&mut self) {
        self.survey_now();
        if !self.is_listed(self.current) {
            self.go_to_next(Self::is_listed);
        }
    }

    pub(super) fn survey_now(&mut self) {
        let (start, range) = (Instant::now(), self.range());
        self.survey.occurrences.clear();
        for segment in &self.project.segments()[range.clone()] {
            *self.survey.occurrences.entry(egui::util::hash(&segment.source)).or_default() += 1;
        }
        let (mut tally, mut listed, mut unchecked) = (Tally::default(), Vec::new(), Vec::new());
        for index in range {
            let (segment, text) = (&self.project.segments()[index], self.translation_of(index));
            let (words, state) = (segment.source.split_ascii_whitespace().count(), State::of(segment));
            tally.segments += 1;
            tally.words += words;
            tally.confirmed += usize::from(segment.confirmed);
            tally.confirmed_words += if segment.confirmed { words } else { 0 };
            tally.edited_words += if state == State::Edited { words } else { 0 };
            tally.untranslated += usize::from(text.is_none());
            tally.failing += usize::from(self.is_failing(index));
            if let Some(text) = text.filter(|_| !self.survey.checking.is_running()) {
                let fingerprint = egui::util::hash((&segment.source, text));
                if self.survey.checked.get(&segment.id()).is_none_or(|old| old.fingerprint != fingerprint) {
                    unchecked.push((segment.id(), fingerprint, [segment.source.clone(), text.into()]));
                }
            }
            let passes = match self.survey.filter {
                Filter::All => true,
                Filter::Unconfirmed => !segment.confirmed,
                Filter::In(wanted) => state == wanted,
                Filter::Failing => self.is_failing(index),
                Filter::Noted => !segment.note.is_empty(),
                Filter::Repeated => self.occurrences(index) > 1,
            };
            let columns = [
                (Column::Source, &*segment.source),
                (Column::Translation, text.unwrap_or_default()),
                (Column::Note, &segment.note),
            ];
            let count = |search: &Search| columns.iter().map(|&(column, it)| search.count(column, it)).sum();
            let matches: Option<usize> = self.search().filter(|_| passes).map(count);
            if passes && matches != Some(0) {
                tally.matches += matches.unwrap_or(0);
                listed.push(index);
            }
        }
        let document = self.segment().document().cloned();
        let survey = &mut self.survey;
        (survey.tally, survey.document) = (Tally { listed: listed.len(), ..tally }, document);
        (survey.listed, survey.unchecked, survey.is_current) = (listed, unchecked, true);
        survey.rests_until = Some(Instant::now() + start.elapsed() * REST);
    }
}
