//! Which way to drive, trading progress along the route against harm.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::route::Route;
use super::{DungeonSkill, HALF_WIDTH_METRES};
use crate::sim::dungeon::{Enemy, Shape};
use crate::sim::{TICK_SECONDS, Tank, World, bearing};

/// It judges a move by where that leaves it after this long.
const FORESIGHT_SECONDS: f32 = 0.35;

pub(super) fn steer(
    world: &World,
    tank: &Tank,
    route: &Route,
    target: Option<&Enemy>,
    skill_profile: &DungeonSkill,
) -> Vec2 {
    const DIRECTIONS: u8 = 12;
    /// It shoots a generator or a boss from here, rather than drive into its brood.
    const SIEGE_METRES: f32 = 13.0;
    /// Held up for this long by a swarm that never ends, it drives straight through.
    const PATIENCE_SECONDS: f32 = 10.0;
    let (dungeon, here) = (&world.dungeon, tank.position.xz());
    let grid = &dungeon.grid;
    let tile = grid.tile_at(here);
    let waypoint = grid.centre(route.next_tile(grid, tile).unwrap_or(tile));
    let is_besieging = target.is_some_and(|enemy| {
        dungeon.kind_of(enemy).brood.is_some()
            && enemy.position.distance(tank.position) < SIEGE_METRES
    });
    let stride = dungeon.rules.tank.drive_speed * FORESIGHT_SECONDS;
    // Steering against its own drift is what keeps it on course over ice.
    let drift = tank.velocity.xz() * 0.1;
    let onward = if is_besieging {
        Vec2::ZERO
    } else {
        (waypoint - here - drift).normalize_or_zero()
    };
    let idle_seconds = world.tick.saturating_sub(dungeon.last_progress_tick) as f32 * TICK_SECONDS;
    let caution = (1.0 - idle_seconds / PATIENCE_SECONDS).max(0.0);
    let cost = |steering: &Vec2| {
        // A wall cuts a move short, which makes running into one a poor way to dodge.
        let reach = Vec3::new(steering.x, 0.0, steering.y) * (stride + HALF_WIDTH_METRES);
        let clear = world
            .cast_ray(tank.centre(), tank.centre() + reach)
            .map_or(1.0, |hit| hit.fraction);
        let there =
            here + *steering * (clear * (stride + HALF_WIDTH_METRES) - HALF_WIDTH_METRES).max(0.0);
        let ground = grid.tiles[grid.tile_at(there)];
        let is_off_route =
            *steering != onward && (ground.harm > 0.0 || ground.shape == Shape::Lift);
        danger(world, tank, there, skill_profile) * caution
            + steering.distance(onward)
            + if is_off_route { 6.0 } else { 0.0 }
    };
    let around =
        (0..DIRECTIONS).map(|step| bearing(360.0 * f32::from(step) / f32::from(DIRECTIONS)));
    let choices = [onward, Vec2::ZERO]
        .into_iter()
        .chain(around)
        .map(|steering| (cost(&steering), steering));
    choices
        .min_by(|one, other| one.0.total_cmp(&other.0))
        .map_or(onward, |(_, steering)| steering)
}

/// Roughly the damage to be expected at a place, a moment from now.
fn danger(world: &World, tank: &Tank, there: Vec2, skill_profile: &DungeonSkill) -> f32 {
    const WARY_METRES: f32 = 4.0;
    let dungeon = &world.dungeon;
    let from_enemies = dungeon
        .enemies
        .iter()
        .filter(|enemy| enemy.is_awake)
        .map(|enemy| {
            let kind = dungeon.kind_of(enemy);
            let harm = (kind.bite.map(|bite| bite.damage)).or(kind.blast.map(|blast| blast.damage));
            let then = (enemy.position + enemy.velocity() * FORESIGHT_SECONDS).xz();
            let gap = then.distance(there) - kind.radius - HALF_WIDTH_METRES;
            let closeness = (1.0 - gap / WARY_METRES).max(0.0);
            let can_reach = closeness > 0.0
                && world
                    .cast_ray(tank.centre(), enemy.position + Vec3::Y)
                    .is_none();
            if can_reach {
                harm.unwrap_or(0.0) * closeness * closeness / 2.0
            } else {
                0.0
            }
        });
    let from_bolts = dungeon
        .bullets
        .iter()
        .filter(|bullet| bullet.tank.is_none())
        .map(|bullet| {
            let (offset, direction) = (there - bullet.position.xz(), bullet.direction.xz());
            let is_coming = (-HALF_WIDTH_METRES..bullet.speed).contains(&offset.dot(direction));
            let closeness =
                (1.5 - offset.perp_dot(direction).abs() / HALF_WIDTH_METRES).clamp(0.0, 1.0);
            if is_coming {
                bullet.damage * closeness * skill_profile.wariness / 2.0
            } else {
                0.0
            }
        });
    from_enemies.chain(from_bolts).sum()
}
