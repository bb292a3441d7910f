//! The dungeon's rules, tried on small floors that are drawn in each test.

mod benchmarks;
mod bullets;
mod duels;
mod enemies;
mod ledges;
mod locks;
mod runs;
mod tanks;
mod upgrades;

use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::{DungeonEvent, DungeonRules, Enemy};
use crate::assets::Assets;
use crate::sim::{
    Action, Aim, Cause, Command, Controller, Event, Mode, Projectile, Setup, World,
    clock::ticks_in, yaw_of,
};

const EAST: f32 = -90.0;

struct Run {
    world: World,
    events: Vec<Event>,
}

impl Run {
    fn on(map: &str) -> Run {
        Run::of(map, &[Controller::Human])
    }

    fn of(map: &str, players: &[Controller]) -> Run {
        Run::with_legend(map, "", players)
    }

    /// The map may be indented.
    fn with_legend(map: &str, legend: &str, players: &[Controller]) -> Run {
        let rows: Vec<_> = map.split_whitespace().collect();
        let file = format!(
            "title = 'Test'\ntheme = 'keep'\nmap = '''\n{}'''\n[legend]\n{legend}",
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
            (kind.cannon, kind.charge) = (None, None);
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

    /// Fails if that takes over a minute.
    fn wait_until(&mut self, is_done: impl Fn(&Run) -> bool) {
        for _ in 0..ticks_in(60.0) {
            if is_done(self) {
                return;
            }
            self.act(&[]);
        }
        panic!("it never happened");
    }

    fn wake(&mut self) {
        (self.world.dungeon.enemies.iter_mut()).for_each(|enemy| enemy.is_awake = true);
    }

    /// To the tanks, so far.
    fn harm(&self, is_wanted: impl Fn(Cause) -> bool) -> f32 {
        let amount = |event: &Event| match *event {
            Event::Damaged { amount, cause, .. } if is_wanted(cause) => amount,
            _ => 0.0,
        };
        self.events.iter().map(amount).sum()
    }

    /// The yaw at the image of an enemy in the wall that is so many metres north of the tank.
    fn bank_north(&self, enemy: usize, metres: f32) -> f32 {
        let offset = self.enemy(enemy).position - self.position();
        yaw_of(Vec2::new(
            offset.x,
            -2.0 * (metres - Projectile::RADIUS) - offset.z,
        ))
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
