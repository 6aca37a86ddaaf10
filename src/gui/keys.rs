//! Everything the user can ask for by key or menu, and the one table of keys.

use std::collections::BTreeMap;

use egui::{Context, Event, Key, KeyboardShortcut, Modifiers};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Command {
    NewProject,
    OpenProject,
    Save,
    SaveAs,
    Import,
    Export,
    LoadAgain,
    RemoveDocument,
    SendToReviser,
    TakeRevision,
    Reload,
    Quit,
    Confirm,
    NextSegment,
    PreviousSegment,
    NextUnconfirmed,
    AddSegment,
    SplitSegment,
    DeleteSegment,
    RestoreSegment,
    CopySource,
    ResetTranslation,
    /// From 1.
    TakeCandidate(u8),
    TakeMatch(u8),
    TakeWord,
    TakeRest,
    ConfirmRepeats,
    NextFailing,
    GoToSegment,
    MergeSegments,
    SplitAtCaret,
    EditNote,
    InsertTag,
    ShowAlternatives,
    KeepCorrection,
    ToggleCompletion,
    TogglePhonetic,
    Undo,
    Redo,
    Find,
    Replace,
    SearchMemory,
    ShowMemories,
    ImportMemory,
    ExportMemory,
    AttachMemory,
    AttachGlossary,
    ShowReport,
    SwitchView,
    SearchDictionary,
    AddEntry,
    ShowUnknownWords,
    ImportEntries,
    ExportEntries,
    UndoEntry,
    RedoEntry,
    ToggleSegments,
    ToggleDictionary,
    ToggleCandidates,
    ToggleComparison,
    Train,
    ShowProblems,
    MakeTest,
    ShowTests,
    ShowImpact,
    NewPair,
    ToggleTheme,
    ZoomIn,
    ZoomOut,
    ZoomReset,
    ShowKeys,
    About,
}

const COMMANDS: &[(Command, &str, &str)] = &[
    (Command::Confirm, "Confirm and go on", "Ctrl+Enter"),
    (Command::NextSegment, "Next segment", "Ctrl+Down"),
    (Command::PreviousSegment, "Previous segment", "Ctrl+Up"),
    (Command::NextUnconfirmed, "Next unconfirmed segment", "Ctrl+U"),
    (Command::NextFailing, "Next segment that fails a check", "Shift+F8"),
    (Command::GoToSegment, "Go to a segment by number", "Ctrl+J"),
    (Command::ConfirmRepeats, "Confirm with its repeats", "Ctrl+Shift+Enter"),
    (Command::MergeSegments, "Merge with the next segment", "Ctrl+M"),
    (Command::SplitAtCaret, "Split the source at the caret", "Ctrl+Shift+M"),
    (Command::EditNote, "Write a note", "Ctrl+Shift+J"),
    (Command::InsertTag, "Insert the next missing tag", "Ctrl+T"),
    (Command::ShowAlternatives, "Alternatives for the word", "Alt+Down"),
    (Command::TakeWord, "Take a word of the completion", "Tab"),
    (Command::TakeRest, "Take all of the completion", "Shift+Enter"),
    (Command::KeepCorrection, "Make the correction an entry and a test", "Ctrl+Shift+A"),
    (Command::ToggleCompletion, "Completion", ""),
    (Command::TogglePhonetic, "Phonetic typing", "Ctrl+G"),
    (Command::Undo, "Undo", "Ctrl+Z"),
    (Command::Redo, "Redo", "Ctrl+Y"),
    (Command::Find, "Find", "Ctrl+F"),
    (Command::Replace, "Find and replace", "Ctrl+H"),
    (Command::SearchMemory, "Search the memory", "Ctrl+K"),
    (Command::ShowMemories, "Memories and glossaries…", ""),
    (Command::ImportMemory, "Import a memory…", ""),
    (Command::ExportMemory, "Export the memory…", ""),
    (Command::AttachMemory, "Attach a memory…", ""),
    (Command::AttachGlossary, "Attach a glossary…", ""),
    (Command::ShowReport, "Report…", "Ctrl+Shift+R"),
    (Command::SwitchView, "Switch workbench and document", "F7"),
    (Command::AddSegment, "Add a segment", "Ctrl+N"),
    (Command::SplitSegment, "Split into segments", "Ctrl+L"),
    (Command::DeleteSegment, "Delete the segment", ""),
    (Command::RestoreSegment, "Restore the deleted segment", ""),
    (Command::CopySource, "Copy source to translation", "Ctrl+I"),
    (Command::ResetTranslation, "Back to the machine translation", "Ctrl+R"),
    (Command::SearchDictionary, "Search the dictionary", "Ctrl+D"),
    (Command::AddEntry, "Add an entry", "Ctrl+Shift+G"),
    (Command::ShowUnknownWords, "Unknown words", "Ctrl+Shift+U"),
    (Command::ImportEntries, "Import a dictionary…", ""),
    (Command::ExportEntries, "Export the dictionary…", ""),
    (Command::UndoEntry, "Undo dictionary change", ""),
    (Command::RedoEntry, "Redo dictionary change", ""),
    (Command::NewProject, "New project…", "Ctrl+Shift+N"),
    (Command::OpenProject, "Open project…", "Ctrl+O"),
    (Command::Save, "Save now", "Ctrl+S"),
    (Command::SaveAs, "Save project as…", "Ctrl+Shift+S"),
    (Command::Import, "Open a document…", "Ctrl+Shift+O"),
    (Command::Export, "Export the translation…", "Ctrl+E"),
    (Command::LoadAgain, "Load a new version…", ""),
    (Command::RemoveDocument, "Remove the document…", ""),
    (Command::SendToReviser, "Send to a reviser…", ""),
    (Command::TakeRevision, "Take back from a reviser…", ""),
    (Command::Reload, "Reload lexicons", "F5"),
    (Command::Quit, "Quit", "Ctrl+Q"),
    (Command::ToggleSegments, "Segments panel", "F2"),
    (Command::ToggleCandidates, "Candidates panel", "F3"),
    (Command::ToggleDictionary, "Dictionary panel", "F4"),
    (Command::ToggleComparison, "Compare strategies", "F6"),
    (Command::Train, "Train…", ""),
    (Command::ShowProblems, "Lexicon problems", "F8"),
    (Command::MakeTest, "Make the segment a test", "Ctrl+Shift+T"),
    (Command::ShowTests, "Run the tests", "F9"),
    (Command::ShowImpact, "Impact of the last edit", "Shift+F9"),
    (Command::NewPair, "New language pair…", ""),
    (Command::ToggleTheme, "Switch light and dark", "Ctrl+Shift+L"),
    (Command::ZoomIn, "Zoom in", "Ctrl+Equals"),
    (Command::ZoomOut, "Zoom out", "Ctrl+Minus"),
    (Command::ZoomReset, "Actual size", "Ctrl+0"),
    (Command::ShowKeys, "Keys", "F1"),
    (Command::About, "About Tarjuma", ""),
];

