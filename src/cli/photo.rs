//! `bankshot photo`: a picture of a match as it starts, for judging a pack with no window.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use glam::{Vec2, Vec3};

use super::match_options::MatchOptions;
use crate::assets::{self, printable};
use crate::render::{Camera, Frame, QualityLevel, Renderer};
use crate::sim::{Controller, Struck, TICK_SECONDS, World, bearing};
use crate::view::stage::{Stage, overview};

const FOV_Y_RADIANS: f32 = 1.0;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Angle {
    /// From a high corner
    Overview,
    /// From behind the first tank
    Free,
    /// From above the room
    TopDown,
    /// Close to the first tank, from in front
    Tank,
}

#[derive(clap::Args)]
pub struct Options {
    /// The PNG file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = super::parse_size)]
    size: (usize, usize),
    #[arg(long, value_enum, default_value = "overview")]
    camera: Angle,
    /// Look from this place instead
    #[arg(long, value_name = "X,Y,Z", value_parser = parse_point, allow_hyphen_values = true)]
    from: Option<Vec3>,
    /// What --from looks at, and where an effect happens
    #[arg(long, value_name = "X,Y,Z", default_value = "0,0,0", value_parser = parse_point, allow_hyphen_values = true)]
    at: Vec3,
    /// Play this effect, and look at it
    #[arg(long, value_name = "NAME")]
    effect: Option<String>,
    /// How long after the effect's start; several give pictures side by side
    #[arg(
        long,
        value_name = "LIST",
        value_delimiter = ',',
        default_value = "0.15",
        requires = "effect"
    )]
    seconds: Vec<f32>,
    /// Which effects are drawn
    #[arg(long, value_enum, default_value = "high")]
    quality: QualityLevel,
    /// Large pixels in a dithered palette
    #[arg(long)]
    chunky: bool,
    #[command(flatten)]
    game: MatchOptions,
}

pub fn run(options: Options) -> Result<()> {
    const MAX_PICTURES: usize = 16;
    /// Enough for that many at 3840x2160.
    const MAX_STRIP_PIXELS: usize = 135_000_000;
    let times = &options.seconds;
    ensure!(
        times.len() <= MAX_PICTURES
            && times.is_sorted()
            && times.iter().all(|time| (0.0..=60.0).contains(time)),
        "--seconds takes up to {MAX_PICTURES} rising times from 0 to 60"
    );
    let (width, height) = options.size;
    ensure!(
        width * height * times.len() <= MAX_STRIP_PIXELS,
        "{} pictures of {width}x{height} are more than the {} million pixels that a photo may have; \
         give fewer --seconds or a smaller --size",
        times.len(),
        MAX_STRIP_PIXELS / 1_000_000
    );
    let mut assets = options.game.load_assets()?;
    let world = options.game.world(&mut assets, [Controller::Human; 2])?;
    let mut stage = Stage::new(&mut assets, &world);
    if let Some(name) = &options.effect {
        if assets.effect(name).is_none() {
            let known: Vec<_> = assets.effects().into_iter().map(|(name, _)| name).collect();
            let advice = assets::name::advice(name, &known);
            bail!(printable(&format!(
                "effects.toml has no effect `{name}`; {advice}"
            )));
        }
        stage.play(&world, &name.to_lowercase(), options.at, Vec3::Y);
    }
    assets.report_notices()?;

    let camera = options.camera(&world);
    let mut renderer = Renderer::new(0);
    renderer.quality.features = options.quality.features();
    renderer.quality.chunky = options.chunky;
    let (mut frame, mut strip) = (
        Frame::new(width, height),
        Frame::new(width * times.len(), height),
    );
    let mut now = 0.0;
    for (index, &time) in times.iter().enumerate() {
        while now + TICK_SECONDS / 2.0 < time {
            stage.advance(TICK_SECONDS);
            now += TICK_SECONDS;
        }
        stage.draw_still(&world, &camera, &mut renderer, &mut frame);
        for (to, from) in strip
            .pixels
            .chunks_mut(strip.width)
            .zip(frame.pixels.chunks(width))
        {
            to[index * width..][..width].copy_from_slice(from);
        }
    }
    strip.save_png(&options.out)
}

impl Options {
    fn camera(&self, world: &World) -> Camera {
        let (tank, (min, max)) = (&world.tanks[0], world.level.playable_bounds());
        let (size, middle) = (max - min, min.midpoint(max).with_y(0.0));
        let by_tank = |yaw: f32, metres: f32, height: f32| {
            let Vec2 { x, y: z } = bearing(tank.aim.yaw + yaw) * metres;
            let (centre, wanted) = (tank.centre(), tank.position + Vec3::new(x, height, z));
            // The box's own walls are cut away for a camera outside, but a rock or a block is not.
            let cover = (world.cast_ray(centre, wanted))
                .filter(|hit| !matches!(hit.struck, Struck::Room(_)));
            match cover.filter(|_| yaw != 0.0) {
                Some(hit) => centre.lerp(hit.position, 0.9),
                None => wanted,
            }
        };
        let (from, at) = match (self.from, self.camera) {
            (Some(from), _) => (from, self.at),
            (None, Angle::Overview) if self.effect.is_some() => {
                (self.at + Vec3::new(0.0, 4.5, 9.0), self.at + Vec3::Y * 1.5)
            }
            (None, Angle::Overview) => return overview(world),
            (None, Angle::Free) => (by_tank(180.0, 8.0, 5.5), by_tank(0.0, 10.0, 3.0)),
            (None, Angle::Tank) => (by_tank(40.0, 5.5, 3.5), tank.centre()),
            (None, Angle::TopDown) => {
                let height = size.y.max(0.85 * size.z.max(0.6 * size.x)) + 4.0;
                (
                    middle + Vec3::new(0.0, height, 0.5 * height),
                    middle + Vec3::Z * 0.03 * height,
                )
            }
        };
        Camera::looking_at(from, at, FOV_Y_RADIANS)
    }
}

fn parse_point(text: &str) -> Result<Vec3, &'static str> {
    let numbers: Option<Vec<f32>> = text
        .split(',')
        .map(|number| number.trim().parse().ok())
        .collect();
    let point = numbers
        .and_then(|numbers| <[f32; 3]>::try_from(numbers).ok())
        .map(Vec3::from);
    point
        .filter(|point| point.is_finite())
        .ok_or("give three numbers in metres, such as 0,5,-12")
}
