//! The 3D picture of a world: it watches the world and its events, and describes each frame to the
//! renderer.
//!
//! `room`, `blocks`, `tanks` and `shells` each add their part to the scene. `lamps` and `baking`
//! light them, and `effects`, `particles` and `decals` show what has happened to them.

mod animated_model;
mod baking;
mod blocks;
mod chart;
mod debris;
mod decals;
mod dungeon;
mod effects;
mod gadgets;
mod lamps;
mod marks;
mod moment;
mod particles;
mod pictures;
mod pieces;
mod plates;
mod render_assets;
mod rigid_body;
mod room;
mod shells;
mod sketch;
mod surroundings;
mod tanks;
#[cfg(test)]
mod tests;
mod wreck;

use std::f32::consts::LN_2;

use baking::Baker;
use blocks::Blocks;
use debris::Debris;
use decals::Decals;
use dungeon::Cast;
use effects::Effects;
use gadgets::Gadgets;
use glam::Vec3;
use lamps::Lamps;
use marks::MarkAssets;
pub use marks::{Dot, Marks, Patch, PatchShape};
use moment::Moment;
pub use pictures::{MODEL_BACKDROP, model_picture, overview, room_picture, tank_picture};
use plates::Plates;
use render_assets::RenderAssets;
use rigid_body::SETTLING_SECONDS;
use room::Room;
use shells::Shells;
use sketch::Sketcher;
pub use sketch::{Sketch, SketchedBox};
use surroundings::Surroundings;
use tanks::Tanks;

use crate::assets::Assets;
use crate::render::{Camera, Fog, Frame, Renderer, Scene, Seam, Sky};
use crate::sim::{Event, Reaction, World};
use crate::view::sphere::Sphere;

/// About a millisecond's work, which is all that a frame may spend on catching up with shadows.
const TILES_BAKED_A_FRAME: usize = 48;

/// With more changes than this, finding what they affect costs more than lighting everything.
const MAX_TRACKED_CHANGES: usize = 100;

/// What surrounds a room that is seen from outside.
const OUTSIDE_COLOR: u32 = 0x0d_0f18;

const TICKS_BETWEEN_FLAMES: u64 = 8;

pub struct Stage {
    /// Off for players whom flashing light harms.
    pub flashes: bool,
    /// What is beyond it is left to another camera.
    pub seam: Option<Seam>,
    render_assets: RenderAssets,
    lamps: Lamps,
    baker: Baker,
    room: Room,
    surroundings: Surroundings,
    mark_assets: MarkAssets,
    blocks: Blocks,
    gadgets: Gadgets,
    tanks: Tanks,
    plates: Plates,
    shells: Shells,
    cast: Option<Cast>,
    effects: Effects,
    decals: Decals,
    debris: Debris,
    sketcher: Sketcher,
    scene: Scene,
    fog: Option<Fog>,
    room_bounds: (Vec3, Vec3),
    has_shadows: bool,
    eye: Vec3,
    seconds: f64,
    last_drawn_seconds: f64,
}

impl Stage {
    /// Loads all that the world can show, and bakes its light. Needed again for a new level or pack.
    pub fn new(assets: &mut Assets, world: &World) -> Self {
        let scenery = assets.scenery(&world.level);
        let (mut render_assets, mut baker) = (RenderAssets::new(), Baker::default());
        let mut stage = Self {
            flashes: true,
            seam: None,
            lamps: Lamps::new(&scenery, world.level.bounds()),
            room: Room::new(
                assets,
                &scenery,
                world.level.size,
                &mut render_assets,
                &mut baker,
            ),
            surroundings: Surroundings::new(assets, &scenery, &world.level, &mut render_assets),
            mark_assets: MarkAssets::new(&mut render_assets),
            blocks: Blocks::new(assets, world, &mut render_assets),
            gadgets: Gadgets::new(assets, world, &mut render_assets),
            tanks: Tanks::new(assets, world, &mut render_assets),
            plates: Plates::new(assets, &mut render_assets),
            shells: Shells::new(assets, world, &mut render_assets),
            cast: Cast::new(assets, world, &scenery, &mut render_assets),
            effects: Effects::new(assets, &mut render_assets),
            decals: Decals::default(),
            debris: Debris::new(&mut render_assets),
            sketcher: Sketcher::default(),
            render_assets,
            baker,
            scene: Scene {
                background: OUTSIDE_COLOR,
                sky: scenery.sky.as_ref().map(|sky| Sky {
                    top: sky.top,
                    horizon: sky.horizon,
                }),
                ..Scene::default()
            },
            fog: scenery.fog.as_ref().map(|fog| Fog {
                color: fog.color,
                density: LN_2 / fog.metres,
            }),
            room_bounds: world.level.bounds(),
            has_shadows: false,
            eye: Vec3::ZERO,
            seconds: 0.0,
            last_drawn_seconds: 0.0,
        };
        stage.scene.mirror = stage.room.mirror(&stage.render_assets.library);
        stage.jump_to(world);
        stage
    }

