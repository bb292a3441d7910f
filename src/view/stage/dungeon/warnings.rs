//! Marks on the ground that say what is about to happen there.
//!
//! Each shows its whole reach at once, and then fills up: it is full at the moment of the harm.

use glam::{Affine3A, Mat3, Vec2, Vec3, Vec3Swizzles};

use super::{HOSTILE_COLOR, may_be_seen, spin};
use crate::render::{Blend, Instance, Light, Mesh, MeshKey, Scene, TextureKey, square};
use crate::sim::dungeon::{Attack, Enemy, Grid, LockState, Stance};
use crate::sim::{TICKS_PER_SECOND, bearing};
use crate::view::stage::Moment;
use crate::view::stage::render_assets::{RenderAssets, painted};

/// Over patches of ground, plates and shadows.
const LIFT_METRES: f32 = 0.1;
const DARE_COLOR: Vec3 = Vec3::new(1.0, 0.72, 0.22);

#[derive(Clone, Copy)]
enum Shape {
    /// A band along x, with dark edges.
    Line,
    /// A faint band along x, between two bright lines.
    Lane,
    Ring,
    Disc,
    /// A ring in eight pieces.
    Dashes,
    /// Slanting bars, which mark a gate.
    Bars,
}

pub struct Warnings {
    /// From -1 to 1 on the floor, with the texture's u along x.
    flat: MeshKey,
    /// In the order of `Shape`.
    shapes: [TextureKey; 6],
}

/// White where `distance` is negative, in a soft dark rim, over a white veil of some opacity.
fn inked(distance: f32, rim: f32, veil: f32) -> [u8; 4] {
    match distance {
        ..0.0 => [255; 4],
        _ if veil > 0.0 => [255, 255, 255, (255.0 * veil) as u8],
        _ if distance < rim => [0, 0, 0, 190],
        _ => [0; 4],
    }
}

impl Warnings {
    pub fn new(render_assets: &mut RenderAssets) -> Self {
        let shapes: [fn(Vec2) -> [u8; 4]; 6] = [
            |at| inked(at.y.abs() - 0.5, 0.4, 0.0),
            |at| {
                inked(
                    (at.y.abs() - 0.88).abs() - 0.06,
                    0.06,
                    0.22 * f32::from(at.y.abs() < 0.88),
                )
            },
            |at| {
                inked(
                    (at.length() - 0.92).abs() - 0.035,
                    0.04,
                    0.16 * f32::from(at.length() < 0.92),
                )
            },
            |at| inked(at.length() - 0.92, 0.0, 0.0),
            |at| {
                inked(
                    ((at.length() - 0.86).abs() - 0.06).max(-0.4 - (8.0 * at.to_angle()).sin()),
                    0.06,
                    0.0,
                )
            },
            |at| {
                inked(
                    (at.abs().max_element() - 0.9).max(0.2 * (9.0 * (at.x + at.y)).sin()),
                    0.06,
                    0.0,
                )
            },
        ];
        let library = &mut render_assets.library;
        let flat = Mesh::polygon(square(Vec3::ZERO, Vec3::X, Vec3::NEG_Z).to_vec());
        Self {
            flat: library.meshes.insert(flat),
            shapes: shapes.map(|shape| library.textures.insert(painted(shape))),
        }
    }

    pub fn show(&self, moment: &Moment, scene: &mut Scene) {
        let mut ground = Ground {
            warnings: self,
            moment,
            scene,
        };
        ground.mark_locks();
        ground.mark_recalls();
        for enemy in &moment.world.dungeon.enemies {
            // A shell may come from far out of sight.
            if matches!(enemy.stance, Stance::WindingUp(_)) || may_be_seen(moment, enemy.position) {
                ground.mark_enemy(enemy);
            }
        }
    }
}

struct Ground<'a> {
    warnings: &'a Warnings,
    moment: &'a Moment<'a>,
    scene: &'a mut Scene,
}

