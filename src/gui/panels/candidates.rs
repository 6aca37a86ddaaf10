//! Candidates with their scores, and where the chosen one's score comes from.

use std::ops::Range;

use egui::{Align2, FontId, Rect, ScrollArea, Sense, Ui, accesskit::Role, pos2, vec2};

use crate::gui::keys::{Command, Keys};
use crate::gui::look::plain;
use crate::gui::spotlight::Stages;
use crate::gui::text::{Fit, Layout, Mark, tooltip};
use crate::gui::theme::{self, palette, size};
use crate::gui::widgets::{
    Column, Flow, caption, cell, empty_ui, header_ui, name, paint_bar, row_ui, subheading_ui, tool,
};
use crate::pipeline::Component;
use crate::pipeline::trace::{Candidate, FeatureScore, LmWord, TargetWord};

const SCORE_HEIGHT: f32 = 17.0;
const NAME_WIDTH: f32 = 96.0;
const RANK_WIDTH: f32 = 18.0;
/// A longer candidate is cut down to where it differs from the best.
const LONGEST_IN_FULL: usize = 16;
/// A word's bar is empty at this log10 probability.
const RAREST: f32 = -8.0;

/// The list. Returns the rank of a candidate that was clicked.
pub fn candidates_ui(
    ui: &mut Ui,
    stages: &mut Stages,
    chosen: usize,
    keys: &Keys,
    commands: &mut Vec<Command>,
) -> Option<usize> {
    let take = |rank: usize| Command::TakeCandidate(rank as u8 + 1);
    let is_empty = stages.trace.tokens.is_empty();
    header_ui(ui, "Candidates", "", |ui| {
        let button = ui.add_enabled(!is_empty, tool(&format!("Take {}", chosen + 1)));
        let hint = format!("Make it the translation ({})", keys.describe(ui, take(chosen)));
        commands.extend(button.on_hover_text(hint).clicked().then_some(take(chosen)));
    });
    if is_empty {
        empty_ui(ui, "Ranked translations appear here.");
        return None;
    }
    let mut clicked = None;
    ScrollArea::vertical().id_salt("candidates").auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for rank in 0..stages.trace.candidates.len() {
            let response = candidate_ui(ui, stages, rank, rank == chosen);
            clicked = response.clicked().then_some(rank).or(clicked);
            commands.extend(response.double_clicked().then_some(take(rank)));
        }
    });
    clicked
}