    /// Shows another time of the same match. Decals stay, and particles go.
    pub fn jump_to(&mut self, world: &World) {
        self.effects.stop_all();
        self.plates.jump_to(world);
        self.debris.jump_to(world);
        self.tanks.advance_wrecks(world, SETTLING_SECONDS);
        self.follow_shadows(world, true);
        (self.baker).bake(
            &mut self.render_assets.library,
            &self.lamps,
            world,
            usize::MAX,
        );
    }

    pub fn clear_decals(&mut self) {
        self.decals.clear(&mut self.render_assets);
    }

    /// For an editor, which looks from too far off for fog, and along the floor past the kerbs.
    pub fn set_sketch(&mut self, assets: &mut Assets, sketch: Sketch) {
        (self.fog, self.room.has_kerbs) = (None, false);
        (self.sketcher).set(assets, sketch, &mut self.room, &mut self.render_assets);
    }

    /// To be called after every tick.
    pub fn observe(&mut self, world: &World, events: &[Event]) {
        for event in events {
            self.react(world, event);
        }
        if let Some(cast) = &mut self.cast {
            cast.observe(world, events, &mut self.effects);
        }
        self.tanks.emit(world, &mut self.effects);
        self.shells.emit_trails(world, &mut self.effects);
        if world.tick.is_multiple_of(TICKS_BETWEEN_FLAMES) {
            for place in world.flames() {
                self.effects.start("burning", place, Vec3::Y);
            }
        }
        self.launch_effects(world);
    }

    /// Plays an effect of the packs' by its name.
    pub fn play(&mut self, world: &World, effect: &str, position: Vec3, normal: Vec3) {
        self.effects.start(effect, position, normal);
        self.launch_effects(world);
    }

    fn launch_effects(&mut self, world: &World) {
        self.effects.launch(world, &self.lamps, self.eye, |stamp| {
            (self.decals).add(
                stamp,
                world,
                &self.room,
                &self.lamps,
                &mut self.render_assets,
            );
        });
    }

    fn react(&mut self, world: &World, event: &Event) {
        let effects = &mut self.effects;
        match *event {
            Event::RoundStarted { .. } => {
                self.clear_decals();
                self.jump_to(world);
            }
            Event::Fired {
                tank,
                position,
                direction,
                ..
            } => {
                self.tanks.recoil(tank);
                effects.start("muzzle", position, direction);
            }
            Event::LimpetFired {
                position,
                direction,
            } => effects.start("muzzle", position, direction),
            Event::Bounced { hit, .. } | Event::Impact { hit, .. } => effects.start_impact(&hit),
            Event::Forked { position } => effects.start("gun_muzzle", position, Vec3::Y),
            Event::Exploded {
                position,
                weapon,
                surface,
            } => {
                let normal = surface.map_or(Vec3::Y, |hit| hit.normal);
                match (self.cast.as_ref()).and_then(|cast| cast.shots.blast_at(world, position)) {
                    Some(effect) => effects.start(effect, position, normal),
                    None => self.shells.explode(weapon, position, normal, effects),
                }
            }
            Event::ArcJumped { from, to } => {
                effects.lightning(from, to);
                effects.start("arc_spark", to, Vec3::Y);
            }
            Event::Dungeon(event) => dungeon::react(world, event, effects),
            Event::Reacted {
                reaction,
                position,
                normal,
            } => {
                effects.start(reaction.name(), position, normal);
                if let Reaction::PlateHeld { tank } = reaction {
                    self.plates.flash(tank);
                }
            }
            Event::BlockBuilt { position } => effects.start("build", position, Vec3::Y),
            Event::BlockLanded { position, .. } => effects.start("block_land", position, Vec3::Y),
            Event::BlockDestroyed { block, .. } => {
                if let Some(shape) = effects.start_breaking(block.material, block.centre) {
                    self.debris
                        .scatter(world, &block, self.blocks.layer_of(world, &block), shape);
                }
            }
            Event::Damaged { tank, absorbed, .. } if absorbed > 0.0 => {
                effects.start("shield_hit", world.tanks[tank].centre(), Vec3::Y);
            }
            Event::TankDestroyed { position, .. } => {
                effects.start("tank_explosion", position, Vec3::Y)
            }
            Event::ItemUsed { tank, .. } => {
                effects.start("pickup", world.tanks[tank].pivot(), Vec3::Y)
            }
            _ => {}
        }
    }

