//! Quake 2's MD2: one mesh, one skin, and every vertex again for each frame, packed into bytes.

use std::collections::HashMap;
use std::ops::Range;

use anyhow::{Context, Result, ensure};
use glam::{Vec2, Vec3};

use crate::assets::cursor::Cursor;
use crate::assets::formats::FileResolver;
use crate::assets::limits;
use crate::assets::model::{Clip, FRAMES_A_SECOND, Model, Motion, Node, Surface, Treatment};

const DAMAGED: &str = "this MD2 is cut off or damaged; export it again";
const VERSION: usize = 8;
const SKIN_NAME_BYTES: usize = 64;
const FRAME_NAME_BYTES: usize = 16;
/// A scale, an offset and a name.
const FRAME_HEADER_BYTES: usize = 24 + FRAME_NAME_BYTES;

/// Quake's models face +x with z up; ours face -z with y up.
fn upright(point: Vec3) -> Vec3 {
    Vec3::new(-point.y, point.z, -point.x)
}

pub fn decode(bytes: &[u8], resolver: &mut FileResolver) -> Result<Model> {
    let mut header = Cursor::new(bytes);
    let mut fields = [0; 15];
    for field in &mut fields {
        *field = header.u32()? as usize;
    }
    let [_, version, skin_width, skin_height, frame_bytes, rest @ ..] = fields;
    let [skin_count, vertex_count, uv_count, triangle_count, ..] = rest;
    let [.., frame_count, skins_at, uvs_at, triangles_at, frames_at] = rest;
    ensure!(
        version == VERSION,
        "this is MD2 version {version}, and only {VERSION} is read"
    );
    limits::TRIANGLES.check(triangle_count)?;
    limits::FRAMES.check(frame_count)?;
    ensure!(
        frame_count > 0 && frame_bytes.saturating_sub(FRAME_HEADER_BYTES) / 4 >= vertex_count,
        DAMAGED
    );
    let records = |offset: usize, count: usize, size: usize| {
        let all = bytes
            .get(offset..)
            .and_then(|rest| rest.get(..count.checked_mul(size)?));
        anyhow::Ok(all.context(DAMAGED)?.chunks(size.max(1)).map(Cursor::new))
    };

    let skin_size = Vec2::new(skin_width as f32, skin_height as f32).max(Vec2::ONE);
    let uv = |mut record: Cursor| {
        let [u, v] = [record.u16()?, record.u16()?].map(|texels| f32::from(texels as i16));
        Ok(Vec2::new(u, v) / skin_size)
    };
    let uvs: Vec<Vec2> = records(uvs_at, uv_count, 4)?
        .map(uv)
        .collect::<Result<_>>()?;

    // The file indexes positions and texture coordinates apart; a surface has one index for both.
    let mut surface = Surface::plain(&resolver.model_name);
    let mut sources = Vec::new();
    let mut numbers = HashMap::new();
    for mut record in records(triangles_at, triangle_count, 12)? {
        let mut three =
            || anyhow::Ok([record.u16()?, record.u16()?, record.u16()?].map(usize::from));
        let (vertices, corners) = (three()?, three()?);
        ensure!(
            vertices.iter().all(|vertex| *vertex < vertex_count),
            DAMAGED
        );
        ensure!(
            uvs.is_empty() || corners.iter().all(|uv| *uv < uvs.len()),
            DAMAGED
        );
        // Quake's fronts run clockwise.
        surface.indices.push([0, 2, 1].map(|corner| {
            *numbers
                .entry((vertices[corner], corners[corner]))
                .or_insert_with(|| {
                    sources.push(vertices[corner]);
                    surface
                        .uvs
                        .push(uvs.get(corners[corner]).copied().unwrap_or_default());
                    sources.len() as u32 - 1
                })
        }));
    }

    limits::VERTICES.check(frame_count * sources.len())?;
    let mut frame_names = Vec::new();
    for mut record in records(frames_at, frame_count, frame_bytes)? {
        let (scale, offset) = (record.vec3()?, record.vec3()?);
        frame_names.push(record.padded_text(FRAME_NAME_BYTES)?);
        let packed = record.rest().as_chunks::<4>().0;
        let position = |source: &usize| {
            let [x, y, z, _normal] = packed[*source].map(f32::from);
            upright(Vec3::new(x, y, z) * scale + offset)
        };
        surface.frames.push(sources.iter().map(position).collect());
    }
    surface.positions = surface.frames[0].clone();
    surface.normals = smooth_normals(&surface, &sources, vertex_count);

    let skins = records(skins_at, skin_count.min(32), SKIN_NAME_BYTES)?;
    let skins = skins.map(|mut record| record.padded_text(SKIN_NAME_BYTES));
    surface.texture = find_skin(skins.collect::<Result<_>>()?, resolver);
    if surface.texture.is_some() {
        surface.color = Vec3::ONE.extend(1.0);
    }
    let node = Node {
        surfaces: vec![surface],
        ..Node::named(&resolver.model_name)
    };
    let mut model = Model::new(vec![node], frame_names);
    if frame_count > 1 {
        model.clips = clips(&model.frame_names);
    }
    Ok(model)
}

/// The file's own normals are indices into a table of Quake's, and many exporters leave them at 0.
fn smooth_normals(surface: &Surface, sources: &[usize], vertex_count: usize) -> Vec<Vec3> {
    let mut sums = vec![Vec3::ZERO; vertex_count];
    for ([a, b, c], corners) in surface.triangles().zip(&surface.indices) {
        for corner in corners {
            sums[sources[*corner as usize]] += (b - a).cross(c - a);
        }
    }
    sources
        .iter()
        .map(|source| sums[*source].normalize_or(Vec3::Y))
        .collect()
}

/// Player models name no skin, and a renamed model's skin is often renamed with it.
fn find_skin(mut names: Vec<String>, resolver: &mut FileResolver) -> Option<String> {
    names.retain(|name| !name.is_empty());
    names.push(resolver.model_name.clone());
    let found = names.iter().find_map(|name| resolver.picture_if_any(name));
    let found = found.or_else(|| resolver.picture(&names[0]))?;
    Some(resolver.keep(&found, Treatment::default()))
}

/// A clip is a run of frames whose names differ only in a number: `run1` to `run6`. Where there are
/// several of a kind the hundreds tell them apart, so `death201` starts the clip `death2`.
fn clips(frame_names: &[String]) -> Vec<Clip> {
    let mut runs: Vec<(&str, Range<usize>)> = Vec::new();
    for (frame, name) in frame_names.iter().enumerate() {
        let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let number = &name[stem.len()..];
        match runs.last_mut() {
            Some((last, run))
                if last.trim_end_matches(|letter: char| letter.is_ascii_digit()) == stem =>
            {
                let counts_on = frame_names[frame - 1].ends_with("00");
                if number.len() == 3 && number.ends_with("01") && !counts_on {
                    runs.push((&name[..name.len() - 2], frame..frame + 1));
                } else {
                    run.end += 1;
                }
            }
            _ => runs.push((stem, frame..frame + 1)),
        }
    }
    let clip = |(name, run): (&str, Range<usize>)| Clip {
        name: name.trim_end_matches(['_', ' ', '.']).to_owned(),
        seconds: run.len() as f32 / FRAMES_A_SECOND,
        motion: Motion::Frames(run),
    };
    runs.into_iter().map(clip).collect()
}
