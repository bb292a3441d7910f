//! MTL, the library of materials that an OBJ refers to. Nothing in it is worth refusing a model for.

use std::collections::BTreeMap;

use glam::Vec3;

use super::{numbers, split_statement};
use crate::assets::formats::FileResolver;
use crate::assets::model::Surface;
use crate::assets::{name, text};

/// An MTL material, with its textures as the file names them.
#[derive(Default)]
struct Material {
    color: Option<Vec3>,
    emissive_color: Vec3,
    opacity: Option<f32>,
    transparency: f32,
    texture: Option<String>,
    emissive_texture: Option<String>,
}

#[derive(Default)]
pub struct Library {
    materials: BTreeMap<String, Material>,
    is_incomplete: bool,
}

impl Library {
    pub fn read(references: &[String], around: &mut FileResolver) -> Self {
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
                let renamed = format!("{}.mtl", around.model_name);
                match around
                    .read(reference)
                    .or_else(|error| around.read(&renamed).or(Err(error)))
                {
                    Ok(bytes) => library.add(&text::decode(&bytes)),
                    Err(error) => {
                        library.is_incomplete = true;
                        around.warn(format_args!(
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
                "map_kd" => material.texture = texture_file(rest),
                "map_ke" => material.emissive_texture = texture_file(rest),
                _ => {}
            }
        }
    }

    pub fn paint(&self, name: &str, around: &mut FileResolver) -> Surface {
        let mut paint = Surface::plain(name);
        let Some(material) = self.materials.get(&name.to_lowercase()) else {
            let is_unnamed = ["", "none", "(null)", "default"].contains(&&*name.to_lowercase());
            if !is_unnamed && !self.is_incomplete && !self.materials.is_empty() {
                let known: Vec<_> = self.materials.keys().collect();
                let advice = name::nearest(name, known).map(|near| format!(", only `{near}`"));
                let advice = advice.unwrap_or_default();
                around.warn(format_args!(
                    "its MTL has no material `{name}`{advice}; add it"
                ));
            }
            return paint;
        };
        let mut find = |file: &Option<String>| around.texture(file.as_ref()?, false);
        paint.texture = find(&material.texture);
        paint.emissive_texture = find(&material.emissive_texture);
        paint.emissive_color = material.emissive_color;
        // Exporters disagree on which way `d` and `Tr` run, and nobody means a surface to vanish.
        let opacity = material.opacity.unwrap_or(1.0 - material.transparency);
        let color = match paint.texture {
            Some(_) => Vec3::ONE,
            None => material.color.unwrap_or(paint.color.truncate()),
        };
        paint.color = color.extend(if opacity > 0.0 { opacity } else { 1.0 });
        paint
    }
}

/// What is left of `-s 1 1 1 -clamp on my file.png` without its options.
fn texture_file(mut rest: &str) -> Option<String> {
    while rest.starts_with('-') && rest.contains(char::is_whitespace) {
        // Every option has one value, and some have more numbers after it.
        rest = split_statement(split_statement(rest).1).1;
        while let (word, after) = split_statement(rest)
            && word.parse::<f32>().is_ok()
            && !after.is_empty()
        {
            rest = after;
        }
    }
    Some(rest.trim_matches('"').to_owned()).filter(|file| !matches!(file.as_str(), "" | "."))
}
