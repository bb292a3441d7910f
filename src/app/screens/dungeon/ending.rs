//! The end of the story: fireworks, the last floor's own words, what the run came to, and the way on.

use glam::{Vec2, Vec3};

use crate::app::screens::dialog::Dialog;
use crate::app::views::Presentation;
use crate::app::{Context, Next};
use crate::sim::World;
use crate::storage::progress::Run;
use crate::ui::{Pen, color, font};
use crate::view::hud::{icon, player_color};
use crate::view::soundtrack::InterfaceSound;

/// The fireworks have the picture to themselves for this long.
pub const FANFARE_SECONDS: f32 = 3.0;
const SECONDS_A_FIREWORK: f32 = 0.45;

/// Lets off those that fall due between two times.
pub fn celebrate(
    context: &mut Context,
    presentation: &mut Presentation,
    world: &World,
    [from, to]: [f32; 2],
) {
    /// Turning by the golden angle scatters them evenly.
    const TURN: f32 = 2.4;
    let (last, number) = (
        (from / SECONDS_A_FIREWORK) as u32,
        (to / SECONDS_A_FIREWORK) as u32,
    );
    if number > last {
        let way = Vec2::from_angle(number as f32 * TURN) * (6.0 + 3.0 * (number % 4) as f32);
        let place = world.dungeon.exit_position() + Vec3::new(1.4 * way.x, 6.0, 0.7 * way.y + 7.0);
        presentation.play_effect(world, "firework", place);
        if to < FANFARE_SECONDS {
            context.soundtrack.play(InterfaceSound::Bank(number));
        }
    }
}

/// Closing it goes on to the next floor.
pub fn dialog(context: &mut Context, world: &World) -> Dialog {
    const ICON: i32 = 16;
    const ICONS_A_ROW: usize = 11;
    const COUNTING_SECONDS: f32 = 2.0;
    let run = Run::of(world);
    let verdict = match context.progress.dungeon.runs.first() == Some(&run) {
        true => "Your best run yet".to_owned(),
        false => format!("Spare tanks left: {}", world.dungeon.spares),
    };
    let tank = |tank| {
        let held = world.dungeon.upgrades(tank).iter().take(2 * ICONS_A_ROW);
        let icons = held.map(|&upgrade| {
            icon(
                &mut context.assets,
                &world.dungeon.rules.upgrades[upgrade].name,
            )
        });
        (player_color(world, tank), icons.collect::<Vec<_>>())
    };
    let tanks: Vec<_> = (0..world.tanks.len()).map(tank).collect();
    let rows: usize = tanks
        .iter()
        .map(|(_, icons)| icons.len().div_ceil(ICONS_A_ROW))
        .sum();
    let size = (
        (ICONS_A_ROW as i32 + 1) * ICON,
        26 + font::LINE_HEIGHT + rows as i32 * (ICON + 2),
    );
    (Dialog::new("Victory", color::AMBER).line(&world.dungeon.ending))
        .illustration(size, move |canvas, mut area, seconds| {
            let share = (seconds / COUNTING_SECONDS).min(1.0);
            let counted = (f64::from(run.score) * f64::from(share)) as u32;
            canvas.text(
                area.cut_top(22),
                &counted.to_string(),
                Pen::new(color::AMBER).size(2).centred(),
            );
            canvas.text(
                area.cut_top(font::LINE_HEIGHT),
                &verdict,
                Pen::new(color::TEXT).centred(),
            );
            area.cut_top(4);
            for (tank, (color, icons)) in tanks.iter().enumerate() {
                let mut shown = (share * icons.len() as f32).ceil() as usize;
                for icons in icons.chunks(ICONS_A_ROW) {
                    let mut row = area
                        .cut_top(ICON + 2)
                        .middle((icons.len() as i32 + 1) * ICON, ICON);
                    canvas.badge(row.cut_left(ICON).centre(), tank, *color, 1);
                    (icons.iter().take(shown))
                        .for_each(|icon| canvas.icon(row.cut_left(ICON), icon));
                    shown = shown.saturating_sub(ICONS_A_ROW);
                }
            }
        })
        .button("On to the endless floors", |_| Next::Close)
        .with_exits()
        .amid_action()
}
