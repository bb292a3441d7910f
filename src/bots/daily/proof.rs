//! What a draft must pass: shots that a person could make win it, and the dull ones do not.

use glam::{Vec2, Vec3Swizzles};
use rayon::prelude::*;

use crate::bots::Plan;
use crate::bots::solver::attempt::{Change, after, attempt, is_won};
use crate::bots::solver::leeway;
use crate::sim::{Aim, SimRng, SolutionShot, Weapon, World, yaw_of};

const TRIES: usize = 120;
const YAW_SPREAD: f32 = 9.0;
/// Of the aims that are one step from a proof's, at least this share work too.
pub const MIN_LEEWAY: f32 = 0.7;
/// Of a hundred aims that face a target, this many may win by a long run of bounces.
const MAX_FLUKES: usize = 2;

/// Roughly where a shot lies.
pub struct Lead {
    pub towards: Vec2,
    pub pitch: [f32; 2],
    pub power: [f32; 2],
}

/// Every shot but the last throws a switch.
pub fn find(start: &World, leads: &[Lead], rng: &mut SimRng) -> Option<Vec<SolutionShot>> {
    let (last, earlier) = leads.split_last()?;
    let mut plans = Vec::new();
    for lead in earlier {
        let world = after(start, &plans);
        let opens = |change: &Change| matches!(change, Change::Switched { is_on: true, .. });
        plans.push(tries(&world, lead, rng).find(
            |&plan| matches!(&attempt(&world, plan).changes[..], [change] if opens(change)),
        )?);
    }
    let world = after(start, &plans);
    let winners = tries(&world, last, rng).filter(|&plan| wins(&world, plan));
    let mut centred = winners
        .take(2)
        .map(|plan| leeway::centred(&world, &[plan], 6));
    plans.push(centred.find(|(_, leeway)| *leeway >= MIN_LEEWAY)?.0);
    for shot in 0..earlier.len() {
        let centred = leeway::centred(&after(start, &plans[..shot]), &plans[shot..], 6);
        plans[shot] = Some(centred).filter(|(_, leeway)| *leeway >= MIN_LEEWAY)?.0;
    }
    let is_banked = attempt(&world, plans[earlier.len()]).banks > 0 || world.wind != Vec2::ZERO;
    (is_banked && !is_trivial(&after(start, &plans[..earlier.len()])))
        .then(|| plans.iter().map(|plan| plan.to_stored(start)).collect())
}

fn tries(world: &World, lead: &Lead, rng: &mut SimRng) -> impl Iterator<Item = Plan> + use<> {
    let yaw = yaw_of(lead.towards - world.tanks[0].position.xz());
    let mut between = |[min, max]: [f32; 2]| libm::roundf(rng.between(min, max));
    let aims = (0..TRIES).map(|_| Aim {
        pitch: between(lead.pitch),
        yaw: between([yaw - YAW_SPREAD, yaw + YAW_SPREAD]),
        power: between(lead.power),
    });
    Vec::from_iter(aims.map(shell)).into_iter()
}

fn shell(aim: Aim) -> Plan {
    Plan {
        weapon: Weapon::SHELL,
        aim: aim.limited(),
    }
}

/// Whether it is won by the opening aim, or by facing a target: with a lob at 45 degrees, with any
/// shot that needs no bank, or with more than a few others.
fn is_trivial(world: &World) -> bool {
    let is_won_facing = |yaw: f32| {
        let plan = |pitch: i32, power: i32| {
            let (pitch, power) = (pitch as f32, power as f32);
            shell(Aim { pitch, yaw, power })
        };
        if (1..101)
            .into_par_iter()
            .any(|power| wins(world, plan(45, power)))
        {
            return true;
        }
        let others = (0..100)
            .into_par_iter()
            .map(|index| plan(index / 10 * 8 - 4, index % 10 * 9 + 19));
        let winners: Vec<Plan> = others.filter(|&plan| wins(world, plan)).collect();
        winners.len() > MAX_FLUKES || winners.iter().any(|&plan| attempt(world, plan).banks == 0)
    };
    let from = world.tanks[0].position;
    let mut bearings =
        (world.enemies_of(0)).map(|(_, target)| yaw_of((target.position - from).xz()));
    wins(world, shell(world.tanks[0].aim)) || bearings.any(is_won_facing)
}

fn wins(world: &World, plan: Plan) -> bool {
    is_won(&after(world, &[plan]))
}
