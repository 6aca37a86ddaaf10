//! The open document: choosing it, having its original at hand, and sending it out.

use std::path::PathBuf;

use egui::Context;
use rayon::prelude::*;

use super::engine::Knowledge;
use super::learning::Lessons;
use super::{Filter, Session};
use crate::eval::proofing::Proofreader;
use crate::formats::document::Document;
use crate::gui::job::{Job, apart};
use crate::gui::look::{counted, grouped};
use crate::gui::notices::Notices;
use crate::memory::{Report, ReportRow};
use crate::project::{DocumentId, ProjectError, Segment, StoredDocument};
use crate::text::TaggedText;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Output {
    /// The document in its own format.
    Finished,
    ForReviser,
}

/// The open document's original, which merging, splitting and the names of tags need.
#[derive(Default)]
pub(super) struct Original {
    of: Option<DocumentId>,
    reading: Job<Result<Document, ProjectError>>,
    /// With no segments, so that it is cheap to clone.
    file: Option<Document>,
    is_compared: bool,
    comparing: Job<bool>,
    has_changed: bool,
}

impl Original {
    /// Says that the file that it came from may have changed.
    pub fn compare_again(&mut self) {
        self.is_compared = false;
    }

    pub fn is_busy(&self) -> bool {
        self.reading.is_running() || self.comparing.is_running()
    }
}

impl Session {
    /// `None` while a loose segment is open.
    pub fn document(&self) -> Option<&StoredDocument> {
        self.project.document(self.segment().document()?).ok()
    }

    /// Opens a document, or the loose segments, where there is still work to do.
    pub fn open_document(&mut self, document: Option<&DocumentId>) {
        let range = self.project.range_of(document);
        if range.is_empty() {
            self.insert("a new segment", 0, Segment::new(""));
        } else {
            let unconfirmed = range.clone().find(|&index| !self.project.segments()[index].confirmed);
            self.go_to(unconfirmed.unwrap_or(range.start));
        }
        self.set_filter(Filter::All);
    }

    /// Whether the file that the open document came from is no longer what the project holds.
    pub fn source_has_changed(&self) -> bool {
        self.original.has_changed
    }

    pub fn dismiss_source_change(&mut self) {
        self.original.has_changed = false;
    }

    /// Whether the open document's original has yet to be read.
    pub fn awaits_original(&self) -> bool {
        self.original.reading.is_running() || self.original.of.as_ref() != self.segment().document()
    }

    /// What one of the open segment's tags stands for.
    pub fn tag_label(&self, number: u32) -> Option<String> {
        let mut file = self.original()?.clone();
        file.resegment(&[self.segment().place()?]).then(|| file.tag_label(0, number).map(Into::into))?
    }

    pub(super) fn original(&self) -> Option<&Document> {
        self.original.file.as_ref().filter(|_| self.original.of.as_ref() == self.segment().document())
    }

    pub(super) fn dispatch_original(&mut self, ctx: &Context) {
        if self.original.of.as_ref() != self.segment().document() {
            self.original = Original { of: self.segment().document().cloned(), ..Original::default() };
            if let Some((document, project)) = self.document().map(|it| (it.clone(), self.project.clone())) {
                self.original.reading.start_blocking(ctx, move || {
                    let mut file = project.read_document(&document)?;
                    file.resegment(&[]);
                    Ok(file)
                });
            }
        }
        if !std::mem::replace(&mut self.original.is_compared, true)
            && let Some((document, project)) = self.document().map(|it| (it.clone(), self.project.clone()))
        {
            self.original.comparing.start_blocking(ctx, move || project.source_has_changed(&document));
        }
    }

    pub(super) fn collect_original(&mut self, notices: &mut Notices) {
        match self.original.reading.finished() {
            Some(Ok(Ok(file))) => self.original.file = Some(file),
            Some(Ok(Err(error))) => notices.error(error),
            Some(Err(panic)) => notices.error(panic),
            None => {}
        }
        if let Some(finished) = self.original.comparing.finished() {
            self.original.has_changed = finished.map_err(|panic| notices.error(panic)).unwrap_or_default();
        }
    }

