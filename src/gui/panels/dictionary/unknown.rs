//! The unknown words of the project's text, the commonest first.

use std::sync::Arc;

use egui::{Context, Ui, mutex::Mutex};

use super::table;
use crate::grammar::EntryFields;
use crate::gui::job::Job;
use crate::gui::look::{Looks, counted, grouped, plain};
use crate::gui::notices::Notices;
use crate::gui::session::Session;
use crate::gui::text::{isolate, tooltip};
use crate::gui::theme::{palette, size};
use crate::gui::widgets::{aligned_cell, empty_ui, row_ui, rows_ui};
use crate::lexicography::{Basis, Survey, UnknownWord};
use crate::project::Segment;

#[derive(Default)]
pub struct UnknownWords {
    survey: Arc<Mutex<Survey>>,
    /// The work stops when this is dropped.
    interest: Arc<()>,
    /// How many segments there were, and the open one.
    asked: Option<(usize, Segment)>,
    surveying: Job<Vec<UnknownWord>>,
    words: Option<Vec<UnknownWord>>,
}

impl UnknownWords {
    pub fn is_busy(&self) -> bool {
        self.surveying.is_running() || self.asked.is_none()
    }

    /// Returns whether there is something new to show.
    pub fn refresh(
        &mut self,
        ctx: &Context,
        session: &Session,
        is_rebuilt: bool,
        notices: &mut Notices,
    ) -> bool {
        let finished = self.surveying.finished().map(|result| result.map_err(|panic| notices.error(panic)));
        let is_new = finished.map(|words| self.words = Some(words.unwrap_or_default())).is_some();
        let count = session.project().segments().len();
        self.asked.take_if(|(known, open)| is_rebuilt || *known != count || open != session.segment());
        if self.asked.is_none() && !self.surveying.is_running() && !session.is_saving() {
            self.asked = Some((count, session.segment().clone()));
            let (survey, interest) = (self.survey.clone(), Arc::downgrade(&self.interest));
            let (translator, passages) = (session.translator().clone(), session.project().passages());
            // A long text takes seconds, for which it must not hold up the pool.
            self.surveying.start_blocking(ctx, move || {
                survey.lock().unknown_words(&translator, &passages, || interest.strong_count() == 0)
            });
        }
        is_new
    }

    /// Returns the suggested entry of a word that was clicked.
    pub fn list_ui(&self, ui: &mut Ui, looks: &Looks, open: Option<&str>) -> Option<EntryFields> {
        let Some(words) = self.words.as_ref().filter(|words| !words.is_empty()) else {
            empty_ui(
                ui,
                if self.words.is_some() {
                    "Every word of your text is known."
                } else {
                    "Reading your text…"
                },
            );
            return None;
        };
        table::header_ui(ui, looks, ["From", "Times"]);
        let (height, mut clicked) = (table::height(ui, looks), None);
        rows_ui(ui, "unknown words", height, words.len(), None, |ui, rank| {
            let UnknownWord { entry, basis, forms, count, .. } = &words[rank];
            let label = format!("Unknown word {}, {}", entry.source, counted(*count, "time", "times"));
            let response = row_ui(ui, height, &label, open == Some(&entry.source));
            let from = match basis {
                Basis::Translation => "your text",
                Basis::Learned => "corpora",
                Basis::Spelling => "spelling",
                Basis::None => "",
            };
            let last =
                table::paint_row(ui, response.rect, looks, [&entry.source, &entry.target, &entry.pos, from]);
            aligned_cell(ui, last, &grouped(*count), &plain(size::CAPTION).color(palette(ui).text), true);
            let forms: Vec<_> = forms.iter().take(12).map(|form| isolate(form)).collect();
            if tooltip(response, &format!("Seen as {}", forms.join(", ")), &plain(size::BODY)).clicked() {
                clicked = Some(entry.clone());
            }
        });
        clicked
    }
}
