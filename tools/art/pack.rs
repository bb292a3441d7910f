//! A pack being made: files in memory, under the names that the game asks for.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result};
use glam::IVec2;

use crate::paint::{Canvas, Picture};
use crate::sculpt::{self, Finish, Part, Patch, Skin, Solid};

const WALK_FRAMES: i32 = 8;
const ACT_FRAMES: i32 = 5;
const COLORS_A_SIGN: usize = 10;
/// A skin has many hues, where a surface has one or two.
const COLORS_A_SKIN: usize = 128;
const COLORS_A_NORMAL_MAP: usize = 160;
const NORMAL_MAP_ENDING: &str = "_normal";

/// A creature's pose, given how far through its walk it is, 0 to 1.
type Walk = fn(f32) -> Vec<Solid>;

/// What a pack shows for each of the dungeon's enemies.
pub struct Enemies {
    pub crawler: Walk,
    pub sentry: Walk,
    pub bulwark: Walk,
    pub bomber: Walk,
    pub warden: Walk,
    pub generator: Walk,
}

pub struct Pack {
    /// Each with the size of its palette.
    textures: BTreeMap<String, (Picture, usize)>,
    models: BTreeMap<String, Vec<u8>>,
    /// The models that are only looks, and that a complete pack replaces.
    replaceable_models: BTreeSet<String>,
    /// Paints the faces of this pack's models.
    painter: fn(&mut Patch),
    colors_a_texture: usize,
}

impl Pack {
    pub fn new(painter: fn(&mut Patch), colors_a_texture: usize) -> Self {
        Self {
            textures: BTreeMap::new(),
            models: BTreeMap::new(),
            replaceable_models: BTreeSet::new(),
            painter,
            colors_a_texture,
        }
    }

    pub fn texture(&mut self, name: &str, picture: Picture) {
        self.textures
            .insert(name.into(), (picture, self.colors_a_texture));
    }

    pub fn few_colored_texture(&mut self, name: &str, picture: Picture) {
        self.textures.insert(name.into(), (picture, COLORS_A_SIGN));
    }

    /// A texture with its relief painted in, and the normal map that goes with it.
    pub fn surface(&mut self, name: &str, canvas: Canvas) {
        self.texture(name, canvas.lit());
        self.normal_map(name, canvas.normal_map());
    }

    pub fn normal_map(&mut self, texture: &str, picture: Picture) {
        self.textures.insert(
            format!("{texture}{NORMAL_MAP_ENDING}"),
            (picture, COLORS_A_NORMAL_MAP),
        );
    }

    /// An OBJ that is part of a room. Shells bounce off it, so other packs only repaint it.
    pub fn ground(&mut self, name: &str, layers: &[(&str, Vec<sculpt::GroundTriangle>)]) {
        let textures: Vec<&str> = layers.iter().map(|(texture, _)| *texture).collect();
        self.obj(name, sculpt::obj_of_ground(name, layers), &textures);
    }

    /// The same, for faces whose textures are already laid on.
    pub fn building(&mut self, name: &str, faces: &sculpt::building::Faces) {
        let textures = Vec::from_iter(faces.0.keys().copied());
        self.obj(name, sculpt::obj_of_faces(name, faces.0.clone()), &textures);
    }

    fn obj(&mut self, name: &str, obj: String, textures: &[&str]) {
        self.models.insert(format!("{name}.obj"), obj.into());
        self.models
            .insert(format!("{name}.mtl"), sculpt::mtl(textures).into());
    }

    /// An OBJ with a skin of its name, and one more for the faces that take a player's colour.
    pub fn model(&mut self, name: &str, parts: &[Part], skin_side: i32) {
        let size = IVec2::splat(skin_side);
        let mut skins = vec![(
            name.to_owned(),
            Skin::new(parts, size, |finish| finish != Finish::Team, self.painter),
        )];
        let mut faces = parts
            .iter()
            .flat_map(|(_, solids)| solids)
            .flat_map(|solid| &solid.faces);
        if faces.any(|face| face.finish == Finish::Team) {
            skins.push((
                format!("{name}_team"),
                Skin::new(parts, size, |finish| finish == Finish::Team, self.painter),
            ));
        }
        let textures: Vec<&str> = skins.iter().map(|(texture, _)| texture.as_str()).collect();
        self.obj(name, sculpt::obj(name, parts, &skins), &textures);
        self.replaceable_models.insert(name.into());
        self.textures.extend(
            skins
                .into_iter()
                .map(|(texture, skin)| (texture, (skin.picture, COLORS_A_SKIN))),
        );
    }

