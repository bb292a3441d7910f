//! What is written over a match.
