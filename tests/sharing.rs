//! `share`, `solve`, `--code`, `--daily` and `pack zip`, run as a user runs them.

mod command;

use std::fs;
use std::path::Path;

use command::run;
use serde_json::Value;
use tempfile::TempDir;

const UNSOLVED: &str = "title = 'Own'\nlesson = ''\nrevision = 2\nsize = [14, 6, 20]\npar = 1\n\
                        weapons = { shell = 2 }\ntank = [0, 6]\ntargets = [[2, -6]]\n";

fn last_line(home: &Path, arguments: &str) -> String {
    let output = run(home, arguments);
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    let text = String::from_utf8(output.stdout).unwrap();
    text.lines().last().unwrap_or_default().to_owned()
}

fn json(home: &Path, arguments: &str) -> Value {
    serde_json::from_str(&last_line(home, &format!("{arguments} --json"))).unwrap()
}

fn failure(home: &Path, arguments: &str) -> (Option<i32>, String) {
    let output = run(home, arguments);
    (
        output.status.code(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

fn write_puzzle(home: &Path, more: &str) {
    fs::create_dir_all(home.join("mine/puzzles")).unwrap();
    fs::write(
        home.join("mine/puzzles/own.toml"),
        format!("{UNSOLVED}{more}"),
    )
    .unwrap();
}

#[test]
fn a_puzzle_is_solved_shared_and_won_elsewhere() {
    let (maker, friend) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let (maker, friend) = (maker.path(), friend.path());
    write_puzzle(maker, "");
    let found = json(maker, "solve --pack mine --puzzle own");
    assert!((0.001..0.5).contains(&found["winning_share"].as_f64().unwrap()));
    let [pitch, yaw, power] = ["pitch", "yaw", "power"].map(|key| &found["solution"][0][key]);
    write_puzzle(
        maker,
        &format!("solution = [{{ pitch = {pitch}, yaw = {yaw}, power = {power} }}]"),
    );

    last_line(maker, "pack zip mine --out mine.zip");
    let code = last_line(maker, "share --pack mine.zip --puzzle own");
    let end = json(friend, &format!("simulate --code {code}"));
    assert_eq!(end["winner"], 0);
    assert_eq!(end, json(maker, "simulate --pack mine --puzzle own"));
    let (status, message) = failure(friend, &format!("simulate --code {}", &code[..50]));
    assert!(
        status == Some(1) && message.contains("cut short"),
        "{message}"
    );
}

#[test]
fn a_puzzle_too_long_for_a_message_goes_as_a_picture() {
    let home = TempDir::new().unwrap();
    let home = home.path();
    let pile = |index: u32| {
        let [x, z] = [7919, 6841].map(|prime| f64::from(index * index * prime % 1999) / 1999.0);
        format!(
            "{{ material = 'wood', size = [0.25, 0.25, 0.25], at = [{}, {}] }}",
            -3.0 - 3.0 * x,
            16.0 * z - 8.0
        )
    };
    let piles = Vec::from_iter((0..250).map(pile)).join(",");
    let shot = "solution = [{ pitch = 0, yaw = -9, power = 90 }]";
    write_puzzle(home, &format!("blocks = [{piles}]\n{shot}"));
    let (status, message) = failure(home, "share --pack mine --puzzle own");
    assert!(
        status == Some(1) && message.contains("--out PICTURE.png"),
        "{message}"
    );
    let (status, message) = failure(home, "share --pack mine --puzzle own --out card.jpg");
    assert!(
        status == Some(2) && message.contains("only a PNG"),
        "{message}"
    );
    last_line(home, "share --pack mine --puzzle own --out card.png");
    assert_eq!(json(home, "simulate --code card.png")["winner"], 0);
}

#[test]
fn the_daily_shot_is_the_same_whatever_packs_are_on() {
    let home = TempDir::new().unwrap();
    let home = home.path();
    write_puzzle(home, "");
    fs::write(home.join("mine/rules.toml"), "flight.gravity = 30").unwrap();
    let end = json(home, "simulate --daily 2027-03-14");
    assert_eq!(end["winner"], 0);
    assert_eq!(end, json(home, "simulate --daily 2027-03-14 --pack mine"));
    assert_ne!(
        end["hash"],
        json(home, "simulate --daily 2027-03-15")["hash"]
    );
    for date in ["2027-02-29", "14-03-27", "tomorrow"] {
        assert_eq!(
            failure(home, &format!("simulate --daily {date}")).0,
            Some(2)
        );
    }
}
