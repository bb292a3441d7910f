//! The overhead inset: a plan of the room with north up, or of the part round the shooter.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Hud;
use super::floor_plan::Part;
use super::markers::side_color;
use super::style::player_color;
use crate::sim::{Block, World, bearing};
use crate::ui::{Canvas, Color, Rect, color};
use crate::view::gadget_colors::gadget_color;

/// The most pixels that it takes of an area at least `WIDE_AREA` across, and of a narrower one.
const LARGE_SIZE: Vec2 = Vec2::new(96.0, 76.0);
const SMALL_SIZE: Vec2 = Vec2::new(72.0, 56.0);
const WIDE_AREA: i32 = 468;
/// A room larger than this is shown in part.
const MAX_METRES: f32 = 72.0;
const LOW_BLOCK: Color = 0x46_52_6e;
const HIGH_BLOCK: Color = 0x9c_a8_c4;
const EXPLOSIVE_BLOCK: Color = 0xd8_3c_28;
const MOVER: Color = 0xc8_7c_3c;
/// Badges are moved apart until their middles are this many pixels from each other.
const BADGE_SPACING: f32 = 11.0;

/// Where the shown part of the floor lies on the canvas.
struct Inset {
    rect: Rect,
    /// The shown part's corners, in metres.
    min: Vec2,
    max: Vec2,
    pixels_a_metre: f32,
}

impl Inset {
    /// What is beyond the shown part goes to its edge.
    fn place(&self, point: Vec2) -> Vec2 {
        self.rect.corner().as_vec2()
            + (point.clamp(self.min, self.max) - self.min) * self.pixels_a_metre
    }

    fn shows(&self, point: Vec2) -> bool {
        point.clamp(self.min, self.max) == point
    }
}

/// Draws in the top right corner of `area`, and returns the place that it took.
pub fn draw(canvas: &mut Canvas, hud: &Hud, area: Rect) -> Rect {
    let world = hud.world;
    let (low, high) = world.level.playable_bounds();
    let metres = (high - low).xz().clamp(Vec2::ONE, Vec2::splat(MAX_METRES));
    let middle = (world.tanks[world.active_tank].position.xz())
        .max(low.xz() + metres / 2.0)
        .min(high.xz() - metres / 2.0);
    let largest = match area.width >= WIDE_AREA {
        true => LARGE_SIZE,
        false => SMALL_SIZE,
    };
    let pixels_a_metre = (largest / metres).min_element();
    let size = (metres * pixels_a_metre).round().as_ivec2();
    let panel = area.right(size.x + 8).top(size.y + 8);
    let mut inset = Inset {
        rect: Rect::new(1, 1, size.x, size.y),
        min: middle - metres / 2.0,
        max: middle + metres / 2.0,
        pixels_a_metre,
    };
    // The many small shapes go into the plan's picture, inside its rim, and the rest on the canvas.
    let mut picture = hud.floor_plan.picture(Part {
        min: inset.min,
        pixels: size,
        pixels_a_metre,
    });
    let mut layer = Canvas::new(&mut picture, 1);
    draw_blocks(&mut layer, world, &inset);
    draw_movers(&mut layer, hud, &inset);
    canvas.claimed_panel(panel, color::STEEL);
    inset.rect = panel.inset(4, 4);
    canvas.overlay(inset.rect.corner() - 1, &picture);
    draw_gadgets(canvas, world, &inset);
    draw_aids(canvas, hud, &inset);
    draw_tanks(canvas, hud, &inset);
    for shell in &world.projectiles {
        canvas.disc(inset.place(shell.position.xz()).as_ivec2(), 1, color::AMBER);
    }
    panel
}

fn draw_blocks(canvas: &mut Canvas, world: &World, inset: &Inset) {
    let (min, max, top) = (inset.min, inset.max, world.level.size.y);
    let near = (world.blocks).near(Vec3::new(min.x, 0.0, min.y), Vec3::new(max.x, top, max.y));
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
        let shade = if world.blocks.traits_of(block).blast > 0.0 {
            EXPLOSIVE_BLOCK
        } else {
            color::mix(LOW_BLOCK, HIGH_BLOCK, (block.centre.y - 1.0) / top * 1.6)
        };
        let corners = corners.map(|corner| inset.place(block.centre.xz() + corner));
        canvas.polygon(&corners, shade);
    }
}

