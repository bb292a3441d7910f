//! Still pictures, for menus and for people who make packs.

use anyhow::Result;
use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};

use super::Stage;
use super::render_assets::RenderAssets;
use crate::assets::{Assets, Surface, bounds_of};
use crate::render::{Camera, Frame, Light, Renderer, Scene};
use crate::sim::{Controller, Mode, Player, Setup, Tank, World};
use crate::view::camera::SafeArea;

pub const MODEL_BACKDROP: u32 = 0x30_3644;
const OVERVIEW_FOV: f32 = 1.05;

/// From high in the south-east corner, across the room.
pub fn overview(world: &World) -> Camera {
    if world.level.interior.is_some() {
        return clearest_view(world);
    }
    let size = world.level.size;
    Camera::looking_at(
        size * Vec3::new(0.36, 0.68, 0.42),
        size * Vec3::new(-0.1, 0.2, -0.12),
        OVERVIEW_FOV,
    )
}

/// A shaped room has no corner to trust, so this tries places all over it for a high one that
/// looks far through its middle, with nothing in its face.
fn clearest_view(world: &World) -> Camera {
    const STEPS: u8 = 12;
    const HIGHEST_METRES: f32 = 11.0;
    let level = &world.level;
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
    let facing = |eye| Camera::looking_at(eye, target, OVERVIEW_FOV);
    let cameras = (places.iter()).map(|&(ground, height)| facing(ground + Vec3::Y * height));
    let scored = cameras.map(|camera| (openness(world, &camera), camera));
    let best = scored.max_by(|a, b| a.0.total_cmp(&b.0));
    best.map_or(facing(max), |(_, camera)| camera)
}

/// Each ray across the picture takes off its inverse length, so what is near costs the most.
fn openness(world: &World, camera: &Camera) -> f32 {
    const FAR_METRES: f32 = 30.0;
    const ACROSS: [f32; 7] = [-0.9, -0.6, -0.3, 0.0, 0.3, 0.6, 0.9];
    const UP: [f32; 3] = [-0.3, 0.0, 0.3];
    let (eye, area) = (camera.position, SafeArea { aspect: 16.0 / 9.0 });
    let places = (ACROSS.into_iter()).flat_map(|x| UP.map(|y| Vec2::new(x, y)));
    let hits = places.map(|place| world.cast_ray(eye, eye + area.ray(camera, place) * FAR_METRES));
    hits.map(|hit| -1.0 / hit.map_or(1.0, |hit| hit.fraction.max(0.01)))
        .sum()
}

pub fn room_picture(assets: &mut Assets, name: &str, width: usize, height: usize) -> Result<Frame> {
    let setup = Setup::new(Mode::Classic, &[Controller::Human; 2], 1);
    let world = World::new(assets.room(name)?.level, assets.rules()?, &setup)?;
    let (camera, mut frame) = (overview(&world), Frame::new(width, height));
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
