//! The instruments along the bottom: whose turn it is, their aim, life and weapon, and the keys.

use super::style::{icon, is_narrow, life_color, life_share, player_color, player_name};
use super::{Buttons, Hud, HudButton};
use crate::assets::Assets;
use crate::sim::{Aim, Mode, Phase};
use crate::ui::{Canvas, Color, Pen, Rect, color, font};

const TAB_HEIGHT: i32 = 15;
const PANEL_HEIGHT: i32 = 41;
pub const HEIGHT: i32 = TAB_HEIGHT + PANEL_HEIGHT;
const DIAL_WIDTHS: [i32; 4] = [86, 108, 86, 70];
/// Without icons, and without life, which then shows among the supplies.
const NARROW_DIAL_WIDTHS: [i32; 3] = [68, 90, 72];
const WEAPON_WIDTH: i32 = 98;
const STEPPER_SIDE: i32 = 10;
const FIRE_WIDTH: i32 = 56;
const ICON_SIDE: i32 = 16;

/// One instrument.
struct Dial<'a> {
    icon: &'static str,
    label: &'static str,
    keys: &'a str,
    value: f32,
    unit: &'static str,
    /// What it read for the last shot.
    before: Option<f32>,
    gauge: Option<(f32, Color)>,
    /// The arrows of its two buttons, and the step that the first one takes.
    stepper: Option<([&'static str; 2], Aim)>,
}

pub fn draw(
    canvas: &mut Canvas,
    assets: &mut Assets,
    hud: &Hud,
    area: Rect,
    buttons: &mut Buttons,
) {
    let has_weapons = hud.world.setup.mode != Mode::Classic;
    let weapon_width = if has_weapons { WEAPON_WIDTH } else { 0 };
    let dial_widths: &[i32] = if is_narrow(canvas) {
        &NARROW_DIAL_WIDTHS
    } else {
        &DIAL_WIDTHS
    };
    let width = dial_widths.iter().sum::<i32>() + weapon_width + FIRE_WIDTH;
    let mut panel = area.middle(width, HEIGHT);
    draw_tabs(canvas, hud, panel.cut_top(TAB_HEIGHT));
    let rim = player_color(hud.world, hud.world.active_tank);
    canvas.claimed_panel(panel, color::mix(rim, color::STEEL, 0.45));

    let mut cell = |canvas: &mut Canvas, width| {
        let cell = panel.cut_left(width);
        canvas.fill(cell.right(1).inset(0, 5), color::STEEL);
        cell.inset(5, 3)
    };
    for (dial, width) in dials(hud).iter().zip(dial_widths) {
        let place = cell(canvas, *width);
        draw_dial(canvas, assets, dial, place, hud.is_in_control);
        if let Some((arrows, step)) = dial.stepper.filter(|_| hud.is_in_control) {
            draw_stepper(
                canvas,
                hud,
                place.top(20).moved(4, -1),
                arrows,
                step,
                buttons,
            );
        }
    }
    if has_weapons {
        let place = cell(canvas, WEAPON_WIDTH);
        if hud.is_in_control {
            hud.add_button(
                canvas,
                place.inset(-3, -1),
                HudButton::TogglePicker,
                buttons,
            );
        }
        draw_weapon(canvas, assets, hud, place);
    }
    let mut fire = panel.inset(6, 3);
    let button = fire.cut_top(20).inset(0, 2);
    let must_retry = hud.offers_retry
        && hud.world.setup.puzzle.is_some()
        && (hud.world.outcome()).is_some_and(|outcome| outcome.winner.is_none());
    if hud.is_in_control || must_retry {
        let glow = if panel.contains(hud.pointer) {
            0.35
        } else {
            0.0
        };
        canvas.slanted_bar(button, color::mix(color::AMBER, color::WHITE, glow));
        canvas.text(
            button,
            if must_retry { "RETRY" } else { "FIRE" },
            Pen::new(color::INK).centred(),
        );
        canvas.centred_prompt(fire, &hud.keys.fire, color::QUIET);
        buttons.add(canvas, panel, HudButton::Fire);
    } else if hud.keys.fast_forward.is_empty() {
        canvas.text(button, "FIRE", Pen::new(color::STEEL).centred());
    } else {
        canvas.text(button, "▶▶", Pen::new(color::QUIET).size(2).centred());
        canvas.centred_prompt(fire, &hud.keys.fast_forward, color::QUIET);
        buttons.add(canvas, panel, HudButton::FastForward);
    }
}

fn dials<'a>(hud: &Hud<'a>) -> [Dial<'a>; 4] {
    let tank = &hud.world.tanks[hud.world.active_tank];
    let before = hud.aids.last_shot(hud.world).map(|shot| shot.flight.aim);
    let life = life_share(hud.world, hud.world.active_tank);
    let step = |pitch, yaw, power| Aim { pitch, yaw, power };
    let aim = |icon, label, keys, unit, stepper, read: fn(Aim) -> f32| Dial {
        icon,
        label,
        keys,
        value: read(tank.aim),
        unit,
        before: before.map(read),
        gauge: None,
        stepper: Some(stepper),
    };
    let (keys, up_down) = (hud.keys, ["▲", "▼"]);
    [
        aim(
            "pitch",
            "Angle",
            &keys.pitch,
            "°",
            (up_down, step(1.0, 0.0, 0.0)),
            |aim| aim.pitch,
        ),
        aim(
            "yaw",
            "Direction",
            &keys.yaw,
            "°",
            (["◀", "▶"], step(0.0, 1.0, 0.0)),
            |aim| aim.yaw,
        ),
        Dial {
            gauge: Some((tank.aim.power / Aim::MAX_POWER, color::AMBER)),
            ..aim(
                "power",
                "Power",
                &keys.power,
                "",
                (up_down, step(0.0, 0.0, 1.0)),
                |aim| aim.power,
            )
        },
        Dial {
            icon: "life",
            label: "Life",
            keys: "",
            value: tank.life.ceil(),
            unit: "",
            before: None,
            gauge: Some((life, life_color(life))),
            stepper: None,
        },
    ]
}

