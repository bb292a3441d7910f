//! settings.toml and progress.toml, as players edit them, break them and share them between games.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use tempfile::TempDir;

use crate::app::actions::KeyAction;
use crate::app::settings::Settings;
use crate::app::{Context, Profile};
use crate::fixtures::{ROOKIE, world};
use crate::platform::input::Key;
use crate::sim::Mode;
use crate::storage::progress::{Progress, Run};
use crate::storage::toml_file;
use crate::view::aiming::ArcLength;
use crate::view::soundtrack::Soundtrack;

fn load(text: &str) -> (Settings, Vec<String>, TempDir) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("settings.toml");
    fs::write(&path, text).unwrap();
    let (settings, complaints) = toml_file::load(&path);
    (settings, complaints, folder)
}

fn launch(home: &Path) -> Context {
    Context::new(
        Profile::load_from(home, home, &[]).unwrap(),
        Soundtrack::silent,
    )
}

fn save_now(game: &mut Context) {
    game.save_settings();
    // Listing them waits for the disk.
    game.storage.kept_replays();
}

/// Changes the settings and quits.
fn change(mut game: Context, change: impl FnOnce(&mut Settings)) -> Settings {
    change(&mut game.settings);
    game.save_settings();
    game.settings
}

fn saved_text() -> (Settings, String) {
    let folder = TempDir::new().unwrap();
    let settings = change(launch(folder.path()), |settings| {
        settings.window_size = (800, 600);
        settings
            .keys
            .set_keys(KeyAction::Fire, vec![Key::Char('é')]);
    });
    (
        settings,
        fs::read_to_string(folder.path().join("settings.toml")).unwrap(),
    )
}

#[test]
fn what_is_saved_comes_back() {
    let (saved, text) = saved_text();
    let (loaded, complaints, _) = load(&text);
    assert!(text.starts_with("format = 1\n"));
    assert_eq!((loaded, complaints), (saved, vec![]));
}

#[test]
fn each_mistake_costs_one_value_and_the_file_is_set_aside() {
    let text = "shake = false\nmuted = yes\nmaster_volume = 300\nmusic_volume = 101\n\
                hint = false\n[keys]\nfire = [\"Spacebar\"]\nraise = \"z\"\n";
    let (settings, complaints, folder) = load(text);
    let mut expected = Settings {
        shake: false,
        ..Settings::default()
    };
    expected
        .keys
        .set_keys(KeyAction::Raise, vec![Key::Char('z')]);
    assert_eq!(settings, expected);
    for culprit in [
        "line 2",
        "master_volume",
        "music_volume",
        "hint",
        "Spacebar",
    ] {
        let names_it = |complaint: &String| complaint.contains(culprit);
        assert!(complaints.iter().any(names_it), "{complaints:?}");
    }
    change(launch(folder.path()), |settings| settings.muted = true);
    let aside = folder.path().join("settings.damaged-1.toml");
    assert_eq!(fs::read_to_string(aside).unwrap(), text);
}

#[test]
fn a_file_with_mistakes_keeps_its_comments_and_is_mended_once() {
    let text = "# Mine\nmusic_volume = 11 # baby\nmaster_volume = 900 # loud\ncamera = top-down\n\
                flashes = 0\n[keys]\n# Left hand\nraise = \"I\"\nfire = 5\n";
    let (_, _, folder) = load(text);
    let mut game = launch(folder.path());
    game.settings.muted = true;
    save_now(&mut game);
    assert_eq!(
        game.storage.take_notices(),
        ["settings.toml had mistakes, and is kept as settings.damaged-1.toml"]
    );
    let text = fs::read_to_string(folder.path().join("settings.toml")).unwrap();
    let start = "# Mine\nmusic_volume = 11 # baby\nmaster_volume = 80 # loud\n";
    assert!(text.starts_with(start), "{text}");
    assert!(text.contains("# Left hand\nraise = [\"I\"]\n"), "{text}");
    assert_eq!(load(&text).1, [""; 0]);
}

#[test]
fn mistakes_say_what_would_be_right_and_none_goes_uncounted() {
    let text = "camera = top-down\naiming_arc = \"long\"\nb = 1\nc = 1\nd = 1\ne = 1\nf = 1\n";
    let (_, complaints, _) = load(text);
    assert!(complaints[0].contains("in quotes"), "{complaints:?}");
    assert!(complaints[1].contains("`short`"), "{complaints:?}");
    assert_eq!(
        complaints[4..],
        ["settings.toml: 3 more values are ignored"]
    );
}

#[test]
fn a_file_cut_off_anywhere_keeps_its_whole_lines() {
    let (_, text) = saved_text();
    let line = "window_size = [800, 600]";
    let line_end = text.find(line).unwrap() + line.len();
    for (end, _) in text.char_indices().skip(line_end).step_by(37) {
        assert_eq!(load(&text[..end]).0.window_size, (800, 600));
    }
}

