//! Makes a tank of whatever `models/tank` is: finds its hull, turret and barrel, turns it to face
//! north, and scales it to the size that the rules give every tank.

mod guess;

use std::f32::consts::TAU;

use glam::{Affine3A, Quat, Vec3, Vec3Swizzles};
use serde::Deserialize;

use super::model::{Corner, SurfaceBuilder};
use super::pack::Kind;
use super::tree::Tree;
use super::tree::bounds::{positive, within};
use super::{Assets, Model, Surface, bounds_of, name};
use guess::Parts;

const MODEL: &str = "tank";
/// The box that a tank is fitted into, and where its barrel is drawn if it brings none.
const SIZE: Vec3 = Vec3::new(2.6, 2.0, 3.4);
const BARREL_PIVOT: Vec3 = Vec3::new(0.0, 1.6, 0.0);
const BARREL_METRES: f32 = 2.4;

/// In metres, in the space of a tank that stands at the origin and aims level to the north.
#[derive(Clone, Debug)]
pub struct TankRig {
    /// Empty if the whole model turns with the aim.
    pub hull: Vec<Surface>,
    pub turret: Vec<Surface>,
    pub barrel: Vec<Surface>,
    /// The turret and the barrel turn about the vertical through this point.
    pub turret_pivot: Vec3,
    /// Before that, the barrel tilts about this one.
    pub barrel_pivot: Vec3,
}

/// `tank.toml`, beside the model. Each key overrides one guess.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Overrides {
    forward: Option<Axis>,
    up: Option<Axis>,
    /// A factor on the size that it is fitted to.
    #[serde(deserialize_with = "positive::<4, _, _>")]
    scale: Option<f32>,
    /// Names of nodes. An empty list means that the model has no such part.
    turret: Option<Vec<String>>,
    barrel: Option<Vec<String>>,
    /// Names of the materials or textures that take the player's colour.
    team: Option<Vec<String>>,
    #[serde(deserialize_with = "within::<-10, 10, _, _>")]
    turret_pivot: Option<Vec3>,
    #[serde(deserialize_with = "within::<-10, 10, _, _>")]
    barrel_pivot: Option<Vec3>,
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

impl Assets {
    pub fn tank_rig(&mut self) -> TankRig {
        let key = self.model(MODEL);
        let model = self[key].clone();
        let overrides = self.tank_overrides(&model);
        TankRig::new(&model, &overrides)
    }

    /// Only a file beside the model that is in use applies; another would describe another model.
    fn tank_overrides(&mut self, model: &Model) -> Overrides {
        let Some((pack, file)) = self.stack.candidates(Kind::Model, MODEL).into_iter().next()
        else {
            return Overrides::default();
        };
        let path = format!("{}{MODEL}.toml", name::folder_of(&file.path));
        let Some(file) = self.stack.packs[pack].file(&path).cloned() else {
            return Overrides::default();
        };
        let read = self.stack.read_text(pack, &file, |text, place| {
            let tree = Tree::parse(text, place)?;
            let overrides: Overrides = tree.read()?;
            let problems = overrides.problems(model, &tree);
            if problems.is_empty() {
                Ok(overrides)
            } else {
                Err(problems)
            }
        });
        read.unwrap_or_default()
    }
}

impl Overrides {
    fn problems(&self, model: &Model, tree: &Tree) -> Vec<super::Problem> {
        let nodes: Vec<_> = model
            .nodes
            .iter()
            .map(|node| node.name.to_lowercase())
            .collect();
        let surfaces = model.nodes.iter().flat_map(|node| &node.surfaces);
        let mut paints: Vec<_> = surfaces.flat_map(paint_names).collect();
        paints.sort();
        paints.dedup();
        let mut problems = Vec::new();
        for (key, names, known) in [
            ("turret", &self.turret, &nodes),
            ("barrel", &self.barrel, &nodes),
            ("team", &self.team, &paints),
        ] {
            for name in names.iter().flatten().map(|name| name.to_lowercase()) {
                if !known.contains(&name) {
                    let message =
                        format!("the model has no `{name}`; {}", name::advice(&name, known));
                    problems.push(tree.place_at(&[key]).error(message));
                }
            }
        }
        let up = self.up.map_or(Vec3::Y, Axis::vector);
        if self
            .forward
            .is_some_and(|forward| forward.vector().dot(up) != 0.0)
        {
            let message =
                "`forward` lies along `up`, which is +y unless given; choose another axis";
            problems.push(tree.place_at(&["forward"]).error(message));
        }
        problems
    }
}

fn paint_names(surface: &Surface) -> impl Iterator<Item = String> {
    (surface.texture.iter().chain([&surface.material_name])).map(|paint| name::bare(paint))
}

