//! The second of a view's two steps. Each thread claims a band of rows and finishes it: solid
//! instances from near to far, then what lies on them, then glass and billboards from far to near.

use std::time::{Duration, Instant};

use fearless_simd::prelude::*;

use super::cull::{Entry, Share};
use super::effects::edges::EdgeSmoother;
use super::effects::outline::Outliner;
use super::effects::shadows::Silhouette;
use super::effects::{atmosphere, bloom};
use super::geometry::BAND_ROWS;
use super::job::Job;
use super::polygon::Polygons;
use super::scene::Blend;
use super::shading::{DECAL_NEARER, Filler, SpriteFiller, Surface};
use super::simd::prefetch;
use super::target::Target;

/// Where one band's results go.
pub struct Band<'a> {
    pub index: usize,
    pub pixels: &'a mut [u32],
    pub bloom_cells: Option<&'a mut [u64]>,
}

/// The time that one thread has spent on a view.
#[derive(Clone, Copy, Default)]
pub struct Work {
    pub solid: Duration,
    pub blended: Duration,
    pub output: Duration,
}

#[derive(Clone, Copy)]
enum Item {
    Instance(Entry),
    Billboard(Entry),
    Polygon { instance: u32, polygon: usize },
}

/// Items to be drawn in the order of their keys. Ties keep the order in which they were added.
#[derive(Default)]
struct Queue {
    items: Vec<Item>,
    /// Each item's key above its index.
    order: Vec<u64>,
}

impl Queue {
    fn clear(&mut self) {
        self.items.clear();
        self.order.clear();
    }

    #[inline(always)]
    fn add(&mut self, key: u32, item: Item) {
        self.order
            .push(u64::from(key) << 32 | self.items.len() as u64);
        self.items.push(item);
    }
}

/// Positive floats sort as their bits do.
fn near_first(z: f32) -> u32 {
    z.to_bits()
}

fn far_first(z: f32) -> u32 {
    !z.to_bits()
}

/// One thread's memory, reused for every band that it draws.
#[derive(Default)]
#[repr(align(128))] // Two threads never write to one cache line.
pub struct Painter {
    pub work: Work,
    pub polygons: Polygons,
    pub edges: EdgeSmoother,
    target: Target,
    filler: Filler,
    sprites: SpriteFiller,
    outliner: Outliner,
    queue: Queue,
    /// The opaque polygons that showed in this band.
    drawn: Vec<usize>,
}

impl Painter {
    pub fn begin_view(&mut self, job: &Job) {
        self.work = Work::default();
        self.polygons.clear(job.scene.instances.len());
    }

    pub fn paint<S: Simd>(
        &mut self,
        simd: S,
        job: &Job,
        shares: &[Share],
        shadows: &[Silhouette],
        band: Band,
    ) {
        let began = Instant::now();
        let (width, top) = (job.viewport.width, band.index * BAND_ROWS);
        // All that is inlined into such a closure is compiled for the chosen CPU.
        simd.vectorize(
            #[inline(always)]
            || {
                self.target
                    .clear(simd, top..top + band.pixels.len() / width, width);
                if let Some(seam) = job.seam() {
                    seam.cover(simd, 2.0 * job.viewport.centre, &mut self.target);
                }
                self.queue_solid(shares, band.index);
                self.draw_queue(simd, job);
                atmosphere::fill_background(simd, job, &mut self.target);
            },
        );
        let solid_done = Instant::now();

        simd.vectorize(
            #[inline(always)]
            || {
                self.queue_decals(job, shares, band.index);
                self.draw_queue(simd, job);
                for shadow in shadows {
                    shadow.cast(simd, job, &mut self.target);
                }
                atmosphere::add_fog(simd, job, &mut self.target);
                let outlined = if job.is_mirrored() { &[] } else { shares };
                self.outliner.prepare(job, outlined, &self.target);
                self.queue_translucent(simd, job, shares, band.index);
                self.draw_queue(simd, job);
                (self.outliner).draw(simd, job, &mut self.polygons, &mut self.target);
            },
        );
        let blended_done = Instant::now();

        simd.vectorize(
            #[inline(always)]
            || {
                for index in self.drawn.drain(..) {
                    let polygon = &self.polygons.list[index];
                    let (edges, depth) = (
                        self.polygons.edges(polygon),
                        &polygon.gradients.inverse_depth,
                    );
                    self.edges
                        .trace(simd, edges, depth, job.viewport.height, &self.target);
                }
                if let Some(cells) = band.bloom_cells {
                    bloom::collect(simd, &self.target, cells);
                }
                self.target.copy_to(simd, band.pixels);
                self.edges.finish_band(band.pixels, top * width);
            },
        );
        self.work.solid += solid_done - began;
        self.work.blended += blended_done - solid_done;
        self.work.output += blended_done.elapsed();
    }

