//! Real processes play over real sockets, confined to the loopback address.
//! trials.sh, beside this file, does the same through routers, relays and lossy cables.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Child, Command, Output};
use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

const PATIENCE: Duration = Duration::from_secs(180);

fn bankshot(home: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_bankshot"));
    command.args(arguments.split(' ')).current_dir(home);
    command
        .env("BANKSHOT_HOME", home)
        .env("BANKSHOT_NETWORK", "loopback");
    command
}

/// A process with a home of its own, which ends with the test.
struct Peer {
    child: Child,
    home: TempDir,
}

impl Peer {
    fn start(arguments: &str) -> Peer {
        let home = tempfile::tempdir().unwrap();
        let [out, err] = ["out", "err"].map(|name| File::create(home.path().join(name)).unwrap());
        let child = bankshot(home.path(), arguments)
            .stdout(out)
            .stderr(err)
            .spawn()
            .unwrap();
        Peer { child, home }
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.home.path().join(name)).unwrap()
    }

    fn wait_for<T>(&mut self, ask: impl Fn(&mut Peer) -> Option<T>) -> T {
        let started = Instant::now();
        loop {
            let has_ended = self.child.try_wait().unwrap().is_some();
            if let Some(answer) = ask(self) {
                return answer;
            }
            assert!(
                !has_ended && started.elapsed() < PATIENCE,
                "{}",
                self.read("err")
            );
            sleep(Duration::from_millis(20));
        }
    }

    fn code(&mut self) -> String {
        let line = self.wait_for(|peer| Some(peer.read("out").split_once('\n')?.0.to_owned()));
        assert!(
            line.starts_with(r#"{"tick":0,"event":"invite","code":""#),
            "{line}"
        );
        serde_json::from_str::<Value>(&line).unwrap()["code"]
            .as_str()
            .unwrap()
            .to_owned()
    }

    /// Waits for it to end well, and gives what it printed.
    fn events(&mut self) -> String {
        let status = self.wait_for(|peer| peer.child.try_wait().unwrap());
        assert!(status.success(), "{}", self.read("err"));
        let out = self.read("out");
        String::from_iter(
            out.split_inclusive('\n')
                .filter(|line| !line.contains(r#""invite""#)),
        )
    }

    fn replayed(&self) -> String {
        let output = bankshot(self.home.path(), "replay match.replay --json")
            .output()
            .unwrap();
        String::from_utf8(output.stdout).unwrap()
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn a_host_a_player_and_a_watcher_see_one_match_to_its_end() {
    let mut host =
        Peer::start("host --players remote,ace --blocks 8 --seed 3 --json --record match.replay");
    let code = host.code();
    let mut watcher = Peer::start(&format!("join {code} --watch --json"));
    host.wait_for(|host| host.read("err").contains("is watching").then_some(()));
    let mut player = Peer::start(&format!(
        "join {code} --bot ace --json --record match.replay"
    ));

    let events = host.events();
    let is_own_shot =
        |line: &str| line.contains(r#""event":"fire""#) && line.contains(r#""tank":0"#);
    assert!(
        events.lines().any(is_own_shot) && !host.read("err").contains("dropped"),
        "{events}"
    );
    assert!(events.lines().last().unwrap().contains(r#""event":"end""#));
    for other in [
        player.events(),
        watcher.events(),
        host.replayed(),
        player.replayed(),
    ] {
        assert_eq!(other, events);
    }
}

#[test]
fn a_dungeon_stops_everywhere_at_the_hosts_last_tick() {
    let mut host =
        Peer::start("host --mode dungeon --players ace,remote --seed 1 --max-ticks 400 --json");
    let mut player = Peer::start(&format!("join {} --bot ace --json", host.code()));
    let events = host.events();
    assert!(!events.is_empty());
    assert_eq!(player.events(), events);
}

#[test]
fn what_cannot_work_is_refused_with_its_cause() {
    let mut host = Peer::start("host --json");
    let (code, home) = (host.code(), host.home.path());
    let refused = |output: Output, status, sign: &str| {
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(status) && said.contains(sign),
            "{said}"
        );
    };
    for (arguments, status, sign) in [
        (format!("join {code} --json --watch"), 1, "your own code"),
        (
            format!("join {} --json", &code[..code.len() - 3]),
            1,
            "cut short",
        ),
        (
            format!("join {code} --json --bot human"),
            2,
            "choose from rookie",
        ),
        (
            "host --json --players human,remote".into(),
            1,
            "no keyboard",
        ),
        ("host --json --relay ftp://relay".into(), 2, "https://"),
        ("host --json --resume".into(), 1, "no unfinished match"),
        ("simulate --players ace,remote".into(), 2, "bankshot host"),
    ] {
        refused(bankshot(home, &arguments).output().unwrap(), status, sign);
    }
    let mistyped = bankshot(home, "host --json --lan")
        .env("BANKSHOT_NETWORK", "lopback")
        .output();
    refused(mistyped.unwrap(), 1, "set it to `loopback`");
}
