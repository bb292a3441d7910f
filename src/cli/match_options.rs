//! The options that describe a match.
