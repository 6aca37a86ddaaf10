//! The parser's tree: labelled arcs from each head to its dependents, over the chunks, names and clauses.

use std::ops::Range;

use egui::{
    Align2, Color32, CursorIcon, FontId, Pos2, Rect, Response, ScrollArea, Sense, Shape, Stroke, Ui,
    accesskit::Role, pos2, vec2,
};

use super::clauses::clause_color;
use crate::gui::look::plain;
use crate::gui::session::Session;
use crate::gui::spotlight::{Stages, Word};
use crate::gui::theme::{palette, size};
use crate::gui::widgets::{Column, mirrored, name};
use crate::pipeline::steering::{Amendment, Governor};
use crate::pipeline::trace::SyntaxTrace;

const LEVEL_HEIGHT: f32 = 16.0;
const WIDEST_WORD: f32 = 180.0;
/// Leaves room for a label between neighbours.
const NARROWEST_WORD: f32 = 58.0;
/// An arc leaves its head this far from the middle, where the head's own arc arrives.
const HEAD_OFFSET: f32 = 6.0;
const CORNER: f32 = 4.0;
const BAND_HEIGHT: f32 = 14.0;

/// How high each token's arc must be to clear those beneath it, from 1. A root has 0.
fn levels(heads: &[Option<usize>]) -> Vec<usize> {
    let mut arcs: Vec<_> =
        heads.iter().enumerate().filter_map(|(token, head)| Some((token, (*head)?))).collect();
    arcs.sort_by_key(|(token, head)| token.abs_diff(*head));
    let (mut levels, mut over_gap) = (vec![0; heads.len()], vec![0; heads.len()]);
    for (token, head) in arcs {
        let gaps = &mut over_gap[token.min(head)..token.max(head)];
        levels[token] = 1 + gaps.iter().max().unwrap_or(&0);
        gaps.fill(levels[token]);
    }
    levels
}

/// Draws nothing unless every token is parsed. Returns whether it drew.
pub fn tree_ui(ui: &mut Ui, stages: &mut Stages, session: &mut Session) -> bool {
    let parsed: Option<Vec<_>> = stages.trace.tokens.iter().map(|token| token.syntax.as_ref()).collect();
    let area = ScrollArea::horizontal().id_salt("tree").auto_shrink([false, true]);
    parsed.map(|parsed| area.show(ui, |ui| arcs_ui(ui, stages, session, &parsed))).is_some()
}

fn arcs_ui(ui: &mut Ui, stages: &mut Stages, session: &mut Session, parsed: &[&SyntaxTrace]) {
    let (palette, look) = (palette(ui), &stages.looks.source);
    let amendment = |token| {
        session.segment().parse.iter().find(|amendment| stages.trace.token_of(&amendment.word) == Some(token))
    };
    // A star marks what the user has settled.
    let stars: Vec<_> = (0..parsed.len())
        .map(amendment)
        .map(|it| it.map_or([false; 2], |it| [it.pos.is_some(), it.head.is_some()]))
        .map(|parts| parts.map(|is_amended| if is_amended { "*" } else { "" }))
        .collect();
    let column = |(token, syntax): (usize, &&SyntaxTrace)| {
        let mut column = Column::default();
        column.text(ui, stages.typed(token), &look.style(size::LISTED), WIDEST_WORD);
        let tag = [&syntax.penn, stars[token][0]].concat();
        column.text(ui, &tag, &plain(size::CAPTION).color(palette.weak), WIDEST_WORD);
        column
    };
    let columns: Vec<_> = parsed.iter().enumerate().map(column).collect();
    let levels = levels(&parsed.iter().map(|syntax| syntax.head).collect::<Vec<_>>());
    let root_level = 1 + levels.iter().max().unwrap_or(&0);
    let arcs_height = (root_level as f32 + 0.5) * LEVEL_HEIGHT;
    let width = |column: &Column| (column.size().x + 10.0).max(NARROWEST_WORD);
    let words_height = columns.iter().map(|column| column.size().y).fold(0.0, f32::max);
    let bands = bands(ui, stages);
    let height = arcs_height + words_height + bands.len() as f32 * BAND_HEIGHT + 8.0;
    let (_, area) = ui.allocate_space(vec2(columns.iter().map(width).sum(), height));
    let (base, mut left) = (area.top() + arcs_height, area.left());
    let place = |column| {
        let place = Rect::from_min_size(pos2(left, base), vec2(width(column), words_height));
        left = place.right();
        mirrored(place, area, look.is_rtl)
    };
    let places: Vec<_> = columns.iter().map(place).collect();

    let mut labels = Vec::new();
    for (token, syntax) in parsed.iter().enumerate() {
        let (word, typed) = (Word::Source(token), stages.typed(token));
        let (is_lit, to) = (stages.is_lit(word), places[token].center_top());
        let stroke = if is_lit { Stroke::new(1.8, palette.accent) } else { Stroke::new(1.1, palette.faint) };
        let top = base - LEVEL_HEIGHT * syntax.head.map_or(root_level, |_| levels[token]) as f32;
        let from = syntax.head.map_or(to.x, |head| places[head].center().x);
        let mut points = vec![pos2(to.x, top), to];
        if syntax.head.is_some() {
            let onward = (to.x - from).signum();
            let (from, corner) = (from + onward * HEAD_OFFSET, onward * CORNER);
            let (side, start) = (top + CORNER, pos2(from, base));
            points = vec![
                start,
                pos2(from, side),
                pos2(from + corner, top),
                pos2(to.x - corner, top),
                pos2(to.x, side),
                to,
            ];
        }
        labels.push(pos2((points[0].x + to.x) / 2.0, top));
        ui.painter().line(points, stroke);
        let arrow = vec![to, to + vec2(-3.0, -5.0), to + vec2(3.0, -5.0)];
        ui.painter().add(Shape::convex_polygon(arrow, stroke.color, Stroke::NONE));
        let (id, label) = (ui.scope_id().with(("tree", token)), format!("{typed}, tagged {}", syntax.penn));
        let response = columns[token].button_ui(ui, places[token], id, &label, is_lit.then_some(palette.lit));
        stages.link(ui, word, &response);
        if let Some(head) = drag_ui(ui, response, &places, token, stages.trace.sentence_of(token)) {
            let head = Some(Governor::Word(stages.trace.word_ref(head)));
            session.amend(Amendment { head, ..Amendment::of(stages.trace.word_ref(token)) });
            stages.choose(token);
        }
    }
    for (row, band) in bands.iter().enumerate() {
        let y = base + words_height + (row as f32 + 0.5) * BAND_HEIGHT + 1.0;
        band.iter().for_each(|stretch| stretch_ui(ui, stages, stretch, &places, y));
    }
    // After all the arcs, so that none crosses a label.
    for (token, (syntax, middle)) in parsed.iter().zip(labels).enumerate() {
        let color = if stages.is_lit(Word::Source(token)) { palette.accent } else { palette.weak };
        let place = paint_label(ui, middle, [&syntax.relation, stars[token][1]].concat(), color);
        let head = syntax.head.map(|head| format!(" of {}", stages.typed(head))).unwrap_or_default();
        let response = ui.interact(place, ui.scope_id().with(("arc", token)), Sense::CLICK);
        name(&response, Role::Button, &format!("{} is {}{head}", stages.typed(token), syntax.relation));
        let hint = "Click to correct it, or drag the word onto its head";
        if response.on_hover_cursor(CursorIcon::PointingHand).on_hover_text(hint).clicked() {
            stages.choose(token);
        }
    }
}

