//! How weapons look is read from weapons.toml, and kept out of the rules.

use crate::assets::{Assets, Report};

fn pack(weapons: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("weapons.toml"), weapons).unwrap();
    folder
}

#[test]
fn every_bundled_weapon_has_a_look_of_its_own() {
    let mut assets = Assets::base();
    let rules = assets.rules().unwrap();
    let looks = assets.weapon_looks();
    for (index, weapon) in rules.weapons.iter().enumerate() {
        for earlier in &rules.weapons[..index] {
            let (own, other) = (looks.get(weapon), looks.get(earlier));
            assert!(
                own.model != other.model && own.trail != other.trail && own.impact != other.impact,
                "{own:?}"
            );
            assert_ne!(looks.sounds(weapon).fire, looks.sounds(earlier).fire);
        }
    }
}

#[test]
fn a_look_changes_no_rule_and_a_wrong_one_costs_no_number() {
    let restyled = pack("[drill.look]\ntrail = 'arc_trail'\nimpact = 'Pickup'");
    let mut assets = Assets::load(&[restyled.path()]).unwrap();
    let rules = assets.rules().unwrap();
    assert_eq!(rules.weapons, Assets::base().rules().unwrap().weapons);
    let look = assets
        .weapon_looks()
        .get(&rules.weapons[rules.weapon_named("drill").unwrap()]);
    assert_eq!(
        (&*look.model, &*look.trail, &*look.impact[0]),
        ("shot_drill", "arc_trail", "pickup")
    );

    let wrong = pack("[shell]\ndamage = 7\n[shell.look]\ntrial = 'arc_trail'");
    assert_eq!(
        Assets::load(&[wrong.path()])
            .unwrap()
            .rules()
            .unwrap()
            .weapons[0]
            .damage,
        7.0
    );
    let errors = Report::of(wrong.path()).errors.concat();
    assert!(
        errors.contains("weapons.toml:4") && errors.contains("`trail`"),
        "{errors}"
    );
}

#[test]
fn a_new_weapon_with_no_look_takes_its_behaviours_and_the_common_sounds() {
    let pack = pack(
        "[anvil]\ntitle = 'Anvil'\ndescription = ''\nbehaviour = 'plumb_bob'\nspeed = 9\n\
         price = 1\nbundle = 1\ndamage = 1\nsplash = 1\nsplash_radius = 1",
    );
    let mut assets = Assets::load(&[pack.path()]).unwrap();
    let rules = assets.rules().unwrap();
    let anvil = &rules.weapons[rules.weapon_named("anvil").unwrap()];
    assert_eq!(assets.weapon_looks().get(anvil).model, "shot_plumb_bob");
    assert_eq!(assets.weapon_looks().sounds(anvil).fire, ["fire"]);
}

#[test]
fn the_check_follows_the_names_in_a_look() {
    let pack = pack(
        "[shell.look]\nmodel = 'shot_shel'\nimpact = ['explosion', 'nova']\nfire_sound = 'fier'",
    );
    let warnings = Report::of(pack.path()).warnings.concat();
    for name in ["`shot_shel`", "`nova`", "`fier`"] {
        assert!(warnings.contains(name), "{warnings}");
    }
}

#[test]
fn a_packs_common_trail_and_explosion_reach_every_weapon_that_it_does_not_name() {
    let folder = tempfile::tempdir().unwrap();
    let effects = "shell_trail = {}\nexplosion = {}\nbanker_trail = {}";
    std::fs::write(folder.path().join("effects.toml"), effects).unwrap();
    let mut assets = Assets::load(&[folder.path()]).unwrap();
    let rules = assets.rules().unwrap();
    let look =
        |name| (assets.weapon_looks()).get(&rules.weapons[rules.weapon_named(name).unwrap()]);
    assert_eq!(
        [look("splitter").trail, look("banker").trail],
        ["shell_trail", "banker_trail"]
    );
    assert_eq!(look("splitter").impact, ["splitter_blast", "explosion"]);
}
