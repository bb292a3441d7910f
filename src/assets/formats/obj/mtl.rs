//! MTL, the library of materials that an OBJ refers to. Nothing in it is worth refusing a model for.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::{Affine2, Vec2, Vec3};

use super::{numbers, split_statement};
use crate::assets::formats::FileResolver;
use crate::assets::formats::paint::{Paint, WrapMode};
use crate::assets::model::{Alpha, Source};
use crate::assets::picture::Picture;
use crate::assets::{name, text};

#[derive(Default)]
struct Material {
    color: Option<Vec3>,
    emissive_color: Vec3,
    opacity: Option<f32>,
    transparency: f32,
    texture: Option<Map>,
    emissive_texture: Option<Map>,
    opacity_map: Option<Map>,
    /// What it has that the game does not use.
    dropped: BTreeSet<&'static str>,
}

/// A texture as a material names it, such as `-s 4 4 -clamp on my file.png`.
struct Map {
    file: String,
    scale: Vec2,
    offset: Vec2,
    is_clamped: bool,
    /// An option changes its levels or stirs it.
    is_adjusted: bool,
}

#[derive(Default)]
pub struct Library {
    materials: BTreeMap<String, Material>,
    is_incomplete: bool,
}

impl Library {
    pub fn read(references: &[String], resolver: &mut FileResolver) -> Self {
        const MAX_LIBRARIES: usize = 64;
        let mut library = Self::default();
        for line in references.iter().take(MAX_LIBRARIES) {
            // One name with spaces is far more common than the list that the standard describes.
            let is_list = line.split_whitespace().all(|word| word.ends_with(".mtl"));
            let names = if is_list {
                line.split_whitespace().collect()
            } else {
                vec![line.trim_matches('"')]
            };
            for reference in names {
                // A model and its MTL are often renamed together, with no change to the reference.
                let renamed = format!("{}.mtl", resolver.model_name);
                match resolver
                    .read(reference)
                    .or_else(|error| resolver.read(&renamed).or(Err(error)))
                {
                    Ok(bytes) => library.add(&text::decode(&bytes)),
                    Err(error) => {
                        library.is_incomplete = true;
                        resolver.warn(format_args!(
                            "{error:#}; until then the model is plain grey"
                        ));
                    }
                }
            }
        }
        library
    }

    fn add(&mut self, text: &str) {
        let mut name = String::new();
        for (keyword, rest) in text.lines().map(split_statement) {
            let keyword = keyword.to_lowercase();
            if keyword == "newmtl" {
                name = rest.to_lowercase();
            }
            let material = self.materials.entry(name.clone()).or_default();
            let color = numbers::<3>(rest).ok().map(|(color, count)| match count {
                1 => Vec3::splat(color[0]),
                _ => Vec3::from(color),
            });
            match keyword.as_str() {
                "kd" => material.color = color,
                "ke" => material.emissive_color = color.unwrap_or_default(),
                "d" => material.opacity = color.map(|share| share.x),
                "tr" => material.transparency = color.unwrap_or_default().x,
                "map_kd" => material.texture = Map::parse(rest),
                "map_ke" => material.emissive_texture = Map::parse(rest),
                "map_d" => material.opacity_map = Map::parse(rest),
                "bump" | "map_bump" | "norm" | "disp" => {
                    _ = material.dropped.insert("bump and normal maps")
                }
                "map_ks" | "map_ns" | "map_pr" | "map_pm" | "refl" | "map_refl" => {
                    material.dropped.insert("maps of shine and reflection");
                }
                _ => {}
            }
        }
    }

    pub fn paint(&self, name: &str, resolver: &mut FileResolver) -> Paint {
        let mut paint = Paint::plain(name);
        let Some(material) = self.materials.get(&name.to_lowercase()) else {
            let is_unnamed = ["", "none", "(null)", "default"].contains(&&*name.to_lowercase());
            if !is_unnamed && !self.is_incomplete && !self.materials.is_empty() {
                let known: Vec<_> = self.materials.keys().collect();
                let advice = name::nearest(name, known).map(|near| format!(", only `{near}`"));
                let advice = advice.unwrap_or_default();
                resolver.warn(format_args!(
                    "its MTL has no material `{name}`{advice}; add it"
                ));
            }
            return paint;
        };
        material.paint(&mut paint, resolver);
        paint
    }
}

