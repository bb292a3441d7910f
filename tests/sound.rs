//! Sound from the built game: `audition` into files, and a real match into a private PulseAudio.
//!
//! The ignored tests need `pulseaudio`, `parec`, `pactl` and ALSA's PulseAudio plugin (Debian:
//! pulseaudio, pulseaudio-utils, libasound2-plugins), and what `support` needs.

#[cfg(target_os = "linux")]
mod support;

use std::f32::consts::TAU;
use std::path::Path;
use std::process::{Command, Output};

use tempfile::TempDir;

const RATE: usize = 48_000;

/// Adds a tone at half of full scale to the pack in `folder`.
fn write_tone(folder: &Path, name: &str, hertz: u32, rate: u32, seconds: f32) {
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: rate,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    std::fs::create_dir_all(folder.join("sounds")).unwrap();
    let path = folder.join(format!("sounds/{name}.wav"));
    let mut file = hound::WavWriter::create(path, spec).unwrap();
    for frame in 0..(seconds * rate as f32) as u32 {
        let phase = TAU * (frame * hertz % rate) as f32 / rate as f32;
        file.write_sample((phase.sin() * 16_384.0).round() as i16)
            .unwrap();
    }
}

fn energy(samples: &[f32]) -> f32 {
    samples.iter().map(|&s| f64::from(s * s)).sum::<f64>() as f32
}

fn decibels(energy_ratio: f32) -> f32 {
    10.0 * energy_ratio.log10()
}

/// Exact when the samples hold a whole number of cycles.
fn amplitude_at(samples: &[f32], hertz: u32) -> f32 {
    let (mut cos, mut sin) = (0.0, 0.0);
    for (frame, sample) in samples.iter().enumerate() {
        let phase = TAU * (frame * hertz as usize % RATE) as f32 / RATE as f32;
        cos += f64::from(sample * phase.cos());
        sin += f64::from(sample * phase.sin());
    }
    (2.0 * cos.hypot(sin) / samples.len() as f64) as f32
}

/// A folder to work in, with an empty pack called `mine`.
struct Studio(TempDir);

impl Studio {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("mine")).unwrap();
        Self(folder)
    }

    fn pack(&self) -> std::path::PathBuf {
        self.0.path().join("mine")
    }

    fn run(&self, arguments: &str) -> Output {
        Command::new(env!("CARGO_BIN_EXE_bankshot"))
            .current_dir(self.0.path())
            .env("BANKSHOT_HOME", self.0.path().join("home"))
            .arg("audition")
            .args(arguments.split(' '))
            .output()
            .unwrap()
    }

    /// The left and the right channel.
    fn audition(&self, arguments: &str) -> [Vec<f32>; 2] {
        let output = self.run(&format!("{arguments} --out out.wav"));
        assert!(
            output.status.success() && output.stderr.is_empty(),
            "{output:?}"
        );
        let file = hound::WavReader::open(self.0.path().join("out.wav")).unwrap();
        assert_eq!((file.spec().channels, file.spec().sample_rate), (2, 48_000));
        let samples: Vec<i16> = file.into_samples().map(Result::unwrap).collect();
        [0, 1].map(|side| {
            let side = samples.iter().skip(side).step_by(2);
            side.map(|&sample| f32::from(sample) / 32_768.0).collect()
        })
    }
}

#[test]
fn audition_places_a_sound_and_gives_the_same_file_each_time() {
    let studio = Studio::new();
    let near = studio.audition("bounce_metal --distance 2");
    assert_eq!(near, studio.audition("Bounce_Metal --distance 2"));
    assert_ne!(
        near,
        studio.audition("bounce_metal --distance 2 --pack neon")
    );
    let far = studio.audition("bounce_metal --distance 60");
    assert!(decibels(energy(&near[0]) / energy(&far[0])) > 12.0);
    assert!(far[0].ends_with(&[0.0; 100]));

    let [left, right] = studio.audition("fire --distance 5 --bearing 90 --dry");
    assert!(decibels(energy(&right) / energy(&left)) > 6.0);
    let [left, right] = studio.audition("fire --distance 5 --bearing -90 --dry");
    assert!(decibels(energy(&left) / energy(&right)) > 6.0);
}

#[test]
fn a_dropped_in_sound_plays_at_its_pitch_and_as_sounds_toml_says() {
    let studio = Studio::new();
    let steady = RATE / 10..RATE * 3 / 10;
    for rate in [8_000, 22_050, 96_000] {
        write_tone(&studio.pack(), "Beep", 1000, rate, 0.8);
        let [left, _] = studio.audition("beep --distance 2 --dry --pack mine");
        // Half of full scale, shared equally between two sides.
        assert!((amplitude_at(&left[steady.clone()], 1000) - 0.3536).abs() < 0.003);
        assert!(left.len() < RATE);
    }
    let tuning = "[beep]\ngain = 0.5\npitch = 2\n";
    std::fs::write(studio.pack().join("sounds.toml"), tuning).unwrap();
    let [left, _] = studio.audition("beep --distance 2 --dry --pack mine");
    assert!((amplitude_at(&left[steady], 2000) - 0.1768).abs() < 0.003);
}

