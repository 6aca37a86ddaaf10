//! How one side of an entry inflects: its class, features and stems, and all its forms.

use egui::{Rect, Sense, Ui, accesskit::Role, vec2};

use super::draft::WordPreview;

use crate::grammar::WordFields;
use crate::gui::look::{Look, counted, plain};
use crate::gui::text::row_height;
use crate::gui::theme::{palette, size};
use crate::gui::widgets::{Field, cell, choice_ui, name, subheading_ui, weak_ui};

const NEAR: f32 = 120.0;

/// Returns whether Enter was pressed.
pub fn word_ui(ui: &mut Ui, word: &WordPreview, changed: &mut Option<WordFields>, look: &Look) -> bool {
    let mut fields =
        changed.clone().filter(|fields| word.is_same_word(fields)).unwrap_or_else(|| word.listed.clone());
    let (before, mut is_submitted) = (fields.clone(), false);
    ui.columns_const(|[left, right]| {
        weak_ui(left, "Class");
        let inferred =
            if word.class.is_empty() { "invariable".into() } else { format!("{} (inferred)", word.class) };
        let shown = if fields.class.is_empty() { &inferred } else { &fields.class };
        let options = ["by its shape"].into_iter().chain(word.classes.iter().map(String::as_str));
        if let Some(index) = choice_ui(left, "Word class", shown, left.available_width(), options) {
            fields.class = index.checked_sub(1).map(|index| word.classes[index].clone()).unwrap_or_default();
        }
        is_submitted |= Field::new("Word features", "Features").hint(&word.inherent).show(
            right,
            &mut fields.features,
            &plain(size::BODY),
        );
    });
    let help = format!(
        "Stems that the class gets wrong, each as name=form. The names are: {}",
        word.stem_names.join(", ")
    );
    is_submitted |= Field::new("Word stems", "Irregular stems").hint("name=form").help(&help).show(
        ui,
        &mut fields.stems,
        &plain(size::BODY + 1.0),
    );
    if fields != before {
        *changed = (fields != word.listed).then_some(fields);
    }
    if let Ok(forms) = &word.forms {
        forms_ui(ui, forms, look);
    }
    is_submitted
}

fn forms_ui(ui: &mut Ui, forms: &[(String, String)], look: &Look) {
    subheading_ui(ui, &counted(forms.len(), "form", "forms"));
    ui.spacing_mut().item_spacing.y = 0.0;
    let (style, small) = (look.style(size::LISTED), plain(size::CAPTION).color(palette(ui).weak));
    // A paradigm may have thousands of forms, so only those near the view are laid out.
    let (height, clip) = (row_height(ui, &style), ui.clip_rect().expand(NEAR));
    let (_, area) = ui.allocate_space(vec2(ui.available_width(), height * forms.len() as f32));
    let row_at = |y: f32| (((y - area.top()) / height) as usize).min(forms.len());
    for (index, (form, features)) in
        forms.iter().enumerate().take(row_at(clip.bottom())).skip(row_at(clip.top()))
    {
        let row =
            Rect::from_min_size(area.min + vec2(0.0, height * index as f32), vec2(area.width(), height));
        let response = ui.interact(row, ui.scope_id().with(("form", index)), Sense::hover());
        name(&response, Role::Label, &format!("Form {form}, {features}"));
        ui.painter().hline(row.x_range(), row.top(), (1.0, palette(ui).line));
        let (left, right) = row.split_left_right_at_fraction(0.56);
        cell(ui, left, features, &small);
        cell(ui, right, form, &style);
    }
}