fn draw_dial(
    canvas: &mut Canvas,
    assets: &mut Assets,
    dial: &Dial,
    mut place: Rect,
    is_live: bool,
) {
    let mut reading = place.cut_top(19);
    if !is_narrow(canvas) {
        let picture = reading.cut_left(ICON_SIDE + 2).left(ICON_SIDE);
        canvas.icon(
            picture.middle(ICON_SIDE, ICON_SIDE),
            &icon(assets, dial.icon),
        );
    }
    let figure = format!("{:.1}", dial.value);
    let (whole, tenth) = figure.split_at(figure.len() - 2);
    let pen = Pen::new(if is_live { color::TEXT } else { color::QUIET });
    let digits = canvas.text(reading.left(reading.width + 4), whole, pen.size(2));
    let small = Rect::new(digits.end_x() + 2, digits.y, 12, font::CAP_HEIGHT);
    canvas.text(small, dial.unit, pen);
    if tenth != ".0" {
        canvas.text(small.moved(0, font::CAP_HEIGHT), tenth, pen);
    }
    let gauge = place.cut_top(3).top(2);
    if let Some((share, color)) = dial.gauge {
        canvas.gauge(gauge, share, color);
    }
    // Once the aim differs from the last shot's, the difference says more than the name.
    let change = dial
        .before
        .map(|before| crate::sim::wrap_degrees(dial.value - before));
    let (label, label_color) = match change.filter(|change| change.abs() > 0.05) {
        Some(change) => (format!("{:+}", (change * 10.0).round() / 10.0), color::COOL),
        None => (dial.label.to_owned(), color::QUIET),
    };
    draw_caption(
        canvas,
        place,
        if is_live { dial.keys } else { "" },
        &label,
        label_color,
    );
}

fn draw_stepper(
    canvas: &mut Canvas,
    hud: &Hud,
    mut place: Rect,
    arrows: [&str; 2],
    step: Aim,
    buttons: &mut Buttons,
) {
    for (arrow, sign) in arrows.into_iter().zip([1.0, -1.0]) {
        let step = Aim {
            pitch: step.pitch * sign,
            yaw: step.yaw * sign,
            power: step.power * sign,
        };
        let button = match step.yaw {
            0.0 => place.cut_top(STEPPER_SIDE).right(STEPPER_SIDE + 2),
            // Turning's arrows stand side by side, each on the side that it turns to.
            _ => place
                .right(STEPPER_SIDE)
                .moved(if sign > 0.0 { -STEPPER_SIDE } else { 0 }, 0),
        };
        let is_hovered = hud.add_button(canvas, button, HudButton::Adjust(step), buttons);
        canvas.label(
            button.centre(),
            arrow,
            Pen::new(if is_hovered {
                color::AMBER
            } else {
                color::QUIET
            }),
        );
    }
}

/// Keys come first: with long names, they crowd the label out.
fn draw_caption(canvas: &mut Canvas, place: Rect, keys: &str, label: &str, color: Color) {
    let both = format!("{keys} {label}");
    let choices = [both.trim_start(), keys, label];
    let fits = |text: &&str| crate::ui::prompt_width(text) <= place.width + 4;
    canvas.prompt(place, choices.into_iter().find(fits).unwrap_or(""), color);
}

fn draw_weapon(canvas: &mut Canvas, assets: &mut Assets, hud: &Hud, mut place: Rect) {
    let tank = &hud.world.tanks[hud.world.active_tank];
    let weapon = &hud.world.rules.weapons[tank.weapon];
    let mut reading = place.cut_top(19);
    let picture = reading.cut_left(ICON_SIDE + 4).left(ICON_SIDE);
    canvas.icon(
        picture.middle(ICON_SIDE, ICON_SIDE),
        &icon(assets, &weapon.name),
    );
    canvas.text(reading, &weapon.title, Pen::new(color::TEXT));
    let shots = match tank.ammunition[tank.weapon] {
        Some(shots) => format!("{shots} left"),
        None => "∞".to_owned(),
    };
    place.cut_top(3);
    let keys = if hud.is_in_control {
        &hud.keys.weapons
    } else {
        ""
    };
    draw_caption(canvas, place, keys, &shots, color::QUIET);
}

fn draw_tabs(canvas: &mut Canvas, hud: &Hud, mut strip: Rect) {
    const LONGEST_NAME: i32 = 130;
    let (world, tank) = (hud.world, hud.world.active_tank);
    let name = font::shortened(&player_name(world, tank), LONGEST_NAME);
    let words = match world.phase {
        Phase::Aiming if hud.is_in_control => format!("{name}: your turn"),
        Phase::Aiming => format!("{name} is aiming…"),
        _ => name,
    };
    strip = strip.inset(6, 1);
    let mut tab = strip.cut_left(font::width(&words) + 24);
    canvas.slanted_bar(tab, player_color(world, tank));
    canvas.badge(tab.cut_left(18).centre(), tank, color::WHITE, 1);
    canvas.text(tab, &words, Pen::new(color::INK));
}
