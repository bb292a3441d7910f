//! Everything that a button, a key or a dialog can ask of the editor, and the keys for each.

use glam::IVec2;

use super::orbit::View;
use super::{Editor, is_ctrl_down, is_shift_down};
use crate::app::Context;
use crate::app::actions::{Group, KeyAction};
use crate::platform::input::Key;
use crate::ui::{Gesture, cycle};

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
    /// For the line at the bottom, while the pointer is on its button.
    pub fn help(self) -> &'static str {
        match self {
            Self::Leave => "Back to the menu. Your work is saved as you go.",
            Self::Undo => "Undo (Ctrl+Z).",
            Self::Redo => "Redo (Ctrl+Y).",
            Self::View(_) => "Shows all of it from this side (Tab).",
            Self::Grid => "The metres that pieces snap by (G).",
            Self::Share => "Copy it as a line of text, or save it as a picture.",
            Self::AimMap => "Finds every aim that wins. So you see how hard it is.",
            Self::Fairness => "Bots play 100 matches, to compare the starts.",
            Self::Export => "Saves the whole pack as a zip, to send to a friend.",
            Self::SelectTool => "Select and move. Drag over several to take them all.",
            Self::Play => "Winning your own puzzle proves that it can be done.",
            Self::Finding(_) => "Click to go there.",
            Self::Turn => "A quarter turn (R).",
            Self::Copy => "Makes another (Ctrl+D).",
            Self::Delete => "Takes it away (Delete).",
            Self::ScrollFields(1) => "There is more below.",
            _ => "",
        }
    }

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
        let control = match (key.in_menus(), is_ctrl_down(context), letter.as_str()) {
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
        };
        Some(control)
    }
}
