//! The things that a file is asked for in post-editing.

use std::path::{Path, PathBuf};

use egui::Ui;

use crate::formats::document::Format;
use crate::gui::look::{counted, grouped};
use crate::gui::session::{Filter, Output, Session, Task};
use crate::gui::settings::{Settings, View};
use crate::gui::theme::palette;
use crate::gui::widgets::{callout_ui, tool};
use crate::project::Attachment;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Errand {
    OpenDocument,
    LoadAgain,
    Export(Output),
    TakeRevision,
    ImportMemory,
    ExportMemory,
    Attach(Attachment),
}

impl Errand {
    /// The title, what to give, and the button.
    pub(super) fn words(self) -> [&'static str; 3] {
        match self {
            Self::OpenDocument => [
                "Open a document",
                "Text, DOCX, XLIFF, SRT, WebVTT, PO, HTML, Markdown or CSV. You can also drop one on the window.",
                "Open",
            ],
            Self::LoadAgain => [
                "Load a new version",
                "Segments that did not change keep their translations and notes.",
                "Load",
            ],
            Self::Export(Output::Finished) => [
                "Export the translation",
                "In the format of the original. Each segment gives your translation, or else the machine's.",
                "Export",
            ],
            Self::Export(Output::ForReviser) => [
                "Send to a reviser",
                "An XLIFF file with the segments, their states and your notes.",
                "Export",
            ],
            Self::TakeRevision => [
                "Take back from a reviser",
                "The XLIFF file that you sent. Undo takes its changes back.",
                "Take",
            ],
            Self::ImportMemory => [
                "Import a memory",
                "A TMX file or a table of two columns. It is copied into the project.",
                "Import",
            ],
            Self::ExportMemory => {
                ["Export the memory", "The confirmed segments and the imported memories, as TMX.", "Export"]
            }
            Self::Attach(Attachment::Memory) => [
                "Attach a memory",
                "A TMX file that other projects may share. It is never written to.",
                "Attach",
            ],
            Self::Attach(Attachment::Glossary) => [
                "Attach a glossary",
                "A table of terms that other projects may share. It is never written to.",
                "Attach",
            ],
        }
    }

    pub(super) fn writes(self) -> bool {
        matches!(self, Self::Export(_) | Self::ExportMemory)
    }

    /// The path that the dialog starts with. `folder` is where files go that have no better place.
    pub(super) fn suggestion(self, session: &Session, folder: &Path) -> Option<PathBuf> {
        let source = session.document().map(|document| document.source());
        let named = |extension: Option<&str>| {
            let source = source.unwrap_or(Path::new("translations.txt"));
            let folder = source.parent().filter(|parent| parent.is_dir()).unwrap_or(folder);
            let (stem, own) = (source.file_stem()?.display(), source.extension().unwrap_or("txt".as_ref()));
            // A translated template is a catalogue.
            let own = if own == "pot" { "po".into() } else { own.to_string_lossy() };
            Some(folder.join(format!("{stem}.{}.{}", session.looks.target.code, extension.unwrap_or(&own))))
        };
        match self {
            Self::LoadAgain => source.map(Into::into),
            Self::Export(Output::Finished) => named(None),
            Self::Export(Output::ForReviser) => named(Some("review.xlf")),
            Self::ExportMemory => Some(folder.join(format!("{}.tmx", session.name()))),
            _ => None,
        }
    }

    pub(super) fn choose(self, chooser: rfd::FileDialog, typed: &Path) -> Option<PathBuf> {
        let filtered = |name, extensions: &[&str]| {
            chooser.clone().add_filter(name, extensions).add_filter("All files", &["*"]).pick_file()
        };
        match self {
            Self::OpenDocument | Self::LoadAgain => filtered("Documents", &Format::EXTENSIONS.map(|it| it.0)),
            Self::TakeRevision => filtered("XLIFF", &["xlf", "xliff"]),
            Self::ImportMemory | Self::Attach(_) => chooser.pick_file(),
            Self::Export(_) | Self::ExportMemory => {
                let chooser = chooser.set_directory(typed.parent().unwrap_or(typed));
                chooser.set_file_name(typed.file_name().unwrap_or_default().to_string_lossy()).save_file()
            }
        }
    }

    /// Says what an export would hold that is not finished. It closes the dialog if the user would rather look.
    pub(super) fn caution_ui(self, ui: &mut Ui, session: &mut Session, settings: &mut Settings) {
        if self != Self::Export(Output::Finished) {
            return;
        }
        let (tally, palette) = (session.tally(), palette(ui));
        let unconfirmed = tally.segments - tally.confirmed;
        let so_far = if session.is_translating_behind() { " so far" } else { "" };
        let lines = [
            (
                unconfirmed,
                format!(
                    "{} of {} unconfirmed",
                    grouped(unconfirmed),
                    counted(tally.segments, "segment", "segments")
                ),
                Filter::Unconfirmed,
            ),
            (
                tally.failing,
                format!("{} failing a check{so_far}", counted(tally.failing, "segment", "segments")),
                Filter::Failing,
            ),
        ];
        if lines.iter().all(|(count, ..)| *count == 0) {
            return callout_ui(ui, palette.good, |ui| {
                drop(ui.label("Every segment is confirmed and passes the checks."))
            });
        }
        callout_ui(ui, palette.warning, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (_, text, filter) in lines.into_iter().filter(|(count, ..)| *count > 0) {
                if egui::Sides::new()
                    .show(ui, |ui| ui.label(text), |ui| ui.add(tool("Show them")).clicked())
                    .1
                {
                    session.set_filter(filter);
                    settings.view = View::Document;
                    ui.close();
                }
            }
        });
    }

    pub(super) fn run(self, ctx: &egui::Context, session: &mut Session, path: PathBuf) {
        let document = session.segment().document().cloned();
        let task = match (self, document) {
            (Self::Export(output), _) => return session.export(ctx, output, path),
            (Self::ExportMemory, _) => return session.export_memory(ctx, path),
            (Self::LoadAgain, Some(document)) => Task::LoadAgain(document, path),
            (Self::OpenDocument | Self::LoadAgain, _) => Task::Open { path, column: None },
            (Self::TakeRevision, _) => Task::TakeRevision(path),
            (Self::ImportMemory, _) => Task::ImportMemory(path),
            (Self::Attach(kind), _) => Task::Attach(kind, path),
        };
        session.ask(task);
    }
}
