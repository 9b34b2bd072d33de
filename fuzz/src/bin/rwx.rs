#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    rwxview_fuzz::model("a.rwx", bytes);
    String::from_utf8_lossy(bytes).lines().for_each(|line| _ = rwxview::rwx::highlight(line));
});
