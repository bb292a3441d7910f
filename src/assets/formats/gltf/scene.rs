//! A glTF's scene: its tree of nodes, and the meshes, skins, instances and lights that they carry.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use anyhow::{Context, Result};
use glam::{Affine3A, Mat4, Vec3, Vec4, Vec4Swizzles};
use gltf::json::{self, Index, Root};
use serde::Deserialize;
use serde_json::Value;

use super::mesh::Usage;
use super::{Reader, clips, get, to_display};
use crate::assets::limits;
use crate::assets::model::{
    Deformer, LightKind, LocalTransform, Model, ModelLight, Node, unit_rotation,
};

impl Reader<'_, '_> {
    pub(super) fn scene(&mut self) -> Result<Model> {
        let (mut model, sources) = self.hierarchy()?;
        let numbers: HashMap<_, _> = sources.iter().copied().zip(0..).collect();
        let morphing = clips::morphing_nodes(self.document);
        for (index, &source) in sources.iter().enumerate() {
            let extensions = &self.document["nodes"][source]["extensions"];
            model
                .lights
                .extend(self.light(extensions, &model.nodes[index], index));
            let is_morphing = morphing.contains(&source);
            self.add_mesh(&mut model.nodes[index], source, is_morphing, &numbers)?;
            self.add_instances(&mut model, index, extensions)?;
        }
        let rest = model.rest_pose();
        for index in 0..model.nodes.len() {
            if (model.nodes[index].deformer.as_ref()).is_some_and(|own| !own.joints.is_empty()) {
                model.nodes[index].posed = Some(model.posed_node(index, &rest));
            }
        }
        model.clips = self.clips(&numbers);
        Ok(model)
    }

    /// The scene's nodes, still without surfaces, and the number of each in the file.
    fn hierarchy(&self) -> Result<(Model, Vec<usize>)> {
        let root = self.root;
        limits::NODES.check(root.nodes.len())?;
        let scenes = root.scene.and_then(|scene| root.get(scene)).into_iter();
        let tops = match (scenes.chain(&root.scenes)).find(|scene| !scene.nodes.is_empty()) {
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
            let mesh_name = source.mesh.and_then(|mesh| root.get(mesh)?.name.as_deref());
            let name = source.name.as_deref().or(mesh_name).unwrap_or_default();
            let children = source.children.iter().flatten().rev();
            waiting.extend(children.map(|child| (*child, Some(model.nodes.len()), depth + 1)));
            let local = LocalTransform {
                translation: source.translation.map_or(Vec3::ZERO, Vec3::from),
                rotation: unit_rotation(&source.rotation.unwrap_or_default().0),
                scale: source.scale.map_or(Vec3::ONE, Vec3::from),
                matrix: (source.matrix).map(|all| Affine3A::from_mat4(Mat4::from_cols_array(&all))),
            };
            add_node(&mut model, Node::named(name), parent, local);
            sources.push(index.value());
        }
        Ok((model, sources))
    }

    fn add_mesh(
        &mut self,
        node: &mut Node,
        source: usize,
        is_morphing: bool,
        numbers: &HashMap<usize, usize>,
    ) -> Result<()> {
        let source = &self.root.nodes[source];
        let Some(mesh) = source.mesh else {
            return Ok(());
        };
        let mesh = get(self.root, mesh)?;
        let targets = (mesh.primitives.iter()).map(|own| own.targets.as_ref().map_or(0, Vec::len));
        let weights = source.weights.as_ref().or(mesh.weights.as_ref());
        let mut default_weights = weights.cloned().unwrap_or_default();
        default_weights.resize(targets.max().unwrap_or(0), 0.0);
        let joints = match source.skin {
            Some(skin) => self.joints(get(self.root, skin)?, numbers)?,
            None => Vec::new(),
        };
        let usage = Usage {
            weights: &default_weights,
            is_morphing,
            is_skinned: !joints.is_empty(),
        };
        let bindings;
        (node.surfaces, bindings) = self.mesh(mesh, &usage)?.into_iter().unzip();
        node.deformer = (is_morphing || usage.is_skinned).then(|| {
            Arc::new(Deformer {
                joints,
                default_weights,
                bindings,
            })
        });
        Ok(())
    }

