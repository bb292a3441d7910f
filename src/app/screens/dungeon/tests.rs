use glam::{Vec2, Vec3, Vec3Swizzles};
use tempfile::TempDir;

use super::*;
use crate::app::Profile;
use crate::platform::input::{Button, InputEvent};
use crate::sim::{Controller, Mode, Setup, Tank};
use crate::view::soundtrack::Soundtrack;

const FRAME_SECONDS: f32 = 0.02;

/// The screen on a small empty floor, whose exit is to the north-west.
struct Table {
    context: Context,
    screen: DungeonScreen,
    _home: TempDir,
}

impl Table {
    fn for_people(people: usize) -> Table {
        let home = TempDir::new().unwrap();
        let pack = home.path().join("pack");
        let map = "#######\n#X....#\n#.....#\n#..@..#\n#.....#\n#######";
        std::fs::create_dir_all(pack.join("floors")).unwrap();
        for (name, ending) in [
            ("floors/000.toml", ""),
            ("floors/001.toml", "ending = 'Done'"),
        ] {
            std::fs::write(
                pack.join(name),
                format!("title = 'T'\ntheme = 'keep'\n{ending}\nmap = '''\n{map}'''"),
            )
            .unwrap();
        }
        let profile =
            Profile::load_from(home.path(), home.path(), &[pack.display().to_string()]).unwrap();
        let mut context = Context::new(profile, Soundtrack::silent);
        let setup = Setup::new(Mode::Dungeon, &vec![Controller::Human; people], 1);
        let world = context.assets.dungeon(&setup).unwrap();
        let screen = DungeonScreen::new(&mut context, Session::new(Game::new(world)), None);
        let mut table = Table {
            context,
            screen,
            _home: home,
        };
        table.run(&[InputEvent::PointerMoved(Vec2::ZERO)], 0.6);
        table
    }

    /// Says whether a screen was opened over this one.
    fn run(&mut self, mut events: &[InputEvent], seconds: f32) -> bool {
        (0..(seconds / FRAME_SECONDS).round() as u32).any(|_| {
            for gesture in self
                .context
                .input
                .process(std::mem::take(&mut events), FRAME_SECONDS)
            {
                let _ = self.screen.handle(&mut self.context, gesture);
            }
            crate::app::session::advance(&mut self.screen, &mut self.context, FRAME_SECONDS);
            matches!(
                self.screen.update(&mut self.context, FRAME_SECONDS),
                Next::Open(_)
            )
        })
    }

    /// At the choice of upgrades on floor 2, with each tank's offer.
    fn picking(people: usize) -> (Table, Vec<Vec<usize>>) {
        let mut table = Table::for_people(people);
        table.screen.descend(&mut table.context).unwrap();
        table.run(&[], 2.0 * DEAF_SECONDS);
        let dungeon = &table.screen.session.game.world().dungeon;
        let offers = (0..people)
            .map(|tank| dungeon.offer(tank).to_vec())
            .collect();
        (table, offers)
    }

    fn upgrades(&self, tank: usize) -> &[usize] {
        self.screen.session.game.world().dungeon.upgrades(tank)
    }

    fn hold(&mut self, names: &str, seconds: f32) {
        let keys = || names.split(' ').map(|name| name.parse().unwrap());
        self.run(&Vec::from_iter(keys().map(InputEvent::KeyDown)), seconds);
        self.context
            .input
            .process(&Vec::from_iter(keys().map(InputEvent::KeyUp)), 0.0);
    }

    fn tank(&self, index: usize) -> &Tank {
        &self.screen.session.game.world().tanks[index]
    }

    fn bullet_direction(&self) -> Vec3 {
        self.screen
            .session
            .game
            .world()
            .dungeon
            .bullets
            .last()
            .unwrap()
            .direction
    }
}

