//! Turns one paragraph into rows of glyphs, and remembers the recent ones.

use std::{hash::Hash, ops::Range, sync::Arc};

use egui::{Rangef, Vec2, util::hash, vec2};
use parley::{BaseDirection, FontContext, FontWeight, LayoutContext, OverflowWrap, StyleProperty};
use rustc_hash::FxHashMap;

use super::notation::Isolated;
use super::{Direction, Style, fonts};

/// How many passes an unused layout is kept for.
const PASSES_KEPT: u64 = 30;

/// One row of a paragraph. Offsets count from the paragraph's start. Positions count from the edge where
/// reading starts, so they are negative in a right-to-left row.
#[derive(Default)]
pub(super) struct Row {
    pub range: Range<usize>,
    pub rtl: bool,
    pub width: f32,
    /// From left to right.
    pub cells: Vec<Cell>,
    pub runs: Vec<Run>,
}

/// The room that one grapheme takes.
pub(super) struct Cell {
    pub range: Range<usize>,
    pub x: Rangef,
    pub rtl: bool,
}

pub(super) struct Run {
    pub face: Face,
    pub glyphs: Vec<Glyph>,
}

pub(super) struct Face {
    pub font: parley::FontData,
    pub variations: Vec<i16>,
    /// The font has no bold weight, so its outlines must be thickened.
    pub embolden: bool,
    /// Tells faces apart in the atlas.
    pub key: u64,
}

pub(super) struct Glyph {
    pub id: u16,
    /// From the row's starting edge and baseline.
    pub position: Vec2,
    /// Where its grapheme starts.
    pub offset: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Metrics {
    pub ascent: f32,
    pub height: f32,
    /// Room kept free on the right for strokes that lean out of the text.
    pub overhang: f32,
}

/// A paragraph's rows; never empty.
pub(super) type Rows = Arc<[Arc<Row>]>;

#[derive(Default)]
pub(super) struct Shaper {
    fonts: Fonts,
    /// Kept apart from `rows` so that resizing a panel breaks lines again without shaping again.
    shaped: Recent<parley::Layout<()>>,
    rows: Recent<Rows>,
    metrics: Recent<Metrics>,
}

impl Shaper {
    pub fn begin_pass(&mut self, pass: u64) {
        self.shaped.begin_pass(pass);
        self.rows.begin_pass(pass);
        self.metrics.begin_pass(pass);
    }

    pub fn allow_system_fonts(&mut self, allowed: bool) {
        if self.fonts.bundled_only == allowed {
            *self = Self::default();
            self.fonts.bundled_only = !allowed;
        }
    }

    /// Taken from the style's first font alone, so that rows keep their height whatever is typed.
    pub fn metrics(&mut self, style: &Style) -> Metrics {
        *self.metrics.get((style.size.to_bits(), &style.font), || {
            let mut space = self.fonts.shape(" ", style);
            space.break_all_lines(None);
            let font = space.lines().flat_map(|line| line.runs()).next().map(|run| run.font_metrics());
            let (ascent, descent) = font.map_or((style.size, 0.0), |font| (font.ascent, font.descent));
            // Some fonts are set too tight for the scripts that fall back from them.
            let ascent = ascent.max(style.size).round();
            // No table gives the overhang, but a font is only this tall when its words slope, as in Nastaliq.
            let overhang = (0.8 * (ascent - 1.4 * style.size)).max(0.0).round();
            Metrics { ascent, height: ascent + descent.max(0.3 * style.size).round(), overhang }
        })
    }

