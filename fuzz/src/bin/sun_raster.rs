#![no_main]

const MAGIC: &[u8] = &[0x59, 0xa6, 0x6a, 0x95];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    rwxview::fuzzing::decode_image(&[MAGIC, bytes].concat());
});
