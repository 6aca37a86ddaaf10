//! The cells of an entry, to type in.

use egui::Ui;

use super::draft::Draft;
use crate::gui::look::plain;
use crate::gui::session::Session;
use crate::gui::theme::size;
use crate::gui::widgets::{Field, choice_ui, weak_ui};

pub const AUTOMATIC: &str = "automatic";

/// The pair's parts of speech in order, after a choice that stands for none.
pub fn tags<'s>(session: &'s Session, none: &'s str) -> Vec<&'s str> {
    let mut tags: Vec<_> = session.translator().pair().inventory.pos_names().collect();
    tags.sort_unstable();
    tags.insert(0, none);
    tags
}

/// Returns whether Enter was pressed.
pub fn fields_ui(ui: &mut Ui, draft: &mut Draft, session: &Session, wants_focus: bool) -> bool {
    let (looks, mut is_submitted) = (&session.looks, false);
    ui.columns_const(|[left, right]| {
        let source =
            Field::new("Entry source", &looks.source.name).focused(wants_focus && draft.source.is_empty());
        let target = Field::new("Entry target", &looks.target.name)
            .phonetic()
            .focused(wants_focus && !draft.source.is_empty());
        is_submitted |= source.show(left, &mut draft.source, &looks.source.style(size::WORD));
        is_submitted |= target.show(right, &mut draft.target, &looks.target.style(size::WORD));
    });
    let style = plain(size::BODY);
    ui.columns_const(|[left, right]| {
        weak_ui(left, "Part of speech");
        let tags = tags(session, AUTOMATIC);
        let shown = if draft.pos.is_empty() { AUTOMATIC } else { &draft.pos };
        if let Some(index) =
            choice_ui(left, "Part of speech", shown, left.available_width(), tags.iter().copied())
        {
            draft.pos = if index == 0 { "" } else { tags[index] }.into();
        }
        is_submitted |= Field::new("Entry note", "Note").hint("a gloss").show(right, &mut draft.note, &style);
    });
    ui.columns_const(|[left, middle, right]| {
        is_submitted |= Field::new("Entry weight", "Weight")
            .hint("1")
            .help("1 for the usual sense of a word, and less for its others")
            .show(left, &mut draft.weight, &style);
        is_submitted |= Field::new("Entry features", "Sets features")
            .help("Features that the translation always has, such as Number=Plur")
            .show(middle, &mut draft.features, &style);
        is_submitted |= Field::new("Entry condition", "Only when")
            .help("The context that chooses this sense. docs/dictionary.md has the notation")
            .show(right, &mut draft.when, &style);
    });
    is_submitted
}
