//! The dungeon's tanks, beasts and later bosses. Each must be answered in its own way, so all packs
//! share their shapes and paint them their own way. They are made to be told apart from above.
//!
//! Each is posed by how far it is through its walk and through its act, both from 0 to 1.

use glam::Vec3;

use crate::pack::Pack;
use crate::sculpt::Finish::{self, Armour, Hazard, Lamp, Plain, Track};
use crate::sculpt::{Solid, stride, swing};

const DARK: u32 = 0x38343c;
const STEEL: u32 = 0xb8bcc4;
const IVORY: u32 = 0xf4ecd8;
const GOLD: u32 = 0xf0c040;
const EYE: u32 = 0xff3888;

const CYAN: u32 = 0x20d0d8;
const ORANGE: u32 = 0xff7018;
const LIME: u32 = 0xb8e020;
const JADE: u32 = 0x18b888;
const ROSE: u32 = 0xff98c0;
const CRIMSON: u32 = 0xd02838;
const VIOLET: u32 = 0x6840e0;

pub type Poser = fn(f32, f32) -> Vec<Solid>;

pub fn add(pack: &mut Pack) {
    let figures: [(&str, Poser, Option<&str>, i32); 13] = [
        ("marksman", marksman, None, 64),
        ("marksman_turret", marksman_turret, None, 64),
        ("hunter", hunter, None, 96),
        ("hunter_turret", hunter_turret, None, 64),
        ("sapper", sapper, None, 96),
        ("sapper_turret", sapper_turret, None, 64),
        ("mine", mine, None, 64),
        ("tortoise", tortoise, Some("attack"), 96),
        ("clam", clam, Some("shut"), 96),
        ("ram", ram, Some("attack"), 96),
        ("juggernaut", juggernaut, Some("attack"), 128),
        ("regent", regent, None, 128),
        ("regent_turret", regent_turret, None, 128),
    ];
    for (name, pose, act, skin_side) in figures {
        pack.figure(name, pose, act, skin_side);
    }
}

fn moved(solids: Vec<Solid>, offset: [f32; 3]) -> Vec<Solid> {
    solids
        .into_iter()
        .map(|solid| solid.moved(offset))
        .collect()
}

/// Tips solids back about a level hinge that lies across them, at this height and depth.
fn hinged(solids: Vec<Solid>, [y, z]: [f32; 2], degrees: f32) -> Vec<Solid> {
    let tip = |solid: Solid| {
        solid
            .moved([0.0, -y, -z])
            .turned(Vec3::X, degrees)
            .moved([0.0, y, z])
    };
    solids.into_iter().map(tip).collect()
}

fn ring_of(solid: &Solid, count: i32, turns: f32) -> impl Iterator<Item = Solid> {
    (0..count).map(move |place| {
        solid
            .clone()
            .turned(Vec3::Y, (place as f32 + turns) * 360.0 / count as f32)
    })
}

fn tracks(inner: f32, outer: f32, half_length: f32, height: f32) -> Solid {
    let (end, flat) = (half_length, half_length - height / 2.0);
    let side = [
        (-end, height / 2.0),
        (-flat, height),
        (flat, height),
        (end, height / 2.0),
        (flat, 0.0),
        (-flat, 0.0),
    ];
    Solid::profile(&side, inner, outer, Track)
        .facing(Vec3::X, Plain(DARK))
        .without(Vec3::NEG_X)
        .without(Vec3::NEG_Y)
        .pair()
}

/// A gun that points ahead, with a glowing muzzle.
fn barrel([x, y]: [f32; 2], length: f32, radius: f32, finish: Finish) -> [Solid; 2] {
    let muzzle = [x, y, -length];
    [
        Solid::rod(5, [x, y, 0.0], muzzle, [radius; 2], finish).smooth(),
        Solid::rod(
            4,
            muzzle,
            [x, y, -length - 2.0 * radius],
            [1.6 * radius; 2],
            Lamp(EYE),
        ),
    ]
}

