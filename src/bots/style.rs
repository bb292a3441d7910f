//! What a campaign match asks of a bot: a rival's habit, and a goal other than plain destruction.
//! Outside a campaign, none of this changes anything.

use glam::Vec3;

use super::guesses::nearest;
use crate::sim::{Aim, Cushion, Event, HERO, Style, TankIndex, WeaponIndex, World};

/// Harm that does not serve its goal or its style counts for this share.
const OFF_GOAL_SHARE: f32 = 0.3;
const MAX_GOAL_BLOCKS: usize = 3;

/// That of the tank whose turn it is.
pub fn style_of(world: &World) -> Style {
    let entrant = world.setup.entrant(world.active_tank);
    entrant
        .and_then(|entrant| entrant.style)
        .unwrap_or_default()
}

/// Whether it is the turn of anyone in a campaign match but the player.
pub fn is_rival(world: &World) -> bool {
    world.setup.campaign.is_some() && world.active_tank != HERO
}

/// The enemies worth a shot, nearest first: those on whom the match hangs, or else all.
pub fn targets(world: &World) -> Vec<TankIndex> {
    let mut enemies = world.enemies_by_distance(world.active_tank);
    if enemies.iter().any(|&enemy| world.is_key_tank(enemy)) {
        enemies.retain(|&enemy| world.is_key_tank(enemy));
    }
    enemies
}

/// The middles of the nearest blocks that this tank's side has to break.
pub fn goal_blocks(world: &World) -> Vec<Vec3> {
    if !world.setup.are_allies(HERO, world.active_tank) {
        return Vec::new();
    }
    let centres = world
        .blocks_to_demolish()
        .map(|block| block.centre)
        .collect();
    nearest(
        centres,
        world.tanks[world.active_tank].position,
        MAX_GOAL_BLOCKS,
    )
}

/// What harm to each tank is worth, as a share of the usual.
pub fn harm_shares(world: &World) -> Vec<f32> {
    let wanted = if goal_blocks(world).is_empty() {
        targets(world)
    } else {
        Vec::new()
    };
    let share = |tank| {
        if wanted.contains(&tank) {
            1.0
        } else {
            OFF_GOAL_SHARE
        }
    };
    (0..world.tanks.len()).map(share).collect()
}

/// The one weapon that its habit makes it fire, if there is one.
pub fn forced_weapon(world: &World) -> Option<WeaponIndex> {
    let costliest = world.tanks[world.active_tank].weapons().next_back();
    costliest.filter(|_| style_of(world) == Style::Arsenal)
}

/// The nearest aim that a style would take.
pub fn in_style(style: Style, aim: Aim) -> Aim {
    let pitch = match style {
        Style::Lob => aim.pitch.max(42.0),
        Style::Flat => aim.pitch.min(14.0),
        _ => aim.pitch,
    };
    Aim { pitch, ..aim }
}

/// What a trial shot met before it first went off.
#[derive(Default)]
pub struct Route {
    met_wall: bool,
    met_ceiling: bool,
    broke_block: bool,
    has_ended: bool,
}

impl Route {
    pub fn follow(&mut self, event: &Event) {
        match event {
            Event::Bounced { hit, .. } if !self.has_ended => {
                self.met_wall |= Cushion::of(hit) == Some(Cushion::Wall);
                self.met_ceiling |= Cushion::of(hit) == Some(Cushion::Ceiling);
            }
            Event::Exploded { .. } => self.has_ended = true,
            Event::BlockDestroyed { .. } => self.broke_block = true,
            _ => {}
        }
    }

    /// The score that a bot of this style gives to a shot which came this way.
    pub fn styled_score(&self, style: Style, score: f32) -> f32 {
        /// More than any shot scores, so that it would rather miss in its own way.
        const OFF_STYLE_PENALTY: f32 = 500.0;
        match style {
            Style::Walls if !self.met_wall => score - OFF_STYLE_PENALTY,
            Style::Ceiling if !self.met_ceiling => score - OFF_STYLE_PENALTY,
            // A lucky rebound is nothing that these two would plan.
            Style::Lob if self.met_wall => score.min(0.0),
            Style::Flat if self.met_wall || self.met_ceiling => score.min(0.0),
            Style::Wrecker if !self.broke_block => score.min(score * OFF_GOAL_SHARE),
            _ => score,
        }
    }
}
