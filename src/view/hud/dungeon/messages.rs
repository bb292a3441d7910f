//! What the HUD says for a moment: a banner, words that rise from where something was won, and a
//! red rim when a tank is hit.

use glam::Vec3;

use super::status;
use crate::assets::printable;
use crate::sim::dungeon::{DungeonEvent, Enemy, Prize};
use crate::sim::{Controller, Event, World};
use crate::ui::{Canvas, Color, color};
use crate::view::camera::Panes;
use crate::view::hud::Popups;
use crate::view::hud::style::{HOSTILE, player_color};

/// Smaller scores get no popup, because a swarm's popups would hide the swarm.
const MIN_POPUP_SCORE: u32 = 30;
/// This much damage at once turns the rim as red as it gets.
const FULL_FLASH_DAMAGE: f32 = 20.0;
const SECONDS_BETWEEN_DEFENCES: f32 = 2.5;
const FLASH_FADE_PER_SECOND: f32 = 2.0;

#[derive(Default)]
pub struct HudMessages {
    popups: Popups,
    /// From 0 to 1.
    damage_flash: f32,
    /// Until a wasted shot is explained again.
    quiet_seconds: f32,
}

impl HudMessages {
    pub fn new(world: &World) -> Self {
        let mut messages = Self::default();
        messages
            .popups
            .banner
            .announce(&world.dungeon.title, color::AMBER);
        messages
    }

    pub fn observe(&mut self, world: &World, events: &[Event]) {
        for event in events {
            match *event {
                Event::Damaged { amount, .. } => {
                    self.damage_flash =
                        (self.damage_flash + 0.25 + amount / FULL_FLASH_DAMAGE).min(1.0)
                }
                Event::TankDestroyed { tank, .. } => self
                    .popups
                    .banner
                    .announce("Tank lost", player_color(world, tank)),
                Event::Dungeon(event) => self.observe_dungeon(world, event),
                _ => {}
            }
        }
    }

    fn observe_dungeon(&mut self, world: &World, event: DungeonEvent) {
        let (dungeon, rules) = (&world.dungeon, &world.dungeon.rules);
        let banner = &mut self.popups.banner;
        match event {
            DungeonEvent::EnemyDestroyed {
                kind,
                position,
                score,
                is_banked,
                ..
            } => {
                if rules.enemies[kind].boss && !dungeon.is_exit_sealed() {
                    banner.announce("The exit is open", color::GOOD);
                }
                if is_banked && score > 0 {
                    self.popups.score_bank(score, position);
                } else if score >= MIN_POPUP_SCORE {
                    self.popups.say(format!("+{score}"), color::TEXT, position);
                }
            }
            DungeonEvent::EnemyHit {
                position,
                is_shielded: true,
                ..
            } if self.quiet_seconds <= 0.0 => {
                let struck = (dungeon.enemies.iter())
                    .min_by_key(|enemy| enemy.position.distance(position).to_bits());
                if let Some(words) = struck.and_then(|enemy| status::defence(dungeon, enemy)) {
                    self.popups.say(words, color::COOL, position);
                    self.quiet_seconds = SECONDS_BETWEEN_DEFENCES;
                }
            }
            DungeonEvent::PickedUp {
                prize, position, ..
            } => {
                let (words, color) = match prize {
                    Prize::Key => ("Key".to_owned(), color::AMBER),
                    Prize::Repair => ("Repaired".to_owned(), color::GOOD),
                    Prize::Treasure => (format!("+{}", rules.prizes.treasure), color::AMBER),
                    Prize::Weapon(weapon) => {
                        (world.rules.weapons[weapon].title.clone(), color::COOL)
                    }
                    Prize::Spare => ("Spare tank".to_owned(), color::GOOD),
                    // It has an event of its own.
                    Prize::Upgrade => return,
                };
                self.popups.say(words, color, position);
            }
            DungeonEvent::Upgraded { tank, upgrade } => {
                let title = printable(&rules.upgrades[upgrade].title);
                self.popups
                    .say(title, color::COOL, world.tanks[tank].pivot());
            }
            DungeonEvent::Overheated { tank }
                if world.player(tank).controller == Controller::Human =>
            {
                self.popups
                    .say("Gun hot", color::BAD, world.tanks[tank].pivot());
            }
            DungeonEvent::BossWoke { .. } => {
                let title = dungeon
                    .boss()
                    .map(|boss| printable(&dungeon.kind_of(boss).title()));
                banner.announce(title.unwrap_or_default(), HOSTILE);
            }
            DungeonEvent::PhaseBegan { kind, phase, .. } => {
                let is_last = usize::from(phase) == rules.enemies[kind].phases.len();
                banner.announce(
                    if is_last {
                        "Its last stand"
                    } else {
                        "It grows angry"
                    },
                    HOSTILE,
                );
            }
            DungeonEvent::RoomLocked { .. } => banner.announce("Locked in", HOSTILE),
            DungeonEvent::RoomCleared { .. } => banner.announce("Room cleared", color::GOOD),
            DungeonEvent::CheckpointReached { position, .. } => {
                self.popups.say("Checkpoint", color::COOL, position)
            }
            DungeonEvent::GeneratorsCleared { score } => {
                banner.announce(format!("No generators left +{score}"), color::GOOD);
            }
            DungeonEvent::ExitReached { score, .. } => {
                banner.announce(format!("Floor cleared +{score}"), color::GOOD);
            }
            _ => {}
        }
    }

    /// Names an enemy where it stands.
    pub fn introduce(&mut self, world: &World, enemy: &Enemy, color: Color) {
        let kind = world.dungeon.kind_of(enemy);
        (self.popups).say(
            printable(&kind.title()),
            color,
            enemy.position + Vec3::Y * kind.height,
        );
    }

    pub fn advance(&mut self, seconds: f32) {
        self.popups.advance(seconds);
        self.quiet_seconds -= seconds;
        self.damage_flash = (self.damage_flash - FLASH_FADE_PER_SECOND * seconds).max(0.0);
    }

    pub fn draw(&self, canvas: &mut Canvas, panes: &Panes, flashes: bool) {
        const RIM_BANDS: i32 = 8;
        const BAND_PIXELS: i32 = 2;
        let mut rim = canvas.bounds();
        for band in (1..=RIM_BANDS)
            .rev()
            .filter(|_| flashes && self.damage_flash > 0.0)
        {
            let opacity = 0.6 * self.damage_flash * band as f32 / RIM_BANDS as f32;
            for side in [
                rim.cut_top(BAND_PIXELS),
                rim.cut_bottom(BAND_PIXELS),
                rim.cut_left(BAND_PIXELS),
                rim.cut_right(BAND_PIXELS),
            ] {
                canvas.tint(side, color::BAD, opacity);
            }
        }
        self.popups.draw_in_panes(canvas, panes);
    }

    pub fn draw_banner(&self, canvas: &mut Canvas, flashes: bool) {
        self.popups.banner.draw(canvas, flashes);
    }
}
