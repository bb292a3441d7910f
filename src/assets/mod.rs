//! Everything between files and the game.
//!
//! [`Assets`] holds a stack of packs and answers requests by name. Small tables are read when the
//! stack changes; textures, sounds and models are decoded when first asked for, and then kept once
//! each. Asking never fails: what is missing or broken leaves a notice and gets a stand-in.
//!
//! ```text
//! pack/ (folder, zip, PAK, embedded) -> stack -> formats/ -> managers/ (textures, sounds, models)
//!                                             -> tree/    -> tables, rules, room/, dungeon/
//! ```

mod absent_packs;
mod campaign;
mod check;
mod code;
mod cursor;
mod draft;
mod dungeon;
mod effects;
mod export;
mod formats;
mod inspection;
mod kind;
mod library;
mod limits;
mod managers;
mod manifest;
mod materials;
mod model;
mod music;
pub mod name;
mod pack;
mod picture;
mod problem;
mod room;
mod rules;
mod signature;
mod sound;
mod stack;
mod starter;
mod store;
mod tables;
mod tank;
#[cfg(test)]
mod tests;
mod text;
mod texture;
mod tree;
mod weapon_look;

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Result, bail};
pub use campaign::{Campaign, Reward, Rival};
pub use check::Report;
pub use code::Code;
pub use draft::DRAFT;
pub use dungeon::Sign;
pub use effects::{DebrisShape, Effect, Flash, ParticleBlend, Particles};
pub use export::export_zip;
pub use inspection::Inspection;
pub use kind::Kind;
pub use library::{PackInfo, discover_packs};
pub use limits::TEXT_BYTES;
pub use materials::{Material, Materials};
pub use model::{Action, Clip, Model, Motion, Pose, Surface, bounds_of};
pub use music::{Layer, Note, Piece};
use pack::Pack;
pub use picture::{Blend, Picture};
pub use problem::Problem;
pub use room::{Light, Prop, Scenery, description};
pub use sound::{Sound, SoundTuning};
use stack::Stack;
pub use starter::write_pack;
use store::Store;
use tables::Tables;
pub use tank::{BarrelSource, TankParts, TankRig};
pub use text::{decode as decode_text, guess_encoding, printable};
pub use texture::Texture;
pub use weapon_look::{WeaponLook, WeaponLooks, WeaponSounds};

use crate::sim::{Level, Rules};

#[derive(Default)]
pub struct Assets {
    stack: Stack,
    tables: Tables,
    textures: Store<Texture>,
    sounds: Store<Sound>,
    models: Store<Model>,
    /// At least as much as `textures` takes up.
    texture_bytes: u64,
    last_rules: Option<Arc<Rules>>,
    recent_rooms: room::Recent,
    /// Of the room that was built last, until a pack or the draft changes.
    last_scenery: Option<(Arc<Level>, Arc<Scenery>)>,
    next_refresh: Option<Instant>,
}

impl Assets {
    /// The base pack with these over it, the last on top. Each is a path, or the name of a bundled
    /// or installed pack. Fails only if one cannot be opened at all.
    pub fn load(packs: &[impl AsRef<Path>]) -> Result<Self> {
        let mut assets = Self::default();
        assets.swap(packs)?;
        Ok(assets)
    }

    /// The base pack alone.
    pub fn base() -> Self {
        Self::over_base(Vec::new())
    }

    fn over_base(packs: Vec<Pack>) -> Self {
        let mut assets = Self::default();
        assets.restack(packs);
        assets
    }

    /// Problems met since the last call, each only once.
    pub fn take_notices(&mut self) -> Vec<Problem> {
        self.stack.notices.take()
    }

    /// A file that is too broken to use is passed over, so what fails is another that needed it.
    /// This puts the broken one first in such a failure's message.
    pub fn blame_broken_file(&self, error: anyhow::Error) -> anyhow::Error {
        let failed = error.downcast_ref::<Problem>().map(|own| &own.place);
        let broken = self.stack.notices.waiting().iter().find(|problem| {
            problem.is_error && !failed.is_some_and(|place| place.is_same_file(&problem.place))
        });
        match broken {
            Some(problem) => error.context(format!("{problem}; perhaps because of that")),
            None => error,
        }
    }

    /// For commands with no window: prints the notices to standard error, and fails if a file was
    /// too broken to use.
    pub fn report_notices(&mut self) -> Result<()> {
        let (mut errors, warnings): (Vec<_>, _) =
            (self.take_notices().into_iter()).partition(|problem| problem.is_error);
        let last = errors.pop();
        for problem in warnings.iter().chain(&errors) {
            let severity = if problem.is_error { "" } else { "warning: " };
            let _ = writeln!(io::stderr(), "bankshot: {severity}{problem}");
        }
        match last {
            Some(problem) => bail!(problem),
            None => Ok(()),
        }
    }
}
