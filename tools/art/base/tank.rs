//! The tank, and the riveted, muddy paintwork of every model in the base pack.

use glam::{Vec2, Vec3};

use super::{BRIGHT_STEEL, GRIME, RUST, SOOT, WARNING};
use crate::paint::{Ink, ease, point, polar};
use crate::sculpt::Finish::{self, Armour, Grille, Hazard, Lamp, Plain, Team, Track, Wheel};
use crate::sculpt::{Part, Patch, Solid};

const GUNMETAL: u32 = 0x70747a;
const DARK: Finish = Plain(0x34322f);
const MUD: u32 = 0x64523c;

pub fn tank() -> Vec<Part> {
    vec![("hull", hull()), ("turret", turret()), ("barrel", barrel())]
}

fn hull() -> Vec<Solid> {
    let body = [
        (-1.62, 0.66),
        (-0.85, 1.14),
        (1.3, 1.14),
        (1.6, 0.8),
        (1.4, 0.3),
        (-1.2, 0.3),
    ];
    let track = [
        (-1.7, 0.62),
        (-1.5, 0.84),
        (1.5, 0.84),
        (1.7, 0.62),
        (1.62, 0.34),
        (1.15, 0.0),
        (-1.1, 0.0),
        (-1.62, 0.34),
    ];
    let fender = [
        (-1.55, 0.76),
        (-1.5, 0.86),
        (-1.0, 1.0),
        (1.1, 1.0),
        (1.5, 0.86),
        (1.55, 0.76),
    ];
    let mut solids = vec![
        Solid::profile(&body, -0.76, 0.76, Team).without(Vec3::NEG_Y),
        Solid::profile(&track, 0.74, 1.24, Track)
            .facing(Vec3::X, DARK)
            .facing(Vec3::NEG_X, DARK)
            .without(Vec3::NEG_Y)
            .without(Vec3::Y)
            .pair(),
        Solid::profile(&fender, 0.73, 1.3, Team)
            .without(Vec3::NEG_Y)
            .pair(),
        Solid::cuboid([0.0, 1.17, 1.02], [1.1, 0.08, 0.48], Armour(GUNMETAL))
            .facing(Vec3::Y, Grille(GUNMETAL)),
        Solid::cuboid([0.52, 0.95, -1.26], [0.24, 0.18, 0.24], Plain(GUNMETAL))
            .facing(Vec3::NEG_Z, Lamp(0xfff0b0))
            .pair(),
        Solid::cuboid([0.0, 0.62, -1.6], [1.3, 0.2, 0.16], Hazard),
        Solid::cuboid([1.02, 1.08, 0.55], [0.34, 0.16, 0.7], Armour(0x70684c)).pair(),
        Solid::rod(
            6,
            [0.48, 0.8, 1.5],
            [0.48, 1.3, 1.58],
            [0.12, 0.11],
            Plain(RUST),
        )
        .smooth()
        .facing(Vec3::Y, Plain(SOOT))
        .pair(),
    ];
    for (z, y, radius) in [
        (-1.36, 0.55, 0.24),
        (-0.72, 0.35, 0.33),
        (0.0, 0.35, 0.33),
        (0.72, 0.35, 0.33),
        (1.36, 0.55, 0.24),
    ] {
        let wheel = Solid::rod(8, [1.2, y, z], [1.28, y, z], [radius; 2], DARK);
        solids.push(
            wheel
                .facing(Vec3::X, Wheel(0xb4b4ac))
                .without(Vec3::NEG_X)
                .pair(),
        );
    }
    solids
}

/// Two cheeks with the gun's drum between them, so that the barrel can rise to the vertical.
fn turret() -> Vec<Solid> {
    let cheek = |y, width, nose, tail| {
        let plan = [
            (0.2, nose),
            (width * 0.62, nose),
            (width, nose * 0.3),
            (width, tail * 0.6),
            (width * 0.72, tail),
            (0.2, tail),
        ];
        plan.map(|(x, z)| Vec3::new(x, y, z)).to_vec()
    };
    let rings = [
        cheek(1.24, 0.74, -0.68, 0.75),
        cheek(1.42, 0.86, -0.8, 0.9),
        cheek(1.86, 0.64, -0.46, 0.72),
    ];
    vec![
        Solid::lathe(8, &[(1.12, 0.66), (1.26, 0.66)], DARK).without(Vec3::NEG_Y),
        Solid::loft(&rings, Team).pair(),
        Solid::profile(
            &[
                (0.25, 1.26),
                (0.25, 1.82),
                (0.8, 1.82),
                (1.05, 1.66),
                (1.05, 1.36),
            ],
            -0.3,
            0.3,
            Armour(GUNMETAL),
        )
        .facing(Vec3::Z, Grille(GUNMETAL)),
        Solid::rod(
            10,
            [-0.2, 1.6, 0.0],
            [0.2, 1.6, 0.0],
            [0.37; 2],
            Plain(0x54565c),
        )
        .smooth(),
        Solid::lathe(
            8,
            &[(1.85, 0.21), (1.95, 0.21), (2.0, 0.14)],
            Armour(0x989ca0),
        )
        .moved([0.41, 0.0, 0.3]),
        Solid::cuboid([-0.41, 1.91, -0.18], [0.26, 0.12, 0.3], Plain(GUNMETAL))
            .facing(Vec3::NEG_Z, Lamp(0x70d8ff)),
    ]
}

