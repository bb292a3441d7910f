//! The whole game, played by scripted input with no window.
