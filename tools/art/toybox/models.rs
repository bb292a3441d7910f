//! A wind-up tank and the toys that are out to get it.

use glam::Vec3;

use super::{
    APPLE, BEECH, CHERRY, COBALT, COCOA, CREAM, GRAPE, LEMON, PENCIL, ROSE, TANGERINE, TIN,
};
use crate::pack::{Enemies, Pack};
use crate::paint::star;
use crate::sculpt::Finish::{Armour, Grille, Hazard, Lamp, Plain, Team, Track, Wheel};
use crate::sculpt::{Part, Patch, Solid, stride, swing};

pub fn add(pack: &mut Pack) {
    pack.model("tank", &tank(), 256);
    pack.enemies(Enemies {
        crawler: ladybird,
        sentry: robot,
        bulwark: lid_cart,
        bomber: duck,
        warden: teddy,
        generator: jack_in_the_box,
    });
}

/// Gloss paint. Armour gets a sticker where one fits.
pub fn paint_patch(patch: &mut Patch) {
    let (place, canvas) = (patch.placement(), &mut patch.canvas);
    let (centre, room) = (canvas.centre(), canvas.centre().min_element());
    match patch.finish {
        Team => _ = canvas.all().paint(0xf0f0f0),
        Plain(ink) => _ = canvas.all().paint(ink),
        Lamp(ink) => _ = canvas.all().glow(ink),
        Track => _ = canvas.all().paint(BEECH).grain(3, 40, 0.06),
        Hazard => _ = canvas.all().paint(CREAM).stripes(CHERRY, 14),
        Grille(ink) => {
            let spotted = |at: Vec3| {
                (at.abs().with_y(0.0) / 0.3)
                    .fract()
                    .distance(Vec3::new(0.5, 0.0, 0.5))
                    < 0.27
            };
            canvas
                .all()
                .paint(ink)
                .each(|texel, spot| texel.overlay(PENCIL, f32::from(spotted(place(spot.at)))));
        }
        Wheel(ink) => {
            canvas.all().paint(ink);
            canvas
                .disc(centre, room * 0.6)
                .paint(CREAM)
                .dome(2, 3)
                .inset(room * 0.38)
                .paint(CHERRY)
                .dome(2, 3);
        }
        Armour(ink) => {
            canvas.all().paint(ink);
            canvas
                .polygon(&star(centre, 5, room * 0.55, room * 0.25, 0.0))
                .paint(if room > 9.0 { CREAM } else { ink });
        }
    }
    if !patch.curved {
        canvas.polygon(&patch.outline).dome(1.5, 3);
    }
}

fn tank() -> Vec<Part> {
    let body = [
        (-1.7, 0.6),
        (-1.55, 0.98),
        (-1.1, 1.18),
        (1.0, 1.18),
        (1.3, 0.98),
        (1.35, 0.55),
        (1.1, 0.32),
        (-1.4, 0.32),
    ];
    let mut hull = vec![
        Solid::profile(&body, -0.88, 0.88, Team).smooth(),
        Solid::rod(
            8,
            [0.45, 0.8, -1.5],
            [0.45, 0.8, -1.7],
            [0.2; 2],
            Plain(CREAM),
        )
        .smooth()
        .facing(Vec3::NEG_Z, Lamp(LEMON))
        .pair(),
        Solid::rod(6, [0.0, 0.85, 1.2], [0.0, 0.85, 1.6], [0.08; 2], Plain(TIN)).smooth(),
        Solid::rod(
            8,
            [0.3, 0.85, 1.58],
            [0.3, 0.85, 1.7],
            [0.3; 2],
            Plain(LEMON),
        )
        .smooth()
        .facing(Vec3::Z, Wheel(LEMON))
        .pair(),
    ];
    for z in [-1.1, -0.1, 0.9] {
        let wheel = Solid::rod(10, [0.9, 0.46, z], [1.3, 0.46, z], [0.485; 2], Track).smooth();
        hull.push(wheel.facing(Vec3::X, Wheel(BEECH)).pair());
    }
    let turret = vec![
        Solid::lathe(12, &[(1.18, 0.86), (1.3, 0.86)], Plain(CREAM))
            .smooth()
            .without(Vec3::NEG_Y),
        Solid::lathe(
            12,
            &[(1.3, 0.78), (1.62, 0.74), (1.86, 0.52), (1.94, 0.25)],
            Team,
        )
        .smooth()
        .without(Vec3::NEG_Y),
        Solid::rod(
            8,
            [0.3, 1.72, -0.45],
            [0.38, 1.76, -0.66],
            [0.17; 2],
            Plain(0xffffff),
        )
        .smooth()
        .pair(),
        Solid::rod(
            6,
            [0.36, 1.76, -0.6],
            [0.385, 1.77, -0.69],
            [0.08; 2],
            Plain(PENCIL),
        )
        .pair(),
        Solid::lathe(8, &[(1.92, 0.24), (2.0, 0.2)], Plain(LEMON)).smooth(),
    ];
    let barrel = vec![
        Solid::rod(8, [0.0, 1.6, 0.0], [0.0, 1.6, -2.1], [0.2, 0.17], Track).smooth(),
        Solid::rod(
            8,
            [0.0, 1.6, -2.05],
            [0.0, 1.6, -2.4],
            [0.25, 0.28],
            Plain(TANGERINE),
        )
        .smooth()
        .facing(Vec3::NEG_Z, Plain(PENCIL)),
    ];
    vec![("hull", hull), ("turret", turret), ("barrel", barrel)]
}

