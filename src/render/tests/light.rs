//! Lightmaps, flashes and shadows.

use glam::{Affine3A, Vec2, Vec3};

use super::*;

/// A wall of grey 100 that fills a screen of 64 pixels, 8 m away, with a lightmap of 2 by 1.
fn lightmapped_wall(left: Vec3, right: Vec3) -> Studio {
    let mut studio = Studio::new(64, 64);
    let mut lightmap = Lightmap::new(2, 1);
    lightmap.set(0, 0, left);
    lightmap.set(1, 0, right);
    let light = Light::Map(studio.library.lightmaps.insert(lightmap));
    let corners = square(Vec3::NEG_Z * 8.0, Vec3::X * 8.0, Vec3::Y * 8.0).map(|corner| Vertex {
        lightmap_uv: Vec2::new(corner.uv.x, 0.0),
        ..corner
    });
    let grey = studio.plain([100, 100, 100, 255]);
    studio.add(Mesh::polygon(corners.to_vec()), grey).light = light;
    studio
}

#[test]
fn a_lightmap_is_blended_between_luxels_and_can_double_a_texture() {
    let mut studio = lightmapped_wall(Vec3::new(0.0, 1.0, 0.5), Vec3::new(2.0, 1.0, 0.0));
    studio.draw();
    for x in 0..60 {
        let share = (x as f32 + 0.5) / 64.0;
        studio.assert_pixel(x, 21, [200.0 * share, 100.0, 50.0 * (1.0 - share)], 2.0);
    }
}

#[test]
fn a_flash_lights_what_is_within_its_radius_and_before_it() {
    let mut studio = lightmapped_wall(Vec3::ZERO, Vec3::ZERO);
    let flash = |z: f32, color: Vec3| PointLight {
        position: Vec3::new(0.125, -0.125, z),
        color,
        radius: 6.0,
    };
    studio
        .scene
        .lights
        .extend([flash(-5.0, Vec3::X), flash(-9.0, Vec3::Y)]);
    studio.draw();
    // Head on at half of its radius, (1 - 1/4)² of a light is left.
    studio.assert_pixel(32, 32, [56.25, 0.0, 0.0], 1.5);
    studio.assert_pixel(60, 32, [0.0; 3], 0.0);
}

#[test]
fn each_side_of_a_turned_body_takes_the_light_from_where_it_faces() {
    let mut studio = Studio::new(16, 16);
    let grey = studio.plain([100, 100, 100, 255]);
    let start = (studio.scene).add_light_colors([0.1, 0.2, 0.3, 0.4, 1.5, 0.6].map(Vec3::splat));
    let cube = studio.add(Mesh::cube(), grey);
    cube.light = Light::Around(start);
    cube.transform =
        Affine3A::from_translation(Vec3::NEG_Z * 3.0) * Affine3A::from_rotation_y(FRAC_PI_2);
    studio.draw();
    studio.assert_pixel(8, 8, [150.0; 3], 1.0);
}

#[test]
fn a_shadow_falls_where_similar_triangles_put_it_and_goes_with_its_caster() {
    let mut library = Library::default();
    let mesh = library.meshes.insert(Mesh::cube());
    let floor = Caster {
        mesh,
        transform: Affine3A::from_translation(Vec3::NEG_Y)
            * Affine3A::from_scale(Vec3::new(30.0, 1.0, 30.0)),
    };
    let block = Caster {
        mesh,
        transform: Affine3A::from_translation(Vec3::new(3.0, 1.0, 0.0)),
    };
    let mut shadows = ShadowMap::new(Vec3::Y * 4.0, 20.0, 0.3);
    shadows.refresh(&library, &[floor, block]);
    // From 4 m up, an edge 2 m high and 4 m out shades the floor as far as 8 m.
    let on_floor = |shadows: &ShadowMap, x: f32| shadows.visibility(Vec3::X * x, Vec3::Y);
    for (x, expected) in [
        (-15.0, 1.0),
        (-3.0, 1.0),
        (1.5, 1.0),
        (4.1, 0.0),
        (7.0, 0.0),
        (9.0, 1.0),
    ] {
        assert!((on_floor(&shadows, x) - expected).abs() < 1e-3, "at {x} m");
    }
    assert!(
        (0.2..0.8).contains(&on_floor(&shadows, 8.0)),
        "its edge is soft"
    );

    shadows.disturb(Vec3::new(3.0, 1.0, 0.0), 1.8);
    shadows.refresh(&library, &[floor]);
    assert!(on_floor(&shadows, 6.0) > 0.999);
}
