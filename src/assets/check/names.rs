//! Names that lead nowhere, and things that no name leads to. Either is most often a misspelling,
//! and would silently do nothing.

use std::collections::{BTreeMap, BTreeSet};

use super::Check;
use crate::assets::kind::Kind;
use crate::assets::problem::Place;
use crate::assets::room::THEMES_FILE;
use crate::assets::texture::NORMAL_MAP_ENDING;
use crate::assets::weapon_look::LOOK_KEY;
use crate::assets::{Assets, name};

impl Check {
    pub(super) fn follow_names_in_tables(&mut self) {
        for (path, kind) in [
            ("textures.toml", Kind::Texture),
            ("sounds.toml", Kind::Sound),
        ] {
            let tree = self.own_tree(path);
            for (name, entry) in tree.entries().iter().filter(|(_, entry)| entry.is_table()) {
                if !self.has(kind, name) {
                    self.note(entry.place.warning(self.assets.missing_message(kind, name)));
                }
            }
        }
        let textures = self.own_tree("textures.toml");
        for (key, name, place) in textures.texts() {
            if key == "normal_map" {
                self.expect(Kind::Texture, name, place);
            }
        }
        let effects = self.own_tree("effects.toml");
        for (_, texture, place) in effects
            .texts()
            .into_iter()
            .filter(|(key, ..)| *key == "texture")
        {
            self.expect(Kind::Texture, texture, place);
        }
        let themes = self.own_tree(THEMES_FILE);
        for (key, texture, place) in themes.texts() {
            // A colour may be written as text too.
            if !key.ends_with("color") && key != "ambient" {
                self.expect(Kind::Texture, texture, place);
            }
        }
        let materials = self.own_tree("materials.toml");
        let weapons = self.own_tree("weapons.toml");
        let (_, looks) = weapons.split_entries(LOOK_KEY);
        for (key, name, place) in materials.texts().into_iter().chain(looks.texts()) {
            match key {
                "texture" => self.expect(Kind::Texture, name, place),
                "model" => self.expect(Kind::Model, name, place),
                "impact_sound" | "bounce_sound" | "track_sound" | "fire_sound" | "flight_sound" => {
                    self.expect(Kind::Sound, name, place)
                }
                "impact" | "break" | "dust" | "trail" if self.assets.effect(name).is_none() => {
                    let mut known: Vec<_> = self.assets.tables.effects.keys().collect();
                    known.sort();
                    let advice = name::advice(name, &known);
                    self.note(place.warning(format!("effects.toml has no `{name}`; {advice}")));
                }
                _ => {}
            }
        }
    }

    /// A listed name need not be a texture here: it may be a model's material, or another pack's.
    /// So only one that is a single slip from a texture's name gets a warning.
    pub(super) fn warn_of_misspelt_listings(&mut self, listed: &BTreeMap<String, u8>) {
        let textures = self.assets.stack.names(Kind::Texture);
        let models = self.assets.models.items();
        let surfaces = models.iter().flat_map(|model| model.unplaced_surfaces());
        let paints: BTreeSet<_> = surfaces
            .map(|surface| name::bare(&surface.material_name))
            .collect();
        for listed in listed.keys().filter(|listed| !paints.contains(*listed)) {
            let meant = textures
                .iter()
                .find(|texture| strsim::damerau_levenshtein(listed, texture) == 1);
            if let Some(meant) = meant.filter(|_| !self.has(Kind::Texture, listed)) {
                let message = format!("no texture is named `{listed}`; did you mean `{meant}`?");
                self.note(self.pack().place("materials.txt").warning(message));
            }
        }
    }

    /// An effect is played only if the game, a material or a weapon asks for it.
    pub(super) fn warn_of_unused_effects(&mut self) {
        let mut asked: Vec<_> = Assets::base().tables.effects.into_keys().collect();
        for material in self.assets.materials().iter() {
            let effects = [&material.impact, &material.breaking, &material.dust];
            asked.extend(
                effects
                    .into_iter()
                    .flatten()
                    .map(|effect| name::bare(effect)),
            );
        }
        asked.extend(self.assets.weapon_looks().effects());
        asked.sort();
        let tree = self.own_tree("effects.toml");
        for (effect, entry) in tree.entries().iter().filter(|(_, entry)| entry.is_table()) {
            if !asked.contains(&name::bare(effect)) {
                let advice = match name::nearest(
                    effect,
                    asked.iter().filter(|name| tree.get(name).is_none()),
                ) {
                    Some(nearest) => format!("did you mean `{nearest}`?"),
                    None => "name it in materials.toml or weapons.toml".to_owned(),
                };
                self.note(
                    entry
                        .place
                        .warning(format!("nothing plays `{effect}`; {advice}")),
                );
            }
        }
    }

