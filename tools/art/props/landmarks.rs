//! Centrepieces, which stand on free pieces of wall.

use super::*;

pub fn all() -> Vec<Prop> {
    let on = |plinth: Finish, name, solids: Vec<Solid>| {
        let slab = Solid::lathe(4, &[(0.0, 2.9), (0.2, 2.9), (0.3, 2.6)], plinth);
        (name, [vec![slab], solids].concat())
    };
    vec![
        on(STONE, "tower", tower()),
        on(STONE, "knight", knight()),
        on(STONE, "fountain", fountain()),
        on(IRON, "vat", vat()),
        on(Armour(0x684c40), "anvil", anvil()),
        on(IRON, "crucible", crucible()),
        on(SNOW, "crystals", crystals()),
        on(SNOW, "cooler", cooler()),
        on(IRON, "cog", cog()),
        on(IRON, "dynamo", dynamo()),
        on(STONE, "tree", tree(Plain(0x68b040))),
        on(STONE, "blossom", tree(Plain(0xd8a0b8))),
        on(TIMBER, "bombard", bombard()),
        on(TIMBER, "shot_pile", shot_pile()),
        on(MARBLE, "obelisk", obelisk()),
        on(MARBLE, "orrery", orrery()),
        on(Armour(0x687068), "skull", skull()),
        on(Armour(0x687068), "tomb", tomb()),
        on(MARBLE, "crown", crown()),
    ]
}

fn tower() -> Vec<Solid> {
    let mut solids = vec![
        Solid::lathe(8, &[(0.3, 1.6), (1.0, 1.5), (1.2, 1.75)], STONE),
        Solid::lathe(8, &[(1.2, 1.25), (2.6, 0.0)], Grille(0xb84c38)),
        block([0.0, 2.5, 0.0], [0.08, 0.8, 0.08], IRON),
        block([0.45, 2.85, 0.0], [0.85, 0.45, 0.08], GOLD),
    ];
    solids.extend(ring_of(
        &block([0.0, 1.2, 1.48], [0.65, 0.4, 0.3], STONE),
        8,
    ));
    solids
}

/// He leans on his sword.
fn knight() -> Vec<Solid> {
    vec![
        Solid::lathe(8, &[(0.3, 1.6), (0.45, 1.5)], VELVET),
        Solid::lathe(
            6,
            &[(0.45, 0.85), (1.3, 0.5), (1.9, 0.8), (2.1, 0.4)],
            STEEL,
        )
        .scaled([1.0, 1.0, 0.7]),
        Solid::ball(6, [0.85, 1.9, 0.0], 0.4, STEEL).pair(),
        Solid::rod(4, [0.85, 1.8, 0.1], [0.1, 1.6, 0.95], [0.22; 2], STEEL).pair(),
        Solid::lathe(6, &[(2.1, 0.38), (2.6, 0.38), (2.8, 0.0)], STEEL),
        block([0.0, 2.35, 0.3], [0.5, 0.1, 0.14], BLACK),
        block([0.0, 2.65, -0.15], [0.16, 0.35, 0.8], VELVET),
        Solid::rod(4, [0.0, 1.6, 1.0], [0.0, 0.4, 1.35], [0.2, 0.05], MARBLE),
        block([0.0, 1.4, 1.05], [0.9, 0.14, 0.16], GOLD),
    ]
}

fn fountain() -> Vec<Solid> {
    let mut solids = [
        basin(1.85, [0.3, 0.7], MARBLE, WATER),
        basin(0.85, [1.2, 1.5], MARBLE, WATER),
    ]
    .concat();
    solids.push(Solid::lathe(6, &[(0.7, 0.35), (1.2, 0.25)], MARBLE));
    solids.push(flame([0.0, 1.5, 0.0], 0.55, ICE));
    solids.extend(ring_of(
        &Solid::rod(3, [0.0, 1.5, 0.75], [0.0, 0.7, 1.2], [0.08, 0.16], ICE),
        6,
    ));
    solids
}

fn vat() -> Vec<Solid> {
    let mut solids = basin(1.75, [0.3, 1.4], VERDIGRIS, WATER).to_vec();
    solids.extend([
        block([0.0, 1.45, 0.0], [3.7, 0.1, 0.6], TIMBER),
        Solid::rod(6, [1.4, 0.3, -1.5], [1.4, 2.1, -1.5], [0.25; 2], COPPER).smooth(),
        Solid::rod(6, [1.55, 2.1, -1.6], [0.5, 2.1, -0.8], [0.25; 2], COPPER).smooth(),
        Solid::rod(4, [0.55, 2.0, -0.85], [0.55, 1.4, -0.85], [0.18; 2], ICE),
    ]);
    solids
}

