//! A row of the document view that is not being edited.

use egui::{
    Align2, FontId, Pos2, Rangef, Rect, Response, Sense, Shape, Stroke, Ui, accesskit::Role, pos2, vec2,
};

use crate::gui::look::plain;
use crate::gui::panels::segments::paint_state;
use crate::gui::panels::translation::origin;
use crate::gui::session::{Column, Session, State};
use crate::gui::text::{Fit, Layout, Mark, Style, tooltip};
use crate::gui::theme::{RADIUS, palette, size};
use crate::text::TaggedText;

const NUMBER_WIDTH: f32 = 46.0;
const SIGNS_WIDTH: f32 = 62.0;
const GAP: f32 = 10.0;
/// As inside an editor, so that a row's lines break where they will when it is opened.
const INSET: f32 = 6.0;
const PADDING: f32 = 7.0;
/// No more of a segment than this is shown until it is opened.
const SHOWN_BYTES: usize = 2000;

pub struct Columns {
    pub whole: Rangef,
    pub number: Rangef,
    pub source: Rangef,
    pub target: Rangef,
    pub signs: Rangef,
}

impl Columns {
    pub fn across(panel: Rangef) -> Self {
        let whole = Rangef::new(panel.min + 4.0, panel.max - 11.0);
        let (left, right) = (whole.min + NUMBER_WIDTH, whole.max - SIGNS_WIDTH);
        let middle = (left + 0.48 * (right - left)).round();
        Self {
            whole,
            number: Rangef::new(whole.min, left),
            source: Rangef::new(left, middle - GAP / 2.0),
            target: Rangef::new(middle + GAP / 2.0, right),
            signs: Rangef::new(right, whole.max),
        }
    }
}

pub struct Row<'a> {
    session: &'a Session,
    columns: &'a Columns,
    index: usize,
    cells: [(Column, &'a str, Rangef, Layout); 2],
}

impl<'a> Row<'a> {
    pub fn new(ui: &Ui, session: &'a Session, columns: &'a Columns, index: usize) -> Self {
        let (segment, looks) = (&session.project().segments()[index], &session.looks);
        let cell = |column, text: &'a str, x: Rangef, style: Style| {
            let (text, x) = (&text[..text.floor_char_boundary(SHOWN_BYTES)], x.shrink(INSET));
            (column, text, x, Layout::new(ui, text, &style, Fit::Wrap(x.span())).widened(x.span()))
        };
        let color = if segment.translation.is_some() { palette(ui).text } else { palette(ui).weak };
        let (source, target) = (&segment.source, session.translation_of(index).unwrap_or("…"));
        let cells = [
            cell(Column::Source, source, columns.source, looks.source.style_for(source, size::DOCUMENT)),
            cell(
                Column::Translation,
                target,
                columns.target,
                looks.target.style(size::DOCUMENT).color(color),
            ),
        ];
        Self { session, columns, index, cells }
    }

    pub fn height(&self) -> f32 {
        self.cells.iter().map(|(.., layout)| layout.size().y).fold(0.0, f32::max).round() + 2.0 * PADDING
    }

    /// If it was clicked, returns where in the translation, or `Some(None)` for elsewhere.
    pub fn row_ui(&self, ui: &Ui, top: f32) -> Option<Option<usize>> {
        let (session, palette) = (self.session, palette(ui));
        let rect = Rect::from_x_y_ranges(self.columns.whole, top..=top + self.height());
        let background = ui.painter().add(Shape::Noop);
        let response = margins_ui(ui, session, self.columns, self.index, rect, Sense::click());
        if response.hovered() || response.has_focus() {
            ui.painter()
                .set(background, Shape::rect_filled(rect.shrink2(vec2(0.0, 1.0)), RADIUS, palette.chrome));
        }
        // A full line ends a paragraph. Segments that could be merged have a fainter one between them.
        let segments = session.project().segments();
        let goes_on = segments.get(self.index + 1).is_some_and(|next| segments[self.index].can_join(next));
        let line = if goes_on && segments[self.index].document().is_some() {
            palette.line.gamma_multiply(0.4)
        } else {
            palette.line
        };
        ui.painter().hline(rect.x_range(), rect.bottom() - 0.5, (1.0, line));
        for (column, text, x, layout) in &self.cells {
            let marks = found_marks(ui, session, *column, text);
            layout.paint_tagged(ui.painter(), pos2(x.min, top + PADDING), text, &marks, palette.violet);
        }
        let (.., x, translation) = &self.cells[1];
        let pointer = response.interact_pointer_pos().map(|pointer| pointer - vec2(x.min, top + PADDING));
        response.clicked().then(|| translation.offset_at(pointer?))
    }
}

