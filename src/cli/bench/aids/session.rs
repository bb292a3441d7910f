//! One match, played by learners through the aids and watched by both cameras at 60 frames a second.

use glam::{Vec2, Vec3};

use super::{Tally, learner};
use crate::game::Game;
use crate::render::Camera;
use crate::sim::{Action, Aim, BlockKey, Command, Phase, SimRng, Struck, TICK_SECONDS, World};
use crate::ui::Rect;
use crate::view::aiming::{AimingAids, ArcLength};
use crate::view::camera::{CameraMode, CameraRig, Director, SafeArea, Steering};
use crate::view::sight::obstacles;

/// The HUD's layout in a 1280x720 window.
const SCREEN: Vec2 = Vec2::new(640.0, 360.0);
const SAFE_AREA: SafeArea = SafeArea {
    aspect: SCREEN.x / SCREEN.y,
};
/// A turn is judged when the player has had this long to look up.
const GLANCE_TICKS: u32 = 30;
/// The time from setting the aim to firing.
const AIMING_TICKS: u32 = 30;

pub struct Session {
    game: Game,
    aids: AimingAids,
    director: Director,
    rigs: [CameraRig; 2],
    /// For each tank, by how many metres its last shot missed, if it did.
    misses: Vec<Option<f32>>,
}

impl Session {
    pub fn new(world: World) -> Self {
        let mut director = Director::default();
        let framing = director.framing(&world, 1.0, SAFE_AREA);
        Self {
            aids: AimingAids::default(),
            director,
            rigs: [CameraMode::Free, CameraMode::TopDown]
                .map(|mode| CameraRig::new(mode, framing, world.level.size)),
            misses: vec![None; world.tanks.len()],
            game: Game::new(world),
        }
    }

    pub fn play(mut self, shots: u32, rng: &mut SimRng, tally: &mut Tally) {
        for _ in 0..shots {
            if self.game.world().phase != Phase::Aiming {
                return;
            }
            (0..GLANCE_TICKS).for_each(|_| self.tick(&[]));
            self.judge_view_of_aim(tally);
            let advised = self.judge_advice(tally);
            let (weapon, aim) = learner::choose(self.game.world(), advised, rng);
            self.tick(&[Action::Select(weapon), Action::Aim(aim)]);
            (0..AIMING_TICKS).for_each(|_| self.tick(&[]));
            self.fire(aim, tally);
        }
    }

    fn tick(&mut self, actions: &[Action]) {
        let tank = self.game.world().active_tank;
        for &action in actions {
            self.game.submit(Command { tank, action });
        }
        self.game.tick();
        let (world, events) = (self.game.world(), self.game.events());
        self.aids.observe(world, events);
        self.aids
            .update(world, Some(ArcLength::Short), TICK_SECONDS);
        self.director.observe(world, events, SAFE_AREA);
        let framing = self.director.framing(world, 1.0, SAFE_AREA);
        for rig in &mut self.rigs {
            rig.update(world, &framing, Steering::default(), TICK_SECONDS);
        }
    }

    fn judge_view_of_aim(&self, tally: &mut Tally) {
        let world = self.game.world();
        let tank = &world.tanks[world.active_tank];
        for (rig, share) in self.rigs.iter().zip(&mut tally.aim_in_view) {
            let camera = rig.camera();
            let arc = (self.aids.forecast.arcs.iter()).flat_map(|arc| arc.points.iter().copied());
            let mut points = arc.chain([tank.pivot(), tank.muzzle()]);
            let faded = self.aids.marks(world, &camera).faded;
            share.count(points.all(|point| is_in_view(world, &camera, point, &faded)));
        }
    }

    /// Returns the aim that the advice asks for, if there is any.
    fn judge_advice(&self, tally: &mut Tally) -> Option<Aim> {
        let (world, shooter) = (self.game.world(), self.game.world().active_tank);
        let tank = &world.tanks[shooter];
        if tank.shots_fired == 0 {
            let opening = learner::measure(world, tank.aim);
            tally.opening_self_hits.count(opening.hurts_shooter);
        }
        let missed_by = self.misses[shooter]?;
        let advised = self.aids.advice().map(|advice| advice.applied_to(tank.aim));
        tally.advice_given.count(advised.is_some());
        let next = learner::measure(world, advised?);
        tally.advice_helps.count(next.miss_metres < missed_by);
        advised
    }

    fn fire(&mut self, aim: Aim, tally: &mut Tally) {
        let miss = learner::measure(self.game.world(), aim).miss_metres;
        self.misses[self.game.world().active_tank] = (miss > 0.0).then_some(miss);
        tally.shots += 1;
        self.tick(&[Action::Fire]);
        while matches!(
            self.game.world().phase,
            Phase::Flying | Phase::Aftermath { .. }
        ) {
            self.judge_view_of_shells(tally);
            self.tick(&[]);
        }
    }

    /// A frame with several shells counts for the share of them that it shows.
    fn judge_view_of_shells(&self, tally: &mut Tally) {
        let shells = &self.game.world().projectiles;
        if shells.is_empty() {
            return;
        }
        for (rig, share) in self.rigs.iter().zip(&mut tally.shell_in_view) {
            let camera = rig.camera();
            let seen = (shells.iter())
                .filter(|shell| is_in_view(self.game.world(), &camera, shell.position, &[]))
                .count();
            share.count(seen as f64 / shells.len() as f64);
        }
    }
}

/// On the screen, under none of the HUD's large panels, and behind nothing but `faded` blocks.
fn is_in_view(world: &World, camera: &Camera, point: Vec3, faded: &[BlockKey]) -> bool {
    let screen = Rect::new(0, 0, SCREEN.x as i32, SCREEN.y as i32);
    let (console, roster, map) = (
        screen.bottom(62),
        screen.top(70).left(140),
        screen.top(90).right(110),
    );
    let is_uncovered =
        |at| screen.contains(at) && [console, roster, map].iter().all(|it| !it.contains(at));
    camera.project(point, SCREEN).is_some_and(is_uncovered)
        && obstacles(world, point, camera.position)
            .all(|hit| matches!(hit.struck, Struck::Block(key) if faded.contains(&key)))
}
