//! Tags and analyses: a column for each token.

use egui::{Color32, Margin, Panel, ScrollArea, Ui, vec2};

use super::chosen_word::chosen_word_ui;
use super::tree::tree_ui;
use crate::gui::look::{Looks, plain, short_features, short_location};
use crate::gui::session::Session;
use crate::gui::settings::Settings;
use crate::gui::spotlight::{Stages, Word};
use crate::gui::text::{Label, Mark, isolate};
use crate::gui::theme::{self, Palette, palette, size};
use crate::gui::widgets::{Column, Flow, chip_ui, empty_ui, header_ui, prose_ui, tool, weak_ui};
use crate::pipeline::trace::{Origin, ReadingTrace, TokenTrace};
use crate::text::TokenKind;

const WIDEST_WORD: f32 = 180.0;
const NARROWEST_GLOSS: f32 = 62.0;
/// A tooltip or an opened column lists this many readings.
const READINGS: usize = 6;

/// Returns the height that would show every column.
pub fn analysis_ui(ui: &mut Ui, stages: &mut Stages, session: &mut Session, settings: &mut Settings) -> f32 {
    let Settings { all_readings, show_tree, .. } = settings;
    header_ui(ui, "Tags and analyses", "", |ui| {
        *all_readings ^= ui.add(tool("All readings").selected(*all_readings)).clicked();
        if stages.trace.tokens.iter().any(|token| token.syntax.is_some()) {
            *show_tree ^= ui.add(tool("Tree").selected(*show_tree)).clicked();
        }
        legend_ui(ui, stages);
    });
    if stages.trace.tokens.is_empty() {
        empty_ui(ui, "Each word's spelling, morphemes and part of speech appear here.");
        return 0.0;
    }
    let frame = theme::surface(palette(ui).chrome).inner_margin(Margin::symmetric(theme::PADDING, 3));
    let strip_height = stages.chosen().map(|token| {
        let strip_ui = |ui: &mut Ui| ui.horizontal_wrapped(|ui| chosen_word_ui(ui, stages, session, token));
        Panel::bottom("chosen word").frame(frame).show(ui, strip_ui).response.rect.height()
    });
    ui.skip_ahead_auto_ids(strip_height.is_none().into());
    let scrolled = ScrollArea::vertical()
        .id_salt("analysis")
        .auto_shrink(false)
        .min_scrolled_height(0.0)
        .show(ui, |ui| {
            theme::padded().show(ui, |ui| {
                let has_tree = *show_tree && tree_ui(ui, stages, session);
                columns_ui(ui, stages, *all_readings, has_tree);
            });
        });
    theme::HEADER_HEIGHT + scrolled.content_size.y + strip_height.unwrap_or(0.0) + 1.0
}

fn legend_ui(ui: &mut Ui, stages: &Stages) {
    for look in [&stages.looks.source, &stages.looks.target] {
        let code = Some(look.code.as_str());
        if stages.trace.tokens.iter().any(|token| token.language.as_deref() == code)
            && ui.available_width() > 130.0
        {
            chip_ui(
                ui,
                &format!("{} · {}", look.code, look.name),
                tint(palette(ui), stages.looks, &look.code),
            );
        }
    }
}

fn tint(palette: &Palette, looks: &Looks, language: &str) -> Color32 {
    match language {
        _ if language == looks.source.code => palette.teal,
        _ if language == looks.target.code => palette.weak,
        _ => palette.violet,
    }
}

fn columns_ui(ui: &mut Ui, stages: &mut Stages, all_readings: bool, has_tree: bool) {
    let tokens = 0..stages.trace.tokens.len();
    let lines = Lines {
        typed: tokens.clone().any(|token| is_respelled(stages, token)),
        gloss: tokens.clone().any(|token| !stages.reading(token).gloss.is_empty()),
        all_readings,
    };
    let columns: Vec<_> = tokens.map(|token| column(ui, stages, token, lines)).collect();
    let flow =
        Flow::allocate(ui, columns.iter().map(|column| column.size() + vec2(8.0, 4.0)), vec2(3.0, 5.0));
    for (index, (column, place)) in columns.iter().zip(flow.directed(stages.looks.source.is_rtl)).enumerate()
    {
        let (word, token, palette) = (Word::Source(index), &stages.trace.tokens[index], palette(ui));
        let color = language_label(palette, stages.looks, token).1;
        let fill = if stages.is_lit(word) { palette.lit } else { palette.page.lerp_to_gamma(color, 0.055) };
        let label = format!("Analysis of {}", stages.typed(index));
        let response = column.button_ui(ui, place, ui.scope_id().with(index), &label, Some(fill));
        // The tree has the word too, and would be scrolled away.
        if has_tree {
            stages.link_in_place(word, &response);
        } else {
            stages.link(ui, word, &response);
        }
        response.on_hover_ui(|ui| readings_ui(ui, stages, index));
    }
}

fn language_label<'t>(palette: &Palette, looks: &Looks, token: &'t TokenTrace) -> (&'t str, Color32) {
    match &token.language {
        _ if token.kind == TokenKind::Word && token.is_unknown() => ("unknown", palette.error),
        Some(code) => (code, tint(palette, looks, code)),
        None => ("", palette.weak),
    }
}

/// Those that not every sentence needs.
#[derive(Clone, Copy)]
struct Lines {
    typed: bool,
    gloss: bool,
    all_readings: bool,
}

fn is_respelled(stages: &Stages, token: usize) -> bool {
    stages.reading(token).spelling.to_lowercase() != stages.typed(token).to_lowercase()
}

