//! A tank for each rival, in the game's own measure, with an outline that tells it from afar.

use glam::Vec3;

use super::{BRASS, WALNUT};
use crate::pack::Pack;
use crate::sculpt::Finish::{self, Armour, Grille, Hazard, Lamp, Plain, Team, Track, Wheel};
use crate::sculpt::Solid;

const IRON: Finish = Armour(0x70747a);
const DARK: Finish = Plain(0x34322f);
const BRIGHT: Finish = Plain(0xb4b8bc);
const GILT: Finish = Plain(BRASS);
const BORE: Finish = Plain(0x0c0c0c);

/// The hull, the turret and the barrel.
type Tank = [Vec<Solid>; 3];

pub fn add(pack: &mut Pack) {
    for (name, title, [hull, turret, barrel]) in [
        ("mortar", "Old Faithful", mortar()),
        ("lancer", "Lancer", lancer()),
        ("carriage", "Carriage", carriage()),
        ("steeple", "Steeple", steeple()),
        ("dozer", "Dozer", dozer()),
        ("buggy", "Buggy", buggy()),
        ("boiler", "Boiler", boiler()),
        ("sovereign", "Sovereign", sovereign()),
    ] {
        pack.tank(
            name,
            title,
            &[("hull", hull), ("turret", turret), ("barrel", barrel)],
        );
    }
}

fn tracks(outline: &[(f32, f32)], side: Finish) -> Solid {
    let belt = Solid::profile(outline, 0.76, 1.28, Track);
    belt.facing(Vec3::X, side)
        .facing(Vec3::NEG_X, DARK)
        .without(Vec3::NEG_Y)
        .pair()
}

fn low_tracks(top: f32) -> Solid {
    let outline = [
        (-1.7, top * 0.6),
        (-1.45, top),
        (1.45, top),
        (1.7, top * 0.6),
        (1.3, 0.0),
        (-1.3, 0.0),
    ];
    tracks(&outline, DARK)
}

/// A pair, with their outer faces at the tank's sides.
fn wheels(z: f32, radius: f32, width: f32, hub: u32) -> Solid {
    let wheel = Solid::rod(
        10,
        [1.32 - width, radius, z],
        [1.32, radius, z],
        [radius; 2],
        DARK,
    );
    wheel.smooth().facing(Vec3::X, Wheel(hub)).pair()
}

fn road_wheels(radius: f32, hub: u32) -> impl Iterator<Item = Solid> {
    [-1.05, -0.35, 0.35, 1.05]
        .into_iter()
        .map(move |z| wheels(z, radius, 0.06, hub).without(Vec3::NEG_X))
}

/// Part of a barrel, between two distances from the pivot.
fn tube(from: f32, to: f32, radii: [f32; 2], finish: Finish) -> Solid {
    Solid::rod(8, [0.0, 1.6, -from], [0.0, 1.6, -to], radii, finish).smooth()
}

fn muzzle(from: f32, radii: [f32; 2], finish: Finish) -> Solid {
    tube(from, 2.4, radii, finish).facing(Vec3::NEG_Z, BORE)
}

fn post(x: f32, z: f32, [from, to]: [f32; 2], radii: [f32; 2], finish: Finish) -> Solid {
    Solid::rod(6, [x, from, z], [x, to, z], radii, finish).smooth()
}

