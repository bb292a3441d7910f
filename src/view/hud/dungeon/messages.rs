//! What the HUD says for a moment: a banner, words that rise from where something was won, and a
//! red rim when a tank is hit.

use glam::{IVec2, Vec3};

use crate::render::Camera;
use crate::sim::dungeon::{DungeonEvent, Prize};
use crate::sim::{Event, World};
use crate::ui::{Canvas, Color, Pen, color};
use crate::view::hud::banner::Banner;
use crate::view::hud::markers::place_of;
use crate::view::hud::style::{HOSTILE, player_color};

const POPUP_SECONDS: f32 = 1.2;
const RISE_PIXELS: f32 = 18.0;
/// Smaller scores get no popup, because a swarm's popups would hide the swarm.
const MIN_POPUP_SCORE: u32 = 30;
/// This much damage at once turns the rim as red as it gets.
const FULL_FLASH_DAMAGE: f32 = 20.0;
const FLASH_FADE_PER_SECOND: f32 = 2.0;

struct Popup {
    words: String,
    color: Color,
    position: Vec3,
    age_seconds: f32,
}

#[derive(Default)]
pub struct HudMessages {
    popups: Vec<Popup>,
    banner: Banner,
    /// From 0 to 1.
    damage_flash: f32,
}

impl HudMessages {
    pub fn new(world: &World) -> Self {
        let mut messages = Self::default();
        messages.banner.announce(&world.dungeon.title, color::AMBER);
        messages
    }

    pub fn observe(&mut self, world: &World, events: &[Event]) {
        for event in events {
            match *event {
                Event::Damaged { amount, .. } => {
                    self.damage_flash =
                        (self.damage_flash + 0.25 + amount / FULL_FLASH_DAMAGE).min(1.0)
                }
                Event::TankDestroyed { tank, .. } => {
                    self.banner.announce("Tank lost", player_color(world, tank))
                }
                Event::Dungeon(event) => self.observe_dungeon(world, event),
                _ => {}
            }
        }
    }

    fn observe_dungeon(&mut self, world: &World, event: DungeonEvent) {
        let rules = &world.dungeon.rules;
        let mut popup = |words: String, color, position| {
            self.popups.push(Popup {
                words,
                color,
                position,
                age_seconds: 0.0,
            })
        };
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
                    self.banner.announce("The exit is open", color::GOOD);
                }
            }
            DungeonEvent::PickedUp {
                prize, position, ..
            } => match prize {
                Prize::Key => popup("Key".to_owned(), color::AMBER, position),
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
            DungeonEvent::BossWoke { .. } => self.banner.announce("It wakes", HOSTILE),
            DungeonEvent::CheckpointReached { .. } => {
                self.banner.announce("Checkpoint", color::COOL)
            }
            DungeonEvent::GeneratorsCleared { score } => self
                .banner
                .announce(format!("No generators left +{score}"), color::GOOD),
            DungeonEvent::ExitReached { score, .. } => self
                .banner
                .announce(format!("Floor cleared +{score}"), color::GOOD),
            _ => {}
        }
    }

    pub fn advance(&mut self, seconds: f32) {
        self.banner.advance(seconds);
        self.damage_flash = (self.damage_flash - FLASH_FADE_PER_SECOND * seconds).max(0.0);
        self.popups.retain_mut(|popup| {
            popup.age_seconds += seconds;
            popup.age_seconds < POPUP_SECONDS
        });
    }

    pub fn draw(&self, canvas: &mut Canvas, camera: &Camera, flashes: bool) {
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
        for popup in &self.popups {
            if let Some(at) = place_of(canvas, camera, popup.position, canvas.bounds()) {
                let risen = RISE_PIXELS * (1.0 + popup.age_seconds / POPUP_SECONDS);
                canvas.label(
                    at - IVec2::Y * risen as i32,
                    &popup.words,
                    Pen::new(popup.color),
                );
            }
        }
        self.banner.draw(canvas, flashes);
    }
}
