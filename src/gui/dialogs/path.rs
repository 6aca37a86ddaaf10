//! Asks for a file or folder. It can always be typed, since not every desktop has a file chooser.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::time::{Duration, Instant};

use egui::Ui;

use super::{Errand, buttons_ui};
use crate::formats::exchange;
use crate::gui::app::{App, Exit};
use crate::gui::job::Job;
use crate::gui::look::plain;
use crate::gui::session::{Destination, Session, Task};
use crate::gui::text::Editor;
use crate::gui::theme::{palette, size};
use crate::gui::widgets::{choice_ui, primary, trailing_ui};

/// A chooser that gives nothing sooner than this was never shown.
const QUICKEST_CANCEL: Duration = Duration::from_millis(400);

const DICTIONARY_FILE: &str = "dictionary.csv";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    New,
    Open,
    SaveAs,
    Errand(Errand),
    ImportEntries,
    ExportEntries,
}

pub struct PathDialog {
    purpose: Purpose,
    typed: String,
    /// Where a relative path starts.
    base: PathBuf,
    /// An index into the pairs, for a new project.
    pair: usize,
    browsing: Job<Chosen>,
    remark: &'static str,
    /// The file that the user has been warned will be replaced.
    warned_of: Option<PathBuf>,
    is_new: bool,
    with_built_in: bool,
}

impl Purpose {
    /// The title, what to give, and the button.
    fn words(self) -> [&'static str; 3] {
        match self {
            Self::New => [
                "New project",
                "A new or empty folder for its segments and your dictionary entries.",
                "Create",
            ],
            Self::Open => {
                ["Open project", "A project's folder. You can also drop one on the window.", "Open"]
            }
            Self::SaveAs => ["Save project as", "A new or empty folder. Work goes on in the copy.", "Save"],
            Self::Errand(errand) => errand.words(),
            Self::ImportEntries => [
                "Import a dictionary",
                "A CSV, TSV, xlsx, LIFT, TBX, Apertium .dix or Toolbox SFM file. You see its entries first.",
                "Preview",
            ],
            Self::ExportEntries => [
                "Export the dictionary",
                "The end of the name gives the format: .csv, .tsv, .lift, .tbx or .dix.",
                "Export",
            ],
        }
    }

    fn writes(self) -> bool {
        matches!(self, Self::Errand(errand) if errand.writes()) || self == Self::ExportEntries
    }

    fn browse(self, start: &Path, typed: &Path) -> Chosen {
        browse(self.words()[0], start, |chooser| match self {
            Self::New | Self::Open | Self::SaveAs => chooser.pick_folder(),
            Self::ImportEntries => chooser.pick_file(),
            Self::ExportEntries => chooser.set_file_name(DICTIONARY_FILE).save_file(),
            Self::Errand(errand) => errand.choose(chooser, typed),
        })
    }
}

/// What the desktop's chooser gave, or why there is none.
pub(super) type Chosen = Result<Option<PathBuf>, &'static str>;

pub(super) fn browse(
    title: &str,
    start: &Path,
    show: impl FnOnce(rfd::FileDialog) -> Option<PathBuf>,
) -> Chosen {
    let began = Instant::now();
    let chosen = show(rfd::FileDialog::new().set_title(title).set_directory(start));
    if chosen.is_none() && began.elapsed() < QUICKEST_CANCEL {
        return Err("This desktop has no file chooser. Type the path instead.");
    }
    Ok(chosen)
}

/// Where a relative path starts.
pub(super) fn starting_folder(session: Option<&Session>, home: &Path) -> PathBuf {
    let project =
        session.map(|session| session.project().folder()).filter(|folder| !folder.starts_with(home));
    project
        .and_then(Path::parent)
        .map(Path::to_owned)
        .or_else(std::env::home_dir)
        .unwrap_or_else(|| home.into())
}

/// File managers copy paths in quotes, and shells write `~`.
pub(super) fn typed_path(typed: &str, base: &Path) -> PathBuf {
    let typed = Path::new(typed.trim().trim_matches(['"', '\'']));
    let in_home = typed.strip_prefix("~").ok().zip(std::env::home_dir());
    in_home.map_or_else(|| base.join(typed), |(rest, home)| home.join(rest)).components().collect()
}

/// Whether it is a file, or a folder with something in it.
pub(super) fn is_in_use(path: &Path) -> bool {
    path.is_file() || path.read_dir().is_ok_and(|mut files| files.next().is_some())
}

impl PathDialog {
    pub fn new(purpose: Purpose, session: Option<&Session>, home: &Path) -> Self {
        let base = starting_folder(session, home);
        let folder = base.display().to_string();
        let name = if purpose == Purpose::ExportEntries { DICTIONARY_FILE } else { "" };
        let typed = format!("{}{MAIN_SEPARATOR}{name}", folder.trim_end_matches(MAIN_SEPARATOR));
        let suggested = match (purpose, session) {
            (Purpose::Errand(errand), Some(session)) => errand.suggestion(session, &base),
            _ => None,
        };
        let typed = suggested.map_or(typed, |path| path.display().to_string());
        let pair = session
            .and_then(|session| session.pairs.iter().position(|pair| pair.name == session.project().pair()));
        Self {
            purpose,
            typed,
            base,
            pair: pair.unwrap_or(0),
            browsing: Job::default(),
            remark: "",
            warned_of: None,
            is_new: true,
            with_built_in: false,
        }
    }

