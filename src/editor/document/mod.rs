//! A TOML file's text, the edits that can be made to it, and their history.
//!
//! toml_edit says where each value is written, and an edit replaces only those bytes. Nothing is
//! ever written out afresh, so comments, layout, line ends and a byte order mark stay as they were.

mod outline;
mod splice;
mod writing;

use std::ops::Range;

use anyhow::Result;
use outline::Node;
use splice::{Splice, Splicer};
use writing::Style;

use super::value::Value;

/// One change. Paths are as [`Value::get`] takes them.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Makes the tables on the way, if need be. Parts of the value that are equal already are left
    /// as they are written.
    Set(String, Value),
    /// Adds to the end of a list, which is made if need be.
    Append(String, Value),
    /// Does nothing if there is no such value. Comments stay.
    Remove(String),
}

impl Edit {
    pub fn set(path: impl Into<String>, value: impl Into<Value>) -> Self {
        Self::Set(path.into(), value.into())
    }
}

pub struct Document {
    text: String,
    outline: Node,
    value: Value,
    style: Style,
    /// Each turns the text into the one before it, or the one after it.
    undos: Vec<Splice>,
    redos: Vec<Splice>,
    version: u64,
}

impl Document {
    /// Fails unless the text is TOML. Whether it is a sound puzzle is for a `Draft` to say.
    pub fn new(text: impl Into<String>) -> Result<Self> {
        let text = text.into();
        let outline = Node::parse(&text)?;
        Ok(Self {
            value: outline.value(),
            style: Style::of(&text),
            text,
            outline,
            undos: Vec::new(),
            redos: Vec::new(),
            version: 0,
        })
    }

    /// For a file whose encoding lacks most letters: new text has them as escapes.
    pub fn keep_to_ascii(&mut self, is_ascii: bool) {
        self.style.is_ascii = is_ascii;
    }

    /// A copy to try edits on, with no history.
    pub fn scratch(&self) -> Self {
        Self {
            text: self.text.clone(),
            outline: self.outline.clone(),
            value: self.value.clone(),
            undos: Vec::new(),
            redos: Vec::new(),
            ..*self
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn value(&self) -> &Value {
        &self.value
    }

    /// Goes up whenever the text changes.
    pub fn version(&self) -> u64 {
        self.version
    }

    /// The lines that a value is written on, counted from 1.
    pub fn lines_of(&self, path: &str) -> Option<Range<usize>> {
        let span = self.outline.get(path)?.extent();
        let line = |offset: usize| 1 + outline::line_breaks(&self.text[..offset]);
        Some(line(span.start)..line(span.end) + 1)
    }

    /// Applies edits in order, as one step of the history. On an error nothing has changed.
    /// Returns whether anything has.
    pub fn apply(&mut self, edits: &[Edit]) -> Result<bool> {
        let (mut text, mut outline) = (self.text.clone(), self.outline.clone());
        // Values that are replaced in place cannot disturb each other, so that a drag of many
        // pieces reads the text again only once.
        let (mut waiting, mut changed) = (Vec::new(), Vec::<Range<usize>>::new());
        for edit in edits {
            let in_place = Splicer::new(&text, &outline, self.style).in_place(edit);
            if let Some((extent, splices)) = in_place
                && (changed.iter()).all(|it| it.end <= extent.start || extent.end <= it.start)
            {
                changed.push(extent);
                waiting.extend(splices);
                continue;
            }
            changed.clear();
            splice::apply_all(&mut waiting, &mut text, &mut outline)?;
            // One step at a time, since each may change where the next belongs.
            loop {
                let mut step = Splicer::new(&text, &outline, self.style).next_step(edit)?;
                let is_last = step.is_empty() || !matches!(edit, Edit::Set(..));
                splice::apply_all(&mut step, &mut text, &mut outline)?;
                if is_last {
                    break;
                }
            }
        }
        splice::apply_all(&mut waiting, &mut text, &mut outline)?;
        Ok(self.step_to(text, outline))
    }

    /// Takes a whole new text, such as one saved by another program, as a step that can be undone.
    pub fn replace(&mut self, text: String) -> Result<bool> {
        let outline = Node::parse(&text)?;
        self.style = Style {
            is_ascii: self.style.is_ascii,
            ..Style::of(&text)
        };
        Ok(self.step_to(text, outline))
    }

    /// Makes one step of the last two, as for the strokes of a brush.
    pub fn join_last_steps(&mut self) {
        let Some(first) = self.undos.len().checked_sub(2) else {
            return;
        };
        let mut before = self.text.clone();
        for undo in self.undos.drain(first..).rev() {
            undo.apply(&mut before);
        }
        self.undos.push(Splice::between(&self.text, &before));
    }

    pub fn can_undo(&self) -> bool {
        !self.undos.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redos.is_empty()
    }

    pub fn undo(&mut self) {
        let redo = self.undos.pop().map(|undo| self.travel(&undo));
        self.redos.extend(redo);
    }

    pub fn redo(&mut self) {
        let undo = self.redos.pop().map(|redo| self.travel(&redo));
        self.undos.extend(undo);
    }

    /// Undoes the last step for good, as when a drag goes on to another place.
    pub fn take_back(&mut self) {
        self.undo();
        self.redos.clear();
    }

    fn step_to(&mut self, text: String, outline: Node) -> bool {
        let has_changed = text != self.text;
        if has_changed {
            self.undos.push(Splice::between(&text, &self.text));
            self.redos.clear();
            self.text = text;
            self.take_up(outline);
        }
        has_changed
    }

    /// Gives the way back.
    fn travel(&mut self, splice: &Splice) -> Splice {
        let back = splice.apply(&mut self.text);
        let outline = Node::parse(&self.text);
        self.take_up(outline.expect("every text in the history has been read before"));
        back
    }

    fn take_up(&mut self, outline: Node) {
        (self.value, self.outline) = (outline.value(), outline);
        self.version += 1;
    }
}
