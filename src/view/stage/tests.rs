//! What the stage puts in a scene, and on the screen, in a small room made for the purpose.

use std::fmt::Write;

use glam::{Affine3A, Vec2};

use super::*;
use crate::render::{Billboard, Blend};
use crate::sim::{Action, Aim, Command, Controller, ProjectileKey, Setup, Struck, TICK_SECONDS};

/// One lamp 8 m above the middle, a box to the west, and a sconce on the south wall.
const ROOM: &str = r#"
size = [30, 12, 30]
ambient = [0.2, 0.2, 0.2]
surfaces = { floor = "floor", ceiling = "sky", walls = "wall" }
lights = [{ position = [0, 8, 0], color = [1, 1, 1], intensity = 1, radius = 30, corona = 0 }]
boxes = [
    { texture = "tread", position = [-8, 1, 0], size = [2, 2, 2] },
    { texture = "lamp_warm", position = [0, 5, 14.5], size = [1, 1, 1] },
]
blocks = { count = 0, mix = [{ texture = "block_stone", size = [2, 2, 2] }] }
"#;

/// A puzzle is the way to put blocks and tanks in known places.
const LAYOUT: &str = r#"
title = ""
lesson = ""
par = 1
weapons = { shell = 9 }
tank = [-10, 11]
targets = [[11, -11]]
solution = [{ pitch = 45, yaw = 0, power = 50 }]
"#;

const STACK: &str = r#"blocks = [{ material = "MATERIAL", at = [5, 0], high = 2 }]"#;

const MATERIALS: &str = "floor 5  block_stone 3  tread 4  wall 1  sky 0";

const FROM_ABOVE: Camera = Camera {
    position: Vec3::new(4.0, 40.0, 0.0),
    yaw: 0.0,
    pitch: -std::f32::consts::FRAC_PI_2,
    fov_y: 0.8,
};

struct TestStage {
    assets: Assets,
    world: World,
    stage: Stage,
    _pack: tempfile::TempDir,
}

impl TestStage {
    fn new() -> Self {
        Self::with(
            &[("rooms/test.toml", ROOM), ("materials.txt", MATERIALS)],
            STACK,
        )
    }

    fn with(files: &[(&str, &str)], blocks: &str) -> Self {
        let pack = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = pack.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        let mut assets = Assets::load(&[pack.path()]).unwrap();
        let (level, rules) = (assets.room("test").unwrap().level, assets.rules().unwrap());
        let layout = LAYOUT.to_owned()
            + &blocks.replace(
                "MATERIAL",
                rules.material_name(level.blocks.mix[0].material),
            );
        let setup = Setup::for_puzzle("test", toml::from_str(&layout).unwrap(), Controller::Human);
        let world = World::new(level, rules, &setup).unwrap();
        Self {
            stage: Stage::new(&mut assets, &world),
            assets,
            world,
            _pack: pack,
        }
    }

    /// Bounces a shell off the first thing between two points.
    fn strike(&mut self, from: Vec3, to: Vec3) -> Struck {
        let hit = self.world.cast_ray(from, to).unwrap();
        let bounce = Event::Bounced {
            projectile: ProjectileKey::default(),
            hit,
            speed_in: 20.0,
            speed_out: 15.0,
        };
        self.stage.observe(&self.world, &[bounce]);
        hit.struck
    }

    fn pass(&mut self, ticks: u32, first: &[Action]) {
        let mut commands: Vec<_> = first
            .iter()
            .map(|&action| Command { tank: 0, action })
            .collect();
        for _ in 0..ticks {
            let mut events = Vec::new();
            self.world.step(&std::mem::take(&mut commands), &mut events);
            self.stage.observe(&self.world, &events);
            self.stage.advance(TICK_SECONDS);
            self.scene();
        }
    }

    /// Shoots the lower block away from close by, and waits for the dust to settle.
    fn topple(&mut self) {
        self.world.tanks[0].position = Vec3::new(5.0, 0.0, 9.0);
        let aim = Aim {
            pitch: -3.0,
            yaw: 0.0,
            power: 100.0,
        };
        self.pass(360, &[Action::Aim(aim), Action::Fire]);
        assert_eq!(self.world.blocks.len(), 1);
    }

    fn scene(&mut self) -> &Scene {
        self.scene_from(&FROM_ABOVE)
    }

    fn scene_from(&mut self, camera: &Camera) -> &Scene {
        self.stage
            .compose(&self.world, 1.0, camera, &Marks::default());
        &self.stage.scene
    }

