//! The document view: source and translation side by side, a row a segment.

mod finder;
mod rows;
mod toolbar;

use egui::{Align, Layout, Rangef, Rect, Ui, UiBuilder, vec2};

pub use self::finder::Finder;
use self::rows::{Columns, Row};
pub use self::toolbar::{chooser_ui, number_editor};
use super::source::source_editor_ui;
use super::translation::{TranslationField, controls_ui, state_ui};
use super::{Selections, Shell, Workbench, translation_editor};
use crate::gui::keys::Command;
use crate::gui::session::{Column, Session};
use crate::gui::theme::{RADIUS, palette, size};
use crate::gui::widgets::{Scroller, tool};
use crate::project::SegmentId;

#[derive(Default)]
pub struct DocumentView {
    pub finder: Finder,
    scroller: Scroller,
    /// The first segment in view, which stays there when rows come and go.
    first: usize,
    /// The open segment in the last frame, and the height of its row.
    open: Option<SegmentId>,
    open_height: f32,
    /// Whether the open row is kept in view, as it is until the user scrolls.
    follows: bool,
    number: String,
}

impl DocumentView {
    /// Brings the open segment back into view.
    pub fn follow(&mut self) {
        self.follows = true;
    }
}

pub fn document_ui(ui: &mut Ui, shell: &mut Shell, session: &mut Session, bench: &mut Workbench) {
    let Workbench { document: view, field, selections, .. } = bench;
    ui.spacing_mut().item_spacing.y = 0.0;
    toolbar::toolbar_ui(ui, shell, session, view.finder.is_open());
    view.finder.finder_ui(ui, shell, session);
    let columns = Columns::across(ui.max_rect().x_range());
    toolbar::titles_ui(ui, session, &columns, &mut view.number);
    let area = ui.available_rect_before_wrap();
    ui.advance_cursor_after_rect(area);
    let ui = &mut ui.new_child(UiBuilder::new().id_salt("rows").max_rect(area));
    ui.shrink_clip_rect(area);

    let (rows, current) = (session.rows(), session.current());
    let open_row = rows.partition_point(|&index| index < current);
    let height = |row: usize| match rows[row] {
        index if index == current => view.open_height.max(1.0),
        index => Row::new(ui, session, &columns, index).height(),
    };
    view.scroller.first = rows.partition_point(|&index| index < view.first);
    view.follows |= view.open.replace(session.segment().id()) != view.open;
    view.follows &= !view.scroller.follow_user(ui, area, rows.len(), &height);
    if view.follows {
        view.scroller.reveal(open_row, area, rows.len(), &height);
    }
    view.first = rows[view.scroller.first];

    let (mut top, mut clicked, mut open_height) = (view.scroller.top(area), None, None);
    let mut open_ui = |ui: &mut Ui, session: &mut Session, top: f32| {
        let (before, room) = (session.translation().map(str::len), 0.45 * area.height());
        let height = open_row_ui(ui, shell, session, (&mut *field, &mut *selections), &columns, (top, room));
        (height, before != session.translation().map(str::len))
    };
    for &index in &rows[view.scroller.first..] {
        if top >= area.bottom() {
            break;
        } else if index == current {
            top += open_height.insert(open_ui(ui, session, top)).0;
        } else {
            session.keep_fresh(index);
            let row = Row::new(ui, session, &columns, index);
            clicked = row.row_ui(ui, top).map(|caret| (index, caret)).or(clicked);
            top += row.height();
        }
    }
    // Out of view it is still shown, below the fold, so that its editor keeps the keyboard.
    let (height, is_typed_in) = open_height.unwrap_or_else(|| open_ui(ui, session, area.bottom() + 100.0));
    view.follows |= is_typed_in;
    if (std::mem::replace(&mut view.open_height, height) - height).abs() > 0.5 || is_typed_in {
        ui.request_repaint();
    }
    if let Some((index, caret)) = clicked {
        session.go_to(index);
        caret.into_iter().for_each(|byte| field.place_caret(byte));
        ui.memory_mut(|memory| memory.request_focus(translation_editor()));
        ui.request_repaint();
    }
}

/// Takes the row's top, and the most height that an editor may have. Returns the row's height.
fn open_row_ui(
    ui: &mut Ui,
    shell: &mut Shell,
    session: &mut Session,
    (field, selections): (&mut TranslationField, &mut Selections),
    columns: &Columns,
    (top, room): (f32, f32),
) -> f32 {
    let (palette, index, looks) = (palette(ui), session.current(), session.looks.clone());
    let background = ui.painter().add(egui::Shape::Noop);
    let mut column = |name: &str, x: Rangef| {
        let rect = Rect::from_x_y_ranges(x, top + 6.0..=top + 4.0 * ui.max_rect().height());
        let mut column = ui.new_child(UiBuilder::new().id_salt(name).max_rect(rect));
        column.spacing_mut().item_spacing.y = 4.0;
        column
    };
    let (left, right) = (&mut column("source", columns.source), &mut column("target", columns.target));

    let style = looks.source.style_for(&session.segment().source, size::DOCUMENT);
    let marks = rows::found_marks(left, session, Column::Source, &session.segment().source);
    source_editor_ui(left, session, selections, &style, marks, room);

    let marks =
        rows::found_marks(right, session, Column::Translation, session.translation().unwrap_or_default());
    field.field_ui(right, shell, session, &looks.target.style(size::DOCUMENT), marks, room);
    selections.translation = field.selected(session).into();
    field.remarks_ui(right, session);

    let foot = left.min_rect().bottom().max(right.min_rect().bottom()) + 5.0;
    let strip = Rect::from_x_y_ranges(columns.source.min + 6.0..=columns.target.max, foot..=foot + 24.0);
    let across =
        UiBuilder::new().id_salt("controls").max_rect(strip).layout(Layout::left_to_right(Align::Center));
    let controls = &mut ui.new_child(across);
    state_ui(controls, session);
    if session.can_merge() {
        shell.button_ui(controls, tool("Merge with next"), Command::MergeSegments);
    }
    if selections.source_caret(session).is_some() {
        shell.button_ui(controls, tool("Split here"), Command::SplitAtCaret);
    }
    controls_ui(controls, shell, session);

    let bottom = strip.bottom() + 7.0;
    let rect = Rect::from_x_y_ranges(columns.whole, top..=bottom.round());
    let fill = palette.page.lerp_to_gamma(palette.selected, 0.55);
    ui.painter().set(background, egui::Shape::rect_filled(rect.shrink2(vec2(0.0, 1.0)), RADIUS, fill));
    rows::margins_ui(ui, session, columns, index, rect, egui::Sense::hover());
    rect.height()
}
