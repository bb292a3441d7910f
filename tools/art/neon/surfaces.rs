//! Floors, walls and fittings.

use glam::Vec2;

use super::{
    BLUE, CYAN, GREEN, MINT, ORANGE, PINK, RED, VIOLET, VOID, WHITE, YELLOW, dark, trace, tube,
};
use crate::pack::Pack;
use crate::paint::{Canvas, Ink, Noise, Picture, cell, grid, point, polar, ramp, star};

pub fn add(pack: &mut Pack) {
    let still = [
        ("floor", lattice(BLUE, 4)),
        ("stone", facets(VIOLET, 3)),
        ("concrete", lattice(VIOLET, 2)),
        ("tread", lattice(0xa030c0, 8)),
        ("tile", chequers(MINT)),
        ("rubber", dots(PINK, 5.0)),
        ("dirt", lattice(0xc05028, 4)),
        ("sand", dots(YELLOW, 1.5)),
        ("grass", lattice(GREEN, 4)),
        ("ice", facets(WHITE, 2)),
        ("cloth", chequers(PINK)),
        ("wood", courses(ORANGE, 1, 8)),
        ("brick", courses(RED, 4, 8)),
        ("metal", courses(CYAN, 2, 2)),
        ("wall", horizon(VIOLET)),
        ("rust_wall", horizon(RED)),
        ("siding", horizon(BLUE)),
        ("frost_wall", horizon(CYAN)),
        ("rock", facets(0x4020a0, 2)),
        ("padding", dots(BLUE, 9.0)),
        ("glazing", diamonds(MINT)),
        ("ceiling", diamonds(0x402888)),
        ("machine", circuit(GREEN)),
        ("pillar", pillar()),
        ("frieze", frieze()),
        ("girder", girder()),
        ("hazard", hazard()),
        ("line", Canvas::new(8, 8, WHITE)),
        ("lamp_warm", lamp(PINK)),
        ("lamp_cool", lamp(CYAN)),
        ("sky", stars()),
        ("glass", glass()),
    ];
    for (name, canvas) in still {
        pack.texture(name, canvas.flat());
    }
    let cut_out = [
        ("grate", mesh(CYAN)),
        ("net", mesh(YELLOW)),
        ("emblem", emblem()),
        ("window", sunset()),
        ("banner", banner()),
    ];
    for (name, canvas) in cut_out {
        pack.texture(name, canvas.flat().masked());
    }
    pack.texture(
        "water",
        Picture::strip(8, |phase| waves(CYAN, phase).flat()),
    );
    pack.texture(
        "lava",
        Picture::strip(8, |phase| contours(&[0x300410, RED, ORANGE, YELLOW], phase)),
    );
    pack.texture(
        "slime",
        Picture::strip(4, |phase| contours(&[0x041804, 0x106010, GREEN], phase)),
    );
    pack.texture(
        "electric",
        Picture::strip(4, |phase| waves(YELLOW, phase).flat()),
    );
    pack.texture("screen", Picture::strip(8, |phase| spectrum(phase).flat()));
}

/// Floors are lit by the room, so that shadows show on them, and start brighter to allow for it.
fn ground(hue: u32) -> Canvas {
    Canvas::new(128, 128, 0x080616.rgb() + hue.rgb() * 0.08)
}

fn lattice(hue: u32, squares: i32) -> Canvas {
    let mut canvas = ground(hue);
    for line in (0..128).step_by(128 / squares as usize) {
        canvas.row(line, 1).tint(hue, 0.2);
        canvas.column(line, 1).tint(hue, 0.2);
    }
    canvas.within(0).rim(1).halo(hue, 0.25, 6).tint(hue, 0.7);
    canvas
}

fn facets(hue: u32, across: i32) -> Canvas {
    let mut canvas = ground(hue);
    let facet = |uv| cell(uv, across, across, 4);
    canvas
        .all()
        .each(|texel, spot| texel.color *= 0.5 + facet(spot.uv).random * 0.7);
    trace(
        canvas.field(|uv| 0.9 - facet(uv).to_edge * 128.0 / across as f32),
        hue,
    );
    canvas
}

