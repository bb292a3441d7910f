//! Owns the threads and the memory, and makes a frame of a scene's views.

use std::time::Instant;

use fearless_simd::Level;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::camera::Camera;
use super::enlarge::{dither, enlarge};
use super::frame::Frame;
use super::geometry::Viewport;
use super::job::Job;
use super::library::Library;
use super::mirror::MirrorView;
use super::quality::{Features, Filter, Quality, QualityLevel};
use super::scene::Scene;
use super::stats::Stats;
use super::view::ViewPainter;

/// Chunky pixels are sized so that about this many rows fill the screen.
const CHUNKY_ROWS: f32 = 340.0;

pub struct Renderer {
    pub quality: Quality,
    pub(super) level: Level,
    pool: ThreadPool,
    painter: ViewPainter,
    mirror: MirrorView,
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
        Self {
            quality: Quality {
                scale: 1.0,
                chunky: false,
                features: QualityLevel::default().features(),
            },
            level: Level::new(),
            painter: ViewPainter::new(pool.current_num_threads()),
            pool,
            mirror: MirrorView::default(),
            small_frame: Frame::default(),
            stats: Stats::default(),
        }
    }

    /// Does without AVX-512, to measure what most players' processors would do.
    pub fn limit_to_avx2(&mut self) {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = self.level.as_avx2() {
            self.level = Level::Avx2(avx2);
        }
    }

    pub fn stats(&self) -> Stats {
        self.stats
    }

    pub fn draw(&mut self, scene: &Scene, library: &Library, camera: &Camera, frame: &mut Frame) {
        if frame.pixels.is_empty() {
            return;
        }
        let began = Instant::now();
        let Quality {
            scale,
            chunky,
            mut features,
        } = self.quality;
        let mut zoom = scale.clamp(0.25, 1.0).recip();
        if chunky {
            zoom = (frame.height as f32 / CHUNKY_ROWS).round().max(2.0);
            // Hard texels and hard edges are the point of chunky pixels.
            features = Features {
                filter: Filter::Nearest,
                smooth_edges: false,
                ..features
            };
        }
        let shrunk = |side: usize| (side as f32 / zoom).ceil() as usize;
        let (width, height) = (shrunk(frame.width), shrunk(frame.height));
        let (level, painter, small) = (self.level, &mut self.painter, &mut self.small_frame);
        self.stats = self.pool.install(|| {
            let mut job = Job::new(
                scene,
                library,
                Viewport::new(camera, width, height),
                features,
            );
            let mirror_began = Instant::now();
            job.reflection = self.mirror.draw(level, &job, camera, painter);
            let mirror_time = mirror_began.elapsed();
            let mut stats;
            if zoom == 1.0 {
                stats = painter.draw(level, &job, frame);
            } else {
                small.resize(width, height);
                stats = painter.draw(level, &job, small);
                let drawn = Instant::now();
                if chunky {
                    dither(small);
                }
                enlarge(small, zoom, frame);
                stats.output += drawn.elapsed();
            }
            stats.mirror = mirror_time;
            stats
        });
        self.stats.total = began.elapsed();
    }
}
