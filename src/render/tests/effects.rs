//! Each effect against the geometry or the physics that it stands for.

use glam::{Affine3A, Vec2, Vec3, Vec4};

use super::*;

#[test]
fn a_soft_billboard_fades_as_it_nears_a_wall() {
    // One of 1 m fades over the last 0.4 m.
    for (gap, expected) in [(1.0, 255.0), (0.2, 127.5), (0.02, 12.75), (-0.1, 0.0)] {
        let mut studio = Studio::new(64, 64);
        studio.features().soft_particles = true;
        let (black, white) = (studio.plain([0, 0, 0, 255]), studio.plain([255; 4]));
        studio.finish(white).is_soft = true;
        studio.add_card(Vec3::NEG_Z * 10.0, 10.0, black);
        (studio.scene.billboards).push(billboard(Vec3::Z * (gap - 10.0), 1.0, white, Vec4::ONE));
        studio.draw();
        studio.assert_pixel(32, 32, [expected; 3], 3.0);
    }
}

#[test]
fn only_what_glows_blooms_and_its_haze_fades_evenly_on_all_sides() {
    let mut studio = Studio::new(256, 256);
    studio.features().bloom = true;
    let red = studio.plain([255, 0, 0, 255]);
    studio.add_card(Vec3::NEG_Z * 8.0, 1.0, red);
    studio.draw();
    assert_eq!(studio.pixel(146, 128), [0; 3]);
    studio.finish(red).glow = 1.0;
    studio.draw();
    let haze = [146, 160, 180].map(|x| studio.pixel(x, 128));
    assert!(
        haze[0][0] > haze[1][0] && haze[1][0] > haze[2][0] && haze[0][1] == 0,
        "{haze:?}"
    );
    for (x, y) in [(109, 128), (128, 146), (128, 109)] {
        studio.assert_pixel(x, y, haze[0].map(f32::from), 1.0);
    }
}

#[test]
fn a_pixel_on_a_smooth_edge_is_as_bright_as_it_is_covered() {
    let corners = [(5.3, 4.2), (9.1, 57.7), (58.6, 50.4), (52.2, 19.9)].map(Vec2::from);
    let mut studio = Studio::new(64, 64);
    studio.features().smooth_edges = true;
    let white = studio.plain([255; 4]);
    let vertices = corners.map(|at| Vertex::new(studio.behind(at, 4.0), Vec3::Z, Vec2::ZERO));
    studio.add(Mesh::polygon(vertices.to_vec()), white);
    studio.draw();
    let is_inside = |at: Vec2| {
        (0..4).all(|i| (corners[(i + 1) % 4] - corners[i]).perp_dot(at - corners[i]) < 0.0)
    };
    for (x, y) in (0..64).flat_map(|x| (0..64).map(move |y| (x, y))) {
        let pixel = Vec2::new(x as f32, y as f32);
        let sample = |i: usize| pixel + (Vec2::new((i % 16) as f32, (i / 16) as f32) + 0.5) / 16.0;
        if corners.iter().all(|corner| corner.distance(pixel) > 3.0) {
            let covered = (0..256).filter(|&i| is_inside(sample(i))).count();
            studio.assert_pixel(x, y, [covered as f32; 3], 16.0);
        }
    }
}

#[test]
fn a_mirror_shows_a_thing_as_far_below_it_as_the_thing_is_above() {
    let mut studio = Studio::new(200, 200);
    studio.features().reflections = true;
    let [black, red, green] =
        [[0, 0, 0, 255], [255, 0, 0, 255], [0, 255, 0, 255]].map(|rgba| studio.plain(rgba));
    studio.finish(black).reflection = 1.0;
    studio.add_floor(Vec3::new(0.0, -2.0, -10.0), 10.0, black);
    studio.scene.mirror = Some(Mirror {
        height: -2.0,
        bounds: [Vec2::new(-10.0, -20.0), Vec2::new(10.0, 0.0)],
    });
    // From 1 to 3 m above the floor and 2 to 4 m right, so its image is on rows 150 to 170.
    studio.add_card(Vec3::new(3.0, 0.0, -10.0), 1.0, red);
    studio.scene.instances[1].transform = Affine3A::from_translation(Vec3::Y * 2.0);
    // What is under the floor must not come between the mirrored camera and the room.
    studio.add_card(Vec3::new(1.0, -3.0, -3.0), 0.9, green);
    studio.draw();
    for (x, y, is_red) in [
        (130, 153, true),
        (130, 167, true),
        (130, 147, false),
        (130, 173, false),
        (117, 160, false),
        (143, 160, false),
    ] {
        let [red, green, _] = studio.pixel(x, y);
        assert!(
            (red > 80) == is_red && green == 0,
            "({x}, {y}) is {red}, {green}"
        );
    }

    studio.scene.instances[1].outline = Some(Outline {
        style: OutlineStyle::Contour,
        color: 0xff_0000,
    });
    studio.draw();
    assert_eq!(studio.pixel(130, 160), [0; 3], "a contour has no image");
}

