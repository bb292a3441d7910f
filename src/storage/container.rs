//! The container of saves and replays: gzipped JSON that says what it is.
//!
//! `{"bankshot": "replay", "format": 1, "content": ...}`. Any gzip tool opens one, its checksum
//! catches damage, and a later version can add fields that older files simply lack.

use std::io::{Read, Write};

use anyhow::{Context, Error, Result, ensure};
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::migration::{self, Migrations, NewerFormat};
use crate::sim::{Recording, Revision, Save, StoredSave};
use crate::strict;

impl Recording {
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        REPLAY.pack(self)
    }

    /// An error is a [`NewerFormat`] if a later version wrote the file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Recording> {
        REPLAY.unpack(bytes, |recording: Recording| {
            recording.check().map(|()| recording)
        })
    }
}

impl Save {
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        SAVE.pack(&StoredSave::of(self))
    }

    /// An error is a [`NewerFormat`] if a later version wrote the file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Save> {
        SAVE.unpack(bytes, StoredSave::checked)
    }
}

struct Kind {
    name: &'static str,
    migrations: Migrations<Value>,
}

const REPLAY: Kind = Kind {
    name: "replay",
    migrations: migration::REPLAYS,
};
const SAVE: Kind = Kind {
    name: "save",
    migrations: migration::SAVES,
};

#[derive(Serialize, Deserialize)]
struct Envelope<T> {
    bankshot: String,
    format: u64,
    content: T,
}

/// A small file must not unpack into all of memory, but the longest match among the most blocks
/// must fit. Blocks shrink to about a third, far from the ratio that is allowed.
fn max_unpacked_bytes(packed_bytes: usize) -> usize {
    const MAX_RATIO: usize = 16;
    (packed_bytes.saturating_mul(MAX_RATIO)).clamp(256 << 20, 1536 << 20)
}

impl Kind {
    /// Refuses to make what `unpack` would refuse, so that the last good file is not replaced.
    fn pack(&self, content: &impl Serialize) -> Result<Vec<u8>> {
        let json = serde_json::to_vec(&Envelope {
            bankshot: self.name.to_owned(),
            format: self.migrations.current(),
            content,
        })?;
        let mut packer = GzEncoder::new(Vec::new(), Compression::new(3));
        packer.write_all(&json)?;
        let bytes = packer.finish()?;
        let limit = max_unpacked_bytes(bytes.len());
        ensure!(json.len() <= limit, "it has grown past {} MiB", limit >> 20);
        Ok(bytes)
    }

    fn unpack<Stored: DeserializeOwned, T>(
        &self,
        bytes: &[u8],
        check: impl FnOnce(Stored) -> Result<T>,
    ) -> Result<T> {
        let json = self.migrated(self.inflated(bytes)?)?;
        let read =
            strict::read::<Envelope<Stored>>(&mut serde_json::Deserializer::from_slice(&json));
        let damage = match read {
            Ok(envelope) => match check(envelope.content) {
                Ok(checked) => return Ok(checked),
                Err(error) => error,
            },
            Err(mismatch) if mismatch.is_unknown() => {
                return Err(NewerFormat(mismatch.to_string()).into());
            }
            Err(mismatch) => Error::new(mismatch),
        };
        // Later rules may allow what these do not, so what looks like damage may be none.
        Err(match newer_revision(&json) {
            Some(newer) => newer.into(),
            None => damage.context("it is damaged"),
        })
    }

    fn inflated(&self, bytes: &[u8]) -> Result<Vec<u8>> {
        const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];
        let name = self.name;
        ensure!(
            bytes.starts_with(&GZIP_MAGIC),
            "it is not a Bankshot {name}"
        );
        let limit = max_unpacked_bytes(bytes.len());
        let mut json = Vec::new();
        GzDecoder::new(bytes)
            .take(limit as u64 + 1)
            .read_to_end(&mut json)
            .context("it is damaged or cut short")?;
        ensure!(
            json.len() <= limit,
            "it unpacks to more than {} MiB",
            limit >> 20
        );
        Ok(json)
    }

    fn migrated(&self, json: Vec<u8>) -> Result<Vec<u8>> {
        let name = self.name;
        // The label is read alone first, since a newer format's content could be anything.
        let label: Envelope<Option<IgnoredAny>> = serde_json::from_slice(&json)
            .ok()
            .with_context(|| format!("it is not a Bankshot {name}"))?;
        let found = label.bankshot;
        ensure!(found == name, "it is a {found:.40}, not a {name}");
        let steps = self.migrations.since(label.format)?;
        if steps.is_empty() {
            return Ok(json);
        }
        let mut envelope: Envelope<Value> = serde_json::from_slice(&json)?;
        steps.iter().for_each(|step| step(&mut envelope.content));
        Ok(serde_json::to_vec(&envelope)?)
    }
}

