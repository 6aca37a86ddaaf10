//! One change to all the selected entries, which one undo takes back.

use egui::Ui;

use super::fields::{AUTOMATIC, tags};
use super::list::{Found, List};
use crate::grammar::{Entry, EntryRow, Inventory, Pair, Status};
use crate::gui::job::Job;
use crate::gui::look::{counted, plain};
use crate::gui::notices::{Notices, sentence};
use crate::gui::session::{Edit, Session, Task, summary};
use crate::gui::text::Editor;
use crate::gui::theme::{self, palette, size};
use crate::gui::widgets::{callout_ui, choice_ui, header_ui, primary, prose_ui, tool, trailing_ui};
use crate::project::RowChange;

#[derive(Clone, Copy, Default, PartialEq)]
enum Action {
    #[default]
    SetPos,
    SetWeight,
    SetNote,
    SetFeatures,
    ReplaceInSource,
    ReplaceInTarget,
    Check,
    Uncheck,
    MakeYours,
    MakeSuggested,
    Revert,
    Delete,
}

const ACTIONS: [(Action, &str); 12] = [
    (Action::SetPos, "Set the part of speech"),
    (Action::SetWeight, "Set the weight"),
    (Action::SetNote, "Set the note"),
    (Action::SetFeatures, "Set the features"),
    (Action::ReplaceInSource, "Replace in the source"),
    (Action::ReplaceInTarget, "Replace in the target"),
    (Action::Check, "Mark as checked"),
    (Action::Uncheck, "Mark as not checked"),
    (Action::MakeYours, "Make them yours, so that they win"),
    (Action::MakeSuggested, "Let them compete by weight"),
    (Action::Revert, "Go back to the built-in entries"),
    (Action::Delete, "Delete them"),
];

#[derive(Clone, Default)]
struct Request {
    action: Action,
    value: String,
    replacement: String,
}

#[derive(Default)]
pub struct Bulk {
    request: Request,
    planning: Job<Result<Edit, String>>,
    refusal: String,
}

impl Bulk {
    pub fn is_busy(&self) -> bool {
        self.planning.is_running()
    }

    pub fn collect(&mut self, session: &mut Session, notices: &mut Notices) {
        match self.planning.finished() {
            Some(Ok(Ok(edit))) => session.ask(Task::Edit(edit)),
            Some(Ok(Err(refusal))) => self.refusal = refusal,
            Some(Err(panic)) => notices.error(panic),
            None => {}
        }
    }

    pub fn bulk_ui(&mut self, ui: &mut Ui, list: &mut List, session: &Session, user_name: &mut String) {
        let count = counted(list.selected_count(), "entry", "entries");
        if header_ui(ui, &format!("{count} selected"), "", |ui| ui.add(tool("Clear")).clicked()) {
            list.clear_selection();
            self.refusal.clear();
        }
        theme::padded().show(ui, |ui| {
            let is_submitted = self.request.request_ui(ui, session, user_name);
            if !self.refusal.is_empty() {
                callout_ui(ui, palette(ui).error, |ui| prose_ui(ui, &self.refusal, palette(ui).error));
            }
            // The list must show the entries as they are, or the undo would bring back older ones.
            let is_ready = !self.is_busy() && !list.is_busy() && !session.is_editing_lexicons();
            let apply =
                |ui: &mut Ui| ui.add_enabled(is_ready, primary(ui, &format!("Apply to {count}"))).clicked();
            let is_applied = ui.horizontal(|ui| trailing_ui(ui, apply)).inner || is_submitted && is_ready;
            if let Some(selection) = is_applied.then(|| list.selection()).flatten() {
                let mut request = self.request.clone();
                if request.action == Action::Check {
                    request.value.clone_from(user_name);
                }
                self.refusal.clear();
                self.planning.start(ui, move || request.edit(&selection));
            }
        });
    }
}

