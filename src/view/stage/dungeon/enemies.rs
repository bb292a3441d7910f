//! The dungeon's enemies as figures: which clip each is playing, and the bodies of those that fell.

use std::collections::HashMap;

use glam::{Affine3A, Quat, Vec2, Vec3};

use super::{FRIENDLY_COLOR, HOSTILE_COLOR, Look, Painter, may_be_seen, spin, standing_at};
use crate::assets::{Action, Assets};
use crate::render::{Billboard, Outline, OutlineStyle};
use crate::sim::dungeon::{Attack, DungeonEvent, Enemy, Stance};
use crate::sim::{Event, TICK_SECONDS, World};
use crate::ui::color;
use crate::view::stage::Moment;
use crate::view::stage::animated_model::{AnimatedModel, Posed};
use crate::view::stage::render_assets::{RenderAssets, Skin};

/// The length of a walking loop, in the walker's radii.
const STRIDE_RADII: f32 = 3.5;
/// For one that never moves, and has only a clip for moving.
const IDLE_LOOPS_A_SECOND: f64 = 0.8;
const FLINCH_TICKS: u64 = 4;
/// Below this many metres a second, it is only being jostled.
const MIN_WALKING_SPEED: f32 = 0.3;
/// After its clip has ended, a body takes this long to sink out of sight.
const SINKING_SECONDS: f32 = 0.8;

/// How one kind is drawn.
struct KindLook {
    /// Places in `Enemies::models`.
    body: usize,
    turret: Option<usize>,
    fitting: Affine3A,
    color: Vec3,
}

pub struct Enemies {
    models: Vec<AnimatedModel>,
    kinds: Vec<KindLook>,
    shield: Skin,
    /// As of the last tick, by id, with the tick at which each last began an attack. Only those
    /// with a clip for attacking or dying are followed.
    followed: HashMap<u32, (Enemy, Option<u64>)>,
    /// Each with the tick at which it fell.
    bodies: Vec<(Enemy, u64)>,
}

/// Whatever clips a model has, it winds up by rearing, swelling or shivering, and lunges as it bites.
fn posture(enemy: &Enemy, moment: &Moment) -> Affine3A {
    let (progress, warning) = (enemy.stance_progress(), enemy.warning());
    let lunge = lunge(enemy, moment);
    let shiver = spin(moment, 60.0).sin();
    let (lean, swell) = match enemy.stance {
        Stance::Arriving => (0.0, progress.powi(3).max(0.05)),
        Stance::WindingUp(Attack::Bite) => (0.55 * warning, 1.0 + 0.2 * warning),
        Stance::WindingUp(Attack::Blast) => (0.08 * shiver, 1.0 + 0.5 * warning),
        Stance::WindingUp(Attack::Charge) => (0.04 * shiver - 0.12 * warning, 1.0),
        Stance::Charging => (-0.15, 1.0),
        Stance::Stunned => (0.12 * spin(moment, 6.0).sin(), 0.95),
        _ => (0.14 * warning - 0.3 * lunge, 1.0 + 0.1 * warning),
    };
    Affine3A::from_scale_rotation_translation(
        Vec3::splat(swell),
        Quat::from_rotation_x(lean),
        Vec3::new(0.0, 0.6 * lean.abs(), -0.8 * lunge),
    )
}

/// 1 as a bite lands, and back to 0 soon after.
fn lunge(enemy: &Enemy, moment: &Moment) -> f32 {
    const SECONDS: f32 = 0.2;
    let bite = moment.world.dungeon.kind_of(enemy).bite;
    bite.filter(|_| enemy.bite_ticks > 0).map_or(0.0, |bite| {
        let since = bite.seconds - enemy.bite_ticks as f32 * TICK_SECONDS;
        (1.0 - since / SECONDS).clamp(0.0, 1.0)
    })
}

fn seconds_since(tick: u64, moment: &Moment) -> f32 {
    (moment.world.tick.wrapping_sub(tick) as f32 + moment.tick_fraction) * TICK_SECONDS
}

impl Enemies {
    pub fn new(assets: &mut Assets, world: &World, render_assets: &mut RenderAssets) -> Self {
        let (mut models, mut kinds, mut numbers) = (Vec::new(), Vec::new(), HashMap::new());
        let rules = &world.dungeon.rules;
        for (kind, color) in rules.enemies.iter().zip(assets.enemy_colors(rules)) {
            let (body, turret) = *numbers.entry(&kind.model).or_insert_with(|| {
                let turret = assets.turret_of(&kind.model);
                let mut load = |name: &str| {
                    models.push(AnimatedModel::new(assets, render_assets, name));
                    models.len() - 1
                };
                (load(&kind.model), turret.as_deref().map(load))
            });
            let size = Vec3::new(2.0 * kind.radius, kind.height, 2.0 * kind.radius);
            let fitting = models[body].fitting(kind.scale, size);
            kinds.push(KindLook {
                body,
                turret,
                fitting,
                color: color.unwrap_or(HOSTILE_COLOR),
            });
        }
        Self {
            models,
            kinds,
            shield: render_assets.skin(assets, "shield"),
            followed: HashMap::new(),
            bodies: Vec::new(),
        }
    }

