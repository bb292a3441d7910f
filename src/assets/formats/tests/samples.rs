//! Small files of each format, written by hand.

use std::io::Cursor;

use image::{ImageFormat, Rgba, RgbaImage};
use serde_json::{Value, json};

pub fn shorts(values: &[u16]) -> Vec<u8> {
    values
        .iter()
        .flat_map(|value| value.to_le_bytes())
        .collect()
}

pub fn longs(values: &[u32]) -> Vec<u8> {
    values
        .iter()
        .flat_map(|value| value.to_le_bytes())
        .collect()
}

pub fn floats(values: &[f32]) -> Vec<u8> {
    values
        .iter()
        .flat_map(|value| value.to_le_bytes())
        .collect()
}

pub fn padded(text: &str, length: usize) -> Vec<u8> {
    text.bytes()
        .chain(std::iter::repeat(0))
        .take(length)
        .collect()
}

pub fn encoded(picture: RgbaImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let picture = image::DynamicImage::from(picture);
    picture.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

pub fn png(width: u32, height: u32, rgba: [u8; 4]) -> Vec<u8> {
    encoded(
        RgbaImage::from_pixel(width, height, Rgba(rgba)),
        ImageFormat::Png,
    )
}

/// Of 3x2 pixels. `rows` are run-length coded.
pub fn pcx(bits: u8, planes: u8, plane_bytes: u16, rows: &[u8]) -> Vec<u8> {
    let sixteen_colors: Vec<u8> = (0..16).flat_map(|index| [index * 10, 0, 0]).collect();
    let mut file = [
        &[10, 5, 1, bits][..],
        &shorts(&[0, 0, 2, 1, 72, 72]),
        &sixteen_colors,
    ]
    .concat();
    file.extend([0, planes]);
    file.extend(shorts(&[plane_bytes]));
    file.resize(128, 0);
    file.extend(rows);
    if (bits, planes) == (8, 1) {
        file.push(12);
        file.extend((0..=255).flat_map(|index| [0, index, 0]));
    }
    file
}

/// What comes before a TGA's pixels.
#[derive(Clone, Copy)]
pub struct Tga<'a> {
    pub id: &'a [u8],
    pub image_type: u8,
    /// The first index, the bits in an entry, and the entries.
    pub map: Option<(u16, u8, &'a [u8])>,
    pub size: [u16; 2],
    pub bits: u8,
    pub descriptor: u8,
}

impl Tga<'_> {
    /// Two pixels of plain BGRA.
    pub const PAIR: Self = Self {
        id: &[],
        image_type: 2,
        map: None,
        size: [2, 1],
        bits: 32,
        descriptor: 8,
    };

    pub fn with(self, pixels: &[u8]) -> Vec<u8> {
        let (first, entry_bits, map) = self.map.unwrap_or_default();
        let entries = map.len() as u16 / u16::from(entry_bits.div_ceil(8).max(1));
        let mut file = vec![
            self.id.len() as u8,
            self.map.is_some().into(),
            self.image_type,
        ];
        file.extend(shorts(&[first, entries]));
        file.extend([entry_bits, 0, 0, 0, 0]);
        file.extend(shorts(&self.size));
        file.extend([self.bits, self.descriptor]);
        [&file, self.id, map, pixels].concat()
    }
}

pub fn riff_chunk(name: &str, body: &[u8]) -> Vec<u8> {
    [name.as_bytes(), &longs(&[body.len() as u32]), body].concat()
}

/// At 8000 Hz.
pub fn wav_format(codec: u16, channels: u16, bits: u16, block: u16, extra: &[u8]) -> Vec<u8> {
    let rates = longs(&[8000, 8000 * u32::from(block)]);
    let fields = [
        &shorts(&[codec, channels])[..],
        &rates,
        &shorts(&[block, bits]),
        extra,
    ];
    riff_chunk("fmt ", &fields.concat())
}

pub fn wav_of(chunks: &[Vec<u8>]) -> Vec<u8> {
    riff_chunk("RIFF", &[b"WAVE", &chunks.concat()[..]].concat())
}

