//! The playable space of a room whose mesh closes off part of its box: an L, a dome, a canyon.

use std::sync::OnceLock;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::geometry::{Bounds, at_height};
use super::mesh::{Mesh, Stretch};
use super::regions::Regions;

#[derive(Debug, Serialize, Deserialize)]
pub struct Interior {
    /// A point in each region that belongs to it.
    pub seeds: Vec<Vec3>,
    /// Whether the box's own floor is ground. If not, things stand only on the mesh.
    pub uses_floor: bool,
    /// Nothing starts on higher ground than this, such as the rim of a canyon.
    pub highest_ground: f32,
    /// Worked out at the first query, and never stored.
    #[serde(skip)]
    survey: OnceLock<Survey>,
}

#[derive(Debug)]
struct Survey {
    regions: Regions,
    /// By region.
    is_inside: Vec<bool>,
    bounds: Bounds,
}

/// A copy works its survey out afresh, since it may be given another mesh.
impl Clone for Interior {
    fn clone(&self) -> Self {
        Interior::new(self.seeds.clone(), self.uses_floor, self.highest_ground)
    }
}

impl PartialEq for Interior {
    fn eq(&self, other: &Self) -> bool {
        (&self.seeds, self.uses_floor, self.highest_ground)
            == (&other.seeds, other.uses_floor, other.highest_ground)
    }
}

impl Interior {
    pub const MAX_SEEDS: usize = 64;

    pub fn new(seeds: Vec<Vec3>, uses_floor: bool, highest_ground: f32) -> Interior {
        Interior {
            seeds,
            uses_floor,
            highest_ground,
            survey: OnceLock::new(),
        }
    }

    pub(super) fn contains(&self, mesh: &Mesh, room: Bounds, point: Vec3) -> bool {
        let survey = self.survey(mesh, room);
        (survey.regions.at(mesh, point)).is_some_and(|region| survey.is_inside[region])
    }

    pub(super) fn bounds(&self, mesh: &Mesh, room: Bounds) -> Bounds {
        self.survey(mesh, room).bounds
    }

    /// The lowest stretch above a point that is inside, is `headroom` tall, and has ground.
    pub(super) fn open_air_at(
        &self,
        mesh: &Mesh,
        room: Bounds,
        point: Vec2,
        headroom: f32,
    ) -> Option<Stretch> {
        let is_inside = |stretch: &Stretch| {
            let middle = at_height(point, stretch.bottom.midpoint(stretch.top));
            stretch.height() >= headroom && self.contains(mesh, room, middle)
        };
        let mut inside = mesh.stretches_at(point, room.0.y, room.1.y);
        inside.retain(is_inside);
        // Air gets in under a terrain that stops short of the walls, but nothing should start there.
        let has_air_above = inside.len() > 1;
        inside.into_iter().find(|stretch| {
            let is_under_terrain = stretch.roof_facing < 0 && has_air_above;
            stretch.bottom <= self.highest_ground
                && (stretch.floor_facing != 0 || (self.uses_floor && !is_under_terrain))
        })
    }

    /// The grid is finest when it covers only the mesh, which will do unless the playable space
    /// runs on over the box's own floor.
    fn regions(&self, mesh: &Mesh, room: Bounds) -> Regions {
        const MARGIN_METRES: f32 = 4.0;
        let (min, max) = mesh.bounds();
        let within_room = |corner: Vec3| corner.max(room.0).min(room.1);
        let close = (
            within_room(min - MARGIN_METRES).with_y(room.0.y),
            within_room(max + MARGIN_METRES).with_y(room.1.y),
        );
        let regions = Regions::new(mesh, close);
        let is_within = |&seed: &Vec3| {
            (regions.at(mesh, seed))
                .is_some_and(|index| !(self.uses_floor && regions.list[index].touches_walls))
        };
        match close == room || self.seeds.iter().all(is_within) {
            true => regions,
            false => Regions::new(mesh, room),
        }
    }

    fn survey(&self, mesh: &Mesh, room: Bounds) -> &Survey {
        self.survey.get_or_init(|| {
            let regions = self.regions(mesh, room);
            let mut is_inside = vec![false; regions.list.len()];
            let mut bounds = None;
            for index in (self.seeds.iter()).filter_map(|&seed| regions.at(mesh, seed)) {
                is_inside[index] = true;
                let (min, max) = regions.list[index].bounds;
                let (low, high): Bounds = bounds.unwrap_or((min, max));
                bounds = Some((low.min(min), high.max(max)));
            }
            Survey {
                regions,
                is_inside,
                bounds: bounds.map_or(room, |(min, max)| (min.max(room.0), max.min(room.1))),
            }
        })
    }
}
