//! Showing how far a long job has got.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::train::progress::Progress;

const REDRAW: Duration = Duration::from_millis(50);

/// What stands in for the bar where standard error is no terminal.
#[derive(PartialEq)]
pub enum Log {
    EachStep,
    Nothing,
}

pub fn with_bar<T>(log: Log, job: impl FnOnce(&Progress) -> T) -> T {
    let style = ProgressStyle::with_template("{elapsed:>4} {bar:30} {percent:>3}% {msg}");
    let bar = ProgressBar::new(1000).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let progress = &Progress::default();
    std::thread::scope(|scope| {
        let (_running, ended) = channel::<()>();
        scope.spawn(move || {
            while ended.recv_timeout(REDRAW) == Err(RecvTimeoutError::Timeout) {
                let now = progress.snapshot();
                if log == Log::EachStep && bar.is_hidden() && now.step != bar.message() {
                    eprintln!("{:>4}s {}", bar.elapsed().as_secs(), now.step);
                }
                bar.set_position((1000.0 * now.fraction) as u64);
                bar.set_message(now.step);
            }
            bar.finish_and_clear();
        });
        job(progress)
    })
}
