//! The places in the project's text where an entry's source stands.

use std::ops::Range;

use egui::{Context, CursorIcon, Sense, Ui};

use crate::grammar::EntryFields;
use crate::gui::job::Job;
use crate::gui::look::{counted, grouped};
use crate::gui::notices::Notices;
use crate::gui::session::Session;
use crate::gui::text::{Label, Mark};
use crate::gui::theme::{palette, size};
use crate::gui::widgets::{subheading_ui, weak_ui};
use crate::lexicography::{Example, Passage, examples};

const SHOWN: usize = 20;
/// On each side of the word.
const CONTEXT_WORDS: usize = 10;

struct Excerpt {
    segment: usize,
    text: String,
    word: Range<usize>,
    translation: Option<String>,
}

#[derive(Default)]
pub struct Examples {
    /// The source and its part of speech, and how many segments there were.
    asked: Option<(EntryFields, usize)>,
    searching: Job<(usize, Vec<Excerpt>)>,
    /// How many segments have it, and the first of them.
    found: Option<(usize, Vec<Excerpt>)>,
}

impl Excerpt {
    fn of(example: &Example, passages: &[Passage]) -> Self {
        let (Passage { source, translation }, span) = (&passages[example.passage], example.span);
        let start = source[..span.start_byte].rmatch_indices(' ').nth(CONTEXT_WORDS).map_or(0, |(at, _)| at);
        let after = source[span.end_byte..].match_indices(' ').nth(CONTEXT_WORDS);
        let end = after.map_or(source.len(), |(at, _)| span.end_byte + at);
        let [lead, tail] = [start > 0, end < source.len()].map(|is_cut| if is_cut { "…" } else { "" });
        Self {
            segment: example.passage,
            text: format!("{lead}{}{tail}", &source[start..end]),
            word: span.start_byte - start + lead.len()..span.end_byte - start + lead.len(),
            translation: translation.clone(),
        }
    }
}

impl Examples {
    pub fn is_busy(&self) -> bool {
        self.searching.is_running()
    }

    /// Returns whether there is something new to show.
    pub fn refresh(
        &mut self,
        ctx: &Context,
        session: &Session,
        entry: EntryFields,
        notices: &mut Notices,
    ) -> bool {
        // Any target will do, so that a word has examples before it has a translation.
        let sense = EntryFields {
            source: entry.source,
            pos: entry.pos,
            target: "-".into(),
            ..EntryFields::default()
        };
        let wanted = Some((sense.clone(), session.project().segments().len()));
        if self.asked != wanted && !self.searching.is_running() {
            self.asked = wanted;
            let (translator, passages) = (session.translator().clone(), session.project().passages());
            self.searching.start_blocking(ctx, move || {
                let entry = translator.pair().try_entry(&sense).map(|(entry, _)| entry);
                let mut found =
                    entry.map(|entry| examples(&translator, &entry, &passages)).unwrap_or_default();
                found.sort_by_key(|example| passages[example.passage].translation.is_none());
                (
                    found.len(),
                    found.iter().take(SHOWN).map(|example| Excerpt::of(example, &passages)).collect(),
                )
            });
        }
        let finished = self.searching.finished().map(|result| result.map_err(|panic| notices.error(panic)));
        finished.map(|found| self.found = found.ok()).is_some()
    }

    /// A click on one opens its segment.
    pub fn examples_ui(&self, ui: &mut Ui, session: &mut Session) {
        let Some((count, excerpts)) = &self.found else { return drop(weak_ui(ui, "Reading your text…")) };
        if *count == 0 {
            return drop(weak_ui(ui, "No segment of this project has this word."));
        }
        let shown = if *count > SHOWN { format!(", of which {SHOWN} are shown") } else { String::new() };
        subheading_ui(ui, &format!("In {}{shown}", counted(*count, "segment", "segments")));
        let (looks, palette) = (session.looks.clone(), palette(ui));
        for Excerpt { segment, text, word, translation } in excerpts {
            ui.separator();
            weak_ui(ui, &format!("Segment {}", grouped(session.number(*segment))));
            let (style, marks) = (
                looks.source.style_for(text, size::LISTED),
                [Mark::new(word.clone()).background(palette.lit)],
            );
            let label = Label::new(text, &style).marks(&marks).wrap().fill_width().sense(Sense::click());
            if ui.add(label).on_hover_cursor(CursorIcon::PointingHand).clicked() {
                session.go_to(*segment);
            }
            if let Some(translation) = translation {
                ui.add(
                    Label::new(translation, &looks.target.style(size::LISTED).color(palette.weak))
                        .fill_width(),
                );
            }
        }
    }
}
