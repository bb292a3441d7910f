//! The rooms that are not boxes. Each is a few large faces that shells meet, and a second model of
//! trim that they pass through, so that a bank goes where it looks as if it will. Their lights and
//! whatever stands free are in data/rooms.

use std::f32::consts::TAU;

use glam::{Affine3A, Vec2, Vec3, vec2, vec3};

use crate::pack::Pack;
use crate::sculpt::building::{
    Covering, Faces, Wall, arch, circle, ellipse, inset, lifted, rectangle, reversed, ring, walls,
};

const ASHLAR: Covering = ("wall", 4.0);
const BRICK: Covering = ("brick", 4.0);
const FLAGS: Covering = ("floor", 4.0);
const FLUTES: Covering = ("pillar", 4.0);
const IRON: Covering = ("girder", 0.8);
const PLANKS: Covering = ("wood", 4.0);
const PLASTER: Covering = ("concrete", 5.0);
const STEEL: Covering = ("metal", 4.0);
const TILES: Covering = ("tile", 4.0);
const WATER: Covering = ("water", 4.0);

pub fn add(pack: &mut Pack) {
    type Recipe = fn(&mut Faces, &mut Faces);
    let recipes: [(&str, Recipe); 7] = [
        ("attic", attic),
        ("culvert", culvert),
        ("mill", mill),
        ("mirrors", mirrors),
        ("nave", nave),
        ("opera", opera),
        ("rotunda", rotunda),
    ];
    for (name, recipe) in recipes {
        let (mut solid, mut trim) = Default::default();
        recipe(&mut solid, &mut trim);
        pack.building(name, &solid);
        pack.building(&format!("{name}_trim"), &trim);
    }
    pack.building("mill_wheel", &wheel());
}

/// A strip of floor from north to south.
fn strip(faces: &mut Faces, covering: Covering, [west, east]: [f32; 2], half_depth: f32) {
    let outline = rectangle(vec2((east - west) / 2.0, half_depth));
    let outline = outline.map(|corner| corner + Vec2::X * west.midpoint(east));
    faces.floor(covering, &outline, 0.0);
}

/// A whole section, from its northern half.
fn mirrored(half: &[[f32; 2]]) -> Vec<Vec2> {
    let south = half.iter().rev().filter(|[z, _]| *z < 0.0);
    (half.iter().map(|&point| Vec2::from(point)))
        .chain(south.map(|&[z, y]| vec2(-z, y)))
        .collect()
}

/// A bath house: a tiled drum under a glazed dome, round a tower that stands in a pool.
fn rotunda(solid: &mut Faces, trim: &mut Faces) {
    const SIDES: usize = 24;
    /// Radius and height.
    const DOME: [(f32, f32); 4] = [(20.0, 10.0), (17.5, 13.5), (12.0, 16.2), (4.5, 17.5)];
    let [outline, shore, tower] = [20.0, 8.0, 4.6].map(|radius| circle(radius, SIDES));
    solid.band(FLAGS, &ring(&shore, 0.0), &ring(&outline, 0.0));
    solid.band(WATER, &ring(&tower, 0.0), &ring(&shore, 0.0));
    solid.walls(("tile", 3.0), &outline, [0.0, 4.5]);
    solid.walls(ASHLAR, &outline, [4.5, 10.0]);
    let dome = DOME.map(|(radius, height)| ring(&circle(radius, SIDES), height));
    for (pair, covering) in dome.windows(2).zip([PLASTER, ("glazing", 3.05), PLASTER]) {
        solid.band(covering, &pair[0], &pair[1]);
    }
    solid.sheet(("glazing", 3.0), &dome[3]);
    solid.walls(FLUTES, &reversed(&tower), [0.0, 10.0]);
    // Its roof is too steep for a block to stand on.
    let lantern = circle(0.9, SIDES);
    solid.band(("siding", 4.0), &ring(&lantern, 12.4), &ring(&tower, 10.0));
    solid.floor(IRON, &lantern, 12.4);

    trim.kerb(ASHLAR, &outline);
    let edge = circle(8.7, SIDES);
    trim.band(("pillar", 2.0), &ring(&shore, 0.04), &ring(&edge, 0.04));
    for wall in walls(&reversed(&circle(4.75, SIDES / 2))) {
        trim.course("frieze", wall, [0.0, 2.4]);
        trim.course("frieze", wall, [7.8, 10.2]);
    }
    for (index, wall) in walls(&outline).enumerate() {
        trim.course("girder", wall, [4.3, 4.9]);
        trim.course("frieze", wall, [8.6, 10.0]);
        if index % 3 == 0 {
            trim.sconce("lamp_warm", wall.at(0.0, 5.9), wall.normal());
        } else {
            trim.hang("glazing", wall, 3.0, [5.2, 8.3]);
        }
        if index % 3 != 2 {
            let foot = lifted(wall.0, 0.0);
            trim.pier(FLUTES, foot, -foot.normalize(), vec2(0.9, 10.0));
            trim.ribs(IRON, &dome.each_ref().map(|ring| ring[index]), Vec3::Y, 0.6);
        }
    }
}

