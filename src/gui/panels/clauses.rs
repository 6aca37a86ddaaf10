//! The clauses of a parsed source, each split off, translated and joined.

use std::ops::Range;

use egui::{Color32, Frame, Margin, Sense, Ui, accesskit::Role, vec2};

use crate::gui::look::{Look, plain};
use crate::gui::spotlight::{Stages, Word};
use crate::gui::text::{Label, Mark, isolate, row_height};
use crate::gui::theme::{Palette, palette, size};
use crate::gui::widgets::{cell, chip_ui, name, weak_ui};
use crate::pipeline::clauses::{ClauseSteps, Slot};

const INDENT: i8 = 14;
/// Deeper clauses are indented no further.
const DEEPEST: usize = 4;
const CAPTION_WIDTH: f32 = 64.0;

pub fn clause_color(palette: &Palette, clause: usize) -> Color32 {
    [palette.accent, palette.rust, palette.teal, palette.violet, palette.good][clause % 5]
}

pub fn clauses_ui(ui: &mut Ui, stages: &mut Stages) {
    let (structure, steps) = (&stages.trace.structure, stages.trace.clause_steps(stages.candidate));
    for (clause, steps) in steps.iter().enumerate() {
        let left = INDENT * structure.ancestry(clause).skip(1).take(DEEPEST).count() as i8;
        let frame = Frame::new().inner_margin(Margin { left: left + 9, bottom: 2, ..Margin::ZERO });
        let place = frame.show(ui, |ui| clause_ui(ui, stages, clause, steps)).response.rect;
        let bar = place.left() + f32::from(left) + 1.0;
        ui.painter().vline(bar, place.y_range(), (2.0, clause_color(palette(ui), clause)));
        ui.add_space(3.0);
    }
}

fn clause_ui(ui: &mut Ui, stages: &mut Stages, index: usize, steps: &ClauseSteps) {
    let (trace, looks) = (stages.trace, stages.looks);
    let clause = &trace.structure.clauses[index];
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.horizontal(|ui| {
        chip_ui(
            ui,
            &format!("{} {} clause", index + 1, clause.kind.name()),
            clause_color(palette(ui), index),
        );
        let rules: Vec<_> = steps.joined_by.iter().map(|rule| isolate(&rule.name)).collect();
        let rules =
            if rules.is_empty() { String::new() } else { format!(", joined by {}", rules.join(", ")) };
        clause.parent.map(|parent| weak_ui(ui, &format!("in clause {}{rules}", parent + 1)));
    });
    let mut step = |caption, slots: &[Slot], word: fn(usize) -> Word, look| {
        step_ui(ui, stages, Step { clause: index, caption, slots, word, look })
    };
    step("Split", &steps.split, Word::Source, &looks.source);
    step("Translated", &steps.translated, Word::Target, &looks.target);
    if steps.translated.iter().any(|slot| matches!(slot, Slot::Clause(_))) {
        let words: Vec<_> = steps.joined.iter().copied().map(Slot::Word).collect();
        step("Joined", &words, Word::Target, &looks.target);
    }
}

struct Step<'a> {
    clause: usize,
    caption: &'a str,
    slots: &'a [Slot],
    word: fn(usize) -> Word,
    look: &'a Look,
}

fn step_ui(ui: &mut Ui, stages: &mut Stages, step: Step) {
    let (palette, trace, candidate) = (palette(ui), stages.trace, stages.candidate);
    let spelling = |index| match (step.word)(index) {
        Word::Source(token) => trace.typed(token),
        Word::Target(word) => &candidate.words[word].form,
    };
    let (mut line, mut marks, mut words) = (String::new(), Vec::new(), Vec::<(Range<usize>, Word)>::new());
    for &slot in step.slots {
        let start = line.len();
        line += &slot.write(spelling).to_string();
        let mut mark = Mark::new(start..line.len());
        let clause = match slot {
            Slot::Clause(clause) => Some(clause),
            Slot::Word(index) => {
                let word = (step.word)(index);
                let token = stages.tokens_of(word).start;
                let is_connective = trace.structure.clauses[step.clause].connectives.contains(&token);
                mark.background = stages.is_lit(word).then_some(palette.lit);
                mark.underline = is_connective.then_some((1.0, palette.weak).into());
                words.push((start..line.len(), word));
                trace.structure.clause_of(token).filter(|&clause| clause != step.clause)
            }
        };
        mark.color = clause.map(|clause| clause_color(palette, clause));
        marks.push(mark);
        line.push(' ');
    }
    let (line, style) = (line.trim_end(), step.look.style(size::LISTED));
    ui.horizontal_top(|ui| {
        let (_, caption) = ui.allocate_space(vec2(CAPTION_WIDTH, row_height(ui, &style)));
        cell(ui, caption, step.caption, &plain(size::CAPTION).color(palette.weak));
        let shown = Label::new(line, &style).wrap().marks(&marks).sense(Sense::CLICK).show(ui);
        name(&shown.response, Role::Label, &format!("{} clause {}: {line}", step.caption, step.clause + 1));
        if let Some((_, word)) =
            words.iter().find(|(bytes, _)| shown.hovered.is_some_and(|at| bytes.contains(&at)))
        {
            stages.link(ui, *word, &shown.response);
        }
    });
}
