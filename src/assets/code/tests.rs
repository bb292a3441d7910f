//! Codes, as people pass them on.
