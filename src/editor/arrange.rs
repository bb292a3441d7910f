//! Moving, turning, stretching, copying and deleting pieces, each as a list of edits.

use std::collections::{BTreeSet, HashMap};

use anyhow::{Result, ensure};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Edit, Piece, Role, Solid, Value, bounds_of};
use crate::sim::{Setup, wrap_degrees};

pub const MAX_TARGETS: usize = *Setup::PLAYERS.end() - 1;

pub fn moved(pieces: &[&Piece], by: Vec3) -> Vec<Edit> {
    let edit = |piece: &&Piece| Edit::set(&piece.path, shifted(piece.role, &piece.entry, by));
    pieces.iter().map(edit).collect()
}

fn shifted(role: Role, entry: &Value, by: Vec3) -> Value {
    let mut entry = entry.clone();
    match role {
        Role::Tank | Role::Target => return (entry.vec2("").unwrap_or_default() + by.xz()).into(),
        Role::Pile => change_vec2(&mut entry, "at", |at| at + by.xz()),
        Role::Spawn => {
            change_vec2(&mut entry, "min", |at| at + by.xz());
            change_vec2(&mut entry, "max", |at| at + by.xz());
        }
        _ => change_vec3(&mut entry, "position", |at| at + by),
    }
    entry
}

/// A missing key counts as zero. A value that does not change is not written, so it keeps its form.
fn change_vec3(entry: &mut Value, key: &str, change: impl Fn(Vec3) -> Vec3) {
    let old = entry.vec3(key).unwrap_or_default();
    let new = change(old);
    if new != old {
        entry.set(key, new);
    }
}

fn change_vec2(entry: &mut Value, key: &str, change: impl Fn(Vec2) -> Vec2) {
    let old = entry.vec2(key).unwrap_or_default();
    let new = change(old);
    if new != old {
        entry.set(key, new);
    }
}

/// Mounts a gadget on a surface.
pub fn mounted(gadget: &Piece, position: Vec3, facing: Vec3) -> Vec<Edit> {
    let mut entry = gadget.entry.clone();
    change_vec3(&mut entry, "position", |_| position);
    change_vec3(&mut entry, "facing", |_| facing);
    vec![Edit::set(&gadget.path, entry)]
}

/// A quarter turn to the left, about the middle of them all.
pub fn turned(pieces: &[&Piece]) -> Vec<Edit> {
    let Some((min, max)) = bounds_of(pieces) else {
        return Vec::new();
    };
    let pivot = min.midpoint(max).xz();
    let turn_way_2d = |way: Vec2| Vec2::new(way.y, -way.x);
    let turn_way = |way: Vec3| turn_way_2d(way.xz()).extend(way.y).xzy();
    let turn_place_2d = |at: Vec2| pivot + turn_way_2d(at - pivot);
    let turn_place = |at: Vec3| turn_place_2d(at.xz()).extend(at.y).xzy();
    let edit = |piece: &&Piece| {
        let mut entry = piece.entry.clone();
        match piece.role {
            Role::Tank | Role::Target => {
                entry = turn_place_2d(entry.vec2("").unwrap_or_default()).into()
            }
            Role::Pile => {
                change_vec2(&mut entry, "at", turn_place_2d);
                change_vec2(&mut entry, "step", turn_way_2d);
                change_vec3(&mut entry, "size", Vec3::zyx);
            }
            Role::Spawn => {
                let [one, other] =
                    ["min", "max"].map(|it| turn_place_2d(entry.vec2(it).unwrap_or_default()));
                entry.set("min", one.min(other));
                entry.set("max", one.max(other));
            }
            role => {
                change_vec3(&mut entry, "position", turn_place);
                for key in ["step", "slide", "facing", "spin"] {
                    change_vec3(&mut entry, key, turn_way);
                }
                let stops = entry.items("path").iter().filter_map(|stop| stop.vec3(""));
                let stops = Vec::from_iter(stops.map(|stop| Value::from(turn_way(stop))));
                if !stops.is_empty() {
                    entry.set("path", Value::List(stops));
                }
                match role {
                    Role::Wall | Role::Door => change_vec3(&mut entry, "size", Vec3::zyx),
                    Role::Box | Role::Mover | Role::Mesh => {
                        change_vec3(&mut entry, "rotation", |it| {
                            it.with_y(wrap_degrees(it.y + 90.0))
                        });
                    }
                    _ => {}
                }
            }
        }
        Edit::set(&piece.path, entry)
    };
    pieces.iter().map(edit).collect()
}

