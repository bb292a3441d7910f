//! Models made of boxes, whose fitted sizes and joints follow from their corners.

use glam::{Affine3A, Vec3};

use super::samples::obj_box;
use super::{Scratch, assert_messages};
use crate::assets::tank::TankRig;
use crate::assets::{Assets, Surface, bounds_of};

/// In centimetres, off centre and facing +x, with parts that are siblings.
fn download([hull, turret, gun]: [&str; 3]) -> Scratch {
    let parts = [
        obj_box(hull, "dark", [100.0, 50.0, -130.0], [440.0, 150.0, 130.0]),
        obj_box(turret, "green", [200.0, 150.0, -70.0], [340.0, 230.0, 70.0]),
        obj_box(gun, "dark", [340.0, 180.0, -10.0], [600.0, 200.0, 10.0]),
    ];
    Scratch::new().with("models/Tank.obj", parts.concat())
}

#[track_caller]
fn assert_bounds(surfaces: &[Surface], min: [f32; 3], max: [f32; 3]) {
    let found = bounds_of(surfaces);
    assert!(
        found.0.abs_diff_eq(min.into(), 1e-3) && found.1.abs_diff_eq(max.into(), 1e-3),
        "{found:?}"
    );
}

#[track_caller]
fn assert_rigged(rig: &TankRig) {
    assert_bounds(&rig.hull, [-1.3, 0.0, -1.7], [1.3, 1.0, 1.7]);
    assert_bounds(&rig.turret, [-0.7, 1.0, -0.7], [0.7, 1.8, 0.7]);
    assert_bounds(&rig.barrel, [-0.1, 1.3, -3.3], [0.1, 1.5, -0.7]);
    assert!(rig.turret_pivot.abs_diff_eq(Vec3::ZERO, 1e-3));
    assert!(
        rig.barrel_pivot
            .abs_diff_eq(Vec3::new(0.0, 1.4, -0.7), 1e-3)
    );
}

#[test]
fn a_download_is_scaled_turned_north_and_jointed_by_its_names() {
    for names in [
        ["Body", "Tank_Turret", "Tank_Gun"],
        ["hull", "GunTurret", "turret_barrel.001"],
    ] {
        let rig = download(names).load().tank_rig(None);
        assert_rigged(&rig);
        assert!(rig.turret[0].takes_team_color() && !rig.hull[0].takes_team_color());
    }
}

/// Boxes, each between two corners, in one node whose name says nothing.
fn joined(boxes: &[([f32; 3], [f32; 3])]) -> Scratch {
    let boxes = boxes
        .iter()
        .map(|(min, max)| obj_box("Cube", "", *min, *max));
    Scratch::new().with("models/tank.obj", boxes.collect::<String>())
}

const HULL: ([f32; 3], [f32; 3]) = ([-13.0, 0.0, -17.0], [13.0, 10.0, 17.0]);
const TURRET: ([f32; 3], [f32; 3]) = ([-7.0, 10.0, -4.0], [7.0, 18.0, 8.0]);

#[test]
fn an_unnamed_gun_is_the_only_barrel_and_the_rest_turns_as_one() {
    let rig = download(["Cube", "Cube.001", "Cube.002"])
        .load()
        .tank_rig(None);
    assert!(rig.hull.is_empty());
    assert_bounds(&rig.turret, [-1.3, 0.0, -1.7], [1.3, 1.8, 1.7]);
    assert_bounds(&rig.barrel, [-0.1, 1.3, -3.3], [0.1, 1.5, -0.7]);
    assert!(
        rig.barrel_pivot
            .abs_diff_eq(Vec3::new(0.0, 1.4, -0.7), 1e-3)
    );
}

#[test]
fn a_gun_is_cut_out_of_the_turret_that_it_is_part_of() {
    assert_rigged(&download(["hull", "turret", "turret"]).load().tank_rig(None));
}

