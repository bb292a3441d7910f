//! The course of a shell as seen from above, and the courses that bank from one point to another.
//!
//! Skipping along the floor does not bend a course, so a level sweep finds it. Every wall lies on a
//! line of the grid, so a bank shot is a straight one at the target's mirror image in such a line.
//! Enemy tanks, bots and the help with aiming all find theirs here.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::sim::physics::{GadgetKey, Struck, Sweep, at_height, bearing, yaw_of};
use crate::sim::world::dungeon::Grid;
use crate::sim::world::{Projectile, World};

pub struct ShellCourse {
    /// From where it starts to where it ends.
    pub corners: Vec<Vec3>,
    /// The place in `Dungeon::enemies` of the one that ends it.
    pub enemy: Option<usize>,
    /// How many walls have charged the shell by then.
    pub walls: u8,
}

/// A bumper charges a shell as much as this many walls.
pub const BUMPER_WALLS: u8 = 2;

impl ShellCourse {
    pub fn end(&self) -> Vec3 {
        self.corners[self.corners.len() - 1]
    }
}

#[derive(Clone, Copy, Debug)]
pub struct BankShot {
    pub yaw: f32,
    pub metres: f32,
}

/// The line along which a shell's middle touches a wall, if there is a wall.
#[derive(Clone, Copy)]
struct Mirror {
    /// Points into the wall.
    inward: Vec2,
    distance: f32,
}

impl Mirror {
    /// Those within `metres` of a point, on all four sides of it.
    fn around(grid: &Grid, point: Vec2, metres: f32) -> impl Iterator<Item = Mirror> + Clone {
        let centre = grid.centre(grid.tile_at(point));
        Grid::WAYS.into_iter().flat_map(move |inward| {
            (0..=(metres / Grid::TILE_METRES) as u32).map(move |tiles| Mirror {
                inward,
                distance: centre.dot(inward) + (tiles as f32 + 0.5) * Grid::TILE_METRES
                    - Projectile::RADIUS,
            })
        })
    }

    fn gap(self, point: Vec2) -> f32 {
        self.distance - point.dot(self.inward)
    }

    fn image(self, point: Vec2) -> Vec2 {
        point + self.inward * (2.0 * self.gap(point))
    }

    /// Where the way from a point to an image crosses it, if a wall stands there.
    fn bounce(self, ground: Ground, from: Vec2, image: Vec2) -> Option<Vec2> {
        let (before, after) = (self.gap(from), self.gap(image));
        (before > 0.0 && after < 0.0)
            .then(|| from.lerp(image, before / (before - after)))
            .filter(|&point| ground.is_solid(point + self.inward) && ground.is_clear(from, point))
    }
}

/// The grid as a shell at some height meets it, which is far cheaper to ask than the level.
#[derive(Clone, Copy)]
struct Ground<'a> {
    grid: &'a Grid,
    height: f32,
}

impl Ground<'_> {
    fn is_solid(self, point: Vec2) -> bool {
        let tile = self.grid.tile_at(point);
        self.grid.is_wall(tile) || self.grid.height_in(tile, point) > self.height
    }

    fn is_clear(self, from: Vec2, to: Vec2) -> bool {
        let steps = (from.distance(to) / (Grid::TILE_METRES / 2.0)) as u32 + 1;
        (1..=steps).all(|step| !self.is_solid(from.lerp(to, step as f32 / steps as f32)))
    }
}

impl World {
    /// For so many metres, and off so many walls at most. A portal ends it.
    pub fn shell_course(
        &self,
        mut from: Vec3,
        yaw: f32,
        walls: u8,
        mut metres: f32,
        meets_enemies: bool,
    ) -> ShellCourse {
        const SKIN_METRES: f32 = 0.01;
        const MAX_CORNERS: usize = 24;
        let mut direction = at_height(bearing(yaw), 0.0);
        let mut course = ShellCourse {
            corners: vec![from],
            enemy: None,
            walls: 0,
        };
        while course.corners.len() < MAX_CORNERS {
            let sweep = Sweep {
                from,
                travel: direction * metres,
                radius: Projectile::RADIUS,
            };
            let mut nearest = self.space().cast(&sweep, 0.0);
            self.space().cast_at_gadgets(&mut nearest);
            if meets_enemies {
                self.dungeon.cast_at_enemies(&mut nearest);
            }
            let fraction = nearest.hit.map_or(1.0, |hit| hit.fraction);
            course.corners.push(sweep.at(fraction));
            let Some(hit) = nearest.hit else { break };
            match hit.struck {
                Struck::Gadget(GadgetKey::Bumper(_)) => course.walls += BUMPER_WALLS,
                Struck::Mesh if course.walls < walls && !hit.is_ground() => course.walls += 1,
                Struck::Block(key) if course.walls < walls && self.dungeon.turns_shells(key) => {
                    course.walls += 1
                }
                Struck::Enemy(enemy) => {
                    course.enemy = Some(enemy);
                    break;
                }
                _ => break,
            }
            from = sweep.at(fraction) + hit.normal * SKIN_METRES;
            direction = direction.reflect(hit.normal);
            metres *= 1.0 - fraction;
        }
        course
    }

    /// The shots from `from` that reach `to` by way of exactly one wall or exactly two, within so
    /// many metres, shortest first. Enemies are not in their way.
    pub fn bank_shots(
        &self,
        from: Vec3,
        to: Vec2,
        walls: u8,
        metres: f32,
    ) -> impl Iterator<Item = BankShot> {
        /// A course that ends this near has arrived.
        const MISS_METRES: f32 = 0.8;
        let grid = &*self.dungeon.grid;
        let (ground, start) = (
            Ground {
                grid,
                height: from.y,
            },
            from.xz(),
        );
        let mut images = Vec::new();
        let is_in_range = |image: Vec2| image.distance_squared(start) < metres * metres;
        for last in Mirror::around(grid, to, metres / 2.0) {
            let image = last.image(to);
            let arrives = |from| {
                (last.bounce(ground, from, image)).is_some_and(|point| ground.is_clear(point, to))
            };
            if walls < 2 {
                images.extend(Some(image).filter(|&image| is_in_range(image) && arrives(start)));
                continue;
            }
            for first in Mirror::around(grid, start, metres / 2.0) {
                let image = first.image(image);
                if is_in_range(image) && first.bounce(ground, start, image).is_some_and(arrives) {
                    images.push(image);
                }
            }
        }
        images.sort_by_key(|image| image.distance_squared(start).to_bits());
        (images.into_iter())
            .map(move |image| BankShot {
                yaw: yaw_of(image - start),
                metres: image.distance(start),
            })
            .filter(move |shot| {
                let course = self.shell_course(from, shot.yaw, walls, shot.metres, false);
                course.corners.len() == usize::from(walls) + 2
                    && course.end().xz().distance(to) < MISS_METRES
            })
    }
}
