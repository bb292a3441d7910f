//! The panel beside the map, which tells of one match: its rival, its idea and its medals.

use crate::assets::{Assets, Rival, printable};
use crate::render::Frame;
use crate::sim::{CampaignMatch, Controller, MedalState, Player};
use crate::ui::{Canvas, Color, Pen, Rect, color, font};
use crate::view::hud::goal::{draw_medal_line, medal_line_height, medal_tasks};
use crate::view::hud::{PORTRAIT_SIDE, draw_portrait};
use crate::view::stage::tank_picture;

/// With less room than this, the rival's tank is left out.
const MIN_PICTURE_HEIGHT: i32 = 44;

pub struct Card {
    title: String,
    briefing: String,
    /// What earns each medal.
    tasks: [String; 3],
    pub rival: Option<Rival>,
    /// The chief enemy, as it is seen.
    enemy: Player,
    picture: Option<Frame>,
}

impl Card {
    /// One that cannot be read says why.
    pub fn new(assets: &mut Assets, name: &str) -> Self {
        let read = assets
            .campaign_match(name)
            .and_then(|design| Self::of(assets, &design));
        read.unwrap_or_else(|error| Self {
            title: printable(name),
            briefing: format!("{error:#}"),
            tasks: Default::default(),
            rival: None,
            enemy: Player::new(1, Controller::Target),
            picture: None,
        })
    }

    fn of(assets: &mut Assets, design: &CampaignMatch) -> anyhow::Result<Self> {
        let rules = assets.rules()?;
        let enemies = design.tanks.iter().filter(|tank| !tank.is_ally());
        let chief = enemies.min_by_key(|tank| (tank.rival.is_none(), !tank.leader));
        let mut enemy = Player::new(1, Controller::Target);
        if let Some(chief) = chief {
            enemy.name = chief.name.clone().unwrap_or(enemy.name);
            enemy.color = chief.color.unwrap_or(enemy.color);
            enemy.tank.clone_from(&chief.tank);
        }
        Ok(Self {
            title: printable(&design.title),
            briefing: printable(&design.briefing),
            tasks: medal_tasks(design, &rules),
            rival: chief.and_then(|chief| assets.rivals().remove(chief.rival.as_ref()?)),
            enemy,
            picture: None,
        })
    }

    pub fn shade(&self) -> Color {
        color::from_rgb(self.enemy.color)
    }

    /// `medals` is none while the match is not yet open.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        assets: &mut Assets,
        mut area: Rect,
        number: usize,
        medals: Option<[bool; 3]>,
    ) {
        let heading = area.cut_top(14);
        canvas.slanted_bar(
            heading.inset(2, 0),
            medals.map_or(color::QUIET, |_| color::AMBER),
        );
        let title = format!("{number}  {}", self.title);
        canvas.text(heading.inset(7, 0), &title, Pen::new(color::INK));
        area.cut_top(4);
        let Some(medals) = medals else {
            let words = "Win the matches before it. You may leave one of them for later.";
            canvas.paragraph(area, words, Pen::new(color::QUIET));
            return;
        };

        let tasks_height = self
            .tasks
            .iter()
            .map(|words| medal_line_height(words, area.width));
        let mut tasks = area.cut_bottom(tasks_height.sum());
        for (medal, (words, is_held)) in self.tasks.iter().zip(medals).enumerate() {
            let state = if is_held {
                MedalState::Earned
            } else {
                MedalState::Open
            };
            draw_medal_line(canvas, &mut tasks, medal, words, state);
        }
        canvas.fill(area.cut_bottom(6).middle(area.width, 1), color::STEEL);

        let mut beside = area.cut_top(PORTRAIT_SIDE + 4);
        let face = beside
            .cut_left(PORTRAIT_SIDE + 6)
            .top(PORTRAIT_SIDE)
            .left(PORTRAIT_SIDE)
            .moved(1, 1);
        canvas.fill(face.inset(-1, -1), self.shade());
        draw_portrait(canvas, assets, face, self.rival.as_ref(), self.shade());
        let shade = color::mix(self.shade(), color::WHITE, 0.15);
        let title = self.rival.as_ref().and_then(|rival| rival.title.as_ref());
        canvas.text(
            beside.cut_top(10),
            &printable(title.unwrap_or(&self.enemy.name)),
            Pen::new(shade),
        );
        let habit = printable(self.rival.as_ref().map_or("", |rival| &rival.habit));
        for line in font::wrap(&habit, beside.width).into_iter().take(4) {
            canvas.text(beside.cut_top(10), line, Pen::new(color::QUIET));
        }
        let used = canvas.paragraph(area, &self.briefing, Pen::new(color::TEXT));
        area.cut_top(used + 2);
        if area.height >= MIN_PICTURE_HEIGHT {
            self.draw_tank(canvas, assets, area);
        }
    }

    fn draw_tank(&mut self, canvas: &mut Canvas, assets: &mut Assets, place: Rect) {
        let (width, height) = canvas.picture_size(place);
        (self.picture).take_if(|picture| (picture.width, picture.height) != (width, height));
        let picture =
            (self.picture).get_or_insert_with(|| tank_picture(assets, &self.enemy, width, height));
        canvas.picture(place, picture);
    }

    /// A picture is large, so only the card on show keeps its own.
    pub fn put_away(&mut self) {
        self.picture = None;
    }
}
