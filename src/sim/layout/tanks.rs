//! Where tanks start: apart, on level ground, and under open air.

use anyhow::{Result, bail};
use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::sim::physics::{Area, STEP_METRES, Space, UprightBox, at_height, yaw_of};
use crate::sim::setup::TankIndex;
use crate::sim::world::{Tank, World};

/// The square that holds a tank whichever way it faces, with its barrel.
const CLEARANCE_METRES: f32 = Tank::BARREL_LENGTH;
const WALL_MARGIN_METRES: f32 = 3.5;
const MIN_APART_METRES: f32 = 6.0;
const FAR_ENOUGH_METRES: f32 = 30.0;
/// In a huge room, tanks start within range of each other, in a square this wide.
const WIDEST_FIELD_METRES: f32 = 56.0;
/// A tank starts by facing this far beside its nearest enemy, so that a win takes some aiming.
const MIN_FACING_ERROR_DEGREES: f32 = 12.0;
const MAX_FACING_ERROR_DEGREES: f32 = 22.0;
const TRIES: usize = 150;

pub fn place_tanks(world: &mut World) -> Result<()> {
    let mut taken: Vec<Vec3> = Vec::with_capacity(world.tanks.len());
    let anywhere = world.level.floor_within(WALL_MARGIN_METRES);
    let middle = anywhere.min.midpoint(anywhere.max);
    let field = anywhere.within(Area {
        min: middle - WIDEST_FIELD_METRES / 2.0,
        max: middle + WIDEST_FIELD_METRES / 2.0,
    });
    let wanted = ((field.max - field.min).element_product() / world.tanks.len() as f32)
        .sqrt()
        .min(FAR_ENOUGH_METRES);
    for tank in 0..world.tanks.len() {
        let own = spawn_area(world, tank)
            .map(|area| area.within(world.level.floor_within(CLEARANCE_METRES)));
        let areas = own.into_iter().chain([field, anywhere]);
        let Some(position) = areas
            .into_iter()
            .find_map(|area| find_start(world, area, &taken, wanted))
        else {
            bail!(
                "only {tank} of the {} tanks fit in this room; use fewer players or a larger room",
                world.tanks.len()
            );
        };
        world.tanks[tank].place(position, 0.0);
        taken.push(position);
    }
    face_beside_enemies(world);
    Ok(())
}

pub fn face_beside_enemies(world: &mut World) {
    for tank in 0..world.tanks.len() {
        let position = world.tanks[tank].position;
        let enemy = world
            .enemies_by_distance(tank)
            .first()
            .map_or(Vec3::ZERO, |&enemy| world.tanks[enemy].position);
        let extra = world
            .rng
            .either_way(MAX_FACING_ERROR_DEGREES - MIN_FACING_ERROR_DEGREES);
        let yaw =
            yaw_of((enemy - position).xz()) + extra + MIN_FACING_ERROR_DEGREES.copysign(extra);
        world.tanks[tank].place(position, libm::roundf(yaw));
    }
}

/// After a change of level: a tank that can no longer stand where it is goes where it can.
pub fn rescue_tanks(world: &mut World) -> Result<()> {
    let anywhere = world.level.floor_within(WALL_MARGIN_METRES);
    for tank in 0..world.tanks.len() {
        let Tank { position, .. } = world.tanks[tank];
        let middle = world.tanks[tank].centre();
        let body = world.tanks[tank].shape().grown(-STEP_METRES);
        world.tanks[tank].is_loose = true;
        let is_buried = (world.level.open_air_at(position.xz(), Tank::SIZE.y))
            .is_none_or(|(ground, _)| ground > position.y + STEP_METRES);
        if world.level.contains(middle)
            && !is_buried
            && world.level.mesh.highest_in(&body).is_none()
        {
            continue;
        }
        let others = world.living_tanks().filter(|&(other, _)| other != tank);
        let taken = Vec::from_iter(others.map(|(_, other)| other.position));
        let above = start_at(world.space(), position.xz()).map(|(position, _)| position);
        let Some(position) = (above.filter(|&above| world.level.contains(above + Vec3::Y)))
            .or_else(|| find_start(world, anywhere, &taken, FAR_ENOUGH_METRES))
        else {
            bail!("its tanks no longer fit in this room");
        };
        let tank = &mut world.tanks[tank];
        (tank.position, tank.previous_position) = (position, position);
    }
    Ok(())
}

/// A team shares an area. Areas change hands each round, in case one is the better.
fn spawn_area(world: &World, tank: TankIndex) -> Option<Area> {
    let side = world.player(tank).team.map_or(tank, usize::from);
    let areas = &world.level.spawn_areas;
    areas
        .get((side + world.round as usize - 1) % areas.len().max(1))
        .copied()
}

/// The first place that is `wanted` metres from the others, or failing that the furthest.
fn find_start(world: &mut World, area: Area, taken: &[Vec3], wanted: f32) -> Option<Vec3> {
    let mut best: Option<((bool, f32), Vec3)> = None;
    for _ in 0..TRIES {
        let point = world.rng.point_in(area);
        let apart = taken
            .iter()
            .map(|other| other.xz().distance(point))
            .fold(f32::MAX, f32::min);
        let Some((position, is_open)) =
            start_at(world.space(), point).filter(|_| apart >= MIN_APART_METRES)
        else {
            continue;
        };
        if is_open && apart >= wanted {
            return Some(position);
        }
        if best.is_none_or(|(rank, _)| (is_open, apart) > rank) {
            best = Some(((is_open, apart), position));
        }
    }
    best.map(|(_, position)| position)
}

/// Where a tank would stand at this point, if it can, and whether nothing is above it.
fn start_at(space: Space, point: Vec2) -> Option<(Vec3, bool)> {
    // Ribs and lamps this near the ceiling are part of it.
    const CEILING_DEPTH_METRES: f32 = 2.0;
    /// A shaped room's roof is its ceiling, unless it is too low to lob under.
    const LOWEST_CEILING_METRES: f32 = 8.0;
    let level = space.level;
    let (ground, top) = level.open_air_at(point, Tank::SIZE.y + STEP_METRES)?;
    let ceiling = match level.interior {
        Some(_) => top.max(ground + LOWEST_CEILING_METRES),
        None => level.size.y,
    };
    let is_clear_up_to = |top: f32| {
        let reach = Vec2::splat(CLEARANCE_METRES);
        let column = UprightBox::between((
            at_height(point - reach, ground + STEP_METRES),
            at_height(point + reach, top),
        ));
        space.level.mesh.highest_in(&column).is_none() && !space.is_reserved(&column)
    };
    let roof = ground + Tank::SIZE.y + STEP_METRES;
    is_clear_up_to(roof).then(|| {
        (
            at_height(point, ground),
            is_clear_up_to(roof.max(ceiling - CEILING_DEPTH_METRES)),
        )
    })
}