fn anvil() -> Vec<Solid> {
    vec![
        Solid::lathe(4, &[(0.3, 1.3), (0.9, 0.6)], IRON).scaled([1.2, 1.0, 0.9]),
        block([-0.35, 0.9, 0.0], [2.5, 0.6, 1.3], STEEL),
        Solid::rod(6, [0.9, 1.2, 0.0], [2.0, 1.4, 0.0], [0.45, 0.03], STEEL),
        block([-0.3, 1.5, 0.1], [1.4, 0.14, 0.4], FIRE),
        Solid::rod(4, [-1.4, 0.4, 1.4], [0.8, 0.4, 1.3], [0.12; 2], TIMBER),
        block([1.0, 0.3, 1.3], [0.5, 0.45, 0.9], IRON),
    ]
}

fn crucible() -> Vec<Solid> {
    let mut solids = basin(1.45, [0.5, 1.7], Plain(0x484044), FIRE).to_vec();
    solids.extend([
        block([1.65, 0.3, 0.0], [0.4, 1.5, 0.9], COPPER).pair(),
        Solid::rod(
            4,
            [0.0, 1.7, 1.2],
            [0.0, 0.35, 1.65],
            [0.25, 0.15],
            Lamp(0xffd060),
        ),
        block([0.0, 0.3, 1.6], [2.0, 0.06, 0.4], FIRE),
    ]);
    solids
}

fn crystals() -> Vec<Solid> {
    let shard = |length: f32, finish| {
        Solid::lathe(
            5,
            &[(0.0, 0.35), (0.7 * length, 0.5), (length, 0.0)],
            finish,
        )
    };
    let mut solids = ring_of(
        &shard(2.0, Plain(0x98d0f8))
            .turned(Vec3::X, 42.0)
            .moved([0.0, 0.2, 0.35]),
        5,
    );
    solids.push(shard(2.9, ICE));
    solids
}

/// A fan in a drum.
fn cooler() -> Vec<Solid> {
    let mut solids = basin(1.8, [0.3, 0.9], Plain(0x7090b8), BLACK).to_vec();
    solids.extend(ring_of(
        &block([0.0, 0.0, 0.85], [0.7, 0.06, 1.2], STEEL)
            .turned(Vec3::Z, 18.0)
            .moved([0.0, 1.05, 0.0]),
        5,
    ));
    solids.push(Solid::lathe(6, &[(0.9, 0.4), (1.35, 0.2)], ICE));
    solids
}

fn cog() -> Vec<Solid> {
    let mut solids = basin(1.45, [0.5, 0.9], GOLD, IRON).to_vec();
    solids.extend(ring_of(
        &block([0.0, 0.5, 1.55], [0.48, 0.4, 0.55], GOLD),
        10,
    ));
    solids.extend(ring_of(&block([0.0, 0.9, 0.7], [0.3, 0.1, 1.1], GOLD), 4));
    solids.push(Solid::lathe(6, &[(0.9, 0.45), (1.4, 0.4)], STEEL));
    solids
}

fn dynamo() -> Vec<Solid> {
    let mut solids = vec![Solid::ball(8, [0.0, 2.1, 0.0], 0.55, Lamp(0xb0e8ff))];
    solids.extend([(0.3, 1.3), (0.75, 1.0), (1.2, 0.7)].map(|(y, radius)| {
        Solid::lathe(
            8,
            &[
                (y, 0.7 * radius),
                (y + 0.18, radius),
                (y + 0.4, 0.7 * radius),
            ],
            COPPER,
        )
        .smooth()
    }));
    solids.extend(ring_of(
        &Solid::rod(4, [0.0, 0.3, 2.1], [0.0, 1.9, 1.1], [0.25, 0.06], STEEL),
        4,
    ));
    solids
}

fn tree(crown: Finish) -> Vec<Solid> {
    let mut solids = ring_of(&Solid::egg(6, [0.0, 1.55, 0.95], [0.9, 0.6, 0.9], crown), 5);
    solids.push(Solid::egg(6, [0.0, 2.1, 0.0], [1.05, 0.7, 1.05], crown));
    solids.push(Solid::lathe(5, &[(0.3, 0.6), (1.5, 0.3)], TIMBER));
    solids
}

