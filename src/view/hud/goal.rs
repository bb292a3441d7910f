//! A campaign match's goal and medals: their words, their picture, and the panel that tracks them.

use glam::{IVec2, Vec2};

use crate::assets::printable;
use crate::sim::{CampaignMatch, Cushion, Goal, HERO, Harm, Medal, MedalState, Rules, World};
use crate::ui::{Canvas, Color, Pen, Rect, color, font};

/// The win's, and then the two for style.
const METALS: [Color; 3] = [0xff_c8_40, 0x9c_e0_ff, 0xff_8c_c8];
const LINE: i32 = 10;
const MEDAL_COLUMN: i32 = 12;

pub fn shots(count: u32) -> String {
    format!("{count} shot{}", if count == 1 { "" } else { "s" })
}

/// What earns each of a match's medals. The first is the win, with every condition.
pub fn medal_tasks(design: &CampaignMatch, rules: &Rules) -> [String; 3] {
    let mut win = vec![task(design)];
    win.extend(conditions(design));
    win.extend(design.shots.map(|most| format!("At most {}", shots(most))));
    let [first, second] = &design.medals;
    [
        win.join(". "),
        medal_words(first, rules),
        medal_words(second, rules),
    ]
}

fn task(design: &CampaignMatch) -> String {
    let is_wanted = |leader| leader || design.goal != Goal::Leader;
    let enemies = (design.tanks.iter()).filter(|tank| !tank.is_ally() && is_wanted(tank.leader));
    match (&design.goal, &Vec::from_iter(enemies)[..]) {
        (Goal::Survive(turns), _) => format!("Survive {turns} turns"),
        (Goal::Demolish(material), _) => format!("Break all the {}", printable(material)),
        (_, [only]) => format!("Destroy {}", only.name.as_deref().unwrap_or("the target")),
        (Goal::Leader, _) => "Destroy the leaders".to_owned(),
        (_, [_, _]) => "Destroy both".to_owned(),
        (_, all) => format!("Destroy all {}", all.len()),
    }
}

fn conditions(design: &CampaignMatch) -> impl Iterator<Item = String> {
    let vital = design.tanks.iter().filter(|tank| tank.vital);
    let harms = Vec::from_iter(design.only.iter().map(|harm| harm_noun(*harm)));
    let only = (!harms.is_empty()).then(|| format!("Only {} will do", harms.join(" or ")));
    vital
        .map(|tank| format!("Keep {} alive", tank.name.as_deref().unwrap_or("your ally")))
        .chain(only)
}

fn harm_noun(harm: Harm) -> &'static str {
    match harm {
        Harm::Direct => "a direct hit",
        Harm::Splash => "a blast",
        Harm::Crush => "crushing",
        Harm::Fall => "a fall",
        Harm::Shock => "a shock",
        Harm::Burn => "fire",
    }
}

fn medal_words(medal: &Medal, rules: &Rules) -> String {
    match medal {
        Medal::Shots(most) => format!("Win in {}", shots(*most)),
        Medal::Life(life) => format!("Keep {life} life"),
        Medal::Unhurt => "Take no damage".to_owned(),
        Medal::AlliesUnhurt => "No ally is hurt".to_owned(),
        Medal::NoMisses => "Never miss".to_owned(),
        Medal::AllBanked => "Bank every hit (a skip is no bank)".to_owned(),
        Medal::ShellOnly => "Fire only shells".to_owned(),
        Medal::Banks(0 | 1) => "Hit after a bounce".to_owned(),
        Medal::Banks(surfaces) => format!("Hit off {surfaces} surfaces"),
        Medal::Off(cushion) => match cushion {
            Cushion::Wall => "Hit off a wall",
            Cushion::Ceiling => "Hit off the ceiling",
            Cushion::Floor => "Hit off the floor",
            Cushion::Block => "Hit off a block",
            Cushion::Mover => "Hit off a moving part",
            Cushion::Bumper => "Hit off a bumper",
            Cushion::Portal => "Hit through a portal",
        }
        .to_owned(),
        Medal::OffMaterial(material) => format!("Hit off {}", printable(material)),
        Medal::Cause(harm) => match harm {
            Harm::Direct => "Score a direct hit",
            Harm::Splash => "Hit with a blast",
            Harm::Crush => "Crush an enemy",
            Harm::Fall => "Make an enemy fall",
            Harm::Shock => "Shock an enemy",
            Harm::Burn => "Burn an enemy",
        }
        .to_owned(),
        Medal::Weapon(name) => {
            let title = rules
                .weapon_named(name)
                .map(|weapon| &rules.weapons[weapon].title);
            format!("Kill with the {}", printable(title.unwrap_or(name)))
        }
        Medal::AtOnce(count) => format!("Hit {count} at once"),
        Medal::KillsAtOnce(count) => format!("Destroy {count} at once"),
        Medal::Blocks(count) => format!("Break {count} blocks"),
    }
}

