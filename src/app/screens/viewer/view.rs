//! The moment of a replay that is on the screen. It keeps its own copy of the world, so the picture
//! stands still during a seek.

use std::sync::Arc;

use glam::Vec2;

use crate::app::Context;
use crate::app::views::{self, GameView, Presentation};
use crate::game::Seats;
use crate::render::Frame;
use crate::sim::{Event, Playback, World};
use crate::ui::Canvas;
use crate::view::hud::{Buttons, HudButton};

pub struct ReplayView {
    view: Box<dyn GameView>,
    world: World,
    chapter: usize,
    buttons: Buttons,
}

impl ReplayView {
    pub fn new(context: &mut Context, playback: &Playback) -> Self {
        let world = playback.world().clone();
        Self {
            view: views::open(context, &world, &Seats::watching(&world)),
            world,
            chapter: playback.chapter(),
            buttons: Buttons::default(),
        }
    }

    pub fn game_view(&self) -> &dyn GameView {
        &*self.view
    }

    pub fn presentation(&mut self) -> &mut Presentation {
        self.view.presentation()
    }

    pub fn button_at(&self, pointer: Vec2) -> Option<HudButton> {
        self.buttons.at(pointer)
    }

    pub fn jump_to(&mut self, context: &mut Context, playback: &Playback) {
        let world = playback.world();
        let is_same_place = Arc::ptr_eq(&world.level, &self.world.level)
            && Arc::ptr_eq(&world.rules, &self.world.rules)
            && world.setup == self.world.setup;
        if is_same_place {
            self.view.jump_to(context, world);
        } else {
            let camera = self.presentation().rig.mode;
            *self = Self::new(context, playback);
            self.presentation().rig.cut_to(camera);
        }
        (self.world, self.chapter) = (world.clone(), playback.chapter());
    }

    /// After each tick.
    pub fn observe(&mut self, context: &mut Context, playback: &Playback, events: &[Event]) {
        if playback.chapter() != self.chapter {
            self.jump_to(context, playback);
        }
        self.world = playback.world().clone();
        self.view.observe(context, &self.world, events);
    }

    pub fn update(&mut self, context: &mut Context, seconds: f32) {
        self.view.update(context, &self.world, seconds);
    }

    pub fn draw_picture(&mut self, context: &mut Context, frame: &mut Frame) {
        self.view.draw_picture(context, &self.world, frame);
    }

    pub fn draw_hud(&mut self, context: &mut Context, canvas: &mut Canvas) {
        self.buttons = self.view.draw_hud(context, &self.world, canvas, "");
    }
}