/// How many candidates there are keys for.
pub const CANDIDATES: u8 = 9;
/// And how many memory matches.
pub const MATCHES: u8 = 3;

impl Command {
    pub fn caption(self) -> String {
        match self {
            Self::TakeCandidate(rank) => format!("Take candidate {rank}"),
            Self::TakeMatch(rank) => format!("Take memory match {rank}"),
            _ => COMMANDS.iter().filter(|(command, ..)| *command == self).map(|row| row.1).collect(),
        }
    }

    /// Whether a focused editor has its own use for the key.
    fn yields_to_editors(self) -> bool {
        matches!(self, Self::Undo | Self::Redo | Self::UndoEntry | Self::RedoEntry)
    }

    /// Whether its key keeps its usual meaning except where a panel [takes](Keys::take) it.
    fn is_local(self) -> bool {
        matches!(self, Self::TakeWord | Self::TakeRest)
    }
}

pub struct Keys(Vec<(Command, KeyboardShortcut)>);

impl Keys {
    /// The default table with the user's changes, and a message for each change that cannot be read.
    pub fn new(changes: &BTreeMap<Command, String>) -> (Self, Vec<String>) {
        let defaults = COMMANDS.iter().map(|&(command, _, keys)| (command, keys.to_owned()));
        let candidates = (1..=CANDIDATES).map(|rank| (Command::TakeCandidate(rank), format!("Ctrl+{rank}")));
        let matches = (1..=MATCHES).map(|rank| (Command::TakeMatch(rank), format!("Ctrl+Shift+{rank}")));
        let kept =
            defaults.chain(candidates).chain(matches).filter(|(command, _)| !changes.contains_key(command));
        let (mut table, mut faults) = (Vec::new(), Vec::new());
        for (command, keys) in changes.clone().into_iter().chain(kept).filter(|(_, keys)| !keys.is_empty()) {
            match parse(&keys) {
                Some(shortcut) => table.push((command, shortcut)),
                None => {
                    faults.push(format!("`{keys}` in the settings is not a key; write it like Ctrl+Shift+G"))
                }
            }
        }
        (Self(table), faults)
    }

    pub fn commands(&self) -> impl Iterator<Item = Command> {
        self.0.iter().map(|(command, _)| *command)
    }

    /// A command's key as this system writes it, or nothing.
    pub fn describe(&self, ctx: &Context, command: Command) -> String {
        let found = self.0.iter().find(|(known, _)| *known == command);
        found
            .map(|(_, shortcut)| ctx.format_shortcut(shortcut).replace("Equals", "=").replace("Minus", "−"))
            .unwrap_or_default()
    }