/// A gun carriage that has put down four legs.
fn marksman(walk: f32, _: f32) -> Vec<Solid> {
    let leg = Solid::rod(
        4,
        [0.0, 0.8, -0.5],
        [0.0, 0.15, -1.65],
        [0.3, 0.2],
        Plain(CYAN),
    );
    let foot = Solid::lathe(4, &[(0.0, 0.42), (0.3, 0.3)], Plain(DARK))
        .without(Vec3::NEG_Y)
        .moved([0.0, 0.0, -1.65]);
    let mut solids = vec![
        Solid::lathe(6, &[(0.3, 1.05), (1.0, 0.85)], Armour(DARK))
            .without(Vec3::NEG_Y)
            .moved([0.0, swing(walk, 0.03), 0.0]),
    ];
    solids.extend(ring_of(&leg, 4, 0.5).chain(ring_of(&foot, 4, 0.5)));
    solids
}

/// The longest gun of all, under a range finder that sweeps round.
fn marksman_turret(walk: f32, _: f32) -> Vec<Solid> {
    let mut solids = vec![
        Solid::lathe(6, &[(1.0, 0.85), (1.5, 0.9), (1.85, 0.55)], Armour(CYAN))
            .without(Vec3::NEG_Y),
        Solid::cuboid([0.0, 2.05, 0.0], [1.3, 0.2, 0.25], Lamp(0xe0ffff))
            .turned(Vec3::Y, walk * 180.0),
    ];
    solids.extend(barrel([0.0, 1.4], 2.5, 0.16, Plain(IVORY)));
    solids
}

/// An arrowhead on wheels, with two jets behind.
fn hunter(walk: f32, _: f32) -> Vec<Solid> {
    let plan = [
        (0.0, -2.0),
        (1.25, 0.7),
        (1.0, 1.3),
        (-1.0, 1.3),
        (-1.25, 0.7),
    ];
    let wheel = |x: f32, z, radius| {
        Solid::rod(
            6,
            [x, radius, z],
            [x + 0.4, radius, z],
            [radius; 2],
            Plain(DARK),
        )
        .pair()
    };
    let jet = 2.0 + swing(walk * 3.0, 0.25);
    let mut solids = moved(
        vec![
            Solid::tower(&plan, &[(0.4, 0.9), (0.7, 1.0), (1.1, 0.7)], Armour(ORANGE))
                .without(Vec3::NEG_Y),
            Solid::rod(
                4,
                [0.55, 0.75, 1.25],
                [0.55, 0.75, jet],
                [0.3, 0.02],
                Lamp(0xffe080),
            )
            .pair(),
        ],
        [0.0, swing(walk * 2.0, 0.05), 0.0],
    );
    solids.extend([wheel(0.55, -0.85, 0.36), wheel(1.1, 0.75, 0.52)]);
    solids
}

fn hunter_turret(walk: f32, _: f32) -> Vec<Solid> {
    let plan = [(0.0, -0.85), (0.6, 0.55), (-0.6, 0.55)];
    let mut solids = vec![
        Solid::tower(&plan, &[(1.1, 1.0), (1.5, 1.1), (1.8, 0.6)], Plain(DARK))
            .facing(Vec3::Y, Plain(ORANGE)),
    ];
    solids.extend(barrel([0.0, 1.4], 1.5, 0.15, Plain(STEEL)));
    moved(solids, [0.0, swing(walk * 2.0, 0.05), 0.0])
}

/// A square tractor, with a drum of mines that turns at its tail.
fn sapper(walk: f32, _: f32) -> Vec<Solid> {
    let drum = Solid::rod(6, [-1.15, 0.0, 0.0], [1.15, 0.0, 0.0], [0.6; 2], Hazard);
    vec![
        tracks(0.85, 1.35, 1.35, 0.75),
        Solid::cuboid(
            [0.0, 0.75 + swing(walk * 2.0, 0.04), -0.2],
            [2.1, 0.7, 2.1],
            Armour(LIME),
        )
        .without(Vec3::NEG_Y),
        drum.turned(Vec3::X, walk * 120.0).moved([0.0, 1.05, 1.35]),
    ]
}