fn column(ui: &Ui, stages: &Stages, index: usize, lines: Lines) -> Column {
    let (palette, look, token) = (palette(ui), &stages.looks.source, &stages.trace.tokens[index]);
    let (typed, reading) = (stages.typed(index), stages.reading(index));
    let small = plain(size::CAPTION).color(palette.weak);
    let mut column = Column::default();
    let [original, spelling] =
        if is_respelled(stages, index) { [typed, &reading.spelling] } else { ["", typed] };
    if lines.typed {
        column.text(ui, original, &look.style_for(original, size::BODY).color(palette.weak), WIDEST_WORD);
    }
    column.text(ui, spelling, &look.style_for(spelling, size::WORD), WIDEST_WORD);
    let (pieces, affixes) = morphemes(reading, palette.weak);
    column.marked(ui, &pieces, &look.style(size::BODY + 1.0), WIDEST_WORD, affixes);
    let is_sign = token.kind == TokenKind::Punctuation && token.readings.len() == 1;
    column.chip(
        ui,
        &if is_sign { reading.pos.clone() } else { tag(reading) },
        palette.part_of_speech(&reading.pos),
    );
    if lines.gloss {
        let width = column.size().x.max(NARROWEST_GLOSS);
        column.text(
            ui,
            reading.gloss.split([',', ';']).next().unwrap_or_default(),
            &plain(size::CAPTION),
            width,
        );
    }

    let (language, color) = language_label(palette, stages.looks, token);
    let footer = match token.readings.len() - 1 {
        0 => language.to_owned(),
        others => format!("{language}  +{others}"),
    };
    column.marked(ui, &footer, &small, WIDEST_WORD, vec![Mark::new(0..language.len()).color(color)]);
    if lines.all_readings {
        column.text(ui, &short_features(&reading.features), &small, WIDEST_WORD);
        for other in token.readings.iter().filter(|other| !std::ptr::eq(*other, reading)).take(READINGS - 1) {
            column.text(ui, &other.lemma, &look.style(size::BODY + 1.0), WIDEST_WORD);
            column.chip(ui, &tag(other), palette.part_of_speech(&other.pos));
            column.text(ui, &short_features(&other.features), &small, WIDEST_WORD);
        }
    }
    column
}

fn tag(reading: &ReadingTrace) -> String {
    format!("{} {:.0}%", reading.pos, 100.0 * reading.confidence)
}

/// A reading's pieces with the affixes greyed, or its lemma if it is in one piece.
fn morphemes(reading: &ReadingTrace, affix_color: Color32) -> (String, Vec<Mark>) {
    if reading.morphs.len() < 2 {
        return (reading.lemma.clone(), vec![Mark::new(0..reading.lemma.len()).color(affix_color)]);
    }
    let (mut text, mut stems) = (String::new(), Vec::new());
    for morph in &reading.morphs {
        text += if text.is_empty() { "" } else { "\u{2009}·\u{2009}" };
        stems.extend((morph.slot == "stem").then_some(text.len()..text.len() + morph.form.len()));
        text += &morph.form;
    }
    let stem = stems.pop().unwrap_or(0..text.len());
    let affixes = [0..stem.start, stem.end..text.len()].map(|range| Mark::new(range).color(affix_color));
    (text, affixes.into())
}

fn readings_ui(ui: &mut Ui, stages: &Stages, index: usize) {
    ui.set_max_width(ui.spacing().tooltip_width);
    let (palette, token) = (palette(ui), &stages.trace.tokens[index]);
    let used = stages.reading(index);
    let others = token.readings.iter().filter(|other| !std::ptr::eq(*other, used));
    ui.spacing_mut().item_spacing.y = 1.0;
    for (rank, reading) in [used].into_iter().chain(others).take(READINGS).enumerate() {
        if rank == 1 {
            ui.separator();
        }
        ui.horizontal(|ui| {
            ui.add(Label::new(&reading.lemma, &stages.looks.source.style(size::LISTED)));
            chip_ui(ui, &tag(reading), palette.part_of_speech(&reading.pos));
            ui.add(Label::new(&reading.gloss, &plain(size::BODY)));
            if rank > 0 {
                weak_ui(ui, &short_features(&reading.features));
            }
        });
        if rank > 0 {
            continue;
        }
        let morphs = reading.morphs.iter().map(|morph| format!("{} {}", isolate(&morph.form), morph.slot));
        let rules = reading
            .rules
            .iter()
            .map(|rule| format!("Rule {}, {}", isolate(&rule.name), short_location(&rule.location)));
        let morphs = morphs.filter(|_| reading.morphs.len() > 1).collect::<Vec<_>>().join("  +  ");
        let lines = [morphs, reading.features.replace('|', "  "), origin(reading.origin).to_owned()];
        for line in lines.into_iter().chain(rules).filter(|line| !line.is_empty()) {
            prose_ui(ui, &line, palette.weak);
        }
    }
    if token.readings.len() > READINGS {
        weak_ui(ui, &format!("and {} less likely", token.readings.len() - READINGS));
    }
}

/// Why a word has no dictionary entry behind it.
pub fn origin(origin: Origin) -> &'static str {
    match origin {
        Origin::Borrowed => "A stem of the target language with affixes of the source language",
        Origin::Standard | Origin::Kept => "Already a word of the target language",
        Origin::Guessed => "Its stem is guessed. Click to add an entry",
        Origin::Unknown => "Unknown, and copied. Click to add an entry",
        Origin::Foreign => "A foreign word, copied",
        Origin::Inserted => "Inserted by a rule",
        Origin::Confirmed => "Learned from the segments that you confirmed",
        _ => "",
    }
}
