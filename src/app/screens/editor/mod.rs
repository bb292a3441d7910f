//! The editor's screen: a view of the work, with a toolbar over it, a palette under it and an
//! inspector beside it. What an edit is, and what it does to the file, is in `crate::editor`.
//!
//! | File | Job |
//! |---|---|
//! | `control`, `commands` | The buttons and keys, and what each does |
//! | `piece_tools`, `tile_tools` | What the pointer does in a puzzle or a room, and on a floor |
//! | `saving`, `trying`, `test_play` | The file, and playing, proving and sharing the work |
//! | `panels`, `toolbar`, `palette_bar`, `findings`, `inspector`, `widgets`, `thumbnails` | The interface |
//! | `preview`, `worker`, `orbit`, `overlay`, `lines`, `shot_path`, `plan` | The view |
//! | `make` | The menu that leads here |
//! | `drag_timing` | A benchmark |

mod commands;
mod control;
mod drag_timing;
mod findings;
mod inspector;
mod lines;
mod make;
mod orbit;
mod overlay;
mod palette_bar;
mod panels;
mod piece_tools;
mod plan;
mod preview;
mod saving;
mod shot_path;
mod test_play;
mod thumbnails;
mod tile_tools;
mod toolbar;
mod trying;
mod widgets;
mod worker;

use std::cell::Cell;
use std::rc::Rc;

use anyhow::Result;
use control::Control;
pub use drag_timing::time_dragging;
use glam::{IVec2, Vec2, Vec3};
use inspector::Inspector;
pub use make::MakeScreen;
use orbit::{Orbit, View};
use piece_tools::{Ghost, PieceDrag};
use preview::Preview;
use test_play::Attempt;
use thumbnails::Thumbnails;
use tile_tools::TileDrag;

use crate::app::{Context, Next, Screen};
use crate::assets::{DRAFT, Sign};
use crate::editor::Stamp;
use crate::editor::fields::Choices;
use crate::editor::palette::{self, Item};
use crate::editor::tiles::{Region, TileMap};
use crate::editor::works::{self, Work};
use crate::editor::{Bounds, Edit, Piece, Subject, Value, pieces_of, proof, raised};
use crate::platform::input::{Button, Key};
use crate::render::Frame;
use crate::sim::dungeon::Grid;
use crate::sim::{Aim, Level, WeaponIndex, World};
use crate::ui::{Canvas, Gesture, Hotspots};
use crate::view::soundtrack::InterfaceSound;

/// A press that moves no further than this many pixels is a click.
const CLICK_SLOP: f32 = 4.0;

pub struct Editor {
    work: Work,
    /// These are read from the document again whenever it changes.
    pieces: Vec<Piece>,
    map: TileMap,
    read_version: Option<u64>,
    /// These follow the packs too.
    legend: Vec<Sign>,
    items: Vec<Item>,
    choices: Choices,
    assets_version: u32,

    tool: Tool,
    /// Quarter turns of what is being placed.
    turns: u32,
    grid: f32,
    ghost: Option<Ghost>,
    /// The paths of pieces, or a floor's tiles.
    selection: Vec<String>,
    region: Option<Region>,
    press: Option<Press>,
    /// How far the pointer has gone with the right button down.
    steered_pixels: Option<f32>,

    orbit: Orbit,
    preview: Preview,
    thumbnails: Thumbnails,
    inspector: Inspector,
    tab: usize,
    first_item: usize,
    hotspots: Hotspots<Control>,

    /// It is a copy of a puzzle that the player has not won yet.
    hides_answer: bool,

    /// What screens that lie over this one leave for it.
    answer: Rc<Cell<Option<Control>>>,
    attempt: Rc<Cell<Option<Attempt>>>,
    mapped_shot: Rc<Cell<Option<(WeaponIndex, Aim)>>>,
    unsynced_seconds: f32,
    /// Why the last save failed.
    save_error: Option<String>,
}

#[derive(Clone, PartialEq)]
enum Tool {
    Select,
    Place(Stamp),
    /// Tiles that have been copied.
    Paste(Vec<(IVec2, char)>),
}

