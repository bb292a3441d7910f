//! Blasts, of a shell or of an explosive block: the tanks and blocks that they reach.

use glam::Vec3;

use crate::sim::bodies::breaking;
use crate::sim::bodies::damage::{self, ShotDamage};
use crate::sim::dungeon::blasts;
use crate::sim::event::{Cause, Event, Reaction};
use crate::sim::physics::BlockKey;
use crate::sim::setup::TankIndex;
use crate::sim::world::{PendingBlast, Shot, Tank, World};

/// Splash grows no further inside this distance.
const NEAREST_SPLASH_METRES: f32 = 1.0;

/// Counts down the blocks that are about to explode. A blast hits every block within its radius.
pub fn set_off_blocks(world: &mut World, events: &mut Vec<Event>) {
    let is_due = |blast: &mut PendingBlast| {
        blast.ticks_left = blast.ticks_left.saturating_sub(1);
        blast.ticks_left == 0
    };
    let due: Vec<PendingBlast> = world.blasts.extract_if(.., is_due).collect();
    for PendingBlast {
        position,
        traits,
        shot,
        ..
    } in due
    {
        events.push(Reaction::BlockExploded.at(position, Vec3::Y));
        let radius = traits.blast_radius;
        for key in blocks_in_blast(world, position, radius) {
            breaking::hit_block(world, key, shot, events);
        }
        let blast = ShotDamage {
            direct: 0.0,
            splash: traits.blast,
            radius,
        };
        splash_with(world, position, blast, shot, None, events);
    }
}

pub fn blocks_in_blast(world: &World, position: Vec3, radius: f32) -> Vec<BlockKey> {
    (world.blocks.near(position - radius, position + radius))
        .filter(|(_, block)| {
            block.centre.distance(position) <= radius
                && !is_sheltered(world, position, &[block.centre])
        })
        .map(|(key, _)| key)
        .collect()
}

/// Whether walls hide all of these points from a blast.
fn is_sheltered(world: &World, blast: Vec3, points: &[Vec3]) -> bool {
    world.walls_stop_splash()
        && points
            .iter()
            .all(|&point| world.space().is_walled_off(blast, point))
}

/// k / max(distance, 1 m) to every tank within the radius, but for the one `spared`.
pub fn splash(
    world: &mut World,
    position: Vec3,
    shot: Shot,
    spared: Option<TankIndex>,
    events: &mut Vec<Event>,
) {
    let blast = damage::of_shot(world, shot);
    splash_with(world, position, blast, shot, spared, events);
}

fn splash_with(
    world: &mut World,
    position: Vec3,
    blast: ShotDamage,
    shot: Shot,
    spared: Option<TankIndex>,
    events: &mut Vec<Event>,
) {
    if world.is_real_time() {
        return blasts::splash(world, position, blast, shot, events);
    }
    for tank in (0..world.tanks.len()).filter(|&tank| Some(tank) != spared) {
        let centre = world.tanks[tank].centre();
        let top = centre + Vec3::Y * (Tank::SIZE.y / 2.0);
        let distance = centre.distance(position);
        if distance <= blast.radius && !is_sheltered(world, position, &[centre, top]) {
            let amount = blast.splash / distance.max(NEAREST_SPLASH_METRES);
            let cause = Cause::Splash { distance };
            damage::hit(world, tank, amount, position - centre, cause, shot, events);
        }
    }
}
