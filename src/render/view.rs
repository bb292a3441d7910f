//! Draws one view of a scene on all the threads. A frame has one, and a second for its mirror.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::band::{Band, Painter, Work};
use super::cull::Share;
use super::effects::bloom::Bloom;
use super::effects::edges;
use super::effects::shadows::Silhouette;
use super::frame::Frame;
use super::geometry::BAND_ROWS;
use super::job::Job;
use super::stats::Stats;

/// More shares than threads, since how much of one is in view cannot be known beforehand.
const SHARES_PER_THREAD: usize = 2;

/// A share with fewer objects than this is not worth waking a thread for.
const MIN_OBJECTS_IN_A_SHARE: usize = 1000;

/// The memory that drawing a view needs. It must be used within a pool of as many threads.
pub struct ViewPainter {
    shares: Vec<Share>,
    painters: Vec<Painter>,
    silhouettes: Vec<Silhouette>,
    bloom: Bloom,
}

impl ViewPainter {
    pub fn new(threads: usize) -> Self {
        Self {
            shares: (0..threads * SHARES_PER_THREAD)
                .map(|_| Share::default())
                .collect(),
            painters: (0..threads).map(|_| Painter::default()).collect(),
            silhouettes: Vec::new(),
            bloom: Bloom::default(),
        }
    }

    pub fn draw(&mut self, level: Level, job: &Job, frame: &mut Frame) -> Stats {
        let (began, scene) = (Instant::now(), job.scene);
        let objects = scene.instances.len() + scene.billboards.len();
        let parts = (objects / MIN_OBJECTS_IN_A_SHARE).clamp(1, self.shares.len());
        let shares = &mut self.shares[..parts];
        shares
            .par_iter_mut()
            .enumerate()
            .with_max_len(1)
            .for_each(|(part, share)| {
                dispatch!(level, simd => share.cull(simd, job, part, parts));
            });
        let shadows = if job.features.shadows {
            scene.shadows.as_slice()
        } else {
            &[]
        };
        if self.silhouettes.len() < shadows.len() {
            self.silhouettes
                .resize_with(shadows.len(), Silhouette::default);
        }
        let silhouettes = &mut self.silhouettes[..shadows.len()];
        silhouettes
            .par_iter_mut()
            .zip(shadows)
            .for_each(|(silhouette, shadow)| {
                dispatch!(level, simd => silhouette.draw(simd, job, shadow));
            });
        let set_up = began.elapsed();

        let mut cells = job
            .features
            .bloom
            .then(|| self.bloom.cells_of_bands(frame.width, frame.height));
        let bands = frame
            .pixels
            .chunks_mut(frame.width * BAND_ROWS)
            .enumerate()
            .map(|(index, pixels)| {
                let bloom_cells = cells.as_mut().and_then(Iterator::next);
                let is_needed = job
                    .viewport
                    .scissor
                    .meets_rows(&(index * BAND_ROWS..(index + 1) * BAND_ROWS));
                is_needed.then_some(Band {
                    index,
                    pixels,
                    bloom_cells,
                })
            });
        let bands = Mutex::new(bands.collect::<Vec<_>>());
        self.painters
            .par_iter_mut()
            .with_max_len(1)
            .for_each(|painter| {
                painter.begin_view(job);
                let mut last = None;
                while let Some(band) = claim(&bands, last) {
                    last = Some(band.index);
                    dispatch!(level, simd => painter.paint(simd, job, shares, silhouettes, band));
                }
            });

        let painted = Instant::now();
        let crossings = self
            .painters
            .iter_mut()
            .flat_map(|painter| painter.edges.between_bands.drain(..));
        let mut crossings: Vec<_> = crossings.collect();
        // Which thread drew a band must not decide which of two crossings at a pixel wins.
        crossings.sort_unstable();
        edges::blend(&mut crossings, &mut frame.pixels, 0);
        if job.features.bloom {
            dispatch!(level, simd => self.bloom.add_to(simd, frame));
        }

        let mean = |stage: fn(&Work) -> Duration| {
            let times = self.painters.iter().map(|painter| stage(&painter.work));
            times.sum::<Duration>() / self.painters.len() as u32
        };
        Stats {
            total: began.elapsed(),
            set_up,
            solid: mean(|work| work.solid),
            blended: mean(|work| work.blended),
            output: mean(|work| work.output) + painted.elapsed(),
            mirror: Duration::ZERO,
            objects: scene.instances.len(),
            culled: scene.instances.len()
                - shares
                    .iter()
                    .map(|share| share.instances_in_view)
                    .sum::<usize>(),
            polygons: self
                .painters
                .iter()
                .map(|painter| painter.polygons.list.len())
                .sum(),
            sprites: shares.iter().map(|share| share.billboards_in_view).sum(),
        }
    }
}

/// Takes the band below a thread's last, whose polygons and texels it mostly has already. If that
/// is gone, it starts a new run in the middle of the longest stretch that is left.
fn claim<'a>(bands: &Mutex<Vec<Option<Band<'a>>>>, last: Option<usize>) -> Option<Band<'a>> {
    let mut bands = bands.lock().ok()?;
    let next = last.map_or(0, |last| last + 1);
    if let Some(band) = bands.get_mut(next).and_then(Option::take) {
        return Some(band);
    }
    let longest = bands
        .split_mut(Option::is_none)
        .max_by_key(|stretch| stretch.len())?;
    longest.get_mut(longest.len() / 2)?.take()
}
