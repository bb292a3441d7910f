//! A file that is being edited. Its text lies over the packs under a name of its own, so that the
//! same readers check it and the same code plays it.

use anyhow::{Context, Result};

use super::kind::Kind;
use super::problem::Problem;
use super::{Assets, name, printable};

/// It sorts before the names that people give, so a floor of this name is the first.
pub const DRAFT: &str = "(draft)";

impl Assets {
    pub fn set_draft(&mut self, draft: Option<(Kind, &str)>) {
        self.last_scenery = None;
        self.stack.draft = draft.map(|(kind, text)| (kind, super::text::tidied(text)));
    }

    pub fn has_draft(&self) -> bool {
        self.stack.draft.is_some()
    }

    /// The draft's problems since the last call, however often they have been met before.
    pub fn take_draft_problems(&mut self) -> Vec<Problem> {
        let mut problems = std::mem::take(&mut self.stack.notices).take();
        problems.retain(Problem::is_in_draft);
        problems
    }

    /// The text of a room, a puzzle or a floor, from the highest pack that has it.
    pub fn source(&self, kind: Kind, name: &str) -> Result<String> {
        let highest = self
            .stack
            .candidates(kind, &name::bare(name))
            .into_iter()
            .next();
        let missing = || format!("no pack has the {} `{}`", kind.noun(), printable(name));
        let (pack, file) = highest.with_context(missing)?;
        self.stack.packs[pack].read_text(&file)
    }
}

impl Problem {
    pub fn is_in_draft(&self) -> bool {
        *self.place.file == *DRAFT
    }
}
