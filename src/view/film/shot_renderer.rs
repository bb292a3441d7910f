//! Plays a shot again, and draws it as a clip asks.

use anyhow::Result;
use glam::Vec3;

use super::clips::{Clip, FrameTime, TICKS_PER_FRAME};
use super::shot::{Content, FilmedShot};
use crate::assets::Assets;
use crate::render::{Frame, Renderer};
use crate::sim::{Playback, TICK_SECONDS, World};
use crate::ui::{Canvas, Pen, color};
use crate::view::feats::FeatTracker;
use crate::view::hud::{Popups, player_color};
use crate::view::stage::{Dot, Marks, Stage};

/// The match as it is played before the cameras.
pub struct ShotRenderer<'a> {
    shot: &'a FilmedShot,
    playback: Playback,
    /// Stays as it is when the round is over, while the smoke drifts on.
    world: World,
    stage: Stage,
    popups: Popups,
    feats: FeatTracker,
}

impl<'a> ShotRenderer<'a> {
    pub fn new(shot: &'a FilmedShot, assets: &mut Assets, flashes: bool) -> Self {
        let mut stage = Stage::new(assets, shot.start.world());
        stage.flashes = flashes;
        Self {
            shot,
            playback: shot.start.clone(),
            world: shot.start.world().clone(),
            stage,
            popups: Popups::default(),
            feats: FeatTracker::default(),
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
            for highlight in self.feats.observe(&self.world, &events) {
                self.popups.highlight(&self.world, &highlight);
            }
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
        const TICKS_BETWEEN_DOTS: u32 = 2;
        let (shot, world) = (self.shot, &self.world);
        let (mut marks, mut shooter) = (Marks::default(), 0);
        if let Content::Turn { at_firing, flight } = &shot.content {
            shooter = flight.shooter;
            let is_shown = |tick: u32| {
                clip.dot_size > 0.0
                    && at_firing.tick as f64 + f64::from(tick) < now.tick
                    && tick.is_multiple_of(TICKS_BETWEEN_DOTS)
            };
            let flown = flight.points().filter(|(tick, _)| is_shown(*tick));
            marks.dots.extend(flown.map(|(_, position)| Dot {
                position,
                size: clip.dot_size,
                color: world.player(shooter).tint().lerp(Vec3::ONE, 0.4),
            }));
        }
        let fraction = (1.0 + now.tick - world.tick as f64).min(1.0) as f32;
        (self.stage).draw(world, fraction, &clip.camera, &marks, renderer, frame);

        let mut canvas = Canvas::new(frame, 0);
        self.popups
            .draw(&mut canvas, &clip.camera, self.stage.flashes);
        let mut bar = canvas.bounds().bottom(17);
        canvas.tint(bar, color::INK, 0.75);
        bar = bar.inset(7, 0);
        let mark = Pen::new(color::AMBER).right();
        canvas.text(bar.cut_right(70), "BANKSHOT", mark);
        let (badge, color) = (bar.cut_left(13).left(8), player_color(world, shooter));
        canvas.badge(badge.centre(), shooter, color, 1);
        canvas.text(bar, &shot.caption, Pen::new(color::TEXT));
    }
}