impl Ground<'_> {
    /// `along` is half of its length, and `half_width` is across that.
    fn lay(
        &mut self,
        shape: Shape,
        middle: Vec3,
        along: Vec2,
        half_width: f32,
        color: Vec3,
        opacity: f32,
    ) {
        let across = along.normalize_or(Vec2::X).perp() * half_width;
        let axes = Mat3::from_cols(
            Vec3::new(along.x, 0.0, along.y),
            Vec3::Y,
            Vec3::new(across.x, 0.0, across.y),
        );
        self.scene.instances.push(Instance {
            transform: Affine3A::from_mat3_translation(axes, middle + Vec3::Y * LIFT_METRES),
            tint: color,
            opacity,
            blend: Blend::Decal,
            ..Instance::new(
                self.warnings.flat,
                self.warnings.shapes[shape as usize],
                Light::Emitted,
            )
        });
    }

    /// A ring that a disc fills as `progress` goes to 1.
    fn circle(&mut self, centre: Vec3, radius: f32, progress: f32, color: Vec3) {
        let (whole, filled) = (radius / 0.92, radius / 0.92 * progress.max(0.01));
        self.lay(Shape::Disc, centre, Vec2::X * filled, filled, color, 0.45);
        self.lay(Shape::Ring, centre, Vec2::X * whole, whole, color, 1.0);
    }

    fn dashes(&mut self, centre: Vec3, radius: f32, color: Vec3, opacity: f32) {
        let along = Vec2::from_angle(spin(self.moment, 0.8)) * radius;
        self.lay(Shape::Dashes, centre, along, radius, color, opacity);
    }

    /// The first `share` of a path's length.
    fn path(
        &mut self,
        shape: Shape,
        corners: &[Vec3],
        share: f32,
        half_width: f32,
        color: Vec3,
        opacity: f32,
    ) {
        let legs = || corners.windows(2).map(|leg| (leg[0], leg[1] - leg[0]));
        let mut left = share * legs().map(|(_, way)| way.length()).sum::<f32>();
        for (from, way) in legs() {
            let half = way.clamp_length_max(left.max(0.0)) / 2.0;
            if half.length() > 0.01 {
                self.lay(shape, from + half, half.xz(), half_width, color, opacity);
            }
            left -= way.length();
        }
    }

    fn mark_enemy(&mut self, enemy: &Enemy) {
        let world = self.moment.world;
        let (kind, progress) = (world.dungeon.kind_of(enemy), enemy.stance_progress());
        let feet = enemy.position_at(self.moment.tick_fraction);
        let on_ground =
            |line: Vec<Vec3>| Vec::from_iter(line.into_iter().map(|corner| corner.with_y(feet.y)));
        let hot = HOSTILE_COLOR.lerp(Vec3::ONE, 0.35);
        match (enemy.stance, kind.blast) {
            (Stance::Arriving, _) => self.circle(feet, kind.radius + 0.7, progress, HOSTILE_COLOR),
            (Stance::WindingUp(Attack::Cannon), _) => {
                for corners in world.threat_lines(enemy).into_iter().map(on_ground) {
                    self.path(Shape::Line, &corners, 1.0, 0.3, HOSTILE_COLOR, 0.9);
                    self.path(Shape::Line, &corners, progress, 0.4, hot, 1.0);
                    for &bounce in corners.iter().skip(1) {
                        self.circle(bounce, 0.9, progress, HOSTILE_COLOR);
                    }
                }
            }
            (Stance::WindingUp(Attack::Charge), _) => {
                let half_width = kind.radius + 0.3;
                for corners in world.threat_lines(enemy).into_iter().map(on_ground) {
                    self.path(Shape::Lane, &corners, 1.0, half_width, HOSTILE_COLOR, 1.0);
                    let filled = 1.4 * half_width;
                    self.path(Shape::Line, &corners, progress, filled, HOSTILE_COLOR, 0.5);
                }
            }
            (Stance::WindingUp(Attack::Blast), Some(blast)) => {
                self.circle(feet, blast.radius, progress, HOSTILE_COLOR)
            }
            // A swarm's marks would hide the swarm.
            (Stance::WindingUp(Attack::Bite), _) if kind.heavy => {
                let ahead = bearing(enemy.yaw) * (kind.radius + 0.9);
                self.circle(
                    feet + Vec3::new(ahead.x, 0.0, ahead.y),
                    kind.radius + 0.4,
                    progress,
                    HOSTILE_COLOR,
                );
            }
            (_, Some(blast)) if kind.is_mine() => {
                self.dashes(feet, kind.radius + blast.reach + 0.4, HOSTILE_COLOR, 0.9)
            }
            _ => {}
        }
    }

    /// Bars where a gate will shut, and the sign that starts a side room's fight.
    fn mark_locks(&mut self) {
        const HALF_TILE: f32 = Grid::TILE_METRES / 2.0;
        let dungeon = &self.moment.world.dungeon;
        for lock in (dungeon.locks.iter()).filter(|lock| lock.state == LockState::Waiting) {
            let color = if lock.is_dare {
                DARE_COLOR
            } else {
                HOSTILE_COLOR
            };
            for &gate in lock.gates.iter() {
                self.lay(
                    Shape::Bars,
                    dungeon.grid.ground(gate),
                    Vec2::X * HALF_TILE,
                    HALF_TILE,
                    color * 0.8,
                    0.55,
                );
            }
            if lock.is_dare {
                let sign = dungeon.grid.ground(lock.tile);
                self.circle(
                    sign,
                    0.85 * HALF_TILE,
                    0.75 + 0.2 * spin(self.moment, 3.0).sin(),
                    color,
                );
                self.dashes(sign, 1.4 * HALF_TILE, color, 1.0);
            }
        }
    }

    fn mark_recalls(&mut self) {
        let world = self.moment.world;
        for (index, tank) in world.living_tanks() {
            let seconds =
                world.dungeon.drivers[index].recall_ticks as f32 / TICKS_PER_SECOND as f32;
            if seconds > 0.0 {
                let feet = tank.position_at(self.moment.tick_fraction);
                self.dashes(feet, 2.5 + seconds, super::FRIENDLY_COLOR, 1.0);
            }
        }
    }
}
