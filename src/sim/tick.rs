//! The two ways in: making a world, and letting a tick pass in it.

use std::sync::Arc;

use anyhow::{Result, ensure};

use super::bodies::driving;
use super::clock::ticks_in;
use super::command::{Action, Command};
use super::event::Event;
use super::physics::{Aim, Level};
use super::rules::{Cannon, Rules, WeaponIndex};
use super::setup::{Controller, Setup, TankIndex};
use super::weapons::cannon;
use super::world::{Phase, World};
use super::{dungeon, layout, medals, motion, opening, turns};

impl World {
    /// A longer Tournament goes round its rooms again.
    pub const MAX_TOUR_ROOMS: usize = 7;

    /// The first round, with the first player aiming. An error says what would work instead.
    pub fn new(level: Arc<Level>, rules: Arc<Rules>, setup: &Setup) -> Result<World> {
        let mut world = World::bare(level, rules, setup)?;
        ensure!(
            !world.is_real_time(),
            "a dungeon starts from a floor, not from a room"
        );
        layout::first_round(&mut world)?;
        driving::move_tanks(&mut world, &mut Vec::new());
        // A recording stores its first world, so this suits a puzzle of any revision.
        opening::make_aim_safe(&mut world);
        Ok(world)
    }

    /// A new Tournament, with its later rounds in as many of these rooms as it needs. Those that
    /// cannot hold its tanks and blocks are passed over.
    pub fn touring(mut self, rooms: impl Iterator<Item = Arc<Level>>) -> World {
        // The layout cannot be kept for its round, which goes on from the chance that play leaves.
        let fits = |level: &Arc<Level>| {
            World::bare(Arc::clone(level), Arc::clone(&self.rules), &self.setup)
                .and_then(|mut world| layout::first_round(&mut world))
                .is_ok()
        };
        let stops = std::iter::once(Arc::clone(&self.level)).chain(rooms.filter(fits));
        let tour = Vec::from_iter(stops.take(Self::MAX_TOUR_ROOMS.min(self.setup.rounds as usize)));
        if tour.len() > 1 {
            self.tour = tour.into();
        }
        self
    }

    /// A new match in which another player than the first has the first shot.
    pub fn opened_by(mut self, tank: TankIndex) -> World {
        self.active_tank = tank;
        opening::make_aim_safe(&mut self);
        self
    }

    /// Applies the commands, lets one tick pass, and appends what happened to `events`.
    /// A match that is over no longer changes.
    pub fn step(&mut self, commands: &[Command], events: &mut Vec<Event>) {
        if self.outcome().is_some() {
            return;
        }
        self.tick += 1;
        let first_event = events.len();
        for command in commands {
            apply(self, command.rounded(), events);
        }
        if self.dungeon.is_picking() {
            return;
        }
        motion::move_bodies(self, events);
        if self.is_real_time() {
            dungeon::step(self, first_event, events);
        }
        let turn = self.turn;
        turns::advance_phase(self, events);
        medals::observe(self, &events[first_event..]);
        if self.turn != turn && !self.revision.is_first() {
            opening::make_aim_safe(self);
        }
    }

    /// The tank whose turn it is fires, and time passes until the turn is over. `watch` sees each
    /// tick of the shot.
    pub fn play_turn(
        &mut self,
        weapon: WeaponIndex,
        aim: Aim,
        mut watch: impl FnMut(&World),
    ) -> Vec<Event> {
        let (tank, mut events) = (self.active_tank, Vec::new());
        let actions = [Action::Select(weapon), Action::Aim(aim), Action::Fire];
        self.step(&actions.map(|action| Command { tank, action }), &mut events);
        while self.phase.is_shot_playing() {
            watch(self);
            self.step(&[], &mut events);
        }
        events
    }

    /// As it would look after these commands, with no time passing and no turn ending.
    pub fn previewed(&self, commands: &[Command]) -> World {
        let mut world = self.clone();
        for command in commands
            .iter()
            .take_while(|command| !command.action.ends_turn())
        {
            apply(&mut world, command.rounded(), &mut Vec::new());
        }
        world
    }
}

fn apply(world: &mut World, Command { tank, action }: Command, events: &mut Vec<Event>) {
    if tank >= world.tanks.len() {
        return;
    }
    match world.phase {
        _ if let Action::HandOver(controller) = action => hand_over(world, tank, controller),
        _ if world.is_real_time() => apply_in_dungeon(world, tank, action, events),
        Phase::Shopping => apply_in_shop(world, tank, action, events),
        Phase::Aiming if tank == world.active_tank && world.tanks[tank].is_alive() => {
            apply_in_turn(world, tank, action, events)
        }
        _ => {}
    }
}

/// A target stays one, and nothing else becomes one.
fn hand_over(world: &mut World, tank: TankIndex, controller: Controller) {
    if ![world.player(tank).controller, controller].contains(&Controller::Target) {
        Arc::make_mut(&mut world.setup).players[tank].controller = controller;
    }
}

fn apply_in_turn(world: &mut World, index: TankIndex, action: Action, events: &mut Vec<Event>) {
    let full_life = world.full_life(index);
    let tank = &mut world.tanks[index];
    match action {
        Action::Aim(aim) => tank.aim = aim.limited(),
        Action::Adjust(by) => tank.aim = tank.aim.adjusted(by),
        Action::Select(weapon) if tank.has(weapon) => tank.weapon = weapon,
        Action::Fire if tank.has(tank.weapon) => turns::take_shot(world, index, events),
        Action::Pass => {
            tank.halt();
            turns::pass_turn(world, events);
        }
        Action::Drive(steering) if tank.fuel > 0.0 => {
            tank.steering = steering.clamp_length_max(1.0)
        }
        Action::Use(item) if tank.use_item(item, full_life, &world.rules) => {
            events.push(Event::ItemUsed { tank: index, item })
        }
        _ => {}
    }
}

fn apply_in_shop(world: &mut World, index: TankIndex, action: Action, events: &mut Vec<Event>) {
    let (tank, rules) = (&mut world.tanks[index], &world.rules);
    match action {
        Action::Buy(ware) if tank.buy(ware, rules) => {
            events.push(Event::Bought { tank: index, ware })
        }
        Action::Sell(ware) if tank.sell(ware, rules) => {
            events.push(Event::Sold { tank: index, ware })
        }
        Action::LeaveShop => tank.is_ready = true,
        _ => {}
    }
}

fn apply_in_dungeon(world: &mut World, index: TankIndex, action: Action, events: &mut Vec<Event>) {
    let is_picking = world.dungeon.is_picking();
    let (tank, driver) = (&mut world.tanks[index], &mut world.dungeon.drivers[index]);
    let Cannon {
        power,
        seconds,
        miss,
        ..
    } = world.dungeon.rules.cannon;
    match action {
        Action::Aim(aim) => tank.aim = Aim { power, ..aim }.limited(),
        Action::Drive(steering) => tank.steering = steering.clamp_length_max(1.0),
        Action::Select(weapon) if tank.has(weapon) => tank.weapon = weapon,
        Action::Trigger(is_held) => driver.is_firing = is_held,
        Action::Pick(choice) => dungeon::upgrades::pick(world, index, choice, events),
        _ if is_picking => {}
        Action::Recall => dungeon::ask_for_recall(world, index),
        Action::Fire if tank.is_alive() && driver.cannon_ticks == 0 => {
            driver.cannon_ticks = ticks_in(seconds + miss);
            driver.awaits_hit = miss > 0.0;
            cannon::fire(world, index, events);
        }
        _ => {}
    }
}
