//! What `pack check` finds, and the advice that it gives.

use super::{RED, Scratch, assert_messages, picture, samples, zip};

#[test]
fn files_that_will_not_be_seen_get_advice() {
    let report = (Scratch::new().with("textures/flor.png", picture(RED)))
        .with("textures/wall.gif", "")
        .with("textures/flor.xcf", "")
        .with("sound/fire.wav", "")
        .with("material.txt", "")
        .with("rooms/mine.toml.txt", "")
        .with("README.txt", "")
        .check();
    assert_messages(
        &report.warnings,
        &[
            &["material.txt:", "`materials.txt`?"],
            &["rooms/mine.toml.txt:", "end its name with .toml"],
            &["sound/fire.wav:", "`sounds`?"],
            &["textures/flor.png:", "`floor`?"],
            &["textures/wall.gif:", "export it as one of png"],
        ],
    );
}

#[test]
fn a_kit_of_loose_pictures_gets_one_helpful_answer() {
    let paths: Vec<_> = (0..50)
        .map(|number| format!("PNG/Cars/{number}.png"))
        .collect();
    let files: Vec<_> = paths
        .iter()
        .map(|path| (path.as_str(), picture(RED)))
        .collect();
    let report = Scratch::archive(&zip(&files)).check();
    assert_messages(
        &report.warnings,
        &[&["PNG/Cars/0.png:", "49 more", "textures/floor.png"]],
    );
    assert_messages(&report.errors, &[&["nothing here", "pack new"]]);
}

#[test]
fn check_reports_every_problem_at_once() {
    let report = (Scratch::new().with("pack.toml", "titel = 'x'"))
        .with("effects.toml", "[muzzle]\nshake = -1")
        .with("materials.toml", "[mine]\nindex = 2")
        .with("models/tank.obj", "v 0 0 0\nf 1 2 3")
        .with("rooms/a.toml", "size = [20, 9, 20]\n[blocks]\ncount = 9000")
        .with("rules.toml", "[flight]\n\ngravity = 0")
        .with("sounds/fire.wav", "RIFF")
        .with("sounds.toml", "[fire]\ngian = 2")
        .check();
    assert_messages(
        &report.errors,
        &[
            &["effects.toml:2:", "out of range"],
            &["materials.toml:2:", "`mine` and `metal`"],
            &["models/tank.obj:2:"],
            &["pack.toml:1:", "`title`?"],
            &["rooms/a.toml", "blocks"],
            &["rules.toml:3:", "gravity"],
            &["sounds.toml:2:", "`gain`?"],
            &["sounds/fire.wav:"],
        ],
    );
}

#[test]
fn check_covers_the_dungeons_files() {
    let report = (Scratch::new().with("enemies.toml", "[crawler]\nmodle = 'x'"))
        .with(
            "floors/99.toml",
            "title = 'Mine'\nhint = ''\ntheme = 'frots'\nmap = '#'",
        )
        .check();
    assert_messages(
        &report.errors,
        &[
            &["enemies.toml:2:", "`model`?"],
            &["floors/99.toml:3:", "`frost`?"],
        ],
    );
    assert_messages(&report.warnings, &[]);
}

#[test]
fn check_finds_names_and_tables_that_would_silently_do_nothing() {
    let report = (Scratch::new().with("materials.txt", "flor 2  gunmetal_paint 2"))
        .with("effects.toml", "[explosoin]\nshake = 1")
        .with("textures/sounds.toml", "")
        .check();
    assert_messages(
        &report.warnings,
        &[
            &["effects.toml:1:", "`explosion`?"],
            &["materials.txt:", "`flor`", "`floor`?"],
            &["textures/sounds.toml:", "top of the pack"],
        ],
    );
}

#[test]
fn a_misspelt_table_is_shown_the_one_that_it_was_meant_to_change() {
    for (file, text, meant) in [
        ("materials.toml", "[metl]\ngrip = 0.5", "metal"),
        ("materials.toml", "[Galss]\nindex = 4", "glass"),
        ("weapons.toml", "[spliter]\nprice = 5", "splitter"),
        ("enemies.toml", "[crawlr]\nradius = 1", "crawler"),
        ("dungeon.toml", "[themes.frots]\nfloor = 'ice'", "frost"),
    ] {
        let errors = Scratch::new().with(file, text).check().errors;
        assert_messages(&errors, &[&[file, &format!("did you mean `{meant}`?")]]);
    }
}