/// The vault is part of a cylinder whose axis is at a tank's height, so it sends a shell back
/// towards the middle of the aisle.
fn nave(solid: &mut Faces, trim: &mut Faces) {
    const HALF: Vec2 = vec2(26.0, 12.0);
    const RADIUS: f32 = 15.0;
    const STAVES: usize = 11;
    let sweep = (HALF.y / RADIUS).asin();
    let vault = (0..=STAVES).map(|stave| {
        let angle = sweep * (2.0 * stave as f32 / STAVES as f32 - 1.0);
        vec2(angle.sin(), angle.cos()) * RADIUS + Vec2::Y
    });
    let vault = Vec::from_iter(vault);
    let section = [&[vec2(-HALF.y, 0.0)], &vault[..], &[vec2(HALF.y, 0.0)]].concat();
    let outline = rectangle(HALF);
    solid.floor(TILES, &outline, 0.0);
    solid.tunnel(&section, HALF.x, ASHLAR, |stretch| {
        match (1..=STAVES).contains(&stretch) {
            true => ("stone", 4.0),
            false => ASHLAR,
        }
    });

    trim.kerb(ASHLAR, &outline);
    let [north, east, south, west] = [0, 1, 2, 3].map(|n| Wall(outline[n], outline[(n + 1) % 4]));
    for wall in [north, south] {
        trim.course("frieze", wall, [0.0, 2.0]);
        trim.course("pillar", wall, [9.4, 10.0]);
        for (index, bay) in wall.bays(6.5).enumerate() {
            trim.hang("window", bay, 3.3, [2.5, 9.1]);
            if index > 0 {
                trim.pier(FLUTES, lifted(bay.0, 0.0), bay.normal(), vec2(1.2, 10.0));
            }
            if index % 2 == 1 {
                let at = lifted(bay.0, 4.5) + bay.normal() * 0.36;
                trim.sconce("lamp_warm", at, bay.normal());
            }
        }
    }
    for wall in [east, west] {
        trim.course("frieze", wall, [0.0, 2.0]);
        trim.hang("window", wall, 6.0, [2.8, 14.8]);
        for bay in wall.bays(8.0).step_by(2) {
            trim.hang("banner", bay, 3.4, [3.4, 10.2]);
        }
    }
    for bay in -3..=3 {
        let x = bay as f32 * 6.5;
        trim.ribs(("pillar", 3.0), &arch(&vault, x), vec3(x, 1.0, 0.0), 1.0);
    }
}

