//! The dungeon's machines. From above each has its own outline and its own colour. Hundreds of
//! crawlers may be in view, so the commoner a creature is, the fewer triangles it has.

use glam::Vec3;

use super::{BRASS, IRON, STEEL};
use crate::pack::{Enemies, Pack};
use crate::sculpt::Finish::{Armour, Grille, Hazard, Lamp, Plain, Track};
use crate::sculpt::{Solid, stride, swing};

const JOINT: u32 = 0x48464a;
const RED_EYE: u32 = 0xff4020;

pub fn add(pack: &mut Pack) {
    pack.enemies(Enemies {
        crawler,
        sentry,
        bulwark,
        bomber,
        warden,
        generator,
    });
}

/// Two bones that meet at a knee, which follows the foot half way.
fn leg(
    [hip, knee, foot]: [[f32; 3]; 3],
    step: [f32; 3],
    [radius, tip]: [f32; 2],
    ink: u32,
) -> [Solid; 2] {
    let (knee, foot) = (
        Vec3::from(knee) + Vec3::from(step) / 2.0,
        Vec3::from(foot) + Vec3::from(step),
    );
    [
        Solid::rod(3, hip, knee.into(), [tip, radius], Plain(JOINT)),
        Solid::rod(3, knee.into(), foot.into(), [radius, tip], Plain(ink)),
    ]
}

/// A red tick.
fn crawler(phase: f32) -> Vec<Solid> {
    let back = Solid::lathe(6, &[(0.2, 0.3), (0.4, 0.5), (0.7, 0.28)], Plain(0xf03828));
    let mut solids = vec![
        back.scaled([0.9, 1.0, 1.15])
            .turned(Vec3::Y, swing(phase, 6.0))
            .moved([0.0, 0.0, 0.14]),
        Solid::cuboid([0.0, 0.4, -0.42], [0.3, 0.2, 0.24], Plain(JOINT))
            .facing(Vec3::NEG_Z, Lamp(0xffe060))
            .facing(Vec3::Y, Lamp(0xffc030)),
        Solid::rod(
            3,
            [0.16, 0.32, -0.38],
            [0.09 + swing(phase * 2.0, 0.06), 0.26, -0.68],
            [0.07, 0.0],
            Plain(0xe8dcc0),
        )
        .pair(),
    ];
    for (pair, z) in [-0.2, 0.1, 0.36].into_iter().enumerate() {
        let joints = [
            [0.1, 0.3, z * 0.7],
            [0.55, 0.5, z * 1.3],
            [0.72, 0.0, z * 1.8],
        ];
        solids.extend(
            leg(
                joints,
                stride(phase + pair as f32 / 3.0, 0.16),
                [0.075, 0.0],
                0xd8a070,
            )
            .map(Solid::pair),
        );
    }
    solids
}

/// A green gun on bird's legs.
fn sentry(phase: f32) -> Vec<Solid> {
    const GREEN: u32 = 0x48c838;
    let head = [
        (-0.55, 1.2),
        (-0.4, 1.62),
        (0.35, 1.75),
        (0.6, 1.4),
        (0.3, 1.05),
        (-0.25, 1.02),
    ];
    let body = [
        Solid::profile(&head, -0.38, 0.38, Armour(GREEN)),
        Solid::cuboid([0.0, 1.52, -0.44], [0.5, 0.16, 0.2], Lamp(RED_EYE)),
        Solid::cuboid([0.54, 1.35, 0.0], [0.3, 0.34, 0.7], Armour(STEEL))
            .facing(Vec3::Y, Hazard)
            .pair(),
        Solid::rod(
            5,
            [0.54, 1.35, -0.35],
            [0.54, 1.35, -1.0],
            [0.09, 0.08],
            Plain(0xb0b4b8),
        )
        .smooth()
        .pair(),
    ];
    let mut solids = body
        .map(|solid| {
            solid
                .turned(Vec3::Z, swing(phase, 3.0))
                .moved([0.0, swing(phase * 2.0, 0.03), 0.0])
        })
        .to_vec();
    for side in [-1.0, 1.0] {
        let step = stride(phase + side / 4.0, 0.3);
        solids.extend(leg(
            [
                [side * 0.2, 1.3, -0.1],
                [side * 0.4, 0.68, 0.4],
                [side * 0.4, 0.0, 0.0],
            ],
            step,
            [0.2, 0.09],
            STEEL,
        ));
        solids.push(
            Solid::profile(
                &[(-0.4, 0.0), (0.0, 0.18), (0.25, 0.0)],
                -0.16,
                0.16,
                Armour(GREEN),
            )
            .moved([side * 0.4, 0.0, 0.0])
            .moved(step),
        );
    }
    solids
}

