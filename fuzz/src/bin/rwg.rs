#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    rwxview_fuzz::check_model("a.rwg", bytes);
});
