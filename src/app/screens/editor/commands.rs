//! What each of the editor's buttons and keys does.

use std::rc::Rc;

use glam::{IVec2, Vec2, Vec3};

use super::orbit::View;
use super::test_play::{Attempt, TestPlay};
use super::{Editor, Press, Pressed, Tool, is_ctrl_down, is_shift_down};
use crate::app::actions::{Group, KeyAction};
use crate::app::screens::dialog::Dialog;
use crate::app::screens::{AimMapScreen, FairnessScreen, ShareScreen};
use crate::app::{Context, Next};
use crate::editor::palette::Stamp;
use crate::editor::snap::GRID_STEPS;
use crate::editor::{Edit, Location, Subject, arrange, bounds_around, proof, tiles};
use crate::platform::input::Key;
use crate::sim::{Aim, SolutionShot, WeaponIndex, World};
use crate::ui::{Gesture, color, cycle};
use crate::view::hud::goal::shots;
use crate::view::soundtrack::InterfaceSound;

pub const FIRST_REPEAT_SECONDS: f32 = 0.35;
const REPEAT_SECONDS: f32 = 0.07;

#[derive(Clone, Copy, PartialEq)]
pub enum Control {
    /// A part of the interface that does nothing but cover the view.
    Toolbar,
    Palette,
    Inspector,

    Leave,
    LeaveUnsaved,
    Undo,
    Redo,
    View(View),
    Grid,
    Play,
    Share,
    AimMap,
    Fairness,
    Export,

    Tab(usize),
    Item(usize),
    ScrollItems(i32),
    SelectTool,
    Finding(usize),

    Turn,
    Copy,
    Delete,
    SelectAll,
    /// Lets go of the tool, or else of the selection, or else leaves.
    Back,
    /// By so many steps to the right and down the screen, and up from the floor.
    Nudge(IVec2, i32),
    Step(usize, i32),
    Type(usize),
    ScrollFields(i32),

    SetPar(u32),
    KeepMine,
    TakeTheirs,
    KeepBoth,
}

impl Control {
    /// What the wheel does over it.
    pub fn scrolled(self, notches: i32) -> Self {
        match self {
            Self::Palette | Self::Item(_) | Self::ScrollItems(_) => Self::ScrollItems(notches),
            Self::Inspector | Self::Step(..) | Self::Type(_) | Self::ScrollFields(_) => {
                Self::ScrollFields(notches)
            }
            _ => Self::Toolbar,
        }
    }
}

impl Editor {
    pub(super) fn control_for(&self, context: &Context, gesture: Gesture) -> Option<Control> {
        let Gesture::Key { key, is_repeat } = gesture else {
            return None;
        };
        let keys = &context.settings.keys;
        if keys.action(gesture, Group::Game) == Some(KeyAction::TestPlay) {
            return Some(Control::Play);
        }
        // Shortcuts go by the letter on the key, as in any other program.
        let letter = keys.label(key).to_lowercase();
        let letter = match key {
            Key::Char(place) if !letter.is_ascii() => place.to_string(),
            _ => letter,
        };
        Some(
            match (key.in_menus(), is_ctrl_down(context), letter.as_str()) {
                (_, true, "z") if is_shift_down(context) => Control::Redo,
                (_, true, "z") => Control::Undo,
                (_, true, "y") => Control::Redo,
                (Key::Left, ..) => Control::Nudge(IVec2::NEG_X, 0),
                (Key::Right, ..) => Control::Nudge(IVec2::X, 0),
                (Key::Up, ..) => Control::Nudge(IVec2::NEG_Y, 0),
                (Key::Down, ..) => Control::Nudge(IVec2::Y, 0),
                (Key::PageUp, ..) => Control::Nudge(IVec2::ZERO, 1),
                (Key::PageDown, ..) => Control::Nudge(IVec2::ZERO, -1),
                _ if is_repeat => return None,
                (_, true, "d" | "c") => Control::Copy,
                (_, true, "a") => Control::SelectAll,
                (_, false, "r") => Control::Turn,
                (_, false, "g") => Control::Grid,
                (Key::Delete | Key::Backspace, ..) => Control::Delete,
                (Key::Escape, ..) => Control::Back,
                (Key::Tab, ..) => Control::View(cycle(self.views(), &self.orbit.view, 1)),
                _ => return None,
            },
        )
    }

