//! What an edit changed, and the way back.

use egui::{Button, Frame, Margin, Ui, vec2};

use super::cards::{cards_ui, diff_ui, line_ui};
use crate::eval::impact::{Change, Impact, Kind, Shift};
use crate::gui::keys::Command;
use crate::gui::look::{counted, grouped, plain};
use crate::gui::notices::{Notices, sentence};
use crate::gui::panels::Shell;
use crate::gui::session::{Report, Reversal, Session};
use crate::gui::text::Label;
use crate::gui::theme::{self, PADDING, palette, size};
use crate::gui::widgets::{
    caption, chip_ui, empty_ui, name, paint_bar, prose_ui, strip_ui, tool, trailing_ui,
};

/// How far back the user has gone. A new edit brings them to the latest again.
#[derive(Default)]
pub struct Browsed {
    latest: usize,
    steps_back: usize,
}

/// Such as "This edit changes 14 of 812 segments and 2 of 150 tests: 11 better, 3 worse".
pub fn tally(impact: &Impact) -> String {
    if impact.changes.is_empty() {
        return "This edit changes no segment or test".into();
    }
    let kinds = [
        (Kind::Segment, counted(impact.segments, "segment", "segments")),
        (Kind::Test, counted(impact.tests, "test", "tests")),
    ];
    let changed =
        kinds.iter().map(|(kind, all)| (impact.count(|it| it.case.kind == *kind), format!("of {all}")));
    let judged = [(Shift::Better, "better"), (Shift::Worse, "worse")]
        .map(|(shift, word)| (impact.count(|change| change.shift == shift), word.to_owned()));
    let list = |counts: &[(usize, String)], separator: &str| {
        let named = counts.iter().filter(|(count, _)| *count > 0);
        named.map(|(count, words)| format!("{} {words}", grouped(*count))).collect::<Vec<_>>().join(separator)
    };
    let (changed, judged) = (list(&changed.collect::<Vec<_>>(), " and "), list(&judged, ", "));
    format!("This edit changes {changed}{}{judged}", if judged.is_empty() { "" } else { ": " })
}

/// The latest edit in two lines, under whatever the side panel shows.
pub fn impact_strip_ui(ui: &mut Ui, shell: &mut Shell, session: &mut Session) {
    Frame::new().inner_margin(Margin::symmetric(PADDING, 6)).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.set_min_height(30.0);
            trailing_ui(ui, |ui| {
                if let Some(latest) = session.impacts.reports().last().cloned() {
                    reverse_ui(ui, session, &latest, shell.notices);
                }
                shell.button_ui(ui, tool("Show"), Command::ShowImpact);
                ui.vertical(|ui| {
                    outcome_ui(
                        ui,
                        session,
                        session.impacts.reports().last().map(AsRef::as_ref),
                        size::CAPTION,
                    )
                });
            });
        });
    });
}

pub fn impact_ui(ui: &mut Ui, session: &mut Session, browsed: &mut Browsed, notices: &mut Notices) {
    let reports = session.impacts.reports();
    let Some(latest) = reports.last().map(|report| report.number) else {
        let idle =
            "Edit an entry, a rule or a paradigm, here or in another program, to see all that it changes.";
        return empty_ui(ui, if session.impacts.is_measuring() { "Measuring the edit…" } else { idle });
    };
    if browsed.latest != latest {
        *browsed = Browsed { latest, steps_back: 0 };
    }
    let place = (reports.len() - 1).saturating_sub(browsed.steps_back);
    let (report, is_latest) = (reports[place].clone(), browsed.steps_back == 0);
    strip_ui(ui, 28.0, |ui| {
        if ui.add_enabled(place > 0, tool("Earlier")).clicked() {
            browsed.steps_back += 1;
        }
        if ui.add_enabled(!is_latest, tool("Later")).clicked() {
            browsed.steps_back -= 1;
        }
        ui.label(caption(format!("Edit {} of {latest}", report.number)));
        trailing_ui(ui, |ui| reverse_ui(ui, session, &report, notices));
    });
    theme::padded().show(ui, |ui| {
        if !session.impacts.is_measuring() {
            prose_ui(ui, &sentence(&report.summary), palette(ui).weak);
        }
        outcome_ui(ui, session, Some(&report), size::BODY);
    });
    let changes = &report.impact.changes;
    let count = if session.impacts.is_measuring() { 0 } else { changes.len() };
    cards_ui(ui, ("changes", report.number), count, |ui, index| {
        change_ui(ui, session, &report, &changes[index])
    });
}

fn outcome_ui(ui: &mut Ui, session: &Session, report: Option<&Report>, size: f32) {
    let palette = palette(ui);
    if session.impacts.is_measuring() {
        ui.weak("Measuring the edit…");
        let (_, track) = ui.allocate_space(vec2(ui.available_width(), 6.0));
        paint_bar(ui, track, session.impacts.progress(), palette.accent);
    } else if let Some(Report { impact, .. }) = report {
        let is_worse = impact.changes.first().is_some_and(|change| change.shift == Shift::Worse);
        let style = plain(size).color(if is_worse { palette.error } else { palette.text });
        ui.add(Label::new(&tally(impact), &style).wrap());
    }
}

fn reverse_ui(ui: &mut Ui, session: &mut Session, report: &Report, notices: &mut Notices) {
    let Some(reversal) = &report.reversal else { return };
    let title = if matches!(reversal, Reversal::Undo(_)) { "Undo edit" } else { "Redo edit" };
    if ui.add_enabled(!session.impacts.is_measuring(), tool(title)).clicked() {
        session.reverse(reversal, notices);
    }
}

fn change_ui(ui: &mut Ui, session: &mut Session, report: &Report, change: &Change) {
    let (palette, Change { case, before, after, .. }) = (palette(ui), change);
    let (verdict, color) = match change.shift {
        Shift::Worse => ("worse", palette.error),
        Shift::Better => ("better", palette.good),
        Shift::Level => ("level", palette.weak),
        Shift::Unjudged => ("changed", palette.accent),
    };
    ui.horizontal(|ui| {
        chip_ui(ui, verdict, color);
        match case.kind {
            Kind::Segment => segment_link_ui(ui, session, report, case.index),
            Kind::Test => drop(ui.label(caption("test"))),
        }
        if let Some([before, after]) = change.scores {
            trailing_ui(ui, |ui| ui.label(caption(format!("chrF++ {before:.0} → {after:.0}"))));
        }
    });
    let looks = &session.looks;
    line_ui(ui, "Source", &case.source, &looks.source, &[]);
    diff_ui(ui, [("Before", before, palette.weak), ("After", after, color)], &looks.target);
    if let Some(reference) =
        case.reference.as_ref().filter(|&reference| reference != before && reference != after)
    {
        line_ui(ui, "Wanted", reference, &looks.target, &[]);
    }
}

fn segment_link_ui(ui: &mut Ui, session: &mut Session, report: &Report, old_place: usize) {
    let id = report.segments[old_place];
    let Some(place) = session.project().segments().iter().position(|segment| segment.id() == id) else {
        ui.label(caption("a deleted segment"));
        return;
    };
    let title = format!("segment {}", session.number(place));
    let link = ui.add(Button::new(caption(&title).color(palette(ui).accent)).frame(false));
    name(&link, egui::accesskit::Role::Button, &format!("Go to {title}"));
    if link.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
        session.go_to(place);
    }
}