#[test]
fn a_newer_file_is_refused_by_name_and_left_alone() {
    let text = "format = 2\nshake = false\n";
    let (settings, complaints, folder) = load(text);
    assert!(settings.shake);
    assert!(complaints[0].starts_with("settings.toml: it is from a newer Bankshot"));
    change(launch(folder.path()), |settings| settings.muted = true);
    let after = fs::read_to_string(folder.path().join("settings.toml"));
    assert_eq!(after.unwrap(), text);
}

#[test]
fn what_an_editor_or_another_game_changed_meanwhile_stays() {
    let (_, _, folder) = load("");
    let (one, other) = (launch(folder.path()), launch(folder.path()));
    fs::write(folder.path().join("settings.toml"), "music_volume = 5\n").unwrap();
    change(one, |settings| {
        settings
            .keys
            .set_keys(KeyAction::Fire, vec![Key::Char('v')])
    });
    change(other, |settings| settings.shake = false);
    let settings = launch(folder.path()).settings;
    assert_eq!((settings.music_volume, settings.shake), (5, false));
    assert_eq!(settings.keys.keys(KeyAction::Fire), [Key::Char('v')]);
}

#[test]
fn an_edit_after_a_change_in_the_game_wins() {
    let folder = TempDir::new().unwrap();
    let mut game = launch(folder.path());
    game.settings.music_volume = 30;
    save_now(&mut game);
    fs::write(folder.path().join("settings.toml"), "music_volume = 5\n").unwrap();
    change(game, |settings| settings.shake = false);
    let settings = launch(folder.path()).settings;
    assert_eq!((settings.music_volume, settings.shake), (5, false));
}

#[test]
fn a_change_that_could_not_be_written_is_tried_again() {
    let folder = TempDir::new().unwrap();
    let home = folder.path().join("home");
    let mut game = launch(&home);
    fs::write(&home, "a file where the folder should be").unwrap();
    game.update_progress(|progress| progress.award("one", 1));
    game.settings.music_volume = 30;
    save_now(&mut game);
    fs::remove_file(&home).unwrap();
    drop(game);
    let game = launch(&home);
    assert_eq!(
        (game.settings.music_volume, game.progress.stars.len()),
        (30, 1)
    );
}

#[test]
fn a_setting_that_is_changed_back_is_stored_so() {
    let folder = TempDir::new().unwrap();
    let mut game = launch(folder.path());
    game.settings.muted = true;
    save_now(&mut game);
    assert!(launch(folder.path()).settings.muted);
    change(game, |settings| settings.muted = false);
    assert!(!launch(folder.path()).settings.muted);
}

#[test]
fn two_games_keep_the_best_of_each_others_stars() {
    let folder = TempDir::new().unwrap();
    let games = [launch(folder.path()), launch(folder.path())];
    for (mut game, (own, stars)) in games.into_iter().zip([("one", 3), ("two", 1)]) {
        game.update_progress(|progress| progress.award(own, stars));
        game.update_progress(|progress| progress.award("both", stars));
    }
    let Progress { stars, .. } = launch(folder.path()).progress;
    let expected = [("both", 3), ("one", 3), ("two", 1)];
    assert_eq!(
        stars,
        expected
            .map(|(name, stars)| (name.to_owned(), stars))
            .into()
    );
}

#[test]
fn comments_stay_where_they_were_written() {
    let (_, _, folder) =
        load("# My laptop\nshake = false # makes me ill\n[keys]\n# Left hand\nfire = \"V\"\n");
    change(launch(folder.path()), |settings| settings.shake = true);
    let text = fs::read_to_string(folder.path().join("settings.toml")).unwrap();
    assert!(
        text.starts_with("# My laptop\nshake = true # makes me ill\n"),
        "{text}"
    );
    assert!(text.contains("# Left hand\nfire = [\"V\"]\n"), "{text}");
    assert_eq!(load(&text).1, [""; 0]);
}

#[test]
fn a_key_with_two_jobs_and_values_out_of_range_are_explained() {
    let (_, _, folder) = load("master_volume = 300\nshake = 1\n[keys]\nfire = \"W\"\n");
    let profile = Profile::load_from(folder.path(), folder.path(), &[]).unwrap();
    assert_eq!(
        profile.complaints,
        [
            "settings.toml: `master_volume` is ignored: it must be from 0 to 100",
            "settings.toml: `shake` is ignored: it must be true or false",
            "settings.toml: `fire` cannot have the key W, which `raise` has too"
        ]
    );
}