fn candidate_ui(ui: &mut Ui, stages: &Stages, rank: usize, is_chosen: bool) -> egui::Response {
    let (palette, all) = (palette(ui), &stages.trace.candidates);
    let (candidate, width) = (&all[rank], ui.available_width() - RANK_WIDTH - 24.0);
    let style = stages.looks.target.style(size::LISTED);
    let shown = excerpt(&candidate.text, &all[0].text);
    let [before, after] =
        [shown.start > 0, shown.end < candidate.text.len()].map(|is_cut| if is_cut { "…" } else { "" });
    let text = [before, &candidate.text[shown.clone()], after].concat();
    let mark = |bytes: Range<usize>| {
        let place = |byte: usize| byte.clamp(shown.start, shown.end) - shown.start + before.len();
        Mark::new(place(bytes.start)..place(bytes.end))
    };
    let layout = Layout::new(ui, &text, &style, Fit::Wrap(width)).widened(width);
    let label = format!("Candidate {}: {}", rank + 1, candidate.text);
    let response = row_ui(ui, layout.size().y + SCORE_HEIGHT + 6.0, &label, is_chosen);
    let inside = response.rect.shrink2(vec2(7.0, 2.0));
    let font = FontId::proportional(size::CAPTION);
    ui.painter().text(inside.min + vec2(0.0, 5.0), Align2::LEFT_TOP, rank + 1, font.clone(), palette.weak);

    let is_new = |new: &TargetWord| {
        all[0].words.iter().all(|word| (&word.form, &word.tokens) != (&new.form, &new.tokens))
    };
    let changed = candidate.words.iter().filter(|word| is_new(word));
    let changed =
        changed.map(|word| mark(word.span.range()).color(palette.accent).underline((1.0, palette.accent)));
    let marks: Vec<_> =
        changed.chain(stages.lit_bytes(candidate).map(|bytes| mark(bytes).background(palette.lit))).collect();
    layout.paint(ui.painter(), inside.min + vec2(RANK_WIDTH, 0.0), &marks);

    let scores = inside.with_min_x(inside.left() + RANK_WIDTH).with_min_y(inside.bottom() - SCORE_HEIGHT);
    let (left, right) = scores.split_left_right_at_fraction(0.48);
    let score = |place: Rect, name: &str, of: fn(&Candidate) -> f32, color| {
        let text = format!("{name} {}", signed(of(candidate)).trim_start_matches('+'));
        let written =
            ui.painter().text(place.left_center(), Align2::LEFT_CENTER, text, font.clone(), palette.weak);
        let (worst, best) = all
            .iter()
            .map(of)
            .fold((f32::MAX, f32::MIN), |(low, high), score| (low.min(score), high.max(score)));
        let share = 1.0 - 0.85 * (best - of(candidate)) / (best - worst).max(1.0);
        paint_bar(ui, place.with_min_x(written.right() + 5.0), share, color);
    };
    score(left.with_max_x(left.right() - 10.0), "LM", |candidate| candidate.lm, palette.faint);
    score(right, "total", |candidate| candidate.total, palette.accent);
    if text == candidate.text { response } else { tooltip(response, &candidate.text, &style) }
}

/// The bytes of `text` around the words in which it differs from `best`, or all of a short text.
fn excerpt(text: &str, best: &str) -> Range<usize> {
    const CONTEXT_WORDS: usize = 2;
    let [words, others] =
        [text, best].map(|text| text.split_inclusive(char::is_whitespace).collect::<Vec<_>>());
    let byte = |word: usize| words[..word.min(words.len())].iter().map(|word| word.len()).sum();
    if words.len() <= LONGEST_IN_FULL {
        return 0..text.len();
    } else if text == best {
        return 0..byte(LONGEST_IN_FULL / 2);
    }
    let is_same = |(word, other): &(&&str, &&str)| word == other;
    let same_before = words.iter().zip(&others).take_while(is_same).count();
    let same_after = words.iter().rev().zip(others.iter().rev()).take_while(is_same).count();
    let first = same_before.saturating_sub(CONTEXT_WORDS);
    let end = (words.len() - same_after).max(same_before + 1) + CONTEXT_WORDS;
    byte(first)..byte(end)
}

fn signed(score: f32) -> String {
    format!("{score:+.1}").replace('-', "−")
}

/// Why the chosen candidate scores as it does.
pub fn scores_ui(ui: &mut Ui, stages: &mut Stages, chosen: usize) {
    if stages.trace.tokens.is_empty() {
        return header_ui(ui, "Score", "", |_| ());
    }
    header_ui(ui, "Score", &format!("candidate {}", chosen + 1), |ui| {
        ui.label(caption(format!("total {}", signed(stages.candidate.total))));
    });
    ScrollArea::vertical().id_salt("scores").auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        theme::padded().show(ui, |ui| {
            let counted = || stages.candidate.features.iter().filter(|feature| feature.value != 0.0);
            let largest = counted().map(|feature| (feature.value * feature.weight).abs()).fold(1.0, f32::max);
            ui.spacing_mut().item_spacing.y = 0.0;
            counted().for_each(|feature| feature_ui(ui, feature, largest));
            subheading_ui(ui, "Language model, word by word");
            lm_words_ui(ui, stages);
        });
    });
}