fn bombard() -> Vec<Solid> {
    let wheel = |z: f32| {
        Solid::rod(
            8,
            [-0.3, 1.0, z],
            [-0.3, 1.0, z + 0.25],
            [0.75; 2],
            Grille(0x905830),
        )
    };
    vec![
        block([-0.5, 0.3, 0.0], [2.2, 0.6, 1.2], VELVET),
        Solid::rod(
            8,
            [-1.4, 1.1, 0.0],
            [1.6, 1.8, 0.0],
            [0.68, 0.48],
            Plain(0xc09848),
        )
        .smooth(),
        Solid::rod(8, [1.5, 1.78, 0.0], [1.8, 1.85, 0.0], [0.62; 2], IRON).facing(Vec3::X, BLACK),
        wheel(0.75),
        wheel(-1.0),
    ]
}

fn shot_pile() -> Vec<Solid> {
    let mut solids = ring_of(&Solid::ball(6, [0.0, 0.95, 1.0], 0.72, IRON), 4);
    solids.push(Solid::ball(6, [0.0, 1.95, 0.0], 0.72, STEEL));
    solids
}

fn obelisk() -> Vec<Solid> {
    let mut solids = ring_of(
        &Solid::lathe(4, &[(0.3, 0.35), (1.1, 0.0)], GOLD).moved([0.0, 0.0, 2.0]),
        4,
    );
    solids.push(Solid::lathe(4, &[(0.3, 1.5), (0.6, 1.3)], GOLD));
    solids.push(
        Solid::lathe(6, &[(0.6, 0.4), (1.6, 1.0), (3.0, 0.0)], Plain(0xb0e0ff))
            .facing(Vec3::new(0.0, 0.57, 0.82), Lamp(0xe8f8ff)),
    );
    solids
}

fn orrery() -> Vec<Solid> {
    let mut solids = ring_of(&block([0.0, 0.9, 1.5], [1.05, 0.14, 0.16], GOLD), 10);
    solids.extend([
        Solid::lathe(6, &[(0.3, 0.8), (1.0, 0.15)], GOLD),
        Solid::ball(8, [0.0, 1.5, 0.0], 0.7, Lamp(0xffe8a0)),
        Solid::ball(6, [1.2, 1.2, 0.9], 0.36, Plain(0x5890e0)),
        Solid::ball(6, [-1.4, 1.15, -0.5], 0.3, COPPER),
    ]);
    solids
}

/// It lies back, to stare at the camera.
fn skull() -> Vec<Solid> {
    let mut face = vec![
        Solid::egg(10, [0.0, 0.4, 0.0], [1.45, 1.35, 1.1], BONE),
        block([0.0, -1.45, 0.35], [1.5, 0.9, 1.0], BONE),
        Solid::egg(6, [0.58, 0.05, 0.85], [0.45, 0.48, 0.28], BLACK).pair(),
        Solid::ball(4, [0.58, 0.05, 1.1], 0.17, GHOSTLY).pair(),
        Solid::rod(
            3,
            [0.0, -0.75, 0.85],
            [0.0, -0.3, 1.05],
            [0.25, 0.02],
            BLACK,
        ),
    ];
    face.extend([-0.4, 0.0, 0.4].map(|x| block([x, -1.46, 0.82], [0.09, 0.5, 0.1], BLACK)));
    face.into_iter()
        .map(|solid| solid.turned(Vec3::X, -52.0).moved([0.0, 1.15, 0.0]))
        .collect()
}

fn tomb() -> Vec<Solid> {
    let plan = [
        (-0.5, 1.7),
        (0.5, 1.7),
        (1.0, -0.8),
        (0.6, -1.7),
        (-0.6, -1.7),
        (-1.0, -0.8),
    ];
    let mut solids = vec![
        Solid::tower(
            &plan,
            &[(0.3, 0.95), (1.0, 1.0), (1.2, 0.85)],
            Armour(0xb0b4a8),
        ),
        block([0.0, 1.2, 0.0], [0.24, 0.06, 2.2], GOLD),
        block([0.0, 1.2, -0.55], [1.1, 0.08, 0.24], GOLD),
    ];
    solids.extend(ring_of(&flame([0.0, 0.3, 2.1], 0.6, GHOSTLY), 4));
    solids
}

fn crown() -> Vec<Solid> {
    let mut solids = vec![
        Solid::lathe(8, &[(0.3, 1.4), (0.9, 1.5)], GOLD),
        Solid::egg(8, [0.0, 0.9, 0.0], [1.25, 0.7, 1.25], VELVET),
    ];
    solids.extend(ring_of(
        &Solid::rod(4, [0.0, 0.8, 1.3], [0.0, 2.0, 1.6], [0.4, 0.05], GOLD),
        6,
    ));
    solids.extend(ring_of(
        &Solid::ball(4, [0.0, 2.05, 1.6], 0.22, Lamp(0xa0e0ff)),
        6,
    ));
    solids
}
