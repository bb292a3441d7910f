//! The cameras keep the action in view. `bench aids` measures how often, over every room.

use glam::{Vec2, Vec3};

use super::*;
use crate::assets::Assets;
use crate::fixtures::{puzzle, world};
use crate::sim::{Action, Aim, Command, Controller, Mode, Phase, Setup, TICK_SECONDS, World};
use crate::view::sight::is_hidden;

const SCREEN: Vec2 = Vec2::new(640.0, 360.0);
const AREA: SafeArea = SafeArea {
    aspect: SCREEN.x / SCREEN.y,
};
/// The part of the screen that the console and the very edges leave.
const CLEAR: (Vec2, Vec2) = (Vec2::new(10.0, 10.0), Vec2::new(630.0, 296.0));

/// One wall is close behind the tank, and one between it and the target.
const TWO_WALLS: &str = "size = [30, 12, 40]\ntank = [0, 8]\ntargets = [[0, -14]]\nwalls = [\n\
    { material = 'brick', position = [0, 6, 13], size = [12, 12, 1] },\n\
    { material = 'brick', position = [-3, 6, -3], size = [24, 12, 1] }]";
/// Through the gap on the right, and off the east wall to behind the second one.
const THROUGH_THE_GAP: Aim = Aim {
    pitch: 20.0,
    yaw: -52.0,
    power: 60.0,
};

/// A match under both cameras at once.
struct Cameras {
    world: World,
    director: Director,
    rigs: [CameraRig; 2],
}

impl Cameras {
    fn new(world: World) -> Self {
        let mut director = Director::default();
        let framing = director.framing(&world, 1.0, AREA);
        let rigs = [CameraMode::Free, CameraMode::TopDown]
            .map(|mode| CameraRig::new(mode, framing, world.level.size));
        Self {
            world,
            director,
            rigs,
        }
    }

    fn of_a_duel() -> Self {
        Self::new(world(Mode::Classic, &[Controller::Human; 2], 1))
    }

    fn tick(&mut self, actions: &[Action]) {
        let (tank, mut events) = (self.world.active_tank, Vec::new());
        let commands = Vec::from_iter(actions.iter().map(|&action| Command { tank, action }));
        self.world.step(&commands, &mut events);
        if self.director.observe(&self.world, &events, AREA) {
            self.rigs.iter_mut().for_each(CameraRig::follow);
        }
        self.steer(Steering::default(), TICK_SECONDS);
    }

    fn steer(&mut self, steering: Steering, seconds: f32) {
        let framing = self.director.framing(&self.world, 1.0, AREA);
        for rig in &mut self.rigs {
            rig.update(&self.world, &framing, steering, seconds);
        }
    }

    fn is_on_screen(&self, point: Vec3) -> bool {
        self.rigs.iter().all(|rig| {
            let at = rig.camera().project(point, SCREEN);
            at.is_some_and(|at| at.cmpge(CLEAR.0).all() && at.cmple(CLEAR.1).all())
        })
    }

    fn eye(&self) -> Vec3 {
        self.rigs[0].camera().position
    }

    fn is_in_room(&self) -> bool {
        let (min, max) = self.world.level.bounds();
        self.eye().clamp(min, max) == self.eye()
    }
}

#[test]
fn in_every_room_the_camera_stays_inside_and_the_shell_on_screen() {
    let mut assets = Assets::base();
    for (seed, room) in (1..).zip(assets.room_names()) {
        let setup = Setup::new(Mode::Tournament, &[Controller::Human; 3], seed);
        let level = assets.room(&room).unwrap().level;
        let mut cameras = Cameras::new(World::new(level, assets.rules().unwrap(), &setup).unwrap());
        for (pitch, yaw, power) in [(30.0, 70.0, 100.0), (80.0, 0.0, 60.0), (5.0, -130.0, 80.0)] {
            cameras.tick(&[Action::Aim(Aim { pitch, yaw, power })]);
            (0..40).for_each(|_| cameras.tick(&[]));
            let shooter = cameras.world.tanks[cameras.world.active_tank].pivot();
            assert!(cameras.is_on_screen(shooter), "{room}");
            cameras.tick(&[Action::Fire]);
            while matches!(cameras.world.phase, Phase::Flying | Phase::Aftermath { .. }) {
                let mut shells = cameras.world.projectiles.iter();
                assert!(shells.all(|it| cameras.is_on_screen(it.position)), "{room}");
                assert!(cameras.is_in_room(), "{room}");
                cameras.tick(&[]);
            }
        }
    }
}

