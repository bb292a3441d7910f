//! The pieces that destroyed blocks leave behind.

use std::collections::VecDeque;
use std::f32::consts::TAU;

use glam::{Affine3A, Quat, Vec2, Vec3};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::moment::Moment;
use super::particles::direction_within;
use super::render_assets::{MaterialLayer, RenderAssets};
use super::rigid_body::{RigidBody, SETTLING_SECONDS};
use crate::assets::DebrisShape;
use crate::render::{Light, Mesh, MeshKey, Scene, Vertex};
use crate::sim::{Block, World};
use crate::view::sphere::Sphere;

/// Past this many, the oldest pieces are removed.
const MAX_PIECES: usize = 160;
const MESH_VARIANTS: usize = 4;
/// Resting pieces take turns to be lit again, this many in a frame.
const RELIT_PER_FRAME: usize = 4;

/// Pieces are duller than the block was, so that they do not draw the eye from what is still in play.
const DUSTY_SHARE: f32 = 0.7;

struct Piece {
    body: RigidBody,
    half_size: Vec3,
    mesh: MeshKey,
    layer: MaterialLayer,
    light: Option<[Vec3; 6]>,
    /// When its block broke.
    round: u32,
    tick: u64,
}

pub struct Debris {
    pieces: VecDeque<Piece>,
    meshes: [MeshKey; MESH_VARIANTS],
    next_relit: usize,
    random: Xoshiro256PlusPlus,
}

impl Debris {
    pub fn new(render_assets: &mut RenderAssets) -> Self {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
        let meshes = &mut render_assets.library.meshes;
        Self {
            pieces: VecDeque::new(),
            meshes: std::array::from_fn(|_| meshes.insert(broken_cube(&mut random))),
            next_relit: 0,
            random,
        }
    }

    /// Throws the pieces of a block, which wear its own texture.
    pub fn scatter(
        &mut self,
        world: &World,
        block: &Block,
        layer: &MaterialLayer,
        shape: DebrisShape,
    ) {
        let random = &mut self.random;
        let scale = block.half_size.element_product().cbrt().clamp(0.5, 1.5);
        for _ in 0..shape.count {
            let outward = direction_within(random, Vec3::Y, 110.0);
            let spin = direction_within(random, Vec3::Y, 180.0) * 9.0;
            let lying = Quat::from_rotation_y(random.random_range(0.0..TAU));
            let position = block.centre + outward * block.half_size.min_element() * 0.7;
            let velocity = outward * random.random_range(2.0..6.0) + Vec3::Y * 2.0;
            if self.pieces.len() == MAX_PIECES {
                self.pieces.pop_front();
            }
            self.pieces.push_back(Piece {
                body: RigidBody::new(position, velocity, spin, lying, lying),
                half_size: shape.size * (scale * random.random_range(0.3..0.65)),
                mesh: self.meshes[random.random_range(0..MESH_VARIANTS)],
                layer: layer.clone(),
                light: None,
                round: world.round,
                tick: world.tick,
            });
        }
    }

    /// Keeps only the pieces of blocks that had already broken by this moment of this round.
    pub fn jump_to(&mut self, world: &World) {
        (self.pieces).retain(|piece| piece.round == world.round && piece.tick <= world.tick);
        self.advance(world, SETTLING_SECONDS);
    }

    pub fn advance(&mut self, world: &World, seconds: f32) {
        for piece in &mut self.pieces {
            if !piece.body.is_resting() {
                piece.light = None;
            }
            piece.body.advance(world, seconds);
        }
    }

    pub fn show(&mut self, moment: &Moment, scene: &mut Scene) {
        self.next_relit = (self.next_relit + RELIT_PER_FRAME) % MAX_PIECES;
        for piece in self
            .pieces
            .iter_mut()
            .skip(self.next_relit)
            .take(RELIT_PER_FRAME)
        {
            piece.light = None;
        }
        for Piece {
            body,
            half_size,
            mesh,
            layer,
            light,
            ..
        } in &mut self.pieces
        {
            let centre = body.position + Vec3::Y * (0.7 * half_size.y);
            let light = light.get_or_insert_with(|| {
                moment
                    .lamps
                    .around(Sphere::new(centre + Vec3::Y * 0.3, 0.3))
            });
            let light =
                Light::Around(scene.add_light_colors(light.map(|light| light * DUSTY_SHARE)));
            let place =
                |scale, at| Affine3A::from_scale_rotation_translation(scale, body.rotation, at);
            scene
                .instances
                .push(layer.on(*mesh, place(*half_size, centre), light, moment.seconds));
            if body.is_resting() && layer.casts_shadow() {
                let under = place(*half_size * 1.3 + 0.1, body.position + Vec3::Y * 0.02);
                scene
                    .instances
                    .push(moment.render_assets.blob_shadow(under, 0.55));
            }
        }
    }
}

/// A cube from -1 to 1 with each corner knocked in. It shows one patch of a block's texture, so
/// that its texels are about as large as the block's.
fn broken_cube(random: &mut Xoshiro256PlusPlus) -> Mesh {
    const TEXTURE_SHARE: f32 = 0.4;
    let mut between = |low: f32, high: f32| random.random_range(low..high);
    let corners: [Vec3; 8] =
        std::array::from_fn(|_| Vec3::from([(); 3].map(|()| between(0.45, 1.0))));
    let patch = Vec2::from([(); 2].map(|()| between(0.0, 1.0 - TEXTURE_SHARE)));
    let knock_in = |vertex: &Vertex| {
        let corner = corners[vertex.position.is_negative_bitmask() as usize];
        Vertex::new(
            vertex.position * corner,
            vertex.normal,
            patch + vertex.uv * TEXTURE_SHARE,
        )
    };
    let vertices: Vec<_> = Mesh::cube().vertices().iter().map(knock_in).collect();
    let faces = (0..vertices.len() as u32).step_by(4);
    let triangles: Vec<_> = faces
        .flat_map(|i| [[i, i + 1, i + 2], [i, i + 2, i + 3]])
        .collect();
    Mesh::new(vertices, &triangles)
}
