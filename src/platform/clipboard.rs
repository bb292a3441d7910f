//! The system's clipboard.

use std::sync::Mutex;

use anyhow::{Context, Result};
use arboard::Clipboard;

/// More than any text field holds. The rest of a long text is not worth an event for each letter.
const MAX_PASTED_CHARS: usize = 4096;

#[cfg(test)]
thread_local! {
    static STAND_IN: std::cell::RefCell<Option<String>> = const { std::cell::RefCell::new(None) };
}

/// Gives this thread a clipboard of its own, so that a test needs no display and disturbs none.
#[cfg(test)]
pub fn use_stand_in() {
    STAND_IN.with_borrow_mut(|text| _ = text.get_or_insert_default());
}

/// The start of the clipboard's text, which is empty if it holds none or cannot be reached.
pub fn text() -> String {
    whole_text().trim().chars().take(MAX_PASTED_CHARS).collect()
}

pub fn whole_text() -> String {
    #[cfg(test)]
    if let Some(text) = STAND_IN.with_borrow(Clone::clone) {
        return text;
    }
    let text = Clipboard::new().and_then(|mut clipboard| clipboard.get_text());
    text.unwrap_or_default()
}

pub fn set_text(text: &str) -> Result<()> {
    /// On X11 the text is served by the program that copied it, for as long as this is open.
    static OWNER: Mutex<Option<Clipboard>> = Mutex::new(None);
    #[cfg(test)]
    if STAND_IN.with_borrow(Option::is_some) {
        STAND_IN.set(Some(text.to_owned()));
        return Ok(());
    }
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
