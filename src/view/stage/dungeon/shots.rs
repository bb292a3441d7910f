//! Bullets, enemies' shells, and the charge that walls give to a tank's shell.
//!
//! All that an enemy fires is a ball of one colour in a dark rim. It covers what is behind it, since
//! added light would be lost against a bright floor or a fire.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{HOSTILE_COLOR, Painter, may_be_seen, spin};
use crate::assets::Assets;
use crate::render::{Billboard, TextureKey};
use crate::sim::dungeon::Bullet;
use crate::sim::{Behaviour, Shot, Tank, World};
use crate::ui::color;
use crate::view::hud::bank_color;
use crate::view::stage::effects::Effects;
use crate::view::stage::render_assets::{RenderAssets, Skin, painted};

pub struct Shots {
    tracer: Skin,
    ball: TextureKey,
    /// The shells of the last tick, since a blast does not say whose it was.
    shells: Vec<(Vec3, Shot)>,
}

/// White at its heart.
fn hostile_ball(at: Vec2) -> [u8; 4] {
    let heart = ((0.5 - at.length()) * 5.0).clamp(0.0, 1.0);
    let [red, green, blue] = (HOSTILE_COLOR.lerp(Vec3::ONE, heart) * 255.0)
        .to_array()
        .map(|level| level as u8);
    match at.length() {
        ..0.72 => [red, green, blue, 255],
        ..0.96 => [24, 0, 16, 255],
        _ => [0; 4],
    }
}

impl Shots {
    pub fn new(assets: &mut Assets, render_assets: &mut RenderAssets) -> Self {
        Self {
            tracer: render_assets.skin(assets, "tracer"),
            ball: render_assets.library.textures.insert(painted(hostile_ball)),
            shells: Vec::new(),
        }
    }

    pub(super) fn observe(&mut self, world: &World, effects: &mut Effects) {
        self.shells.clear();
        for shell in &world.projectiles {
            self.shells.push((shell.position, shell.shot));
            if shell.shot.enemy.is_some() {
                effects.start("enemy_trail", shell.previous_position, Vec3::Y);
            } else if shell.shot.walls > 0 {
                effects.streak(
                    shell.previous_position,
                    shell.position,
                    charge_color(shell.shot),
                    0.3,
                );
            }
        }
    }

    /// The effect for a blast of this tick, if it is not that of its weapon.
    pub fn blast_at(&self, world: &World, position: Vec3) -> Option<&'static str> {
        const NEAR_METRES: f32 = 3.0;
        world.dungeon.rules.cannon.banking?;
        let distance = |(place, _): &&(Vec3, Shot)| place.distance(position);
        let nearest = self
            .shells
            .iter()
            .min_by_key(|shell| distance(shell).to_bits());
        // One that goes off in the tick of its firing was never seen.
        let Some((_, shot)) = nearest.filter(|shell| distance(shell) < NEAR_METRES) else {
            return Some("direct_blast");
        };
        match (
            shot.enemy,
            &world.rules.weapons[shot.weapon].behaviour,
            shot.walls,
        ) {
            (Some(_), ..) => Some("enemy_blast"),
            (None, Behaviour::Shell {}, 0) => Some("direct_blast"),
            (None, Behaviour::Shell {}, _) => Some("banked_blast"),
            _ => None,
        }
    }

    pub(super) fn show(&self, painter: &mut Painter) {
        let moment = painter.moment;
        let (world, grid) = (moment.world, &moment.world.dungeon.grid);
        for bullet in
            (world.dungeon.bullets.iter()).filter(|bullet| may_be_seen(moment, bullet.position))
        {
            self.show_bullet(bullet, painter);
        }
        for shell in &world.projectiles {
            let position = shell.position_at(moment.tick_fraction);
            if shell.shot.enemy.is_some() {
                painter.halo(position, 4.5, HOSTILE_COLOR, 0.6);
                // In front of its own trail, and of any smoke that it is in.
                let lifted = position.move_towards(moment.camera.position, 1.0);
                painter
                    .scene
                    .billboards
                    .push(self.ball(lifted, 1.75 + 0.15 * spin(moment, 25.0).sin()));
                let ground = grid.height_in(grid.tile_at(position.xz()), position.xz());
                painter.blob_shadow(position.with_y(ground), 0.7);
            } else if shell.shot.walls > 0 {
                let size = 3.5 + 1.2 * f32::from(shell.shot.walls.min(4));
                painter.halo(position, size, charge_color(shell.shot), 0.9);
            }
        }
    }

    fn ball(&self, position: Vec3, size: f32) -> Billboard {
        Billboard {
            position,
            size,
            texture: self.ball,
            color: glam::Vec4::ONE,
            additive: false,
        }
    }

    /// A row of beads that dwindle behind it.
    fn show_bullet(&self, bullet: &Bullet, painter: &mut Painter) {
        let head = bullet.position_at(painter.moment.tick_fraction);
        let (beads, length, size, barrel) = match bullet.tank {
            Some(_) => (9, 2.4, 0.7, Tank::BARREL_LENGTH),
            None => (3, 1.7, 1.15, 0.0),
        };
        // It starts inside its gun, and must not be seen there.
        let clear = bullet.flown_metres - head.distance(bullet.position) - barrel;
        let shares = (0..beads).map(|bead| bead as f32 / beads as f32);
        for share in shares.take_while(|share| share * length < clear) {
            let bead = self.ball(
                head - bullet.direction * (share * length),
                size * (1.0 - 0.8 * share),
            );
            painter.scene.billboards.push(match bullet.tank {
                Some(_) => Billboard {
                    texture: self.tracer.at(painter.moment.seconds),
                    color: Vec3::ONE.extend(1.0 - share),
                    additive: true,
                    ..bead
                },
                None => bead,
            });
        }
    }
}

fn charge_color(shot: Shot) -> Vec3 {
    // The hottest of the banks' colours is too like an enemy's.
    color::shares_of(bank_color(u32::from(shot.walls).min(3)))
}
