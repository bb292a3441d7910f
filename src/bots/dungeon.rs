//! A bot in the dungeon. In every tick it floods the floor from what it wants, shoots at what is
//! most pressing, and drives the way that best trades progress against harm.
//!
//! It remembers nothing, so a saved game goes on exactly as it would have.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::sim::dungeon::{Enemy, Flood, Grid, Prize, Shape, TileIndex};
use crate::sim::{
    Action, Aim, Dice, Skill, TICK_SECONDS, Tank, TankIndex, World, bearing, wrap_degrees,
};

/// It judges a move by where that leaves it after this long.
const FORESIGHT_SECONDS: f32 = 0.35;
/// From a tank's middle to its side, with a little to spare.
const BERTH_METRES: f32 = 2.0;

struct Habits {
    /// It changes its mind once in this many ticks.
    reaction_ticks: u64,
    aim_error_degrees: f32,
    /// How much it minds a bolt that is on its way.
    wariness: f32,
}

fn habits(skill: Skill) -> Habits {
    let (reaction_ticks, aim_error_degrees, wariness) = match skill {
        Skill::Rookie => (18, 12.0, 0.0),
        Skill::Gunner => (10, 5.0, 0.5),
        Skill::Ace => (3, 0.0, 1.0),
    };
    Habits {
        reaction_ticks,
        aim_error_degrees,
        wariness,
    }
}

pub fn think(world: &World, index: TankIndex, skill: Skill, act: &mut impl FnMut(Action)) {
    let (tank, habits) = (&world.tanks[index], habits(skill));
    if !tank.is_alive() || !world.tick.is_multiple_of(habits.reaction_ticks) {
        return;
    }
    let route = Route::plan(world, tank);
    let target = target(world, index);
    let heap = route.heap_ahead(world, tank);
    let is_pressed = target
        .is_some_and(|(enemy, _)| enemy.position.distance(tank.position) < 4.0 * BERTH_METRES);
    let heap = heap.filter(|_| !is_pressed && world.dungeon.drivers[index].cannon_ticks == 0);
    if let Some(point) = heap.or(target.map(|(_, point)| point)) {
        let aim = world.aim_at(index, point);
        let error = Dice::stream(world.setup.seed, world.tick).either_way(habits.aim_error_degrees);
        act(Action::Aim(Aim {
            yaw: wrap_degrees(aim.yaw + error),
            ..aim
        }));
        if world.dungeon.drivers[index].cannon_ticks == 0 {
            act(Action::Fire);
        }
    }
    if target.is_some() != world.dungeon.drivers[index].is_firing {
        act(Action::Trigger(target.is_some()));
    }
    let steering = steer(world, tank, &route, target.map(|(enemy, _)| enemy), &habits);
    if steering.distance(tank.steering) > 0.05 {
        act(Action::Drive(steering));
    }
}

/// The enemy to shoot, and where to aim for it.
fn target(world: &World, index: TankIndex) -> Option<(&Enemy, Vec3)> {
    let (dungeon, here) = (&world.dungeon, world.tanks[index].position);
    let mut ranked: Vec<(f32, &Enemy)> = (dungeon.enemies.iter())
        .filter(|enemy| enemy.position.distance(here) < dungeon.rules.gun.range)
        .map(|enemy| {
            let kind = dungeon.kind_of(enemy);
            let metres = enemy.position.distance(here);
            let rank = match kind {
                _ if enemy.is_shielded_from(kind, here) => metres + 12.0,
                _ if kind.blast.is_some() => metres - 6.0,
                // Only what is close comes before the source of them all.
                _ if kind.brood.is_some() => 7.0 + metres / 10.0,
                _ => metres,
            };
            (rank, enemy)
        })
        .collect();
    ranked.sort_by(|one, other| one.0.total_cmp(&other.0));
    ranked
        .into_iter()
        .find_map(|(_, enemy)| Some((enemy, world.lead(index, enemy)?)))
}

/// How far every tile is from the nearest thing that it wants.
struct Route {
    flood: Flood,
    is_blocked: Vec<bool>,
    is_door: Vec<bool>,
}

