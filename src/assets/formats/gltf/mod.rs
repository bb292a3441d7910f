//! glTF 2 and its binary form, GLB. The `gltf` crate gives the document's types; its validation is
//! not used, since it refuses files over things that the game never reads.

mod data;
mod paint;

use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};
use data::Data;
use glam::{Affine3A, Mat4, Quat, Vec3, Vec4, Vec4Swizzles};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::root::Get;
use gltf::json::validation::Checked;
use gltf::json::{self, Index, Root};
use paint::{Paint, to_display};
use serde_json::Value;

use crate::assets::cursor::Cursor;
use crate::assets::formats::FileResolver;
use crate::assets::model::{Corner, Model, Node, Surface, SurfaceBuilder};
use crate::assets::{limits, text};

/// Required extensions that store geometry in ways that are not read.
const COMPRESSIONS: [&str; 2] = ["draco", "meshopt"];

pub fn decode_glb(bytes: &[u8], around: &mut FileResolver) -> Result<Model> {
    let mut cursor = Cursor::new(bytes);
    let (_signature, version, _length) = (cursor.u32()?, cursor.u32()?, cursor.u32()?);
    ensure!(version == 2, "this is glTF {version}; export it as glTF 2");
    let mut chunk = || {
        let (length, _kind) = (cursor.u32()?, cursor.u32()?);
        cursor.take(length as usize)
    };
    let json = chunk()?;
    // With no second chunk, or half of one, any use of it is reported as a cut-off buffer.
    decode(json, chunk().unwrap_or_default(), around)
}

pub fn decode(json: &[u8], blob: &[u8], around: &mut FileResolver) -> Result<Model> {
    let root = parse(json, around)?;
    let mut reader = Reader {
        data: Data::new(&root, blob),
        root: &root,
        around,
        paints: HashMap::new(),
        triangles: 0,
    };
    let (mut model, sources) = reader.hierarchy()?;
    let placed: HashMap<_, _> = (sources.iter().zip(&model.nodes))
        .map(|(source, node)| (source.value(), node.transform))
        .collect();
    for (node, source) in model.nodes.iter_mut().zip(sources) {
        let source = get(&root, source)?;
        let Some(mesh) = source.mesh else { continue };
        let mesh = get(&root, mesh)?;
        node.surfaces = reader.surfaces(mesh, None)?;
        if let Some(skin) = source.skin
            && let Some(joints) = reader.joints(get(&root, skin)?, &placed)?
        {
            node.posed = Some(reader.surfaces(mesh, Some(&joints))?);
        }
    }
    Ok(model)
}

fn parse(json: &[u8], around: &FileResolver) -> Result<Root> {
    const DAMAGED: &str = "this glTF is cut off or damaged; export it again";
    let mut document: Value = serde_json::from_str(&text::decode(json)).map_err(|error| {
        let place = around.place.at_line(error.line());
        place.error(format!("{DAMAGED} ({error})"))
    })?;
    let version = document["asset"]["version"].as_str().unwrap_or("1");
    ensure!(
        version.starts_with('2'),
        "this is not glTF 2; export it as that"
    );
    let required = document["extensionsRequired"]
        .as_array()
        .into_iter()
        .flatten();
    for extension in required.filter_map(Value::as_str) {
        if COMPRESSIONS.iter().any(|word| extension.contains(word)) {
            bail!("its meshes are compressed ({extension}); export it without compression");
        }
    }
    let top = document.as_object_mut().context(DAMAGED)?;
    for unused in ["animations", "cameras", "samplers", "extensions"] {
        top.remove(unused);
    }
    if let Some(Value::Array(scenes)) = top.get_mut("scenes") {
        for scene in scenes.iter_mut().filter_map(Value::as_object_mut) {
            scene.entry("nodes").or_insert(Value::Array(Vec::new()));
        }
    }
    serde_json::from_value(document).context(DAMAGED)
}