#[test]
fn the_tail_is_as_long_as_the_room_asks() {
    let studio = Studio::new();
    std::fs::create_dir(studio.pack().join("rooms")).unwrap();
    for asked in [0.8, 3.0] {
        let room = format!("size = [30, 10, 30]\ndecay_seconds = {asked}\n");
        std::fs::write(studio.pack().join("rooms/cell.toml"), room).unwrap();
        let [left, _] = studio.audition("bounce_stone --distance 10 --room cell --pack mine");
        // The energy still to come falls by 20 dB in a third of the time.
        let after = |seconds: f32| energy(&left[(seconds * RATE as f32) as usize..]);
        let fall = decibels(after(0.2) / after(0.2 + asked / 3.0));
        assert!((17.0..24.0).contains(&fall), "{fall} dB for {asked} s");
    }
}

#[test]
fn audition_says_what_is_wrong_and_writes_nothing() {
    let studio = Studio::new();
    std::fs::create_dir(studio.pack().join("sounds")).unwrap();
    std::fs::write(studio.pack().join("sounds/fire.wav"), "RIFF and no more").unwrap();
    for (arguments, status, words) in [
        ("explsion --distance 2 --out out.wav", 1, "`explosion`"),
        ("fire --distance 2 --room hal --out out.wav", 1, "hall"),
        ("fire --distance 2 --pack mine --out out.wav", 1, "fire.wav"),
        ("fire --distance 2 --out mine", 1, "cannot write mine"),
        ("fire --distance -1 --out out.wav", 2, "metres from 0"),
        ("fire --distance NaN --out out.wav", 2, "metres from 0"),
        (
            "fire --distance 2 --bearing inf --out out.wav",
            2,
            "degrees",
        ),
    ] {
        let output = studio.run(arguments);
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(status), "{arguments}: {message}");
        assert!(message.contains(words), "{arguments}: {message}");
        assert!(!studio.0.path().join("out.wav").exists());
    }
}

#[cfg(target_os = "linux")]
mod on_a_desktop {
    use std::fs::File;
    use std::io::Read;
    use std::process::Stdio;
    use std::sync::mpsc::{self, Receiver};
    use std::thread::sleep;
    use std::time::{Duration, Instant};

    use super::support::{Desktop, Running, wait_for};
    use super::*;

    // The tones that stand for the shot and for the turret.
    const FIRE_HERTZ: u32 = 1500;
    const TURN_HERTZ: u32 = 2500;
    const HEARD: f32 = 0.02;
    /// The recording arrives in pieces of 2 ms.
    const PIECE_FRAMES: usize = RATE / 500;

    /// A PulseAudio server in a folder of its own, and a recording of all that it plays.
    struct SoundServer {
        pieces: Receiver<(Instant, Vec<f32>)>,
        _recorder: Running,
        _server: Running,
    }

    impl SoundServer {
        fn start(folder: &Path) -> Self {
            let socket = folder.join("socket");
            let _ = std::fs::remove_file(&socket);
            let protocol = format!(
                "module-native-protocol-unix socket={} auth-anonymous=1",
                socket.display()
            );
            let server = Self::client(folder, &mut Command::new("pulseaudio"))
                .args(["-n", "--daemonize=no", "--exit-idle-time=-1"])
                .args(["--disable-shm", "--use-pid-file=no", "-L", &protocol])
                .args([
                    "-L",
                    "module-null-sink sink_name=null norewinds=1 rate=48000",
                ])
                .stderr(Stdio::null())
                .spawn();
            let server = Running(server.expect("pulseaudio should be installed"));
            wait_for("the sound server", || {
                let mut ask = Command::new("pactl");
                let answer = Self::client(folder, &mut ask).arg("info").output();
                answer.unwrap().status.success().then_some(())
            });

            let recorder = Self::client(folder, &mut Command::new("parec"))
                .args(["-d", "null.monitor", "--latency-msec=5", "--raw"])
                .args(["--format=float32le", "--rate=48000", "--channels=1"])
                .stdout(Stdio::piped())
                .spawn();
            let mut recorder = Running(recorder.unwrap());
            let mut recording = recorder.0.stdout.take().unwrap();
            let (sender, pieces) = mpsc::channel();
            std::thread::spawn(move || {
                let mut piece = [[0; 4]; PIECE_FRAMES];
                while recording.read_exact(piece.as_flattened_mut()).is_ok() {
                    let _ = sender.send((Instant::now(), piece.map(f32::from_le_bytes).to_vec()));
                }
            });
            Self {
                pieces,
                _recorder: recorder,
                _server: server,
            }
        }

