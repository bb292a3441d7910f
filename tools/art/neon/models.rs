//! A hover tank and its geometric enemies. Every face is dark, with light along its edges.

use glam::Vec3;

use super::{BLUE, CYAN, GREEN, ORANGE, PINK, RED, VIOLET, VOID, WHITE, YELLOW};
use crate::pack::{Enemies, Pack};
use crate::paint::Ink;
use crate::sculpt::Finish::{self, Armour, Grille, Hazard, Lamp, Plain, Team, Track, Wheel};
use crate::sculpt::{Part, Patch, Solid, swing};

pub fn add(pack: &mut Pack) {
    pack.model("tank", &tank(), 256);
    pack.enemies(Enemies {
        crawler,
        sentry,
        bulwark,
        bomber,
        warden,
        generator,
    });
}

pub fn paint_patch(patch: &mut Patch) {
    let (hue, fill) = match patch.finish {
        Team => (0xffffff, 0.4),
        Lamp(hue) => (hue, 0.85),
        Armour(hue) | Plain(hue) | Wheel(hue) | Grille(hue) => (hue, 0.25),
        Track | Hazard => (BLUE, 0.1),
    };
    // The models give their own light, so the shading that tells faces apart is painted on.
    let fill = fill * (0.8 + 0.3 * patch.normal.y + 0.1 * patch.normal.z);
    let hue = hue.rgb() / hue.rgb().max_element();
    patch.canvas.all().glow(VOID.rgb() + hue * fill);
    patch
        .canvas
        .polygon(&patch.outline)
        .inset(-1.2)
        .rim(2.6)
        .halo(hue, 0.5, 5)
        .paint(hue);
}

fn gem(sides: i32, radius: f32, half_height: f32, finish: Finish) -> Solid {
    Solid::lathe(
        sides,
        &[(-half_height, 0.0), (0.0, radius), (half_height, 0.0)],
        finish,
    )
}

fn tank() -> Vec<Part> {
    let deck = [
        (-0.3, -1.6),
        (0.3, -1.6),
        (0.85, 0.0),
        (0.7, 1.5),
        (-0.7, 1.5),
        (-0.85, 0.0),
    ];
    let skid = [
        (-1.7, 0.0),
        (-0.6, 0.72),
        (1.3, 0.86),
        (1.7, 0.5),
        (1.45, 0.0),
    ];
    let hull = vec![
        Solid::tower(&deck, &[(0.3, 0.85), (0.65, 1.0), (1.15, 0.65)], Team),
        Solid::profile(&skid, 0.82, 1.3, Team).pair(),
        Solid::cuboid([0.0, 0.68, 1.5], [0.9, 0.24, 0.24], Lamp(PINK)),
        Solid::profile(
            &[(0.3, 0.78), (1.45, 1.35), (1.65, 1.35), (1.3, 0.78)],
            1.0,
            1.1,
            Plain(CYAN),
        )
        .pair(),
        Solid::profile(
            &[(-0.9, 0.16), (-0.55, 0.36), (1.3, 0.36), (1.2, 0.16)],
            1.28,
            1.32,
            Lamp(CYAN),
        )
        .pair(),
        Solid::rod(6, [1.06, 0.45, 1.3], [1.06, 0.45, 1.72], [0.2; 2], Track)
            .facing(Vec3::Z, Lamp(CYAN))
            .pair(),
    ];
    let head = [
        (-0.3, -0.8),
        (0.3, -0.8),
        (0.8, 0.2),
        (0.45, 0.9),
        (-0.45, 0.9),
        (-0.8, 0.2),
    ];
    let turret = vec![Solid::tower(
        &head,
        &[(1.15, 0.6), (1.5, 1.0), (2.0, 0.5)],
        Team,
    )];
    let barrel = vec![
        Solid::rod(
            4,
            [0.0, 1.6, 0.0],
            [0.0, 1.6, -2.1],
            [0.22, 0.13],
            Plain(WHITE),
        ),
        Solid::rod(
            4,
            [0.0, 1.6, -2.1],
            [0.0, 1.6, -2.4],
            [0.24, 0.14],
            Lamp(CYAN),
        ),
    ];
    vec![("hull", hull), ("turret", turret), ("barrel", barrel)]
}

