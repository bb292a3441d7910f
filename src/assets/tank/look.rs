//! looks.toml: finishes that suit any tank.

use std::collections::BTreeMap;

use glam::Vec3;
use serde::Deserialize;

use super::TankRig;
use crate::assets::tree::bounds::within;
use crate::assets::{Assets, name, printable};
use crate::sim::Player;

pub const FILE: &str = "looks.toml";

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Look {
    title: Option<String>,
    /// Replaces the texture of the parts that take the player's colour.
    texture: Option<String>,
    /// Multiplies the colour of the other parts.
    #[serde(deserialize_with = "within::<0, 4, _, _>")]
    metal: Option<Vec3>,
    /// Light that those parts give off.
    #[serde(deserialize_with = "within::<0, 4, _, _>")]
    glow: Option<Vec3>,
}

impl Assets {
    fn looks(&mut self) -> BTreeMap<String, Look> {
        self.stack.entries(FILE)
    }

    pub fn look_names(&mut self) -> Vec<String> {
        self.looks().into_keys().collect()
    }

    /// Safe to show. None if no pack has it.
    pub fn look_title(&mut self, name: &str) -> Option<String> {
        let look = self.looks().remove(name)?;
        Some(printable(look.title.as_deref().unwrap_or(name)))
    }

    /// A player's tank in their look. A look that no pack has changes nothing.
    pub fn player_rig(&mut self, player: &Player) -> TankRig {
        let mut rig = self.tank_rig(player.tank.as_deref());
        let look = (player.look.as_ref()).and_then(|name| self.looks().remove(name));
        let Some(look) = look else { return rig };
        for surface in [&mut rig.hull, &mut rig.turret, &mut rig.barrel]
            .into_iter()
            .flatten()
        {
            if !surface.takes_team_color() {
                surface.color *= look.metal.unwrap_or(Vec3::ONE).extend(1.0);
                surface.emissive_color += look.glow.unwrap_or_default();
            } else if let Some(texture) = &look.texture {
                surface.texture = Some(name::bare(texture));
                surface.material_name = "team".to_owned();
            }
        }
        rig
    }
}
