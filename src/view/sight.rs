//! Lines of sight: whether a camera can see a point.

use glam::Vec3;

use super::cutaway::is_cut_away;
use crate::sim::{Hit, MaterialIndex, Struck, World};

/// Glass is the one material that stops a shell and hides nothing.
pub fn is_see_through(world: &World, material: MaterialIndex) -> bool {
    world.rules.material_name(material) == "glass"
}

pub fn is_hidden(world: &World, point: Vec3, eye: Vec3) -> bool {
    obstacles(world, point, eye).next().is_some()
}

/// The solid and opaque things that are drawn between a point in the room and the eye, from the
/// point outwards. A block may come several times. Tanks do not count.
pub fn obstacles(world: &World, point: Vec3, eye: Vec3) -> impl Iterator<Item = Hit> {
    /// A ray that starts inside a block touches it at once, so it leaves one in longer steps.
    const BLOCK_STEP: f32 = 0.5;
    const SURFACE_STEP: f32 = 0.02;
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
