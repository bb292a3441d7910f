//! Patterns in grey, which take the player's colour.

use crate::pack::Pack;
use crate::paint::{Canvas, Noise, Picture, cell};

const SIDE: i32 = 128;

pub fn add(pack: &mut Pack) {
    let blotches = [Noise::new(3, 9, 9, 2), Noise::new(8, 11, 11, 2)];
    pack.texture(
        "look_camouflage",
        pattern(|uv| match blotches.map(|noise| noise.at(uv)) {
            [_, (0.2..)] => 0.28,
            [(0.05..), _] => 0.58,
            _ => 0.88,
        }),
    );
    let sway = Noise::new(5, 8, 6, 2);
    pack.texture(
        "look_tiger",
        pattern(|uv| {
            let across = (uv.x * 16.0 + uv.y * 5.0 + 0.9 * sway.at(uv)).rem_euclid(1.0);
            if across < 0.36 + 0.4 * blotches[0].at(uv) {
                0.1
            } else {
                0.92
            }
        }),
    );
    pack.texture(
        "look_chequer",
        pattern(|uv| {
            let square = (uv * 32.0).as_ivec2();
            if square.element_sum() % 2 == 0 {
                0.95
            } else {
                0.12
            }
        }),
    );
    pack.texture(
        "look_furnace",
        pattern(|uv| match cell(uv, 14, 14, 4).to_edge {
            ..0.07 => 1.0,
            ..0.16 => 0.5,
            _ => 0.16,
        }),
    );
}

fn pattern(grey: impl Fn(glam::Vec2) -> f32) -> Picture {
    let mut canvas = Canvas::new(SIDE, SIDE, 0xffffff);
    canvas
        .all()
        .each(|texel, spot| texel.color *= grey(spot.uv));
    canvas.flat()
}
