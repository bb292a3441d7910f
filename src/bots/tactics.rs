//! What a bot does before it aims: use its items, and drive out of danger.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::style::{is_rival, style_of};
use crate::sim::{Action, Item, Skill, Style, TICKS_PER_SECOND, Tank, World};

const RETREAT_TICKS: u32 = TICKS_PER_SECOND * 2 / 3;
/// On ice, it stops waiting for the tank to stop.
const MAX_TICKS: u32 = 4 * TICKS_PER_SECOND;
const MIN_FUEL_METRES: f32 = 1.5;
/// From the tank's middle, across the floor.
const DANGER_METRES: f32 = 4.5;

/// Those that would not be wasted.
pub fn items_to_use(world: &World) -> impl Iterator<Item = Item> {
    let (tank, tuning) = (&world.tanks[world.active_tank], &world.rules.tuning);
    let wanted = [
        (Item::Shield, tank.shield == 0.0),
        (
            Item::Repair,
            tank.life + tuning.repair.amount <= world.full_life(world.active_tank),
        ),
    ];
    wanted
        .into_iter()
        .filter(|&(item, is_wanted)| is_wanted && world.can_use(world.active_tank, item))
        .map(|(item, _)| item)
}

/// A short drive in a straight line.
pub struct Retreat {
    way: Vec2,
    ticks: u32,
}

impl Retreat {
    /// Away from stacks overhead, fires and limpets. An ace sees them coming, a gunner must be hurt
    /// first, and a rookie stays put.
    pub fn consider(world: &World, skill: Skill) -> Option<Retreat> {
        let tank = &world.tanks[world.active_tank];
        if tank.fuel < MIN_FUEL_METRES {
            return None;
        }
        let is_hurt = tank.life < world.full_life(world.active_tank);
        // A rival that has been hit moves, so that the same shot will not do again.
        if style_of(world) == Style::Runner || (is_hurt && is_rival(world)) {
            return Retreat::sidestep(world);
        }
        let is_wary = match skill {
            Skill::Rookie | Skill::Lobber => false,
            Skill::Gunner => is_hurt,
            Skill::Ace => tank.shots_fired > 0,
        };
        if !is_wary {
            return None;
        }
        let here = tank.position;
        let overhead = world
            .blocks
            .near(here - DANGER_METRES, here + DANGER_METRES)
            .map(|(_, block)| block.centre);
        let fires = world
            .fires
            .iter()
            .filter_map(|&(key, _)| Some(world.blocks.get(key)?.centre));
        let limpets = world
            .limpets
            .iter()
            .filter(|limpet| !world.setup.are_allies(limpet.shot.tank, world.active_tank));
        let dangers = overhead
            .filter(|centre| centre.y > here.y + Tank::SIZE.y)
            .chain(fires)
            .chain(limpets.map(|limpet| limpet.position));
        let offsets = dangers
            .map(|danger: Vec3| (here - danger).xz())
            .filter(|offset| offset.length() < DANGER_METRES);
        let away: Vec2 = offsets
            .map(|offset| offset.normalize_or(tank.forward))
            .sum();
        Some(Retreat {
            way: away.try_normalize()?,
            ticks: 0,
        })
    }

    /// Across its enemy's line of fire, to one side and back again by turns.
    fn sidestep(world: &World) -> Option<Retreat> {
        let tank = &world.tanks[world.active_tank];
        let enemy = *world.enemies_by_distance(world.active_tank).first()?;
        let across = (world.tanks[enemy].position - tank.position)
            .xz()
            .perp()
            .try_normalize()?;
        Some(Retreat {
            way: if tank.shots_fired.is_multiple_of(2) {
                across
            } else {
                -across
            },
            ticks: 0,
        })
    }

    /// False once the tank has come to rest again.
    pub fn drive(&mut self, world: &World, act: &mut impl FnMut(Action)) -> bool {
        self.ticks += 1;
        match self.ticks {
            1 => act(Action::Drive(self.way)),
            RETREAT_TICKS => act(Action::Drive(Vec2::ZERO)),
            _ => {}
        }
        let is_at_rest = world.tanks[world.active_tank].velocity == Vec3::ZERO && world.is_still();
        self.ticks <= RETREAT_TICKS || (!is_at_rest && self.ticks < MAX_TICKS)
    }
}