    pub(super) fn obey(&mut self, context: &mut Context, control: Control) -> Next {
        match control {
            Control::Toolbar | Control::Palette | Control::Inspector => return Next::Stay,
            Control::Leave => return self.leave(context),
            Control::LeaveUnsaved => return Next::MainMenu,
            Control::Back if self.tool != Tool::Select => self.tool = Tool::Select,
            Control::Back if self.selection.is_empty() && self.region.is_none() => {
                return self.leave(context);
            }
            Control::Back => self.select(Vec::new()),
            Control::Play
            | Control::Share
            | Control::AimMap
            | Control::Fairness
            | Control::Export => {
                return self.open_screen(context, control);
            }
            Control::Undo | Control::Redo => {
                let (document, count) = (&mut self.work.document, self.pieces.len());
                if control == Control::Undo {
                    document.undo()
                } else {
                    document.redo()
                }
                self.read_document(context);
                // With pieces come or gone, the same paths would name others.
                if self.pieces.len() != count {
                    self.selection.clear();
                }
            }
            Control::View(view) => self.orbit.look(view),
            Control::Grid => self.grid = cycle(&GRID_STEPS, &self.grid, 1),
            Control::Tab(tab) => (self.tab, self.first_item) = (tab, 0),
            Control::Item(index) => self.choose_item(context, index),
            Control::ScrollItems(by) => {
                self.first_item = self.first_item.saturating_add_signed(by as isize)
            }
            Control::SelectTool => self.tool = Tool::Select,
            Control::Finding(index) => self.go_to_finding(index),
            Control::SelectAll => {
                self.select(self.pieces.iter().map(|piece| piece.path.clone()).collect());
                (self.tool, self.region) =
                    (Tool::Select, self.is_floor().then(|| self.map.whole()));
            }
            Control::Turn if self.tool != Tool::Select => {
                (self.turns, self.ghost) = (self.turns + 1, None);
                if let Tool::Paste(signs) = &mut self.tool {
                    *signs = tiles::turned(signs);
                }
            }
            Control::Turn | Control::Copy | Control::Delete | Control::Nudge(..) => {
                match self.is_floor() {
                    true => self.arrange_tiles(context, control),
                    false => self.arrange_pieces(context, control),
                }
            }
            Control::Step(index, by) => _ = self.edit(context, Ok(self.stepped(index, by))),
            Control::Type(index) => self.start_typing(index),
            Control::ScrollFields(by) => self.inspector.scroll(by),
            Control::SetPar(par) => {
                self.edit(context, Ok(vec![Edit::set("par", par as f32)]));
            }
            Control::KeepMine | Control::TakeTheirs | Control::KeepBoth => {
                let (file, document) = (&mut self.work.file, &mut self.work.document);
                context.report(match control {
                    Control::KeepMine => file.write(document),
                    Control::TakeTheirs => file.take_theirs(document),
                    _ => file.move_aside(document),
                });
            }
        }
        context.soundtrack.play(InterfaceSound::Move);
        Next::Stay
    }

    /// An arrow repeats while it is held, and an item can be carried from the palette to its place.
    pub(super) fn hold_control(
        &mut self,
        context: &mut Context,
        press: &mut Press,
        pointer: Vec2,
        seconds: f32,
        is_over: bool,
    ) {
        let Pressed::Control(control, wait) = &mut press.on else {
            return;
        };
        *wait -= seconds;
        match *control {
            Control::Item(_) if is_over && press.is_drag && self.hotspots.at(pointer).is_none() => {
                _ = self.press_left(context, pointer);
            }
            _ if is_over || *wait > 0.0 => {}
            Control::Step(index, by) => {
                *wait = REPEAT_SECONDS;
                self.edit_more(context, press, Ok(self.stepped(index, by)));
            }
            held @ (Control::ScrollFields(_) | Control::Undo | Control::Redo) => {
                *wait = 2.0 * REPEAT_SECONDS;
                _ = self.obey(context, held);
            }
            _ => {}
        }
    }

    pub(super) fn select(&mut self, paths: Vec<String>) {
        if self.selection != paths {
            self.inspector = Default::default();
        }
        (self.selection, self.region) = (paths, None);
    }

