//! Toys that stand in for machinery and for liquids.

use glam::Vec2;

use super::{
    APPLE, BEECH, CHERRY, COBALT, CREAM, LEMON, PENCIL, RAINBOW, ROSE, SKY, TANGERINE, TEAL, TIN,
    beech, felt, plastic, stitched, stud, under_lamps,
};
use crate::outlines;
use crate::pack::Pack;
use crate::paint::{Canvas, Picture, grid, point, polar, star};

const CENTRE: Vec2 = Vec2::splat(64.0);

pub fn add(pack: &mut Pack) {
    let still = [
        ("metal", perforated(128, TIN)),
        ("girder", perforated(64, APPLE)),
        ("brick", bricks()),
        ("machine", busy_board()),
        ("hazard", ribbon(CHERRY)),
        ("line", ribbon(0xffffff)),
        ("ice", frosting()),
        ("glass", cellophane(SKY)),
        ("door", sign(TANGERINE, &outlines::keyhole(CENTRE, 32.0))),
        ("checkpoint", sign(COBALT, &outlines::flag(CENTRE, 30.0))),
    ];
    for (name, canvas) in still {
        pack.texture(name, under_lamps(canvas));
    }
    pack.texture("lamp_warm", night_light(LEMON).lit());
    pack.texture("lamp_cool", night_light(SKY).lit());
    pack.texture("logo", logo().lit());
    pack.texture("grate", trellis(BEECH).lit().masked());
    pack.texture("net", trellis(ROSE).lit().masked());
    pack.texture(
        "water",
        Picture::strip(8, |phase| under_lamps(felt_waves([SKY, COBALT], phase))),
    );
    pack.texture(
        "lava",
        Picture::strip(8, |phase| felt_waves([TANGERINE, CHERRY], phase).lit()),
    );
    pack.texture(
        "slime",
        Picture::strip(4, |phase| felt_waves([0xb0e050, APPLE], phase).lit()),
    );
    pack.texture(
        "electric",
        Picture::strip(4, |phase| fairy_lights(phase).lit()),
    );
    pack.texture("screen", Picture::strip(8, |phase| abacus(phase).lit()));
    pack.texture(
        "exit",
        Picture::strip(4, |phase| {
            let mut canvas = sign(APPLE, &star(CENTRE, 10, 52.0, 42.0, phase / 10.0));
            plastic(canvas.text("EXIT", CENTRE, 16, 5), 0x287838);
            canvas.lit()
        }),
    );
}

/// Construction-set plate.
pub fn perforated(side: i32, ink: u32) -> Canvas {
    let mut canvas = Canvas::new(side, side, ink);
    canvas.within(0).dome(3, 4).gloss(0.5);
    for (column, row) in grid(side / 32, side / 32) {
        canvas
            .disc(point(column * 32 + 16, row * 32 + 16), 6)
            .shade(0.45)
            .raise(-3, 1.5);
    }
    canvas
}

fn bricks() -> Canvas {
    let mut canvas = Canvas::new(128, 128, PENCIL);
    for (column, row) in grid(2, 4) {
        let ink = canvas.rng.pick(&[CHERRY, CHERRY, LEMON, COBALT, CREAM]);
        plastic(
            canvas.rect(column * 64 + row % 2 * 32, row * 32, 64, 32),
            ink,
        );
    }
    canvas
}

fn busy_board() -> Canvas {
    let mut canvas = Canvas::new(256, 256, CREAM);
    beech(canvas.within(0), 0xe8d8b8);
    for (x, y, teeth, ink) in [
        (70, 70, 10, TEAL),
        (142, 106, 7, TANGERINE),
        (196, 204, 8, ROSE),
    ] {
        let (hub, radius) = (point(x, y), teeth as f32 * 4.6);
        let cog = canvas.polygon(&star(hub, teeth, radius + 9.0, radius - 14.0, 0.0));
        plastic(cog.clip(|at| radius - at.distance(hub)).inset(-1), ink);
        plastic(canvas.disc(hub, 9), CREAM);
    }
    for (key, ink) in (0..).zip(RAINBOW) {
        plastic(
            canvas.line(
                point(26 + key * 19, 168 + key * 3),
                point(26 + key * 19, 232 - key * 3),
                15,
            ),
            ink,
        );
    }
    canvas
}

fn ribbon(ink: u32) -> Canvas {
    let mut canvas = Canvas::new(64, 64, ink);
    for at in [point(16, 16), point(48, 48)] {
        canvas.disc(at, 8).paint(CREAM);
    }
    canvas
}

