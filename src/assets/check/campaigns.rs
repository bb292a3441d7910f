//! Checks a pack's campaigns, matches, rivals, looks and music, and every name that they use.

use std::collections::BTreeSet;

use super::Check;
use crate::assets::campaign::RIVALS_FILE;
use crate::assets::kind::Kind;
use crate::assets::tank::look;
use crate::assets::tree::Tree;
use crate::assets::{Layer, Reward, music, name};
use crate::sim::{Controller, Skill};

impl Check {
    pub(super) fn check_campaigns(&mut self) {
        self.check_music();
        // Reading them is what reports their mistakes.
        self.assets.rivals();
        self.assets.look_names();
        for file in [RIVALS_FILE, look::FILE] {
            self.follow_campaign_names(&self.own_tree(file));
        }
        let mut listed = BTreeSet::new();
        for name in self.assets.campaign_names() {
            let campaign = self.assets.campaign(&name);
            listed.extend(campaign.iter().flat_map(|own| own.matches()).cloned());
        }
        let own_campaigns = self.own_assets(Kind::Campaign);
        let are_all_read =
            (own_campaigns.iter()).all(|(name, _)| self.assets.campaign(name).is_ok());
        for (name, place) in own_campaigns {
            self.check_campaign(&name, &self.own_tree(&place.file));
        }
        for (name, place) in self.own_assets(Kind::Match) {
            if are_all_read && !listed.contains(&name) {
                self.note(
                    place.warning("no campaign plays this match; list it in a file of campaigns/"),
                );
            }
            let tree = self.own_tree(&place.file);
            match (self.assets).campaign_world(&name, Controller::Bot(Skill::Rookie), 1) {
                Ok(world) => self.warn_of_blocked_gadgets(&world.level, &tree),
                Err(error) => self.note(Tree::empty(place).locate(error)),
            }
            self.follow_campaign_names(&tree);
        }
    }

    fn check_campaign(&mut self, name: &str, tree: &Tree) {
        let campaign = match self.assets.campaign(name) {
            Ok(campaign) => campaign,
            Err(error) => return self.note(tree.locate(error)),
        };
        for name in campaign.matches() {
            if !self.assets.stack.has(Kind::Match, name) {
                self.note(
                    tree.place_of(name)
                        .error(self.assets.missing_message(Kind::Match, name)),
                );
            }
        }
        let all = 3 * campaign.matches().count();
        for unlock in &campaign.unlocks {
            let (Reward::Room(name) | Reward::Tank(name) | Reward::Look(name)) = &unlock.gives;
            let fault = match &unlock.gives {
                Reward::Look(_) if self.assets.look_title(name).is_none() => {
                    format!("{} has no look `{name}`", look::FILE)
                }
                _ if unlock.medals as usize > all => {
                    format!(
                        "`{name}` costs {} medals, but the campaign has only {all}",
                        unlock.medals
                    )
                }
                _ => continue,
            };
            self.note(tree.place_of(name).warning(fault));
        }
    }

    /// Those that are only looks, and so stop no match from starting.
    fn follow_campaign_names(&mut self, tree: &Tree) {
        for (key, name, place) in tree.texts() {
            match key {
                "portrait" | "texture" => self.expect(Kind::Texture, name, place),
                "tank" if let Err(error) = self.assets.tank_choice(name) => {
                    self.note(place.warning(error.to_string()))
                }
                "skill" if let Err(error) = Controller::bot_named(name) => {
                    self.note(place.error(error.to_string()))
                }
                "music" => {
                    let (piece, pieces) = (
                        name::bare(name),
                        Vec::from_iter(self.assets.pieces().into_keys()),
                    );
                    self.count_recordings_as_used(&piece);
                    if !pieces.contains(&piece)
                        && !self
                            .assets
                            .stack
                            .has(Kind::Sound, &Layer::Calm.recording(&piece))
                    {
                        let advice = name::advice(name, &pieces);
                        self.note(
                            place.warning(format!(
                                "{} has no piece `{name}`; {advice}",
                                music::FILE
                            )),
                        );
                    }
                }
                _ => {}
            }
        }
    }

    fn check_music(&mut self) {
        for piece in self.assets.pieces().into_keys() {
            self.count_recordings_as_used(&piece);
        }
        for (key, name, place) in self.own_tree(music::FILE).texts() {
            if key == "sound" {
                self.expect(Kind::Sound, name, place);
            }
        }
    }

    fn count_recordings_as_used(&mut self, piece: &str) {
        (self.used).extend(Layer::ALL.map(|layer| (Kind::Sound, layer.recording(piece))));
    }
}
