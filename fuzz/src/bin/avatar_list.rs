#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    rwxview::fuzzing::parse_avatar_list(bytes);
});
