//! Bakes heights into colour. The game's lamps light a surface as if it were flat, so its depth
//! comes from here: a lamp at the upper left, its shadows, and dirt in the hollows. Moving lights
//! read the same heights from a normal map.

use glam::{IVec2, Vec3, ivec2, vec3};

use super::{Canvas, Picture, grid};

const TO_LAMP: Vec3 = vec3(-0.42, -0.62, 0.66);
/// Highlights lean to yellow and shadows to blue, as a painter would have them.
const CONTRAST: Vec3 = vec3(1.08, 1.0, 0.88);
const SHADOW_TEXELS: i32 = 5;

impl Picture {
    /// Takes heights in texels. Red leans right and green leans up.
    pub fn normal_map(size: IVec2, height: impl Fn(IVec2) -> f32) -> Self {
        Self::from_fn(size, |at| {
            let fall = |step: IVec2| height(at - step) - height(at + step);
            let normal = vec3(fall(IVec2::X), fall(IVec2::NEG_Y), 2.0).normalize();
            ((normal * 127.0 + 128.0) / 255.0).extend(1.0)
        })
    }
}

impl Canvas {
    pub fn lit(&self) -> Picture {
        Picture::from_fn(self.size, |at| {
            let texel = self.texels[self.index(at)];
            let rise = |x, y| self.texels[self.index(at + ivec2(x, y))].height - texel.height;
            let normal = vec3(rise(-1, 0) - rise(1, 0), rise(0, -1) - rise(0, 1), 2.0).normalize();
            let diffuse = 0.4 + 0.6 * normal.dot(TO_LAMP).max(0.0) / TO_LAMP.z;
            let hollow = grid(5, 5)
                .map(|(x, y)| rise(2 * x - 4, 2 * y - 4).clamp(-3.0, 3.0))
                .sum::<f32>()
                / 25.0;
            let shadow = (1..=SHADOW_TEXELS)
                .map(|step| (rise(-step * 2 / 3, -step) - step as f32 * 0.7).clamp(0.0, 1.0))
                .fold(0.0, f32::max);
            let light = diffuse * (1.0 - 0.11 * hollow) * (1.0 - 0.28 * shadow);
            let glint = normal
                .dot((TO_LAMP + Vec3::Z).normalize())
                .max(0.0)
                .powi(40)
                * texel.gloss
                * 0.3;
            let color = texel.color * (1.0 + (light - 1.0) * CONTRAST) + glint;
            color.lerp(texel.color, texel.glow).extend(texel.alpha)
        })
    }

    pub fn normal_map(&self) -> Picture {
        Picture::normal_map(self.size, |at| self.texels[self.index(at)].height)
    }

    /// The colours as painted, with no relief.
    pub fn flat(&self) -> Picture {
        Picture::from_fn(self.size, |at: IVec2| {
            let texel = self.texels[self.index(at)];
            texel.color.extend(texel.alpha)
        })
    }
}