    fn model(&self, kind: usize) -> &AnimatedModel {
        &self.models[self.kinds[kind].body]
    }

    /// To be called after every tick.
    pub fn observe(&mut self, world: &World, events: &[Event]) {
        let mut gone = std::mem::take(&mut self.followed);
        for enemy in &world.dungeon.enemies {
            let model = self.model(enemy.kind);
            if model
                .cycle(Action::Attack)
                .or(model.cycle(Action::Die))
                .is_none()
            {
                continue;
            }
            let attack = gone.remove(&enemy.id).and_then(|(before, attack)| {
                let takes_aim = enemy.warning() > 0.0
                    && before.warning() == 0.0
                    && enemy.stance == Stance::Ready;
                let bites = enemy.bite_ticks > before.bite_ticks && before.stance == Stance::Ready;
                (takes_aim || bites).then_some(world.tick).or(attack)
            });
            self.followed.insert(enemy.id, (*enemy, attack));
        }
        // After a jump in time enemies are gone too, but with no event.
        let is_death =
            |event: &Event| matches!(event, Event::Dungeon(DungeonEvent::EnemyDestroyed { .. }));
        if events.iter().any(is_death) {
            (self.bodies).extend(gone.into_values().map(|(enemy, _)| (enemy, world.tick)));
        }
        let mut bodies = std::mem::take(&mut self.bodies);
        bodies.retain(|(enemy, fell)| {
            let seconds = world.tick.wrapping_sub(*fell) as f32 * TICK_SECONDS;
            let dying = self.model(enemy.kind).cycle(Action::Die);
            dying.is_some_and(|dying| seconds < dying.seconds + SINKING_SECONDS)
        });
        self.bodies = bodies;
    }