impl Route {
    fn plan(world: &World, tank: &Tank) -> Route {
        let (dungeon, grid) = (&world.dungeon, &*world.dungeon.grid);
        let mut route = Route {
            flood: Flood::default(),
            is_blocked: vec![false; grid.tiles.len()],
            is_door: vec![false; grid.tiles.len()],
        };
        world
            .blocked_tiles()
            .for_each(|tile| route.is_blocked[tile] = true);
        let locked = || dungeon.doors.iter().filter(|door| door.is_locked);
        let doors: Vec<TileIndex> = locked()
            .flat_map(|door| &door.leaves)
            .map(|leaf| leaf.0)
            .collect();
        doors.iter().for_each(|&tile| route.is_door[tile] = true);

        let is_hurt = tank.life <= world.rules.tuning.tank.life - dungeon.rules.prizes.repair;
        let pickups = |is_wanted: &dyn Fn(Prize) -> bool| -> Vec<TileIndex> {
            let wanted = dungeon
                .pickups
                .iter()
                .filter(|pickup| is_wanted(pickup.prize));
            wanted
                .map(|pickup| grid.tile_at(pickup.position.xz()))
                .collect()
        };
        let breeders = (dungeon.enemies.iter())
            .filter(|enemy| dungeon.kind_of(enemy).brood.is_some() || dungeon.kind_of(enemy).boss);
        let mut errands = pickups(&|prize| prize != Prize::Repair || is_hurt);
        errands.extend(breeders.map(|enemy| grid.tile_at(enemy.position.xz())));
        errands.extend(&dungeon.checkpoints);
        let wishes = [
            errands,
            if dungeon.keys > 0 { doors } else { Vec::new() },
            vec![dungeon.exit],
        ];

        let here = grid.tile_at(tank.position.xz());
        // It burns its tracks only when there is no other way to get on.
        for may_burn in [false, true] {
            for wish in &wishes {
                let may_leave = |tile: TileIndex, way| {
                    grid.joins(tile, way) && {
                        let next = grid.beside(tile, way);
                        !route.is_door[next]
                            && (may_burn || next == here || grid.tiles[next].harm == 0.0)
                    }
                };
                route.flood.spread(grid, wish.iter().copied(), may_leave);
                if route.flood.reaches(here) {
                    return route;
                }
            }
        }
        route
    }

    fn next_tile(&self, grid: &Grid, tile: TileIndex) -> Option<TileIndex> {
        let ways = (0..Grid::WAYS.len()).filter(|&way| grid.joins(tile, way));
        let next = ways
            .map(|way| grid.beside(tile, way))
            .min_by_key(|&next| self.flood.steps[next]);
        next.filter(|&next| self.flood.steps[next] < self.flood.steps[tile])
    }

    /// A point on the heap that is next on its way, if one is.
    fn heap_ahead(&self, world: &World, tank: &Tank) -> Option<Vec3> {
        let grid = &world.dungeon.grid;
        let next = self.next_tile(grid, grid.tile_at(tank.position.xz()))?;
        (self.is_blocked[next] && !self.is_door[next])
            .then(|| grid.ground(next) + Vec3::Y * Tank::PIVOT_HEIGHT)
    }
}

fn steer(
    world: &World,
    tank: &Tank,
    route: &Route,
    target: Option<&Enemy>,
    habits: &Habits,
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
        let reach = Vec3::new(steering.x, 0.0, steering.y) * (stride + BERTH_METRES);
        let clear = world
            .cast_ray(tank.centre(), tank.centre() + reach)
            .map_or(1.0, |hit| hit.fraction);
        let there = here + *steering * (clear * (stride + BERTH_METRES) - BERTH_METRES).max(0.0);
        let ground = grid.tiles[grid.tile_at(there)];
        let is_off_route =
            *steering != onward && (ground.harm > 0.0 || ground.shape == Shape::Lift);
        danger(world, tank, there, habits) * caution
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
fn danger(world: &World, tank: &Tank, there: Vec2, habits: &Habits) -> f32 {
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
            let gap = then.distance(there) - kind.radius - BERTH_METRES;
            let nearness = (1.0 - gap / WARY_METRES).max(0.0);
            let can_reach = nearness > 0.0
                && world
                    .cast_ray(tank.centre(), enemy.position + Vec3::Y)
                    .is_none();
            if can_reach {
                harm.unwrap_or(0.0) * nearness * nearness / 2.0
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
            let is_coming = (-BERTH_METRES..bullet.speed).contains(&offset.dot(direction));
            let nearness = (1.5 - offset.perp_dot(direction).abs() / BERTH_METRES).clamp(0.0, 1.0);
            if is_coming {
                bullet.damage * nearness * habits.wariness / 2.0
            } else {
                0.0
            }
        });
    from_enemies.chain(from_bolts).sum()
}
