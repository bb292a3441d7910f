//! Aids that make each miss teach one correction.
//!
//! Before a shot there is a `forecast` of it. After it there is a `verdict`, and at the shooter's
//! next turn some `advice`. All three come from the real rules; `marks` puts them in the picture.

mod advice;
mod forecast;
mod marks;
#[cfg(test)]
mod tests;
mod verdict;

use advice::AdviceSearch;
pub use advice::{Advice, Change, Route};
use anyhow::Result;
pub use forecast::{ArcLength, Forecast, short_arc};
use glam::Vec3;
pub use marks::Dash;
use marks::{DOT_SPACING_METRES, MarkBuilder};
use verdict::Verdict;

use super::flight::Flight;
use super::stage::Marks;
use crate::render::Camera;
use crate::sim::{Aim, Event, Phase, Playback, Save, TICK_SECONDS, WeaponIndex, World};

/// The arc's dots march along it, which shows its direction.
const MARCH_METRES_PER_SECOND: f32 = 1.2;
/// About a millisecond's work. A slow frame does more, so that advice comes as soon at any frame rate.
const TRIALS_IN_A_TICK: usize = 4;

/// All that a trial shot depends on while a turn lasts, but for the aim: the turn, the weapon and
/// the tank's place.
type Situation = (u32, WeaponIndex, Vec3);

pub struct LastShot {
    pub flight: Flight,
    pub verdict: Verdict,
}

#[derive(Default)]
pub struct AimingAids {
    /// Empty unless a player is aiming.
    pub forecast: Forecast,
    pub dashes: Vec<Dash>,
    forecast_for: Option<(Situation, Aim, ArcLength)>,
    advice: Option<(Situation, AdviceSearch)>,
    flying: Option<Flight>,
    /// By tank.
    last_shots: Vec<Option<LastShot>>,
    march_metres: f32,
}

impl AimingAids {
    /// For a match that goes on from a save: flies everyone's last shot again, to show it.
    pub fn recalling(save: &Save) -> Result<Self> {
        let mut aids = Self::default();
        let mut playback = Playback::new(save.recording.clone())?;
        playback.seek_turn(
            save.world
                .turn
                .saturating_sub(save.world.tanks.len() as u32),
        )?;
        let mut events = Vec::new();
        while playback.world().tick < save.world.tick && playback.step(&mut events)? {
            aids.observe(playback.world(), &events);
            events.clear();
        }
        Ok(aids)
    }

    /// After each tick.
    pub fn observe(&mut self, world: &World, events: &[Event]) {
        if (events.iter()).any(|event| matches!(event, Event::RoundStarted { .. })) {
            self.last_shots.clear();
        }
        self.last_shots.resize_with(world.tanks.len(), || None);
        if let Some(flight) = Flight::begin(events) {
            self.last_shots[flight.shooter] = None;
            self.flying = Some(flight);
        }
        if let Some(flight) = &mut self.flying {
            flight.observe(world, events);
        }
        if let Some(flight) = self.flying.take_if(|flight| flight.is_over) {
            let (shooter, verdict) = (flight.shooter, Verdict::of(&flight, world));
            self.last_shots[shooter] = Some(LastShot { flight, verdict });
        }
    }

    /// Once a frame. `arc` is none unless the active tank is the player's to aim.
    pub fn update(&mut self, world: &World, arc: Option<ArcLength>, seconds: f32) {
        self.march_metres += seconds * MARCH_METRES_PER_SECOND;
        self.march_metres %= DOT_SPACING_METRES;
        let Some(arc) = arc.filter(|_| world.phase == Phase::Aiming) else {
            (self.forecast, self.dashes, self.forecast_for, self.advice) = Default::default();
            return;
        };
        let tank = &world.tanks[world.active_tank];
        let situation = (world.turn, tank.weapon, tank.position);
        let wanted = Some((situation, tank.aim, arc));
        if std::mem::replace(&mut self.forecast_for, wanted) != wanted {
            self.forecast = Forecast::new(world, arc);
            self.dashes = marks::dashes(world, &self.forecast.bearing);
        }
        if (self.advice.as_ref()).is_none_or(|(searched, _)| *searched != situation) {
            self.advice = self.start_search(world).map(|search| (situation, search));
        }
        if let Some((_, search)) = &mut self.advice {
            let ticks = (seconds / TICK_SECONDS).round().clamp(1.0, 60.0) as usize;
            search.advance(world, TRIALS_IN_A_TICK * ticks);
        }
    }

    fn start_search(&self, world: &World) -> Option<AdviceSearch> {
        let LastShot { flight, verdict } = self.last_shot(world)?;
        // The enemies may have moved since. Advice must beat the miss as it was, and as it is.
        let (then, now) = verdict.approach.zip(flight.closest_approach(world))?;
        Some(AdviceSearch::new(flight.aim, then.metres.min(now.metres)))
    }

    /// The finished shot of the tank whose turn it is.
    pub fn last_shot(&self, world: &World) -> Option<&LastShot> {
        let is_in_play = matches!(world.phase, Phase::Aiming | Phase::Aftermath { .. });
        let shot = self.last_shots.get(world.active_tank)?.as_ref();
        shot.filter(|_| is_in_play)
    }

    /// How to change the last shot's aim, for the weapon now chosen and from where the tank now is.
    pub fn advice(&self) -> Option<Advice> {
        self.advice.as_ref()?.1.advice()
    }

    /// Every change has been tried, and none helps.
    pub fn lacks_advice(&self) -> bool {
        (self.advice.as_ref()).is_some_and(|(_, search)| search.has_failed())
    }

    /// Advice for a bounce can point away from the enemy, so it must say what it is for.
    pub fn advised_route(&self) -> Option<Route> {
        self.advice.as_ref()?.1.route()
    }

    /// Where the dots of the arc that leaves the cannon are now.
    pub fn arc_dots(&self) -> Vec<Vec3> {
        let points = self.arc().iter().copied();
        marks::spaced(points, self.march_metres, DOT_SPACING_METRES)
    }

    fn arc(&self) -> &[Vec3] {
        self.forecast.arcs.first().map_or(&[], |arc| &arc.points)
    }

    /// What the stage is to draw among the blocks.
    pub fn marks(&self, world: &World, camera: &Camera) -> Marks {
        let mut builder = MarkBuilder {
            world,
            camera,
            marks: Marks::default(),
        };
        let last_shot = self.last_shot(world).map(|shot| &shot.flight);
        if let Some(flight) = last_shot.or(self.flying.as_ref()) {
            builder.add_path(flight, self.arc());
        }
        builder.add_forecast(&self.forecast, self.march_metres);
        builder.add_bearing(&self.dashes);
        if self.forecast_for.is_some() {
            builder.fade_obstacles(self.arc());
        }
        builder.marks
    }
}
