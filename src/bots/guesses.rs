//! First guesses at a shot, from schoolbook ballistics. The search finds out which of them work.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::skill_profile::{SkillProfile, whole};
use super::style::{goal_blocks, style_of, targets};
use super::walls::Wall;
use crate::sim::{
    Aim, Behaviour, Block, Harm, Side, SimRng, Style, Tank, WeaponIndex, World, yaw_of,
};

const LOB_PITCHES: [f32; 7] = [8.0, 18.0, 28.0, 36.0, 44.0, 52.0, 60.0];
const BANK_PITCHES: [f32; 3] = [14.0, 26.0, 40.0];
const BLOCK_PITCHES: [f32; 2] = [22.0, 46.0];
const ROLL_POWERS: [f32; 3] = [30.0, 55.0, 85.0];
const CEILING_POWERS: [f32; 3] = [50.0, 70.0, 95.0];
/// Blocks this near an enemy are worth a shot themselves.
const NEARBY_METRES: f32 = 6.0;
const MAX_BLOCKS: usize = 4;
/// A chain of explosive blocks may reach an enemy from this far.
const EXPLOSIVE_METRES: f32 = 14.0;
const THROW_POWERS: [f32; 4] = [35.0, 55.0, 75.0, 100.0];
const MAX_GADGETS: usize = 4;

/// Never empty.
pub fn guesses(world: &World, weapon: WeaponIndex, profile: &SkillProfile) -> Vec<Aim> {
    let mut guesses = Guesses::new(world);
    let style = style_of(world);
    for block in goal_blocks(world) {
        guesses.lob_at(block, &LOB_PITCHES);
        guesses.bank_at(block);
    }
    for enemy in targets(world).into_iter().take(profile.enemies) {
        let enemy = &world.tanks[enemy];
        let centre = enemy.centre();
        if guesses.follow_habit(style, centre) {
            continue;
        }
        if (world.setup.campaign_match()).is_some_and(|design| design.only.contains(&Harm::Crush)) {
            guesses.undermine(centre);
        }
        if enemy.is_armoured || enemy.plate > 0.0 {
            guesses.bank_at(centre);
        }
        guesses.try_explosives_near(centre);
        guesses.guess_at(centre, &world.rules.weapons[weapon].behaviour, profile);
    }
    if !matches!(style, Style::Lob | Style::Flat) {
        guesses.try_gadgets();
    }
    if guesses.aims.is_empty() {
        guesses.aims.push(world.tanks[world.active_tank].aim);
    }
    // The same shot may be guessed for two reasons.
    let mut aims = Vec::new();
    for aim in guesses.aims.into_iter().map(whole) {
        if !aims.contains(&aim) {
            aims.push(aim);
        }
    }
    aims
}

/// The lob at this pitch that would come down on a point in an empty room, if there is one.
pub fn lob(world: &World, target: Vec3, pitch: f32) -> Option<Aim> {
    let mut guesses = Guesses::new(world);
    guesses.lob_at(target, &[pitch]);
    guesses.aims.pop()
}

/// Shots spread evenly round the compass, each with a pitch and a power by chance.
pub fn all_round(count: usize, rng: &mut SimRng) -> impl Iterator<Item = Aim> {
    (0..count).map(move |step| {
        whole(Aim {
            pitch: rng.between(0.0, 65.0),
            yaw: 360.0 * step as f32 / count as f32 - 180.0,
            power: rng.between(25.0, Aim::MAX_POWER),
        })
    })
}

pub fn nearest(mut points: Vec<Vec3>, to: Vec3, count: usize) -> Vec<Vec3> {
    points.sort_by(|one, other| {
        one.distance_squared(to)
            .total_cmp(&other.distance_squared(to))
    });
    points.truncate(count);
    points
}

struct Guesses<'a> {
    world: &'a World,
    pivot: Vec3,
    aims: Vec<Aim>,
}

impl<'a> Guesses<'a> {
    fn new(world: &'a World) -> Self {
        Guesses {
            world,
            pivot: world.tanks[world.active_tank].pivot(),
            aims: Vec::new(),
        }
    }

