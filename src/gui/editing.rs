//! What each command of post-editing does.

use egui::Context;

use super::app::App;
use super::dialogs::{Dialog, Errand, Purpose, ReportDialog};
use super::keys::Command;
use super::panels::{SideTab, number_editor, source_editor, translation_editor};
use super::session::{Output, Session};
use super::settings::View;
use crate::project::Attachment;

impl Command {
    fn errand(self) -> Option<Errand> {
        Some(match self {
            Self::Import => Errand::OpenDocument,
            Self::LoadAgain => Errand::LoadAgain,
            Self::Export => Errand::Export(Output::Finished),
            Self::SendToReviser => Errand::Export(Output::ForReviser),
            Self::TakeRevision => Errand::TakeRevision,
            Self::ImportMemory => Errand::ImportMemory,
            Self::ExportMemory => Errand::ExportMemory,
            Self::AttachMemory => Errand::Attach(Attachment::Memory),
            Self::AttachGlossary => Errand::Attach(Attachment::Glossary),
            _ => return None,
        })
    }
}

impl App {
    /// Returns false for a command that is not one of these.
    pub(super) fn run_in_editor(&mut self, ctx: &Context, command: Command) -> bool {
        if let Some(errand) = command.errand() {
            self.ask_for_path(Purpose::Errand(errand));
            return true;
        }
        let Some(session) = &mut self.session else { return false };
        let (bench, settings, notices) = (&mut self.workbench, &mut self.settings, &mut self.notices);
        let focus = |id| ctx.memory_mut(|memory| memory.request_focus(id));
        let mut unless = |is_done: bool, why: &str| notices.news = if is_done { "" } else { why }.into();
        let selected = bench.selections.of(ctx.memory(|memory| memory.focused())).to_owned();
        match command {
            Command::SwitchView => {
                settings.view =
                    if settings.view == View::Document { View::Workbench } else { View::Document };
            }
            Command::Find | Command::Replace => {
                settings.view = View::Document;
                bench.document.finder.open(&selected, command == Command::Replace);
            }
            Command::GoToSegment => {
                settings.view = View::Document;
                bench.focus_next = Some(number_editor());
            }
            Command::NextFailing => {
                unless(session.go_to_next(Session::is_failing), "No segment fails a check")
            }
            Command::MergeSegments => {
                unless(
                    session.merge_segments(),
                    "There is nothing to merge with: the next segment is in another paragraph",
                );
            }
            Command::SplitAtCaret => {
                let is_split =
                    bench.selections.source_caret(session).is_some_and(|caret| session.split_at(caret));
                unless(
                    is_split,
                    "Put the caret between two words of the source. XLIFF and PO segments cannot be split",
                );
                focus(if is_split { translation_editor() } else { source_editor() });
            }
            Command::EditNote => {
                bench.field.edit_note();
                bench.document.follow();
            }
            Command::InsertTag => {
                unless(bench.field.insert_missing_tag(session), "No tag is missing");
                focus(translation_editor());
            }
            Command::ShowAlternatives => {
                bench.field.show_alternatives(ctx, session);
                focus(translation_editor());
            }
            Command::TakeMatch(rank) => bench.memory.take_match(session, usize::from(rank).wrapping_sub(1)),
            Command::KeepCorrection => session.keep_correction(0),
            Command::ToggleCompletion => settings.completes ^= true,
            Command::TogglePhonetic => {
                settings.types_phonetically ^= true;
                if !ctx.output(|output| output.ime.is_some()) {
                    focus(translation_editor());
                }
            }
            Command::Undo => session.undo(notices),
            Command::Redo => session.redo(notices),
            Command::SearchMemory => {
                (settings.show_dictionary, bench.side_tab) = (true, SideTab::Memory);
                bench.memory.search(&selected);
            }
            Command::ShowMemories => self.dialog = Some(Dialog::Memories),
            Command::RemoveDocument => self.dialog = Some(Dialog::RemoveDocument),
            Command::ShowReport => self.dialog = Some(Dialog::Report(ReportDialog::new(ctx, session).into())),
            _ => return false,
        }
        true
    }
}