    /// A model of models/tanks/, which a player can choose.
    pub fn tank(&mut self, name: &str, title: &str, parts: &[Part]) {
        const SKIN_SIDE: i32 = 128;
        // A pack's texture that happens to have the tank's name must not repaint it.
        let skin = format!("tank_{name}");
        self.model(&skin, parts, SKIN_SIDE);
        for (extension, stem) in [("obj", name), ("mtl", &skin)] {
            let bytes = self
                .models
                .remove(&format!("{skin}.{extension}"))
                .unwrap_or_default();
            self.models
                .insert(format!("tanks/{stem}.{extension}"), bytes);
        }
        let settings = format!("title = \"{title}\"\n");
        self.models
            .insert(format!("tanks/{name}.toml"), settings.into());
    }

    pub fn enemies(&mut self, enemies: Enemies) {
        self.creature("crawler", enemies.crawler, 128);
        self.creature("sentry", enemies.sentry, 128);
        self.creature("bulwark", enemies.bulwark, 128);
        self.creature("bomber", enemies.bomber, 128);
        self.creature("warden", enemies.warden, 256);
        self.creature("generator", enemies.generator, 128);
    }

    fn creature(&mut self, name: &str, walk: Walk, skin_side: i32) {
        self.figure(name, |phase, _| walk(phase), None, skin_side);
    }

    /// An MD2 with a skin of its name. It has a walk, and perhaps one more clip, which is its `act`.
    pub fn figure(
        &mut self,
        name: &str,
        pose: impl Fn(f32, f32) -> Vec<Solid>,
        act: Option<&str>,
        skin_side: i32,
    ) {
        let walk =
            (0..WALK_FRAMES).map(|frame| ("walk", frame, frame as f32 / WALK_FRAMES as f32, 0.0));
        let act = act.into_iter().flat_map(|clip| {
            (0..ACT_FRAMES).map(move |frame| {
                let share = (frame + 1) as f32 / ACT_FRAMES as f32;
                (clip, frame, 2.0 * share, share)
            })
        });
        let (names, poses): (Vec<_>, Vec<Vec<Part>>) = (walk.chain(act))
            .map(|(clip, frame, walk, act)| {
                (
                    format!("{clip}{}", frame + 1),
                    vec![("body", pose(walk, act))],
                )
            })
            .unzip();
        let skin = Skin::new(&poses[0], IVec2::splat(skin_side), |_| true, self.painter);
        self.models.insert(
            format!("{name}.md2"),
            sculpt::md2(name, &names, &poses, &skin),
        );
        self.textures
            .insert(name.into(), (skin.picture, COLORS_A_SKIN));
        self.replaceable_models.insert(name.into());
    }

    /// A model that has no skin, so that other packs only repaint it.
    pub fn prop(&mut self, name: &str, solids: &[Solid]) {
        (self.models).insert(format!("prop_{name}.glb"), sculpt::glb(solids));
    }

    /// The textures and models of `other` that this pack does not replace.
    pub fn missing<'a>(&'a self, other: &'a Self) -> Vec<&'a String> {
        let textures = other.textures.keys().filter(|name| {
            !self.textures.contains_key(*name) && !name.ends_with(NORMAL_MAP_ENDING)
        });
        textures
            .chain(
                other
                    .replaceable_models
                    .difference(&self.replaceable_models),
            )
            .collect()
    }

    pub fn save(&self, folder: &Path) -> Result<()> {
        let write = |kind: &str, file: &str, bytes: &[u8]| {
            let path = folder.join(kind).join(file);
            std::fs::create_dir_all(path.parent().unwrap_or(folder))
                .and_then(|()| std::fs::write(&path, bytes))
                .with_context(|| format!("cannot write {}", path.display()))
        };
        for (name, (picture, colors)) in &self.textures {
            write("textures", &format!("{name}.png"), &picture.png(*colors)?)?;
        }
        self.models
            .iter()
            .try_for_each(|(file, bytes)| write("models", file, bytes))
    }
}
