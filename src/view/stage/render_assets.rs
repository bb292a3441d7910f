//! Turns the packs' textures and surfaces into things that the renderer can draw.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{Affine3A, FloatExt, Vec2, Vec3};

use crate::assets::{self, Assets, Surface};
use crate::render::{
    Blend, Finish, Instance, Library, Light, Mesh, MeshKey, Texture, TextureKey, Vertex, square,
};

/// A texture, with its frames and the way that it is drawn.
#[derive(Clone)]
pub struct Skin {
    frames: Arc<[TextureKey]>,
    fps: f32,
    pub blend: Blend,
    pub self_lit: bool,
}

impl Skin {
    fn still(texture: TextureKey) -> Self {
        Self {
            frames: [texture].into(),
            fps: 0.0,
            blend: Blend::Opaque,
            self_lit: false,
        }
    }

    /// The frame that shows at a time, looping.
    pub fn at(&self, seconds: f64) -> TextureKey {
        self.frames[(seconds * f64::from(self.fps)) as usize % self.frames.len()]
    }

    /// The frame that shows a share of the way through, playing once.
    pub fn through(&self, share: f32) -> TextureKey {
        self.frames[((share * self.frames.len() as f32) as usize).min(self.frames.len() - 1)]
    }
}

/// One layer of paint on a surface. Most have one; a glowing one has a second that is added.
#[derive(Clone)]
pub struct MaterialLayer {
    pub skin: Skin,
    pub tint: Vec3,
    pub opacity: f32,
}

impl MaterialLayer {
    pub fn plain(skin: Skin) -> Self {
        Self {
            skin,
            tint: Vec3::ONE,
            opacity: 1.0,
        }
    }

    /// Glass and gratings let light through, and a lamp does not shade its own light.
    pub fn casts_shadow(&self) -> bool {
        self.skin.blend == Blend::Opaque && !self.skin.self_lit
    }

    pub fn on(&self, mesh: MeshKey, transform: Affine3A, light: Light, seconds: f64) -> Instance {
        let light = if self.skin.self_lit {
            Light::Emitted
        } else {
            light
        };
        Instance {
            transform,
            tint: self.tint,
            blend: self.skin.blend,
            opacity: self.opacity,
            ..Instance::new(mesh, self.skin.at(seconds), light)
        }
    }
}

/// Lets what is behind an instance show through it.
pub fn fade(instance: &mut Instance, opacity: f32) {
    instance.opacity *= opacity;
    if opacity < 1.0 && instance.blend != Blend::Add {
        instance.blend = Blend::Translucent;
    }
}

/// One layer of one surface of a model.
#[derive(Clone)]
pub struct Part {
    pub mesh: MeshKey,
    pub layer: MaterialLayer,
    pub takes_team_color: bool,
}

pub struct RenderAssets {
    pub library: Library,
    /// From -1 to 1.
    pub cube: MeshKey,
    skins: HashMap<String, Skin>,
    white: Skin,
    /// A soft dark spot, from -1 to 1 on the floor.
    blob: Instance,
}

impl RenderAssets {
    pub fn new() -> Self {
        let mut library = Library::default();
        let white = (library.textures).insert(Arc::new(Texture::from_rgba(1, 1, &[255; 4])));
        let flat = Mesh::polygon(square(Vec3::ZERO, Vec3::X, Vec3::NEG_Z).to_vec());
        let spot = library.textures.insert(painted(soft_spot));
        Self {
            blob: Instance {
                blend: Blend::Decal,
                ..Instance::new(library.meshes.insert(flat), spot, Light::Emitted)
            },
            cube: library.meshes.insert(Mesh::cube()),
            skins: HashMap::new(),
            white: Skin::still(white),
            library,
        }
    }

