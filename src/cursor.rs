//! Reads the numbers of a binary file, and never past its end.

/// The file ends too early, or a length in it is false.
#[derive(Debug)]
pub struct CutOff;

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

    pub fn take(&mut self, length: usize) -> Result<&'a [u8], CutOff> {
        self.rest.split_off(..length).ok_or(CutOff)
    }

    /// Takes some bytes, to be read by themselves.
    pub fn section(&mut self, length: usize) -> Result<Cursor<'a>, CutOff> {
        Ok(Cursor::new(self.take(length)?, self.order))
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], CutOff> {
        self.take(N)?.try_into().map_err(|_| CutOff)
    }

    pub fn u8(&mut self) -> Result<u8, CutOff> {
        self.array().map(u8::from_be_bytes)
    }

    pub fn u16(&mut self) -> Result<u16, CutOff> {
        self.array().map(match self.order {
            ByteOrder::LittleEndian => u16::from_le_bytes,
            ByteOrder::BigEndian => u16::from_be_bytes,
        })
    }

    pub fn u32(&mut self) -> Result<u32, CutOff> {
        self.array().map(match self.order {
            ByteOrder::LittleEndian => u32::from_le_bytes,
            ByteOrder::BigEndian => u32::from_be_bytes,
        })
    }

    /// Reads numbers from a field in which files may hold junk.
    pub fn unchecked_floats<const N: usize>(&mut self) -> Result<[f32; N], CutOff> {
        let mut numbers = [0.0; N];
        for number in &mut numbers {
            *number = f32::from_bits(self.u32()?);
        }
        Ok(numbers)
    }
}
