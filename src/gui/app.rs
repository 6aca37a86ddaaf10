//! The window's state, and the order of a frame.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use egui::{Context, Event, Ui, ViewportCommand};

use super::dialogs::{self, Dialog, ImportEntries, TrainForm};
use super::job::{Job, discard};
use super::keys::{Command, Keys};
use super::notices::{Notices, sentence};
use super::panels::{self, Shell, Workbench};
use super::session::{Destination, Opened, Session, Task};
use super::settings::{Settings, View};
use super::training::Trainer;
use super::{Options, theme};
use crate::formats::exchange::Format;
use crate::project::{Data, ProjectError};

pub(super) const ZOOM_RANGE: std::ops::RangeInclusive<f32> = 0.6..=2.5;

/// Where the user is going once the open project is safely on disk.
#[derive(Clone)]
pub(super) enum Exit {
    Quit,
    To(Destination),
}

pub struct App {
    pub(super) data: Data,
    pub(super) home: PathBuf,
    pub(super) settings: Settings,
    /// What `settings.ron` holds. `None` if it cannot be read, so that it is never overwritten.
    stored_settings: Option<Settings>,
    storing: Job<anyhow::Result<()>>,
    pub(super) keys: Keys,
    pub(super) notices: Notices,
    pub(super) session: Option<Session>,
    pub(super) workbench: Workbench,
    pub(super) dialog: Option<Dialog>,
    pub(super) train_form: TrainForm,
    pub(super) trainer: Trainer,
    pub(super) commands: VecDeque<Command>,
    pub(super) exit: Option<Exit>,
    opening: Job<(Destination, Result<Opened, ProjectError>)>,
    /// Files to open once a project is.
    pub(super) imports: Vec<PathBuf>,
    /// Tables that could be documents, dictionaries or memories, to ask about one at a time.
    tables: VecDeque<PathBuf>,
    /// Dictionaries to preview, one at a time.
    pub(super) dictionaries: VecDeque<PathBuf>,
    may_close: bool,
    was_away: bool,
    title: String,
}

impl App {
    pub fn new(ctx: &Context, options: Options) -> Self {
        let Options { path, data, home } = options;
        let mut notices = Notices::default();
        let stored_settings = Settings::read(&home)
            .map_err(|error| {
                notices.error(format!(
                    "{error:#}; settings are not kept until that file is corrected or deleted"
                ))
            })
            .ok();
        let settings = stored_settings.clone().unwrap_or_default();
        let (keys, faults) = Keys::new(&settings.keys);
        faults.into_iter().for_each(|fault| notices.error(fault));
        theme::install(ctx);
        ctx.options_mut(|options| options.zoom_with_keyboard = false);
        ctx.set_theme(settings.appearance);
        ctx.set_zoom_factor(Some(settings.zoom).filter(|zoom| ZOOM_RANGE.contains(zoom)).unwrap_or(1.0));
        let mut app = Self {
            data,
            home,
            settings,
            stored_settings,
            storing: Job::default(),
            keys,
            notices,
            session: None,
            workbench: Workbench::default(),
            dialog: None,
            train_form: TrainForm::default(),
            trainer: Trainer::default(),
            commands: VecDeque::new(),
            exit: None,
            opening: Job::default(),
            imports: Vec::new(),
            tables: VecDeque::new(),
            dictionaries: VecDeque::new(),
            may_close: false,
            was_away: false,
            title: String::new(),
        };
        path.into_iter().for_each(|path| app.receive(&path));
        if app.exit.is_none() {
            if let Some(gone) = app.settings.last_project().filter(|folder| !folder.exists()) {
                app.notices.error(format!("the last project, {}, is no longer there", gone.display()));
            }
            app.exit = Some(Exit::To(app.project_for(app.settings.last_pair.clone())));
        }
        app.leave(ctx);
        app
    }