    fn choose_item(&mut self, context: &mut Context, index: usize) {
        let Some(stamp) = self.items.get(index).map(|item| item.stamp.clone()) else {
            return;
        };
        if let (Stamp::Sign(sign), Some(region)) =
            (&stamp, self.region.filter(|(min, max)| min != max))
        {
            self.fill(context, region, *sign);
        }
        self.select(Vec::new());
        (self.tool, self.ghost) = match stamp.toggled_in_mix(self.file()) {
            Some(edit) => {
                self.edit(context, Ok(vec![edit]));
                (Tool::Select, None)
            }
            None => (Tool::Place(stamp), None),
        };
    }

    pub(super) fn is_chosen(&self, stamp: &Stamp) -> bool {
        matches!(&self.tool, Tool::Place(own) if own == stamp)
            || stamp.place_in_mix(self.file()).is_some()
    }

    fn arrange_pieces(&mut self, context: &mut Context, control: Control) {
        let selected = self.selected();
        let Some(bounds) = bounds_around(selected.iter().flat_map(|piece| &piece.solids)) else {
            return;
        };
        let (snapper, mut paths) = (self.snapper(&selected), None);
        let edits = match control {
            Control::Turn => Ok(arrange::turned(&selected)),
            Control::Delete => {
                let edits = arrange::deleted(self.file(), &self.pieces, &selected);
                edits.inspect(|_| paths = Some(Vec::new()))
            }
            Control::Nudge(across, up) => {
                let by = (self.orbit.along_axes(across) + Vec3::Y * up as f32) * self.grid;
                let by = snapper.within_room(bounds, by);
                Ok(arrange::moved(&selected, by))
            }
            _ => {
                // Right beside the first, on whichever side has room for it.
                let size = (bounds.1 - bounds.0).max(Vec3::ONE).ceil();
                let ways = [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].map(|way| way * size);
                let by = ways
                    .into_iter()
                    .find(|by| snapper.within_room(bounds, *by) == *by);
                let copies = arrange::copied(self.file(), &selected, by.unwrap_or_default());
                copies.map(|(edits, new)| (paths = Some(new), edits).1)
            }
        };
        if self.edit(context, edits)
            && let Some(paths) = paths
        {
            self.select(paths);
        }
    }

    fn go_to_finding(&mut self, index: usize) {
        let finding = self.preview.report().draft.findings.get(index);
        self.tool = Tool::Select;
        let place = match finding.and_then(|finding| finding.location.clone()) {
            Some(Location::Piece(path)) => {
                self.select(vec![path]);
                bounds_around(self.selected().iter().flat_map(|piece| &piece.solids))
            }
            Some(Location::Tile(tile)) => {
                self.region = Some((tile, tile));
                Some(self.solid_of_tiles((tile, tile)).bounds())
            }
            // The fault is in the file's own settings, which then show.
            None => return self.select(Vec::new()),
        };
        place.inspect(|(min, max)| self.orbit.centre_on(min.midpoint(*max)));
    }

    fn leave(&mut self, context: &mut Context) -> Next {
        match (self.sync_file(context), &self.save_error) {
            (Next::Stay, Some(error)) if !self.work.file.is_saved(&self.work.document) => {
                let dialog = Dialog::new("Not saved", color::BAD)
                    .line(crate::assets::printable(error))
                    .button("Keep editing", |_| Next::Close)
                    .button("Leave and lose it", self.answering(Control::LeaveUnsaved));
                Next::open(dialog.closable())
            }
            (Next::Stay, _) => Next::MainMenu,
            (question, _) => question,
        }
    }

    /// The work as a world, or else a notice of why it cannot be played.
    fn playable(&mut self, context: &mut Context) -> Option<World> {
        self.preview.wait_for_draft(&self.work.document);
        let draft = &self.preview.report().draft;
        let world = draft.playable().cloned();
        if world.is_none() {
            context.soundtrack.play(InterfaceSound::Refuse);
            context.notices.post("Mend what is listed in red first.");
            self.go_to_finding(0);
        }
        world
    }

