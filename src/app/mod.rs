//! The window's loop and its screens.