fn sapper_turret(walk: f32, _: f32) -> Vec<Solid> {
    let mut solids = vec![
        Solid::lathe(8, &[(1.1, 0.7), (1.6, 0.62), (1.85, 0.3)], Plain(LIME))
            .smooth()
            .without(Vec3::NEG_Y),
        Solid::lathe(
            4,
            &[(1.85, 0.2), (2.1 + swing(walk * 2.0, 0.06), 0.15)],
            Lamp(EYE),
        ),
    ];
    solids.extend(barrel([0.0, 1.4], 1.15, 0.2, Plain(DARK)));
    solids
}

/// A black star with a lamp on a stalk.
fn mine(walk: f32, _: f32) -> Vec<Solid> {
    let spike = Solid::rod(
        3,
        [0.0, 0.25, -0.5],
        [0.0, 0.3, -1.15],
        [0.22, 0.0],
        Lamp(EYE),
    );
    let mut solids = vec![
        Solid::lathe(8, &[(0.0, 0.75), (0.4, 0.65), (0.55, 0.3)], Plain(0x201c24))
            .without(Vec3::NEG_Y),
        Solid::lathe(3, &[(0.5, 0.08), (1.4, 0.06)], Plain(STEEL)),
        Solid::ball(4, [0.0, 1.5, 0.0], 0.26 + swing(walk, 0.08), Lamp(0xffe0f0)),
    ];
    solids.extend(ring_of(&spike, 4, walk));
    solids
}

/// A dome of plates on four flippers. It stretches its neck to bite.
fn tortoise(walk: f32, act: f32) -> Vec<Solid> {
    let plate = Solid::lathe(5, &[(0.0, 0.52), (0.2, 0.34)], Plain(0x90f0c8))
        .without(Vec3::NEG_Y)
        .turned(Vec3::X, -42.0)
        .moved([0.0, 1.45, -0.98]);
    let neck = -1.55 - 0.6 * act;
    let mut solids = vec![
        Solid::lathe(8, &[(0.35, 1.55), (0.6, 1.58)], Plain(STEEL)).without(Vec3::NEG_Y),
        Solid::lathe(8, &[(0.6, 1.45), (1.4, 1.15), (2.0, 0.5)], Plain(JADE))
            .without(Vec3::NEG_Y)
            .facing(Vec3::Y, Plain(0x90f0c8)),
        Solid::rod(
            5,
            [0.0, 0.6, -1.0],
            [0.0, 0.75 + 0.3 * act, neck - 0.6],
            [0.5, 0.34],
            Plain(IVORY),
        ),
        Solid::cuboid([0.24, 1.05 + 0.3 * act, neck - 0.3], [0.2; 3], Lamp(EYE)).pair(),
    ];
    solids.extend(ring_of(&plate, 4, 0.5));
    for (x, z) in [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)] {
        let flipper = Solid::rod(
            4,
            [x * 0.9, 0.4, z * 0.8],
            [x * 1.55, 0.1, z * 1.25],
            [0.4, 0.25],
            Plain(IVORY),
        );
        solids.push(flipper.moved(stride(walk + x * z / 4.0, 0.25)));
    }
    solids
}

