//! Tanks' plates. Each swings round to face whoever is firing, and the shooter's own folds away.

use glam::{Affine3A, Quat, Vec2, Vec3, Vec3Swizzles};

use super::moment::Moment;
use super::render_assets::{MaterialLayer, RenderAssets};
use crate::assets::Assets;
use crate::render::{Instance, Light, Mesh, MeshKey, Scene, Vertex};
use crate::sim::{Tank, TankIndex, World, wrap_degrees, yaw_of};
use crate::view::sphere::Sphere;

/// It is part of a ball this big, about a point this far above the ground.
const RADIUS_METRES: f32 = 2.5;
const CENTRE_METRES: f32 = 0.55;
const COLUMNS: usize = 4;
const ROWS: usize = 5;
/// The share of a swing that is left after a second.
const LAG: f32 = 0.001;
const FLASH_SECONDS: f32 = 0.5;

#[derive(Clone, Copy)]
struct Plate {
    yaw: f32,
    /// From 0, folded, to 1.
    raised: f32,
    flash_seconds_left: f32,
}

impl Plate {
    fn at_rest(world: &World, tank: TankIndex) -> Plate {
        let (own, shooter) = (&world.tanks[tank], &world.tanks[world.active_tank]);
        let is_up = own.is_alive() && own.plate > 0.0 && tank != world.active_tank;
        Plate {
            yaw: yaw_of((shooter.position - own.position).xz()),
            raised: f32::from(is_up),
            flash_seconds_left: 0.0,
        }
    }
}

pub struct Plates {
    mesh: MeshKey,
    layer: MaterialLayer,
    plates: Vec<Plate>,
}

impl Plates {
    pub fn new(assets: &mut Assets, render_assets: &mut RenderAssets) -> Self {
        Self {
            mesh: render_assets.library.meshes.insert(hood()),
            layer: MaterialLayer::plain(render_assets.skin(assets, "tank_plate")),
            plates: Vec::new(),
        }
    }

    pub fn jump_to(&mut self, world: &World) {
        self.plates =
            Vec::from_iter((0..world.tanks.len()).map(|tank| Plate::at_rest(world, tank)));
    }

    pub fn flash(&mut self, tank: TankIndex) {
        self.plates[tank].flash_seconds_left = FLASH_SECONDS;
    }

    pub fn advance(&mut self, world: &World, seconds: f32) {
        let share = 1.0 - LAG.powf(seconds);
        for (tank, plate) in self.plates.iter_mut().enumerate() {
            let goal = Plate::at_rest(world, tank);
            plate.yaw += wrap_degrees(goal.yaw - plate.yaw) * share * goal.raised;
            plate.raised += (goal.raised - plate.raised) * share;
            plate.flash_seconds_left = (plate.flash_seconds_left - seconds).max(0.0);
        }
    }

    pub fn show(&self, moment: &Moment, scene: &mut Scene) {
        const FOLDED: f32 = 0.05;
        const EXTRA_LIGHT: Vec3 = Vec3::splat(0.3);
        let world = moment.world;
        for (index, (tank, plate)) in world.tanks.iter().zip(&self.plates).enumerate() {
            if plate.raised < FOLDED || !tank.is_alive() {
                continue;
            }
            let centre = tank.position_at(moment.tick_fraction) + Vec3::Y * CENTRE_METRES;
            let size = Vec3::new(plate.raised, plate.raised, 1.0) * RADIUS_METRES;
            let turn = Quat::from_rotation_y(plate.yaw.to_radians());
            let place = Affine3A::from_scale_rotation_translation(size, turn, centre);
            let glow = EXTRA_LIGHT + 2.0 * plate.flash_seconds_left / FLASH_SECONDS;
            let lights = moment
                .lamps
                .around(Sphere::new(tank.centre(), RADIUS_METRES));
            let light = Light::Around(scene.add_light_colors(lights.map(|light| light + glow)));
            scene.instances.push(Instance {
                tint: world.player(index).tint().lerp(Vec3::ONE, 0.35),
                ..self.layer.on(self.mesh, place, light, moment.seconds)
            });
        }
    }
}

/// The part of a unit ball that a plate covers, facing -z, with both its sides.
fn hood() -> Mesh {
    const LOWEST_DEGREES: f32 = -8.0;
    let vertex = |column: usize, row: usize| {
        let uv = Vec2::new(
            column as f32 / COLUMNS as f32,
            1.0 - row as f32 / ROWS as f32,
        );
        let aside = (1.0 - 2.0 * uv.x) * Tank::PLATE_DEGREES.x;
        let up = Tank::PLATE_DEGREES.y + (LOWEST_DEGREES - Tank::PLATE_DEGREES.y) * uv.y;
        let turn =
            Quat::from_rotation_y(-aside.to_radians()) * Quat::from_rotation_x(up.to_radians());
        Vertex::new(turn * Vec3::NEG_Z, turn * Vec3::NEG_Z, uv)
    };
    let cells = (0..COLUMNS).flat_map(|column| (0..ROWS).map(move |row| (column, row)));
    Mesh::welded(cells.flat_map(|(column, row)| {
        let [a, b, c, d] =
            [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(right, up)| vertex(column + right, row + up));
        [[a, b, c], [a, c, d], [c, b, a], [d, c, a]]
    }))
}
