//! Reads vertices and faces.

use super::{MissingArgument, Parsed, Parser, TokenListener};
use crate::rwx::commands::CommandKind;
use crate::rwx::fault::FaultKind;
use crate::rwx::keywords::{FaceOption, VertexOption};
use crate::rwx::statement::Statement;
use crate::source::TokenKind;
use glam::{Vec2, Vec3};

pub const FEWEST_CORNERS: i64 = 3;

impl<'a, L: TokenListener> Parser<'a, '_, L> {
    /// A vertex is kept even if numbers are missing, so that later faces still fit.
    #[inline(always)]
    pub(super) fn vertex(&mut self) {
        let mut is_complete = true;
        let position = Vec3::from(self.numbers_or_zeros(&mut is_complete));
        let mut uv = Vec2::ZERO;
        while let Some(option) = self.option() {
            match option {
                VertexOption::Uv => uv = self.numbers_or_zeros(&mut is_complete).into(),
                VertexOption::Normal => {
                    let normal = self.numbers_or_zeros(&mut is_complete);
                    self.emit(Statement::Normal(normal.into()));
                }
                VertexOption::Prelight => {
                    let prelight = self.numbers_or_zeros(&mut is_complete);
                    self.emit(Statement::Prelight(prelight.into()));
                }
            }
        }
        if !is_complete {
            self.fault(FaultKind::MissingArgument, self.spelling);
        }
        self.emit(Statement::Vertex(position, uv));
    }

    /// Clears `is_complete` if any number is missing.
    #[inline(always)]
    fn numbers_or_zeros<const N: usize>(&mut self, is_complete: &mut bool) -> [f32; N] {
        let mut numbers = [0.0; N];
        let good_count = self.good_numbers(&mut numbers);
        for number in &mut numbers[good_count..] {
            match self.number() {
                Ok(value) => *number = value,
                Err(MissingArgument) => *is_complete = false,
            }
        }
        numbers
    }

    #[inline(always)]
    pub(super) fn face(&mut self) -> Parsed<Statement<'a>> {
        let first_corner = self.chunk.corners.len() as u32;
        let earlier_faults = self.chunk.faults.len();
        let is_whole = match self.command {
            CommandKind::Polygon => self.polygon_corners()?,
            command => {
                let count = if command == CommandKind::Quad { 4 } else { 3 };
                for _ in self.good_corners(count)..count {
                    self.corner()?;
                }
                true
            }
        };
        let corners = first_corner..self.chunk.corners.len() as u32;
        // A bad number has had its error. It reads as 0, which would bring a second one for an undefined vertex.
        let mut new_faults = self.chunk.faults[earlier_faults..].iter();
        let has_bad_number = new_faults.any(|fault| matches!(fault.kind, FaultKind::BadNumber(_)));

        let mut tag = None;
        while let Some(option) = self.option() {
            match option {
                FaceOption::Tag => tag = Some(self.tag()?),
                FaceOption::Uv => {
                    // Some exporters write a UV after a face, where it means nothing.
                    self.number()?;
                    self.number()?;
                }
            }
        }
        if !is_whole || has_bad_number {
            return Ok(Statement::NoEffect);
        }
        Ok(Statement::Face { corners, tag })
    }

    #[inline(always)]
    fn corner(&mut self) -> Parsed<()> {
        let number = self.whole_number()?;
        self.chunk.push_corner(number);
        Ok(())
    }

    /// Takes up to `most` corners, as long as they are whole numbers, and tells how many.
    #[inline(always)]
    fn good_corners(&mut self, most: i64) -> i64 {
        // A local copy of the lexer stays in registers.
        let mut lexer = self.lexer;
        let mut count = 0;
        while count < most {
            let start = lexer.offset();
            let Some(number) = lexer.whole_number() else {
                break;
            };
            self.listener
                .token(start..lexer.offset(), TokenKind::Number);
            self.chunk.push_corner(number);
            count += 1;
        }
        self.lexer = lexer;
        count
    }

    /// Fills `numbers` as far as the next words are numbers, and tells how far.
    #[inline(always)]
    fn good_numbers(&mut self, numbers: &mut [f32]) -> usize {
        let mut lexer = self.lexer;
        let mut count = 0;
        while count < numbers.len() {
            let start = lexer.offset();
            let Some(number) = lexer.number() else {
                break;
            };
            self.listener
                .token(start..lexer.offset(), TokenKind::Number);
            numbers[count] = number;
            count += 1;
        }
        self.lexer = lexer;
        count
    }

    /// Reads a polygon's count and up to that many corners, and tells whether they make a face.
    fn polygon_corners(&mut self) -> Parsed<bool> {
        let at_count = self.lexer;
        let count = self.whole_number()?;
        let mut found = self.good_corners(count);
        while found < count && self.corner().is_ok() {
            found += 1;
        }
        while !self.lexer.at_line_break() && self.good_number().is_some() {
            found += 1;
        }
        if count < FEWEST_CORNERS {
            self.fault_at(FaultKind::FewCorners, at_count);
            return Ok(false);
        }
        if found != count {
            self.fault_at(FaultKind::PolygonNumbers { count, found }, at_count);
        }
        Ok(found >= count)
    }
}
