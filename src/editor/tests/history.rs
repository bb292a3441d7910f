//! Seeded series of edits, on the bundled files and on one in every form that TOML has.

use super::*;
use crate::sim::SimRng;

const EVERY_FORM: &str = "\
# The top
Title = 'By hand'   # beside
size = \"28 12 36\"
surfaces.floor = \"tile\"
targets = [
    [0, -1],   # near
    # far
    [3.50, 4]
]
weapons = {shell=1, deep.a = 1, deep.b = [1,2,]}
map = '''
###
'''

[[Blocks]] # first
at = [1, 2]
traits.hits = 2

[[gadgets.portals]]
from = { position = [0, 0, 4] }
[gadgets.portals.to]
position = [1, 1, 1]

# second
[[Blocks]]
  at = [3, 4]
[empty]";

/// As the `toml` crate reads it, with keys in lower case and in order.
fn meaning(text: &str) -> Value {
    fn convert(value: toml::Value) -> Value {
        match value {
            toml::Value::String(text) => Value::Text(text.replace("\r\n", "\n")),
            toml::Value::Integer(number) => Value::Number(number as f64),
            toml::Value::Float(number) => Value::Number(number),
            toml::Value::Boolean(truth) => Value::Boolean(truth),
            toml::Value::Array(items) => Value::List(items.into_iter().map(convert).collect()),
            toml::Value::Table(table) => Value::Table(
                table
                    .into_iter()
                    .map(|(key, it)| (key.to_lowercase(), convert(it)))
                    .collect(),
            ),
            toml::Value::Datetime(_) => unreachable!("no test has one"),
        }
    }
    let table = toml::from_str(text.trim_start_matches('\u{feff}'));
    normal(convert(toml::Value::Table(
        table.unwrap_or_else(|error| panic!("{error}\n{text}")),
    )))
}

/// An empty table or list means the same to a pack as none, and some forms cannot write one.
fn normal(value: Value) -> Value {
    match value {
        Value::List(items) => Value::List(items.into_iter().map(normal).collect()),
        Value::Table(entries) => {
            let mut entries =
                Vec::from_iter(entries.into_iter().map(|(key, it)| (key, normal(it))));
            entries.retain(|(_, it)| *it != Value::table([]) && *it != Value::List(Vec::new()));
            entries.sort_by(|a, b| a.0.cmp(&b.0));
            Value::Table(entries)
        }
        single => single,
    }
}

fn any_value(rng: &mut SimRng, depth: usize) -> Value {
    match rng.below(if depth > 0 { 6 } else { 3 }) {
        0 => rng.either_way(50.0).into(),
        1 => ["wood", "é \"q\"", ""][rng.below(3)].into(),
        2 => rng.chance(0.5).into(),
        3 => Value::List(
            (0..=rng.below(3))
                .map(|_| any_value(rng, depth - 1))
                .collect(),
        ),
        _ => Value::table(["at", "new"].map(|key| (key, any_value(rng, depth - 1)))),
    }
}

/// Makes some change to a plain value, and gives the edit that should do the same to a file.
fn change(rng: &mut SimRng, value: &mut Value, path: &str) -> Edit {
    let within =
        |step: &dyn std::fmt::Display| format!("{path}.{step}").trim_start_matches('.').to_owned();
    let (choice, is_top) = (rng.below(8), path.is_empty());
    match value {
        Value::Table(entries) if choice == 0 || entries.is_empty() => {
            let (key, new) = (format!("key{}", rng.below(4)), any_value(rng, 2));
            value.set(&key, new.clone());
            Edit::Set(within(&key), new)
        }
        Value::Table(entries) if choice == 1 => {
            Edit::Remove(within(&entries.remove(rng.below(entries.len())).0))
        }
        Value::Table(entries) if choice > 2 || is_top => {
            let index = rng.below(entries.len());
            let (key, child) = &mut entries[index];
            change(rng, child, &within(key))
        }
        Value::Table(_) => {
            *value = Value::table([("at", any_value(rng, 1))]);
            Edit::Set(path.into(), value.clone())
        }
        Value::List(items) if choice < 2 && !items.is_empty() => {
            items.push(items[rng.below(items.len())].clone());
            Edit::Append(path.into(), items[items.len() - 1].clone())
        }
        Value::List(items) if !items.is_empty() => match rng.below(items.len()) {
            index if choice < 4 => (items.remove(index), Edit::Remove(within(&index))).1,
            index => change(rng, &mut items[index], &within(&index)),
        },
        _ => {
            *value = any_value(rng, 1);
            Edit::Set(path.into(), value.clone())
        }
    }
}

