//! A sequence as a glTF animation.

use super::ExportError;
use super::container::Container;
use super::nodes::{Rig, RigJoint};
use crate::seq::{Sequence, Track};
use foldhash::HashMap;
use glam::Quat;
use gltf_json::animation::{Channel, Interpolation, Property, Sampler, Target};
use gltf_json::validation::Checked::Valid;
use gltf_json::{Animation, Index, Node};

/// Adds one animation, unless the sequence moves nothing in the rig.
pub fn write(
    sequence: &Sequence,
    name: Option<&str>,
    rig: &Rig,
    container: &mut Container,
) -> Result<(), ExportError> {
    let mut writer = AnimationWriter {
        sequence,
        scale: rig.scale,
        container,
        samplers: Vec::new(),
        channels: Vec::new(),
        rotations: HashMap::default(),
        translations: HashMap::default(),
    };
    for joint in &rig.joints {
        if let Some(track) = sequence.track(joint.tag) {
            writer.rotate_joint(joint, track)?;
            writer.translate_joint(joint, track)?;
        }
    }
    writer.translate_root(rig.root)?;

    if !writer.channels.is_empty() {
        writer.container.add(Animation {
            name: name.map(str::to_owned),
            samplers: writer.samplers,
            channels: writer.channels,
            extensions: None,
            extras: None,
        })?;
    }
    Ok(())
}

struct AnimationWriter<'a> {
    sequence: &'a Sequence,
    scale: f32,
    container: &'a mut Container,
    samplers: Vec<Sampler>,
    channels: Vec<Channel>,
    /// By tag, since the copies of a prototype's joint share their keys.
    rotations: HashMap<i32, Index<Sampler>>,
    /// By tag and the bits of the joint's origin.
    translations: HashMap<(i32, [u32; 3]), Index<Sampler>>,
}

impl AnimationWriter<'_> {
    fn rotate_joint(&mut self, joint: &RigJoint, track: &Track) -> Result<(), ExportError> {
        if !self.rotations.contains_key(&joint.tag) {
            let mut previous = Quat::IDENTITY;
            let sampler = self.add_sampler(track.rotations.times().collect(), |time| {
                let mut rotation = track.at(time).rotation;
                // Not every viewer takes the short way round by itself.
                if rotation.dot(previous) < 0.0 {
                    rotation = -rotation;
                }
                previous = rotation;
                rotation.to_array()
            })?;
            self.rotations.insert(joint.tag, sampler);
        }
        self.add_channel(joint.node, Property::Rotation, self.rotations[&joint.tag]);
        Ok(())
    }

    fn translate_joint(&mut self, joint: &RigJoint, track: &Track) -> Result<(), ExportError> {
        if track.translations.is_empty() {
            return Ok(());
        }
        let key = (joint.tag, joint.origin.to_array().map(f32::to_bits));
        if !self.translations.contains_key(&key) {
            let scale = self.scale;
            let sampler = self.add_sampler(track.translations.times().collect(), |time| {
                ((joint.origin + track.at(time).translation) * scale).to_array()
            })?;
            self.translations.insert(key, sampler);
        }
        self.add_channel(joint.node, Property::Translation, self.translations[&key]);
        Ok(())
    }

    fn translate_root(&mut self, root: Index<Node>) -> Result<(), ExportError> {
        let sequence = self.sequence;
        let axes = sequence.travel.iter();
        let mut times: Vec<f32> = axes.flat_map(|axis| axis.times()).collect();
        if times.is_empty() {
            return Ok(());
        }
        times.sort_by(f32::total_cmp);
        times.dedup();
        let scale = self.scale;
        let sampler =
            self.add_sampler(times, |time| (sequence.travel_at(time) * scale).to_array())?;
        self.add_channel(root, Property::Translation, sampler);
        Ok(())
    }

    fn add_sampler<const N: usize>(
        &mut self,
        mut times: Vec<f32>,
        value_at: impl FnMut(f32) -> [f32; N],
    ) -> Result<Index<Sampler>, ExportError> {
        // A glTF animation ends with its last key, but a sequence may hold its pose for longer.
        let duration = self.sequence.duration();
        if times.last().is_some_and(|&last| last < duration) {
            times.push(duration);
        }
        let values: Vec<[f32; N]> = times.iter().copied().map(value_at).collect();
        let sampler = Sampler {
            input: self.container.add_floats(times.as_chunks::<1>().0, None)?,
            output: self.container.add_floats(&values, None)?,
            interpolation: Valid(Interpolation::Linear),
            extensions: None,
            extras: None,
        };
        Ok(Index::push(&mut self.samplers, sampler))
    }

    fn add_channel(&mut self, node: Index<Node>, property: Property, sampler: Index<Sampler>) {
        let target = Target {
            node,
            path: Valid(property),
            extensions: None,
            extras: None,
        };
        self.channels.push(Channel {
            sampler,
            target,
            extensions: None,
            extras: None,
        });
    }
}
