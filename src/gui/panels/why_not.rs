//! "Why not this?": where a wanted translation was lost, with a button for each fix.

use egui::{Sense, Ui, accesskit::Role, vec2};

use super::learned::Verdict;
use super::trial::adopt;
use crate::eval::why_not::{Diagnosis, Fix, Loss};
use crate::gui::look::plain;
use crate::gui::session::{Session, Task};
use crate::gui::spotlight::{Behind, Stages};
use crate::gui::text::{Fit, Layout, isolate};
use crate::gui::theme::{RADIUS, palette, size};
use crate::gui::widgets::{callout_ui, chip_ui, name, prose_ui};
use crate::project::notation::Section;

/// Of a long list, the first fixes are the likely ones.
const SHOWN_FIXES: usize = 6;

pub fn diagnosis_ui(ui: &mut Ui, stages: &mut Stages, session: &mut Session, diagnosis: &Diagnosis) {
    let palette = palette(ui);
    if diagnosis.losses.is_empty() {
        callout_ui(ui, palette.good, |ui| prose_ui(ui, "That is the machine translation now.", palette.text));
    }
    for loss in &diagnosis.losses {
        let color = if stages.lights(&loss.tokens) { palette.warning } else { palette.faint };
        let card = ui.scope(|ui| callout_ui(ui, color, |ui| loss_ui(ui, loss)));
        if card.response.contains_pointer() {
            stages.light(loss.tokens.clone());
        }
        // Until the answer is renewed, a second click would repeat the first.
        if let Some(fix) = card.inner.filter(|_| !session.is_translating()) {
            apply(fix.clone(), stages, session);
        }
    }
}

/// Returns a fix that was clicked.
fn loss_ui<'l>(ui: &mut Ui, loss: &'l Loss) -> Option<&'l Fix> {
    ui.horizontal_top(|ui| {
        chip_ui(ui, loss.cause.title(), palette(ui).rust);
        ui.vertical(|ui| prose_ui(ui, &loss.describe(isolate), palette(ui).text));
    });
    let mut clicked = None;
    ui.horizontal_wrapped(|ui| {
        for fix in loss.fixes.iter().take(SHOWN_FIXES) {
            clicked = fix_ui(ui, fix).then_some(fix).or(clicked);
        }
    });
    clicked
}

/// A button that can hold any script. Returns whether it was clicked.
fn fix_ui(ui: &mut Ui, fix: &Fix) -> bool {
    let (palette, padding) = (palette(ui), vec2(9.0, 2.0));
    let style = plain(size::BODY).color(palette.accent);
    let layout = Layout::new(
        ui,
        &fix.describe(isolate),
        &style,
        Fit::Truncate(ui.max_rect().width() - 2.0 * padding.x),
    );
    let (rect, response) = ui.allocate_exact_size(layout.size() + 2.0 * padding, Sense::click());
    name(&response, Role::Button, &fix.describe(str::to_owned));
    let visuals = ui.style().interact(&response);
    let fill = if response.hovered() { palette.selected } else { palette.page };
    ui.painter().rect(rect, RADIUS, fill, visuals.bg_stroke, egui::StrokeKind::Inside);
    layout.paint(ui.painter(), rect.min + padding, &[]);
    response.clicked()
}

fn apply(fix: Fix, stages: &mut Stages, session: &mut Session) {
    match fix {
        Fix::Enter(entry) => adopt(session, entry),
        Fix::Ban(learned) => {
            let edit = Verdict::Ban(&learned).edit(session.translator().pair());
            edit.into_iter().for_each(|edit| session.ask(Task::Edit(edit)));
        }
        Fix::Pin(pin) => session.pin(pin),
        Fix::Amend(amendment) => session.amend(amendment),
        Fix::SwitchOff(rule) => session.switch_rule(&rule.name, false),
        Fix::EditRule(rule) => stages.open(Behind::Rule(rule.name)),
        Fix::EditParadigm { lemma, pos } => {
            stages.open(Behind::Paradigm { section: Section::TargetForms, lemma, pos })
        }
        Fix::DraftRule(tokens) => stages.open(Behind::NewRule(tokens)),
    }
}
