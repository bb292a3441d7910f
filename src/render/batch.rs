//! The first of a frame's two steps. Each thread takes a share of the scene, culls it, makes
//! polygons and sprites of what is left, and files them under the bands that they touch.

use std::ops::Range;

use glam::Vec2;

use super::polygon::{Job, Polygon, PolygonMaker};
use super::project::Projection;
use super::scan::{BAND_ROWS, Edge};
use super::sprite::Sprite;
use super::viewport::PixelBox;
use super::{Blend, Instance, Light};

/// Enough about a polygon or a sprite to sort it, and to reject it without fetching it.
#[derive(Clone, Copy)]
pub struct Entry {
    /// Lower is drawn first.
    pub order: u32,
    /// The 1/z of its nearest point.
    pub inverse_depth: f32,
    pub left: u16,
    pub right: u16,
    pub item: Item,
}

#[derive(Clone, Copy)]
pub enum Item {
    Polygon(u32),
    Sprite(u32),
}

/// What one batch has for one band.
#[derive(Default)]
pub struct Bin {
    pub solid: Vec<Entry>,
    pub blended: Vec<Entry>,
}

/// The polygons of an instance that shows as an outline where it is hidden.
pub struct Outlined {
    pub color: u32,
    pub pixels: PixelBox,
    pub polygons: Range<usize>,
}

#[derive(Default)]
#[repr(align(128))] // Two threads never write to one cache line.
pub struct Batch {
    pub instances: Range<usize>,
    pub billboards: Range<usize>,
    pub polygons: Vec<Polygon>,
    pub edges: Vec<Edge>,
    pub sprites: Vec<Sprite>,
    pub outlined: Vec<Outlined>,
    pub bins: Vec<Bin>,
    /// How many instances were outside the frustum.
    pub culled: usize,
    projection: Projection,
}

/// Positive floats sort as their bits do.
fn near_first(z: f32) -> u32 {
    z.to_bits()
}

fn far_first(z: f32) -> u32 {
    !z.to_bits()
}

const BEFORE_ALL: u32 = 0;

impl Batch {
    pub fn set_up(&mut self, job: &Job) {
        self.polygons.clear();
        self.edges.clear();
        self.sprites.clear();
        self.outlined.clear();
        self.culled = 0;
        (self.bins).resize_with(job.viewport.height.div_ceil(BAND_ROWS), Bin::default);
        for bin in &mut self.bins {
            bin.solid.clear();
            bin.blended.clear();
        }
        for instance in &job.scene.instances[self.instances.clone()] {
            self.add_instance(job, instance);
        }
        for billboard in &job.scene.billboards[self.billboards.clone()] {
            if let Some(sprite) = Sprite::new(job, billboard) {
                let item = Item::Sprite(self.sprites.len() as u32);
                let order = far_first(sprite.inverse_depth.recip());
                self.file(item, sprite.pixels, order, sprite.inverse_depth, false);
                self.sprites.push(sprite);
            }
        }
    }

    pub fn edges_of(&self, polygon: &Polygon) -> &[Edge] {
        &self.edges[polygon.edges.start as usize..polygon.edges.end as usize]
    }

    fn add_instance(&mut self, job: &Job, instance: &Instance) {
        let (viewport, mesh) = (&job.viewport, &job.library.meshes[instance.mesh]);
        let (centre, radius) = mesh.bounds_after(&instance.transform);
        let centre = viewport.from_world.transform_point3(centre);
        if !viewport.sees(centre, radius) {
            self.culled += 1;
            return;
        }
        self.projection
            .load(viewport, mesh, &(viewport.from_world * instance.transform));
        let largest = job.library.textures[instance.texture].mip(0);
        let maker = PolygonMaker {
            job,
            instance,
            mesh,
            texture_size: Vec2::new(largest.width as f32, largest.height as f32),
            lights: match instance.light {
                Light::Emitted => 0,
                _ => job.lights_near(centre, radius),
            },
        };
        let solid = matches!(instance.blend, Blend::Opaque | Blend::Masked);
        let first_polygon = self.polygons.len();
        let mut covered = PixelBox::NONE;
        for face in &mesh.faces {
            let first_edge = self.edges.len() as u32;
            let Some(projected) = self.projection.face(viewport, face, &mut self.edges) else {
                continue;
            };
            let order = match instance.blend {
                // By the farthest point, so that a floor comes after all that stands on it.
                Blend::Opaque | Blend::Masked => near_first(projected.farthest_z),
                Blend::Decal => BEFORE_ALL,
                _ => far_first((projected.nearest_z + projected.farthest_z) / 2.0),
            };
            let item = Item::Polygon(self.polygons.len() as u32);
            self.file(
                item,
                projected.pixels,
                order,
                projected.nearest_z.recip(),
                solid,
            );
            let edges = first_edge..self.edges.len() as u32;
            self.polygons.push(maker.make(face, &projected, edges));
            covered = covered.union(projected.pixels);
        }
        if let Some(color) = instance.outline {
            self.outlined.push(Outlined {
                color,
                pixels: covered,
                polygons: first_polygon..self.polygons.len(),
            });
        }
    }

    #[inline(always)]
    fn file(&mut self, item: Item, pixels: PixelBox, order: u32, inverse_depth: f32, solid: bool) {
        let entry = Entry {
            order,
            inverse_depth,
            left: pixels.left,
            right: pixels.right,
            item,
        };
        let bands =
            usize::from(pixels.top) / BAND_ROWS..usize::from(pixels.bottom).div_ceil(BAND_ROWS);
        for bin in &mut self.bins[bands] {
            if solid {
                &mut bin.solid
            } else {
                &mut bin.blended
            }
            .push(entry);
        }
    }
}
