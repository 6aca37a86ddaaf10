//! The questions about a document, and the list of memories and glossaries.

use std::path::{Path, PathBuf};

use egui::{ScrollArea, Sides, Ui, vec2};

use super::{Errand, Purpose, buttons_ui};
use crate::gui::app::App;
use crate::gui::look::{counted, plain};
use crate::gui::session::{ColumnQuestion, Task};
use crate::gui::theme::{palette, size};
use crate::gui::widgets::{caption, cell, primary, prose_ui, row_ui, subheading_ui, tool, weak_ui};
use crate::project::Attachment;

pub fn table_ui(ui: &mut Ui, app: &mut App, path: &Path) {
    ui.heading("What is this table?");
    prose_ui(ui, &path.display().to_string(), palette(ui).weak);
    buttons_ui(ui, "Cancel", |ui| {
        let document = ui.add(primary(ui, "Text to translate")).clicked();
        let [dictionary, memory] = ["A dictionary", "A memory"].map(|text| ui.button(text).clicked());
        app.imports.extend(document.then(|| path.into()));
        app.dictionaries.extend(dictionary.then(|| path.into()));
        if let Some(session) = app.session.as_mut().filter(|_| memory) {
            session.ask(Task::ImportMemory(path.into()));
        }
        document || dictionary || memory
    });
}

pub fn column_ui(ui: &mut Ui, app: &mut App, question: &ColumnQuestion) {
    let Some(session) = &mut app.session else { return ui.close() };
    ui.heading("Which column is to be translated?");
    let name = question.path.file_name().unwrap_or_default().display();
    prose_ui(ui, &format!("The other columns of {name} are kept as they are."), palette(ui).weak);
    let mut chosen = None;
    ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for column in &question.columns {
            let row = row_ui(ui, 26.0, &format!("Column {column}"), false);
            cell(ui, row.rect.shrink2(vec2(6.0, 0.0)), column, &plain(size::LISTED));
            chosen = row.clicked().then_some(column).or(chosen);
        }
    });
    chosen.inspect(|&column| {
        session.ask(Task::Open { path: question.path.clone(), column: Some(column.clone()) })
    });
    buttons_ui(ui, "Cancel", |_| chosen.is_some());
}

pub fn remove_ui(ui: &mut Ui, app: &mut App) {
    let Some(session) = &mut app.session else { return ui.close() };
    let Some(document) = session.document().cloned() else { return ui.close() };
    ui.heading("Remove this document from the project?");
    let fate = "What you confirmed stays in the memory, and its folder is moved to .tarjuma/set-aside in the project.";
    prose_ui(ui, &format!("{} itself is not touched. {fate}", document.name), palette(ui).weak);
    buttons_ui(ui, "Cancel", |ui| {
        ui.add(primary(ui, "Remove"))
            .clicked()
            .then(|| session.ask(Task::RemoveDocument(document.id)))
            .is_some()
    });
}

pub fn memories_ui(ui: &mut Ui, app: &mut App) {
    let Some(session) = &mut app.session else { return ui.close() };
    ui.heading("Memories and glossaries");
    ui.weak(
        "Confirmed segments stay in this project. Attached files are only read, so projects can share them.",
    );
    let (attached, mut errand, mut detached) = (session.project().attachments(), None, None);
    let mut buttons = |ui: &mut Ui, buttons: &[(&str, Errand)]| {
        ui.horizontal(|ui| {
            buttons
                .iter()
                .for_each(|&(text, it)| errand = ui.button(text).clicked().then_some(it).or(errand));
        });
    };
    let mut attached_ui = |ui: &mut Ui, paths: &[PathBuf]| {
        for path in paths {
            let name_ui = |ui: &mut Ui| weak_ui(ui, &format!("Attached: {}", path.display()));
            if Sides::new().shrink_left().show(ui, name_ui, |ui| ui.add(tool("Detach")).clicked()).1 {
                detached = Some(path.clone());
            }
        }
    };
    ScrollArea::vertical().max_height(ui.content_rect().height() - 260.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        subheading_ui(ui, "Memories");
        let confirmed = session.project().segments().iter().filter(|segment| segment.confirmed).count();
        let files = session.engine.knowledge().memory.files();
        for (name, units) in std::iter::once(("Confirmed segments", confirmed)).chain(files) {
            let name_ui = |ui: &mut Ui| ui.add(crate::gui::text::Label::new(name, &plain(size::BODY)));
            Sides::new()
                .shrink_left()
                .show(ui, name_ui, |ui| ui.label(caption(counted(units, "unit", "units"))));
        }
        attached_ui(ui, &attached.memories);
        let attach = Errand::Attach(Attachment::Memory);
        buttons(
            ui,
            &[
                ("Import…", Errand::ImportMemory),
                ("Attach a memory…", attach),
                ("Export as TMX…", Errand::ExportMemory),
            ],
        );
        subheading_ui(ui, "Glossaries");
        attached_ui(ui, &attached.glossaries);
        buttons(ui, &[("Attach a glossary…", Errand::Attach(Attachment::Glossary))]);
    });
    detached.into_iter().for_each(|path| session.ask(Task::Detach(path)));
    errand.into_iter().for_each(|errand| app.ask_for_path(Purpose::Errand(errand)));
    buttons_ui(ui, "Close", |_| errand.is_some());
}
