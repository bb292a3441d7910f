//! Lines of sight: whether a camera can see a point.

use glam::Vec3;

use super::cutaway::is_cut_away;
use crate::sim::{MaterialIndex, Struck, World};

/// Glass is the one material that stops a shell and hides nothing.
pub fn is_see_through(world: &World, material: MaterialIndex) -> bool {
    world.rules.material_name(material) == "glass"
}

/// Whether something solid and opaque is drawn between a point in the room and the eye. Tanks do
/// not count.
pub fn is_hidden(world: &World, point: Vec3, eye: Vec3) -> bool {
    /// A ray that starts inside a block touches it at once, so it leaves one in longer steps.
    const BLOCK_STEP: f32 = 0.5;
    const SURFACE_STEP: f32 = 0.02;
    let mut from = point;
    while from != eye
        && let Some(hit) = world.cast_ray(from, eye)
    {
        let step = match hit.struck {
            Struck::Room(_) => return false,
            _ if !is_cut_away(&hit, &world.level, eye) && !is_see_through(world, hit.material) => {
                return true;
            }
            Struck::Block(_) => BLOCK_STEP,
            _ => SURFACE_STEP,
        };
        from = hit.position.move_towards(eye, step);
    }
    false
}
