//! What the HUD says for a moment: a banner, words that rise from where something was won, and a
//! red rim when a tank is hit.

use glam::{IVec2, Vec3};

use super::HOSTILE;
use crate::render::Camera;
use crate::sim::dungeon::{DungeonEvent, Prize};
use crate::sim::{Event, World};
use crate::ui::{Canvas, Color, Pen, color};
use crate::view::hud::banner::Banner;
use crate::view::hud::markers::place_of;
use crate::view::hud::player_color;

const NOTE_SECONDS: f32 = 1.2;
const RISE_PIXELS: f32 = 18.0;
/// A smaller score is not worth a note; a swarm's would hide the swarm.
const MIN_NOTED_SCORE: u32 = 30;
/// This much damage at once turns the rim as red as it gets.
const WORST_HIT: f32 = 20.0;
const PAIN_FADE_A_SECOND: f32 = 2.0;

struct Note {
    words: String,
    color: Color,
    position: Vec3,
    age_seconds: f32,
}

#[derive(Default)]
pub struct HudMessages {
    notes: Vec<Note>,
    /// Only its banner is used.
    banner: Banner,
    /// From 0 to 1.
    pain: f32,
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
                    self.pain = (self.pain + 0.25 + amount / WORST_HIT).min(1.0)
                }
                Event::TankDestroyed { tank, .. } => {
                    self.banner.announce("Tank lost", player_color(world, tank))
                }
                Event::Dungeon(event) => self.tell(world, event),
                _ => {}
            }
        }
    }

    fn tell(&mut self, world: &World, event: DungeonEvent) {
        let rules = &world.dungeon.rules;
        let mut note = |words: String, color, position| {
            self.notes.push(Note {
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
                    note(format!("Bank +{score}"), color::COOL, position);
                } else if score >= MIN_NOTED_SCORE {
                    note(format!("+{score}"), color::TEXT, position);
                }
                if rules.enemies[kind].boss && world.dungeon.boss().is_none() {
                    self.banner.announce("The exit is open", color::GOOD);
                }
            }
            DungeonEvent::PickedUp {
                prize, position, ..
            } => match prize {
                Prize::Key => note("Key".to_owned(), color::AMBER, position),
                Prize::Repair => note("Repaired".to_owned(), color::GOOD, position),
                Prize::Treasure => note(
                    format!("+{}", rules.prizes.treasure),
                    color::AMBER,
                    position,
                ),
                Prize::Weapon(weapon) => note(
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
        self.pain = (self.pain - PAIN_FADE_A_SECOND * seconds).max(0.0);
        self.notes.retain_mut(|note| {
            note.age_seconds += seconds;
            note.age_seconds < NOTE_SECONDS
        });
    }

    pub fn draw(&self, canvas: &mut Canvas, camera: &Camera, flashes: bool) {
        const RIM_BANDS: i32 = 8;
        const BAND_PIXELS: i32 = 2;
        let mut rim = canvas.bounds();
        for band in (1..=RIM_BANDS).rev().filter(|_| flashes && self.pain > 0.0) {
            let opacity = 0.6 * self.pain * band as f32 / RIM_BANDS as f32;
            for side in [
                rim.cut_top(BAND_PIXELS),
                rim.cut_bottom(BAND_PIXELS),
                rim.cut_left(BAND_PIXELS),
                rim.cut_right(BAND_PIXELS),
            ] {
                canvas.tint(side, color::BAD, opacity);
            }
        }
        for note in &self.notes {
            if let Some(at) = place_of(canvas, camera, note.position, canvas.bounds()) {
                let risen = RISE_PIXELS * (1.0 + note.age_seconds / NOTE_SECONDS);
                canvas.label(
                    at - IVec2::Y * risen as i32,
                    &note.words,
                    Pen::new(note.color),
                );
            }
        }
        self.banner.draw(canvas);
    }
}
