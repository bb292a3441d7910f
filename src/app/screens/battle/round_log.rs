//! What a round's result needs to know of it: how it was won, and what it paid each tank.

use anyhow::Result;

use crate::sim::{Event, Mode, Outcome, Playback, Save, TankIndex, World};
use crate::view::feats::{Feat, FeatTracker, Highlight, ShotReport};

#[derive(Clone, Copy, Default)]
pub struct Pay {
    pub for_hits: u32,
    pub prize: u32,
    /// The tank's money as of the round's last tick.
    pub balance: u32,
}

/// Follows a round as it is played.
#[derive(Default)]
pub struct RoundLog {
    feats: FeatTracker,
    last_kill: Option<ShotReport>,
    pub pay: Vec<Pay>,
    /// What is spent in the shop afterwards is no part of the round.
    has_ended: bool,
    /// Set as a Tournament's round ends, until its result is shown.
    pub unshown_outcome: Option<Outcome>,
}

impl RoundLog {
    /// For a match that goes on from a save: plays its round again to catch up.
    pub fn recalling(save: &Save) -> Result<Self> {
        let (world, mut log) = (&save.world, Self::default());
        let shots: u32 = world.tanks.iter().map(|tank| tank.shots_fired + 1).sum();
        let mut playback = Playback::new(save.recording.clone())?;
        playback.seek_turn(world.turn.saturating_sub(shots))?;
        let mut events = Vec::new();
        while playback.world().tick < world.tick && playback.step(&mut events)? {
            log.observe(playback.world(), &events);
            events.clear();
        }
        log.unshown_outcome = None;
        Ok(log)
    }

    /// Call after each tick.
    pub fn observe(&mut self, world: &World, events: &[Event]) {
        if events
            .iter()
            .any(|event| matches!(event, Event::RoundStarted { .. }))
        {
            *self = Self::default();
        }
        if self.has_ended {
            return;
        }
        self.pay.resize(world.tanks.len(), Pay::default());
        for highlight in self.feats.observe(world, events) {
            if let Highlight::Hit(report) = highlight
                && !report.destroyed.is_empty()
            {
                self.last_kill = Some(report);
            }
        }
        for event in events {
            match *event {
                Event::Earned { tank, money, .. } => {
                    self.pay[tank].for_hits = self.pay[tank].for_hits.saturating_add(money)
                }
                Event::RoundEnded { outcome, .. } => {
                    (self.unshown_outcome, self.has_ended) = (Some(outcome), true);
                    for (pay, tank) in self.pay.iter_mut().zip(&world.tanks) {
                        pay.prize = tank.money.saturating_sub(pay.balance);
                    }
                }
                _ => {}
            }
        }
        for (pay, tank) in self.pay.iter_mut().zip(&world.tanks) {
            pay.balance = tank.money;
        }
    }

    /// The title of the last kill's best feat, or nothing.
    pub fn best_feat(&self) -> String {
        let mut feats = self.last_kill.iter().flat_map(ShotReport::feats);
        feats.next().map(Feat::title).unwrap_or_default()
    }

    /// One sentence about the round's last kill.
    pub fn how_it_ended(&self, world: &World) -> String {
        let Some(kill) = &self.last_kill else {
            return "No tank was destroyed.".to_owned();
        };
        let name = |tank: TankIndex| world.player(tank).name.as_str();
        let victims = match kill.destroyed[..] {
            [tank] if tank == kill.shooter => "their own tank".to_owned(),
            [tank] => name(tank).to_owned(),
            _ => format!("{} tanks", kill.destroyed.len()),
        };
        let weapon = kill.weapon.filter(|_| world.setup.mode != Mode::Classic);
        let with = weapon.map(|weapon| format!(" with the {}", world.rules.weapons[weapon].title));
        let feats: Vec<_> = kill
            .feats()
            .iter()
            .take(3)
            .map(|feat| feat.title().to_lowercase())
            .collect();
        let colon = if feats.is_empty() { "" } else { ": " };
        format!(
            "{} destroyed {victims}{}{colon}{}.",
            name(kill.shooter),
            with.unwrap_or_default(),
            feats.join(", ")
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures;
    use crate::sim::{Action, Command, Controller};

    #[test]
    fn a_balance_is_the_one_before_shopping() {
        let mut world = fixtures::world(Mode::Tournament, &[Controller::Human; 2], 1);
        let (mut log, tank) = (RoundLog::default(), world.active_tank);
        world.tanks[1 - tank].life = 0.0;
        let action = Action::Fire;
        let mut commands = vec![Command { tank, action }];
        while log.unshown_outcome.is_none() {
            assert!(world.tick < 10_000);
            let mut events = Vec::new();
            world.step(&std::mem::take(&mut commands), &mut events);
            log.observe(&world, &events);
        }
        let money = std::mem::take(&mut world.tanks[tank].money);
        log.observe(&world, &[]);
        assert!(money > 0);
        assert_eq!(log.pay[tank].balance, money);
    }
}
