//! What the HUD says for a moment: numbers that rise from tanks, rings at banks, and the banner.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2, Vec3};

use super::banner::{Banner, bank_color};
use super::style::player_color;
use crate::render::Camera;
use crate::sim::{Event, Item, Reaction, Tank, TankIndex, World};
use crate::ui::{Canvas, Color, Pen, Rect, color, font};
use crate::view::camera::Panes;
use crate::view::feats::{Feat, Highlight, ShotReport};

const POPUP_SECONDS: f32 = 1.7;
/// Damage to one tank within this time adds up in one number.
const MERGE_SECONDS: f32 = 0.35;
const RISE_PIXELS: f32 = 26.0;

#[derive(Clone, PartialEq)]
enum Kind {
    Damage(TankIndex),
    Absorbed(TankIndex),
    Plate,
    Money,
    Used(Item),
    Bank(u32),
    Words(String, Color),
    BankScore,
}

struct Popup {
    kind: Kind,
    amount: f32,
    position: Vec3,
    age_seconds: f32,
}

#[derive(Default)]
pub struct Popups {
    popups: Vec<Popup>,
    pub banner: Banner,
}

impl Popups {
    pub fn observe(&mut self, world: &World, events: &[Event]) {
        let above = |tank: TankIndex| world.tanks[tank].position + Vec3::Y * Tank::SIZE.y;
        let mut last_hurt = None;
        for event in events {
            match *event {
                Event::Damaged {
                    tank,
                    amount,
                    absorbed,
                    ..
                } => {
                    self.add(Kind::Damage(tank), amount - absorbed, above(tank));
                    self.add(Kind::Absorbed(tank), absorbed, above(tank));
                    last_hurt = Some(tank);
                }
                Event::Reacted {
                    reaction: Reaction::PlateHeld { tank },
                    ..
                } => self.add(Kind::Plate, 1.0, above(tank)),
                Event::Earned { tank, money, .. } => {
                    let place = above(last_hurt.unwrap_or(tank));
                    self.add(Kind::Money, money as f32, place);
                }
                Event::ItemUsed { tank, item } => self.add(Kind::Used(item), 1.0, above(tank)),
                Event::ShotEnded => self.banner.stop_counting(),
                Event::Fired { .. } => self.banner.dismiss(),
                _ => {}
            }
        }
    }

    /// Words that rise from a place.
    pub fn say(&mut self, words: impl Into<String>, color: Color, position: Vec3) {
        self.add(Kind::Words(words.into(), color), 1.0, position);
    }

    /// The kills of one blast add up in one number.
    pub fn score_bank(&mut self, score: u32, position: Vec3) {
        self.add(Kind::BankScore, score as f32, position);
    }

    /// Returns whether it has put up a new feat.
    pub fn highlight(&mut self, world: &World, highlight: &Highlight) -> bool {
        match highlight {
            &Highlight::Bank {
                count,
                position,
                is_skip,
            } => {
                self.banner.count_banks(count, is_skip);
                self.add(Kind::Bank(count), 1.0, position);
                false
            }
            Highlight::Hit(report) => self.announce_hit(world, report),
        }
    }

    fn announce_hit(&mut self, world: &World, report: &ShotReport) -> bool {
        let kills = match report.destroyed[..] {
            [] => None,
            [tank] => Some(format!("{} destroyed", world.player(tank).name)),
            _ => Some(format!("{} tanks destroyed", report.destroyed.len())),
        };
        let shooter = report.shooter;
        match (&report.feats()[..], kills) {
            ([best, others @ ..], kills) => {
                let details: Vec<_> = others
                    .iter()
                    .take(2)
                    .map(|feat| feat.title())
                    .chain(kills)
                    .collect();
                let color = match *best {
                    Feat::Banks(count) => bank_color(count),
                    _ => color::AMBER,
                };
                return self
                    .banner
                    .celebrate(&best.title(), details.join(" · "), color);
            }
            ([], Some(kills)) if report.destroyed.contains(&shooter) => {
                _ = self.banner.celebrate("Oops", kills, color::BAD)
            }
            ([], Some(kills)) => self
                .banner
                .announce(kills, player_color(world, report.destroyed[0])),
            ([], None) => {}
        }
        false
    }

    pub fn advance(&mut self, seconds: f32) {
        self.popups.retain_mut(|popup| {
            popup.age_seconds += seconds;
            popup.age_seconds < POPUP_SECONDS
        });
        self.banner.advance(seconds);
    }

    pub fn draw(&self, canvas: &mut Canvas, camera: &Camera, flashes: bool) {
        self.draw_in_panes(canvas, &Panes::whole(*camera));
        self.banner.draw(canvas, flashes);
    }

    /// All but the banner.
    pub fn draw_in_panes(&self, canvas: &mut Canvas, panes: &Panes) {
        for popup in &self.popups {
            let Some(at) = panes.place_of(popup.position, canvas.size()) else {
                continue;
            };
            let at = at.as_ivec2();
            let amount = popup.amount.round();
            let (words, pen, offset) = match popup.kind {
                Kind::Bank(count) => {
                    draw_ring(canvas, at, popup.age_seconds, bank_color(count));
                    continue;
                }
                Kind::Words(ref words, color) => (words.clone(), Pen::new(color), -16),
                Kind::BankScore => (format!("Bank +{amount}"), Pen::new(color::COOL), -16),
                Kind::Damage(_) => (format!("-{amount}"), Pen::new(color::BAD).size(2), 0),
                Kind::Absorbed(_) => (format!("Shield -{amount}"), Pen::new(color::COOL), -16),
                Kind::Plate => ("Plate".to_owned(), Pen::new(color::TEXT), -28),
                Kind::Money => (format!("+${amount}"), Pen::new(color::AMBER), 16),
                Kind::Used(Item::Shield) => ("Shield up".to_owned(), Pen::new(color::COOL), 0),
                Kind::Used(Item::Repair) => ("Repaired".to_owned(), Pen::new(color::GOOD), 0),
            };
            let risen = RISE_PIXELS * (1.0 - (1.0 - popup.age_seconds / POPUP_SECONDS).powi(3));
            let centre = at + IVec2::new(30, offset + 10 - risen as i32);
            let half = IVec2::new(font::width(&words), font::LINE_HEIGHT) * pen.size / 2 + 2;
            canvas.label(
                centre.min(canvas.size().as_ivec2() - half).max(half),
                &words,
                pen,
            );
        }
    }

    fn add(&mut self, kind: Kind, amount: f32, position: Vec3) {
        let is_open = |popup: &&mut Popup| popup.kind == kind && popup.age_seconds < MERGE_SECONDS;
        match self.popups.iter_mut().find(is_open) {
            Some(popup) => popup.amount += amount,
            None if amount >= 0.5 => self.popups.push(Popup {
                kind,
                amount,
                position,
                age_seconds: 0.0,
            }),
            None => {}
        }
    }
}

/// Sparks that spread in a ring from where a shell banked.
fn draw_ring(canvas: &mut Canvas, centre: IVec2, age_seconds: f32, color: Color) {
    const SECONDS: f32 = 0.45;
    const SPARKS: i32 = 12;
    let left = 1.0 - age_seconds / SECONDS;
    let (radius, size) = (26.0 * (1.0 - left * left) + 4.0, (4.0 * left).ceil() as i32);
    for spark in (0..SPARKS).filter(|_| left > 0.0) {
        let at =
            centre + (Vec2::from_angle(spark as f32 / SPARKS as f32 * TAU) * radius).as_ivec2();
        canvas.fill(Rect::around(at, size, size), color);
    }
}
