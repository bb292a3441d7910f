//! One picture on every CPU and with any number of threads.

use fearless_simd::Level;
use fearless_simd::prelude::*;
use glam::{Affine3A, Quat, Vec2, Vec3};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;

/// Every level that this CPU can run.
pub fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let lesser = [
        best.as_avx2().map(Simd::level),
        best.as_sse4_2().map(Simd::level),
        best.as_sse2().map(Simd::level),
    ];
    #[cfg(not(target_arch = "x86_64"))]
    let lesser = [Some(best.as_neon().map_or(Level::baseline(), Simd::level))];
    lesser.into_iter().flatten().chain([best]).collect()
}

/// Every kind of blend, light and effect, crossing each other and the near plane.
fn jumble(width: usize, height: usize, seed: u64) -> Studio {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut studio = Studio::new(width, height);
    let noise = studio.texture(64, |_, _| random.random());
    let mut vector = move || Vec3::new(random.random(), random.random(), random.random());
    let place = |share: Vec3| (share - Vec3::new(0.5, 0.5, 1.0)) * 20.0;
    let mut lightmap = Lightmap::new(8, 8);
    (0..64).for_each(|i| lightmap.set(i % 8, i / 8, vector() * 2.0));
    let mapped = Light::Map(studio.library.lightmaps.insert(lightmap));
    let colors = studio.scene.add_light_colors((0..6).map(|_| vector()));
    let lights = [
        mapped,
        Light::Around(colors),
        Light::Vertices(colors),
        Light::Emitted,
    ];
    let blends = [
        Blend::Opaque,
        Blend::Masked,
        Blend::Decal,
        Blend::Translucent,
        Blend::Add,
    ];
    for index in 0..60 {
        let corners = square(Vec3::ZERO, Vec3::X * 3.0, Vec3::Y * 3.0).map(|corner| Vertex {
            lightmap_uv: corner.uv * 7.0,
            ..corner
        });
        let instance = studio.add(Mesh::polygon(corners.to_vec()), noise);
        let turn = Quat::from_scaled_axis(vector() * 3.0 - 1.5);
        instance.transform = Affine3A::from_rotation_translation(turn, place(vector()));
        (instance.light, instance.blend) = (lights[index % 4], blends[index % 5]);
        instance.outline = [
            (20, OutlineStyle::WhereHidden),
            (21, OutlineStyle::Contour),
            (22, OutlineStyle::Foremost),
        ]
        .into_iter()
        .find(|(own, _)| *own == index)
        .map(|(_, style)| Outline {
            style,
            color: 0xff00ff,
        });
        studio.scene.billboards.push(Billboard {
            position: place(vector()),
            size: vector().x * 4.0,
            texture: noise,
            color: vector().extend(0.5),
            additive: index % 2 == 0,
        });
    }
    studio.scene.lights.extend((0..3).map(|_| PointLight {
        position: place(vector()),
        color: vector(),
        radius: 12.0,
    }));
    *studio.finish(noise) = Finish {
        normal_map: Some(studio.library.textures[noise].clone()),
        gloss: 0.5,
        reflection: 0.5,
        glow: 0.0,
        is_soft: true,
    };
    studio.add_floor(Vec3::new(0.0, -6.0, -10.0), 12.0, noise);
    studio.scene.mirror = Some(Mirror {
        height: -6.0,
        bounds: [Vec2::new(-12.0, -22.0), Vec2::new(12.0, 2.0)],
    });
    studio.scene.shadows.push(Shadow {
        instances: 0..20,
        toward_light: Vec3::Y,
        strength: 0.6,
    });
    studio
}

#[test]
fn every_simd_level_and_thread_count_draws_the_same_picture() {
    for (seed, (width, height)) in (0..).zip([(333, 211), (301, 420), (17, 3)]) {
        let mut studio = jumble(width, height, seed);
        let features = match seed {
            0 => Features::default(),
            _ => QualityLevel::High.features(),
        };
        *studio.features() = features;
        studio.draw();
        let first = studio.frame.to_rgb();
        assert!(first.iter().filter(|&&byte| byte > 0).count() > first.len() / 5);
        for (level, threads) in levels()
            .into_iter()
            .flat_map(|level| [1, 2, 16].map(|n| (level, n)))
        {
            studio.renderer = Renderer::new(threads);
            studio.renderer.level = level;
            *studio.features() = features;
            studio.frame.pixels.fill(0x123456);
            studio.draw();
            assert!(
                studio.frame.to_rgb() == first,
                "{level:?} on {threads} threads"
            );
        }
    }
}
