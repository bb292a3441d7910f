//! Shows a weapon at work, for the shop: one shot in a small scene of its own, over and over.
//!
//! The match's own rules play it, so a pack's changed or new weapon shows as it really behaves.

use std::sync::Arc;

use anyhow::{Context, Result};
use glam::Vec3;

use super::stage::{Marks, Stage};
use crate::assets::Assets;
use crate::render::{Camera, Frame, Renderer};
use crate::sim::{
    Action, Command, Controller, Event, Puzzle, Rules, Setup, TICK_SECONDS, WeaponIndex, World,
};

const FIRING_TICK: u64 = 30;
/// How long the aftermath stays up before the shot is fired again.
const LINGER_SECONDS: f32 = 0.9;

pub struct Showcase {
    weapon: WeaponIndex,
    start: World,
    world: World,
    stage: Stage,
    renderer: Renderer,
    frame: Frame,
    spare_seconds: f32,
}

impl Showcase {
    pub fn new(assets: &mut Assets, rules: &Arc<Rules>, weapon: WeaponIndex) -> Result<Self> {
        let start = scene(rules, weapon)?;
        Ok(Self {
            weapon,
            stage: Stage::new(assets, &start),
            world: start.clone(),
            start,
            renderer: Renderer::new(1),
            frame: Frame::new(1, 1),
            spare_seconds: 0.0,
        })
    }

    pub fn choose(&mut self, weapon: WeaponIndex) -> Result<()> {
        if weapon != self.weapon {
            (self.start, self.weapon) = (scene(&self.start.rules, weapon)?, weapon);
            self.restart();
        }
        Ok(())
    }

    fn restart(&mut self) {
        (self.world, self.spare_seconds) = (self.start.clone(), 0.0);
        self.stage
            .observe(&self.world, &[Event::RoundStarted { round: 1 }]);
    }

    pub fn advance(&mut self, seconds: f32) {
        self.stage.advance(seconds);
        self.spare_seconds += seconds;
        while self.spare_seconds >= TICK_SECONDS && self.world.outcome().is_none() {
            self.spare_seconds -= TICK_SECONDS;
            let events = step(&mut self.world);
            self.stage.observe(&self.world, &events);
        }
        if self.spare_seconds > LINGER_SECONDS {
            self.restart();
        }
    }

    pub fn draw(&mut self, width: usize, height: usize, flashes: bool) -> &Frame {
        let camera = Camera::looking_at(Vec3::new(0.0, 6.2, 8.0), Vec3::new(0.3, 3.4, -9.0), 0.78);
        let tick_fraction = (self.spare_seconds / TICK_SECONDS).min(1.0);
        self.frame.resize(width, height);
        self.stage.flashes = flashes;
        (self.stage).draw(
            &self.world,
            tick_fraction,
            &camera,
            &Marks::default(),
            &mut self.renderer,
            &mut self.frame,
        );
        &self.frame
    }
}

/// The scene for a weapon's behaviour, with the tank aimed and holding one shot of that weapon.
fn scene(rules: &Arc<Rules>, weapon: WeaponIndex) -> Result<World> {
    let weapon = &rules.weapons[weapon];
    let mut scenes: std::collections::BTreeMap<String, toml::Table> =
        toml::from_str(include_str!("showcase.toml"))?;
    let mut table = scenes.remove("common").unwrap_or_default();
    table.extend(
        scenes
            .remove(weapon.behaviour.name())
            .context("this behaviour has no scene")?,
    );
    let mut puzzle: Puzzle = crate::strict::read(toml::Value::Table(table))?;
    puzzle.weapons.insert(weapon.name.clone(), 1);
    let (level, aim) = (puzzle.plain_level(rules)?, puzzle.solution[0].aim());
    let mut world = World::new(
        level.into(),
        Arc::clone(rules),
        &Setup::for_puzzle("", puzzle, Controller::Human),
    )?;
    world.step(
        &[Command {
            tank: 0,
            action: Action::Aim(aim),
        }],
        &mut Vec::new(),
    );
    Ok(world)
}

fn step(world: &mut World) -> Vec<Event> {
    let fire = (world.tick == FIRING_TICK).then_some(Command {
        tank: 0,
        action: Action::Fire,
    });
    let mut events = Vec::new();
    world.step(fire.as_slice(), &mut events);
    events
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_weapon_does_its_work_and_spares_its_own_tank() {
        let rules = Assets::base().rules().unwrap();
        for (index, weapon) in rules.weapons.iter().enumerate() {
            let mut world = scene(&rules, index).unwrap();
            let events: Vec<_> = (0..600).flat_map(|_| step(&mut world)).collect();
            let worked = |event: &Event| match event {
                Event::BlockBuilt { .. } => weapon.damage == 0.0,
                other => matches!(other, Event::Damaged { amount: 10.0.., .. }),
            };
            assert!(events.iter().any(worked), "{}", weapon.name);
            assert_eq!(
                world.tanks[0].life, rules.tuning.tank.life,
                "{}",
                weapon.name
            );
            assert!(
                world.outcome().is_some() && world.tanks.len() == 3,
                "{}",
                weapon.name
            );
        }
    }
}
