//! Campaigns: the order of their matches, their rivals, and what their medals unlock.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::kind::Kind;
use super::text::printable;
use super::tree::Tree;
use super::{Assets, name};
use crate::sim::{BadValue, CampaignMatch, Controller, Entrant, Setup, Style, World};

pub(super) const RIVALS_FILE: &str = "rivals.toml";

/// A file of campaigns/. Its text is safe to show.
#[derive(Clone, Debug, Deserialize)]
pub struct Campaign {
    pub title: String,
    /// Shown when the last match is won.
    #[serde(default)]
    pub ending: String,
    pub chapters: Vec<Chapter>,
    /// The cheapest first.
    #[serde(default)]
    pub unlocks: Vec<Unlock>,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Chapter {
    pub title: String,
    /// Files of matches/.
    pub matches: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Unlock {
    /// Of this campaign's.
    pub medals: u32,
    pub gives: Reward,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reward {
    Room(String),
    Tank(String),
    Look(String),
}

/// A table of rivals.toml.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Rival {
    /// Short enough for the HUD.
    pub name: String,
    /// Its name in full, for the map and for when it speaks.
    pub title: Option<String>,
    /// How it plays, in a line.
    pub habit: String,
    /// A texture.
    pub portrait: Option<String>,
    pub tank: Option<String>,
    pub color: Option<[u8; 3]>,
    pub skill: Option<String>,
    pub style: Style,
    /// The piece that plays in its matches.
    pub music: Option<String>,
    pub lines: Lines,
}

/// What a rival may say at each moment. The seed and the turn choose among them.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Lines {
    pub opening: Vec<String>,
    /// It has hit the player.
    pub hit: Vec<String>,
    pub hurt: Vec<String>,
    pub won: Vec<String>,
    pub lost: Vec<String>,
}

impl Campaign {
    /// In the order in which they are played.
    pub fn matches(&self) -> impl Iterator<Item = &String> {
        self.chapters.iter().flat_map(|chapter| &chapter.matches)
    }

    /// Also makes its text safe to show, and its names bare.
    fn validate(&mut self) -> Result<()> {
        (self.title, self.ending) = (printable(&self.title), printable(&self.ending));
        for (index, chapter) in self.chapters.iter_mut().enumerate() {
            ensure!(
                !chapter.matches.is_empty(),
                BadValue::new(
                    &format!("chapters.{index}"),
                    "a chapter needs at least one match"
                )
            );
            chapter.title = printable(&chapter.title);
            chapter
                .matches
                .iter_mut()
                .for_each(|own| *own = name::bare(own));
        }
        ensure!(
            !self.chapters.is_empty(),
            BadValue::new("chapters", "a campaign needs at least one chapter")
        );
        let mut listed = std::collections::HashSet::new();
        if let Some(twice) = self.matches().find(|name| !listed.insert(*name)) {
            anyhow::bail!(BadValue::new(
                twice,
                format!("the match `{twice}` is listed twice")
            ));
        }
        for unlock in &mut self.unlocks {
            let (Reward::Room(own) | Reward::Tank(own) | Reward::Look(own)) = &mut unlock.gives;
            *own = name::bare(own);
        }
        self.unlocks.sort_by_key(|unlock| unlock.medals);
        Ok(())
    }
}

impl Rival {
    /// Gives a tank whatever its match does not say of it.
    fn fill_in(&self, entrant: &mut Entrant) {
        entrant.name.get_or_insert_with(|| self.name.clone());
        entrant.tank = entrant.tank.take().or_else(|| self.tank.clone());
        entrant.skill = entrant.skill.take().or_else(|| self.skill.clone());
        entrant.color = entrant.color.or(self.color);
        entrant.style.get_or_insert(self.style);
    }
}

impl Assets {
    /// The highest pack's first, so that a pack's own campaign is the one that Play opens.
    pub fn campaign_names(&self) -> Vec<String> {
        let mut names = self.stack.names(Kind::Campaign);
        let height = |name: &String| Some(self.stack.candidates(Kind::Campaign, name).first()?.0);
        names.sort_by_cached_key(|name| std::cmp::Reverse(height(name)));
        names
    }