/// Icing with sprinkles.
pub fn frosting() -> Canvas {
    let mut canvas = Canvas::new(128, 128, 0xc8e4ec);
    for _ in 0..22 {
        let (at, ink) = (
            canvas.anywhere(),
            canvas.rng.pick(&[ROSE, CREAM, SKY, LEMON]),
        );
        let length = polar(canvas.rng.between(0.0, 1.0), 5);
        canvas.line(at, at + length, 3).paint(ink).dome(1, 1.5);
    }
    canvas
}

fn night_light(ink: u32) -> Canvas {
    let mut canvas = Canvas::panel(64, 64, ink);
    canvas.within(0).dome(4, 6);
    canvas
        .polygon(&star(canvas.centre(), 5, 20.0, 9.0, 0.0))
        .inset(-2)
        .halo(0xffffff, 0.7, 9)
        .glow(0xffffff);
    canvas
}

pub fn cellophane(ink: u32) -> Canvas {
    let mut canvas = Canvas::clear(128, 128);
    canvas.all().tint(ink, 0.35);
    canvas.within(0).dome(5, 8).rim(6).tint(ink, 0.7);
    canvas
        .strokes(
            &[vec![
                point(18, 44),
                point(18, 24),
                point(24, 18),
                point(60, 18),
            ]],
            6,
        )
        .tint(0xffffff, 0.8);
    canvas
}

fn trellis(ink: u32) -> Canvas {
    let mut canvas = Canvas::new(64, 64, 0);
    canvas.all().erase();
    for bar in [11, 43] {
        canvas.column(bar, 10).paint(ink).dome(3, 5);
    }
    for bar in [11, 43] {
        canvas.row(bar, 10).paint(ink).level(3).dome(3, 5);
    }
    canvas
}

fn sign(ink: u32, shape: &[Vec2]) -> Canvas {
    let mut canvas = Canvas::panel(128, 128, ink);
    stitched(canvas.within(0).dome(4, 6), 6);
    plastic(canvas.polygon(shape).inset(-2), CREAM);
    canvas
}

/// Strips of felt that slide to and fro, as in a puppet theatre.
fn felt_waves(inks: [u32; 2], phase: f32) -> Canvas {
    let mut canvas = Canvas::new(128, 128, inks[0]);
    for band in [0.25, 0.75] {
        let depth =
            |uv: Vec2| 16.0 - (uv.y - band + polar(uv.x * 2.0 + phase, 0.05).x).abs() * 128.0;
        canvas
            .field(depth)
            .paint(inks[1])
            .dome(2, 3)
            .inset(4)
            .rim(1.5)
            .paint(CREAM);
    }
    canvas
}

fn fairy_lights(phase: f32) -> Canvas {
    let mut canvas = Canvas::new(128, 128, COBALT);
    for (bulb, (column, row)) in grid(4, 4).enumerate() {
        let (at, ink) = (point(column * 32 + 16, row * 32 + 16), RAINBOW[bulb % 4]);
        stud(&mut canvas, at, 10.0);
        let lit = (column + row) % 4 == (phase * 4.0) as i32;
        canvas
            .disc(at, 8)
            .paint(ink)
            .airbrush(0xffffff, if lit { 0.9 } else { 0.0 }, 6);
    }
    canvas
}

fn abacus(phase: f32) -> Canvas {
    let mut canvas = Canvas::panel(128, 64, CREAM);
    for (wire, ink) in (0..).zip([CHERRY, APPLE, COBALT]) {
        let y = 17 + wire * 15;
        canvas.row(y - 1, 2).paint(TIN);
        for bead in 0..5 {
            let slide = if bead > wire + 1 {
                22.0 + polar(phase + wire as f32 / 3.0, 22).x
            } else {
                0.0
            };
            plastic(
                canvas.disc(point((15 + bead * 13) as f32 + slide, y), 6.5),
                ink,
            );
        }
    }
    beech(canvas.within(0).rim(7), BEECH);
    canvas
}

/// Fridge magnets, not quite in a row.
fn logo() -> Canvas {
    let mut canvas = Canvas::clear(256, 64);
    for (place, letter) in (0..).zip(["B", "A", "N", "K", "S", "H", "O", "T"]) {
        let centre = point(19 + place * 31, 29 + place % 2 * 6);
        felt(canvas.text(letter, centre, 28, 14), PENCIL);
        plastic(
            canvas.text(letter, centre, 28, 9),
            RAINBOW[place as usize % RAINBOW.len()],
        );
    }
    canvas
}