    /// Whether anything is still being computed or saved, or waits for that. Training does not count.
    pub fn is_busy(&self) -> bool {
        self.session.as_ref().is_some_and(Session::is_busy)
            || self.workbench.is_editor_busy()
            || matches!(&self.dialog, Some(Dialog::Report(report)) if report.is_busy())
            || self.workbench.dictionary.is_busy()
            || self.workbench.notation.is_busy()
            || self.workbench.inspector.is_busy()
            || self.workbench.comparison.is_busy()
            || matches!(&self.dialog, Some(Dialog::ImportEntries(import)) if import.is_busy())
            || self.opening.is_running()
            || self.workbench.tests.is_busy()
            || self.session.as_ref().is_some_and(|session| session.impacts.is_busy())
            || self.storing.is_running()
            || self.exit.is_some()
            || !self.commands.is_empty()
    }

    /// Whether the stages have yet to show the last keystroke or edit.
    pub fn is_translating(&self) -> bool {
        self.session.as_ref().is_some_and(Session::is_translating)
    }

    pub(super) fn project_for(&self, pair: Option<String>) -> Destination {
        let last =
            pair.as_ref().and_then(|pair| self.settings.projects.get(pair)).filter(|folder| folder.exists());
        last.map_or(Destination::Own(pair), |folder| Destination::Existing(folder.clone()))
    }

    /// Opens a project, given as its folder or its manifest, and takes any other file into the open one.
    pub(super) fn receive(&mut self, path: &Path) {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
        let folder = path.parent().filter(|_| path.ends_with("project.ron")).unwrap_or(&path);
        if folder.is_file() && matches!(Format::of(&path), Some(Format::Csv | Format::Tsv)) {
            self.tables.push_back(path);
        } else if folder.is_file() && Format::of(&path).is_some() {
            self.dictionaries.push_back(path);
        } else if folder.is_file() {
            self.imports.push(path);
        } else {
            self.exit = Some(Exit::To(Destination::Existing(folder.into())));
        }
    }

    /// Lets the open project go although it is not saved.
    pub(super) fn abandon(&mut self, exit: Exit) {
        (self.session, self.exit) = (None, Some(exit));
    }

    fn read_input(&mut self, ctx: &Context) {
        ctx.input(|input| self.notices.age(input));
        if self.dialog.is_none() {
            self.commands
                .extend(self.keys.pressed(ctx, &[panels::source_editor(), panels::translation_editor()]));
        }
        self.session.iter_mut().for_each(|session| session.watch_typing(ctx));
        for file in ctx.input(|input| input.raw.dropped_files.clone()) {
            self.receive(file.path());
        }
        for event in ctx.input(|input| input.events.clone()) {
            if let Event::WindowFocused(is_focused) = event {
                // The user may have been editing the project's files in another program.
                if let Some(session) = self.session.as_mut().filter(|_| is_focused && self.was_away) {
                    session.ask(Task::Refresh);
                }
                self.was_away = !is_focused;
            }
        }
    }

    fn collect(&mut self) {
        match self.opening.finished() {
            Some(Ok((_, Ok(opened)))) => {
                let left = self.session.replace(Session::new(opened, self.settings.last_segment));
                discard((left, std::mem::take(&mut self.workbench)));
                self.notices.news.clear();
            }
            Some(Ok((destination, Err(ProjectError::Damaged(damage))))) => {
                self.dialog = Some(Dialog::Damaged { damage: damage.into(), destination });
            }
            Some(Ok((_, Err(error)))) => self.notices.error(error),
            Some(Err(panic)) => self.notices.error(panic),
            None => {}
        }
        match self.storing.finished() {
            Some(Ok(Err(error))) => self.notices.error(error.context("the settings were not saved")),
            Some(Err(panic)) => self.notices.error(panic),
            _ => {}
        }
        if !self.opening.is_running() {
            self.trainer.collect(self.session.as_mut());
        }
        if let Some(session) = &mut self.session {
            self.imports.drain(..).for_each(|path| session.ask(Task::Open { path, column: None }));
            let errors_before = self.notices.errors.len();
            session.collect(&mut self.notices);
            if std::mem::take(&mut session.wants_document_view) {
                self.settings.view = View::Document;
                self.workbench.focus_next = Some(panels::translation_editor());
            }
            if self.dialog.is_none() {
                let question = session.column_questions.pop_front().map(Dialog::Column);
                self.dialog = question.or_else(|| self.tables.pop_front().map(Dialog::Table));
            }
            // The user must get to see that a last edit or export failed.
            self.exit.take_if(|_| self.notices.errors.len() > errors_before);
        }
    }

