//! One plain description of a frame: all that the game tells the renderer.

use std::ops::Range;

use glam::{Affine3A, Vec2, Vec3, Vec4};

use super::library::{LightmapKey, MeshKey, TextureKey};
use super::seam::Seam;

/// Lights past this many in a scene are ignored.
pub const MAX_LIGHTS: usize = 32;

#[derive(Default)]
pub struct Scene {
    /// Shows where nothing is drawn, unless there is a sky.
    pub background: u32,
    pub sky: Option<Sky>,
    pub fog: Option<Fog>,
    pub mirror: Option<Mirror>,
    /// What is beyond it need not be drawn.
    pub seam: Option<Seam>,
    pub instances: Vec<Instance>,
    pub billboards: Vec<Billboard>,
    /// Lights that come and go, such as explosions. They cast no shadows.
    pub lights: Vec<PointLight>,
    /// In the order of their instances.
    pub shadows: Vec<Shadow>,
    /// What [`Light::Vertices`] and [`Light::Around`] point into.
    pub light_colors: Vec<Vec3>,
}

impl Scene {
    /// Empties the lists and keeps their memory for the next frame.
    pub fn clear(&mut self) {
        self.instances.clear();
        self.billboards.clear();
        self.lights.clear();
        self.shadows.clear();
        self.light_colors.clear();
    }

    /// Stores colours for this frame, and returns where they start.
    pub fn add_light_colors(&mut self, colors: impl IntoIterator<Item = Vec3>) -> u32 {
        let start = self.light_colors.len() as u32;
        self.light_colors.extend(colors);
        start
    }
}

/// Colours run from 0 to 1. The horizon's colour goes on below it.
#[derive(Clone, Copy)]
pub struct Sky {
    pub top: Vec3,
    pub horizon: Vec3,
}

#[derive(Clone, Copy)]
pub struct Fog {
    pub color: Vec3,
    /// At a distance of d metres, e^(-density d) of a thing's own colour is left.
    pub density: f32,
}

/// A level rectangle. Faces that lie in it reflect the scene, if their finish says so.
#[derive(Clone, Copy)]
pub struct Mirror {
    pub height: f32,
    /// The least and the greatest x and z.
    pub bounds: [Vec2; 2],
}

impl Mirror {
    /// A face counts as lying in the mirror if it is within this many metres of it.
    pub const THICKNESS: f32 = 0.35;
}

/// The shadow of something that moves, which takes its shape from that thing's instances.
#[derive(Clone)]
pub struct Shadow {
    pub instances: Range<usize>,
    /// A unit vector.
    pub toward_light: Vec3,
    /// The share of the light that it takes away.
    pub strength: f32,
}

/// A mesh, placed in the world.
#[derive(Clone, Copy)]
pub struct Instance {
    pub mesh: MeshKey,
    pub texture: TextureKey,
    pub transform: Affine3A,
    pub light: Light,
    /// Multiplies all light but a lightmap's.
    pub tint: Vec3,
    pub blend: Blend,
    /// From 0 to 1. Opaque and masked instances ignore it.
    pub opacity: f32,
    /// Instances that have the same one are outlined as one thing.
    pub outline: Option<Outline>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Outline {
    pub style: OutlineStyle,
    pub color: u32,
}

/// Each shows a hidden thing through its cover. Later ones are drawn over earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum OutlineStyle {
    WhereHidden,
    /// A line of the colour all round, inside a dark one. It is for crowds that are seen from above,
    /// where each hides its own reflection, so such a thing has none.
    Contour,
    /// A contour, round a thing that also shows through smoke and fire.
    Foremost,
}

impl Instance {
    pub fn new(mesh: MeshKey, texture: TextureKey, light: Light) -> Self {
        Self {
            mesh,
            texture,
            transform: Affine3A::IDENTITY,
            light,
            tint: Vec3::ONE,
            blend: Blend::Opaque,
            opacity: 1.0,
            outline: None,
        }
    }

    #[inline]
    pub(super) fn has_contour(&self) -> bool {
        (self.outline).is_some_and(|outline| outline.style == OutlineStyle::Contour)
    }
}

/// Where an instance's light comes from. 1 shows a texture as painted, and 2 is the most.
#[derive(Clone, Copy)]
pub enum Light {
    /// The surface shines by itself, and no light changes it.
    Emitted,
    /// The colours of the mesh's own vertices.
    Painted,
    Map(LightmapKey),
    /// One colour for each vertex, from this index of [`Scene::light_colors`].
    Vertices(u32),
    /// Six colours from this index: the light on faces turned to +x, -x, +y, -y, +z and -z.
    Around(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blend {
    Opaque,
    /// Opaque where the texture's alpha is over a half, and absent elsewhere.
    Masked,
    /// Lies on an opaque surface, under everything translucent. Later decals cover earlier ones.
    Decal,
    Translucent,
    Add,
}

/// A square that always faces the camera, as if turned by its negated yaw and pitch.
#[derive(Clone, Copy)]
pub struct Billboard {
    pub position: Vec3,
    /// The side, in metres.
    pub size: f32,
    pub texture: TextureKey,
    /// Red, green, blue and alpha, from 0 to 1.
    pub color: Vec4,
    /// Brightens what is behind it instead of covering it.
    pub additive: bool,
}

#[derive(Clone, Copy)]
pub struct PointLight {
    pub position: Vec3,
    pub color: Vec3,
    /// The distance at which it has faded to nothing.
    pub radius: f32,
}

impl PointLight {
    /// The share of a light that reaches a surface even at a grazing angle, standing in for
    /// bounced light. Without it a flash on the floor would not light the floor.
    pub const WRAP: f32 = 0.3;

    /// The share of the light that is left at a squared distance.
    pub fn falloff(&self, distance_squared: f32) -> f32 {
        (1.0 - distance_squared / (self.radius * self.radius))
            .max(0.0)
            .powi(2)
    }

    /// The light on a point whose surface has the given unit normal.
    pub fn on(&self, point: Vec3, normal: Vec3) -> Vec3 {
        let to_light = self.position - point;
        let distance_squared = to_light.length_squared();
        let facing = to_light.dot(normal) / (distance_squared + 1e-6).sqrt();
        if facing <= 0.0 {
            return Vec3::ZERO;
        }
        self.color * (self.falloff(distance_squared) * (Self::WRAP + (1.0 - Self::WRAP) * facing))
    }
}
