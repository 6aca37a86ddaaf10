//! What a candidate takes from parallel text, for the user to adopt or ban.

use egui::{Sides, Ui};

use crate::grammar::{EntryFields, Pair, Parsed, Pos};
use crate::gui::look::{counted, grouped, plain};
use crate::gui::session::{Edit, Step, summary};
use crate::gui::spotlight::Stages;
use crate::gui::text::{Label, Mark, isolate};
use crate::gui::theme::{palette, size};
use crate::gui::widgets::{subheading_ui, tool, weak_ui};
use crate::pipeline::trace::LearnedRef;

pub enum Verdict<'a> {
    Adopt(&'a LearnedRef),
    Ban(&'a LearnedRef),
}

impl Verdict<'_> {
    pub fn edit(&self, pair: &Pair) -> Parsed<Edit> {
        let (Self::Adopt(learned) | Self::Ban(learned)) = self;
        let source = learned.source.split_whitespace().collect::<Vec<_>>().join(" ");
        // A phrase gets the part of speech that never inflects.
        let pos = if learned.pos.is_empty() { pair.inventory.pos_name(Pos::OTHER) } else { &learned.pos };
        let entry = EntryFields::from_cells([&source, &learned.target, pos, "", "", "", ""]);
        let undo = vec![Step::restoring(pair, &entry)];
        Ok(match self {
            Self::Adopt(_) => {
                pair.try_entry(&entry)?;
                Edit { summary: summary("added", &entry), steps: vec![Step::Add(entry)], undo }
            }
            Self::Ban(_) => Edit { summary: summary("banned", &entry), steps: vec![Step::Ban(entry)], undo },
        })
    }
}

pub fn times_seen(learned: &LearnedRef) -> String {
    let all = counted(learned.source_count as usize, "time", "times");
    format!("seen {} of {all}", grouped(learned.count as usize))
}

pub fn learned_ui<'a>(ui: &mut Ui, stages: &mut Stages<'a>) -> Option<Verdict<'a>> {
    let (palette, words, mut verdict) = (palette(ui), &stages.candidate.words, None);
    if words.iter().any(|word| word.learned.is_some()) {
        subheading_ui(ui, "Learned from parallel text");
    }
    for (word, learned) in words.iter().filter_map(|word| Some((word, word.learned.as_ref()?))) {
        let line = format!("{} → {}", isolate(&learned.source), isolate(&learned.target));
        let lit = stages.lights(&word.tokens).then(|| Mark::new(0..line.len()).background(palette.lit));
        let kind = if learned.pos.is_empty() { "phrase" } else { &learned.pos };
        let pair_ui = |ui: &mut Ui| ui.add(Label::new(&line, &plain(size::LISTED)).marks(lit.as_slice()));
        let tools_ui = |ui: &mut Ui| {
            if ui.add(tool("Ban")).on_hover_text("Never translate it so. Undo takes the ban back").clicked() {
                verdict = Some(Verdict::Ban(learned));
            }
            if ui.add(tool("Make entry")).on_hover_text("Add it to your dictionary").clicked() {
                verdict = Some(Verdict::Adopt(learned));
            }
            weak_ui(ui, &format!("{kind} · {}", times_seen(learned)));
        };
        if Sides::new().shrink_left().show(ui, pair_ui, tools_ui).0.hovered() {
            stages.light(word.tokens.clone());
        }
    }
    verdict
}
