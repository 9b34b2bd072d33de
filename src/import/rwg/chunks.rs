//! The frame of the format: chunks with a tag and a length, and lists of records.

use crate::cursor::{ByteOrder, Cursor};
use crate::import::unreadable_model;
use crate::problem::Problem;

pub const WORD_BYTES: usize = 4;

/// Chunks that follow one another.
#[derive(Clone)]
pub struct Chunks<'a>(Cursor<'a>);

impl<'a> Chunks<'a> {
    pub fn of_file(bytes: &'a [u8]) -> Self {
        Chunks(Cursor::new(bytes, ByteOrder::BigEndian))
    }

    pub fn within(body: Cursor<'a>) -> Self {
        Chunks(body)
    }

    /// The body of the next chunk with a tag. Other chunks before it are skipped.
    pub fn find(&mut self, wanted: &[u8; 4]) -> Result<Option<Cursor<'a>>, Problem> {
        while !self.0.rest().is_empty() {
            let tag = self.0.array::<4>()?;
            let length = self.0.u32()?;
            let body = self.0.section(length as usize)?;
            if &tag == wanted {
                return Ok(Some(body));
            }
        }
        Ok(None)
    }

    pub fn require(&mut self, wanted: &[u8; 4]) -> Result<Cursor<'a>, Problem> {
        self.find(wanted)?.ok_or_else(|| {
            let tag = wanted.escape_ascii();
            unreadable_model(format!("the file is damaged: a `{tag}` chunk is missing"))
        })
    }

    /// What follows the chunks that have been read.
    pub fn into_rest(self) -> Cursor<'a> {
        self.0
    }
}

/// A list of records, of which the next is read first.
pub struct List<'a> {
    pub count: u32,
    /// Versions differ in this, so a reader steps by it and not by what it reads.
    pub record_bytes: usize,
    /// Which optional fields the records have.
    pub flags: u32,
    pub records: Cursor<'a>,
}

impl<'a> List<'a> {
    pub fn open(body: Cursor<'a>) -> Result<Self, Problem> {
        let mut chunks = Chunks::within(body);
        let mut header = chunks.require(b"STRT")?;
        Ok(List {
            count: header.u32()?,
            record_bytes: header.u32()? as usize,
            flags: header.u32()?,
            records: chunks.into_rest(),
        })
    }

    pub fn next_record(&mut self) -> Result<Cursor<'a>, Problem> {
        Ok(self.records.section(self.record_bytes)?)
    }

    pub fn has(&self, flag: u32) -> bool {
        self.flags & flag != 0
    }
}
