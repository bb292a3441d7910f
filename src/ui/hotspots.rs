//! Where buttons were last drawn, so that a click can be matched with one.

use glam::Vec2;

use super::{Canvas, Rect};

/// The places are in real pixels, as the pointer is.
pub struct Hotspots<Id>(Vec<(Rect, Id)>);

impl<Id> Default for Hotspots<Id> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<Id: Copy> Hotspots<Id> {
    pub fn add(&mut self, canvas: &Canvas, place: Rect, id: Id) {
        self.0.push((place.scaled(canvas.scale()), id));
    }

    pub fn at(&self, pointer: Vec2) -> Option<Id> {
        let found = self.0.iter().find(|(place, _)| place.contains(pointer));
        found.map(|(_, id)| *id)
    }
}