/// The left button, while it is down.
struct Press {
    at: Vec2,
    is_drag: bool,
    /// Whether the document's last step is this press's own.
    has_step: bool,
    on: Pressed,
}

enum Pressed {
    /// With the seconds until it repeats.
    Control(Control, f32),
    Pieces(PieceDrag),
    Tiles(TileDrag),
}

impl Editor {
    pub fn new(context: &mut Context, work: Work) -> Self {
        let (subject, file) = (work.subject, work.document.value());
        let mut preview = Preview::new(subject, context.packs());
        preview.follow_shots(proof::stored(file));
        let mut editor = Self {
            pieces: Vec::new(),
            map: TileMap::of(file),
            read_version: None,
            legend: Vec::new(),
            items: Vec::new(),
            choices: Choices::default(),
            assets_version: context.assets_version,
            tool: Tool::Select,
            turns: 0,
            grid: 1.0,
            ghost: None,
            selection: Vec::new(),
            region: None,
            press: None,
            steered_pixels: None,
            orbit: Orbit::new(match subject {
                Subject::Floor => View::Top,
                _ => View::Free,
            }),
            preview,
            thumbnails: Thumbnails::default(),
            inspector: Inspector::default(),
            tab: 0,
            first_item: 0,
            hotspots: Hotspots::default(),
            hides_answer: false,
            answer: Rc::default(),
            attempt: Rc::default(),
            mapped_shot: Rc::default(),
            unsynced_seconds: 0.0,
            save_error: None,
            work,
        };
        editor.read_packs(context);
        editor.preview.wait_for_draft(&editor.work.document);
        editor.read_document(context);
        editor
    }

    /// Closes every screen for the editor, or stays and says why the work cannot be opened.
    pub fn start(context: &mut Context, work: Result<Work>) -> Next {
        let editor = work.map(|work| Self::new(context, work));
        Next::start(context, editor)
    }

    /// A button for a pause menu.
    pub fn remixer(world: &World) -> impl Fn(&mut Context) -> Next + use<> {
        let world = world.clone();
        move |context| {
            let pack = works::own_pack(context.storage.data());
            let hides_answer = (world.setup.puzzle.as_ref()).is_some_and(|(name, _)| {
                name != DRAFT && context.progress.stars_of(name).is_none()
            });
            // The editor draws a proof's path, so the proof is an answer too.
            let work = Work::remix(&world, &mut context.assets, &pack, !hides_answer);
            let editor = work.map(|work| Self {
                hides_answer,
                ..Self::new(context, work)
            });
            Next::start(context, editor)
        }
    }

    fn file(&self) -> &Value {
        self.work.document.value()
    }

    fn is_floor(&self) -> bool {
        self.work.subject == Subject::Floor
    }

    fn shows_plan(&self) -> bool {
        self.is_floor() && self.orbit.view == View::Top
    }

