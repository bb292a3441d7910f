//! The cameras keep the action in view.

use super::*;
use crate::assets::Assets;
use crate::sim::{
    Action, Aim, Command, Controller, Event, Mode, Phase, Setup, SimRng, TICK_SECONDS, World,
};
use crate::view::cutaway::is_cut_away;

const SCREEN: Vec2 = Vec2::new(640.0, 360.0);
/// The part of it that the console and the very edges leave.
const CLEAR: (Vec2, Vec2) = (Vec2::new(10.0, 10.0), Vec2::new(630.0, 296.0));

/// A match under both cameras at once.
struct Cameras {
    world: World,
    director: Director,
    rigs: [CameraRig; 2],
}

impl Cameras {
    fn new(assets: &mut Assets, room: &str, seed: u64) -> Self {
        let setup = Setup::new(Mode::Tournament, &[Controller::Human; 3], seed);
        let level = assets.room(room).unwrap().level;
        let world = World::new(level, assets.rules().unwrap(), &setup).unwrap();
        let director = Director::default();
        // The cameras start on another tank, as they do after another player's turn.
        let mut before = world.clone();
        before.active_tank = 1;
        let framing = director.framing(&before, 1.0, SCREEN.x / SCREEN.y);
        let rigs = [CameraMode::Free, CameraMode::TopDown]
            .map(|mode| CameraRig::new(mode, framing, world.level.size));
        Self {
            world,
            director,
            rigs,
        }
    }

    fn tick(&mut self, actions: &[Action]) -> Vec<Event> {
        let command = |&action| Command { tank: 0, action };
        let mut events = Vec::new();
        self.world
            .step(&Vec::from_iter(actions.iter().map(command)), &mut events);
        self.director.observe(&self.world, &events);
        self.film(TICK_SECONDS);
        events
    }

    fn film(&mut self, seconds: f32) {
        let framing = self.director.framing(&self.world, 1.0, SCREEN.x / SCREEN.y);
        for rig in &mut self.rigs {
            rig.update(&framing, Steering::default(), seconds);
        }
    }

    fn assert_in_view(&self, point: Vec3, what: &str) {
        for rig in &self.rigs {
            let at = rig.camera().project(point, SCREEN);
            let is_clear = at.is_some_and(|at| at.cmpge(CLEAR.0).all() && at.cmple(CLEAR.1).all());
            let (room, seed) = (&self.world.level.name, self.world.setup.seed);
            assert!(
                is_clear,
                "{room}, seed {seed}, {:?}: {what} is at {at:?}",
                rig.mode
            );
        }
    }

    fn is_hidden_from_free_camera(&self, point: Vec3) -> bool {
        let eye = self.rigs[0].camera().position;
        let hit = self.world.cast_ray(point.move_towards(eye, 1.0), eye);
        hit.is_some_and(|hit| !is_cut_away(&hit, &self.world.level, eye))
    }
}

#[test]
fn in_1000_seeds_the_shooter_and_then_the_impact_are_in_view() {
    const SEEDS: u64 = 1000;
    let mut assets = Assets::base();
    let rooms = assets.room_names();
    let (mut hidden_shooters, mut hidden_impacts) = (0, 0);
    for seed in 0..SEEDS {
        // Most are in the default room, and the last go through all the others.
        let other = rooms.get((SEEDS - 1 - seed) as usize / 15);
        let mut cameras = Cameras::new(
            &mut assets,
            other.map_or(Assets::DEFAULT_ROOM, String::as_str),
            seed,
        );
        let mut rng = SimRng::new(seed);
        cameras.tick(&[Action::Aim(Aim {
            pitch: rng.between(-15.0, 90.0),
            yaw: rng.between(-180.0, 180.0),
            power: rng.between(1.0, 100.0),
        })]);
        (0..15).for_each(|_| cameras.film(0.1));
        let shooter = cameras.world.tanks[0].pivot();
        cameras.assert_in_view(shooter, "the shooter");
        hidden_shooters += u64::from(cameras.is_hidden_from_free_camera(shooter));

        let mut events = cameras.tick(&[Action::Fire]);
        let impact = loop {
            match events.pop() {
                Some(Event::ProjectileEnded { position, .. }) => break position,
                Some(_) => {}
                None => events = cameras.tick(&[]),
            }
        };
        cameras.assert_in_view(impact, "the impact");
        hidden_impacts += u64::from(cameras.is_hidden_from_free_camera(impact));
    }
    // Some places, such as one under a ledge, can be seen from no vantage.
    let hidden = (hidden_shooters, hidden_impacts);
    assert!(
        hidden.0.max(hidden.1) <= SEEDS / 20,
        "hidden by cover: {hidden:?}"
    );
}

#[test]
fn the_ear_stays_with_the_shooter_or_hangs_8_metres_over_the_view() {
    let mut cameras = Cameras::new(&mut Assets::base(), Assets::DEFAULT_ROOM, 1);
    cameras.film(10.0);
    let behind_shooter = cameras.rigs[0].camera().position;
    cameras.tick(&[Action::Fire]);
    while cameras.world.phase == Phase::Flying {
        cameras.tick(&[]);
    }
    let [free, top_down] = &cameras.rigs;
    assert!(free.camera().position.distance(behind_shooter) > 1.0);
    assert!(free.ear().position.distance(behind_shooter) < 0.01);
    let under_ear = top_down.ear().position - Vec3::Y * 8.0;
    let at = top_down.camera().project(under_ear, SCREEN).unwrap();
    assert!(at.distance(SCREEN / 2.0) < 0.1);
    assert!(top_down.camera().position.y > cameras.world.level.size.y);
}

#[test]
fn switching_glides_from_one_camera_to_the_other() {
    let mut cameras = Cameras::new(&mut Assets::base(), Assets::DEFAULT_ROOM, 2);
    cameras.film(30.0);
    let goal = cameras.rigs[1].camera().position;
    let way = goal.distance(cameras.rigs[0].camera().position);
    cameras.rigs[0].switch();
    for _ in 0..60 {
        let before = cameras.rigs[0].camera().position;
        cameras.film(TICK_SECONDS);
        assert!(cameras.rigs[0].camera().position.distance(before) < way / 15.0);
    }
    assert!(cameras.rigs[0].camera().position.distance(goal) < 0.01);
}
