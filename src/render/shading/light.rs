//! The light on a polygon. It changes slowly, so it is worked out only at nodes, which are the
//! corners of the tiles, and each tile's pixels blend the four nodes round them.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u64x8;
use glam::{Vec2, Vec3};

use super::batch::{Attribute, Tiles};
use crate::render::bilinear::{Footprints, PairedImage, REPEAT, UNSHARPENED};
use crate::render::color::{self, Wide, from_floats, to_pixel};
use crate::render::job::{Job, SetBits};
use crate::render::lightmap::FULL_LIGHT;
use crate::render::mesh::{Face, Mesh};
use crate::render::polygon::Polygon;
use crate::render::scene::{Instance, Light, PointLight};
use crate::render::simd::{Floats, LANES, Points, Shorts, Words, lane_numbers, shuffle, truncate};
use crate::render::target::{Coverage, TILE, TILE_ROWS, places_in_tile};

/// A light of 1 in the alpha channel, which leaves a texel's alpha as it is.
const KEEPS_ALPHA: u32 = (FULL_LIGHT as u32) << 24;

/// Nodes run down each column of the band in turn, as tiles do.
const NODE_ROWS: usize = TILE_ROWS + 1;

/// The light that a face has when nothing flashes.
pub enum SteadyLight<'a> {
    Even(u32),
    /// Blended from the face's corners (Gouraud shading).
    Smooth(Attribute<Vec3>),
    Mapped {
        luxels: &'a PairedImage,
        uv: Attribute<Vec2>,
        /// The part of the lightmap that belongs to the face.
        bounds: [Vec2; 2],
    },
}

impl<'a> SteadyLight<'a> {
    #[inline(always)]
    pub fn new(job: &Job<'a>, instance: &Instance, mesh: &Mesh, face: &Face) -> Self {
        let vertex = |corner: usize| &mesh.vertices[face.vertices[corner] as usize];
        let colors = &job.scene.light_colors;
        let scale = instance.tint * FULL_LIGHT;
        let [a, b, c, d] = match instance.light {
            Light::Emitted => return Self::Even(to_pixel(scale)),
            Light::Map(key) => {
                let lightmap = &job.library.lightmaps[key];
                let (size, scale) = (lightmap.size(), REPEAT / lightmap.size());
                let [a, b, c, d] = [0, 1, 2, 3].map(|corner| vertex(corner).lightmap_uv + 0.5);
                let within = |uv: Vec2| uv.max(Vec2::splat(0.5)).min(size - 0.5) * scale + 0.5;
                return Self::Mapped {
                    luxels: &lightmap.luxels,
                    uv: Attribute::new([a, b, c], scale),
                    bounds: [
                        within(a.min(b).min(c).min(d)),
                        within(a.max(b).max(c).max(d)),
                    ],
                };
            }
            Light::Painted => [0, 1, 2, 3].map(|corner| vertex(corner).color),
            Light::Vertices(start) => face.vertices.map(|index| colors[(start + index) as usize]),
            Light::Around(start) => {
                let normals = [0, 1, 2, 3].map(|corner| vertex(corner).normal);
                let light = |normal: Vec3| {
                    let normal = instance.transform.transform_vector3(normal);
                    facing(&colors[start as usize..][..6], normal)
                };
                if normals == [normals[0]; 4] {
                    return Self::Even(to_pixel(light(normals[0]) * scale));
                }
                normals.map(light)
            }
        };
        // An attribute is flat, so of four corners it takes the plane that is nearest to them all.
        let twist = (a - b + c - d) * if face.is_quad() { 0.25 } else { 0.0 };
        Self::Smooth(Attribute::new([a - twist, b + twist, c - twist], scale))
    }
}

/// Blends the six colours of a [`Light::Around`] by how far a normal is turned to each.
#[inline(always)]
fn facing(colors: &[Vec3], normal: Vec3) -> Vec3 {
    let side = |axis: usize| {
        colors[2 * axis + usize::from(normal[axis] < 0.0)] * (normal[axis] * normal[axis])
    };
    (side(0) + side(1) + side(2)) * (normal.length_squared() + 1e-12).recip()
}

/// The scene's moving lights as one face meets them.
pub struct MovingLights<'a> {
    pub all: &'a [PointLight],
    /// A bit for each that may reach the face.
    pub near: u32,
    /// These are in camera space.
    pub position: Attribute<Vec3>,
    pub normal: Vec3,
    pub tint: Vec3,
}