/// Pulls one face of a piece outwards. `face` is a unit axis of its first solid. The top of a pile
/// goes by whole blocks.
pub fn stretched(piece: &Piece, face: Vec3, metres: f32) -> Vec<Edit> {
    const THINNEST_METRES: f32 = 0.5;
    let Some(&Solid { size, rotation, .. }) = piece.solids.first() else {
        return Vec::new();
    };
    let length = size.dot(face.abs());
    let metres = metres.max(THINNEST_METRES.min(length) - length);
    let high = piece.entry.number("high").unwrap_or(1.0).max(1.0);
    let (grown, shift) = (size + face.abs() * metres, rotation * face * metres / 2.0);
    let mut entry = piece.entry.clone();
    match piece.role {
        _ if metres == 0.0 => {}
        Role::Pile if face.y != 0.0 => {
            let count = (high * grown.y / size.y).round().clamp(1.0, u8::MAX.into());
            if count != high {
                entry.set("high", count);
            }
        }
        Role::Spawn => {
            let key = if face.max_element() > 0.0 {
                "max"
            } else {
                "min"
            };
            change_vec2(&mut entry, key, |corner| corner + face.xz() * metres);
        }
        role => {
            entry = shifted(role, &entry, shift);
            entry.set("size", grown.with_y(grown.y / high));
        }
    }
    vec![Edit::set(&piece.path, entry)]
}

/// Copies of pieces, moved aside, with the paths that they will have. There is only one of the
/// player's tank, and an end of a portal brings the other.
pub fn copied(file: &Value, pieces: &[&Piece], by: Vec3) -> Result<(Vec<Edit>, Vec<String>)> {
    let (mut edits, mut paths) = (Vec::new(), Vec::new());
    let (mut lengths, mut done) = (HashMap::new(), BTreeSet::new());
    let mut armoured = armoured_targets(file);
    for piece in pieces {
        let Some((list, index)) = piece.item().filter(|item| done.insert(*item)) else {
            continue;
        };
        let length = lengths.entry(list).or_insert(file.items(list).len());
        let mut entry = file.items(list)[index].clone();
        if piece.role == Role::PortalEnd {
            for end in ["from", "to"] {
                if let Some(own) = entry.get(end) {
                    entry.set(end, shifted(piece.role, own, by));
                }
                paths.push(format!("{list}.{length}.{end}"));
            }
        } else {
            entry = shifted(piece.role, &entry, by);
            paths.push(format!("{list}.{length}"));
        }
        if piece.role == Role::Target {
            ensure_room_for_target(*length)?;
            if armoured.contains(&index) {
                armoured.insert(*length);
            }
        }
        edits.push(Edit::Append(list.to_owned(), entry));
        *length += 1;
    }
    ensure!(!edits.is_empty(), "There is only one of your tank.");
    edits.extend(armour(file, &armoured));
    Ok((edits, paths))
}

pub fn ensure_room_for_target(targets: usize) -> Result<()> {
    ensure!(
        targets < MAX_TARGETS,
        "A puzzle has at most {MAX_TARGETS} targets."
    );
    Ok(())
}

/// A door goes with its last switch, and a switch with its last door. The player's tank and the
/// last target stay.
pub fn deleted(file: &Value, all: &[Piece], pieces: &[&Piece]) -> Result<Vec<Edit>> {
    let mut gone: BTreeSet<_> = pieces.iter().filter_map(|piece| piece.item()).collect();
    let is_left = |piece: &&Piece| piece.item().is_some_and(|item| !gone.contains(&item));
    let is_orphan = |piece: &&Piece| {
        let is_partner = |other: &Piece| {
            other.circuit() == piece.circuit()
                && (other.role == Role::Switch) != (piece.role == Role::Switch)
        };
        piece.circuit().is_some()
            && pieces.iter().any(|other| is_partner(other))
            && !all.iter().filter(is_left).any(is_partner)
    };
    let orphans = Vec::from_iter(all.iter().filter(is_orphan).filter_map(Piece::item));
    gone.extend(orphans);
    let targets = 0..file.items("targets").len();
    if targets
        .clone()
        .all(|index| gone.contains(&("targets", index)))
    {
        gone.remove(&("targets", 0));
    }
    ensure!(
        !gone.is_empty(),
        "A puzzle needs your tank and a target. Drag them instead."
    );

    let armoured = armoured_targets(file);
    let left = targets.filter(|index| !gone.contains(&("targets", *index)));
    let armoured = left.enumerate().filter(|(_, old)| armoured.contains(old));
    let armour = armour(file, &armoured.map(|(new, _)| new).collect());
    // From the last, so that the indices still to come stay true.
    let removals = gone
        .iter()
        .rev()
        .map(|(list, index)| Edit::Remove(format!("{list}.{index}")));
    Ok(removals.chain(armour).collect())
}

/// Their indices. The file counts them from 1.
pub fn armoured_targets(file: &Value) -> BTreeSet<usize> {
    let numbers = file.items("armoured").iter().filter_map(|it| it.number(""));
    numbers
        .filter_map(|it| (it as usize).checked_sub(1))
        .collect()
}

/// Gives armour to just these targets.
pub fn armour(file: &Value, targets: &BTreeSet<usize>) -> Option<Edit> {
    let numbers = Vec::from_iter(targets.iter().map(|index| (index + 1) as f32));
    (*targets != armoured_targets(file)).then(|| match numbers.is_empty() {
        true => Edit::Remove("armoured".into()),
        false => Edit::set("armoured", numbers.as_slice()),
    })
}
