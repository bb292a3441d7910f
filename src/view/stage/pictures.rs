//! Still pictures, for menus and for people who make packs.

use anyhow::Result;
use glam::{Affine3A, Vec3, Vec3Swizzles};

use super::Stage;
use super::render_assets::RenderAssets;
use crate::assets::{Assets, Surface, bounds_of};
use crate::render::{Camera, Frame, Light, Renderer, Scene};
use crate::sim::{Controller, Level, Mode, Player, Setup, Tank, World};

pub const MODEL_BACKDROP: u32 = 0x30_3644;

/// From high in the south-east corner, across the room.
pub fn overview(level: &Level) -> Camera {
    if level.interior.is_some() {
        return longest_view(level);
    }
    let size = level.size;
    Camera::looking_at(
        size * Vec3::new(0.36, 0.68, 0.42),
        size * Vec3::new(-0.1, 0.2, -0.12),
        1.05,
    )
}

/// A shaped room has no corner to trust, so this tries places all over it for a high one that
/// looks far through its middle.
fn longest_view(level: &Level) -> Camera {
    const STEPS: u8 = 12;
    const HIGHEST_METRES: f32 = 11.0;
    let (min, max) = level.playable_bounds();
    let shares = || (0..STEPS).map(|step| (f32::from(step) + 0.5) / f32::from(STEPS));
    let points = shares()
        .flat_map(|x| shares().map(move |z| (min + (max - min) * Vec3::new(x, 0.0, z)).xz()));
    let places = Vec::from_iter(points.filter_map(|point| {
        let (ground, roof) = level.open_air_at(point, Tank::SIZE.y)?;
        Some((
            Vec3::new(point.x, ground, point.y),
            (0.68 * (roof - ground)).min(HIGHEST_METRES),
        ))
    }));
    let middle =
        places.iter().map(|&(ground, _)| ground).sum::<Vec3>() / places.len().max(1) as f32;
    let target = middle + Vec3::Y * 2.0;
    let eyes = places
        .iter()
        .map(|&(ground, height)| ground + Vec3::Y * height);
    let rank = |eye: &Vec3| {
        (
            level.cast_ray(*eye, target).is_none(),
            (eye.distance(target) + 2.0 * eye.y.max(0.0)).to_bits(),
        )
    };
    Camera::looking_at(eyes.max_by_key(rank).unwrap_or(max), target, 1.05)
}

pub fn room_picture(assets: &mut Assets, name: &str, width: usize, height: usize) -> Result<Frame> {
    let setup = Setup::new(Mode::Classic, &[Controller::Human; 2], 1);
    let world = World::new(assets.room(name)?.level, assets.rules()?, &setup)?;
    let (camera, mut frame) = (overview(&world.level), Frame::new(width, height));
    Stage::new(assets, &world).draw_still(&world, &camera, &mut Renderer::new(1), &mut frame);
    Ok(frame)
}

/// From its front left and a little above, under studio light.
pub fn model_picture(
    assets: &mut Assets,
    surfaces: &[Surface],
    width: usize,
    height: usize,
) -> Frame {
    const STUDIO_LIGHT: [f32; 6] = [0.6, 1.0, 1.25, 0.4, 0.55, 0.8];
    let (low, high) = bounds_of(surfaces);
    let fit = Affine3A::from_scale(Vec3::splat(2.0 / low.distance(high).max(1e-9)))
        * Affine3A::from_translation(-low.midpoint(high));
    let (mut render_assets, mut scene) = (RenderAssets::new(), Scene::default());
    let light = Light::Around(scene.add_light_colors(STUDIO_LIGHT.map(Vec3::splat)));
    for part in render_assets.parts(assets, surfaces) {
        scene
            .instances
            .push(part.layer.on(part.mesh, fit, light, 0.0));
    }
    scene.background = MODEL_BACKDROP;
    let camera = Camera::looking_at(Vec3::new(-2.0, 1.5, -2.4), Vec3::ZERO, 0.6);
    let mut frame = Frame::new(width, height);
    Renderer::new(1).draw(&scene, &render_assets.library, &camera, &mut frame);
    frame
}

/// A player's tank, in their colour and look.
pub fn tank_picture(assets: &mut Assets, player: &Player, width: usize, height: usize) -> Frame {
    let surfaces = assets.player_rig(player).painted(player.tint());
    // The studio leaves room for a model of any shape, and a tank is low.
    let margin = height / 6;
    let whole = model_picture(assets, &surfaces, width, height + 2 * margin);
    let mut frame = Frame::new(width, height);
    frame
        .pixels
        .copy_from_slice(&whole.pixels[margin * width..][..width * height]);
    frame
}
