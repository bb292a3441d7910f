//! Blocks and the dungeon's plates: a lit outline, and a sign in the middle.

use glam::Vec2;

use super::{BLUE, CYAN, GREEN, MINT, ORANGE, PINK, RED, VIOLET, VOID, WHITE, YELLOW, trace, tube};
use crate::outlines;
use crate::pack::Pack;
use crate::paint::{Canvas, Ink, Picture, grid, point, polar, star};

const SIDE: i32 = 128;
const CENTRE: Vec2 = Vec2::splat(64.0);

pub fn add(pack: &mut Pack) {
    let regular = |points, turns| star(CENTRE, points, 34.0, 34.0, turns);
    let signs = [
        ("block_stone", VIOLET, regular(3, 0.0)),
        ("block_metal", CYAN, regular(2, 0.125)),
        ("block_ice", WHITE, star(CENTRE, 6, 38.0, 13.0, 0.0)),
        ("block_rubber", PINK, regular(16, 0.0)),
        ("block_sand", 0xd0b060, star(CENTRE, 3, 38.0, 19.0, 0.0)),
        ("block_cloth", BLUE, star(CENTRE, 4, 38.0, 14.0, 0.0)),
        ("door", YELLOW, outlines::keyhole(CENTRE, 34.0)),
        ("checkpoint", CYAN, outlines::flag(CENTRE, 34.0)),
    ];
    for (name, hue, sign) in signs {
        pack.texture(
            name,
            block(hue, |canvas| {
                trace(canvas.polygon(&sign).tint(hue, 0.1).rim(3), hue)
            }),
        );
    }
    pack.texture(
        "block_wood",
        block(ORANGE, |canvas| {
            let corners = canvas.corners(4);
            trace(
                canvas.strokes(
                    &[vec![corners[0], corners[3]], vec![corners[1], corners[2]]],
                    3,
                ),
                ORANGE,
            );
        }),
    );
    pack.texture(
        "block_brick",
        block(RED, |canvas| {
            for (column, row) in grid(3, 4) {
                trace(
                    canvas
                        .rect(column * 64 - row % 2 * 32, row * 32, 64, 32)
                        .rim(1.2),
                    RED,
                );
            }
        }),
    );
    pack.texture(
        "block_slime",
        block(GREEN, |canvas| {
            for (x, y, radius) in [(50, 76, 22), (86, 50, 14), (56, 36, 8)] {
                trace(canvas.disc(point(x, y), radius).rim(3), GREEN);
            }
        }),
    );
    pack.texture(
        "block_electric",
        Picture::strip(4, |phase| {
            let pulse = YELLOW.rgb() * (0.75 + polar(phase, 0.25).x);
            block(YELLOW, |canvas| {
                tube(canvas.polygon(&outlines::bolt(CENTRE, 38.0)).rim(3), pulse)
            })
        }),
    );
    pack.texture(
        "exit",
        Picture::strip(4, |phase| {
            block(GREEN, |canvas| {
                trace(canvas.within(6.0 + phase * 32.0).rim(3), GREEN);
                tube(canvas.text("EXIT", CENTRE, 20, 4), GREEN);
            })
        }),
    );
    let mut glass = Canvas::clear(SIDE, SIDE);
    glass.all().tint(MINT, 0.12);
    tube(glass.within(0).rim(3), MINT);
    pack.texture("block_glass", glass.flat());
    pack.texture("logo", logo());
}

fn block(hue: u32, sign: impl Fn(&mut Canvas)) -> Picture {
    let mut canvas = Canvas::panel(SIDE, SIDE, hue.rgb() * 0.3);
    canvas.within(0).airbrush(VOID, 0.85, 26);
    sign(&mut canvas);
    tube(canvas.within(-1).rim(5), hue);
    canvas.flat()
}

fn logo() -> Picture {
    let mut canvas = Canvas::clear(256, 64);
    let shot = outlines::logo_shot();
    canvas
        .strokes(std::slice::from_ref(&shot), 1.5)
        .halo(CYAN, 0.5, 4)
        .paint(CYAN);
    tube(canvas.polygon(&star(shot[3], 4, 9.0, 3.0, 0.0)), YELLOW);
    tube(
        canvas
            .text("BANKSHOT", point(124, 33), 28, 6)
            .inset(-1)
            .paint(VOID)
            .rim(2.2),
        PINK,
    );
    canvas.flat()
}
