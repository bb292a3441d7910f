//! The dungeon's enemies as figures: which clip each is playing, and the bodies of those that fell.

use std::collections::HashMap;

use glam::{Affine3A, Quat, Vec3};

use crate::assets::{Action, Assets};
use crate::render::{Light, Scene};
use crate::sim::dungeon::{DungeonEvent, Enemy};
use crate::sim::{Event, TICK_SECONDS, World};
use crate::view::stage::Moment;
use crate::view::stage::animated_model::{self, AnimatedModel, Posed};
use crate::view::stage::lamps::{Lamps, Sphere};
use crate::view::stage::render_assets::RenderAssets;

/// The length of a walking loop, in the walker's radii.
const STRIDE_RADII: f32 = 3.5;
/// For one that never moves, and has only a clip for moving.
const IDLE_LOOPS_A_SECOND: f64 = 0.8;
const FLINCH_TICKS: u64 = 4;
/// Below this many metres a second, it is only being jostled.
const MIN_WALKING_SPEED: f32 = 0.3;
/// After its clip has ended, a body takes this long to sink out of sight.
const SINKING_SECONDS: f32 = 0.8;

pub struct Enemies {
    models: Vec<AnimatedModel>,
    /// For each kind, the number of its model and the transform that fits it.
    kinds: Vec<(usize, Affine3A)>,
    pub colors: Vec<Vec3>,
    /// As of the last tick, by id, with the tick at which each last began an attack. Only those
    /// with a clip for attacking or dying are followed.
    followed: HashMap<u32, (Enemy, Option<u64>)>,
    /// Each with the tick at which it fell.
    bodies: Vec<(Enemy, u64)>,
}

/// Draws a figure in the dungeon. `flash` is added to the light on it.
pub fn show_figure(
    posed: &Posed,
    transform: Affine3A,
    flash: f32,
    moment: &Moment,
    lamps: &Lamps,
    scene: &mut Scene,
) {
    /// So that they read even in a dark corner.
    const MIN_LIGHT: Vec3 = Vec3::splat(0.85);
    let body = Sphere::new(Vec3::from(transform.translation) + Vec3::Y, 1.0);
    let (lights, first) = (lamps.around(body), scene.instances.len());
    let light = scene.add_light_colors(lights.map(|light| light.max(MIN_LIGHT) + flash));
    animated_model::show(posed, transform, Light::Around(light), moment, scene);
    scene
        .shadows
        .push(lamps.shadow(first..scene.instances.len(), body));
}

pub fn standing_at(feet: Vec3, yaw_radians: f32, scale: f32) -> Affine3A {
    let turn = Quat::from_rotation_y(yaw_radians);
    Affine3A::from_scale_rotation_translation(Vec3::splat(scale), turn, feet)
}

fn seconds_since(tick: u64, moment: &Moment) -> f32 {
    (moment.world.tick.wrapping_sub(tick) as f32 + moment.tick_fraction) * TICK_SECONDS
}

impl Enemies {
    pub fn new(assets: &mut Assets, world: &World, render_assets: &mut RenderAssets) -> Self {
        let (mut models, mut kinds, mut numbers) = (Vec::new(), Vec::new(), HashMap::new());
        for kind in &world.dungeon.rules.enemies {
            let model = *numbers.entry(&kind.model).or_insert_with(|| {
                models.push(AnimatedModel::new(assets, render_assets, &kind.model));
                models.len() - 1
            });
            let size = Vec3::new(2.0 * kind.radius, kind.height, 2.0 * kind.radius);
            kinds.push((model, models[model].fitting(kind.scale, size)));
        }
        Self {
            models,
            kinds,
            colors: (assets.enemy_colors(&world.dungeon.rules).into_iter())
                .map(|color| color.unwrap_or(super::HOSTILE_COLOR))
                .collect(),
            followed: HashMap::new(),
            bodies: Vec::new(),
        }
    }

