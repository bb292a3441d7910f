//! Runs a frame's two steps on all the threads, and times them.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::band::{Painter, Work};
use super::batch::Batch;
use super::enlarge::{dither, enlarge};
use super::polygon::Job;
use super::scan::BAND_ROWS;
use super::scene::MAX_LIGHTS;
use super::viewport::Viewport;
use super::{Camera, Frame, Library, PointLight, Scene};

/// More batches than threads, since how much of one is culled cannot be known beforehand.
const BATCHES_PER_THREAD: usize = 6;

const MAX_INSTANCES_WEIGHED: usize = 1000;

/// Chunky pixels are sized so that about this many rows fill the screen.
const CHUNKY_ROWS: f32 = 340.0;

#[derive(Clone, Copy, PartialEq)]
pub struct Quality {
    /// The share of the frame's width and height that is really drawn, from 0.25 to 1.
    pub scale: f32,
    /// Large square pixels in a dithered palette. Overrides `scale`.
    pub chunky: bool,
}

/// What the last frame cost.
#[derive(Clone, Copy, Default)]
pub struct Stats {
    pub total: Duration,
    /// Each stage's name and time. Those that threads share count the mean over threads.
    pub stages: [(&'static str, Duration); 4],
    pub objects: usize,
    /// Objects outside the frustum.
    pub culled: usize,
    pub polygons: usize,
    pub sprites: usize,
}

pub struct Renderer {
    pub quality: Quality,
    pub(super) level: Level,
    pool: ThreadPool,
    batches: Vec<Batch>,
    painters: Vec<Painter>,
    lights: Vec<PointLight>,
    small_frame: Frame,
    stats: Stats,
}

impl Renderer {
    /// With 0 threads, takes one for each core.
    pub fn new(threads: usize) -> Self {
        let pool = ThreadPoolBuilder::new()
            .num_threads(threads)
            .thread_name(|index| format!("render {index}"))
            .build()
            .expect("the system can start threads");
        let threads = pool.current_num_threads();
        Self {
            quality: Quality {
                scale: 1.0,
                chunky: false,
            },
            level: Level::new(),
            pool,
            batches: (0..threads * BATCHES_PER_THREAD)
                .map(|_| Batch::default())
                .collect(),
            painters: (0..threads).map(|_| Painter::default()).collect(),
            lights: Vec::new(),
            small_frame: Frame::default(),
            stats: Stats::default(),
        }
    }

    pub fn stats(&self) -> Stats {
        self.stats
    }

    pub fn draw(&mut self, scene: &Scene, library: &Library, camera: &Camera, frame: &mut Frame) {
        if frame.pixels.is_empty() {
            return;
        }
        let Quality { scale, chunky } = self.quality;
        let zoom = match chunky {
            true => (frame.height as f32 / CHUNKY_ROWS).round().max(2.0),
            false => scale.clamp(0.25, 1.0).recip(),
        };
        if zoom == 1.0 {
            return self.draw_whole(scene, library, camera, frame);
        }
        let mut small = std::mem::take(&mut self.small_frame);
        let shrunk = |side: usize| (side as f32 / zoom).ceil() as usize;
        small.resize(shrunk(frame.width), shrunk(frame.height));
        self.draw_whole(scene, library, camera, &mut small);
        let began = Instant::now();
        self.pool.install(|| {
            if chunky {
                dither(&mut small);
            }
            enlarge(&small, zoom, frame);
        });
        let [.., (_, output)] = &mut self.stats.stages;
        *output += began.elapsed();
        self.stats.total += began.elapsed();
        self.small_frame = small;
    }

    fn draw_whole(&mut self, scene: &Scene, library: &Library, camera: &Camera, frame: &mut Frame) {
        let began = Instant::now();
        let viewport = Viewport::new(camera, frame.width, frame.height);
        self.lights.clear();
        (self.lights).extend(
            scene
                .lights
                .iter()
                .take(MAX_LIGHTS)
                .map(|light| PointLight {
                    position: viewport.from_world.transform_point3(light.position),
                    ..*light
                }),
        );
        let job = Job {
            scene,
            library,
            viewport,
            lights: &self.lights,
        };
        share_out(&job, &mut self.batches);

        let (batches, painters, level) = (&mut self.batches, &mut self.painters, self.level);
        let bands = Mutex::new(frame.pixels.chunks_mut(frame.width * BAND_ROWS).enumerate());
        let claim_band = || bands.lock().ok()?.next();
        let set_up = self.pool.install(|| {
            batches
                .par_iter_mut()
                .with_max_len(1)
                .for_each(|batch| batch.set_up(&job));
            let set_up = began.elapsed();
            painters.par_iter_mut().with_max_len(1).for_each(|painter| {
                painter.work = Work::default();
                while let Some((band, pixels)) = claim_band() {
                    dispatch!(level, simd => painter.paint(simd, &job, batches, band, pixels));
                }
            });
            set_up
        });

        let mean = |stage: fn(&Work) -> Duration| {
            painters
                .iter()
                .map(|painter| stage(&painter.work))
                .sum::<Duration>()
                / painters.len() as u32
        };
        self.stats = Stats {
            total: began.elapsed(),
            stages: [
                ("set-up", set_up),
                ("solid", mean(|work| work.solid)),
                ("blended", mean(|work| work.blended)),
                ("output", mean(|work| work.output)),
            ],
            objects: scene.instances.len(),
            culled: batches.iter().map(|batch| batch.culled).sum(),
            polygons: batches.iter().map(|batch| batch.polygons.len()).sum(),
            sprites: batches.iter().map(|batch| batch.sprites.len()).sum(),
        };
    }
}

/// Gives each batch a run of the scene, in order, with about as many faces as the others.
fn share_out(job: &Job, batches: &mut [Batch]) {
    let Scene {
        instances,
        billboards,
        ..
    } = job.scene;
    // No other thread can help with this, so a long list is only sampled.
    let stride = instances.len() / MAX_INSTANCES_WEIGHED + 1;
    let faces = |index: usize| job.library.meshes[instances[index].mesh].faces.len() + 1;
    let all_faces: usize = (0..instances.len()).step_by(stride).map(faces).sum();
    let count = batches.len();
    let (mut next, mut faces_given) = (0, 0);
    for (index, batch) in batches.iter_mut().enumerate() {
        let first = next;
        while faces_given < all_faces * (index + 1) / count {
            faces_given += faces(next);
            next = (next + stride).min(instances.len());
        }
        batch.instances = first..next;
        batch.billboards = billboards.len() * index / count..billboards.len() * (index + 1) / count;
    }
}