#[test]
fn edits_mean_what_they_say_and_undoing_any_series_restores_the_file() {
    let mut assets = Assets::base();
    let mut texts = vec![EVERY_FORM.to_owned(); 60];
    for (subject, name) in [
        (Subject::Puzzle, "36_contraption"),
        (Subject::Puzzle, "07_live_wire"),
        (Subject::Room, "arcade"),
    ] {
        texts.extend(vec![assets.source(subject.kind(), name).unwrap(); 2]);
    }
    texts.push(assets.floor_source(1, 1).unwrap().1);
    for (seed, text) in (0..).zip(texts) {
        let (rng, is_windows) = (&mut SimRng::new(seed), seed % 2 == 1);
        let text = if is_windows {
            format!("\u{feff}{}", text.replace('\n', "\r\n"))
        } else {
            text
        };
        let mut document = Document::new(text.clone()).unwrap();
        let (mut history, mut now) = (vec![text.clone()], 0);
        for _ in 0..30 {
            match rng.below(6) {
                0 => (document.undo(), now = now.max(1) - 1).1,
                1 => (document.redo(), now = (history.len() - 1).min(now + 1)).1,
                _ => {
                    let mut wanted = meaning(document.text());
                    let edits = [(); 2].map(|()| {
                        let edit = change(rng, &mut wanted, "");
                        wanted = normal(wanted.clone());
                        edit
                    });
                    let about = format!("seed {seed}, {edits:?} on\n{}", document.text());
                    if document.apply(&edits).expect(&about) {
                        now += 1;
                        history.splice(now.., [document.text().to_owned()]);
                    }
                    assert_eq!(meaning(document.text()), wanted, "{about}");
                }
            }
            let edited = document.text();
            assert_eq!(edited, history[now], "seed {seed}");
            assert_eq!(
                edited.matches("\r\n").count(),
                edited.matches('\n').count() * usize::from(is_windows)
            );
            assert_eq!(edited.starts_with('\u{feff}'), is_windows);
        }
        while document.can_undo() {
            document.undo();
        }
        assert_eq!(document.text(), text);
    }
}

#[test]
fn no_removal_of_a_piece_loses_a_comment() {
    let text = Assets::base()
        .source(Subject::Room.kind(), "arcade")
        .unwrap();
    let comments = |text: &str| {
        Vec::from_iter(
            text.lines()
                .filter_map(|line| Some(line.split_once('#')?.1.to_owned())),
        )
    };
    let mut document = Document::new(text.clone()).unwrap();
    let all = pieces(Subject::Room, &document);
    let edits = arrange::deleted(document.value(), &all, &Vec::from_iter(&all)).unwrap();
    document.apply(&edits).unwrap();
    assert!(pieces(Subject::Room, &document).is_empty() && comments(&text).len() > 3);
    assert_eq!(comments(document.text()), comments(&text));
}

#[test]
fn the_strokes_of_a_brush_are_undone_together() {
    let mut document = Document::new("a = 1\nb = 1\nc = 1\n").unwrap();
    for key in ["b", "a", "c"] {
        document.apply(&[Edit::set(key, 2.0)]).unwrap();
    }
    document.join_last_steps();
    document.undo();
    assert_eq!(document.text(), "a = 1\nb = 2\nc = 1\n");
    document.redo();
    assert_eq!(document.text(), "a = 2\nb = 2\nc = 2\n");
}
