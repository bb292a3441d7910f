//! The kinds of enemy. enemies.toml and docs/floors.md explain each number.
//!
//! A kind is a body and any mix of parts. A generator is only a body that stands still and has a
//! brood, and a mine one that stands still and has a blast.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::dungeon::{DungeonRules, Gun, is_default, one};
use crate::sim::checks::{BadValue, all_within, within};

/// Every shell comes off this many walls, so no plating is proof against all of them.
const MAX_PLATING: f32 = 2.0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct EnemyKind {
    /// Its table's name in enemies.toml.
    #[serde(default)]
    pub name: String,
    pub model: String,
    /// Of the model, which changes only its looks.
    #[serde(default = "one")]
    pub scale: f32,
    pub life: f32,
    pub radius: f32,
    pub height: f32,
    pub score: u16,
    /// It wakes when a tank is this many metres' walk away.
    pub alert: f32,
    #[serde(default)]
    pub speed: f32,
    /// Degrees a second.
    #[serde(default)]
    pub turn: f32,
    /// It comes no closer to a tank that it can see.
    #[serde(default)]
    pub stand_off: f32,
    /// The share of a bullet's damage that it shrugs off.
    #[serde(default)]
    pub armour: f32,
    /// It stops a tank, which shoves lighter ones aside.
    #[serde(default)]
    pub heavy: bool,
    /// The exit is sealed while it lives.
    #[serde(default)]
    pub boss: bool,
    pub bite: Option<Bite>,
    pub gun: Option<Gun>,
    pub shield: Option<Shield>,
    pub blast: Option<Blast>,
    pub brood: Option<Brood>,
    /// One line on how to beat it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hint: String,
    /// The share of them that go round, rather than come up the line of a tank's fire.
    #[serde(default, skip_serializing_if = "is_default")]
    pub flank: f32,
    /// It aims where a tank will be, and its flankers head there.
    #[serde(default, skip_serializing_if = "is_default")]
    pub leads: bool,
    /// At `stand_off` it circles the tank, where others stop.
    #[serde(default, skip_serializing_if = "is_default")]
    pub circles: bool,
    /// Only a shell that has come off this many walls harms it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub plating: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub shy: Option<Shy>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub cannon: Option<EnemyCannon>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub charge: Option<Charge>,
    /// What changes as it loses life, in order.
    #[serde(default, skip_serializing_if = "is_default")]
    pub phases: Vec<BossPhase>,
}

/// It shuts while a barrel points at it. Shut, it neither takes harm nor does any.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shy {
    /// To either side of the barrel.
    pub degrees: f32,
    /// It stays shut for this long after.
    pub seconds: f32,
}

/// Fires the same shell as a player's, which hurts tanks and enemies of other kinds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct EnemyCannon {
    /// At no distance; it falls evenly to nothing at the radius.
    pub damage: f32,
    pub radius: f32,
    pub speed: f32,
    /// The longest course that it tries.
    pub range: f32,
    /// From one shot until it looks for the next.
    pub seconds: f32,
    /// It shows its aim for this long.
    pub windup: f32,
    /// Its shell comes off this many.
    pub walls: u8,
    /// It banks even at a tank that it can see.
    #[serde(default)]
    pub prefers_banks: bool,
}

/// A rush in a straight line, until it meets a tank or a wall.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Charge {
    pub damage: f32,
    pub speed: f32,
    /// It starts from no further off.
    pub range: f32,
    /// From the end of one to the next.
    pub seconds: f32,
    pub windup: f32,
    /// The seconds for which a wall stuns it.
    pub stun: f32,
    /// Nothing harms it unless it is stunned.
    #[serde(default)]
    pub sealed: bool,
}

/// What a phase leaves unsaid is as in the kind itself.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BossPhase {
    /// The share of its life at which this begins.
    pub below: f32,
    /// Multiplies how fast it walks, turns, reloads and breeds.
    #[serde(default = "one")]
    pub pace: f32,
    /// That its cannon fires at once.
    #[serde(default = "one")]
    pub shells: u8,
    pub plating: Option<u8>,
    pub gun: Option<Gun>,
    pub brood: Option<Brood>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bite {
    pub damage: f32,
    pub seconds: f32,
    /// It rears for this long first, and misses a tank that has left.
    #[serde(default, skip_serializing_if = "is_default")]
    pub windup: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shield {
    /// The whole arc that it covers, in front.
    pub degrees: f32,
    /// The share of a blast that gets through. No bullet does.
    pub leak: f32,
}

/// An enemy's goes off at a tank's touch or at its own death, and hurts both sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Blast {
    /// At no distance; it falls evenly to nothing at the radius.
    pub damage: f32,
    pub radius: f32,
    /// The seconds from a tank's coming near to the blast.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fuse: f32,
    /// How much further off than a touch is near enough.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reach: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Brood {
    pub enemy: String,
    pub seconds: f32,
    /// Alive at once.
    #[serde(rename = "most")]
    pub max: u8,
}

impl EnemyKind {
    pub fn is_generator(&self) -> bool {
        self.brood.is_some() && self.speed == 0.0
    }

    /// No room waits for one to be destroyed.
    pub fn is_mine(&self) -> bool {
        self.blast.is_some() && self.speed == 0.0 && self.brood.is_none()
    }

    /// Its name as a player reads it.
    pub fn title(&self) -> String {
        let mut letters = self
            .name
            .chars()
            .map(|letter| if letter == '_' { ' ' } else { letter });
        let first = letters.next().into_iter().flat_map(char::to_uppercase);
        first.chain(letters).collect()
    }

