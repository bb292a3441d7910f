//! The user's folders.
