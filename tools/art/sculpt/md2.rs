//! Writes Quake 2's MD2: one skin, one set of triangles, and the vertices again for each frame.

use glam::{Vec3, vec3};

use super::{Part, Skin, index_of};

const VERSION: i32 = 8;
const HEADER_BYTES: usize = 68;
const SKIN_NAME_BYTES: usize = 64;
const FRAME_NAME_BYTES: usize = 16;

/// Quake's models face +x, with z up.
fn to_quake(at: Vec3) -> Vec3 {
    vec3(-at.z, -at.x, at.y)
}

fn padded(name: &str, length: usize) -> Vec<u8> {
    name.bytes()
        .chain(std::iter::repeat(0))
        .take(length)
        .collect()
}

/// `poses` are the same solids in different places, and each has one of the `names`.
pub fn md2(texture: &str, names: &[String], poses: &[Vec<Part>], skin: &Skin) -> Vec<u8> {
    let poses: Vec<Vec<_>> = poses
        .iter()
        .map(|pose| skin.triangles(pose).into_iter().flatten().collect())
        .collect();
    // Corners are one vertex only if they stay together and face alike, which keeps edges hard.
    let (mut vertices, mut texels, mut triangles) = (Vec::new(), Vec::new(), Vec::new());
    for (triangle, corners) in poses[0].iter().enumerate() {
        let clockwise = [0, 2, 1];
        triangles.extend(clockwise.map(|corner| {
            let path: Vec<Vec3> = poses
                .iter()
                .map(|pose| to_quake(pose[triangle][corner].position))
                .collect();
            index_of(&mut vertices, (path, corners[corner].normal)) as i16
        }));
        triangles.extend(clockwise.map(|corner| {
            let texel = corners[corner].texel.round().to_array();
            index_of(&mut texels, texel.map(|along| along as i16)) as i16
        }));
    }

    let mut frames = Vec::new();
    for (pose, name) in names.iter().enumerate() {
        let positions = || vertices.iter().map(|(path, _)| path[pose]);
        let min = positions().fold(Vec3::MAX, Vec3::min);
        let step = (positions().fold(Vec3::MIN, Vec3::max) - min) / 255.0;
        frames.extend(
            [step, min]
                .iter()
                .flat_map(Vec3::to_array)
                .flat_map(f32::to_le_bytes),
        );
        frames.extend(padded(name, FRAME_NAME_BYTES));
        // The fourth byte would pick one of Quake's normals; the game works out its own.
        let packed = positions().flat_map(|at| ((at - min) / step).round().extend(0.0).to_array());
        frames.extend(packed.map(|steps| steps as u8));
    }

    let frame_bytes = frames.len() / poses.len();
    let sections = [
        padded(&format!("textures/{texture}.png"), SKIN_NAME_BYTES),
        texels
            .iter()
            .flatten()
            .flat_map(|texel| texel.to_le_bytes())
            .collect(),
        triangles
            .iter()
            .flat_map(|index| index.to_le_bytes())
            .collect(),
        frames,
        Vec::new(), // No OpenGL commands.
    ];
    let counts = [
        frame_bytes,
        1,
        vertices.len(),
        texels.len(),
        poses[0].len(),
        0,
        poses.len(),
    ];
    let offsets =
        (0..=sections.len()).map(|section| HEADER_BYTES + sections[..section].concat().len());
    let numbers = counts
        .into_iter()
        .chain(offsets)
        .map(|number| number as i32);
    let header = [VERSION, skin.picture.size.x, skin.picture.size.y]
        .into_iter()
        .chain(numbers);
    b"IDP2"
        .iter()
        .copied()
        .chain(header.flat_map(i32::to_le_bytes))
        .chain(sections.concat())
        .collect()
}
