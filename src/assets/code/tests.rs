//! Codes, as people pass them on.

use tempfile::TempDir;

use super::*;
use crate::assets::Assets;
use crate::render::Frame;
use crate::sim::{Controller, Setup, SimRng, World};

const PUZZLE: &str = "title = 'Ünï \"code\"'\nlesson = '''two\nlines'''\npar = 1\nrevision = 2\n\
                      tank = [0, 10]\ntargets = [[0, -6]]\n";
const STRAIGHT: &str = "weapons = { shell = 3 }\nsolution = [{ pitch = 2, yaw = 0, power = 90 }]\n";

fn start(assets: &mut Assets, name: &str) -> World {
    let (puzzle, level) = assets.puzzle(name).unwrap();
    let setup = Setup::for_puzzle(name, puzzle, Controller::Human);
    World::new(level, assets.rules().unwrap(), &setup).unwrap()
}

fn bundled(name: &str) -> Code {
    let mut assets = Assets::base();
    let world = start(&mut assets, name);
    assets.code_of(&world).unwrap()
}

fn with_pack(files: &[(&str, &[u8])]) -> (Assets, TempDir) {
    let folder = TempDir::new().unwrap();
    for (path, bytes) in files {
        crate::files::write_atomically(&folder.path().join(path), bytes).unwrap();
    }
    (Assets::load(&[folder.path()]).unwrap(), folder)
}

/// Shares the puzzle `own` of a pack, and opens it with none. Also gives the code's text.
fn passed_on(files: &[(&str, &[u8])]) -> (World, World, String) {
    let (mut maker, _folder) = with_pack(files);
    let made = start(&mut maker, "own");
    let code = Code::in_text(&maker.code_of(&made).unwrap().to_string()).unwrap();
    let opened = Assets::base().world_of(&code, Controller::Human).unwrap();
    assert_eq!(
        made.setup.puzzle.as_ref().unwrap().1,
        code.puzzle().unwrap()
    );
    assert_eq!(path_in_flight(&made), path_in_flight(&opened));
    (made, opened, deflate::unpack(&code.packed).unwrap())
}

/// Of a wild shot that meets many surfaces.
fn path_in_flight(world: &World) -> Vec<glam::Vec3> {
    let aim = crate::sim::Aim {
        pitch: 20.0,
        yaw: 37.0,
        power: 100.0,
    };
    world
        .trace_shot(0, world.tanks[0].weapon, aim)
        .paths
        .remove(0)
        .points
}

fn refusal<T>(result: Result<T>) -> String {
    format!("{:#}", result.err().expect("it was accepted"))
}

fn refusal_of(text: &str) -> String {
    refusal(Assets::base().world_of(&Code::holding(text).unwrap(), Controller::Human))
}

#[test]
fn bundled_puzzles_come_back_whole_from_short_codes() {
    let mut assets = Assets::base();
    let mut lengths = Vec::new();
    for name in assets.puzzle_names() {
        let world = start(&mut assets, &name);
        let text = assets.code_of(&world).unwrap().to_string();
        let code = Code::in_text(&text).unwrap();
        assert_eq!(
            code.puzzle().unwrap(),
            world.setup.puzzle.as_ref().unwrap().1
        );
        lengths.push(text.len());
    }
    lengths.sort();
    assert!(
        lengths[lengths.len() / 2] <= 300 && lengths[lengths.len() - 1] <= 2000,
        "{lengths:?}"
    );
}

#[test]
fn a_code_survives_what_chats_and_mail_do_to_it() {
    let code = bundled("04_bank_shot");
    let text = code.to_string();
    let broken = |joint: &str| {
        let pieces = text
            .as_bytes()
            .chunks(7)
            .map(|piece| str::from_utf8(piece).unwrap());
        Vec::from_iter(pieces).join(joint)
    };
    for message in [
        format!("\"{text}\""),
        format!("“{text}”."),
        format!("```text\n{text}\n```"),
        format!("**||`{text}`||** _wow_"),
        format!("[12:04] ada: bank 2 walls, Bank 1 door! {text} beat that"),
        broken(" "),
        broken("\r\n> "),
        broken("\u{200b}\u{ad}"),
        broken("=\n"),
        broken("\n&gt; "),
        broken("<br>&amp;gt;&nbsp;&#62;"),
        format!("<p>&quot;{text}&quot;</p>"),
        format!("<{text}>"),
    ] {
        assert_eq!(Code::given(&message).unwrap(), code, "{message}");
    }
}

