//! The box that a piece takes up, by which it is picked, outlined and snapped.

use glam::{Affine3A, Quat, Vec3};

/// The least and the greatest corner.
pub type Bounds = (Vec3, Vec3);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Solid {
    pub centre: Vec3,
    pub size: Vec3,
    pub rotation: Quat,
}

impl Solid {
    pub fn new(centre: Vec3, size: Vec3) -> Self {
        Self {
            centre,
            size,
            rotation: Quat::IDENTITY,
        }
    }

    pub fn placement(&self) -> Affine3A {
        Affine3A::from_rotation_translation(self.rotation, self.centre)
    }

    /// Bits 0, 1 and 2 of a corner's index say whether it is at the far end of x, y and z.
    pub fn corners(&self) -> [Vec3; 8] {
        std::array::from_fn(|index| {
            let share = Vec3::from([0, 1, 2].map(|axis| (index >> axis & 1) as f32 - 0.5));
            self.centre + self.rotation * (share * self.size)
        })
    }

    pub fn edges(&self) -> impl Iterator<Item = (Vec3, Vec3)> + use<> {
        let corners = self.corners();
        let pairs = (0..8).flat_map(|from: usize| [1, 2, 4].map(|bit| (from, from | bit)));
        (pairs.filter(|(from, to)| from != to)).map(move |(from, to)| (corners[from], corners[to]))
    }

    pub fn bounds(&self) -> Bounds {
        let grow = |(min, max): Bounds, corner: Vec3| (min.min(corner), max.max(corner));
        self.corners()
            .into_iter()
            .fold((Vec3::MAX, Vec3::MIN), grow)
    }

    /// How far along a ray it is entered, and the way that it faces there.
    pub fn cast(&self, origin: Vec3, direction: Vec3) -> Option<(f32, Vec3)> {
        let back = self.rotation.inverse();
        let (origin, direction) = (back * (origin - self.centre), back * direction);
        let [one, other] = [-0.5, 0.5].map(|side| (self.size * side - origin) / direction);
        let (entries, exits) = (one.min(other), one.max(other));
        let (axis, entry) = (entries.max_position(), entries.max_element());
        let normal = Vec3::AXES[axis] * -direction[axis].signum();
        (entry >= 0.0 && entry <= exits.min_element()).then(|| (entry, self.rotation * normal))
    }
}
