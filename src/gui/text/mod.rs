//! Draws and edits text in any script and either direction.
//!
//! egui has no bidirectional layout, so every piece of user text goes through here. Only the window's
//! own English captions may use egui's labels. Offsets and ranges are in bytes, sizes in points.
//!
//! | To | Use |
//! |---|---|
//! | Set up | [`install_ui_fonts`] once; [`set_system_fonts`]`(ctx, false)` for repeatable pictures |
//! | Say how text looks | [`Style`]; [`Mark`] colours, highlights or underlines a range |
//! | Show text | [`Label`], [`tooltip`]; [`isolate`] each piece of a line that mixes languages |
//! | Draw on a canvas | [`Layout`]: measure, paint anywhere, find what is under the pointer |
//! | Size table rows | [`row_height`], which depends on the style and never on the text |
//! | Edit text | [`Editor`] |
//! | Find the word at an offset | [`word_at`] |
//!
//! ```
//! use tarjuma::gui::text::{Direction, Editor, Fit, Label, Layout, Mark, Style, word_at};
//!
//! fn show(ui: &mut egui::Ui, source: &str, translation: &mut String) {
//!     let style = Style::new(18.0).direction(Direction::RightToLeft).font("Noto Nastaliq Urdu");
//!
//!     let pointed_at = Label::new(source, &style).wrap().fill_width().show(ui).hovered;
//!     let word = pointed_at.map(|offset| word_at(source, offset));
//!
//!     let lit = word.map(|word| Mark::new(word).background(egui::Color32::GOLD));
//!     let layout = Layout::new(ui, source, &style, Fit::Truncate(200.0));
//!     let (rect, _) = ui.allocate_exact_size(layout.size(), egui::Sense::hover());
//!     layout.paint(ui.painter(), rect.min, lit.as_slice());
//!
//!     let editor = Editor::multi_line(translation, &style, "Translation").rows(2).max_height(160.0);
//!     if editor.show(ui).response.changed() {
//!         // Save it.
//!     }
//! }
//! ```
//!
//! Layouts and glyphs are cached in the [`egui::Context`], so lay text out afresh in every frame.

mod atlas;
mod boundaries;
mod editor;
mod fonts;
mod label;
mod layout;
mod notation;
mod paint;
mod shaper;
mod style;
mod tags;

use std::sync::Arc;

use egui::{Context, Id, mutex::Mutex};

pub use boundaries::word_at;
pub use editor::{Editor, EditorOutput};
pub use fonts::{bold_ui_family, install_ui_fonts};
pub use label::{Label, LabelOutput, isolate, tooltip};
pub use layout::{Fit, Layout};
pub use style::{Direction, Mark, Style};

/// Allows or forbids falling back on the system's fonts. They are allowed at first, and are not looked
/// at until some text needs one.
pub fn set_system_fonts(ctx: &Context, allowed: bool) {
    with_shaper(ctx, |shaper| shaper.allow_system_fonts(allowed));
}

/// The height of one row of any text in this style.
pub fn row_height(ctx: &Context, style: &Style) -> f32 {
    with_shaper(ctx, |shaper| shaper.metrics(style).height)
}

fn with_shaper<R>(ctx: &Context, work: impl FnOnce(&mut shaper::Shaper) -> R) -> R {
    let shaper = shared::<shaper::Shaper>(ctx);
    let mut shaper = shaper.lock();
    shaper.begin_pass(ctx.cumulative_pass_nr());
    work(&mut shaper)
}

/// The context's one `T`, under its own lock so that its user may call the context.
fn shared<T: Default + Send + 'static>(ctx: &Context) -> Arc<Mutex<T>> {
    ctx.data_mut(|data| data.get_temp_mut_or_default::<Arc<Mutex<T>>>(Id::NULL).clone())
}