    fn billboards_of(&mut self, texture: &str) -> Vec<Billboard> {
        let skin = self.stage.render_assets.skin(&mut self.assets, texture);
        let shows = |billboard: &&Billboard| {
            (0..64).any(|i| skin.through(i as f32 / 64.0) == billboard.texture)
        };
        self.scene()
            .billboards
            .iter()
            .filter(shows)
            .copied()
            .collect()
    }

    /// Where the middle of each decal is, leaving out blob shadows.
    fn decals(&mut self) -> Vec<Vec3> {
        let blob = self
            .stage
            .render_assets
            .blob_shadow(Affine3A::IDENTITY, 1.0)
            .mesh;
        self.scene();
        let decals = self
            .stage
            .scene
            .instances
            .iter()
            .filter(|instance| instance.blend == Blend::Decal && instance.mesh != blob);
        decals
            .map(|decal| {
                self.stage.render_assets.library.meshes[decal.mesh]
                    .bounds_after(&decal.transform)
                    .0
            })
            .collect()
    }

    /// The mean of the pixels round a point, seen from above.
    fn brightness_at(&mut self, point: Vec3) -> f32 {
        let mut frame = Frame::new(300, 300);
        (self.stage).draw_still(&self.world, &FROM_ABOVE, &mut Renderer::new(1), &mut frame);
        let middle = FROM_ABOVE
            .project(point, Vec2::splat(300.0))
            .unwrap()
            .as_uvec2();
        let green = |i: u32| {
            (frame.pixels[((middle.y + i / 7 - 3) * 300 + middle.x + i % 7 - 3) as usize] >> 8
                & 0xff) as f32
        };
        (0..49).map(green).sum::<f32>() / 49.0
    }
}

#[test]
fn a_hit_on_room_block_or_mesh_throws_the_particles_of_its_textures_material() {
    let kinds = ["bolt", "splinter", "shard"];
    for (x, expected) in [0.0, 5.0, -8.0].into_iter().zip(kinds) {
        let mut test = TestStage::new();
        let struck = test.strike(Vec3::new(x, 7.0, 0.0), Vec3::new(x, -1.0, 0.0));
        for kind in kinds {
            assert_eq!(
                test.billboards_of(kind).is_empty(),
                kind != expected,
                "{kind} from {struck:?}"
            );
        }
        assert!(!test.decals().is_empty(), "{struck:?}");
    }
}

#[test]
fn a_hit_on_the_sky_shows_nothing() {
    let mut test = TestStage::new();
    test.strike(Vec3::Y, Vec3::Y * 20.0);
    assert!(test.decals().is_empty());
    assert!(test.scene().billboards.is_empty() && test.scene().lights.is_empty());
}

#[test]
fn electric_sparks_at_once_and_gives_black_smoke_a_second_later() {
    let mut test = TestStage::new();
    test.strike(Vec3::Y, Vec3::NEG_Y);
    assert!(!test.billboards_of("spark").is_empty());
    test.pass(59, &[]);
    assert!(test.billboards_of("smoke").is_empty());
    test.pass(2, &[]);
    let smoke = test.billboards_of("smoke");
    assert!(
        !smoke.is_empty()
            && smoke
                .iter()
                .all(|puff| puff.color.truncate().max_element() < 0.1)
    );
}

#[test]
fn an_explosions_fire_keeps_its_size_flies_outward_and_lights_the_room() {
    let (mut test, place) = (TestStage::new(), Vec3::new(0.0, 5.0, -6.0));
    let beside = Vec3::new(-6.5, 0.0, -8.0);
    let dark = test.brightness_at(beside);
    test.stage.play(&test.world, "explosion", place, Vec3::Y);
    assert!(test.brightness_at(beside) > dark * 1.1);
    let mut measure = |ticks| {
        test.pass(ticks, &[]);
        let fire = test.billboards_of("fireball");
        let spread: f32 = fire
            .iter()
            .map(|flame| flame.position.with_y(place.y).distance(place))
            .sum();
        (
            spread,
            fire.iter().map(|flame| flame.size).collect::<Vec<_>>(),
        )
    };
    let (early, late) = (measure(2), measure(12));
    assert!(late.0 > 2.0 * early.0);
    assert_eq!(early.1.len(), late.1.len());
    assert!(
        early
            .1
            .iter()
            .zip(&late.1)
            .all(|(early, late)| (early / late - 1.0).abs() < 0.02)
    );
}

