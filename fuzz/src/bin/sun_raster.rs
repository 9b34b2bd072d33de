#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = rwxview::images::Image::decode(&[&[0x59, 0xa6, 0x6a, 0x95], bytes].concat());
});
