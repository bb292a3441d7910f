//! glTF's binary data: buffers, views of them, and accessors of any component type.

use std::borrow::Cow;
use std::collections::HashMap;

use anyhow::{Context, Result, bail};
use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use gltf::json::accessor::ComponentType;
use gltf::json::buffer::View;
use gltf::json::validation::{Checked, USize64};
use gltf::json::{Accessor, Index, Root};
use percent_encoding::percent_decode_str;

use super::get;
use crate::assets::formats::FileResolver;
use crate::assets::limits;

const CUT_OFF: &str = "its data is cut off or damaged; export it again";

pub struct Data<'a> {
    root: &'a Root,
    /// A GLB's own buffer.
    blob: &'a [u8],
    /// Read when first needed, since one may hold only animations.
    buffers: HashMap<usize, Cow<'a, [u8]>>,
    /// Many accessors can point at the same few bytes, so what they yield is counted.
    elements_read: usize,
}

/// The bytes of a `data:` URI, if it is one.
pub fn inline_bytes(uri: &str) -> Option<Result<Vec<u8>>> {
    let (_, encoded) = uri.strip_prefix("data:")?.split_once(',')?;
    let decoded = STANDARD_NO_PAD.decode(encoded.trim_end_matches('='));
    Some(decoded.context(CUT_OFF))
}

/// Undoes `%20` and its like.
pub fn unescaped(uri: &str) -> String {
    percent_decode_str(uri).decode_utf8_lossy().into_owned()
}

fn size(value: USize64) -> usize {
    value.0.try_into().unwrap_or(usize::MAX)
}

fn component(bytes: &[u8], kind: ComponentType, is_normalized: bool) -> f32 {
    let mut padded = [0; 4];
    padded[..kind.size()].copy_from_slice(&bytes[..kind.size()]);
    let bits = u32::from_le_bytes(padded);
    let (value, max) = match kind {
        ComponentType::F32 => return f32::from_bits(bits),
        ComponentType::U32 => return bits as f32,
        ComponentType::I8 => (f32::from(bits as i8), f32::from(i8::MAX)),
        ComponentType::U8 => (bits as f32, u8::MAX.into()),
        ComponentType::I16 => ((bits as i16).into(), i16::MAX.into()),
        ComponentType::U16 => (bits as f32, u16::MAX.into()),
    };
    if is_normalized {
        (value / max).max(-1.0)
    } else {
        value
    }
}

/// Where in a view some elements are, and what each is made of.
#[derive(Clone, Copy)]
struct Run {
    view: Index<View>,
    offset: usize,
    count: usize,
    kind: ComponentType,
    components: usize,
    is_normalized: bool,
}

impl<'a> Data<'a> {
    pub fn new(root: &'a Root, blob: &'a [u8]) -> Self {
        Self {
            root,
            blob,
            buffers: HashMap::new(),
            elements_read: 0,
        }
    }

    pub fn view(&mut self, view: Index<View>, resolver: &mut FileResolver) -> Result<&[u8]> {
        let view = get(self.root, view)?;
        if !self.buffers.contains_key(&view.buffer.value()) {
            let bytes = match &get(self.root, view.buffer)?.uri {
                None => Cow::Borrowed(self.blob),
                Some(uri) => match inline_bytes(uri) {
                    Some(bytes) => Cow::Owned(bytes?),
                    None => Cow::Owned(resolver.read(&unescaped(uri))?),
                },
            };
            let held: usize = self.buffers.values().map(|buffer| buffer.len()).sum();
            limits::FILE_BYTES.check(held + bytes.len())?;
            self.buffers.insert(view.buffer.value(), bytes);
        }
        let buffer = &self.buffers[&view.buffer.value()];
        let from_start = buffer.get(view.byte_offset.map_or(0, size)..);
        (from_start.and_then(|rest| rest.get(..size(view.byte_length)))).context(CUT_OFF)
    }

    fn read<const WIDTH: usize>(
        &mut self,
        run: Run,
        resolver: &mut FileResolver,
    ) -> Result<Vec<[f32; WIDTH]>> {
        let element_bytes = run.kind.size() * run.components;
        let stride = get(self.root, run.view)?
            .byte_stride
            .map_or(0, |stride| stride.0);
        let bytes = self
            .view(run.view, resolver)?
            .get(run.offset..)
            .context(CUT_OFF)?;
        let element = |bytes: &[u8]| {
            let parts = bytes.get(..element_bytes)?.chunks(run.kind.size());
            let mut values = parts.map(|part| component(part, run.kind, run.is_normalized));
            Some(std::array::from_fn(|_| values.next().unwrap_or(0.0)))
        };
        let mut elements = bytes.chunks(stride.max(element_bytes));
        let all: Option<Vec<_>> = (0..run.count).map(|_| element(elements.next()?)).collect();
        all.context(CUT_OFF)
    }

    pub fn count_elements(&mut self, count: usize) -> Result<()> {
        /// Indices, positions, normals, texture coordinates, colours, joints and weights.
        const ACCESSORS_A_VERTEX: usize = 7;
        self.elements_read += count;
        limits::VERTICES.check(self.elements_read / ACCESSORS_A_VERTEX)
    }

    /// An accessor's elements, cut or padded with zeros to `WIDTH` components.
    pub fn elements<const WIDTH: usize>(
        &mut self,
        accessor: Index<Accessor>,
        resolver: &mut FileResolver,
    ) -> Result<Vec<[f32; WIDTH]>> {
        let accessor = get(self.root, accessor)?;
        let (Checked::Valid(kind), Checked::Valid(shape)) =
            (accessor.component_type, accessor.type_)
        else {
            bail!(CUT_OFF);
        };
        let count = size(accessor.count);
        limits::VERTICES.check(count)?;
        self.count_elements(count)?;
        let run = |view, offset, count| Run {
            view,
            offset,
            count,
            kind: kind.0,
            components: shape.multiplicity(),
            is_normalized: accessor.normalized,
        };
        let mut elements = match accessor.buffer_view {
            Some(view) => self.read(
                run(view, accessor.byte_offset.map_or(0, size), count),
                resolver,
            )?,
            None => vec![[0.0; WIDTH]; count],
        };
        if let Some(sparse) = &accessor.sparse {
            let Checked::Valid(index_kind) = sparse.indices.component_type else {
                bail!(CUT_OFF);
            };
            let count = size(sparse.count).min(count);
            let places = Run {
                kind: index_kind.0,
                components: 1,
                is_normalized: false,
                ..run(
                    sparse.indices.buffer_view,
                    size(sparse.indices.byte_offset),
                    count,
                )
            };
            let values = run(
                sparse.values.buffer_view,
                size(sparse.values.byte_offset),
                count,
            );
            for ([place], value) in self
                .read(places, resolver)?
                .into_iter()
                .zip(self.read(values, resolver)?)
            {
                *elements.get_mut(place as usize).context(CUT_OFF)? = value;
            }
        }
        Ok(elements)
    }

    /// Every index below the limit on vertices is exact as an `f32`.
    pub fn indices(
        &mut self,
        accessor: Index<Accessor>,
        resolver: &mut FileResolver,
    ) -> Result<Vec<usize>> {
        let elements = self.elements(accessor, resolver)?;
        Ok(elements.into_iter().map(|[index]| index as usize).collect())
    }
}
