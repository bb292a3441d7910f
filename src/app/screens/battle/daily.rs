//! The daily shot in the app: starting it, counting its shots, and its result.

use anyhow::Result;
use jiff::ToSpan;
use jiff::civil::Date;

use super::Battle;
use super::restart::again;
use crate::app::screens::ShareScreen;
use crate::app::screens::dialog::Dialog;
use crate::app::screens::stars::draw_stars;
use crate::app::{Context, Next};
use crate::assets::Assets;
use crate::bots::daily::{self, today};
use crate::platform::clipboard;
use crate::sim::{Controller, World};
use crate::storage::daily::DailyLog;
use crate::ui::{Canvas, Pen, Rect, Row, color, font};
use crate::view::hud::goal::shots;

impl Battle {
    pub fn daily(context: &mut Context) -> Result<Self> {
        let world = daily::world(today(), &Assets::base().rules()?, Controller::Human)?;
        Ok(Self::personalised(context, world))
    }
}

/// Its row of the main menu.
pub fn daily_row<Id>(context: &Context, id: Id) -> Row<Id> {
    let (log, today) = (&context.progress.daily, today());
    let (day, streak) = (log.on(today), log.streak(today));
    let help = match (day.solved, streak) {
        (true, _) => format!(
            "Solved in {}. {}",
            shots(day.shots),
            streak_in_words(streak)
        ),
        (false, 0) => "A new puzzle every day, the same for everyone.".to_owned(),
        (false, _) => format!("Solve today's to keep your {streak}-day streak."),
    };
    Row::new(id, "Daily shot")
        .help(help)
        .note(if day.solved { "★" } else { "" })
}

/// Of a daily shot that a person is playing.
pub fn date_of(world: &World) -> Option<Date> {
    let (name, _) = world.setup.puzzle.as_ref()?;
    daily::date_in(name).filter(|_| world.player(0).controller == Controller::Human)
}

pub fn count_shot(context: &mut Context, world: &World) {
    if let Some(date) = date_of(world) {
        context.update_progress(|progress| progress.daily.count_shot(date, today()));
    }
}

/// The day's first win is the one that counts, and is copied at once.
pub fn result(
    context: &mut Context,
    world: &World,
    date: Date,
    stars: u8,
    was_shown: bool,
) -> Dialog {
    let is_first = !context.progress.daily.on(date).solved;
    context.update_progress(|progress| progress.daily.solve(date, was_shown));
    let log = context.progress.daily.clone();
    let line = result_line(&log, date);
    let is_copied = is_first && context.report(clipboard::set_text(&line)).is_some();
    let fired = shots(log.on(date).shots);
    let summary = match (is_first, is_copied) {
        (true, true) => format!("{date} took you {fired} in all. The result is on your clipboard."),
        (true, false) => format!("{date} took you {fired} in all."),
        (false, _) => format!("Your result for {date} stays as you first solved it: {fired}."),
    };
    Dialog::new("Daily shot solved", color::GOOD)
        .line(summary)
        .illustration((154, 92), move |canvas, mut area, seconds| {
            draw_stars(canvas, area.cut_top(42).inset(14, 0), stars, seconds);
            draw_week(canvas, area, &log);
        })
        .button("Copy result", move |context| {
            if context.report(clipboard::set_text(&line)).is_some() {
                context.notices.post("The result is on your clipboard");
            }
            Next::Stay
        })
        .button("Play it again", again(world))
        .button("Share", ShareScreen::opener(world))
        .with_exits()
}

/// It gives nothing away: a ring for each shot, and a disc for the one that won.
fn result_line(log: &DailyLog, date: Date) -> String {
    const MAX_RINGS: u32 = 9;
    let day = log.on(date);
    let misses = day.shots.saturating_sub(1);
    let more = if misses > MAX_RINGS { "…" } else { "" };
    let rings = "○".repeat(misses.min(MAX_RINGS) as usize);
    let mut line = format!("Bankshot daily {date} {rings}{more}● {}", shots(day.shots));
    if day.shown {
        line += ", with the answer shown";
    }
    if log.counts(date) {
        line += &format!(", {}-day streak", log.streak(date));
    }
    line
}

fn streak_in_words(streak: usize) -> String {
    match streak {
        0 => "No streak yet.".to_owned(),
        1 => "Come back tomorrow.".to_owned(),
        days => format!("{days} days in a row."),
    }
}

/// The last seven days, each with its shots if it counts.
fn draw_week(canvas: &mut Canvas, mut area: Rect, log: &DailyLog) {
    let today = today();
    let streak = area.cut_bottom(font::LINE_HEIGHT + 2);
    let words = format!("Streak {}. {}", log.streak(today), next_in_words());
    canvas.text(streak, &words, Pen::new(color::AMBER).centred());
    let width = area.width / 7;
    for date in (0..7)
        .rev()
        .filter_map(|back: i32| today.checked_sub(back.days()).ok())
    {
        let mut column = area.cut_left(width).inset(1, 2);
        let initial = &"MTWTFSS"[date.weekday().to_monday_zero_offset() as usize..][..1];
        let color = if date == today {
            color::TEXT
        } else {
            color::DISABLED
        };
        canvas.text(
            column.cut_top(font::LINE_HEIGHT),
            initial,
            Pen::new(color).centred(),
        );
        let square = column.top(16);
        canvas.fill(
            square,
            if log.counts(date) {
                color::GOOD
            } else {
                color::STEEL
            },
        );
        if log.counts(date) {
            let fired = log.on(date).shots.min(99).to_string();
            canvas.text(square, &fired, Pen::new(color::INK).centred());
        }
    }
}

fn next_in_words() -> String {
    const HOUR: i64 = 3600;
    let hour_of_day = jiff::Timestamp::now().as_second().rem_euclid(24 * HOUR) / HOUR;
    format!("Next in {} h.", 24 - hour_of_day)
}
