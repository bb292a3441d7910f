//! What dresses the dungeon's walls. Each prop fits a tile 4 m square, stands at y = 0 and shows its
//! front to +z, where the camera is.
//!
//! Props have no skins. Their faces are tints on four grey textures, so that one model serves every
//! pack: `Plain` is smooth, `Armour` is masonry, `Grille` is planks and `Lamp` glows.

mod features;
pub mod inlays;
mod landmarks;
mod trimmings;

use glam::Vec3;

use crate::pack::Pack;
use crate::sculpt::Finish::{self, Armour, Grille, Lamp, Plain};
use crate::sculpt::Solid;

const STONE: Finish = Armour(0xb0a490);
const MARBLE: Finish = Plain(0xe8e4e0);
const TIMBER: Finish = Grille(0xb07c48);
const IRON: Finish = Plain(0x585c68);
const STEEL: Finish = Plain(0xa0acb8);
const COPPER: Finish = Plain(0xc87848);
const VERDIGRIS: Finish = Plain(0x58a898);
const GOLD: Finish = Plain(0xe8b838);
const VELVET: Finish = Plain(0xb02830);
const BONE: Finish = Plain(0xe0d8b8);
const SNOW: Finish = Plain(0xe0ecf8);
const LEAVES: Finish = Plain(0x488838);
const BLACK: Finish = Plain(0x18161c);
const FIRE: Finish = Lamp(0xff9028);
const WATER: Finish = Lamp(0x4898c8);
const ICE: Finish = Lamp(0x88c8f0);
const GHOSTLY: Finish = Lamp(0x70f0a8);

type Prop = (&'static str, Vec<Solid>);

pub fn add(pack: &mut Pack) {
    for (name, solids) in [landmarks::all(), features::all(), trimmings::all()].concat() {
        pack.prop(name, &solids);
    }
}

/// A box that stands on `base`.
fn block([x, y, z]: [f32; 3], size: [f32; 3], finish: Finish) -> Solid {
    Solid::cuboid([x, y + size[1] / 2.0, z], size, finish)
}

fn ring_of(solid: &Solid, count: i32) -> Vec<Solid> {
    let turned = |place| {
        solid
            .clone()
            .turned(Vec3::Y, (place as f32 + 0.5) * 360.0 / count as f32)
    };
    (0..count).map(turned).collect()
}

/// A round vessel, full to the brim.
fn basin(radius: f32, [foot, brim]: [f32; 2], sides: Finish, contents: Finish) -> [Solid; 2] {
    [
        Solid::lathe(10, &[(foot, 0.85 * radius), (brim, radius)], sides),
        Solid::lathe(
            10,
            &[(brim, 0.84 * radius), (brim + 0.03, 0.84 * radius)],
            contents,
        ),
    ]
}

fn flame(base: [f32; 3], size: f32, finish: Finish) -> Solid {
    Solid::lathe(4, &[(0.0, 0.3), (0.35, 0.5), (1.5, 0.0)], finish)
        .scaled([size; 3])
        .moved(base)
}

/// A disc that faces the camera's side.
fn roundel([x, y, z]: [f32; 3], radius: f32, depth: f32, finish: Finish) -> Solid {
    Solid::rod(10, [x, y, z], [x, y, z + depth], [radius; 2], finish)
}
