//! How a long job says where it is, and learns that it should stop.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cancelled")]
pub struct Cancelled;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Snapshot {
    /// Empty before the first step.
    pub step: String,
    /// How much of the step is done, from 0 to 1.
    pub fraction: f32,
}

/// Clones share one state: the job reports to one, and whoever shows it polls another.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    snapshot: Arc<Mutex<Snapshot>>,
    is_cancelled: Arc<AtomicBool>,
}

impl Progress {
    /// Starts the next step.
    pub fn step(&self, name: impl Into<String>) {
        *self.lock() = Snapshot { step: name.into(), fraction: 0.0 };
    }

    /// Threads may report out of order, so the fraction never falls within a step.
    pub fn advance(&self, done: usize, total: usize) -> Result<(), Cancelled> {
        let mut snapshot = self.lock();
        snapshot.fraction = (done as f32 / total.max(1) as f32).clamp(snapshot.fraction, 1.0);
        self.check()
    }

    /// Fails once the job has been cancelled.
    pub fn check(&self) -> Result<(), Cancelled> {
        if self.is_cancelled.load(Ordering::Relaxed) { Err(Cancelled) } else { Ok(()) }
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    pub fn snapshot(&self) -> Snapshot {
        self.lock().clone()
    }

    fn lock(&self) -> MutexGuard<'_, Snapshot> {
        self.snapshot.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clone_sees_the_furthest_report_of_the_current_step() {
        let job = Progress::default();
        let watcher = job.clone();
        job.step("Counting");
        job.advance(3, 4).unwrap();
        job.advance(1, 4).unwrap();
        assert_eq!(watcher.snapshot(), Snapshot { step: "Counting".into(), fraction: 0.75 });
        job.step("Writing");
        job.advance(0, 0).unwrap();
        assert_eq!(watcher.snapshot().fraction, 0.0);
        watcher.cancel();
        assert_eq!(job.advance(1, 2), Err(Cancelled));
    }
}