fn chequers(hue: u32) -> Canvas {
    let mut canvas = ground(hue);
    for square in [0, 64] {
        canvas
            .rect(square, square, 64, 64)
            .shade(0.35)
            .rim(1.5)
            .tint(hue, 0.8);
    }
    canvas
}

fn dots(hue: u32, radius: f32) -> Canvas {
    let mut canvas = ground(hue);
    for (column, row) in grid(4, 4) {
        trace(
            canvas
                .disc(point(column * 32 + 8 + row % 2 * 16, row * 32 + 16), radius)
                .rim(1.8),
            hue,
        );
    }
    canvas
}

fn courses(hue: u32, columns: i32, rows: i32) -> Canvas {
    let mut canvas = dark(128, 128, hue);
    let (width, height) = (128 / columns, 128 / rows);
    for (column, row) in grid(columns, rows) {
        trace(
            canvas
                .rect(
                    column * width + row % 2 * width / 2,
                    row * height,
                    width,
                    height,
                )
                .rim(1),
            hue,
        );
    }
    canvas
}

fn horizon(hue: u32) -> Canvas {
    let mut canvas = Canvas::new(128, 128, VOID);
    canvas
        .all()
        .each(|texel, spot| texel.overlay(hue, 0.06 + spot.uv.y.powi(3) * 0.16));
    trace(canvas.column(-1, 2), hue);
    tube(canvas.row(126, 3), hue);
    canvas
}

fn diamonds(hue: u32) -> Canvas {
    let mut canvas = dark(128, 128, hue);
    trace(
        canvas
            .polygon(&star(canvas.centre(), 2, 64.0, 64.0, 0.0))
            .rim(1.5),
        hue,
    );
    canvas
}

fn circuit(hue: u32) -> Canvas {
    let mut canvas = dark(128, 128, hue);
    for lane in 0..8 {
        let (start, run) = (
            point(lane * 16 + 4, lane * 48),
            canvas.rng.between(16.0, 50.0).round(),
        );
        let track = vec![
            start,
            start + point(0, run),
            start + point(8, run + 8.0),
            start + point(8, 90),
        ];
        for end in [track[0], track[3]] {
            trace(canvas.disc(end, 3), hue);
        }
        trace(canvas.strokes(&[track], 1.2), hue);
    }
    canvas
}

fn pillar() -> Canvas {
    let mut canvas = Canvas::new(128, 128, VOID);
    for x in [31, 95] {
        tube(canvas.column(x, 3), PINK);
    }
    canvas
}

fn frieze() -> Canvas {
    let mut canvas = dark(128, 128, PINK);
    tube(canvas.row(6, 5), PINK);
    for (y, height) in [(40, 3), (72, 2), (104, 1)] {
        trace(canvas.row(y, height), PINK);
    }
    canvas
}

fn girder() -> Canvas {
    let mut canvas = dark(32, 32, BLUE);
    trace(canvas.within(0).rim(1.2), BLUE);
    canvas
}

fn hazard() -> Canvas {
    let mut canvas = Canvas::new(64, 64, VOID);
    canvas.all().stripes(YELLOW.rgb() * 0.8, 32);
    canvas
}

fn lamp(hue: u32) -> Canvas {
    let mut canvas = Canvas::new(32, 32, hue);
    canvas.within(2).airbrush(0xffffff, 0.9, 9);
    canvas
}

fn stars() -> Canvas {
    let mut canvas = Canvas::new(256, 256, VOID);
    canvas.all().stain(0x240c48, 96, 0.8);
    for _ in 0..60 {
        let (at, hue) = (canvas.anywhere(), canvas.rng.pick(&[WHITE, CYAN, PINK]));
        canvas.disc(at, 0.7).paint(hue);
    }
    canvas
}

