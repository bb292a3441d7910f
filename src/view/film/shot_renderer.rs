//! Plays a shot again, and draws it as a clip asks.

use anyhow::Result;
use glam::Vec3;

use super::clips::{Clip, FrameTime, TICKS_PER_FRAME};
use super::shot::Shot;
use crate::assets::Assets;
use crate::render::{Frame, Renderer};
use crate::sim::{Playback, TICK_SECONDS, World};
use crate::ui::{Canvas, Pen, color};
use crate::view::hud::{Popups, player_color};
use crate::view::stage::{Dot, Marks, Stage};

/// The match as it is played before the cameras.
pub struct ShotRenderer<'a> {
    shot: &'a Shot,
    playback: Playback,
    /// Stays as it is when the round is over, while the smoke drifts on.
    world: World,
    stage: Stage,
    popups: Popups,
}

impl<'a> ShotRenderer<'a> {
    pub fn new(shot: &'a Shot, assets: &mut Assets, flashes: bool) -> Self {
        let mut stage = Stage::new(assets, shot.start.world());
        stage.flashes = flashes;
        Self {
            shot,
            playback: shot.start.clone(),
            world: shot.start.world().clone(),
            stage,
            popups: Popups::default(),
        }
    }

    pub fn advance_to(&mut self, frame_time: &FrameTime) -> Result<()> {
        let (chapter, mut events) = (self.shot.start.chapter(), Vec::new());
        while (self.world.tick as f64) < frame_time.tick
            && self.playback.step(&mut events)?
            && self.playback.chapter() == chapter
        {
            self.world = self.playback.world().clone();
            self.stage.observe(&self.world, &events);
            self.popups.observe(&self.world, &events);
            events.clear();
        }
        let seconds = TICKS_PER_FRAME * TICK_SECONDS * frame_time.speed;
        self.stage.advance(seconds);
        self.popups.advance(seconds);
        Ok(())
    }

    pub fn draw(
        &mut self,
        clip: &Clip,
        now: &FrameTime,
        renderer: &mut Renderer,
        frame: &mut Frame,
    ) {
        const TICKS_BETWEEN_DOTS: u64 = 2;
        let (shot, world) = (self.shot, &self.world);
        let tint = world.player(shot.shooter).tint();
        let is_shown = |tick: u64| {
            clip.dot_size > 0.0
                && (tick as f64) < now.tick
                && tick.is_multiple_of(TICKS_BETWEEN_DOTS)
        };
        let flown = shot.path.iter().filter(|(tick, _)| is_shown(*tick));
        let dots = flown.map(|&(_, position)| Dot {
            position,
            size: clip.dot_size,
            color: tint.lerp(Vec3::ONE, 0.4),
        });
        let mut marks = Marks::default();
        marks.dots.extend(dots);
        let fraction = (1.0 + now.tick - world.tick as f64).min(1.0) as f32;
        (self.stage).draw(world, fraction, &clip.camera, &marks, renderer, frame);

        let mut canvas = Canvas::new(frame, 0);
        self.popups.draw(&mut canvas, &clip.camera);
        let mut bar = canvas.bounds().bottom(17);
        canvas.tint(bar, color::INK, 0.75);
        bar = bar.inset(7, 0);
        let mark = Pen::new(color::AMBER).right();
        canvas.text(bar.cut_right(70), "BANKSHOT", mark);
        let (badge, color) = (bar.cut_left(13).left(8), player_color(world, shot.shooter));
        canvas.badge(badge.centre(), shot.shooter, color, 1);
        canvas.text(bar, &shot.caption, Pen::new(color::TEXT));
    }
}
