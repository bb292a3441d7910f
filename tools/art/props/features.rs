//! Fronts that are set into a north wall. They stand on the floor with the wall's face at z = 2, and
//! rise over its top, 3 m up. Shells bank off that face, so they stand out from it very little.

use super::*;

const FACE: f32 = 2.0;

pub fn all() -> Vec<Prop> {
    vec![
        ("portcullis", framed(STONE, BLACK, portcullis())),
        ("outfall", framed(Armour(0xa06850), BLACK, outfall())),
        ("furnace", framed(Armour(0x805040), FIRE, furnace())),
        ("ice_door", framed(SNOW, Plain(0x7090b8), ice_door())),
        ("console", framed(IRON, BLACK, console())),
        ("arbour", framed(LEAVES, Plain(0x203820), arbour())),
        ("shell_rack", framed(TIMBER, BLACK, shell_rack())),
        (
            "looking_glass",
            framed(GOLD, Lamp(0x90b8d8), looking_glass()),
        ),
        ("ossuary", framed(Armour(0x888c80), BLACK, ossuary())),
        ("throne", framed(MARBLE, VELVET, throne())),
    ]
}

/// Two posts and a gable round a recess.
fn framed(frame: Finish, recess: Finish, contents: Vec<Solid>) -> Vec<Solid> {
    let gable = [(-2.0, 3.4), (-2.0, 3.9), (0.0, 4.7), (2.0, 3.9), (2.0, 3.4)];
    let frame = vec![
        block([1.7, 0.0, FACE - 0.4], [0.6, 3.4, 1.5], frame).pair(),
        Solid::profile(&gable, -0.6, 0.8, frame)
            .turned(Vec3::Y, -90.0)
            .moved([0.0, 0.0, FACE - 0.9]),
        block([0.0, 0.0, FACE - 0.3], [2.8, 3.4, 0.9], recess),
    ];
    [frame, contents].concat()
}

/// A flat piece on the recess.
fn panel([x, y]: [f32; 2], [width, height]: [f32; 2], finish: Finish) -> Solid {
    block([x, y, FACE + 0.2], [width, height, 0.14], finish)
}

fn portcullis() -> Vec<Solid> {
    let mut solids = [0.3, 0.9]
        .map(|x| panel([x, 0.1], [0.16, 3.3], STEEL).pair())
        .to_vec();
    solids.extend(
        [0.8, 1.7, 2.6].map(|y| panel([0.0, y], [2.8, 0.16], STEEL).moved([0.0, 0.0, 0.04])),
    );
    solids.push(block([1.7, 1.0, FACE + 0.4], [0.55, 2.2, 0.06], VELVET).pair());
    solids
}

fn outfall() -> Vec<Solid> {
    vec![
        roundel([0.0, 2.3, FACE], 0.95, 0.4, VERDIGRIS),
        roundel([0.0, 2.3, FACE], 0.7, 0.44, BLACK),
        block([0.0, 0.0, FACE + 0.45], [1.1, 2.1, 0.1], ICE),
        Solid::lathe(10, &[(0.0, 1.4), (0.05, 1.4)], WATER)
            .scaled([1.0, 1.0, 0.6])
            .moved([0.0, 0.0, FACE + 0.6]),
    ]
}

fn furnace() -> Vec<Solid> {
    let mut solids = [0.0, 0.7]
        .map(|x| panel([x, 0.0], [0.22, 2.4], BLACK).pair())
        .to_vec();
    solids.push(panel([0.0, 2.4], [2.8, 1.0], IRON));
    solids.extend(basin(0.8, [3.0, 5.2], IRON, FIRE));
    solids
}

fn ice_door() -> Vec<Solid> {
    let mut solids = vec![
        roundel([0.0, 1.5, FACE], 1.15, 0.3, STEEL),
        roundel([0.0, 1.5, FACE], 0.45, 0.4, ICE),
    ];
    solids.extend([(0.25, 2.6), (0.7, 2.2), (1.15, 2.7)].map(|(x, tip)| {
        Solid::rod(
            3,
            [x, 3.5, FACE + 0.35],
            [x, tip, FACE + 0.35],
            [0.22, 0.0],
            ICE,
        )
        .pair()
    }));
    solids
}

