//! Sorts a model's nodes into hull, turret and barrel, by their names.

use glam::{Affine3A, Vec3};

use crate::assets::model::{ModelSettings, Node};
use crate::assets::name::Fold;
use crate::assets::{Model, Surface, bounds_of};

const TURRET_WORDS: [&str; 7] = [
    "turret", "turel", "tourelle", "torret", "turm", "tower", "cupola",
];
const BARREL_WORDS: [&str; 8] = [
    "barrel", "gun", "cannon", "canon", "kanone", "rohr", "muzzle", "mantlet",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Hull,
    Turret,
    Barrel,
}

/// A node's surfaces, or some of them.
pub struct Piece {
    pub name: String,
    pub role: Role,
    pub surfaces: Vec<Surface>,
}

pub struct Parts {
    pub pieces: Vec<Piece>,
}

/// In `gun_turret` and `turret_gun` alike, the last word says what the thing is.
fn role_named(node: &Node, settings: &ModelSettings) -> Option<Role> {
    let name = node.name.folded();
    let found = |listed: &Option<Vec<String>>, words: &[&str]| match listed {
        Some(listed) => (listed.iter().any(|own| own.folded() == name)).then_some(usize::MAX),
        None => words.iter().filter_map(|word| name.rfind(word)).max(),
    };
    let turret = found(&settings.turret, &TURRET_WORDS);
    match (turret, found(&settings.barrel, &BARREL_WORDS)) {
        (None, None) => (name.contains("hull") || name.contains("track")).then_some(Role::Hull),
        (turret, barrel) if turret > barrel => Some(Role::Turret),
        _ => Some(Role::Barrel),
    }
}

impl Parts {
    /// A node is what its name says, or else what its nearest telling ancestor is.
    pub(super) fn by_name(model: &Model, surfaces: impl Iterator<Item = Vec<Surface>>) -> Self {
        let settings = &model.settings;
        let piece = |(node, surfaces): (&Node, _)| {
            let mut lineage = [node].into_iter().chain(model.ancestors(node));
            let role = lineage.find_map(|node| role_named(node, settings));
            Piece {
                name: node.name.clone(),
                role: role.unwrap_or(Role::Hull),
                surfaces,
            }
        };
        let nodes =
            (model.nodes.iter().zip(surfaces)).filter(|(node, _)| !node.surfaces.is_empty());
        let mut parts = Self {
            pieces: nodes.map(piece).collect(),
        };
        if settings.barrel.is_none() {
            parts.demote_lesser_guns();
        }
        // With no joint to turn at, the whole model follows the aim.
        if parts
            .pieces
            .windows(2)
            .all(|pair| pair[0].role == pair[1].role)
        {
            (parts.pieces.iter_mut()).for_each(|piece| piece.role = Role::Turret);
        }
        parts
    }

    /// The longest gun is the barrel, with whatever touches it or twins it. A machine gun or a
    /// barrel of fuel rides on the turret or on the hull, by its height.
    fn demote_lesser_guns(&mut self) {
        const TWIN_SHARE: f32 = 0.95;
        const TOUCHING_SHARE: f32 = 0.02;
        let length = |(min, max): (Vec3, Vec3)| (max - min).max_element();
        let guns = self
            .pieces_of(Role::Barrel)
            .map(|gun| bounds_of(&gun.surfaces));
        let Some(main) = guns.max_by(|one, other| length(*one).total_cmp(&length(*other))) else {
            return;
        };
        let reach = length(main) * TOUCHING_SHARE;
        let deck = (self.has(Role::Turret)).then(|| self.bounds(Role::Turret).0.y);
        for gun in (self.pieces.iter_mut()).filter(|piece| piece.role == Role::Barrel) {
            let (min, max) = bounds_of(&gun.surfaces);
            let touches = min.cmple(main.1 + reach).all() && max.cmpge(main.0 - reach).all();
            if !touches && length((min, max)) <= length(main) * TWIN_SHARE {
                let is_high = deck.is_some_and(|deck| min.y >= deck);
                gun.role = if is_high { Role::Turret } else { Role::Hull };
            }
        }
    }

    fn pieces_of(&self, role: Role) -> impl Iterator<Item = &Piece> {
        self.pieces.iter().filter(move |piece| piece.role == role)
    }

    pub fn has(&self, role: Role) -> bool {
        self.pieces_of(role).next().is_some()
    }

    pub fn names(&self, role: Role) -> impl Iterator<Item = &str> {
        self.pieces_of(role).map(|piece| piece.name.as_str())
    }

    pub fn surfaces(&self, role: Role) -> impl Iterator<Item = &Surface> {
        self.pieces_of(role).flat_map(|piece| &piece.surfaces)
    }

    pub fn bounds(&self, role: Role) -> (Vec3, Vec3) {
        bounds_of(self.surfaces(role))
    }

    /// All but the barrel.
    pub fn body(&self) -> impl Iterator<Item = &Surface> {
        self.surfaces(Role::Hull).chain(self.surfaces(Role::Turret))
    }

    pub fn all_mut(&mut self) -> impl Iterator<Item = &mut Surface> {
        self.pieces.iter_mut().flat_map(|piece| &mut piece.surfaces)
    }

    pub fn transform(&mut self, transform: Affine3A) {
        (self.all_mut()).for_each(|surface| *surface = surface.transformed(transform));
    }

    pub fn take(&mut self, role: Role) -> Vec<Surface> {
        let taken = self.pieces.extract_if(.., |piece| piece.role == role);
        taken.flat_map(|piece| piece.surfaces).collect()
    }
}
