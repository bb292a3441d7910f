//! The built game in a real window, while it is killed, runs out of disk, stalls and is resized.
//! Run with `cargo test --test mishaps -- --ignored`; `support` says what must be installed.

#![cfg(target_os = "linux")]

mod support;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread::sleep;
use std::time::Duration;

use support::{Desktop, Running, wait_for};
use tempfile::TempDir;

fn two_people(desktop: &Desktop, home: &Path) -> Command {
    let mut game = desktop.game(home);
    game.args("play --mode tournament --players human,human --seed 1 --size 480x270".split(' '));
    // No sound, for PulseAudio's shared memory would meet the limit on files before a save did.
    game.env("ALSA_CONFIG_PATH", "/dev/null");
    game
}

fn files(home: &Path, folder: &str, extension: &str) -> Vec<PathBuf> {
    let all = fs::read_dir(home.join(folder)).into_iter().flatten();
    (all.map(|file| file.unwrap().path()))
        .filter(|path| path.extension().is_some_and(|found| found == extension))
        .collect()
}

/// In the only match there is. Its replay must play through with every hash right.
fn shots(home: &Path) -> usize {
    let [replay] = &files(home, "replays/recent", "replay")[..] else {
        return 0;
    };
    let mut command = Command::new(env!("CARGO_BIN_EXE_bankshot"));
    let output = command.args(["replay", "--json"]).arg(replay).output();
    let output = output.unwrap();
    assert!(output.status.success() || !replay.exists(), "{output:?}");
    let events = String::from_utf8(output.stdout).unwrap();
    events.matches(r#""event":"fire""#).count()
}

fn fire_until(desktop: &Desktop, home: &Path, count: usize) {
    wait_for("a shot in the replay", || {
        let has_fired = shots(home) >= count;
        if !has_fired {
            desktop.xdotool("key space");
        }
        has_fired.then_some(())
    });
}

/// From now on the system lets the game write only the first kilobyte of any file.
fn limit_files(desktop: &Desktop, game: &Running) {
    let limit = format!("--pid {} --fsize=1000 --core=0", game.0.id());
    desktop.run("prlimit", &limit).unwrap();
}

/// Space on the menu picks Continue, and then fires. A new match would make a second replay.
fn assert_it_continues(desktop: &Desktop, home: &Path) {
    let before = shots(home);
    let _game = desktop.launch(&mut desktop.game(home));
    fire_until(desktop, home, before + 2);
    assert_eq!(files(home, "saves", "save").len(), 1);
    assert_eq!(files(home, "saves", "damaged").len(), 0);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_game_killed_in_the_middle_of_a_write_is_continued() {
    let (desktop, home) = (Desktop::start(), TempDir::new().unwrap());
    let home = home.path();
    let mut game = desktop.launch(&mut two_people(&desktop, home));
    fire_until(&desktop, home, 1);
    // Passing the limit raises SIGXFSZ, which ends the game with a file half written.
    limit_files(&desktop, &game);
    let status = wait_for("the game to be killed", || {
        desktop.xdotool("key space");
        game.0.try_wait().unwrap()
    });
    assert_eq!(status.code(), None);
    assert_eq!(files(home, "saves", "tmp").len(), 1);
    assert_it_continues(&desktop, home);
}

#[test]
#[ignore = "needs Xvfb"]
fn on_a_full_disk_the_game_goes_on_and_the_last_save_stays() {
    let (desktop, home) = (Desktop::start(), TempDir::new().unwrap());
    let (home, plain) = (home.path(), two_people(&desktop, home.path()));
    // With SIGXFSZ ignored, a write past the limit fails part way, as on a full disk.
    let mut shell = Command::new("sh");
    shell.args(["-c", r#"trap "" XFSZ; exec "$0" "$@""#]);
    shell.arg(plain.get_program()).args(plain.get_args());
    for (name, value) in plain.get_envs() {
        shell.env(name, value.unwrap_or_default());
    }
    let mut game = desktop.launch(&mut shell);
    fire_until(&desktop, home, 1);
    limit_files(&desktop, &game);
    let save = &files(home, "saves", "save")[0];
    let bytes = fs::read(save).unwrap();
    // A write that is tried and given up still touches the folder.
    let touched = || {
        fs::metadata(home.join("saves"))
            .unwrap()
            .modified()
            .unwrap()
    };
    for _ in 0..2 {
        let before = touched();
        wait_for("another try at saving", || {
            desktop.xdotool("key space");
            (touched() != before).then_some(())
        });
    }
    assert_eq!(game.0.try_wait().unwrap(), None);
    assert!(fs::read(save).unwrap() == bytes);
    drop(game);
    assert_it_continues(&desktop, home);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_stall_and_a_storm_of_resizes_leave_the_match_playable() {
    let (desktop, home) = (Desktop::start(), TempDir::new().unwrap());
    let game = desktop.launch(&mut two_people(&desktop, home.path()));
    fire_until(&desktop, home.path(), 1);
    let signal = |name: &str| {
        let order = format!("kill -{name} {}", game.0.id());
        let status = Command::new("sh").args(["-c", &order]).status();
        assert!(status.unwrap().success());
    };
    signal("STOP");
    sleep(Duration::from_secs(5));
    signal("CONT");
    for size in [
        "1 1", "1280 720", "2 700", "1200 1", "333 217", "1 1", "480 270",
    ]
    .repeat(6)
    {
        desktop.xdotool(&format!("search --name ^Bankshot windowsize {size}"));
    }
    fire_until(&desktop, home.path(), 2);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_signal_saves_a_dungeon_and_then_ends_the_game() {
    use std::os::unix::process::ExitStatusExt;
    let desktop = Desktop::start();
    for (name, number) in [("HUP", 1), ("INT", 2), ("TERM", 15)] {
        let home = TempDir::new().unwrap();
        let mut command = desktop.game(home.path());
        command.args("play --mode dungeon --seed 1 --size 320x200".split(' '));
        let mut game = desktop.launch(&mut command);
        for _ in 0..8 {
            desktop.xdotool("key space sleep 0.4");
        }
        assert_eq!(files(home.path(), "saves", "save").len(), 0);
        let kill = format!("kill -{name} {}", game.0.id());
        Command::new("sh").args(["-c", &kill]).status().unwrap();
        assert_eq!(game.0.wait().unwrap().signal(), Some(number));
        assert_eq!(files(home.path(), "saves", "save").len(), 1);
    }
}
