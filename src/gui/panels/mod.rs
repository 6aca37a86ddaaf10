//! The panels, a file each, and where they lie.

mod analysis;
mod banners;
mod candidates;
mod chosen_word;
mod clauses;
mod comparison;
mod dictionary;
mod document;
mod fired;
mod inspector;
mod learned;
mod memory;
mod menu;
mod middle;
mod near_misses;
mod notation;
mod offers;
mod problems;
mod segments;
mod source;
mod stages;
mod status;
mod testing;
mod training;
mod transfer;
mod translation;
mod tree;
mod trial;
mod why_not;

use egui::{CentralPanel, Event, Id, Key, Panel, Ui};

use self::comparison::Comparison;
use self::dictionary::DictionaryPanel;
pub use self::document::number_editor;
pub use self::testing::TestsView;
use super::keys::{Command, Keys};
use super::notices::Notices;
use super::phonetic::Phonetic;
use super::session::Session;
use super::settings::{Settings, View};
use super::spotlight::{Spotlight, Stages};
use super::theme::{HEADER_HEIGHT, palette, surface};
use super::training::Trainer;
use super::widgets::{SideSize, empty_ui, primary, side_panel_ui, split_ui, strip_ui, tab_ui};
use crate::project::SegmentId;

const SIDE: SideSize = SideSize { name: "side", share: 0.235, least: 310.0 };
const WIDE_SIDE: SideSize = SideSize { name: "wide side", share: 0.3, least: 350.0 };
const SEGMENTS: SideSize = SideSize { name: "segments", share: 0.175, least: 150.0 };

/// What any panel may use besides the session.
pub struct Shell<'a> {
    pub keys: &'a Keys,
    pub settings: &'a mut Settings,
    pub notices: &'a mut Notices,
    pub trainer: &'a mut Trainer,
    /// Run when the frame is drawn.
    pub commands: Vec<Command>,
    pub chosen_pair: Option<String>,
}