    fn queue_solid(&mut self, shares: &[Share], band: usize) {
        for entry in shares.iter().flat_map(|share| &share.bins[band].solid) {
            // By the farthest point, so that a floor comes after all that stands on it.
            self.queue
                .add(near_first(entry.farthest_z), Item::Instance(*entry));
        }
    }

    fn queue_decals(&mut self, job: &Job, shares: &[Share], band: usize) {
        for entry in shares.iter().flat_map(|share| &share.bins[band].blended) {
            if job.scene.instances[entry.index as usize].blend == Blend::Decal {
                self.queue.add(0, Item::Instance(*entry));
            }
        }
    }

    /// Depth is final by now, so what is hidden is dropped before it is sorted.
    #[inline(always)]
    fn queue_translucent<S: Simd>(&mut self, simd: S, job: &Job, shares: &[Share], band: usize) {
        for share in shares {
            for entry in &share.bins[band].blended {
                let instance = entry.index;
                if job.scene.instances[instance as usize].blend == Blend::Decal
                    || self
                        .target
                        .hides(simd, entry.pixels, entry.inverse_depth * DECAL_NEARER)
                {
                    continue;
                }
                for polygon in self.polygons.of(job, instance) {
                    let face = &self.polygons.list[polygon];
                    if face.pixels.meets_rows(&self.target.rows) {
                        let key = far_first(face.middle_z);
                        self.queue.add(key, Item::Polygon { instance, polygon });
                    }
                }
            }
        }
        for share in shares {
            for entry in &share.bins[band].billboards {
                if !self.target.hides(simd, entry.pixels, entry.inverse_depth) {
                    prefetch(&job.scene.billboards[entry.index as usize]);
                    self.queue
                        .add(far_first(entry.farthest_z), Item::Billboard(*entry));
                }
            }
        }
    }

    #[inline(never)]
    fn draw_queue<S: Simd>(&mut self, simd: S, job: &Job) {
        self.queue.order.sort_unstable();
        let target = &mut self.target;
        simd.vectorize(
            #[inline(always)]
            || {
                for (position, &key) in self.queue.order.iter().enumerate() {
                    if let Some(&later) = self.queue.order.get(position + 2)
                        && let Item::Instance(entry) = &self.queue.items[later as u32 as usize]
                    {
                        prefetch(&job.scene.instances[entry.index as usize]);
                    }
                    let (instance, range) = match &self.queue.items[key as u32 as usize] {
                        Item::Billboard(entry) => {
                            self.sprites.fill(simd, job, entry, target);
                            continue;
                        }
                        Item::Instance(entry) => {
                            if target.hides(simd, entry.pixels, entry.inverse_depth * DECAL_NEARER)
                            {
                                continue;
                            }
                            (entry.index, self.polygons.of(job, entry.index))
                        }
                        &Item::Polygon { instance, polygon } => (instance, polygon..polygon + 1),
                    };
                    let surface = Surface::new(job, instance);
                    let instance = &job.scene.instances[instance as usize];
                    // A contour is drawn over the edges that would show most.
                    let smooths = job.features.smooth_edges
                        && instance.blend == Blend::Opaque
                        && !instance.has_contour();
                    for index in range {
                        let polygon = &self.polygons.list[index];
                        if polygon.pixels.meets_rows(&target.rows)
                            && self.filler.fill(
                                simd,
                                job,
                                &surface,
                                (polygon, self.polygons.edges(polygon)),
                                target,
                            )
                            && smooths
                        {
                            self.drawn.push(index);
                        }
                    }
                }
            },
        );
        self.queue.clear();
    }
}
