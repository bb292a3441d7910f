//! The top of the screen: what stands between the tanks and the way on. That is each boss, with its
//! phases and what will harm it, and the waves of a locked room.

use glam::Vec2;

use crate::assets::printable;
use crate::sim::World;
use crate::sim::dungeon::{Dungeon, Enemy, Stance};
use crate::ui::{Canvas, Color, Pen, Rect, color, font};
use crate::view::camera::Panes;
use crate::view::hud::style::HOSTILE;

const MAX_WIDTH: i32 = 260;
const MAX_BOSSES: usize = 3;
const PANEL_HEIGHT: i32 = 28;
/// About half of a boss, seen from above.
const BOSS_PIXELS: i32 = 16;

pub fn draw(canvas: &mut Canvas, world: &World, panes: &Panes, area: Rect) {
    let dungeon = &world.dungeon;
    let mut area = area.middle(MAX_WIDTH, area.height);
    let is_boss = |enemy: &&Enemy| enemy.is_awake && dungeon.kind_of(enemy).boss;
    let mut bosses = dungeon
        .enemies
        .iter()
        .filter(is_boss)
        .take(MAX_BOSSES)
        .peekable();
    if let (None, Some(lock)) = (bosses.peek(), dungeon.shut_lock()) {
        let left = dungeon.enemies_in(lock).count();
        let words = match lock.waves.len() {
            0 | 1 => format!("Locked in: {left} left"),
            waves => format!("Wave {} of {waves}: {left} left", lock.wave.max(1)),
        };
        let place = area.top(18).middle(font::width(&words) + 16, 18);
        canvas.claimed_panel(place, HOSTILE);
        canvas.text(place, &words, Pen::new(color::TEXT).centred());
    }
    // Panels that would hide a boss, or the arrow to it, shrink to their bars.
    let panels = area.top(bosses.clone().count() as i32 * (PANEL_HEIGHT + 2));
    let is_in_the_way = bosses.clone().any(|boss| {
        let centre = boss.centre(dungeon.kind_of(boss));
        let place = panes.nearest_to(centre).project(centre, canvas.size());
        place.is_some_and(|at| {
            panels
                .inset(-BOSS_PIXELS, -BOSS_PIXELS)
                .contains(at.max(Vec2::ZERO))
        })
    });
    for boss in bosses {
        if is_in_the_way {
            draw_life(canvas, dungeon, boss, area.cut_top(3).moved(0, -4));
        } else {
            draw_boss(canvas, dungeon, boss, area.cut_top(PANEL_HEIGHT));
        }
        area.cut_top(2);
    }
}

/// Why a straight shot at an enemy is wasted just now, if it is.
pub fn defence(dungeon: &Dungeon, enemy: &Enemy) -> Option<&'static str> {
    match (enemy.stance, dungeon.walls_needed(enemy)) {
        (Stance::Arriving, _) => None,
        (Stance::Shut, _) => Some("Shut"),
        _ if dungeon.is_sealed(enemy) => Some("Crash it"),
        (_, 0) => None,
        (_, 1) => Some("One wall"),
        _ => Some("Two walls"),
    }
}

fn draw_boss(canvas: &mut Canvas, dungeon: &Dungeon, boss: &Enemy, panel: Rect) {
    let kind = dungeon.kind_of(boss);
    let (advice, color): (_, Color) = match (boss.stance, defence(dungeon, boss)) {
        (Stance::Stunned, _) => ("Now!", color::GOOD),
        (_, defence) => (defence.unwrap_or_default(), color::COOL),
    };
    canvas.claimed_panel(panel, HOSTILE);
    let mut inside = panel.inset(6, 3);
    let mut heading = inside.cut_top(font::LINE_HEIGHT);
    canvas.text(
        heading.cut_right(font::width(advice) + 2),
        advice,
        Pen::new(color).right(),
    );
    canvas.text(heading, &printable(&kind.title()), Pen::new(color::TEXT));
    draw_life(canvas, dungeon, boss, inside.inset(0, 2));
}

fn draw_life(canvas: &mut Canvas, dungeon: &Dungeon, boss: &Enemy, bar: Rect) {
    let fill = if dungeon.is_sealed(boss) {
        color::QUIET
    } else {
        HOSTILE
    };
    canvas.gauge(bar, boss.life / dungeon.full_life(boss.kind), fill);
    for phase in &dungeon.kind_of(boss).phases {
        let notch = bar
            .left(2)
            .moved((phase.below * bar.width as f32) as i32 - 1, 0);
        canvas.fill(notch, color::INK);
    }
}
