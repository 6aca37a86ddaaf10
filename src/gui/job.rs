//! Work that the window starts and never waits for.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};
use std::thread;

use egui::{Context, mutex::Mutex};

/// What a job said as it panicked.
#[derive(Debug, thiserror::Error)]
#[error("an internal fault stopped the work ({0}); nothing is lost")]
pub struct Panic(String);

#[cfg(test)]
thread_local! {
    /// Makes every job that this thread starts panic.
    pub static FAILS: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

type Slot<T> = OnceLock<Mutex<Option<Result<T, Panic>>>>;

/// The latest job of one kind. Starting another drops the result of the last, and skips it if it has not begun.
pub struct Job<T>(Option<Arc<Slot<T>>>);

impl<T> Default for Job<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Send + 'static> Job<T> {
    /// Computes on the rayon pool.
    pub fn start(&mut self, ctx: &Context, work: impl FnOnce() -> T + Send + 'static) {
        rayon::spawn(self.prepare(ctx, work));
    }

    /// Runs on a thread of its own, for work that may wait on a disk or a person and so must not hold up the pool.
    pub fn start_blocking(&mut self, ctx: &Context, work: impl FnOnce() -> T + Send + 'static) {
        thread::spawn(self.prepare(ctx, work));
    }

    pub fn is_running(&self) -> bool {
        self.0.is_some()
    }

    pub fn cancel(&mut self) {
        self.0 = None;
    }

    /// The result, once.
    pub fn finished(&mut self) -> Option<Result<T, Panic>> {
        self.0.as_ref()?.get()?;
        self.wait()
    }

    /// Blocks, so it is only for when the window has closed.
    pub fn wait(&mut self) -> Option<Result<T, Panic>> {
        self.0.take()?.wait().lock().take()
    }

    fn prepare<W: FnOnce() -> T + Send>(
        &mut self,
        ctx: &Context,
        work: W,
    ) -> impl FnOnce() + Send + use<T, W> {
        let (slot, ctx) = (Arc::downgrade(self.0.insert(Arc::default())), ctx.clone());
        #[cfg(test)]
        let work = {
            let fails = FAILS.get();
            move || if fails { panic!("on purpose") } else { work() }
        };
        move || {
            if slot.strong_count() == 0 {
                return;
            }
            let result = attempt(work);
            if let Some(slot) = slot.upgrade() {
                slot.get_or_init(|| Mutex::new(Some(result)));
                ctx.request_repaint();
            }
        }
    }
}

/// Turns a panic into an error.
pub fn attempt<T>(work: impl FnOnce() -> T) -> Result<T, Panic> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        Panic(text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message").to_owned())
    })
}

/// Runs parallel work on a pool of its own. On the common one, every trace would wait behind its long tasks.
pub fn apart<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    match rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads()).build() {
        Ok(pool) => pool.install(work),
        Err(_) => work(),
    }
}

/// Frees something large off the window's thread.
pub fn discard(value: impl Send + 'static) {
    rayon::spawn(move || drop(value));
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn a_stale_result_is_dropped() {
        let (ctx, mut job) = (Context::default(), Job::default());
        let (release, held) = mpsc::channel::<()>();
        job.start_blocking(&ctx, move || held.recv().map_or("stale", |()| "stale too"));
        assert!(job.finished().is_none() && job.is_running());
        job.start(&ctx, || "fresh");
        drop(release);
        assert_eq!(job.wait().unwrap().unwrap(), "fresh");
        assert!(job.finished().is_none() && !job.is_running());
    }

    #[test]
    fn a_panic_is_reported_and_the_next_job_runs() {
        let (ctx, mut job) = (Context::default(), Job::default());
        job.start(&ctx, || panic!("no path"));
        assert!(job.wait().unwrap().unwrap_err().to_string().contains("no path"));
        job.start(&ctx, || 7);
        assert_eq!(job.wait().unwrap().unwrap(), 7);
    }
}
