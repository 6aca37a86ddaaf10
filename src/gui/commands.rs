//! What each command does.

use egui::Context;

use super::app::{App, Exit, ZOOM_RANGE};
use super::dialogs::{Dialog, NewPairForm, PathDialog, Purpose};
use super::keys::Command;
use super::panels::{SideTab, TestsView, source_editor, translation_editor};
use super::session::{Destination, Session, Task};
use super::settings::{Appearance, View};

const ZOOM_STEP: f32 = 0.1;

impl Command {
    pub(super) fn is_available(self, session: Option<&Session>) -> bool {
        use Command::*;
        match (self, session) {
            (
                NewProject | OpenProject | Quit | ToggleTheme | ZoomIn | ZoomOut | ZoomReset | ShowKeys
                | About,
                _,
            ) => true,
            (NewPair, _) => true,
            (_, None) => false,
            (MakeTest, Some(session)) => session.can_make_test(),
            (UndoEntry, Some(session)) => session.can_undo_edit(),
            (RedoEntry, Some(session)) => session.can_redo_edit(),
            (RestoreSegment, Some(session)) => session.can_restore_segment(),
            (ResetTranslation, Some(session)) => session.segment().translation.is_some(),
            (Undo, Some(session)) => session.can_undo(),
            (Redo, Some(session)) => session.can_redo(),
            (LoadAgain | RemoveDocument, Some(session)) => session.document().is_some(),
            (DeleteSegment, Some(session)) => session.document().is_none(),
            (KeepCorrection, Some(session)) => !session.corrections().is_empty(),
            (SplitSegment, Some(session)) => {
                session.document().is_none()
                    && session.traced().is_some_and(|traced| traced.trace.sentences.len() > 1)
            }
            (Export | ExportEntries | SendToReviser | ExportMemory, Some(session)) => !session.is_exporting(),
            _ => true,
        }
    }

    /// Whether it acts on what the engine gives, and so must wait for the last keystroke or edit to get there.
    fn needs_the_engine(self) -> bool {
        use Command::*;
        matches!(
            self,
            Confirm
                | ConfirmRepeats
                | MakeTest
                | TakeCandidate(_)
                | SplitSegment
                | MergeSegments
                | Undo
                | Redo
                | UndoEntry
                | RedoEntry
        )
    }
}

impl App {
    pub(super) fn run_commands(&mut self, ctx: &Context) {
        while let Some(&command) = self.commands.front() {
            let must_wait = |session: &Session| {
                (command.needs_the_engine() && session.is_translating())
                    || (matches!(command, Command::MergeSegments | Command::SplitAtCaret)
                        && session.awaits_original())
            };
            if self.session.as_ref().is_some_and(must_wait) {
                return;
            }
            self.commands.pop_front();
            if command.is_available(self.session.as_ref()) {
                self.run(ctx, command);
            }
            ctx.request_repaint();
        }
    }

