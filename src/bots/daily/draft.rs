//! One try at a day's puzzle, built up with the keys that a puzzle's file has.
//!
//! An idea lays out its way round on the right. Half of all drafts are then mirrored.

use glam::{Vec2, Vec3, Vec3Swizzles};
use serde_json::{Value, json};

use super::ideas::Idea;
use super::proof::Lead;
use super::settings::Setting;
use crate::sim::{Puzzle, SimRng};
use crate::strict;

pub struct Draft {
    pub rng: SimRng,
    setting: &'static Setting,
    /// 1, or -1 for a mirror image.
    handedness: f32,
    has_lintels: bool,
    /// The east wall's x, the south wall's z, and the ceiling's y.
    pub east: f32,
    pub south: f32,
    pub height: f32,
    pub tank: Vec2,
    pub targets: Vec<Vec2>,
    pub target_life: f32,
    pub wind: Vec2,
    /// One for each shot.
    pub leads: Vec<Lead>,
    /// The middles and half sizes of what stands on the floor.
    taken: Vec<(Vec2, Vec2)>,
    walls: Vec<Value>,
    blocks: Vec<Value>,
    doors: Vec<Value>,
    bumpers: Vec<Value>,
    portals: Vec<Value>,
    switches: Vec<Value>,
}

impl Draft {
    pub fn new(setting: &'static Setting, mut rng: SimRng) -> Draft {
        let handedness = if rng.chance(0.5) { 1.0 } else { -1.0 };
        let [east, south, height] =
            [(11, 5), (15, 5), (9, 4)].map(|(least, more)| (least + rng.below(more)) as f32);
        let tank = Vec2::new(rng.below(7) as f32 - 5.0, south - 5.0);
        Draft {
            has_lintels: rng.chance(0.5),
            rng,
            setting,
            handedness,
            east,
            south,
            height,
            tank,
            targets: Vec::new(),
            target_life: 20.0,
            wind: Vec2::ZERO,
            leads: Vec::new(),
            taken: Vec::new(),
            walls: Vec::new(),
            blocks: Vec::new(),
            doors: Vec::new(),
            bumpers: Vec::new(),
            portals: Vec::new(),
            switches: Vec::new(),
        }
    }

    /// A whole number, from `min` to `max`.
    pub fn pick(&mut self, min: f32, max: f32) -> f32 {
        min + self.rng.below((max - min).max(0.0) as usize + 1) as f32
    }

    /// Where the proof's next shot is looked for: towards a place, within ranges of pitch and power.
    pub fn lead(&mut self, towards: Vec2, pitch: [f32; 2], power: [f32; 2]) {
        let towards = self.mirrored_flat(towards);
        self.leads.push(Lead {
            towards,
            pitch,
            power,
        });
    }

    /// A box of the setting's own material, between two corners.
    pub fn solid(&mut self, min: [f32; 3], max: [f32; 3]) {
        self.wall(self.setting.frame, min.into(), max.into());
    }

    /// A pane on a sill between two places, from one height to another. What it guards stays in sight.
    pub fn glass(&mut self, from: Vec2, to: Vec2, [bottom, top]: [f32; 2]) {
        let across = if from.x == to.x { Vec2::X } else { Vec2::Y };
        let sill = bottom + 0.5;
        for (material, metres, bottom, top) in [
            ("glass", 0.5, sill, top),
            (self.setting.frame, 0.75, bottom, sill),
        ] {
            let half = across * metres / 2.0;
            let (min, max) = (from.min(to) - half, from.max(to) + half);
            self.wall(
                material,
                Vec3::new(min.x, bottom, min.y),
                Vec3::new(max.x, top, max.y),
            );
        }
    }

    /// From the floor to the ceiling, with a post at its end `to`. It is all glass, or a window in a wall.
    pub fn screen(&mut self, from: Vec2, to: Vec2) {
        let lintel = if self.has_lintels { 6.0 } else { self.height };
        self.glass(from, to, [0.0, lintel]);
        if lintel < self.height {
            let half = if from.x == to.x { Vec2::X } else { Vec2::Y } * 0.375;
            let (min, max) = (from.min(to) - half, from.max(to) + half);
            self.solid([min.x, lintel, min.y], [max.x, self.height, max.y]);
        }
        if to.x.abs() < self.east {
            self.solid(
                [to.x - 0.5, 0.0, to.y - 0.5],
                [to.x + 0.5, self.height, to.y + 0.5],
            );
        }
    }

