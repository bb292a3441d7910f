//! What the game keeps of a glTF material: its colours, its alpha, and its base and emissive textures.

use anyhow::Result;
use glam::{Affine2, Vec2, Vec3, Vec4};
use gltf::json::material::AlphaMode;
use gltf::json::texture::Info;
use gltf::json::validation::Checked;
use gltf::json::{Index, Material};

use super::data::{inline_bytes, unescaped};
use super::{Reader, get, to_display};
use crate::assets::formats::paint::{Paint, WrapMode};
use crate::assets::formats::resolver::FoundPicture;
use crate::assets::model::Alpha;

impl Reader<'_, '_> {
    /// With the number of the set of texture coordinates that it uses.
    pub(super) fn paint(&mut self, index: Option<Index<Material>>) -> Result<(Paint, u32)> {
        let Some(index) = index else {
            return Ok((Paint::plain(""), 0));
        };
        let material = get(self.root, index)?;
        let name = material.name.as_deref().unwrap_or_default();
        let older =
            (material.extensions.as_ref()).and_then(|all| all.pbr_specular_glossiness.as_ref());
        let usual = &material.pbr_metallic_roughness;
        let (factor, base) = match older {
            Some(older) => (older.diffuse_factor.0, older.diffuse_texture.as_ref()),
            None => (usual.base_color_factor.0, usual.base_color_texture.as_ref()),
        };
        let (factor, emissive) = (Vec4::from(factor), material.emissive_texture.as_ref());
        let mut paint = Paint::plain(name);
        paint.base = self.picture(base, name)?;
        paint.emissive = self.picture(emissive, name)?;
        let opacity;
        (paint.alpha, opacity) = match material.alpha_mode {
            Checked::Valid(AlphaMode::Blend) => (Alpha::Kept, factor.w),
            Checked::Valid(AlphaMode::Mask) => {
                // The factor multiplies the texture's alpha before the two meet the cutoff.
                let cutoff = material.alpha_cutoff.unwrap_or_default().0;
                let level = (cutoff / factor.w * 255.0).ceil() as u16;
                (Alpha::Cutoff(level), f32::from(factor.w >= cutoff))
            }
            _ => (Alpha::Ignored, 1.0),
        };
        let extensions = &self.document["materials"][index.value()]["extensions"];
        let strength = extensions["KHR_materials_emissive_strength"]["emissiveStrength"].as_f64();
        let glow = Vec3::from(material.emissive_factor.0) * strength.unwrap_or(1.0) as f32;
        paint.surface.color = to_display(factor.truncate()).extend(opacity);
        // Too bright a glow keeps its hue.
        paint.surface.emissive_color = to_display(glow / glow.max_element().max(1.0));
        paint.surface.double_sided = material.double_sided;
        for (is_there, feature) in [
            (material.normal_texture.is_some(), "normal maps"),
            (material.occlusion_texture.is_some(), "occlusion maps"),
            (
                usual.metallic_roughness_texture.is_some(),
                "metalness and roughness maps",
            ),
            (
                base.zip(emissive)
                    .is_some_and(|(base, glow)| mapping(base) != mapping(glow)),
                "an emissive texture's own coordinates",
            ),
        ] {
            if is_there {
                self.resolver.drop_feature(feature);
            }
        }
        let mut uv_set = 0;
        if let Some(info) = base.or(emissive) {
            (uv_set, paint.uv_transform) = mapping(info);
            paint.wrap = self.wrap_modes(info)?;
        }
        Ok((paint, uv_set))
    }

    fn wrap_modes(&self, info: &Info) -> Result<[WrapMode; 2]> {
        const CLAMP_TO_EDGE: u64 = 33071;
        const MIRRORED_REPEAT: u64 = 33648;
        let Some(sampler) = get(self.root, info.index)?.sampler else {
            return Ok(Default::default());
        };
        let mode = |key| match self.document["samplers"][sampler.value()][key].as_u64() {
            Some(CLAMP_TO_EDGE) => WrapMode::Clamp,
            Some(MIRRORED_REPEAT) => WrapMode::Mirror,
            _ => WrapMode::Repeat,
        };
        Ok(["wrapS", "wrapT"].map(mode))
    }

    /// A picture with no name of its own goes by its material's.
    fn picture(
        &mut self,
        info: Option<&Info>,
        material_name: &str,
    ) -> Result<Option<FoundPicture>> {
        let Some(info) = info else {
            return Ok(None);
        };
        let webp = &self.document["textures"][info.index.value()]["extensions"]["EXT_texture_webp"];
        let image = (self.root.get(get(self.root, info.index)?.source))
            .or_else(|| self.root.images.get(webp["source"].as_u64()? as usize));
        let Some(image) = image else {
            return Ok(self.resolver.embedded(material_name, &[]));
        };
        let name = (image.name.as_deref())
            .filter(|name| !name.is_empty())
            .unwrap_or(material_name);
        let uri = image.uri.as_deref().unwrap_or_default();
        Ok(match (image.buffer_view, inline_bytes(uri)) {
            (Some(view), _) => {
                let bytes = self.data.view(view, self.resolver)?;
                self.resolver.embedded(name, bytes)
            }
            (None, Some(bytes)) => self.resolver.embedded(name, &bytes?),
            (None, None) => self.resolver.picture(&unescaped(uri)),
        })
    }
}

/// Which set of texture coordinates a texture uses, and how it moves them.
fn mapping(info: &Info) -> (u32, Affine2) {
    let Some(moved) = (info.extensions.as_ref()).and_then(|all| all.texture_transform.as_ref())
    else {
        return (info.tex_coord, Affine2::IDENTITY);
    };
    let (scale, offset) = (Vec2::from(moved.scale.0), Vec2::from(moved.offset.0));
    (
        moved.tex_coord.unwrap_or(info.tex_coord),
        Affine2::from_scale_angle_translation(scale, -moved.rotation.0, offset),
    )
}