/// An L of brick, whose outer corner is cut off by a steel plate that turns a shell down the other arm.
fn culvert(solid: &mut Faces, trim: &mut Faces) {
    let outline = [
        vec2(-5.0, 22.0),
        vec2(-22.0, 5.0),
        vec2(-22.0, -22.0),
        vec2(-3.0, -22.0),
        vec2(-3.0, -1.0),
        vec2(1.0, 3.0),
        vec2(22.0, 3.0),
        vec2(22.0, 22.0),
    ];
    let (haunch, crown) = (inset(&outline, 1.2), inset(&outline, 4.5));
    let rings = [ring(&outline, 8.0), ring(&haunch, 10.4), ring(&crown, 12.0)];
    // The drain runs down the middle of both arms.
    let drain = inset(&outline, 7.6);
    let drain = [0, 1, 2, 3, 4, 5, 6, 7].map(|corner| match corner {
        2 | 3 => drain[corner].with_y(-22.0),
        6 | 7 => drain[corner].with_x(22.0),
        _ => drain[corner],
    });
    for side in [0, 1, 3, 4, 5, 7] {
        let next = (side + 1) % outline.len();
        let bank = [outline[side], outline[next], drain[next], drain[side]];
        solid.floor(("stone", 3.0), &bank, 0.0);
        let edge = [drain[side], drain[next]].map(|end| lifted(end, 0.0));
        trim.rib(("concrete", 2.0), edge, Vec3::Y, 0.4);
    }
    for corners in [[1, 2, 3, 4], [0, 1, 4, 5], [0, 5, 6, 7]] {
        solid.floor(WATER, &corners.map(|corner| drain[corner]), 0.0);
    }
    solid.band(BRICK, &rings[0], &rings[1]);
    solid.band(BRICK, &rings[1], &rings[2]);
    for corners in [[1, 2, 3, 4], [0, 1, 4, 5], [0, 5, 6, 7]] {
        solid.ceiling(PLASTER, &corners.map(|corner| crown[corner]), 12.0);
    }

    trim.kerb(BRICK, &outline);
    for (side, wall) in walls(&outline).enumerate() {
        let corners = [(wall.0, 0.0), (wall.1, 0.0), (wall.1, 8.0), (wall.0, 8.0)];
        let covering = if side == 0 { STEEL } else { BRICK };
        solid.sheet(covering, &corners.map(|(end, height)| lifted(end, height)));
        trim.course("girder", wall, [7.3, 8.0]);
        match side {
            0 => {
                trim.course("hazard", wall, [0.0, 1.0]);
                for right in [-6.0, 6.0] {
                    trim.sconce("lamp_cool", wall.at(right, 6.2), wall.normal());
                }
            }
            2 | 6 => {
                trim.course("stone", wall, [0.0, 2.0]);
                trim.hang("door", wall, 6.0, [0.0, 6.0]);
                for bay in wall.bays(6.3).step_by(2) {
                    trim.hang("machine", bay, 4.0, [2.4, 6.4]);
                }
            }
            _ => {
                trim.course("stone", wall, [0.0, 2.0]);
                for (index, bay) in wall.bays(7.0).enumerate() {
                    if index > 0 {
                        let rise = [(0.0, 0.0), (0.0, 8.0), (1.2, 10.4), (4.5, 12.0)];
                        let line = rise.map(|(out, y)| lifted(bay.0, y) + bay.normal() * out);
                        trim.ribs(PLASTER, &line, line[0] + bay.normal() * 9.0, 1.0);
                    }
                    match index % 2 {
                        0 => trim.hang("grate", bay, 2.6, [3.2, 5.8]),
                        _ => trim.sconce("lamp_warm", bay.at(0.0, 5.0), bay.normal()),
                    }
                }
            }
        }
    }
}

