//! Things that react to a shot. Their signs and colours mean the same in every pack, so a pack
//! chooses only their metal. The game tints what is painted in greys.

use glam::{Vec2, Vec3};

use crate::pack::Pack;
use crate::paint::{Canvas, Ink, Picture, ease, grid, point, polar, ramp, star};

const BLACK: u32 = 0x161312;
const YELLOW: u32 = 0xf8c828;
const VIOLET: u32 = 0xb070ff;
const MAX_HITS: i32 = 9;

pub fn add(pack: &mut Pack, metal: u32) {
    pack.texture("gadget_casing", casing(metal).lit());
    pack.texture("gadget_lid", lid(metal).lit());
    pack.texture("bumper", Picture::strip(6, |phase| bumper(phase).lit()));
    pack.texture("portal", Picture::strip(8, portal));
    pack.texture(
        "switch",
        Picture::strip(2, |phase| switch(phase > 0.0).lit()),
    );
    pack.texture(
        "door_arrows",
        Picture::strip(3, |phase| door_arrows(phase).flat()).masked(),
    );
    pack.texture("mark_explosive", explosive().lit());
    let hits = |phase: f32| hits_left(metal, (phase * MAX_HITS as f32).round() as i32 + 1).lit();
    pack.texture("mark_hits", Picture::strip(MAX_HITS, hits).masked());
    pack.texture("mark_cracks", cracks().flat().masked());
    pack.texture("armour", armour().flat());
    pack.texture("tank_plate", tank_plate().lit().masked());
}

fn casing(metal: u32) -> Canvas {
    let mut canvas = Canvas::new(64, 16, metal);
    canvas.all().mottle(8, 0.12);
    canvas.rect(1, 1, 62, 14).raise(2, 2);
    canvas.rivets(point(8, 8), point(56, 8), 4, 2);
    canvas
}

/// A bolted ring, whose middle shows only on a gadget's back.
fn lid(metal: u32) -> Canvas {
    let mut canvas = Canvas::panel(128, 128, metal);
    let centre = canvas.centre();
    canvas.all().mottle(16, 0.12).gloss(0.6);
    canvas.disc(centre, 64).rim(11).dome(4, 4);
    canvas.disc(centre, 53).shade(0.7);
    for spoke in 0..6 {
        canvas
            .line(centre, centre + polar(spoke as f32 / 6.0, 50), 7)
            .raise(2, 2);
    }
    canvas.disc(centre, 12).raise(3, 2);
    for bolt in 0..12 {
        canvas.rivet(centre + polar(bolt as f32 / 12.0, 58.5), 2.4);
    }
    canvas
}

/// Rings that race outward from a lightning bolt.
fn bumper(phase: f32) -> Canvas {
    let mut canvas = Canvas::panel(128, 128, BLACK);
    let centre = canvas.centre();
    canvas.disc(centre, 64).glow(0).each(|texel, spot| {
        let wave = (spot.at.distance(centre) / 17.0 - phase).rem_euclid(1.0);
        let crest = wave * wave * ease(1.0, 0.88, wave);
        texel.color = ramp(&[0x701808, 0xe85810, 0xffa828, 0xfff0b0], crest * 1.35);
    });
    canvas.disc(centre, 64).rim(3).glow(0x401008);
    canvas
        .disc(centre, 29)
        .glow(0xffd868)
        .inset(3)
        .glow(0x401008);
    let bolt = [(7, -23), (-13, 4), (-2, 4), (-7, 23), (13, -5), (2, -5)];
    canvas
        .centred_polygon(&bolt.map(|(x, y)| point(x, y)))
        .halo(0xff8820, 0.8, 6)
        .glow(0xfff8d8);
    canvas
}

/// A whirlpool with a bright lip and a black throat.
fn portal(phase: f32) -> Picture {
    Picture::sprite(128, |at| {
        let (radius, turns) = (at.length(), at.to_angle() / std::f32::consts::TAU);
        let arms = |count: f32, twist: f32| {
            0.5 + polar(count * turns + twist * radius.sqrt() + phase, 0.5).x
        };
        let swirl = 0.7 * arms(3.0, 3.2).powi(2) + 0.3 * arms(7.0, 5.0);
        let body = ease(0.08, 0.95, radius) * (0.18 + 0.82 * swirl);
        Vec3::splat(body.max(ease(0.84, 0.96, radius))).extend(1.0)
    })
}

/// A push button with the sign for power, which lights up all over once it is on.
fn switch(is_on: bool) -> Canvas {
    let (ground, sign) = if is_on {
        (0xe8e8e8, 0x282828)
    } else {
        (0x383838, 0xffffff)
    };
    let mut canvas = Canvas::panel(128, 128, BLACK);
    let centre = canvas.centre();
    canvas
        .disc(centre, 63)
        .rim(9)
        .glow(0xf0f0f0)
        .stripes(BLACK, 24);
    canvas
        .disc(centre, 51)
        .paint(ground)
        .dome(if is_on { -4 } else { 7 }, 12);
    let ring = (0..=24).map(|step| centre + polar(-0.14 + step as f32 * 0.78 / 24.0, 27));
    let stem = vec![centre - point(0, 34), centre - point(0, 4)];
    canvas
        .strokes(&[ring.collect(), stem], 10)
        .halo(sign, 0.4, 7)
        .glow(sign);
    canvas
}

