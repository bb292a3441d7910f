//! Times the renderer on each camera of a scene file, which llvmpipe draws too. bench/README.md has
//! its keys.

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use glam::{Affine3A, Quat, Vec2, Vec3, Vec4};
use image::RgbaImage;
use serde::Deserialize;

use super::Options;
use super::timings::Timings;
use crate::render::{
    Billboard, Camera, Frame, Instance, Library, Light, Lightmap, Mesh, Scene, Texture, Vertex,
};

#[derive(Deserialize)]
struct SceneFile {
    textures: Vec<String>,
    meshes: Vec<MeshEntry>,
    instances: Vec<InstanceEntry>,
    billboards: Vec<BillboardEntry>,
    cameras: Vec<CameraEntry>,
}

#[derive(Deserialize)]
struct MeshEntry {
    positions: Vec<Vec3>,
    uvs: Vec<Vec2>,
    indices: Vec<u32>,
    texture: usize,
    #[serde(default)]
    colors: Vec<Vec3>,
    lightmap: Option<usize>,
    #[serde(default)]
    lightmap_uvs: Vec<Vec2>,
}

#[derive(Deserialize)]
struct InstanceEntry {
    mesh: usize,
    position: Vec3,
    yaw: f32,
}

#[derive(Deserialize)]
struct BillboardEntry {
    position: Vec3,
    size: f32,
    texture: usize,
    color: Vec4,
    blend: BlendEntry,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum BlendEntry {
    Alpha,
    Add,
}

#[derive(Deserialize)]
struct CameraEntry {
    position: Vec3,
    yaw: f32,
    pitch: f32,
    fov_y: f32,
}

struct LoadedScene {
    scene: Scene,
    library: Library,
    cameras: Vec<Camera>,
}

pub fn run(path: &Path, options: &Options) -> Result<()> {
    let loaded = read(path).with_context(|| path.display().to_string())?;
    let mut renderer = options.renderer();
    let mut frame = Frame::new(options.size.0, options.size.1);
    let mut timings = Timings::default();
    for round in 0..=options.rounds {
        for (index, camera) in loaded.cameras.iter().enumerate() {
            let began = Instant::now();
            renderer.draw(&loaded.scene, &loaded.library, camera, &mut frame);
            if round == 0 {
                options.keep(&frame, index)?;
            } else {
                timings.record(index, began.elapsed(), renderer.stats().stages());
            }
        }
    }
    timings.print()
}

fn read(path: &Path) -> Result<LoadedScene> {
    let file: SceneFile = serde_json::from_slice(&std::fs::read(path)?)?;
    let open = |name: &String| {
        let picture = image::open(path.with_file_name(name)).with_context(|| name.clone())?;
        Ok(picture.into_rgba8())
    };
    let pictures: Vec<RgbaImage> = file.textures.iter().map(open).collect::<Result<_>>()?;

    let mut library = Library::default();
    let mut textures = Vec::new();
    for picture in &pictures {
        let texture =
            Texture::from_rgba(picture.width() as usize, picture.height() as usize, picture);
        textures.push(library.textures.insert(Arc::new(texture)));
    }
    let mut templates = Vec::new();
    for entry in &file.meshes {
        let lightmap = (entry
            .lightmap
            .map(|index| pick(&pictures, index, "texture")))
        .transpose()?;
        let light = lightmap.map_or(Light::Painted, |picture| {
            Light::Map(library.lightmaps.insert(to_lightmap(picture)))
        });
        let mesh = library.meshes.insert(entry.to_mesh(lightmap)?);
        templates.push(Instance::new(
            mesh,
            *pick(&textures, entry.texture, "texture")?,
            light,
        ));
    }

    let mut scene = Scene::default();
    for entry in &file.instances {
        scene.instances.push(Instance {
            transform: Affine3A::from_rotation_translation(
                Quat::from_rotation_y(entry.yaw),
                entry.position,
            ),
            ..*pick(&templates, entry.mesh, "mesh")?
        });
    }
    for entry in &file.billboards {
        scene.billboards.push(Billboard {
            position: entry.position,
            size: entry.size,
            texture: *pick(&textures, entry.texture, "texture")?,
            color: entry.color,
            additive: entry.blend == BlendEntry::Add,
        });
    }
    let cameras = file.cameras.iter().map(|entry| Camera {
        position: entry.position,
        yaw: entry.yaw,
        pitch: entry.pitch,
        fov_y: entry.fov_y,
    });
    Ok(LoadedScene {
        scene,
        library,
        cameras: cameras.collect(),
    })
}

fn pick<'a, T>(list: &'a [T], index: usize, kind: &str) -> Result<&'a T> {
    (list.get(index))
        .with_context(|| format!("there is no {kind} {index}, only {} in all", list.len()))
}

fn to_lightmap(picture: &RgbaImage) -> Lightmap {
    let mut lightmap = Lightmap::new(picture.width() as usize, picture.height() as usize);
    for (x, y, &image::Rgba([red, green, blue, _])) in picture.enumerate_pixels() {
        let light = Vec3::new(red.into(), green.into(), blue.into()) / 255.0;
        lightmap.set(x as usize, y as usize, light);
    }
    lightmap
}

impl MeshEntry {
    fn to_mesh(&self, lightmap: Option<&RgbaImage>) -> Result<Mesh> {
        let mut vertices = Vec::new();
        for (index, &position) in self.positions.iter().enumerate() {
            let mut vertex = Vertex::new(position, Vec3::Y, *pick(&self.uvs, index, "uv")?);
            if let Some(picture) = lightmap {
                let size = Vec2::new(picture.width() as f32, picture.height() as f32);
                vertex.lightmap_uv = pick(&self.lightmap_uvs, index, "lightmap uv")? * size - 0.5;
            } else {
                vertex.color = *pick(&self.colors, index, "colour")?;
            }
            vertices.push(vertex);
        }
        for &index in &self.indices {
            pick(&vertices, index as usize, "vertex")?;
        }
        let (triangles, rest) = self.indices.as_chunks();
        ensure!(rest.is_empty(), "a mesh's indices do not come in threes");
        Ok(Mesh::new(vertices, triangles))
    }
}
