//! Ctrl-C, a closed terminal and the system's request to stop, held back until the game has saved.

use std::ffi::c_int;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use signal_hook::{consts, flag, low_level};

#[cfg(unix)]
const SIGNALS: &[c_int] = &[consts::SIGINT, consts::SIGTERM, consts::SIGHUP];
#[cfg(windows)]
const SIGNALS: &[c_int] = &[consts::SIGINT, consts::SIGTERM];

/// When it is dropped, a signal that has come ends the process, so that a shell sees the usual status.
pub struct Signals {
    /// The last that came, or 0.
    received: Arc<AtomicUsize>,
}

impl Signals {
    pub fn catch() -> io::Result<Self> {
        let received = Arc::default();
        for &signal in SIGNALS {
            flag::register_usize(signal, Arc::clone(&received), signal as usize)?;
        }
        Ok(Self { received })
    }

    pub fn has_come(&self) -> bool {
        self.received.load(Ordering::Relaxed) != 0
    }
}

impl Drop for Signals {
    fn drop(&mut self) {
        if self.has_come() {
            let signal = self.received.load(Ordering::Relaxed) as c_int;
            let _ = low_level::emulate_default_handler(signal);
        }
    }
}