/// Each slope knocks a level shell down on whoever shelters under it. Its ridge runs along x here,
/// and the room turns it.
fn attic(solid: &mut Faces, trim: &mut Faces) {
    const HALF: Vec2 = vec2(15.0, 23.0);
    let section = mirrored(&[[-HALF.y, 0.0], [-HALF.y, 3.5], [0.0, 15.0]]);
    let outline = rectangle(HALF);
    solid.floor(PLANKS, &outline, 0.0);
    solid.tunnel(&section, HALF.x, BRICK, |stretch| match stretch {
        1 | 2 => ("siding", 4.0),
        _ => BRICK,
    });

    trim.kerb(BRICK, &outline);
    for x in [-14.4, -9.0, -3.0, 3.0, 9.0, 14.4] {
        trim.ribs(PLANKS, &arch(&section, x), vec3(x, 1.0, 0.0), 0.8);
    }
    for side in [-1.0, 1.0] {
        let on_slope = |x: f32, out: f32| vec3(-side * x, 14.92 - out / 2.0, side * out);
        for out in [1.0, 8.0, 16.0, 22.4] {
            let ends = [-HALF.x, HALF.x].map(|x| on_slope(x, out));
            trim.rib(PLANKS, ends, vec3(0.0, -2.0, -side), 0.5);
        }
        for x in [-6.0, 6.0] {
            let corners = [(-2.0, 14.5), (2.0, 14.5), (2.0, 9.5), (-2.0, 9.5)];
            let corners = corners.map(|(aside, out)| on_slope(x + aside, out));
            trim.panel("glazing", corners, Vec2::ONE);
        }
    }
    for gable in walls(&outline).skip(1).step_by(2) {
        trim.course("wood", gable, [0.0, 1.0]);
        trim.hang("window", gable, 3.6, [5.6, 12.8]);
        for right in [-9.0, 9.0] {
            trim.sconce("lamp_warm", gable.at(right, 5.0), gable.normal());
        }
        for right in [-12.0, -6.0, 6.0, 12.0f32] {
            let post = [
                gable.at(right, 0.0),
                gable.at(right, 15.0 - right.abs() / 2.0),
            ];
            trim.rib(PLANKS, post, gable.normal(), 0.6);
        }
    }
}

/// A shed with a mansard roof, and a race across it for the wheels.
fn mill(solid: &mut Faces, trim: &mut Faces) {
    const HALF: Vec2 = vec2(24.0, 15.0);
    let section = mirrored(&[[-HALF.y, 0.0], [-HALF.y, 11.0], [-9.0, 15.0]]);
    let outline = rectangle(HALF);
    strip(solid, FLAGS, [-HALF.x, -2.0], HALF.y);
    strip(solid, WATER, [-2.0, 2.0], HALF.y);
    strip(solid, FLAGS, [2.0, HALF.x], HALF.y);
    solid.tunnel(&section, HALF.x, ("stone", 4.0), |stretch| match stretch {
        1..=3 => PLANKS,
        _ => ("stone", 4.0),
    });

    trim.kerb(("stone", 4.0), &outline);
    for x in [-20.0, -12.0, -4.0, 4.0, 12.0, 20.0] {
        trim.ribs(PLANKS, &arch(&section, x), vec3(x, 1.0, 0.0), 0.9);
    }
    for x in [-2.0, 2.0] {
        let edge = [-HALF.y, HALF.y].map(|z| vec3(x, 0.0, z));
        trim.rib(PLANKS, edge, Vec3::Y, 0.4);
    }
    for (side, wall) in walls(&outline).enumerate() {
        for height in [6.2, 10.7] {
            let ends = [wall.0, wall.1].map(|end| lifted(end, height));
            trim.rib(PLANKS, ends, wall.normal(), 0.6);
        }
        if side % 2 == 1 {
            trim.hang("door", wall, 5.0, [0.0, 5.0]);
            for bay in wall.bays(10.0) {
                trim.hang("glazing", bay, 3.2, [7.0, 10.2]);
            }
            for right in [-7.0, 7.0] {
                trim.sconce("lamp_warm", wall.at(right, 3.8), wall.normal());
            }
            continue;
        }
        trim.hang("grate", wall, 4.0, [0.0, 4.0]);
        for right in [-16.0, -8.0, 8.0, 16.0] {
            let [left, right] = [right - 1.0, right + 1.0].map(|end| wall.at(end, 0.0));
            let bay = Wall(vec2(left.x, left.z), vec2(right.x, right.z));
            trim.hang("glazing", bay, 3.2, [7.0, 10.2]);
        }
    }
}