    pub fn rows(&mut self, text: &str, style: &Style, wrap_width: Option<f32>) -> Rows {
        let key = hash((text, style.size.to_bits(), style.direction, &style.font, style.bold));
        let rows = self.rows.get((key, wrap_width.map(f32::to_bits)), || {
            let isolated = (style.direction == Direction::Notation).then(|| Isolated::new(text));
            let text = isolated.as_ref().map_or(text, |isolated| &isolated.text);
            let layout = self.shaped.get(key, || self.fonts.shape(&blank_controls(text), style));
            layout.break_all_lines(wrap_width);
            let rtl = layout.is_rtl() || style.direction == Direction::RightToLeft;
            if text.is_empty() || layout.is_empty() {
                return Arc::new([Arc::new(Row { rtl, ..Row::default() })]);
            }
            let row = |line| {
                let mut row = read_row(&line, text, rtl, wrap_width);
                isolated.as_ref().inspect(|isolated| isolated.restore(&mut row));
                Arc::new(row)
            };
            layout.lines().map(row).collect()
        });
        rows.clone()
    }
}

/// Swaps control characters for spaces of the same length in bytes: they would draw boxes or break rows.
fn blank_controls(text: &str) -> String {
    let blank = |c: char| match c {
        '\u{2028}' | '\u{2029}' => '\u{2002}',
        c if c.is_ascii_control() => ' ',
        c if c.is_control() => '\u{a0}',
        c => c,
    };
    text.chars().map(blank).collect()
}

fn read_row(line: &parley::Line<'_, ()>, text: &str, rtl: bool, wrap_width: Option<f32>) -> Row {
    let range = line.text_range();
    let advance = line.metrics().advance;
    // Spaces that end a row go at its far end (UAX #9, rule L1). Parley leaves them inside their run.
    let words_end = range.start + text[range.clone()].trim_end_matches(' ').len();
    let is_trailing = |cluster: &parley::Cluster<'_, ()>| cluster.text_range().start >= words_end;
    let trailing: Vec<_> = line.runs().flat_map(|run| run.clusters()).filter(is_trailing).collect();
    let visible = advance - trailing.iter().map(|space| space.advance()).sum::<f32>();

    let width = advance.min(wrap_width.unwrap_or(advance).max(visible));
    let mut row = Row { range, rtl, width, ..Row::default() };
    let mut reach = visible;
    for space in trailing {
        let (near, far) = (reach, reach + space.advance());
        let x = if rtl { Rangef::new(-far, -near) } else { Rangef::new(near, far) };
        row.cells.push(Cell { range: space.text_range(), x, rtl });
        reach = far;
    }
    let mut edge = if rtl { -visible } else { 0.0 };
    for run in line.runs() {
        // A ligature's glyphs all belong to its first grapheme, so glyphs and cells advance separately.
        let mut pen = edge;
        let mut glyphs = Vec::new();
        for cluster in run.visual_clusters().filter(|cluster| !is_trailing(cluster)) {
            let range = cluster.text_range();
            for glyph in cluster.glyphs() {
                let position = vec2(pen + glyph.x, glyph.y);
                glyphs.push(Glyph { id: glyph.id as u16, position, offset: range.start });
                pen += glyph.advance;
            }
            let x = Rangef::new(edge, edge + cluster.advance());
            edge = x.max;
            row.cells.push(Cell { range, x, rtl: run.is_rtl() });
        }
        let font = run.font().clone();
        let variations: Vec<i16> = run.normalized_coords().iter().map(|axis| axis.to_bits()).collect();
        let embolden = run.synthesis().embolden();
        let key = hash((font.data.id(), font.index, &variations, embolden));
        row.runs.push(Run { face: Face { font, variations, embolden, key }, glyphs });
    }
    row.cells.sort_by(|a, b| a.x.min.total_cmp(&b.x.min));
    row
}

#[derive(Default)]
struct Fonts {
    scratch: LayoutContext<()>,
    bundled: Option<FontContext>,
    /// Listing the system's fonts is slow, so it waits for text that the bundled ones cannot show.
    with_system: Option<FontContext>,
    bundled_only: bool,
}

impl Fonts {
    fn shape(&mut self, text: &str, style: &Style) -> parley::Layout<()> {
        if self.bundled_only || style.font.as_deref().is_none_or(fonts::is_bundled) {
            let mut layout = self.shape_with(false, text, style);
            if self.bundled_only || !lacks_glyphs(&mut layout) {
                return layout;
            }
        }
        self.shape_with(true, text, style)
    }

    fn shape_with(&mut self, system_fonts: bool, text: &str, style: &Style) -> parley::Layout<()> {
        let slot = if system_fonts { &mut self.with_system } else { &mut self.bundled };
        let context = slot.get_or_insert_with(|| fonts::load(system_fonts));
        let mut builder = self.scratch.ranged_builder(context, text, 1.0, false);
        builder.push_default(StyleProperty::FontFamily(fonts::stack(style.font.as_deref())));
        builder.push_default(StyleProperty::FontSize(style.size));
        builder.push_default(StyleProperty::OverflowWrap(OverflowWrap::Anywhere));
        if style.bold {
            builder.push_default(StyleProperty::FontWeight(FontWeight::BOLD));
        }
        builder.set_base_direction(match style.direction {
            Direction::Auto => BaseDirection::Auto,
            Direction::LeftToRight | Direction::Notation => BaseDirection::Ltr,
            Direction::RightToLeft => BaseDirection::Rtl,
        });
        builder.build(text)
    }
}

fn lacks_glyphs(layout: &mut parley::Layout<()>) -> bool {
    layout.break_all_lines(None);
    let clusters = layout.lines().flat_map(|line| line.runs()).flat_map(|run| run.clusters());
    clusters.flat_map(|cluster| cluster.glyphs()).any(|glyph| glyph.id == 0)
}

/// A cache that forgets what has not been asked for lately.
struct Recent<V> {
    entries: FxHashMap<u64, Entry<V>>,
    pass: u64,
}

struct Entry<V> {
    value: V,
    last_used: u64,
}

impl<V> Default for Recent<V> {
    fn default() -> Self {
        Self { entries: FxHashMap::default(), pass: 0 }
    }
}

impl<V> Recent<V> {
    fn begin_pass(&mut self, pass: u64) {
        if std::mem::replace(&mut self.pass, pass) != pass {
            self.entries.retain(|_, entry| entry.last_used.abs_diff(pass) <= PASSES_KEPT);
        }
    }

    fn get(&mut self, key: impl Hash, make: impl FnOnce() -> V) -> &mut V {
        let entry = self.entries.entry(hash(key)).or_insert_with(|| Entry { value: make(), last_used: 0 });
        entry.last_used = self.pass;
        &mut entry.value
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_in_use_are_kept_and_the_rest_forgotten() {
        let (mut shaper, style) = (Shaper::default(), Style::new(14.0));
        let used = shaper.rows("used", &style, None);
        let unused = Arc::downgrade(&shaper.rows("unused", &style, None));
        for pass in 1..=PASSES_KEPT + 1 {
            shaper.begin_pass(pass);
            assert!(Arc::ptr_eq(&used, &shaper.rows("used", &style, None)));
        }
        assert!(unused.upgrade().is_none());
    }

    #[test]
    fn system_fonts_load_only_when_needed_and_allowed() {
        let (mut shaper, style) = (Shaper::default(), Style::new(14.0));
        shaper.rows("a\tكتاب \u{2068}क्\u{200d}षमा\u{2069} தமிழ் خوش\u{200c}حال 👍 → ✓", &style, None);
        assert!(shaper.fonts.with_system.is_none());
        shaper.rows("বাংলা", &style, None);
        assert!(shaper.fonts.with_system.is_some());
        shaper.allow_system_fonts(false);
        shaper.rows("বাংলা", &style, None);
        assert!(shaper.fonts.with_system.is_none());
    }
}
