//! The definition that is open, with what has been typed into it.

use std::sync::Arc;

use egui::{Panel, ScrollArea, Ui};

use super::Catalog;
use super::code::Code;
use super::completion::Vocabulary;
use super::preview::{Interest, Preview, Question};
use super::results::results_ui;
use super::sketch::Sketch;
use crate::grammar::outline::{Heading, definitions};
use crate::grammar::{Author, GrammarError, SourceFile};
use crate::gui::job::{Job, discard};
use crate::gui::look::short_location;
use crate::gui::notices::Notices;
use crate::gui::session::{Edit, Session, Task};
use crate::gui::text::isolate;
use crate::gui::theme::{self, palette};
use crate::gui::widgets::{callout_ui, header_ui, primary, prose_ui, strip_ui, tool, trailing_ui};
use crate::project::SegmentId;
use crate::project::notation::{CLASH, Listed, merge};

pub struct Draft {
    /// As it is saved.
    pub listed: Listed,
    pub text: String,
    pub lemma: String,
    pub pos: String,
    pub code: Code,
    pub sketch: Option<Sketch>,
    pub firings: Option<Vec<SegmentId>>,
    vocabulary: Vocabulary,
    /// What is on its way to the file.
    saving: Option<String>,
    asked: Option<Question>,
    previewing: Job<Result<Preview, GrammarError>>,
    preview: Option<Arc<Preview>>,
    searching: Job<Vec<SegmentId>>,
    interest: Interest,
}

pub enum Departure {
    Close,
    To(Heading),
}

fn first_heading(text: &str) -> Option<Heading> {
    definitions(&SourceFile::new("", text.to_owned(), Author::User)).into_iter().next().map(|it| it.heading)
}

/// Saves some text in the place of a definition, as an edit that can be undone.
pub fn revise(session: &mut Session, catalog: &Catalog, listed: &Listed, text: &str, verb: &str) {
    let (revision, heading) = (listed.revision(text, &catalog.library), first_heading(text));
    let Heading { kind, name } = heading.as_ref().unwrap_or(&listed.heading);
    session.ask(Task::Edit(Edit::of_revision(format!("{verb} the {kind} {}", isolate(name)), revision)));
}

impl Drop for Draft {
    fn drop(&mut self) {
        discard(self.preview.take());
    }
}

impl Draft {
    pub fn new(listed: Listed, catalog: &Catalog) -> Self {
        Self {
            vocabulary: Vocabulary::new(listed.section, catalog.translator.pair(), &catalog.listed),
            text: listed.text.clone(),
            listed,
            lemma: String::new(),
            pos: String::new(),
            code: Code::default(),
            sketch: None,
            firings: None,
            saving: None,
            asked: None,
            previewing: Job::default(),
            preview: None,
            searching: Job::default(),
            interest: Interest::default(),
        }
    }

    pub fn is_busy(&self) -> bool {
        self.previewing.is_running() || self.searching.is_running()
    }

    pub fn is_changed(&self) -> bool {
        self.text.trim_end() != self.saving.as_ref().unwrap_or(&self.listed.text).trim_end()
    }

    /// A faulty text is saved too, since it costs only itself and the user may have more to do on it.
    pub fn save(&mut self, session: &mut Session, catalog: &Catalog) {
        if self.is_changed() && !self.text.trim().is_empty() {
            revise(session, catalog, &self.listed, &self.text, "saved");
            (self.saving, self.sketch) = (Some(self.text.clone()), None);
        }
    }

    /// Takes in what the files now say, keeping what was typed. Returns whether there is still anything to show.
    pub fn follow(&mut self, catalog: &Catalog) -> bool {
        let section = self.listed.section;
        let saved =
            self.saving.take().and_then(|text| Some((catalog.find(section, &first_heading(&text)?)?, text)));
        let (listed, base) = match saved.filter(|(now, _)| **now != self.listed) {
            Some((now, text)) => (Some(now), text),
            None => (catalog.find(section, &self.listed.heading), self.listed.text.clone()),
        };
        let has_typing = self.text.trim_end() != base.trim_end();
        self.listed = listed.cloned().unwrap_or_else(|| section.blank(catalog.translator.pair()));
        if listed.is_some() && self.listed.text.trim_end() != base.trim_end() {
            self.text = merge(&base, &self.text, &self.listed.text);
        }
        self.vocabulary = Vocabulary::new(section, catalog.translator.pair(), &catalog.listed);
        listed.is_some() || has_typing
    }

