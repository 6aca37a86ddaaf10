//! Text to read.

use egui::{Pos2, Response, Sense, Ui, Widget, WidgetInfo, accesskit::Role};

use super::{Fit, Layout, Mark, Style};

const FIRST_STRONG_ISOLATE: char = '\u{2068}';
const POP_ISOLATE: char = '\u{2069}';

/// Wraps a piece of a line so that it takes its own direction and cannot reorder its neighbours.
/// It adds three bytes at each end.
pub fn isolate(piece: &str) -> String {
    format!("{FIRST_STRONG_ISOLATE}{piece}{POP_ISOLATE}")
}

/// Shows wrapped text while the pointer rests on a widget.
pub fn tooltip(response: Response, text: &str, style: &Style) -> Response {
    response.on_hover_ui(|ui| {
        // A tooltip remembers its last size, which would narrow the next text.
        ui.set_max_width(ui.spacing().tooltip_width);
        ui.add(Label::new(text, style).wrap());
    })
}

/// By default one row, cut with an ellipsis at the available width and then given in full in a tooltip.
#[must_use = "call `show`, or pass it to `Ui::add`"]
pub struct Label<'a> {
    text: &'a str,
    style: &'a Style,
    marks: &'a [Mark],
    fit: fn(f32) -> Fit,
    fill_width: bool,
    sense: Sense,
}

pub struct LabelOutput {
    pub response: Response,
    /// The offset of the grapheme under the pointer.
    pub hovered: Option<usize>,
    pub layout: Layout,
    /// Where the layout's top left corner is on screen.
    pub origin: Pos2,
}

impl<'a> Label<'a> {
    pub fn new(text: &'a str, style: &'a Style) -> Self {
        Self { text, style, marks: &[], fit: Fit::Truncate, fill_width: false, sense: Sense::hover() }
    }

    /// Breaks at newlines and at the available width.
    pub fn wrap(self) -> Self {
        Self { fit: Fit::Wrap, ..self }
    }

    /// Takes all the width it needs, as in a grid or a menu that sizes itself to its contents.
    pub fn extend(self) -> Self {
        Self { fit: |_| Fit::Extend, ..self }
    }

    /// Takes all the available width, so that right-to-left text starts at the right edge.
    pub fn fill_width(self) -> Self {
        Self { fill_width: true, ..self }
    }

    pub fn marks(self, marks: &'a [Mark]) -> Self {
        Self { marks, ..self }
    }

    pub fn sense(self, sense: Sense) -> Self {
        Self { sense, ..self }
    }

    pub fn show(self, ui: &mut Ui) -> LabelOutput {
        let available = ui.available_width();
        let mut layout = Layout::new(ui, self.text, self.style, (self.fit)(available));
        if self.fill_width && available.is_finite() && !ui.is_sizing_pass() {
            layout = layout.widened(available);
        }
        let (rect, mut response) = ui.allocate_exact_size(layout.size(), self.sense);
        response.widget_info(|| {
            let spoken = self.text.replace([FIRST_STRONG_ISOLATE, POP_ISOLATE], "");
            WidgetInfo::labeled(Role::Label, ui.is_enabled(), spoken)
        });
        layout.paint(ui.painter(), rect.min, self.marks);
        if response.has_focus() {
            ui.painter().rect_stroke(rect, 2.0, ui.visuals().selection.stroke, egui::StrokeKind::Outside);
        }
        if layout.is_truncated() {
            response = tooltip(response, self.text, &Style { color: None, ..self.style.clone() });
        }
        let hovered = response.hover_pos().and_then(|pointer| layout.offset_at(pointer - rect.min.to_vec2()));
        LabelOutput { response, hovered, layout, origin: rect.min }
    }
}

impl Widget for Label<'_> {
    fn ui(self, ui: &mut Ui) -> Response {
        self.show(ui).response
    }
}
