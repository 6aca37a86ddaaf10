//! What the memory has for the open segment, and a search of all that it holds.

use egui::{Frame, Id, Margin, ScrollArea, Sides, Ui};

use super::Shell;
use crate::gui::job::Job;
use crate::gui::keys::{Command, MATCHES};
use crate::gui::look::{Looks, counted, plain};
use crate::gui::notices::Notices;
use crate::gui::phonetic;
use crate::gui::session::{Knowledge, Session};
use crate::gui::text::{Editor, Label, Mark, Style, isolate};
use crate::gui::theme::{self, RADIUS, palette, size};
use crate::gui::widgets::{caption, chip_ui, empty_ui, strip_ui, tool, trailing_ui, weak_ui};
use crate::memory::{Found, Hit, Match, Side};
use crate::project::{Segment, SegmentId};
use crate::text::{Span, TaggedText};

/// On each side.
const HITS: usize = 25;

struct Offer {
    matched: Match,
    /// Its translation with the open segment's tags.
    tagged: String,
}

/// What the results are for: the engine's generation, and the open segment's source or the query.
type Question = (u64, SegmentId, String);

#[derive(Default)]
pub struct MemoryPanel {
    asked: Option<Question>,
    matching: Job<Vec<Offer>>,
    offers: Vec<Offer>,
    query: String,
    wants_focus: bool,
    searched: Option<(u64, String)>,
    searching: Job<Vec<(Side, Hit)>>,
    hits: Vec<(Side, Hit)>,
}

impl MemoryPanel {
    pub fn is_busy(&self) -> bool {
        self.matching.is_running() || self.searching.is_running()
    }

    /// Starts from `selected`, if there is any.
    pub fn search(&mut self, selected: &str) {
        self.wants_focus = true;
        if !selected.trim().is_empty() {
            self.query = TaggedText::parse(selected.trim()).text().into();
        }
    }

    pub fn count(&self) -> usize {
        self.offers.len()
    }

    /// `rank` counts from 0.
    pub fn take_match(&self, session: &mut Session, rank: usize) {
        if let Some(offer) = self.offers.get(rank) {
            session.set_translation(Some(offer.tagged.clone()));
        }
    }

    /// Keeps the results in step with the open segment and the memory, whether or not the panel is shown.
    pub fn begin_frame(&mut self, ui: &Ui, session: &Session, notices: &mut Notices) {
        if let Some(finished) = self.matching.finished() {
            self.offers = finished.map_err(|panic| notices.error(panic)).unwrap_or_default();
        }
        if let Some(finished) = self.searching.finished() {
            self.hits = finished.map_err(|panic| notices.error(panic)).unwrap_or_default();
        }
        let (segment, generation) = (session.segment(), session.engine.generation());
        let question = (generation, segment.id(), segment.source.clone());
        if self.asked.as_ref() != Some(&question) {
            if self.asked.replace(question).is_some_and(|(_, id, _)| id != segment.id()) {
                self.offers.clear();
            }
            let (knowledge, segment) = (session.engine.knowledge().clone(), segment.clone());
            self.matching.start(ui, move || offers(&knowledge, &segment));
        }
        let search = Some((generation, self.query.trim().to_owned())).filter(|(_, query)| !query.is_empty());
        if std::mem::replace(&mut self.searched, search.clone()) != search {
            let (memory, query) = (session.engine.knowledge().memory.clone(), search.unwrap_or_default().1);
            let hits =
                move |side| memory.concordance(&query, side, HITS).into_iter().map(move |hit| (side, hit));
            self.searching
                .start(ui, move || [Side::Source, Side::Target].into_iter().flat_map(hits).collect());
        }
    }

    pub fn memory_ui(&mut self, ui: &mut Ui, shell: &mut Shell, session: &Session) {
        self.search_ui(ui, shell);
        let is_searching = !self.query.trim().is_empty();
        if is_searching && self.hits.is_empty() {
            return empty_ui(ui, "Nothing in the memory has these words.");
        } else if !is_searching && self.offers.is_empty() {
            let message =
                if session.is_reading_memories() { "Reading the memories…" } else { "No close match." };
            return empty_ui(ui, message);
        }
        let area = ScrollArea::vertical().id_salt(("memory", is_searching)).auto_shrink(false);
        area.min_scrolled_height(0.0).show(ui, |ui| {
            theme::padded().show(ui, |ui| {
                if is_searching {
                    ui.label(caption(counted(self.hits.len(), "passage", "passages")));
                    self.hits.iter().for_each(|(side, hit)| hit_ui(ui, &session.looks, *side, hit));
                } else {
                    for (rank, offer) in self.offers.iter().enumerate() {
                        match_ui(ui, shell, session, rank, &offer.matched);
                    }
                }
            });
        });
    }

