//! The soundtrack, heard through the real mixer.