#[test]
fn two_players_drive_and_shoot_four_ways_at_once() {
    let mut table = Table::for_people(2);
    table.hold("A T K Right", 0.25);
    let ways = [0, 1].map(|tank| (table.tank(tank).steering, table.tank(tank).aim.yaw));
    assert_eq!(ways, [(Vec2::NEG_X, 0.0), (Vec2::Y, -90.0)]);
    assert!(
        table
            .screen
            .session
            .game
            .world()
            .dungeon
            .drivers
            .iter()
            .all(|driver| driver.is_firing)
    );
}

#[test]
fn a_click_within_one_frame_fires_at_the_pointer() {
    let mut table = Table::for_people(1);
    let way = Vec3::new(0.6, 0.0, -0.8);
    let camera = table.screen.view.presentation.camera();
    let pointer = camera
        .project(
            table.tank(0).centre() + way * 10.0,
            table.context.screen_size,
        )
        .unwrap();
    let click = |button| [InputEvent::ButtonDown(button), InputEvent::ButtonUp(button)];
    table.run(
        &[
            &[InputEvent::PointerMoved(pointer)],
            &click(Button::Left)[..],
            &click(Button::Right),
        ]
        .concat(),
        FRAME_SECONDS,
    );
    assert!(table.bullet_direction().distance(way) < 0.01);
    assert_eq!(table.tank(0).shots_fired, 1);
}

#[test]
fn a_shell_waits_for_the_keys_to_bring_the_turret_round() {
    let mut table = Table::for_people(1);
    table.hold("Left Space", 0.24);
    let shell = table.screen.session.game.world().projectiles[0];
    assert!(shell.velocity.xz().normalize().distance(Vec2::NEG_X) < 0.01);
}

#[test]
fn the_sight_fires_and_drives_along_the_camera() {
    let mut table = Table::for_people(1);
    table.hold("Tab", 0.7);
    table.hold("Right", 0.2);
    let lower_down = table.context.screen_size * Vec2::new(0.5, 0.3);
    table.run(
        &[
            InputEvent::PointerMoved(lower_down),
            InputEvent::ButtonDown(Button::Left),
        ],
        FRAME_SECONDS,
    );
    let camera = table.screen.view.presentation.camera();
    assert!(camera.pitch < -0.1 && table.bullet_direction().distance(camera.forward()) < 1e-3);
    assert!(camera.position.distance(table.tank(0).pivot()) < 1e-3);
    table.hold("W", 0.1);
    assert!(
        table
            .tank(0)
            .steering
            .distance(camera.forward().xz().normalize())
            < 0.02
    );
}

#[test]
fn a_pad_s_sticks_drive_and_shoot() {
    let mut table = Table::for_people(1);
    (table.context.pads[0].drive, table.context.pads[0].aim) = (Vec2::new(0.5, 0.0), Vec2::Y);
    table.run(&[], FRAME_SECONDS);
    assert_eq!(table.tank(0).steering, Vec2::new(0.5, 0.0));
    assert!(table.bullet_direction().distance(Vec3::Z) < 1e-3);
}

#[test]
fn the_exit_leads_down_and_a_lost_run_keeps_its_best_score() {
    let mut table = Table::for_people(1);
    table.hold("W A", 1.5);
    table.run(&[], EXIT_SECONDS + DEAF_SECONDS);
    table.hold("Space", 0.1);
    let mut world = table.screen.session.game.world().clone();
    let score = u32::from(world.dungeon.rules.prizes.exit);
    assert_eq!((world.setup.floor, world.dungeon.score), (2, score));

    (world.tanks[0].life, world.dungeon.spares) = (0.0, 0);
    table.screen.session.game.begin_chapter(world);
    assert!(table.run(&[], 3.0));
    table.run(&[], 0.1);
    table.screen.close(&mut table.context);
    assert!(table.tank(0).is_alive() && table.screen.session.game.world().dungeon.score == 0);
    let best = &table.context.progress.dungeon;
    let runs: Vec<_> = best.runs.iter().map(|run| (run.score, run.floor)).collect();
    assert_eq!((best.deepest_floor, runs), (2, vec![(score, 2)]));
}

