//! The parts of a picture that the backdrop's costlier steps are confined to.

use crate::render::viewpoint::Viewpoint;
use glam::{DVec3, UVec2};

/// A rectangle of pixels.
#[derive(Clone, Copy, Debug)]
pub struct Region {
    min: UVec2,
    max: UVec2,
}

impl Region {
    pub fn whole(size: [u32; 2]) -> Region {
        Region {
            min: UVec2::ZERO,
            max: size.into(),
        }
    }

    /// The pixels that hold all that lies between some points, unless that is outside the picture.
    pub fn around(points: &[DVec3], viewpoint: &Viewpoint, size: [u32; 2]) -> Option<Region> {
        let extent = UVec2::from(size).as_dvec2();
        let mut min = extent;
        let mut max = -extent;
        for &point in points {
            let Some(position) = viewpoint.project(point) else {
                // What reaches behind the eye may be anywhere in the picture.
                return Some(Region::whole(size));
            };
            let pixel = (extent + position * extent.y) / 2.0;
            min = min.min(pixel.floor());
            max = max.max(pixel.ceil());
        }
        // The conversion turns negative coordinates to zero.
        Region::between(min.as_uvec2(), max.min(extent).as_uvec2())
    }

    fn between(min: UVec2, max: UVec2) -> Option<Region> {
        min.cmplt(max).all().then_some(Region { min, max })
    }

    /// The rest of the picture: the strips above and below it, and those to its left and right.
    pub fn surroundings(self, [width, height]: [u32; 2]) -> impl Iterator<Item = Region> {
        let Region { min, max } = self;
        let strips = [
            Region::between(UVec2::ZERO, UVec2::new(width, min.y)),
            Region::between(UVec2::new(0, max.y), UVec2::new(width, height)),
            Region::between(UVec2::new(0, min.y), UVec2::new(min.x, max.y)),
            Region::between(UVec2::new(max.x, min.y), UVec2::new(width, max.y)),
        ];
        strips.into_iter().flatten()
    }

    pub fn set_as_scissor(self, pass: &mut wgpu::RenderPass) {
        let size = self.max - self.min;
        pass.set_scissor_rect(self.min.x, self.min.y, size.x, size.y);
    }
}
