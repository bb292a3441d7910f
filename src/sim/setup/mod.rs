//! What is chosen before a match: the mode, the players and the options.

mod campaign;
mod medal;
mod puzzle;
mod scene;

use std::ops::RangeInclusive;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use glam::Vec3;
use serde::{Deserialize, Serialize};

pub use campaign::{CampaignMatch, Entrant, Goal, HERO, Style};
pub use medal::{Cushion, Harm, Medal};
pub use puzzle::{Puzzle, SolutionShot};
pub use scene::{Pile, Surfaces};

/// A place in `World::tanks` and in `Setup::players`.
pub type TankIndex = usize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    /// One round, one weapon, and a direct hit kills.
    #[default]
    Classic,
    /// Rounds, money, a shop and hit points.
    Tournament,
    /// Tournament's physics with unlimited weapons and fuel.
    Practice,
    Puzzle,
    Dungeon,
    /// One designed round with Tournament's physics, a goal and medals.
    Campaign,
}

impl Mode {
    pub const ALL: [Mode; 6] = [
        Mode::Classic,
        Mode::Tournament,
        Mode::Practice,
        Mode::Puzzle,
        Mode::Dungeon,
        Mode::Campaign,
    ];

    pub fn title(self) -> &'static str {
        match self {
            Mode::Classic => "Classic",
            Mode::Tournament => "Tournament",
            Mode::Practice => "Practice",
            Mode::Puzzle => "Puzzle",
            Mode::Dungeon => "Dungeon",
            Mode::Campaign => "Campaign",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Skill {
    Rookie,
    Gunner,
    Ace,
    /// Plays the one dull recipe, against which rooms and rules are measured.
    Lobber,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Controller {
    Human,
    Bot(Skill),
    /// Never takes a turn. All targets are on one side.
    Target,
}

impl Controller {
    pub const ALL: [Controller; 6] = [
        Controller::Human,
        Controller::Bot(Skill::Rookie),
        Controller::Bot(Skill::Gunner),
        Controller::Bot(Skill::Ace),
        Controller::Bot(Skill::Lobber),
        Controller::Target,
    ];

    /// As on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Controller::Human => "human",
            Controller::Bot(Skill::Rookie) => "rookie",
            Controller::Bot(Skill::Gunner) => "gunner",
            Controller::Bot(Skill::Ace) => "ace",
            Controller::Bot(Skill::Lobber) => "lobber",
            Controller::Target => "target",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Player {
    pub name: String,
    /// sRGB.
    pub color: [u8; 3],
    /// With none, it plays for itself.
    pub team: Option<u8>,
    pub controller: Controller,
    /// The model that it drives, if not the usual one. It is only looks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tank: Option<String>,
    /// How that model is finished, if not as it comes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub look: Option<String>,
}

impl Player {
    /// After Okabe and Ito's palette, which stays distinct with the common kinds of colour blindness.
    pub const COLORS: [[u8; 3]; 8] = [
        [230, 159, 0],
        [86, 180, 233],
        [0, 158, 115],
        [213, 94, 0],
        [204, 121, 167],
        [240, 228, 66],
        [0, 114, 178],
        [235, 235, 235],
    ];

    /// With a name and a colour that suit its place in the list.
    pub fn new(index: TankIndex, controller: Controller) -> Player {
        const TARGET_COLOR: [u8; 3] = Player::COLORS[3];
        let (initial, rest) = controller.name().split_at(1);
        let number = index + 1;
        let own_color = Self::COLORS[index % Self::COLORS.len()];
        let (name, color) = match controller {
            Controller::Human => (format!("Player {number}"), own_color),
            Controller::Bot(_) => (
                format!("{}{rest} {number}", initial.to_uppercase()),
                own_color,
            ),
            Controller::Target => ("Target".to_owned(), TARGET_COLOR),
        };
        Player {
            name,
            color,
            team: None,
            tank: None,
            look: None,
            controller,
        }
    }

    /// Red, green and blue, each from 0 to 1.
    pub fn tint(&self) -> Vec3 {
        Vec3::from(self.color.map(f32::from)) / 255.0
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub mode: Mode,
    pub players: Vec<Player>,
    pub seed: u64,
    /// With none, as many as the room asks for.
    pub blocks: Option<usize>,
    /// Only a Tournament has more than one.
    pub rounds: u32,
    /// Classic ignores it.
    pub wind: bool,
    /// The dungeon's floor, from 1.
    pub floor: u32,
    /// Its name, and itself.
    pub puzzle: Option<(String, Puzzle)>,
    /// Its name, and itself.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub campaign: Option<(String, Arc<CampaignMatch>)>,
}

impl Setup {
    pub const PLAYERS: RangeInclusive<usize> = 2..=8;
    pub const ROUNDS: RangeInclusive<u32> = 1..=99;
    pub const MAX_BLOCKS: usize = 200_000;

    /// With the usual names, colours and options.
    pub fn new(mode: Mode, controllers: &[Controller], seed: u64) -> Setup {
        const TOURNAMENT_ROUNDS: u32 = 3;
        Setup {
            mode,
            players: controllers
                .iter()
                .enumerate()
                .map(|(index, &controller)| Player::new(index, controller))
                .collect(),
            seed,
            blocks: None,
            rounds: if mode == Mode::Tournament {
                TOURNAMENT_ROUNDS
            } else {
                1
            },
            wind: false,
            floor: 1,
            puzzle: None,
            campaign: None,
        }
    }

    /// The solver is tank 0, and the targets follow.
    pub fn for_puzzle(name: &str, puzzle: Puzzle, solver: Controller) -> Setup {
        let mut controllers = vec![Controller::Target; puzzle.targets.len() + 1];
        controllers[0] = solver;
        Setup {
            puzzle: Some((name.to_owned(), puzzle)),
            ..Setup::new(Mode::Puzzle, &controllers, 0)
        }
    }

    pub fn for_campaign(
        name: &str,
        design: CampaignMatch,
        hero: Controller,
        seed: u64,
    ) -> Result<Setup> {
        design.check()?;
        Ok(Setup {
            players: design.players(hero)?,
            campaign: Some((name.to_owned(), Arc::new(design))),
            ..Setup::new(Mode::Campaign, &[], seed)
        })
    }

    pub fn campaign_match(&self) -> Option<&CampaignMatch> {
        self.campaign.as_ref().map(|(_, design)| &**design)
    }

    /// What a campaign match says of a tank.
    pub fn entrant(&self, tank: TankIndex) -> Option<&Entrant> {
        self.campaign_match()?.entrants().nth(tank)
    }

    pub fn are_allies(&self, one: TankIndex, other: TankIndex) -> bool {
        let (first, second) = (&self.players[one], &self.players[other]);
        one == other
            || self.mode == Mode::Dungeon
            || (first.team.is_some() && first.team == second.team)
            || (self.mode != Mode::Campaign
                && first.controller == Controller::Target
                && second.controller == Controller::Target)
    }

    /// Says what would work instead, if this cannot.
    pub fn check(&self) -> Result<()> {
        let count = self.players.len();
        let allowed = if self.mode == Mode::Dungeon {
            1..=2
        } else {
            Self::PLAYERS
        };
        ensure!(
            allowed.contains(&count),
            "this mode needs from {} to {} players, not {count}",
            allowed.start(),
            allowed.end()
        );
        ensure!(
            self.players[0].controller != Controller::Target,
            "the first player must be a human or a bot"
        );
        if self.mode != Mode::Dungeon && (1..count).all(|other| self.are_allies(0, other)) {
            bail!("everyone is on one team; a match needs at least two");
        }
        ensure!(
            Self::ROUNDS.contains(&self.rounds),
            "a match has from {} to {} rounds, not {}",
            Self::ROUNDS.start(),
            Self::ROUNDS.end(),
            self.rounds
        );
        ensure!(self.floor >= 1, "floors are counted from 1");
        let puzzle_tanks = self
            .puzzle
            .as_ref()
            .map(|(_, puzzle)| puzzle.targets.len() + 1);
        ensure!(
            puzzle_tanks == (self.mode == Mode::Puzzle).then_some(count),
            "a puzzle needs one player, and its own targets"
        );
        let design = self.campaign_match();
        ensure!(
            design.map(|design| design.entrants().count())
                == (self.mode == Mode::Campaign).then_some(count),
            "a campaign match needs one player, and its own tanks"
        );
        design.map_or(Ok(()), CampaignMatch::check)
    }
}