    /// Takes this frame's commands out of the input. The `segment_editors` leave undoing to the session.
    pub fn pressed(&self, ctx: &Context, segment_editors: &[egui::Id]) -> Vec<Command> {
        let is_editing = ctx
            .memory(|memory| memory.focused().is_some_and(|id| !segment_editors.contains(&id)))
            && ctx.data(|data| data.get_temp(editing_id())) == Some(true);
        self.extract(ctx, |command| !(command.is_local() || (is_editing && command.yields_to_editors())))
    }

    /// Takes one command's key out of the input, and tells whether it was there.
    pub fn take(&self, ctx: &Context, command: Command) -> bool {
        !self.extract(ctx, |pressed| pressed == command).is_empty()
    }

    fn extract(&self, ctx: &Context, is_wanted: impl Fn(Command) -> bool) -> Vec<Command> {
        let mut commands = Vec::new();
        ctx.input_mut(|input| {
            input.events.retain(|event| {
                let command = self.command_for(event).filter(|&command| is_wanted(command));
                commands.extend(command);
                command.is_none()
            });
        });
        commands
    }

    /// Notes, after everything is drawn, whether an editor has the keyboard.
    pub fn end_frame(ctx: &Context) {
        let is_editing = ctx.output(|output| output.ime.is_some());
        ctx.data_mut(|data| data.insert_temp(editing_id(), is_editing));
    }

    fn command_for(&self, event: &Event) -> Option<Command> {
        let Event::Key { key, physical_key, modifiers, pressed: true, .. } = *event else { return None };
        // Ctrl and the plus sign zooms in wherever a layout keeps that sign.
        let (key, modifiers) = match key {
            Key::Plus => (Key::Equals, Modifiers { shift: false, ..modifiers }),
            _ => (key, modifiers),
        };
        let bound = |key: Key| {
            let fits =
                |keys: &KeyboardShortcut| keys.logical_key == key && modifiers.matches_exact(keys.modifiers);
            self.0.iter().find(|(_, keys)| fits(keys)).map(|(command, _)| *command)
        };
        // Where a layout has no Latin letter on a key, the key's place counts.
        let is_latin_letter = matches!(key.name().as_bytes(), [letter] if letter.is_ascii_alphabetic());
        let redo = (key == Key::Z && modifiers.matches_exact(Modifiers::COMMAND | Modifiers::SHIFT))
            .then_some(Command::Redo);
        bound(key).or_else(|| physical_key.filter(|_| !is_latin_letter).and_then(bound)).or(redo)
    }
}

fn editing_id() -> egui::Id {
    egui::Id::unique("is editing")
}

fn parse(keys: &str) -> Option<KeyboardShortcut> {
    let mut parts = keys.rsplit('+').map(str::trim);
    let key = Key::from_name(parts.next()?)?;
    let modifiers = parts.try_fold(Modifiers::NONE, |all, name| match name.to_lowercase().as_str() {
        "ctrl" | "cmd" => Some(all | Modifiers::COMMAND),
        "shift" => Some(all | Modifiers::SHIFT),
        "alt" => Some(all | Modifiers::ALT),
        _ => None,
    });
    Some(KeyboardShortcut::new(modifiers?, key))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn press(keys: &Keys, modifiers: Modifiers, key: Key, place: Key) -> Option<Command> {
        keys.command_for(&Event::Key {
            key,
            physical_key: Some(place),
            pressed: true,
            repeat: false,
            modifiers,
        })
    }

    #[test]
    fn every_default_key_reads_and_has_one_command() {
        let (keys, faults) = Keys::new(&BTreeMap::new());
        assert_eq!(faults, [""; 0]);
        for &(command, KeyboardShortcut { modifiers, logical_key }) in &keys.0 {
            assert_eq!(press(&keys, modifiers, logical_key, logical_key), Some(command));
        }
    }

    #[test]
    fn a_key_with_no_latin_letter_counts_by_its_place() {
        let (keys, _) = Keys::new(&BTreeMap::new());
        let shifted = Modifiers::COMMAND | Modifiers::SHIFT;
        // The Arabic layout has a slash on Shift+L.
        assert_eq!(press(&keys, shifted, Key::Slash, Key::L), Some(Command::ToggleTheme));
        // AZERTY has A where QWERTY has Q, and a quote for 3.
        assert_eq!(press(&keys, Modifiers::COMMAND, Key::A, Key::Q), None);
        assert_eq!(press(&keys, Modifiers::COMMAND, Key::Quote, Key::Num3), Some(Command::TakeCandidate(3)));
    }

    #[test]
    fn the_users_keys_replace_the_defaults() {
        let changes = [(Command::Confirm, "ctrl+U".into()), (Command::Quit, "Hyper+Q".into())];
        let (keys, faults) = Keys::new(&changes.into());
        assert_eq!(press(&keys, Modifiers::COMMAND, Key::U, Key::U), Some(Command::Confirm));
        assert_eq!(press(&keys, Modifiers::COMMAND, Key::Enter, Key::Enter), None);
        assert!(faults[0].contains("Hyper+Q"));
    }
}
