//! Transfer: links from source words to target words, and the rules that made them.

use std::ops::Range;

use egui::epaint::CubicBezierShape;
use egui::{Color32, Rect, Shape, Stroke, Ui, pos2, vec2};

use super::analysis::origin;
use super::fired::fired_ui;
use super::learned::{Verdict, learned_ui, times_seen};
use super::middle::middle_ui;
use crate::grammar::Author;
use crate::gui::look::{plain, short_features, short_location};
use crate::gui::session::Session;
use crate::gui::spotlight::{Stages, Word};
use crate::gui::text::{Label, isolate};
use crate::gui::theme::{palette, size};
use crate::gui::widgets::{Column, Flow, chip_ui, mirrored, prose_ui, subheading_ui};
use crate::pipeline::trace::{Origin, TargetWord};

const LINK_HEIGHT: f32 = 20.0;
const WORD_MARGIN: f32 = 8.0;
const WIDEST_WORD: f32 = 200.0;
/// Features are set in lines of about this many characters.
const FEATURE_LINE: usize = 12;
const FEATURE_WIDTH: f32 = 72.0;

/// Returns what the user decided about a learned option.
pub fn transfer_ui<'a>(ui: &mut Ui, stages: &mut Stages<'a>, session: &mut Session) -> Option<Verdict<'a>> {
    // Text that is wrapped to the full width can round up to a little more, which would bring a scroll bar.
    ui.set_max_width(ui.available_width() - 2.0);
    middle_ui(ui, stages);
    links_ui(ui, stages);
    // No bundled font has the sign for the empty set.
    let links = stages.trace.written_links(stages.candidate).replace('∅', "Ø");
    let style = plain(size::CAPTION + 0.5);
    ui.add(Label::new(&links, &style.color(palette(ui).weak)).wrap())
        .on_hover_text("Each source word's place, then its target's. Ø stands for no word");
    let verdict = learned_ui(ui, stages);
    fired_ui(ui, stages, session);
    corrections_ui(ui, stages);
    verdict
}

/// Source tokens and target words that no link leaves, so that a row can end after them.
#[derive(Debug, PartialEq)]
struct Block {
    tokens: Range<usize>,
    words: Range<usize>,
}

fn blocks(token_count: usize, links: &[Range<usize>]) -> Vec<Block> {
    let mut first_later = vec![token_count; links.len() + 1];
    for (index, link) in links.iter().enumerate().rev() {
        first_later[index] =
            first_later[index + 1].min(if link.is_empty() { token_count } else { link.start });
    }
    let (mut blocks, mut token, mut word) = (Vec::new(), 0, 0);
    while token < token_count || word < links.len() {
        let mut block = Block { tokens: token..token_count.min(token + 1), words: word..word };
        while word < links.len() && (first_later[word] < block.tokens.end || block.tokens.end == token_count)
        {
            block.tokens.end = block.tokens.end.max(links[word].end);
            word += 1;
        }
        (token, block.words.end) = (block.tokens.end, word);
        blocks.push(block);
    }
    blocks
}