    /// A floor is flat, so there is nothing to see from its sides.
    fn views(&self) -> &'static [View] {
        &View::ALL[..if self.is_floor() { 2 } else { 4 }]
    }

    fn level(&self) -> Option<&Level> {
        Some(&self.preview.last_world()?.level)
    }

    /// The space that is being furnished.
    fn room(&self) -> Bounds {
        let around = |size: Vec3| {
            (
                size * Vec3::new(-0.5, 0.0, -0.5),
                size * Vec3::new(0.5, 1.0, 0.5),
            )
        };
        if self.is_floor() {
            let size = self.map.size().as_vec2() * Grid::TILE_METRES;
            return around(Vec3::new(size.x, Grid::TILE_METRES, size.y));
        }
        let written = || around(self.file().vec3("size").unwrap_or(Vec3::splat(30.0)).abs());
        self.level().map_or_else(written, Level::bounds)
    }

    fn pieces_in(&self, file: &Value) -> Vec<Piece> {
        let pieces = pieces_of(self.work.subject, file, self.level());
        raised(pieces, self.preview.lift())
    }

    fn selected(&self) -> Vec<&Piece> {
        let is_selected = |piece: &&Piece| self.selection.contains(&piece.path);
        self.pieces.iter().filter(is_selected).collect()
    }

    fn read_packs(&mut self, context: &mut Context) {
        let rules = context.assets.rules();
        self.choices = rules.map_or_else(
            |_| Choices::default(),
            |it| Choices::new(&mut context.assets, &it),
        );
        (self.thumbnails, self.read_version) = Default::default();
    }

    fn read_document(&mut self, context: &mut Context) {
        let (subject, document) = (self.work.subject, &self.work.document);
        if self.read_version.replace(document.version()) == Some(document.version()) {
            return;
        }
        self.pieces = self.pieces_in(document.value());
        self.map = TileMap::of(document.value());
        self.selection
            .retain(|path| self.pieces.iter().any(|piece| piece.path == *path));
        self.ghost = None;
        // No drag changes what there is to choose from.
        if self.press.as_ref().is_none_or(|press| !press.is_drag) {
            if subject == Subject::Floor {
                self.legend = context.assets.floor_legend(document.text());
            }
            self.items = palette::items(subject, document.value(), &context.assets, &self.legend);
        }
    }

    /// Applies edits as one step, or says why they cannot be. Returns whether anything changed.
    fn edit(&mut self, context: &mut Context, edits: Result<Vec<Edit>>) -> bool {
        let applied = edits.and_then(|edits| self.work.document.apply(&edits));
        if applied.is_err() {
            context.soundtrack.play(InterfaceSound::Refuse);
        }
        let has_changed = context.report(applied).unwrap_or(false);
        self.read_document(context);
        has_changed
    }

    /// As `edit`, but all that one press of the button does is one step.
    fn edit_more(&mut self, context: &mut Context, press: &mut Press, edits: Result<Vec<Edit>>) {
        if self.edit(context, edits) && std::mem::replace(&mut press.has_step, true) {
            self.work.document.join_last_steps();
        }
    }

    fn press_left(&mut self, context: &mut Context, at: Vec2) -> Next {
        self.follow_press(context, context.input.released_at(), 0.0, true);
        let (on, mut next) = (self.hotspots.at(at), Next::Stay);
        let version = self.work.document.version();
        let on = match on {
            Some(control) => {
                next = self.perform(context, control);
                Some(Pressed::Control(control, commands::FIRST_REPEAT_SECONDS))
            }
            None if self.is_floor() => self.press_on_tiles(at).map(Pressed::Tiles),
            None => self.press_on_pieces(context, at).map(Pressed::Pieces),
        };
        self.press = on.map(|on| Press {
            at,
            is_drag: false,
            has_step: self.work.document.version() != version,
            on,
        });
        // A brush marks where it lands, however quickly it is gone.
        self.follow_press(context, at, 0.0, false);
        next
    }

    fn follow_press(&mut self, context: &mut Context, pointer: Vec2, seconds: f32, is_over: bool) {
        let Some(mut press) = self.press.take() else {
            return;
        };
        press.is_drag |= press.at.distance(pointer) > CLICK_SLOP;
        match press.on {
            Pressed::Control(..) => {
                self.hold_control(context, &mut press, pointer, seconds, is_over)
            }
            Pressed::Pieces(_) => self.drag_pieces(context, &mut press, pointer, is_over),
            Pressed::Tiles(_) => self.drag_tiles(context, &mut press, pointer, is_over),
        }
        self.press = Some(press).filter(|_| !is_over);
    }

    /// A dialog's button that does what one of the editor's own would.
    fn answering(&self, control: Control) -> impl Fn(&mut Context) -> Next + use<> {
        let answer = Rc::clone(&self.answer);
        move |_| {
            answer.set(Some(control));
            Next::Close
        }
    }

    fn follow_packs(&mut self, context: &mut Context) {
        if std::mem::replace(&mut self.assets_version, context.assets_version)
            != context.assets_version
        {
            // The file that was saved is most often this one, which is no news.
            if std::mem::take(&mut context.packs_were_edited) {
                context.notices.drop_state("Pack");
            } else {
                self.read_packs(context);
            }
            self.preview.follow_packs(context.packs());
        }
    }
}

fn is_shift_down(context: &Context) -> bool {
    [Key::LeftShift, Key::RightShift]
        .into_iter()
        .any(|key| context.input.is_down(key))
}