fn get<T>(root: &Root, index: Index<T>) -> Result<&T>
where
    Root: Get<T>,
{
    let what = std::any::type_name::<T>()
        .rsplit(':')
        .next()
        .unwrap_or_default();
    (root.get(index))
        .with_context(|| format!("it refers to {what} {index}, which it lacks; export it again"))
}

fn transform_of(node: &json::Node) -> Affine3A {
    if let Some(matrix) = &node.matrix {
        return Affine3A::from_mat4(Mat4::from_cols_array(matrix));
    }
    let rotation = Vec4::from(node.rotation.unwrap_or_default().0).normalize_or(Vec4::W);
    Affine3A::from_scale_rotation_translation(
        node.scale.map_or(Vec3::ONE, Vec3::from),
        Quat::from_vec4(rotation),
        node.translation.map_or(Vec3::ZERO, Vec3::from),
    )
}

struct Reader<'a, 'b> {
    root: &'a Root,
    data: Data<'a>,
    around: &'a mut FileResolver<'b>,
    /// By material.
    paints: HashMap<Option<usize>, Paint>,
    triangles: usize,
}

impl Reader<'_, '_> {
    /// The scene's nodes, still without surfaces, and where each is in the file.
    fn hierarchy(&self) -> Result<(Model, Vec<Index<json::Node>>)> {
        let root = self.root;
        limits::NODES.check(root.nodes.len())?;
        let scenes = root.scene.and_then(|scene| root.get(scene)).into_iter();
        let tops = match scenes
            .chain(&root.scenes)
            .find(|scene| !scene.nodes.is_empty())
        {
            Some(scene) => scene.nodes.clone(),
            None => parentless(root),
        };
        let mut waiting: Vec<_> = tops.into_iter().rev().map(|top| (top, None, 0)).collect();
        let (mut model, mut sources) = (Model::default(), Vec::new());
        while let Some((index, parent, depth)) = waiting.pop() {
            // These also end a loop of nodes that are each other's children.
            limits::NODE_DEPTH.check(depth)?;
            limits::NODES.check(model.nodes.len() + waiting.len())?;
            let source = get(root, index)?;
            let mesh_name = source.mesh.and_then(|mesh| root.get(mesh)?.name.as_ref());
            let above = parent.map_or(Affine3A::IDENTITY, |parent: usize| {
                model.nodes[parent].transform
            });
            let children = source.children.iter().flatten().rev();
            waiting.extend(children.map(|child| (*child, Some(model.nodes.len()), depth + 1)));
            model.nodes.push(Node {
                parent,
                transform: above * transform_of(source),
                ..Node::named(
                    source
                        .name
                        .as_ref()
                        .or(mesh_name)
                        .map_or("", String::as_str),
                )
            });
            sources.push(index);
        }
        Ok((model, sources))
    }

    /// For each joint, the transform from the mesh's space to the model's. None if a joint is not
    /// in the scene.
    fn joints(
        &mut self,
        skin: &json::Skin,
        placed: &HashMap<usize, Affine3A>,
    ) -> Result<Option<Vec<Mat4>>> {
        let unbinds = match skin.inverse_bind_matrices {
            Some(matrices) => self.data.elements(matrices, self.around)?,
            None => Vec::new(),
        };
        let joint = |(index, joint): (usize, &Index<json::Node>)| {
            let unbind = unbinds
                .get(index)
                .map_or(Mat4::IDENTITY, Mat4::from_cols_array);
            Some(*placed.get(&joint.value())? * unbind)
        };
        Ok(skin.joints.iter().enumerate().map(joint).collect())
    }

