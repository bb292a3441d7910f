//! The list of keys, where any of them can be changed.

use super::page;
use crate::app::actions::{ACTIONS, Group, KeyAction};
use crate::app::bindings::{Bindings, Refusal};
use crate::app::pad_bindings::pad_buttons;
use crate::app::{Context, Next, Screen};
use crate::platform::input::Key;
use crate::ui::{Canvas, Gesture, Menu, Response, Row};

const MOUSE: [(&str, &str); 5] = [
    ("Turn and raise the cannon", "Left drag"),
    ("Turn towards a place", "Left click"),
    ("Power", "Wheel"),
    ("Look around, or pan", "Right drag"),
    ("Fly, or zoom", "Right button and wheel"),
];

#[derive(Clone, Copy)]
enum Choice {
    Rebind(KeyAction),
    Mouse,
    Defaults,
    Back,
}

#[derive(Default)]
pub struct KeysScreen {
    menu: Menu,
    /// The action that the next key will be given to.
    waiting: Option<KeyAction>,
}

impl KeysScreen {
    fn rows(&self, bindings: &Bindings) -> Vec<Row<Choice>> {
        let mut rows = Vec::new();
        for group in ACTIONS.chunk_by(|a, b| a.group == b.group) {
            rows.push(Row::heading(group[0].group.title()));
            for one in group {
                let row = Row::new(Choice::Rebind(one.action), one.label);
                let keys = bindings.keys(one.action).iter();
                let mut names: Vec<_> = keys.map(|key| bindings.label(*key)).collect();
                names.extend(
                    pad_buttons(one.action)
                        .first()
                        .map(|button| format!("(Pad {button})"))
                        .filter(|_| bindings.shows_pad()),
                );
                rows.push(if self.waiting == Some(one.action) {
                    row.note("Press a key…")
                        .help("Esc or a click keeps the old key.")
                } else {
                    row.note(names.join("   "))
                        .help("Choose a row to change its key.")
                });
            }
        }
        rows.push(Row::heading("Mouse"));
        rows.extend(MOUSE.map(|(label, how)| Row::new(Choice::Mouse, label).note(how)));
        rows.push(Row::heading(""));
        rows.push(Row::new(Choice::Defaults, "Restore the default keys"));
        rows.push(Row::new(Choice::Back, "Back"));
        rows
    }

    fn listen(&mut self, context: &mut Context, action: KeyAction, gesture: Gesture) {
        match gesture {
            Gesture::Key {
                is_repeat: true, ..
            }
            | Gesture::Pointer { .. }
            | Gesture::Text(_) => return,
            Gesture::Key {
                key: Key::Pad(_), ..
            } => {}
            Gesture::Key { key, .. } if key != Key::Escape || action == KeyAction::Pause => {
                rebind(context, action, key);
            }
            _ => {}
        }
        self.waiting = None;
    }
}

/// Tells the player what else has changed, or why nothing has.
fn rebind(context: &mut Context, action: KeyAction, key: Key) {
    let (bindings, notices) = (&mut context.settings.keys, &mut context.notices);
    let label = bindings.label(key);
    match bindings.rebind(action, key) {
        Ok(rivals) => {
            for rival in rivals {
                let state = format!("now {}", bindings.label(bindings.keys(rival)[0]));
                notices.post_state(rival.description().label, &state);
            }
        }
        Err(Refusal::MenusNeedIt) => {
            notices.post(format!("The menus need {label}. Choose another key."))
        }
        Err(Refusal::OnlyKeyOf(rival)) => notices.post(format!(
            "{label} is the only key for \"{}\". Give that another first.",
            rival.description().label
        )),
    }
}

impl Screen for KeysScreen {
    fn handle(&mut self, context: &mut Context, gesture: Gesture) -> Next {
        if let Some(action) = self.waiting {
            self.listen(context, action, gesture);
            return Next::Stay;
        }
        if context.settings.keys.action(gesture, Group::Game) == Some(KeyAction::ShowKeys) {
            return Next::Close;
        }
        let rows = self.rows(&context.settings.keys);
        match context.operate(&mut self.menu, &rows, gesture) {
            Some(Response::Picked(Choice::Rebind(action), _)) => self.waiting = Some(action),
            Some(Response::Picked(Choice::Defaults, _)) => {
                context.settings.keys = Bindings::default();
                context.notices.post_state("Keys", "as they came");
            }
            Some(Response::Picked(Choice::Back, _) | Response::Back) => return Next::Close,
            _ => {}
        }
        Next::Stay
    }

    fn draw(&mut self, context: &mut Context, canvas: &mut Canvas) {
        let rows = self.rows(&context.settings.keys);
        let inside = page::draw(canvas, 340, "Keys", self.menu.help(&rows));
        self.menu.draw(canvas, inside, &rows);
    }

    fn wants_every_key(&self) -> bool {
        self.waiting.is_some()
    }
}
