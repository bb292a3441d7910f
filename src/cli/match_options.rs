//! The options that describe a match, shared by the commands that start one.

use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use jiff::civil::Date;

use super::WrongUsage;
use crate::app::fresh_seed;
use crate::assets::{Assets, Code};
use crate::bots::daily;
use crate::sim::{Controller, Mode, Setup, TankIndex, World};

/// These make no sense for a match that brings its own room and rules.
const MODE_OPTIONS: [&str; 7] = ["mode", "teams", "room", "blocks", "rounds", "wind", "floor"];

#[derive(Clone, Copy, clap::ValueEnum)]
enum ModeName {
    Classic,
    Tournament,
    Practice,
    Dungeon,
}

/// One of `--players`.
#[derive(Clone, Copy, PartialEq)]
enum Entrant {
    Here(Controller),
    Remote,
}

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Match")]
pub struct MatchOptions {
    #[arg(long, value_enum, default_value = "classic")]
    mode: ModeName,
    /// Who plays, such as human,rookie. Each is human, rookie, gunner, ace, lobber or target, or with `host`, remote
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = parse_entrant)]
    players: Vec<Entrant>,
    /// A team number for each player, such as 1,1,2,2
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    teams: Vec<u8>,
    /// A tank from the packs for each of the first players, such as scout,tank. `tank` is the usual one
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    tanks: Vec<String>,
    /// The same seed gives the same match [default: a new one each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The room for every round [default: hall, from which a tournament moves on]
    #[arg(long, value_name = "NAME")]
    room: Option<String>,
    /// How many blocks [default: as the room says]
    #[arg(long, value_name = "N")]
    blocks: Option<usize>,
    /// How many rounds a tournament has [default: 3]
    #[arg(long, value_name = "N")]
    rounds: Option<u32>,
    /// Let wind blow, in a tournament or in practice
    #[arg(long)]
    wind: bool,
    /// The dungeon's floor to start on [default: 1]
    #[arg(long, value_name = "N")]
    floor: Option<u32>,
    /// Play a puzzle instead
    #[arg(long, value_name = "NAME", group = "instead", conflicts_with_all = MODE_OPTIONS)]
    puzzle: Option<String>,
    /// Play a match of the campaign instead, counted from 1
    #[arg(long, value_name = "N", group = "instead", conflicts_with_all = MODE_OPTIONS)]
    campaign: Option<usize>,
    /// Play a shared puzzle instead: its code, or the path of its picture
    #[arg(long, value_name = "CODE", allow_hyphen_values = true, group = "instead", conflicts_with_all = MODE_OPTIONS)]
    code: Option<String>,
    /// Play that day's daily shot instead
    #[arg(long, value_name = "YYYY-MM-DD", value_parser = parse_date, group = "instead", conflicts_with_all = MODE_OPTIONS)]
    daily: Option<Date>,
    /// A data pack to lay over the base one: a path, or a bundled pack's name. May be repeated
    #[arg(long = "pack", value_name = "PATH")]
    pub packs: Vec<String>,
}

impl MatchOptions {
    pub fn load_assets(&self) -> Result<Assets> {
        Assets::load(&self.packs)
    }

    pub fn names_players(&self) -> bool {
        !self.players.is_empty()
    }

    pub fn is_puzzle(&self) -> bool {
        self.puzzle.is_some() || self.code.is_some() || self.daily.is_some()
    }

    pub fn code(&self) -> Result<Option<Code>> {
        self.code.as_deref().map(Code::given).transpose()
    }

    fn controllers(&self) -> Vec<Controller> {
        Vec::from_iter(self.players.iter().map(|entrant| match entrant {
            Entrant::Here(controller) => *controller,
            Entrant::Remote => Controller::Human,
        }))
    }

    /// A match for `host`, and the tanks that guests are to take. With no `--players`, `first`
    /// plays with one guest.
    pub fn hosted_world(
        &self,
        assets: &mut Assets,
        first: Controller,
    ) -> Result<(World, Vec<TankIndex>)> {
        if self.is_puzzle() || self.campaign.is_some() {
            return Err(WrongUsage(anyhow!(
                "puzzles and the campaign have one player, so they cannot be hosted"
            ))
            .into());
        }
        let mut options = self.clone();
        if !self.names_players() {
            options.players = vec![Entrant::Here(first), Entrant::Remote];
        }
        let remote =
            (0..options.players.len()).filter(|&tank| options.players[tank] == Entrant::Remote);
        let remote = Vec::from_iter(remote);
        options.players = Vec::from_iter(options.controllers().into_iter().map(Entrant::Here));
        Ok((options.world(assets, [first; 2])?, remote))
    }

    /// The match at its start. With no `--players`, `first` plays against `second`, or alone
    /// where the mode has no opponents.
    pub fn world(&self, assets: &mut Assets, usual: [Controller; 2]) -> Result<World> {
        let world = self.chosen_world(assets, usual);
        world.map_err(|error| assets.blame_broken_file(error))
    }

    fn chosen_world(&self, assets: &mut Assets, [first, second]: [Controller; 2]) -> Result<World> {
        if self.players.contains(&Entrant::Remote) {
            return Err(WrongUsage(anyhow!("a `remote` player needs `bankshot host`")).into());
        }
        let mut world = match self.campaign {
            Some(number) => self.campaign_world(assets, number, first)?,
            None if self.is_puzzle() => self.puzzle_world(assets, first)?,
            None => return self.mode_world(assets, first, second),
        };
        self.choose_tanks(assets, Arc::make_mut(&mut world.setup))
            .map_err(WrongUsage)?;
        Ok(world)
    }