#[test]
fn an_unnamed_gun_is_found_whole_though_it_is_short_or_stepped() {
    let short = ([-1.0, 13.0, -15.0], [1.0, 15.0, -4.0]);
    let rig = joined(&[HULL, TURRET, short]).load().tank_rig(None);
    assert_bounds(&rig.barrel, [-0.1, 1.3, -1.5], [0.1, 1.5, -0.4]);

    let sleeve = ([-2.0, 12.0, -12.0], [2.0, 16.0, -4.0]);
    let tube = ([-1.0, 13.0, -30.0], [1.0, 15.0, -12.0]);
    let machine_gun = ([3.0, 18.0, -9.0], [4.0, 19.0, 0.0]);
    let rig = joined(&[HULL, TURRET, sleeve, tube, machine_gun])
        .load()
        .tank_rig(None);
    assert_bounds(&rig.barrel, [-0.2, 1.2, -3.0], [0.2, 1.6, -0.4]);
    assert_bounds(&rig.turret, [-1.3, 0.0, -1.7], [1.3, 1.9, 1.7]);
    // Two boxes, of six faces each.
    assert_eq!(rig.barrel.iter().flat_map(Surface::triangles).count(), 24);
}

#[test]
fn an_unnamed_gun_that_is_raised_is_lowered_about_its_breech() {
    // A tube of three sides and 26 long that climbs at 30 degrees.
    let raise = Affine3A::from_translation(Vec3::new(0.0, 14.0, -4.0))
        * Affine3A::from_rotation_x(30_f32.to_radians());
    let mut obj = obj_box("Cube", "", HULL.0, HULL.1) + &obj_box("Cube", "", TURRET.0, TURRET.1);
    for z in [0.0, -26.0] {
        for (x, y) in [(-1.0, -1.0), (1.0, -1.0), (0.0, 1.0)] {
            let corner = raise.transform_point3(Vec3::new(x, y, z));
            obj += &format!("v {} {} {}\n", corner.x, corner.y, corner.z);
        }
    }
    obj += "f -6 -3 -2 -5\nf -5 -2 -1 -4\nf -4 -1 -3 -6";
    let rig = Scratch::new()
        .with("models/tank.obj", obj)
        .load()
        .tank_rig(None);
    let (min, max) = bounds_of(&rig.barrel);
    assert!(min.abs_diff_eq(Vec3::new(-0.1, 1.3, -3.0), 0.01), "{min}");
    assert!(max.abs_diff_eq(Vec3::new(0.1, 1.5, -0.4), 0.01), "{max}");
}

#[test]
fn a_barrel_is_added_if_nothing_is_shaped_like_one_or_the_maker_says_so() {
    let tow_bar = ([-1.0, 1.0, -25.0], [1.0, 3.0, -17.0]);
    let aerial = ([5.0, 18.0, 5.0], [5.2, 26.0, 5.2]);
    let refused = download(["a", "b", "c"]).with("models/tank.toml", "barrel = []");
    for (scratch, boxes) in [(joined(&[HULL, TURRET, tow_bar, aerial]), 4), (refused, 3)] {
        let rig = scratch.load().tank_rig(None);
        assert_eq!(
            rig.turret.iter().flat_map(Surface::triangles).count(),
            boxes * 12
        );
        assert!((bounds_of(&rig.barrel).0.z + 2.4).abs() < 1e-3);
    }
}

#[test]
fn a_team_paint_may_be_given_with_its_extension() {
    let scratch = download(["a", "b", "c"]).with("models/tank.toml", "team = ['Dark.png']");
    assert_messages(&scratch.check().errors, &[]);
    assert!(scratch.load().tank_rig(None).barrel[0].takes_team_color());
}

#[test]
fn the_overrides_of_a_broken_model_leave_the_one_below_alone() {
    let scratch = (Scratch::new().with("models/tank.obj", "")).with("models/tank.toml", "up = 'z'");
    let [shown, base] = [scratch.load(), Assets::base()].map(|mut assets| assets.tank_rig(None));
    assert_eq!(bounds_of(&shown.hull), bounds_of(&base.hull));
}