#[test]
fn a_tank_smokes_more_as_its_life_falls_and_the_smoke_grows_as_it_rises() {
    let smoke = [100.0, 70.0, 10.0].map(|life| {
        let mut test = TestStage::new();
        (test.world.tanks[0].life, test.world.active_tank) = (life, 1);
        test.pass(100, &[]);
        test.billboards_of("smoke")
    });
    assert!(smoke[0].is_empty() && smoke[1].len() > 1 && smoke[2].len() > 2 * smoke[1].len());
    let (oldest, newest) = (smoke[2][0], smoke[2][smoke[2].len() - 1]);
    assert!(oldest.size > newest.size && oldest.position.y > newest.position.y + 1.0);
}

#[test]
fn the_barrel_is_drawn_where_the_rules_have_the_muzzle() {
    let mut test = TestStage::new();
    let aim = Aim {
        pitch: 30.0,
        yaw: 90.0,
        power: 50.0,
    };
    test.pass(1, &[Action::Aim(aim)]);
    // 2.4 m from a pivot 1.6 m up, towards the west.
    let muzzle = test.world.tanks[0].position + Vec3::new(-2.4 * 0.866, 1.6 + 1.2, 0.0);
    let placed = test.stage.scene.instances.iter().flat_map(|instance| {
        let vertices = test.stage.render_assets.library.meshes[instance.mesh].vertices();
        vertices
            .iter()
            .map(|vertex| instance.transform.transform_point3(vertex.position))
    });
    assert!(
        placed
            .map(|point| point.distance(muzzle))
            .fold(f32::MAX, f32::min)
            < 0.3
    );
}

#[test]
fn a_stacks_shadow_shortens_when_it_falls() {
    // From 8 m up, tops at 4 m and 2 m that end about 6 m out shade the floor to 12 m and 8 m.
    let (mut test, far, mirror) = (TestStage::new(), Vec3::X * 10.5, Vec3::NEG_Z * 10.5);
    assert!(test.brightness_at(far) < 0.6 * test.brightness_at(mirror));
    test.topple();
    assert!(test.brightness_at(far) > 0.8 * test.brightness_at(mirror));
}

#[test]
fn a_decal_falls_with_its_block() {
    let mut test = TestStage::new();
    test.strike(Vec3::new(5.0, 7.0, 0.0), Vec3::new(5.0, 0.0, 0.0));
    let has_decal_at = |test: &mut TestStage, y: f32| {
        test.decals()
            .iter()
            .any(|at| at.distance(Vec3::new(5.0, y, 0.0)) < 0.1)
    };
    assert!(has_decal_at(&mut test, 4.0));
    test.topple();
    assert!(has_decal_at(&mut test, 2.0) && !has_decal_at(&mut test, 4.0));
}

#[test]
fn decals_and_their_meshes_are_bounded_in_number() {
    let mut test = TestStage::new();
    let meshes = test.stage.render_assets.library.meshes.len();
    for index in 0..200 {
        let place = Vec3::new((index % 25 - 12) as f32, 1.0, -4.0 - (index / 25) as f32);
        test.strike(place, place.with_y(-1.0));
    }
    assert_eq!(test.decals().len(), decals::MAX_DECALS);
    assert_eq!(
        test.stage.render_assets.library.meshes.len(),
        meshes + decals::MAX_DECALS
    );
}

#[test]
fn a_walls_fixtures_go_when_the_camera_is_behind_it() {
    let mut test = TestStage::new();
    let lamp = test
        .stage
        .render_assets
        .skin(&mut test.assets, "lamp_warm")
        .at(0.0);
    for (z, shows) in [(10.0, true), (20.0, false), (-20.0, true)] {
        let camera = Camera::looking_at(Vec3::new(0.0, 6.0, z), Vec3::ZERO, 1.0);
        assert_eq!(
            test.scene_from(&camera)
                .instances
                .iter()
                .any(|instance| instance.texture == lamp),
            shows
        );
    }
}

#[test]
fn only_a_tank_behind_cover_is_outlined() {
    let mut test = TestStage::new();
    test.world.tanks[0].position = Vec3::new(9.0, 0.0, 0.0);
    for (eye, is_outlined) in [
        (Vec3::new(0.0, 1.5, 0.0), true),
        (Vec3::new(9.0, 9.0, 5.0), false),
    ] {
        let camera = Camera::looking_at(eye, Vec3::X * 9.0, 1.0);
        assert_eq!(
            test.scene_from(&camera)
                .instances
                .iter()
                .any(|instance| instance.outline.is_some()),
            is_outlined
        );
    }
}

