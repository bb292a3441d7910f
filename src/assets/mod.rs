//! Everything between files and the game.
//!
//! [`Assets`] holds a stack of packs and answers requests by name. Small tables are read when the
//! stack changes; textures, sounds and models are decoded when first asked for, and then kept once
//! each. Asking never fails: what is missing or broken leaves a notice and gets a stand-in.
//!
//! ```text
//! pack/ (folder, zip, PAK, embedded) -> stack -> formats/ -> store -> texture, sound, model
//!                                             -> tables/  -> materials, effects, rules, room/
//! ```

mod check;
mod dungeon;
mod effects;
mod formats;
mod inspection;
mod library;
mod limits;
mod material_list;
mod materials;
mod model;
pub mod name;
mod pack;
mod problem;
mod room;
mod rules;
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

use std::collections::{BTreeMap, HashMap};
use std::io::{self, Write};
use std::ops::Index;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use glam::Vec3;
use serde::de::DeserializeOwned;

use crate::sim::Rules;
pub use check::Report;
pub use effects::{Effect, Flash, ParticleBlend, Particles};
pub use inspection::Inspection;
pub use library::{PackInfo, discover_packs};
pub use materials::{Material, Materials};
use model::Surroundings;
pub use model::{Model, Surface, bounds_of};
use pack::{File, Kind, Pack};
use problem::Place;
pub use problem::Problem;
pub use room::{Light, Scenery, description};
pub use sound::{Sound, SoundKey, SoundTuning};
use stack::Stack;
pub use starter::write_pack;
use store::{Key, Store};
use tables::Tree;
pub use text::{decode as decode_text, printable};
use texture::TextureSettings;
pub use texture::{Blend, Picture, Texture, TextureKey};

pub type ModelKey = Key<Model>;

#[derive(Default)]
pub struct Assets {
    stack: Stack,
    tables: Tables,
    textures: Store<Texture>,
    sounds: Store<Sound>,
    models: Store<Model>,
    last_rules: Option<Arc<Rules>>,
    recent_rooms: room::Recent,
    next_refresh: Option<Instant>,
}

/// The files at the top of the packs that the view needs at every moment.
#[derive(Default)]
struct Tables {
    materials: Materials,
    materials_tree: Tree,
    textures_tree: Tree,
    /// The least ambient light of every room.
    ambient: Vec3,
    textures: HashMap<String, TextureSettings>,
    sounds: HashMap<String, SoundTuning>,
    effects: HashMap<String, Arc<Effect>>,
}

impl Tables {
    fn load(stack: &mut Stack) -> Self {
        let (materials, materials_tree) = Materials::load(stack);
        let (textures, textures_tree) = by_name(stack, "textures.toml");
        let mut manifests = stack.packs.iter().rev().flat_map(library::Manifest::read);
        Self {
            ambient: manifests
                .find_map(|manifest| manifest.ambient)
                .unwrap_or_default(),
            textures_tree,
            materials,
            materials_tree,
            textures,
            sounds: by_name(stack, "sounds.toml").0,
            effects: by_name(stack, "effects.toml").0,
        }
    }
}

