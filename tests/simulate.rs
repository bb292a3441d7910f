//! `bankshot simulate` and `bankshot replay --json`, run as a user runs them.

mod command;

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;

use command::{bankshot, run};
use serde_json::Value;

fn events(folder: &Path, arguments: &str) -> Vec<Value> {
    let output = run(folder, arguments);
    assert!(
        output.status.success() && output.stderr.is_empty(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    output
        .stdout
        .lines()
        .map(|line| serde_json::from_str(&line.unwrap()).unwrap())
        .collect()
}

fn named<'a>(events: &'a [Value], name: &str) -> Vec<&'a Value> {
    let found: Vec<&Value> = events
        .iter()
        .filter(|event| event["event"] == name)
        .collect();
    assert!(!found.is_empty(), "no {name} event");
    found
}

#[test]
fn a_campaign_match_reports_its_medals_and_its_replay_agrees() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = "simulate --campaign 1 --players ace --seed 1 --json --record match";
    let played = events(folder.path(), arguments);
    assert_eq!(played, events(folder.path(), "replay match --json"));
    let end = named(&played, "end")[0];
    let fired = named(&played, "fire")
        .into_iter()
        .filter(|shot| shot["tank"] == 0);
    assert_eq!(end["campaign"]["shots"], fired.count());
    assert_eq!(end["campaign"]["won"], end["winner"] == 0);
    assert_eq!(end["campaign"]["medals"][0], end["campaign"]["won"]);

    for (options, cause) in [
        ("0", "from 1 to"),
        ("999", "from 1 to"),
        ("1 --players ace,ace", "one player"),
    ] {
        let output = run(folder.path(), &format!("simulate --campaign {options}"));
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(2) && message.contains(cause),
            "{message}"
        );
    }
}

#[test]
fn a_match_and_its_replay_print_the_same_lines() {
    let folder = tempfile::tempdir().unwrap();
    for options in [
        "--players rookie,gunner,ace",
        "--mode tournament --wind --players ace,gunner",
        "--room works",
    ] {
        let played = events(
            folder.path(),
            &format!("simulate --seed 5 --json --record match {options}"),
        );
        assert_eq!(played.last().unwrap()["event"], "end");
        assert!(
            played == events(folder.path(), "replay match --json"),
            "{options}"
        );
        assert!(folder.path().join("match").metadata().unwrap().len() < 100 * 1024);
    }
}

#[test]
fn classic_events_show_the_rules() {
    let folder = tempfile::tempdir().unwrap();
    let all = events(
        folder.path(),
        "simulate --seed 2 --json --players rookie,rookie,gunner,gunner",
    );
    let number = |event: &Value, key| event[key].as_f64().unwrap();
    let is_constant = |values: Vec<f64>| {
        values.len() > 1
            && values
                .iter()
                .all(|value| (value / values[0] - 1.0).abs() < 1e-4)
    };
    assert!(is_constant(
        named(&all, "bounce")
            .iter()
            .map(|bounce| number(bounce, "speed_out") / number(bounce, "speed_in"))
            .collect()
    ));
    let splashes = named(&all, "damage")
        .into_iter()
        .filter(|damage| damage["cause"] == "splash");
    assert!(is_constant(
        splashes
            .map(|splash| number(splash, "amount") * number(splash, "distance").max(1.0))
            .collect()
    ));
    assert_eq!(named(&all, "fire")[0]["tank"], 0);
    assert_eq!(
        named(&all, "block_destroyed")[0]["position"]
            .as_array()
            .unwrap()
            .len(),
        3
    );
    let winner = &named(&all, "end")[0]["winner"];
    assert!(
        named(&all, "tank_destroyed")
            .iter()
            .all(|death| death["tank"] != *winner)
    );
}

#[test]
fn the_end_of_a_team_match_names_the_team() {
    let folder = tempfile::tempdir().unwrap();
    let all = events(
        folder.path(),
        "simulate --seed 1 --json --players ace,rookie,ace,rookie --teams 7,2,7,2",
    );
    assert_eq!(named(&all, "end")[0]["team"], 7);
}

#[test]
fn max_ticks_stops_a_match_before_its_end() {
    let folder = tempfile::tempdir().unwrap();
    let all = events(
        folder.path(),
        "simulate --seed 1 --json --max-ticks 400 --record part",
    );
    assert!(
        !all.is_empty()
            && all
                .iter()
                .all(|event| event["tick"].as_u64().unwrap() <= 400 && event["event"] != "end")
    );
    assert!(all == events(folder.path(), "replay part --json"));
}

#[test]
fn a_puzzle_plays_its_stored_solution() {
    let folder = tempfile::tempdir().unwrap();
    let all = events(folder.path(), "simulate --json --puzzle 04_bank_shot");
    assert_eq!(
        (named(&all, "fire").len(), &named(&all, "end")[0]["winner"]),
        (1, &Value::from(0))
    );
}

