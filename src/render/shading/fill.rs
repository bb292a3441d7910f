//! Fills one polygon in one band. Depth is tested first, which gives a list of tiles, and those go
//! through a row of short loops, sixteen at a time: texels, relief, light, reflection, write.
//! A loop that a polygon has no use for costs it nothing.

use fearless_simd::prelude::*;
use glam::Vec2;

use super::batch::{Attribute, Batch, Tiles};
use super::light::{LightGrid, MovingLights, SteadyLight};
use super::reflection::Reflection;
use super::relief::{FLAT, Relief, lights_reaching};
use super::sampler::{Plan, Sampler};
use super::surface::Surface;
use super::write::{write, write_opaque};
use crate::render::bilinear::{Footprints, REPEAT};
use crate::render::color;
use crate::render::geometry::{Edge, Gradient, Spans};
use crate::render::job::Job;
use crate::render::library::Finish;
use crate::render::polygon::Polygon;
use crate::render::quality::{Features, Filter};
use crate::render::scene::Blend;
use crate::render::simd::{LANES, Stored};
use crate::render::target::{Coverage, TILE_ROWS, Target};

/// Lets a decal win against the surface that it lies on, whatever the rounding.
pub const DECAL_NEARER: f32 = 1.0005;

/// One thread's memory for filling polygons.
#[derive(Default)]
pub struct Filler {
    covered: Vec<Coverage>,
    plans: Vec<Plan>,
    sampler: Sampler,
    grid: LightGrid,
    mirrored: [Footprints; LANES],
    pixels: Tiles,
    normals: Tiles,
    highlights: Tiles,
}

impl Filler {
    /// Returns whether any of the polygon passed the depth test.
    #[inline(always)]
    pub fn fill<S: Simd>(
        &mut self,
        simd: S,
        job: &Job,
        surface: &Surface,
        (polygon, edges): (&Polygon, &[Edge]),
        target: &mut Target,
    ) -> bool {
        if self.covered.len() < target.colors.len() + LANES {
            self.covered
                .resize(target.colors.len() + LANES, Coverage::default());
        }
        let spans = Spans::new(simd, edges, target.rows.start as f32, target.width);
        let depth = polygon.gradients.inverse_depth;
        let count = match surface.instance.blend {
            Blend::Opaque => target.cover::<S, true>(&spans, depth, &mut self.covered),
            blend => {
                let bias = if blend == Blend::Masked {
                    1.0
                } else {
                    DECAL_NEARER
                };
                let nearer = Gradient {
                    per_x: depth.per_x * bias,
                    per_y: depth.per_y * bias,
                    at_origin: depth.at_origin * bias,
                };
                target.cover::<S, false>(&spans, nearer, &mut self.covered)
            }
        };
        if count > 0 {
            self.shade(simd, job, surface, polygon, count, target);
        }
        count > 0
    }