impl<'a> MovingLights<'a> {
    /// Keeps those of the lights in `candidates` that are in front of the face, if there are any.
    #[inline(always)]
    pub fn new(job: &'a Job, polygon: &Polygon, candidates: u32, tint: Vec3) -> Option<Self> {
        if candidates == 0 {
            return None;
        }
        let position = Attribute::new(polygon.corners, Vec3::ONE);
        let [first, to_second, to_third] = position.0;
        let normal = to_second.cross(to_third).normalize_or_zero();
        let mut near = 0;
        for index in SetBits(candidates) {
            let light = &job.lights[index];
            let height = (light.position - first).dot(normal);
            near |= u32::from(height > 0.0 && height < light.radius) << index;
        }
        (near != 0).then_some(Self {
            all: &job.lights,
            near,
            position,
            normal,
            tint,
        })
    }

    /// The sum of [`PointLight::on`] over the lights.
    #[inline(always)]
    fn on<S: Simd>(&self, nodes: &Nodes<S>) -> Words<S> {
        let positions = nodes.vectors(&self.position);
        let zero = Floats::splat(positions.x.simd, 0.0);
        let mut sum = Points::new(zero, zero, zero);
        for index in SetBits(self.near) {
            let light = &self.all[index];
            let squares = positions.offset(-light.position).length_squared();
            if squares.simd_lt(light.radius * light.radius).any_true() {
                let height = (light.position - self.position.0[0]).dot(self.normal);
                let facing = (zero + height * (1.0 - PointLight::WRAP)) / (squares + 1e-6).sqrt();
                let share = falloff(light, squares) * (facing + PointLight::WRAP);
                sum = sum.plus(Points::along(light.color * self.tint * FULL_LIGHT, share));
            }
        }
        from_floats(sum.offset(Vec3::splat(0.5)))
    }
}

/// [`PointLight::falloff`] at sixteen squared distances.
#[inline(always)]
pub fn falloff<S: Simd>(light: &PointLight, distance_squared: Floats<S>) -> Floats<S> {
    let left = (distance_squared * -(light.radius * light.radius).recip() + 1.0).max(0.0);
    left * left
}

/// Sixteen nodes, by the shares of the face's second and third corners in each.
struct Nodes<S: Simd>([Floats<S>; 2]);

impl<S: Simd> Nodes<S> {
    /// Takes the number of the first, counted from the top left of the band whose first row is `top`.
    #[inline(always)]
    fn new(simd: S, polygon: &Polygon, first: usize, top: usize) -> Self {
        let numbers: Floats<S> = (lane_numbers(simd) + first as i32).to_float();
        let columns = ((numbers + 0.5) * (NODE_ROWS as f32).recip()).floor();
        let x = columns * TILE as f32;
        let y = (numbers - columns * NODE_ROWS as f32) * TILE as f32 + top as i32 as f32;
        let (z, [second, third]) = (polygon.depth_at(x, y), &polygon.gradients.shares);
        Self([second.at(x, y) * z, third.at(x, y) * z])
    }

    #[inline(always)]
    fn values(&self, [first, to_second, to_third]: [f32; 3]) -> Floats<S> {
        self.0[0] * to_second + self.0[1] * to_third + first
    }

    #[inline(always)]
    fn vectors(&self, attribute: &Attribute<Vec3>) -> Points<S> {
        Points::new(
            self.values(attribute.component(0)),
            self.values(attribute.component(1)),
            self.values(attribute.component(2)),
        )
    }
}

/// The light at the nodes of one polygon in one band. Reused from polygon to polygon.
#[derive(Default)]
pub struct LightGrid {
    nodes: Vec<u32>,
    footprints: Vec<Footprints>,
}

