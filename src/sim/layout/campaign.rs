//! Puts a campaign match's piles and tanks into a world, and gives each tank its stores.

use anyhow::{Context, Result, ensure};
use glam::{Vec2, Vec3};

use super::piles::{lay_piles, standing_place};
use super::{blocks, tanks};
use crate::sim::checks::BadValue;
use crate::sim::physics::{STEP_METRES, bearing};
use crate::sim::rules::Rules;
use crate::sim::setup::{CampaignMatch, Entrant, Goal, Medal};
use crate::sim::world::{Tank, World};

pub fn lay_out(world: &mut World, design: &CampaignMatch) -> Result<()> {
    lay_piles(world, &design.blocks)?;
    for (index, entrant) in design.entrants().enumerate() {
        let position = start_near(world, entrant.at, entrant.spread.unwrap_or(design.spread))?;
        world.tanks[index].place(position, 0.0);
        equip(&mut world.tanks[index], entrant, &world.rules)?;
    }
    tanks::face_beside_enemies(world);
    for (tank, entrant) in world.tanks.iter_mut().zip(design.entrants()) {
        if let Some(yaw) = entrant.facing {
            tank.place(tank.position, yaw);
        }
    }
    if design.scatter > 0 {
        ensure!(
            !world.level.blocks.mix.is_empty(),
            BadValue::new("scatter", "this room has no kinds of block to `scatter`")
        );
        // A seed that fits fewer is still a match.
        let _ = blocks::fill_room(world, world.blocks.len() + design.scatter as usize);
    }
    let gust = bearing(world.rng.either_way(180.0)) * world.rng.between(0.0, 1.0) * design.gusts;
    world.wind = design.wind + gust;
    check_names(world, design)
}

/// A place within `spread` metres that is as high as the designed one, or else that one.
fn start_near(world: &mut World, point: Vec2, spread: f32) -> Result<Vec3> {
    const TRIES: usize = 12;
    let designed = standing_place(world, point)?;
    for _ in 0..if spread > 0.0 { TRIES } else { 0 } {
        let shift = bearing(world.rng.either_way(180.0)) * world.rng.between(0.0, spread);
        if let Ok(place) = standing_place(world, point + shift)
            && (place.y - designed.y).abs() < STEP_METRES
            && (world.level.cast_ray(designed + Vec3::Y, place + Vec3::Y)).is_none()
        {
            return Ok(place);
        }
    }
    Ok(designed)
}

fn equip(tank: &mut Tank, entrant: &Entrant, rules: &Rules) -> Result<()> {
    tank.life = entrant.life.unwrap_or(rules.tuning.tank.life);
    tank.is_armoured = entrant.armoured;
    tank.plate = entrant.plate;
    (tank.fuel, tank.shields, tank.repairs) = (entrant.fuel, entrant.shields, entrant.repairs);
    for (name, &shots) in &entrant.weapons {
        tank.ammunition[rules.known_weapon(name)?] = Some(shots);
    }
    let cheapest = tank.weapons().next();
    tank.weapon = cheapest.context(BadValue::new(
        "weapons",
        "a tank's `weapons` give it no shots",
    ))?;
    Ok(())
}

/// A goal or a medal that names what is not there could never be had.
fn check_names(world: &World, design: &CampaignMatch) -> Result<()> {
    if let Goal::Demolish(material) = &design.goal {
        world.rules.material_named(material)?;
        ensure!(
            world.blocks_to_demolish().next().is_some(),
            BadValue::new(
                "goal",
                format!("there is no block of `{material}` to demolish")
            )
        );
    }
    design.medals.iter().try_for_each(|medal| match medal {
        Medal::OffMaterial(material) => world.rules.material_named(material).map(drop),
        Medal::Weapon(name) => {
            ensure!(
                world.tanks[0].has(world.rules.known_weapon(name)?),
                BadValue::new(
                    "medals",
                    format!("a medal needs `{name}`, which the player lacks")
                )
            );
            Ok(())
        }
        _ => Ok(()),
    })
}
