#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = rwxview::assets::Picture::decode(&[&rwxview::assets::sun::MAGIC, bytes].concat());
});
