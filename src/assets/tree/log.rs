//! The mistakes found so far in reading one tree, and what has been done to get past each.
//!
//! Serde stops at an error, so the value at fault is set aside and the tree is read again.
//!
//! A struct with a flattened part, such as a weapon, needs more help. Serde reads the keys that it
//! does not know into a buffer, and looks at that only once no other key is missing, by when it
//! blames the whole table. So a missing key is filled with a blank, and an error is traced to its key.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ptr::from_ref;

use super::Tree;
use super::mistake::Mistake;
use crate::assets::name;
use crate::assets::problem::{MAX_PROBLEMS, Problem};

/// A value in its surroundings.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub tree: &'a Tree,
    /// The key that the value, or the list that holds it, was given to. Empty at the top.
    pub key: &'a str,
    /// The entries of the table that holds it.
    pub siblings: &'a [(String, Tree)],
}

/// Values are known by their addresses.
#[derive(Default)]
pub struct Log {
    problems: Vec<Problem>,
    set_aside: HashSet<*const Tree>,
    /// Each table's missing keys. They are reported last, since a misspelt key may explain one.
    missing: Vec<(*const Tree, &'static str, Problem)>,
    /// The keys that a misspelt one has been taken for.
    explained: HashSet<(*const Tree, String)>,
    /// The tables whose type did not list its keys, and the blanks that each has been given.
    blanks: HashMap<*const Tree, Vec<&'static str>>,
    /// The keys that have been read outside the buffer, in any of a set of sibling tables.
    own_keys: HashMap<*const (String, Tree), BTreeSet<String>>,
}

impl Log {
    pub fn is_set_aside(&self, tree: &Tree) -> bool {
        self.set_aside.contains(&from_ref(tree))
    }

    pub fn is_full(&self) -> bool {
        self.problems.len() + self.missing.len() >= MAX_PROBLEMS
    }

    /// To be called for a table whose type does not list its keys.
    pub fn blanks_for(&mut self, table: &Tree) -> Vec<&'static str> {
        self.blanks.entry(table).or_default().clone()
    }

    /// Notes that a key of such a table was asked for as a definite type.
    pub fn note_own_key(&mut self, table: Site, key: &str) {
        let keys = self.own_keys.entry(table.siblings.as_ptr()).or_default();
        if !keys.contains(key) {
            keys.insert(key.to_owned());
        }
    }

    pub(super) fn add(&mut self, site: Site, mistake: &Mistake) {
        let tree = site.tree;
        let blanks = self.blanks.get(&from_ref(tree)).cloned();
        let own_keys = self.own_keys.get(&site.siblings.as_ptr());
        let own_keys = own_keys.cloned().unwrap_or_default();
        let mut buffered = (tree.entries().iter())
            .filter(|(key, child)| !self.is_set_aside(child) && !own_keys.contains(key));
        match mistake {
            Mistake::Logged => return,
            Mistake::Missing(wanted) => {
                // A gap that we made ourselves is no news.
                if tree.get(wanted).is_none() {
                    let problem = tree.place.error(explain(site, mistake));
                    self.missing.push((tree, wanted, problem));
                }
                if let Some(blanks) = self.blanks.get_mut(&from_ref(tree))
                    && !blanks.contains(wanted)
                {
                    return blanks.push(wanted);
                }
            }
            Mistake::UnknownKey(key, known)
                if let Some((_, child)) = buffered.clone().find(|(own, _)| own == key) =>
            {
                let own_keys = own_keys.iter().map(String::as_str);
                let known = own_keys.chain(known.iter().chain(blanks.iter().flatten()).copied());
                return self.add_unknown_key(
                    tree,
                    key,
                    child,
                    &Vec::from_iter(BTreeSet::from_iter(known)),
                );
            }
            Mistake::WrongValue(found, _)
                if let Some((key, child)) = buffered.find(|(_, child)| child.value.is(found))
                    && !buffered.any(|(_, child)| child.value.is(found)) =>
            {
                let site = Site {
                    tree: child,
                    key,
                    siblings: tree.entries(),
                };
                self.problems
                    .push(child.place.error(explain(site, mistake)));
                self.set_aside.insert(child);
                return;
            }
            _ => {
                let is_echo = blanks.is_some_and(|blanks| !blanks.is_empty())
                    || tree.items().iter().any(|item| self.is_set_aside(item));
                if !is_echo {
                    self.problems.push(tree.place.error(explain(site, mistake)));
                }
            }
        }
        self.set_aside.insert(tree);
    }

    /// `known` are the keys that `table` may have.
    pub fn add_unknown_key(&mut self, table: &Tree, key: &str, value: &Tree, known: &[&str]) {
        self.set_aside.insert(value);
        if self.is_full() {
            return;
        }
        // A key cannot be given twice, though it can be given again over a lower pack's.
        let is_free = |other: &&str| {
            (table.get(other)).is_none_or(|given| !given.place.is_same_file(&value.place))
        };
        let advice = match name::nearest(key, known.iter().copied().filter(is_free)) {
            Some(meant) => {
                self.explained.insert((table, meant.to_owned()));
                format!("did you mean `{meant}`?")
            }
            None if known.is_empty() => "remove it".to_owned(),
            None => format!("choose from {}", name::listed(known, 30)),
        };
        (self.problems).push(value.place.error(format!("unknown key `{key}`; {advice}")));
    }

    /// In the order of their lines. Of a table's missing keys only the first is reported.
    pub fn into_problems(mut self) -> Vec<Problem> {
        let mut reported = HashSet::new();
        for (table, key, problem) in self.missing {
            if !self.explained.contains(&(table, key.to_owned())) && reported.insert(table) {
                self.problems.push(problem);
            }
        }
        self.problems.sort_by_key(|problem| problem.place.line);
        self.problems
    }
}

fn explain(site: Site, mistake: &Mistake) -> String {
    match (site.key, mistake) {
        ("", _) => mistake.to_string(),
        (key, Mistake::Missing(wanted)) if let Some(meant) = meant_to_change(site, wanted) => {
            format!("`{key}` is not known; did you mean `{meant}`? If it is new, add `{wanted}`")
        }
        (key, _) => format!("`{key}`: {mistake}"),
    }
}

/// A table that only changes a lower pack's may leave keys out, so under a misspelt name it shows
/// up as a new one that lacks them. This is the table that it was likely meant for.
fn meant_to_change<'a>(site: Site<'a>, wanted: &str) -> Option<&'a str> {
    let is_from_below = |sibling: &Tree| {
        (sibling.get(wanted)).is_some_and(|value| !value.place.is_same_file(&site.tree.place))
    };
    let below = (site.siblings.iter()).filter(|(_, sibling)| is_from_below(sibling));
    name::nearest(site.key, below.map(|(key, _)| key.as_str()))
}