fn by_name<T: DeserializeOwned>(stack: &mut Stack, file: &str) -> (HashMap<String, T>, Tree) {
    let (entries, tree) = stack.merged(file, Tree::read::<BTreeMap<String, T>>);
    let named = |(key, entry): (String, T)| (name::bare(&key), entry);
    (entries.into_iter().flatten().map(named).collect(), tree)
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

    /// Puts other packs over the base pack. Keys stay valid, and give the new packs' data. On an
    /// error nothing has changed.
    pub fn swap(&mut self, packs: &[impl AsRef<Path>]) -> Result<()> {
        let opened = packs.iter().map(|pack| library::open(pack.as_ref()));
        self.restack(opened.collect::<Result<_, _>>()?);
        Ok(())
    }

    fn restack(&mut self, mut packs: Vec<Pack>) {
        packs.insert(0, Pack::base());
        self.stack.replace(packs);
        self.last_rules = None;
        self.reload();
    }

    /// Picks up files that have been saved, and says whether there were any. Cheap enough to call
    /// every frame: it looks only now and then, and more seldom for a pack that is slow to list.
    pub fn refresh(&mut self) -> bool {
        const SHORTEST_WAIT: Duration = Duration::from_millis(200);
        const WAIT_PER_LISTING_TIME: u32 = 100;
        let start = Instant::now();
        if self.next_refresh.is_some_and(|next| start < next) {
            return false;
        }
        let has_changed = self.list_again();
        let wait = SHORTEST_WAIT.max(start.elapsed() * WAIT_PER_LISTING_TIME);
        self.next_refresh = Some(start + wait);
        if has_changed {
            self.stack.announce();
            self.reload();
        }
        has_changed
    }

    fn list_again(&mut self) -> bool {
        let mut has_changed = false;
        for pack in &mut self.stack.packs {
            match pack.refresh() {
                Ok(changed) => has_changed |= changed,
                Err(problem) => self.stack.notices.add(problem),
            }
        }
        has_changed
    }

    /// Reads again all that has been asked for. Models go first, since they bring pictures.
    fn reload(&mut self) {
        self.tables = Tables::load(&mut self.stack);
        for name in self.models.names() {
            self.load_model(&name);
        }
        for name in self.textures.names() {
            self.load_texture(&name);
        }
        for name in self.sounds.names() {
            self.load_sound(&name);
        }
    }

    /// Problems met since the last call, each only once.
    pub fn take_notices(&mut self) -> Vec<Problem> {
        self.stack.notices.take()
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

    pub fn materials(&self) -> &Materials {
        &self.tables.materials
    }

    pub fn effect(&self, name: &str) -> Option<&Arc<Effect>> {
        let effects = &self.tables.effects;
        effects.get(name).or_else(|| effects.get(&name::bare(name)))
    }

    /// Every effect, in the order of their names.
    pub fn effects(&self) -> Vec<(String, Arc<Effect>)> {
        let mut effects: Vec<_> = self.tables.effects.clone().into_iter().collect();
        effects.sort_by(|one, other| one.0.cmp(&other.0));
        effects
    }

    pub fn model(&mut self, name: &str) -> ModelKey {
        let name = name::bare(name);
        self.models.key(&name).unwrap_or_else(|| {
            if !self.stack.has(Kind::Model, &name) {
                self.warn_of_missing(Kind::Model, &name);
            }
            self.load_model(&name)
        })
    }

    fn load_model(&mut self, name: &str) -> ModelKey {
        let old = self.models.key(name).map(|key| self[key].clone());
        let found = self.fetch(Kind::Model, name, old, Self::decode_model);
        (self.models).set(
            name,
            found.unwrap_or_else(|| Arc::new(Model::placeholder())),
        )
    }

    fn decode_model(&mut self, pack: usize, file: &File, bytes: &[u8]) -> Result<Arc<Model>> {
        let mut around = Surroundings::new(&self.stack.packs, pack, file);
        let mut model = formats::decode_model(bytes, &file.extension(), &mut around)?;
        model.pictures = around.pictures;
        self.stack.notices.extend(around.warnings);
        self.models.share((bytes, around.digest), || Ok(model))
    }

    /// Decodes the highest file of a name. If that is broken, `old` stays, or with none the next
    /// one down is tried.
    fn fetch<T>(
        &mut self,
        kind: Kind,
        name: &str,
        old: Option<Arc<T>>,
        decode: impl Fn(&mut Self, usize, &File, &[u8]) -> Result<Arc<T>>,
    ) -> Option<Arc<T>> {
        for (pack, file) in self.stack.candidates(kind, name) {
            let bytes = self.stack.packs[pack].read(&file);
            match bytes.and_then(|bytes| decode(self, pack, &file, &bytes)) {
                Ok(asset) => return Some(asset),
                Err(error) => {
                    let problem = self.stack.packs[pack].place(&file.path).failure(error);
                    self.stack.notices.add(problem);
                    if old.is_some() {
                        break;
                    }
                }
            }
        }
        old.filter(|_| self.stack.has(kind, name))
    }

    fn warn_of_missing(&mut self, kind: Kind, name: &str) {
        let place = Place::nowhere(&format!("{}/{name}", kind.folder()));
        let message = self.missing(kind, name);
        self.stack.notices.add_once(message, || &place);
    }

    /// What to say of a name that no pack has.
    fn missing(&self, kind: Kind, name: &str) -> String {
        let name = name::bare(name);
        let advice = match name::nearest(&name, self.stack.names(kind)) {
            Some(nearest) => format!("did you mean `{nearest}`?"),
            None => format!("put it in {}/", kind.folder()),
        };
        format!("no pack has the {} `{name}`; {advice}", kind.noun())
    }
}

impl Index<TextureKey> for Assets {
    type Output = Arc<Texture>;

    fn index(&self, key: TextureKey) -> &Arc<Texture> {
        &self.textures[key]
    }
}

impl Index<SoundKey> for Assets {
    type Output = Arc<Sound>;

    fn index(&self, key: SoundKey) -> &Arc<Sound> {
        &self.sounds[key]
    }
}

impl Index<ModelKey> for Assets {
    type Output = Arc<Model>;

    fn index(&self, key: ModelKey) -> &Arc<Model> {
        &self.models[key]
    }
}
