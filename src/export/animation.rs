//! Sequences as glTF animations.

use super::array::ArrayUse;
use super::container::Container;
use super::labels::DistinctNames;
use super::rig::{Rig, RigJoint};
use super::{ExportError, ExportOptions};
use crate::seq::{JointPose, Sequence};
use foldhash::{HashMap, HashSet};
use glam::{Quat, Vec3};
use gltf_json::animation::{Channel, Interpolation, Property, Sampler, Target};
use gltf_json::validation::Checked::Valid;
use gltf_json::{Animation, Index, Node};

/// What any of the sequences moves.
///
/// Every animation has keys for all of it. Otherwise Blender, on a change of action, would leave a joint where the
/// last action put it.
#[derive(Default)]
pub struct MovingParts {
    pub rotated_tags: HashSet<i32>,
    translated_tags: HashSet<i32>,
    has_travel: bool,
}

impl MovingParts {
    pub fn of(options: &ExportOptions<'_>) -> MovingParts {
        let mut parts = MovingParts::default();
        for (_, sequence) in options.all_sequences() {
            for tag in sequence.tracks.iter().filter_map(|track| track.tag) {
                let Some(track) = sequence.track(tag) else {
                    continue;
                };
                parts.rotated_tags.insert(tag);
                if !track.translations.is_empty() {
                    parts.translated_tags.insert(tag);
                }
            }
            parts.has_travel |= sequence.travel.iter().any(|axis| !axis.is_empty());
        }
        parts
    }
}

/// Adds an animation for each sequence, unless they move nothing in the rig.
pub fn write_all(
    options: &ExportOptions<'_>,
    rig: &Rig,
    container: &mut Container,
) -> Result<(), ExportError> {
    let moving = MovingParts::of(options);
    let mut names = DistinctNames::default();
    for (name, sequence) in options.all_sequences() {
        let mut writer = AnimationWriter {
            sequence,
            scale: rig.scale,
            container,
            samplers: Vec::new(),
            channels: Vec::new(),
            shared_samplers: HashMap::default(),
        };
        for joint in &rig.joints {
            writer.move_joint(joint, &moving)?;
        }
        if moving.has_travel {
            writer.translate_root(rig.root, options.in_place)?;
        }
        if !writer.channels.is_empty() {
            writer.container.add(Animation {
                name: name.map(|name| names.take(name)),
                samplers: writer.samplers,
                channels: writer.channels,
                extensions: None,
                extras: None,
            })?;
        }
    }
    Ok(())
}

/// The copies of a prototype's joint share their keys. This is the tag, and the bits of all else that the keys depend on.
#[derive(PartialEq, Eq, Hash)]
enum SamplerKey {
    Rotation(i32, Vec<u32>),
    Translation(i32, Vec<u32>),
}

fn bits(numbers: &[&[f32]]) -> Vec<u32> {
    numbers.concat().into_iter().map(f32::to_bits).collect()
}

struct AnimationWriter<'a> {
    sequence: &'a Sequence,
    scale: f32,
    container: &'a mut Container,
    samplers: Vec<Sampler>,
    channels: Vec<Channel>,
    shared_samplers: HashMap<SamplerKey, Index<Sampler>>,
}

impl AnimationWriter<'_> {
    fn move_joint(&mut self, joint: &RigJoint, moving: &MovingParts) -> Result<(), ExportError> {
        let frame = &joint.frame;
        if !moving.rotated_tags.contains(&frame.tag) {
            return Ok(());
        }
        self.rotate_joint(joint)?;
        // A track replaces the whole joint matrix, so even one that only rotates undoes its translation.
        if moving.translated_tags.contains(&frame.tag) || frame.rest.translation != Vec3::ZERO {
            self.translate_joint(joint)?;
        }
        Ok(())
    }

    fn rotate_joint(&mut self, joint: &RigJoint) -> Result<(), ExportError> {
        let frame = &joint.frame;
        let inputs = bits(&[frame.axes.as_ref(), frame.rest.rotation.as_ref()]);
        let key = SamplerKey::Rotation(frame.tag, inputs);
        let sampler = match self.shared_samplers.get(&key) {
            Some(&sampler) => sampler,
            None => {
                let sequence = self.sequence;
                let track = sequence.track(frame.tag);
                let times = track.into_iter().flat_map(|track| track.rotations.times());
                let mut previous = Quat::IDENTITY;
                self.add_sampler(times.collect(), |time| {
                    let mut rotation = frame.rotation(pose_at(sequence, joint, time));
                    // Not every viewer takes the short way round by itself.
                    if rotation.dot(previous) < 0.0 {
                        rotation = -rotation;
                    }
                    previous = rotation;
                    rotation.to_array()
                })?
            }
        };
        self.shared_samplers.insert(key, sampler);
        self.add_channel(joint.node, Property::Rotation, sampler);
        Ok(())
    }

    fn translate_joint(&mut self, joint: &RigJoint) -> Result<(), ExportError> {
        let frame = &joint.frame;
        let inputs = bits(&[
            frame.origin.as_ref(),
            frame.axes.as_ref(),
            &[frame.unit],
            frame.rest.translation.as_ref(),
        ]);
        let key = SamplerKey::Translation(frame.tag, inputs);
        let sampler = match self.shared_samplers.get(&key) {
            Some(&sampler) => sampler,
            None => {
                let sequence = self.sequence;
                let scale = self.scale;
                let track = sequence.track(frame.tag);
                let times = track
                    .into_iter()
                    .flat_map(|track| track.translations.times());
                self.add_sampler(times.collect(), |time| {
                    (frame.translation(pose_at(sequence, joint, time)) * scale).to_array()
                })?
            }
        };
        self.shared_samplers.insert(key, sampler);
        self.add_channel(joint.node, Property::Translation, sampler);
        Ok(())
    }

    fn translate_root(&mut self, root: Index<Node>, in_place: bool) -> Result<(), ExportError> {
        let sequence = self.sequence;
        let axes = sequence.travel.iter();
        let mut times: Vec<f32> = axes.flat_map(|axis| axis.times()).collect();
        times.sort_by(f32::total_cmp);
        times.dedup();
        // A walk in place still bobs up and down.
        let kept_axes = if in_place { Vec3::Y } else { Vec3::ONE };
        let scale = kept_axes * self.scale;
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
        if times.is_empty() {
            times.push(0.0);
        }
        // A glTF animation ends with its last key, but a sequence may hold its pose for longer.
        let duration = self.sequence.duration();
        if times.last().is_some_and(|&last| last < duration) {
            times.push(duration);
        }
        let values: Vec<[f32; N]> = times.iter().copied().map(value_at).collect();
        let (times, _) = times.as_chunks::<1>();
        let sampler = Sampler {
            input: self.container.add_bounded_floats(times, ArrayUse::Data)?,
            output: self.container.add_floats(&values, ArrayUse::Data)?,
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

fn pose_at(sequence: &Sequence, joint: &RigJoint, time: f32) -> JointPose {
    match sequence.track(joint.frame.tag) {
        Some(track) => track.at(time),
        None => joint.frame.rest,
    }
}