impl Request {
    /// Returns whether Enter was pressed.
    fn request_ui(&mut self, ui: &mut Ui, session: &Session, user_name: &mut String) -> bool {
        let shown = ACTIONS.iter().find(|(action, _)| *action == self.action).map_or("", |(_, title)| title);
        let titles = ACTIONS.iter().map(|(_, title)| *title);
        if let Some(index) = choice_ui(ui, "Change to make", shown, ui.available_width(), titles) {
            *self = Self { action: ACTIONS[index].0, ..Self::default() };
        }
        let field_ui = |ui: &mut Ui, text: &mut String, label, hint| {
            Editor::single_line(text, &plain(size::BODY + 1.0), label).hint(hint).show(ui).submitted
        };
        match self.action {
            Action::SetPos => {
                let tags = tags(session, AUTOMATIC);
                let shown = if self.value.is_empty() { tags[0] } else { &self.value };
                if let Some(index) =
                    choice_ui(ui, "New tag", shown, ui.available_width(), tags.iter().copied())
                {
                    self.value = if index == 0 { "" } else { tags[index] }.into();
                }
                false
            }
            Action::SetWeight => field_ui(ui, &mut self.value, "New value", "1"),
            Action::SetNote => field_ui(ui, &mut self.value, "New value", "no note"),
            Action::SetFeatures => field_ui(ui, &mut self.value, "New value", "such as Number=Plur"),
            Action::ReplaceInSource | Action::ReplaceInTarget => ui.columns_const(|[left, right]| {
                field_ui(left, &mut self.value, "Text to replace", "this")
                    | field_ui(right, &mut self.replacement, "Replacement", "with this")
            }),
            Action::Check => field_ui(ui, user_name, "Your name", "your name"),
            _ => false,
        }
    }

    /// Fails if any entry would be faulty, or if none would change.
    fn edit(&self, selection: &Found) -> Result<Edit, String> {
        match self.action {
            Action::Check if self.value.trim().is_empty() => return Err("Type your name".into()),
            Action::ReplaceInSource | Action::ReplaceInTarget if self.value.is_empty() => {
                return Err("Type the text to replace".into());
            }
            _ => {}
        }
        let pair = selection.translator.pair();
        let (mut inventory, mut changes, mut count) = (pair.inventory.clone(), Vec::new(), 0);
        for entry in (0..selection.ids.len()).filter_map(|rank| selection.entry(rank)) {
            let own = self.changes(entry, pair, &mut inventory)?;
            count += usize::from(!own.is_empty());
            changes.extend(own);
        }
        let verb = if self.action == Action::Delete { "deleted" } else { "changed" };
        let summary = format!("{verb} {}", counted(count, "entry", "entries"));
        (count > 0)
            .then(|| Edit::of_rows(summary, changes, pair))
            .ok_or_else(|| "That would change none of them".into())
    }

    fn changes(
        &self,
        entry: &Entry,
        pair: &Pair,
        inventory: &mut Inventory,
    ) -> Result<Vec<RowChange>, String> {
        let (dictionary, sense, value) = (&pair.dictionary, &entry.fields, self.value.trim());
        let (old, is_built_in) = (dictionary.row_of(entry), dictionary.built_in(sense).is_some());
        let only_if = |is_needed: bool, change| Ok(Vec::from_iter(is_needed.then_some(change)));
        // A built-in entry goes on competing, where one of the user's would shut out the other senses.
        let status = if entry.is_own() { old.status } else { Status::Suggested };
        let mut new = EntryRow { status, ..old.clone() };
        let fields = &mut new.fields;
        match self.action {
            Action::SetPos => fields.pos = value.into(),
            Action::SetWeight => fields.weight = value.into(),
            Action::SetNote => fields.note = value.into(),
            Action::SetFeatures => fields.features = value.into(),
            Action::ReplaceInSource => {
                fields.source = sense.source.replace(&self.value, &self.replacement).trim().into()
            }
            Action::ReplaceInTarget => {
                fields.target = sense.target.replace(&self.value, &self.replacement).trim().into()
            }
            Action::MakeYours => new.status = Status::Plain,
            Action::MakeSuggested => new.status = Status::Suggested,
            Action::Check | Action::Uncheck => {
                return only_if(old.checked != value, RowChange::checking(dictionary, sense, value));
            }
            Action::Revert => return only_if(entry.is_own() && is_built_in, RowChange::reverting(sense)),
            Action::Delete => return only_if(true, RowChange::deleting(sense, is_built_in)),
        }
        if new.fields == *sense && new.status == status {
            return Ok(Vec::new());
        } else if new.fields.identity() != sense.identity() {
            new.checked.clear();
        }
        let refusal =
            |problem| sentence(format!("{}: {problem}", summary("nothing has changed, because of", sense)));
        pair.compile_entry(&new.fields, inventory).map_err(refusal)?;
        Ok(RowChange::replacing(sense, new, is_built_in))
    }
}
