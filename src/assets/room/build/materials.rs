//! What each part of a room is made of: what the file says, or else what materials.txt says of its
//! texture, or else stone.

use super::Builder;
use crate::assets::description::{Layer, MaterialChoice};
use crate::assets::kind::Kind;
use crate::assets::{Surface, name};
use crate::sim::MaterialIndex;

/// How the surfaces of one box or model get their materials.
#[derive(Clone, Copy, Default)]
pub struct MaterialRule {
    pub forced: Option<MaterialIndex>,
    pub fallback: Option<MaterialIndex>,
    pub layer: Layer,
}

impl Builder<'_> {
    /// `mention` is the name by which the file asks for the surface.
    pub(super) fn material_of_surface(
        &mut self,
        surface: &Surface,
        rule: MaterialRule,
        mention: &str,
    ) -> MaterialIndex {
        let emissive =
            (surface.emissive_texture.as_ref()).filter(|_| rule.layer == Layer::Emissive);
        let name = emissive
            .or(surface.texture.as_ref())
            .unwrap_or(&surface.material_name);
        (rule.forced)
            .or(self.assets.materials().of_texture(name))
            .or(rule.fallback)
            .unwrap_or_else(|| self.stone_for_unlisted(name, mention))
    }

    pub(super) fn material_of_texture(&mut self, texture: &str) -> MaterialIndex {
        self.expect_texture(texture);
        (self.assets.materials().of_texture(texture))
            .unwrap_or_else(|| self.stone_for_unlisted(texture, texture))
    }

    pub(super) fn chosen_material(
        &mut self,
        choice: &Option<MaterialChoice>,
        model: &str,
    ) -> Option<MaterialIndex> {
        let materials = self.assets.materials();
        let (written, found) = match choice.as_ref()? {
            MaterialChoice::Name(name) => {
                (name.clone(), materials.named(name).map(|found| found.index))
            }
            MaterialChoice::Index(index) => {
                let found = u8::try_from(*index).ok().map(MaterialIndex);
                (
                    index.to_string(),
                    found.filter(|index| materials.contains(*index)),
                )
            }
        };
        if found.is_none() {
            let place = self
                .tree
                .find_value("material", &written)
                .unwrap_or(self.tree.place_of(model));
            let choices = materials.choices();
            (self.errors).push(place.error(format!(
                "there is no material `{written}`; use one of {choices}"
            )));
        }
        found
    }

    pub(super) fn expect_texture(&mut self, texture: &str) {
        if !self.assets.has_texture(texture) {
            self.warn_of_missing(Kind::Texture, texture);
        }
    }

    fn stone_for_unlisted(&mut self, texture: &str, mention: &str) -> MaterialIndex {
        let name = name::bare(texture);
        let advice = match name.as_str() {
            "" => format!(
                "a surface of `{mention}` has no texture or material name; give the mesh a `fallback_material`"
            ),
            _ if name.contains(' ') => format!(
                "`{name}` is not in materials.txt, so it is stone; add a line such as `\"{name}\" 1`"
            ),
            _ => format!(
                "`{name}` is not in materials.txt, so it is stone; add a line such as `{name} 1`"
            ),
        };
        let tree = self.tree;
        self.assets.stack.notices.add_once(advice, || {
            tree.find_name(&name).unwrap_or(tree.place_of(mention))
        });
        MaterialIndex::STONE
    }
}
