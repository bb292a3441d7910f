//! glTF 2 and its binary form, GLB. The `gltf` crate gives the document's types; its validation is
//! not used, since it refuses files over things that the game never reads.

mod clips;
mod data;
mod material;
mod mesh;
mod scene;

use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};
use data::Data;
use glam::Vec3;
use gltf::json::root::Get;
use gltf::json::{Index, Root};
use serde::Deserialize;
use serde_json::Value;

use super::FileResolver;
use super::paint::Paint;
use crate::assets::cursor::Cursor;
use crate::assets::model::{Model, shortened};
use crate::assets::text;

const DAMAGED: &str = "this glTF is cut off or damaged; export it again";

const EXTENSIONS: [&str; 8] = [
    "EXT_mesh_gpu_instancing",
    "EXT_texture_webp",
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    // Kits mark their flat colours so. They are lit all the same, or they would glow in the dark.
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
];

struct Reader<'a, 'b> {
    root: &'a Root,
    /// The same untyped, for extensions and for the parts that must not cost the file if damaged.
    document: &'a Value,
    data: Data<'a>,
    resolver: &'a mut FileResolver<'b>,
    /// By material, each with its set of texture coordinates.
    paints: HashMap<Option<usize>, (Paint, u32)>,
    triangles: usize,
}

pub fn decode_glb(bytes: &[u8], resolver: &mut FileResolver) -> Result<Model> {
    let mut cursor = Cursor::new(bytes);
    let (_signature, version, _length) = (cursor.u32()?, cursor.u32()?, cursor.u32()?);
    ensure!(version == 2, "this is glTF {version}; export it as glTF 2");
    let mut chunk = || {
        let (length, _kind) = (cursor.u32()?, cursor.u32()?);
        cursor.take(length as usize)
    };
    let json = chunk()?;
    // With no second chunk, or half of one, any use of it is reported as a cut-off buffer.
    decode(json, chunk().unwrap_or_default(), resolver)
}

pub fn decode(json: &[u8], blob: &[u8], resolver: &mut FileResolver) -> Result<Model> {
    let mut document: Value = serde_json::from_str(&text::decode(json)).map_err(|error| {
        let place = resolver.place.at_line(error.line());
        place.error(format!("{DAMAGED} ({error})"))
    })?;
    check_support(&document, resolver)?;
    let root = typed(&mut document)?;
    let mut reader = Reader {
        root: &root,
        document: &document,
        data: Data::new(&root, blob),
        resolver,
        paints: HashMap::new(),
        triangles: 0,
    };
    reader.scene()
}

fn check_support(document: &Value, resolver: &mut FileResolver) -> Result<()> {
    let version = document["asset"]["version"].as_str().unwrap_or("1");
    ensure!(
        version.starts_with('2'),
        "this is not glTF 2; export it as that"
    );
    let lacking = |key: &str| {
        let names = items(&document[key]).filter_map(Value::as_str);
        names.filter(|name| !EXTENSIONS.contains(name))
    };
    if let Some(name) = lacking("extensionsRequired").next() {
        let is_compression = ["draco", "meshopt", "basisu"]
            .iter()
            .any(|word| name.contains(word));
        let what = if is_compression { "compression" } else { "it" };
        bail!("it needs the extension {name}, which the game lacks; export it without {what}");
    }
    for name in lacking("extensionsUsed") {
        resolver.drop_feature(&format!("the extension {}", shortened(name)));
    }
    if items(&document["cameras"]).next().is_some() {
        resolver.drop_feature("cameras");
    }
    if items(&document["scenes"]).count() > 1 {
        resolver.drop_feature("scenes other than the default");
    }
    Ok(())
}

fn typed(document: &mut Value) -> Result<Root> {
    const UNTYPED: [&str; 4] = ["animations", "cameras", "samplers", "extensions"];
    let top = document.as_object_mut().context(DAMAGED)?;
    if let Some(Value::Array(scenes)) = top.get_mut("scenes") {
        for scene in scenes.iter_mut().filter_map(Value::as_object_mut) {
            scene.entry("nodes").or_insert(Value::Array(Vec::new()));
        }
    }
    let untyped = UNTYPED.map(|key| top.remove_entry(key));
    let root = Root::deserialize(&*top).context(DAMAGED)?;
    top.extend(untyped.into_iter().flatten());
    Ok(root)
}

/// None, if it is not a list.
fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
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

/// glTF's colours are linear light; the game's are sRGB, like its textures.
fn to_display(linear: Vec3) -> Vec3 {
    linear.map(|light| match light {
        ..0.003_130_8 => light.max(0.0) * 12.92,
        _ => 1.055 * light.min(1.0).powf(1.0 / 2.4) - 0.055,
    })
}
