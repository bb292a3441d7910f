//! Writes a prop as binary glTF, which unlike OBJ can tint a texture.

use std::collections::BTreeMap;

use glam::{Vec3, vec2};

use super::{Finish, Solid};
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
        let known = self.vertices.iter().position(|other| *other == vertex);
        self.indices
            .push(known.unwrap_or(self.vertices.len()) as u16);
        self.vertices.extend(known.is_none().then_some(vertex));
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

pub fn glb(solids: &[Solid]) -> Vec<u8> {
    let (mut binary, mut lists) = (Vec::new(), BTreeMap::<_, Vec<String>>::new());
    let mut add = |list: &'static str, item: String| {
        let items = lists.entry(list).or_default();
        items.push(item);
        items.len() - 1
    };
    let mut mesh = Vec::new();
    for ((texture, ink), Primitive { vertices, indices }) in primitives(solids) {
        let mut view = |bytes: Vec<u8>, stride: &str| {
            let (offset, length) = (binary.len(), bytes.len());
            binary.extend(bytes);
            binary.resize(binary.len().next_multiple_of(4), 0);
            add(
                "bufferViews",
                format!(r#"{{"buffer":0,"byteOffset":{offset},"byteLength":{length}{stride}}}"#),
            )
        };
        let floats = view(
            vertices
                .iter()
                .flatten()
                .flat_map(|value| value.to_le_bytes())
                .collect(),
            r#","byteStride":32"#,
        );
        let shorts = view(
            indices
                .iter()
                .flat_map(|index| index.to_le_bytes())
                .collect(),
            "",
        );
        let positions = || vertices.iter().map(|vertex| Vec3::from_slice(vertex));
        let (min, max) = (
            positions().fold(Vec3::MAX, Vec3::min),
            positions().fold(Vec3::MIN, Vec3::max),
        );
        let bounds = format!(r#","min":{min},"max":{max}"#);
        let [position, normal, uv] = [(0, 3, bounds.as_str()), (12, 3, ""), (24, 2, "")].map(|(offset, size, bounds)| {
            let count = vertices.len();
            add("accessors", format!(r#"{{"bufferView":{floats},"byteOffset":{offset},"componentType":5126,"count":{count},"type":"VEC{size}"{bounds}}}"#))
        });
        let count = indices.len();
        let indices = add(
            "accessors",
            format!(
                r#"{{"bufferView":{shorts},"componentType":5123,"count":{count},"type":"SCALAR"}}"#
            ),
        );
        let image = add(
            "images",
            format!(r#"{{"uri":"../textures/prop_{texture}.png"}}"#),
        );
        let texture = add("textures", format!(r#"{{"source":{image}}}"#));
        // glTF's factors are linear.
        let factor = ink.rgb().powf(2.2).extend(1.0);
        let material = add(
            "materials",
            format!(
                r#"{{"pbrMetallicRoughness":{{"baseColorFactor":{factor:.3},"baseColorTexture":{{"index":{texture}}},"metallicFactor":0}}}}"#
            ),
        );
        mesh.push(format!(r#"{{"attributes":{{"POSITION":{position},"NORMAL":{normal},"TEXCOORD_0":{uv}}},"indices":{indices},"material":{material}}}"#));
    }
    add(
        "meshes",
        format!(r#"{{"primitives":[{}]}}"#, mesh.join(",")),
    );
    add("nodes", r#"{"mesh":0}"#.into());
    add("scenes", r#"{"nodes":[0]}"#.into());
    add("buffers", format!(r#"{{"byteLength":{}}}"#, binary.len()));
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
