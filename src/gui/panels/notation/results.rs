//! Under the editor: faults, examples, the segments that a rule fires on, and a word's forms.

use egui::{Sense, Ui, accesskit::Role, vec2};

use super::code::culprit;
use super::draft::Draft;
use super::preview::{Example, Forms, Preview};
use crate::grammar::outline::Heading;
use crate::gui::look::{Look, Looks, counted, plain, short_location};
use crate::gui::notices::sentence;
use crate::gui::session::Session;
use crate::gui::text::{Editor, Label, isolate, row_height};
use crate::gui::theme::{palette, size};
use crate::gui::widgets::{
    aligned_cell, callout_ui, cell, chip_ui, name, prose_ui, row_ui, subheading_ui, tool, weak_ui,
};
use crate::project::SegmentId;
use crate::project::notation::Section;

/// Of faults elsewhere, which one slip can cause by the hundred.
const SHOWN_DAMAGE: usize = 2;
const SHOWN_SEGMENTS: usize = 50;
const SHOWN_FORMS: usize = 400;
/// No more of a segment than this is shaped for its row.
const SHOWN_BYTES: usize = 400;

/// Returns a block that the user wants to go to.
pub fn results_ui(
    ui: &mut Ui,
    draft: &mut Draft,
    preview: &Preview,
    session: &mut Session,
) -> Option<Heading> {
    let (palette, looks) = (palette(ui), session.looks.clone());
    for fault in &preview.faults {
        let message = format!("Line {}: {}; {}", fault.location.line, fault.message, fault.remedy);
        let response = callout_ui(ui, palette.error, |ui| prose_ui(ui, &message, palette.text));
        if response.interact(Sense::CLICK).clicked() {
            draft.code.caret = culprit(&draft.text, fault).map(|bytes| bytes.start);
        }
    }
    if !preview.damage.is_empty() {
        callout_ui(ui, palette.warning, |ui| {
            let count = counted(preview.damage.len(), "other line", "other lines");
            prose_ui(ui, &format!("This would put {count} out of use."), palette.text);
            for fault in preview.damage.iter().take(SHOWN_DAMAGE) {
                prose_ui(
                    ui,
                    &format!("{}  {}", short_location(&fault.location), sentence(&fault.message)),
                    palette.weak,
                );
            }
        });
    }
    if preview.faults.is_empty() {
        segment_ui(ui, draft, preview, session);
    }
    examples_ui(ui, &preview.examples, &looks);
    if !preview.name.is_empty() {
        firings_ui(ui, draft.firings.as_deref(), session);
    }
    let look = match draft.listed.section {
        Section::SourceForms => &looks.source,
        Section::TargetForms => &looks.target,
        Section::Transfer | Section::Tagger => return None,
    };
    subheading_ui(ui, "Forms of");
    let hint = preview.forms.as_ref().map_or("A lemma", |forms| &forms.lemma);
    Editor::single_line(&mut draft.lemma, &look.style(size::LISTED), "Lemma to inflect").hint(hint).show(ui);
    forms_ui(ui, preview.forms.as_ref()?, look, &draft.listed.heading)
}

fn segment_ui(ui: &mut Ui, draft: &mut Draft, preview: &Preview, session: &Session) {
    let (palette, source) = (palette(ui), session.segment().source.trim());
    if source.is_empty() {
        return;
    }
    subheading_ui(
        ui,
        if draft.is_changed() { "The open segment, with this change" } else { "The open segment" },
    );
    let style = session.looks.target.style(size::LISTED);
    let label = ui.add(Label::new(&preview.translation, &style).wrap().fill_width());
    name(&label, Role::Label, &format!("Would give {}", preview.translation));
    if preview.fires {
        ui.horizontal(|ui| {
            chip_ui(ui, "fires here", palette.good);
            let is_new = preview.examples.iter().all(|example| example.source != source);
            if is_new && !source.contains('\n') && ui.add(tool("Add as example")).clicked() {
                draft.text =
                    format!("{}\n  example {source} => {}\n", draft.text.trim_end(), preview.translation);
            }
        });
    } else if !preview.name.is_empty() {
        let why = preview.obstacle.iter().map(|obstacle| format!(": it {}", obstacle.describe(isolate)));
        prose_ui(ui, &format!("The rule has no part in it{}.", why.collect::<String>()), palette.weak);
    }
}

