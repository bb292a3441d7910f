//! Times whole frames of a battle among eight bots, with everything on.

use std::time::Instant;

use anyhow::Result;
use glam::{Quat, Vec3};

use super::{Options, Timings, worlds};
use crate::app;
use crate::assets::Assets;
use crate::game::Game;
use crate::render::{Camera, Frame};
use crate::sim::{TICK_SECONDS, TICKS_PER_SECOND, World};
use crate::ui::Canvas;
use crate::view::aiming::AimingAids;
use crate::view::hud::{FloorPlan, Hud};
use crate::view::stage::Stage;

/// Played but not drawn, so that the timed frames have scorches, wrecks and smoke in them.
const OPENING_SECONDS: u32 = 45;

/// From behind the shooter, then from above, then from within a blast.
const FRAMES_IN_A_SHOT: usize = 240;
const SHOTS: usize = 3;

const FRAMES_BETWEEN_PICTURES: usize = 20;
const FOV_Y_RADIANS: f32 = 1.05;

/// The camera flies through a blast here, which no block can hide.
const BLAST: Vec3 = Vec3::new(0.0, 7.0, 10.0);

struct BotMatch {
    game: Game,
    stage: Stage,
}

impl BotMatch {
    fn new(assets: &mut Assets, world: World) -> Self {
        Self {
            stage: Stage::new(assets, &world),
            game: Game::new(world),
        }
    }

    fn tick(&mut self) {
        self.game.tick();
        self.stage.observe(self.game.world(), self.game.events());
        self.stage.advance(TICK_SECONDS);
    }
}

pub fn run(options: &Options) -> Result<()> {
    let mut assets = Assets::base();
    let start = worlds::battle(&mut assets)?;
    let mut renderer = options.renderer();
    let mut frame = Frame::new(options.size.0, options.size.1);
    let floor_plan = FloorPlan::new(&start);
    let mut timings = Timings::default();
    for round in 0..options.rounds {
        let mut battle = BotMatch::new(&mut assets, start.clone());
        (0..OPENING_SECONDS * TICKS_PER_SECOND).for_each(|_| battle.tick());
        battle.stage.jump_to(battle.game.world());
        for index in 0..SHOTS * FRAMES_IN_A_SHOT {
            battle.tick();
            if index == 2 * FRAMES_IN_A_SHOT {
                battle
                    .stage
                    .play(battle.game.world(), "tank_explosion", BLAST, Vec3::Y);
            }
            let camera = camera_at(index, battle.game.world());
            let began = Instant::now();
            battle
                .stage
                .draw_still(battle.game.world(), &camera, &mut renderer, &mut frame);
            let drawn = began.elapsed();
            draw_hud(
                &mut frame,
                &mut assets,
                battle.game.world(),
                &floor_plan,
                &camera,
            );
            let (total, stats) = (began.elapsed(), renderer.stats());
            let stages = [("scene and light", drawn - stats.total)]
                .into_iter()
                .chain(stats.stages());
            timings.record(index, total, stages.chain([("HUD", total - drawn)]));
            if round == 0 && index % FRAMES_BETWEEN_PICTURES == 0 {
                options.keep(&frame, index / FRAMES_BETWEEN_PICTURES)?;
            }
        }
    }
    timings.print()
}

fn camera_at(frame: usize, world: &World) -> Camera {
    let share = (frame % FRAMES_IN_A_SHOT) as f32 / FRAMES_IN_A_SHOT as f32;
    let shooter = &world.tanks[world.active_tank];
    let (from, to) = match frame / FRAMES_IN_A_SHOT {
        0 => {
            let behind =
                Quat::from_rotation_y(shooter.aim.yaw.to_radians()) * Vec3::new(0.0, 5.0, 7.0);
            let (min, max) = world.level.bounds();
            let target = world
                .projectiles
                .first()
                .map_or(shooter.muzzle(), |shell| shell.position);
            (
                (shooter.position + behind).clamp(min + 1.0, max - 1.0),
                target,
            )
        }
        1 => {
            let below = Vec3::X * (16.0 * share - 8.0);
            (below + Vec3::new(0.0, 24.0, 9.0), below)
        }
        // From the edge of the fireball to its middle, rising with the smoke.
        _ => (
            BLAST + Vec3::new(5.0 - 5.0 * share, 3.0 * share, 0.5),
            BLAST + Vec3::new(-5.0, 1.5, 0.0),
        ),
    };
    Camera::looking_at(from, to, FOV_Y_RADIANS)
}

/// The whole HUD as a player sees it while aiming, for a frame that has no player.
fn draw_hud(
    frame: &mut Frame,
    assets: &mut Assets,
    world: &World,
    floor_plan: &FloorPlan,
    camera: &Camera,
) {
    let hud = Hud {
        speech: &Default::default(),
        world,
        tick_fraction: 1.0,
        camera,
        keys: &app::default_key_caps(),
        is_in_control: true,
        viewer: world.active_tank,
        aids: &AimingAids::default(),
        floor_plan,
        shows_map: true,
        shows_picker: false,
        offers_retry: false,
        pointer: glam::Vec2::ZERO,
        hint: "",
    };
    hud.draw(&mut Canvas::new(frame, 0), assets);
}
