//! The kinds of daily shot. Each lays out a room in which facing the target is no use, and says
//! roughly where the answer lies. Whether there is one is for `proof` to find out.

use glam::{Vec2, Vec3, vec2, vec3};

use super::draft::Draft;
use super::settings::{ANY, DEAD, FIRM, LIVELY, MASONRY, Setting};

pub struct Idea {
    pub title: &'static str,
    /// `{near}` is the side of the way round, and `{far}` the other.
    pub lesson: &'static str,
    pub settings: &'static [Setting],
    pub lay_out: fn(&mut Draft),
}

const fn idea(
    title: &'static str,
    lesson: &'static str,
    settings: &'static [Setting],
    lay_out: fn(&mut Draft),
) -> Idea {
    Idea {
        title,
        lesson,
        settings,
        lay_out,
    }
}

/// One a day, in turn. Eleven, so that no weekday always has the same.
#[rustfmt::skip]
pub const IDEAS: [Idea; 11] = [
    idea("Cushion", "Come off the wall on your {near}.", FIRM, cushion),
    idea("Wormhole", "What goes into one portal comes out of the other.", ANY, wormhole),
    idea("Powder", "One keg will do for both, if you can reach it.", MASONRY, powder),
    idea("Gale", "Let the wind carry it round the glass.", DEAD, gale),
    idea("Transom", "Up through the opening on your {near}.", FIRM, transom),
    idea("Gatecrash", "One shot for the switch, and one off the wall.", FIRM, gatecrash),
    idea("Zigzag", "The {near} wall, and then the {far} one.", LIVELY, zigzag),
    idea("Side Door", "Its shelter is open only on the {near}.", FIRM, side_door),
    idea("Pinball", "These walls swallow a shell. The bumper does not.", DEAD, pinball),
    idea("Limbo", "Keep it low, under the glass on your {near}.", FIRM, limbo),
    idea("Pocket", "Two cushions: the {near} wall, and the far one.", LIVELY, pocket),
];

const FLAT: [f32; 2] = [2.0, 28.0];
const HARD: [f32; 2] = [45.0, 100.0];

/// A screen from the left wall that leaves a gap on the right. Gives its end.
fn screen_with_gap(draft: &mut Draft) -> Vec2 {
    let end = vec2(draft.east - draft.pick(6.0, 8.0), draft.pick(-2.0, 2.0));
    draft.screen(end.with_x(-draft.east), end);
    end
}

/// Well behind a screen that ends here.
fn hidden_place(draft: &mut Draft, end: Vec2) -> Vec2 {
    vec2(
        draft.pick(-6.0, (end.x - 5.0).min(draft.tank.x + 2.0)),
        draft.pick(6.0 - draft.south, end.y - 6.0),
    )
}

/// A target behind a screen. Gives the screen's end.
fn round_the_screen(draft: &mut Draft) -> Vec2 {
    let end = screen_with_gap(draft);
    let target = hidden_place(draft, end);
    draft.targets.push(target);
    end
}

fn cushion(draft: &mut Draft) {
    let end = round_the_screen(draft);
    draft.wind = vec2(0.0, draft.pick(-1.0, 1.0) * 2.0);
    draft.lead(end.with_x(draft.east), FLAT, HARD);
}

fn wormhole(draft: &mut Draft) {
    let z = draft.pick(-1.0, 2.0);
    draft.screen(vec2(-draft.east, z), vec2(draft.east, z));
    let target = vec2(
        draft.pick(-5.0, 0.0),
        draft.pick(7.0 - draft.south, z - 7.0),
    );
    draft.targets.push(target);
    draft.target_life = 15.0;
    let way_out = vec3(draft.east, draft.pick(3.0, 5.0), target.y);
    if draft.rng.chance(0.6) {
        let way_in = vec3(draft.tank.x + draft.pick(5.0, 7.0), 3.5, z + 0.25);
        // A shell that enters at a slant leaves at one.
        let way_out = way_out.with_z(target.y - draft.pick(-1.0, 1.0) * 4.0);
        draft.portal([way_in, Vec3::Z], [way_out, Vec3::NEG_X]);
        draft.lead(vec2(way_in.x, z), [5.0, 35.0], [25.0, 90.0]);
    } else {
        let way_in = vec3(
            draft.east,
            draft.pick(3.0, 5.0),
            draft.tank.y - draft.pick(1.0, 3.0),
        );
        let way_out = way_out.with_x(-draft.east);
        draft.targets[0].x += 3.0;
        draft.portal([way_in, Vec3::NEG_X], [way_out, Vec3::X]);
        draft.lead(vec2(way_in.x, way_in.z), [5.0, 35.0], [25.0, 90.0]);
    }
}

