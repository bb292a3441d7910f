//! The second of a frame's two steps. Each thread claims a band of rows and finishes it: solid
//! polygons from near to far, then decals, then glass and sprites together from far to near.

use std::time::{Duration, Instant};

use fearless_simd::prelude::*;

use super::batch::{Batch, Bin, Entry, Item};
use super::fill::{DECAL_NEARER, fill};
use super::outline::Outliner;
use super::polygon::Job;
use super::scan::BAND_ROWS;
use super::shade::LightGrid;
use super::target::Target;

/// What one thread has done in a frame.
#[derive(Clone, Copy, Default)]
pub struct Work {
    pub solid: Duration,
    pub blended: Duration,
    pub output: Duration,
}

/// One thread's memory, reused for every band that it draws.
#[derive(Default)]
#[repr(align(128))] // Two threads never write to one cache line.
pub struct Painter {
    pub work: Work,
    target: Target,
    grid: LightGrid,
    outliner: Outliner,
    /// Each entry of the band, with the index of its batch.
    entries: Vec<(Entry, u32)>,
    /// An entry's order above its index in `entries`, so that ties keep the scene's order.
    queue: Vec<u64>,
}

impl Painter {
    pub fn paint<S: Simd>(
        &mut self,
        simd: S,
        job: &Job,
        batches: &[Batch],
        band: usize,
        pixels: &mut [u32],
    ) {
        let began = Instant::now();
        let width = job.viewport.width;
        self.target.clear(
            band * BAND_ROWS,
            pixels.len() / width,
            width,
            job.scene.background,
        );
        self.sort(batches, |bin| &bin.solid, band);
        self.draw_queue(simd, job, batches, true);

        let solid_done = Instant::now();
        self.sort(batches, |bin| &bin.blended, band);
        self.draw_queue(simd, job, batches, false);
        simd.vectorize(
            #[inline(always)]
            || (self.outliner).draw(simd, batches, job.viewport.height, &mut self.target),
        );

        let blended_done = Instant::now();
        self.target.copy_to(pixels);
        self.work.solid += solid_done - began;
        self.work.blended += blended_done - solid_done;
        self.work.output += blended_done.elapsed();
    }

    fn draw_queue<S: Simd>(&mut self, simd: S, job: &Job, batches: &[Batch], solid: bool) {
        let (target, grid) = (&mut self.target, &mut self.grid);
        // All that is inlined into this closure is compiled for the chosen CPU.
        simd.vectorize(
            #[inline(always)]
            || {
                for &key in &self.queue {
                    let (entry, batch) = self.entries[key as u32 as usize];
                    let (left, right) = (entry.left.into(), entry.right.into());
                    if target.hides(simd, left, right, entry.inverse_depth * DECAL_NEARER) {
                        continue;
                    }
                    let batch = &batches[batch as usize];
                    match entry.item {
                        Item::Polygon(index) => {
                            let polygon = &batch.polygons[index as usize];
                            fill(simd, job, (polygon, batch.edges_of(polygon)), grid, target);
                        }
                        Item::Sprite(index) => {
                            batch.sprites[index as usize].fill(simd, job, target)
                        }
                    }
                    if solid {
                        target.touch(left, right);
                    }
                }
            },
        );
    }

    fn sort(&mut self, batches: &[Batch], list: impl Fn(&Bin) -> &Vec<Entry>, band: usize) {
        self.entries.clear();
        for (index, batch) in batches.iter().enumerate() {
            let entries = list(&batch.bins[band]).iter();
            self.entries
                .extend(entries.map(|&entry| (entry, index as u32)));
        }
        self.queue.clear();
        let keys = self.entries.iter().enumerate();
        (self.queue)
            .extend(keys.map(|(index, (entry, _))| u64::from(entry.order) << 32 | index as u64));
        self.queue.sort_unstable();
    }
}
