//! The lines of the lexicons that had to be left out.

use std::path::Path;

use egui::{Color32, ScrollArea, Ui};

use crate::grammar::Diagnostic;
use crate::gui::look::counted;
use crate::gui::notices::sentence;
use crate::gui::session::Session;
use crate::gui::theme::{self, palette};
use crate::gui::widgets::{callout_ui, empty_ui, prose_ui};

/// A file with more faults than this has one fault many times over.
const SHOWN: usize = 200;

pub fn problems_ui(ui: &mut Ui, session: &Session) {
    let (diagnostics, palette) = (&session.translator().pair().diagnostics, palette(ui));
    if diagnostics.is_empty() {
        return empty_ui(ui, "Every line of the lexicons is in use.");
    }
    ScrollArea::vertical().id_salt("problems").auto_shrink(false).show(ui, |ui| {
        theme::padded().show(ui, |ui| {
            ui.weak(format!(
                "{} left out. All the rest works.",
                counted(diagnostics.len(), "line is", "lines are")
            ));
            diagnostics_ui(ui, session, diagnostics, palette.warning);
        });
    });
}

pub fn diagnostics_ui(ui: &mut Ui, session: &Session, diagnostics: &[Diagnostic], color: Color32) {
    let palette = palette(ui);
    for diagnostic in diagnostics.iter().take(SHOWN) {
        let file = Path::new(&*diagnostic.location.file);
        let file = file.strip_prefix(session.project().folder()).unwrap_or(file).display();
        callout_ui(ui, color, |ui| {
            prose_ui(ui, &format!("{file}:{}:{}", diagnostic.location.line, diagnostic.column), color);
            prose_ui(ui, &sentence(&diagnostic.message), palette.text);
            prose_ui(ui, &sentence(&diagnostic.remedy), palette.weak);
        });
    }
    if diagnostics.len() > SHOWN {
        ui.weak("`tarjuma check` lists the rest.");
    }
}
