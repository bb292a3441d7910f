//! 3D Studio's 3DS: a tree of chunks, each an id and a length.
//!
//! Vertices are stored where they stand in the scene, so of the keyframer only the hierarchy is
//! read, which tells a tank's gun from its hull.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};
use glam::{Vec2, Vec3};

use crate::assets::cursor::Cursor;
use crate::assets::formats::FileResolver;
use crate::assets::limits;
use crate::assets::model::{Corner, Model, Node, Surface, SurfaceBuilder};

const DAMAGED: &str = "this 3DS is cut off or damaged; export it again";
const CHUNK_HEADER_BYTES: usize = 6;

const FLOAT_COLOR: u16 = 0x0010;
const BYTE_COLOR: u16 = 0x0011;
const LINEAR_BYTE_COLOR: u16 = 0x0012;
const LINEAR_FLOAT_COLOR: u16 = 0x0013;
const PERCENT: u16 = 0x0030;
const FLOAT_PERCENT: u16 = 0x0031;
const EDITOR: u16 = 0x3d3d;
const OBJECT: u16 = 0x4000;
const MESH: u16 = 0x4100;
const VERTICES: u16 = 0x4110;
const FACES: u16 = 0x4120;
const FACE_MATERIAL: u16 = 0x4130;
const TEXTURE_COORDINATES: u16 = 0x4140;
const SMOOTHING_GROUPS: u16 = 0x4150;
const MATERIAL: u16 = 0xafff;
const MATERIAL_NAME: u16 = 0xa000;
const DIFFUSE: u16 = 0xa020;
const TRANSPARENCY: u16 = 0xa050;
const TWO_SIDED: u16 = 0xa081;
const TEXTURE_MAP: u16 = 0xa200;
const GLOW_MAP: u16 = 0xa33d;
const MAP_FILE: u16 = 0xa300;
const MAP_U_SCALE: u16 = 0xa354;
const MAP_V_SCALE: u16 = 0xa356;
const KEYFRAMER: u16 = 0xb000;
const NODE_HEADER: u16 = 0xb010;
const INSTANCE_NAME: u16 = 0xb011;
const NODE_ID: u16 = 0xb030;

/// The chunks that lie side by side in a parent.
struct Chunks<'a>(Vec<(u16, Cursor<'a>)>);

impl<'a> Chunks<'a> {
    fn of(mut parent: Cursor<'a>) -> Result<Self> {
        let mut chunks = Vec::new();
        while parent.rest().len() >= CHUNK_HEADER_BYTES {
            let (id, length) = (parent.u16()?, parent.u32()? as usize);
            // Some exporters pad with zeros.
            let Some(length) = length.checked_sub(CHUNK_HEADER_BYTES) else {
                break;
            };
            chunks.push((id, Cursor::new(parent.take(length)?)));
            limits::NODES.check(chunks.len())?;
        }
        Ok(Self(chunks))
    }

    fn all(&self, id: u16) -> impl Iterator<Item = Cursor<'a>> {
        (self.0.iter().filter(move |(own, _)| *own == id)).map(|(_, body)| *body)
    }

    fn first(&self, id: u16) -> Option<Cursor<'a>> {
        self.all(id).next()
    }

    /// The children of a chunk, or none if it is absent.
    fn within(&self, id: u16) -> Result<Self> {
        Self::of(self.first(id).unwrap_or(Cursor::new(&[])))
    }

    fn text(&self, id: u16) -> Result<Option<String>> {
        (self
            .first(id)
            .map(|mut body| body.padded_text(body.rest().len())))
        .transpose()
    }
}

/// Reads a count, and then that many items.
fn list<T>(body: &mut Cursor, item: impl Fn(&mut Cursor) -> Result<T>) -> Result<Vec<T>> {
    (0..body.u16()?).map(|_| item(body)).collect()
}

#[derive(Clone)]
struct Paint {
    surface: Surface,
    uv_scale: Vec2,
}

pub fn decode(bytes: &[u8], resolver: &mut FileResolver) -> Result<Model> {
    // The outermost length is often wrong, and the file's own will do.
    let top = Chunks::of(Cursor::new(
        bytes.get(CHUNK_HEADER_BYTES..).context(DAMAGED)?,
    ))?;
    let editor = top.within(EDITOR)?;
    let mut paints = HashMap::new();
    for material in editor.all(MATERIAL) {
        let material = Chunks::of(material)?;
        let name = material.text(MATERIAL_NAME)?.unwrap_or_default();
        paints.insert(name.clone(), paint(&name, &material, resolver)?);
    }
    let mut meshes = Vec::new();
    let mut triangles = 0;
    for mut object in editor.all(OBJECT) {
        let name = object.text()?;
        let surfaces = surfaces(&Chunks::of(object)?.within(MESH)?, &paints)?;
        triangles += surfaces
            .iter()
            .map(|surface| surface.indices.len())
            .sum::<usize>();
        limits::TRIANGLES.check(triangles)?;
        meshes.push((name, surfaces));
    }
    // The meshes are whole without a hierarchy, so a damaged one is not worth refusing the file.
    let mut nodes = top
        .within(KEYFRAMER)
        .and_then(hierarchy)
        .unwrap_or_default();
    let mut by_name: HashMap<_, _> = (nodes.iter().enumerate().rev())
        .map(|(index, node)| (node.name.clone(), index))
        .collect();
    for (name, surfaces) in meshes {
        match by_name.remove(&name) {
            Some(index) => nodes[index].surfaces = surfaces,
            None => nodes.push(Node {
                surfaces,
                ..Node::named(&name)
            }),
        }
    }
    Ok(Model::new(nodes, Vec::new()))
}

