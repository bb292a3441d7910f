//! A private X display with the built game on it, driven as a player drives it.
//!
//! Needs the programs `Xvfb`, `xdotool` and `setxkbmap` (Debian: xvfb, xdotool, x11-xkb-utils).

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_secs(90);

/// A process that ends with the test, even with one that fails.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Desktop {
    pub display: String,
    _server: Running,
}

impl Desktop {
    pub fn start() -> Self {
        Self::start_with(&[])
    }

    pub fn start_with(server_options: &[&str]) -> Self {
        // -noreset keeps a keyboard layout after the program that set it has left.
        let mut server = Command::new("Xvfb")
            .args("-displayfd 1 -screen 0 1280x720x24 -nolisten tcp -noreset".split(' '))
            .args(server_options)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map(Running)
            .expect("Xvfb should be installed");
        let mut number = String::new();
        let output = server.0.stdout.take().unwrap();
        BufReader::new(output).read_line(&mut number).unwrap();
        assert!(!number.trim().is_empty(), "Xvfb did not start");
        Self {
            display: format!(":{}", number.trim()),
            _server: server,
        }
    }

    /// The game on this display, with its files in `home`. Add arguments, then `launch` it.
    pub fn game(&self, home: &Path) -> Command {
        let mut command = self.command(env!("CARGO_BIN_EXE_bankshot"));
        command.env("BANKSHOT_HOME", home);
        // A stray key must not take it online.
        command.env("BANKSHOT_NETWORK", "loopback");
        command
    }

    /// Starts the game, waits for its window, and gives that the keyboard.
    pub fn launch(&self, game: &mut Command) -> Running {
        let earlier = self.windows();
        let mut game = Running(game.spawn().unwrap());
        let window = wait_for("the game's window", || {
            assert_eq!(game.0.try_wait().unwrap(), None, "the game has exited");
            (self.windows().into_iter()).find(|window| !earlier.contains(window))
        });
        self.xdotool(&format!("windowfocus --sync {window}"));
        game
    }

    fn windows(&self) -> Vec<String> {
        let found = self.run("xdotool", "search --onlyvisible --name ^Bankshot");
        Vec::from_iter(found.unwrap_or_default().lines().map(str::to_owned))
    }

    /// Real input, such as `key w w space` or `mousemove 10 10 click 1`.
    pub fn xdotool(&self, arguments: &str) {
        let output = self.run("xdotool", arguments);
        assert!(output.is_some(), "xdotool {arguments} failed");
    }

    /// Runs a program on this display, and gives its output if it succeeds.
    pub fn run(&self, program: &str, arguments: &str) -> Option<String> {
        let output = self.command(program).args(arguments.split(' ')).output();
        let output = output.unwrap_or_else(|error| panic!("cannot run {program}: {error}"));
        let text = String::from_utf8_lossy(&output.stdout).into_owned();
        output.status.success().then_some(text)
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env("DISPLAY", &self.display);
        command.env_remove("WAYLAND_DISPLAY");
        command
    }
}

/// Asks until there is an answer.
pub fn wait_for<T>(what: &str, mut ask: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(answer) = ask() {
            return answer;
        }
        assert!(started.elapsed() < PATIENCE, "gave up waiting for {what}");
        sleep(Duration::from_millis(100));
    }
}