    fn surfaces(&mut self, mesh: &json::Mesh, joints: Option<&[Mat4]>) -> Result<Vec<Surface>> {
        let mut surfaces = Vec::new();
        for primitive in &mesh.primitives {
            let material = primitive.material.map(|material| material.value());
            if !self.paints.contains_key(&material) {
                let paint = Paint::new(self.root, primitive.material, &mut self.data, self.around)?;
                self.paints.insert(material, paint);
            }
            let paint = self.paints[&material].clone();
            let mut corners = self.corners(primitive, &paint)?;
            if let Some(joints) = joints {
                self.pose(primitive, joints, &mut corners)?;
            }
            let indices = match primitive.indices {
                Some(indices) => self.data.indices(indices, self.around)?,
                None => (0..corners.len()).collect(),
            };
            let triangles = triangles(primitive.mode, &indices);
            self.triangles += if joints.is_none() { triangles.len() } else { 0 };
            limits::TRIANGLES.check(self.triangles)?;
            let mut builder = SurfaceBuilder::default();
            for triangle in triangles {
                ensure!(
                    triangle.iter().all(|index| *index < corners.len()),
                    "a triangle uses a vertex that does not exist; export it again"
                );
                builder.add_face(&triangle.map(|index| corners[index]), true);
            }
            surfaces.extend(builder.finish(&paint.surface));
        }
        Ok(surfaces)
    }

    /// Empty if the primitive lacks it. Missing components are 0.
    fn attribute(&mut self, primitive: &Primitive, semantic: Semantic) -> Result<Vec<Vec4>> {
        let Some(accessor) = primitive.attributes.get(&Checked::Valid(semantic)) else {
            return Ok(Vec::new());
        };
        let elements = self.data.elements::<4>(*accessor, self.around)?;
        Ok(elements.into_iter().map(Vec4::from).collect())
    }

    fn corners(&mut self, primitive: &Primitive, paint: &Paint) -> Result<Vec<Corner>> {
        let positions = self.attribute(primitive, Semantic::Positions)?;
        let normals = self.attribute(primitive, Semantic::Normals)?;
        let uvs = self.attribute(primitive, Semantic::TexCoords(paint.uv_set))?;
        let colors = self.attribute(primitive, Semantic::Colors(0))?;
        let corner = |(index, position): (usize, Vec4)| Corner {
            position: position.xyz(),
            normal: normals.get(index).map(|normal| normal.xyz()),
            uv: (uvs.get(index)).map(|uv| paint.uv_transform.transform_point2(uv.xy())),
            color: colors.get(index).map(|color| to_display(color.xyz())),
        };
        Ok(positions.into_iter().enumerate().map(corner).collect())
    }

    fn pose(
        &mut self,
        primitive: &Primitive,
        joints: &[Mat4],
        corners: &mut [Corner],
    ) -> Result<()> {
        let bones = self.attribute(primitive, Semantic::Joints(0))?;
        let weights = self.attribute(primitive, Semantic::Weights(0))?;
        for (corner, (bones, weights)) in corners.iter_mut().zip(bones.iter().zip(weights)) {
            let total = weights.element_sum();
            if total <= 0.0 {
                continue;
            }
            let pull =
                |slot: usize| Some(*joints.get(bones[slot] as usize)? * (weights[slot] / total));
            let blend = Affine3A::from_mat4((0..4).filter_map(pull).sum());
            corner.position = blend.transform_point3(corner.position);
            corner.normal = corner.normal.map(|normal| blend.transform_vector3(normal));
        }
        Ok(())
    }
}

fn parentless(root: &Root) -> Vec<Index<json::Node>> {
    let children = root
        .nodes
        .iter()
        .flat_map(|node| node.children.iter().flatten());
    let children: std::collections::HashSet<_> = children.map(Index::value).collect();
    let tops = (0..root.nodes.len()).filter(|node| !children.contains(node));
    tops.map(|node| Index::new(node as u32)).collect()
}

/// Points and lines give none.
fn triangles(mode: Checked<Mode>, indices: &[usize]) -> Vec<[usize; 3]> {
    let runs = indices.windows(3);
    match mode {
        Checked::Valid(Mode::Triangles) => indices.as_chunks().0.to_vec(),
        Checked::Valid(Mode::TriangleFan) => runs.map(|run| [indices[0], run[1], run[2]]).collect(),
        Checked::Valid(Mode::TriangleStrip) => (runs.enumerate())
            .map(|(index, run)| [run[0], run[1 + index % 2], run[2 - index % 2]])
            .collect(),
        _ => Vec::new(),
    }
}
