//! One of the two tabs: its search, and the list of what that finds.

use egui::{Ui, vec2};

use super::draft::Draft;
use super::{Catalog, RULES};
use crate::grammar::Author;
use crate::grammar::outline::Heading;
use crate::gui::keys::Command;
use crate::gui::look::{Looks, counted, plain};
use crate::gui::panels::Shell;
use crate::gui::session::Session;
use crate::gui::text::{Editor, Style, isolate};
use crate::gui::theme::{palette, size};
use crate::gui::widgets::{
    aligned_cell, caption, cell, empty_ui, row_ui, rows_ui, strip_ui, tool, trailing_ui,
};
use crate::project::notation::{Listed, Section};

const ROW_HEIGHT: f32 = 23.0;

#[derive(Default)]
pub struct Desk {
    query: String,
    /// An index into its sections.
    pub section: usize,
    /// Indexes into the catalog, with what they were found for.
    pub found: Option<(String, Section, Vec<usize>)>,
    pub draft: Option<Draft>,
    pub reveals_draft: bool,
}

fn title(section: Section, looks: &Looks) -> &str {
    match section {
        Section::Transfer => "Transfer",
        Section::Tagger => "Tagger",
        Section::SourceForms => &looks.source.name,
        Section::TargetForms => &looks.target.name,
    }
}

impl Desk {
    /// Returns whether a new definition is wanted.
    pub fn search_ui(
        &mut self,
        ui: &mut Ui,
        shell: &mut Shell,
        session: &Session,
        sections: [Section; 2],
    ) -> bool {
        let label = if sections == RULES { "Search the rules" } else { "Search the morphology" };
        let wants_new = strip_ui(ui, 30.0, |ui| {
            trailing_ui(ui, |ui| {
                let wants_new = ui.button("+ New").clicked();
                Editor::single_line(&mut self.query, &Style::new(size::BODY + 0.5), label)
                    .hint(label)
                    .show(ui);
                wants_new
            })
        });
        strip_ui(ui, 24.0, |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for (index, section) in sections.into_iter().enumerate() {
                if ui.add(tool(title(section, &session.looks)).selected(index == self.section)).clicked() {
                    self.section = index;
                }
            }
            let count = self.found.as_ref().map_or(0, |(.., found)| found.len());
            ui.label(caption(counted(count, "definition", "definitions")));
            trailing_ui(ui, |ui| {
                for (caption, command) in [("Redo", Command::RedoEntry), ("Undo", Command::UndoEntry)] {
                    ui.add_enabled_ui(command.is_available(Some(session)), |ui| {
                        shell.button_ui(ui, tool(caption), command)
                    });
                }
            });
        });
        wants_new
    }

    /// Returns a definition that was clicked.
    pub fn list_ui<'c>(&mut self, ui: &mut Ui, catalog: &'c Catalog, section: Section) -> Option<&'c Listed> {
        self.found.take_if(|(query, known, _)| (&*query, *known) != (&self.query, section));
        let (.., found) = self.found.get_or_insert_with(|| {
            let query = self.query.trim().to_lowercase();
            let holds = |text: &str| query.is_empty() || text.to_lowercase().contains(&query);
            let mut found = Vec::from_iter(0..catalog.listed.len());
            found.retain(|&index| {
                catalog.listed[index].section == section && holds(&catalog.listed[index].text)
            });
            found.sort_by_key(|&index| {
                let Listed { heading, author, .. } = &catalog.listed[index];
                let is_main = ["rule", "slot", "paradigm", "class"].contains(&heading.kind.as_str());
                (!holds(&heading.name), *author != Author::User, !is_main)
            });
            ui.request_repaint();
            (self.query.clone(), section, found)
        });
        if found.is_empty() {
            empty_ui(ui, "Nothing here. New adds a definition.");
        }
        let is_open = |listed: &Listed| self.draft.as_ref().is_some_and(|draft| draft.listed == *listed);
        let reveal = std::mem::take(&mut self.reveals_draft)
            .then(|| found.iter().position(|&it| is_open(&catalog.listed[it])));
        let (palette, mut clicked) = (palette(ui), None);
        rows_ui(ui, "definitions", ROW_HEIGHT, found.len(), reveal.flatten(), |ui, rank| {
            let listed = &catalog.listed[found[rank]];
            let (Heading { kind, name }, is_users) = (&listed.heading, listed.author == Author::User);
            let row = row_ui(
                ui,
                ROW_HEIGHT,
                &format!("{} {kind} {name}", if is_users { "Your" } else { "Built-in" }),
                is_open(listed),
            );
            let (left, right) = row.rect.shrink2(vec2(6.0, 0.0)).split_left_right_at_fraction(0.46);
            let note =
                listed.text.lines().find_map(|line| line.trim_start().strip_prefix("note ")).unwrap_or(kind);
            cell(ui, left, &isolate(name), &plain(size::BODY));
            cell(
                ui,
                right.with_max_x(right.right() - if is_users { 36.0 } else { 0.0 }),
                note,
                &plain(size::CAPTION).color(palette.weak),
            );
            if is_users {
                aligned_cell(ui, right, "yours", &plain(size::CAPTION).color(palette.accent), true);
            }
            clicked = row.clicked().then_some(listed).or(clicked);
        });
        clicked
    }
}