#[test]
fn options_that_cannot_work_say_what_would() {
    let folder = tempfile::tempdir().unwrap();
    let cases = [
        ("--players ace", 1, "from 2 to 8 players"),
        (
            "--players ace,ace,ace,ace,ace,ace,ace,ace,ace",
            1,
            "from 2 to 8 players",
        ),
        ("--players ace,wizard", 2, "rookie, gunner, ace"),
        ("--players human,ace", 1, "use `play`"),
        ("--blocks 1000000", 1, "up to"),
        ("--room nowhere", 1, "hall"),
        ("--teams 1,1", 1, "at least two"),
        ("--teams 1", 2, "each of the 2 players"),
        ("--mode tournament --rounds 0", 1, "from 1 to 99"),
        ("--rounds 3", 2, "--mode tournament"),
        ("--puzzle 04_bank_shot --wind", 2, "cannot be used with"),
        (
            "--puzzle 04_bank_shot --campaign 1",
            2,
            "cannot be used with",
        ),
    ];
    for (options, status, advice) in cases {
        let output = run(folder.path(), &format!("simulate {options}"));
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(status) && message.contains(advice),
            "{options}: {message}"
        );
    }
}

#[test]
fn a_reader_that_stops_early_is_no_failure() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = bankshot(
        folder.path(),
        "simulate --json --seed 1 --mode tournament --rounds 99",
    );
    let mut child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    BufReader::new(child.stdout.take().unwrap())
        .read_line(&mut String::new())
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn a_gif_never_replaces_its_own_replay() {
    let folder = tempfile::tempdir().unwrap();
    let played = events(folder.path(), "simulate --json --seed 1 --record duel");
    let output = run(folder.path(), "replay duel --gif ./duel");
    assert_eq!(output.status.code(), Some(1));
    assert!(played == events(folder.path(), "replay duel --json"));
}

#[test]
fn a_recording_is_whole_though_the_reader_of_the_events_leaves() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = "simulate --seed 1 --mode tournament --players rookie,rookie --json --record r";
    let mut command = bankshot(folder.path(), arguments);
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    assert!(child.wait().unwrap().success());
    let replayed = events(folder.path(), "replay r --json");
    assert_eq!(replayed.last().unwrap()["event"], "end");
}

#[test]
fn no_text_of_a_pack_or_an_argument_steers_the_terminal() {
    let folder = tempfile::tempdir().unwrap();
    let floor = "title = \"\\u001b[2J\"\ntheme = \"keep\"\nmap = '''\n#####\n#@.X#\n#####\n'''";
    std::fs::create_dir_all(folder.path().join("p/floors")).unwrap();
    std::fs::write(folder.path().join("p/floors/00\u{9b}.toml"), floor).unwrap();
    for (arguments, escaped) in [
        (
            "simulate --mode dungeon --players ace --max-ticks 1 --pack p",
            r"\u{1b}[2J",
        ),
        ("pack check p", r"\u{9b}"),
        ("replay \u{1b}[2J", r"\u{1b}[2J"),
        ("simulate --players \u{1b}[2J", r"\u{1b}[2J"),
    ] {
        let output = run(folder.path(), arguments);
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(
            text.contains(escaped) && !text.contains(['\u{1b}', '\u{9b}']),
            "{text:?}"
        );
    }
}

#[test]
fn a_photo_strip_that_would_fill_the_memory_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = "photo --size 8192x8192 --effect explosion --seconds 1,2,3 --out strip.png";
    let output = run(folder.path(), arguments);
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("135 million pixels"));
}

#[test]
fn a_replay_names_a_pack_that_is_missing() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("moon")).unwrap();
    std::fs::write(folder.path().join("moon/pack.toml"), "version = \"3\"").unwrap();
    let played = events(
        folder.path(),
        "simulate --pack moon --max-ticks 200 --record r --json",
    );
    assert_eq!(events(folder.path(), "replay r --json --pack moon"), played);
    let output = run(folder.path(), "replay r --json");
    assert!(output.status.success());
    assert!(String::from_utf8_lossy(&output.stderr).contains("`moon` 3, which is missing"));
}

#[test]
fn the_replay_of_a_full_hall_is_small_enough_to_send() {
    let (folder, players) = (tempfile::tempdir().unwrap(), ["rookie"; 8].join(","));
    let arguments = format!("simulate --seed 1 --players {players} --record match");
    assert!(run(folder.path(), &arguments).status.success());
    let replay = std::fs::metadata(folder.path().join("match")).unwrap();
    assert!(replay.len() < 100 * 1024);
}