fn glass() -> Canvas {
    let mut canvas = Canvas::clear(64, 64);
    canvas.all().tint(MINT, 0.1);
    tube(canvas.within(0).rim(1.2), MINT);
    canvas
}

fn mesh(hue: u32) -> Canvas {
    let mut canvas = Canvas::clear(64, 64);
    for (column, row) in grid(4, 4) {
        canvas
            .rect(column * 16, row * 16, 16, 16)
            .rim(2)
            .paint(hue.rgb() * 0.6);
    }
    canvas
}

fn emblem() -> Canvas {
    let mut canvas = Canvas::clear(256, 256);
    let centre = canvas.centre();
    canvas.disc(centre, 127).paint(VOID);
    tube(canvas.disc(centre, 118).rim(3), CYAN);
    for turns in [0.0, 0.125] {
        tube(
            canvas
                .polygon(&star(centre, 2, 112.0, 112.0, turns))
                .rim(2.5),
            PINK,
        );
    }
    trace(canvas.disc(centre, 50).rim(2), CYAN);
    canvas
}

/// A slatted sun going down over a grid.
fn sunset() -> Canvas {
    let mut canvas = Canvas::panel(128, 256, VOID);
    canvas
        .all()
        .each(|texel, spot| texel.color = ramp(&[VOID, 0x180838, 0x701060, VOID], spot.uv.y));
    canvas
        .disc(point(64, 122), 46)
        .halo(PINK, 0.4, 9)
        .each(|texel, spot| {
            let slat = (spot.at.y / 9.0).fract() < (spot.at.y - 106.0) / 100.0;
            texel.overlay(
                ramp(&[YELLOW, ORANGE, PINK], (spot.at.y - 76.0) / 92.0),
                if slat { 0.0 } else { 1.0 },
            );
        });
    canvas.row(170, 86).paint(VOID);
    for line in -6..=6 {
        trace(
            canvas.line(point(64 + line * 10, 170), point(64 + line * 44, 256), 1.2),
            CYAN,
        );
        trace(canvas.row(170 + line * line * 2, 1), CYAN);
    }
    tube(canvas.within(2).rim(3), CYAN);
    canvas
}

fn banner() -> Canvas {
    let mut canvas = Canvas::clear(64, 128);
    for (chevron, hue) in (0..).zip([CYAN, VIOLET, PINK, ORANGE]) {
        let tip = point(32, 34 + chevron * 26);
        canvas
            .strokes(&[vec![tip + point(-24, -22), tip, tip + point(24, -22)]], 5)
            .paint(hue)
            .inset(1.6)
            .tint(0xffffff, 0.6);
    }
    canvas
}

fn waves(hue: u32, phase: f32) -> Canvas {
    let mut canvas = Canvas::new(64, 64, VOID.rgb() + hue.rgb() * 0.2);
    let crest =
        |uv: Vec2| ((uv.y * 4.0 + polar(uv.x * 2.0 + phase, 0.18).x).rem_euclid(1.0) - 0.5).abs();
    trace(canvas.field(|uv| 0.8 - crest(uv) * 16.0), hue);
    canvas
}

fn contours(hues: &[u32], phase: f32) -> Picture {
    let land = Noise::new(2, 2, 2, 1);
    Picture::sprite(64, |at| {
        ramp(
            hues,
            (land.at(at / 2.0) * 2.0 + phase).rem_euclid(1.0).powi(2),
        )
        .extend(1.0)
    })
}

fn spectrum(phase: f32) -> Canvas {
    let mut canvas = Canvas::panel(128, 64, VOID);
    for band in 0..14 {
        let level = 5.5 + polar(phase + canvas.rng.between(0.0, 1.0), 4).x;
        for step in 0..level as i32 {
            canvas
                .rect(9 + band * 8, 53 - step * 5, 6, 3)
                .paint(ramp(&[CYAN, VIOLET, PINK], step as f32 / 8.0));
        }
    }
    tube(canvas.within(1).rim(2), BLUE);
    canvas
}
