//! The editor with no screen.
