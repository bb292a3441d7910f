//! One file or folder for each screen. `title` is where the game starts, and `battle` is where it is
//! played. `page`, `dialog`, `name_entry`, `resuming` and `stars` are parts that screens share.

mod aim_map;
mod battle;
mod campaign;
mod dialog;
mod dungeon;
mod editor;
mod fairness;
mod keys;
mod lull;
mod name_entry;
pub mod online;
mod packs;
mod page;
mod player_editor;
mod puzzles;
mod replays;
mod resuming;
mod settings;
mod setup;
mod share;
mod shared_puzzles;
mod stars;
mod title;
mod viewer;

pub use aim_map::AimMapScreen;
pub use battle::Battle;
pub use dialog::Dialog;
pub use editor::{Editor, MakeScreen, time_dragging};
pub use fairness::FairnessScreen;
pub use puzzles::PuzzlesScreen;
pub use replays::ReplaysScreen;
pub use resuming::game_screen;
pub use setup::MatchDraft;
pub use share::ShareScreen;
pub use title::Title;
pub use viewer::Viewer;