fn paint_label(ui: &Ui, middle: Pos2, text: String, color: Color32) -> Rect {
    let text = ui.painter().layout_no_wrap(text, FontId::proportional(size::CAPTION - 1.0), color);
    let place = Align2::CENTER_CENTER.anchor_size(middle, text.size());
    ui.painter().rect_filled(place.expand2(vec2(2.0, -1.0)), 2, palette(ui).page);
    ui.painter().galley(place.min, text, color);
    place
}

/// Returns the word of the sentence on which a dragged word was let go.
fn drag_ui(
    ui: &Ui,
    word: Response,
    places: &[Rect],
    token: usize,
    mut sentence: Range<usize>,
) -> Option<usize> {
    let word = word.interact(Sense::DRAG);
    let pointer = word.interact_pointer_pos().filter(|_| word.dragged() || word.drag_stopped())?;
    let head =
        sentence.find(|&other| other != token && places[other].expand2(vec2(0.0, 24.0)).contains(pointer));
    let stroke = Stroke::new(1.8, palette(ui).accent);
    ui.painter().line_segment([places[token].center_top(), pointer], stroke);
    head.inspect(|&head| _ = ui.painter().rect_stroke(places[head], CORNER, stroke, egui::StrokeKind::Inside))
        .filter(|_| word.drag_stopped())
}

/// Some neighbouring words, under one bracket.
struct Stretch {
    tokens: Range<usize>,
    label: String,
    color: Color32,
}

/// The rows under the words: chunks, then names and clauses if there is more to see than one main clause.
fn bands(ui: &Ui, stages: &Stages) -> Vec<Vec<Stretch>> {
    let (palette, structure) = (palette(ui), &stages.trace.structure);
    let [chunks, names] =
        [(&structure.chunks, palette.weak), (&structure.names, palette.violet)].map(|(all, color)| {
            all.iter()
                .map(|it| Stretch { tokens: it.tokens.clone(), label: it.label.to_string(), color })
                .collect()
        });
    let mut clauses = Vec::new();
    if structure.clauses.len() > stages.trace.sentences.len() {
        for (index, clause) in structure.clauses.iter().enumerate() {
            clauses.extend(clause.tokens.chunk_by(|a, b| a + 1 == *b).map(|run| Stretch {
                tokens: run[0]..run[0] + run.len(),
                label: if run.contains(&clause.head) {
                    format!("{} {}", index + 1, clause.kind.name())
                } else {
                    (index + 1).to_string()
                },
                color: clause_color(palette, index),
            }));
        }
    }
    [chunks, names, clauses].into_iter().filter(|band| !band.is_empty()).collect()
}

fn stretch_ui(ui: &Ui, stages: &mut Stages, stretch: &Stretch, places: &[Rect], y: f32) {
    let Stretch { tokens, label, color } = stretch;
    let across = places[tokens.start].union(places[tokens.end - 1]).x_range().shrink(3.0);
    let bracket = [(across.min, y - 4.0), (across.min, y), (across.max, y), (across.max, y - 4.0)];
    ui.painter().line(bracket.map(Pos2::from).into(), Stroke::new(1.0, color.gamma_multiply(0.6)));
    let place = paint_label(ui, pos2(across.center(), y), label.clone(), *color);
    let response = ui.interact(place, ui.scope_id().with((label, tokens.start)), Sense::hover());
    name(&response, Role::Label, &format!("{label}: {}", stages.trace.covered(tokens)));
    if response.hovered() {
        stages.light(tokens.clone());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_arc_clears_those_that_it_spans() {
        // the dog saw a big cat
        assert_eq!(levels(&[Some(1), Some(2), None, Some(5), Some(5), Some(2)]), [1, 1, 0, 2, 1, 3]);
    }
}
