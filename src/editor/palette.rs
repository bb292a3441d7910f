//! What can be put into a puzzle, a room or a floor. Materials, textures and a floor's signs come
//! from the packs, so whatever a pack adds is offered too.

use glam::Vec3;

use super::{Role, Stamp, Subject, Value};
use crate::assets::name::titled;
use crate::assets::{Assets, Sign};
use crate::sim::{Controller, MaterialIndex, Player};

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

/// In the order of their tabs.
pub fn items(subject: Subject, file: &Value, assets: &Assets, legend: &[Sign]) -> Vec<Item> {
    let own = match subject {
        Subject::Puzzle => targets(),
        Subject::Room => lamps_and_starts(),
        Subject::Floor => {
            let mut items = Vec::from_iter(legend.iter().map(|sign| of_sign(sign, assets)));
            items.sort_by_key(|item| FLOOR_TABS.iter().position(|tab| *tab == item.tab));
            return items;
        }
    };
    let (walls, blocks) = (walls(subject, assets), blocks(subject, assets));
    let mut items = [walls, blocks, own, gadgets(subject)].concat();
    // A room that a puzzle names brings its own walls and doors.
    if subject == Subject::Puzzle && file.get("room").is_some() {
        items.retain(|item| !matches!(item.stamp, Stamp::Piece(Role::Wall | Role::Door, _)));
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

fn lamps_and_starts() -> Vec<Item> {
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
