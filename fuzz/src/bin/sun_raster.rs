#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = rwxview::images::Image::decode(&[&rwxview::images::sun::MAGIC, bytes].concat());
});