/// Tracks that run right round it, a tin hat and a stovepipe.
fn mortar() -> Tank {
    let rhombus = [
        (-1.8, 1.05),
        (-1.5, 1.3),
        (1.0, 1.05),
        (1.75, 0.45),
        (1.4, 0.0),
        (-0.8, 0.0),
    ];
    let hull = vec![
        tracks(&rhombus, Team),
        Solid::profile(
            &[
                (-1.3, 0.5),
                (-1.1, 1.15),
                (1.2, 1.05),
                (1.4, 0.3),
                (-0.8, 0.3),
            ],
            -0.77,
            0.77,
            IRON,
        ),
        Solid::cuboid([1.36, 0.62, -0.05], [0.24, 0.5, 0.9], Team)
            .facing(Vec3::X, Grille(0x70747a))
            .pair(),
        Solid::rod(
            6,
            [-0.7, 1.2, 1.1],
            [0.7, 1.2, 1.1],
            [0.2; 2],
            Plain(0xa89868),
        )
        .smooth(),
        Solid::cuboid([0.0, 0.9, -1.25], [0.3, 0.24, 0.2], DARK)
            .facing(Vec3::NEG_Z, Lamp(0xfff0b0)),
    ];
    let turret = vec![
        Solid::lathe(10, &[(1.1, 0.62), (1.9, 0.62)], IRON).smooth(),
        Solid::lathe(
            12,
            &[
                (1.88, 1.05),
                (1.98, 0.72),
                (2.25, 0.58),
                (2.4, 0.3),
                (2.43, 0.0),
            ],
            Team,
        )
        .smooth(),
    ];
    let barrel = vec![
        tube(0.3, 1.0, [0.24, 0.24], DARK),
        tube(1.0, 2.2, [0.28, 0.32], IRON),
        muzzle(2.15, [0.38, 0.38], Team),
    ];
    [hull, turret, barrel]
}

/// All wedges, and a needle of a gun.
fn lancer() -> Tank {
    let plan = [
        (0.0, -2.0),
        (1.25, -0.5),
        (1.15, 1.6),
        (-1.15, 1.6),
        (-1.25, -0.5),
    ];
    let mut hull = vec![
        low_tracks(0.62),
        Solid::tower(&plan, &[(0.45, 0.9), (0.7, 1.05), (1.2, 0.6)], Team),
        Solid::profile(
            &[(0.5, 0.9), (1.55, 1.75), (1.8, 1.75), (1.55, 0.8)],
            0.92,
            1.0,
            IRON,
        )
        .pair(),
        Solid::rod(8, [0.42, 0.85, 1.2], [0.42, 0.85, 1.8], [0.2, 0.24], DARK)
            .smooth()
            .facing(Vec3::Z, Lamp(0xff8030))
            .pair(),
    ];
    hull.extend(road_wheels(0.26, 0x909090));
    let arrow = [
        (0.0, -1.15),
        (0.75, 0.3),
        (0.45, 0.9),
        (-0.45, 0.9),
        (-0.75, 0.3),
    ];
    let turret = vec![
        Solid::tower(&arrow, &[(1.15, 0.7), (1.45, 1.0), (1.85, 0.5)], IRON),
        Solid::profile(
            &[(-0.1, 1.8), (0.75, 2.25), (0.95, 2.25), (0.5, 1.7)],
            -0.05,
            0.05,
            Team,
        ),
        Solid::cuboid([0.33, 1.7, -0.1], [0.16, 0.08, 0.3], Lamp(0xff5030)).pair(),
    ];
    let barrel = vec![
        tube(0.0, 1.2, [0.17, 0.11], DARK),
        tube(1.2, 2.1, [0.08, 0.07], BRIGHT),
        muzzle(1.95, [0.2, 0.07], Team),
    ];
    [hull, turret, barrel]
}