    /// Lets time pass for all that is only seen. In slow motion, less of it should.
    pub fn advance(&mut self, seconds: f32) {
        self.seconds += f64::from(seconds);
        self.tanks.advance(seconds);
        self.effects.advance(seconds, self.room_bounds);
    }

    /// How far blasts have thrown the camera, in metres.
    pub fn shake(&self) -> Vec3 {
        self.effects.shake(self.seconds)
    }

    pub fn draw(
        &mut self,
        world: &World,
        tick_fraction: f32,
        camera: &Camera,
        marks: &Marks,
        renderer: &mut Renderer,
        frame: &mut Frame,
    ) {
        self.has_shadows = renderer.quality.features.shadows;
        self.compose(world, tick_fraction, camera, marks);
        self.scene.seam = self.seam;
        // Fog lies low, so a camera that looks down sees through less of it.
        self.scene.fog = self.fog.map(|fog| Fog {
            density: fog.density * camera.pitch.cos().powi(3),
            ..fog
        });
        renderer.draw(&self.scene, &self.render_assets.library, camera, frame);
    }

    /// The world as of its last tick, with no aiming marks.
    pub fn draw_still(
        &mut self,
        world: &World,
        camera: &Camera,
        renderer: &mut Renderer,
        frame: &mut Frame,
    ) {
        self.draw(world, 1.0, camera, &Marks::default(), renderer, frame);
    }

    fn compose(&mut self, world: &World, tick_fraction: f32, camera: &Camera, marks: &Marks) {
        if self.baker.is_done() {
            self.follow_shadows(world, false);
        } else {
            (self.baker).bake(
                &mut self.render_assets.library,
                &self.lamps,
                world,
                TILES_BAKED_A_FRAME,
            );
        }
        self.eye = camera.position;
        let moment = Moment {
            world,
            tick_fraction,
            camera,
            lamps: &self.lamps,
            render_assets: &self.render_assets,
            has_shadows: self.has_shadows,
            seconds: self.seconds,
            elapsed: (self.seconds - std::mem::replace(&mut self.last_drawn_seconds, self.seconds))
                as f32,
        };
        let (render_assets, lamps, scene) = (&self.render_assets, &self.lamps, &mut self.scene);
        scene.clear();
        self.tanks.advance_wrecks(world, moment.elapsed);
        self.plates.advance(world, moment.elapsed);
        self.debris.advance(world, moment.elapsed);
        self.room.show(&moment, scene);
        self.surroundings.show(&moment, scene);
        self.decals.show(&moment, &self.room, scene);
        self.blocks.show(&moment, marks, scene);
        self.gadgets.show(&moment, scene);
        self.tanks.show(&moment, scene);
        self.plates.show(&moment, scene);
        self.debris.show(&moment, scene);
        if let Some(cast) = &self.cast {
            cast.show(&moment, self.flashes, render_assets, lamps, scene);
        }
        self.effects.show(camera, self.flashes, scene);
        self.shells.show(&moment, scene);
        self.sketcher.show(&moment, scene);
        self.mark_assets.show(marks, scene);
    }

    /// Draws the shadow maps again if a block or a tank has changed, and marks what they fall on.
    fn follow_shadows(&mut self, world: &World, always: bool) {
        let mut changes: Vec<Sphere> = Vec::new();
        self.blocks.follow(world, &mut changes);
        self.tanks.follow(world, &mut changes);
        self.room.follow(world, &self.render_assets, &mut changes);
        if changes.is_empty() && !always {
            return;
        }
        if changes.len() > MAX_TRACKED_CHANGES {
            changes = vec![Sphere::new(Vec3::ZERO, 2.0 * world.level.size.length())];
        }
        let casters = self
            .room
            .casters()
            .chain(self.blocks.casters(&self.render_assets))
            .chain(self.tanks.casters());
        (self.lamps).redraw_shadows(
            &self.render_assets.library,
            &casters.collect::<Vec<_>>(),
            &changes,
        );
        let is_affected = self.lamps.affected_by(&changes);
        self.blocks
            .relight(&self.render_assets, &self.lamps, &is_affected);
        self.baker.mark(&is_affected);
    }
}