#[test]
fn progress_with_runs_can_be_written_again_and_again() {
    let folder = TempDir::new().unwrap();
    // This writes an empty list of runs, which must then become a list of tables.
    launch(folder.path()).update_progress(|progress| progress.award("one", 1));
    let mut world = world(Mode::Dungeon, &[ROOKIE], 1);
    for (score, puzzle) in [(10, "one"), (20, "two"), (30, "three")] {
        world.dungeon.score = score;
        Arc::make_mut(&mut world.setup).seed = score.into();
        launch(folder.path()).update_progress(|progress| {
            progress.dungeon.note(Run::of(&world));
            progress.award(puzzle, 1);
        });
    }
    let progress = launch(folder.path()).progress;
    let scores: Vec<_> = progress.dungeon.runs.iter().map(|run| run.score).collect();
    assert_eq!((scores, progress.stars.len()), (vec![30, 20, 10], 3));
}

#[test]
fn unknown_keys_and_choices_are_explained_and_stay_until_the_player_chooses_again() {
    let text = "flashs = false\ncamera = \"drone\"\naiming_arc = \"endless\"\n\
                [keys]\nfire = [\"V\", \"Pedal\"]\nfier = \"B\"\n[net]\nports = [1, 2] # mine\n";
    let (settings, complaints, folder) = load(text);
    assert_eq!(settings.keys.keys(KeyAction::Fire), [Key::Char('v')]);
    assert!(
        complaints[..4]
            .iter()
            .all(|complaint| complaint.contains("newer Bankshot"))
    );
    assert!(
        complaints[2].ends_with("did you mean `flashes`?"),
        "{complaints:?}"
    );
    assert!(
        complaints[3].ends_with("did you mean `fire`?"),
        "{complaints:?}"
    );
    change(launch(folder.path()), |settings| {
        settings.aiming_arc = ArcLength::Off
    });
    let after = fs::read_to_string(folder.path().join("settings.toml")).unwrap();
    for line in text.replace("endless", "off").lines() {
        assert!(after.contains(line), "{line} is not in {after}");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_typo_costs_no_list_that_is_written_over_several_lines() {
    let list = "packs = [\n  \"neon\", # bright\n  \"toybox\",\n]\n";
    let rest = "shake = false\n[keys]\nfire = [\n  \"V\",\n  \"B\"\n]\n";
    for text in [
        format!("muted = yes\n{list}{rest}"),
        format!("{list}oops\n{rest}"),
        format!("window_size = [800,\n{list}{rest}"),
        format!("camera = \"free\n{list}{rest}"),
        format!("shake = false\n{list}{rest}"),
        format!("{}{rest}", list.replace("]", "  oops,\n]")),
        format!("{}{rest}", list.replace("]", "  7,\n]")),
        format!("{list}{}", rest.replace("[keys]", "[keys")),
    ] {
        let (settings, complaints, _) = load(&text);
        assert_eq!(settings.packs, ["neon", "toybox"], "{text}");
        assert!(
            !settings.shake && settings.keys.keys(KeyAction::Fire).len() == 2,
            "{text}"
        );
        assert_eq!(complaints.len(), 1, "{complaints:?}");
    }
}

#[test]
fn a_bad_score_costs_only_itself_and_one_from_a_newer_version_stays() {
    let run =
        |score, id| format!("[[dungeon.runs]]\nscore = {score}\nfloor = 1\ntanks = 1\nid = {id}\n");
    let scores = ["30", "-1", "lots", "20\nmedal = 1", "10"];
    let runs: String = scores
        .into_iter()
        .zip(1..)
        .map(|(score, id)| run(score, id))
        .collect();
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("progress.toml");
    fs::write(&path, format!("[stars]\na = 9\nb = 2\n{runs}")).unwrap();
    launch(folder.path()).update_progress(|progress| progress.award("c", 1));
    let (progress, complaints) = toml_file::load::<Progress>(&path);
    let scores: Vec<_> = progress.dungeon.runs.iter().map(|run| run.score).collect();
    assert_eq!((scores, progress.stars.len()), (vec![30, 10], 2));
    assert!(
        complaints.len() == 1 && complaints[0].contains("`medal`"),
        "{complaints:?}"
    );
}

#[test]
fn a_pack_that_has_gone_costs_only_itself_and_stays_in_the_settings() {
    let (_, _, folder) = load("packs = [\"neon\", \"gone\", \"toybox\"]\n");
    let profile = Profile::load_from(folder.path(), folder.path(), &[]).unwrap();
    assert_eq!(profile.packs, ["neon", "toybox"]);
    assert!(profile.complaints.len() == 1 && profile.complaints[0].contains("gone"));
    change(launch(folder.path()), |settings| settings.muted = true);
    assert_eq!(launch(folder.path()).settings.packs.len(), 3);
}

#[test]
fn quoted_numbers_and_no_break_spaces_mean_what_they_seem_to() {
    let (settings, complaints, _) = load("music_volume = \"5\"\nshake\u{a0}=\u{a0}\"false\"\n");
    assert_eq!(
        (settings.music_volume, settings.shake, complaints),
        (5, false, vec![])
    );
}