/// A coach on gilt wheels, with a billiard ball for a turret and a cue for a gun.
fn carriage() -> Tank {
    let body = [
        (-1.7, 1.15),
        (1.7, 1.25),
        (1.35, 0.7),
        (0.7, 0.4),
        (-0.7, 0.4),
        (-1.3, 0.65),
    ];
    let hull = vec![
        Solid::profile(&body, -0.95, 0.95, Team).facing(Vec3::Y, Plain(0x2c7848)),
        Solid::rod(
            6,
            [0.95, 1.17, -1.7],
            [0.95, 1.27, 1.7],
            [0.09; 2],
            Plain(WALNUT),
        )
        .smooth()
        .pair(),
        wheels(-1.1, 0.55, 0.2, BRASS),
        wheels(0.95, 0.78, 0.2, BRASS),
        post(0.85, -1.6, [1.15, 1.5], [0.04; 2], GILT).pair(),
        Solid::ball(6, [0.85, 1.6, -1.6], 0.15, Lamp(0xffe0a0)).pair(),
    ];
    let turret = vec![
        Solid::lathe(10, &[(1.15, 0.6), (1.3, 0.48)], GILT).smooth(),
        Solid::ball(12, [0.0, 1.72, 0.0], 0.66, Plain(0x24222c)),
        Solid::rod(
            10,
            [-0.66, 1.72, 0.0],
            [0.66, 1.72, 0.0],
            [0.27; 2],
            Plain(0xf4f0e4),
        )
        .smooth(),
        Solid::egg(6, [0.0, 0.45, 0.0], [0.1, 0.5, 0.2], Team)
            .turned(Vec3::X, 35.0)
            .moved([0.0, 2.2, 0.2]),
    ];
    let barrel = vec![
        tube(0.3, 1.2, [0.17, 0.14], Plain(WALNUT)),
        tube(1.15, 1.28, [0.17; 2], GILT),
        tube(1.28, 2.25, [0.135, 0.09], Plain(0xe8cc90)),
        muzzle(2.25, [0.1; 2], Plain(0x58a0e0)),
    ];
    [hull, turret, barrel]
}

/// A chapel on tracks: pinnacles, organ pipes, and a bell that turns.
fn steeple() -> Tank {
    let stone = Armour(0x968c7c);
    let mut hull = vec![
        low_tracks(0.75),
        Solid::cuboid([0.0, 0.72, 0.0], [1.6, 0.8, 3.1], stone),
        Solid::cuboid([1.0, 0.86, 0.0], [0.62, 0.22, 3.0], Team).pair(),
        Solid::rod(8, [0.0, 0.75, -1.5], [0.0, 0.75, -1.6], [0.3; 2], DARK)
            .facing(Vec3::NEG_Z, Lamp(0x70e8ff)),
    ];
    for z in [-1.3, 1.3] {
        let pinnacle = Solid::lathe(4, &[(0.95, 0.24), (1.3, 0.24), (1.8, 0.0)], stone);
        hull.push(pinnacle.moved([1.05, 0.0, z]).pair());
    }
    for (x, top) in [(0.13, 2.2), (0.38, 1.9), (0.62, 1.6)] {
        hull.push(
            post(x, 1.4, [1.1, top], [0.11; 2], BRIGHT)
                .facing(Vec3::Y, BORE)
                .pair(),
        );
    }
    hull.extend(road_wheels(0.3, 0xa09070));
    let turret = vec![
        Solid::lathe(12, &[(1.12, 0.98), (1.28, 0.9)], GILT).smooth(),
        Solid::lathe(
            12,
            &[(1.28, 0.88), (1.6, 0.64), (2.1, 0.52), (2.32, 0.3)],
            Team,
        )
        .smooth(),
        Solid::lathe(6, &[(2.3, 0.2), (2.45, 0.14), (3.0, 0.0)], GILT),
    ];
    let barrel = vec![
        tube(0.2, 1.9, [0.17, 0.12], DARK),
        tube(1.85, 2.2, [0.12, 0.2], GILT),
        muzzle(2.2, [0.2, 0.36], GILT),
    ];
    [hull, turret, barrel]
}

