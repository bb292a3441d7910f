//! Writes Wavefront OBJ and MTL. A material is named after its texture.

use glam::{Vec2, Vec3, vec2};

use super::{Part, Skin, index_of};

/// Each corner's position and normal.
pub type GroundTriangle = [(Vec3, Vec3); 3];

/// Each corner's position, place on its texture, and normal.
pub type TexturedTriangle = [(Vec3, Vec2, Vec3); 3];

/// Lines of one kind, each kept once and known by its number.
#[derive(Default)]
struct Table(Vec<String>);

impl Table {
    fn number(&mut self, keyword: &str, values: &[f32], scale: f32) -> usize {
        // Adding zero turns -0 into 0.
        let values: String = values
            .iter()
            .map(|value| format!(" {}", (value * scale).round() / scale + 0.0))
            .collect();
        1 + index_of(&mut self.0, format!("{keyword}{values}\n"))
    }
}

#[derive(Default)]
struct Writer {
    positions: Table,
    uvs: Table,
    normals: Table,
    body: String,
}

impl Writer {
    fn triangle(&mut self, corners: TexturedTriangle) {
        self.body += "f";
        for (position, uv, normal) in corners {
            self.body += &format!(
                " {}/{}/{}",
                self.positions.number("v", &position.to_array(), 1e3),
                self.uvs.number("vt", &[uv.x, 1.0 - uv.y], 1e4),
                self.normals.number("vn", &normal.to_array(), 1e2),
            );
        }
        self.body += "\n";
    }

    fn finish(self, name: &str) -> String {
        let tables = [self.positions.0, self.uvs.0, self.normals.0]
            .concat()
            .concat();
        format!("mtllib {name}.mtl\n{tables}{}", self.body)
    }
}

pub fn obj(name: &str, parts: &[Part], skins: &[(String, Skin)]) -> String {
    let mut writer = Writer::default();
    for (index, (part, _)) in parts.iter().enumerate() {
        writer.body += &format!("o {part}\n");
        for (texture, skin) in skins {
            let triangles = skin.triangles(parts).swap_remove(index);
            if !triangles.is_empty() {
                writer.body += &format!("usemtl {texture}\n");
            }
            let size = skin.picture.size.as_vec2();
            for triangle in triangles {
                writer.triangle(
                    triangle.map(|corner| (corner.position, corner.texel / size, corner.normal)),
                );
            }
        }
    }
    writer.finish(name)
}

/// Triangles under each texture, which is laid on from above, or from the front on a cliff.
pub fn obj_of_ground(name: &str, layers: &[(&str, Vec<GroundTriangle>)]) -> String {
    const REPEAT_METRES: f32 = 4.0;
    const CLIFF_REPEAT_METRES: f32 = 8.0;
    let uv = |at: Vec3, normal: Vec3| match normal.y > 0.5 {
        true => vec2(at.x, at.z) / REPEAT_METRES,
        false => vec2(at.dot(Vec3::Y.cross(normal).normalize()), -at.y) / CLIFF_REPEAT_METRES,
    };
    let textured =
        |corners: &GroundTriangle| corners.map(|(at, normal)| (at, uv(at, normal), normal));
    let layers = (layers.iter())
        .map(|(texture, triangles)| (*texture, triangles.iter().map(textured).collect()));
    obj_of_faces(name, layers)
}

/// One object, with the triangles under each texture.
pub fn obj_of_faces<'a>(
    name: &str,
    layers: impl IntoIterator<Item = (&'a str, Vec<TexturedTriangle>)>,
) -> String {
    let mut writer = Writer::default();
    writer.body += &format!("o {name}\n");
    for (texture, triangles) in layers {
        writer.body += &format!("usemtl {texture}\n");
        triangles
            .into_iter()
            .for_each(|triangle| writer.triangle(triangle));
    }
    writer.finish(name)
}

pub fn mtl(textures: &[&str]) -> String {
    textures
        .iter()
        .map(|texture| format!("newmtl {texture}\nKd 1 1 1\nmap_Kd ../textures/{texture}.png\n"))
        .collect()
}
