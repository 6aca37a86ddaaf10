//! What is pinned or switched off for a trial.

use egui::{Margin, Panel, Ui, accesskit::Role};

use super::notation::NotationPanel;
use crate::grammar::EntryFields;
use crate::gui::look::{plain, short_features};
use crate::gui::session::{Edit, Session, Step, Task, summary};
use crate::gui::text::{Label, isolate};
use crate::gui::theme::{PADDING, palette, size, surface};
use crate::gui::widgets::{name, strong, tool};
use crate::pipeline::steering::{Pin, Pinned};

pub fn trial_ui(ui: &mut Ui, session: &mut Session, notation: &mut NotationPanel) {
    let (steering, palette) = (session.steering(), palette(ui));
    if steering.pins.is_empty() && steering.rules_off.is_empty() {
        return ui.skip_ahead_auto_ids(1);
    }
    let frame = surface(palette.wash(palette.warning)).inner_margin(Margin::symmetric(PADDING, 3));
    let items_ui = |ui: &mut Ui| {
        ui.label(strong("Trial").color(palette.warning));
        if ui.add(tool("End trial")).on_hover_text("Nothing of a trial is saved").clicked() {
            session.end_trial();
        }
        for Pin { word, to } in &steering.pins {
            let setting = match to {
                Pinned::Sense(sense) => format!("{} → {}", isolate(&word.word), isolate(&sense.target)),
                Pinned::Reading { lemma, pos, features } => {
                    format!(
                        "{} as {} {pos} {}",
                        isolate(&word.word),
                        isolate(lemma),
                        short_features(features)
                    )
                }
            };
            if setting_ui(ui, setting.trim_end(), &format!("Unpin {}", word.word)) {
                session.unpin(word);
            }
            if let Pinned::Sense(sense) = to
                && ui.add(tool("Keep")).on_hover_text("Make it your own entry, which always wins").clicked()
            {
                adopt(session, sense.clone());
                session.unpin(word);
            }
        }
        for rule in &steering.rules_off {
            if setting_ui(ui, &format!("without {}", isolate(rule)), &format!("Switch on {rule}")) {
                session.switch_rule(rule, true);
            }
            if ui.add(tool("Keep off")).on_hover_text("Leave it out of this project").clicked() {
                notation.switch_off(session, rule);
                session.switch_rule(rule, true);
            }
        }
    };
    Panel::top("trial").frame(frame).show(ui, |ui| ui.horizontal_wrapped(items_ui));
}

/// Returns whether it is to be taken back.
fn setting_ui(ui: &mut Ui, setting: &str, undoing: &str) -> bool {
    ui.add_space(8.0);
    ui.add(Label::new(setting, &plain(size::BODY + 0.5)).extend());
    let button = ui.add(tool("×"));
    name(&button, Role::Button, undoing);
    button.clicked()
}

/// Makes a sense the user's own, with no condition on it.
pub fn adopt(session: &mut Session, sense: EntryFields) {
    let entry = EntryFields { when: "".into(), weight: "".into(), ..sense };
    let undo = vec![Step::restoring(session.translator().pair(), &entry)];
    session.ask(Task::Edit(Edit { summary: summary("added", &entry), steps: vec![Step::Add(entry)], undo }));
}