    pub fn campaign(&mut self, name: &str) -> Result<Campaign> {
        let (mut campaign, tree): (Campaign, _) = self.stack.document(Kind::Campaign, name)?;
        campaign.validate().map_err(|error| tree.locate(error))?;
        // A campaign may lock only what came with it, or a pack could take away what was open.
        let source = |kind, name| Some(self.stack.candidates(kind, name).last()?.0);
        let own = source(Kind::Campaign, name);
        let mut refused = Vec::new();
        for unlock in &campaign.unlocks {
            let (kind, name) = match &unlock.gives {
                Reward::Room(name) => (Kind::Room, name),
                Reward::Tank(name) => (Kind::Model, name),
                Reward::Look(_) => continue,
            };
            let is_usable = kind == Kind::Room || self.tank_names().contains(name);
            if !is_usable || source(kind, name) < own {
                let message = format!(
                    "a campaign can unlock only a room or a tank of its own pack, which has no `{name}`"
                );
                refused.push((unlock.clone(), tree.place_of(name).warning(message)));
            }
        }
        for (unlock, problem) in refused {
            campaign.unlocks.retain(|other| *other != unlock);
            self.stack.notices.add(problem);
        }
        Ok(campaign)
    }

    /// Safe to show, such as `Mortar (tank)`.
    pub fn reward_title(&mut self, reward: &Reward) -> String {
        let (title, name, noun) = match reward {
            Reward::Room(name) => (Some(self.room_title(name)), name, "room"),
            Reward::Tank(name) => (self.tank_title(name), name, "tank"),
            Reward::Look(name) => (self.look_title(name), name, "look"),
        };
        printable(&format!("{} ({noun})", title.as_ref().unwrap_or(name)))
    }

    pub fn first_campaign(&mut self) -> Result<Campaign> {
        let names = self.campaign_names();
        self.campaign(names.first().context("no pack has a campaign")?)
    }

    /// By the names of their tables.
    pub fn rivals(&mut self) -> BTreeMap<String, Rival> {
        self.stack.entries(RIVALS_FILE)
    }

    /// With its rivals' names, looks and habits filled in, so that a save needs no pack.
    pub fn campaign_match(&mut self, name: &str) -> Result<CampaignMatch> {
        self.read_match(name).map(|(design, _)| design)
    }

    /// A campaign match at its start.
    pub fn campaign_world(&mut self, name: &str, hero: Controller, seed: u64) -> Result<World> {
        let (design, tree) = self.read_match(name)?;
        self.expect_theme(&design.theme, &tree);
        let rules = self.rules()?;
        let start = || {
            let room = design
                .room
                .as_ref()
                .map(|room| self.room(room))
                .transpose()?;
            let level = (design.scene()).level(room.as_ref().map(|room| &*room.level), &rules)?;
            let setup = Setup::for_campaign(&name::bare(name), design, hero, seed)?;
            World::new(Arc::new(level), rules, &setup)
        };
        Ok(start().map_err(|error| tree.locate(error))?)
    }

    fn read_match(&mut self, name: &str) -> Result<(CampaignMatch, Tree)> {
        let (mut design, tree): (CampaignMatch, _) =
            self.stack.document(Kind::Match, &name::bare(name))?;
        let rivals = self.rivals();
        for entrant in &mut design.tanks {
            if let Some(wanted) = &mut entrant.rival {
                *wanted = wanted.trim().to_lowercase();
                let Some(rival) = rivals.get(wanted) else {
                    let advice = name::advice(wanted, &Vec::from_iter(rivals.keys()));
                    let message = format!("{RIVALS_FILE} has no rival `{wanted}`; {advice}");
                    return Err(tree.place_of(wanted).error(message).into());
                };
                rival.fill_in(entrant);
                if design.music.is_none() && !entrant.is_ally() {
                    design.music.clone_from(&rival.music);
                }
            }
            entrant.name = entrant.name.as_deref().map(printable);
            entrant.tank = entrant.tank.as_deref().map(name::bare);
        }
        design.music = design.music.as_deref().map(name::bare);
        Ok((design, tree))
    }
}
