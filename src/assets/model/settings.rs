//! The TOML file beside a model, of the same name. Each key overrides one guess.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Affine3A, Quat, Vec3, Vec4};
use serde::Deserialize;

use super::{Action, Model, Surface};
use crate::assets::name::{self, Fold};
use crate::assets::problem::Problem;
use crate::assets::stack::Reading;
use crate::assets::tree::Tree;
use crate::assets::tree::bounds::{color, positive, within};

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct ModelSettings {
    /// Of a tank that players can choose.
    pub title: Option<String>,
    forward: Option<Axis>,
    up: Option<Axis>,
    /// For a tank, a factor on the size that it is fitted to.
    #[serde(deserialize_with = "positive::<100_000, _, _>")]
    pub scale: Option<f32>,
    /// Names of nodes that are left out, with their children.
    hide: Vec<String>,
    /// Names of nodes. An empty list means that the model has no such part.
    pub turret: Option<Vec<String>>,
    pub barrel: Option<Vec<String>>,
    /// Names of the materials or textures that take the player's colour.
    pub team: Option<Vec<String>>,
    #[serde(deserialize_with = "within::<-10, 10, _, _>")]
    pub turret_pivot: Option<Vec3>,
    #[serde(deserialize_with = "within::<-10, 10, _, _>")]
    pub barrel_pivot: Option<Vec3>,
    /// An empty name means that the action has no clip.
    pub clips: BTreeMap<Action, String>,
    /// By the name of a material or of its texture.
    materials: BTreeMap<String, MaterialSettings>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
struct MaterialSettings {
    texture: Option<String>,
    #[serde(deserialize_with = "color")]
    color: Option<Vec4>,
    #[serde(deserialize_with = "color")]
    glow: Option<Vec4>,
    double_sided: Option<bool>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
enum Axis {
    #[serde(rename = "+x", alias = "x")]
    PlusX,
    #[serde(rename = "+y", alias = "y")]
    PlusY,
    #[serde(rename = "+z", alias = "z")]
    PlusZ,
    #[serde(rename = "-x")]
    MinusX,
    #[serde(rename = "-y")]
    MinusY,
    #[serde(rename = "-z")]
    MinusZ,
}

impl Axis {
    fn vector(self) -> Vec3 {
        let index = self as usize;
        Vec3::AXES[index % 3] * if index < 3 { 1.0 } else { -1.0 }
    }
}

/// Turns a level direction to -z.
pub fn facing_north(forward: Vec3) -> Affine3A {
    Affine3A::from_rotation_y(forward.x.atan2(-forward.z))
}

impl ModelSettings {
    /// Every name in them must be one of the model's.
    pub fn read(tree: &Tree, model: &Model, is_tank: bool) -> Reading<Self> {
        let settings: Self = tree.read()?;
        match settings.problems(tree, model, is_tank) {
            problems if problems.is_empty() => Ok(settings),
            problems => Err(problems),
        }
    }

    pub fn up(&self) -> Option<Vec3> {
        self.up.map(Axis::vector)
    }

    pub fn forward(&self) -> Option<Vec3> {
        self.forward.map(Axis::vector)
    }

    fn problems(&self, tree: &Tree, model: &Model, is_tank: bool) -> Vec<Problem> {
        const MAX_TANK_SCALE: f32 = 4.0;
        let nodes: Vec<_> = model.nodes.iter().map(|node| node.name.folded()).collect();
        let paints = model.unplaced_surfaces().flat_map(Surface::paint_names);
        let paints = Vec::from_iter(paints.collect::<BTreeSet<_>>());
        let mut problems = Vec::new();
        let mut refuse = |keys: &[&str], message: String| {
            problems.push(tree.place_at(keys).error(message));
        };
        let mut expect = |keys: &[&str], name: String, known: &[String]| {
            if !known.contains(&name) {
                let advice = name::advice(&name, known);
                refuse(keys, format!("the model has no `{name}`; {advice}"));
            }
        };
        for (key, names) in [
            ("turret", self.turret.as_ref()),
            ("barrel", self.barrel.as_ref()),
            ("hide", Some(&self.hide)),
        ] {
            for node in names.into_iter().flatten() {
                expect(&[key], node.folded(), &nodes);
            }
        }
        for paint in self.team.iter().flatten() {
            expect(&["team"], name::bare(paint), &paints);
        }
        for paint in self.materials.keys() {
            expect(&["materials", paint], name::bare(paint), &paints);
        }
        let clips = tree.get("clips").map(Tree::texts).unwrap_or_default();
        for (action, clip, _) in clips {
            if !clip.is_empty() && model.clip_named(clip).is_none() {
                refuse(&["clips", action], model.missing_clip_message(clip));
            }
        }
        let up = self.up().unwrap_or(Vec3::Y);
        if (self.forward()).is_some_and(|forward| forward.dot(up) != 0.0) {
            let message =
                "`forward` lies along `up`, which is +y unless given; choose another axis";
            refuse(&["forward"], message.to_owned());
        }
        if is_tank && self.scale > Some(MAX_TANK_SCALE) {
            let message = format!("a tank's `scale` is out of range; use up to {MAX_TANK_SCALE}");
            refuse(&["scale"], message);
        }
        problems
    }

    /// Changes a model as they say. A tank's axes and scale are left for its rig to apply.
    /// `find_texture` gives the game's name for a picture that they refer to.
    pub fn apply(
        self,
        model: &mut Model,
        is_tank: bool,
        mut find_texture: impl FnMut(&str) -> Option<String>,
    ) {
        let hidden: Vec<_> = self.hide.iter().map(|name| name.folded()).collect();
        let mut is_hidden = Vec::new();
        for node in &mut model.nodes {
            let is_in_hidden = node.parent.is_some_and(|parent| is_hidden[parent]);
            is_hidden.push(is_in_hidden || hidden.contains(&node.name.folded()));
            if is_hidden.last() == Some(&true) {
                (node.surfaces, node.posed, node.deformer) = Default::default();
            }
        }
        for (paint, material) in &self.materials {
            let texture = material.texture.as_deref().and_then(&mut find_texture);
            let surfaces = (model.nodes.iter_mut())
                .flat_map(|node| (node.surfaces.iter_mut()).chain(node.posed.iter_mut().flatten()));
            let paint = name::bare(paint);
            for surface in surfaces.filter(|surface| surface.paint_names().any(|own| own == paint))
            {
                if texture.is_some() {
                    (surface.texture, surface.color) = (texture.clone(), Vec4::ONE);
                }
                surface.color = material.color.unwrap_or(surface.color);
                surface.emissive_color =
                    (material.glow).map_or(surface.emissive_color, Vec4::truncate);
                surface.double_sided = material.double_sided.unwrap_or(surface.double_sided);
            }
        }
        if !is_tank && (self.up.or(self.forward).is_some() || self.scale.is_some()) {
            let upright = Quat::from_rotation_arc(self.up().unwrap_or(Vec3::Y), Vec3::Y);
            let turn =
                (self.forward()).map_or(Affine3A::IDENTITY, |axis| facing_north(upright * axis));
            let scale = Vec3::splat(self.scale.unwrap_or(1.0));
            model.transform(
                turn * Affine3A::from_scale_rotation_translation(scale, upright, Vec3::ZERO),
            );
            model.is_oriented = true;
        }
        model.settings = self;
    }
}
