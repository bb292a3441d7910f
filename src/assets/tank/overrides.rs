//! tank.toml, beside the model. Each key overrides one guess.

use std::collections::BTreeSet;

use glam::Vec3;
use serde::Deserialize;

use super::MODEL;
use crate::assets::pack::File;
use crate::assets::stack::Stack;
use crate::assets::tree::Tree;
use crate::assets::tree::bounds::{positive, within};
use crate::assets::{Model, Problem, Surface, name};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Overrides {
    forward: Option<Axis>,
    up: Option<Axis>,
    /// A factor on the size that it is fitted to.
    #[serde(deserialize_with = "positive::<4, _, _>")]
    pub scale: Option<f32>,
    /// Names of nodes. An empty list means that the model has no such part.
    pub turret: Option<Vec<String>>,
    pub barrel: Option<Vec<String>>,
    /// Names of the materials or textures that take the player's colour.
    pub team: Option<Vec<String>>,
    #[serde(deserialize_with = "within::<-10, 10, _, _>")]
    pub turret_pivot: Option<Vec3>,
    #[serde(deserialize_with = "within::<-10, 10, _, _>")]
    pub barrel_pivot: Option<Vec3>,
}

#[derive(Clone, Copy, Deserialize)]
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

impl Overrides {
    /// For `model`, which is `file` of `pack`. A broken tank.toml leaves notices.
    pub fn beside(stack: &mut Stack, pack: usize, file: &File, model: &Model) -> Self {
        let path = format!("{}{MODEL}.toml", name::folder_of(&file.path));
        let Some(file) = stack.packs[pack].file(&path).cloned() else {
            return Self::default();
        };
        let read = stack.read_text(pack, &file, |text, place| {
            let tree = Tree::parse(text, place)?;
            let overrides: Self = tree.read()?;
            match overrides.problems(model, &tree) {
                problems if problems.is_empty() => Ok(overrides),
                problems => Err(problems),
            }
        });
        read.unwrap_or_default()
    }

    pub fn up(&self) -> Vec3 {
        self.up.map_or(Vec3::Y, Axis::vector)
    }

    pub fn forward(&self) -> Option<Vec3> {
        self.forward.map(Axis::vector)
    }

    fn problems(&self, model: &Model, tree: &Tree) -> Vec<Problem> {
        let nodes: Vec<_> = model
            .nodes
            .iter()
            .map(|node| node.name.to_lowercase())
            .collect();
        let paints: BTreeSet<_> = model
            .unplaced_surfaces()
            .flat_map(Surface::paint_names)
            .collect();
        let mut problems = Vec::new();
        let mut expect = |key, name: String, known: &[String]| {
            if !known.contains(&name) {
                let message = format!("the model has no `{name}`; {}", name::advice(&name, known));
                problems.push(tree.place_at(&[key]).error(message));
            }
        };
        for (key, names) in [("turret", &self.turret), ("barrel", &self.barrel)] {
            for node in names.iter().flatten() {
                expect(key, node.to_lowercase(), &nodes);
            }
        }
        let paints = Vec::from_iter(paints);
        for paint in self.team.iter().flatten() {
            expect("team", name::bare(paint), &paints);
        }
        if (self.forward()).is_some_and(|forward| forward.dot(self.up()) != 0.0) {
            let message =
                "`forward` lies along `up`, which is +y unless given; choose another axis";
            problems.push(tree.place_at(&["forward"]).error(message));
        }
        problems
    }
}