    pub fn skin(&mut self, assets: &mut Assets, name: &str) -> Skin {
        let load = || {
            let (key, look) = (assets.texture(name), assets.texture_look(name));
            let normal_map = look.normal_map.map(|name| assets.texture(&name));
            let mut normal_maps = normal_map
                .iter()
                .flat_map(|&key| &assets[key].frames)
                .cycle();
            let frames = assets[key].frames.iter().map(|frame| {
                let texture = self.library.textures.insert(frame.clone());
                let finish = Finish {
                    normal_map: normal_maps.next().cloned(),
                    gloss: look.gloss,
                    reflection: look.reflection,
                    glow: look.glow,
                    is_soft: true,
                };
                self.library.finishes.insert(texture, finish);
                texture
            });
            Skin {
                frames: frames.collect(),
                fps: look.fps,
                blend: match look.blend {
                    assets::Blend::Opaque => Blend::Opaque,
                    assets::Blend::Masked => Blend::Masked,
                    assets::Blend::Translucent => Blend::Translucent,
                    assets::Blend::Add => Blend::Add,
                },
                self_lit: look.self_lit,
            }
        };
        self.skins
            .entry(name.to_owned())
            .or_insert_with(load)
            .clone()
    }

    pub fn layers(&mut self, assets: &mut Assets, surface: &Surface) -> Vec<MaterialLayer> {
        let mut skin_of = |texture: &Option<String>| match texture {
            Some(name) => self.skin(assets, name),
            None => self.white.clone(),
        };
        let mut base = MaterialLayer {
            skin: skin_of(&surface.texture),
            tint: surface.color.truncate(),
            opacity: surface.color.w,
        };
        if base.opacity < 1.0 && base.skin.blend != Blend::Add {
            base.skin.blend = Blend::Translucent;
        }
        let glow = (surface.emissive_color != Vec3::ZERO).then(|| MaterialLayer {
            skin: Skin {
                blend: Blend::Add,
                self_lit: true,
                ..skin_of(&surface.emissive_texture)
            },
            tint: surface.emissive_color,
            opacity: 1.0,
        });
        [base].into_iter().chain(glow).collect()
    }

    pub fn parts(&mut self, assets: &mut Assets, surfaces: &[Surface]) -> Vec<Part> {
        let mut parts = Vec::new();
        for surface in surfaces {
            let (vertices, triangles) = geometry_of(surface);
            let mesh = self.library.meshes.insert(Mesh::new(vertices, &triangles));
            parts.extend(self.layers(assets, surface).into_iter().map(|layer| Part {
                mesh,
                layer,
                takes_team_color: surface.takes_team_color(),
            }));
        }
        parts
    }

    /// A soft shadow for something that moves too much to be drawn into the lightmaps.
    pub fn blob_shadow(&self, transform: Affine3A, opacity: f32) -> Instance {
        Instance {
            transform,
            opacity,
            ..self.blob
        }
    }
}

/// A double-sided surface gets a second set of triangles for its back.
pub fn geometry_of(surface: &Surface) -> (Vec<Vertex>, Vec<[u32; 3]>) {
    let count = surface.positions.len();
    let vertex = |i: usize, side: f32| {
        Vertex::new(
            surface.positions[i],
            surface.normals[i] * side,
            surface.uvs[i],
        )
    };
    let mut vertices: Vec<_> = (0..count).map(|i| vertex(i, 1.0)).collect();
    let mut triangles = surface.indices.clone();
    if surface.double_sided {
        vertices.extend((0..count).map(|i| vertex(i, -1.0)));
        triangles.extend(
            surface
                .indices
                .iter()
                .map(|&[a, b, c]| [a, c, b].map(|i| i + count as u32)),
        );
    }
    (vertices, triangles)
}

/// A picture given by its texel at each place from (-1, -1) to (1, 1).
pub fn painted(texel: impl Fn(Vec2) -> [u8; 4]) -> Arc<Texture> {
    const SIDE: usize = 64;
    let place = |i: usize| {
        (Vec2::new((i % SIDE) as f32, (i / SIDE) as f32) + 0.5) / SIDE as f32 * 2.0 - 1.0
    };
    let rgba: Vec<_> = (0..SIDE * SIDE).map(place).flat_map(texel).collect();
    Arc::new(Texture::from_rgba(SIDE, SIDE, &rgba))
}

/// Between a circle and a square, to suit both a shell and a hull.
fn soft_spot(at: Vec2) -> [u8; 4] {
    let distance = at.abs().powf(3.0).element_sum().cbrt();
    [
        0,
        0,
        0,
        ((1.0 - distance).smoothstep(0.0, 0.5) * 255.0) as u8,
    ]
}
