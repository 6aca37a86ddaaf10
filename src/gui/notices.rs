//! What the window has to tell the user.

use std::fmt::Display;

#[derive(Default)]
pub struct Notices {
    /// Shown across the window until they are dismissed.
    pub errors: Vec<String>,
    /// Shown until they are dismissed, too, but they are no faults.
    pub remarks: Vec<String>,
    /// What was last done, for the status bar.
    pub news: String,
}

impl Notices {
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
