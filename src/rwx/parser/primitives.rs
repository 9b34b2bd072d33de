//! Reads the seven primitives.

use super::{Parsed, Parser, TokenListener};
use crate::limits;
use crate::rwx::fault::FaultKind;
use crate::rwx::statement::Statement;
use crate::tree::{Extension, Shape};
use glam::Vec3;

const FEWEST_SIDES: i64 = 3;

impl<'a, L: TokenListener> Parser<'a, '_, L> {
    pub(super) fn block(&mut self) -> Parsed<Statement<'a>> {
        let size = self.vector()?;
        Ok(Statement::Primitive(Shape::Block { size }))
    }

    pub(super) fn cone(&mut self) -> Parsed<Statement<'a>> {
        let height = self.number()?;
        let radius = self.number()?;
        let shape = self.sides()?.map(|sides| Shape::Cone {
            height,
            radius,
            sides,
        });
        Ok(self.primitive(shape))
    }

    pub(super) fn cylinder(&mut self) -> Parsed<Statement<'a>> {
        let height = self.number()?;
        let bottom = self.number()?;
        let top = self.number()?;
        let shape = self.sides()?.map(|sides| Shape::Cylinder {
            height,
            bottom,
            top,
            sides,
        });
        Ok(self.primitive(shape))
    }

    pub(super) fn disc(&mut self) -> Parsed<Statement<'a>> {
        let height = self.number()?;
        let radius = self.number()?;
        let shape = self.sides()?.map(|sides| Shape::Disc {
            height,
            radius,
            sides,
        });
        Ok(self.primitive(shape))
    }

    pub(super) fn sphere(&mut self) -> Parsed<Statement<'a>> {
        let radius = self.number()?;
        let shape = self.density()?.map(|density| match density {
            // This is what RenderWare draws.
            0 => Shape::Block {
                size: Vec3::splat(radius),
            },
            _ => Shape::Sphere { radius, density },
        });
        Ok(self.primitive(shape))
    }

    pub(super) fn hemisphere(&mut self) -> Parsed<Statement<'a>> {
        let radius = self.number()?;
        let shape = self.density()?.map(|density| Shape::Hemisphere {
            radius,
            density: density.max(1),
        });
        Ok(self.primitive(shape))
    }

    pub(super) fn torus(&mut self) -> Parsed<Statement<'a>> {
        self.emit(Statement::UsesExtension(Extension::Torus));
        let ring = self.number()?;
        let tube = self.number()?;
        let Some(ring_sides) = self.sides()? else {
            // One error is enough, so the tube's sides are read but not checked.
            self.whole_number()?;
            return Ok(Statement::NoEffect);
        };
        let shape = self.sides()?.map(|tube_sides| Shape::Torus {
            ring,
            tube,
            ring_sides,
            tube_sides,
        });
        Ok(self.primitive(shape))
    }

    fn sides(&mut self) -> Parsed<Option<u32>> {
        self.count_from(FEWEST_SIDES, FaultKind::FewSides)
    }

    fn density(&mut self) -> Parsed<Option<u32>> {
        self.count_from(0, FaultKind::NegativeDensity)
    }

    /// Reads a count. One below `least` is reported and gives `None`.
    fn count_from(&mut self, least: i64, too_small: FaultKind) -> Parsed<Option<u32>> {
        let before = self.lexer;
        let count = self.whole_number()?;
        if count < least {
            self.fault_at(too_small, before);
            return Ok(None);
        }
        Ok(Some(u32::try_from(count).unwrap_or(u32::MAX)))
    }

    /// The statement for a shape, unless it was refused already or is past the limit.
    fn primitive(&mut self, shape: Option<Shape>) -> Statement<'a> {
        let Some(shape) = shape else {
            return Statement::NoEffect;
        };
        if shape.triangles() > limits::PRIMITIVE_TRIANGLES {
            self.fault(FaultKind::HugePrimitive, self.spelling);
            return Statement::NoEffect;
        }
        Statement::Primitive(shape)
    }
}
