//! The moment of a replay that is on the screen, in whichever view its mode needs. It keeps its own
//! copy of the world, so the picture stands still while the reel winds.

use std::sync::Arc;

use glam::Vec2;

use crate::app::Context;
use crate::app::clock::Clock;
use crate::app::dungeon_view::DungeonView;
use crate::app::presentation::Presentation;
use crate::app::turn_view::TurnView;
use crate::render::Frame;
use crate::sim::{Event, Playback, World};
use crate::ui::Canvas;
use crate::view::camera::CameraMode;
use crate::view::hud::{Buttons, HudButton};

enum View {
    Turns(Box<TurnView>),
    Dungeon(Box<DungeonView>),
}

pub struct ReplayView {
    view: View,
    world: World,
    chapter: usize,
    buttons: Buttons,
}

impl ReplayView {
    pub fn new(context: &mut Context, playback: &Playback, camera: CameraMode) -> Self {
        let world = playback.world().clone();
        let view = match world.is_real_time() {
            true => View::Dungeon(DungeonView::new(context, &world, CameraMode::TopDown).into()),
            false => View::Turns(TurnView::new(context, &world, camera).into()),
        };
        Self {
            view,
            world,
            chapter: playback.chapter(),
            buttons: Buttons::default(),
        }
    }

    pub fn presentation(&mut self) -> &mut Presentation {
        match &mut self.view {
            View::Turns(view) => &mut view.presentation,
            View::Dungeon(view) => &mut view.presentation,
        }
    }

    pub fn clock(&mut self) -> &mut Clock {
        match &mut self.view {
            View::Turns(view) => &mut view.clock,
            View::Dungeon(view) => &mut view.clock,
        }
    }

    pub fn button_at(&self, pointer: Vec2) -> Option<HudButton> {
        self.buttons.at(pointer)
    }

    pub fn jump_to(&mut self, context: &mut Context, playback: &Playback) {
        let world = playback.world();
        let is_same_place = Arc::ptr_eq(&world.level, &self.world.level)
            && Arc::ptr_eq(&world.rules, &self.world.rules)
            && world.setup == self.world.setup;
        match &mut self.view {
            View::Turns(view) if is_same_place => view.jump_to(context, world),
            View::Dungeon(view) if is_same_place => view.presentation.jump_to(world),
            _ => {
                let camera = self.presentation().rig.mode;
                *self = Self::new(context, playback, camera);
                self.presentation().rig.cut_to(camera);
            }
        }
        (self.world, self.chapter) = (world.clone(), playback.chapter());
    }

    /// After each tick.
    pub fn observe(&mut self, context: &mut Context, playback: &Playback, events: &[Event]) {
        if playback.chapter() != self.chapter {
            self.jump_to(context, playback);
        }
        self.world = playback.world().clone();
        match &mut self.view {
            View::Turns(view) => view.observe(context, &self.world, events),
            View::Dungeon(view) => view.observe(context, &self.world, events),
        }
    }

    pub fn update(&mut self, context: &mut Context, seconds: f32) {
        match &mut self.view {
            View::Turns(view) => view.update(context, &self.world, seconds),
            View::Dungeon(view) => view.update(context, &self.world, seconds),
        }
    }

    pub fn draw_picture(&mut self, context: &mut Context, frame: &mut Frame) {
        match &mut self.view {
            View::Turns(view) => view.draw_picture(context, &self.world, frame),
            View::Dungeon(view) => view.draw_picture(context, &self.world, frame),
        }
    }

    pub fn draw_hud(&mut self, context: &mut Context, canvas: &mut Canvas) {
        match &self.view {
            View::Turns(view) => self.buttons = view.draw_hud(context, &self.world, canvas, ""),
            View::Dungeon(view) => view.draw_hud(context, &self.world, canvas, "", None),
        }
    }
}
