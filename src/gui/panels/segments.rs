//! The list of segments, with the state of each.

use egui::{Align2, FontId, Pos2, Shape, Stroke, Ui, pos2, vec2};

use super::Shell;
use super::document::chooser_ui;
use super::translation::state_color;
use crate::gui::keys::Command;
use crate::gui::look::grouped;
use crate::gui::session::{Session, State};
use crate::gui::text::row_height;
use crate::gui::theme::{palette, size};
use crate::gui::widgets::{cell, header_ui, row_ui, rows_ui, strip_ui, tool};
use crate::project::SegmentId;
use crate::text::TaggedText;

/// No more of a segment than this is shaped for its row.
const SHOWN_BYTES: usize = 400;

pub fn segments_ui(ui: &mut Ui, shell: &mut Shell, session: &mut Session, revealed: &mut Option<SegmentId>) {
    let (count, listed) = (session.range().len(), session.rows().len());
    let remark =
        if listed < count { format!("{} of {}", grouped(listed), grouped(count)) } else { grouped(count) };
    header_ui(ui, "Segments", &remark, |ui| {
        if session.document().is_none() {
            shell.button_ui(ui, tool("+ Add"), Command::AddSegment);
        }
    });
    if !session.project().documents().is_empty() {
        strip_ui(ui, 30.0, |ui| chooser_ui(ui, session, ui.available_width()));
    }
    let (open, rows) = (Some(session.segment().id()), session.rows());
    let reveal = (std::mem::replace(revealed, open) != open)
        .then(|| rows.partition_point(|&row| row < session.current()));
    let (looks, palette) = (session.looks.clone(), palette(ui));
    let target_style = looks.target.style(size::BODY + 0.5).color(palette.weak);
    let source_height = row_height(ui, &looks.source.style(size::LISTED));
    let height = (source_height + row_height(ui, &target_style) + 8.0).round();
    let gutter = 16.0 + 5.0 * count.max(10).ilog10() as f32;
    rows_ui(ui, "segments", height, rows.len(), reveal, |ui, row| {
        let index = rows[row];
        session.keep_fresh(index);
        let (segment, number) = (&session.project().segments()[index], session.number(index));
        let (state, is_open) = (State::of(segment), index == session.current());
        let response = row_ui(ui, height, &format!("Segment {}, {}", number, state.name()), is_open);
        let inside = response.rect.shrink2(vec2(6.0, 4.0));
        let (above, below) =
            inside.with_min_x(inside.left() + gutter).split_top_bottom_at_y(inside.top() + source_height);
        let (middle, font) = (inside.left() + gutter / 2.0 - 2.0, FontId::proportional(size::CAPTION - 0.5));
        ui.painter().text(pos2(middle, above.center().y), Align2::CENTER_CENTER, number, font, palette.weak);
        paint_state(ui, pos2(middle, below.center().y - 1.0), state);
        let [source, translation] =
            [&segment.source, session.translation_of(index).unwrap_or_default()].map(start);
        cell(ui, above, source.text(), &looks.source.style_for(source.text(), size::LISTED));
        cell(ui, below, translation.text(), &target_style);
        if response.clicked() || response.secondary_clicked() {
            session.go_to(index);
            ui.request_repaint();
        }
        response.context_menu(|ui| {
            let commands = [
                Command::AddSegment,
                Command::SplitSegment,
                Command::ResetTranslation,
                Command::DeleteSegment,
            ];
            super::menu::items_ui(ui, shell, Some(session), &[&commands]);
        });
    });
}

fn start(typed: &str) -> TaggedText {
    TaggedText::parse(&typed[..typed.floor_char_boundary(SHOWN_BYTES)])
}

/// A ring for the engine's translation, a dot for an edited one, a tick for a confirmed one and two if reviewed.
pub fn paint_state(ui: &Ui, centre: Pos2, state: State) {
    let color = state_color(palette(ui), state);
    let tick = [vec2(-4.0, 0.0), vec2(-1.2, 3.0), vec2(4.2, -3.5)].map(|offset| centre + offset);
    ui.painter().add(match state {
        State::Machine => Shape::circle_stroke(centre, 3.2, (1.2, palette(ui).faint)),
        State::Edited => Shape::circle_filled(centre, 3.6, color),
        State::Confirmed => Shape::line(tick.into(), Stroke::new(1.8, color)),
        State::Reviewed => {
            let shifted =
                |x| Shape::line(tick.map(|point| point + vec2(x, 0.0)).into(), Stroke::new(1.5, color));
            Shape::Vec(vec![shifted(-2.4), shifted(2.4)])
        }
    });
}
