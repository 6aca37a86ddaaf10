//! The rules that shaped the chosen candidate.

use std::ops::Range;

use egui::{CursorIcon, Sense, Ui, accesskit::Role};

use crate::gui::look::{plain, short_location};
use crate::gui::session::Session;
use crate::gui::spotlight::{Behind, Stages};
use crate::gui::text::{Label, Mark, isolate, tooltip};
use crate::gui::theme::{palette, size};
use crate::gui::widgets::{name, subheading_ui, tool};
use crate::pipeline::trace::RuleRef;

const LEFT_TO_RIGHT_MARK: char = '\u{200e}';

pub fn fired_ui(ui: &mut Ui, stages: &mut Stages, session: &mut Session) {
    let (candidate, mut weighing) = (stages.candidate, Vec::<(&RuleRef, Vec<Range<usize>>)>::new());
    let rules = candidate.rules();
    if !rules.is_empty() {
        subheading_ui(ui, "Rules fired");
    }
    for rule in rules {
        let deletions = candidate.deletions.iter().filter(|deletion| deletion.rule == *rule);
        let mut remark = format!("{LEFT_TO_RIGHT_MARK}{}{LEFT_TO_RIGHT_MARK}", rule.note);
        remark.extend(deletions.map(|deletion| format!(" · deletes {}", isolate(&deletion.lemma))));
        let touched: Vec<_> = candidate.touched_by(rule).cloned().collect();
        switched_ui(ui, stages, session, rule, &remark, &touched);
    }
    for (place, token) in stages.trace.tokens.iter().enumerate() {
        for rule in token.readings.iter().flat_map(|reading| &reading.rules) {
            if weighing.iter().all(|(known, _)| *known != rule) {
                weighing.push((rule, Vec::new()));
            }
            weighing
                .iter_mut()
                .filter(|(known, _)| *known == rule)
                .for_each(|(_, it)| it.push(place..place + 1));
        }
    }
    if !weighing.is_empty() {
        subheading_ui(ui, "Tagger rules");
    }
    for (rule, touched) in weighing {
        switched_ui(ui, stages, session, rule, &isolate(&rule.note), &touched);
    }
}

fn switched_ui(
    ui: &mut Ui,
    stages: &mut Stages,
    session: &mut Session,
    rule: &RuleRef,
    remark: &str,
    touched: &[Range<usize>],
) {
    ui.horizontal_top(|ui| {
        let switch = ui.add(tool("Skip").min_size([0.0, 17.0].into()));
        name(&switch, Role::Button, &format!("Switch off {}", rule.name));
        if switch.on_hover_text("Try the segment without this rule").clicked() {
            session.switch_rule(&rule.name, false);
        }
        rule_line_ui(ui, stages, rule, remark, touched, || Behind::Rule(rule.name.clone()));
    });
}

/// A rule's name and place, which light the words that it concerns, and open it.
pub fn rule_line_ui(
    ui: &mut Ui,
    stages: &mut Stages,
    rule: &RuleRef,
    remark: &str,
    tokens: &[Range<usize>],
    behind: impl FnOnce() -> Behind,
) {
    let (palette, name, place) = (palette(ui), isolate(&rule.name), short_location(&rule.location));
    let mut marks = [
        Mark::new(0..name.len()).color(palette.text),
        Mark::new(name.len() + 2..name.len() + 2 + place.len()).color(palette.accent),
    ];
    marks[0].background = tokens.iter().any(|tokens| stages.lights(tokens)).then_some(palette.lit);
    let (line, style) = (format!("{name}  {place}  {remark}"), plain(size::BODY - 0.5).color(palette.weak));
    let response = ui.add(Label::new(&line, &style).wrap().marks(&marks).sense(Sense::click()));
    if response.clicked() {
        stages.open(behind());
    }
    if response.hovered() {
        let start = tokens.iter().map(|tokens| tokens.start).min().unwrap_or(0);
        stages.light(start..tokens.iter().map(|tokens| tokens.end).max().unwrap_or(0));
    }
    tooltip(response.on_hover_cursor(CursorIcon::PointingHand), &rule.location.to_string(), &style);
}
