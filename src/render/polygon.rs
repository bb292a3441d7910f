//! A face made ready for the span fillers: gradients for its depth, its texture and its light.

use std::ops::Range;

use glam::{Vec2, Vec3};

use super::lightmap::FULL_LIGHT;
use super::mesh::{Face, Mesh, Vertex};
use super::project::Projected;
use super::scan::{Gradient, Interpolator};
use super::viewport::Viewport;
use super::{Blend, Instance, Library, Light, LightmapKey, PointLight, Scene, TextureKey};

/// A lightmapped face that fits in a square this many pixels wide is lit at its corners alone.
const SMALL_FACE_PIXELS: u16 = 16;

pub struct Polygon {
    /// Where its edges are in its batch.
    pub edges: Range<u32>,
    pub inverse_depth: Gradient,
    /// Texture coordinates over z, in texels of the largest mip.
    pub uv: [Gradient; 2],
    pub texture: TextureKey,
    pub shading: Shading,
    pub blend: Blend,
    /// From 0 to 256.
    pub opacity: u16,
}

pub enum Shading {
    /// Red, green and blue over z, blended from the corners (Gouraud shading).
    Smooth([Gradient; 3]),
    Mapped(MappedLight),
}

pub struct MappedLight {
    pub lightmap: LightmapKey,
    /// Lightmap coordinates over z.
    pub uv: [Gradient; 2],
    /// The part of the lightmap that belongs to the face.
    pub uv_bounds: [Vec2; 2],
    pub min_inverse_depth: f32,
    /// Bit i is set if the scene's light i may reach the face.
    pub lights: u32,
    /// In camera space.
    pub normal: Vec3,
}

/// What every part of the renderer reads while it draws one frame.
pub struct Job<'a> {
    pub scene: &'a Scene,
    pub library: &'a Library,
    pub viewport: Viewport,
    /// The scene's lights, in camera space.
    pub lights: &'a [PointLight],
}

impl Job<'_> {
    /// A bit for each light that reaches a sphere in camera space.
    pub fn lights_near(&self, centre: Vec3, radius: f32) -> u32 {
        let reaches = |light: &PointLight| {
            light.position.distance_squared(centre) < (light.radius + radius).powi(2)
        };
        (self.lights.iter().rev()).fold(0, |bits, light| bits << 1 | u32::from(reaches(light)))
    }

    #[inline(always)]
    pub fn lights_in(&self, mut bits: u32) -> impl Iterator<Item = &PointLight> {
        std::iter::from_fn(move || {
            let light = self.lights.get(bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some(light)
        })
    }
}

/// Makes the polygons of one instance.
pub struct PolygonMaker<'a> {
    pub job: &'a Job<'a>,
    pub instance: &'a Instance,
    pub mesh: &'a Mesh,
    pub texture_size: Vec2,
    pub lights: u32,
}

impl PolygonMaker<'_> {
    #[inline(always)]
    pub fn make(&self, face: &Face, projected: &Projected, edges: Range<u32>) -> Polygon {
        let [a, b, c, _] = projected.corners;
        let interpolator = Interpolator::new(&self.job.viewport, [a, b, c]);
        let vertex = |corner: usize| &self.mesh.vertices[face.vertices[corner] as usize];
        let vertices = [vertex(0), vertex(1), vertex(2), vertex(3)];
        let gradients = |[a, b, c]: [Vec2; 3]| {
            [
                interpolator.over_z([a.x, b.x, c.x]),
                interpolator.over_z([a.y, b.y, c.y]),
            ]
        };
        let normal = match self.lights {
            0 => Vec3::ZERO,
            _ => (b - a).cross(c - a).normalize_or_zero(),
        };
        let pixels = projected.pixels;
        let longest_side = (pixels.right - pixels.left).max(pixels.bottom - pixels.top);
        let shading = match self.instance.light {
            Light::Map(lightmap) if longest_side > SMALL_FACE_PIXELS => {
                let [a, b, c, d] = vertices.map(|vertex| vertex.lightmap_uv);
                let last = self.job.library.lightmaps[lightmap].extent();
                let bounds = [a.min(b).min(c).min(d), a.max(b).max(c).max(d)];
                Shading::Mapped(MappedLight {
                    lightmap,
                    uv: gradients([a, b, c]),
                    uv_bounds: bounds.map(|uv| uv.max(Vec2::ZERO).min(last)),
                    min_inverse_depth: projected.farthest_z.recip(),
                    lights: self.lights,
                    normal,
                })
            }
            _ => {
                let [a, b, c] = self.corner_lights(face, vertices, projected, normal);
                Shading::Smooth([
                    interpolator.over_z([a.x, b.x, c.x]),
                    interpolator.over_z([a.y, b.y, c.y]),
                    interpolator.over_z([a.z, b.z, c.z]),
                ])
            }
        };
        let texel = |corner: usize| vertices[corner].uv * self.texture_size;
        Polygon {
            edges,
            inverse_depth: interpolator.inverse_depth,
            uv: gradients([texel(0), texel(1), texel(2)]),
            texture: self.instance.texture,
            shading,
            blend: self.instance.blend,
            opacity: (self.instance.opacity.clamp(0.0, 1.0) * 256.0) as u16,
        }
    }

    /// The light at the first three corners, on the scale of a lightmap's bytes.
    #[inline(always)]
    fn corner_lights(
        &self,
        face: &Face,
        vertices: [&Vertex; 4],
        projected: &Projected,
        normal: Vec3,
    ) -> [Vec3; 3] {
        let mut lights = [Vec3::ZERO; 4];
        for corner in 0..3 + usize::from(face.is_quad()) {
            let mut light = self.steady_light(vertices[corner], face.vertices[corner]);
            for flash in self.job.lights_in(self.lights) {
                light += flash.on(projected.corners[corner], normal) * self.instance.tint;
            }
            lights[corner] = light * FULL_LIGHT;
        }
        let [a, b, c, d] = lights;
        // A gradient is flat, so of four corners it takes the plane that is nearest to them all.
        let twist = match face.is_quad() {
            true => (a - b + c - d) * 0.25,
            false => Vec3::ZERO,
        };
        [a - twist, b + twist, c - twist]
    }

    #[inline(always)]
    fn steady_light(&self, vertex: &Vertex, index: u32) -> Vec3 {
        let Instance {
            light,
            tint,
            transform,
            ..
        } = self.instance;
        let colors = &self.job.scene.light_colors;
        match *light {
            Light::Emitted => *tint,
            Light::Painted => vertex.color * tint,
            Light::Map(key) => self.job.library.lightmaps[key].sample(vertex.lightmap_uv),
            Light::Vertices(start) => colors[(start + index) as usize] * tint,
            Light::Around(start) => {
                let normal = transform.transform_vector3(vertex.normal);
                let side = |axis: usize| {
                    let facing = start as usize + 2 * axis + usize::from(normal[axis] < 0.0);
                    colors[facing] * (normal[axis] * normal[axis])
                };
                (side(0) + side(1) + side(2)) * tint / (normal.length_squared() + 1e-12)
            }
        }
    }
}
