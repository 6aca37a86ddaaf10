//! A first draft of a rule, made by dragging links from some source words to their places.

use std::fmt::Write;

use egui::{CursorIcon, Rect, Sense, Stroke, Ui, vec2};

use crate::gui::look::{Looks, plain};
use crate::gui::panels::transfer::paint_link;
use crate::gui::text::Editor;
use crate::gui::theme::{palette, size};
use crate::gui::widgets::{Column, mirrored, prose_ui, tool, trailing_ui};
use crate::pipeline::near_misses::RuleWord;

/// More words than this would not fit in a row, and would make too narrow a rule.
pub const MAX_WORDS: usize = 6;
const LINK_HEIGHT: f32 = 30.0;
const ROW_HEIGHT: f32 = 46.0;

pub struct Sketch {
    name: String,
    words: Vec<Matched>,
    output: Vec<Written>,
    new_word: String,
}

struct Matched {
    word: RuleWord,
    name: String,
    /// Whether the rule is for this lemma alone, and not for its whole part of speech.
    by_lemma: bool,
}

#[derive(Clone, PartialEq)]
enum Written {
    Matched(usize),
    New(String),
}

impl Sketch {
    /// It starts by writing the words as they stand.
    pub fn new(name: String, words: Vec<RuleWord>) -> Self {
        let matched = |(place, word): (usize, &RuleWord)| {
            let number = words[..=place].iter().filter(|other| other.pos == word.pos).count();
            let name = word.pos.to_lowercase() + &if number > 1 { number.to_string() } else { String::new() };
            Matched { word: word.clone(), name, by_lemma: false }
        };
        let output = (0..words.len()).map(Written::Matched).collect();
        Self { name, words: words.iter().enumerate().map(matched).collect(), output, new_word: String::new() }
    }

    pub fn text(&self) -> String {
        let mut text = format!("rule {}\n  match", self.name);
        for Matched { word, name, by_lemma } in &self.words {
            let lemma = if *by_lemma && !word.lemma.contains('"') {
                format!(" \"{}\"", word.lemma)
            } else {
                String::new()
            };
            _ = write!(text, " {name}({}{lemma})", word.pos);
        }
        text += if self.output.is_empty() { "\n  write nothing" } else { "\n  write" };
        for written in &self.output {
            _ = match written {
                Written::Matched(index) => write!(text, " {}", self.words[*index].name),
                Written::New(word) => write!(text, " \"{word}\""),
            };
        }
        text + "\n"
    }

    /// Returns the rule's text when it has changed.
    pub fn sketch_ui(&mut self, ui: &mut Ui, looks: &Looks) -> Option<String> {
        let before = self.text();
        let help = "Drag a word to its place in the lower row. Click an upper word to match only its lemma, or a lower one to leave it out.";
        prose_ui(ui, help, palette(ui).weak);
        self.links_ui(ui, looks);
        ui.horizontal(|ui| {
            trailing_ui(ui, |ui| {
                let is_clicked = ui.add(tool("Insert")).clicked();
                let style = looks.target.style(size::BODY + 0.5);
                let output = Editor::single_line(&mut self.new_word, &style, "Word to insert")
                    .hint("A word to insert")
                    .show(ui);
                if (is_clicked || output.submitted) && !self.new_word.trim().is_empty() {
                    self.output
                        .push(Written::New(std::mem::take(&mut self.new_word).trim().replace('"', "")));
                }
            })
        });
        Some(self.text()).filter(|text| *text != before)
    }

    fn links_ui(&mut self, ui: &mut Ui, looks: &Looks) {
        let (palette, (_, area)) =
            (palette(ui), ui.allocate_space(vec2(ui.available_width(), 2.0 * ROW_HEIGHT + LINK_HEIGHT)));
        let row = |count: usize, top: f32, is_rtl| -> Vec<Rect> {
            let width = area.width() / count as f32;
            let place = |index| {
                Rect::from_min_size([area.left() + index as f32 * width, top].into(), vec2(width, ROW_HEIGHT))
            };
            (0..count).map(|index| mirrored(place(index).shrink2(vec2(2.0, 0.0)), area, is_rtl)).collect()
        };
        let lower_top = area.bottom() - ROW_HEIGHT;
        let (above, below) = (
            row(self.words.len(), area.top(), looks.source.is_rtl),
            row(self.output.len(), lower_top, looks.target.is_rtl),
        );
        let upper = (0..above.len()).map(|index| (Written::Matched(index), above[index], None));
        let lower = self
            .output
            .iter()
            .cloned()
            .zip(&below)
            .enumerate()
            .map(|(place, (it, rect))| (it, *rect, Some(place)));
        for (written, rect, place) in upper.chain(lower).collect::<Vec<_>>() {
            let (mut column, width) = (Column::default(), rect.width() - 4.0);
            let (word, color) = match &written {
                Written::Matched(index) => {
                    let Matched { word, name, by_lemma } = &self.words[*index];
                    column.text(ui, &word.lemma, &looks.source.style(size::LISTED), width);
                    let test = if *by_lemma { "only this".into() } else { format!("any {}", word.pos) };
                    let color = palette.part_of_speech(&word.pos);
                    column.text(
                        ui,
                        if place.is_some() { name } else { &test },
                        &plain(size::CAPTION - 0.5).color(color),
                        width,
                    );
                    place.inspect(|_| paint_link(ui, above[*index], rect, Stroke::new(1.4, color), false));
                    (word.lemma.clone(), color)
                }
                Written::New(word) => {
                    column.text(ui, word, &looks.target.style(size::LISTED), width);
                    (word.clone(), palette.weak)
                }
            };
            let label = format!("{} {word}", if place.is_some() { "Write" } else { "Match" });
            let id = ui.scope_id().with((
                place.is_some(),
                place.unwrap_or_else(|| above.iter().position(|it| *it == rect).unwrap_or(0)),
            ));
            let response =
                column.button_ui(ui, rect, id, &label, Some(palette.wash(color))).interact(Sense::DRAG);
            let pointer =
                response.interact_pointer_pos().filter(|_| response.dragged() || response.drag_stopped());
            if let Some(pointer) = pointer {
                paint_link(ui, rect, Rect::from_pos(pointer), Stroke::new(2.0, palette.accent), true);
            }
            let onto = |pointer: egui::Pos2| {
                below.iter().position(|it| it.expand(2.0).x_range().contains(pointer.x)).unwrap_or(0)
            };
            match (response.on_hover_cursor(CursorIcon::Grab), &written, place) {
                (response, ..) if response.drag_stopped() => {
                    if let Some(pointer) =
                        pointer.filter(|it| it.y > area.top() + ROW_HEIGHT && area.x_range().contains(it.x))
                    {
                        let old = place.or_else(|| self.output.iter().position(|it| *it == written));
                        old.map(|old| self.output.remove(old));
                        self.output.insert(onto(pointer).min(self.output.len()), written);
                    }
                }
                (response, _, Some(place)) if response.clicked() => drop(self.output.remove(place)),
                (response, Written::Matched(index), None) if response.clicked() => {
                    self.words[*index].by_lemma ^= true
                }
                _ => {}
            }
        }
    }
}
