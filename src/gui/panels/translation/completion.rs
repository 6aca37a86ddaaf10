//! The rest of the sentence, offered after what the user has typed.

use egui::{FocusDirection, Ui, accesskit::Role};

use crate::gui::job::Job;
use crate::gui::keys::{Command, Keys};
use crate::gui::panels::{Shell, translation_editor};
use crate::gui::session::{Session, State};
use crate::gui::widgets::{caption, name};
use crate::project::SegmentId;
use crate::text::TaggedText;

#[derive(Default)]
pub(super) struct Completion {
    asked: Option<(SegmentId, String)>,
    job: Job<(SegmentId, String)>,
    /// A prefix with its completion. It holds for as long as the user types along it.
    found: Option<(SegmentId, String)>,
    is_offered: bool,
}

impl Completion {
    pub fn is_busy(&self) -> bool {
        self.job.is_running()
    }

    pub fn is_offered(&self) -> bool {
        self.is_offered
    }

    /// The open segment's translation as it would be if it were completed.
    pub fn whole(&self, session: &Session) -> Option<&str> {
        let (segment, (id, whole)) = (session.segment(), self.found.as_ref()?);
        let typed = segment.translation.as_deref().filter(|_| *id == segment.id() && !segment.confirmed)?;
        (whole.len() > typed.len() && whole.starts_with(typed)).then_some(whole.as_str())
    }

    /// The text and the caret, if the user has just taken the next word or all the rest.
    pub fn take(&self, ui: &Ui, keys: &Keys, session: &Session) -> Option<(String, usize)> {
        let is_offered = self.is_offered && ui.memory(|memory| memory.has_focus(translation_editor()));
        let (whole, typed) = (self.whole(session).filter(|_| is_offered)?, session.translation()?.len());
        let end = if keys.take(ui, Command::TakeRest) {
            whole.len()
        } else if keys.take(ui, Command::TakeWord) {
            let word = whole[typed..].trim_start();
            whole.len() - word.trim_start_matches(|c: char| !c.is_whitespace()).trim_start().len()
        } else {
            return None;
        };
        // Tab would also leave the editor.
        ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        Some((whole[..end].into(), end))
    }

    /// `is_wanted` while the caret is at the end of the text.
    pub fn end_frame(&mut self, ui: &mut Ui, shell: &mut Shell, session: &Session, is_wanted: bool) {
        if let Some(finished) = self.job.finished() {
            self.found = finished.map_err(|panic| shell.notices.error(panic)).ok();
            ui.request_repaint();
        }
        let (segment, typed) = (session.segment(), session.translation().unwrap_or_default());
        let is_wanted = is_wanted && State::of(segment) == State::Edited;
        if is_wanted && self.asked.as_ref().is_none_or(|(id, text)| (*id, &**text) != (segment.id(), typed)) {
            let (id, typed) = self.asked.insert((segment.id(), typed.into())).clone();
            let (knowledge, source) =
                (session.engine.knowledge().clone(), TaggedText::parse(&segment.source));
            self.job.start(ui, move || {
                let prefix = TaggedText::parse(&typed);
                let rest =
                    knowledge.memory.complete(source.text(), prefix.text(), &mut knowledge.learned.worker());
                (id, format!("{typed}{}", TaggedText::plain(rest)))
            });
        }
        let whole = self.whole(session).filter(|_| is_wanted);
        // The hint stays while the next completion is on its way, or the rows below would jump at each key.
        self.is_offered = whole.is_some() || (is_wanted && self.is_offered && self.job.is_running());
        if self.is_offered {
            let [word, rest] = [Command::TakeWord, Command::TakeRest].map(|it| shell.keys.describe(ui, it));
            let hint = ui.label(caption(format!("{word} takes the next word, and {rest} all the rest")));
            let rest = self.whole(session).map_or("", |whole| &whole[typed.len()..]);
            name(&hint, Role::Label, &format!("Completion: {rest}"));
        }
    }
}
