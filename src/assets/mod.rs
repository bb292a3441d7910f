//! Packs and what they hold.
