//! The blocks, each lit at its corners. Changes are found by comparing with the world, not from
//! events, so that a new round or a jump in a replay needs no care of its own.

use glam::{Affine3A, Quat, Vec3};
use slotmap::SecondaryMap;

use super::baking::CONTACT_METRES;
use super::lamps::Lamps;
use super::marks::Marks;
use super::moment::Moment;
use super::render_assets::{MaterialLayer, RenderAssets, fade};
use crate::assets::Assets;
use crate::render::{Caster, Light, Scene};
use crate::sim::{Block, BlockKey, BlockKind, MaterialIndex, World};
use crate::view::sphere::Sphere;

const CUBE_VERTICES: usize = 24;

/// A corner's light is sampled this far out from its face's centre, clear of the shadow's edge.
const CORNER_INSET: f32 = 0.8;

/// The foot of a block's side is darker than its head, which shows where one stands on the next.
const FOOT_SHARE: f32 = 0.72;

/// Of a block that is in the way of the aim.
const FADED_OPACITY: f32 = 0.3;

struct BlockInstance {
    /// As it was when the shadows were last drawn.
    block: Block,
    transform: Affine3A,
    layer: usize,
    lights: [Vec3; CUBE_VERTICES],
    is_stale: bool,
}

pub struct Blocks {
    instances: SecondaryMap<BlockKey, BlockInstance>,
    /// For each kind that the level has, then for each material, in case a weapon brings a new kind.
    layers: Vec<BlockLayer>,
}

struct BlockLayer {
    /// With none, it serves any block of the material.
    texture: Option<String>,
    material: MaterialIndex,
    layer: MaterialLayer,
}

pub fn block_transform(block: &Block, tick_fraction: f32) -> Affine3A {
    let turn = Quat::from_rotation_y(block.yaw.to_radians());
    Affine3A::from_scale_rotation_translation(block.half_size, turn, block.centre_at(tick_fraction))
}

/// The space whose light a block affects.
fn light_bounds(block: &Block) -> Sphere {
    Sphere::new(
        block.centre,
        block.half_size.length() + CONTACT_METRES / 2.0,
    )
}

impl Blocks {
    pub fn new(assets: &mut Assets, world: &World, render_assets: &mut RenderAssets) -> Self {
        let of_material = |material: MaterialIndex| BlockKind {
            texture: format!("block_{}", assets.materials().get(material).name),
            ..BlockKind::plain(material, Vec3::ONE)
        };
        let textured = world
            .blocks
            .kinds()
            .iter()
            .chain(&world.level.blocks.mix)
            .filter(|kind| !kind.texture.is_empty());
        let mut kinds: Vec<_> = textured
            .map(|kind| (Some(kind.texture.clone()), kind.clone()))
            .collect();
        let materials = assets
            .materials()
            .iter()
            .map(|material| material.index)
            .chain([MaterialIndex::STONE]);
        kinds.extend(materials.map(|material| (None, of_material(material))));
        let layers = kinds.into_iter().map(|(texture, kind)| {
            let name = assets.block_texture(&kind);
            BlockLayer {
                texture,
                material: kind.material,
                layer: MaterialLayer::plain(render_assets.skin(assets, &name)),
            }
        });
        Self {
            instances: SecondaryMap::new(),
            layers: layers.collect(),
        }
    }

    fn layer_for(&self, kind: &BlockKind) -> usize {
        let has_texture = |own: &BlockLayer| own.texture.as_ref() == Some(&kind.texture);
        let has_material =
            |own: &BlockLayer| own.texture.is_none() && own.material == kind.material;
        (self.layers.iter().position(has_texture))
            .or_else(|| self.layers.iter().position(has_material))
            .unwrap_or(self.layers.len() - 1)
    }

    pub fn layer_of(&self, world: &World, block: &Block) -> &MaterialLayer {
        &self.layers[self.layer_for(&world.blocks.kinds()[block.kind])].layer
    }

