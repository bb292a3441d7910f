//! Long work on other threads, whose results a screen collects as they come.

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread;

use rayon::ThreadPoolBuilder;

/// Dropping it makes the work's next `send` fail, which is its cue to stop.
pub struct Job<T>(Option<Receiver<T>>);

impl<T: Send + 'static> Job<T> {
    /// The work's parallel loops leave a core for drawing.
    pub fn start(work: impl FnOnce(Sender<T>) + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || {
            let cores = thread::available_parallelism().map_or(1, usize::from);
            match ThreadPoolBuilder::new()
                .num_threads((cores - 1).max(1))
                .build()
            {
                Ok(pool) => pool.install(|| work(sender)),
                Err(_) => work(sender),
            }
        });
        Self(Some(receiver))
    }

    pub fn is_running(&self) -> bool {
        self.0.is_some()
    }

    pub fn stop(&mut self) {
        self.0 = None;
    }

    /// The next result, if one is ready.
    pub fn take(&mut self) -> Option<T> {
        let result = self.0.as_ref()?.try_recv();
        if matches!(result, Err(TryRecvError::Disconnected)) {
            self.stop();
        }
        result.ok()
    }
}