    fn model(&self, kind: usize) -> &AnimatedModel {
        &self.models[self.kinds[kind].0]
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
                let takes_aim = enemy.warning() > 0.0 && before.warning() == 0.0;
                let bites = enemy.bite_ticks > before.bite_ticks;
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

    fn idle(&self, kind: usize, seconds: f64) -> &Posed {
        let model = self.model(kind);
        match (model.cycle(Action::Stand), model.cycle(Action::Move)) {
            (Some(standing), _) => standing.looping(seconds / f64::from(standing.seconds)),
            (None, Some(moving)) => moving.looping(seconds * IDLE_LOOPS_A_SECOND),
            (None, None) => &model.rest,
        }
    }

    fn pose(&self, enemy: &Enemy, moment: &Moment) -> &Posed {
        let (model, kind) = (self.model(enemy.kind), moment.world.dungeon.kind_of(enemy));
        if let Some(attacking) = model.cycle(Action::Attack)
            && let Some(&(_, Some(began))) = self.followed.get(&enemy.id)
            && seconds_since(began, moment) < attacking.seconds
        {
            return attacking.once(seconds_since(began, moment));
        }
        // So that a crowd is not in step.
        let head_start = 0.37 * (enemy.id % 100) as f32;
        let stands = model.cycle(Action::Stand).is_some();
        match model.cycle(Action::Move).filter(|_| kind.speed > 0.0) {
            Some(moving) if !stands || enemy.velocity().length() > MIN_WALKING_SPEED => moving
                .looping((enemy.walked_metres / (STRIDE_RADII * kind.radius) + head_start).into()),
            _ if stands => self.idle(enemy.kind, moment.seconds + f64::from(head_start)),
            _ => self.idle(enemy.kind, moment.seconds),
        }
    }

    pub fn show(
        &self,
        enemy: &Enemy,
        flashes: bool,
        moment: &Moment,
        lamps: &Lamps,
        scene: &mut Scene,
    ) {
        let is_flinching = (enemy.last_hurt_tick)
            .is_some_and(|tick| moment.world.tick.wrapping_sub(tick) < FLINCH_TICKS);
        let flash = if is_flinching && flashes { 0.7 } else { 0.0 };
        let place = standing_at(
            enemy.position_at(moment.tick_fraction),
            enemy.yaw.to_radians(),
            1.0,
        );
        let transform = place * self.kinds[enemy.kind].1;
        let first = scene.instances.len();
        show_figure(
            self.pose(enemy, moment),
            transform,
            flash,
            moment,
            lamps,
            scene,
        );
        let color = crate::ui::color::from_shares(self.colors[enemy.kind]);
        for instance in &mut scene.instances[first..] {
            instance.outline = Some(crate::render::Outline {
                style: crate::render::OutlineStyle::Contour,
                color,
            });
        }
    }

    /// A small copy of a kind, which turns slowly.
    pub fn show_likeness(
        &self,
        kind: usize,
        feet: Vec3,
        moment: &Moment,
        lamps: &Lamps,
        scene: &mut Scene,
    ) {
        let yaw = (moment.seconds % std::f64::consts::TAU) as f32;
        let scale = 0.75 / moment.world.dungeon.rules.enemies[kind].scale;
        let transform = standing_at(feet, yaw, scale) * self.kinds[kind].1;
        show_figure(
            self.idle(kind, moment.seconds),
            transform,
            0.2,
            moment,
            lamps,
            scene,
        );
    }

    pub fn show_bodies(&self, moment: &Moment, lamps: &Lamps, scene: &mut Scene) {
        for (enemy, fell) in &self.bodies {
            let Some(dying) = self.model(enemy.kind).cycle(Action::Die) else {
                continue;
            };
            let seconds = seconds_since(*fell, moment);
            let sunk = ((seconds - dying.seconds) / SINKING_SECONDS).clamp(0.0, 1.0);
            let depth = sunk * sunk * moment.world.dungeon.kind_of(enemy).height;
            let place = standing_at(
                enemy.position - Vec3::Y * depth,
                enemy.yaw.to_radians(),
                1.0,
            );
            let transform = place * self.kinds[enemy.kind].1;
            show_figure(dying.once(seconds), transform, 0.0, moment, lamps, scene);
        }
    }
}
