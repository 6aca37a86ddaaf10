//! Above the rows: which document and segments to show, the progress, and the columns' titles.

use egui::{Button, Id, Rect, Sense, Ui, UiBuilder, accesskit::Role, vec2};

use super::rows::Columns;
use crate::gui::keys::Command;
use crate::gui::look::{counted, grouped, plain};
use crate::gui::panels::{Shell, translation_editor};
use crate::gui::session::{Filter, Session};
use crate::gui::text::Editor;
use crate::gui::theme::{palette, size};
use crate::gui::widgets::{aligned_cell, caption, choice_ui, name, paint_bar, strip_ui, trailing_ui};

const LOOSE: &str = "Loose segments";

pub fn number_editor() -> Id {
    Id::unique("segment number")
}

/// Chooses among the project's documents and its loose segments.
pub fn chooser_ui(ui: &mut Ui, session: &mut Session, width: f32) {
    let documents = session.project().documents();
    let is_shared = |name: &str| documents.iter().filter(|other| other.name == name).count() > 1;
    let titles = documents.iter().map(|it| match &it.options.column {
        Some(column) => format!("{} · {column}", it.name),
        None if is_shared(&it.name) => it.source().display().to_string(),
        None => it.name.clone(),
    });
    let titles: Vec<_> = std::iter::once(LOOSE.to_owned()).chain(titles).collect();
    let open =
        documents.iter().position(|it| Some(&it.id) == session.segment().document()).map_or(0, |at| at + 1);
    let chosen = choice_ui(ui, "Open document", &titles[open], width, titles.iter().map(String::as_str));
    if let Some(chosen) = chosen.filter(|&chosen| chosen != open) {
        let id = chosen.checked_sub(1).map(|index| documents[index].id.clone());
        session.open_document(id.as_ref());
    }
}

pub fn toolbar_ui(ui: &mut Ui, shell: &mut Shell, session: &mut Session, is_finding: bool) {
    strip_ui(ui, 42.0, |ui| {
        chooser_ui(ui, session, 180.0);
        let shown = Filter::ALL.iter().find(|(filter, _)| *filter == session.filter()).map_or("", |it| it.1);
        if let Some(index) = choice_ui(ui, "Filter", shown, 130.0, Filter::ALL.iter().map(|it| it.1)) {
            session.set_filter(Filter::ALL[index].0);
        }
        shell.button_ui(ui, Button::new("Find").selected(is_finding), Command::Find);
        ui.add_space(8.0);
        trailing_ui(ui, |ui| {
            if session.document().is_some() {
                shell.button_ui(ui, Button::new("Export…"), Command::Export);
            } else {
                shell.button_ui(ui, Button::new("Open a document…"), Command::Import);
            }
            shell.button_ui(ui, Button::new("Report"), Command::ShowReport);
            ui.add_space(8.0);
            progress_ui(ui, session);
        });
    });
}

fn progress_ui(ui: &mut Ui, session: &Session) {
    let (tally, palette) = (session.tally(), palette(ui));
    let share = |words: usize| words as f32 / tally.words.max(1) as f32;
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width().clamp(0.0, 330.0), 26.0), Sense::hover());
    let (words, track) = rect.split_top_bottom_at_y(rect.bottom() - 8.0);
    paint_bar(ui, track, share(tally.confirmed_words + tally.edited_words), palette.warning);
    let confirmed = Rect::from_center_size(track.center(), vec2(track.width(), 4.0));
    let confirmed = confirmed.with_max_x(egui::lerp(track.x_range(), share(tally.confirmed_words)));
    ui.painter().rect_filled(confirmed, 2, palette.good);
    let percent = 100 * tally.confirmed_words / tally.words.max(1);
    let mut text = format!("{percent}% of {} confirmed", counted(tally.words, "word", "words"));
    if tally.untranslated > 0 && session.document().is_some() {
        text += &format!(" · translating {} more", grouped(tally.untranslated));
    } else if tally.failing > 0 {
        text += &format!(" · {} to check", grouped(tally.failing));
    }
    aligned_cell(ui, words, &text, &plain(size::CAPTION).color(palette.weak), false);
    name(&response, Role::ProgressIndicator, &text);
    let edited = counted(tally.edited_words, "word", "words");
    response.on_hover_text(format!(
        "{} confirmed; {edited} edited and not yet confirmed",
        grouped(tally.confirmed_words)
    ));
}

/// The title of the first column is a field that goes to a segment by its number.
pub fn titles_ui(ui: &mut Ui, session: &mut Session, columns: &Columns, number: &mut String) {
    let ((_, strip), palette) = (ui.allocate_space(vec2(ui.available_width(), 26.0)), palette(ui));
    ui.painter().rect_filled(strip, 0, palette.chrome);
    for y in [strip.top() + 0.5, strip.bottom() - 0.5] {
        ui.painter().hline(strip.x_range(), y, (1.0, palette.line));
    }
    let style = plain(size::CAPTION).color(palette.weak).bold();
    for (x, look) in [(columns.source, &session.looks.source), (columns.target, &session.looks.target)] {
        aligned_cell(
            ui,
            Rect::from_x_y_ranges(x.shrink(6.0), strip.y_range()),
            &look.name,
            &style,
            look.is_rtl,
        );
    }
    let field = Rect::from_x_y_ranges(columns.number.shrink(1.0), strip.y_range().shrink(3.5));
    let inside = &mut ui.new_child(UiBuilder::new().id_salt("number").max_rect(field));
    inside.spacing_mut().interact_size.y = field.height();
    let style = plain(size::CAPTION);
    if Editor::single_line(number, &style, "Go to segment")
        .id(number_editor())
        .hint("Go to")
        .show(inside)
        .submitted
        && let Ok(wanted) = std::mem::take(number).replace(',', "").trim().parse::<usize>()
    {
        let range = session.range();
        session.go_to(range.start + wanted.clamp(1, range.len()) - 1);
        ui.memory_mut(|memory| memory.request_focus(translation_editor()));
    }
    let tally = session.tally();
    if tally.listed < tally.segments {
        strip_ui(ui, 24.0, |ui| {
            let all = counted(tally.segments, "segment", "segments");
            let open = if session.is_listed(session.current()) { "" } else { ", and the open one" };
            ui.label(caption(format!("Showing {} of {all}{open}", grouped(tally.listed))));
        });
    }
}
