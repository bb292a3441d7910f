//! The packs that come with the game are complete and free of mistakes.

use std::path::Path;

use crate::assets::kind::Kind;
use crate::assets::pack::Pack;
use crate::assets::texture::NORMAL_MAP_ENDING;
use crate::assets::{Assets, Report};
use crate::sim::MaterialIndex;

#[test]
fn each_embedded_file_is_the_one_on_disk() {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("data");
    let (pack, on_disk) = (Pack::base(), Pack::open(&data).unwrap());
    for file in on_disk.files_under("") {
        let embedded = pack.read(pack.file(&file.path).unwrap()).unwrap();
        assert!(embedded == on_disk.read(file).unwrap(), "{}", file.path);
    }
}

#[test]
fn the_built_in_packs_check_clean() {
    let base = Path::new(env!("CARGO_MANIFEST_DIR")).join("data");
    let bundled = Pack::bundled_names().into_iter().map(Path::new);
    for pack in bundled.chain([base.as_path()]) {
        let report = Report::of(pack);
        assert_eq!(
            [report.errors, report.warnings].concat(),
            [""; 0],
            "{pack:?}"
        );
    }
}

/// Whoever adds art or sound to the base pack must add it to the others too.
#[test]
fn two_bundled_packs_replace_every_texture_sound_and_model() {
    assert!(Pack::bundled_names().len() >= 2);
    let base = Pack::base();
    // A room's own meshes, such as `mill` and `mill_wheel`, are part of how it plays, which a change of look must leave alone.
    let is_terrain = |name: &str| {
        let room = name.split_once('_').map_or(name, |(room, _)| room);
        base.asset(Kind::Room, room).is_some()
    };
    // A prop has no skin, and takes its look from four textures.
    let is_prop = |name: &str| name.starts_with("prop_");
    // A rival's face and tank, and what medals unlock, are the same in every pack.
    let tanks = Assets::base().tank_names();
    let is_of_the_campaign = |kind: Kind, name: &str| match kind {
        Kind::Model => tanks.iter().any(|tank| tank == name),
        Kind::Texture => {
            let is_skin = name.starts_with("tank_") && name != "tank_team";
            is_skin || name.starts_with("portrait_") || name.starts_with("look_")
        }
        _ => false,
    };
    let mut lacking = Vec::new();
    for pack in Pack::bundled_names().into_iter().filter_map(Pack::bundled) {
        for kind in [Kind::Texture, Kind::Sound, Kind::Model] {
            let missing = base.names(kind).filter(|name| {
                pack.asset(kind, name).is_none()
                    && !is_of_the_campaign(kind, name)
                    && !name.ends_with(NORMAL_MAP_ENDING)
                    && !(kind == Kind::Model && (is_terrain(name) || is_prop(name)))
            });
            lacking.extend(missing.map(|name| format!("{}/{}/{name}", pack.id, kind.folder())));
        }
    }
    assert_eq!(lacking, [""; 0]);
}

#[test]
fn the_sixteen_materials_keep_their_indices_and_none_has_no_effect() {
    let names = "none stone metal wood glass electric dirt sand grass water ice lava rubber brick cloth slime tile";
    let assets = Assets::base();
    for (index, name) in names.split(' ').enumerate() {
        let material = assets.materials().get(MaterialIndex(index as u8));
        assert_eq!(material.name, name);
        let effect = material
            .impact
            .as_ref()
            .and_then(|effect| assets.effect(effect));
        assert_eq!(
            effect.is_some_and(|effect| !effect.particles.is_empty()),
            index > 0
        );
        assert_eq!(material.impact_sound.is_some(), index > 0);
    }
}

/// A failure here means that players' packs would break: see tests/samples/README.md.
#[test]
fn the_sample_of_the_second_revisions_keys_is_read_whole() {
    let pack = crate::fixtures::sample_path("revision-2/pack");
    let report = Report::of(&pack);
    assert_eq!([report.errors, report.warnings], [[""; 0]; 2]);
    let mut assets = Assets::load(&[pack]).unwrap();
    assert_eq!(assets.first_campaign().unwrap().unlocks.len(), 3);
    let audit = assets.campaign_match("sample_audit").unwrap();
    assert_eq!(audit.tanks[0].name.as_deref(), Some("Clerk"));
    assert_eq!(assets.pieces()["ledger"].seconds, 4.0);
    assert_eq!(assets.tank_title("wedge").unwrap(), "Wedge");
    assert_eq!(assets.texture_look("brick").reflection, 0.25);
    assert_eq!(assets.room("yard").unwrap().level.gadgets.portals.len(), 1);
}
