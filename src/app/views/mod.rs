//! All that is seen and heard of a world, whoever plays it. Turn-based modes and the dungeon each
//! have a view, behind one interface, so that a screen which only shows a world need not ask which.

mod clock;
mod dungeon;
mod presentation;
mod turns;

pub use clock::Clock;
pub use dungeon::DungeonView;
pub use presentation::Presentation;
pub use turns::{TurnView, key_caps};

use super::Context;
use crate::game::Seats;
use crate::render::Frame;
use crate::sim::{Event, World};
use crate::ui::Canvas;
use crate::view::hud::Buttons;

pub trait GameView {
    /// The stage, the cameras and the clock.
    fn presentation(&mut self) -> &mut Presentation;

    /// For another moment in the same room.
    fn jump_to(&mut self, context: &Context, world: &World);

    /// After each tick.
    fn observe(&mut self, context: &mut Context, world: &World, events: &[Event]);

    /// Once a frame, after its ticks.
    fn update(&mut self, context: &mut Context, world: &World, seconds: f32);

    fn draw_picture(&mut self, context: &mut Context, world: &World, frame: &mut Frame);

    /// Gives the places of the buttons that it drew.
    fn draw_hud(
        &self,
        context: &mut Context,
        world: &World,
        canvas: &mut Canvas,
        hint: &str,
    ) -> Buttons;

    /// Where the HUD leaves room for a screen's own controls.
    fn free_edge(&self) -> Edge;

    /// How far the match has come, such as `Turn 3/12` or `Floor 2`.
    fn progress(&self, world: &World, last_turn: u32) -> String;
}

#[derive(Clone, Copy)]
pub enum Edge {
    Top,
    Bottom,
}

/// The view that suits a world, from its usual camera.
pub fn open(context: &mut Context, world: &World, seats: &Seats) -> Box<dyn GameView> {
    match world.is_real_time() {
        true => Box::new(DungeonView::new(context, world, seats, DungeonView::CAMERA)),
        false => Box::new(TurnView::new(context, world, seats)),
    }
}