impl Material {
    fn paint(&self, paint: &mut Paint, resolver: &mut FileResolver) {
        let mut find = |map: &Option<Map>| resolver.picture(&map.as_ref()?.file);
        (paint.base, paint.emissive) = (find(&self.texture), find(&self.emissive_texture));
        // Exporters name the colour's own file as `map_d` to say that its alpha counts, as it does.
        let [own, mask] = [&self.texture, &self.opacity_map].map(|map| Some(&map.as_ref()?.file));
        let mask = (own != mask).then(|| find(&self.opacity_map)).flatten();
        // Exporters disagree on which way `d` and `Tr` run, and nobody means a surface to vanish.
        let opacity = self.opacity.unwrap_or(1.0 - self.transparency);
        let color = match paint.base {
            Some(_) => Vec3::ONE,
            None => self.color.unwrap_or(paint.surface.color.truncate()),
        };
        paint.surface.color = color.extend(if opacity > 0.0 { opacity } else { 1.0 });
        paint.surface.emissive_color = self.emissive_color;
        if let Some(mask) = mask {
            paint.alpha = Alpha::From(mask.source);
            let white = Source::Pixels(Arc::new(Picture {
                width: 1,
                height: 1,
                rgba: vec![u8::MAX; 4],
            }));
            (paint.base).get_or_insert(resolver.made_up(&paint.surface.material_name, white));
        }
        let maps = [&self.texture, &self.opacity_map, &self.emissive_texture];
        let maps: Vec<_> = maps.into_iter().flatten().collect();
        if let Some(first) = maps.first() {
            paint.uv_transform = first.uv_transform();
            if first.is_clamped {
                paint.wrap = [WrapMode::Clamp; 2];
            }
        }
        if (maps.iter()).any(|map| map.uv_transform() != paint.uv_transform) {
            resolver.drop_feature("the scale and offset of a material's second texture");
        }
        if maps.iter().any(|map| map.is_adjusted) {
            resolver.drop_feature("the texture options -mm and -t");
        }
        for feature in &self.dropped {
            resolver.drop_feature(feature);
        }
    }
}

impl Map {
    fn parse(mut rest: &str) -> Option<Self> {
        let mut map = Self {
            file: String::new(),
            scale: Vec2::ONE,
            offset: Vec2::ZERO,
            is_clamped: false,
            is_adjusted: false,
        };
        while rest.starts_with('-') && rest.contains(char::is_whitespace) {
            // Every option has one value, and some have more numbers after it.
            let (option, after) = split_statement(rest);
            let mut values = vec![split_statement(after).0];
            rest = split_statement(after).1;
            while let (word, after) = split_statement(rest)
                && numbers::<1>(word).is_ok()
                && !after.is_empty()
            {
                values.push(word);
                rest = after;
            }
            let pair = |default: Vec2| match numbers(&values.join(" ")) {
                Ok(([u, _], 1)) => default.with_x(u),
                Ok((both, 2)) => Vec2::from(both),
                _ => default,
            };
            match option {
                "-s" => map.scale = pair(Vec2::ONE),
                "-o" => map.offset = pair(Vec2::ZERO),
                "-clamp" => map.is_clamped = values[0].eq_ignore_ascii_case("on"),
                "-mm" => map.is_adjusted |= pair(Vec2::Y) != Vec2::Y,
                "-t" => map.is_adjusted |= pair(Vec2::ZERO) != Vec2::ZERO,
                _ => {}
            }
        }
        map.file = rest.trim_matches('"').to_owned();
        Some(map).filter(|map| !matches!(map.file.as_str(), "" | "."))
    }

    /// The options count v from the bottom, and the game from the top.
    fn uv_transform(&self) -> Affine2 {
        let offset = Vec2::new(self.offset.x, 1.0 - self.scale.y - self.offset.y);
        Affine2::from_scale_angle_translation(self.scale, 0.0, offset)
    }
}
