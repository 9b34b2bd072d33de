//! The structure of a JPEG file, as far as its decoder does not tell it.

pub const MAGIC: [u8; 2] = [MARKER_PREFIX, START_OF_IMAGE];
pub const MARKER_PREFIX: u8 = 0xff;
pub const COMMENT: u8 = 0xfe;
const START_OF_IMAGE: u8 = 0xd8;
const END_OF_IMAGE: u8 = 0xd9;
const START_OF_SCAN: u8 = 0xda;
const PROGRESSIVE_FRAME: u8 = 0xc2;
const RESTART_INTERVAL: u8 = 0xdd;

struct Segment<'a> {
    marker: u8,
    payload: &'a [u8],
}

/// The segments of a file in order, without the compressed pixels between them.
struct Segments<'a> {
    rest: &'a [u8],
}

impl<'a> Iterator for Segments<'a> {
    type Item = Segment<'a>;

    fn next(&mut self) -> Option<Segment<'a>> {
        loop {
            let prefix = memchr::memchr(MARKER_PREFIX, self.rest)?;
            self.rest = &self.rest[prefix + 1..];
            let (&marker, after_marker) = self.rest.split_first()?;
            match marker {
                // Stuffed bytes, fill bytes and restart markers have no length after them.
                0x00 | 0x01 | 0xd0..=START_OF_IMAGE | MARKER_PREFIX => {}
                END_OF_IMAGE => {
                    self.rest = &[];
                    let payload = &[];
                    return Some(Segment { marker, payload });
                }
                _ => {
                    // The length counts its own two bytes.
                    let length = u16::from_be_bytes(*after_marker.first_chunk()?);
                    let (segment, rest) = after_marker.split_at_checked(length.into())?;
                    self.rest = rest;
                    let payload = segment.get(2..).unwrap_or_default();
                    return Some(Segment { marker, payload });
                }
            }
        }
    }
}

/// Whether the file has no end marker. If it is cut off, the decoder would fill the rest with grey and say nothing.
pub fn lacks_end(bytes: &[u8]) -> bool {
    let mut segments = Segments { rest: bytes };
    !segments.any(|segment| segment.marker == END_OF_IMAGE)
}

/// Whether all pixels lie in one run of bits. Any other file could be cut between two runs without a trace.
pub fn is_one_run(bytes: &[u8]) -> bool {
    let mut segments = Segments { rest: bytes };
    !segments.any(|segment| matches!(segment.marker, PROGRESSIVE_FRAME | RESTART_INTERVAL))
}

/// A file that lacks its end marker, with some bytes of `filler` and then that marker.
pub fn completed(bytes: &[u8], filler: u8) -> Vec<u8> {
    // The file may end in the middle of the marker.
    let bytes = bytes.strip_suffix(&[MARKER_PREFIX]).unwrap_or(bytes);
    [bytes, &[filler; 64], &[MARKER_PREFIX, END_OF_IMAGE]].concat()
}

/// The comments that come before the pixels.
pub fn comments(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    Segments { rest: bytes }
        .take_while(|segment| segment.marker != START_OF_SCAN)
        .filter(|segment| segment.marker == COMMENT)
        .map(|segment| segment.payload)
}
