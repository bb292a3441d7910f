//! A dungeon can be read: its enemies are told apart, and their attacks are shown beforehand.

use glam::{Vec3, Vec3Swizzles};

use crate::assets::{Action, Assets};
use crate::render::{Blend, Camera};
use crate::sim::dungeon::{Attack, Stance};
use crate::sim::{Controller, Mode, Setup, World};
use crate::view::stage::{Marks, Stage};

fn first_floor(assets: &mut Assets) -> World {
    (assets.dungeon(&Setup::new(Mode::Dungeon, &[Controller::Human], 1))).unwrap()
}

#[test]
fn each_kind_has_its_own_model_and_colour_and_moves_in_every_bundled_pack() {
    for packs in [&[][..], &["neon"], &["toybox"]] {
        let mut assets = Assets::load(packs).unwrap();
        let rules = first_floor(&mut assets).dungeon.rules;
        let colors = assets.enemy_colors(&rules);
        let mut seen: Vec<(&str, Vec3)> = Vec::new();
        for (kind, color) in rules.enemies.iter().zip(colors) {
            let (model, color) = (assets.model(&kind.model), color.expect(&kind.name));
            assert!(
                assets[model].clip_for(Action::Move).is_some(),
                "{}",
                kind.name
            );
            if !kind.is_generator() {
                for (other, its_color) in &seen {
                    let is_distinct = *other != kind.model && color.distance(*its_color) > 0.2;
                    assert!(is_distinct, "{} is like {other}", kind.name);
                }
                seen.push((&kind.model, color));
            }
        }
        assert!(seen.len() >= 13);
    }
}

#[test]
fn a_marksman_s_shell_flies_along_the_line_that_was_on_the_ground() {
    let pack = tempfile::tempdir().unwrap();
    let map = "#########\n#X......#\n#@..#..m#\n#...#...#\n#########";
    std::fs::create_dir(pack.path().join("floors")).unwrap();
    let floor = format!("title = 'T'\ntheme = 'keep'\nmap = '''\n{map}'''");
    std::fs::write(pack.path().join("floors/000.toml"), floor).unwrap();
    let mut assets = Assets::load(&[pack.path()]).unwrap();
    let mut world = first_floor(&mut assets);
    world.dungeon.enemies[0].is_awake = true;
    let mut play_until = |is_enough: fn(&World) -> bool| {
        for _ in 0..600 {
            world.step(&[], &mut Vec::new());
            if is_enough(&world) {
                return world.clone();
            }
        }
        panic!("it never happened");
    };
    let aiming =
        play_until(|world| world.dungeon.enemies[0].stance == Stance::WindingUp(Attack::Cannon));
    let mut stage = Stage::new(&mut assets, &aiming);
    let camera = Camera::looking_at(Vec3::new(0.0, 40.0, 20.0), Vec3::ZERO, 0.8);
    stage.compose(&aiming, 1.0, &camera, &Marks::default());
    let is_marked = |point: Vec3| {
        let marks = stage.scene.instances.iter();
        let mut marks =
            marks.filter(|mark| mark.blend == Blend::Decal && mark.tint == super::HOSTILE_COLOR);
        marks.any(|mark| {
            mark.transform
                .inverse()
                .transform_point3(point)
                .xz()
                .abs()
                .max_element()
                < 1.05
        })
    };
    assert!(!is_marked(aiming.dungeon.exit_position()));
    let fired = play_until(|world| !world.projectiles.is_empty());
    let banked = play_until(|world| {
        world
            .projectiles
            .first()
            .is_some_and(|shell| shell.position.x < -8.0)
    });
    let [early, late] = [fired, banked].map(|world| world.projectiles[0]);
    assert!(
        early.velocity.z * late.velocity.z < 0.0,
        "it came off a wall"
    );
    assert!(is_marked(early.position) && is_marked(late.position));
}
