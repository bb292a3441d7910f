//! The entries of a puzzle or a room that stand somewhere, and where.
//!
//! They are read leniently, so that a file which the game would refuse can still be seen and mended.

use glam::{EulerRot, Quat, Vec2, Vec3, Vec3Swizzles};

use super::value::split_last;
use super::{Bounds, Solid, Subject, Value};
use crate::sim::{Disc, Level, Tank, UprightBox, yaw_of};

pub const BLOCK_SIZE: Vec3 = Vec3::splat(2.0);
pub const GADGET_RADIUS: f32 = 1.8;
/// Of what has no size of its own to be picked by.
const MARKER_SIZE: Vec3 = Vec3::splat(1.4);
const AREA_METRES: f32 = 0.1;
const MAX_COPIES: f32 = 1000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Tank,
    Target,
    Pile,
    /// A puzzle's, which cannot lean or turn.
    Wall,
    Door,
    Box,
    Mover,
    Mesh,
    Light,
    Spawn,
    Bumper,
    Switch,
    PortalEnd,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    pub role: Role,
    pub path: String,
    /// What the file has at that path.
    pub entry: Value,
    /// One for each copy in a row.
    pub solids: Vec<Solid>,
}

impl Role {
    /// It is let down onto whatever is below it, so it has no height of its own.
    pub fn rests(self) -> bool {
        matches!(self, Self::Tank | Self::Target | Self::Pile | Self::Spawn)
    }

    pub fn is_gadget(self) -> bool {
        matches!(self, Self::Bumper | Self::Switch | Self::PortalEnd)
    }

    /// Whether it is a box whose sides can be pulled.
    pub fn stretches(self) -> bool {
        use Role::*;
        matches!(self, Pile | Wall | Door | Box | Mover | Spawn)
    }
}

impl Piece {
    pub fn title(&self) -> &'static str {
        match self.role {
            Role::Tank => "Your tank",
            Role::Target => "Target",
            Role::Pile => "Blocks",
            Role::Wall | Role::Box => "Wall",
            Role::Mover if self.circuit().is_none() => "Moving wall",
            Role::Door | Role::Mover => "Door",
            Role::Mesh => "Model",
            Role::Light => "Lamp",
            Role::Spawn => "Start area",
            Role::Bumper => "Bumper",
            Role::Switch => "Switch",
            Role::PortalEnd => "Portal",
        }
    }

    /// The name that joins a switch to its doors.
    pub fn circuit(&self) -> Option<&str> {
        match self.role {
            Role::Switch => self.entry.text("name"),
            _ => self.entry.text("switch"),
        }
    }

    /// The list and the index of the entry that comes and goes with it: for an end, its portal's.
    pub fn item(&self) -> Option<(&str, usize)> {
        let (list, index) = split_last(match self.role {
            Role::PortalEnd => split_last(&self.path).0,
            _ => &self.path,
        });
        Some((list, index.parse().ok()?))
    }
}

/// The least box round them all.
pub fn bounds_of(pieces: &[&Piece]) -> Option<Bounds> {
    let all = pieces
        .iter()
        .flat_map(|piece| &piece.solids)
        .map(Solid::bounds);
    all.reduce(|(min, max), (low, high)| (min.min(low), max.max(high)))
}

/// `level` is the room as it was last built, if it has been: it says how high the ground is.
pub fn pieces_of(subject: Subject, file: &Value, level: Option<&Level>) -> Vec<Piece> {
    let lists: &[(&str, Role)] = match subject {
        Subject::Puzzle => &[
            ("walls", Role::Wall),
            ("doors", Role::Door),
            ("blocks", Role::Pile),
            ("tank", Role::Tank),
            ("targets", Role::Target),
        ],
        Subject::Room => &[
            ("boxes", Role::Box),
            ("meshes", Role::Mesh),
            ("movers", Role::Mover),
            ("lights", Role::Light),
            ("spawns", Role::Spawn),
        ],
        Subject::Floor => return Vec::new(),
    };
    let gadgets = [
        ("gadgets.bumpers", Role::Bumper),
        ("gadgets.switches", Role::Switch),
        ("gadgets.portals", Role::PortalEnd),
    ];
    let mut reader = Reader {
        file,
        level,
        piles: Vec::new(),
    };
    let mut pieces = Vec::new();
    for &(list, role) in lists.iter().chain(&gadgets) {
        let items = (0..file.items(list).len()).map(|index| format!("{list}.{index}"));
        let paths: Vec<_> = match role {
            Role::Tank => vec![list.to_owned()],
            Role::PortalEnd => Vec::from_iter(
                items.flat_map(|item| ["from", "to"].map(|end| format!("{item}.{end}"))),
            ),
            _ => items.collect(),
        };
        pieces.extend(paths.into_iter().filter_map(|path| {
            let entry = file.get(&path)?.clone();
            Some(Piece {
                solids: reader.solids(role, &path, &entry)?,
                role,
                path,
                entry,
            })
        }));
    }
    pieces
}

