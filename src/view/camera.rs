//! Where the player looks from.
