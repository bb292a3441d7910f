//! The system's clipboard.

use std::sync::Mutex;

use anyhow::{Context, Result};

/// More than any text field holds. The rest of a long text is not worth an event for each letter.
const MAX_PASTED_CHARS: usize = 4096;

/// The start of the clipboard's text, which is empty if it holds none or cannot be reached.
pub fn text() -> String {
    let text = arboard::Clipboard::new().and_then(|mut clipboard| clipboard.get_text());
    let text = text.unwrap_or_default();
    text.trim().chars().take(MAX_PASTED_CHARS).collect()
}

pub fn set_text(text: &str) -> Result<()> {
    /// On X11 the text is served by the program that copied it, for as long as this is open.
    static OWNER: Mutex<Option<arboard::Clipboard>> = Mutex::new(None);
    let copied = arboard::Clipboard::new().and_then(|mut clipboard| {
        clipboard.set_text(text)?;
        Ok(clipboard)
    });
    let clipboard = copied.context("cannot reach the clipboard")?;
    if let Ok(mut owner) = OWNER.lock() {
        *owner = Some(clipboard);
    }
    Ok(())
}
