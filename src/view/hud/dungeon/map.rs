//! The floor's plan, with north up: where the keys, doors, generators and exit are.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use crate::sim::World;
use crate::sim::dungeon::{Grid, Prize, Shape, TileIndex};
use crate::ui::{Canvas, Color, Rect, color};
use crate::view::hud::style::{HOSTILE, player_color};

/// A larger floor is shown in part, round the first tank.
const MAX_TILES: IVec2 = IVec2::new(38, 26);
const TILE_PIXELS: i32 = 3;
const FLOOR: Color = 0x3a_44_5c;
const DECK: Color = 0x5c_68_86;
const HARMFUL: Color = 0x8a_38_22;
const RUBBLE: Color = 0x7a_66_50;

/// Draws in the top right corner of `area`.
pub fn draw(canvas: &mut Canvas, world: &World, area: Rect) {
    let (dungeon, grid) = (&world.dungeon, &*world.dungeon.grid);
    let whole = IVec2::new(grid.columns as i32, grid.rows() as i32);
    let shown = whole.min(MAX_TILES);
    let first = (grid.place_at(world.tanks[0].position.xz()).as_ivec2() - shown / 2)
        .clamp(IVec2::ZERO, whole - shown);
    let size = shown * TILE_PIXELS;
    let panel = area.right(size.x + 4).top(size.y + 4);
    let plan = panel.inset(2, 2);
    canvas.panel(panel);

    let place = |point: Vec2| {
        let tiles = (point + grid.size() / 2.0) / Grid::TILE_METRES - first.as_vec2();
        let at = Vec2::new(plan.x as f32, plan.y as f32) + tiles * TILE_PIXELS as f32;
        plan.contains(at).then(|| at.as_ivec2())
    };
    let mut mark = |point: Vec3, pixels: i32, color: Color| {
        if let Some(at) = place(point.xz()) {
            canvas.fill(Rect::around(at, pixels, pixels), color);
        }
    };
    let mut paint = |tile: TileIndex, color| mark(grid.ground(tile), TILE_PIXELS, color);
    for (index, tile) in grid.tiles.iter().enumerate() {
        match tile.shape {
            Shape::Wall => {}
            _ if tile.harm > 0.0 => paint(index, HARMFUL),
            Shape::Floor => paint(index, FLOOR),
            _ => paint(index, DECK),
        }
    }
    world.blocked_tiles().for_each(|tile| paint(tile, RUBBLE));
    for &(tile, _) in dungeon.doors.iter().flat_map(|door| &door.leaves) {
        paint(tile, color::AMBER);
    }
    dungeon
        .checkpoints
        .iter()
        .for_each(|&tile| paint(tile, color::COOL));
    for enemy in &dungeon.enemies {
        match dungeon.kind_of(enemy).brood {
            Some(_) => mark(enemy.position, 3, HOSTILE),
            None if enemy.is_awake => mark(enemy.position, 1, HOSTILE),
            None => {}
        }
    }
    // The goals blink, which tells them from the rest whatever colours one can see.
    let pixels = if world.tick % 60 < 30 { 5 } else { 3 };
    for key in (dungeon.pickups.iter()).filter(|pickup| pickup.prize == Prize::Key) {
        mark(key.position, pixels, color::AMBER);
    }
    mark(dungeon.exit_position(), 5, color::GOOD);
    mark(dungeon.exit_position(), 6 - pixels, color::INK);
    for (index, tank) in world.living_tanks() {
        if let Some(at) = place(tank.position.xz()) {
            canvas.badge(at, index, player_color(world, index), 1);
        }
    }
}
