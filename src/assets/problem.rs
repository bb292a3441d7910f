//! What is wrong with a pack, and where: `materials.txt:2: ...`.

use std::collections::HashSet;
use std::fmt::{self, Display};
use std::sync::Arc;

use super::text;

/// A reader gives up after finding this many in one file.
pub const MAX_PROBLEMS: usize = 100;

/// A file in a pack, and perhaps a line of it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Place {
    /// Empty for the base pack.
    pub pack: Arc<str>,
    pub file: Arc<str>,
    pub line: Option<usize>,
}

impl Place {
    /// For an asset that no pack has.
    pub fn nowhere(file: &str) -> Self {
        Self {
            file: file.into(),
            ..Self::default()
        }
    }

    pub fn at_line(&self, line: usize) -> Self {
        Self {
            line: Some(line),
            ..self.clone()
        }
    }

    pub fn is_same_file(&self, other: &Self) -> bool {
        (&self.pack, &self.file) == (&other.pack, &other.file)
    }

    pub fn warning(&self, message: impl Display) -> Problem {
        Problem {
            place: self.clone(),
            message: message.to_string(),
            is_error: false,
            is_newer_format: false,
        }
    }

    pub fn error(&self, message: impl Display) -> Problem {
        Problem {
            is_error: true,
            ..self.warning(message)
        }
    }

    /// A reader's failure, unless that already knows a more exact place.
    pub fn failure(&self, error: anyhow::Error) -> Problem {
        error
            .downcast()
            .unwrap_or_else(|error| self.error(format_args!("{error:#}")))
    }
}

/// An error means that a file was not used; a warning, that it may not do what its maker meant.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Problem {
    pub place: Place,
    pub message: String,
    pub is_error: bool,
    /// The file is not wrong, but was made for a later version of the game.
    pub is_newer_format: bool,
}

impl Problem {
    /// File, line and message, safe to print, for a reader who knows which pack is meant.
    pub fn within_pack(&self) -> String {
        let line = (self.place.line).map_or(String::new(), |line| format!(":{line}"));
        text::printable(&format!("{}{line}: {}", self.place.file, self.message))
    }
}

impl Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.within_pack())?;
        match &*self.place.pack {
            "" => Ok(()),
            pack => write!(out, " (in {})", text::printable(pack)),
        }
    }
}

impl std::error::Error for Problem {}

/// Problems waiting to be shown. Each is shown once, however often it is met.
#[derive(Default)]
pub struct Notices {
    waiting: Vec<Problem>,
    seen: HashSet<Problem>,
}

impl Notices {
    pub fn add(&mut self, problem: Problem) {
        if self.seen.insert(problem.clone()) {
            self.waiting.push(problem);
        }
    }

    /// A warning that is given once, wherever else it applies.
    pub fn add_once<'a>(&mut self, message: String, place: impl FnOnce() -> &'a Place) {
        const MAX_WAITING: usize = 5 * MAX_PROBLEMS;
        if self.waiting.len() < MAX_WAITING && self.seen.insert(Place::default().warning(&message))
        {
            self.waiting.push(place().warning(message));
        }
    }

    pub fn extend(&mut self, problems: impl IntoIterator<Item = Problem>) {
        problems.into_iter().for_each(|problem| self.add(problem));
    }

    pub fn waiting(&self) -> &[Problem] {
        &self.waiting
    }

    pub fn take(&mut self) -> Vec<Problem> {
        std::mem::take(&mut self.waiting)
    }

    /// Files have changed, so an error that is still there is news again.
    pub fn forget_errors(&mut self) {
        self.seen.retain(|problem| !problem.is_error);
    }
}
