//! What the HUD draws in the room: life bars, arrows to danger out of sight, a hot gun's gauge, and
//! what a side room asks and gives.

use glam::{IVec2, Vec3};

use super::DungeonHud;
use crate::assets::printable;
use crate::sim::dungeon::{Lock, LockState, Prize};
use crate::sim::{TICKS_PER_SECOND, World};
use crate::ui::{Canvas, Color, Pen, Rect, color, font};
use crate::view::hud::markers::draw_pointer;
use crate::view::hud::style::{HOSTILE, player_color};

impl DungeonHud<'_> {
    pub(super) fn draw_marks(&self, canvas: &mut Canvas, area: Rect) {
        self.draw_enemy_marks(canvas, area);
        self.draw_heat(canvas);
        let locks = self.world.dungeon.locks.iter();
        for lock in locks.filter(|lock| lock.is_dare && lock.state == LockState::Waiting) {
            self.draw_dare(canvas, lock);
        }
    }

    /// Each player's shape, over their tank. It comes last, so that not even the HUD hides it.
    pub(super) fn draw_badges(&self, canvas: &mut Canvas) {
        const ABOVE: Vec3 = Vec3::new(0.0, 2.0, -2.2);
        for (index, tank) in self.world.living_tanks() {
            let place = tank.position_at(self.tick_fraction) + ABOVE;
            // Through the gun's sight, it would be in the player's face.
            let is_far = place.distance(self.panes.first.position) > 2.0 * ABOVE.length();
            if let Some(at) = self.place_of(canvas, place).filter(|_| is_far) {
                canvas.badge(at, index, player_color(self.world, index), 1);
            }
        }
    }

    fn place_of(&self, canvas: &Canvas, point: Vec3) -> Option<IVec2> {
        Some(self.panes.place_of(point, canvas.size())?.as_ivec2())
    }

    /// A life bar over what has just been hurt. An arrow to what is out of sight, if it is about to
    /// attack, is a boss, or is among the last that keep a room locked.
    fn draw_enemy_marks(&self, canvas: &mut Canvas, area: Rect) {
        const BAR_TICKS: u64 = 3 * TICKS_PER_SECOND as u64;
        const STRAGGLERS: usize = 3;
        let (world, dungeon) = (self.world, &self.world.dungeon);
        let is_recent = |tick: u64| world.tick.wrapping_sub(tick) < BAR_TICKS;
        let locked_in = dungeon
            .shut_lock()
            .into_iter()
            .flat_map(|lock| dungeon.enemies_in(lock));
        let last: Vec<u32> = locked_in
            .take(STRAGGLERS + 1)
            .map(|enemy| enemy.id)
            .collect();
        for enemy in (dungeon.enemies.iter()).filter(|enemy| enemy.is_awake) {
            let kind = dungeon.kind_of(enemy);
            let top = enemy.position_at(self.tick_fraction) + Vec3::Y * kind.height;
            let has_life_bar = kind.life > 3.0 * dungeon.rules.gun.damage && !kind.boss;
            let is_sought = kind.boss || (last.len() <= STRAGGLERS && last.contains(&enemy.id));
            match self.place_of(canvas, top) {
                Some(at) if has_life_bar && enemy.last_hurt_tick.is_some_and(is_recent) => {
                    let bar = Rect::around(at - IVec2::Y * 10, (16.0 * kind.radius) as i32, 2);
                    canvas.gauge(bar, enemy.life / dungeon.full_life(enemy.kind), HOSTILE);
                }
                None if is_sought || enemy.warning() > 0.0 => {
                    let color = if enemy.warning() > 0.0 {
                        HOSTILE
                    } else {
                        self.colors[enemy.kind]
                    };
                    let sign = draw_pointer(canvas, &self.panes.nearest_to(top), top, area, color);
                    canvas.disc(sign, 4, self.colors[enemy.kind]);
                }
                _ => {}
            }
        }
    }

    /// Under the tank, where the player is looking, once it is worth knowing.
    fn draw_heat(&self, canvas: &mut Canvas) {
        const WARM: f32 = 0.4;
        for (index, tank) in self.world.living_tanks() {
            let driver = &self.world.dungeon.drivers[index];
            let below = tank.position_at(self.tick_fraction) + Vec3::Z * 2.8;
            if let Some(at) = self.place_of(canvas, below)
                && (driver.is_overheated || driver.heat > WARM)
            {
                canvas.gauge(
                    Rect::around(at, 24, 2),
                    driver.heat,
                    heat_color(driver.is_overheated),
                );
            }
        }
    }

    fn draw_dare(&self, canvas: &mut Canvas, lock: &Lock) {
        let (world, grid) = (self.world, &self.world.dungeon.grid);
        let sign = grid.ground(lock.tile);
        let is_near = world.living_tanks().any(|(_, tank)| {
            let is_by = |&gate| grid.ground(gate).distance(tank.position) < 9.0;
            lock.holds(grid, tank.position) || lock.gates.iter().any(is_by)
        });
        let Some(at) = self
            .place_of(canvas, sign + Vec3::Z * 3.2)
            .filter(|_| is_near)
        else {
            return;
        };
        let enemies: u32 = lock
            .waves
            .iter()
            .flatten()
            .map(|&(_, count)| u32::from(count))
            .sum();
        let risk = match lock.waves.len() {
            0 => "Dare: locked in".to_owned(),
            1 => format!("Dare: locked in with {enemies}"),
            waves => format!("Dare: {enemies} enemies in {waves} waves"),
        };
        let reward = lock
            .prize
            .map(|prize| format!("Prize: {}", prize_name(world, prize)));
        let half = font::width(&risk) / 2 + 2;
        let at = at.with_x(at.x.min(canvas.bounds().width - half).max(half));
        canvas.label(at + IVec2::Y * 6, &risk, Pen::new(color::AMBER));
        let under = at + IVec2::Y * (6 + font::LINE_HEIGHT);
        canvas.label(under, &reward.unwrap_or_default(), Pen::new(color::GOOD));
    }
}

pub fn heat_color(is_overheated: bool) -> Color {
    if is_overheated {
        color::BAD
    } else {
        color::AMBER
    }
}

fn prize_name(world: &World, prize: Prize) -> String {
    match prize {
        Prize::Key => "a key".to_owned(),
        Prize::Repair => "a repair".to_owned(),
        Prize::Treasure => "treasure".to_owned(),
        Prize::Spare => "a spare tank".to_owned(),
        Prize::Upgrade => "an upgrade".to_owned(),
        Prize::Weapon(weapon) => printable(&world.rules.weapons[weapon].title),
    }
}