/// One of a match's three. One that is not held is an empty socket, and a large one has a ribbon.
pub fn draw_medal(canvas: &mut Canvas, centre: IVec2, radius: i32, medal: usize, is_held: bool) {
    let metal = METALS[medal];
    let shade = |towards, share| color::mix(metal, towards, share);
    if is_held && radius >= 7 {
        let reach = radius as f32;
        for (side, cloth) in [(-1.0, 0xc8_3c_34), (1.0, 0x8c_24_28)] {
            let corners = [(-0.3, 0.0), (0.3, -1.7), (1.1, -1.7), (0.5, 0.0)];
            let corners = corners.map(|(x, y)| centre.as_vec2() + Vec2::new(x * side, y) * reach);
            canvas.polygon(&corners, cloth);
        }
    }
    canvas.disc(centre, radius + 1, color::INK);
    if !is_held {
        canvas.disc(centre, radius, shade(color::STEEL, 0.55));
        return canvas.disc(centre, radius - 1, color::PANEL);
    }
    canvas.disc(centre, radius, shade(color::INK, 0.35));
    canvas.disc(centre - IVec2::Y, radius - 1, shade(color::WHITE, 0.5));
    canvas.disc(centre, radius - 1 - radius / 7, metal);
    if radius >= 7 {
        let sign = if medal == 0 { "✓" } else { "★" };
        canvas.label(centre + IVec2::X, sign, Pen::new(color::INK));
    }
}

/// The height of `draw_medal_line` in a column this wide.
pub fn medal_line_height(words: &str, width: i32) -> i32 {
    font::wrap(words, width - MEDAL_COLUMN).len() as i32 * LINE + 1
}

/// A small medal and what earns it, taken off the top of `area`.
pub fn draw_medal_line(
    canvas: &mut Canvas,
    area: &mut Rect,
    medal: usize,
    words: &str,
    state: MedalState,
) {
    let mut place = area.cut_top(medal_line_height(words, area.width));
    let centre = place.cut_left(MEDAL_COLUMN).left(8).top(LINE).centre();
    draw_medal(canvas, centre, 4, medal, state == MedalState::Earned);
    let pen = Pen::new(match state {
        MedalState::Open => color::TEXT,
        MedalState::Earned => METALS[medal],
        MedalState::Lost => color::DISABLED,
    });
    for line in font::wrap(words, place.width) {
        let written = canvas.text(place.cut_top(LINE), line, pen);
        if state == MedalState::Lost {
            canvas.fill(written.middle(written.width, 1), color::BAD);
        }
    }
}

/// Takes its height off the top of `area`. It draws nothing outside a campaign.
pub fn draw_panel(canvas: &mut Canvas, world: &World, area: &mut Rect, width: i32) {
    const PADDING: i32 = 5;
    let Some((design, states)) = world.setup.campaign_match().zip(world.medal_states()) else {
        return;
    };
    let fired = world.tanks[HERO].shots_fired;
    let mut goal = vec![match design.goal {
        Goal::Survive(turns) if fired < turns => format!("Survive: turn {} of {turns}", fired + 1),
        Goal::Demolish(_) => format!(
            "{}: {} left",
            task(design),
            world.blocks_to_demolish().count()
        ),
        _ => task(design),
    }];
    goal.extend(conditions(design));
    let [first, second] = design.medals.each_ref().map(|medal| match *medal {
        Medal::Blocks(count) if world.tally.blocks_broken < count => {
            format!("Break {} more blocks", count - world.tally.blocks_broken)
        }
        _ => medal_words(medal, &world.rules),
    });
    let lines = [goal.join("\n"), first, second];
    let left = design.shots.map(|most| most.saturating_sub(fired));
    let count = match left {
        Some(left) => Some(format!("{} left", shots(left))),
        None => (design
            .medals
            .iter()
            .any(|medal| matches!(medal, Medal::Shots(_)))
            && fired > 0)
            .then(|| format!("{} fired", shots(fired))),
    };
    let heights = lines
        .iter()
        .map(|words| medal_line_height(words, width - 2 * PADDING));
    let panel = area
        .cut_top(heights.sum::<i32>() + LINE * i32::from(count.is_some()) + 7)
        .left(width);
    canvas.claimed_panel(panel, color::STEEL);
    let mut inside = panel.inset(PADDING, 4);
    for (medal, (words, state)) in lines.iter().zip(states).enumerate() {
        draw_medal_line(canvas, &mut inside, medal, words, state);
    }
    let shade = match left {
        Some(0 | 1) => color::BAD,
        Some(_) => color::AMBER,
        None => color::QUIET,
    };
    canvas.text(
        inside.top(LINE).moved(MEDAL_COLUMN, 0),
        &count.unwrap_or_default(),
        Pen::new(shade),
    );
}
