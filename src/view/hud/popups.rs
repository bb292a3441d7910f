//! Numbers and words that rise from tanks.

use glam::{IVec2, Vec3};

use super::banner::Banner;
use super::markers::place_of;
use crate::render::Camera;
use crate::sim::{Event, Item, Tank, TankIndex, World};
use crate::ui::{Canvas, Pen, color};

const POPUP_SECONDS: f32 = 1.7;
/// Damage to one tank within this time adds up in one number.
const MERGE_SECONDS: f32 = 0.35;
const RISE_PIXELS: f32 = 26.0;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Damage(TankIndex),
    Absorbed(TankIndex),
    Money { surfaces: u32 },
    Used(Item),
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
                Event::Earned {
                    tank,
                    money,
                    surfaces,
                } => {
                    let place = above(last_hurt.unwrap_or(tank));
                    self.add(Kind::Money { surfaces }, money as f32, place);
                }
                Event::ItemUsed { tank, item } => self.add(Kind::Used(item), 1.0, above(tank)),
                _ => {}
            }
        }
    }

    pub fn advance(&mut self, seconds: f32) {
        self.popups.retain_mut(|popup| {
            popup.age_seconds += seconds;
            popup.age_seconds < POPUP_SECONDS
        });
        self.banner.advance(seconds);
    }

    pub fn draw(&self, canvas: &mut Canvas, camera: &Camera) {
        for popup in &self.popups {
            let Some(at) = place_of(canvas, camera, popup.position, canvas.bounds()) else {
                continue;
            };
            let amount = popup.amount.round();
            let (words, pen, offset) = match popup.kind {
                Kind::Damage(_) => (format!("-{amount}"), Pen::new(color::BAD).size(2), 0),
                Kind::Absorbed(_) => (format!("Shield -{amount}"), Pen::new(color::COOL), -16),
                Kind::Money { surfaces: 0 } => (format!("+${amount}"), Pen::new(color::AMBER), 16),
                Kind::Money { surfaces } => (
                    format!("+${amount}  bank ×{surfaces}"),
                    Pen::new(color::AMBER),
                    16,
                ),
                Kind::Used(Item::Shield) => ("Shield up".to_owned(), Pen::new(color::COOL), 0),
                Kind::Used(Item::Repair) => ("Repaired".to_owned(), Pen::new(color::GOOD), 0),
            };
            let risen = RISE_PIXELS * (1.0 - (1.0 - popup.age_seconds / POPUP_SECONDS).powi(3));
            canvas.label(at + IVec2::new(30, offset + 10 - risen as i32), &words, pen);
        }
        self.banner.draw(canvas);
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
