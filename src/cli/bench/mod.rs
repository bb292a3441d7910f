//! `bankshot bench`: every figure in docs/performance.md comes from here.

mod aids;
mod battle;
mod blocks;
mod daily;
mod drag;
mod dungeon;
mod fights;
mod mixer;
mod packs;
mod play;
mod rollback;
mod rooms;
mod scene;
mod stars;
mod startup;
mod timings;
mod window;
pub mod worlds;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::value_parser;
use timings::{Timings, milliseconds};

use crate::render::{Features, Filter, Frame, QualityLevel, Renderer};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Subject {
    /// Frames of a built-in battle with everything on
    Battle,
    /// Frames of a real match in a window, with the simulation and eight thinking bots
    Match,
    /// Frames of a real dungeon in a window, in the most crowded fight that two aces meet
    Fight,
    /// Frames of a real dungeon in a window, with 300 enemies round the tank
    Crowd,
    /// The same crowd shared between two tanks, which are so far apart that the view is split
    Split,
    /// The editor's frames while a wall is dragged round the largest room
    Drag,
    /// How long each bundled room takes to be ready
    Rooms,
    /// 64 voices with reverb, as a share of one core
    Mixer,
    /// A second of the dungeon, with 75 to 1,200 enemies and 500 to 8,000 bullets
    Dungeon,
    /// A guest's prediction in a frame of a network dungeon
    Rollback,
    /// How soon after launch the menu is drawn
    Startup,
    /// Showing a finished frame in a window
    Window,
    /// Placing, simulating and drawing 200, 2,000 and 20,000 blocks
    Blocks,
    /// Stacking 30, 300 and 3,000 packs
    Packs,
    /// Recording a puzzle's stars beside those of 260, 2,600 and 26,000 others
    Stars,
    /// Making and proving 365 daily shots
    Daily,
    /// How well the aiming aids and the cameras serve a learner
    Aids,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum SceneFilter {
    /// The nearest texel of the nearest mip
    Nearest,
    /// Plain bilinear filtering from the nearest mip
    Bilinear,
    /// The game's own: sharpened and anisotropic, with smooth edges
    Best,
}

#[derive(clap::Args)]
pub struct Options {
    #[arg(value_enum, default_value = "battle", conflicts_with = "scene")]
    subject: Subject,
    /// Draw this scene file instead of the built-in battle
    #[arg(long, value_name = "FILE")]
    scene: Option<PathBuf>,
    #[arg(long, value_name = "WxH", default_value = "1920x1080", value_parser = super::parse_size)]
    size: (usize, usize),
    /// How many threads draw [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Which effects are drawn [default: high, or none for a scene file]
    #[arg(long, value_enum)]
    quality: Option<QualityLevel>,
    /// How a scene file's textures are filtered [default: nearest]
    #[arg(long, value_enum, requires = "scene", conflicts_with = "quality")]
    filter: Option<SceneFilter>,
    /// Do without AVX-512, as most processors must
    #[arg(long)]
    no_avx512: bool,
    /// How often each thing is timed; its best time counts
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u32).range(1..))]
    rounds: u32,
    /// Write the frames to this folder, as 0.png, 1.png and so on
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Chooses the matches and the shots of `aids`, and the year of `daily`
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

pub fn run(options: Options) -> Result<()> {
    match (&options.scene, options.subject) {
        (Some(path), _) => scene::run(path, &options),
        (None, Subject::Battle) => battle::run(&options),
        (None, Subject::Match) => play::run_match(&options),
        (None, Subject::Fight) => play::run_fight(&options),
        (None, Subject::Crowd) => play::run_crowd(&options, 1),
        (None, Subject::Split) => play::run_crowd(&options, 2),
        (None, Subject::Drag) => drag::run(&options),
        (None, Subject::Rooms) => rooms::run(&options),
        (None, Subject::Mixer) => mixer::run(options.rounds),
        (None, Subject::Dungeon) => dungeon::run(&options),
        (None, Subject::Rollback) => rollback::run(&options),
        (None, Subject::Stars) => stars::run(&options),
        (None, Subject::Startup) => startup::run(),
        (None, Subject::Window) => window::run(&options),
        (None, Subject::Packs) => packs::run(&options),
        (None, Subject::Blocks) => blocks::run(&options),
        (None, Subject::Daily) => daily::run(&options),
        (None, Subject::Aids) => aids::run(options.seed),
    }
}

impl Options {
    fn renderer(&self) -> Renderer {
        let mut renderer = Renderer::new(self.threads.map_or(0, usize::from));
        if self.no_avx512 {
            renderer.limit_to_avx2();
        }
        let plain = Features::default();
        renderer.quality.features = match (self.quality, self.filter) {
            (Some(level), _) => level.features(),
            (None, None) if self.scene.is_none() => QualityLevel::High.features(),
            (None, None | Some(SceneFilter::Nearest)) => plain,
            (None, Some(SceneFilter::Bilinear)) => Features {
                filter: Filter::Bilinear,
                ..plain
            },
            (None, Some(SceneFilter::Best)) => Features {
                soft_particles: false,
                bloom: false,
                ..QualityLevel::Medium.features()
            },
        };
        renderer
    }

    /// The last result of some work, and its best time in milliseconds.
    fn best_of<T>(&self, mut work: impl FnMut() -> Result<T>) -> Result<(T, f64)> {
        let (mut best, mut rounds_left) = (Duration::MAX, self.rounds);
        loop {
            let began = Instant::now();
            let result = work()?;
            best = best.min(began.elapsed());
            rounds_left -= 1;
            if rounds_left == 0 {
                return Ok((result, milliseconds(best)));
            }
        }
    }

    /// The best time of each step of some work, which takes the same steps in every round.
    fn best_of_each(&self, mut work: impl FnMut() -> Vec<Duration>) -> Vec<Duration> {
        let mut best = work();
        for _ in 1..self.rounds {
            for (best, time) in best.iter_mut().zip(work()) {
                *best = time.min(*best);
            }
        }
        best
    }

    fn keep(&self, frame: &Frame, index: usize) -> Result<()> {
        let Some(folder) = &self.out else {
            return Ok(());
        };

        frame.save_png(&folder.join(format!("{index}.png")))
    }
}