        /// Points a program at the server in `folder`, and at no other.
        fn client<'a>(folder: &Path, command: &'a mut Command) -> &'a mut Command {
            let (cookie, alsa) = (folder.join("cookie"), folder.join("asound.conf"));
            if !alsa.exists() {
                std::fs::write(&cookie, [0; 256]).unwrap();
                std::fs::write(&alsa, "pcm.default { type pulse }").unwrap();
            }
            command
                .env("PULSE_SERVER", format!("unix:{}/socket", folder.display()))
                .env("PULSE_COOKIE", cookie)
                .env("ALSA_CONFIG_PATH", alsa)
                .env("HOME", folder)
                .env("XDG_RUNTIME_DIR", folder)
        }

        /// When a tone first arrived, among what has been recorded since the last call.
        fn heard(&self, hertz: u32) -> Option<Instant> {
            let pieces: Vec<_> = self.pieces.try_iter().collect();
            let has_it = |(_, piece): &&(_, Vec<f32>)| {
                let amplitude = amplitude_at(piece, hertz);
                let share = amplitude * amplitude / 2.0 / (energy(piece) / piece.len() as f32);
                amplitude > HEARD && share > 0.5
            };
            pieces.iter().find(has_it).map(|&(arrived, _)| arrived)
        }
    }

    /// A match between two people, whose shot and turret are tones.
    fn play(desktop: &Desktop, studio: &Studio) -> Running {
        let (folder, pack) = (studio.0.path(), studio.pack());
        write_tone(&pack, "fire", FIRE_HERTZ, 16_000, 0.5);
        write_tone(&pack, "turret_turn", TURN_HERTZ, 16_000, 0.5);
        let tunings = "fire = { variation = 0 }\nturret_turn = { gain = 2, reverb = 0 }";
        std::fs::write(pack.join("sounds.toml"), tunings).unwrap();
        // A silent recording in place of the match's music, whose notes might pass for a tone.
        write_tone(&pack, "music_duel", 0, 16_000, 0.5);
        let mut game = desktop.game(&folder.join("home"));
        SoundServer::client(folder, &mut game)
            .args("play --players human,human --seed 1 --size 640x360 --pack".split(' '))
            .arg(pack)
            .stderr(File::create(folder.join("stderr")).unwrap());
        desktop.launch(&mut game)
    }

    fn turn_until_heard(desktop: &Desktop, server: &SoundServer) {
        wait_for("the turret's sound", || {
            desktop.xdotool("key a");
            server.heard(TURN_HERTZ)
        });
    }

    #[test]
    #[ignore = "needs Xvfb and PulseAudio"]
    fn the_shot_is_heard_and_sound_returns_with_the_server() {
        let (desktop, studio) = (Desktop::start(), Studio::new());
        let folder = studio.0.path();
        let server = SoundServer::start(folder);
        let mut game = play(&desktop, &studio);
        turn_until_heard(&desktop, &server);

        drop(server);
        sleep(Duration::from_secs(4));
        assert_eq!(game.0.try_wait().unwrap(), None, "the game should play on");
        let server = SoundServer::start(folder);
        turn_until_heard(&desktop, &server);

        assert_eq!(server.heard(FIRE_HERTZ), None);
        desktop.xdotool("key space");
        wait_for("the shot", || server.heard(FIRE_HERTZ));
        let complaints = std::fs::read_to_string(folder.join("stderr")).unwrap();
        assert!(complaints.lines().count() <= 2, "{complaints}");
    }

    mod benchmarks {
        use super::*;

        /// The key goes down at some moment while `xdotool` runs, so the true delay lies between
        /// the two that are printed.
        #[test]
        #[ignore = "a benchmark"]
        fn a_key_is_heard_within_a_tenth_of_a_second() {
            const PRESSES: u64 = 21;
            let (desktop, studio) = (Desktop::start(), Studio::new());
            let server = SoundServer::start(studio.0.path());
            let _game = play(&desktop, &studio);
            turn_until_heard(&desktop, &server);
            let (mut from_start, mut from_end) = (Vec::new(), Vec::new());
            for press in 0..PRESSES {
                // Uneven pauses, so that presses fall at every point of a frame.
                sleep(Duration::from_millis(300 + press));
                server.heard(TURN_HERTZ);
                let started = Instant::now();
                desktop.xdotool("keydown --delay 0 a");
                let ended = Instant::now();
                let heard = wait_for("the turret's sound", || server.heard(TURN_HERTZ));
                desktop.xdotool("keyup a");
                from_start.push(heard - started);
                from_end.push(heard - ended);
            }
            for (moment, mut delays) in [("start", from_start), ("end", from_end)] {
                delays.sort();
                let (median, max) = (delays[delays.len() / 2], delays[delays.len() - 1]);
                println!(
                    "from xdotool's {moment} to the recorder: median {median:.1?}, most {max:.1?}"
                );
                assert!(median < Duration::from_millis(100));
            }
        }
    }
}
