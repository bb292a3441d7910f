//! glTF's animations. A model is whole without them, so a damaged one costs only itself.

use std::collections::{HashMap, HashSet};

use anyhow::{Context, Result, ensure};
use gltf::json::{Accessor, Index};
use serde::Deserialize;
use serde_json::Value;

use super::{Reader, items};
use crate::assets::model::{Channel, Clip, Interpolation, Motion, Property, shortened};

#[derive(Deserialize)]
struct Sampler {
    input: Index<Accessor>,
    output: Index<Accessor>,
    #[serde(default)]
    interpolation: String,
}

/// The nodes, as the file numbers them, whose morph weights are animated.
pub fn morphing_nodes(document: &Value) -> HashSet<usize> {
    let channels = items(&document["animations"]).flat_map(|clip| items(&clip["channels"]));
    let targets = channels.filter_map(target);
    let morphs = targets.filter(|(_, property)| *property == Property::Weights);
    morphs.map(|(node, _)| node).collect()
}

fn target(channel: &Value) -> Option<(usize, Property)> {
    let property = match channel["target"]["path"].as_str()? {
        "translation" => Property::Translation,
        "rotation" => Property::Rotation,
        "scale" => Property::Scale,
        "weights" => Property::Weights,
        _ => return None,
    };
    Some((channel["target"]["node"].as_u64()? as usize, property))
}

impl Reader<'_, '_> {
    /// `numbers` takes a node's number in the file to its number in the model.
    pub(super) fn clips(&mut self, numbers: &HashMap<usize, usize>) -> Vec<Clip> {
        let mut clips = Vec::new();
        for (index, animation) in items(&self.document["animations"]).enumerate() {
            let name = (animation["name"].as_str().filter(|name| !name.is_empty()))
                .map_or_else(|| format!("clip{index}"), shortened);
            match self.channels(animation, numbers) {
                Ok(channels) => {
                    let ends = channels.iter().filter_map(|channel| channel.times.last());
                    clips.push(Clip {
                        name,
                        seconds: ends.copied().fold(0.0, f32::max),
                        motion: Motion::Channels(channels),
                    });
                }
                Err(error) => {
                    (self.resolver).warn(format_args!("its clip `{name}` is left out: {error:#}"))
                }
            }
        }
        clips
    }

    fn channels(
        &mut self,
        animation: &Value,
        numbers: &HashMap<usize, usize>,
    ) -> Result<Vec<Channel>> {
        const DAMAGED: &str = "its keys are damaged; export it again";
        let mut channels = Vec::new();
        for channel in items(&animation["channels"]) {
            // It may move a node of another scene, or a property that an extension names.
            let Some((&node, property)) =
                target(channel).and_then(|(node, property)| Some((numbers.get(&node)?, property)))
            else {
                continue;
            };
            let sampler = channel["sampler"].as_u64().context(DAMAGED)? as usize;
            let sampler = Sampler::deserialize(&animation["samplers"][sampler]).context(DAMAGED)?;
            let (interpolation, parts) = match sampler.interpolation.as_str() {
                "STEP" => (Interpolation::Step, 1),
                "CUBICSPLINE" => (Interpolation::CubicSpline, 3),
                _ => (Interpolation::Linear, 1),
            };
            let times = self.numbers::<1>(sampler.input)?;
            let (values, width) = match property {
                Property::Rotation => (self.numbers::<4>(sampler.output)?, Some(4)),
                Property::Weights => (self.numbers::<1>(sampler.output)?, None),
                _ => (self.numbers::<3>(sampler.output)?, Some(3)),
            };
            let keys = times.len() * parts;
            ensure!(
                keys > 0
                    && values.len() == keys * width.unwrap_or(values.len() / keys)
                    && times.is_sorted()
                    && times.iter().chain(&values).all(|number| number.abs() < 1e9),
                DAMAGED
            );
            channels.push(Channel {
                node,
                property,
                interpolation,
                times,
                values,
            });
        }
        Ok(channels)
    }

    fn numbers<const WIDTH: usize>(&mut self, accessor: Index<Accessor>) -> Result<Vec<f32>> {
        let elements = self.data.elements::<WIDTH>(accessor, self.resolver)?;
        Ok(elements.into_flattened())
    }
}
