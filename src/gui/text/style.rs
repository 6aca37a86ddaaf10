//! How text looks.

use std::{ops::Range, sync::Arc};

use egui::{Color32, Stroke};

/// The base direction of a paragraph.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Direction {
    /// From each paragraph's first letter. Only for text of unknown language, as in a search box.
    #[default]
    Auto,
    LeftToRight,
    RightToLeft,
    /// For rules and morphologies: the pieces of a line run left to right, each in its own direction.
    Notation,
}

impl Direction {
    pub fn from_rtl(right_to_left: bool) -> Self {
        if right_to_left { Self::RightToLeft } else { Self::LeftToRight }
    }
}

/// The look of a whole piece of text. Cheap to clone.
#[derive(Clone, Debug, PartialEq)]
pub struct Style {
    pub size: f32,
    /// `None` takes the theme's text colour.
    pub color: Option<Color32>,
    pub direction: Direction,
    /// The font family to try first, bundled or installed. It also sets the row height.
    pub font: Option<Arc<str>>,
    pub bold: bool,
}

impl Style {
    pub fn new(size: f32) -> Self {
        Self { size, color: None, direction: Direction::Auto, font: None, bold: false }
    }

    pub fn size(self, size: f32) -> Self {
        Self { size, ..self }
    }

    pub fn color(self, color: Color32) -> Self {
        Self { color: Some(color), ..self }
    }

    pub fn direction(self, direction: Direction) -> Self {
        Self { direction, ..self }
    }

    pub fn font(self, family: impl Into<Arc<str>>) -> Self {
        Self { font: Some(family.into()), ..self }
    }

    pub fn bold(self) -> Self {
        Self { bold: true, ..self }
    }
}

/// Decoration for a byte range. It never changes shaping, so letters stay joined across its ends.
/// Later marks cover earlier ones, and a range that no longer fits the text is harmless.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub range: Range<usize>,
    pub color: Option<Color32>,
    pub background: Option<Color32>,
    pub underline: Option<Stroke>,
}

impl Mark {
    pub fn new(range: Range<usize>) -> Self {
        Self { range, color: None, background: None, underline: None }
    }

    pub fn color(self, color: Color32) -> Self {
        Self { color: Some(color), ..self }
    }

    pub fn background(self, color: Color32) -> Self {
        Self { background: Some(color), ..self }
    }

    pub fn underline(self, stroke: impl Into<Stroke>) -> Self {
        Self { underline: Some(stroke.into()), ..self }
    }
}
