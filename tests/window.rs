//! The built game in a real window, played with real keys. Those that need a display are run with
//! `cargo test --test window -- --ignored`; `support` says what must be installed.

mod support;

use std::path::Path;
use std::process::Command;

use serde_json::Value;
use support::{Desktop, Running, wait_for};
use tempfile::TempDir;

/// Two people in an empty hall, with their match being recorded.
struct Match {
    game: Running,
    desktop: Desktop,
    home: TempDir,
}

impl Match {
    fn start(layout: &str) -> Self {
        Self::of("classic", layout)
    }

    fn of(mode: &str, layout: &str) -> Self {
        let (desktop, home) = (Desktop::start(), TempDir::new().unwrap());
        assert!(desktop.run("setxkbmap", layout).is_some());
        let mut game = desktop.game(home.path());
        game.args("play --players human,human --seed 1 --blocks 0 --size 640x480".split(' '));
        game.args(["--mode", mode]);
        game.arg("--record").arg(home.path().join("match"));
        Self {
            game: desktop.launch(&mut game),
            desktop,
            home,
        }
    }

    fn wait_for_event(&self, name: &str) -> Value {
        wait_for(name, || {
            let events = replay(&self.home.path().join("match"));
            events.into_iter().find(|event| event["event"] == name)
        })
    }

    /// Pitch, yaw and power of the first shot.
    fn first_shot(&self) -> [f64; 3] {
        let shot = self.wait_for_event("fire");
        ["pitch", "yaw", "power"].map(|key| shot[key].as_f64().unwrap())
    }
}

fn bankshot() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_bankshot"));
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

fn replay(file: &Path) -> Vec<Value> {
    let output = bankshot().args(["replay", "--json"]).arg(file).output();
    let lines = String::from_utf8(output.unwrap().stdout).unwrap();
    lines
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_says_so_in_one_line() {
    let home = TempDir::new().unwrap();
    let output = bankshot()
        .env("BANKSHOT_HOME", home.path())
        .output()
        .unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(
        (output.status.code(), message.lines().count()),
        (Some(1), 1)
    );
    assert!(message.contains("no display"), "{message}");
}

#[test]
#[ignore = "needs Xvfb"]
fn every_short_tap_counts_on_us_and_russian_layouts() {
    let unaimed = Match::start("us");
    unaimed.desktop.xdotool("key space");
    let [pitch, yaw, power] = unaimed.first_shot();
    drop(unaimed);
    for layout in ["us", "ru"] {
        let aimed = Match::start(layout);
        // Key codes, so that it is the keys in the places of W, S, A, D, R, F and Space.
        let taps = [
            (25, 20),
            (39, 2),
            (38, 7),
            (40, 2),
            (27, 9),
            (41, 1),
            (65, 1),
        ];
        let codes = taps.map(|(code, count)| format!(" {code}").repeat(count));
        aimed
            .desktop
            .xdotool(&format!("key --delay 1{}", codes.concat()));
        let [new_pitch, new_yaw, new_power] = aimed.first_shot();
        let changes = [
            new_pitch - pitch,
            (new_yaw - yaw).rem_euclid(360.0),
            new_power - power,
        ];
        assert_eq!(changes.map(f64::round), [18.0, 5.0, 8.0], "{layout}");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_match_is_played_to_its_end_through_resizes_and_then_quit() {
    let mut playing = Match::start("us");
    for size in ["1 1", "1280 720", "3 500", "800 600"] {
        playing
            .desktop
            .xdotool(&format!("getwindowfocus -f windowsize {size} sleep 0.1"));
    }
    // Straight up and feebly, so that the shell comes down on its own tank.
    let keys = format!(
        "key --delay 1 Tab{}{} space",
        " w".repeat(50),
        " f".repeat(30)
    );
    playing.desktop.xdotool(&keys);
    assert_eq!(playing.wait_for_event("end")["winner"], 1);
    // The last row of the result is Quit. A result is deaf for a moment, so it may hear Return
    // without End and start a rematch; the last row of that match's pause menu is Quit too.
    let mut tries = 0;
    let status = wait_for("the game to quit", || {
        tries += 1;
        if tries % 50 == 0 {
            playing.desktop.xdotool("key Escape");
        }
        playing.desktop.xdotool("key End Return");
        playing.game.0.try_wait().unwrap()
    });
    assert!(status.success());
}

#[test]
#[ignore = "needs Xvfb"]
fn instant_clicks_count_as_keys_do() {
    let weapon_after = |input: &str| {
        let playing = Match::of("practice", "us");
        // The weapon's panel can be clicked once it has been drawn, which a screenshot proves.
        playing
            .desktop
            .xdotool("getwindowfocus -f mousemove --window %1 450 450");
        playing.desktop.xdotool("key F12");
        wait_for("a frame", || {
            playing.home.path().join("pictures").exists().then_some(())
        });
        playing
            .desktop
            .xdotool(&format!("{input} sleep 0.5 key space"));
        playing.wait_for_event("fire")["weapon"].clone()
    };
    let by_keys = weapon_after("key e e e e e e e");
    assert_ne!(by_keys, "shell");
    assert_eq!(weapon_after("click --repeat 7 --delay 20 1"), by_keys);
}