/// A blue bulldozer, with its engine bare behind.
fn bulwark(phase: f32) -> Vec<Solid> {
    const BLUE: u32 = 0x3870f0;
    let track = [
        (-0.75, 0.3),
        (-0.5, 0.6),
        (0.9, 0.6),
        (1.1, 0.3),
        (0.85, 0.0),
        (-0.5, 0.0),
    ];
    let blade = [
        (-1.15, 0.1),
        (-1.05, 1.5),
        (-0.8, 1.95),
        (-0.66, 1.85),
        (-0.85, 0.1),
    ];
    let heave = [0.0, swing(phase * 2.0, 0.04), swing(phase, 0.05)];
    vec![
        Solid::profile(&track, 0.5, 0.92, Track)
            .facing(Vec3::X, Armour(IRON))
            .without(Vec3::NEG_X)
            .without(Vec3::NEG_Y)
            .pair(),
        Solid::profile(
            &[(-0.7, 0.25), (-0.55, 1.35), (0.3, 1.35), (0.5, 0.25)],
            -0.55,
            0.55,
            Armour(BLUE),
        )
        .without(Vec3::NEG_Y),
        Solid::cuboid([0.0, 0.65, 0.72], [0.8, 0.6, 0.65], Grille(IRON))
            .facing(Vec3::Z, Lamp(0xff8020))
            .facing(Vec3::Y, Lamp(0xff8020)),
        Solid::rod(
            5,
            [0.36, 1.0, 0.35],
            [0.36, 1.8 + swing(phase * 2.0, 0.12), 0.4],
            [0.12; 2],
            Plain(BRASS),
        )
        .smooth()
        .pair(),
        Solid::profile(&blade, -0.5, 0.5, Armour(0xc0c8d0)).moved(heave),
        Solid::profile(&blade, 0.1, 0.86, Armour(BLUE))
            .scaled([1.0, 0.88, 1.0])
            .turned(Vec3::Y, -22.0)
            .moved(heave)
            .pair(),
        Solid::cuboid([0.0, 1.3, -1.05], [0.7, 0.12, 0.1], Lamp(RED_EYE)).moved(heave),
        Solid::cuboid([0.0, 0.3, -1.13], [1.0, 0.36, 0.1], Hazard).moved(heave),
    ]
}

/// A yellow sea mine that waddles, swelling as it comes.
fn bomber(phase: f32) -> Vec<Solid> {
    let mut body = vec![
        Solid::ball(8, [0.0; 3], 0.52, Plain(0xf0c030)),
        Solid::lathe(8, &[(-0.07, 0.55), (0.07, 0.55)], Plain(0x302c2c))
            .without(Vec3::NEG_Y)
            .without(Vec3::Y),
        Solid::lathe(
            5,
            &[(0.45, 0.2), (0.64 + swing(phase * 2.0, 0.05), 0.13)],
            Lamp(RED_EYE),
        ),
    ];
    let horn = Solid::rod(
        3,
        [0.0, 0.22, -0.36],
        [0.0, 0.42, -0.68],
        [0.13, 0.0],
        Plain(0x302c2c),
    );
    body.extend([30.0, 90.0, 150.0].map(|degrees| horn.clone().turned(Vec3::Y, degrees).pair()));
    let swell = 1.0 + swing(phase, 0.05);
    let feet = [-1.0, 1.0].map(|side| {
        Solid::cuboid([side * 0.26, 0.1, 0.0], [0.2, 0.2, 0.4], Plain(JOINT))
            .moved(stride(phase + side / 4.0, 0.22))
    });
    body.into_iter()
        .map(|solid| solid.scaled([swell; 3]).moved([0.0, 0.66, 0.0]))
        .chain(feet)
        .collect()
}

