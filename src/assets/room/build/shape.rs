//! Works out which of the regions round a room's mesh is the room, and what box holds it.

use anyhow::{Result, ensure};
use glam::{Vec3, Vec3Swizzles};

use crate::sim::{Interior, Level, Mesh, Region, Regions};

/// A region with less ground than this is a cupboard, or the inside of a rock.
const MIN_GROUND_SQUARE_METRES: f32 = 40.0;
/// Between a mesh and the box round it, so that shells meet the mesh first.
const CLEARANCE_METRES: f32 = 0.25;
/// Above a room that has no roof, for high lobs.
const SKY_METRES: f32 = 16.0;

/// A landscape this tall, with this much ground in its lower half, is played down there.
const MIN_CANYON_METRES: f32 = 10.0;
const MIN_CANYON_SQUARE_METRES: f32 = 500.0;

/// The box for a room that is only a mesh.
pub struct Fit {
    pub size: Vec3,
    /// Everything must be raised by this, to bring the lowest ground to the floor.
    pub lift: f32,
    pub is_roofless: bool,
    /// With its seeds already raised.
    pub interior: Interior,
}

/// `starts` are points at which the maker has put tanks, which settle any doubt.
pub fn fit_box(mesh: &Mesh, starts: &[Vec3]) -> Result<Fit> {
    let (min, max) = mesh.bounds();
    let extent = max - min;
    ensure!(
        extent.is_finite() && min.abs().max(max.abs()).max_element() < Level::MAX_SIDE_METRES / 2.0,
        "its meshes reach from {min} to {max}, too far for a room; give them a smaller `scale`"
    );
    // The margin lets the outside run all the way round.
    let margin = (extent.max_element() / 32.0).max(2.0);
    let around = (
        min - Vec3::new(margin, 0.0, margin),
        max + Vec3::splat(margin).with_y(SKY_METRES),
    );
    let regions = Regions::new(mesh, around);
    let chosen = marked(&regions, mesh, starts)
        .unwrap_or_else(|| inside_of(&regions, min.y.midpoint(max.y)));
    let ground = |of: fn(&Region) -> f32| chosen.iter().map(|&region| of(region)).sum::<f32>();
    let is_roofless = chosen.iter().any(|region| region.touches_ceiling);
    ensure!(
        ground(Region::ground) >= MIN_GROUND_SQUARE_METRES && extent.xz().min_element() >= 8.0,
        "its meshes measure {:.1} by {:.1} by {:.1} m, with no room for tanks; give them a larger `scale`",
        extent.x,
        extent.y,
        extent.z
    );

    let uses_floor = match is_roofless {
        true => ground(|region| region.mesh_ground) < MIN_GROUND_SQUARE_METRES,
        false => ground(|region| region.bare_ground) > 0.0,
    };
    let lowest = chosen.iter().map(|region| region.lowest_ground);
    let lift = -if uses_floor {
        min.y
    } else {
        lowest.fold(max.y, f32::min)
    };
    // Past the edge of a roofless mesh there would be nothing to drive on.
    let (aside, above) = match is_roofless {
        true => (0.0, SKY_METRES),
        false => (CLEARANCE_METRES, CLEARANCE_METRES),
    };
    let size = ((min.abs().max(max.abs()) + aside) * 2.0).with_y(max.y + lift + above);
    // The seed of the open air may lie beside the mesh, and so outside the box.
    let seed = |region: &&Region| match region.touches_ceiling {
        true => min.midpoint(max).with_y(size.y - 1.0),
        false => region.seed + Vec3::Y * lift,
    };
    let midway = (max.y - lift) / 2.0;
    let is_canyon = is_roofless
        && max.y + lift >= MIN_CANYON_METRES
        && regions.open_ground_below(midway) >= MIN_CANYON_SQUARE_METRES;
    let highest_start = starts.iter().map(|start| start.y + 1.0);
    let highest_ground = if is_canyon {
        highest_start.fold(midway, f32::max)
    } else {
        size.y - lift
    };
    Ok(Fit {
        size,
        lift,
        is_roofless,
        interior: Interior::new(
            chosen.iter().map(seed).collect(),
            uses_floor,
            highest_ground + lift,
        ),
    })
}

