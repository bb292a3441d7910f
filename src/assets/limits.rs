//! How much a pack may ask for. Each limit is far above real use, and is checked before the memory
//! that it guards is allocated. docs/pack-reference.md and docs/formats.md list them.

use anyhow::{Result, ensure};

pub struct Limit {
    pub max: u64,
    unit: &'static str,
}

impl Limit {
    const fn new(max: u64, unit: &'static str) -> Self {
        Self { max, unit }
    }

    pub fn check(&self, amount: impl TryInto<u64>) -> Result<()> {
        let Self { max, unit } = self;
        let amount = amount.try_into().unwrap_or(u64::MAX);
        ensure!(
            amount <= *max,
            "too big: {amount} {unit}, and the limit is {max}"
        );
        Ok(())
    }
}

pub const ENTRIES: Limit = Limit::new(20_000, "files and folders");
pub const FOLDER_DEPTH: Limit = Limit::new(32, "folders inside each other");
pub const PACK_BYTES: Limit = Limit::new(2 << 30, "bytes when unpacked");
pub const FILE_BYTES: Limit = Limit::new(256 << 20, "bytes");
pub const TEXT_BYTES: Limit = Limit::new(4 << 20, "bytes of text");
pub const KEYS: Limit = Limit::new(10_000, "keys in one table");

pub const PICTURE_SIDE: Limit = Limit::new(16_384, "pixels on a side");
pub const PIXELS: Limit = Limit::new(8192 * 8192, "pixels");
pub const TEXTURE_MEMORY: Limit = Limit::new(2048, "MiB of textures in use at once");

pub const SECONDS: Limit = Limit::new(600, "seconds");
pub const SAMPLES: Limit = Limit::new(64 << 20, "samples");
pub const CHANNELS: Limit = Limit::new(32, "channels");
pub const SAMPLE_RATE: Limit = Limit::new(768_000, "samples a second");

pub const TRIANGLES: Limit = Limit::new(2_000_000, "triangles");
pub const VERTICES: Limit = Limit::new(6_000_000, "vertices");
pub const FACE_CORNERS: Limit = Limit::new(10_000, "corners in one face");
pub const NODES: Limit = Limit::new(65_536, "nodes");
pub const NODE_DEPTH: Limit = Limit::new(256, "nodes inside each other");
pub const FRAMES: Limit = Limit::new(4096, "frames");
pub const ROOM_PARTS: Limit = Limit::new(20_000, "boxes and meshes");
pub const LIGHTS: Limit = Limit::new(1024, "lights");

pub const CODE_FILE_BYTES: Limit = Limit::new(32 << 20, "bytes");
pub const CODE_BLOCKS: Limit = Limit::new(10_000, "blocks");
pub const CODE_WALLS: Limit = Limit::new(1000, "walls and doors");
pub const CODE_SHOTS: Limit = Limit::new(100, "shots in the solution");
pub const CODE_WORDS: Limit = Limit::new(1000, "characters of title and lesson");
