//! What the first of two steps gave: target lemmas, with only the features that the source decides.

use egui::{Ui, vec2};

use crate::gui::look::{plain, short_features};
use crate::gui::spotlight::{Stages, Word};
use crate::gui::theme::{palette, size};
use crate::gui::widgets::{Column, Flow, subheading_ui};
use crate::pipeline::trace::MiddleWord;

const WIDEST_WORD: f32 = 200.0;

pub fn middle_ui(ui: &mut Ui, stages: &mut Stages) {
    let (palette, words) = (palette(ui), &stages.candidate.middle);
    if words.is_empty() {
        return;
    }
    subheading_ui(ui, "Step 1: middle language");
    let column = |word: &MiddleWord| {
        let (mut column, small) = (Column::default(), plain(size::CAPTION - 1.0));
        column.text(ui, &word.lemma, &stages.looks.target.style_for(&word.lemma, size::LISTED), WIDEST_WORD);
        column.text(ui, &word.pos, &small.clone().color(palette.part_of_speech(&word.pos)), WIDEST_WORD);
        column.text(ui, &short_features(&word.features), &small.color(palette.weak), WIDEST_WORD);
        column
    };
    let columns: Vec<_> = words.iter().map(column).collect();
    let flow =
        Flow::allocate(ui, columns.iter().map(|column| column.size() + vec2(8.0, 0.0)), vec2(2.0, 4.0));
    for (index, place) in flow.directed(stages.looks.target.is_rtl).enumerate() {
        let (MiddleWord { lemma, pos, features, .. }, word) =
            (&words[index], Word::Target(words[index].word));
        let (label, id) =
            (format!("Middle word {lemma} {pos} {features}"), ui.scope_id().with(("middle", index)));
        let response =
            columns[index].button_ui(ui, place, id, &label, stages.is_lit(word).then_some(palette.lit));
        stages.link(ui, word, &response);
    }
    subheading_ui(ui, "Step 2: inflected");
}