/// A blade in front, a cab on top, and a wrecking ball behind.
fn dozer() -> Tank {
    let triangle = [
        (-1.45, 0.35),
        (0.6, 1.15),
        (1.1, 1.15),
        (1.7, 0.35),
        (1.4, 0.0),
        (-1.2, 0.0),
    ];
    let hull = vec![
        tracks(&triangle, DARK),
        wheels(-0.9, 0.26, 0.06, 0xcca232),
        wheels(1.2, 0.26, 0.06, 0xcca232),
        wheels(0.0, 0.3, 0.06, 0xcca232).moved([0.0, 0.45, 0.8]),
        Solid::cuboid([0.0, 0.75, 0.0], [1.52, 0.85, 2.9], Team)
            .facing(Vec3::NEG_Z, Grille(0x50545a)),
        Solid::profile(
            &[(-2.02, 0.03), (-1.72, 0.95), (-1.6, 0.95), (-1.6, 0.03)],
            -1.45,
            1.45,
            IRON,
        )
        .facing(Vec3::NEG_Z, Hazard),
        post(0.6, 1.3, [1.1, 2.0], [0.1; 2], DARK)
            .facing(Vec3::Y, BORE)
            .pair(),
    ];
    let cab = [
        (-0.7, 1.17),
        (-0.7, 1.75),
        (-0.45, 2.2),
        (0.7, 2.2),
        (0.7, 1.17),
    ];
    let turret = vec![
        Solid::profile(&cab, -0.68, 0.68, Team),
        Solid::cuboid([0.0, 1.92, 0.1], [1.4, 0.3, 0.8], Lamp(0x6890a8)),
        Solid::lathe(6, &[(2.2, 0.14), (2.42, 0.11)], Lamp(0xff8020)).moved([0.4, 0.0, -0.2]),
        Solid::rod(4, [0.0, 2.1, 0.5], [0.0, 2.95, 1.6], [0.14, 0.09], Hazard),
        post(0.0, 1.6, [2.4, 2.95], [0.03; 2], DARK),
        Solid::ball(8, [0.0, 2.2, 1.6], 0.33, Plain(0x44464c)),
    ];
    let barrel = vec![
        tube(0.2, 1.4, [0.22; 2], IRON),
        tube(1.4, 2.0, [0.13; 2], BRIGHT),
        Solid::cuboid([0.0, 1.6, -2.18], [0.56, 0.4, 0.44], Team).facing(Vec3::NEG_Z, BORE),
    ];
    [hull, turret, barrel]
}

/// A beetle on six fat tyres, with eyes and feelers.
fn buggy() -> Tank {
    let mut hull = vec![
        Solid::egg(10, [0.0, 0.82, 0.0], [0.92, 0.48, 1.75], Team),
        Solid::cuboid([0.0, 1.5, 1.6], [2.2, 0.07, 0.45], Team),
        Solid::rod(4, [0.45, 0.95, 1.25], [0.6, 1.5, 1.6], [0.06; 2], DARK).pair(),
        Solid::rod(6, [-0.8, 0.5, -1.7], [0.8, 0.5, -1.7], [0.09; 2], BRIGHT).smooth(),
    ];
    hull.extend(
        [(-1.2, 0.42), (-0.15, 0.45), (1.05, 0.62)]
            .map(|(z, radius)| wheels(z, radius, 0.46, 0xe8e8e0)),
    );
    let turret = vec![
        Solid::ball(10, [0.0, 1.55, 0.0], 0.55, Plain(0x3c4048)),
        Solid::ball(8, [0.33, 1.88, -0.25], 0.22, Lamp(0xf8ffb0)).pair(),
        Solid::rod(4, [0.15, 2.0, 0.1], [0.6, 2.8, 0.55], [0.03; 2], BRIGHT).pair(),
        Solid::ball(6, [0.6, 2.8, 0.55], 0.11, Team).pair(),
    ];
    let barrel = vec![
        Solid::cuboid([0.0, 1.6, -0.75], [0.46, 0.24, 0.9], Team),
        muzzle(1.1, [0.085; 2], BRIGHT).moved([0.12, 0.0, 0.0]),
        muzzle(1.1, [0.085; 2], BRIGHT).moved([-0.12, 0.0, 0.0]),
    ];
    [hull, turret, barrel]
}

