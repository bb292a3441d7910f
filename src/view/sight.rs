//! Lines of sight: whether a camera can see a point.

use glam::Vec3;

use super::cutaway::is_cut_away;
use crate::sim::{Hit, Level, MaterialIndex, Struck, World};

/// A ray goes on from this far past a surface, and passes through at most this many.
const SURFACE_STEP: f32 = 0.02;
const MAX_SURFACES: usize = 64;

/// Glass is the one material that stops a shell and hides nothing.
pub fn is_see_through(world: &World, material: MaterialIndex) -> bool {
    world.rules.material_name(material) == "glass"
}

pub fn is_hidden(world: &World, point: Vec3, eye: Vec3) -> bool {
    obstacles(world, point, eye).next().is_some()
}

/// What a ray from the eye meets first within the room. From outside, it passes through the roof.
pub fn first_seen(world: &World, eye: Vec3, far: Vec3) -> Option<Hit> {
    first_met(&world.level, eye, far, |from| world.cast_ray(from, far))
}

/// As `first_seen`, of only the room's sides and its mesh.
pub fn first_fixture_seen(level: &Level, eye: Vec3, far: Vec3) -> Option<Hit> {
    first_met(level, eye, far, |from| level.cast_ray(from, far))
}

fn first_met(
    level: &Level,
    eye: Vec3,
    far: Vec3,
    cast: impl Fn(Vec3) -> Option<Hit>,
) -> Option<Hit> {
    let next = |hit: &Hit| match hit.struck {
        Struck::Room(_) => None,
        _ => cast(hit.position.move_towards(far, SURFACE_STEP)),
    };
    let mut hits = std::iter::successors(cast(eye), next).take(MAX_SURFACES);
    hits.find(|hit| match hit.struck {
        Struck::Mesh if level.interior.is_some() => {
            level.contains(hit.position + hit.normal * SURFACE_STEP)
        }
        Struck::Mesh => !is_cut_away(hit, level, eye),
        _ => true,
    })
}

/// The solid and opaque things that are drawn between a point in the room and the eye, from the
/// point outwards. A block may come several times. Tanks do not count.
pub fn obstacles(world: &World, point: Vec3, eye: Vec3) -> impl Iterator<Item = Hit> {
    /// A ray that starts inside a block touches it at once, so it leaves one in longer steps.
    const BLOCK_STEP: f32 = 0.5;
    let next = move |hit: &Hit| {
        let step = match hit.struck {
            Struck::Room(_) => return None,
            Struck::Block(_) => BLOCK_STEP,
            _ => SURFACE_STEP,
        };
        let from = hit.position.move_towards(eye, step);
        (from != eye).then(|| world.cast_ray(from, eye))?
    };
    std::iter::successors(world.cast_ray(point, eye), next).filter(move |hit| {
        !is_cut_away(hit, &world.level, eye) && !is_see_through(world, hit.material)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::puzzle;

    #[test]
    fn a_wall_hides_glass_does_not_and_a_beam_on_the_ceiling_is_looked_through() {
        let world = puzzle(
            "size = [30, 12, 30]\ntank = [0, 12]\ntargets = [[0, -12]]\nwalls = [\n\
             { material = 'brick', position = [5, 3, 0], size = [1, 6, 10] },\n\
             { material = 'glass', position = [-5, 3, 0], size = [1, 6, 10] },\n\
             { material = 'stone', position = [0, 11.5, 0], size = [2, 1, 30] }]",
        );
        let (middle, above) = (Vec3::Y, Vec3::Y * 40.0);
        assert!(is_hidden(&world, middle, Vec3::new(10.0, 1.0, 0.0)));
        assert!(!is_hidden(&world, middle, Vec3::new(-10.0, 1.0, 0.0)));
        assert!(!is_hidden(&world, middle, above));
        let seen = first_seen(&world, above, Vec3::NEG_Y).unwrap();
        assert!(seen.position.length() < 0.01, "{}", seen.position);
    }
}