#[test]
fn a_small_file_overrides_the_guesses() {
    let scratch = download(["a", "b", "c"]).with(
        "models/tank.toml",
        "turret = ['B']\nbarrel = ['c']\nteam = ['dark']",
    );
    let rig = scratch.load().tank_rig(None);
    assert_rigged(&rig);
    assert!(rig.hull[0].takes_team_color() && !rig.turret[0].takes_team_color());

    scratch.write(
        "models/tank.toml",
        "turret = ['b']\nbarrel = ['c']\nforward = '-x'\nscale = 0.5",
    );
    assert_bounds(
        &scratch.load().tank_rig(None).barrel,
        [-0.05, 0.65, 0.35],
        [0.05, 0.75, 1.65],
    );

    scratch.write("models/tank.toml", "\nturret = ['tower']");
    assert_messages(
        &scratch.check().errors,
        &[&["models/tank.toml:2:", "`tower`", "a, b, c"]],
    );
}

#[test]
fn a_model_made_to_the_games_measure_is_left_alone() {
    let mut assets = Assets::base();
    let (key, rig) = (assets.model("tank"), assets.tank_rig(None));
    let rigged = rig.hull.iter().chain(&rig.turret).chain(&rig.barrel);
    assert_eq!(bounds_of(rigged), bounds_of(&assets[key].surfaces()));
    assert_eq!(
        (rig.turret_pivot, rig.barrel_pivot),
        (Vec3::ZERO, Vec3::Y * 1.6)
    );
}

#[test]
fn a_gun_that_reaches_through_its_turret_hinges_in_the_middle_of_it() {
    let parts = [
        obj_box("hull", "", [-13.0, 0.0, -17.0], [13.0, 10.0, 17.0]),
        obj_box("turret", "", [-5.0, 10.0, -5.0], [5.0, 14.0, 5.0]),
        obj_box("gun", "", [-1.0, 14.0, -12.0], [1.0, 16.0, 30.0]),
    ];
    let rig = Scratch::new()
        .with("models/tank.obj", parts.concat())
        .load()
        .tank_rig(None);
    assert!(rig.barrel_pivot.abs_diff_eq(Vec3::Y * 1.5, 1e-3));
}

#[test]
fn a_tank_saved_with_z_up_stands_on_its_tracks() {
    for names in [["hull", "turret", "gun"], ["a", "b", "c"]] {
        let scratch = download(names);
        let upright = std::fs::read_to_string(scratch.pack().join("models/Tank.obj")).unwrap();
        let points = || upright.lines().filter_map(|line| line.strip_prefix("v "));
        let numbers =
            |point: &str| Vec::from_iter(point.split(' ').map(|word| word.parse::<f32>().unwrap()));
        let floor = points()
            .map(|point| numbers(point)[1])
            .fold(f32::MAX, f32::min);
        let tipped = upright
            .lines()
            .map(|line| match line.strip_prefix("v ").map(numbers) {
                Some(at) => format!("v {} {} {}\n", at[0], -at[2], at[1] - floor),
                None => format!("{line}\n"),
            });
        scratch.write("models/Tank.obj", String::from_iter(tipped));
        let [got, wanted] =
            [scratch, download(names)].map(|pack| bounds_of(&pack.load().tank_rig(None).barrel).1);
        assert!(got.abs_diff_eq(wanted, 1e-3), "{got} {wanted}");
    }
}

#[test]
fn the_models_in_the_tanks_folder_can_be_chosen() {
    let cube = obj_box("cube", "", [0.0; 3], [1.0; 3]);
    let scratch = (Scratch::new().with("models/tanks/cube.obj", &cube))
        .with("models/tanks/cube.toml", "title = 'The Cube'")
        .with("models/tank_trap.obj", &cube);
    let mut assets = scratch.load();
    let (mut added, bundled) = (assets.tank_names(), Assets::base().tank_names());
    added.retain(|name| !bundled.contains(name));
    assert_eq!(added, ["cube"]);
    assert_eq!(assets.tank_title("cube").unwrap(), "The Cube");
    let has_hull =
        [Some("Cube"), Some("gone"), None].map(|choice| !assets.tank_rig(choice).hull.is_empty());
    assert_eq!(has_hull, [false, true, true]);
}
