//! What the window has to tell the user.

use std::fmt::Display;

use egui::{Event, InputState};

/// For how many seconds news stays, whatever the user does.
const NEWS_SECONDS: f64 = 8.0;

#[derive(Default)]
pub struct Notices {
    /// Shown across the window until they are dismissed.
    pub errors: Vec<String>,
    /// Shown until they are dismissed, too, but they are no faults.
    pub remarks: Vec<String>,
    /// What was last done, for the status bar.
    pub news: String,
    /// The news as it was last seen, and since when.
    seen: (String, f64),
}

impl Notices {
    /// Old news goes with the user's next key or click, so that no frame is drawn only for that.
    pub fn age(&mut self, input: &InputState) {
        let acts = |event: &Event| {
            matches!(event, Event::Key { pressed: true, .. } | Event::PointerButton { pressed: true, .. })
        };
        if input.time - self.seen.1 > NEWS_SECONDS
            && self.seen.0 == self.news
            && input.events.iter().any(acts)
        {
            self.news.clear();
        }
        if self.seen.0 != self.news {
            self.seen = (self.news.clone(), input.time);
        }
    }

    pub fn error(&mut self, error: impl Display) {
        let message = sentence(error);
        if !self.errors.contains(&message) {
            self.errors.push(message);
        }
    }
}

/// A message for the command line, capitalised for the window unless it starts with a file's name.
pub fn sentence(message: impl Display) -> String {
    let mut text = format!("{message:#}");
    if text
        .split(' ')
        .next()
        .is_some_and(|word| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_lowercase()))
    {
        text[..1].make_ascii_uppercase();
    }
    text
}