impl TankRig {
    fn new(model: &Model, overrides: &Overrides) -> Self {
        let mut parts = Parts::of(
            model,
            overrides.turret.as_deref(),
            overrides.barrel.as_deref(),
        );
        let upright = Quat::from_rotation_arc(overrides.up.map_or(Vec3::Y, Axis::vector), Vec3::Y);
        parts.transform(Affine3A::from_quat(upright));
        let forward =
            (overrides.forward).map_or_else(|| parts.forward(), |axis| upright * axis.vector());
        parts.transform(Affine3A::from_rotation_y(forward.x.atan2(-forward.z)));

        let is_to_measure = parts.is_made_to_measure();
        if !is_to_measure {
            parts.fit();
        }
        let scale = overrides.scale.unwrap_or(1.0);
        parts.transform(Affine3A::from_scale(Vec3::splat(scale)));
        let (turret_pivot, barrel_pivot) = match is_to_measure {
            true => (Vec3::ZERO, BARREL_PIVOT * scale),
            false => parts.pivots(),
        };
        let mut rig = Self {
            hull: parts.hull,
            turret: parts.turret,
            barrel: parts.barrel,
            turret_pivot: overrides.turret_pivot.unwrap_or(turret_pivot),
            barrel_pivot: overrides.barrel_pivot.unwrap_or(barrel_pivot),
        };
        rig.choose_team_surfaces(overrides.team.as_deref());
        if rig.barrel.is_empty() {
            rig.barrel = plain_barrel(rig.barrel_pivot);
        }
        rig
    }

    /// Players must be told apart, so a model that marks nothing has its turret's main paint marked.
    fn choose_team_surfaces(&mut self, named: Option<&[String]>) {
        let all = || self.hull.iter().chain(&self.turret).chain(&self.barrel);
        let names: Vec<String> = match named {
            Some(names) => names.iter().map(|paint| name::bare(paint)).collect(),
            None if all().any(Surface::takes_team_color) => return,
            None => guess::main_paint(&self.hull, &self.turret),
        };
        for surface in self
            .hull
            .iter_mut()
            .chain(&mut self.turret)
            .chain(&mut self.barrel)
        {
            if paint_names(surface).any(|paint| names.contains(&paint)) {
                surface.material_name = "team".to_owned();
                // The player's colour multiplies this one, and green times red is black.
                surface.color = Vec3::splat(if surface.texture.is_some() { 1.0 } else { 0.8 })
                    .extend(surface.color.w);
            }
        }
    }
}

/// A tube with a collar at its mouth, as rings of (metres along it, radius).
fn plain_barrel(pivot: Vec3) -> Vec<Surface> {
    const SIDES: usize = 8;
    const PROFILE: [(f32, f32); 7] = [
        (-0.2, 0.0),
        (-0.2, 0.17),
        (BARREL_METRES - 0.35, 0.12),
        (BARREL_METRES - 0.35, 0.17),
        (BARREL_METRES, 0.17),
        (BARREL_METRES, 0.1),
        (BARREL_METRES - 0.2, 0.0),
    ];
    let corner = |(along, radius): (f32, f32), side: usize| {
        let (sine, cosine) = (TAU * side as f32 / SIDES as f32).sin_cos();
        Corner {
            position: pivot + Vec3::new(sine * radius, cosine * radius, -along),
            ..Corner::default()
        }
    };
    let mut builder = SurfaceBuilder::default();
    for rings in PROFILE.windows(2) {
        for side in 0..SIDES {
            let corners = [(0, side), (0, side + 1), (1, side + 1), (1, side)];
            builder.add_face(&corners.map(|(ring, side)| corner(rings[ring], side)), true);
        }
    }
    builder.finish(&Surface {
        color: Vec3::new(0.36, 0.37, 0.4).extend(1.0),
        ..Surface::plain("barrel")
    })
}

impl Parts {
    /// A model built in the game's own metres, about the game's own pivots, is left as it is.
    fn is_made_to_measure(&self) -> bool {
        const SLACK_METRES: f32 = 0.4;
        let (least, most) = bounds_of(&self.hull);
        let (tip, breech) = bounds_of(&self.barrel);
        let bore = (tip + breech) / 2.0;
        !self.turret.is_empty()
            && least.y.abs() < SLACK_METRES / 4.0
            && most.xz().abs_diff_eq(SIZE.xz() / 2.0, SLACK_METRES)
            && least.xz().abs_diff_eq(-SIZE.xz() / 2.0, SLACK_METRES)
            && bore.xy().abs_diff_eq(BARREL_PIVOT.xy(), SLACK_METRES / 2.0)
    }

    /// Scales the body into the tank's box, and stands it on the middle of the floor.
    fn fit(&mut self) {
        /// Aerials and tall turrets may stand out of the box, and a long hull a little.
        const ALLOWANCE: Vec3 = Vec3::new(1.0, 1.4, 1.1);
        let (least, most) = self.body_bounds();
        let scale = (SIZE * ALLOWANCE / (most - least).max(Vec3::splat(1e-6))).min_element();
        let foot = ((least + most) / 2.0).with_y(least.y);
        self.transform(
            Affine3A::from_scale(Vec3::splat(scale)) * Affine3A::from_translation(-foot),
        );
    }
}
