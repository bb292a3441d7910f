//! What each weapon fires. A player must know these at a glance whichever pack is on, so all packs
//! share their shapes. Each is about a metre long, centred on the origin and pointing along -z.

use glam::Vec3;

use crate::pack::Pack;
use crate::sculpt::Finish::{self, Armour, Lamp, Plain};
use crate::sculpt::Solid;

const BRASS: u32 = 0xe0b058;
const COPPER: u32 = 0xd07838;
const STEEL: u32 = 0xc0c8d4;
const IRON: u32 = 0x50545e;

pub fn add(pack: &mut Pack) {
    for (weapon, solids) in [
        ("shell", shell()),
        ("banker", banker()),
        ("splitter", splitter()),
        ("limpet", limpet()),
        ("plumb_bob", plumb_bob()),
        ("bowler", bowler()),
        ("drill", drill()),
        ("arc", arc()),
        ("ember", ember()),
        ("resonator", resonator()),
        ("prism", prism()),
        ("mason", mason()),
        ("pinball", pinball()),
        ("hornets", hornet()),
        ("nova", nova()),
    ] {
        pack.model(&format!("shot_{weapon}"), &[("shot", solids)], 64);
    }
}

/// Turned about the line of flight, through each `(distance forward, radius)`.
fn body(sides: i32, profile: &[(f32, f32)], finish: Finish) -> Solid {
    Solid::lathe(sides, profile, finish).turned(Vec3::X, -90.0)
}

/// Copies of a solid, evenly round the line of flight.
fn around(count: i32, solid: Solid) -> impl Iterator<Item = Solid> {
    (0..count).map(move |copy| {
        solid
            .clone()
            .turned(Vec3::Z, 360.0 * copy as f32 / count as f32)
    })
}

fn shell() -> Vec<Solid> {
    vec![
        body(8, &[(-0.45, 0.2), (0.1, 0.22)], Plain(BRASS)).smooth(),
        body(
            8,
            &[(0.1, 0.22), (0.35, 0.16), (0.55, 0.0)],
            Plain(0xe04828),
        )
        .smooth(),
        body(8, &[(-0.36, 0.25), (-0.26, 0.25)], Plain(COPPER)).smooth(),
    ]
}

/// A gold coin, which flips as it spins.
fn banker() -> Vec<Solid> {
    let disc = |half: f32, radius, finish| {
        Solid::rod(10, [-half, 0.0, 0.0], [half, 0.0, 0.0], [radius; 2], finish)
    };
    vec![
        disc(0.07, 0.48, Plain(0xe8a820)),
        disc(0.09, 0.36, Plain(0xffd848)),
        Solid::cuboid([0.0; 3], [0.22, 0.26, 0.26], Lamp(0xfff4b0)).turned(Vec3::X, 45.0),
    ]
}

/// A bundle of darts, held by one band.
fn splitter() -> Vec<Solid> {
    let dart = body(
        5,
        &[(-0.45, 0.07), (0.15, 0.14), (0.55, 0.0)],
        Plain(0xf060c0),
    );
    let band = body(6, &[(-0.2, 0.3), (-0.05, 0.32)], Plain(STEEL));
    around(3, dart.turned(Vec3::X, 7.0).moved([0.0, 0.19, 0.0]))
        .chain([band])
        .collect()
}

/// A dome with claws, which grip the surface behind it.
fn limpet() -> Vec<Solid> {
    let claw = Solid::rod(
        4,
        [0.0, 0.3, 0.0],
        [0.0, 0.58, 0.24],
        [0.1, 0.02],
        Plain(STEEL),
    );
    let dome = body(
        8,
        &[(-0.15, 0.42), (0.08, 0.36), (0.24, 0.18)],
        Armour(0x58a838),
    );
    let eye = body(6, &[(0.24, 0.14), (0.38, 0.08)], Lamp(0xc8ff60));
    around(5, claw).chain([dome, eye]).collect()
}

fn plumb_bob() -> Vec<Solid> {
    vec![
        body(
            8,
            &[(-0.3, 0.2), (-0.15, 0.36), (0.4, 0.09)],
            Plain(0x9070e8),
        )
        .smooth(),
        body(8, &[(0.4, 0.09), (0.6, 0.0)], Plain(STEEL)),
        body(6, &[(-0.5, 0.12), (-0.3, 0.07)], Plain(BRASS)),
    ]
}