fn rocked(solids: Vec<Solid>, axis: Vec3, degrees: f32) -> Vec<Solid> {
    solids
        .into_iter()
        .map(|solid| solid.turned(axis, degrees))
        .collect()
}

fn ladybird(phase: f32) -> Vec<Solid> {
    let mut solids = vec![
        Solid::lathe(8, &[(0.12, 0.48), (0.42, 0.4), (0.58, 0.0)], Grille(CHERRY))
            .smooth()
            .without(Vec3::NEG_Y)
            .moved([0.0, 0.0, 0.1]),
        Solid::lathe(5, &[(0.12, 0.24), (0.38, 0.16)], Plain(PENCIL)).moved([0.0, 0.0, -0.4]),
        Solid::cuboid([0.1, 0.36, -0.52], [0.12; 3], Plain(CREAM)).pair(),
    ];
    let leg = |z: f32| {
        Solid::rod(
            3,
            [0.3, 0.18, z],
            [0.62, 0.0, z + swing(phase + z, 0.14)],
            [0.07, 0.0],
            Plain(PENCIL),
        )
        .pair()
    };
    solids.extend([-0.2, 0.1, 0.4].map(leg));
    rocked(solids, Vec3::Y, swing(phase, 7.0))
}

fn robot(phase: f32) -> Vec<Solid> {
    let mut solids = vec![
        Solid::cuboid([0.0, 0.85, 0.0], [0.85, 0.75, 0.6], Armour(APPLE)),
        Solid::cuboid([0.0, 1.45, 0.0], [0.6, 0.45, 0.5], Plain(TIN)).facing(Vec3::Y, Plain(APPLE)),
        Solid::cuboid([0.15, 1.48, -0.26], [0.16, 0.16, 0.06], Lamp(LEMON)).pair(),
        Solid::lathe(4, &[(1.67, 0.03), (1.85, 0.1)], Plain(CHERRY)),
        Solid::rod(6, [0.56, 1.05, 0.15], [0.56, 1.05, -0.8], [0.15; 2], Hazard)
            .smooth()
            .pair(),
    ];
    let boot = |side: f32| {
        Solid::cuboid([side * 0.24, 0.25, -0.05], [0.32, 0.5, 0.5], Plain(CHERRY))
            .moved(stride(phase + side / 4.0, 0.2))
    };
    solids.extend([-1.0, 1.0].map(boot));
    rocked(solids, Vec3::Z, swing(phase, 4.0))
}

/// A peg doll on a cart, behind a big blue lid.
fn lid_cart(phase: f32) -> Vec<Solid> {
    let nod = [0.0, swing(phase * 2.0, 0.05), 0.0];
    let wheel = |z| {
        Solid::rod(8, [0.65, 0.36, z], [0.88, 0.36, z], [0.38; 2], Track)
            .smooth()
            .facing(Vec3::X, Wheel(LEMON))
            .pair()
    };
    vec![
        Solid::cuboid([0.0, 1.05, -1.0], [2.3, 1.7, 0.3], Armour(COBALT))
            .turned(Vec3::X, 3.0 + swing(phase, 2.0)),
        Solid::cuboid([0.0, 0.45, 0.15], [1.3, 0.3, 2.0], Track),
        Solid::lathe(8, &[(0.6, 0.5), (1.3, 0.32)], Plain(TANGERINE))
            .smooth()
            .moved([0.0, 0.0, 0.3]),
        Solid::ball(8, [0.0, 1.6, 0.3], 0.4, Plain(0xf0c8a0)).moved(nod),
        Solid::lathe(8, &[(1.75, 0.46), (2.3, 0.0)], Plain(COBALT))
            .smooth()
            .moved([0.0, 0.0, 0.3])
            .moved(nod),
        wheel(-0.35),
        wheel(0.8),
    ]
}