#[test]
fn two_players_pick_their_upgrades_at_once_by_keys_and_by_pad() {
    let (mut table, offers) = Table::picking(2);
    table.hold("A", 0.04);
    table.context.pads[0].drive = Vec2::X;
    table.hold("Space", 0.1);
    assert_eq!(
        [table.upgrades(0), table.upgrades(1)],
        [&offers[0][..1], &[]]
    );
    assert!(table.screen.is_picking());
    table.context.pads[0].confirm = true;
    table.run(&[], 0.1);
    assert_eq!(table.upgrades(1), [offers[1][2]]);
    assert!(!table.screen.is_picking() && table.tank(0).shots_fired == 0);
}

#[test]
fn a_click_on_a_card_takes_its_upgrade() {
    let (mut table, offers) = Table::picking(1);
    let mut frame = Frame::new(800, 600);
    table
        .screen
        .draw(&mut table.context, &mut Canvas::new(&mut frame, 0));
    let right_card = InputEvent::PointerMoved(Vec2::new(660.0, 330.0));
    table.run(&[right_card, InputEvent::ButtonDown(Button::Left)], 0.1);
    assert_eq!(table.upgrades(0), [offers[0][2]]);
    assert!(!table.screen.session.game.world().dungeon.drivers[0].is_firing);
}

#[test]
fn the_pause_menu_leads_back_to_the_checkpoint() {
    let mut table = Table::for_people(1);
    let start = table.tank(0).position;
    table.hold("D", 0.6);
    assert!(table.tank(0).position.distance(start) > 4.0);
    let Next::Open(mut menu) = table.screen.pause() else {
        panic!("no menu");
    };
    for key in ["Down", "Enter"] {
        let (key, is_repeat) = (key.parse().unwrap(), false);
        let _ = menu.handle(&mut table.context, Gesture::Key { key, is_repeat });
    }
    table.run(&[], 3.0);
    assert!(table.tank(0).position.distance(start) < 1.0);
}

#[test]
fn the_ending_waits_to_be_read_and_then_leads_down() {
    let (mut table, _) = Table::picking(1);
    table.hold("1", 0.1);
    table.hold("W A", 1.5);
    assert!(table.run(&[], ending::FANFARE_SECONDS), "its dialog opens");
    assert_eq!(table.screen.session.game.world().setup.floor, 2);
    table.run(&[], 0.1);
    assert_eq!(table.screen.session.game.world().setup.floor, 3);
}

#[test]
fn hammered_and_held_keys_work_no_menu_that_interrupts_a_fight() {
    let mut table = Table::for_people(1);
    table.screen.descend(&mut table.context).unwrap();
    let world = table.screen.session.game.world().clone();
    (0..8).for_each(|_| table.hold("Space", 0.3));
    assert!(table.screen.is_picking());
    table.run(&[], 1.0);
    table.hold("Space", 0.1);
    assert!(!table.screen.is_picking());

    let context = &mut table.context;
    for mut dialog in [
        ending::dialog(context, &world),
        scores::game_over(context, &world),
    ] {
        let mut press = |name: &str, is_repeat, after_seconds| {
            let key = name.parse().unwrap();
            let _ = dialog.update(context, after_seconds);
            dialog.handle(context, Gesture::Key { key, is_repeat })
        };
        for name in ["Up", "Enter"].repeat(4) {
            assert!(matches!(press(name, false, 0.3), Next::Stay));
        }
        assert!(matches!(press("Up", true, 1.0), Next::Stay));
        assert!(matches!(press("Enter", false, 0.1), Next::Close));
    }
}

#[test]
fn the_setting_turns_hints_off_here_too() {
    let mut table = Table::for_people(1);
    assert!(table.screen.hint(&table.context).contains("drive"));
    table.context.settings.hints = false;
    assert_eq!(table.screen.hint(&table.context), "");
}
