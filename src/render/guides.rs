//! The lines that help to judge a model: ground grid, axes and bounding box.

use super::figure::ReferenceFigure;
use super::viewpoint::Viewpoint;
use crate::math::Bounds;
use glam::{DVec2, DVec3, Vec3Swizzles};

pub const AXIS_COLORS: [[u8; 3]; 3] = [[226, 84, 92], [104, 182, 76], [74, 140, 232]];

/// Lines on each side of the grid's middle, at most.
const MOST_LINES: f64 = 60.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Guides {
    pub grid: bool,
    pub axes: bool,
    pub bounds: Option<Bounds>,
    pub figure: Option<ReferenceFigure>,
    /// A colour that shows on the background.
    pub color: [u8; 3],
}

/// The part of the plane y = 0 that is ruled for a camera.
pub struct Grid {
    /// A power of ten.
    pub spacing: f64,
    centre: DVec2,
    radius: f64,
}

impl Grid {
    pub fn seen_from(camera: &Viewpoint) -> Grid {
        let radius = camera.half_height().max(camera.focus().y.abs()) * 2.4;
        Grid {
            spacing: 10f64.powf((radius / MOST_LINES).log10().ceil()),
            centre: camera.focus().xz(),
            radius,
        }
    }

    fn lines(&self, [red, green, blue]: [u8; 3], line: &mut impl FnMut([(DVec3, [u8; 4]); 2])) {
        // The lines between every tenth fade as they crowd, so that the spacing changes without a jump.
        let crowding = (self.radius / self.spacing / MOST_LINES).clamp(0.0, 1.0);
        for (across, along) in [(DVec2::X, DVec2::Y), (DVec2::Y, DVec2::X)] {
            let middle = (self.centre.dot(across) / self.spacing).round();
            for index in
                (-MOST_LINES as i32..=MOST_LINES as i32).map(|step| middle + f64::from(step))
            {
                let offset = (index * self.spacing - self.centre.dot(across)) / self.radius;
                let strength = if index % 10.0 == 0.0 {
                    80.0
                } else {
                    52.0 - 40.0 * crowding
                };
                let point = |part: f64| {
                    let part = part * (1.0 - offset * offset).sqrt();
                    let place = self.centre + (across * offset + along * part) * self.radius;
                    let alpha = strength * (1.0 - offset * offset - part * part).powi(2);
                    (
                        DVec3::new(place.x, 0.0, place.y),
                        [red, green, blue, alpha as u8],
                    )
                };
                if offset.abs() < 1.0 {
                    (-4..4).for_each(|step| {
                        line([step, step + 1].map(|step| point(f64::from(step) / 4.0)))
                    });
                }
            }
        }
    }
}

impl Guides {
    /// Gives each line's two ends with their colours.
    pub(super) fn lines(&self, camera: &Viewpoint, mut line: impl FnMut([(DVec3, [u8; 4]); 2])) {
        if self.grid {
            Grid::seen_from(camera).lines(self.color, &mut line);
        }
        if self.axes {
            let length = camera.half_height() * 1.5;
            for (axis, [red, green, blue]) in DVec3::AXES.into_iter().zip(AXIS_COLORS) {
                line([
                    (DVec3::ZERO, [red, green, blue, 255]),
                    (axis * length, [red, green, blue, 0]),
                ]);
            }
        }
        if let Some(corners) = self.bounds.map(Bounds::corners) {
            let color = [self.color[0], self.color[1], self.color[2], 150];
            for (corner, bit) in (0..8).flat_map(|corner| [1, 2, 4].map(|bit| (corner, bit))) {
                if corner & bit == 0 {
                    line([(corners[corner], color), (corners[corner | bit], color)]);
                }
            }
        }
    }
}
