//! Where the open segment's source, stages and translation lie in the workbench.

use egui::{Panel, Ui};

use super::{Shell, SideTab, Workbench, analysis, candidates, source, translation, trial};
use crate::gui::session::{Session, Task};
use crate::gui::spotlight::{Behind, Stages};
use crate::gui::theme::{palette, surface};
use crate::gui::widgets::{SideSize, side_panel_ui, split_ui};
use crate::pipeline::trace::{Candidate, Trace};

const CANDIDATES: SideSize = SideSize { name: "candidates", share: 0.31, least: 220.0 };

pub fn segment_ui(ui: &mut Ui, shell: &mut Shell, session: &mut Session, bench: &mut Workbench) {
    let (traced, looks, chosen) =
        (session.engine.traced().cloned(), session.looks.clone(), session.engine.chosen);
    let (no_trace, no_candidate) = (Trace::default(), Candidate::default());
    let trace = traced.as_ref().map_or(&no_trace, |traced| &traced.trace);
    let candidate = trace.candidates.get(chosen).unwrap_or(&no_candidate);
    let stages = &mut Stages { trace, candidate, looks: &looks, spotlight: &mut bench.spotlight };
    let (page, size) = (surface(palette(ui).page), ui.available_size());

    let editor_height = 0.17 * size.y;
    Panel::top("source").frame(page).show(ui, |ui| {
        source::source_ui(ui, shell, session, &mut bench.selections, stages, editor_height);
    });
    trial::trial_ui(ui, session, &mut bench.notation);
    Panel::bottom("translation").frame(page).show(ui, |ui| {
        bench.selections.translation = translation::translation_ui(
            ui,
            shell,
            session,
            &mut bench.field,
            bench.memory.count(),
            stages,
            editor_height,
        );
    });
    if shell.settings.show_comparison {
        Panel::bottom("comparison")
            .frame(page)
            .show(ui, |ui| bench.comparison.comparison_ui(ui, shell, session, editor_height));
    } else {
        bench.comparison.rest();
        ui.skip_ahead_auto_ids(1);
    }
    let height = ui.available_height();
    let mut show_candidates = shell.settings.show_candidates;
    side_panel_ui(ui, Panel::right(CANDIDATES.name).frame(page), CANDIDATES, &mut show_candidates, |ui| {
        let [list, scores] = &mut split_ui(ui, "scores", 0.56 * height);
        candidates::scores_ui(scores, stages, chosen);
        if let Some(rank) = candidates::candidates_ui(list, stages, chosen, shell.keys, &mut shell.commands) {
            session.engine.chosen = rank;
            ui.request_repaint();
        }
    });
    shell.settings.show_candidates = show_candidates;
    let [analysis, transfer] =
        &mut split_ui(ui, "stages", bench.analysis_height.max(0.24 * height).min(0.52 * height));
    let needed = analysis::analysis_ui(analysis, stages, session, shell.settings);
    if (std::mem::replace(&mut bench.analysis_height, needed) - needed).abs() > 0.5 {
        ui.request_repaint();
    }
    // The stages still show the option while its edit is under way, and a second click must not repeat it.
    if let Some(verdict) =
        bench.inspector.inspector_ui(transfer, stages, session).filter(|_| !session.is_editing_lexicons())
    {
        match verdict.edit(session.translator().pair()) {
            Ok(edit) => session.ask(Task::Edit(edit)),
            Err(problem) => shell.notices.error(format!("that cannot be an entry: {}", problem.message)),
        }
    }

    if let Some(click) = stages.spotlight.clicked.take() {
        bench.dictionary.open_word(session, stages, click.word, !click.is_in_editor);
        if !click.is_in_editor {
            (shell.settings.show_dictionary, bench.side_tab) = (true, SideTab::Dictionary);
        }
        ui.request_repaint();
    }
    if let Some(behind) = bench.spotlight.wanted.take() {
        let tab = match behind {
            Behind::Sense(sense) => {
                bench.dictionary.open_sense(session, &sense);
                Some(SideTab::Dictionary)
            }
            behind => bench.notation.go_to(ui, session, behind),
        };
        match tab {
            Some(tab) => (shell.settings.show_dictionary, bench.side_tab) = (true, tab),
            None => shell.notices.news = "That word does not inflect".into(),
        }
        ui.request_repaint();
    }
    bench.spotlight.end_frame(ui);
}
