//! The dungeon's rules, tried on small floors that are drawn in each test.

mod bullets;
mod enemies;
mod runs;
mod tanks;
mod traps;

use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::{DungeonEvent, DungeonRules, Enemy};
use crate::assets::Assets;
use crate::sim::{Action, Aim, Command, Controller, Event, Mode, Setup, World, clock::ticks_in};

const EAST: f32 = -90.0;

struct Run {
    world: World,
    events: Vec<Event>,
}

impl Run {
    fn on(map: &str) -> Run {
        Run::of(map, &[Controller::Human])
    }

    /// The map may be indented.
    fn of(map: &str, players: &[Controller]) -> Run {
        let rows: Vec<_> = map.split_whitespace().collect();
        let file = format!(
            "title = 'Test'\ntheme = 'keep'\nmap = '''\n{}'''",
            rows.join("\n")
        );
        let pack = tempfile::tempdir().unwrap();
        std::fs::create_dir(pack.path().join("floors")).unwrap();
        std::fs::write(pack.path().join("floors/00.toml"), file).unwrap();
        let mut assets = Assets::load(&[pack.path()]).unwrap();
        Run {
            world: assets
                .dungeon(&Setup::new(Mode::Dungeon, players, 1))
                .unwrap(),
            events: Vec::new(),
        }
    }

    fn rules(&mut self) -> &mut DungeonRules {
        Arc::make_mut(&mut self.world.dungeon.rules)
    }

    /// From now on no enemy wakes, walks or turns.
    fn with_statues(mut self) -> Run {
        for kind in &mut self.rules().enemies {
            (kind.alert, kind.speed, kind.turn, kind.gun) = (0.0, 0.0, 0.0, None);
        }
        self
    }

    /// One tick.
    fn act(&mut self, actions: &[Action]) {
        let commands: Vec<_> = actions
            .iter()
            .map(|&action| Command { tank: 0, action })
            .collect();
        self.world.step(&commands, &mut self.events);
    }

    fn wait(&mut self, seconds: f32) {
        (0..ticks_in(seconds)).for_each(|_| self.act(&[]));
    }

    fn drive(&mut self, steering: Vec2, seconds: f32) {
        self.act(&[Action::Drive(steering)]);
        self.wait(seconds);
    }

    /// Takes two ticks.
    fn fire_one_bullet(&mut self, yaw: f32) {
        self.act(&[level_aim(yaw), Action::Trigger(true)]);
        self.act(&[Action::Trigger(false)]);
    }

    fn fire_shell(&mut self, yaw: f32) {
        self.act(&[level_aim(yaw), Action::Fire]);
        self.wait(2.0);
    }

    fn position(&self) -> Vec3 {
        self.world.tanks[0].position
    }

    fn enemy(&self, index: usize) -> &Enemy {
        &self.world.dungeon.enemies[index]
    }

    fn life_lost(&self, index: usize) -> f32 {
        self.world.dungeon.full_life(self.enemy(index).kind) - self.enemy(index).life
    }

    fn count(&self, is_wanted: impl Fn(&DungeonEvent) -> bool) -> usize {
        let is_counted =
            |event: &&Event| matches!(event, Event::Dungeon(event) if is_wanted(event));
        self.events.iter().filter(is_counted).count()
    }
}

fn level_aim(yaw: f32) -> Action {
    Action::Aim(Aim {
        yaw,
        ..Aim::default()
    })
}