    /// From the floor to the ceiling, between two places across the room.
    pub fn gate(&mut self, from: Vec2, to: Vec2, switch: Vec3) {
        let middle = from.midpoint(to);
        self.doors.push(json!({
            "material": "metal",
            "position": self.mirrored(Vec3::new(middle.x, self.height / 2.0, middle.y)),
            "size": [to.x - from.x, self.height, 0.5],
            "switch": "gate",
            "slide": [0.0, -self.height - 0.25, 0.0],
        }));
        let position = self.mirrored(switch);
        (self.switches).push(json!({ "name": "gate", "position": position, "facing": Vec3::Z }));
    }

    pub fn bumper(&mut self, position: Vec3, facing: Vec3) {
        let (position, facing) = (self.mirrored(position), self.mirrored(facing));
        (self.bumpers).push(json!({ "position": position, "facing": facing, "radius": 2.5 }));
    }

    /// Each end is a position and the way that it faces.
    pub fn portal(&mut self, from: [Vec3; 2], to: [Vec3; 2]) {
        let [from, to] = [from, to].map(|[position, facing]| {
            self.taken.push((position.xz(), Vec2::splat(3.0)));
            json!({ "position": self.mirrored(position), "facing": self.mirrored(facing) })
        });
        self.portals
            .push(json!({ "from": from, "to": to, "radius": 2.25 }));
    }

    pub fn powder(&mut self, at: Vec2) {
        self.taken.push((at, Vec2::splat(2.0)));
        let at = self.mirrored_flat(at);
        (self.blocks).push(json!({ "material": "wood", "at": at, "traits": { "blast": 220 } }));
    }

    /// Stands a few stepped stacks along the left wall and the far one, wherever there is room.
    pub fn furnish(&mut self) {
        const STACKS: usize = 4;
        const TRIES: usize = 40;
        let tanks = self.targets.iter().chain([&self.tank]);
        self.taken
            .extend(tanks.map(|&tank| (tank, Vec2::splat(3.0))));
        let mut stood = 0;
        for _ in 0..TRIES {
            let (west, north) = (2.0 - self.east, 2.0 - self.south);
            let (at, step) = match self.rng.chance(0.5) {
                true => (Vec2::new(west, self.pick(north, -north - 6.0)), Vec2::Y),
                false => (Vec2::new(self.pick(west, -west - 2.0), north), Vec2::X),
            };
            let (middle, half) = (at + step, Vec2::splat(1.25) + step);
            let is_clear =
                |(other, reach): &(Vec2, Vec2)| (middle - *other).abs().cmpge(half + *reach).any();
            if stood == STACKS || !self.taken.iter().all(is_clear) {
                continue;
            }
            self.taken.push((middle, half));
            let mut heights = [self.pick(2.0, 3.0) as u8, 1];
            heights.rotate_left(self.rng.below(2));
            for (at, high) in [at, at + step * 2.0].into_iter().zip(heights) {
                let (at, material) = (self.mirrored_flat(at), self.setting.blocks[stood % 2]);
                self.blocks
                    .push(json!({ "material": material, "at": at, "high": high }));
            }
            stood += 1;
        }
    }

    pub fn puzzle(&self, idea: &Idea) -> Result<Puzzle, strict::Mismatch> {
        let (initial, rest) = self.setting.theme.split_at(1);
        let [near, far] = if self.handedness > 0.0 {
            ["right", "left"]
        } else {
            ["left", "right"]
        };
        strict::read(json!({
            "title": format!("{} in the {}{rest}", idea.title, initial.to_uppercase()),
            "lesson": idea.lesson.replace("{near}", near).replace("{far}", far),
            "revision": 2,
            "theme": self.setting.theme,
            "size": [2.0 * self.east, self.height, 2.0 * self.south],
            "surfaces": { "floor": self.setting.floor, "walls": self.setting.walls },
            "par": self.leads.len(),
            "weapons": { "shell": 8 },
            "wind": self.mirrored_flat(self.wind),
            "tank": self.mirrored_flat(self.tank),
            "targets": Vec::from_iter(self.targets.iter().map(|&target| self.mirrored_flat(target))),
            "target_life": self.target_life,
            "walls": self.walls,
            "blocks": self.blocks,
            "doors": self.doors,
            "gadgets": { "bumpers": self.bumpers, "portals": self.portals, "switches": self.switches },
        }))
    }

    fn wall(&mut self, material: &str, min: Vec3, max: Vec3) {
        let (middle, size) = (min.midpoint(max), max - min);
        (self.taken).push((middle.xz(), size.xz() / 2.0));
        let position = self.mirrored(middle);
        (self.walls).push(json!({ "material": material, "position": position, "size": size }));
    }

    /// Adding 0 turns -0 into 0.
    fn mirrored(&self, point: Vec3) -> Vec3 {
        point.with_x(point.x * self.handedness + 0.0)
    }

    fn mirrored_flat(&self, point: Vec2) -> Vec2 {
        point.with_x(point.x * self.handedness + 0.0)
    }
}