/// A dart that beats its wings.
fn crawler(phase: f32) -> Vec<Solid> {
    vec![
        gem(4, 0.3, 0.22, Lamp(RED))
            .scaled([0.8, 1.0, 2.6])
            .moved([0.0, 0.45, -0.05]),
        Solid::rod(
            3,
            [0.1, 0.45, -0.1],
            [0.6, 0.45 + swing(phase, 0.25), 0.5],
            [0.22, 0.0],
            Plain(RED),
        )
        .pair(),
    ]
}

/// An eye over a spinning point.
fn sentry(phase: f32) -> Vec<Solid> {
    let hover = [0.0, 1.35 + swing(phase, 0.06), 0.0];
    vec![
        Solid::lathe(4, &[(0.0, 0.0), (0.85, 0.5)], Plain(GREEN)).turned(Vec3::Y, phase * 90.0),
        gem(6, 0.7, 0.42, Plain(GREEN)).moved(hover),
        Solid::rod(
            4,
            [0.0, 0.0, -0.3],
            [0.0, 0.0, -1.05],
            [0.2, 0.08],
            Lamp(GREEN),
        )
        .moved(hover),
    ]
}

/// A core behind three plates.
fn bulwark(phase: f32) -> Vec<Solid> {
    let plate = |height| {
        Solid::cuboid(
            [0.0, 1.0 + swing(phase, 0.04), -1.05],
            [0.85, height, 0.22],
            Plain(CYAN),
        )
    };
    vec![
        plate(1.9),
        plate(1.5).turned(Vec3::Y, 45.0).pair(),
        gem(4, 0.65, 0.7, Lamp(ORANGE))
            .turned(Vec3::Y, phase * 90.0)
            .moved([0.0, 0.9, 0.35]),
    ]
}

/// A throbbing star.
fn bomber(phase: f32) -> Vec<Solid> {
    let spike = gem(4, 0.26, 0.65 + swing(phase * 2.0, 0.1), Lamp(YELLOW));
    let spikes = [Vec3::X, Vec3::Y, Vec3::Z].map(|axis| spike.clone().turned(axis, 90.0));
    spikes
        .map(|spike| spike.turned(Vec3::Y, phase * 90.0).moved([0.0, 0.7, 0.0]))
        .to_vec()
}

/// A great gem with an escort of blades.
fn warden(phase: f32) -> Vec<Solid> {
    let mut solids = vec![
        Solid::lathe(
            6,
            &[(0.2, 0.0), (1.9, 1.7), (3.0, 1.3), (3.7, 0.0)],
            Plain(VIOLET),
        ),
        Solid::rod(4, [0.0, 2.3, -1.0], [0.0, 2.3, -2.4], [0.7, 0.2], Lamp(RED)),
    ];
    let blade = gem(3, 0.45, 0.9, Lamp(PINK)).moved([2.1, 1.0, 0.0]);
    solids.extend((0..6).map(|sixth| blade.clone().turned(Vec3::Y, (sixth as f32 + phase) * 60.0)));
    solids
}

/// Slabs turning against each other.
fn generator(phase: f32) -> Vec<Solid> {
    let slab = |y, side, finish| Solid::cuboid([0.0, y, 0.0], [side, 0.36, side], finish);
    vec![
        slab(0.18, 2.2, Plain(PINK)),
        slab(0.75, 1.6, Plain(PINK)).turned(Vec3::Y, phase * 90.0),
        slab(1.3, 1.1, Plain(PINK)).turned(Vec3::Y, phase * -90.0),
        gem(4, 0.45, 0.42, Lamp(WHITE)).moved([0.0, 2.0 + swing(phase, 0.08), 0.0]),
    ]
}
