//! Suggestions for the segments that are not open: first those in view, and behind them the whole document.

use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;
use std::time::Duration;

use egui::Context;
use rustc_hash::FxHashMap;

use super::engine::{Knowledge, Suggested};
use crate::gui::job::Panic;
use crate::gui::notices::Notices;
use crate::memory::Basis;

/// How soon a frame shows what has come for the rows in view, and for the rest.
const PROMPT: Duration = Duration::from_millis(30);
const LEISURELY: Duration = Duration::from_millis(250);

struct Preview {
    suggested: Suggested,
    generation: u64,
}

#[derive(Default)]
pub(super) struct Previews {
    by_source: FxHashMap<String, Preview>,
    /// A preview of an earlier generation is still shown, until a fresh one comes.
    generation: u64,
    wanted: Vec<String>,
    in_view: Stream,
    behind: Stream,
}

/// A thread that translates a list, and stops when no one listens. It is not on the pool, which traces need.
#[derive(Default)]
struct Stream(Option<Receiver<(String, Result<Suggested, Panic>)>>);

impl Stream {
    fn start(ctx: &Context, knowledge: &Knowledge, sources: Vec<String>, delay: Duration) -> Self {
        if sources.is_empty() {
            return Self(None);
        }
        let ((sender, receiver), ctx, knowledge) = (mpsc::channel(), ctx.clone(), knowledge.clone());
        thread::spawn(move || {
            let mut suggest = knowledge.suggester();
            for source in sources {
                let suggested = suggest(&source);
                if sender.send((source, suggested)).is_err() {
                    return;
                }
                ctx.request_repaint_after(delay);
            }
            drop(sender);
            ctx.request_repaint();
        });
        Self(Some(receiver))
    }

    fn next(&mut self) -> Option<(String, Result<Suggested, Panic>)> {
        let received = self.0.as_ref()?.try_recv();
        self.0.take_if(|_| matches!(received, Err(TryRecvError::Disconnected)));
        received.ok()
    }
}

impl Previews {
    /// The latest suggestion, however old.
    pub fn get(&self, source: &str) -> Option<&Suggested> {
        self.by_source.get(source).map(|preview| &preview.suggested)
    }

    pub fn fresh(&self, source: &str) -> Option<&Suggested> {
        let preview = self.by_source.get(source).filter(|preview| preview.generation == self.generation);
        preview.map(|preview| &preview.suggested)
    }

    /// Says that a segment is in view, so that a later frame has a fresh suggestion for it.
    pub fn want(&mut self, source: &str) {
        if self.fresh(source).is_none() && !self.wanted.iter().any(|wanted| wanted == source) {
            self.wanted.push(source.into());
        }
    }

    pub fn is_busy(&self) -> bool {
        self.in_view.0.is_some() || self.is_working_behind()
    }

    pub fn is_working_behind(&self) -> bool {
        self.behind.0.is_some()
    }

    pub fn outdate(&mut self) {
        (self.in_view, self.behind, self.generation) = (Stream(None), Stream(None), self.generation + 1);
    }

    pub fn translate_behind(&mut self, ctx: &Context, knowledge: &Knowledge, sources: Vec<String>) {
        self.behind = Stream::start(ctx, knowledge, sources, LEISURELY);
    }

    pub fn dispatch(&mut self, ctx: &Context, knowledge: &Knowledge) {
        let sources = std::mem::take(&mut self.wanted);
        if self.in_view.0.is_none() {
            self.in_view = Stream::start(ctx, knowledge, sources, PROMPT);
        }
    }

    /// Returns whether any came.
    pub fn collect(&mut self, notices: &mut Notices) -> bool {
        let mut has_come = false;
        while let Some((source, result)) = self.in_view.next().or_else(|| self.behind.next()) {
            // A text that makes the engine panic gets an empty suggestion, so that it is not tried in every frame.
            let suggested = result.unwrap_or_else(|panic| {
                notices.error(panic);
                Suggested { text: String::new(), basis: Basis::Engine }
            });
            self.by_source.insert(source, Preview { suggested, generation: self.generation });
            has_come = true;
        }
        has_come
    }
}
