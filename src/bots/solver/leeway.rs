//! Moves a winning shot to the middle of the aims that win, and measures its room for error.

use std::collections::{BTreeMap, VecDeque};

use super::attempt::{after, is_won};
use crate::bots::Plan;
use crate::sim::{Aim, World};

/// Whole steps of pitch, yaw and power.
type Offset = [i32; 3];

/// The 26 around it.
fn neighbours([pitch, yaw, power]: Offset) -> impl Iterator<Item = Offset> {
    let steps = (0..27).filter(|&index| index != 13);
    steps.map(move |index| {
        [
            pitch + index / 9 - 1,
            yaw + index / 3 % 3 - 1,
            power + index % 3 - 1,
        ]
    })
}

/// For `plans` that win from `world`: the most forgiving aim near the first, and the share of the
/// aims one step from that with which the rest still win. It looks round at most `places` aims.
pub fn centred(world: &World, plans: &[Plan], places: usize) -> (Plan, f32) {
    let moved = |offset: Offset| {
        let [pitch, yaw, power] = offset.map(|steps| steps as f32);
        let aim = plans[0].aim.adjusted(Aim { pitch, yaw, power });
        Plan { aim, ..plans[0] }
    };
    let mut known = BTreeMap::from([([0; 3], true)]);
    let mut waiting = VecDeque::from([[0; 3]]);
    let mut best = ([0; 3], 0);
    for _ in 0..places {
        let Some(place) = waiting.pop_front().filter(|_| best.1 < 26) else {
            break;
        };
        let (mut winners, mut found) = (0, Vec::new());
        for neighbour in neighbours(place) {
            let wins = *known.entry(neighbour).or_insert_with(|| {
                let wins = is_won(&after(&after(world, &[moved(neighbour)]), &plans[1..]));
                found.extend(wins.then_some(neighbour));
                wins
            });
            winners += u32::from(wins);
        }
        // It climbs: what lies round a better place is looked at first.
        if winners > best.1 {
            best = (place, winners);
            found.into_iter().for_each(|next| waiting.push_front(next));
        } else {
            waiting.extend(found);
        }
    }
    (moved(best.0), best.1 as f32 / 26.0)
}
