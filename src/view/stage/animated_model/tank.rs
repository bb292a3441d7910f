//! One tank model, ready to draw: its hull, turret and barrel in each pose of its clips.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::assets::{Action, Assets, Surface, TankRig, bounds_of};
use crate::sim::Tank;
use crate::view::stage::render_assets::{Part, RenderAssets};

/// The parts of the hull, the turret and the barrel.
pub type TankPose = [Vec<Part>; 3];

pub struct TankModel {
    pub rest: TankPose,
    pub turret_pivot: Vec3,
    pub barrel_pivot: Vec3,
    /// The middle of the turret's underside, on which it lies once it is blown off.
    pub turret_base: Vec3,
    /// For each action that has a clip, its poses and its seconds.
    cycles: [Option<(Vec<TankPose>, f32)>; 4],
}

/// What a tank has been doing, which decides its pose.
#[derive(Clone, Default)]
pub struct Activity {
    is_driving: bool,
    /// Forwards, less backwards.
    driven_metres: f32,
    pub seconds_since_firing: Option<f32>,
}

impl Activity {
    /// To be called after every tick.
    pub fn follow(&mut self, tank: &Tank) {
        self.is_driving = tank.steering != Vec2::ZERO;
        if self.is_driving {
            self.driven_metres += tank
                .forward
                .dot((tank.position - tank.previous_position).xz());
        }
    }
}

impl TankModel {
    pub fn new(assets: &mut Assets, render_assets: &mut RenderAssets, rig: &TankRig) -> Self {
        let groups = [&rig.hull, &rig.turret, &rig.barrel];
        let mut parts =
            |surface: &Surface| render_assets.parts(assets, std::slice::from_ref(surface));
        let rest = groups.map(|surfaces| Vec::from_iter(surfaces.iter().map(&mut parts)));
        let mut pose = |frame: usize| {
            std::array::from_fn(|group| {
                let posed =
                    |(surface, still): (&Surface, &Vec<Part>)| match surface.frames.get(frame) {
                        Some(positions) => parts(&Surface {
                            positions: positions.clone(),
                            ..surface.without_frames()
                        }),
                        None => still.clone(),
                    };
                (groups[group].iter().zip(&rest[group]).flat_map(posed)).collect()
            })
        };
        let cycles = (rig.cycles.clone())
            .map(|cycle| cycle.map(|(frames, seconds)| (frames.map(&mut pose).collect(), seconds)));
        Self {
            cycles,
            rest: rest.map(|parts| parts.concat()),
            turret_pivot: rig.turret_pivot,
            barrel_pivot: rig.barrel_pivot,
            turret_base: (rig.turret_pivot)
                .with_y(bounds_of(&rig.turret).0.y.clamp(0.0, Tank::PIVOT_HEIGHT)),
        }
    }

    pub fn has_clip(&self, action: Action) -> bool {
        self.cycles[action as usize].is_some()
    }

    /// `seconds` are on the stage's clock.
    pub fn pose(
        &self,
        activity: &Activity,
        seconds_wrecked: Option<f32>,
        seconds: f64,
    ) -> &TankPose {
        /// The speed at which the clip for moving plays as it was made.
        const METRES_A_SECOND: f32 = 3.0;
        let at = |action: Action, share: &dyn Fn(f32) -> Option<f32>| {
            let (poses, length) = self.cycles[action as usize].as_ref()?;
            let pose = (share(*length)? * poses.len() as f32) as usize;
            poses.get(pose).or(poses.last())
        };
        if let Some(since) = seconds_wrecked {
            return at(Action::Die, &|length| Some(since / length)).unwrap_or(&self.rest);
        }
        let attacking = |length: f32| {
            Some(activity.seconds_since_firing? / length).filter(|share| *share < 1.0)
        };
        let moving =
            |length: f32| Some((activity.driven_metres / METRES_A_SECOND / length).rem_euclid(1.0));
        let standing = |length: f32| Some((seconds / f64::from(length)).fract() as f32);
        (at(Action::Attack, &attacking))
            .or_else(|| at(Action::Move, &moving).filter(|_| activity.is_driving))
            .or_else(|| at(Action::Stand, &standing))
            // Tracks stay where they stopped.
            .or_else(|| at(Action::Move, &moving).filter(|_| activity.driven_metres != 0.0))
            .unwrap_or(&self.rest)
    }
}