/// It turns about x.
fn wheel() -> Faces {
    const SPOKES: usize = 8;
    const RADIUS: f32 = 5.2;
    let mut wheel = Faces::default();
    wheel.cuboid(IRON, vec3(2.0, 1.6, 1.6), Affine3A::IDENTITY);
    for spoke in 0..SPOKES {
        let out = |turns: f32, metres: f32| {
            Affine3A::from_rotation_x((spoke as f32 + turns) * TAU / SPOKES as f32)
                * Affine3A::from_translation(Vec3::Y * metres)
        };
        let upright = out(0.0, RADIUS / 2.0) * Affine3A::from_rotation_z(TAU / 4.0);
        wheel.cuboid(PLANKS, vec3(RADIUS, 0.5, 0.7), upright);
        wheel.cuboid(("rust_wall", 3.0), vec3(1.4, 0.5, 3.9), out(0.5, 4.5));
        for turns in [0.0, 0.5] {
            wheel.cuboid(PLANKS, vec3(2.2, 1.5, 0.25), out(turns, RADIUS));
        }
    }
    wheel
}

/// Six steel walls, each of which turns a shell towards the next but one.
fn mirrors(solid: &mut Faces, trim: &mut Faces) {
    let outline = circle(23.0, 6);
    let cove = inset(&outline, 5.0);
    solid.floor(TILES, &outline, 0.0);
    solid.walls(STEEL, &outline, [0.0, 9.5]);
    solid.band(("ceiling", 2.9), &ring(&outline, 9.5), &ring(&cove, 12.0));
    solid.ceiling(("ceiling", 4.0), &cove, 12.0);

    trim.kerb(ASHLAR, &outline);
    for (index, wall) in walls(&outline).enumerate() {
        trim.course("frieze", wall, [0.0, 1.4]);
        trim.course("pillar", wall, [8.5, 9.5]);
        let corner = lifted(wall.0, 0.0) * 0.975;
        trim.pier(FLUTES, corner, -corner.normalize(), vec2(1.2, 9.8));
        let hip = [
            lifted(wall.0, 9.4),
            lifted(cove[index], 11.9),
            Vec3::Y * 12.0,
        ];
        trim.ribs(IRON, &hip, Vec3::Y, 0.7);
        for (index, bay) in wall.bays(7.6).enumerate() {
            trim.hang("glass", bay, 5.6, [1.8, 8.1]);
            if index > 0 {
                let foot = lifted(bay.0, 0.0);
                trim.pier(("wood", 3.0), foot, bay.normal(), vec2(0.7, 8.5));
                let at = foot + Vec3::Y * 5.0 + bay.normal() * 0.2;
                trim.sconce("lamp_warm", at, bay.normal());
            }
        }
    }
}

/// An ellipse: whichever way a shell leaves one focus, the wall sends it to the other.
fn opera(solid: &mut Faces, trim: &mut Faces) {
    const SIDES: usize = 64;
    let outline = ellipse(vec2(24.0, 18.0), SIDES);
    let cove = inset(&outline, 3.0);
    solid.floor(PLANKS, &outline, 0.0);
    solid.walls(("padding", 3.0), &outline, [0.0, 7.5]);
    solid.walls(("cloth", 4.0), &outline, [7.5, 12.0]);
    solid.band(PLASTER, &ring(&outline, 12.0), &ring(&cove, 14.0));
    solid.ceiling(("ceiling", 5.0), &cove, 14.0);

    trim.kerb(ASHLAR, &outline);
    for (index, wall) in walls(&outline).enumerate() {
        trim.course("wood", wall, [0.0, 0.9]);
        trim.course("frieze", wall, [7.2, 8.8]);
        trim.course("pillar", wall, [11.4, 12.0]);
        if index % 4 == 0 {
            let foot = wall.at(0.0, 0.0);
            trim.pier(FLUTES, foot, wall.normal(), vec2(0.8, 12.0));
            let bracket = [
                foot + Vec3::Y * 12.0,
                foot + wall.normal() * 3.0 + Vec3::Y * 14.0,
            ];
            trim.rib(("pillar", 3.0), bracket, wall.normal(), 0.8);
        }
        if index % 8 == 4 {
            let at = wall.at(0.0, 6.0) + wall.normal() * 0.24;
            trim.sconce("lamp_warm", at, wall.normal());
        }
    }
}