fn paint(name: &str, material: &Chunks, resolver: &mut FileResolver) -> Result<Paint> {
    let mut surface = Surface::plain(name);
    let map = material.within(TEXTURE_MAP)?;
    let mut find = |map: &Chunks| {
        let file = map.text(MAP_FILE)?.filter(|file| !file.is_empty());
        anyhow::Ok(file.and_then(|file| resolver.texture(&file)))
    };
    surface.texture = find(&map)?;
    surface.emissive_texture = find(&material.within(GLOW_MAP)?)?;
    surface.double_sided = material.first(TWO_SIDED).is_some();
    let color = match material.within(DIFFUSE)?.0.first().copied() {
        _ if surface.texture.is_some() => Vec3::ONE,
        Some((FLOAT_COLOR | LINEAR_FLOAT_COLOR, mut body)) => body.vec3()?,
        Some((BYTE_COLOR | LINEAR_BYTE_COLOR, mut body)) => {
            Vec3::from(body.array()?.map(f32::from)) / 255.0
        }
        _ => surface.color.truncate(),
    };
    let transparency = match material.within(TRANSPARENCY)?.0.first().copied() {
        Some((PERCENT, mut body)) => f32::from(body.u16()?) / 100.0,
        Some((FLOAT_PERCENT, mut body)) => body.f32()?,
        _ => 0.0,
    };
    surface.color = color.extend(if transparency < 1.0 {
        1.0 - transparency
    } else {
        1.0
    });
    let scale = |id| {
        map.first(id)
            .and_then(|mut body| body.f32().ok())
            .filter(|scale| scale.is_normal())
    };
    let uv_scale = Vec2::from([MAP_U_SCALE, MAP_V_SCALE].map(|id| scale(id).unwrap_or(1.0)));
    Ok(Paint { surface, uv_scale })
}

fn surfaces(mesh: &Chunks, paints: &HashMap<String, Paint>) -> Result<Vec<Surface>> {
    let (Some(mut vertices), Some(mut after_faces)) = (mesh.first(VERTICES), mesh.first(FACES))
    else {
        return Ok(Vec::new());
    };
    // From z up to y up.
    let positions = list(&mut vertices, |item| {
        item.vec3().map(|v| Vec3::new(v.x, v.z, -v.y))
    })?;
    let uvs = match mesh.first(TEXTURE_COORDINATES) {
        Some(mut body) => list(&mut body, |item| {
            Ok(Vec2::new(item.f32()?, 1.0 - item.f32()?))
        })?,
        None => Vec::new(),
    };
    let faces = list(&mut after_faces, |item| {
        let [a, b, c, _flags] = [item.u16()?, item.u16()?, item.u16()?, item.u16()?];
        Ok([a, b, c].map(usize::from))
    })?;
    ensure!(
        faces
            .as_flattened()
            .iter()
            .all(|index| *index < positions.len()),
        DAMAGED
    );

    let about_faces = Chunks::of(after_faces)?;
    let plain = |name: &str| Paint {
        surface: Surface::plain(name),
        uv_scale: Vec2::ONE,
    };
    let mut groups = vec![(plain(""), SurfaceBuilder::default())];
    let mut group_of_face = vec![0; faces.len()];
    for mut group in about_faces.all(FACE_MATERIAL) {
        let name = group.text()?;
        for face in list(&mut group, |item| item.u16())? {
            *group_of_face.get_mut(usize::from(face)).context(DAMAGED)? = groups.len();
        }
        let paint = paints.get(&name).cloned().unwrap_or_else(|| plain(&name));
        groups.push((paint, SurfaceBuilder::default()));
    }
    let mut smoothing = about_faces.first(SMOOTHING_GROUPS);
    for (face, group) in faces.into_iter().zip(group_of_face) {
        let (paint, builder) = &mut groups[group];
        let corners = face.map(|index| Corner {
            position: positions[index],
            uv: uvs.get(index).map(|uv| *uv * paint.uv_scale),
            ..Corner::default()
        });
        let is_flat = smoothing
            .as_mut()
            .is_some_and(|all| all.u32().is_ok_and(|groups| groups == 0));
        builder.add_face(&corners, is_flat);
    }
    let finish = |(paint, builder): (Paint, SurfaceBuilder)| builder.finish(&paint.surface);
    Ok(groups.into_iter().flat_map(finish).collect())
}

/// Nodes with names and parents, and no surfaces yet.
fn hierarchy(keyframer: Chunks) -> Result<Vec<Node>> {
    const DUMMY_NAME: &str = "$$$DUMMY";
    const NODE_KINDS: std::ops::RangeInclusive<u16> = 0xb001..=0xb007;
    let mut nodes = Vec::new();
    let mut by_id: HashMap<u16, (usize, usize)> = HashMap::new();
    for (_, node) in keyframer.0.iter().filter(|(id, _)| NODE_KINDS.contains(id)) {
        let node = Chunks::of(*node)?;
        let mut header = node.first(NODE_HEADER).context(DAMAGED)?;
        let (mut name, _flags, parent_id) = (header.text()?, header.u32()?, header.u16()?);
        if name == DUMMY_NAME {
            name = node.text(INSTANCE_NAME)?.unwrap_or_default();
        }
        let parent = by_id.get(&parent_id).copied();
        let depth = parent.map_or(0, |(_, depth)| depth + 1);
        limits::NODE_DEPTH.check(depth)?;
        let id = node
            .first(NODE_ID)
            .map_or(Ok(nodes.len() as u16), |mut id| id.u16())?;
        by_id.insert(id, (nodes.len(), depth));
        nodes.push(Node {
            parent: parent.map(|(index, _)| index),
            ..Node::named(&name)
        });
    }
    Ok(nodes)
}
