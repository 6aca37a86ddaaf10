//! Work on many texts that can be watched and stopped.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::{panic, thread};

/// Fewer items than this do not repay a thread.
const ITEMS_A_THREAD: usize = 8;

/// How far the present pass has come.
#[derive(Debug, Default)]
pub struct Meter {
    begun: AtomicUsize,
    total: AtomicUsize,
    is_stopped: AtomicBool,
}

impl Meter {
    /// From 0 to 1.
    pub fn share(&self) -> f32 {
        (self.begun.load(Relaxed) as f32 / self.total.load(Relaxed).max(1) as f32).min(1.0)
    }

    pub fn stop(&self) {
        self.is_stopped.store(true, Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped.load(Relaxed)
    }

    /// Each item with its result, in any order, and only some if it is stopped.
    ///
    /// It keeps off rayon's pool, where the window's traces would wait behind it. And a thread keeps one
    /// `scratch` throughout, which matters because a worker gets faster as it meets words again.
    pub fn on_all_cores<'i, I: Sync, S, T: Send>(
        &self,
        items: &'i [I],
        scratch: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, &'i I) -> T + Sync,
    ) -> Vec<(&'i I, T)> {
        self.begun.store(0, Relaxed);
        self.total.store(items.len(), Relaxed);
        let run = || {
            let mut scratch = scratch();
            let next = || items.get(self.begun.fetch_add(1, Relaxed)).filter(|_| !self.is_stopped());
            std::iter::from_fn(next).map(|item| (item, work(&mut scratch, item))).collect::<Vec<_>>()
        };
        let count = rayon::current_num_threads().min(items.len().div_ceil(ITEMS_A_THREAD));
        thread::scope(|scope| {
            let threads: Vec<_> = (0..count).map(|_| scope.spawn(run)).collect();
            let results = threads.into_iter().map(|thread| thread.join());
            results.flat_map(|result| result.unwrap_or_else(|fault| panic::resume_unwind(fault))).collect()
        })
    }
}
