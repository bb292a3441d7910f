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
        // A desktop may name an input method that is not running.
        game.env("XMODIFIERS", "@im=absent");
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
fn every_short_tap_counts_on_any_layout() {
    let unaimed = Match::start("us");
    unaimed.desktop.xdotool("key space");
    let [pitch, yaw, power] = unaimed.first_shot();
    drop(unaimed);
    for layout in ["us", "ua", "fr", "ru,us"] {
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
    let power_after = |input: &str| {
        let playing = Match::of("practice", "us");
        // The arrow that adds power can be clicked once it has been drawn, which a screenshot proves.
        playing
            .desktop
            .xdotool("getwindowfocus -f mousemove --window %1 336 440");
        playing.desktop.xdotool("key F12");
        wait_for("a frame", || {
            playing.home.path().join("pictures").exists().then_some(())
        });
        playing
            .desktop
            .xdotool(&format!("{input} sleep 0.5 key space"));
        playing.first_shot()[2]
    };
    let by_keys = power_after("key r r r r r r r");
    assert_eq!(by_keys, 25.0 + 7.0);
    assert_eq!(power_after("click --repeat 7 --delay 20 1"), by_keys);
}

/// Tests that look at the window as the X server and a window manager do.
#[cfg(target_os = "linux")]
mod x11 {
    use std::fs::{self, File};
    use std::os::unix::fs::FileExt;
    use std::thread::sleep;
    use std::time::Duration;

    use x11rb::protocol::xproto::{ClientMessageEvent, ConnectionExt, EventMask, ImageFormat};
    use x11rb::rust_connection::RustConnection;

    use super::*;

    fn focused_window(desktop: &Desktop) -> (RustConnection, u32) {
        let (connection, _) = x11rb::connect(Some(&desktop.display)).unwrap();
        let window = connection.get_input_focus().unwrap().reply().unwrap().focus;
        (connection, window)
    }

    /// The contents of the frames that the game shares with the server.
    fn shared_frames(game: &Running) -> Vec<Vec<u8>> {
        let process = Path::new("/proc").join(game.0.id().to_string());
        let memory = File::open(process.join("mem")).unwrap();
        let read = |line: &str| {
            let mut ends = line
                .split(['-', ' '])
                .map(|end| u64::from_str_radix(end, 16).unwrap());
            let (start, end) = (ends.next().unwrap(), ends.next().unwrap());
            let mut bytes = vec![0; (end - start) as usize];
            memory.read_exact_at(&mut bytes, start).unwrap();
            bytes
        };
        let maps = fs::read_to_string(process.join("maps")).unwrap();
        maps.lines()
            .filter(|line| line.contains("bankshot-frame"))
            .map(read)
            .collect()
    }

    #[test]
    #[ignore = "needs Xvfb"]
    fn the_window_shows_the_frame_with_shared_memory_and_without() {
        for (extension, frames) in [("+extension", 2), ("-extension", 0)] {
            let desktop = Desktop::start_with(&[extension, "MIT-SHM"]);
            let home = TempDir::new().unwrap();
            let settings = "lower_resolution_when_slow = false";
            fs::write(home.path().join("settings.toml"), settings).unwrap();
            let options = "play --players human,human --blocks 0 --size 641x401";
            let game = desktop.launch(desktop.game(home.path()).args(options.split(' ')));
            // A paused match stands still, so it equals its screenshot once the notice has gone.
            desktop.xdotool("key Escape sleep 1 key F12");
            let screenshot = wait_for("a screenshot", || {
                let file = fs::read_dir(home.path().join("pictures"))
                    .ok()?
                    .next()?
                    .ok()?;
                Some(image::open(file.path()).ok()?.into_rgb8())
            });
            let (connection, window) = focused_window(&desktop);
            wait_for("the same pixels in the window", || {
                let shown = connection.get_image(ImageFormat::Z_PIXMAP, window, 0, 0, 641, 401, !0);
                let shown = shown.unwrap().reply().unwrap().data;
                let rgb = shown
                    .chunks(4)
                    .flat_map(|pixel| [pixel[2], pixel[1], pixel[0]]);
                rgb.eq(screenshot.iter().copied()).then_some(())
            });
            assert_eq!(shared_frames(&game).len(), frames);
        }
    }

    #[test]
    #[ignore = "needs Xvfb"]
    fn a_minimised_window_draws_nothing_until_it_is_back() {
        let (desktop, home) = (Desktop::start(), TempDir::new().unwrap());
        // The match behind the menu never stands still.
        let game = desktop.launch(&mut desktop.game(home.path()));
        let is_drawing = || {
            let before = shared_frames(&game);
            sleep(Duration::from_secs(2));
            shared_frames(&game) != before
        };
        let (connection, window) = focused_window(&desktop);
        wait_for("frames", || is_drawing().then_some(()));
        connection.unmap_window(window).unwrap().check().unwrap();
        wait_for("frames to stop", || (!is_drawing()).then_some(()));
        connection.map_window(window).unwrap().check().unwrap();
        wait_for("frames again", || is_drawing().then_some(()));
    }

    #[test]
    #[ignore = "needs Xvfb"]
    fn closing_the_window_saves_the_match_and_quits() {
        let mut playing = Match::start("us");
        playing.desktop.xdotool("key space");
        playing.wait_for_event("fire");
        let (connection, window) = focused_window(&playing.desktop);
        let atom = |name: &str| {
            connection
                .intern_atom(false, name.as_bytes())
                .unwrap()
                .reply()
                .unwrap()
                .atom
        };
        let data = [atom("WM_DELETE_WINDOW"), 0, 0, 0, 0];
        let close = ClientMessageEvent::new(32, window, atom("WM_PROTOCOLS"), data);
        connection
            .send_event(false, window, EventMask::NO_EVENT, close)
            .unwrap()
            .check()
            .unwrap();
        let status = wait_for("the game to quit", || playing.game.0.try_wait().unwrap());
        assert!(status.success());
        assert_ne!(
            fs::read_dir(playing.home.path().join("saves"))
                .unwrap()
                .count(),
            0
        );
    }
}

/// One of two people who play each other, in windows on the same desktop.
struct Person {
    _game: Running,
    window: String,
    home: TempDir,
}

impl Person {
    fn at_online_menu(desktop: &Desktop) -> Self {
        let home = TempDir::new().unwrap();
        let settings = "window_size = [640, 480]\nquality = \"low\"\nrender_scale = 25";
        std::fs::write(home.path().join("settings.toml"), settings).unwrap();
        let game = desktop.launch(&mut desktop.game(home.path()));
        let window = desktop.run("xdotool", "getwindowfocus -f").unwrap();
        let person = Self {
            _game: game,
            window: window.trim().to_owned(),
            home,
        };
        person.press(desktop, "Down Down Down");
        person.press(desktop, "Return");
        person
    }

    /// Ends with the Mute key, whose mark on the settings shows that the game has had the others.
    fn press(&self, desktop: &Desktop, keys: &str) {
        let settings = self.home.path().join("settings.toml");
        let is_muted = || {
            std::fs::read_to_string(&settings)
                .unwrap()
                .contains("muted = true")
        };
        let was_muted = is_muted();
        let focus = format!("windowfocus --sync {} sleep 0.3", self.window);
        desktop.xdotool(&format!("{focus} key --delay 1 {keys} m"));
        wait_for(keys, || (is_muted() != was_muted).then_some(()));
    }

    fn finished_match(&self) -> Option<Vec<Value>> {
        let mut files = std::fs::read_dir(self.home.path().join("replays/recent")).ok()?;
        let events = replay(&files.next()?.ok()?.path());
        (events.last()?.get("winner").is_some()).then_some(events)
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn two_windows_get_from_the_title_to_a_finished_match_by_keys_and_paste() {
    let desktop = Desktop::start();
    let host = Person::at_online_menu(&desktop);
    host.press(&desktop, "Return");
    let guest = Person::at_online_menu(&desktop);
    guest.press(&desktop, "ctrl+v");
    wait_for("the guest to be let in", || {
        (guest.home.path().join("last-invite.txt").exists()).then_some(())
    });
    host.press(&desktop, "Return");
    // Straight up and feebly, so that the shell comes down on its own tank.
    let shot = format!("{}{}space", "w ".repeat(110), "f ".repeat(100));
    host.press(&desktop, &shot);
    let played = wait_for("the host's match to end", || host.finished_match());
    assert_eq!(played.last().unwrap()["winner"], 1);
    assert_eq!(wait_for("the guest's", || guest.finished_match()), played);
}
