//! The workbench window. See `docs/window.md`.
//!
//! `app` owns a `session`, which holds the open project and all that runs in the background. Each of the
//! `panels` draws from the session and asks for changes with a `keys::Command` or a call to the session.

mod app;
mod commands;
mod dialogs;
mod editing;
#[cfg(test)]
mod faults;
mod job;
mod keys;
mod look;
mod notices;
mod panels;
mod phonetic;
mod session;
mod settings;
mod spotlight;
pub mod text;
mod theme;
mod training;
mod widgets;

use std::path::PathBuf;

use anyhow::{Context, anyhow, ensure};

pub use app::App;

use crate::project::Data;

pub struct Options {
    /// A project to open, or a document to open in the last one. `None` reopens the last project.
    pub path: Option<PathBuf>,
    pub data: Data,
    /// Holds the settings, and the projects that the user has given no folder.
    pub home: PathBuf,
}

/// Opens the window, and returns when it is closed.
pub fn run(path: Option<PathBuf>, data: Data) -> anyhow::Result<()> {
    let has_display = ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"]
        .iter()
        .any(|name| std::env::var_os(name).is_some_and(|value| !value.is_empty()));
    ensure!(
        has_display || cfg!(any(windows, target_os = "macos")),
        "there is no display to open the window on; run it on a desktop, or see `tarjuma --help` for the commands"
    );
    let folders =
        directories::ProjectDirs::from("", "", "tarjuma").context("there is no home folder; set HOME")?;
    let options = Options { path, data, home: folders.data_dir().into() };
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("tarjuma")
        .with_inner_size([1440.0, 900.0])
        .with_min_inner_size([900.0, 560.0])
        .with_icon(theme::icon())
        .with_drag_and_drop(true);
    let native = eframe::NativeOptions { viewport, ..Default::default() };
    eframe::run_native(
        "Tarjuma",
        native,
        Box::new(|creation| Ok(Box::new(App::new(&creation.egui_ctx, options)))),
    )
    .map_err(|error| anyhow!("cannot open the window: {error}; it needs a working display and OpenGL"))
}
