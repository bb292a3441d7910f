//! What can be put into a puzzle, a room or a floor. Materials, textures and a floor's signs come
//! from the packs, so whatever a pack adds is offered too.

use anyhow::Result;
use glam::{Vec3, Vec3Swizzles};

use super::{Edit, Role, Subject, Value, arrange};
use crate::assets::{Assets, Sign};
use crate::sim::{Controller, Disc, MaterialIndex, Player};

const WALL_SIZE: Vec3 = Vec3::new(8.0, 6.0, 1.0);
const DOOR_SIZE: Vec3 = Vec3::new(6.0, 5.0, 0.8);
const LAMP_HEIGHT_METRES: f32 = 6.0;
/// From a portal's first end to its second, and from a door to its switch.
const PARTNER_METRES: f32 = 6.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub tab: &'static str,
    pub title: String,
    pub help: String,
    pub picture: Picture,
    pub stamp: Stamp,
}

/// What an item's picture is made from. Each holds the name of a texture or a model.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Picture {
    /// With a texture to lay over it.
    Block(String, Option<&'static str>),
    Slab(String, Option<&'static str>),
    Flat(String),
    Model(String),
    /// In this colour, and perhaps in armour.
    Tank([u8; 3], bool),
    /// In this colour.
    Lamp([u8; 3]),
    Letter(char),
}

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

/// `some_name` as `Some name`.
pub fn titled(name: &str) -> String {
    let mut letters = name.chars().map(|it| if it == '_' { ' ' } else { it });
    String::from_iter(
        letters
            .next()
            .into_iter()
            .flat_map(char::to_uppercase)
            .chain(letters),
    )
}

/// In the order of their tabs.
pub fn items(subject: Subject, file: &Value, assets: &Assets, legend: &[Sign]) -> Vec<Item> {
    // A room that a puzzle names brings its own walls and doors.
    let has_own_walls = subject == Subject::Room || file.get("room").is_none();
    let mut items = match subject {
        Subject::Floor => legend.iter().map(|sign| of_sign(sign, assets)).collect(),
        Subject::Puzzle => [
            walls(subject, assets),
            blocks(subject, assets),
            targets(),
            gadgets(subject),
        ]
        .concat(),
        Subject::Room => [
            walls(subject, assets),
            blocks(subject, assets),
            fittings(),
            gadgets(subject),
        ]
        .concat(),
    };
    items.retain(|it| {
        has_own_walls || !matches!(it.stamp, Stamp::Piece(Role::Wall | Role::Door, _))
    });
    if subject == Subject::Floor {
        items.sort_by_key(|item| FLOOR_TABS.iter().position(|tab| *tab == item.tab));
    }
    items
}

fn item(tab: &'static str, title: &str, help: &str, picture: Picture, stamp: Stamp) -> Item {
    Item {
        tab,
        title: title.to_owned(),
        help: help.to_owned(),
        picture,
        stamp,
    }
}

fn walls(subject: Subject, assets: &Assets) -> Vec<Item> {
    let materials = assets
        .materials()
        .iter()
        .filter(|it| it.index != MaterialIndex::NONE);
    let walls = materials.filter_map(|material| {
        let texture = material.texture.as_deref()?;
        let (role, surface) = match subject {
            Subject::Puzzle => (Role::Wall, ("material", material.name.as_str().into())),
            _ => (Role::Box, ("texture", texture.into())),
        };
        Some(item(
            "Walls",
            &format!("{} wall", titled(&material.name)),
            &format!(
                "It never breaks. A shell keeps {:.0}% of its energy.",
                material.bounce * 100.0
            ),
            Picture::Slab(texture.to_owned(), None),
            Stamp::Piece(role, Value::table([surface])),
        ))
    });
    walls.collect()
}

fn blocks(subject: Subject, assets: &Assets) -> Vec<Item> {
    let block = |title: &str, help: &str, material: &str, marked: Option<(&'static str, Value)>| {
        let texture = format!("block_{material}");
        let (mark, traits) = marked.unzip();
        let traits = traits.map(|traits| ("traits", traits));
        let entry = |first| Value::table([first].into_iter().chain(traits));
        let (help, stamp) = match subject {
            Subject::Puzzle => (
                help,
                Stamp::Piece(Role::Pile, entry(("material", material.into()))),
            ),
            _ => (
                "Click to have these scattered in each match, or not.",
                Stamp::Mix(entry(("texture", texture.as_str().into()))),
            ),
        };
        item("Blocks", title, help, Picture::Block(texture, mark), stamp)
    };
    let names = assets.materials().iter().map(|material| &material.name);
    let plain = names
        .filter(|name| assets.has_texture(&format!("block_{name}")))
        .map(|name| {
            let title = format!("{} block", titled(name));
            block(
                &title,
                "It breaks, and falls when what holds it goes.",
                name,
                None,
            )
        });
    let marked = |mark, key, value: Value| Some((mark, Value::table([(key, value)])));
    let special = [
        block(
            "Explosive block",
            "It blows up when it breaks.",
            "wood",
            marked("mark_explosive", "blast", 120.0.into()),
        ),
        block(
            "Strapped block",
            "It takes two hits.",
            "stone",
            marked("mark_hits", "hits", 2.0.into()),
        ),
        block(
            "Armoured block",
            "Only a banked shot harms it.",
            "metal",
            marked("armour", "armoured", true.into()),
        ),
    ];
    plain.chain(special).collect()
}

fn targets() -> Vec<Item> {
    let color = Player::new(1, Controller::Target).color;
    vec![
        item(
            "Targets",
            "Target",
            "The player must destroy every one.",
            Picture::Tank(color, false),
            Stamp::Piece(Role::Target, Value::List(Vec::new())),
        ),
        item(
            "Targets",
            "Armoured target",
            "Only a banked shot harms it.",
            Picture::Tank(color, true),
            Stamp::ArmouredTarget,
        ),
    ]
}

fn fittings() -> Vec<Item> {
    let lamp = |title, color: Vec3| {
        let keys = [
            ("color", color.into()),
            ("intensity", 1.4.into()),
            ("radius", 18.0.into()),
            ("corona", 2.0.into()),
        ];
        let stamp = Stamp::Piece(Role::Light, Value::table(keys));
        item(
            "Lamps",
            title,
            "It lights all that is within its reach.",
            Picture::Lamp((color * 255.0).to_array().map(|it| it as u8)),
            stamp,
        )
    };
    vec![
        lamp("Warm lamp", Vec3::new(1.0, 0.82, 0.58)),
        lamp("Cool lamp", Vec3::new(0.68, 0.8, 1.0)),
        lamp("Red lamp", Vec3::new(1.0, 0.35, 0.12)),
        lamp("Green lamp", Vec3::new(0.35, 1.0, 0.3)),
        item(
            "Starts",
            "Start area",
            "Tanks start in these, taking them in turn.",
            Picture::Tank(Player::COLORS[0], false),
            Stamp::Piece(Role::Spawn, Value::table([])),
        ),
    ]
}

fn gadgets(subject: Subject) -> Vec<Item> {
    let gadget = |title, help, picture, role, keys: &[(&str, Value)]| {
        item(
            "Gadgets",
            title,
            help,
            picture,
            Stamp::Piece(role, Value::table(keys.to_vec())),
        )
    };
    let (flat, slab) = (
        |it: &str| Picture::Flat(it.into()),
        |it: &str, mark| Picture::Slab(it.into(), mark),
    );
    let (door, surface) = match subject {
        Subject::Puzzle => (Role::Door, "material"),
        _ => (Role::Mover, "texture"),
    };
    let mut items = vec![
        gadget(
            "Bumper",
            "It throws a shell back faster. Put it on any surface.",
            flat("bumper"),
            Role::Bumper,
            &[],
        ),
        gadget(
            "Portals",
            "A shell that enters one leaves the other.",
            flat("portal"),
            Role::PortalEnd,
            &[],
        ),
        gadget(
            "Door and switch",
            "The door slides away when a shell hits its switch.",
            slab("metal", Some("switch")),
            door,
            &[("switch", "".into()), (surface, "metal".into())],
        ),
    ];
    if subject == Subject::Room {
        let (picture, keys) = (slab("hazard", None), [("texture", "hazard".into())]);
        items.push(gadget(
            "Moving wall",
            "It slides to and fro while a shell flies.",
            picture,
            door,
            &keys,
        ));
    }
    items
}

const FLOOR_TABS: [&str; 4] = ["Ground", "Things", "Weapons", "Enemies"];

fn of_sign(sign: &Sign, assets: &Assets) -> Item {
    let [ground, things, weapons, enemies] = FLOOR_TABS;
    let (tab, help) = match sign {
        Sign { is_enemy: true, .. } => (enemies, "Click to put it on the map."),
        Sign {
            weapon: Some(_), ..
        } => (weapons, "A crate of shots for the cannon."),
        Sign {
            is_fitting: true, ..
        } => (things, "Put it in a wall, beside open floor."),
        Sign { is_ramp: true, .. } => (ground, "Two or more in line, from floor to deck."),
        Sign {
            is_ground: true, ..
        } => (ground, "Drag to paint. The map grows at its edges."),
        Sign {
            is_unique: true, ..
        } => (things, "A floor has one. Click to move it."),
        _ => (things, "Click to put it on the map."),
    };
    let icon = sign.weapon.as_ref().map(|it| format!("icon_{it}"));
    let picture = match (&sign.model, icon.or(sign.texture.clone())) {
        (Some(model), _) => Picture::Model(model.clone()),
        (_, Some(texture)) if !assets.has_texture(&texture) => Picture::Letter(sign.sign),
        (_, Some(texture)) if sign.is_solid || (sign.is_wall && !sign.is_fitting) => {
            Picture::Block(texture, None)
        }
        (_, Some(texture)) => Picture::Flat(texture),
        _ if sign.is_start => Picture::Tank(Player::COLORS[0], false),
        _ => Picture::Letter(sign.sign),
    };
    item(
        tab,
        &titled(&sign.name),
        help,
        picture,
        Stamp::Sign(sign.sign),
    )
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
    let append = |list: &str, entry| Edit::Append(list.to_owned(), entry);
    let is_across = turns % 2 == 1;
    let turned = |way: Vec3| if is_across { way.zyx() } else { way };
    // A box stands out from the surface that it is put on, and stands on the floor beside a wall.
    let centre_for = |size: Vec3| {
        let centre = position + normal * size / 2.0;
        if normal.y.abs() < 0.5 {
            centre.with_y(size.y / 2.0)
        } else {
            centre
        }
    };
    let disc =
        |position: Vec3, facing: Vec3| [("position", position.into()), ("facing", facing.into())];
    Ok(match role {
        Role::Tank | Role::Target => {
            arrange::ensure_room_for_target(file.items("targets").len())?;
            vec![append("targets", (position + normal * 2.0).xz().into())]
        }
        Role::Pile => {
            entry.set("at", (position + normal).xz());
            vec![append("blocks", entry)]
        }
        Role::Wall | Role::Box | Role::Mesh => {
            entry.set("position", centre_for(turned(WALL_SIZE)));
            entry.set("size", turned(WALL_SIZE));
            vec![append(
                if role == Role::Wall { "walls" } else { "boxes" },
                entry,
            )]
        }
        Role::Door | Role::Mover => {
            let (size, is_door) = (turned(DOOR_SIZE), entry.get("switch").is_some());
            entry.set("position", centre_for(size));
            entry.set("size", size);
            let aside = turned(Vec3::X * PARTNER_METRES);
            let (slide, seconds) = if is_door {
                (Vec3::Y * -(size.y + 0.1), 0.8)
            } else {
                (aside, 4.0)
            };
            let list = if role == Role::Door {
                "doors"
            } else {
                "movers"
            };
            if role == Role::Door {
                entry.set("slide", slide);
            } else {
                entry.set("path", Value::List(vec![slide.into()]));
                entry.set("seconds", seconds);
            }
            if !is_door {
                return Ok(vec![append(list, entry)]);
            }
            let name = Value::from(unused_circuit(file).as_str());
            entry.set("switch", name.clone());
            // Towards the middle of the room, so that it is never outside.
            let place = centre_for(size) - aside * position.dot(aside).signum();
            let switch = [("name", name)]
                .into_iter()
                .chain(disc(place, turned(Vec3::Z)));
            vec![
                append(list, entry),
                append("gadgets.switches", Value::table(switch)),
            ]
        }
        Role::Light => {
            let clearance = if normal.y > 0.5 {
                LAMP_HEIGHT_METRES
            } else {
                1.0
            };
            let mut light = Value::table([("position", (position + normal * clearance).into())]);
            if let Value::Table(keys) = entry {
                keys.into_iter()
                    .for_each(|(key, value)| light.set(&key, value));
            }
            vec![append("lights", light)]
        }
        Role::Spawn => {
            entry.set("min", position.xz() - 4.0);
            entry.set("max", position.xz() + 4.0);
            vec![append("spawns", entry)]
        }
        Role::Bumper | Role::Switch => vec![append(
            "gadgets.bumpers",
            Value::table(disc(position, normal)),
        )],
        Role::PortalEnd => {
            let aside = Disc {
                position,
                normal,
                radius: 1.0,
            }
            .axes()
            .x_axis
                * PARTNER_METRES;
            let places = [
                ("from", position),
                ("to", position - aside * position.dot(aside).signum()),
            ];
            let ends = places.map(|(end, place)| (end, Value::table(disc(place, normal))));
            vec![append("gadgets.portals", Value::table(ends))]
        }
    })
}

fn unused_circuit(file: &Value) -> String {
    let switches = file.items("gadgets.switches");
    let is_free = |name: &String| switches.iter().all(|it| it.text("name") != Some(name));
    let mut names = (1..=switches.len() + 1).map(|number| format!("gate{number}"));
    names.find(is_free).unwrap_or_default()
}