    fn search_ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let (style, wants_focus) = (Style::new(size::BODY + 0.5), std::mem::take(&mut self.wants_focus));
        strip_ui(ui, 30.0, |ui| {
            trailing_ui(ui, |ui| {
                if self.query.is_empty() {
                    shell.button_ui(ui, egui::Button::new("Files…"), Command::ShowMemories);
                } else if ui.button("Matches").clicked() {
                    self.query.clear();
                }
                let all = wants_focus.then_some(0..self.query.len());
                let editor = Editor::single_line(&mut self.query, &style, "Search the memory").select(all);
                let output = editor.id(Id::unique("concordance")).hint("Search either language").show(ui);
                phonetic::allow(ui, &output, &self.query);
                if wants_focus {
                    output.response.request_focus();
                }
                if output.response.changed() {
                    ui.request_repaint();
                }
            });
        });
    }
}

fn offers(knowledge: &Knowledge, segment: &Segment) -> Vec<Offer> {
    let (source, mut worker) = (TaggedText::parse(&segment.source), knowledge.learned.worker());
    let own = segment.confirmed_translation().map(TaggedText::parse);
    let is_itself = |Match { found, .. }: &Match| {
        let texts = (found.unit.source.text(), Some(found.unit.target.text()));
        found.file.is_none() && texts == (source.text(), own.as_ref().map(TaggedText::text))
    };
    let others = knowledge.memory.matches(source.text(), usize::from(MATCHES) + 1).into_iter();
    let offer = |matched: Match| Offer {
        tagged: worker.tag_translation(&source, matched.found.unit.target.text()).to_string(),
        matched,
    };
    others.filter(|matched| !is_itself(matched)).take(MATCHES.into()).map(offer).collect()
}

fn match_ui(ui: &mut Ui, shell: &mut Shell, session: &Session, rank: usize, matched: &Match) {
    let (palette, unit, take) = (palette(ui), &matched.found.unit, Command::TakeMatch(rank as u8 + 1));
    card_ui(ui, |ui| {
        let origin_ui = |ui: &mut Ui| {
            let color = if matched.percent == 100 { palette.good } else { palette.teal };
            chip_ui(ui, &format!("{}% match", matched.percent), color);
            weak_ui(ui, &origin(&matched.found));
        };
        Sides::new().shrink_left().show(ui, origin_ui, |ui| shell.button_ui(ui, tool("Take"), take));
        let differing: Vec<_> = matched.differences.iter().map(|difference| difference.stored).collect();
        texts_ui(ui, &session.looks, &matched.found, [&differing, &[]]);
        let source = TaggedText::parse(&session.segment().source);
        let words = |text: &TaggedText, span: Span| {
            text.text().get(span.range()).filter(|words| !words.is_empty()).map(isolate)
        };
        let changes = matched.differences.iter().filter_map(|difference| {
            match (words(&unit.source, difference.stored), words(&source, difference.segment)) {
                (Some(old), Some(new)) => Some(format!("{old} → {new}")),
                (old, new) => old.map(|old| format!("− {old}")).or(new.map(|new| format!("+ {new}"))),
            }
        });
        let changes = changes.collect::<Vec<_>>().join("  ·  ");
        if !changes.is_empty() {
            ui.add(Label::new(&changes, &plain(size::BODY).color(palette.rust)).wrap());
        }
    });
}

fn hit_ui(ui: &mut Ui, looks: &Looks, side: Side, hit: &Hit) {
    card_ui(ui, |ui| {
        weak_ui(ui, &origin(&hit.found));
        texts_ui(
            ui,
            looks,
            &hit.found,
            if side == Side::Source { [&hit.spans, &[]] } else { [&[], &hit.spans] },
        );
    });
}

fn card_ui(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let frame = Frame::new().fill(palette(ui).page).stroke((1.0, palette(ui).line)).corner_radius(RADIUS);
    frame.inner_margin(Margin::symmetric(8, 5)).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 2.0;
        contents(ui);
    });
}

/// A unit's source over its translation, each with some stretches marked.
fn texts_ui(ui: &mut Ui, looks: &Looks, found: &Found, marked: [&[Span]; 2]) {
    let (palette, unit) = (palette(ui), &found.unit);
    let source = looks.source.style_for(unit.source.text(), size::BODY + 1.0).color(palette.weak);
    let sides = [(&unit.source, source), (&unit.target, looks.target.style(size::LISTED))];
    for ((text, style), spans) in sides.into_iter().zip(marked) {
        let mark = |span: &Span| {
            Mark::new(span.range()).color(palette.text).background(palette.lit).underline((1.0, palette.rust))
        };
        let marks: Vec<_> = spans.iter().map(mark).collect();
        ui.add(Label::new(text.text(), &style).wrap().fill_width().marks(&marks));
    }
}

fn origin(found: &Found) -> String {
    let file =
        found.file.as_deref().map_or("this project", |path| path.rsplit(['/', '\\']).next().unwrap_or(path));
    [file, &found.unit.author].into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ")
}
