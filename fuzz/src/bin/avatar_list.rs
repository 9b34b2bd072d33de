#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    rwxview::seq::avatars::parse(&rwxview::text::decode(bytes.to_vec()));
});
