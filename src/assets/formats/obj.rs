//! Wavefront OBJ with its MTL. Each object or group becomes a node, and each material within it
//! a surface.

use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};
use glam::{Vec2, Vec3};

use crate::assets::model::{Corner, Model, Node, Surface, SurfaceBuilder, Surroundings, shortened};
use crate::assets::{limits, name, text};

pub fn decode(bytes: &[u8], around: &mut Surroundings) -> Result<Model> {
    let text = text::decode(bytes);
    let mut reader = Reader::default();
    let mut joined = String::new();
    for (index, line) in text.lines().enumerate() {
        if let Some(start) = line.trim_end().strip_suffix(" \\") {
            joined = joined + start + " ";
            continue;
        }
        let read = if joined.is_empty() {
            reader.statement(line)
        } else {
            reader.statement(&(std::mem::take(&mut joined) + line))
        };
        read.map_err(|error| around.place.at_line(index + 1).failure(error))?;
    }
    Ok(reader.finish(around))
}

/// A line's keyword, and the rest of it.
fn split_statement(line: &str) -> (&str, &str) {
    let line = line.trim();
    let (keyword, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (keyword, rest.trim_start())
}

/// Reads up to `COUNT` numbers, and says how many there were.
fn numbers<const COUNT: usize>(text: &str) -> Result<([f32; COUNT], usize)> {
    let (mut values, mut count) = ([0.0; COUNT], 0);
    let words = text
        .split_whitespace()
        .take_while(|word| !word.starts_with('#'));
    for (value, word) in values.iter_mut().zip(words) {
        // Exporters that follow the system's language write decimal commas.
        let parsed = word.parse().or_else(|_| word.replace(',', ".").parse());
        *value = (parsed.ok().filter(|value: &f32| value.is_finite()))
            .with_context(|| format!("`{word}` is not a number"))?;
        count += 1;
    }
    Ok((values, count))
}

#[derive(Default)]
struct Reader {
    positions: Vec<(Vec3, Option<Vec3>)>,
    uvs: Vec<Option<Vec2>>,
    normals: Vec<Option<Vec3>>,
    libraries: Vec<String>,
    /// The object, group and material that faces go to now.
    current: [String; 3],
    /// Its place in `parts`, once a face has gone there.
    current_part: Option<usize>,
    part_numbers: HashMap<[String; 3], usize>,
    parts: Vec<([String; 3], SurfaceBuilder)>,
    is_flat: bool,
    triangles: usize,
    face: Vec<Corner>,
}

impl Reader {
    fn statement(&mut self, line: &str) -> Result<()> {
        let (keyword, rest) = split_statement(line);
        match keyword {
            "v" => {
                let ([x, y, z, red, green, blue], count) = numbers(rest)?;
                ensure!(count >= 3, "a vertex needs three numbers");
                limits::VERTICES.check(self.positions.len())?;
                let color = (count == 6).then_some(Vec3::new(red, green, blue));
                self.positions.push((Vec3::new(x, y, z), color));
            }
            // Exporters write `nan` here for degenerate faces; such values are worked out afresh.
            "vt" => {
                let uv = numbers(rest).map(|([u, v], _)| Vec2::new(u, 1.0 - v));
                self.uvs.push(uv.ok());
            }
            "vn" => {
                let normal = numbers(rest).map(|(normal, _)| Vec3::from(normal));
                self.normals.push(normal.ok());
            }
            "f" => self.face(rest)?,
            "o" => self.enter(0, rest),
            "g" => self.enter(1, rest),
            "usemtl" => self.enter(2, rest),
            "s" => self.is_flat = matches!(rest, "off" | "0"),
            "mtllib" => self.libraries.push(rest.to_owned()),
            _ => {}
        }
        Ok(())
    }

    fn enter(&mut self, level: usize, name: &str) {
        self.current[level] = shortened(name);
        if level == 0 {
            self.current[1].clear();
        }
        self.current_part = None;
    }

    fn face(&mut self, text: &str) -> Result<()> {
        self.face.clear();
        for word in text
            .split_whitespace()
            .take_while(|word| !word.starts_with('#'))
        {
            let mut numbers = word.split('/');
            let mut next = || numbers.next().unwrap_or_default();
            let (position, color) = look_up(&self.positions, next(), "vertex")?;
            self.face.push(Corner {
                position,
                color,
                uv: look_up_optional(&self.uvs, next(), "texture coordinate")?,
                normal: look_up_optional(&self.normals, next(), "normal")?,
            });
            limits::FACE_CORNERS.check(self.face.len())?;
        }
        self.triangles += self.face.len().saturating_sub(2);
        limits::TRIANGLES.check(self.triangles)?;
        let part = *self.current_part.get_or_insert_with(|| {
            *(self.part_numbers.entry(self.current.clone())).or_insert_with(|| {
                (self.parts).push((self.current.clone(), SurfaceBuilder::default()));
                self.parts.len() - 1
            })
        });
        limits::NODES.check(self.parts.len())?;
        self.parts[part].1.add_face(&self.face, self.is_flat);
        Ok(())
    }

    fn finish(self, around: &mut Surroundings) -> Model {
        let library = Library::read(&self.libraries, around);
        let mut painted = HashMap::new();
        let mut model = Model::default();
        let mut node_numbers = HashMap::new();
        for ([object, group, material], builder) in self.parts {
            let paint = (painted.entry(material.clone()))
                .or_insert_with(|| library.paint(&material, around));
            // Groups are parts of their object, not children that a room could leave out.
            let name = match (object.as_str(), group.as_str()) {
                (name, "") | ("", name) => name.to_owned(),
                (object, group) if group.starts_with(object) => object.to_owned(),
                (object, group) => format!("{object}/{group}"),
            };
            let node = *node_numbers.entry(name.clone()).or_insert_with(|| {
                model.nodes.push(Node::named(&name));
                model.nodes.len() - 1
            });
            model.nodes[node].surfaces.extend(builder.finish(paint));
        }
        model
    }
}

/// Indices count from 1, or back from the latest if negative.
fn look_up<T: Copy>(list: &[T], word: &str, what: &str) -> Result<T> {
    let index = match word.parse::<isize>() {
        Ok(back @ ..0) => list.len().checked_add_signed(back),
        Ok(forward) => forward.unsigned_abs().checked_sub(1),
        Err(_) => bail!("`{word}` is not the number of a {what}"),
    };
    let count = list.len();
    (index.and_then(|index| list.get(index)).copied())
        .with_context(|| format!("a face uses {what} {word}, but there are {count} so far"))
}

/// Some exporters write indices for lists that they then leave out.
fn look_up_optional<T: Copy>(list: &[Option<T>], word: &str, what: &str) -> Result<Option<T>> {
    if list.is_empty() || matches!(word, "" | "0") {
        return Ok(None);
    }
    look_up(list, word, what)
}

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
struct Library {
    materials: HashMap<String, Material>,
    is_incomplete: bool,
}

impl Library {
    fn read(references: &[String], around: &mut Surroundings) -> Self {
        const MOST_LIBRARIES: usize = 64;
        let mut library = Self::default();
        for line in references.iter().take(MOST_LIBRARIES) {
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

    fn paint(&self, name: &str, around: &mut Surroundings) -> Surface {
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