/// Mono and 16-bit.
pub fn wav(samples: &[u16]) -> Vec<u8> {
    wav_of(&[
        wav_format(1, 1, 16, 2, &[]),
        riff_chunk("data", &shorts(samples)),
    ])
}

fn crc(bytes: &[u8], width: u32, polynomial: u32) -> u32 {
    let top = 1 << (width - 1);
    let step = |crc: u32, _| {
        if crc & top == 0 {
            crc << 1
        } else {
            crc << 1 ^ polynomial
        }
    };
    let byte = |crc, byte: &u8| (0..8).fold(crc ^ u32::from(*byte) << (width - 8), step);
    bytes.iter().fold(0, byte) & (top << 1).wrapping_sub(1)
}

/// Mono, 16-bit and 8000 Hz: `blocks` of 4096 samples, each of which is `level`.
pub fn flac(level: i16, blocks: u8) -> Vec<u8> {
    let stream = 8000 << 44 | 15 << 36 | (u64::from(blocks) * 4096);
    let mut file = b"fLaC\x80\0\0\x22\x10\0\x10\0\0\0\0\0\0\0".to_vec();
    file.extend(stream.to_be_bytes().into_iter().chain([0; 16]));
    for block in 0..blocks {
        let mut frame = vec![0xff, 0xf8, 0xc4, 0x08, block];
        frame.push(crc(&frame, 8, 0x07) as u8);
        frame.extend([0].into_iter().chain(level.to_be_bytes()));
        frame.extend((crc(&frame, 16, 0x8005) as u16).to_be_bytes());
        file.extend(frame);
    }
    file
}

pub fn pak(files: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let (mut body, mut directory) = (Vec::new(), Vec::new());
    for (name, bytes) in files {
        directory.extend(padded(name, 56));
        directory.extend(longs(&[12 + body.len() as u32, bytes.len() as u32]));
        body.extend(bytes);
    }
    let header = longs(&[12 + body.len() as u32, directory.len() as u32]);
    [b"PACK", &header[..], &body, &directory].concat()
}

/// One triangle on the floor whose front is up, and a second frame in which it is 1 m higher.
pub fn md2(skin: &str) -> Vec<u8> {
    let frame = |name, height| {
        let vertices = [0, 0, 0, 0, 0, 4, 0, 0, 8, 0, 0, 0];
        [
            &floats(&[0.5, 0.5, 0.5, 0.0, 0.0, height])[..],
            &padded(name, 16),
            &vertices,
        ]
        .concat()
    };
    let offsets = [68, 132, 144, 156, 260, 260];
    [
        b"IDP2".to_vec(),
        longs(&[8, 64, 32, 52, 1, 3, 3, 1, 0, 2]),
        longs(&offsets),
        padded(skin, 64),
        shorts(&[0, 0, 64, 0, 0, 16]),
        shorts(&[0, 1, 2, 0, 1, 2]),
        frame("run1", 0.0),
        frame("run2", 1.0),
    ]
    .concat()
}

/// A red `hull` and its child `gun`: each a triangle 2 wide that stands 3 tall along z.
pub fn three_ds() -> Vec<u8> {
    fn chunk(id: u16, parts: &[Vec<u8>]) -> Vec<u8> {
        let body = parts.concat();
        [shorts(&[id]), longs(&[6 + body.len() as u32]), body].concat()
    }
    let text = |text: &str| padded(text, text.len() + 1);
    let color = chunk(0xa020, &[chunk(0x0011, &[vec![255, 0, 0]])]);
    let material = chunk(0xafff, &[chunk(0xa000, &[text("paint")]), color]);
    let object = |name, material| {
        let corners = floats(&[0.0, 0.0, 0.0, 2.0, 0.0, 0.0, 0.0, 0.0, 3.0]);
        let group = chunk(0x4130, &[text(material), shorts(&[1, 0])]);
        let faces = chunk(0x4120, &[shorts(&[1, 0, 1, 2, 7]), group]);
        chunk(
            0x4000,
            &[
                text(name),
                chunk(0x4100, &[chunk(0x4110, &[shorts(&[3]), corners]), faces]),
            ],
        )
    };
    let node = |id, name, parent| {
        let header = chunk(0xb010, &[text(name), shorts(&[0, 0, parent])]);
        chunk(0xb002, &[chunk(0xb030, &[shorts(&[id])]), header])
    };
    let editor = chunk(
        0x3d3d,
        &[object("gun", "other"), object("hull", "paint"), material],
    );
    let keyframer = chunk(0xb000, &[node(5, "hull", 0xffff), node(6, "gun", 5)]);
    chunk(0x4d4d, &[chunk(0x0002, &[longs(&[3])]), editor, keyframer])
}

