//! What lies about the dungeon. A player must know these at a glance whichever pack is on, so all
//! packs share their shapes, and each paints them its own way.

use glam::Vec3;

use crate::pack::Pack;
use crate::sculpt::Finish::{Armour, Lamp, Plain};
use crate::sculpt::Solid;

const GOLD: u32 = 0xf0c040;

pub fn add(pack: &mut Pack) {
    for (name, solids) in [
        ("key", key()),
        ("repair", repair()),
        ("ammo", ammo()),
        ("treasure", treasure()),
    ] {
        pack.model(name, &[(name, solids)], 128);
    }
    for (name, solids) in [("spare", spare()), ("upgrade", upgrade())] {
        pack.model(name, &[(name, solids)], 48);
    }
}

/// It lies flat, to be read from above.
fn key() -> Vec<Solid> {
    let bar = |x, z, width, length| Solid::cuboid([x, 0.1, z], [width, 0.2, length], Plain(GOLD));
    let bow = (0..6).map(|side| {
        bar(0.0, 0.26, 0.39, 0.16)
            .turned(Vec3::Y, side as f32 * 60.0)
            .moved([0.0, 0.0, 0.42])
    });
    bow.chain([
        bar(0.0, -0.33, 0.16, 0.84),
        bar(0.21, -0.67, 0.26, 0.16),
        bar(0.17, -0.38, 0.18, 0.14),
    ])
    .collect()
}

fn repair() -> Vec<Solid> {
    const CROSS: u32 = 0x38d860;
    vec![
        Solid::cuboid([0.0, 0.25, 0.0], [1.1, 0.5, 0.9], Armour(0xe0e0d8)),
        Solid::cuboid([0.0, 0.3, 0.0], [0.22, 0.5, 0.66], Lamp(CROSS)),
        Solid::cuboid([0.22, 0.3, 0.0], [0.22, 0.5, 0.22], Lamp(CROSS)).pair(),
        Solid::cuboid([0.0, 0.28, 0.0], [0.4, 0.12, 1.0], Plain(0x50545a)),
    ]
}

fn ammo() -> Vec<Solid> {
    let mut solids = vec![Solid::cuboid(
        [0.0, 0.12, 0.0],
        [1.15, 0.24, 0.7],
        Armour(0x687848),
    )];
    for x in [-0.36, 0.0, 0.36] {
        solids.push(
            Solid::rod(
                6,
                [x, 0.36, 0.5],
                [x, 0.36, -0.15],
                [0.17; 2],
                Plain(0xe0b058),
            )
            .smooth(),
        );
        solids.push(
            Solid::rod(
                6,
                [x, 0.36, -0.15],
                [x, 0.36, -0.6],
                [0.17, 0.03],
                Plain(0xe04828),
            )
            .smooth(),
        );
    }
    solids
}

fn treasure() -> Vec<Solid> {
    let plan = [(-0.45, -0.2), (0.45, -0.2), (0.45, 0.2), (-0.45, 0.2)];
    let ingot = Solid::tower(&plan, &[(0.0, 1.0), (0.22, 0.8)], Plain(GOLD));
    vec![
        ingot
            .clone()
            .turned(Vec3::Y, 90.0)
            .moved([0.25, 0.0, 0.0])
            .pair(),
        ingot.moved([0.0, 0.22, 0.0]),
        Solid::lathe(
            6,
            &[(0.42, 0.0), (0.66, 0.24), (0.78, 0.14)],
            Plain(0xf03868),
        ),
    ]
}

/// A tank in little.
fn spare() -> Vec<Solid> {
    const GREEN: u32 = 0x58e090;
    vec![
        Solid::cuboid([0.0, 0.25, 0.0], [0.6, 0.3, 1.0], Plain(GREEN)),
        Solid::cuboid([0.4, 0.16, 0.0], [0.22, 0.32, 1.15], Plain(0x50545a)).pair(),
        Solid::lathe(6, &[(0.4, 0.3), (0.65, 0.22)], Lamp(GREEN)),
        Solid::rod(
            4,
            [0.0, 0.52, 0.0],
            [0.0, 0.52, -0.85],
            [0.08; 2],
            Plain(0xe0e0d8),
        ),
    ]
}

/// A star of five points.
fn upgrade() -> Vec<Solid> {
    let point = Solid::rod(
        4,
        [0.0, 0.3, 0.0],
        [0.0, 0.3, -0.8],
        [0.36, 0.0],
        Lamp(0x70d0ff),
    );
    (0..5)
        .map(|fifth| point.clone().turned(Vec3::Y, fifth as f32 * 72.0))
        .collect()
}
