//! About Tarjuma, and its keys.

use egui::{Grid, ScrollArea, Ui};

use super::buttons_ui;
use crate::gui::keys::{CANDIDATES, Command, Keys};
use crate::gui::theme::palette;
use crate::gui::widgets::{callout_ui, caption, subheading_ui};

const LICENCES: [(&str, &str); 4] = [
    ("This program", "GPL-3.0, since it embeds the lexicons and models"),
    ("Source code", "MIT or Apache-2.0"),
    ("Lexicons and models", "GPL-3.0. The documentation credits their corpora"),
    ("Noto fonts", "SIL Open Font License 1.1"),
];

pub fn about_ui(ui: &mut Ui) {
    ui.heading(concat!("Tarjuma ", env!("CARGO_PKG_VERSION")));
    ui.label(concat!(env!("CARGO_PKG_DESCRIPTION"), "."));
    callout_ui(ui, palette(ui).warning, |ui| {
        ui.label("The lexicons and rules are model-written, and have not been checked by native speakers. Check any translation that matters.");
    });
    subheading_ui(ui, "Licences");
    Grid::new("licences").spacing([24.0, 0.0]).show(ui, |ui| {
        for (part, licence) in LICENCES {
            ui.label(part);
            ui.weak(licence);
            ui.end_row();
        }
    });
    ui.label(caption("It comes with no warranty."));
    buttons_ui(ui, "Close", |_| false);
}

pub fn keys_ui(ui: &mut Ui, keys: &Keys) {
    ui.heading("Keys");
    let is_listed =
        |command: &Command| !matches!(command, Command::TakeCandidate(2..CANDIDATES) | Command::TakeMatch(2));
    let commands: Vec<_> = keys.commands().filter(is_listed).collect();
    ScrollArea::vertical().max_height(ui.content_rect().height() - 220.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing = egui::vec2(40.0, 0.0);
        ui.columns(2, |columns| {
            for (ui, half) in columns.iter_mut().zip(commands.chunks(commands.len().div_ceil(2).max(1))) {
                for &command in half {
                    egui::Sides::new().show(
                        ui,
                        |ui| ui.label(command.caption()),
                        |ui| ui.weak(keys.describe(ui, command)),
                    );
                }
            }
        });
    });
    ui.label(caption(
        "Under a layout with no Latin letters, a key counts by its place. Change keys in settings.ron.",
    ));
    buttons_ui(ui, "Close", |_| false);
}