#[test]
fn every_cut_is_refused_as_a_cut_and_every_changed_letter_is_refused() {
    let text = bundled("04_bank_shot").to_string();
    for length in 1..text.len() {
        let message = refusal(Code::in_text(&format!("`{}…`", &text[..length])));
        assert!(message.contains("cut short"), "{length}: {message}");
        assert!(refusal(Code::in_text(&text[length..])).contains("cut off"));
    }
    for place in 0..text.len() {
        let other = if &text[place..=place] == "7" {
            "8"
        } else {
            "7"
        };
        refusal(Code::in_text(
            &[&text[..place], other, &text[place + 1..]].concat(),
        ));
    }
    assert!(refusal(Code::in_text(&text.replacen('1', "2", 1))).contains("newer Bankshot"));
    for changed in [text.to_lowercase(), text.to_uppercase()] {
        assert!(refusal(Code::in_text(&changed)).contains("one case"));
    }
}

#[test]
fn bytes_of_any_length_are_written_and_read_back() {
    let mut rng = SimRng::new(1);
    for length in 1..60 {
        let noise = Vec::from_iter((0..length).map(|_| rng.bits() as u8));
        for bytes in [noise, vec![0; length], vec![255; length]] {
            assert_eq!(base62::read(&base62::write(&bytes)).unwrap(), bytes);
            refusal(Code { packed: bytes }.puzzle());
        }
    }
}

#[test]
fn what_a_code_holds_is_checked() {
    let with = |more: &str| refusal_of(&format!("[puzzle]\n{PUZZLE}{STRAIGHT}{more}"));
    for (more, wanted) in [
        (
            "gravity_wells = 1",
            "newer Bankshot: this one does not know `gravity_wells`",
        ),
        ("[script]\nrun = 'x'", "does not know `script`"),
        ("room = '../../etc/passwd'", "there is no room"),
        ("size = [1, 1, 1]", "size must be at least"),
        (
            "blocks = [{ material = 'wood', at = [5, 0], high = 255, copies = 255 }]",
            "65025 blocks",
        ),
        ("[rules]\nflight = { gravity = 0 }", "flight.gravity"),
        (
            "[materials]\nstone = { index = 1, bounce = 9, grip = 1 }",
            "bounce",
        ),
        (
            "[level]\nsize = [20, 9, 30]\nsurfaces = [1, 1, 1, 1, 1, 1]",
            "does not hold a puzzle",
        ),
    ] {
        let message = with(more);
        assert!(message.contains(wanted), "{more}: {message}");
    }
}

#[test]
fn a_bomb_is_refused_at_the_limit() {
    use std::io::Write;
    let mut packer = flate2::write::DeflateEncoder::new(Vec::new(), flate2::Compression::fast());
    packer
        .write_all(&vec![b' '; 4 * deflate::MAX_TEXT_BYTES])
        .unwrap();
    let packed = packer.finish().unwrap();
    assert!(refusal(Code { packed }.puzzle()).contains("too big"));
}

#[test]
fn the_makers_rules_weapon_and_material_travel() {
    let puzzle = format!(
        "{PUZZLE}weapons = {{ pea = 2 }}\nsurfaces = {{ walls = 'jelly' }}\n\
         solution = [{{ weapon = 'pea', pitch = 0, yaw = 0, power = 90 }}]"
    );
    let weapon = "[pea]\ntitle = 'Pea'\ndescription = ''\nbehaviour = 'banker'\ngain_per_surface = 1\n\
                  price = 5\nbundle = 1\ndamage = 99\nsplash = 0\nsplash_radius = 0\n";
    let materials = "[jelly]\nindex = 40\nbounce = 0.97\n[unused]\nindex = 41\nbounce = 0.1\n";
    let (made, opened, text) = passed_on(&[
        ("puzzles/own.toml", puzzle.as_bytes()),
        ("rules.toml", b"flight.gravity = 1.5"),
        ("weapons.toml", weapon.as_bytes()),
        ("materials.toml", materials.as_bytes()),
    ]);
    assert!(made.solution_wins() && opened.solution_wins());
    assert!(
        !text.contains("unused") && !text.contains("base_speed"),
        "{text}"
    );
}

#[test]
fn the_receivers_packs_change_nothing_of_the_physics() {
    let (mut receiver, _folder) = with_pack(&[
        ("rules.toml", b"flight.gravity = 40"),
        ("rooms/hall.toml", b"size = [10, 4, 10]"),
    ]);
    for name in ["03_over_the_top", "04_bank_shot"] {
        assert!(
            receiver
                .world_of(&bundled(name), Controller::Human)
                .unwrap()
                .solution_wins()
        );
    }
}

