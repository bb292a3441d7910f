//! The models that dress a floor's walls. They are above the lamps, which hang low so that floors
//! stand out. So they have one dim light from overhead, which also spares baking them.

use std::collections::HashMap;

use glam::{Affine3A, Vec3};

use super::may_be_seen;
use crate::assets::{Assets, Scenery};
use crate::render::{Light, Scene};
use crate::view::stage::Moment;
use crate::view::stage::render_assets::{Part, RenderAssets};

/// On faces turned to +x, -x, +y, -y, +z and -z, besides the floor's ambient light.
const OVERHEAD_LIGHT: [f32; 6] = [0.2, 0.5, 0.66, 0.0, 0.5, 0.15];

pub struct Props {
    models: Vec<Vec<Part>>,
    /// Each with the number of its model.
    placed: Vec<(usize, Affine3A)>,
    light: [Vec3; 6],
}

impl Props {
    pub fn new(assets: &mut Assets, scenery: &Scenery, render_assets: &mut RenderAssets) -> Self {
        let (mut models, mut placed, mut numbers) = (Vec::new(), Vec::new(), HashMap::new());
        for prop in &scenery.props {
            let model = *numbers.entry(&prop.model).or_insert_with(|| {
                let key = assets.model(&prop.model);
                let surfaces = assets[key].surfaces();
                models.push(render_assets.parts(assets, &surfaces));
                models.len() - 1
            });
            placed.push((model, prop.transform));
        }
        Self {
            models,
            placed,
            light: OVERHEAD_LIGHT.map(|light| scenery.ambient + light),
        }
    }

    pub fn show(&self, moment: &Moment, scene: &mut Scene) {
        let light = Light::Around(scene.add_light_colors(self.light));
        for &(model, transform) in &self.placed {
            if may_be_seen(moment, transform.translation.into()) {
                let parts = self.models[model].iter();
                (scene.instances).extend(
                    parts.map(|part| part.layer.on(part.mesh, transform, light, moment.seconds)),
                );
            }
        }
    }
}
