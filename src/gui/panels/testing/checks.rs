//! What `tarjuma check` finds beside the tests: failing examples, and lines that can never work.

use std::sync::Arc;

use egui::Ui;

use super::Latest;
use crate::eval::check::{Outcome, Verdict, run_examples};
use crate::eval::lint::{Findings, lint};
use crate::grammar::Diagnostic;
use crate::gui::look::counted;
use crate::gui::panels::problems::diagnostics_ui;
use crate::gui::session::Session;
use crate::gui::text::isolate;
use crate::gui::theme::palette;
use crate::gui::widgets::{empty_ui, strip_ui, strong};
use crate::pipeline::Translator;

#[derive(Default)]
pub struct Checks {
    pub(super) findings: Latest<Arc<Translator>, Findings>,
}

impl Checks {
    pub fn checks_ui(&mut self, ui: &mut Ui, session: &Session) {
        self.findings.follow(ui, session.translator().clone(), Arc::ptr_eq, examine);
        let Some(Findings { faults, notes }) = &self.findings.value else {
            return empty_ui(ui, "Checking the entries and rules…");
        };
        let unread = session.impacts.run().map_or(&[][..], |run| &run.faults);
        if faults.len() + notes.len() + unread.len() == 0 {
            return empty_ui(ui, "No rule fails its examples, and no entry or rule is out of reach.");
        }
        strip_ui(ui, 28.0, |ui| {
            let faults = counted(faults.len() + unread.len(), "fault", "faults");
            ui.label(strong(format!("{faults}, {}", counted(notes.len(), "note", "notes"))));
        });
        let palette = palette(ui);
        let lists = [(unread, palette.warning), (faults, palette.warning), (notes, palette.weak)];
        diagnostics_ui(ui, "checks", session, &lists);
    }
}

fn examine(translator: Arc<Translator>) -> Findings {
    let mut findings = lint(&translator);
    let failed = run_examples(&translator).into_iter().filter(|outcome| outcome.verdict == Verdict::Failed);
    findings.faults.extend(failed.map(|Outcome { rule, example, found, .. }| Diagnostic {
        location: example.location.clone(),
        column: 1,
        message: format!(
            "an example of `{}` fails: {} gives {}",
            rule.name,
            isolate(&example.source),
            isolate(&found)
        ),
        remedy: format!("it should give {}", isolate(&example.expected)),
    }));
    findings
}
