//! Looks up an instance's mesh, texture and lights once, for all its polygons in a band.

use crate::render::job::Job;
use crate::render::library::Finish;
use crate::render::mesh::Mesh;
use crate::render::scene::{Instance, Light};
use crate::render::target::UNSHADOWED;
use crate::render::texture::Texture;

pub struct Surface<'a> {
    pub(super) instance: &'a Instance,
    pub(super) mesh: &'a Mesh,
    pub(super) texture: &'a Texture,
    pub(super) finish: &'a Finish,
    /// A bit for each of the scene's lights that may reach it.
    pub(super) lights: u32,
    /// The alpha that its pixels leave in the target.
    pub(super) glow: u32,
}

impl<'a> Surface<'a> {
    #[inline(always)]
    pub fn new(job: &Job<'a>, index: u32) -> Self {
        let (index, shadows) = (index as usize, &job.scene.shadows);
        let instance = &job.scene.instances[index];
        let (mesh, finish) = (
            &job.library.meshes[instance.mesh],
            job.library.finish(instance.texture),
        );
        let is_emitted = matches!(instance.light, Light::Emitted);
        let mut lights = 0;
        if !is_emitted && !job.lights.is_empty() {
            let (centre, radius) = mesh.bounds_after(&instance.transform);
            lights = job.lights_near(job.viewport.from_world.transform_point3(centre), radius);
        }
        let shadow = shadows.get(shadows.partition_point(|shadow| shadow.instances.end <= index));
        let casts_shadow = shadow.is_some_and(|shadow| shadow.instances.start <= index);
        let glow = u32::from((finish.glow * 255.0) as u8) << 24;
        Self {
            instance,
            mesh,
            texture: &job.library.textures[instance.texture],
            finish,
            lights,
            glow: if is_emitted || casts_shadow {
                glow.max(UNSHADOWED)
            } else {
                glow
            },
        }
    }
}
