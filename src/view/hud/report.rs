//! The panel in the bottom right corner: what the last shot did, what to change, and a warning if
//! the next one would hurt a friend.

use super::Hud;
use crate::sim::wrap_degrees;
use crate::ui::{Canvas, Color, Pen, Rect, color, font, prompt_width};
use crate::view::aiming::Route;

const ROW: i32 = 12;
const PADDING: i32 = 5;
const LONGEST_NAME: i32 = 70;

pub fn draw_last_shot(canvas: &mut Canvas, hud: &Hud, area: &mut Rect) {
    let world = hud.world;
    if let Some(shot) = hud.aids.last_shot(world) {
        let result = shot.verdict.result_beside(hud.aids.advice());
        let titled = format!("Last shot: {result}");
        // The middle of the screen is the tank's.
        let result = match font::width(&titled) < area.width * 3 / 10 {
            true => titled,
            false => result.to_owned(),
        };
        let mut lines = vec![
            (result, color::COOL),
            (shot.verdict.detail.clone(), color::QUIET),
        ];
        let heading = match hud.aids.advised_route() {
            Some(Route::Bank) => "To bank it:",
            Some(Route::Skip) => "Skip off the floor:",
            None if hud.aids.lacks_advice() => shot.verdict.lesson,
            Some(Route::Direct) | None => "",
        };
        lines.push((heading.to_owned(), color::AMBER));
        lines.retain(|(line, _)| !line.is_empty());
        lines.extend(hud.aids.advice().map(|advice| {
            let (wanted, aim) = (
                advice.applied_to(shot.flight.aim),
                world.tanks[world.active_tank].aim,
            );
            let errors = [
                wanted.pitch - aim.pitch,
                wrap_degrees(wanted.yaw - aim.yaw),
                wanted.power - aim.power,
            ];
            match errors.iter().all(|error| error.abs() < 0.5) {
                true => (format!("{advice} {}", hud.keys.fire), color::GOOD),
                false => (format!("{advice} {}", hud.keys.advised), color::AMBER),
            }
        }));
        let widest = lines.iter().map(|(line, _)| prompt_width(line)).max();
        let size = (widest.unwrap_or(0), lines.len() as i32 * ROW);
        let mut inside = draw_panel(canvas, area, size, color::STEEL);
        for (line, color) in lines {
            canvas.prompt(inside.cut_top(ROW), &line, color);
        }
    }
}

pub fn draw_warning(canvas: &mut Canvas, hud: &Hud, area: &mut Rect) {
    let world = hud.world;
    if let Some(tank) = hud.aids.forecast.endangered {
        let victim = match tank == world.active_tank {
            true => "you".into(),
            false => font::shortened(&world.player(tank).name, LONGEST_NAME),
        };
        let warning = format!("This shot will hurt {victim}");
        let width = font::width(&warning);
        // The picker lifts it as high as the buttons at the right of a small screen.
        if hud.shows_picker {
            *area = area.middle(width + 2 * PADDING, area.height);
        }
        let inside = draw_panel(canvas, area, (width, ROW), color::BAD);
        canvas.text(inside, &warning, Pen::new(color::BAD));
    }
}

/// Takes room for it from the bottom of `area`, and returns its inside, which has this size.
fn draw_panel(
    canvas: &mut Canvas,
    area: &mut Rect,
    (width, height): (i32, i32),
    rim: Color,
) -> Rect {
    let panel = area.cut_bottom(height + 6).right(width + 2 * PADDING);
    area.cut_bottom(2);
    canvas.claimed_panel(panel, rim);
    panel.inset(PADDING, 3)
}