    /// Writes the open document, with the suggestion wherever the user has written nothing.
    pub fn export(&mut self, ctx: &Context, output: Output, path: PathBuf) {
        let (mut project, knowledge) = (self.project.clone(), self.engine.knowledge().clone());
        let (document, range) = (self.segment().document().cloned(), self.range());
        for segment in project.segments_mut()[range.clone()].iter_mut().filter(|it| it.translation.is_none())
        {
            let fresh = self.engine.previews.fresh(&segment.source).filter(|fresh| !fresh.text.is_empty());
            segment.draft(fresh.map(|fresh| fresh.text.clone()));
        }
        self.export.start_blocking(ctx, move || {
            project.refuse_to_overwrite(&path)?;
            apart(|| fill(&mut project.segments_mut()[range.clone()], &knowledge));
            match output {
                Output::Finished => project.export(document.as_ref(), &path)?,
                Output::ForReviser => project.export_for_reviser(document.as_ref(), &path)?,
            }
            let name = path.file_name().unwrap_or_default().display();
            Ok(format!("Exported {name}: {}", verdict(&project.segments()[range], &knowledge)))
        });
    }

    pub fn export_memory(&mut self, ctx: &Context, path: PathBuf) {
        let (project, translator) = (self.project.clone(), self.translator().clone());
        self.export.start_blocking(ctx, move || {
            project.refuse_to_overwrite(&path)?;
            let count = project.export_memory(&path, translator.pair())?;
            Ok(format!("Exported {} to {}", counted(count, "unit", "units"), path.display()))
        });
    }

    /// The work of counting the open document, against all of the memory but its own segments.
    pub fn report(&self) -> impl FnOnce() -> Report + Send + use<> {
        let (all, range) = (self.project.segments(), self.range());
        let others = Lessons::of(all[..range.start].iter().chain(&all[range.end..]));
        let (segments, memory) = (all[range].to_vec(), self.engine.knowledge().memory.clone());
        move || {
            let texts = |it: &Segment| {
                let edit = it.suggested.as_deref().zip(it.confirmed_translation());
                (TaggedText::parse(&it.source), edit.map(|(old, new)| [old, new].map(TaggedText::parse)))
            };
            let texts: Vec<_> = segments.iter().map(texts).collect();
            let rows = texts.iter().map(|(source, edit)| ReportRow {
                source: source.text(),
                edit: edit.as_ref().map(|[suggested, confirmed]| (suggested.text(), confirmed.text())),
            });
            apart(|| Report::new(&others.teach(|all| memory.with_confirmed(all)), &rows.collect::<Vec<_>>()))
        }
    }
}

/// Gives each segment that has no translation the suggestion.
fn fill(segments: &mut [Segment], knowledge: &Knowledge) {
    let mut empty: Vec<_> = segments.iter_mut().filter(|segment| segment.translation.is_none()).collect();
    let share = empty.len().div_ceil(rayon::current_num_threads()).max(1);
    empty.par_chunks_mut(share).for_each(|segments| {
        let mut suggest = knowledge.suggester();
        for segment in segments {
            segment.draft(suggest(&segment.source).ok().map(|suggested| suggested.text));
        }
    });
}

fn verdict(segments: &[Segment], knowledge: &Knowledge) -> String {
    let proofreader = Proofreader::new(knowledge.translator.pair());
    let fails = |segment: &&Segment| {
        let check =
            |text: &str| proofreader.check(&TaggedText::parse(&segment.source), &TaggedText::parse(text));
        !segment.rivals.is_empty()
            || segment.translation.as_deref().is_none_or(|text| !check(text).is_empty())
    };
    let unconfirmed = segments.iter().filter(|segment| !segment.confirmed).count();
    format!(
        "{}, {} unconfirmed, {} failing a check",
        counted(segments.len(), "segment", "segments"),
        grouped(unconfirmed),
        grouped(segments.iter().filter(fails).count())
    )
}