    /// Phase 0 is the kind itself.
    pub fn phase(&self, phase: u8) -> Option<&BossPhase> {
        self.phases.get(usize::from(phase).checked_sub(1)?)
    }

    pub fn gun_in(&self, phase: u8) -> Option<Gun> {
        self.phase(phase).and_then(|phase| phase.gun).or(self.gun)
    }

    pub fn brood_in(&self, phase: u8) -> Option<&Brood> {
        (self.phase(phase).and_then(|phase| phase.brood.as_ref())).or(self.brood.as_ref())
    }

    pub(super) fn check(&self, rules: &DungeonRules) -> Result<()> {
        let mut numbers = vec![
            ("scale", self.scale, 0.001, 1000.0),
            ("life", self.life, 1.0, 1e6),
            ("radius", self.radius, 0.2, 4.0),
            ("height", self.height, 0.2, 8.0),
            ("alert", self.alert, 0.0, 1000.0),
            ("speed", self.speed, 0.0, 30.0),
            ("turn", self.turn, 0.0, 3600.0),
            ("stand_off", self.stand_off, 0.0, 200.0),
            ("armour", self.armour, 0.0, 1.0),
        ];
        numbers.push(("flank", self.flank, 0.0, 1.0));
        numbers.push(("plating", self.plating.into(), 0.0, MAX_PLATING));
        if let Some(bite) = self.bite {
            numbers.push(("bite.damage", bite.damage, 0.0, 1e5));
            numbers.push(("bite.seconds", bite.seconds, 0.02, 60.0));
            numbers.push(("bite.windup", bite.windup, 0.0, 10.0));
        }
        if let Some(Shield { degrees, leak }) = self.shield {
            numbers.push(("shield.degrees", degrees, 0.0, 360.0));
            numbers.push(("shield.leak", leak, 0.0, 1.0));
        }
        if let Some(blast) = self.blast {
            numbers.push(("blast.damage", blast.damage, 0.0, 1e5));
            numbers.push(("blast.radius", blast.radius, 0.1, 40.0));
            numbers.push(("blast.fuse", blast.fuse, 0.0, 10.0));
            numbers.push(("blast.reach", blast.reach, 0.0, 40.0));
        }
        if let Some(Shy { degrees, seconds }) = self.shy {
            numbers.push(("shy.degrees", degrees, 1.0, 60.0));
            numbers.push(("shy.seconds", seconds, 0.2, 10.0));
        }
        if let Some(cannon) = self.cannon {
            numbers.push(("cannon.damage", cannon.damage, 0.0, 1e5));
            numbers.push(("cannon.radius", cannon.radius, 0.5, 40.0));
            numbers.push(("cannon.speed", cannon.speed, 5.0, 80.0));
            numbers.push(("cannon.range", cannon.range, 4.0, 100.0));
            numbers.push(("cannon.seconds", cannon.seconds, 0.1, 60.0));
            numbers.push(("cannon.windup", cannon.windup, 0.1, 10.0));
            numbers.push(("cannon.walls", cannon.walls.into(), 0.0, 12.0));
        }
        if let Some(charge) = self.charge {
            numbers.push(("charge.damage", charge.damage, 0.0, 1e5));
            numbers.push(("charge.speed", charge.speed, 5.0, 30.0));
            numbers.push(("charge.range", charge.range, 4.0, 100.0));
            numbers.push(("charge.seconds", charge.seconds, 0.1, 60.0));
            numbers.push(("charge.windup", charge.windup, 0.1, 10.0));
            numbers.push(("charge.stun", charge.stun, 0.5, 60.0));
            // It has to face a tank before it can charge.
            numbers.push(("turn", self.turn, 10.0, 3600.0));
        }
        all_within(&numbers)?;
        self.gun.as_ref().map_or(Ok(()), Gun::check)?;
        (self.brood.as_ref()).map_or(Ok(()), |brood| brood.check(rules))?;
        self.check_phases(rules)
    }

    fn check_phases(&self, rules: &DungeonRules) -> Result<()> {
        within("phases", self.phases.len() as f32, 0.0, 16.0)?;
        let mut above = 1.0;
        for (index, phase) in self.phases.iter().enumerate() {
            let key = |name| format!("phases.{index}.{name}");
            within(&key("below"), phase.below, 0.0, above)?;
            within(&key("pace"), phase.pace, 0.1, 4.0)?;
            within(&key("shells"), phase.shells.into(), 1.0, 12.0)?;
            within(
                &key("plating"),
                phase.plating.unwrap_or(0).into(),
                0.0,
                MAX_PLATING,
            )?;
            let gun = phase.gun.as_ref().map_or(Ok(()), Gun::check);
            let brood = (phase.brood.as_ref()).map_or(Ok(()), |brood| brood.check(rules));
            gun.and(brood)
                .map_err(|error| BadValue::new(&format!("phases.{index}"), error))?;
            above = phase.below;
        }
        Ok(())
    }

    /// The name of the effect, and of the sound, of its end.
    pub fn death(&self) -> &'static str {
        match self {
            kind if kind.brood.is_some() || kind.cannon.is_some() || kind.boss => "tank_explosion",
            kind if kind.blast.is_some() => "explosion",
            _ => "enemy_death",
        }
    }
}

impl Brood {
    fn check(&self, rules: &DungeonRules) -> Result<()> {
        within("brood.seconds", self.seconds, 0.1, 600.0)?;
        let child = &rules.enemies[rules.enemy_named(&self.enemy)?];
        ensure!(
            child.brood.is_none() && child.phases.iter().all(|phase| phase.brood.is_none()),
            BadValue::new(
                "brood",
                "its `brood` has a brood too, and they would multiply without end"
            )
        );
        Ok(())
    }
}
