//! Decides what the cameras show in turn-based play: the shooter, then the shell, then the damage.
//!
//! The chase keeps the direction in which the shot was fired, however the shell bounces, so that
//! left stays left. As the shell leaves, the shot is played ahead in a copy of the world, to choose
//! a vantage from which its end will not be hidden.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Framing, Vantage, heading};
use crate::sim::{Event, Phase, TankIndex, World};
use crate::view::cutaway::is_cut_away;

/// Metres back and up, from the best view to the least likely to be blocked.
const BEHIND_SHOOTER: [(f32, f32); 7] = [
    (11.0, 5.5),
    (8.5, 4.5),
    (6.5, 3.6),
    (9.0, 7.5),
    (4.8, 3.0),
    (6.0, 8.0),
    (3.5, 9.0),
];
const BEHIND_SHELL: [(f32, f32); 4] = [(14.0, 7.5), (11.0, 9.5), (7.5, 10.5), (4.0, 10.5)];
/// Degrees to swing aside, each tried if those before it are blocked.
const SWINGS: [f32; 8] = [
    OVER_SHOULDER,
    -15.0,
    45.0,
    -45.0,
    80.0,
    -80.0,
    130.0,
    -130.0,
];
/// The aiming camera looks this many radians below the horizon, if it can do that and still keep
/// the shooter within so many radians below the middle of the picture, clear of the HUD.
const AIMING_DIP: f32 = 0.27;
const AIMING_TILT: (f32, f32) = (0.12, 0.27);
/// Degrees round to the right of the shooter. From dead behind, every arc is a straight line.
const OVER_SHOULDER: f32 = 15.0;
/// Then a step to the right, in metres, puts the middle of the arc in the middle of the picture.
const SIDESTEP: f32 = 1.3;
/// The camera looks this many metres from the shell towards where it will end.
const LEAD_METRES: f32 = 4.5;
/// The least and the most floor that the top-down camera shows, from its middle to its top.
const OVERHEAD_REACH: (f32, f32) = (13.0, 27.0);

/// The HUD covers the bottom of the picture, so the top-down view moves south by this share.
const UNDER_CONSOLE: f32 = 0.14;

#[derive(Default)]
pub struct Director {
    shot: Option<Chase>,
}

struct Chase {
    vantage: Vantage,
    foreseen_end: Option<Vec3>,
    /// Where something last exploded, or a projectile ended.
    latest: Vec3,
}

impl Director {
    pub fn observe(&mut self, world: &World, events: &[Event]) {
        for event in events {
            match (*event, &mut self.shot) {
                (Event::Fired { aim, position, .. }, _) => {
                    let foreseen_end = first_end(world, events);
                    let end = foreseen_end.unwrap_or(position);
                    self.shot = Some(Chase {
                        vantage: clear_vantage(
                            world,
                            end,
                            aim.yaw.to_radians(),
                            &BEHIND_SHELL,
                            &SWINGS,
                        ),
                        foreseen_end,
                        latest: position,
                    });
                }
                (Event::ProjectileEnded { position, .. }, Some(shot)) => {
                    (shot.latest, shot.foreseen_end) = (position, None);
                }
                (Event::TankDestroyed { position, .. }, Some(shot)) => shot.latest = position,
                (Event::TurnStarted { .. }, _) => self.shot = None,
                _ => {}
            }
        }
    }

    /// `aspect` is the picture's width over its height.
    pub fn framing(&self, world: &World, tick_fraction: f32, aspect: f32) -> Framing {
        let aiming = aiming(world, world.active_tank, tick_fraction, aspect);
        let Some(shot) = self.shot.as_ref().filter(|_| world.phase != Phase::Aiming) else {
            return aiming;
        };
        let shells = world.projectiles.iter();
        let shells: Vec<Vec3> = shells
            .map(|shell| shell.position_at(tick_fraction))
            .collect();
        let (middle, spread) = middle_and_extent(&shells).unwrap_or((shot.latest, Vec3::ZERO));
        let lead = shot.foreseen_end.map_or(Vec3::ZERO, |end| end - middle);
        let focus = middle + lead.clamp_length_max(LEAD_METRES);
        // The top-down view moves only as far as it must to keep the shell well inside it.
        let slack = Vec3::new(aspect, 0.0, 0.6) * 0.45 * aiming.overhead_reach;
        let below = focus.with_y(focus.y * 0.7);
        Framing {
            focus,
            vantage: Vantage {
                back: shot.vantage.back + spread.max_element().min(LEAD_METRES * 2.0),
                ..shot.vantage
            },
            overhead: aiming.overhead.clamp(below - slack, below + slack),
            overhead_reach: aiming.overhead_reach,
            lag_seconds: 0.22,
            leaves_ear_behind: true,
        }
    }
}