    fn open_screen(&mut self, context: &mut Context, control: Control) -> Next {
        // Nothing is saved while another screen lies over this one.
        if let question @ Next::Open(_) = self.sync_file(context) {
            return question;
        }
        if control == Control::Export {
            self.export(context);
            return Next::Stay;
        }
        let Some(world) = self.playable(context) else {
            return Next::Stay;
        };
        context.soundtrack.play(InterfaceSound::Select);
        let opened = match control {
            Control::Share if !self.preview.report().is_proved => {
                let dialog = Dialog::new("Win it first", color::AMBER)
                    .line("Your winning shots go with the puzzle, as proof that it can be done.")
                    .button("Play it", self.answering(Control::Play))
                    .button("Share it unproved", ShareScreen::opener(&world))
                    .button("Keep editing", |_| Next::Close);
                Ok(Next::open(dialog.closable()))
            }
            Control::Share => ShareScreen::new(context, &world).map(Next::open),
            Control::AimMap => Ok(Next::open(AimMapScreen::new(
                &world,
                Rc::clone(&self.mapped_shot),
            ))),
            Control::Fairness => FairnessScreen::new(context, world.level).map(Next::open),
            _ => {
                let (kind, text) = (self.work.subject.kind(), self.work.document.text());
                context.assets.set_draft(Some((kind, text)));
                let aim = self.preview.shots().first();
                Ok(Next::open(TestPlay::new(
                    context,
                    world,
                    aim,
                    Rc::clone(&self.attempt),
                )))
            }
        };
        context.report(opened).unwrap_or(Next::Stay)
    }

    fn export(&mut self, context: &mut Context) {
        let (file, document) = (&mut self.work.file, &self.work.document);
        if !file.exists() && context.report(file.write(document)).is_none() {
            return;
        }
        match self.work.pack() {
            Some(pack) => context.export_pack(pack),
            None => context
                .notices
                .post("This file is in no pack. Put it in a pack's folder first."),
        }
    }

    pub(super) fn follow_shot(&mut self, weapon: WeaponIndex, aim: Aim) {
        let weapon = self
            .preview
            .last_world()
            .and_then(|it| it.rules.weapons.get(weapon));
        self.preview
            .follow_shots(Vec::from_iter(weapon.map(|it| proof::shot(&it.name, aim))));
    }

    /// Takes up how a test has gone. A puzzle that was won gets its proof.
    pub(super) fn take_attempt(&mut self, context: &mut Context, attempt: Attempt) -> Next {
        let start = self.preview.report().draft.playable();
        let start = start.filter(|_| attempt.is_won && self.work.subject == Subject::Puzzle);
        let Some(needed) = start.and_then(|start| proof::shortest(start, &attempt.shots)) else {
            let last = attempt.shots.last().cloned();
            last.inspect(|shot| self.preview.follow_shots(vec![shot.clone()]));
            return Next::Stay;
        };
        self.prove(context, needed, attempt.shots.len())
    }

    fn prove(
        &mut self,
        context: &mut Context,
        mut needed: Vec<SolutionShot>,
        fired: usize,
    ) -> Next {
        let stored = proof::stored(self.file());
        let how = if self.preview.report().is_proved && stored.len() < needed.len() {
            needed = stored;
            "Your earlier proof is shorter, and stays.".to_owned()
        } else if needed.len() < fired {
            format!(
                "Of your {}, the proof keeps the {} that counted.",
                shots(fired as u32),
                needed.len()
            )
        } else {
            format!("Won in {}, which is now its proof.", shots(fired as u32))
        };
        self.edit(context, Ok(vec![proof::store(&needed)]));
        let best = needed.len() as u32;
        self.preview.follow_shots(needed);
        context.soundtrack.play(InterfaceSound::Star);
        if let question @ Next::Open(_) = self.sync_file(context) {
            return question;
        }
        let par = self.file().number("par").unwrap_or(0.0) as u32;
        let dialog = Dialog::new("Proved", color::GOOD).closable();
        Next::open(match par == best {
            true => dialog
                .line(format!("{how} A par of {par} suits it."))
                .button("Share it", self.answering(Control::Share))
                .button("Keep editing", |_| Next::Close),
            false => dialog
                .line(format!("{how} A par of {best} would suit it."))
                .button(
                    &format!("Make the par {best}"),
                    self.answering(Control::SetPar(best)),
                )
                .button(&format!("Keep it at {par}"), |_| Next::Close),
        })
    }
}
