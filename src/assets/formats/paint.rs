//! A material as a model's file gives it, and the surfaces that it makes of some faces.

use std::sync::Arc;

use glam::{Affine2, Vec2};

use super::resolver::{FileResolver, FoundPicture};
use crate::assets::model::{Alpha, Source, Surface, SurfaceBuilder, Treatment, Wrap};

/// What shows outside a texture's own square.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum WrapMode {
    #[default]
    Repeat,
    Mirror,
    Clamp,
}

#[derive(Clone)]
pub struct Paint {
    /// With no triangles and no textures.
    pub surface: Surface,
    pub base: Option<FoundPicture>,
    pub emissive: Option<FoundPicture>,
    /// Of the base texture.
    pub alpha: Alpha,
    pub uv_transform: Affine2,
    /// Across and down.
    pub wrap: [WrapMode; 2],
}

impl Paint {
    pub fn plain(name: &str) -> Self {
        Self {
            surface: Surface::plain(name),
            base: None,
            emissive: None,
            alpha: Alpha::Kept,
            uv_transform: Affine2::IDENTITY,
            wrap: Default::default(),
        }
    }

    /// Each surface comes with the `source` of each of its vertices.
    pub fn finish(
        &self,
        mut faces: SurfaceBuilder,
        resolver: &mut FileResolver,
    ) -> Vec<(Surface, Vec<u32>)> {
        let mut surface = self.surface.clone();
        if self.base.is_none() && self.emissive.is_none() {
            if let Some(atlas) = faces.bake_color_gradients() {
                let source = Source::Pixels(Arc::new(atlas));
                let atlas = resolver.made_up(&surface.material_name, source);
                surface.texture = Some(resolver.keep(&atlas, Treatment::default()));
            }
            return faces.finish_with_sources(&surface);
        }
        if faces.has_color_gradients() {
            resolver.drop_feature(
                "the blending of vertex colours over a texture (each triangle takes their mean)",
            );
        }
        for uv in faces.uvs_mut() {
            *uv = self.uv_transform.transform_point2(*uv);
        }
        let wrap = [0, 1].map(|axis| fit(self.wrap[axis], axis, &mut faces));
        let mut keep = |found: &Option<FoundPicture>, alpha| {
            Some(resolver.keep(found.as_ref()?, Treatment { alpha, wrap }))
        };
        surface.texture = keep(&self.base, self.alpha.clone());
        // Light is only ever added, so a glow has no use for an alpha that the model disowns.
        let glow_alpha = if self.alpha == Alpha::Kept {
            Alpha::Kept
        } else {
            Alpha::Ignored
        };
        surface.emissive_texture = keep(&self.emissive, glow_alpha);
        faces.finish_with_sources(&surface)
    }
}

/// The least treatment that gives a mode along one axis. The faces' coordinates are moved to suit.
fn fit(mode: WrapMode, axis: usize, faces: &mut SurfaceBuilder) -> Wrap {
    /// Coordinates that stray no further than this are pulled in, which spares a larger texture.
    const SLACK: f32 = 0.02;
    const MAX_TILES: u8 = 32;
    let from_middle = |uv: &mut Vec2| (uv[axis] - 0.5).abs();
    let farthest = faces.uvs_mut().map(from_middle).fold(0.0, f32::max);
    let (wrap, reach) = match mode {
        WrapMode::Repeat => return Wrap::Repeat,
        _ if farthest <= 0.5 + SLACK => (Wrap::Repeat, 0.5),
        WrapMode::Mirror => (Wrap::Mirror, f32::INFINITY),
        WrapMode::Clamp => {
            // The very edge would be filtered with the opposite one.
            let reach = |tiles: u8| f32::from(tiles) * (0.5 - SLACK);
            let mut sizes = (1..=MAX_TILES.ilog2()).map(|power| 1 << power);
            let tiles = (sizes.find(|tiles| reach(*tiles) >= farthest)).unwrap_or(MAX_TILES);
            (Wrap::Clamp(tiles), reach(tiles))
        }
    };
    for uv in faces.uvs_mut() {
        uv[axis] = wrap.coordinate(uv[axis].clamp(0.5 - reach, 0.5 + reach));
    }
    wrap
}