/// A laboratory: tanks of something green, a rack of rockets and a coil.
fn boiler() -> Tank {
    let copper = Plain(0xb8683c);
    let mut hull = vec![
        low_tracks(0.68),
        Solid::rod(10, [0.0, 0.68, -1.6], [0.0, 0.68, 1.6], [0.6; 2], copper)
            .smooth()
            .facing(Vec3::NEG_Z, Wheel(BRASS)),
        Solid::cuboid([0.92, 0.78, 0.0], [0.78, 0.2, 3.0], Team).pair(),
        post(0.0, 1.35, [1.1, 2.0], [0.14, 0.26], DARK).facing(Vec3::Y, BORE),
    ];
    for z in [-1.15, 1.15] {
        hull.push(
            post(1.0, z, [0.88, 1.3], [0.2; 2], Lamp(0x68f070))
                .facing(Vec3::Y, GILT)
                .pair(),
        );
    }
    hull.extend(road_wheels(0.28, 0xb8683c));
    let mut turret = vec![
        Solid::lathe(8, &[(1.2, 0.62), (1.8, 0.66), (2.05, 0.35)], Team),
        post(0.0, 0.15, [2.0, 2.6], [0.11, 0.08], copper),
        Solid::egg(8, [0.0, 2.45, 0.15], [0.3, 0.07, 0.3], BRIGHT),
        Solid::ball(8, [0.0, 2.72, 0.15], 0.18, Lamp(0xa0e8ff)),
    ];
    for y in [1.62, 1.92] {
        turret.push(
            Solid::rod(
                6,
                [0.78, y, 0.55],
                [0.78, y, -0.3],
                [0.14; 2],
                Plain(0xe8e4d8),
            )
            .smooth()
            .pair(),
        );
        turret.push(
            Solid::rod(
                6,
                [0.78, y, -0.3],
                [0.78, y, -0.65],
                [0.14, 0.01],
                Plain(0xe04434),
            )
            .smooth()
            .pair(),
        );
    }
    let mut barrel = vec![muzzle(0.2, [0.15, 0.1], copper)];
    barrel.extend(
        [(1.2, 0.32), (1.6, 0.26), (2.0, 0.2)]
            .map(|(at, radius)| tube(at, at + 0.09, [radius; 2], Lamp(0xa0e8ff))),
    );
    [hull, turret, barrel]
}

/// Black skirts, gold trim and a crown.
fn sovereign() -> Tank {
    let black = Armour(0x34343e);
    let skirt = [
        (-1.85, 0.4),
        (-1.35, 1.05),
        (1.5, 1.05),
        (1.8, 0.4),
        (1.5, 0.22),
        (-1.5, 0.22),
    ];
    let hull = vec![
        low_tracks(0.6).scaled([0.96, 1.0, 1.0]),
        Solid::profile(&skirt, 0.7, 1.36, black).pair(),
        Solid::profile(
            &[
                (-1.95, 0.5),
                (-1.0, 1.2),
                (1.5, 1.2),
                (1.7, 0.35),
                (-1.4, 0.3),
            ],
            -0.72,
            0.72,
            Team,
        ),
        Solid::cuboid([1.36, 0.95, 0.07], [0.08, 0.12, 2.9], GILT).pair(),
        Solid::rod(6, [1.03, 0.6, -1.6], [1.03, 0.7, -2.08], [0.17, 0.01], GILT).pair(),
        Solid::rod(
            4,
            [1.34, 0.58, 0.0],
            [1.42, 0.58, 0.0],
            [0.3; 2],
            Plain(0xb02430),
        )
        .pair(),
        post(1.05, 1.4, [1.05, 2.6], [0.035; 2], GILT).pair(),
        Solid::profile(
            &[(1.42, 2.55), (2.0, 2.3), (1.42, 2.05)],
            1.04,
            1.06,
            Plain(0xb02430),
        )
        .pair(),
    ];
    let mut turret = vec![
        Solid::lathe(8, &[(1.18, 0.8), (1.5, 1.0), (2.0, 0.72)], Team),
        Solid::lathe(8, &[(2.0, 0.5), (2.22, 0.56)], GILT).facing(Vec3::Y, Plain(0xb02430)),
    ];
    for point in 0..6 {
        let spike = Solid::rod(4, [0.44, 2.2, 0.0], [0.58, 2.62, 0.0], [0.15, 0.02], GILT);
        turret.push(spike.turned(Vec3::Y, 60.0 * point as f32));
    }
    let barrel = vec![
        tube(0.2, 1.25, [0.3, 0.22], black),
        tube(1.2, 1.35, [0.26; 2], GILT),
        tube(1.35, 2.15, [0.15, 0.14], black),
        muzzle(2.1, [0.16, 0.25], GILT),
    ];
    [hull, turret, barrel]
}
