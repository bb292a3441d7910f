//! What the HUD says for a moment: a banner, words that rise from where something was won, and a
//! red rim when a tank is hit.

use crate::sim::dungeon::{DungeonEvent, Prize};
use crate::sim::{Event, World};
use crate::ui::{Canvas, color};
use crate::view::camera::Panes;
use crate::view::hud::Popups;
use crate::view::hud::style::{HOSTILE, player_color};

/// Smaller scores get no popup, because a swarm's popups would hide the swarm.
const MIN_POPUP_SCORE: u32 = 30;
/// This much damage at once turns the rim as red as it gets.
const FULL_FLASH_DAMAGE: f32 = 20.0;
const FLASH_FADE_PER_SECOND: f32 = 2.0;

#[derive(Default)]
pub struct HudMessages {
    popups: Popups,
    /// From 0 to 1.
    damage_flash: f32,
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
        let rules = &world.dungeon.rules;
        let mut popup = |words: String, color, position| self.popups.say(words, color, position);
        match event {
            DungeonEvent::EnemyDestroyed {
                kind,
                position,
                score,
                is_banked,
                ..
            } => {
                if is_banked && score > 0 {
                    popup(format!("Bank +{score}"), color::COOL, position);
                } else if score >= MIN_POPUP_SCORE {
                    popup(format!("+{score}"), color::TEXT, position);
                }
                if rules.enemies[kind].boss && world.dungeon.boss().is_none() {
                    self.popups.banner.announce("The exit is open", color::GOOD);
                }
            }
            DungeonEvent::PickedUp {
                prize, position, ..
            } => match prize {
                Prize::Key => popup("Key".to_owned(), color::AMBER, position),
                Prize::Spare => popup("Spare tank".to_owned(), color::GOOD, position),
                Prize::Upgrade => popup("Upgrade".to_owned(), color::GOOD, position),
                Prize::Repair => popup("Repaired".to_owned(), color::GOOD, position),
                Prize::Treasure => popup(
                    format!("+{}", rules.prizes.treasure),
                    color::AMBER,
                    position,
                ),
                Prize::Weapon(weapon) => popup(
                    world.rules.weapons[weapon].title.clone(),
                    color::COOL,
                    position,
                ),
            },
            DungeonEvent::BossWoke { .. } => self.popups.banner.announce("It wakes", HOSTILE),
            DungeonEvent::CheckpointReached { .. } => {
                self.popups.banner.announce("Checkpoint", color::COOL)
            }
            DungeonEvent::GeneratorsCleared { score } => self
                .popups
                .banner
                .announce(format!("No generators left +{score}"), color::GOOD),
            DungeonEvent::ExitReached { score, .. } => self
                .popups
                .banner
                .announce(format!("Floor cleared +{score}"), color::GOOD),
            _ => {}
        }
    }

    pub fn advance(&mut self, seconds: f32) {
        self.popups.advance(seconds);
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
        self.popups.draw_in_panes(canvas, panes, flashes);
    }
}
