//! The overhead inset: a plan of the room with north up, or of the part round the shooter.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Hud, player_color};
use crate::sim::{Block, Phase, bearing};
use crate::ui::{Canvas, Color, Rect, color};

const LARGEST: Vec2 = Vec2::new(96.0, 76.0);
/// A room larger than this is shown in part.
const MAX_METRES: f32 = 72.0;
const LOW_BLOCK: Color = 0x3a_44_5c;
const HIGH_BLOCK: Color = 0xb4_be_d4;

/// Draws in the top right corner of `area`, and returns the height that it took.
pub fn draw(canvas: &mut Canvas, hud: &Hud, area: Rect) -> i32 {
    let world = hud.world;
    let shooter = &world.tanks[world.active_tank];
    let metres = world.level.size.xz().min(Vec2::splat(MAX_METRES));
    let slack = (world.level.size.xz() - metres) / 2.0;
    let middle = shooter.position.xz().clamp(-slack, slack);
    let zoom = (LARGEST / metres).min_element();
    let size = (metres * zoom).as_ivec2();
    let panel = area.right(size.x + 8).top(size.y + 8);
    let plan = panel.inset(4, 4);
    let reach = metres / 2.0;
    let place =
        |point: Vec2| plan.centre().as_vec2() + (point - middle).clamp(-reach, reach) * zoom;
    canvas.claim(panel);
    canvas.panel(panel);
    canvas.fill(plan, color::PANEL);

    let (min, max) = (middle - reach, middle + reach);
    let top = world.level.size.y;
    let near = world
        .blocks
        .near(Vec3::new(min.x, 0.0, min.y), Vec3::new(max.x, top, max.y));
    let mut blocks: Vec<&Block> = near.map(|(_, block)| block).collect();
    blocks.sort_unstable_by(|a, b| a.centre.y.total_cmp(&b.centre.y));
    for block in blocks {
        let ahead = bearing(block.yaw);
        let (along, across) = (ahead * block.half_size.z, ahead.perp() * block.half_size.x);
        let corners = [
            along + across,
            along - across,
            -along - across,
            across - along,
        ];
        let shade = color::mix(LOW_BLOCK, HIGH_BLOCK, (block.centre.y - 1.0) / top * 1.6);
        canvas.polygon(
            &corners.map(|corner| place(block.centre.xz() + corner)),
            shade,
        );
    }

    for path in hud.last_shot.iter().flat_map(|shot| shot.paths()) {
        for leg in path.windows(2) {
            canvas.line(place(leg[0].xz()), place(leg[1].xz()), color::COOL);
        }
    }
    // The bearing is dotted on past the first wall, as a bank shot would go.
    let (mut dot, mut step) = (shooter.position.xz(), bearing(shooter.aim.yaw) * 2.0 / zoom);
    let (corner, mut color) = (world.level.size.xz() / 2.0, color::TEXT);
    while world.phase == Phase::Aiming && (dot - middle).abs().cmple(reach).all() {
        canvas.fill(Rect::around(place(dot).as_ivec2(), 1, 1), color);
        let is_at_wall = (dot + step).abs().cmpge(corner);
        if is_at_wall.any() {
            if std::mem::replace(&mut color, color::AMBER) == color::AMBER {
                break;
            }
            step = Vec2::select(is_at_wall, -step, step);
        }
        dot += step;
    }
    for (index, tank) in world.living_tanks() {
        canvas.badge(
            place(tank.position.xz()).as_ivec2(),
            index,
            player_color(world, index),
            1,
        );
    }
    for shell in &world.projectiles {
        canvas.disc(place(shell.position.xz()).as_ivec2(), 1, color::AMBER);
    }
    panel.height
}