fn duck(phase: f32) -> Vec<Solid> {
    let solids = vec![
        Solid::egg(8, [0.0, 0.4, 0.1], [0.52, 0.4, 0.6], Plain(LEMON)),
        Solid::ball(6, [0.0, 0.95, -0.22], 0.36, Plain(LEMON)),
        Solid::cuboid([0.0, 0.88, -0.58], [0.3, 0.1, 0.3], Plain(TANGERINE)),
        Solid::cuboid([0.17, 1.06, -0.46], [0.09; 3], Plain(PENCIL)).pair(),
        Solid::rod(
            4,
            [0.0, 0.5, 0.45],
            [0.0, 0.9, 0.72],
            [0.22, 0.0],
            Lamp(CHERRY),
        ),
    ];
    rocked(solids, Vec3::Z, swing(phase, 12.0))
}

fn teddy(phase: f32) -> Vec<Solid> {
    const FUR: u32 = 0xb880d8;
    let mut solids = vec![
        Solid::egg(10, [0.0, 1.9, 0.0], [1.5, 1.45, 1.3], Plain(FUR)),
        Solid::egg(8, [0.0, 1.8, -0.8], [0.95, 0.95, 0.62], Plain(CREAM)),
        Solid::ball(10, [0.0, 3.75, -0.2], 1.1, Plain(FUR)),
        Solid::egg(6, [0.85, 4.6, -0.1], [0.48, 0.46, 0.26], Plain(ROSE)).pair(),
        Solid::egg(8, [0.0, 3.5, -1.15], [0.5, 0.38, 0.4], Plain(CREAM)),
        Solid::cuboid([0.0, 3.66, -1.5], [0.28, 0.18, 0.16], Plain(PENCIL)),
        Solid::ball(4, [0.42, 4.08, -1.1], 0.2, Lamp(CHERRY)).pair(),
        Solid::rod(
            4,
            [0.0, 2.95, -1.1],
            [0.75, 2.95, -1.0],
            [0.08, 0.42],
            Plain(CHERRY),
        )
        .pair(),
    ];
    for side in [-1.0, 1.0] {
        let step = stride(phase + side / 4.0, 0.45);
        solids.push(
            Solid::egg(
                8,
                [side * 0.85, 0.55, -0.25],
                [0.62, 0.55, 0.85],
                Plain(GRAPE),
            )
            .moved(step),
        );
        solids.push(Solid::egg(
            8,
            [side * 1.7, 2.4, -0.5 - step[2]],
            [0.55, 0.52, 1.1],
            Plain(GRAPE),
        ));
    }
    rocked(solids, Vec3::Z, swing(phase, 4.0))
}

fn jack_in_the_box(phase: f32) -> Vec<Solid> {
    let (lean, height) = (swing(phase, 0.2), 2.0 + swing(phase * 2.0, 0.1));
    vec![
        Solid::cuboid([0.0, 0.65, 0.0], [2.0, 1.3, 2.0], Armour(0xe860b0))
            .facing(Vec3::Y, Plain(COCOA))
            .without(Vec3::NEG_Y),
        Solid::cuboid([0.0, 1.85, 1.05], [2.0, 1.1, 0.12], Hazard),
        Solid::rod(6, [0.0, 1.3, 0.0], [lean, height, 0.0], [0.25; 2], Hazard).smooth(),
        Solid::ball(8, [lean, height, 0.0], 0.5, Plain(CREAM)),
        Solid::ball(4, [lean, height, -0.52], 0.16, Plain(CHERRY)),
        Solid::lathe(8, &[(0.28, 0.5), (0.85, 0.0)], Plain(COBALT))
            .smooth()
            .moved([lean, height, 0.0]),
    ]
}
