//! The system's clipboard. Tests have one of their own, so that they need no display.

#[cfg(test)]
use stand_in::get;
#[cfg(test)]
pub use stand_in::set_text;
#[cfg(not(test))]
use system::get;
#[cfg(not(test))]
pub use system::set_text;

/// More than any text field holds. The rest of a long text is not worth an event for each letter.
const MAX_PASTED_CHARS: usize = 4096;

/// The start of the clipboard's text, which is empty if it holds none or cannot be reached.
pub fn text() -> String {
    whole_text().trim().chars().take(MAX_PASTED_CHARS).collect()
}

pub fn whole_text() -> String {
    get().unwrap_or_default()
}

#[cfg(not(test))]
mod system {
    use std::sync::Mutex;

    use anyhow::{Context, Result};
    use arboard::Clipboard;

    pub fn get() -> Option<String> {
        Clipboard::new().ok()?.get_text().ok()
    }

    pub fn set_text(text: &str) -> Result<()> {
        /// On X11 the text is served by the program that copied it, for as long as this is open.
        static OWNER: Mutex<Option<Clipboard>> = Mutex::new(None);
        let copied = Clipboard::new().and_then(|mut clipboard| {
            clipboard.set_text(text)?;
            Ok(clipboard)
        });
        let clipboard = copied.context("cannot reach the clipboard")?;
        if let Ok(mut owner) = OWNER.lock() {
            *owner = Some(clipboard);
        }
        Ok(())
    }
}

#[cfg(test)]
mod stand_in {
    use std::cell::RefCell;

    thread_local! {
        static TEXT: RefCell<Option<String>> = RefCell::default();
    }

    pub fn get() -> Option<String> {
        TEXT.with_borrow(Clone::clone)
    }

    pub fn set_text(text: &str) -> anyhow::Result<()> {
        TEXT.set(Some(text.to_owned()));
        Ok(())
    }
}
