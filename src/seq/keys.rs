//! Keyframes, and the values between them.

use glam::{Quat, Vec3};

/// A value that can be interpolated between two keys.
pub trait Interpolate: Copy {
    fn interpolate(self, other: Self, fraction: f32) -> Self;
}

impl Interpolate for f32 {
    fn interpolate(self, other: f32, fraction: f32) -> f32 {
        self * (1.0 - fraction) + other * fraction
    }
}

impl Interpolate for Vec3 {
    fn interpolate(self, other: Vec3, fraction: f32) -> Vec3 {
        self.lerp(other, fraction)
    }
}

impl Interpolate for Quat {
    fn interpolate(self, other: Quat, fraction: f32) -> Quat {
        self.slerp(other, fraction).normalize()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Keyframe<T> {
    /// In seconds.
    pub time: f32,
    pub value: T,
}

/// Keyframes at strictly rising times, from 0 on.
#[derive(Clone, Debug, Default)]
pub struct Keyframes<T>(Vec<Keyframe<T>>);

impl<T: Interpolate> Keyframes<T> {
    /// Puts the keys in order. Of two at the same time, the first is kept.
    pub(super) fn new(mut keys: Vec<Keyframe<T>>) -> Self {
        for key in &mut keys {
            key.time = key.time.max(0.0);
        }
        keys.sort_by(|a, b| a.time.total_cmp(&b.time));
        keys.dedup_by_key(|key| key.time);
        Keyframes(keys)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn times(&self) -> impl Iterator<Item = f32> {
        self.0.iter().map(|key| key.time)
    }

    /// The time of the last key, or 0.
    pub fn end(&self) -> f32 {
        self.0.last().map_or(0.0, |key| key.time)
    }

    /// The value at a time. The first key holds before its time, and the last after.
    pub fn at(&self, time: f32) -> Option<T> {
        let next = self.0.partition_point(|key| key.time <= time);
        match (self.0[..next].last(), self.0.get(next)) {
            (Some(from), Some(to)) => {
                let fraction = (time - from.time) / (to.time - from.time);
                Some(from.value.interpolate(to.value, fraction))
            }
            (Some(only), None) | (None, Some(only)) => Some(only.value),
            (None, None) => None,
        }
    }
}