/// The playable space of a box with meshes in it, if going by the way that their faces look would
/// put tanks or blocks anywhere else.
pub fn interior_of_box(level: &Level, starts: &[Vec3]) -> Option<Interior> {
    const HEADROOM_METRES: f32 = 3.0;
    let regions = Regions::new(&level.mesh, level.bounds());
    let chosen = marked(&regions, &level.mesh, starts).unwrap_or_else(|| air_in_box(&regions));
    let is_stray = |&(point, _): &_| {
        let region = (level.open_air_at(point, HEADROOM_METRES)).and_then(|(bottom, top)| {
            regions.at(
                &level.mesh,
                Vec3::new(point.x, bottom.midpoint(top), point.y),
            )
        });
        region
            .map(|index| &regions.list[index])
            .is_some_and(|region| {
                is_roomy(&region) && !chosen.iter().any(|&other| std::ptr::eq(other, region))
            })
    };
    let stray: f32 = regions
        .columns()
        .filter(is_stray)
        .map(|(_, area)| area)
        .sum();
    (stray >= MIN_GROUND_SQUARE_METRES).then(|| {
        Interior::new(
            chosen.iter().map(|region| region.seed).collect(),
            true,
            level.size.y,
        )
    })
}

fn is_roomy(region: &&Region) -> bool {
    region.ground() >= MIN_GROUND_SQUARE_METRES
}

/// Those that tanks could use and that pass a test, the largest first.
fn roomy(regions: &Regions, test: impl Fn(&Region) -> bool) -> Vec<&Region> {
    let mut list =
        Vec::from_iter((regions.list.iter().filter(is_roomy)).filter(|&region| test(region)));
    list.sort_by(|one, other| other.cubic_metres.total_cmp(&one.cubic_metres));
    list.truncate(Interior::MAX_SEEDS);
    list
}

fn marked<'a>(regions: &'a Regions, mesh: &Mesh, starts: &[Vec3]) -> Option<Vec<&'a Region>> {
    // A marker usually lies exactly on the ground.
    let found = starts
        .iter()
        .filter_map(|&start| regions.at(mesh, start + Vec3::Y * 0.5));
    let found = Vec::from_iter(found.map(|index| &regions.list[index]));
    let chosen = roomy(regions, |region| {
        found.iter().any(|&other| std::ptr::eq(other, region))
    });
    (!chosen.is_empty()).then_some(chosen)
}

/// With no box: what the mesh encloses and looks into, or else the open air above it.
fn inside_of(regions: &Regions, half_height: f32) -> Vec<&Region> {
    let is_enclosed = |region: &Region| !region.touches_walls;
    let open = roomy(regions, |region| region.touches_walls);
    // A hollow in a landscape, such as a sealed hut, is not the room.
    let low_ground = |region: &&Region| region.lowest_ground < half_height && region.facing >= 0;
    let landscape = open.first().copied().filter(low_ground);
    let outdoes_landscape =
        |region: &Region| landscape.is_none_or(|landscape| region.ground() > landscape.mesh_ground);
    let rooms = roomy(regions, |region| is_enclosed(region) && region.facing > 0);
    if rooms.first().is_some_and(|room| outdoes_landscape(room)) {
        return rooms;
    }
    // Faces that all look outward make a room too, unless they are the crust of a landscape.
    let shell = roomy(regions, is_enclosed).into_iter().next();
    let is_crust = |shell: &&Region| {
        landscape.is_some_and(|landscape| 4.0 * landscape.mesh_ground > shell.ground())
            && shell.mesh_ground > 0.0
    };
    shell
        .filter(|shell| !is_crust(shell))
        .map_or(open, |shell| vec![shell])
}

/// In a box: every region that the faces round it look into.
fn air_in_box(regions: &Regions) -> Vec<&Region> {
    let air = roomy(regions, |region| region.facing >= 0);
    let Some(&largest) = roomy(regions, |_| true).first() else {
        return air;
    };
    // A low sheet from wall to wall is the ground, whichever way it looks.
    let is_cellar = |region: &&Region| {
        region.touches_walls
            && !region.touches_ceiling
            && region.bounds.1.y - region.bounds.0.y < largest.bounds.1.y - largest.bounds.0.y
            && largest.mesh_ground > 4.0 * largest.bare_ground
            && largest.cubic_metres > 2.0 * region.cubic_metres
    };
    match largest.facing < 0 && air.iter().all(is_cellar) {
        true => vec![largest],
        false => air,
    }
}
