//! One small room, drawn with each technique in turn and held to a stored picture at every SIMD
//! level. The other tests say what is right; these notice any change. After one that is meant, run
//! them with `BANKSHOT_RECORD_PICTURES=1` and look at the pictures.

use std::path::Path;

use glam::{Affine3A, Quat, Vec2, Vec3, Vec4};

use super::sameness::levels;
use super::*;

fn room() -> Studio {
    let mut studio = Studio::new(192, 108);
    let is_joint = |x: usize, y: usize| x.is_multiple_of(8) || y.is_multiple_of(8);
    let tiles = studio.texture(128, |x, y| match is_joint(x, y) {
        true => [50, 45, 40, 255],
        false => [150 + (x / 8 * 37 + y / 8 * 91) as u8 % 40, 150, 140, 255],
    });
    let lean = |at: usize| [128, 70, 110, 128, 128, 128, 146, 186][at % 8];
    let bevels = studio.texture(128, |x, y| [lean(x), 255 - lean(y), 240, 255]);
    let paint = studio.texture(6, |x, y| {
        [40 + 200 * ((x + y) % 2) as u8, 90, 40 * y as u8, 255]
    });
    let puff = studio.texture(8, |x, y| {
        let distance = Vec2::new(x as f32 - 3.5, y as f32 - 3.5).length();
        [220, 220, 230, (330.0 - 95.0 * distance) as u8]
    });
    let lamp = studio.plain([255, 230, 150, 255]);
    *studio.finish(tiles) = Finish {
        normal_map: Some(studio.library.textures[bevels].clone()),
        gloss: 0.7,
        reflection: 0.7,
        ..Finish::default()
    };
    (studio.finish(puff).is_soft, studio.finish(lamp).glow) = (true, 1.0);

    let turn = Quat::from_scaled_axis(Vec3::new(0.2, 0.6, 0.3));
    studio.add(Mesh::cube(), paint).transform =
        Affine3A::from_rotation_translation(turn, Vec3::new(-2.0, -0.4, -4.5));
    studio.add_card(Vec3::new(3.0, 1.5, -7.0), 0.8, lamp).light = Light::Emitted;
    studio
        .add_floor(Vec3::new(0.0, -2.0, -10.0), 9.0, tiles)
        .tint = Vec3::splat(0.7);
    let scene = &mut studio.scene;
    scene
        .billboards
        .push(billboard(Vec3::new(3.0, -1.6, -3.6), 2.5, puff, Vec4::ONE));
    scene.lights.push(PointLight {
        position: Vec3::new(0.6, -0.6, -4.5),
        color: Vec3::new(1.0, 0.6, 0.3),
        radius: 5.0,
    });
    scene.shadows.push(Shadow {
        instances: 0..1,
        toward_light: Vec3::new(-0.3, 1.0, -0.3).normalize(),
        strength: 0.6,
    });
    scene.mirror = Some(Mirror {
        height: -2.0,
        bounds: [Vec2::new(-9.0, -19.0), Vec2::new(9.0, -1.0)],
    });
    scene.sky = Some(Sky {
        top: Vec3::new(0.0, 0.05, 0.2),
        horizon: Vec3::new(0.2, 0.25, 0.35),
    });
    studio
}

#[test]
fn each_technique_draws_its_reference_picture_at_every_simd_level() {
    let nearest = Features::default();
    let plain = Features {
        filter: Filter::Bilinear,
        ..nearest
    };
    let techniques = [
        ("nearest", nearest),
        ("bilinear", plain),
        (
            "sharpening",
            Features {
                sharpening: true,
                ..plain
            },
        ),
        (
            "soft_particles",
            Features {
                soft_particles: true,
                ..plain
            },
        ),
        (
            "bloom",
            Features {
                bloom: true,
                ..plain
            },
        ),
        (
            "smooth_edges",
            Features {
                smooth_edges: true,
                ..plain
            },
        ),
        (
            "anisotropic",
            Features {
                filter: Filter::Anisotropic,
                ..plain
            },
        ),
        (
            "reflections",
            Features {
                reflections: true,
                ..plain
            },
        ),
        (
            "normal_maps",
            Features {
                normal_maps: true,
                ..plain
            },
        ),
        (
            "shadows",
            Features {
                shadows: true,
                ..plain
            },
        ),
        ("high", QualityLevel::High.features()),
    ];
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/render/tests/pictures");
    let (mut studio, mut seen) = (room(), Vec::new());
    for (name, features) in techniques {
        let path = folder.join(format!("{name}.png"));
        *studio.features() = features;
        if std::env::var_os("BANKSHOT_RECORD_PICTURES").is_some() {
            studio.draw();
            studio.frame.save_png(&path).unwrap();
        }
        let reference = image::open(&path).unwrap().into_rgb8().into_raw();
        for level in levels() {
            studio.renderer.level = level;
            studio.draw();
            assert!(studio.frame.to_rgb() == reference, "{name} at {level:?}");
        }
        assert!(!seen.contains(&reference), "{name} changes nothing");
        seen.push(reference);
    }
}
