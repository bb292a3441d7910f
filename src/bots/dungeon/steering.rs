//! Which way to drive, trading progress along the route against harm.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::escort::Escort;
use super::route::Route;
use super::{HALF_WIDTH_METRES, Profile};
use crate::sim::dungeon::{Attack, Enemy, Shape, Stance};
use crate::sim::{Tank, World, at_height, bearing, yaw_of};

/// It judges a move by where that leaves it after this long.
const FORESIGHT_SECONDS: f32 = 0.35;

pub(super) fn steer(
    world: &World,
    tank: &Tank,
    route: &Route,
    escort: Option<Escort>,
    idle_seconds: f32,
    profile: &Profile,
) -> Vec2 {
    const DIRECTIONS: u8 = 12;
    const PARKED_METRES: f32 = 1.0;
    /// Held up for this long by a swarm that never ends, it drives straight through.
    const PATIENCE_SECONDS: f32 = 10.0;
    let (dungeon, here) = (&world.dungeon, tank.position.xz());
    let grid = &dungeon.grid;
    let tile = grid.tile_at(here);
    let next = route.next_tile(grid, tile);
    let waypoint = grid.centre(next.unwrap_or(tile));
    let stride = dungeon.rules.tank.drive_speed * FORESIGHT_SECONDS;
    // Steering against its own drift is what keeps it on course over ice.
    let drift = tank.velocity.xz() * 0.1;
    let along_route = match waypoint - here - drift {
        // An escort parks at its post, where full throttle would shake it to and fro.
        way if escort.is_some() && next.is_none() => {
            (way / stride).clamp_length_max(1.0) * f32::from(way.length() > PARKED_METRES)
        }
        way => way.normalize_or_zero(),
    };
    let is_reserved =
        |place: Vec2| escort.is_some_and(|escort| escort.is_left_to_person(grid.tile_at(place)));
    let onward = siege(world, tank, idle_seconds)
        .filter(|&way| {
            !is_reserved(here + way * stride) && escort.is_none_or(|escort| !escort.has_strayed())
        })
        .unwrap_or(along_route);
    let onward = escort.map_or(onward, |escort| escort.round_person(onward));
    let caution = (1.0 - idle_seconds / PATIENCE_SECONDS).max(0.0);
    // Haste never gets it out of a locked room.
    let lane_caution = caution.max(dungeon.shut_lock().is_some().into());
    let (threats, lanes) = (threats(world, tank), lanes(world, tank));
    let cost = |steering: &Vec2| {
        // A wall cuts a move short, which makes running into one a poor way to dodge.
        let reach = at_height(*steering, 0.0) * (stride + HALF_WIDTH_METRES);
        let clear = world
            .cast_ray(tank.centre(), tank.centre() + reach)
            .map_or(1.0, |hit| hit.fraction);
        let there =
            here + *steering * (clear * (stride + HALF_WIDTH_METRES) - HALF_WIDTH_METRES).max(0.0);
        let ground = grid.tiles[grid.tile_at(there)];
        let is_off_route = *steering != onward
            && (ground.harm > 0.0 || ground.shape == Shape::Lift || is_reserved(there));
        let from_threats: f32 = threats.iter().map(|threat| threat.danger(there)).sum();
        let from_lanes: f32 = lanes.iter().map(|lane| lane.danger(there)).sum();
        from_threats * caution
            + from_lanes * profile.wariness * lane_caution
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

/// It fights what is heavy from a distance, rather than drive into it. While that does no harm it
/// circles, one way and then the other, to find a wall that serves. None with no such enemy near.
fn siege(world: &World, tank: &Tank, idle_seconds: f32) -> Option<Vec2> {
    const SIEGE_METRES: f32 = 13.0;
    const STANDING_SECONDS: f32 = 2.5;
    const CIRCLING_SECONDS: f32 = 4.0;
    /// After this, it leaves alone what does not bar its way.
    const PATIENCE_SECONDS: f32 = 14.0;
    let dungeon = &world.dungeon;
    let is_barred = dungeon.shut_lock().is_some();
    let is_besieged = |enemy: &&Enemy| {
        let kind = dungeon.kind_of(enemy);
        (kind.heavy || kind.brood.is_some())
            && (is_barred || kind.boss || idle_seconds < PATIENCE_SECONDS)
            && enemy.position.distance(tank.position) < SIEGE_METRES
            && world.cast_ray(tank.pivot(), enemy.centre(kind)).is_none()
    };
    let enemy = (dungeon.enemies.iter().filter(is_besieged))
        .min_by_key(|enemy| enemy.position.distance_squared(tank.position).to_bits())?;
    let way = (enemy.position - tank.position).xz().normalize_or_zero();
    let rounds = (idle_seconds / CIRCLING_SECONDS) as u32;
    let side = if rounds.is_multiple_of(2) { 1.0 } else { -1.0 };
    // Every third round is straight at it, in case circling has led into a corner.
    (rounds % 3 != 2 || dungeon.needs_bank(enemy)).then(|| {
        if idle_seconds < STANDING_SECONDS {
            Vec2::ZERO
        } else {
            way.perp() * side
        }
    })
}

/// Something that harms what comes near it, where it will be in a moment.
struct Threat {
    place: Vec2,
    radius: f32,
    harm: f32,
}

impl Threat {
    fn danger(&self, there: Vec2) -> f32 {
        const WARY_METRES: f32 = 4.0;
        let gap = self.place.distance(there) - self.radius - HALF_WIDTH_METRES;
        let closeness = (1.0 - gap / WARY_METRES).max(0.0);
        self.harm * closeness * closeness / 2.0
    }
}

fn threats(world: &World, tank: &Tank) -> Vec<Threat> {
    const NEAR_METRES: f32 = 18.0;
    let dungeon = &world.dungeon;
    let threat = |enemy: &Enemy| {
        let kind = dungeon.kind_of(enemy);
        let harm = (kind.bite.map(|bite| bite.damage)).or(kind.blast.map(|blast| blast.damage));
        // There is no stepping aside from a charge that starts too near.
        let harm = harm.or(kind.charge.map(|charge| charge.damage / 4.0))?;
        world
            .cast_ray(tank.centre(), enemy.position + Vec3::Y)
            .is_none()
            .then(|| Threat {
                place: (enemy.position + enemy.velocity() * FORESIGHT_SECONDS).xz(),
                radius: kind.radius + kind.blast.map_or(0.0, |blast| blast.reach),
                harm,
            })
    };
    let is_near =
        |enemy: &&Enemy| enemy.is_awake && enemy.position.distance(tank.position) < NEAR_METRES;
    dungeon
        .enemies
        .iter()
        .filter(is_near)
        .filter_map(threat)
        .collect()
}

/// A stretch down which a shot or a charge is coming.
struct Lane {
    from: Vec2,
    to: Vec2,
    half_width: f32,
    harm: f32,
}

impl Lane {
    fn danger(&self, there: Vec2) -> f32 {
        let (offset, along) = (there - self.from, self.to - self.from);
        let nearest =
            along * (offset.dot(along) / along.length_squared().max(0.01)).clamp(0.0, 1.0);
        let clearance = self.half_width + HALF_WIDTH_METRES;
        // It falls all the way from the middle, so that a move which is not yet enough still pays.
        self.harm * (1.0 - offset.distance(nearest) / (clearance + 1.0)).max(0.0)
    }
}

fn lanes(world: &World, tank: &Tank) -> Vec<Lane> {
    /// It minds a shot that is no more than this far off.
    const SECONDS: f32 = 1.0;
    const NEAR_METRES: f32 = 60.0;
    let dungeon = &world.dungeon;
    let mut lanes = Vec::new();
    let mut add = |corners: &[Vec3], half_width: f32, harm: f32| {
        lanes.extend(corners.windows(2).map(|leg| Lane {
            from: leg[0].xz(),
            to: leg[1].xz(),
            half_width,
            harm,
        }));
    };
    for bolt in dungeon
        .bullets
        .iter()
        .filter(|bullet| bullet.tank.is_none())
    {
        add(
            &[
                bolt.position,
                bolt.position + bolt.direction * bolt.speed * SECONDS,
            ],
            0.0,
            bolt.damage,
        );
    }
    for shell in &world.projectiles {
        if let Some(cannon) = shell
            .shot
            .enemy
            .and_then(|kind| dungeon.rules.enemies[kind].cannon)
        {
            let (yaw, walls) = (
                yaw_of(shell.velocity.xz()),
                cannon.walls.saturating_sub(shell.shot.walls),
            );
            let course =
                world.shell_course(shell.position, yaw, walls, cannon.speed * SECONDS, false);
            add(&course.corners, 0.5, cannon.damage);
        }
    }
    for enemy in (dungeon.enemies.iter())
        .filter(|enemy| enemy.position.distance(tank.position) < NEAR_METRES)
    {
        let kind = dungeon.kind_of(enemy);
        match (enemy.stance, kind.charge, kind.cannon) {
            (Stance::Charging | Stance::WindingUp(Attack::Charge), Some(charge), _) => {
                let way = bearing(enemy.yaw) * charge.range;
                add(
                    &[enemy.position, enemy.position + at_height(way, 0.0)],
                    kind.radius + 0.5,
                    charge.damage,
                );
            }
            (Stance::WindingUp(Attack::Cannon), _, Some(cannon)) => {
                for line in world.threat_lines(enemy) {
                    add(&line, 0.5, cannon.damage / 3.0);
                }
            }
            _ => {}
        }
    }
    lanes
}
