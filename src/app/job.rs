//! Long work on other threads, whose results a screen collects as they come.

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread;

use rayon::ThreadPoolBuilder;

/// Dropping it makes the work's next `send` fail, which is its cue to stop.
pub struct Job<T> {
    results: Option<Receiver<T>>,
    has_news: bool,
}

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
        Self {
            results: Some(receiver),
            has_news: false,
        }
    }

    pub fn is_running(&self) -> bool {
        self.results.is_some()
    }

    pub fn stop(&mut self) {
        self.results = None;
    }

    /// Whether a result has been taken, or the work has ended, since this was last asked.
    pub fn take_news(&mut self) -> bool {
        std::mem::take(&mut self.has_news)
    }

    /// The next result, if one is ready.
    pub fn take(&mut self) -> Option<T> {
        let result = self.results.as_ref()?.try_recv();
        self.has_news |= !matches!(result, Err(TryRecvError::Empty));
        if matches!(result, Err(TryRecvError::Disconnected)) {
            self.stop();
        }
        result.ok()
    }
}
