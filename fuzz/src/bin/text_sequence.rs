#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    rwxview_fuzz::check_sequence(bytes.to_vec());
});