    /// False if the style has no guesses of its own here.
    fn follow_habit(&mut self, style: Style, enemy: Vec3) -> bool {
        let before = self.aims.len();
        match style {
            Style::Lob => self.lob_at(enemy, &LOB_PITCHES[4..]),
            Style::Flat => self.throw_at(enemy, &THROW_POWERS),
            Style::Walls | Style::Ceiling => self.bank_at(enemy),
            Style::Wrecker => self.undermine(enemy),
            Style::Free | Style::Runner | Style::Arsenal => {}
        }
        self.aims.len() > before
    }

    /// At the blocks that stand on the enemy's level, near enough to hold something over it.
    fn undermine(&mut self, enemy: Vec3) {
        const REACH: Vec3 = Vec3::new(9.0, 4.0, 9.0);
        for centre in self.nearest_blocks(enemy, REACH, 2 * MAX_BLOCKS, |_| true) {
            self.lob_at(centre, &BLOCK_PITCHES);
        }
    }

    fn guess_at(&mut self, enemy: Vec3, behaviour: &Behaviour, profile: &SkillProfile) {
        let level = &self.world.level;
        let ceiling = Wall::above(level, enemy);
        let overhead = enemy.with_y(ceiling.height());
        match behaviour {
            Behaviour::Prism { .. } => {
                let mirrored = [Wall::of_box(level, Side::Floor), ceiling]
                    .into_iter()
                    .chain(Wall::between(level, self.pivot, enemy))
                    .map(|wall| wall.mirror(enemy));
                for target in [enemy, enemy + Vec3::Y]
                    .into_iter()
                    .chain(mirrored)
                    .chain(self.blocks_near(enemy, None))
                {
                    self.point_at(target);
                }
            }
            Behaviour::PlumbBob { .. } | Behaviour::Limpet { .. } => {
                self.throw_at(overhead, &CEILING_POWERS);
                self.lob_at(enemy, &LOB_PITCHES[2..]);
            }
            Behaviour::Bowler { .. } => {
                let yaw = yaw_of((enemy - self.pivot).xz());
                self.aims
                    .extend(ROLL_POWERS.map(|power| Aim::new(-8.0, yaw, power)));
                self.lob_at(enemy.midpoint(self.pivot), &BANK_PITCHES);
                self.lob_at(enemy, &BLOCK_PITCHES);
            }
            _ if let Some(materials) = behaviour.spreads_through() => {
                self.lob_at(enemy, &LOB_PITCHES);
                for block in self.blocks_near(enemy, Some(materials)) {
                    self.lob_at(block, &BLOCK_PITCHES);
                }
            }
            _ => {
                self.lob_at(enemy, &LOB_PITCHES);
                if profile.uses_the_room
                    || matches!(
                        behaviour,
                        Behaviour::Banker { .. }
                            | Behaviour::Splitter { .. }
                            | Behaviour::Pinball { .. }
                            | Behaviour::Hornets { .. }
                            | Behaviour::Nova { .. }
                    )
                {
                    self.bank_at(enemy);
                }
                if profile.uses_the_room {
                    for block in self.blocks_near(enemy, None) {
                        self.lob_at(block, &BLOCK_PITCHES);
                    }
                }
            }
        }
    }

    /// The nearest few that face the tank, with hard shots and soft ones.
    fn try_gadgets(&mut self) {
        let discs = self.world.gadgets().discs().map(|(_, disc)| disc);
        let facing = discs.filter(|disc| (self.pivot - disc.position).dot(disc.normal) > 0.0);
        let faces = facing.map(|disc| disc.face()).collect();
        for face in nearest(faces, self.pivot, MAX_GADGETS) {
            self.lob_at(face, &BLOCK_PITCHES);
            self.throw_at(face, &THROW_POWERS);
        }
    }

    fn try_explosives_near(&mut self, enemy: Vec3) {
        let is_explosive = |block: &Block| self.world.blocks.traits_of(block).blast > 0.0;
        let reach = Vec3::splat(EXPLOSIVE_METRES);
        for centre in self.nearest_blocks(enemy, reach, MAX_BLOCKS, is_explosive) {
            self.lob_at(centre, &BLOCK_PITCHES);
        }
    }