/// A bowling ball. Its finger holes and its stripe show that it rolls.
fn bowler() -> Vec<Solid> {
    let hole = Solid::rod(
        6,
        [0.0, 0.1, -0.25],
        [0.0, 0.17, -0.43],
        [0.08; 2],
        Lamp(0xf4f0e4),
    );
    let stripe = body(10, &[(-0.05, 0.46), (0.05, 0.46)], Plain(0xe04434)).smooth();
    around(3, hole)
        .chain([Solid::ball(10, [0.0; 3], 0.45, Plain(0x384878)), stripe])
        .collect()
}

fn drill() -> Vec<Solid> {
    let flute = Solid::rod(
        3,
        [0.0, 0.26, 0.05],
        [0.07, 0.02, -0.5],
        [0.08, 0.03],
        Plain(IRON),
    );
    let bit = body(6, &[(-0.1, 0.28), (0.65, 0.0)], Plain(STEEL));
    let motor = body(8, &[(-0.45, 0.18), (-0.1, 0.24)], Finish::Hazard);
    around(3, flute).chain([bit, motor]).collect()
}

/// A coil round a charged core.
fn arc() -> Vec<Solid> {
    let turn = |at: f32| body(8, &[(at - 0.04, 0.31), (at + 0.04, 0.31)], Plain(COPPER));
    let core = body(
        6,
        &[(-0.45, 0.1), (-0.3, 0.2), (0.3, 0.2), (0.55, 0.0)],
        Lamp(0x80c0ff),
    );
    vec![core, turn(-0.24), turn(0.0), turn(0.24)]
}

/// A live coal in an iron cage.
fn ember() -> Vec<Solid> {
    let hoop = Solid::rod(
        8,
        [-0.04, 0.0, 0.0],
        [0.04, 0.0, 0.0],
        [0.42; 2],
        Plain(0x382c28),
    );
    let hoops = (0..3).map(|copy| hoop.clone().turned(Vec3::Z, 60.0 * copy as f32));
    hoops
        .chain([Solid::ball(8, [0.0; 3], 0.36, Lamp(0xff6818))])
        .collect()
}

/// A tuning fork.
fn resonator() -> Vec<Solid> {
    vec![
        Solid::cuboid([0.22, 0.0, -0.22], [0.12, 0.16, 0.7], Plain(0x90e8dc)).pair(),
        Solid::cuboid([0.0, 0.0, 0.16], [0.56, 0.18, 0.16], Plain(STEEL)),
        body(6, &[(-0.55, 0.12), (-0.2, 0.07)], Plain(IRON)),
        Solid::ball(6, [0.0, 0.0, -0.25], 0.12, Lamp(0x60ffe8)),
    ]
}

fn prism() -> Vec<Solid> {
    vec![body(
        4,
        &[(-0.6, 0.0), (0.1, 0.3), (0.6, 0.0)],
        Lamp(0xff90a8),
    )]
}

/// Three courses of bricks, in mortar.
fn mason() -> Vec<Solid> {
    let brick = |y, z, length| Solid::cuboid([0.0, y, z], [0.44, 0.19, length], Plain(0xc05c3c));
    vec![
        Solid::cuboid([0.0; 3], [0.38, 0.6, 0.78], Plain(0xe0d4bc)),
        brick(0.24, -0.23, 0.41),
        brick(0.24, 0.23, 0.41),
        brick(0.0, 0.0, 0.86),
        brick(-0.24, -0.23, 0.41),
        brick(-0.24, 0.23, 0.41),
    ]
}

/// A chrome ball in a ring of lights.
fn pinball() -> Vec<Solid> {
    let light = Solid::ball(4, [0.0, 0.46, 0.0], 0.1, Lamp(0xff60d0));
    around(6, light)
        .chain([Solid::ball(10, [0.0; 3], 0.44, Plain(0xe0f0ff))])
        .collect()
}

fn hornet() -> Vec<Solid> {
    let wing = Solid::cuboid([0.0, 0.34, -0.1], [0.03, 0.4, 0.26], Lamp(0xe8f4ff));
    let abdomen = [(-0.6, 0.0), (-0.3, 0.22), (0.1, 0.2)];
    let head = [(0.1, 0.12), (0.28, 0.2), (0.48, 0.06)];
    around(2, wing)
        .chain([
            body(6, &abdomen, Finish::Hazard),
            body(6, &head, Plain(IRON)),
        ])
        .collect()
}

/// A white-hot core, with rays.
fn nova() -> Vec<Solid> {
    let ray = Solid::rod(
        4,
        [0.0, 0.3, 0.0],
        [0.0, 0.72, 0.0],
        [0.13, 0.01],
        Lamp(0xffa030),
    );
    around(8, ray)
        .chain([Solid::ball(8, [0.0; 3], 0.42, Lamp(0xfff8d8))])
        .collect()
}