    /// Catches up with the world, and notes each place where a block has come, gone or moved.
    pub fn follow(&mut self, world: &World, changes: &mut Vec<Sphere>) {
        let mut has_new = false;
        for (key, block) in world.blocks.iter() {
            let old = self.instances.get(key).map(|instance| instance.block);
            if old == Some(*block) {
                continue;
            }
            has_new |= old.is_none();
            changes.extend(old.iter().chain([block]).map(light_bounds));
            let instance = BlockInstance {
                block: *block,
                transform: block_transform(block, 1.0),
                layer: self.layer_for(&world.blocks.kinds()[block.kind]),
                lights: [Vec3::ZERO; CUBE_VERTICES],
                is_stale: true,
            };
            self.instances.insert(key, instance);
        }
        // After a jump back in time, a block that was built later may still hold a new one's slot.
        if has_new || self.instances.len() > world.blocks.len() {
            self.instances.retain(|key, instance| {
                let exists = world.blocks.get(key).is_some();
                changes.extend((!exists).then(|| light_bounds(&instance.block)));
                exists
            });
        }
    }

    pub fn casters(&self, render_assets: &RenderAssets) -> impl Iterator<Item = Caster> {
        let solid = self
            .instances
            .values()
            .filter(|instance| self.layers[instance.layer].layer.casts_shadow());
        solid.map(|instance| Caster {
            mesh: render_assets.cube,
            transform: instance.transform,
        })
    }

    pub fn relight(
        &mut self,
        render_assets: &RenderAssets,
        lamps: &Lamps,
        is_affected: impl Fn(&Sphere) -> bool,
    ) {
        let corners = render_assets.library.meshes[render_assets.cube].vertices();
        let mut near = Vec::new();
        for instance in self.instances.values_mut() {
            let bounds = Sphere::new(instance.block.centre, instance.block.half_size.length());
            if !std::mem::take(&mut instance.is_stale) && !is_affected(&bounds) {
                continue;
            }
            near.clear();
            near.extend(lamps.reaching(bounds));
            for (light, corner) in instance.lights.iter_mut().zip(corners) {
                let normal = instance
                    .transform
                    .transform_vector3(corner.normal)
                    .normalize();
                let point = instance
                    .transform
                    .transform_point3(corner.normal.lerp(corner.position, CORNER_INSET));
                let share = if corner.position.y < 0.0 {
                    FOOT_SHARE
                } else {
                    1.0
                };
                *light = lamps.on_surface(&near, point, normal) * share;
            }
        }
    }

    pub fn show(&self, moment: &Moment, marks: &Marks, scene: &mut Scene) {
        let pulse = 0.5 + 0.5 * (moment.seconds * 6.0).sin() as f32;
        let highlight = Vec3::new(0.9, 0.55, 0.1) * (0.5 + 0.6 * pulse);
        for (key, block) in moment.world.blocks.iter() {
            // Shadows may be a few frames behind the world; the block itself never is.
            let instance = self.instances.get(key);
            let transform = match instance {
                Some(instance) if instance.block == *block && block.fall_speed == 0.0 => {
                    instance.transform
                }
                _ => block_transform(block, moment.tick_fraction),
            };
            let layer = instance.map_or_else(
                || self.layer_for(&moment.world.blocks.kinds()[block.kind]),
                |instance| instance.layer,
            );
            let glow = if marks.highlighted.contains(&key) {
                highlight
            } else {
                Vec3::ZERO
            };
            let light = match instance {
                Some(instance) => Light::Vertices(
                    scene.add_light_colors(instance.lights.iter().map(|light| light + glow)),
                ),
                None => moment.light_on(light_bounds(block), scene),
            };
            let layer = &self.layers[layer].layer;
            let mut instance =
                layer.on(moment.render_assets.cube, transform, light, moment.seconds);
            if marks.faded.contains(&key) {
                fade(&mut instance, FADED_OPACITY);
            }
            scene.instances.push(instance);
        }
    }
}