#[test]
fn the_makers_room_travels_with_its_lights_and_the_base_textures() {
    let puzzle = format!("{PUZZLE}{STRAIGHT}room = 'hall'");
    let room = "size = [20, 9, 30]\nsurfaces.walls = 'foam'\nlights = [{ position = [1, 2, 3] }]\n\
                boxes = [{ position = [-6, 2, 0], size = [2, 4, 9], rotation = [0, 20, 0], texture = 'foam' }]";
    let folder = TempDir::new().unwrap();
    Frame::new(4, 4)
        .save_png(&folder.path().join("foam.png"))
        .unwrap();
    let (_, opened, text) = passed_on(&[
        ("puzzles/own.toml", puzzle.as_bytes()),
        ("rooms/hall.toml", room.as_bytes()),
        ("materials.txt", b"foam 12\n"),
        (
            "textures/foam.png",
            &fs::read(folder.path().join("foam.png")).unwrap(),
        ),
    ]);
    assert!(opened.solution_wins());
    assert!(text.contains("[room]") && !text.contains("foam"), "{text}");
    let mut receiver = Assets::base();
    let world = receiver
        .world_of(&Code::holding(&text).unwrap(), Controller::Human)
        .unwrap();
    assert_eq!(receiver.scenery(&world.level).lights.len(), 1);
}

#[test]
fn a_room_of_the_makers_models_travels_as_triangles() {
    let puzzle = format!("{PUZZLE}{STRAIGHT}room = 'den'");
    let (_, opened, text) = passed_on(&[
        ("puzzles/own.toml", puzzle.as_bytes()),
        (
            "rooms/den.toml",
            b"size = [20, 9, 30]\nmeshes = [{ model = 'fin' }]",
        ),
        (
            "models/fin.obj",
            b"v -9 0 2\nv -3 0 0\nv -6 8.3 1\nf 1 2 3\n",
        ),
    ]);
    assert!(text.contains("[level]") && opened.solution_wins(), "{text}");
}

#[test]
fn a_picture_keeps_its_code_in_any_lossless_form_and_says_when_it_has_lost_it() {
    let (code, folder) = (bundled("26_full_house"), TempDir::new().unwrap());
    let (mut frame, path) = (Frame::new(64, 48), folder.path().join("a b.png"));
    frame.pixels.fill(0x81_80_ff);
    code.hide_in(&mut frame).unwrap();
    assert!(
        frame
            .pixels
            .iter()
            .all(|pixel| pixel | 0x01_01_01 == 0x81_81_ff)
    );
    frame.save_png(&path).unwrap();
    let shown = path.display().to_string();
    for given in [
        format!("\"{shown}\""),
        format!("file://{}\r\n", shown.replace(' ', "%20")),
    ] {
        assert_eq!(Code::given(&given).unwrap(), code);
    }
    let picture = image::open(&path).unwrap();
    let [bmp, jpeg] = ["copy.bmp", "copy.jpg"].map(|name| folder.path().join(name));
    picture.to_rgba8().save(&bmp).unwrap();
    picture.save(&jpeg).unwrap();
    assert_eq!(Code::in_file(&bmp).unwrap(), code);
    assert!(refusal(Code::in_file(&jpeg)).contains("copy.jpg: this picture carries no code"));
    assert!(refusal(Code::given("missing.png")).contains("missing.png: cannot open it"));
}

#[test]
fn the_pinned_picture_carries_its_pinned_code() {
    let [picture, text] = ["png", "txt"].map(|extension| {
        let path = format!("codes-1/top-of-a-picture.{extension}");
        Code::in_file(&crate::fixtures::sample_path(&path)).unwrap()
    });
    assert_eq!(picture, text);
}

#[test]
fn the_pinned_codes_still_play_and_win() {
    let folder = crate::fixtures::sample_path("codes-1");
    let paths = Vec::from_iter(
        fs::read_dir(folder)
            .unwrap()
            .map(|entry| entry.unwrap().path()),
    );
    assert!(paths.len() >= 6);
    for path in paths {
        let code = Code::in_file(&path).unwrap();
        let world = Assets::base().world_of(&code, Controller::Human).unwrap();
        assert!(world.solution_wins(), "{path:?}");
    }
}