fn links_ui(ui: &mut Ui, stages: &mut Stages) {
    let words = &stages.candidate.words;
    let sources: Vec<_> =
        (0..stages.trace.tokens.len()).map(|token| source_column(ui, stages, token)).collect();
    let targets: Vec<_> = words.iter().map(|word| target_column(ui, stages, word)).collect();
    let blocks = blocks(sources.len(), &words.iter().map(|word| word.tokens.clone()).collect::<Vec<_>>());
    let width = |columns: &[Column]| columns.iter().map(|column| column.size().x + WORD_MARGIN).sum::<f32>();
    let height = |columns: &[Column]| columns.iter().map(|column| column.size().y).fold(0.0, f32::max);
    // Between rows that run opposite ways every link is long, and flat ones cannot be told apart.
    let is_crossed = stages.looks.source.is_rtl != stages.looks.target.is_rtl;
    let (source_height, link_height) = (height(&sources), LINK_HEIGHT * if is_crossed { 1.7 } else { 1.0 });
    let sizes = blocks.iter().map(|block| {
        let (above, below) = (&sources[block.tokens.clone()], &targets[block.words.clone()]);
        vec2(width(above).max(width(below)), source_height + link_height + height(below))
    });
    let flow = Flow::allocate(ui, sizes, vec2(2.0, 12.0));

    let spread = |columns: &[Column], row: Rect, is_rtl: bool, places: &mut Vec<Rect>| {
        let (spare, mut left) = ((row.width() - width(columns)) / columns.len() as f32, row.left());
        for column in columns {
            let right = left + column.size().x + WORD_MARGIN + spare;
            places.push(mirrored(Rect::from_x_y_ranges(left..=right, row.y_range()), flow.area, is_rtl));
            left = right;
        }
    };
    let (mut above, mut below) = (Vec::new(), Vec::new());
    for (block, &place) in blocks.iter().zip(&flow.places) {
        let (top, bottom) =
            (place.with_max_y(place.top() + source_height), place.top() + source_height + link_height);
        spread(&sources[block.tokens.clone()], top, stages.looks.source.is_rtl, &mut above);
        spread(
            &targets[block.words.clone()],
            place.with_min_y(bottom),
            stages.looks.target.is_rtl,
            &mut below,
        );
        if place.left() == flow.area.left() && place.top() > flow.area.top() {
            ui.painter().hline(flow.area.x_range(), place.top() - 6.0, Stroke::new(1.0, palette(ui).line));
        }
    }

    let palette = palette(ui);
    for (index, (column, &place)) in sources.iter().zip(&above).enumerate() {
        let (word, label) = (Word::Source(index), format!("Source word {}", stages.typed(index)));
        let response = column.button_ui(
            ui,
            place,
            ui.scope_id().with(("source", index)),
            &label,
            stages.is_lit(word).then_some(palette.lit),
        );
        stages.link(ui, word, &response);
        if stages.words_from(index).next().is_none() {
            let cross = Rect::from_center_size(place.center_bottom() + vec2(0.0, 8.0), vec2(6.0, 6.0));
            ui.painter().line_segment([cross.left_top(), cross.right_bottom()], (1.2, palette.weak));
            ui.painter().line_segment([cross.right_top(), cross.left_bottom()], (1.2, palette.weak));
        }
    }
    for (index, (column, &place)) in targets.iter().zip(&below).enumerate() {
        let (word, target) = (Word::Target(index), &words[index]);
        let (is_lit, label) = (stages.is_lit(word), format!("Target word {}", target.form));
        let stroke = Stroke::new(if is_lit { 2.2 } else { 1.2 }, palette.part_of_speech(&target.pos));
        for &source in &above[target.tokens.clone()] {
            paint_link(ui, source, place, stroke, target.origin == Origin::Inserted);
        }
        let response = column.button_ui(
            ui,
            place,
            ui.scope_id().with(("target", index)),
            &label,
            is_lit.then_some(palette.lit),
        );
        stages.link(ui, word, &response);
        response.on_hover_ui(|ui| word_ui(ui, stages, target));
    }
}

pub fn paint_link(ui: &Ui, source: Rect, target: Rect, stroke: Stroke, is_dashed: bool) {
    let (from, to) = (source.center_bottom(), target.center_top() - vec2(0.0, 2.0));
    let middle = (from.y + to.y) / 2.0;
    let points = [from, pos2(from.x, middle), pos2(to.x, middle), to];
    let curve = CubicBezierShape::from_points_stroke(points, false, Color32::TRANSPARENT, stroke);
    if is_dashed {
        ui.painter().extend(Shape::dashed_line(&curve.flatten(Some(0.2)), stroke, 3.0, 3.0));
    } else {
        ui.painter().add(curve);
    }
    ui.painter().circle_filled(to, 2.2, stroke.color);
}