/// A scallop, whose pearl is its gun. Its act is to shut.
fn clam(walk: f32, act: f32) -> Vec<Solid> {
    let fan = [
        (-0.5, 0.9),
        (0.5, 0.9),
        (1.45, -0.2),
        (1.0, -1.1),
        (0.0, -1.45),
        (-1.0, -1.1),
        (-1.45, -0.2),
    ];
    let mut lid = vec![Solid::tower(
        &fan,
        &[(0.85, 1.0), (1.2, 0.8), (1.45, 0.35)],
        Plain(ROSE),
    )];
    lid.extend([-1.0, -0.5, 0.0, 0.5, 1.0_f32].map(|across| {
        Solid::rod(
            3,
            [0.0, 1.45, 0.5],
            [across * 1.3, 1.05, -1.4 + across * across * 0.95],
            [0.08, 0.2],
            Plain(IVORY),
        )
    }));
    let mut solids = vec![
        Solid::tower(&fan, &[(0.0, 0.6), (0.8, 1.0)], Plain(ROSE))
            .facing(Vec3::Y, Plain(0x701838))
            .without(Vec3::NEG_Y),
        Solid::ball(6, [0.0, 1.25 - 0.6 * act, -0.4], 0.5, Lamp(0xffffff)),
    ];
    solids.extend(hinged(
        lid,
        [0.85, 0.9],
        (68.0 + swing(walk, 6.0)) * (1.0 - act),
    ));
    solids
}

/// Horns that sweep out and forward from a brow, in three lengths.
fn horns([x, y, z]: [f32; 3], size: f32, ink: u32) -> Vec<Solid> {
    let at = |[across, up, ahead]: [f32; 3]| [x + across * size, y + up * size, z - ahead * size];
    let joints = [
        [0.0, 0.0, 0.0],
        [0.7, 0.3, -0.1],
        [1.0, 0.15, 0.5],
        [0.7, 0.05, 1.15],
    ]
    .map(at);
    let radius = |joint: usize| [0.26, 0.24, 0.17, 0.0][joint] * size;
    (0..3)
        .map(|part| {
            Solid::rod(
                4,
                joints[part],
                joints[part + 1],
                [radius(part), radius(part + 1)],
                Plain(ink),
            )
            .pair()
        })
        .collect()
}

fn hooves(walk: f32, [x, z]: [f32; 2], height: f32, radius: f32) -> Vec<Solid> {
    let hoof = |(side, end): (f32, f32)| {
        let foot = Vec3::new(side * x, 0.0, end * z)
            + Vec3::from(stride(walk + side * end / 4.0, 0.45 * height));
        Solid::rod(
            4,
            [side * x * 0.8, height, end * z],
            foot.into(),
            [radius, 0.8 * radius],
            Plain(DARK),
        )
    };
    [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)]
        .map(hoof)
        .to_vec()
}

/// White, with golden horns. It lowers them, and paws the ground.
fn ram(walk: f32, act: f32) -> Vec<Solid> {
    let mut head = horns([0.25, 1.6, -0.95], 0.95, GOLD);
    head.push(Solid::rod(
        4,
        [0.0, 1.5, -0.6],
        [0.0, 1.25, -1.6],
        [0.55, 0.3],
        Plain(DARK),
    ));
    head.push(Solid::cuboid([0.2, 1.68, -1.2], [0.18; 3], Lamp(EYE)).pair());
    let mut solids = vec![Solid::egg(
        8,
        [0.0, 1.2, 0.25],
        [0.85, 0.7, 1.25],
        Plain(IVORY),
    )];
    solids.extend(hinged(
        head,
        [1.3, -0.5],
        -28.0 * act + swing(walk * 2.0, 4.0),
    ));
    solids.extend(hooves(walk, [0.7, 0.7], 0.9, 0.22));
    solids
}