fn draw_movers(canvas: &mut Canvas, hud: &Hud, inset: &Inset) {
    /// Of a mover with more, this many are spread over it, which is enough at this scale.
    const MAX_TRIANGLES: usize = 256;
    for (index, mover) in hud.world.level.movers.iter().enumerate() {
        let pose = hud.world.mover_pose_at(index, hud.tick_fraction);
        let triangles = mover.mesh.triangles();
        let step = triangles.len().div_ceil(MAX_TRIANGLES).max(1);
        for (corners, _) in triangles.step_by(step) {
            let corners = corners.map(|corner| inset.place(pose.to_world(corner).xz()));
            canvas.polygon(&corners, MOVER);
            canvas.line(corners[0], corners[1], MOVER);
        }
    }
}

/// One on a wall is seen edge on, as a thick line.
fn draw_gadgets(canvas: &mut Canvas, world: &World, inset: &Inset) {
    for (key, disc) in world
        .gadgets()
        .discs()
        .filter(|(_, disc)| inset.shows(disc.position.xz()))
    {
        let color = color::from_shares(gadget_color(world, key));
        let (axes, count) = (
            disc.axes(),
            (disc.radius * inset.pixels_a_metre * 8.0) as i32 + 8,
        );
        for step in 0..count {
            let rim =
                axes * (bearing(360.0 * step as f32 / count as f32) * disc.radius).extend(0.0);
            canvas.fill(
                Rect::around(inset.place((disc.face() + rim).xz()).as_ivec2(), 2, 2),
                color,
            );
        }
    }
}

fn draw_aids(canvas: &mut Canvas, hud: &Hud, inset: &Inset) {
    for track in (hud.aids.last_shot(hud.world).iter()).flat_map(|shot| &shot.flight.tracks) {
        let places = track.places().map(Vec3::xz);
        for (from, to) in places.clone().zip(places.skip(1)) {
            if inset.shows(to) {
                canvas.line(inset.place(from), inset.place(to), color::COOL);
            }
        }
    }
    for dash in &hud.aids.dashes {
        let at = dash.ground.position.xz();
        if inset.shows(at) {
            let color = [color::WHITE, color::AMBER][usize::from(dash.is_turned)];
            canvas.fill(Rect::around(inset.place(at).as_ivec2(), 1, 1), color);
        }
    }
}

fn draw_tanks(canvas: &mut Canvas, hud: &Hud, inset: &Inset) {
    let world = hud.world;
    let tanks = Vec::from_iter(world.living_tanks());
    let places = (tanks.iter()).map(|(_, tank)| inset.place(tank.position.xz()));
    let mut places = Vec::from_iter(places);
    let room = inset.rect.inset(2, 2);
    let (min, max) = (
        Vec2::new(room.x as f32, room.y as f32),
        Vec2::new(room.end_x() as f32, room.end_y() as f32),
    );
    spread(&mut places, |place| place.max(min).min(max));
    for ((index, _), place) in tanks.into_iter().zip(places) {
        let at = place.as_ivec2();
        // An ally is in a ring, and an enemy in a square.
        match (
            index == hud.viewer,
            world.setup.are_allies(index, hud.viewer),
        ) {
            (true, _) => {}
            (_, true) => canvas.disc(at, 6, side_color(true)),
            (_, false) => canvas.fill(Rect::around(at, 11, 11), side_color(false)),
        }
        if index != hud.viewer {
            canvas.disc(at, 5, color::INK);
        }
        canvas.badge(at, index, player_color(world, index), 1);
    }
}

/// Pushes places apart until none is too near another. `confine` keeps a place on the map.
fn spread(places: &mut [Vec2], confine: impl Fn(Vec2) -> Vec2) {
    const ROUNDS: usize = 24;
    places.iter_mut().for_each(|place| *place = confine(*place));
    for _ in 0..ROUNDS {
        for one in 0..places.len() {
            for other in 0..one {
                let gap = places[one] - places[other];
                let overlap = BADGE_SPACING - gap.length();
                if overlap > 0.0 {
                    let push = gap.normalize_or(Vec2::from_angle(one as f32)) * overlap / 2.0;
                    places[one] = confine(places[one] + push);
                    places[other] = confine(places[other] - push);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn eight_badges_at_one_place_are_moved_apart_and_a_lone_one_stays() {
        let mut places = vec![Vec2::splat(20.0); 8];
        places.push(Vec2::splat(70.0));
        spread(&mut places, |place| place.max(Vec2::ZERO));
        for (index, place) in places.iter().enumerate() {
            assert!((places[..index].iter()).all(|other| other.distance(*place) > 9.0));
        }
        assert_eq!(places[8], Vec2::splat(70.0));
    }
}