    /// The game also looks for files that are named after a weapon, a material, an upgrade or a model.
    pub(super) fn count_derived_names_as_used(&mut self) {
        let models = self.used.iter().filter(|(kind, _)| *kind == Kind::Model);
        let turrets = models.filter_map(|(_, body)| self.assets.turret_of(body));
        let mut derived = Vec::from_iter(turrets.map(|turret| (Kind::Model, turret)));
        for material in self.assets.materials().iter() {
            derived.push((Kind::Texture, format!("block_{}", material.name)));
        }
        for (upgrade, _) in self.own_tree("upgrades.toml").entries() {
            derived.push((Kind::Texture, format!("icon_{upgrade}")));
        }
        let rules = self.assets.rules().or_else(|_| Assets::base().rules());
        for weapon in rules.iter().flat_map(|rules| &rules.weapons) {
            let sounds = self.assets.weapon_looks().sounds(weapon);
            for sound in [&sounds.flight]
                .into_iter()
                .chain(&sounds.fire)
                .chain(&sounds.impact)
            {
                derived.push((Kind::Sound, format!("{sound}_{}", weapon.name)));
            }
            derived.push((Kind::Texture, format!("icon_{}", weapon.name)));
        }
        self.used.extend(derived);
    }

    /// A file that neither replaces anything nor is asked for is most often misnamed.
    pub(super) fn warn_of_unused_files(&mut self, kind: Kind) {
        const MAX_WARNED_SINGLY: usize = 5;
        let packs = &self.assets.stack.packs;
        let below = &packs[..packs.len() - 1];
        let mut unused = self.own_assets(kind);
        unused.retain(|(name, _)| {
            let mapped = name.strip_suffix(NORMAL_MAP_ENDING);
            let is_normal_map =
                kind == Kind::Texture && mapped.is_some_and(|name| self.has(kind, name));
            !is_normal_map
                && below.iter().all(|pack| pack.asset(kind, name).is_none())
                && !self.used.contains(&(kind, name.clone()))
        });
        let general = match kind {
            Kind::Texture => {
                "name it after the one that it replaces, such as floor or wall, or use it in a room"
            }
            Kind::Sound => "name it after the one that it replaces, such as explosion or fire",
            _ => {
                "name it `tank` or put it in models/tanks/ to drive it, or place it in a room under [[meshes]]"
            }
        };
        let free = || {
            below
                .iter()
                .flat_map(|pack| pack.names(kind))
                .filter(|name| self.pack().asset(kind, name).is_none())
        };
        let warning = |(name, place): &(String, Place)| match name::nearest(name, free()) {
            Some(nearest) => place.warning(format!(
                "nothing uses this {}; did you mean `{nearest}`?",
                kind.noun()
            )),
            None => place.warning(format!("nothing uses this {}; {general}", kind.noun())),
        };
        let warnings: Vec<_> = match &unused[..] {
            [(_, first), others @ ..] if others.len() >= MAX_WARNED_SINGLY => {
                let (noun, count) = (kind.noun(), others.len());
                vec![first.warning(format!(
                    "nothing uses this {noun} (and {count} more like it); {general}"
                ))]
            }
            few => few.iter().map(warning).collect(),
        };
        self.assets.stack.notices.extend(warnings);
    }

    fn has(&self, kind: Kind, name: &str) -> bool {
        let name = name::bare(name);
        let mut in_models = self.assets.own_pictures().filter(|_| kind == Kind::Texture);
        self.assets.stack.has(kind, &name) || in_models.any(|own| name::bare(&own.name) == name)
    }

    pub(super) fn expect(&mut self, kind: Kind, name: &str, place: &Place) {
        self.used.insert((kind, name::bare(name)));
        if !self.has(kind, name) {
            self.note(place.warning(self.assets.missing_message(kind, name)));
        }
    }
}