fn aiming(world: &World, shooter: TankIndex, tick_fraction: f32, aspect: f32) -> Framing {
    /// Metres of floor kept in view around the tanks, also for the HUD to cover.
    const MARGIN: f32 = 7.5;
    let tank = &world.tanks[shooter];
    let focus = tank.position_at(tick_fraction) + (tank.pivot() - tank.position);
    let vantage = clear_vantage(
        world,
        focus,
        tank.aim.yaw.to_radians(),
        &BEHIND_SHOOTER,
        &[OVER_SHOULDER],
    );

    let mut places: Vec<Vec3> = world
        .enemies_of(shooter)
        .map(|(_, enemy)| enemy.position)
        .collect();
    places.push(focus);
    let (middle, extent) = middle_and_extent(&places).unwrap_or((focus, Vec3::ZERO));
    let needed = (extent.xz() + MARGIN) / Vec2::new(aspect, 1.0);
    let reach = needed
        .max_element()
        .clamp(OVERHEAD_REACH.0, OVERHEAD_REACH.1);
    // In a room too large to show, the shooter comes first.
    let slack = (Vec3::new(aspect, 0.0, 1.0) * reach - MARGIN).max(Vec3::ZERO);
    // Nor does the view stray further over the walls than it must.
    let within =
        (world.level.size / 2.0 - Vec3::new(aspect, 0.0, 1.0) * reach * 0.7).max(Vec3::ZERO);
    let overhead = middle
        .clamp(focus - slack, focus + slack)
        .clamp(-within, within);
    Framing {
        focus: focus + heading(vantage.yaw).cross(Vec3::Y) * SIDESTEP,
        vantage: Vantage {
            tilt: ((vantage.height - focus.y).atan2(vantage.back) - AIMING_DIP)
                .clamp(AIMING_TILT.0, AIMING_TILT.1),
            ..vantage
        },
        overhead: overhead.with_y(focus.y) + Vec3::Z * reach * UNDER_CONSOLE,
        overhead_reach: reach,
        lag_seconds: 0.3,
        leaves_ear_behind: false,
    }
}

/// The first place, of so many metres back and up and so many degrees aside, from which `focus`
/// can be seen. The room's own walls hide nothing, for they are cut away.
pub fn clear_vantage(
    world: &World,
    focus: Vec3,
    yaw: f32,
    offsets: &[(f32, f32)],
    swings: &[f32],
) -> Vantage {
    /// Lamps and girders hang this far below a ceiling.
    const HEADROOM: f32 = 2.5;
    /// A sight line is tested from this far along, clear of the very block that is about to go.
    const CLOSE_BY: f32 = 1.0;
    /// A block this near the camera would fill much of the picture.
    const ELBOW_ROOM: f32 = 3.5;
    let highest = (world.level.size.y - HEADROOM).max(focus.y + 0.5);
    let vantage = |swing: f32, (back, up): (f32, f32)| Vantage {
        yaw: yaw + swing.to_radians(),
        back,
        height: (focus.y + up).min(highest),
        tilt: 0.0,
    };
    let is_clear = |vantage: &Vantage| {
        let eye = vantage.eye(focus);
        // Lines to either side keep the camera from brushing past a stack.
        let aside = heading(vantage.yaw).cross(Vec3::Y);
        [eye, eye + aside, eye - aside].iter().all(|eye| {
            let hit = world.cast_ray(focus.move_towards(*eye, CLOSE_BY), *eye);
            hit.is_none_or(|hit| is_cut_away(&hit, &world.level, *eye))
        })
    };
    let is_roomy = |vantage: &Vantage| {
        let ahead = vantage.eye(focus) + heading(vantage.yaw) * ELBOW_ROOM / 2.0;
        let mut near = world.blocks.near(ahead - ELBOW_ROOM, ahead + ELBOW_ROOM);
        near.all(|(_, block)| block.centre.distance(ahead) > ELBOW_ROOM)
    };
    let clear_at = |swing: &f32| {
        let all = offsets.iter().map(|offset| vantage(*swing, *offset));
        let mut clear = all.filter(is_clear).peekable();
        let first = clear.peek().copied();
        clear.find(is_roomy).or(first)
    };
    let last_resort = vantage(swings[0], offsets[offsets.len() - 1]);
    swings.iter().find_map(clear_at).unwrap_or(last_resort)
}

/// Where the first projectile of the shot that has just been fired will end.
fn first_end(world: &World, so_far: &[Event]) -> Option<Vec3> {
    let (mut ahead, mut events) = (world.clone(), so_far.to_vec());
    loop {
        let end = events.drain(..).find_map(|event| match event {
            Event::ProjectileEnded { position, .. } => Some(position),
            _ => None,
        });
        if end.is_some() || ahead.phase != Phase::Flying {
            return end;
        }
        ahead.step(&[], &mut events);
    }
}

/// The centre and half size of the box round some points.
fn middle_and_extent(points: &[Vec3]) -> Option<(Vec3, Vec3)> {
    let min = points.iter().copied().reduce(Vec3::min)?;
    let max = points.iter().copied().reduce(Vec3::max)?;
    Some(((min + max) / 2.0, (max - min) / 2.0))
}