    fn pose<'a>(&self, model: &'a AnimatedModel, enemy: &Enemy, moment: &Moment) -> &'a Posed {
        let kind = moment.world.dungeon.kind_of(enemy);
        match (enemy.stance, model.cycle(Action::Attack), &model.shut) {
            (Stance::Shut, _, Some(shutting)) => return shutting.once(shutting.seconds),
            (Stance::WindingUp(_), Some(attacking), _) => {
                return attacking.once(enemy.stance_progress() * attacking.seconds);
            }
            (Stance::Ready, Some(attacking), _)
                if let Some(&(_, Some(began))) = self.followed.get(&enemy.id)
                    && seconds_since(began, moment) < attacking.seconds =>
            {
                return attacking.once(seconds_since(began, moment));
            }
            _ => {}
        }
        // So that a crowd is not in step.
        let head_start = 0.37 * (enemy.id % 100) as f32;
        let stands = model.cycle(Action::Stand).is_some();
        match model.cycle(Action::Move).filter(|_| kind.speed > 0.0) {
            Some(moving) if !stands || enemy.velocity().length() > MIN_WALKING_SPEED => moving
                .looping((enemy.walked_metres / (STRIDE_RADII * kind.radius) + head_start).into()),
            _ if stands => idle(model, moment.seconds + f64::from(head_start)),
            _ => idle(model, moment.seconds),
        }
    }

    pub(super) fn show(&self, flashes: bool, painter: &mut Painter) {
        let moment = painter.moment;
        for enemy in &moment.world.dungeon.enemies {
            if may_be_seen(moment, enemy.position) {
                self.show_figure(enemy, flashes, painter);
                self.show_state(enemy, painter);
            }
        }
        self.show_bodies(painter);
    }

    fn show_figure(&self, enemy: &Enemy, flashes: bool, painter: &mut Painter) {
        /// Radians below the horizon. Through the gun's sight, contours would show through walls.
        const MIN_DIP: f32 = 0.6;
        /// Frost pales an enemy and leaves its hue, for a blue one would pass for the second player.
        const CHILL: Vec3 = Vec3::splat(0.25);
        let (moment, own) = (painter.moment, &self.kinds[enemy.kind]);
        let (kind, feet) = (
            moment.world.dungeon.kind_of(enemy),
            enemy.position_at(moment.tick_fraction),
        );
        let is_flinching = (enemy.last_hurt_tick)
            .is_some_and(|tick| moment.world.tick.wrapping_sub(tick) < FLINCH_TICKS);
        // It glows in its own colour, or a crowd in the thick of a fight would all be white.
        let flash =
            (own.color + 0.2) * (0.6 * f32::from(is_flinching && flashes) + 0.4 * enemy.warning());
        let color = color::from_shares(own.color.lerp(Vec3::ONE, enemy.warning().round() * 0.4));
        let look = Look {
            flash: CHILL * f32::from(enemy.slow_ticks > 0) + flash,
            outline: (-moment.camera.pitch > MIN_DIP).then_some(Outline {
                style: OutlineStyle::Contour,
                color,
            }),
            has_shadow: kind.boss || kind.is_generator() || kind.cannon.is_some(),
        };
        let posed = posture(enemy, moment) * own.fitting;
        let part = |(model, yaw): (usize, f32)| {
            let pose = self.pose(&self.models[model], enemy, moment);
            (pose, standing_at(feet, yaw.to_radians(), 1.0) * posed)
        };
        let turret = own.turret.map(|turret| (turret, enemy.turret_yaw()));
        painter.figure(
            feet,
            [(own.body, enemy.yaw)].into_iter().chain(turret).map(part),
            look,
        );
        painter.blob_shadow(feet, 1.35 * kind.radius);
    }

    /// What is round an enemy, and tells what it is doing or what will harm it.
    fn show_state(&self, enemy: &Enemy, painter: &mut Painter) {
        let (moment, dungeon) = (painter.moment, &painter.moment.world.dungeon);
        let (kind, feet) = (
            dungeon.kind_of(enemy),
            enemy.position_at(moment.tick_fraction),
        );
        let top = feet + Vec3::Y * kind.height;
        let orbit = |place: u8, of: u8, radius: f32| {
            let way = Vec2::from_angle(
                spin(moment, 4.0) + std::f32::consts::TAU * f32::from(place) / f32::from(of),
            );
            Vec3::new(way.x, 0.0, way.y) * radius
        };
        match enemy.stance {
            Stance::Stunned => (0..4).for_each(|star| {
                painter.halo(
                    top + Vec3::Y * 0.6 + orbit(star, 4, kind.radius),
                    2.0,
                    Vec3::new(1.0, 0.9, 0.3),
                    1.0,
                );
            }),
            Stance::Arriving => painter.halo(
                top,
                5.0 * kind.radius,
                HOSTILE_COLOR,
                0.6 * enemy.stance_progress(),
            ),
            Stance::Ready if enemy.warning() > 0.0 => {
                let size = 4.0 * kind.radius.sqrt() * enemy.warning();
                painter.halo(enemy.muzzle(kind) + Vec3::Y * 0.6, size, HOSTILE_COLOR, 1.0);
            }
            _ => {}
        }
        // One bubble for each wall that a shell needs, and a red one for what nothing will harm.
        let (bubbles, tint) = match dungeon.is_sealed(enemy) {
            true => (
                u8::from(kind.charge.is_some() && enemy.stance != Stance::Arriving),
                Vec3::new(1.0, 0.5, 0.4),
            ),
            false => (dungeon.walls_needed(enemy), FRIENDLY_COLOR),
        };
        for bubble in 0..bubbles {
            painter.scene.billboards.push(Billboard {
                position: feet
                    .midpoint(top)
                    .move_towards(moment.camera.position, 1.5 * kind.radius),
                size: kind.radius * (3.4 + 0.7 * f32::from(bubble)),
                texture: self.shield.at(moment.seconds),
                color: tint.extend(0.5),
                additive: true,
            });
        }
        // A generator carries a small likeness of what it makes, which turns slowly.
        if let Some(brood) = kind.brood.as_ref().filter(|_| kind.is_generator())
            && let Ok(child) = dungeon.rules.enemy_named(&brood.enemy)
        {
            let (own, above) = (&self.kinds[child], top + Vec3::Y * 0.5);
            let scale = 0.75 / dungeon.rules.enemies[child].scale;
            let place = standing_at(above, spin(moment, 1.0), scale) * own.fitting;
            let models = [own.body].into_iter().chain(own.turret);
            let parts = models.map(|model| (idle(&self.models[model], moment.seconds), place));
            painter.figure(above, parts, Look::default());
            painter.halo(
                top,
                7.0,
                HOSTILE_COLOR,
                if enemy.is_awake { 0.3 } else { 0.15 },
            );
        }
    }

    fn show_bodies(&self, painter: &mut Painter) {
        let moment = painter.moment;
        for (enemy, fell) in &self.bodies {
            let Some(dying) = self.model(enemy.kind).cycle(Action::Die) else {
                continue;
            };
            let seconds = seconds_since(*fell, moment);
            let sunk = ((seconds - dying.seconds) / SINKING_SECONDS).clamp(0.0, 1.0);
            let feet = enemy.position
                - Vec3::Y * (sunk * sunk * moment.world.dungeon.kind_of(enemy).height);
            let place =
                standing_at(feet, enemy.yaw.to_radians(), 1.0) * self.kinds[enemy.kind].fitting;
            painter.figure(feet, [(dying.once(seconds), place)], Look::default());
        }
    }
}

fn idle(model: &AnimatedModel, seconds: f64) -> &Posed {
    match (model.cycle(Action::Stand), model.cycle(Action::Move)) {
        (Some(standing), _) => standing.looping(seconds / f64::from(standing.seconds)),
        (None, Some(moving)) => moving.looping(seconds * IDLE_LOOPS_A_SECOND),
        (None, None) => &model.rest,
    }
}
