//! The floor's plan, with north up: where the keys, doors, generators and exit are.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use crate::sim::dungeon::{Grid, LockState, Prize, Shape, TileIndex};
use crate::sim::{TankIndex, World};
use crate::ui::{Canvas, Color, Rect, color};
use crate::view::hud::style::{HOSTILE, player_color};

/// A larger floor is shown in part, round one tank.
const MAX_TILES: IVec2 = IVec2::new(38, 26);
const TILE_PIXELS: i32 = 3;
const FLOOR: Color = 0x3a_44_5c;
const DECK: Color = 0x5c_68_86;
const HARMFUL: Color = 0x8a_38_22;
const RUBBLE: Color = 0x7a_66_50;

/// Draws in the top right corner of `area`, and returns its width.
pub fn draw(
    canvas: &mut Canvas,
    world: &World,
    colors: &[Color],
    viewpoint: TankIndex,
    area: Rect,
) -> i32 {
    let (dungeon, grid) = (&world.dungeon, &*world.dungeon.grid);
    let whole = IVec2::new(grid.columns as i32, grid.rows() as i32);
    let shown = whole.min(MAX_TILES);
    let first = (grid
        .place_at(world.tanks[viewpoint].position.xz())
        .as_ivec2()
        - shown / 2)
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
    for lock in (dungeon.locks.iter()).filter(|lock| lock.state != LockState::Cleared) {
        let tint = if lock.is_dare { color::AMBER } else { HOSTILE };
        (lock.area.iter()).for_each(|&tile| paint(tile, color::mix(FLOOR, tint, 0.3)));
    }
    world.blocked_tiles().for_each(|tile| paint(tile, RUBBLE));
    for door in &dungeon.doors {
        let color = if door.is_gate { HOSTILE } else { color::AMBER };
        (door.leaves.iter()).for_each(|&(tile, _)| paint(tile, color));
    }
    dungeon
        .checkpoints
        .iter()
        .for_each(|&tile| paint(tile, color::COOL));
    for enemy in &dungeon.enemies {
        let (kind, color) = (dungeon.kind_of(enemy), colors[enemy.kind]);
        if kind.boss || kind.is_generator() {
            mark(enemy.position, if kind.boss { 5 } else { 3 }, color);
        } else if enemy.is_awake {
            mark(enemy.position, if kind.heavy { 2 } else { 1 }, color);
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
    panel.width
}
