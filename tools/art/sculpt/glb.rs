//! Writes a prop as binary glTF, which unlike OBJ can tint a texture.

use std::collections::BTreeMap;
use std::fmt::Display;

use glam::{Vec3, vec2};

use super::{Finish, Solid, index_of};
use crate::paint::Ink;

/// Its position, normal and texture coordinates.
type Vertex = [f32; 8];

#[derive(Default)]
struct Primitive {
    vertices: Vec<Vertex>,
    indices: Vec<u16>,
}

impl Primitive {
    /// Textures are laid on from the nearest axis.
    fn add_corner(&mut self, at: Vec3, normal: Vec3, face_normal: Vec3) {
        const REPEAT_METRES: f32 = 2.0;
        let uv = [vec2(at.z, -at.y), vec2(at.x, at.z), vec2(at.x, -at.y)];
        let uv = uv[face_normal.abs().max_position()] / REPEAT_METRES;
        // Short fractions compress well.
        let vertex = [at.x, at.y, at.z, normal.x, normal.y, normal.z, uv.x, uv.y]
            .map(|value| (value * 128.0).round() / 128.0 + 0.0);
        self.indices
            .push(index_of(&mut self.vertices, vertex) as u16);
    }
}

/// The grey texture that a finish stands for, and its tint.
fn tinted(finish: Finish) -> (&'static str, u32) {
    match finish {
        Finish::Plain(ink) => ("plain", ink),
        Finish::Armour(ink) => ("masonry", ink),
        Finish::Grille(ink) => ("planks", ink),
        Finish::Lamp(ink) => ("glow", ink),
        _ => panic!("a prop is plain, armour, grille or lamp"),
    }
}

/// Nobody sees a prop from below, so its undersides are left out.
fn primitives(solids: &[Solid]) -> BTreeMap<(&'static str, u32), Primitive> {
    let mut primitives = BTreeMap::<_, Primitive>::new();
    for solid in solids {
        for face in solid.faces.iter().filter(|face| face.normal.y > -0.7) {
            let primitive = primitives.entry(tinted(face.finish)).or_default();
            let twin = face.reflected();
            for last in 2..face.corners.len() {
                let own = [0, last - 1, last].map(|corner| (face, corner));
                let mirrored = [0, last, last - 1].map(|corner| (&twin, corner));
                for (face, corner) in own
                    .into_iter()
                    .chain(mirrored.into_iter().filter(|_| solid.paired))
                {
                    primitive.add_corner(face.corners[corner], face.normals[corner], face.normal);
                }
            }
        }
    }
    primitives
}

/// glTF's lists of JSON objects, which name each other by their places, and the buffer that they describe.
#[derive(Default)]
struct Document {
    lists: BTreeMap<&'static str, Vec<String>>,
    binary: Vec<u8>,
}

impl Document {
    /// Takes an object's keys and values, and gives its place.
    fn add(&mut self, list: &'static str, fields: &[(&str, &dyn Display)]) -> usize {
        let items = self.lists.entry(list).or_default();
        items.push(object(fields));
        items.len() - 1
    }

    fn view(&mut self, bytes: impl Iterator<Item = u8>, more: &[(&str, &dyn Display)]) -> usize {
        let offset = self.binary.len();
        self.binary.extend(bytes);
        let length = self.binary.len() - offset;
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        let fields: &[(_, &dyn Display)] = &[
            ("buffer", &0),
            ("byteOffset", &offset),
            ("byteLength", &length),
        ];
        self.add("bufferViews", &[fields, more].concat())
    }

    fn attributes(&mut self, vertices: &[Vertex]) -> String {
        const FLOAT: u32 = 5126;
        let bytes = vertices.iter().flatten().flat_map(|it| it.to_le_bytes());
        let view = self.view(bytes, &[("byteStride", &size_of::<Vertex>())]);
        let mut accessor = |offset: usize, size: usize, more: &[(&str, &dyn Display)]| {
            let fields: &[(_, &dyn Display)] = &[
                ("bufferView", &view),
                ("byteOffset", &offset),
                ("componentType", &FLOAT),
                ("count", &vertices.len()),
                ("type", &format!("\"VEC{size}\"")),
            ];
            self.add("accessors", &[fields, more].concat())
        };
        let positions = || vertices.iter().map(|vertex| Vec3::from_slice(vertex));
        let min = positions().fold(Vec3::MAX, Vec3::min);
        let max = positions().fold(Vec3::MIN, Vec3::max);
        object(&[
            ("POSITION", &accessor(0, 3, &[("min", &min), ("max", &max)])),
            ("NORMAL", &accessor(12, 3, &[])),
            ("TEXCOORD_0", &accessor(24, 2, &[])),
        ])
    }

    fn indices(&mut self, indices: &[u16]) -> usize {
        const UNSIGNED_SHORT: u32 = 5123;
        let view = self.view(indices.iter().flat_map(|index| index.to_le_bytes()), &[]);
        let fields: &[(_, &dyn Display)] = &[
            ("bufferView", &view),
            ("componentType", &UNSIGNED_SHORT),
            ("count", &indices.len()),
            ("type", &"\"SCALAR\""),
        ];
        self.add("accessors", fields)
    }

    fn material(&mut self, texture: &str, ink: u32) -> usize {
        let uri = format!("\"../textures/prop_{texture}.png\"");
        let image = self.add("images", &[("uri", &uri)]);
        let texture = self.add("textures", &[("source", &image)]);
        // glTF's factors are linear.
        let factor = ink.rgb().powf(2.2).extend(1.0);
        let colors = object(&[
            ("baseColorFactor", &format!("{factor:.3}")),
            ("baseColorTexture", &object(&[("index", &texture)])),
            ("metallicFactor", &0),
        ]);
        self.add("materials", &[("pbrMetallicRoughness", &colors)])
    }
}

/// Each value displays as its own JSON.
fn object(fields: &[(&str, &dyn Display)]) -> String {
    let fields = fields
        .iter()
        .map(|(key, value)| format!("\"{key}\":{value}"));
    format!("{{{}}}", Vec::from_iter(fields).join(","))
}

pub fn glb(solids: &[Solid]) -> Vec<u8> {
    let (mut document, mut mesh) = (Document::default(), Vec::new());
    for ((texture, ink), primitive) in primitives(solids) {
        mesh.push(object(&[
            ("attributes", &document.attributes(&primitive.vertices)),
            ("indices", &document.indices(&primitive.indices)),
            ("material", &document.material(texture, ink)),
        ]));
    }
    let length = document.binary.len();
    document.add(
        "meshes",
        &[("primitives", &format!("[{}]", mesh.join(",")))],
    );
    document.add("nodes", &[("mesh", &0)]);
    document.add("scenes", &[("nodes", &"[0]")]);
    document.add("buffers", &[("byteLength", &length)]);
    let Document { lists, binary } = document;
    let lists: String = (lists.iter())
        .map(|(name, items)| format!(r#","{name}":[{}]"#, items.join(",")))
        .collect();
    let mut json = format!(r#"{{"asset":{{"version":"2.0"}},"scene":0{lists}}}"#).into_bytes();
    json.resize(json.len().next_multiple_of(4), b' ');

    let word = |number: usize| (number as u32).to_le_bytes();
    let chunks = [
        &word(json.len()),
        b"JSON",
        &json[..],
        &word(binary.len()),
        b"BIN\0",
        &binary[..],
    ]
    .concat();
    [b"glTF", &word(2), &word(12 + chunks.len()), &chunks[..]].concat()
}