    fn mode_world(
        &self,
        assets: &mut Assets,
        first: Controller,
        second: Controller,
    ) -> Result<World> {
        let mut setup = self.setup(first, second).map_err(WrongUsage)?;
        self.choose_tanks(assets, &mut setup).map_err(WrongUsage)?;
        setup.check()?;
        if setup.mode == Mode::Dungeon {
            return assets.dungeon(&setup);
        }
        match &self.room {
            Some(room) => assets.tour(room, &[], &setup),
            None => assets.tour(Assets::DEFAULT_ROOM, &assets.room_names(), &setup),
        }
    }

    fn campaign_world(
        &self,
        assets: &mut Assets,
        number: usize,
        usual: Controller,
    ) -> Result<World> {
        let campaign = assets.first_campaign()?;
        let choice = || {
            ensure!(
                self.players.len() <= 1 && self.controllers() != [Controller::Target],
                "a campaign match has one player, such as --players {}",
                usual.name()
            );
            let name = number
                .checked_sub(1)
                .and_then(|index| campaign.matches().nth(index));
            name.with_context(|| {
                let (title, count) = (&campaign.title, campaign.matches().count());
                format!("--campaign is {number}, but {title} has the matches from 1 to {count}")
            })
        };
        let name = choice().map_err(WrongUsage)?;
        let hero = self.controllers().first().copied().unwrap_or(usual);
        assets.campaign_world(name, hero, self.seed.unwrap_or_else(fresh_seed))
    }

    fn puzzle_world(&self, assets: &mut Assets, usual: Controller) -> Result<World> {
        ensure!(
            self.players.len() <= 1,
            "a puzzle has one player, such as --players {}",
            usual.name()
        );
        let player = self.controllers().first().copied().unwrap_or(usual);
        if let Some(code) = self.code()? {
            return assets.world_of(&code, player);
        }
        if let Some(date) = self.daily {
            return daily::world(date, &Assets::base().rules()?, player);
        }
        let name = self.puzzle.as_deref().unwrap_or_default();
        let (puzzle, level) = assets.puzzle(name)?;
        World::new(
            level,
            assets.rules()?,
            &Setup::for_puzzle(name, puzzle, player),
        )
        .with_context(|| format!("puzzle `{name}`"))
    }

    fn choose_tanks(&self, assets: &Assets, setup: &mut Setup) -> Result<()> {
        ensure!(
            self.tanks.len() <= setup.players.len(),
            "--tanks names more tanks than there are players"
        );
        for (player, name) in setup.players.iter_mut().zip(&self.tanks) {
            player.tank = assets.tank_choice(name)?;
        }
        Ok(())
    }

    fn setup(&self, first: Controller, second: Controller) -> Result<Setup> {
        let (mode, usual_players) = match self.mode {
            ModeName::Classic => (Mode::Classic, vec![first, second]),
            ModeName::Tournament => (Mode::Tournament, vec![first, second]),
            ModeName::Practice => (
                Mode::Practice,
                vec![
                    first,
                    Controller::Target,
                    Controller::Target,
                    Controller::Target,
                ],
            ),
            ModeName::Dungeon => (Mode::Dungeon, vec![first]),
        };
        let players = if self.names_players() {
            &self.controllers()
        } else {
            &usual_players
        };
        ensure!(
            self.teams.is_empty() || self.teams.len() == players.len(),
            "--teams needs one number for each of the {} players",
            players.len()
        );
        ensure!(
            self.rounds.is_none_or(|rounds| rounds == 1) || mode == Mode::Tournament,
            "--rounds needs --mode tournament"
        );
        ensure!(
            self.floor.is_none() || mode == Mode::Dungeon,
            "--floor needs --mode dungeon"
        );
        ensure!(
            !self.wind || matches!(mode, Mode::Tournament | Mode::Practice),
            "--wind needs --mode tournament or --mode practice"
        );

        let mut setup = Setup::new(mode, players, self.seed.unwrap_or_else(fresh_seed));
        for (player, &team) in setup.players.iter_mut().zip(&self.teams) {
            player.team = Some(team);
        }
        setup.blocks = self.blocks;
        setup.rounds = self.rounds.unwrap_or(setup.rounds);
        setup.wind = self.wind;
        setup.floor = self.floor.unwrap_or(setup.floor);
        Ok(setup)
    }
}

fn parse_date(text: &str) -> Result<Date, String> {
    let date = Date::strptime("%Y-%m-%d", text.trim()).ok();
    // 01-02-03 could mean anything.
    (date.filter(|date| date.year() >= 1000)).ok_or_else(|| {
        format!(
            "give a day of the calendar, year first, such as {}",
            daily::today()
        )
    })
}

fn parse_entrant(name: &str) -> Result<Entrant, String> {
    if name.trim().eq_ignore_ascii_case("remote") {
        return Ok(Entrant::Remote);
    }
    let named = Controller::ALL
        .into_iter()
        .find(|controller| controller.name().eq_ignore_ascii_case(name.trim()));
    named.map(Entrant::Here).ok_or_else(|| {
        format!(
            "choose from {}, or with `host`, remote",
            Controller::ALL.map(Controller::name).join(", ")
        )
    })
}
