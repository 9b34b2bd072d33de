#![no_main]

const MAGIC: &[u8] = b"DDS ";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    rwxview::fuzzing::decode_image(&[MAGIC, bytes].concat());
});