    fn run(&mut self, ctx: &Context, command: Command) {
        let settings = &mut self.settings;
        let mut zoom_to = |zoom: f32| {
            settings.zoom =
                ((zoom / ZOOM_STEP).round() * ZOOM_STEP).clamp(*ZOOM_RANGE.start(), *ZOOM_RANGE.end());
            ctx.set_zoom_factor(settings.zoom);
        };
        match command {
            Command::ZoomIn => zoom_to(ctx.zoom_factor() + ZOOM_STEP),
            Command::ZoomOut => zoom_to(ctx.zoom_factor() - ZOOM_STEP),
            Command::ZoomReset => zoom_to(1.0),
            Command::ToggleTheme => {
                settings.appearance =
                    if ctx.theme() == egui::Theme::Dark { Appearance::Light } else { Appearance::Dark };
                ctx.set_theme(settings.appearance);
            }
            Command::ToggleSegments => settings.show_segments ^= true,
            Command::ToggleCandidates => settings.show_candidates ^= true,
            Command::ToggleDictionary => settings.show_dictionary ^= true,
            Command::ToggleComparison => {
                settings.show_comparison = !settings.show_comparison || settings.view == View::Document;
                settings.view = View::Workbench;
            }
            Command::Train if !self.trainer.is_running() => self.dialog = Some(Dialog::Train),
            Command::NewProject => self.ask_for_path(Purpose::New),
            Command::OpenProject => self.ask_for_path(Purpose::Open),
            Command::SaveAs => self.ask_for_path(Purpose::SaveAs),
            Command::ImportEntries => self.ask_for_path(Purpose::ImportEntries),
            Command::ExportEntries => self.ask_for_path(Purpose::ExportEntries),
            Command::NewPair => {
                let form = NewPairForm::new(&self.data, self.session.as_ref(), &self.home);
                self.dialog = Some(Dialog::NewPair(form.into()));
            }
            Command::ShowKeys => self.dialog = Some(Dialog::Keys),
            Command::About => self.dialog = Some(Dialog::About),
            Command::Quit => self.exit = Some(Exit::Quit),
            _ if self.run_in_editor(ctx, command) => {}
            _ => self.run_in_session(ctx, command),
        }
    }

    pub(super) fn ask_for_path(&mut self, purpose: Purpose) {
        self.dialog = Some(Dialog::Path(PathDialog::new(purpose, self.session.as_ref(), &self.home)));
    }

    fn run_in_session(&mut self, ctx: &Context, command: Command) {
        let Some(session) = &mut self.session else { return };
        let focus = |id| ctx.memory_mut(|memory| memory.request_focus(id));
        let mut show = |tab| (self.settings.show_dictionary, self.workbench.side_tab) = (true, tab);
        match command {
            Command::Confirm | Command::ConfirmRepeats => {
                session.confirm(command == Command::ConfirmRepeats);
                focus(translation_editor());
            }
            Command::NextSegment => session.step(true),
            Command::PreviousSegment => session.step(false),
            Command::NextUnconfirmed if !session.go_to_unconfirmed() => {
                self.notices.news = "Every segment is confirmed".into()
            }
            Command::AddSegment => {
                session.add_segment();
                focus(source_editor());
            }
            Command::SplitSegment => session.split_segment(),
            Command::DeleteSegment => {
                self.notices.news = format!(
                    "Deleted segment {}. The Segment menu restores it",
                    session.number(session.current())
                );
                session.delete_segment();
            }
            Command::RestoreSegment => session.restore_segment(),
            Command::CopySource => session.set_translation(Some(session.segment().source.clone())),
            Command::ResetTranslation => session.set_translation(None),
            Command::TakeCandidate(rank) => session.take_candidate(usize::from(rank).wrapping_sub(1)),
            Command::SearchDictionary => {
                show(SideTab::Dictionary);
                self.workbench.dictionary.focus_search();
            }
            Command::AddEntry => {
                show(SideTab::Dictionary);
                self.workbench.dictionary.add_entry(session, &self.workbench.selections);
            }
            Command::ShowUnknownWords => {
                show(SideTab::Dictionary);
                self.workbench.dictionary.show_unknown_words();
            }
            Command::ShowProblems => show(SideTab::Problems),
            Command::MakeTest => session.make_test(),
            Command::ShowTests | Command::ShowImpact => {
                show(SideTab::Tests);
                let is_impact = command == Command::ShowImpact;
                self.workbench.tests.view = if is_impact { TestsView::Impact } else { TestsView::Results };
            }
            Command::UndoEntry => session.undo_edit(),
            Command::RedoEntry => session.redo_edit(),
            Command::Save => {
                self.workbench.dictionary.keep_changes(session);
                self.workbench.notation.keep_changes(session);
                session.ask(Task::Save);
            }
            Command::Reload => {
                self.exit = Some(Exit::To(Destination::Existing(session.project().folder().into())))
            }
            _ => {}
        }
    }
}
