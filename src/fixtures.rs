//! Matches and files that the tests of several modules start from.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde_json::{Value, json};

use crate::assets::Assets;
use crate::game::Game;
use crate::sim::dungeon::Stance;
use crate::sim::{CampaignMatch, Controller, Mode, Puzzle, Save, Setup, Skill, World};

pub const ROOKIE: Controller = Controller::Bot(Skill::Rookie);

/// Bots, in a room with few enough blocks to be quick.
pub fn world(mode: Mode, players: &[Controller], seed: u64) -> World {
    let mut assets = Assets::base();
    let mut setup = Setup::new(mode, players, seed);
    if mode == Mode::Dungeon {
        return assets.dungeon(&setup).unwrap();
    }
    setup.blocks = Some(24);
    let level = assets.room(Assets::DEFAULT_ROOM).unwrap().level;
    World::new(level, assets.rules().unwrap(), &setup).unwrap()
}

/// Lets the bots play until the match is over, or has got far enough.
pub fn played(world: World, is_enough: impl Fn(&World) -> bool) -> Save {
    let mut game = match world.setup.mode {
        Mode::Puzzle => Game::showing_solution(world),
        _ => Game::new(world),
    };
    game.play_until(is_enough);
    game.save().clone()
}

/// The start of a puzzle with shells to spare. `layout` is the rest of its file.
pub fn puzzle(layout: &str) -> World {
    let rest = "title = ''\nlesson = ''\npar = 1\nweapons = { shell = 9 }\n\
                solution = [{ pitch = 0, yaw = 0, power = 90 }]\n";
    let puzzle: Puzzle = toml::from_str(&format!("{rest}{layout}")).unwrap();
    let rules = Assets::base().rules().unwrap();
    let level = puzzle.plain_level(&rules).unwrap().into();
    let setup = Setup::for_puzzle("test", puzzle, Controller::Human);
    World::new(level, rules, &setup).unwrap()
}

/// The start of a campaign match in a plain box of metal. `layout` is the rest of its file.
pub fn campaign_match(layout: &str, hero: Controller, seed: u64) -> World {
    let rest = "title = ''\nbriefing = ''\nsurfaces = { walls = 'metal', ceiling = 'metal' }\n";
    let design: CampaignMatch = toml::from_str(&format!("{rest}{layout}")).unwrap();
    let rules = Assets::base().rules().unwrap();
    let level = design.scene().level(None, &rules).unwrap().into();
    let setup = Setup::for_campaign("test", design, hero, seed).unwrap();
    World::new(level, rules, &setup).unwrap()
}

pub fn duel(seed: u64, turns: u32) -> Save {
    played(world(Mode::Classic, &[ROOKIE, ROOKIE], seed), |world| {
        world.turn > turns
    })
}

/// The start of every puzzle, every room and a dungeon, and a chain of blasts, with a pack on. Between them they hold
/// whatever today's version stores and the released samples lack.
pub fn fresh_saves() -> Vec<Save> {
    let mut assets = Assets::load(&["neon"]).unwrap();
    let rules = assets.rules().unwrap();
    let mut worlds = Vec::new();
    for name in assets.puzzle_names() {
        let (puzzle, level) = assets.puzzle(&name).unwrap();
        let setup = Setup::for_puzzle(&name, puzzle, Controller::Human);
        worlds.push(World::new(level, rules.clone(), &setup));
    }
    let (puzzle, level) = assets.puzzle("30_powder_train").unwrap();
    let setup = Setup::for_puzzle("30_powder_train", puzzle, ROOKIE);
    let is_exploding = |world: &World| {
        world.projectiles.is_empty() && !world.is_still() && json!(world).get("blasts").is_some()
    };
    worlds.push(
        World::new(level, rules.clone(), &setup).map(|world| played(world, is_exploding).world),
    );
    let mut setup = Setup::new(Mode::Tournament, &[Controller::Human; 2], 1);
    setup.blocks = Some(4);
    for name in assets.room_names() {
        worlds.push(World::new(
            assets.room(&name).unwrap().level,
            rules.clone(),
            &setup,
        ));
    }
    worlds.push(assets.tour(Assets::DEFAULT_ROOM, &assets.room_names(), &setup));
    let layout = "goal.survive = 3\nonly = ['crush']\nmedals = [{ off = 'wall' }, 'no_misses']\n\
                  player.at = [0, 12]\ntanks = [{ at = [0, -9], skill = 'rookie', style = 'lob' }]";
    worlds.push(Ok(played(campaign_match(layout, ROOKIE, 1), |world| {
        world.turn > 1
    })
    .world));
    let setup = Setup {
        floor: 10,
        ..Setup::new(Mode::Dungeon, &[ROOKIE], 1)
    };
    let is_threatened = |world: &World| {
        (world.dungeon.enemies.iter()).any(|enemy| matches!(enemy.stance, Stance::WindingUp(_)))
    };
    worlds.push(
        assets
            .dungeon(&setup)
            .map(|world| played(world, is_threatened).world),
    );
    Vec::from_iter(
        worlds
            .into_iter()
            .map(|world| Game::new(world.unwrap()).save().clone()),
    )
}

/// A file or a folder of tests/samples.
pub fn sample_path(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/samples")
        .join(path)
}

/// What is inside a save or a replay.
pub fn json_in(bytes: &[u8]) -> Value {
    let mut text = String::new();
    GzDecoder::new(bytes).read_to_string(&mut text).unwrap();
    serde_json::from_str(&text).unwrap()
}

/// Changes the JSON inside a save or a replay.
pub fn edited(bytes: &[u8], edit: impl FnOnce(&mut Value)) -> Vec<u8> {
    let mut json = json_in(bytes);
    edit(&mut json);
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(json.to_string().as_bytes()).unwrap();
    packer.finish().unwrap()
}

/// Visits every value in a document, with its JSON pointer and its shape, which is the pointer with
/// `*` for each place in a long list.
pub fn walk(value: &Value, pointer: &str, shape: &str, visit: &mut impl FnMut(&Value, &str, &str)) {
    /// The longest list that may be a tuple, whose items are of different types.
    const LONGEST_TUPLE: usize = 4;
    visit(value, pointer, shape);
    for (key, inner) in value.as_object().into_iter().flatten() {
        walk(
            inner,
            &format!("{pointer}/{key}"),
            &format!("{shape}/{key}"),
            visit,
        );
    }
    let items = value.as_array().map_or(&[][..], Vec::as_slice);
    let is_tuple = items.len() <= LONGEST_TUPLE && !items.iter().all(Value::is_object);
    for (index, item) in items.iter().enumerate() {
        let step = if is_tuple {
            index.to_string()
        } else {
            "*".to_owned()
        };
        walk(
            item,
            &format!("{pointer}/{index}"),
            &format!("{shape}/{step}"),
            visit,
        );
    }
}