impl Shell<'_> {
    /// A button that runs a command, and gives its name and key in a tooltip.
    fn button_ui(&mut self, ui: &mut Ui, button: egui::Button, command: Command) {
        let hint = format!("{}   {}", command.caption(), self.keys.describe(ui, command));
        self.commands.extend(ui.add(button).on_hover_text(hint.trim_end()).clicked().then_some(command));
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum SideTab {
    #[default]
    Dictionary,
    Rules,
    Forms,
    Memory,
    Tests,
    Problems,
}

impl SideTab {
    fn is_wide(self) -> bool {
        matches!(self, Self::Rules | Self::Forms)
    }
}

/// The text that is selected in the two editors.
#[derive(Default)]
pub struct Selections {
    source: String,
    source_tokens: std::ops::Range<usize>,
    translation: String,
    /// Where the caret is in the source, once the user has put it there, and in which segment.
    source_caret: Option<(SegmentId, usize)>,
}

impl Selections {
    /// The selection of the editor that has the keyboard.
    pub fn of(&self, focused: Option<Id>) -> &str {
        match focused {
            Some(id) if id == source_editor() => &self.source,
            Some(id) if id == translation_editor() => &self.translation,
            _ => "",
        }
    }

    /// The caret in the open segment's source, if there is text on both sides of it.
    pub fn source_caret(&self, session: &Session) -> Option<usize> {
        let ((id, caret), segment) = (self.source_caret?, session.segment());
        (id == segment.id() && (1..segment.source.len()).contains(&caret)).then_some(caret)
    }
}

/// What the panels remember between frames.
#[derive(Default)]
pub struct Workbench {
    pub side_tab: SideTab,
    pub dictionary: DictionaryPanel,
    pub notation: notation::NotationPanel,
    pub comparison: Comparison,
    pub tests: testing::TestsPanel,
    pub selections: Selections,
    pub inspector: inspector::Inspector,
    pub document: document::DocumentView,
    pub field: translation::TranslationField,
    pub memory: memory::MemoryPanel,
    phonetic: Phonetic,
    /// The view of the last frame.
    view: View,
    /// An editor that is to have the keyboard once it is shown.
    pub focus_next: Option<Id>,
    spotlight: Spotlight,
    /// What the analyses would need to be seen whole.
    analysis_height: f32,
    /// The side panel's width under the tabs that leave it narrow.
    narrow_side: f32,
    /// Whether a dialog or Escape took the keyboard in the last frame.
    lost_keyboard: bool,
    /// The segment that the list last scrolled to.
    revealed: Option<SegmentId>,
}

impl Workbench {
    pub fn is_editor_busy(&self) -> bool {
        self.field.is_busy() || self.memory.is_busy() || self.phonetic.is_busy()
    }

    /// In a document, the keyboard goes back to the translation whenever nothing else wants it.
    fn keep_keyboard(&mut self, ui: &Ui) {
        let (is_held, is_covered) = ui.memory(|it| (it.focused().is_some(), it.top_modal_layer().is_some()));
        let is_typing = |event: &Event| matches!(event, Event::Text(_) | Event::Paste(_));
        let (types, escapes) = ui.input(|it| (it.events.iter().any(is_typing), it.key_pressed(Key::Escape)));
        let was_lost = std::mem::replace(&mut self.lost_keyboard, is_covered || escapes);
        if self.view == View::Document && !is_held && !is_covered && (was_lost || types) {
            self.focus_next.get_or_insert(translation_editor());
        }
    }

    /// Each view comes with the side tab that suits it, and the keyboard in the translation.
    fn enter(&mut self, view: View) {
        if std::mem::replace(&mut self.view, view) != view {
            self.side_tab = if view == View::Document { SideTab::Memory } else { SideTab::Dictionary };
            self.focus_next.get_or_insert(translation_editor());
            self.document.follow();
            self.comparison.rest();
        }
    }
}

pub fn source_editor() -> Id {
    Id::unique("source editor")
}

pub fn translation_editor() -> Id {
    Id::unique("translation editor")
}

pub fn window_ui(
    ui: &mut Ui,
    shell: &mut Shell,
    mut session: Option<&mut Session>,
    bench: &mut Workbench,
    is_opening: bool,
) {
    let chrome = surface(palette(ui).chrome);
    Panel::top("menu").frame(chrome).show(ui, |ui| menu::menu_ui(ui, shell, session.as_deref()));
    Panel::bottom("status").frame(chrome).show(ui, |ui| status::status_ui(ui, shell, session.as_deref()));
    training::training_ui(ui, shell);
    banners::banners_ui(ui, shell, session.as_deref_mut());
    let Some(session) = session else {
        CentralPanel::no_frame().frame(chrome).show(ui, |ui| no_project_ui(ui, shell, is_opening));
        return;
    };
    bench.enter(shell.settings.view);
    bench.keep_keyboard(ui);
    bench.focus_next.take().inspect(|&id| ui.memory_mut(|memory| memory.request_focus(id)));
    bench.phonetic.begin_frame(ui, session, &mut shell.settings.types_phonetically, shell.notices);
    bench.memory.begin_frame(ui, session, shell.notices);
    bench.tests.collect(shell.notices);
    session.impacts.is_wanted = shell.settings.show_dictionary
        && !matches!(bench.side_tab, SideTab::Dictionary | SideTab::Memory | SideTab::Problems);
    let (mut show_segments, mut show_dictionary) =
        (shell.settings.show_segments, shell.settings.show_dictionary);
    let side = if bench.side_tab.is_wide() { WIDE_SIDE } else { SIDE };
    side_panel_ui(ui, Panel::right(side.name).frame(chrome), side, &mut show_dictionary, |ui| {
        side_ui(ui, shell, session, bench)
    });
    if bench.view == View::Workbench {
        side_panel_ui(ui, Panel::left(SEGMENTS.name).frame(chrome), SEGMENTS, &mut show_segments, |ui| {
            segments::segments_ui(ui, shell, session, &mut bench.revealed)
        });
    }
    (shell.settings.show_segments, shell.settings.show_dictionary) = (show_segments, show_dictionary);
    offers::offers_ui(ui, shell, session);
    CentralPanel::no_frame().frame(surface(palette(ui).page)).show(ui, |ui| match bench.view {
        View::Workbench => stages::segment_ui(ui, shell, session, bench),
        View::Document => document::document_ui(ui, shell, session, bench),
    });
    bench.phonetic.end_frame(ui, session);
    if bench.dictionary.end_frame(ui, session, shell.notices)
        | bench.notation.end_frame(ui, session, shell.notices)
    {
        ui.request_repaint();
    }
}

fn no_project_ui(ui: &mut Ui, shell: &mut Shell, is_opening: bool) {
    ui.add_space(ui.available_height() * 0.3);
    empty_ui(ui, if is_opening { "Opening the project…" } else { "No project is open." });
    if !is_opening {
        ui.vertical_centered(|ui| {
            shell.button_ui(ui, primary(ui, "Open a project"), Command::OpenProject);
            shell.button_ui(ui, egui::Button::new("Make a new one"), Command::NewProject);
        });
    }
}

fn side_ui(ui: &mut Ui, shell: &mut Shell, session: &mut Session, bench: &mut Workbench) {
    let problems = match session.translator().pair().diagnostics.len() {
        0 => "Problems".to_owned(),
        count => format!("Problems ({count})"),
    };
    let memory = match bench.memory.count() {
        0 => "Memory".to_owned(),
        count => format!("Memory ({count})"),
    };
    let shows_impact = bench.side_tab == SideTab::Tests && bench.tests.view == TestsView::Impact;
    if !shows_impact && session.impacts.has_edits() {
        Panel::bottom("impact")
            .frame(surface(palette(ui).page))
            .show(ui, |ui| testing::impact_strip_ui(ui, shell, session));
    } else {
        ui.skip_ahead_auto_ids(1);
    }
    strip_ui(ui, HEADER_HEIGHT, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        // The tabs stay under the pointer when one of them widens the panel.
        if !bench.side_tab.is_wide() {
            bench.narrow_side = ui.available_width();
        } else if bench.narrow_side > 0.0 {
            ui.add_space((ui.available_width() - bench.narrow_side).max(0.0));
        }
        for (tab, title) in [
            (SideTab::Dictionary, "Dictionary"),
            (SideTab::Memory, &memory),
            (SideTab::Rules, "Rules"),
            (SideTab::Forms, "Forms"),
            (SideTab::Tests, "Tests"),
            (SideTab::Problems, &problems),
        ] {
            // There is no room for all. The others appear when a command opens them.
            let suits =
                tab == SideTab::Dictionary || (tab == SideTab::Memory) == (bench.view == View::Document);
            if (suits || bench.side_tab == tab) && tab_ui(ui, title, bench.side_tab == tab).clicked() {
                bench.side_tab = tab;
            }
        }
    });
    match bench.side_tab {
        SideTab::Dictionary => bench.dictionary.dictionary_ui(ui, shell, session),
        tab @ (SideTab::Rules | SideTab::Forms) => {
            bench.notation.notation_ui(ui, shell, session, tab, bench.selections.source_tokens.clone())
        }
        SideTab::Memory if bench.view == View::Document => suggestions_ui(ui, shell, session, bench),
        SideTab::Memory => bench.memory.memory_ui(ui, shell, session),
        SideTab::Tests => bench.tests.tests_ui(ui, shell, session),
        SideTab::Problems => problems::problems_ui(ui, session),
    }
}

/// The memory over the candidates, which the document view has no other place for.
fn suggestions_ui(ui: &mut Ui, shell: &mut Shell, session: &mut Session, bench: &mut Workbench) {
    let [upper, lower] = &mut split_ui(ui, "suggestions", 0.52 * ui.available_height());
    bench.memory.memory_ui(upper, shell, session);
    let (Some(traced), chosen) = (session.engine.traced().cloned(), session.engine.chosen) else { return };
    let (trace, looks, spotlight) = (&traced.trace, &session.looks, &mut Spotlight::default());
    let stages = &mut Stages { trace, candidate: &trace.candidates[chosen], looks, spotlight };
    if let Some(rank) = candidates::candidates_ui(lower, stages, chosen, shell.keys, &mut shell.commands) {
        session.engine.chosen = rank;
    }
}
