//! The HUD's icons, drawn as text in icons.txt so that every pack can ink them its own way.

use glam::{IVec2, Vec4, ivec2};

use crate::pack::Pack;
use crate::paint::{Ink, Picture};

pub struct Inks {
    pub white: u32,
    pub silver: u32,
    pub dark_grey: u32,
    pub red: u32,
    pub orange: u32,
    pub yellow: u32,
    pub green: u32,
    pub cyan: u32,
    pub timber: u32,
    pub outline: u32,
}

impl Inks {
    /// A drawing gives each by its first letter.
    fn of(&self, letter: char) -> Option<u32> {
        Some(match letter {
            'w' => self.white,
            's' => self.silver,
            'd' => self.dark_grey,
            'r' => self.red,
            'o' => self.orange,
            'y' => self.yellow,
            'g' => self.green,
            'c' => self.cyan,
            't' => self.timber,
            _ => return None,
        })
    }
}

/// Each drawing is a name over 14 rows of 14 letters; the outline takes the last pixel all round.
pub fn add(pack: &mut Pack, inks: &Inks) {
    let mut words = include_str!("icons.txt").split_whitespace();
    while let Some(name) = words.next() {
        let rows: Vec<&str> = words.by_ref().take(14).collect();
        assert!(
            rows.iter().all(|row| row.len() == 14),
            "the {name} icon is not 14 by 14"
        );
        let ink = |at: IVec2| {
            let letter = rows
                .get(usize::try_from(at.y - 1).ok()?)?
                .chars()
                .nth(usize::try_from(at.x - 1).ok()?)?;
            inks.of(letter)
        };
        let picture = Picture::from_fn(ivec2(16, 16), |at| {
            let [left, up, right, down] =
                [-IVec2::X, -IVec2::Y, IVec2::X, IVec2::Y].map(|step| ink(at + step).is_some());
            match ink(at) {
                Some(ink) if !(left && up) => (ink.rgb() * 1.05 + 0.08).extend(1.0),
                Some(ink) if !(right && down) => (ink.rgb() * 0.78).extend(1.0),
                Some(ink) => ink.rgb().extend(1.0),
                None if left || up || right || down => inks.outline.rgb().extend(1.0),
                None => Vec4::ZERO,
            }
        });
        pack.texture(&format!("icon_{name}"), picture);
    }
}