/// A glTF document under construction, with its buffer.
pub struct Gltf {
    pub json: Value,
    pub buffer: Vec<u8>,
}

impl Gltf {
    /// Mesh 0 is a square of side 1 on the floor, from the origin to +x and -z, and node 0 has it.
    pub fn square() -> Self {
        let mut gltf = Self {
            json: json!({
                "asset": { "version": "2.0" },
                "nodes": [{ "name": "square", "mesh": 0 }],
                "scenes": [{ "nodes": [0] }],
                "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1 }] }],
                "bufferViews": [],
                "accessors": [],
                "animations": [],
            }),
            buffer: Vec::new(),
        };
        let corners = floats(&[0., 0., 0., 1., 0., 0., 1., 0., -1., 0., 0., -1.]);
        gltf.accessor(&corners, 5126, "VEC3", 4);
        gltf.accessor(&shorts(&[0, 1, 2, 0, 2, 3]), 5123, "SCALAR", 6);
        gltf
    }

    fn push(&mut self, list: &str, item: Value) -> usize {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let view =
            json!({ "buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len() });
        self.buffer.extend(bytes);
        self.json["buffers"] = json!([{ "byteLength": self.buffer.len() }]);
        self.push("bufferViews", view)
    }

    pub fn accessor(&mut self, bytes: &[u8], component: u32, shape: &str, count: usize) -> usize {
        let view = self.view(bytes);
        let accessor = json!({ "bufferView": view, "componentType": component, "type": shape, "count": count });
        self.push("accessors", accessor)
    }

    /// Adds a clip of one channel.
    pub fn animate(&mut self, name: &str, node: usize, path: &str, times: &[f32], values: &[f32]) {
        let (shape, width) = match path {
            "weights" => ("SCALAR", 1),
            "rotation" => ("VEC4", 4),
            _ => ("VEC3", 3),
        };
        let input = self.accessor(&floats(times), 5126, "SCALAR", times.len());
        let output = self.accessor(&floats(values), 5126, shape, values.len() / width);
        let clip = json!({
            "name": name,
            "samplers": [{ "input": input, "output": output }],
            "channels": [{ "sampler": 0, "target": { "node": node, "path": path } }],
        });
        self.push("animations", clip);
    }

    pub fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    pub fn glb(&self) -> Vec<u8> {
        let chunk = |kind: &[u8], body: &[u8]| [&longs(&[body.len() as u32]), kind, body].concat();
        let json = self.json.to_string();
        let body = [
            chunk(b"JSON", json.as_bytes()),
            chunk(b"BIN\0", &self.buffer),
        ]
        .concat();
        [b"glTF", &longs(&[2, 12 + body.len() as u32])[..], &body].concat()
    }
}

/// An OBJ object that is a box between two corners.
pub fn obj_box(name: &str, material: &str, min: [f32; 3], max: [f32; 3]) -> String {
    let mut text = format!("o {name}\nusemtl {material}\n");
    for corner in 0..8 {
        let [x, y, z] = [0, 1, 2].map(|axis| [min, max][corner >> axis & 1][axis]);
        text += &format!("v {x} {y} {z}\n");
    }
    text + "f -8 -4 -2 -6\nf -7 -5 -1 -3\nf -8 -7 -3 -4\nf -6 -2 -1 -5\nf -8 -6 -5 -7\nf -4 -3 -1 -2\n"
}
