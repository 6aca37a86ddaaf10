//! The rules and senses that nearly matched, each with the condition that failed.

use egui::Ui;

use super::fired::rule_line_ui;
use crate::gui::spotlight::{Behind, Stages};
use crate::gui::text::isolate;
use crate::gui::theme::palette;
use crate::gui::widgets::{prose_ui, tool, weak_ui};
use crate::pipeline::near_misses::{Near, NearMiss};

/// How many more each click shows.
const PAGE: usize = 12;

/// `more` counts the pages that were asked for beyond the first.
pub fn near_misses_ui(ui: &mut Ui, stages: &mut Stages, misses: &[NearMiss], more: &mut usize) {
    let (trace, chosen) = (stages.trace, stages.chosen());
    let is_wanted =
        |miss: &&NearMiss| chosen.is_none_or(|token| miss.tokens.iter().any(|it| it.contains(&token)));
    let misses: Vec<_> = misses.iter().filter(is_wanted).collect();
    ui.horizontal(|ui| match chosen {
        Some(token) => {
            weak_ui(
                ui,
                &format!("Rules and senses that failed one condition at “{}”.", isolate(trace.typed(token))),
            );
            stages.spotlight.chosen.take_if(|_| ui.add(tool("All words")).clicked());
        }
        None => drop(weak_ui(ui, "Rules and senses that failed one condition. Click a word for its own.")),
    });
    if misses.is_empty() {
        prose_ui(ui, "No rule came that near.", palette(ui).text);
    }
    for miss in misses.iter().take(PAGE * (1 + *more)) {
        let words: Vec<_> = miss.tokens.iter().map(|tokens| trace.covered(tokens)).collect();
        let remark = format!("at “{}”: {}", isolate(&words.join(" ")), miss.obstacle.describe(isolate));
        rule_line_ui(ui, stages, &miss.rule, &remark, &miss.tokens, || match &miss.near {
            Near::Sense(sense) => Behind::Sense(sense.clone()),
            Near::Transfer | Near::Tagger => Behind::Rule(miss.rule.name.clone()),
        });
    }
    if let Some(left @ 1..) = misses.len().checked_sub(PAGE * (1 + *more)) {
        *more += usize::from(ui.add(tool(&format!("Show more of the other {left}"))).clicked());
    }
}
