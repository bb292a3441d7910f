//! What lies on the tops of walls: edgings, which run the length of a tile's side along x, and clutter.
//! A floor has hundreds, so they have few faces.

use super::*;

pub fn all() -> Vec<Prop> {
    let pipe = |finish, joint| {
        vec![
            Solid::rod(5, [-2.0, 0.45, 0.0], [2.0, 0.45, 0.0], [0.36; 2], finish).smooth(),
            block([0.0, 0.0, 0.0], [0.35, 0.9, 0.9], joint),
        ]
    };
    let ridge = |height: f32, finish| {
        vec![Solid::profile(
            &[(-0.7, 0.0), (-0.45, height), (0.35, height), (0.62, 0.0)],
            -2.0,
            2.0,
            finish,
        )]
    };
    let rail = |finish, post: Solid| {
        vec![
            block([0.0, 0.4, 0.0], [4.0, 0.16, 0.22], finish),
            post.moved([1.0, 0.0, 0.0]).pair(),
        ]
    };
    let barrel =
        |x, z| Solid::lathe(7, &[(0.0, 0.45), (0.6, 0.58), (1.2, 0.45)], TIMBER).moved([x, 0.0, z]);
    let candle = |x, z, height| {
        [
            block([x, 0.0, z], [0.3, height, 0.3], BONE),
            flame([x, height, z], 0.35, Lamp(0xffd878)),
        ]
    };
    let hoard = |finish| {
        vec![
            Solid::lathe(6, &[(0.0, 1.1), (0.5, 0.6), (0.8, 0.0)], finish),
            Solid::lathe(5, &[(0.0, 0.6), (0.5, 0.0)], finish).moved([0.9, 0.0, 0.5]),
        ]
    };
    let crates = |finish| {
        vec![
            block([-0.4, 0.0, 0.0], [1.2; 3], finish),
            block([0.0; 3], [0.8; 3], finish)
                .turned(Vec3::Y, 25.0)
                .moved([0.8, 0.0, 0.3]),
        ]
    };
    vec![
        (
            "battlements",
            vec![block([1.0, 0.0, 0.0], [1.1, 0.8, 0.85], STONE).pair()],
        ),
        ("water_main", pipe(VERDIGRIS, IRON)),
        ("steam_main", pipe(COPPER, STEEL)),
        (
            "runnel",
            [
                ridge(0.35, Plain(0x484044)),
                vec![block([0.0, 0.35, -0.05], [4.0, 0.02, 0.22], Lamp(0xb84818))],
            ]
            .concat(),
        ),
        ("snowdrift", ridge(0.5, SNOW)),
        (
            "hedge",
            [
                ridge(0.7, LEAVES),
                vec![Solid::egg(4, [1.0, 0.6, 0.0], [0.8, 0.45, 0.7], Plain(0x60a040)).pair()],
            ]
            .concat(),
        ),
        (
            "sandbags",
            vec![
                Solid::lathe(4, &[(0.0, 1.4), (0.35, 1.4), (0.55, 1.1)], Plain(0xb8a478))
                    .scaled([0.96, 1.0, 0.5])
                    .moved([1.0, 0.0, 0.0])
                    .pair(),
            ],
        ),
        (
            "gilt_rail",
            rail(
                GOLD,
                Solid::lathe(4, &[(0.0, 0.35), (0.7, 0.35), (0.95, 0.0)], MARBLE),
            ),
        ),
        (
            "railings",
            rail(
                Plain(0x989c90),
                Solid::lathe(3, &[(0.0, 0.22), (1.3, 0.0)], BONE),
            ),
        ),
        (
            "barrels",
            vec![barrel(-0.55, 0.2), barrel(0.6, 0.3), barrel(0.0, -0.7)],
        ),
        ("crates", crates(TIMBER)),
        ("ice_blocks", crates(Plain(0x98d0f8))),
        ("coal", hoard(Plain(0x38343c))),
        ("hoard", hoard(GOLD)),
        (
            "ingots",
            [(-0.4, 0.0, COPPER), (0.4, 0.0, COPPER), (0.0, 0.35, FIRE)]
                .map(|(x, y, finish)| block([x, y, 0.0], [0.6, 0.35, 1.6], finish))
                .to_vec(),
        ),
        (
            "valve",
            [
                ring_of(&block([0.0, 0.9, 0.7], [0.95, 0.16, 0.18], VELVET), 6),
                vec![
                    block([0.0, 0.88, 0.0], [1.5, 0.14, 0.16], VELVET),
                    Solid::lathe(6, &[(0.0, 0.6), (0.9, 0.2)], STEEL),
                ],
            ]
            .concat(),
        ),
        (
            "brazier",
            [
                basin(0.85, [0.2, 0.7], IRON, FIRE).to_vec(),
                vec![flame([0.0, 0.7, 0.0], 0.8, Lamp(0xffd060))],
            ]
            .concat(),
        ),
        (
            "bush",
            [
                vec![Solid::egg(6, [0.0, 0.5, 0.0], [1.1, 0.7, 1.0], LEAVES)],
                ring_of(&block([0.0, 0.85, 0.6], [0.28; 3], Plain(0xf0e0a0)), 3),
            ]
            .concat(),
        ),
        (
            "candles",
            [
                candle(-0.5, 0.2, 0.6),
                candle(0.1, -0.3, 1.0),
                candle(0.5, 0.4, 0.4),
            ]
            .concat(),
        ),
        (
            "headstone",
            vec![
                block([0.0, 0.0, 0.4], [1.0, 0.2, 1.6], Armour(0x888c80)),
                block([0.0, 0.0, -0.5], [0.3, 1.6, 0.3], BONE),
                block([0.0, 0.95, -0.5], [1.1, 0.3, 0.28], BONE),
            ],
        ),
        (
            "urn",
            vec![
                Solid::lathe(8, &[(0.0, 0.35), (0.7, 0.7), (1.2, 0.3)], Plain(0x4870c0)).smooth(),
                Solid::lathe(8, &[(1.2, 0.3), (1.4, 0.5)], GOLD),
            ],
        ),
    ]
}