/// The pieces of a room that is its meshes, which the game moves until its ground is at 0.
pub fn raised(mut pieces: Vec<Piece>, metres: f32) -> Vec<Piece> {
    let hung = pieces.iter_mut().filter(|piece| !piece.role.rests());
    hung.flat_map(|piece| &mut piece.solids)
        .for_each(|solid| solid.centre.y += metres);
    pieces
}

/// As a room's file gives it: about z, then x, then y.
fn rotation_of(entry: &Value) -> Quat {
    let radians = entry
        .vec3("rotation")
        .unwrap_or_default()
        .map(f32::to_radians);
    Quat::from_euler(EulerRot::YXZ, radians.y, radians.x, radians.z)
}

struct Reader<'a> {
    file: &'a Value,
    level: Option<&'a Level>,
    /// Each pile so far.
    piles: Vec<UprightBox>,
}

impl Reader<'_> {
    fn solids(&mut self, role: Role, path: &str, entry: &Value) -> Option<Vec<Solid>> {
        let count = |key| entry.number(key).unwrap_or(1.0).clamp(1.0, MAX_COPIES);
        let copies = (0..count("copies") as u32).map(|copy| copy as f32);
        Some(match role {
            Role::Tank | Role::Target => vec![self.tank(role, entry.vec2("")?)],
            Role::Pile => {
                let (at, step) = (entry.vec2("at")?, entry.vec2("step").unwrap_or_default());
                let (size, yaw) = (entry.vec3("size"), entry.number("yaw").unwrap_or(0.0));
                let size = size.unwrap_or(BLOCK_SIZE);
                let pile = |copy| self.pile(at + step * copy, size, count("high"), yaw);
                copies.map(pile).collect()
            }
            Role::Spawn => {
                let (min, max) = (entry.vec2("min")?, entry.vec2("max")?);
                let (middle, size) = (min.midpoint(max), (max - min).abs());
                let centre = Vec3::new(middle.x, self.ground(middle, Tank::SIZE.y), middle.y);
                vec![Solid::new(centre, Vec3::new(size.x, AREA_METRES, size.y))]
            }
            Role::Bumper | Role::Switch | Role::PortalEnd => {
                let holder = match role {
                    Role::PortalEnd => self.file.get(split_last(path).0)?,
                    _ => entry,
                };
                let disc = Disc {
                    position: entry.vec3("position")?,
                    normal: entry.vec3("facing")?.normalize_or(Vec3::Z),
                    radius: holder.number("radius").unwrap_or(GADGET_RADIUS),
                };
                vec![Solid {
                    centre: disc.position.midpoint(disc.face()),
                    size: Vec2::splat(2.0 * disc.radius).extend(Disc::THICKNESS),
                    rotation: Quat::from_mat3(&disc.axes()).normalize(),
                }]
            }
            _ => {
                let position = entry.vec3("position").unwrap_or_default();
                let step = entry.vec3("step").unwrap_or_default();
                let solid = |copy| Solid {
                    centre: position + step * copy,
                    size: entry.vec3("size").unwrap_or(MARKER_SIZE),
                    rotation: rotation_of(entry),
                };
                copies.map(solid).collect()
            }
        })
    }

    fn ground(&self, at: Vec2, headroom: f32) -> f32 {
        let open_air = self.level.and_then(|it| it.open_air_at(at, headroom));
        open_air.map_or(0.0, |(ground, _)| ground)
    }

    fn pile(&mut self, at: Vec2, block: Vec3, high: f32, yaw: f32) -> Solid {
        let size = block.with_y(block.y * high);
        let mut shape = UprightBox::new(Vec3::new(at.x, 0.0, at.y), size / 2.0, yaw);
        let below = (self.piles.iter()).filter(|other| other.footprint_gap(&shape) < -0.01);
        let ground = self.ground(at, block.y);
        shape.centre.y = below.map(UprightBox::top).fold(ground, f32::max) + size.y / 2.0;
        self.piles.push(shape);
        Solid {
            rotation: Quat::from_rotation_y(yaw.to_radians()),
            ..Solid::new(shape.centre, size)
        }
    }

    /// It stands on the blocks at its middle, or under them if there is room.
    fn tank(&self, role: Role, at: Vec2) -> Solid {
        let mut piles = Vec::from_iter(self.piles.iter().filter(|pile| pile.covers(at)));
        piles.sort_by(|a, b| a.bottom().total_cmp(&b.bottom()));
        let lift = |bottom: f32, pile: &UprightBox| match pile.bottom() < bottom + Tank::SIZE.y {
            true => bottom.max(pile.top()),
            false => bottom,
        };
        let bottom = piles.into_iter().fold(self.ground(at, Tank::SIZE.y), lift);
        let own = self.file.vec2("tank").filter(|_| role == Role::Target);
        let yaw = own.map_or(0.0, |own| (yaw_of(own - at) / 90.0).round() * 90.0);
        let centre = at.extend(bottom + Tank::SIZE.y / 2.0).xzy();
        Solid {
            rotation: Quat::from_rotation_y(yaw.to_radians()),
            ..Solid::new(centre, Tank::SIZE)
        }
    }
}