    /// A wall is a mirror that slows the shell, so the image stands somewhat further behind it.
    fn bank_at(&mut self, enemy: Vec3) {
        const IMAGE_DEPTH: f32 = 1.3;
        let level = &self.world.level;
        for wall in Wall::between(level, self.pivot, enemy) {
            let image = wall.mirror(enemy);
            let [near, far] = [self.pivot, enemy].map(|point| wall.depth(point));
            let wall_share = near / (near + far);
            let at_wall = self.pivot.lerp(image, wall_share);
            self.lob_at(
                at_wall.lerp(image, IMAGE_DEPTH).with_y(enemy.y),
                &BANK_PITCHES,
            );
        }
        let image = Wall::above(level, self.pivot.midpoint(enemy)).mirror(enemy);
        let up = self.straight_at(image);
        self.aims
            .extend(CEILING_POWERS.map(|power| Aim { power, ..up }));
    }

    /// The middles of the nearest blocks, of these materials if any are given.
    fn blocks_near(&self, enemy: Vec3, materials: Option<&[String]>) -> Vec<Vec3> {
        self.nearest_blocks(enemy, Vec3::splat(NEARBY_METRES), MAX_BLOCKS, |block| {
            block.centre.distance(enemy) < NEARBY_METRES
                && materials.is_none_or(|names| self.world.rules.is_among(block.material, names))
        })
    }

    fn nearest_blocks(
        &self,
        to: Vec3,
        reach: Vec3,
        count: usize,
        is_wanted: impl Fn(&Block) -> bool,
    ) -> Vec<Vec3> {
        let near = self.world.blocks.near(to - reach, to + reach);
        let wanted = near.filter(|(_, block)| is_wanted(block));
        nearest(wanted.map(|(_, block)| block.centre).collect(), to, count)
    }

    fn straight_at(&self, target: Vec3) -> Aim {
        Aim::towards(
            target - self.pivot,
            self.world.tanks[self.world.active_tank].aim.power,
        )
    }

    fn point_at(&mut self, target: Vec3) {
        self.aims.push(self.straight_at(target));
    }

    /// For each power, the flatter of the two parabolas through a point, in still air.
    fn throw_at(&mut self, target: Vec3, powers: &[f32]) {
        let offset = target - self.pivot;
        let gravity = self.world.rules.tuning.flight.gravity;
        for &power in powers {
            let speed = self.world.muzzle_speed(power);
            let (range, square) = (offset.xz().length(), speed * speed);
            let discriminant =
                square * square - gravity * (gravity * range * range + 2.0 * offset.y * square);
            if discriminant >= 0.0 {
                let pitch =
                    libm::atan2f(square - discriminant.sqrt(), gravity * range).to_degrees();
                self.aims.push(Aim::new(pitch, yaw_of(offset.xz()), power));
            }
        }
    }

    /// For each pitch, the power whose parabola passes through a point, allowing for the wind.
    fn lob_at(&mut self, target: Vec3, pitches: &[f32]) {
        let flight = &self.world.rules.tuning.flight;
        for &pitch in pitches {
            let (sin, cos) = libm::sincosf(pitch.to_radians());
            let solve = |drift: Vec2| {
                let flat = (target - self.pivot).xz() - drift;
                let range = flat.length() - Tank::BARREL_LENGTH * cos;
                let sag = range * sin / cos - (target.y - self.pivot.y - Tank::BARREL_LENGTH * sin);
                let seconds =
                    (range > 0.0 && sag > 0.0).then(|| (2.0 * sag / flight.gravity).sqrt())?;
                let power = (range / cos / seconds - flight.base_speed) / flight.speed_per_power;
                Some((Aim::new(pitch, yaw_of(flat), power), seconds))
            };
            let windy = solve(Vec2::ZERO)
                .and_then(|(_, seconds)| solve(self.world.wind * (seconds * seconds / 2.0)));
            self.aims.extend(windy.map(|(aim, _)| aim));
        }
    }
}