    /// Goes where the user asked, once nothing would be lost.
    fn leave(&mut self, ctx: &Context) {
        if let Some(session) = self.session.as_mut().filter(|_| self.exit.is_some()) {
            self.workbench.dictionary.keep_changes(session);
            self.workbench.notation.keep_changes(session);
            if session.is_writing() {
                return session.dispatch(ctx);
            } else if let Some(failure) = session.save_failure() {
                self.dialog = self
                    .exit
                    .take()
                    .map(|exit| Dialog::Unsaved { message: sentence(&failure.message), exit });
                return ctx.request_repaint();
            }
        }
        match self.exit.take() {
            Some(Exit::Quit) => {
                self.may_close = true;
                ctx.send_viewport_cmd(ViewportCommand::Close);
            }
            Some(Exit::To(destination)) => {
                let (data, home) = (self.data.clone(), self.home.clone());
                self.opening.start_blocking(ctx, move || {
                    let opened = destination.open(&data, &home);
                    (destination, opened)
                });
            }
            None => {}
        }
    }

    fn remember(&mut self, ctx: &Context) {
        if let Some(session) = &self.session {
            let project = session.project();
            self.settings.last_pair = Some(project.pair().into());
            self.settings.projects.insert(project.pair().into(), project.folder().into());
            self.settings.last_segment = Some(session.segment().id());
            let title = format!("{} – Tarjuma", session.name());
            if std::mem::replace(&mut self.title, title.clone()) != title {
                ctx.send_viewport_cmd(ViewportCommand::Title(title));
            }
        }
        if let Some(stored) = self
            .stored_settings
            .as_mut()
            .filter(|stored| **stored != self.settings && !self.storing.is_running())
        {
            stored.clone_from(&self.settings);
            let (settings, home) = (self.settings.clone(), self.home.clone());
            self.storing.start_blocking(ctx, move || settings.write(&home));
        }
    }

    fn dispatch(&mut self, ctx: &Context) {
        self.leave(ctx);
        if let Some(session) = &mut self.session {
            session.engine.use_strategy(self.settings.strategy);
            session.dispatch(ctx);
        }
        if self.dialog.is_none()
            && self.session.is_some()
            && !self.opening.is_running()
            && let Some(path) = self.dictionaries.pop_front()
        {
            self.dialog = Some(Dialog::ImportEntries(ImportEntries::new(path).into()));
            ctx.request_repaint();
        }
        self.remember(ctx);
    }
}

impl eframe::App for App {
    /// This runs even while the window is hidden, so that saving and closing go on.
    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        if ctx.input(|input| input.viewport().close_requested()) && !self.may_close {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.exit = Some(Exit::Quit);
        }
        self.collect();
        self.dispatch(ctx);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.read_input(ui);
        let is_opening = self.opening.is_running();
        let mut shell = Shell {
            keys: &self.keys,
            settings: &mut self.settings,
            notices: &mut self.notices,
            trainer: &mut self.trainer,
            commands: Vec::new(),
            chosen_pair: None,
        };
        // What is typed into a project that is being left would not be saved.
        let session = self.session.as_mut().filter(|_| !is_opening);
        panels::window_ui(ui, &mut shell, session, &mut self.workbench, is_opening);
        let Shell { commands, chosen_pair, .. } = shell;
        self.commands.extend(commands);
        if chosen_pair.is_some() {
            self.exit = Some(Exit::To(self.project_for(chosen_pair)));
        }
        dialogs::dialog_ui(ui, self);
        Keys::end_frame(ui);
        self.run_commands(ui);
        self.dispatch(ui);
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.storing.wait();
    }
}