fn feature_ui(ui: &mut Ui, feature: &FeatureScore, largest: f32) {
    let (palette, score) = (palette(ui), feature.value * feature.weight);
    let (row, response) = ui.allocate_exact_size(vec2(ui.available_width(), SCORE_HEIGHT), Sense::hover());
    name(&response, Role::Label, &format!("{} {}", feature.name, signed(score)));
    cell(ui, row.with_max_x(row.left() + NAME_WIDTH), feature.name, &plain(size::CAPTION));
    let track = Rect::from_x_y_ranges(row.left() + NAME_WIDTH..=row.right() - 44.0, row.y_range());
    paint_bar(ui, track, score.abs() / largest, if score > 0.0 { palette.good } else { palette.faint });
    ui.painter().text(
        row.right_center(),
        Align2::RIGHT_CENTER,
        signed(score),
        FontId::proportional(size::CAPTION),
        palette.text,
    );
    let meaning = Component::named(feature.name).map_or(feature.name, Component::meaning);
    response.on_hover_text(format!("{meaning}\nvalue {:.2} × weight {:.2}", feature.value, feature.weight));
}

fn lm_words_ui(ui: &mut Ui, stages: &mut Stages) {
    let (palette, candidate) = (palette(ui), stages.candidate);
    let column = |word: &LmWord| {
        let (mut column, look) = (Column::default(), &stages.looks.target);
        let style = if word.text.is_empty() {
            look.style(size::LISTED).color(palette.weak)
        } else {
            look.style(size::LISTED)
        };
        column.text(ui, if word.text.is_empty() { "¶" } else { &word.text }, &style, 140.0);
        let color = if word.ngram_length == 0 { palette.error } else { palette.weak };
        let mark = if word.ngram_length == 0 { "?" } else { "" };
        column.text(
            ui,
            &format!("{}{mark}", signed(word.log10)),
            &plain(size::CAPTION - 0.5).color(color),
            140.0,
        );
        column
    };
    let columns: Vec<_> = candidate.lm_words.iter().map(column).collect();
    let flow =
        Flow::allocate(ui, columns.iter().map(|column| column.size() + vec2(8.0, 7.0)), vec2(2.0, 2.0));
    let mut read_bytes = 0;
    for (index, place) in flow.directed(stages.looks.target.is_rtl).enumerate() {
        let scored = &candidate.lm_words[index];
        let found = candidate.text[read_bytes..].find(&scored.text).filter(|_| !scored.text.is_empty());
        let word = found.and_then(|skipped| {
            read_bytes += skipped + scored.text.len();
            stages.target_word_at(read_bytes - 1)
        });
        let fill = word.is_some_and(|word| stages.is_lit(word)).then_some(palette.lit);
        let label = format!("Language model score of {}", scored.text);
        let response = columns[index].button_ui(ui, place, ui.scope_id().with(index), &label, fill);
        let track =
            Rect::from_min_max(pos2(place.left() + 4.0, place.bottom() - 7.0), place.max - vec2(4.0, 2.0));
        paint_bar(ui, track, 1.0 - scored.log10 / RAREST, palette.faint);
        if let Some(word) = word {
            stages.link_in_place(word, &response);
        }
        let what = if scored.text.is_empty() { "The end of the sentence: " } else { "" };
        response.on_hover_text(match scored.ngram_length {
            0 => "The language model has never seen this word".to_owned(),
            length => format!("{what}log10 probability {:.2}, from a {length}-gram", scored.log10),
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_candidate_is_cut_to_its_difference() {
        let best = "a b c d e f g h i j k l m n o p q r s t";
        let shown = |text: &str| text[excerpt(text, best)].to_owned();
        assert_eq!(shown(&best.replace('h', "X Y")), "f g X Y i j ");
        assert_eq!(shown(&best.replace(" t", "")), "q r s");
        assert_eq!(shown(best), "a b c d e f g h ");
        assert_eq!(shown("a X c"), "a X c");
    }
}
