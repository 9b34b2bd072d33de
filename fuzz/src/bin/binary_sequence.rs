#![no_main]

const MAGIC: &[u8] = &[0x7f, 0x7f, 0x7f, 0x7a];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    rwxview_fuzz::check_sequence([MAGIC, bytes].concat());
});
