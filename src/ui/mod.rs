//! Flat drawing over a frame: text, icons and menus.
