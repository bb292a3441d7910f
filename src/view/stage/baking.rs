//! Fills the lightmaps, and keeps them true as blocks fall and go.
//!
//! Each lightmap is cut into tiles. A change marks only the tiles that its shadows could touch, and
//! a few are lit again in each frame.

use std::ops::Range;

use glam::Vec3;
use rayon::prelude::*;

use super::chart::{Chart, SurfacePoint};
use super::lamps::Lamps;
use crate::render::{Library, Lightmap, LightmapKey};
use crate::sim::{Side, World};
use crate::view::sphere::Sphere;

const TILE_LUXELS: usize = 12;

/// How far from a block, or from a corner of the room, a surface is darkened by it.
pub const CONTACT_METRES: f32 = 1.3;
const CORNER_METRES: f32 = 3.0;

struct Surface {
    lightmap: LightmapKey,
    width: usize,
    points: Vec<SurfacePoint>,
    /// The colour of the surface itself.
    tint: Vec3,
}

struct Tile {
    surface: usize,
    columns: Range<usize>,
    rows: Range<usize>,
    bounds: Sphere,
    is_stale: bool,
}

impl Tile {
    fn luxels(&self) -> impl Iterator<Item = (usize, usize)> {
        (self.rows.clone()).flat_map(|y| self.columns.clone().map(move |x| (x, y)))
    }
}

#[derive(Default)]
pub struct Baker {
    surfaces: Vec<Surface>,
    tiles: Vec<Tile>,
    stale: Vec<usize>,
    /// The least and greatest corners of the fixtures that darken what they stand on.
    boxes: Vec<(Vec3, Vec3)>,
}

impl Baker {
    /// The lightmap is black until it is baked.
    pub fn add_chart(
        &mut self,
        library: &mut Library,
        chart: &mut Chart,
        tint: Vec3,
    ) -> LightmapKey {
        let (width, height) = (chart.width, chart.height);
        let lightmap = library.lightmaps.insert(Lightmap::new(width, height));
        let points = std::mem::take(&mut chart.points);
        let cuts = |length: usize| {
            (0..length)
                .step_by(TILE_LUXELS)
                .map(move |at| at..length.min(at + TILE_LUXELS))
        };
        for (rows, columns) in
            cuts(height).flat_map(|rows| cuts(width).map(move |columns| (rows.clone(), columns)))
        {
            let used = (rows
                .clone()
                .flat_map(|y| &points[y * width..][columns.clone()]))
            .filter(|point| point.normal != Vec3::ZERO);
            let (low, high) = used.fold((Vec3::MAX, Vec3::MIN), |(low, high), point| {
                (low.min(point.position), high.max(point.position))
            });
            if low.x <= high.x {
                self.stale.push(self.tiles.len());
                self.tiles.push(Tile {
                    surface: self.surfaces.len(),
                    columns,
                    rows,
                    bounds: Sphere::new(low.midpoint(high), low.distance(high) / 2.0),
                    is_stale: true,
                });
            }
        }
        self.surfaces.push(Surface {
            lightmap,
            width,
            points,
            tint,
        });
        lightmap
    }

    pub fn add_box(&mut self, bounds: (Vec3, Vec3)) {
        self.boxes.push(bounds);
    }

    pub fn is_done(&self) -> bool {
        self.stale.is_empty()
    }

    pub fn mark(&mut self, is_affected: impl Fn(&Sphere) -> bool) {
        for (index, tile) in self.tiles.iter_mut().enumerate() {
            if !tile.is_stale && is_affected(&tile.bounds) {
                tile.is_stale = true;
                self.stale.push(index);
            }
        }
    }

    pub fn bake(&mut self, library: &mut Library, lamps: &Lamps, world: &World, max_tiles: usize) {
        let chosen = self
            .stale
            .split_off(self.stale.len().saturating_sub(max_tiles));
        let lit = chosen
            .par_iter()
            .map(|&index| self.light(&self.tiles[index], lamps, world));
        for (lights, &index) in lit.collect::<Vec<_>>().into_iter().zip(&chosen) {
            let tile = &mut self.tiles[index];
            let lightmap = &mut library.lightmaps[self.surfaces[tile.surface].lightmap];
            for ((x, y), light) in tile.luxels().zip(lights) {
                lightmap.set(x, y, light);
            }
            tile.is_stale = false;
        }
    }

    fn light(&self, tile: &Tile, lamps: &Lamps, world: &World) -> Vec<Vec3> {
        let surface = &self.surfaces[tile.surface];
        let near: Vec<_> = lamps.reaching(tile.bounds).collect();
        let (centre, reach) = (tile.bounds.centre, tile.bounds.radius + CONTACT_METRES);
        let is_close = |nearest: Vec3| nearest.distance_squared(centre) < reach * reach;
        let blocks = world
            .blocks
            .near(centre - reach, centre + reach)
            .map(|(_, block)| block.shape());
        let blocks: Vec<_> = blocks
            .filter(|shape| is_close(shape.closest_point(centre)))
            .collect();
        let boxes: Vec<_> = self
            .boxes
            .iter()
            .filter(|(low, high)| is_close(centre.clamp(*low, *high)))
            .collect();

        let light_at = |(x, y): (usize, usize)| {
            let point = &surface.points[y * surface.width + x];
            if point.normal == Vec3::ZERO {
                return Vec3::ZERO;
            }
            let mut open = openness_in_room(point, world.level.size);
            for shape in &blocks {
                open *= openness_by_box(point, shape.closest_point(point.position), shape.bounds());
            }
            for &&(low, high) in &boxes {
                open *= openness_by_box(point, point.position.clamp(low, high), (low, high));
            }
            lamps.on_surface(&near, point.position, point.normal) * surface.tint * open.max(0.3)
        };
        tile.luxels().map(light_at).collect()
    }
}

fn closeness(distance: f32, reach: f32) -> f32 {
    (1.0 - distance / reach).clamp(0.0, 1.0).powi(2)
}

/// The share of light that is left to a point near a corner of the room.
fn openness_in_room(point: &SurfacePoint, size: Vec3) -> f32 {
    let by_side = |side: Side| {
        let across = 1.0 - point.normal.dot(side.normal()).abs();
        1.0 - 0.4 * across * closeness(side.depth(size, point.position), CORNER_METRES)
    };
    Side::ALL.into_iter().map(by_side).product()
}

/// The share of light that is left to a point by a box, which counts only as far as it stands out
/// from the point's surface. So a box darkens neither itself nor its flush neighbours.
fn openness_by_box(point: &SurfacePoint, nearest: Vec3, (low, high): (Vec3, Vec3)) -> f32 {
    let foremost = Vec3::select(point.normal.cmpgt(Vec3::ZERO), high, low);
    let stands_out = (foremost - point.position)
        .dot(point.normal)
        .clamp(0.0, 1.0);
    1.0 - 0.5 * stands_out * closeness(nearest.distance(point.position), CONTACT_METRES)
}
