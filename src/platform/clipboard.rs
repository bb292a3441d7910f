//! The system's clipboard.

/// More than any text field holds. The rest of a long text is not worth an event for each letter.
const MAX_PASTED_CHARS: usize = 4096;

/// The start of the clipboard's text, which is empty if it holds none or cannot be reached.
pub fn text() -> String {
    let text = arboard::Clipboard::new().and_then(|mut clipboard| clipboard.get_text());
    let text = text.unwrap_or_default();
    text.trim().chars().take(MAX_PASTED_CHARS).collect()
}