#[test]
fn the_camera_does_not_sit_behind_a_wall_or_face_one() {
    let mut cameras = Cameras::new(puzzle(TWO_WALLS));
    let muzzle = cameras.world.tanks[0].muzzle();
    assert!(!is_hidden(&cameras.world, muzzle, cameras.eye()));
    cameras.tick(&[Action::Aim(THROUGH_THE_GAP)]);
    (0..40).for_each(|_| cameras.tick(&[]));
    cameras.tick(&[Action::Fire]);
    let (mut frames, mut hidden, mut northmost) = (0, 0, 0.0f32);
    while let Some(shell) = cameras.world.projectiles.first() {
        hidden += u32::from(is_hidden(&cameras.world, shell.position, cameras.eye()));
        (frames, northmost) = (frames + 1, northmost.min(shell.position.z));
        cameras.tick(&[]);
    }
    assert!(northmost < -10.0, "{northmost}");
    assert!(hidden * 10 < frames, "{hidden} of {frames}");
}

#[test]
fn a_flown_camera_stays_in_the_room_and_firing_brings_it_back() {
    let mut cameras = Cameras::of_a_duel();
    let away = Steering {
        turn: Vec2::new(1.0, 0.2),
        fly_seconds: 0.5,
        drag: Vec2::ZERO,
    };
    for _ in 0..20 {
        cameras.steer(away, 0.1);
        assert!(cameras.is_in_room());
    }
    assert!(!cameras.is_on_screen(cameras.world.tanks[0].muzzle()));
    cameras.tick(&[Action::Fire]);
    cameras.tick(&[]);
    assert!(cameras.is_on_screen(cameras.world.projectiles[0].position));
}

#[test]
fn the_ear_stays_with_the_shooter_or_hangs_8_metres_over_the_view() {
    let mut cameras = Cameras::new(puzzle(TWO_WALLS));
    cameras.tick(&[Action::Aim(THROUGH_THE_GAP)]);
    cameras.steer(Steering::default(), 10.0);
    let behind_shooter = cameras.eye();
    cameras.tick(&[Action::Fire]);
    let mut farthest = 0.0f32;
    while cameras.world.phase == Phase::Flying {
        cameras.tick(&[]);
        farthest = farthest.max(cameras.eye().distance(behind_shooter));
    }
    let [free, top_down] = &cameras.rigs;
    assert!(farthest > 1.0);
    assert!(free.ear().position().distance(behind_shooter) < 0.01);
    let under_ear = top_down.ear().position() - Vec3::Y * 8.0;
    let at = top_down.camera().project(under_ear, SCREEN).unwrap();
    assert!(at.distance(SCREEN / 2.0) < 0.1);
    assert!(top_down.camera().position.y > cameras.world.level.size.y);
}

#[test]
fn switching_glides_from_one_camera_to_the_other() {
    let mut cameras = Cameras::of_a_duel();
    let goal = cameras.rigs[1].camera().position;
    let way = goal.distance(cameras.eye());
    cameras.rigs[0].switch();
    for _ in 0..60 {
        let before = cameras.eye();
        cameras.tick(&[]);
        assert!(cameras.eye().distance(before) < way / 15.0);
    }
    assert!(cameras.eye().distance(goal) < 0.01);
}