/// An iron bull, with a furnace for a back.
fn juggernaut(walk: f32, act: f32) -> Vec<Solid> {
    let side = [
        (-1.7, 1.2),
        (-1.5, 3.2),
        (-0.3, 3.7),
        (2.2, 2.8),
        (2.5, 1.6),
        (2.0, 1.0),
    ];
    let mut head = horns([0.7, 2.9, -2.0], 2.0, IVORY);
    head.extend([
        Solid::profile(
            &[
                (-3.2, 1.3),
                (-3.1, 2.1),
                (-2.2, 3.1),
                (-1.3, 3.0),
                (-1.3, 1.3),
            ],
            -0.85,
            0.85,
            Armour(DARK),
        ),
        Solid::cuboid([0.5, 2.65, -2.62], [0.42, 0.3, 0.4], Lamp(0xffe060)).pair(),
        Solid::cuboid([0.0, 1.6, -3.25], [2.0, 0.8, 0.35], Hazard),
    ]);
    let stack = 4.1 + swing(walk * 2.0, 0.15);
    let mut solids = vec![
        Solid::profile(&side, -1.45, 1.45, Armour(CRIMSON)).without(Vec3::NEG_Y),
        Solid::egg(6, [1.55, 2.5, -0.7], [0.7, 0.95, 1.1], Plain(STEEL)).pair(),
        Solid::rod(
            6,
            [0.75, 2.8, 1.5],
            [0.85, stack, 1.7],
            [0.38; 2],
            Plain(DARK),
        )
        .facing(Vec3::Y, Lamp(0xff8020))
        .pair(),
        Solid::profile(
            &[(-0.2, 3.5), (-0.2, 3.8), (1.0, 3.4), (1.0, 3.1)],
            -0.5,
            0.5,
            Lamp(0xff8020),
        ),
    ];
    solids.extend(hinged(
        head,
        [2.4, -1.2],
        -20.0 * act + swing(walk * 2.0, 3.0),
    ));
    solids.extend(hooves(walk, [1.7, 1.4], 1.5, 0.55));
    solids
}

/// A landship in a royal mantle.
fn regent(walk: f32, _: f32) -> Vec<Solid> {
    let plan = [
        (0.0, -3.2),
        (1.7, -2.2),
        (1.9, 2.2),
        (1.2, 2.8),
        (-1.2, 2.8),
        (-1.9, 2.2),
        (-1.7, -2.2),
    ];
    let mut solids = moved(
        vec![
            Solid::tower(
                &plan,
                &[(0.6, 0.95), (1.4, 1.0), (2.0, 0.8)],
                Armour(VIOLET),
            )
            .without(Vec3::NEG_Y),
            Solid::cuboid([2.15, 1.45, 0.0], [1.0, 0.25, 4.2], Armour(GOLD)).pair(),
            Solid::rod(
                4,
                [0.0, 1.2, -2.6],
                [0.0, 1.0, -3.9],
                [0.6, 0.0],
                Plain(GOLD),
            ),
            Solid::rod(5, [0.8, 1.5, 2.4], [0.8, 2.7, 2.7], [0.3; 2], Plain(DARK))
                .facing(Vec3::Y, Lamp(EYE))
                .pair(),
        ],
        [0.0, swing(walk * 2.0, 0.05), 0.0],
    );
    solids.push(tracks(1.6, 2.6, 2.9, 1.3));
    solids
}

/// It wears the crown, which turns.
fn regent_turret(walk: f32, _: f32) -> Vec<Solid> {
    let point = Solid::rod(
        4,
        [0.0, 3.5, -1.0],
        [0.0, 4.7, -1.35],
        [0.4, 0.0],
        Plain(GOLD),
    );
    let mut solids = vec![
        Solid::lathe(8, &[(1.9, 1.5), (2.6, 1.7), (3.2, 1.3)], Armour(IVORY)).without(Vec3::NEG_Y),
        Solid::lathe(8, &[(3.2, 1.15), (3.65, 1.25)], Plain(GOLD))
            .facing(Vec3::Y, Plain(CRIMSON))
            .without(Vec3::NEG_Y),
        Solid::lathe(4, &[(3.65, 0.0), (4.1, 0.45), (4.6, 0.0)], Lamp(EYE)),
    ];
    solids.extend(ring_of(&point, 6, walk));
    solids.extend(barrel([0.0, 2.4], 3.6, 0.3, Plain(GOLD)));
    solids.extend(barrel([0.95, 2.3], 2.5, 0.2, Plain(DARK)).map(Solid::pair));
    solids
}