fn examples_ui(ui: &mut Ui, examples: &[Example], looks: &Looks) {
    let (palette, passed) = (palette(ui), examples.iter().filter(|example| example.passed).count());
    if !examples.is_empty() {
        subheading_ui(ui, &format!("Examples: {passed} of {} pass", examples.len()));
    }
    for Example { source, expected, found, passed } in examples {
        ui.horizontal(|ui| {
            chip_ui(
                ui,
                if *passed { "passes" } else { "fails" },
                if *passed { palette.good } else { palette.error },
            );
            ui.add(Label::new(source, &looks.source.style_for(source, size::BODY + 0.5)));
        });
        if !passed {
            prose_ui(
                ui,
                &format!("gives {}\nin place of {}", isolate(found), isolate(expected)),
                palette.weak,
            );
        }
    }
}

fn firings_ui(ui: &mut Ui, firings: Option<&[SegmentId]>, session: &mut Session) {
    let Some(firings) = firings else { return subheading_ui(ui, "Finding the segments that it fires on…") };
    let all = counted(session.project().segments().len(), "segment", "segments");
    subheading_ui(ui, &format!("Fires on {} of {all}", firings.len()));
    ui.spacing_mut().item_spacing.y = 0.0;
    let (mut shown, mut clicked) = (firings.iter().take(SHOWN_SEGMENTS).peekable(), None);
    for (index, segment) in session.project().segments().iter().enumerate() {
        if shown.next_if_eq(&&segment.id()).is_some() {
            let source = &segment.source[..segment.source.floor_char_boundary(SHOWN_BYTES)];
            let style = session.looks.source.style_for(source, size::BODY + 0.5);
            let row = row_ui(
                ui,
                row_height(ui, &style) + 2.0,
                &format!("Fires on segment {}", index + 1),
                index == session.current(),
            );
            let (number, text) =
                row.rect.shrink2(vec2(4.0, 0.0)).split_left_right_at_x(row.rect.left() + 38.0);
            cell(ui, number, &(index + 1).to_string(), &plain(size::CAPTION).color(palette(ui).weak));
            cell(ui, text, source, &style);
            clicked = row.clicked().then_some(index).or(clicked);
        }
    }
    clicked.into_iter().for_each(|index| session.go_to(index));
}

fn forms_ui(ui: &mut Ui, forms: &Forms, look: &Look, open: &Heading) -> Option<Heading> {
    let (palette, mut wanted) = (palette(ui), None);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        chip_ui(ui, &forms.pos, palette.part_of_speech(&forms.pos));
        for (kind, name) in &forms.parts {
            let heading = Heading { kind: (*kind).into(), name: name.clone() };
            let is_open = heading == *open;
            wanted = ui
                .add(tool(&format!("{kind} {name}")).selected(is_open))
                .clicked()
                .then_some(heading)
                .or(wanted.take());
        }
    });
    ui.spacing_mut().item_spacing.y = 0.0;
    let (style, small) = (look.style(size::LISTED), plain(size::CAPTION).color(palette.weak));
    let (new, old): (Vec<_>, Vec<_>) = forms.rows.iter().partition(|row| row.is_new);
    for form in new.into_iter().chain(old).take(SHOWN_FORMS) {
        let (row, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), row_height(ui, &style)), Sense::hover());
        let kind = if form.is_new { "New form" } else { "Form" };
        name(&response, Role::Label, &format!("{kind} {}, {}", form.form, form.features));
        if ui.is_rect_visible(row) {
            ui.painter().hline(row.x_range(), row.top(), (1.0, palette.line));
            let (left, right) = row.split_left_right_at_fraction(0.6);
            cell(ui, left, &form.features, &small);
            cell(ui, right, &form.form, &style);
            if form.is_new {
                aligned_cell(
                    ui,
                    left.shrink2(vec2(6.0, 0.0)),
                    "new",
                    &small.clone().color(palette.accent),
                    true,
                );
            }
        }
    }
    if forms.rows.len() > SHOWN_FORMS {
        weak_ui(ui, &format!("and {} more", forms.rows.len() - SHOWN_FORMS));
    }
    wanted
}