/// Three chevrons that light in turn, upward.
fn door_arrows(phase: f32) -> Canvas {
    let mut canvas = Canvas::clear(64, 64);
    canvas
        .within(6)
        .inset(-5)
        .paint(0xd0d0d0)
        .inset(2)
        .paint(BLACK);
    for step in 0..3 {
        let tip = point(32, 40 - 15 * step);
        let is_lit = step == (phase * 3.0).round() as i32;
        let chevron = vec![tip + point(-17, 13), tip, tip + point(17, 13)];
        canvas
            .strokes(&[chevron], 7)
            .paint(if is_lit { 0xffffff } else { 0x989898 });
    }
    canvas
}

/// A red case between hazard bands, with a burst on it.
fn explosive() -> Canvas {
    let mut canvas = Canvas::panel(128, 128, 0xc42c1c);
    let centre = canvas.centre();
    canvas
        .within(0)
        .raise(3, 3)
        .mottle(16, 0.14)
        .inset(7)
        .raise(-2, 1);
    for top in [7, 103] {
        canvas
            .rect(7, top, 114, 18)
            .paint(YELLOW)
            .stripes(BLACK, 24)
            .raise(2, 1);
    }
    canvas
        .polygon(&star(centre, 9, 38.0, 21.0, 0.03))
        .paint(BLACK)
        .inset(2.5)
        .glow(YELLOW);
    canvas
        .polygon(&star(centre, 7, 18.0, 9.0, 0.1))
        .glow(0xfff8e0);
    canvas.scratches(8, 0xe8a088);
    for corner in canvas.corners(4) {
        canvas.rivet(corner, 2.2);
    }
    canvas
}

/// Straps round the block, and a plate with a lamp for each hit that it can still take.
fn hits_left(metal: u32, count: i32) -> Canvas {
    let mut canvas = Canvas::clear(128, 128);
    let centre = canvas.centre();
    let corners = canvas.corners(0);
    let straps: Vec<Vec<Vec2>> = corners.iter().map(|&corner| vec![corner, centre]).collect();
    canvas
        .strokes(&straps, 12)
        .paint(metal)
        .shade(0.8)
        .raise(2, 2);
    canvas
        .within(0)
        .rim(11)
        .paint(metal)
        .level(1)
        .raise(3, 2)
        .mottle(8, 0.12);
    canvas
        .within(36)
        .inset(-5)
        .paint(metal)
        .level(4)
        .inset(3)
        .paint(BLACK)
        .raise(-2, 1);
    for corner in canvas.corners(6) {
        canvas.rivet(corner, 2.6);
    }
    // As on a die: the middle for an odd count, and opposite pairs for the rest.
    let pairs = [point(-1, 1), point(1, 1), point(1, 0), point(0, 1)];
    let pips = pairs
        .into_iter()
        .take(count as usize / 2)
        .flat_map(|pip| [pip, -pip]);
    for pip in pips.chain((count % 2 == 1).then_some(Vec2::ZERO)) {
        canvas
            .disc(centre + pip * 18.0, 7.5)
            .glow(if count == 1 { 0xff6848 } else { 0xfff0c0 });
    }
    canvas
}

fn cracks() -> Canvas {
    let mut canvas = Canvas::clear(128, 128);
    let centre = canvas.centre();
    for ray in 0..9 {
        let crack = canvas.wander(centre, ray as f32 / 9.0, 8, 9.0);
        canvas.strokes(&[crack], 3).paint(BLACK);
    }
    canvas
}

/// A field of force in a frame, with the sign of a shot that comes off a wall.
fn armour() -> Canvas {
    let mut canvas = Canvas::clear(128, 128);
    let bright = VIOLET.rgb().lerp(Vec3::ONE, 0.75);
    canvas.all().tint(0x5020a0, 0.3);
    for (column, row) in grid(6, 7) {
        let middle = point(
            column as f32 * 26.0 + (row % 2) as f32 * 13.0 - 1.0,
            row as f32 * 22.5 - 3.5,
        );
        canvas
            .polygon(&star(middle, 3, 15.0, 15.0, 0.0))
            .rim(1)
            .tint(VIOLET, 0.45);
    }
    canvas.within(0).rim(5).halo(VIOLET, 0.7, 8).paint(VIOLET);
    let sign = [
        vec![point(38, 34), point(90, 34)],
        vec![point(36, 92), point(64, 44), point(91, 90)],
        vec![point(74, 85), point(92, 92), point(95, 73)],
    ];
    canvas
        .strokes(&sign, 12)
        .tint(0x200848, 0.85)
        .inset(2.5)
        .paint(bright);
    canvas
}

/// A riveted blade under a grille, through which its tank still shows.
fn tank_plate() -> Canvas {
    const STEEL: u32 = 0xd4d8dc;
    let mut canvas = Canvas::clear(64, 96);
    for bar in 1..4 {
        canvas.column(bar * 16 - 1, 2).paint(0x90949c).raise(1, 1);
    }
    for bar in [20, 42] {
        canvas.row(bar, 3).paint(0x90949c).raise(1, 1);
    }
    canvas.rect(0, 64, 64, 32).paint(STEEL).raise(2, 2);
    canvas
        .rect(5, 80, 54, 10)
        .paint(0xffffff)
        .stripes(BLACK, 14);
    canvas.within(0).rim(5).paint(STEEL).raise(3, 2);
    canvas.rivets(point(10, 72), point(54, 72), 4, 2);
    canvas
}