    /// Keeps the preview up with the text. Returns whether there is something new to show.
    pub fn refresh(&mut self, ui: &Ui, session: &Session, catalog: &Catalog, notices: &mut Notices) -> bool {
        let (previewed, searched) = (self.previewing.finished(), self.searching.finished());
        let is_new = previewed.is_some() || searched.is_some();
        if let Some(searched) = searched {
            self.firings = Some(searched.map_err(|panic| notices.error(panic)).unwrap_or_default());
        }
        match previewed {
            Some(Ok(Ok(preview))) => {
                let is_known = self
                    .preview
                    .as_ref()
                    .is_some_and(|old| Arc::ptr_eq(&old.translator, &preview.translator));
                if !preview.name.is_empty() && (!is_known || self.firings.is_none()) {
                    self.interest = Interest::default();
                    self.searching
                        .start_blocking(ui, preview.firings(session.project().segments(), &self.interest));
                }
                discard(self.preview.replace(preview.into()));
            }
            Some(Ok(Err(error))) => notices.error(error),
            Some(Err(panic)) => notices.error(panic),
            None => {}
        }
        let question = Question {
            translator: catalog.translator.clone(),
            listed: self.listed.clone(),
            text: if self.is_changed() { &self.text } else { &self.listed.text }.clone(),
            source: session.segment().engine_text(),
            lemma: self.lemma.clone(),
            pos: self.pos.clone(),
        };
        let is_free = !self.previewing.is_running() && self.saving.is_none();
        if is_free && !self.asked.as_ref().is_some_and(|asked| asked.is_same(&question)) {
            let library = catalog.library.clone();
            self.asked = Some(question.clone());
            self.previewing.start(ui, move || question.preview(&library));
        }
        is_new
    }

    pub fn draft_ui(&mut self, ui: &mut Ui, session: &mut Session, catalog: &Catalog) -> Option<Departure> {
        let Listed { heading, author, replaces, location, .. } = &self.listed;
        let remark = match (author, replaces) {
            _ if heading.kind.is_empty() => "not saved yet".into(),
            (Author::BuiltIn, _) => format!("built in, {}", short_location(location)),
            (Author::User, false) => format!("yours, {}", short_location(location)),
            (Author::User, true) => format!("your change, {}", short_location(location)),
        };
        let title =
            if heading.kind.is_empty() { "New".into() } else { crate::gui::notices::sentence(&heading.kind) };
        let mut departure =
            header_ui(ui, &title, &remark, |ui| ui.add(tool("Close")).clicked().then_some(Departure::Close));
        Panel::bottom("definition buttons").frame(theme::surface(palette(ui).chrome)).show(ui, |ui| {
            strip_ui(ui, 38.0, |ui| {
                ui.add_enabled_ui(!session.is_editing_lexicons(), |ui| self.buttons_ui(ui, session, catalog))
            });
        });
        let body_ui = |ui: &mut Ui| {
            if let Some(text) = self.sketch.as_mut().and_then(|sketch| sketch.sketch_ui(ui, &session.looks)) {
                self.text = text;
            }
            let (preview, before) = (self.preview.clone(), self.text.clone());
            let faults = preview.as_ref().map_or(&[][..], |preview| &preview.faults);
            self.code.code_ui(ui, ui.scope_id().with("code"), &mut self.text, &self.vocabulary, faults);
            // From the first keystroke the text is the user's, and a link must not write over it.
            self.sketch.take_if(|_| self.text != before);
            if self.text.contains(CLASH) {
                let message =
                    "Another editor changed the same lines. Yours stand, and theirs are kept as a comment.";
                callout_ui(ui, palette(ui).warning, |ui| prose_ui(ui, message, palette(ui).text));
            }
            let wanted = preview.and_then(|preview| results_ui(ui, self, &preview, session));
            departure = wanted.map(Departure::To).or(departure.take());
        };
        let area = ScrollArea::vertical().id_salt("definition").auto_shrink(false).min_scrolled_height(0.0);
        area.show(ui, |ui| theme::padded().show(ui, body_ui));
        departure
    }

    fn buttons_ui(&mut self, ui: &mut Ui, session: &mut Session, catalog: &Catalog) {
        let Listed { heading, author, replaces, .. } = &self.listed;
        if self.is_changed() {
            if ui.button("Discard").clicked() {
                (self.text, self.sketch) = (self.listed.text.clone(), None);
            }
        } else if *author == Author::User && !heading.kind.is_empty() {
            let (caption, verb) =
                if *replaces { ("Restore built-in", "restored") } else { ("Delete", "deleted") };
            if ui.button(caption).clicked() {
                revise(session, catalog, &self.listed, "", verb);
            }
        }
        if heading.kind == "rule" {
            let is_off = session.steering().rules_off.iter().any(|name| *name == heading.name);
            if ui.add(egui::Button::new("Try without").selected(is_off)).clicked() {
                session.switch_rule(&heading.name, is_off);
            }
        }
        trailing_ui(ui, |ui| {
            if ui
                .add_enabled(self.is_changed() && !self.text.trim().is_empty(), primary(ui, "Save change"))
                .clicked()
            {
                self.save(session, catalog);
            }
        });
    }
}