fn source_column(ui: &Ui, stages: &Stages, token: usize) -> Column {
    let (typed, mut column) = (stages.typed(token), Column::default());
    column.text(ui, typed, &stages.looks.source.style_for(typed, size::LISTED), WIDEST_WORD);
    column
}

fn target_column(ui: &Ui, stages: &Stages, word: &TargetWord) -> Column {
    let (palette, look, mut column) = (palette(ui), &stages.looks.target, Column::default());
    column.text(
        ui,
        &word.lemma,
        &look.style_for(&word.lemma, size::BODY + 1.0).color(palette.weak),
        WIDEST_WORD,
    );
    let (features, small) = (short_features(&word.features), plain(size::CAPTION - 1.0).color(palette.weak));
    let break_at = features.match_indices(' ').map(|(at, _)| at).rfind(|&at| at <= FEATURE_LINE);
    let (first, second) =
        features.split_at(break_at.filter(|_| features.len() > FEATURE_LINE).unwrap_or(features.len()));
    column.text(ui, first, &small, FEATURE_WIDTH);
    column.text(ui, second.trim_start(), &small, FEATURE_WIDTH);
    column.text(ui, &word.form, &look.style_for(&word.form, size::WORD), WIDEST_WORD);
    if word.is_stand_in {
        column.chip(ui, "stand-in", palette.warning);
    } else if word.learned.is_some() {
        column.chip(ui, "learned", palette.teal);
    } else if matches!(word.origin, Origin::Unknown | Origin::Guessed) {
        column.chip(ui, word.origin.name(), palette.error);
    } else if word.entry.as_ref().is_some_and(|entry| entry.author == Author::User) {
        column.chip(ui, "yours", palette.accent);
    }
    column
}

fn word_ui(ui: &mut Ui, stages: &Stages, word: &TargetWord) {
    ui.set_max_width(ui.spacing().tooltip_width);
    let palette = palette(ui);
    ui.horizontal(|ui| {
        ui.add(Label::new(&word.lemma, &stages.looks.target.style(size::WORD)));
        chip_ui(ui, &word.pos, palette.part_of_speech(&word.pos));
    });
    if word.is_stand_in {
        prose_ui(ui, "No form has these features, so a plainer one stands in.", palette.warning);
    }
    let learned = word.learned.as_ref().map(|learned| format!("Learned, {}", times_seen(learned)));
    let source = word.entry.as_ref().map_or(learned.unwrap_or_else(|| origin(word.origin).into()), |entry| {
        format!(
            "Entry {} → {}, {}",
            isolate(&entry.fields.source),
            isolate(&entry.fields.target),
            short_location(&entry.location)
        )
    });
    let rules = word
        .rules
        .iter()
        .map(|rule| format!("Rule {}, {}", isolate(&rule.name), short_location(&rule.location)));
    for line in
        [word.features.replace('|', "  "), source].into_iter().chain(rules).filter(|line| !line.is_empty())
    {
        prose_ui(ui, &line, palette.weak);
    }
}

fn corrections_ui(ui: &mut Ui, stages: &Stages) {
    let candidate = stages.candidate;
    if !candidate.corrections.is_empty() {
        subheading_ui(ui, "Corrections");
        let changes = candidate.corrections.iter();
        let changes =
            changes.map(|c| format!("{} → {} ({})", isolate(&c.before), isolate(&c.after), c.kind.name()));
        ui.add(Label::new(&changes.collect::<Vec<_>>().join("      "), &plain(size::LISTED)).wrap());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_break_only_where_no_link_crosses() {
        // Token 0 gives two words, 1 and 2 swap, 3 is deleted, and 4 and 5 give one word.
        let found = blocks(6, &[0..1, 0..1, 2..3, 1..2, 4..6]);
        let expected = [(0..1, 0..2), (1..3, 2..4), (3..4, 4..4), (4..6, 4..5)];
        assert_eq!(found, expected.map(|(tokens, words)| Block { tokens, words }));
    }
}