fn console() -> Vec<Solid> {
    vec![
        panel([0.68, 1.9], [1.1, 1.1], GHOSTLY).pair(),
        panel([0.0, 0.0], [2.8, 1.5], STEEL),
        roundel([0.8, 0.9, FACE], 0.3, 0.34, FIRE).pair(),
        roundel([0.0, 0.9, FACE], 0.3, 0.34, ICE),
        Solid::rod(6, [1.0, 3.0, 0.0], [1.0, 4.8, 0.0], [0.4; 2], COPPER)
            .smooth()
            .pair(),
    ]
}

fn arbour() -> Vec<Solid> {
    let mut solids = vec![
        Solid::lathe(
            6,
            &[(0.0, 0.7), (1.3, 0.3), (2.0, 0.5), (2.2, 0.15)],
            MARBLE,
        )
        .scaled([1.0, 1.0, 0.4])
        .moved([0.0, 0.0, FACE + 0.2]),
        Solid::ball(6, [0.0, 2.5, FACE + 0.2], 0.32, MARBLE),
    ];
    let roses = [
        [1.7, 1.0, 2.4],
        [1.6, 2.4, 2.4],
        [1.3, 4.1, 1.5],
        [0.45, 4.5, 1.0],
    ];
    solids.extend(roses.map(|at| Solid::ball(4, at, 0.3, Plain(0xf0e0a0)).pair()));
    solids
}

fn shell_rack() -> Vec<Solid> {
    let shell = Solid::lathe(6, &[(0.15, 0.28), (0.95, 0.28), (1.45, 0.0)], GOLD);
    let row = |y| {
        [
            shell.clone().moved([0.35, y, FACE + 0.15]).pair(),
            shell.clone().moved([1.05, y, FACE + 0.15]).pair(),
            block([0.0, y, FACE + 0.1], [2.8, 0.15, 0.6], TIMBER),
        ]
    };
    [row(0.0), row(1.7)].concat()
}

fn looking_glass() -> Vec<Solid> {
    let glint = |x, width| {
        Solid::cuboid([0.0; 3], [width, 2.2, 0.06], Lamp(0xf0f8ff))
            .turned(Vec3::Z, -28.0)
            .moved([x, 1.8, FACE + 0.16])
    };
    vec![
        glint(-0.3, 0.4),
        glint(0.35, 0.14),
        Solid::ball(6, [0.0, 4.8, FACE - 0.5], 0.4, ICE),
    ]
}

fn ossuary() -> Vec<Solid> {
    let skull = |x: f32, y: f32| {
        [
            Solid::ball(4, [x, y, FACE + 0.1], 0.46, BONE),
            block([x - 0.14, y, FACE + 0.38], [0.14, 0.16, 0.14], GHOSTLY),
            block([x + 0.14, y, FACE + 0.38], [0.14, 0.16, 0.14], GHOSTLY),
        ]
    };
    [
        (-0.9, 0.5),
        (0.0, 0.5),
        (0.9, 0.5),
        (-0.45, 1.4),
        (0.45, 1.4),
        (0.0, 2.3),
    ]
    .into_iter()
    .flat_map(|(x, y)| skull(x, y))
    .collect()
}

/// It sits high, on the wall.
fn throne() -> Vec<Solid> {
    vec![
        panel([0.0, 0.0], [0.3, 3.4], GOLD),
        block([0.0, 3.0, -0.3], [2.6, 2.2, 2.0], GOLD).facing(Vec3::Y, VELVET),
        block([0.0, 3.0, -1.5], [2.6, 4.6, 0.5], GOLD),
        block([0.0, 5.2, -1.25], [1.8, 2.0, 0.2], VELVET),
        block([1.25, 5.2, -0.3], [0.45, 0.6, 2.0], GOLD).pair(),
        Solid::lathe(4, &[(7.6, 0.45), (8.6, 0.0)], GOLD).moved([0.0, 0.0, -1.5]),
        Solid::lathe(4, &[(7.6, 0.35), (8.2, 0.0)], GOLD)
            .moved([1.0, 0.0, -1.5])
            .pair(),
    ]
}
