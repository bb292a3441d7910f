//! What an item of the palette adds to a file, when it is put down at a spot.

use anyhow::Result;
use glam::{Vec3, Vec3Swizzles};

use super::{Edit, Role, Value, arrange};
use crate::sim::Disc;

const WALL_SIZE: Vec3 = Vec3::new(8.0, 6.0, 1.0);
const DOOR_SIZE: Vec3 = Vec3::new(6.0, 5.0, 0.8);
const LAMP_HEIGHT_METRES: f32 = 6.0;
const SPAWN_METRES: f32 = 8.0;
/// From a portal's first end to its second, and from a door to its switch.
const PARTNER_METRES: f32 = 6.0;

#[derive(Clone, Debug, PartialEq)]
pub enum Stamp {
    /// An entry, less its place.
    Piece(Role, Value),
    ArmouredTarget,
    /// A kind of block for a room to scatter. It has no place.
    Mix(Value),
    Sign(char),
}

/// The surface that the pointer is on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    pub position: Vec3,
    pub normal: Vec3,
}

impl Spot {
    /// A box stands out from the surface that it is put on, and stands on the floor beside a wall.
    fn centre_for(self, size: Vec3) -> Vec3 {
        let centre = self.position + self.normal * size / 2.0;
        match self.normal.y.abs() < 0.5 {
            true => centre.with_y(size.y / 2.0),
            false => centre,
        }
    }

    /// The way to a piece's partner: towards the middle of the room, so that it is never outside.
    fn to_partner(self, axis: Vec3) -> Vec3 {
        axis * PARTNER_METRES * -self.position.dot(axis).signum()
    }
}

impl Stamp {
    /// The edits that add it at a spot, after so many quarter turns.
    pub fn edits(&self, file: &Value, spot: Spot, turns: u32) -> Result<Vec<Edit>> {
        match self {
            Self::Piece(role, entry) => piece_at(*role, entry.clone(), file, spot, turns),
            Self::ArmouredTarget => {
                let mut edits = piece_at(Role::Target, Value::List(Vec::new()), file, spot, 0)?;
                let mut armoured = arrange::armoured_targets(file);
                armoured.insert(file.items("targets").len());
                edits.extend(arrange::armour(file, &armoured));
                Ok(edits)
            }
            Self::Mix(_) | Self::Sign(_) => Ok(Vec::new()),
        }
    }

    pub fn role(&self) -> Option<Role> {
        match self {
            Self::Piece(role, _) => Some(*role),
            Self::ArmouredTarget => Some(Role::Target),
            Self::Mix(_) | Self::Sign(_) => None,
        }
    }

    /// For a kind of block, the edit that adds it to a room's mix or takes it out.
    pub fn toggled_in_mix(&self, room: &Value) -> Option<Edit> {
        let Self::Mix(kind) = self else { return None };
        Some(match self.place_in_mix(room) {
            Some(index) => Edit::Remove(format!("blocks.mix.{index}")),
            None => Edit::Append("blocks.mix".into(), kind.clone()),
        })
    }

    /// Where a room's mix has this kind of block.
    pub fn place_in_mix(&self, room: &Value) -> Option<usize> {
        let Self::Mix(kind) = self else { return None };
        let has = |entry: &Value, key| entry.get(&format!("traits.{key}")).is_some();
        room.items("blocks.mix").iter().position(|other| {
            other.get("texture") == kind.get("texture")
                && ["blast", "hits", "armoured"]
                    .iter()
                    .all(|key| has(other, key) == has(kind, key))
        })
    }
}

fn piece_at(
    role: Role,
    mut entry: Value,
    file: &Value,
    spot: Spot,
    turns: u32,
) -> Result<Vec<Edit>> {
    let Spot { position, normal } = spot;
    let list = match role {
        Role::Tank | Role::Target => {
            arrange::ensure_room_for_target(file.items("targets").len())?;
            entry = (position + normal * 2.0).xz().into();
            "targets"
        }
        Role::Pile => {
            entry.set("at", (position + normal).xz());
            "blocks"
        }
        Role::Wall | Role::Box | Role::Mesh => {
            let size = turned(WALL_SIZE, turns);
            entry.set("position", spot.centre_for(size));
            entry.set("size", size);
            if role == Role::Wall { "walls" } else { "boxes" }
        }
        Role::Door | Role::Mover => return Ok(slider_at(role, entry, file, spot, turns)),
        Role::Light => {
            let clearance = if normal.y > 0.5 {
                LAMP_HEIGHT_METRES
            } else {
                1.0
            };
            if let Value::Table(keys) = &mut entry {
                keys.insert(
                    0,
                    ("position".into(), (position + normal * clearance).into()),
                );
            }
            "lights"
        }
        Role::Spawn => {
            entry.set("min", position.xz() - SPAWN_METRES / 2.0);
            entry.set("max", position.xz() + SPAWN_METRES / 2.0);
            "spawns"
        }
        Role::Bumper | Role::Switch => {
            entry = Value::table(disc(position, normal));
            "gadgets.bumpers"
        }
        Role::PortalEnd => {
            let first = Disc {
                position,
                normal,
                radius: 1.0,
            };
            let second = position + spot.to_partner(first.axes().x_axis);
            let end = |place| Value::table(disc(place, normal));
            entry = Value::table([("from", end(position)), ("to", end(second))]);
            "gadgets.portals"
        }
    };
    Ok(vec![Edit::Append(list.into(), entry)])
}

/// A moving wall, or a door with its switch. A room's door is a mover that obeys a switch.
fn slider_at(role: Role, mut entry: Value, file: &Value, spot: Spot, turns: u32) -> Vec<Edit> {
    let (size, sideways) = (turned(DOOR_SIZE, turns), turned(Vec3::X, turns));
    let (centre, has_switch) = (spot.centre_for(size), entry.get("switch").is_some());
    entry.set("position", centre);
    entry.set("size", size);
    let (slide, seconds) = match has_switch {
        true => (Vec3::NEG_Y * (size.y + 0.1), 0.8),
        false => (sideways * PARTNER_METRES, 4.0),
    };
    let list = if role == Role::Door {
        entry.set("slide", slide);
        "doors"
    } else {
        entry.set("path", Value::List(vec![slide.into()]));
        entry.set("seconds", seconds);
        "movers"
    };
    if !has_switch {
        return vec![Edit::Append(list.into(), entry)];
    }
    let name = Value::from(unused_circuit(file).as_str());
    entry.set("switch", name.clone());
    let [position, facing] = disc(centre + spot.to_partner(sideways), turned(Vec3::Z, turns));
    let switch = Value::table([("name", name), position, facing]);
    vec![
        Edit::Append(list.into(), entry),
        Edit::Append("gadgets.switches".into(), switch),
    ]
}

fn turned(size: Vec3, quarter_turns: u32) -> Vec3 {
    if quarter_turns % 2 == 1 {
        size.zyx()
    } else {
        size
    }
}

fn disc(position: Vec3, facing: Vec3) -> [(&'static str, Value); 2] {
    [("position", position.into()), ("facing", facing.into())]
}

fn unused_circuit(file: &Value) -> String {
    let switches = file.items("gadgets.switches");
    let is_free = |name: &String| switches.iter().all(|it| it.text("name") != Some(name));
    let mut names = (1..=switches.len() + 1).map(|number| format!("gate{number}"));
    names.find(is_free).unwrap_or_default()
}