/// A grey wall 8 m away that fills the screen, lit by a flash from its upper right.
fn wall_in_a_flash(normal: [u8; 4], gloss: f32) -> Studio {
    let mut studio = Studio::new(256, 256);
    studio.features().normal_maps = true;
    let grey = studio.plain([150, 150, 150, 255]);
    studio.add_card(Vec3::NEG_Z * 8.0, 8.0, grey).light = Light::Around(0);
    studio.scene.add_light_colors([Vec3::splat(0.2); 6]);
    studio.finish(grey).normal_map = Some(Arc::new(Texture::from_rgba(1, 1, &normal)));
    studio.finish(grey).gloss = gloss;
    studio.scene.lights.push(PointLight {
        position: Vec3::new(6.0, 3.0, -4.0),
        color: Vec3::splat(0.5),
        radius: 1000.0,
    });
    studio.draw();
    studio
}

#[test]
fn a_leaning_normal_takes_light_by_lamberts_law() {
    let to_light = Vec3::new(5.5, 3.5, 4.0).normalize();
    for lean in [Vec2::ZERO, Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y] {
        let texel = lean * 25.0 + 128.0;
        let studio = wall_in_a_flash([texel.x as u8, texel.y as u8, 255, 255], 0.0);
        let facing = (lean * 25.0).extend(125.5).normalize().dot(to_light);
        let light = 0.2 + 0.5 * (PointLight::WRAP + (1.0 - PointLight::WRAP) * facing);
        studio.assert_pixel(136, 136, [150.0 * light; 3], 2.5);
    }
}

#[test]
fn a_highlight_lies_where_the_light_is_mirrored() {
    // The light's image is 4 m behind the wall, and the ray to it meets the wall at (4, 2).
    let studio = wall_in_a_flash([128, 128, 255, 255], 1.0);
    assert_eq!(studio.pixel(192, 96), [255; 3]);
    assert!(studio.pixel(112, 96)[0] < 110 && studio.pixel(192, 176)[0] < 110);
}

#[test]
fn a_shadow_has_its_things_shape_and_a_soft_edge_and_spares_the_thing() {
    let mut studio = Studio::new(200, 200);
    studio.features().shadows = true;
    let grey = studio.plain([200, 200, 200, 255]);
    // Two bars 1 m in front of a wall. A light at 45 degrees moves their shadows 1 m right.
    for x in [-2.0, 1.0] {
        let bar = square(Vec3::new(x, 0.0, -9.0), Vec3::X * 0.4, Vec3::Y * 2.0);
        studio.add(Mesh::polygon(bar.to_vec()), grey);
    }
    studio.add_card(Vec3::NEG_Z * 10.0, 10.0, grey);
    studio.scene.shadows.push(Shadow {
        instances: 0..2,
        toward_light: Vec3::new(-1.0, 0.0, 1.0).normalize(),
        strength: 0.5,
    });
    studio.draw();
    for (x, y, expected) in [
        (90, 100, 100.0),
        (100, 100, 200.0),
        (90, 125, 200.0),
        (78, 100, 200.0),
        (111, 100, 200.0),
    ] {
        studio.assert_pixel(x, y, [expected; 3], 2.0);
    }
    assert!(studio.pixel(120, 100)[0] < 150);
    assert!((110..190).contains(&studio.pixel(94, 100)[0]));
}

#[test]
fn fog_hides_by_distance_and_leaves_the_sky() {
    let mut studio = Studio::new(64, 64);
    let white = studio.plain([255; 4]);
    studio.add_card(Vec3::NEG_Z * 10.0, 2.0, white);
    studio.scene.fog = Some(Fog {
        color: Vec3::X,
        density: 0.1,
    });
    studio.scene.sky = Some(Sky {
        top: Vec3::Z,
        horizon: Vec3::Y,
    });
    studio.draw();
    let left = 255.0 / std::f32::consts::E;
    studio.assert_pixel(32, 32, [255.0, left, left], 2.0);
    studio.assert_pixel(5, 40, [0.0, 255.0, 0.0], 1.0);
    studio.draw_from(&Camera {
        pitch: FRAC_PI_2,
        ..CAMERA
    });
    studio.assert_pixel(32, 32, [0.0, 0.0, 255.0], 1.0);
}