    pub(super) fn path_ui(&mut self, ui: &mut Ui, app: &mut App) {
        let [title, explanation, verb] = self.purpose.words();
        ui.heading(title);
        ui.weak(explanation);
        if let Some(session) = app.session.as_ref().filter(|_| self.purpose == Purpose::New) {
            let (pairs, titles) = (&session.pairs, session.pairs.iter().map(|pair| pair.title.as_str()));
            self.pair = choice_ui(ui, "Pair of the new project", &pairs[self.pair].title, 0.0, titles)
                .unwrap_or(self.pair);
        }
        let mut is_submitted = ui.horizontal(|ui| trailing_ui(ui, |ui| self.field_ui(ui))).inner;
        if self.purpose == Purpose::ExportEntries {
            ui.checkbox(&mut self.with_built_in, "With the built-in entries");
        }
        if let (Purpose::Errand(errand), Some(session)) = (self.purpose, &mut app.session) {
            errand.caution_ui(ui, session, &mut app.settings);
        }
        match self.browsing.finished() {
            Some(Ok(Ok(Some(path)))) => {
                // The chooser has itself asked about replacing a file.
                (self.typed, self.warned_of) = (path.display().to_string(), Some(path));
                is_submitted = self.purpose != Purpose::New;
            }
            Some(Ok(Err(remark))) => self.remark = remark,
            Some(Err(panic)) => app.notices.error(panic),
            _ => {}
        }
        if !self.remark.is_empty() {
            ui.colored_label(palette(ui).warning, self.remark);
        }
        let verb =
            if self.warned_of == Some(self.path()) && self.purpose.writes() { "Replace" } else { verb };
        buttons_ui(ui, "Cancel", |ui| {
            (ui.add(primary(ui, verb)).clicked() || is_submitted) && self.submit(ui, app)
        });
    }

    /// Returns whether Enter was pressed.
    fn field_ui(&mut self, ui: &mut Ui) -> bool {
        if ui.add_enabled(!self.browsing.is_running(), egui::Button::new("Browse…")).clicked() {
            let (purpose, start, typed) = (self.purpose, self.base.clone(), self.path());
            self.browsing.start_blocking(ui, move || purpose.browse(&start, &typed));
        }
        let (style, end) = (plain(size::BODY), self.typed.len());
        let output = Editor::single_line(&mut self.typed, &style, "Path")
            .select(self.is_new.then_some(0..end))
            .show(ui);
        if !ui.is_sizing_pass() && std::mem::take(&mut self.is_new) {
            output.response.request_focus();
        }
        if output.response.changed() {
            self.remark = "";
        }
        output.submitted
    }

    fn path(&self) -> PathBuf {
        typed_path(&self.typed, &self.base)
    }

    /// Returns whether the dialog is done.
    fn submit(&mut self, ui: &Ui, app: &mut App) -> bool {
        let path = self.path();
        let is_input =
            app.session.as_ref().is_some_and(|it| it.project().refuse_to_overwrite(&path).is_err());
        self.remark = match self.purpose {
            Purpose::Open if !path.exists() => "There is no such folder.",
            Purpose::Errand(_) | Purpose::ImportEntries if !self.purpose.writes() && !path.is_file() => {
                "There is no such file."
            }
            Purpose::New | Purpose::SaveAs if is_in_use(&path) => {
                "That is in use. Add a name for a new folder to the path."
            }
            Purpose::ExportEntries if exchange::writer(&path).is_err() => {
                "End the name in .csv, .tsv, .lift, .tbx or .dix."
            }
            _ if self.purpose.writes() && is_input => "The project reads that file; choose another name.",
            _ if self.purpose.writes() && path.is_dir() => "That is a folder. Add a name for the file.",
            _ if self.purpose.writes()
                && path.exists()
                && self.warned_of.replace(path.clone()) != Some(path.clone()) =>
            {
                "That file exists."
            }
            _ => "",
        };
        match (self.purpose, &mut app.session) {
            _ if !self.remark.is_empty() => return false,
            (Purpose::Open, _) => app.receive(&path),
            (Purpose::New, session) => {
                let pair = session.as_ref().map(|session| session.pairs[self.pair].name.clone());
                app.exit = Some(Exit::To(Destination::New { folder: path, pair }));
            }
            (Purpose::SaveAs, Some(session)) => session.ask(Task::SaveAs(path)),
            (Purpose::Errand(errand), Some(session)) => errand.run(ui, session, path),
            (Purpose::ImportEntries, Some(_)) => app.dictionaries.push_back(path),
            (Purpose::ExportEntries, Some(session)) => session.export_entries(ui, path, self.with_built_in),
            (_, None) => {}
        }
        true
    }
}
