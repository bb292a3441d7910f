//! What a world sounds like.
