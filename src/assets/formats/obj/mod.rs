//! Wavefront OBJ with its MTL. Each object or group becomes a node, and each material within it
//! a surface.

mod mtl;

use std::collections::{BTreeSet, HashMap};

use anyhow::{Context, Result, bail, ensure};
use glam::{Vec2, Vec3};
use mtl::Library;

use crate::assets::formats::FileResolver;
use crate::assets::model::{Corner, Model, Node, SurfaceBuilder, shortened};
use crate::assets::{limits, text};

pub fn decode(bytes: &[u8], resolver: &mut FileResolver) -> Result<Model> {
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
        read.map_err(|error| resolver.place.at_line(index + 1).failure(error))?;
    }
    Ok(reader.finish(resolver))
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

/// The faces that have all three names in common make one surface.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Section {
    object: String,
    group: String,
    material: String,
}

#[derive(Default)]
struct Reader {
    positions: Vec<(Vec3, Option<Vec3>)>,
    uvs: Vec<Option<Vec2>>,
    normals: Vec<Option<Vec3>>,
    libraries: Vec<String>,
    /// Where faces go now.
    current: Section,
    /// Its place in `parts`, once a face has gone there.
    current_part: Option<usize>,
    part_numbers: HashMap<Section, usize>,
    parts: Vec<(Section, SurfaceBuilder)>,
    is_flat: bool,
    triangles: usize,
    face: Vec<Corner>,
    dropped: BTreeSet<&'static str>,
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
            "o" => {
                let section = self.next_section();
                section.object = shortened(rest);
                section.group.clear();
            }
            "g" => self.next_section().group = shortened(rest),
            "usemtl" => self.next_section().material = shortened(rest),
            "s" => self.is_flat = matches!(rest, "off" | "0"),
            "mtllib" => self.libraries.push(rest.to_owned()),
            "l" | "p" => _ = self.dropped.insert("points and lines"),
            "curv" | "curv2" | "surf" => _ = self.dropped.insert("free-form curves and surfaces"),
            _ => {}
        }
        Ok(())
    }

    fn next_section(&mut self) -> &mut Section {
        self.current_part = None;
        &mut self.current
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
                source: 0,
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

    fn finish(self, resolver: &mut FileResolver) -> Model {
        let library = Library::read(&self.libraries, resolver);
        let mut painted = HashMap::new();
        let mut model = Model::default();
        let mut node_numbers = HashMap::new();
        for (section, mut builder) in self.parts {
            let paint = (painted.entry(section.material.clone()))
                .or_insert_with(|| library.paint(&section.material, resolver));
            // Groups are parts of their object, not children that a room could leave out.
            let name = match (section.object.as_str(), section.group.as_str()) {
                (name, "") | ("", name) => name.to_owned(),
                (object, group) if group.starts_with(object) => object.to_owned(),
                (object, group) => format!("{object}/{group}"),
            };
            let node = *node_numbers.entry(name.clone()).or_insert_with(|| {
                model.nodes.push(Node::named(&name));
                model.nodes.len() - 1
            });
            if paint.base.is_some() {
                // Beside a texture, an OBJ's vertex colours are more often blend weights than colours.
                builder.forget_colors();
            }
            let finished = paint.finish(builder, resolver).into_iter();
            (model.nodes[node].surfaces).extend(finished.map(|(surface, _)| surface));
        }
        for feature in self.dropped {
            resolver.drop_feature(feature);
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