fn newer_revision(json: &[u8]) -> Option<NewerFormat> {
    /// Any object on the way to a world. All else in it is skipped.
    #[derive(Deserialize)]
    struct Outline {
        revision: Option<u64>,
        #[serde(alias = "content", alias = "now", alias = "start", alias = "world")]
        inner: Option<Box<Outline>>,
        #[serde(default)]
        chapters: Vec<Outline>,
    }
    fn highest(outline: &Outline) -> Option<u64> {
        let parts = outline
            .inner
            .as_deref()
            .into_iter()
            .chain(&outline.chapters);
        parts.filter_map(highest).chain(outline.revision).max()
    }
    let (found, Revision(ours)) = (
        highest(&serde_json::from_slice(json).ok()?)?,
        Revision::NEWEST,
    );
    let sign = format!("it plays by revision {found} of the rules, and this one knows {ours}");
    (found > ours.into()).then_some(NewerFormat(sign))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::fixtures::{duel, edited};

    #[test]
    fn an_old_file_takes_the_steps_that_it_lacks_in_order() {
        const STEPS: [fn(&mut Value); 2] = [
            |content| *content = json!(content.as_u64().unwrap() + 1),
            |content| *content = json!(content.as_u64().unwrap() * 10),
        ];
        let version = |steps| Kind {
            name: "number",
            migrations: Migrations(steps),
        };
        let versions = [version(&STEPS[..0]), version(&STEPS[..1]), version(&STEPS)];
        let files = versions.each_ref().map(|kind| kind.pack(&4).unwrap());
        let read = |kind: &Kind, file: &[u8]| kind.unpack(file, Ok::<u64, _>);
        let by_newest = files
            .each_ref()
            .map(|file| read(&versions[2], file).unwrap());
        assert_eq!(by_newest, [50, 40, 4]);
        assert!(
            read(&versions[1], &files[2])
                .unwrap_err()
                .is::<NewerFormat>()
        );
    }

    #[test]
    fn unknown_content_is_newer_and_wrong_content_is_damage() {
        let (save, world) = (duel(1, 1), "/chapters/0/start/world");
        let later = Revision::NEWEST.0 + 1;
        let cases = [
            ("", json!({"weather": 1}), Some("`weather`")),
            (world, json!({"fog": true}), Some("`fog`")),
            (world, json!({"phase": "dancing"}), Some("`dancing`")),
            (world, json!({"phase": {"vote": 3}}), Some("`vote`")),
            (
                world,
                json!({"phase": {"aftermath": {"ticks_left": 1, "slow": 1}}}),
                Some("`slow`"),
            ),
            (world, json!({"revision": later}), Some("revision")),
            (
                world,
                json!({"revision": later, "tick": "?"}),
                Some("revision"),
            ),
            ("/rules/0/tuning/flight", json!({"drag": 1}), Some("`drag`")),
            (
                "/rules/0/weapons/0",
                json!({"behaviour": "nuke"}),
                Some("`nuke`"),
            ),
            ("/rules/0/weapons/0", json!({"fuse": 1}), Some("`fuse`")),
            (world, json!({"phase": 7}), None),
            (world, json!({"tick": "?"}), None),
            (world, json!({"active_tank": 9}), None),
        ];
        for (pointer, changes, sign) in cases {
            let change = |object: &mut Value| {
                let changes = changes.as_object().unwrap().clone();
                object.as_object_mut().unwrap().extend(changes);
            };
            let replay = edited(&save.recording.to_bytes().unwrap(), |json| {
                change(json["content"].pointer_mut(pointer).unwrap());
            });
            let saved = edited(&save.to_bytes().unwrap(), |json| {
                let content = &mut json["content"];
                change(content["recording"].pointer_mut(pointer).unwrap());
                if pointer == world {
                    change(&mut content["now"]["world"]);
                }
            });
            for error in [
                Recording::from_bytes(&replay).err(),
                Save::from_bytes(&saved).err(),
            ] {
                let error = error.unwrap();
                assert_eq!(error.is::<NewerFormat>(), sign.is_some(), "{error:#}");
                assert!(
                    error.to_string().contains(sign.unwrap_or("damaged")),
                    "{error:#}"
                );
            }
        }
    }

    /// The sizes are worked out from one round, since the whole match would take minutes to play.
    #[test]
    fn the_longest_match_among_the_most_blocks_fits() {
        use crate::sim::{Controller, Level, Mode, Setup, World};
        const BLOCKS: usize = 2000;
        let rules = crate::assets::Assets::base().rules().unwrap();
        let mut level = Level::with_blocks(BLOCKS);
        level.size = glam::vec3(900.0, 40.0, 900.0);
        let setup = Setup::new(Mode::Classic, &[Controller::Human; 2], 1);
        let world = World::new(level.into(), rules, &setup).unwrap();
        let packed = SAVE.pack(&world.blocks).unwrap();
        let chapters = *Setup::ROUNDS.end() as usize + 1;
        let scale = Setup::MAX_BLOCKS / BLOCKS * chapters;
        let unpacked = SAVE.inflated(&packed).unwrap().len() * scale;
        assert!(unpacked > 256 << 20 && unpacked < max_unpacked_bytes(packed.len() * scale));
    }

    #[test]
    fn a_small_file_that_unpacks_without_end_is_refused() {
        let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
        let mebibyte = vec![b' '; 1 << 20];
        (0..257).for_each(|_| packer.write_all(&mebibyte).unwrap());
        let error = Recording::from_bytes(&packer.finish().unwrap()).unwrap_err();
        assert_eq!(error.to_string(), "it unpacks to more than 256 MiB");
    }
}