/// A purple fortress on four legs.
fn warden(phase: f32) -> Vec<Solid> {
    const PURPLE: u32 = 0xa050d8;
    let pod = [
        (-1.0, 2.3),
        (-0.8, 2.95),
        (0.7, 3.05),
        (1.0, 2.5),
        (0.7, 2.1),
        (-0.7, 2.1),
    ];
    let mut body = vec![
        Solid::lathe(8, &[(0.8, 0.8), (1.5, 1.55)], Armour(IRON)),
        Solid::lathe(8, &[(1.5, 1.5), (1.7, 1.5)], Lamp(0xff6020))
            .without(Vec3::Y)
            .without(Vec3::NEG_Y),
        Solid::lathe(8, &[(1.7, 1.65), (2.6, 1.4), (3.1, 0.85)], Armour(PURPLE)),
        Solid::lathe(6, &[(3.1, 0.55), (3.5, 0.45), (3.8, 0.0)], Lamp(0xff7030)),
        Solid::cuboid([0.0, 2.2, -1.35], [1.0, 0.75, 0.6], Armour(BRASS))
            .facing(Vec3::NEG_Z, Grille(BRASS)),
        Solid::cuboid([0.28, 2.66, -1.3], [0.34, 0.18, 0.4], Lamp(RED_EYE)).pair(),
        Solid::profile(&pod, 1.25, 2.0, Armour(STEEL))
            .facing(Vec3::Y, Hazard)
            .pair(),
        Solid::rod(
            8,
            [1.62, 2.55, -0.8],
            [1.62, 2.55, -2.35],
            [0.27, 0.22],
            Plain(IRON),
        )
        .smooth()
        .facing(Vec3::NEG_Z, Plain(0x100c0c))
        .pair(),
        Solid::rod(
            6,
            [0.5, 2.0, 1.3],
            [0.55, 3.5, 1.5],
            [0.24; 2],
            Plain(super::RUST),
        )
        .smooth()
        .facing(Vec3::Y, Lamp(0xff8020))
        .pair(),
    ];
    let spike = Solid::rod(
        4,
        [0.0, 2.9, -0.75],
        [0.0, 4.0, -1.0],
        [0.22, 0.0],
        Plain(BRASS),
    );
    body.extend([30.0, 90.0, 150.0].map(|degrees| spike.clone().turned(Vec3::Y, degrees).pair()));
    let mut solids: Vec<Solid> = body
        .into_iter()
        .map(|solid| solid.moved([0.0, swing(phase * 2.0, 0.06), 0.0]))
        .collect();
    for (x, z) in [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)] {
        let step = stride(phase + x * z / 4.0, 0.4);
        let knee = Vec3::new(x * 1.8, 1.5, z * 1.6) + Vec3::from(step);
        solids.push(Solid::rod(
            4,
            [x * 0.6, 1.1, z * 0.6],
            knee.into(),
            [0.3; 2],
            Plain(JOINT),
        ));
        let shin = Solid::lathe(5, &[(0.0, 0.25), (1.2, 0.58), (1.9, 0.35)], Armour(PURPLE));
        solids.push(shin.moved([x * 1.9, 0.0, z * 1.7]).moved(step));
    }
    solids
}

/// A furnace with four mouths, and a crystal turning over it.
fn generator(phase: f32) -> Vec<Solid> {
    const GLOW: u32 = 0xf050e0;
    let crystal = Solid::lathe(4, &[(1.3, 0.0), (1.85, 0.45), (2.4, 0.0)], Lamp(GLOW));
    let mut solids = vec![
        Solid::lathe(8, &[(0.0, 1.25), (0.25, 1.25)], Hazard)
            .facing(Vec3::Y, Armour(IRON))
            .without(Vec3::NEG_Y),
        Solid::lathe(
            8,
            &[(0.25, 1.05), (1.0, 0.9), (1.25, 0.6)],
            Armour(0x786880),
        )
        .facing(Vec3::Y, Lamp(0x902888))
        .without(Vec3::NEG_Y),
        crystal
            .turned(Vec3::Y, phase * 90.0)
            .moved([0.0, swing(phase, 0.06), 0.0]),
    ];
    for quarter in [0.0, 90.0, 180.0, 270.0] {
        let mouth = Solid::cuboid([0.0, 0.55, -0.92], [0.6, 0.6, 0.4], Armour(IRON))
            .facing(Vec3::NEG_Z, Lamp(GLOW));
        let claw = Solid::rod(
            4,
            [0.68, 0.7, 0.68],
            [0.5, 2.0, 0.5],
            [0.22, 0.03],
            Plain(BRASS),
        );
        solids.extend([mouth, claw].map(|solid| solid.turned(Vec3::Y, quarter)));
    }
    solids
}
