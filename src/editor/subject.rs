//! The three things that can be made, and what a new one of each starts as.

use std::path::Path;

use super::Value;
use crate::assets::Kind;
use crate::files;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Puzzle,
    Room,
    Floor,
}

impl Subject {
    pub const ALL: [Self; 3] = [Self::Puzzle, Self::Room, Self::Floor];

    pub fn kind(self) -> Kind {
        match self {
            Self::Puzzle => Kind::Puzzle,
            Self::Room => Kind::Room,
            Self::Floor => Kind::Floor,
        }
    }

    pub fn noun(self) -> &'static str {
        self.kind().noun()
    }

    pub fn starter(self) -> &'static str {
        match self {
            Self::Puzzle => include_str!("starters/puzzle.toml"),
            Self::Room => include_str!("starters/room.toml"),
            Self::Floor => include_str!("starters/floor.toml"),
        }
    }

    /// What the nearest of a file's folders says that it is, with that folder.
    pub fn of_path(path: &Path) -> Option<(Self, &Path)> {
        path.ancestors().skip(1).find_map(|folder| {
            let name = files::name_of(folder).to_lowercase();
            let mut all = Self::ALL.into_iter();
            Some((all.find(|it| it.kind().folder() == name)?, folder))
        })
    }

    /// For a file that is in no pack, by the keys that only it can have.
    pub fn of_contents(contents: &Value) -> Option<Self> {
        let has = |keys: &[&str]| keys.iter().any(|key| contents.get(key).is_some());
        if has(&["map"]) {
            Some(Self::Floor)
        } else if has(&["targets", "tank", "par"]) {
            Some(Self::Puzzle)
        } else {
            has(&["size", "meshes"]).then_some(Self::Room)
        }
    }
}
