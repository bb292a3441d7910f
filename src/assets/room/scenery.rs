//! A room's looks, in the form in which the view takes them.

use glam::{Affine3A, Vec3};

use super::description::Covering;
use super::{Fog, Sky, Sun};
use crate::assets::{Surface, name};
use crate::sim::{Level, MaterialIndex, Side};

#[derive(Clone, Debug)]
pub struct Scenery {
    /// In the order of `Side::ALL`: rectangles that face in, with corners counter-clockwise.
    /// A side that is open to the sky has no triangles.
    pub walls: [Surface; 6],
    pub fixtures: Vec<Fixture>,
    pub animated: Vec<AnimatedFixture>,
    pub props: Vec<Prop>,
    /// For each of the level's movers, in its own space.
    pub movers: Vec<Vec<Surface>>,
    pub lights: Vec<Light>,
    pub ambient: Vec3,
    pub sky: Option<Sky>,
    pub sun: Option<Sun>,
    pub fog: Option<Fog>,
    pub music: Option<String>,
    /// How long a sound takes to fall by 60 dB, if the room says. Otherwise it follows from the
    /// level's size and its materials' `absorption`.
    pub decay_seconds: Option<f32>,
}

/// One box or placed model, in the room's space.
#[derive(Clone, Debug)]
pub struct Fixture {
    pub surfaces: Vec<Surface>,
    /// It is the outer skin of a shaped room, which would hide it from a camera outside.
    pub is_outside: bool,
}

impl Fixture {
    pub fn new(surfaces: Vec<Surface>) -> Self {
        Self {
            surfaces,
            is_outside: false,
        }
    }
}

/// A placed model that plays a clip. It is lit as a tank is, and shells meet it as it stands at rest.
#[derive(Clone, Debug)]
pub struct AnimatedFixture {
    pub model: String,
    pub clip: String,
    pub transform: Affine3A,
}

/// A model that is only dressing: nothing meets it, and the lamps do not light it.
#[derive(Clone, Debug, PartialEq)]
pub struct Prop {
    pub model: String,
    pub transform: Affine3A,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    pub position: Vec3,
    pub color: Vec3,
    /// 1 shows a texture as it was painted.
    pub intensity: f32,
    /// Metres at which it reaches zero.
    pub radius: f32,
    /// Metres across its glow; 0 for none.
    pub corona: f32,
    /// The lamp's size in metres, which blurs its shadows.
    pub softness: f32,
}

/// A level's six sides. With a sky, those that are made of nothing are left open to it.
pub fn walls(level: &Level, has_sky: bool, covering: impl Fn(Side) -> Covering) -> [Surface; 6] {
    /// A shaped room's own ground often lies on the floor of its box, and must be seen over it.
    const FLOOR_DROP_METRES: f32 = 0.03;
    Side::ALL.map(|side| {
        if has_sky && level.surfaces[side as usize] == MaterialIndex::NONE {
            return Surface::plain("");
        }
        let mut wall = wall(level.size, side, &covering(side));
        if side == Side::Floor && level.interior.is_some() {
            (wall.positions.iter_mut()).for_each(|position| position.y -= FLOOR_DROP_METRES);
        }
        wall
    })
}

fn wall(size: Vec3, side: Side, covering: &Covering) -> Surface {
    let centre = (Vec3::Y - side.normal()) * size / 2.0;
    let mut surface = Surface::textured(&name::bare(&covering.texture));
    surface.add_rectangle(centre, size, side.normal(), covering.repeat);
    // A wall's texture stands on the floor, where a cut row would show most.
    let bottom = surface.uvs[0].y;
    for uv in &mut surface.uvs {
        uv.y += bottom.ceil() - bottom;
    }
    surface
}