fn is_ctrl_down(context: &Context) -> bool {
    [Key::LeftCtrl, Key::RightCtrl]
        .into_iter()
        .any(|key| context.input.is_down(key))
}

impl Screen for Editor {
    fn handle(&mut self, context: &mut Context, gesture: Gesture) -> Next {
        if self.inspector.is_typing() {
            self.handle_typing(context, gesture);
            // The click that ends the typing still presses a button, but leaves the work alone.
            let is_on_control =
                matches!(gesture, Gesture::Click(_, at) if self.hotspots.at(at).is_some());
            if self.inspector.is_typing() || !is_on_control {
                return Next::Stay;
            }
        }
        match gesture {
            Gesture::Click(Button::Left, at) => return self.press_left(context, at),
            Gesture::Click(Button::Right, _) => self.steered_pixels = Some(0.0),
            Gesture::Pointer { moved, .. } if let Some(pixels) = &mut self.steered_pixels => {
                *pixels += moved.length();
                self.orbit.drag(moved, is_shift_down(context));
            }
            Gesture::Wheel(notches) => {
                let pointer = context.input.pointer();
                match self.hotspots.at(pointer) {
                    Some(over) => return self.perform(context, over.scrolled(-notches)),
                    None => self.orbit.zoom(notches, pointer),
                }
            }
            Gesture::Key { .. } if self.press.is_none() => {
                if let Some(control) = self.control_for(context, gesture) {
                    return self.perform(context, control);
                }
            }
            _ => {}
        }
        Next::Stay
    }

    fn update(&mut self, context: &mut Context, seconds: f32) -> Next {
        if let Some(attempt) = self.attempt.take() {
            return self.take_attempt(context, attempt);
        }
        if let Some(control) = self.answer.take() {
            return self.perform(context, control);
        }
        if let Some((weapon, aim)) = self.mapped_shot.take() {
            self.follow_shot(weapon, aim);
        }
        self.follow_packs(context);
        self.read_document(context);

        let pointer = context.input.pointer();
        let is_up = |button| !context.input.is_button_down(button);
        let (is_left_up, is_right_up) = (is_up(Button::Left), is_up(Button::Right));
        if self
            .steered_pixels
            .take_if(|_| is_right_up)
            .is_some_and(|it| it <= CLICK_SLOP)
        {
            self.tool = Tool::Select;
        }
        if !self.inspector.is_typing() && !is_ctrl_down(context) {
            let axis = |less, more| {
                let is_down = |place| f32::from(context.input.is_down(Key::Char(place)));
                is_down(more) - is_down(less)
            };
            self.orbit
                .glide(Vec2::new(axis('a', 'd'), axis('w', 's')) * seconds);
        }
        let held_at = if is_left_up {
            context.input.released_at()
        } else {
            pointer
        };
        self.follow_press(context, held_at, seconds, is_left_up);
        self.follow_pointer(pointer);

        if self
            .preview
            .update(&self.work.document, self.press.is_some(), seconds)
        {
            // What rests on the ground stands as high as the new level's is.
            self.pieces = self.pieces_in(self.file());
        }
        self.autosave(context, seconds)
    }

    fn draw(&mut self, context: &mut Context, canvas: &mut Canvas) {
        self.draw_panels(context, canvas);
    }

    fn wants_every_key(&self) -> bool {
        self.inspector.is_typing()
    }

    fn has_picture(&self) -> bool {
        true
    }

    fn draw_picture(&mut self, context: &mut Context, frame: &mut Frame) {
        let scale = context.settings.interface_scale;
        self.lay_out(&Canvas::new(frame, scale));
        if self.shows_plan() {
            self.draw_plan(context, &mut Canvas::new(frame, scale));
        } else {
            let sketch = self.sketch(context);
            (self.preview).draw(context, &self.orbit.camera(), sketch, frame);
        }
        self.draw_overlay(context, frame);
    }

    fn close(&mut self, context: &mut Context) {
        if let Some(attempt) = self.attempt.take() {
            _ = self.take_attempt(context, attempt);
        }
        self.save_on_closing(context);
    }
}
