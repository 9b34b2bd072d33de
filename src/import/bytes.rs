//! Reads the numbers of a binary model, and refuses one that ends too early.

use super::unreadable_model;
use crate::problem::Problem;

#[derive(Clone, Copy)]
pub enum ByteOrder {
    LittleEndian,
    BigEndian,
}

/// The bytes that have not been read yet.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    rest: &'a [u8],
    order: ByteOrder,
}

impl<'a> Cursor<'a> {
    pub fn new(bytes: &'a [u8], order: ByteOrder) -> Self {
        Cursor { rest: bytes, order }
    }

    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    pub fn take(&mut self, length: usize) -> Result<&'a [u8], Problem> {
        self.rest.split_off(..length).ok_or_else(cut_off)
    }

    /// Takes some bytes, to be read by themselves.
    pub fn section(&mut self, length: usize) -> Result<Cursor<'a>, Problem> {
        Ok(Cursor::new(self.take(length)?, self.order))
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], Problem> {
        self.take(N)?.try_into().map_err(|_| cut_off())
    }

    pub fn u8(&mut self) -> Result<u8, Problem> {
        self.array().map(u8::from_be_bytes)
    }

    pub fn u16(&mut self) -> Result<u16, Problem> {
        self.array().map(match self.order {
            ByteOrder::LittleEndian => u16::from_le_bytes,
            ByteOrder::BigEndian => u16::from_be_bytes,
        })
    }

    pub fn u32(&mut self) -> Result<u32, Problem> {
        self.array().map(match self.order {
            ByteOrder::LittleEndian => u32::from_le_bytes,
            ByteOrder::BigEndian => u32::from_be_bytes,
        })
    }

    /// Reads numbers that must be finite.
    pub fn floats<const N: usize>(&mut self) -> Result<[f32; N], Problem> {
        let numbers = self.unchecked_floats()?;
        if !numbers.iter().all(|number| number.is_finite()) {
            return Err(unreadable_model(
                "the file is damaged: it holds a number that is not finite",
            ));
        }
        Ok(numbers)
    }

    /// Reads numbers from a field in which files may hold junk.
    pub fn unchecked_floats<const N: usize>(&mut self) -> Result<[f32; N], Problem> {
        let mut numbers = [0.0; N];
        for number in &mut numbers {
            *number = f32::from_bits(self.u32()?);
        }
        Ok(numbers)
    }
}

pub fn cut_off() -> Problem {
    unreadable_model("the file is cut off or damaged: a part of it ends too early")
}