fn powder(draft: &mut Draft) {
    let end = screen_with_gap(draft);
    let keg = vec2(
        draft.pick(-3.0, 0.0),
        draft.pick(7.0 - draft.south, end.y - 7.0),
    );
    draft.powder(keg);
    draft.targets = vec![keg + vec2(-4.0, 2.0), keg + vec2(-3.0, -3.0)];
    draft.target_life = 35.0;
    draft.lead(end.with_x(draft.east), FLAT, HARD);
}

fn gale(draft: &mut Draft) {
    draft.height = 16.0;
    let end = vec2(draft.tank.x + draft.pick(2.0, 3.0), draft.pick(-1.0, 2.0));
    draft.screen(end.with_x(-draft.east), end);
    let target = vec2(
        end.x - draft.pick(3.0, 5.0),
        draft.pick(5.0 - draft.south, -9.0),
    );
    draft.targets.push(target);
    draft.wind = vec2(-draft.pick(5.0, 7.0), 0.0);
    draft.lead(end + Vec2::X * 4.0, [22.0, 50.0], [25.0, 60.0]);
}

fn transom(draft: &mut Draft) {
    let end = round_the_screen(draft);
    let (wall, sill) = (end.with_x(draft.east), draft.height - draft.pick(4.0, 5.0));
    draft.solid(
        [end.x + 0.5, 0.0, end.y - 0.375],
        [wall.x, sill, end.y + 0.375],
    );
    draft.lead(wall, [18.0, 42.0], HARD);
}

fn gatecrash(draft: &mut Draft) {
    let end = round_the_screen(draft);
    let switch = vec3(
        draft.pick(3.0 - draft.east, -7.0),
        draft.pick(3.0, 6.0),
        end.y + 0.25,
    );
    draft.gate(end + Vec2::X * 0.5, end.with_x(draft.east), switch);
    draft.lead(vec2(switch.x, switch.z), [8.0, 35.0], HARD);
    draft.lead(end.with_x(draft.east), FLAT, HARD);
}

fn zigzag(draft: &mut Draft) {
    (draft.east, draft.south) = (draft.pick(9.0, 10.0), 19.0);
    draft.tank = vec2(draft.pick(-5.0, -3.0), 15.0);
    let (first, second) = (
        vec2(3.0, draft.pick(5.0, 7.0)),
        vec2(-2.0, -draft.pick(3.0, 5.0)),
    );
    draft.screen(first.with_x(-draft.east), first);
    draft.screen(second.with_x(draft.east), second);
    let target = vec2(draft.pick(-1.0, 4.0), draft.pick(-15.0, -12.0));
    draft.targets.push(target);
    draft.lead(first.with_x(draft.east), [2.0, 22.0], [65.0, 100.0]);
}

fn side_door(draft: &mut Draft) {
    let target = vec2(
        draft.east - draft.pick(9.0, 11.0),
        draft.pick(7.0 - draft.south, -5.0),
    );
    draft.targets.push(target);
    let (min, max, top) = (target - vec2(3.0, 4.0), target + vec2(2.0, 4.0), 5.0);
    draft.glass(max.with_x(min.x), max, [0.0, top]);
    draft.solid([min.x - 1.0, 0.0, min.y - 1.0], [min.x, top, max.y + 0.5]);
    draft.solid([min.x, 0.0, min.y - 1.0], [max.x + 2.0, top, min.y]);
    draft.solid(
        [min.x - 1.5, top, min.y - 1.5],
        [max.x + 0.5, top + 0.5, max.y + 1.0],
    );
    draft.lead(vec2(draft.east, target.y + 7.0), FLAT, HARD);
}

fn pinball(draft: &mut Draft) {
    let end = round_the_screen(draft);
    let bumper = vec3(
        draft.east,
        draft.pick(3.0, 5.0),
        end.y + draft.pick(-1.0, 1.0),
    );
    draft.bumper(bumper, Vec3::NEG_X);
    draft.target_life = 35.0;
    draft.lead(vec2(bumper.x, bumper.z), [2.0, 35.0], [30.0, 100.0]);
}

fn limbo(draft: &mut Draft) {
    let end = round_the_screen(draft);
    let (wall, lintel) = (end.with_x(draft.east), draft.pick(5.0, 6.0) / 2.0);
    draft.glass(end + Vec2::X * 0.5, wall, [lintel, draft.height]);
    draft.lead(wall, [-12.0, 10.0], [60.0, 100.0]);
}

fn pocket(draft: &mut Draft) {
    let end = screen_with_gap(draft);
    let tip = end - Vec2::Y * draft.pick(5.0, 6.0);
    draft.screen(end - Vec2::Y * 0.5, tip);
    let target = vec2(end.x - draft.pick(8.0, 12.0), end.y - draft.pick(5.0, 8.0));
    draft.targets.push(target);
    draft.lead(vec2(draft.east, end.y - 4.0), [2.0, 24.0], [60.0, 100.0]);
}
