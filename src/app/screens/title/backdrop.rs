//! The match that bots play behind the menus.

use anyhow::Result;
use glam::Vec3;

use crate::app::views::Presentation;
use crate::app::{Context, fresh_seed};
use crate::assets::Assets;
use crate::game::Game;
use crate::render::{Camera, Frame};
use crate::sim::{Controller, Mode, Setup, Skill, World};
use crate::ui::color;
use crate::view::camera::{CameraMode, Framing};
use crate::view::soundtrack::AimKeys;
use crate::view::stage::Marks;

const ORBIT_RADIANS_PER_SECOND: f32 = 0.045;

#[derive(Default)]
pub struct Backdrop {
    shown: Option<Result<BotMatch>>,
    /// A frame is drawn before the match is made, so that the menu is up at once.
    has_been_drawn: bool,
}

impl Backdrop {
    pub fn update(&mut self, context: &mut Context, seconds: f32) {
        context.soundtrack.set_title_music(true);
        match &mut self.shown {
            Some(Ok(shown)) if !shown.is_over() => shown.update(context, seconds),
            // With a broken room, Play says what is wrong.
            Some(Err(_)) => {}
            _ if self.has_been_drawn => self.shown = Some(BotMatch::new(context)),
            _ => {}
        }
    }

    pub fn draw(&mut self, context: &mut Context, frame: &mut Frame) {
        self.has_been_drawn = true;
        match &mut self.shown {
            Some(Ok(shown)) => shown.draw(context, frame),
            _ => frame.pixels.fill(color::INK),
        }
    }

    /// Of the match that is showing.
    pub fn age_seconds(&self) -> Option<f32> {
        Some(self.shown.as_ref()?.as_ref().ok()?.age_seconds)
    }
}

struct BotMatch {
    game: Game,
    presentation: Presentation,
    age_seconds: f32,
}

impl BotMatch {
    fn new(context: &mut Context) -> Result<Self> {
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

    fn update(&mut self, context: &mut Context, seconds: f32) {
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

    fn is_over(&self) -> bool {
        self.game.world().outcome().is_some()
    }

    fn draw(&mut self, context: &mut Context, frame: &mut Frame) {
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
