//! A word's other senses, and a form that writes the condition which chooses this one.

use egui::{Button, Ui};

use super::draft::{Draft, Preview};
use super::fields::tags;
use super::form::Next;
use super::table;
use crate::gui::look::plain;
use crate::gui::session::Session;
use crate::gui::text::Editor;
use crate::gui::theme::{palette, size};
use crate::gui::widgets::{
    aligned_cell, cell, choice_ui, prose_ui, row_ui, subheading_ui, tool, trailing_ui,
};

/// Each with its keywords. The last two need a parser.
const CONTEXTS: [(&str, &str); 6] = [
    ("Just after", "after"),
    ("Just before", "before"),
    ("Not after", "not after"),
    ("Not before", "not before"),
    ("With the dependent", "with"),
    ("Under the head", "under"),
];
const ANY_TAG: &str = "any tag";

/// A context that is being put together.
#[derive(Default)]
pub struct Senses {
    context: usize,
    tag: String,
    word: String,
}

impl Senses {
    pub fn senses_ui(
        &mut self,
        ui: &mut Ui,
        draft: &mut Draft,
        preview: &Preview,
        session: &Session,
    ) -> Next {
        let next = list_ui(ui, draft, preview, session);
        subheading_ui(ui, "Choose this sense only");
        ui.spacing_mut().item_spacing.y = 4.0;
        // Its field is too narrow to read a long one in.
        let condition = if draft.when.trim().is_empty() { "No condition yet" } else { &draft.when };
        prose_ui(ui, condition, palette(ui).text);
        self.context_ui(ui, draft, session);
        ui.columns_const(|[left, right]| {
            if let Some(test) = value_ui(left, "In the form", preview, 0) {
                draft.when = with_value(&draft.when, test, ' ');
            }
            if let Some(value) = value_ui(right, "Set on the target", preview, 1) {
                draft.features = with_value(&draft.features, value, '|');
            }
        });
        next
    }

    fn context_ui(&mut self, ui: &mut Ui, draft: &mut Draft, session: &Session) {
        let contexts = &CONTEXTS[..if session.translator().models().syntax.is_some() { 6 } else { 4 }];
        let tags = tags(session, ANY_TAG);
        ui.columns_const(|[left, right]| {
            let (shown, titles) = (CONTEXTS[self.context].0, contexts.iter().map(|(title, _)| *title));
            self.context =
                choice_ui(left, "Context", shown, left.available_width(), titles).unwrap_or(self.context);
            let shown = if self.tag.is_empty() { ANY_TAG } else { &self.tag };
            if let Some(index) =
                choice_ui(right, "Context tag", shown, right.available_width(), tags.iter().copied())
            {
                self.tag = if index == 0 { "" } else { tags[index] }.into();
            }
        });
        let (style, is_filled) = (
            session.looks.source.style(size::BODY + 1.0),
            !self.word.trim().is_empty() || !self.tag.is_empty(),
        );
        let row_ui = |ui: &mut Ui| {
            ui.add_enabled(is_filled, Button::new("Add condition")).clicked()
                | Editor::single_line(&mut self.word, &style, "Context word")
                    .hint("any word")
                    .show(ui)
                    .submitted
        };
        if ui.horizontal(|ui| trailing_ui(ui, row_ui)).inner && is_filled {
            draft.when = format!("{} {}", draft.when.trim(), self.notation(session)).trim_start().into();
            (self.tag, self.word) = Default::default();
        }
    }

    /// Conditions test lemmas, so a word that is typed in another form gives its lemma.
    fn notation(&self, session: &Session) -> String {
        let pair = session.translator().pair();
        let element = |word: &str| {
            let analyses = pair.source.analyse(word, pair.lender());
            let lemma = analyses
                .iter()
                .filter(|it| it.is_exact)
                .min_by_key(|it| it.affix_count)
                .map(|it| &it.lexeme.lemma);
            format!("\"{}\"", lemma.map_or(word, |lemma| lemma))
        };
        let words: Vec<_> = self
            .word
            .split([',', '،', '|'])
            .map(str::trim)
            .filter(|word| !word.is_empty())
            .map(element)
            .collect();
        let is_bare = self.tag.chars().all(char::is_alphanumeric);
        let tag = if is_bare { self.tag.clone() } else { format!("pos=\"{}\"", self.tag) };
        format!("{} ({})", CONTEXTS[self.context].1, format!("{tag} {}", words.join("|")).trim())
    }
}

fn list_ui(ui: &mut Ui, draft: &Draft, preview: &Preview, session: &Session) -> Next {
    let (mut next, palette, identity) = (Next::Stay, palette(ui), draft.fields().identity());
    let height = table::height(ui, &session.looks);
    for sense in &preview.senses {
        let response = row_ui(ui, height, &format!("Sense {}", sense.target), sense.identity() == identity);
        let (target, rest) = response.rect.shrink2([4.0, 0.0].into()).split_left_right_at_fraction(0.34);
        let (remark, weight) = rest.with_min_x(rest.left() + 10.0).split_left_right_at_fraction(0.84);
        let (small, about) = (
            plain(size::CAPTION).color(palette.weak),
            if sense.when.is_empty() { &sense.note } else { &sense.when },
        );
        cell(ui, target, &sense.target, &session.looks.target.style(size::LISTED));
        cell(ui, remark, format!("{}  {about}", sense.pos).trim(), &small);
        aligned_cell(ui, weight, &sense.weight, &small, true);
        if response.clicked() {
            next = Next::Open(sense.clone().into());
        }
    }
    ui.add_space(2.0);
    let hint = "With no condition, a sense of yours shuts out the built-in ones";
    if ui.add(tool("+ Add a sense")).on_hover_text(hint).clicked() {
        next = Next::Start(
            Draft { source: draft.source.clone(), pos: draft.pos.clone(), ..Draft::default() }.into(),
        );
    }
    next
}

/// Offers the values that one side's forms differ in.
fn value_ui<'p>(ui: &mut Ui, title: &str, preview: &'p Preview, side: usize) -> Option<&'p str> {
    let values = preview.words[side].as_ref().map_or(&[][..], |word| &word.values);
    let choice = |ui: &mut Ui| {
        choice_ui(ui, title, &format!("{title}…"), ui.available_width(), values.iter().map(String::as_str))
    };
    ui.add_enabled_ui(!values.is_empty(), choice).inner.map(|index| values[index].as_str())
}

/// Puts `Name=Value` first, in the place of any other value of that feature before the first context.
fn with_value(text: &str, value: &str, separator: char) -> String {
    let (own, contexts) = text.split_at(text.find('(').unwrap_or(text.len()));
    let name = &value[..value.find('=').map_or(0, |at| at + 1)];
    let kept = own.split([separator, ' ']).filter(|item| !item.is_empty() && !item.starts_with(name));
    let own = [value].into_iter().chain(kept).collect::<Vec<_>>().join(&separator.to_string());
    format!("{own} {contexts}").trim_end().into()
}
