//! The match that bots play behind the main menu.

use anyhow::Result;
use glam::Vec3;

use crate::app::views::Presentation;
use crate::app::{Context, fresh_seed};
use crate::assets::Assets;
use crate::game::Game;
use crate::render::{Camera, Frame};
use crate::sim::{Controller, Mode, Setup, Skill, World};
use crate::view::camera::{CameraMode, Framing};
use crate::view::soundtrack::AimKeys;
use crate::view::stage::Marks;

const ORBIT_RADIANS_PER_SECOND: f32 = 0.045;

pub struct Backdrop {
    game: Game,
    presentation: Presentation,
    pub age_seconds: f32,
}

impl Backdrop {
    pub fn new(context: &mut Context) -> Result<Self> {
        let bots = [
            Skill::Ace,
            Skill::Gunner,
            Skill::Gunner,
            Skill::Rookie,
            Skill::Rookie,
        ];
        let level = context.assets.room(Assets::DEFAULT_ROOM)?.level;
        // With every weapon and half the cover, there is more to see.
        let setup = Setup {
            blocks: Some(level.blocks.count / 2),
            ..Setup::new(Mode::Practice, &bots.map(Controller::Bot), fresh_seed())
        };
        let game = Game::new(World::new(level, context.assets.rules()?, &setup)?);
        let world = game.world();
        let mut presentation = Presentation::new(
            context,
            world,
            game.seats(),
            CameraMode::Free,
            orbit(world, 0.0),
        );
        presentation.is_steerable = false;
        Ok(Self {
            game,
            presentation,
            age_seconds: 0.0,
        })
    }

    pub fn update(&mut self, context: &mut Context, seconds: f32) {
        for _ in 0..self.presentation.ticks_due(seconds) {
            self.game.tick();
            self.presentation
                .observe(context, self.game.world(), self.game.events());
        }
        self.age_seconds += seconds;
        let framing = orbit(self.game.world(), self.age_seconds);
        self.presentation.update(
            context,
            self.game.world(),
            framing,
            AimKeys::default(),
            seconds,
        );
    }

    pub fn is_over(&self) -> bool {
        self.game.world().outcome().is_some()
    }

    pub fn draw(&mut self, context: &mut Context, frame: &mut Frame) {
        let (fraction, marks) = (self.presentation.clock.tick_fraction(), Marks::default());
        self.presentation
            .draw(context, self.game.world(), fraction, &marks, frame);
    }
}

/// Circles the room slowly, above the stacks and within the walls.
fn orbit(world: &World, seconds: f32) -> Framing {
    let size = world.level.size;
    let yaw = 0.9 + seconds * ORBIT_RADIANS_PER_SECOND;
    let radius = 0.43 / (yaw.sin() / size.x).hypot(yaw.cos() / size.z);
    let eye = Vec3::new(yaw.sin() * radius, size.y * 0.68, yaw.cos() * radius);
    let target = Vec3::Y * size.y * 0.22;
    Framing::still(Camera::looking_at(eye, target, Framing::FREE_FOV))
}
