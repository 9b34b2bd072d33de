#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    rwxview_fuzz::sequence([&[0x7f, 0x7f, 0x7f, 0x7a], bytes].concat());
});
