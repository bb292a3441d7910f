//! Each mistake in a TOML file is reported once, on its own line.

use glam::Vec3;
use serde::Deserialize;

use super::Tree;
use super::bounds::within;
use crate::assets::problem::{Place, Problem};

#[derive(Debug, PartialEq, Deserialize)]
struct Lamp {
    position: Vec3,
    #[serde(default, deserialize_with = "within::<0, 2, _, _>")]
    intensity: f32,
}

#[derive(Debug, PartialEq, Deserialize)]
struct Lamps {
    lamps: Vec<Lamp>,
}

fn tree(text: &str, file: &str) -> Result<Tree, Vec<Problem>> {
    Tree::parse(text, &Place::nowhere(file))
}

fn messages(text: &str) -> Vec<String> {
    let problems = tree(text, "f")
        .and_then(|tree| tree.read::<Lamps>())
        .unwrap_err();
    problems.iter().map(Problem::to_string).collect()
}

#[test]
fn a_vector_has_several_spellings() {
    for vector in [
        "[0, -1.5, 64]",
        r#""0 -1.5 64""#,
        r#"" 0, -1.5,  64 ""#,
        r#""0,-1.5,64.0""#,
    ] {
        let lamp: Lamp = tree(&format!("format = 1\nPosition = {vector}"), "f")
            .unwrap()
            .read()
            .unwrap();
        assert_eq!(lamp.position, Vec3::new(0.0, -1.5, 64.0));
    }
}

#[test]
fn every_mistake_is_reported_once_with_its_line() {
    let text = r#"[[lamps]]
        postion = [0, 0, 0]
        intensity = 3
        [[lamps]]
        position = [0, "high", 0]
        [[lamps]]
        position = "1 2 3 4"
        [[lamps]]
        position = "1,5 2 3"
        [[lamps]]
        intensity = "2""#;
    let wanted = [
        "f:2: unknown key `postion`; did you mean `position`?",
        "f:3: `intensity`: 3 is out of range; use 0 to 2",
        "f:5: `position`: expected a number, but found string \"high\"",
        "f:7: `position`: expected 3 numbers, but found 4",
        "f:9: `position`: `1,5` is not a number; write a list such as [0, 1.5, 64] or \"0 1.5 64\"",
        "f:10: `lamps`: `position` is missing; add it",
        "f:11: `intensity`: expected a number, but found string \"2\"",
    ];
    assert_eq!(messages(text), wanted);
}

#[test]
fn text_that_is_not_toml_gets_a_hint() {
    for (text, start, hint) in [
        ("a = 1\nb = “x”", "f:2:", "straight quotes"),
        ("```toml\na = 1\n```", "f:1:", "remove the ```"),
        ("a = 1,5", "f:1:", "with a point"),
        ("\n\na = \"art\\floor\\old\"", "f:3:", "write /"),
        ("a = nan", "f:1:", "not a number"),
        ("a = 1e300", "f:1:", "too large"),
        ("a = 1\nA = 2", "f:2:", "twice"),
        ("format = 2", "f:1:", "newer Bankshot"),
    ] {
        let message = &messages(text)[0];
        assert!(
            message.starts_with(start) && message.contains(hint),
            "{message}"
        );
    }
    assert!(!messages(&format!("a = {}", "[".repeat(100_000))).is_empty());
}

#[test]
fn tables_merge_by_key_and_a_mistake_is_blamed_on_its_own_file() {
    let mut merged = tree("position = [1, 2, 3]\nintensity = 1", "lower").unwrap();
    merged.merge(&[&tree("intensity = 2", "upper").unwrap()]);
    let lamp: Lamp = merged.read().unwrap();
    assert_eq!((lamp.position.z, lamp.intensity), (3.0, 2.0));

    merged.merge(&[&tree("\nintensity = 9", "top").unwrap()]);
    assert!(
        merged.read::<Lamp>().unwrap_err()[0]
            .to_string()
            .starts_with("top:2:")
    );
}