#[test]
fn every_wrong_key_of_a_weapon_is_reported_at_its_line() {
    let weapon = "[hornet]\nbehaviour = 'splitter'\ntitle = 'Hornet'\ndescription = ''\nprice = 1\n\
                  bundle = 1\nsplash = 1\nsplash_radius = 1\nangle = 25\n\
                  damge = 1\nforks = 'two'\ngravity = 3\nisued = 1\nangel = 2\nblocks = 2";
    let errors = Scratch::new().with("weapons.toml", weapon).check().errors;
    assert_messages(
        &errors,
        &[
            &["weapons.toml:10:", "did you mean `damage`?"],
            &["weapons.toml:11:", "`forks`", "whole number"],
            &["weapons.toml:12:", "`gravity`; choose from"],
            &["weapons.toml:13:", "did you mean `issued`?"],
            // `angle` is there already, and `blocks` is another behaviour's.
            &["weapons.toml:14:", "`angel`; choose from"],
            &["weapons.toml:15:", "`blocks`; choose from"],
        ],
    );
}

#[test]
fn a_file_that_is_not_read_is_named_but_notes_and_sources_are_not() {
    let report = (Scratch::new().with("rooms/e1m1.map", "{}"))
        .with("textures/floor.png", picture(RED))
        .with("sources/floor.xcf", "")
        .with("LICENSE", "")
        .with("docs/notes.md", "")
        .check();
    assert_messages(&report.warnings, &[&["rooms/e1m1.map: not read", "glTF"]]);
}

#[test]
fn a_gadget_that_faces_into_a_wall_and_a_par_above_the_shots_get_warnings() {
    let puzzle = "title = ''\nlesson = ''\nrevision = 2\nsize = [24, 12, 32]\ntank = [0, 10]\n\
        targets = [[0, -6]]\nweapons = { shell = 3 }\nsolution = [{ pitch = 2, yaw = 0, power = 90 }]\n\
        par = 4\n\
        walls = [{ material = 'stone', position = [6, 4, 0], size = [2, 8, 8] }]\n\
        gadgets.bumpers = [\n\
        { position = [-12, 4, 0], facing = [1, 0, 0] },\n\
        { position = [-12, 4, 8], facing = [-1, 0, 0] },\n\
        { position = [5, 4, 0], facing = [-1, 0, 0] },\n\
        { position = [7, 4, 0], facing = [-1, 0, 0] }]";
    let room = "size = [20, 9, 20]\n[[gadgets.portals]]\n\
        from = { position = [0, 0, 0], facing = [0, 1, 0] }\n\
        to = { position = [0, 9, 0], facing = [0, 1, 0] }";
    let scratch = Scratch::new().with("puzzles/own.toml", puzzle);
    assert_messages(
        &scratch.with("rooms/own.toml", room).check().warnings,
        &[
            &["puzzles/own.toml:9:", "`par` is 4", "only 3"],
            &["puzzles/own.toml:13:", "faces into a wall"],
            &["puzzles/own.toml:15:", "faces into a wall"],
            &["rooms/own.toml:4:", "faces into a wall"],
        ],
    );
}

#[test]
fn a_models_settings_with_no_model_beside_them_get_a_warning() {
    let report = (Scratch::new().with("models/tank.obj", "v 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3"))
        .with("models/tank.toml", "")
        .with("models/tnak.toml", "")
        .with("models/old/tank.toml", "")
        .check();
    assert_messages(
        &report.warnings,
        &[
            &["models/old/tank.toml: not read", "beside it"],
            &["models/tnak.toml: not read", "`tank`?"],
        ],
    );
}

#[test]
fn a_file_that_is_named_after_something_else_counts_as_used() {
    let (model, sound) = ("v 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3", samples::wav(&[1, 2]));
    let report = (Scratch::new().with("materials.toml", "[jade]\nindex = 100"))
        .with("textures/block_jade.png", picture(RED))
        .with(
            "upgrades.toml",
            "[frost]\ntitle = 'Frost'\ndescription = ''\nadds.chill = 1",
        )
        .with("textures/icon_frost.png", picture(RED))
        .with("enemies.toml", "[hunter]\nmodel = 'crab'")
        .with("models/crab.obj", model)
        .with("models/crab_turret.obj", model)
        .with("models/snail_turret.obj", model)
        .with("rooms/own.toml", "size = [20, 9, 20]\nmusic = 'dirge'")
        .with("sounds/dirge.wav", &sound)
        .with("sounds/explosion_drill.wav", &sound)
        .check();
    assert_messages(&report.errors, &[]);
    assert_messages(&report.warnings, &[&["snail_turret.obj", "nothing uses"]]);
}
