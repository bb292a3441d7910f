//! What each control does.

use glam::{Vec2, Vec3};

use super::control::Control;
use super::{Editor, Press, Pressed, Tool};
use crate::app::{Context, Next};
use crate::editor::snap::GRID_STEPS;
use crate::editor::{Edit, Location, Stamp, arrange, bounds_of, tiles};
use crate::ui::cycle;
use crate::view::soundtrack::InterfaceSound;

pub const FIRST_REPEAT_SECONDS: f32 = 0.35;
const REPEAT_SECONDS: f32 = 0.07;

impl Editor {
    pub(super) fn perform(&mut self, context: &mut Context, control: Control) -> Next {
        match control {
            Control::Toolbar | Control::Palette | Control::Inspector => return Next::Stay,
            Control::Leave => return self.leave(context),
            Control::LeaveUnsaved => return Next::MainMenu,
            Control::Back if self.tool != Tool::Select => self.tool = Tool::Select,
            Control::Back if self.selection.is_empty() && self.region.is_none() => {
                return self.leave(context);
            }
            Control::Back => self.select(Vec::new()),
            Control::Play | Control::Share | Control::AimMap | Control::Fairness => {
                return self.open_screen(context, control);
            }
            Control::Export => return self.export(context),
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
                _ = self.perform(context, held);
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
        let Some(bounds) = bounds_of(&selected) else {
            return;
        };
        let snapper = self.snapper(&selected);
        let mut new_selection = self.selection.clone();
        let edits = match control {
            Control::Turn => Ok(arrange::turned(&selected)),
            Control::Delete => {
                new_selection.clear();
                arrange::deleted(self.file(), &self.pieces, &selected)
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
                copies.map(|(edits, paths)| {
                    new_selection = paths;
                    edits
                })
            }
        };
        if self.edit(context, edits) {
            self.select(new_selection);
        }
    }

    pub(super) fn go_to_finding(&mut self, index: usize) {
        let finding = self.preview.report().draft.findings.get(index);
        self.tool = Tool::Select;
        let place = match finding.and_then(|finding| finding.location.clone()) {
            Some(Location::Piece(path)) => {
                self.select(vec![path]);
                bounds_of(&self.selected())
            }
            Some(Location::Tile(tile)) => {
                self.region = Some((tile, tile));
                Some(self.solid_of_tiles((tile, tile)).bounds())
            }
            // The fault is in the file's own settings, which then show.
            None => return self.select(Vec::new()),
        };
        if let Some((min, max)) = place {
            self.orbit.centre_on(min.midpoint(max));
        }
    }
}