fn barrel() -> Vec<Solid> {
    let tube = |from: f32, to: f32, radii, finish| {
        Solid::rod(8, [0.0, 1.6, -from], [0.0, 1.6, -to], radii, finish).smooth()
    };
    vec![
        tube(0.0, 0.95, [0.19, 0.17], Plain(GUNMETAL)),
        tube(0.95, 2.1, [0.125, 0.11], Plain(0xa4a8ac)),
        tube(1.35, 1.7, [0.155, 0.155], Team),
        tube(2.05, 2.4, [0.18, 0.16], Plain(0x54565c)).facing(Vec3::NEG_Z, Plain(0x0c0c0c)),
    ]
}

pub fn paint_patch(patch: &mut Patch) {
    let (place, normal) = (patch.placement(), patch.normal);
    let (size, centre) = (patch.canvas.size, patch.canvas.centre());
    let canvas = &mut patch.canvas;
    match patch.finish {
        Team => plate(patch, 0xd0d0cc),
        Armour(ink) => plate(patch, ink),
        Plain(ink) => {
            canvas.all().paint(ink).mottle(8, 0.07);
            if !patch.curved {
                canvas.polygon(&patch.outline).rim(1).shade(1.25);
            }
        }
        Lamp(ink) => {
            canvas.all().glow(ink);
            canvas.disc(centre, centre.min_element()).airbrush(
                0xffffff,
                if patch.curved { 0.0 } else { 0.7 },
                centre.min_element(),
            );
            return;
        }
        Track => {
            canvas.all().paint(0x242220);
            for link in (0..size.y).step_by(7) {
                canvas.row(link, 5).paint(0x847e76).raise(2, 1.5).gloss(0.6);
            }
            canvas.column(centre.x - 1.5, 3).shade(0.6);
        }
        Wheel(ink) => {
            let radius = centre.min_element() - 1.5;
            canvas.all().paint(0x2c2a28);
            canvas
                .disc(centre, radius * 0.84)
                .paint(ink)
                .raise(2, 1)
                .inset(2)
                .shade(0.75)
                .raise(-2, 2);
            canvas
                .disc(centre, radius * 0.28)
                .paint(BRIGHT_STEEL)
                .dome(3, 3);
            for hole in 0..6 {
                canvas
                    .disc(
                        centre + polar(hole as f32 / 6.0, radius * 0.5),
                        radius * 0.1,
                    )
                    .paint(SOOT);
            }
        }
        Grille(ink) => {
            canvas.all().paint(ink);
            canvas.vent(4, 3, size.x - 8, size.y - 6);
        }
        Hazard => {
            _ = canvas
                .all()
                .paint(WARNING)
                .stripes(SOOT, 14)
                .stain(GRIME, 8, 0.4)
        }
    }
    patch.canvas.all().mottle(2, 0.035).each(|texel, spot| {
        texel.color = texel
            .color
            .lerp(MUD.rgb(), ease(0.8, 0.0, place(spot.at).y) * 0.3)
            * (0.92 + 0.1 * normal.y);
    });
}

/// Armour: worn bright at the edges, riveted where there is room, and parted into panels if long.
fn plate(patch: &mut Patch, ink: u32) {
    let canvas = &mut patch.canvas;
    canvas.all().paint(ink).mottle(16, 0.06).drips(GRIME, 0.22);
    if patch.curved {
        return;
    }
    canvas
        .polygon(&patch.outline)
        .raise(1.5, 2)
        .rim(1.5)
        .worn(ink.rgb() * 1.3, 0.8);
    canvas.scratches(canvas.size.element_product() / 350, SOOT);
    if canvas.size.min_element() < 14 {
        return;
    }
    let panels = canvas.size / 36;
    for seam in 1..panels.x {
        canvas
            .column(canvas.size.x * seam / panels.x, 1)
            .shade(0.6)
            .raise(-1, 0.5);
    }
    for seam in 1..panels.y {
        canvas
            .row(canvas.size.y * seam / panels.y, 1)
            .shade(0.6)
            .raise(-1, 0.5);
    }
    let middle = patch.outline.iter().sum::<Vec2>() / patch.outline.len() as f32;
    for (&from, &to) in patch
        .outline
        .iter()
        .zip(patch.outline.iter().cycle().skip(1))
    {
        let inward = (middle - from)
            .reject_from(to - from)
            .normalize_or(point(0, 0))
            * 3.5;
        let count = (from.distance(to) / 11.0) as i32;
        for rivet in 0..count {
            let at = from.lerp(to, (rivet as f32 + 0.5) / count as f32) + inward;
            canvas.disc(at.round(), 1.2).shade(0.85).dome(1.4, 1.2);
        }
    }
}
