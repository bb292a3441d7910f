//! What the game keeps of a glTF material: its colours, and its base and emissive textures.

use anyhow::Result;
use glam::{Affine2, Vec2, Vec3, Vec4};
use gltf::json::material::AlphaMode;
use gltf::json::texture::Info;
use gltf::json::validation::Checked;
use gltf::json::{Index, Material, Root};

use super::data::{Data, inline_bytes, unescaped};
use super::get;
use crate::assets::formats::FileResolver;
use crate::assets::model::Surface;

#[derive(Clone)]
pub struct Paint {
    /// With no triangles.
    pub surface: Surface,
    /// Which of a primitive's sets of texture coordinates it uses, and how.
    pub uv_set: u32,
    pub uv_transform: Affine2,
}

/// glTF's colours are linear light; the game's are sRGB, like its textures.
pub fn to_display(linear: Vec3) -> Vec3 {
    linear.map(|light| match light {
        ..0.003_130_8 => light.max(0.0) * 12.92,
        _ => 1.055 * light.min(1.0).powf(1.0 / 2.4) - 0.055,
    })
}

impl Paint {
    pub fn new(
        root: &Root,
        material: Option<Index<Material>>,
        data: &mut Data,
        around: &mut FileResolver,
    ) -> Result<Self> {
        let mut paint = Self {
            surface: Surface::plain(""),
            uv_set: 0,
            uv_transform: Affine2::IDENTITY,
        };
        let Some(material) = material else {
            return Ok(paint);
        };
        let material = get(root, material)?;
        let name = material.name.as_deref().unwrap_or_default();
        let older =
            (material.extensions.as_ref()).and_then(|all| all.pbr_specular_glossiness.as_ref());
        let usual = &material.pbr_metallic_roughness;
        let (factor, base) = match older {
            Some(older) => (older.diffuse_factor.0, &older.diffuse_texture),
            None => (usual.base_color_factor.0, &usual.base_color_texture),
        };
        let factor = Vec4::from(factor);
        let is_opaque = matches!(material.alpha_mode, Checked::Valid(AlphaMode::Opaque));
        let mut find = |info: &Option<Info>, is_opaque| match info {
            Some(info) => texture(root, info, name, is_opaque, data, around),
            None => Ok(None),
        };
        paint.surface = Surface {
            texture: find(base, is_opaque)?,
            emissive_texture: find(&material.emissive_texture, true)?,
            color: to_display(factor.truncate()).extend(if is_opaque { 1.0 } else { factor.w }),
            emissive_color: to_display(material.emissive_factor.0.into()),
            double_sided: material.double_sided,
            ..Surface::plain(name)
        };
        if let Some(info) = base.as_ref().or(material.emissive_texture.as_ref()) {
            paint.uv_set = info.tex_coord;
            if let Some(moved) =
                (info.extensions.as_ref()).and_then(|all| all.texture_transform.as_ref())
            {
                paint.uv_set = moved.tex_coord.unwrap_or(info.tex_coord);
                let (scale, offset) = (Vec2::from(moved.scale.0), Vec2::from(moved.offset.0));
                paint.uv_transform =
                    Affine2::from_scale_angle_translation(scale, -moved.rotation.0, offset);
            }
        }
        Ok(paint)
    }
}

/// A picture with no name of its own goes by its material's.
fn texture(
    root: &Root,
    info: &Info,
    material_name: &str,
    is_opaque: bool,
    data: &mut Data,
    around: &mut FileResolver,
) -> Result<Option<String>> {
    // A texture has no plain source if it is only given as WebP or KTX2.
    let Some(image) = root.get(get(root, info.index)?.source) else {
        return Ok(around.embedded(material_name, &[], is_opaque));
    };
    let name = image
        .name
        .as_deref()
        .filter(|name| !name.is_empty())
        .unwrap_or(material_name);
    let uri = image.uri.as_deref().unwrap_or_default();
    Ok(match (image.buffer_view, inline_bytes(uri)) {
        (Some(view), _) => {
            let bytes = data.view(view, around)?;
            around.embedded(name, bytes, is_opaque)
        }
        (None, Some(bytes)) => around.embedded(name, &bytes?, is_opaque),
        (None, None) => around.texture(&unescaped(uri), is_opaque),
    })
}