impl LightGrid {
    /// Lights the nodes round some columns of tiles.
    #[inline(always)]
    pub fn light<S: Simd>(
        &mut self,
        simd: S,
        polygon: &Polygon,
        (steady, moving): (&SteadyLight, Option<&MovingLights>),
        columns: Range<usize>,
        top: usize,
    ) {
        let (first, count) = (
            columns.start * NODE_ROWS,
            ((columns.len() + 1) * NODE_ROWS).div_ceil(LANES),
        );
        if self.nodes.len() < first + count * LANES || self.footprints.len() < count {
            self.nodes
                .resize(self.nodes.len().max(first + count * LANES), 0);
            self.footprints
                .resize(self.nodes.len() / LANES, Footprints::default());
        }
        let lights = self.nodes[first..][..count * LANES].as_chunks_mut().0;
        macro_rules! nodes {
            ($index:expr) => {
                Nodes::new(simd, polygon, first + $index * LANES, top)
            };
        }
        match *steady {
            SteadyLight::Even(light) => lights.fill([light | KEEPS_ALPHA; LANES]),
            SteadyLight::Smooth(attribute) => {
                for (index, lights) in lights.iter_mut().enumerate() {
                    let colors = nodes!(index).vectors(&attribute).offset(Vec3::splat(0.5));
                    (from_floats(colors) | KEEPS_ALPHA).store_array(lights);
                }
            }
            SteadyLight::Mapped {
                luxels,
                uv,
                bounds: [low, high],
            } => {
                let (footprints, plain) = (
                    &mut self.footprints[..count],
                    Shorts::splat(simd, UNSHARPENED as i16),
                );
                for (index, found) in footprints.iter_mut().enumerate() {
                    let nodes = nodes!(index);
                    let u = truncate(nodes.values(uv.component(0)).max(low.x).min(high.x));
                    let v = truncate(nodes.values(uv.component(1)).max(low.y).min(high.y));
                    luxels.locate((v << 16 | u).bitcast(), plain, found);
                }
                for (lights, found) in lights.iter_mut().zip(footprints) {
                    // SAFETY: the loop above located them in this lightmap.
                    (unsafe { luxels.fetch(simd, found) }.unweighted() | KEEPS_ALPHA)
                        .store_array(lights);
                }
            }
        }
        if let Some(moving) = moving {
            for (index, lights) in lights.iter_mut().enumerate() {
                color::add(
                    Words::load_array_ref(simd, lights),
                    moving.on(&nodes!(index)),
                )
                .store_array(lights);
            }
        }
    }

    /// The light at a tile's top left corner.
    #[inline(always)]
    pub fn at_corner(&self, tile: Coverage) -> u32 {
        self.nodes[first_node(tile)]
    }

    #[inline(always)]
    pub fn blender<S: Simd>(&self, simd: S) -> NodeBlender<'_, S> {
        // A pixel's centre is an odd number of eighths from each side, so the weights sum to 64.
        let (x, y) = places_in_tile(simd);
        let (right, below) = ((x * 2 + 1).cast_unsigned(), (y * 2 + 1).cast_unsigned());
        let down = (below << 8) - below + 8;
        NodeBlender {
            nodes: &self.nodes,
            left_weights: Wide::spread_low(down * ((right ^ 7) + 1)),
            right_weights: Wide::spread_low(down * right),
        }
    }

    /// Lights the pixels of some tiles where they are.
    #[inline(always)]
    pub fn apply<S: Simd>(&self, simd: S, tiles: &[Coverage], pixels: &mut Tiles) {
        let blender = self.blender(simd);
        for (&tile, pixels) in tiles.iter().zip(pixels) {
            pixels.store(blender.light(tile, pixels.load(simd)));
        }
    }
}

/// A [`LightGrid`], with the share that each pixel of a tile takes of the nodes round it.
pub struct NodeBlender<'a, S: Simd> {
    nodes: &'a [u32],
    left_weights: Wide<S>,
    right_weights: Wide<S>,
}

impl<S: Simd> NodeBlender<'_, S> {
    /// Multiplies each pixel by its blend of its tile's four nodes.
    #[inline(always)]
    pub fn light(&self, tile: Coverage, pixels: Words<S>) -> Words<S> {
        let nodes = &self.nodes[first_node(tile)..first_node(tile) + NODE_ROWS + 2];
        let left = Self::side(pixels.simd, nodes).weighted(self.left_weights);
        let right = Self::side(pixels.simd, &nodes[NODE_ROWS..]).weighted(self.right_weights);
        // A light of 1 is now 128 * 64, which is a quarter as a fraction.
        (Wide::of(pixels).shifted_left(2).times(left.plus(right))).packed()
    }

    /// A node and the one below it, channel by channel.
    #[inline(always)]
    fn side(simd: S, nodes: &[u32]) -> Wide<S> {
        let both = u64x8::splat(simd, u64::from(nodes[0]) | u64::from(nodes[1]) << 32);
        let zipped = shuffle(
            both.bitcast(),
            &[0, 4, 1, 5, 2, 6, 3, 7, 8, 12, 9, 13, 10, 14, 11, 15],
        );
        Wide(zipped, zipped)
    }
}

#[inline(always)]
fn first_node(tile: Coverage) -> usize {
    tile.tile() + tile.tile() / TILE_ROWS
}