    /// None at all if one is not in the scene.
    fn joints(
        &mut self,
        skin: &json::Skin,
        numbers: &HashMap<usize, usize>,
    ) -> Result<Vec<(usize, Mat4)>> {
        let unbinds = match skin.inverse_bind_matrices {
            Some(matrices) => self.data.elements(matrices, self.resolver)?,
            None => Vec::new(),
        };
        self.data.count_elements(4 * skin.joints.len())?;
        let joint = |(index, joint): (usize, &Index<json::Node>)| {
            let unbind = (unbinds.get(index)).map_or(Mat4::IDENTITY, Mat4::from_cols_array);
            Some((*numbers.get(&joint.value())?, unbind))
        };
        let joints: Option<_> = skin.joints.iter().enumerate().map(joint).collect();
        Ok(joints.unwrap_or_else(|| {
            self.resolver
                .drop_feature("a skin whose bones are not in the scene");
            Vec::new()
        }))
    }

    /// `EXT_mesh_gpu_instancing`: the node's mesh moves into a child for each instance.
    fn add_instances(
        &mut self,
        model: &mut Model,
        parent: usize,
        extensions: &Value,
    ) -> Result<()> {
        let attributes = &extensions["EXT_mesh_gpu_instancing"]["attributes"];
        let mut read = |key: &str| {
            let accessor = Option::deserialize(&attributes[key]);
            self.vectors(accessor.context("its instances are damaged; export it again")?)
        };
        let lists = [read("TRANSLATION")?, read("ROTATION")?, read("SCALE")?];
        let Some(count @ 1..) = lists.iter().map(Vec::len).max() else {
            return Ok(());
        };
        let node = &mut model.nodes[parent];
        let instance = Node {
            surfaces: std::mem::take(&mut node.surfaces),
            deformer: node.deformer.take(),
            ..Node::named(&node.name)
        };
        let triangles: usize = instance.surfaces.iter().map(|own| own.indices.len()).sum();
        limits::NODES.check(model.nodes.len() + count)?;
        self.count_triangles(triangles * (count - 1))?;
        for index in 0..count {
            let [translation, rotation, scale] = lists.each_ref().map(|list| list.get(index));
            let local = LocalTransform {
                translation: translation.map_or(Vec3::ZERO, |own| own.xyz()),
                rotation: unit_rotation(&rotation.unwrap_or(&Vec4::W).to_array()),
                scale: scale.map_or(Vec3::ONE, |own| own.xyz()),
                matrix: None,
            };
            add_node(model, instance.clone(), Some(parent), local);
        }
        Ok(())
    }

    /// `KHR_lights_punctual`.
    fn light(&self, extensions: &Value, node: &Node, index: usize) -> Option<ModelLight> {
        const LIGHTS: &str = "KHR_lights_punctual";
        let number = extensions[LIGHTS]["light"].as_u64()? as usize;
        let light = &self.document["extensions"][LIGHTS]["lights"][number];
        let amount = |value: &Value| {
            (value.as_f64().map(|amount| amount as f32))
                .filter(|amount| (0.0..f32::MAX).contains(amount))
        };
        Some(ModelLight {
            node: index,
            kind: match light["type"].as_str()? {
                "point" => LightKind::Point,
                "directional" => LightKind::Directional,
                "spot" => LightKind::Spot {
                    outer_radians: amount(&light["spot"]["outerConeAngle"])
                        .unwrap_or(std::f32::consts::FRAC_PI_4),
                },
                _ => return None,
            },
            position: node.transform.translation.into(),
            direction: (node.transform.transform_vector3(Vec3::NEG_Z)).normalize_or(Vec3::NEG_Y),
            color: to_display(Vec3::deserialize(&light["color"]).unwrap_or(Vec3::ONE)),
            intensity: amount(&light["intensity"]).unwrap_or(1.0),
            range: amount(&light["range"]).filter(|range| *range > 0.0),
        })
    }
}

fn add_node(model: &mut Model, node: Node, parent: Option<usize>, local: LocalTransform) {
    let above = parent.map_or(Affine3A::IDENTITY, |parent| model.nodes[parent].transform);
    model.nodes.push(Node {
        parent,
        local,
        transform: above * local.affine(),
        ..node
    });
}

fn parentless(root: &Root) -> Vec<Index<json::Node>> {
    let children = (root.nodes.iter()).flat_map(|node| node.children.iter().flatten());
    let children: HashSet<_> = children.map(Index::value).collect();
    let tops = (0..root.nodes.len()).filter(|node| !children.contains(node));
    tops.map(|node| Index::new(node as u32)).collect()
}
