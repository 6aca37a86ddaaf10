//! The menu bar, and the choice of pair and strategy.

use egui::{Button, MenuBar, Ui};

use super::Shell;
use crate::gui::keys::Command::{self, *};
use crate::gui::session::Session;
use crate::gui::settings::View;
use crate::gui::widgets::{choice_ui, strip_ui, tab_ui, trailing_ui, weak_ui};
use crate::pipeline::Strategy;

const MENUS: [(&str, &[&[Command]]); 8] = [
    (
        "File",
        &[
            &[NewProject, NewPair, OpenProject],
            &[Save, SaveAs],
            &[Import, LoadAgain, RemoveDocument],
            &[Export, SendToReviser, TakeRevision, ShowReport],
            &[Quit],
        ],
    ),
    (
        "Edit",
        &[
            &[Undo, Redo],
            &[Find, Replace],
            &[InsertTag, ShowAlternatives],
            &[ToggleCompletion, TogglePhonetic],
        ],
    ),
    (
        "Segment",
        &[
            &[Confirm, ConfirmRepeats, CopySource, ResetTranslation, EditNote],
            &[NextSegment, PreviousSegment, NextUnconfirmed, NextFailing, GoToSegment],
            &[MergeSegments, SplitAtCaret],
            &[AddSegment, SplitSegment, DeleteSegment, RestoreSegment],
        ],
    ),
    (
        "Lexicon",
        &[
            &[SearchDictionary, AddEntry, ShowUnknownWords],
            &[UndoEntry, RedoEntry],
            &[ImportEntries, ExportEntries],
            &[ShowProblems, Reload],
        ],
    ),
    (
        "Memory",
        &[&[SearchMemory, ShowMemories], &[ImportMemory, ExportMemory], &[AttachMemory, AttachGlossary]],
    ),
    (
        "View",
        &[
            &[SwitchView],
            &[ToggleSegments, ToggleCandidates, ToggleDictionary],
            &[ToggleTheme],
            &[ZoomIn, ZoomOut, ZoomReset],
        ],
    ),
    ("Tools", &[&[ToggleComparison, Train], &[MakeTest, ShowTests, ShowImpact]]),
    ("Help", &[&[ShowKeys, About]]),
];

pub fn menu_ui(ui: &mut Ui, shell: &mut Shell, session: Option<&Session>) {
    strip_ui(ui, 36.0, |ui| {
        let style = |style: &mut egui::Style| {
            egui::containers::menu::menu_style(style);
            style.spacing.button_padding.x = 8.0;
            style.spacing.item_spacing.x = 0.0;
        };
        let ordinary = ui.style().clone();
        MenuBar::new().style(style).ui(ui, |ui| {
            for (title, groups) in MENUS {
                ui.menu_button(title, |ui| items_ui(ui, shell, session, groups));
            }
            ui.set_style(ordinary);
            ui.add_space(20.0);
            if let Some(session) = session {
                let (open, pairs) = (session.project().pair(), &session.pairs);
                let titles = pairs.iter().map(|pair| pair.title.as_str());
                let title = pairs.iter().find(|pair| pair.name == open).map_or(open, |pair| &pair.title);
                let chosen =
                    choice_ui(ui, "Language pair", title, 0.0, titles).map(|index| &pairs[index].name);
                shell.chosen_pair = chosen.filter(|name| *name != open).cloned();
                strategy_ui(ui, shell, session.translator().strategies().collect());
                trailing_ui(ui, |ui| {
                    views_ui(ui, shell);
                    weak_ui(ui, &format!("Project {}", session.name())).on_hover_ui(|ui| {
                        ui.set_max_width(ui.spacing().tooltip_width);
                        weak_ui(ui, &session.project().folder().display().to_string());
                    })
                });
            }
        });
    });
}

fn strategy_ui(ui: &mut Ui, shell: &mut Shell, usable: Vec<Strategy>) {
    let (used, titles) =
        (&mut shell.settings.strategy, usable.iter().map(|it| it.title()).collect::<Vec<_>>());
    // One that was chosen for another pair may lack its models here.
    *used = usable.iter().copied().find(|strategy| strategy == used).unwrap_or_default();
    let choice = choice_ui(ui, "Strategy", &used.title(), 0.0, titles.iter().map(String::as_str));
    *used = choice.map_or(*used, |index| usable[index]);
    if shell.settings.view == View::Workbench {
        shell.button_ui(
            ui,
            Button::new("Compare").selected(shell.settings.show_comparison),
            ToggleComparison,
        );
    }
}

/// From the right.
fn views_ui(ui: &mut Ui, shell: &mut Shell) {
    let hint = format!("{}   {}", SwitchView.caption(), shell.keys.describe(ui, SwitchView));
    for (view, title) in [(View::Document, "Document"), (View::Workbench, "Workbench")] {
        if tab_ui(ui, title, shell.settings.view == view).on_hover_text(&hint).clicked() {
            shell.commands.extend((shell.settings.view != view).then_some(SwitchView));
        }
    }
}

pub fn items_ui(ui: &mut Ui, shell: &mut Shell, session: Option<&Session>, groups: &[&[Command]]) {
    ui.set_min_width(250.0);
    ui.spacing_mut().button_padding.x = 8.0;
    ui.spacing_mut().item_spacing.y = 1.0;
    for (index, group) in groups.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        for &command in *group {
            let verb = |is_shown| if is_shown { "Hide" } else { "Show" };
            let turn = |is_on| if is_on { "off" } else { "on" };
            let caption = match command {
                ToggleSegments => format!("{} segments", verb(shell.settings.show_segments)),
                ToggleCandidates => format!("{} candidates", verb(shell.settings.show_candidates)),
                ToggleDictionary => format!("{} dictionary", verb(shell.settings.show_dictionary)),
                ToggleCompletion => format!("Turn completion {}", turn(shell.settings.completes)),
                TogglePhonetic => format!("Turn phonetic typing {}", turn(shell.settings.types_phonetically)),
                _ => command.caption(),
            };
            let button = Button::new(caption).shortcut_text(shell.keys.describe(ui, command));
            let is_available =
                command.is_available(session) && !(command == Train && shell.trainer.is_running());
            shell.commands.extend(ui.add_enabled(is_available, button).clicked().then_some(command));
        }
    }
}
