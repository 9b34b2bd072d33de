//! A sequence as a glTF animation.

use super::container::{Container, ExportError};
use crate::seq::{Sequence, Track};
use glam::{Quat, Vec3};
use serde_json::{Value, json};

pub struct Animation<'a> {
    pub sequence: &'a Sequence,
    scale: f32,
    samplers: Vec<Value>,
    channels: Vec<Value>,
}

impl<'a> Animation<'a> {
    pub fn new(sequence: &'a Sequence, scale: f32) -> Self {
        Animation {
            sequence,
            scale,
            samplers: Vec::new(),
            channels: Vec::new(),
        }
    }

    /// Moves the glTF node of a joint that rests at `origin`.
    pub fn move_joint(
        &mut self,
        node: usize,
        track: &Track,
        origin: Vec3,
        container: &mut Container,
    ) -> Result<(), ExportError> {
        let mut previous = Quat::IDENTITY;
        // Not every viewer takes the short way round by itself.
        let turn = |time| {
            let turn = track.rotations.at(time).unwrap_or_default();
            previous = if turn.dot(previous) < 0.0 {
                -turn
            } else {
                turn
            };
            previous.to_array()
        };
        self.channel(
            node,
            "rotation",
            track.rotations.times().collect(),
            turn,
            container,
        )?;
        let scale = self.scale;
        let shift =
            |time| ((origin + track.offsets.at(time).unwrap_or_default()) * scale).to_array();
        self.channel(
            node,
            "translation",
            track.offsets.times().collect(),
            shift,
            container,
        )
    }

    /// Moves the glTF node of the whole model.
    pub fn move_root(&mut self, node: usize, container: &mut Container) -> Result<(), ExportError> {
        let (sequence, scale) = (self.sequence, self.scale);
        let mut times: Vec<f32> = sequence
            .travel
            .iter()
            .flat_map(|keys| keys.times())
            .collect();
        times.sort_by(f32::total_cmp);
        times.dedup();
        self.channel(
            node,
            "translation",
            times,
            |time| (sequence.travel_at(time) * scale).to_array(),
            container,
        )
    }

    fn channel<const N: usize>(
        &mut self,
        node: usize,
        path: &str,
        mut times: Vec<f32>,
        value: impl FnMut(f32) -> [f32; N],
        container: &mut Container,
    ) -> Result<(), ExportError> {
        let Some(&last) = times.last() else {
            return Ok(());
        };
        // A glTF animation ends with its last key, and a sequence may hold its pose for longer.
        times.extend(Some(self.sequence.duration()).filter(|&end| end > last));
        let input = container.floats(times.as_chunks::<1>().0, None)?;
        let output = container.floats(&times.into_iter().map(value).collect::<Vec<_>>(), None)?;
        self.channels.push(
            json!({ "sampler": self.samplers.len(), "target": { "node": node, "path": path } }),
        );
        self.samplers
            .push(json!({ "input": input, "output": output, "interpolation": "LINEAR" }));
        Ok(())
    }

    pub fn finish(self, name: Option<&str>, container: &mut Container) {
        if !self.channels.is_empty() {
            container.add(
                "animations",
                json!({ "name": name, "samplers": self.samplers, "channels": self.channels }),
            );
        }
    }
}
