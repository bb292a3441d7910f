//! Models built from convex solids. Nobody lays out a skin by hand: every face gets its own patch
//! of an atlas, and the pack's painter fills the patch knowing the face's outline and its [`Finish`].

pub mod building;
mod glb;
mod md2;
mod obj;
mod skin;
mod solid;

pub use glb::glb;
pub use md2::md2;
pub use obj::{GroundTriangle, mtl, obj, obj_of_faces, obj_of_ground};
pub use skin::{Patch, Skin};
pub use solid::Solid;

/// What a face is made of. Each pack paints these in its own way.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Finish {
    /// Takes the player's colour, so it goes in a skin of its own.
    Team,
    Armour(u32),
    Plain(u32),
    Lamp(u32),
    Track,
    Wheel(u32),
    Grille(u32),
    Hazard,
}

/// A sine wave that runs once as `phase` goes from 0 to 1.
pub fn swing(phase: f32, reach: f32) -> f32 {
    (phase * std::f32::consts::TAU).sin() * reach
}

/// How far a walking foot is from its place: back along the ground, then forward through the air.
pub fn stride(phase: f32, reach: f32) -> [f32; 3] {
    [
        0.0,
        swing(phase, reach * 0.7).max(0.0),
        swing(phase + 0.25, reach),
    ]
}

/// Solids that move together, under the name that the game knows them by.
pub type Part = (&'static str, Vec<Solid>);

/// An item's place in a list that holds each once, and to which it is added if it is new.
fn index_of<T: PartialEq>(known: &mut Vec<T>, item: T) -> usize {
    let found = known.iter().position(|other| *other == item);
    found.unwrap_or_else(|| {
        known.push(item);
        known.len() - 1
    })
}