#[test]
fn a_terrain_of_100_000_triangles_is_lit_stood_on_and_scorched() {
    const CELLS: usize = 224;
    let height = |x: f32, z: f32| 1.0 + 0.5 * (x / 3.0).sin() * (z / 3.0).sin();
    let mut model = String::new();
    for index in 0..(CELLS + 1) * (CELLS + 1) {
        let [x, z] = [index % (CELLS + 1), index / (CELLS + 1)]
            .map(|step| step as f32 * 30.0 / CELLS as f32 - 15.0);
        writeln!(model, "v {x} {} {z}", height(x, z)).unwrap();
    }
    for corner in (0..CELLS * CELLS).map(|cell| cell + cell / CELLS + 1) {
        writeln!(
            model,
            "f {corner} {} {} {}",
            corner + CELLS + 1,
            corner + CELLS + 2,
            corner + 1
        )
        .unwrap();
    }
    let room = format!("meshes = [{{ model = \"land\", material = \"dirt\" }}]\n{ROOM}");
    let mut test = TestStage::with(
        &[("rooms/test.toml", &room), ("models/land.obj", &model)],
        "",
    );
    let tank = test.world.tanks[0].position;
    assert!((tank.y - height(tank.x, tank.z)).abs() < 0.5);
    assert!(test.brightness_at(Vec3::Y) > 1.5 * test.brightness_at(Vec3::new(-11.0, 1.0, -14.0)));
    test.pass(600, &[Action::Fire]);
    assert_eq!(test.world.turn, 2);
    assert!(!test.decals().is_empty());
}

#[test]
fn a_broken_block_leaves_debris_on_the_floor_until_time_is_wound_back() {
    let mut test = TestStage::new();
    let start = test.world.clone();
    let stone = test
        .stage
        .render_assets
        .skin(&mut test.assets, "block_stone")
        .at(0.0);
    let pieces = |test: &mut TestStage| -> Vec<f32> {
        let cube = test.stage.render_assets.cube;
        let instances = test.scene().instances.iter();
        let pieces = instances.filter(|piece| piece.texture == stone && piece.mesh != cube);
        pieces.map(|piece| piece.transform.translation.y).collect()
    };
    test.topple();
    let heights = pieces(&mut test);
    // Each lies on the floor, or on the 2 m block that is left.
    assert!(
        !heights.is_empty() && heights.iter().all(|y| *y > 0.0 && y % 2.0 < 0.4),
        "{heights:?}"
    );
    test.world = start;
    test.stage.jump_to(&test.world);
    assert!(pieces(&mut test).is_empty());
}

#[test]
fn without_flashes_a_blasts_glare_is_dimmed_too() {
    let [full, dimmed] = [true, false].map(|flashes| {
        let mut test = TestStage::new();
        test.stage.flashes = flashes;
        test.stage.play(&test.world, "explosion", Vec3::Y, Vec3::Y);
        test.billboards_of("flash")[0].color.w
    });
    assert!(dimmed < full / 4.0);
}

#[test]
fn the_mirror_lies_where_most_is_reflected() {
    let pond =
        r#"boxes = [{ texture = "wood", position = [2, 1, 0], size = [6, 2, 4], top = "water" },"#;
    for (floor, height, bounds) in [
        ("ice", 0.0, [-15.0, -15.0, 15.0, 15.0]),
        ("sand", 2.0, [-1.0, -2.0, 5.0, 2.0]),
    ] {
        let room = ROOM
            .replace("boxes = [", pond)
            .replace("\"floor\"", &format!("{floor:?}"));
        let mirror = TestStage::with(&[("rooms/test.toml", &room)], "")
            .scene()
            .mirror
            .unwrap();
        assert_eq!(mirror.height, height);
        assert_eq!(
            mirror.bounds.map(|corner| corner.to_array()).as_flattened(),
            bounds
        );
    }
}

#[test]
fn a_sun_at_45_degrees_throws_a_shadow_as_long_as_a_box_is_high() {
    let sun = "sun = { direction = [1, -1, 0], color = [1, 1, 1], intensity = 1 }";
    let room = ROOM.replace("intensity = 1,", "intensity = 0,") + sun;
    let lamps = TestStage::with(&[("rooms/test.toml", &room)], "")
        .stage
        .lamps;
    let light_at = |x: f32| {
        let near: Vec<_> = lamps.reaching(Sphere::new(Vec3::X * x, 0.0)).collect();
        lamps.on_surface(&near, Vec3::X * x, Vec3::Y).x
    };
    // The box is 2 m high and ends at x = -7.
    assert!(light_at(-5.5) < 0.4 && light_at(-4.5) > 1.0 && light_at(-9.5) > 1.0);
}
