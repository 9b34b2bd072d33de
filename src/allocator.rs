//! The allocator of the programs. It is no part of the library.
//!
//! With the system's allocator, a third of a large load goes to page faults. mimalloc asks for huge pages, and uses
//! freed memory again.

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Larger blocks go back to the system as soon as they are freed, which takes a sixth off a large picture's peak.
const LARGEST_KEPT_KIBIBYTES: std::ffi::c_long = 8 << 10;

pub fn configure() {
    let option = mimalloc::sys::mi_option_arena_max_object_size;
    mimalloc::option_set(option, LARGEST_KEPT_KIBIBYTES);
}