/// Lights what the search finds in a text.
pub fn found_marks(ui: &Ui, session: &Session, column: Column, typed: &str) -> Vec<Mark> {
    let Some(search) = session.search() else { return Vec::new() };
    let (text, palette) = (TaggedText::parse(typed), palette(ui));
    let mark =
        |span| Mark::new(text.typed_range(span)).background(palette.lit).underline((1.0, palette.text));
    search.spans(column, &text).into_iter().map(mark).collect()
}

/// A row's number at its left and its signs at its right. It also names the row to screen readers.
pub fn margins_ui(
    ui: &Ui,
    session: &Session,
    columns: &Columns,
    index: usize,
    row: Rect,
    sense: Sense,
) -> Response {
    let (segment, palette) = (&session.project().segments()[index], palette(ui));
    let (state, id, number) = (State::of(segment), ui.scope_id().with(segment.id()), session.number(index));
    let margin = Rect::from_x_y_ranges(columns.number, row.y_range());
    let response = ui.interact(if sense.senses_click() { row } else { margin }, id, sense);
    response.widget_info(|| egui::WidgetInfo {
        current_text_value: Some(format!(
            "{}\n{}",
            segment.source,
            session.translation_of(index).unwrap_or("")
        )),
        ..egui::WidgetInfo::labeled(Role::Button, true, format!("Segment {number}, {}", state.name()))
    });
    let (y, font) = (row.top() + PADDING + 12.0, FontId::proportional(size::CAPTION));
    ui.painter().text(pos2(columns.number.max - 8.0, y), Align2::RIGHT_CENTER, number, font, palette.weak);

    let mut x = columns.signs.min + 6.0;
    let mut sign = |width: f32, label: &str, meaning: &str| {
        let rect = Rect::from_x_y_ranges(x..=x + width, y - 9.0..=y + 9.0);
        let response = ui.interact(rect, id.with(label), Sense::hover());
        crate::gui::widgets::name(&response, Role::Label, &format!("{label} in segment {number}"));
        tooltip(response, meaning, &plain(size::BODY));
        x += width;
        rect.center()
    };
    let faults: Vec<_> = session.findings(index).iter().map(|finding| finding.message.as_str()).collect();
    match origin(session, index) {
        Some((label, meaning)) if faults.is_empty() || segment.note.is_empty() => {
            let font = FontId::proportional(size::CAPTION - 0.5);
            ui.painter().text(sign(36.0, &label, meaning), Align2::CENTER_CENTER, &label, font, palette.teal);
        }
        _ => paint_state(ui, sign(18.0, "State", state.name()), state),
    }
    if session.is_failing(index) {
        let meaning =
            if faults.is_empty() { "There is another version to settle".into() } else { faults.join("\n") };
        paint_warning(ui, sign(18.0, "Warning", &meaning));
    }
    if !segment.note.is_empty() {
        paint_note(ui, sign(18.0, "Note", &segment.note));
    }
    response
}

fn paint_warning(ui: &Ui, centre: Pos2) {
    let (stroke, at) = (Stroke::new(1.3, palette(ui).warning), |x, y| centre + vec2(x, y));
    ui.painter().add(Shape::closed_line(vec![at(0.0, -5.5), at(6.0, 5.0), at(-6.0, 5.0)], stroke));
    ui.painter().line_segment([at(0.0, -1.5), at(0.0, 1.4)], stroke);
    ui.painter().circle_filled(at(0.0, 3.0), 0.7, stroke.color);
}

fn paint_note(ui: &Ui, centre: Pos2) {
    let corners = [(-5.5, -4.5), (5.5, -4.5), (5.5, 3.0), (-0.5, 3.0), (-3.0, 5.5), (-3.0, 3.0), (-5.5, 3.0)];
    let bubble = corners.map(|(x, y)| centre + vec2(x, y));
    ui.painter().add(Shape::closed_line(bubble.into(), Stroke::new(1.2, palette(ui).accent)));
}
