//! Particles and decals, all drawn as outlines: smoke is a hexagon, and fire a burst of rays.

use glam::Vec2;

use super::{BLUE, CYAN, GREEN, MINT, ORANGE, PINK, RED, VIOLET, WHITE, YELLOW};
use crate::outlines;
use crate::pack::Pack;
use crate::paint::{Canvas, Ink, Picture, point, polar, ramp, star};

const PALE: u32 = 0xffffff;

pub fn add(pack: &mut Pack) {
    pack.texture(
        "smoke",
        Picture::strip(8, |phase| {
            wire(64, PALE, &star(Vec2::ZERO, 3, 26.0, 26.0, phase / 6.0))
        }),
    );
    pack.texture("fireball", Picture::strip(16, burst));
    pack.texture(
        "flame",
        Picture::strip(8, |phase| {
            wire(
                32,
                ramp(&[YELLOW, ORANGE, RED], phase),
                &[point(polar(phase, 4).x, -12), point(7, 11), point(-7, 11)],
            )
        }),
    );
    pack.texture(
        "bolt",
        Picture::strip(4, |phase| wire(64, PALE, &outlines::spun_bolt(23.0, phase))),
    );
    for (name, corners) in outlines::DEBRIS {
        pack.texture(
            name,
            Picture::strip(8, |phase| {
                wire(
                    32,
                    PALE,
                    &outlines::tumbled(corners, Vec2::ZERO, 13.0, phase),
                )
            }),
        );
    }
    pack.texture("shell", flare(32, YELLOW, 0.45));
    pack.texture("tracer", flare(16, CYAN, 0.4));
    pack.texture("corona", flare(64, 0x8080a0, 0.08));
    add_stars(pack);
}

fn add_stars(pack: &mut Pack) {
    // Name, side, hue, and the star's points, outer radius and inner radius.
    let stars = [
        ("flash", 64, PALE, 8, 28.0, 9.0),
        ("ring", 128, PALE, 24, 59.0, 59.0),
        ("drop", 16, PALE, 2, 4.0, 4.0),
        ("glint", 32, PALE, 4, 12.0, 2.5),
        ("spark", 16, PALE, 2, 3.5, 3.5),
        ("shield", 128, CYAN, 6, 59.0, 59.0),
        ("decal_scorch", 128, 0xa01870, 12, 52.0, 30.0),
        ("decal_chip", 64, VIOLET, 3, 20.0, 20.0),
        ("decal_brick", 64, RED, 2, 22.0, 22.0),
        ("decal_dent", 64, CYAN, 4, 24.0, 8.0),
        ("decal_splinter", 64, ORANGE, 2, 26.0, 7.0),
        ("decal_tear", 64, BLUE, 3, 24.0, 6.0),
        ("decal_crack", 64, MINT, 9, 27.0, 5.0),
        ("decal_craze", 64, MINT, 5, 24.0, 12.0),
        ("decal_frost", 64, WHITE, 6, 26.0, 8.0),
        ("decal_burn", 64, YELLOW, 7, 24.0, 12.0),
        ("decal_crust", 64, RED, 8, 24.0, 17.0),
        ("decal_hole", 64, ORANGE, 4, 18.0, 18.0),
        ("decal_slime", 64, GREEN, 6, 24.0, 17.0),
        ("decal_dimple", 64, YELLOW, 12, 14.0, 14.0),
        ("decal_ripple", 64, CYAN, 12, 26.0, 26.0),
        ("decal_scuff", 64, PINK, 3, 24.0, 12.0),
    ];
    for (name, side, hue, points, outer, inner) in stars {
        pack.texture(
            name,
            wire(side, hue, &star(Vec2::ZERO, points, outer, inner, 0.0)),
        );
    }
}

/// A glowing outline about the middle of a square.
fn wire(side: i32, hue: impl Ink, corners: &[Vec2]) -> Picture {
    let mut canvas = Canvas::clear(side, side);
    canvas
        .centred_polygon(corners)
        .tint(hue, 0.08)
        .inset(-1)
        .rim(2)
        .halo(hue, 0.4, 4)
        .paint(hue);
    canvas.flat()
}

fn burst(phase: f32) -> Picture {
    let mut canvas = Canvas::clear(64, 64);
    let (centre, hue) = (
        canvas.centre(),
        ramp(&[PALE, YELLOW, ORANGE, PINK, VIOLET], phase),
    );
    canvas
        .disc(centre, 26)
        .airbrush(hue, (0.7 - phase * 1.3).max(0.0), 24);
    let ray = |ray: i32| {
        let reach = if ray % 2 == 0 { 1.0 } else { 0.72 };
        [3.0 + 24.0 * phase, 16.0 + 12.0 * phase.sqrt()]
            .map(|radius| centre + polar(ray as f32 / 14.0, radius * reach))
            .to_vec()
    };
    canvas
        .strokes(&(0..14).map(ray).collect::<Vec<_>>(), 1.4)
        .halo(hue, 0.4, 3)
        .paint(hue);
    canvas.flat()
}

/// A white diamond with a cross of light through it.
fn flare(side: i32, hue: u32, core: f32) -> Picture {
    Picture::sprite(side, |at| {
        let haze = (1.0 - at.length()).max(0.0);
        let cross = (1.0 - at.abs().min_element() * 12.0).max(0.0) * haze;
        if at.abs().element_sum() < core {
            PALE.rgb().extend(1.0)
        } else {
            hue.rgb().extend(haze * haze + cross)
        }
    })
}