    #[inline(never)]
    fn shade<S: Simd>(
        &mut self,
        simd: S,
        job: &Job,
        surface: &Surface,
        polygon: &Polygon,
        count: usize,
        target: &mut Target,
    ) {
        simd.vectorize(
            #[inline(always)]
            || {
                let Surface {
                    instance,
                    mesh,
                    finish,
                    ..
                } = *surface;
                let face = &mesh.faces[polygon.face as usize];
                let uv = |corner: usize| mesh.vertices[face.vertices[corner] as usize].uv;
                // Whole repeats change nothing, and would only use up precision.
                let repeats = uv(0).as_ivec2().as_vec2();
                let uv = Attribute::new(
                    [uv(0) - repeats, uv(1) - repeats, uv(2) - repeats],
                    Vec2::splat(REPEAT),
                );
                let steady = SteadyLight::new(job, instance, mesh, face);
                let moving = MovingLights::new(job, polygon, surface.lights, instance.tint);
                let has_relief =
                    job.features.normal_maps && (finish.normal_map.is_some() || finish.gloss > 0.0);
                let relief = moving
                    .as_ref()
                    .filter(|_| has_relief)
                    .map(|lights| Relief::new(lights, &uv, finish.gloss));
                let reflection = Reflection::new(job, polygon, finish.reflection);

                let (covered, top) = (&self.covered[..count], target.rows.start);
                let columns =
                    covered[0].tile() / TILE_ROWS..covered[count - 1].tile() / TILE_ROWS + 1;
                let batches = count.div_ceil(LANES);
                if self.plans.len() < batches {
                    self.plans.resize(batches, Plan::default());
                }
                for (index, plan) in self.plans[..batches].iter_mut().enumerate() {
                    let (tiles, count) = batch_of(&self.covered, count, index);
                    let batch = Batch::new(simd, polygon, &tiles, count, top);
                    plan.make(&batch, surface.texture, &uv, &job.features);
                }
                self.grid
                    .light(simd, polygon, (&steady, moving.as_ref()), columns, top);
                let gloss = Gloss {
                    finish,
                    uv,
                    relief: relief.zip(moving),
                    reflection,
                };
                for index in 0..batches {
                    let (tiles, count) = batch_of(&self.covered, count, index);
                    self.sampler.sample(
                        simd,
                        surface.texture,
                        &self.plans[index],
                        &mut self.pixels[..count],
                    );
                    let is_matt = gloss.relief.is_none() && gloss.reflection.is_none();
                    if is_matt && instance.blend == Blend::Opaque {
                        // The commonest case by far has one loop for its last two steps.
                        let (blender, colors) = (self.grid.blender(simd), &mut *target.colors);
                        for (&tile, texels) in tiles[..count].iter().zip(&self.pixels) {
                            let pixels = blender.light(tile, texels.load(simd));
                            write_opaque(tile, pixels, surface.glow, colors);
                        }
                        continue;
                    }
                    if is_matt {
                        self.grid.apply(simd, &tiles[..count], &mut self.pixels);
                    } else {
                        let batch = Batch::new(simd, polygon, &tiles, count, top);
                        self.light_glossy(job, &batch, &tiles, &gloss);
                    }
                    write(
                        simd,
                        job,
                        surface,
                        polygon,
                        &tiles[..count],
                        &self.pixels,
                        target,
                    );
                }
            },
        );
    }

    /// Lights the texels of a face that has relief or a reflection.
    #[inline(never)]
    fn light_glossy<S: Simd>(
        &mut self,
        job: &Job,
        batch: &Batch<S>,
        tiles: &[Coverage; LANES],
        gloss: &Gloss,
    ) {
        let (simd, count) = (batch.x.simd, batch.count);
        simd.vectorize(
            #[inline(always)]
            || {
                let reached = match &gloss.relief {
                    Some((_, lights)) => lights_reaching(batch, lights),
                    None => 0,
                };
                if reached != 0 || gloss.reflection.is_some() {
                    match &gloss.finish.normal_map {
                        Some(map) => {
                            let bilinear = Features {
                                filter: Filter::Bilinear,
                                ..Features::default()
                            };
                            let mut plan = Plan::default();
                            plan.make(batch, map, &gloss.uv, &bilinear);
                            self.sampler
                                .sample(simd, map, &plan, &mut self.normals[..count]);
                        }
                        None => self.normals.fill(Stored([FLAT; LANES])),
                    }
                }
                if let Some((relief, lights)) = gloss.relief.as_ref().filter(|_| reached != 0) {
                    let mut all_light = Stored::default();
                    for (light, &tile) in all_light.0.iter_mut().zip(&tiles[..count]) {
                        *light = self.grid.at_corner(tile);
                    }
                    let outputs = (&mut self.pixels, &mut self.highlights);
                    relief.shade(
                        batch,
                        (lights, reached, all_light.load(simd)),
                        &self.normals,
                        outputs,
                    );
                }
                self.grid.apply(simd, &tiles[..count], &mut self.pixels);
                if let Some(reflection) = &gloss.reflection {
                    reflection.apply(
                        job,
                        batch,
                        &self.normals,
                        &mut self.mirrored,
                        &mut self.pixels,
                    );
                }
                if reached != 0 {
                    for (pixels, highlight) in self.pixels[..count].iter_mut().zip(&self.highlights)
                    {
                        pixels.store(color::add(pixels.load(simd), highlight.load(simd)));
                    }
                }
            },
        );
    }
}

/// The sixteen tiles of a batch, and how many of them are among the first `count` of the list.
#[inline(always)]
fn batch_of(covered: &[Coverage], count: usize, index: usize) -> ([Coverage; LANES], usize) {
    (
        covered.as_chunks().0[index],
        LANES.min(count - index * LANES),
    )
}

/// What a face has beyond its texture and its light.
struct Gloss<'a> {
    finish: &'a Finish,
    uv: Attribute<Vec2>,
    relief: Option<(Relief, MovingLights<'a>)>,
    reflection: Option<Reflection<'a>>,
}
