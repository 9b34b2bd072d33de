//! Holds Ctrl-C back while a temporary file exists, so that an interrupted run leaves no litter.
//!
//! With no write under way, the signal ends the program at once. Otherwise it is noted, no further write starts, and
//! the last write to finish ends the program with that same signal.

use signal_hook::{consts, flag, low_level};
use std::ffi::c_int;
use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

/// Windows sends `SIGBREAK` for Ctrl-Break, and when the console is closed.
#[cfg(windows)]
const SIGNALS: [c_int; 2] = [consts::SIGINT, consts::SIGBREAK];
#[cfg(not(windows))]
const SIGNALS: [c_int; 2] = [consts::SIGINT, consts::SIGTERM];

const NO_SIGNAL: usize = 0;
/// The exit status by which shells report Ctrl-C. It is used where the signal itself cannot end the program.
const INTERRUPTED_STATUS: c_int = 130;

static ACTIVE_WRITES: Mutex<usize> = Mutex::new(0);
/// Whether [`ACTIVE_WRITES`] is zero, in a form that a signal handler may read.
static IS_IDLE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(AtomicBool::new(true)));
static PENDING_SIGNAL: LazyLock<Arc<AtomicUsize>> =
    LazyLock::new(|| Arc::new(AtomicUsize::new(NO_SIGNAL)));

/// Installs the signal handlers. The program calls this once, before it writes anything.
pub fn install_handlers() -> io::Result<()> {
    for signal in SIGNALS {
        // The handlers run in this order, so a write that starts between the two sees the signal.
        flag::register_usize(signal, Arc::clone(&PENDING_SIGNAL), signal as usize)?;
        if cfg!(windows) {
            // The crate knows no default action for `SIGBREAK`, and refuses to register one.
            flag::register_conditional_shutdown(signal, INTERRUPTED_STATUS, Arc::clone(&IS_IDLE))?;
        } else {
            flag::register_conditional_default(signal, Arc::clone(&IS_IDLE))?;
        }
    }
    Ok(())
}

/// Defers interrupts for as long as it lives.
pub(super) struct DeferInterrupts(());

impl DeferInterrupts {
    /// Does not return if an interrupt is waiting already.
    pub fn new() -> Self {
        let mut active_writes = lock_active_writes();
        IS_IDLE.store(false, SeqCst);
        if PENDING_SIGNAL.load(SeqCst) != NO_SIGNAL {
            if *active_writes == 0 {
                deliver_pending_signal();
            }
            drop(active_writes);
            // One of the writes that are under way will end the program.
            loop {
                std::thread::park();
            }
        }
        *active_writes += 1;
        DeferInterrupts(())
    }
}

impl Drop for DeferInterrupts {
    fn drop(&mut self) {
        let mut active_writes = lock_active_writes();
        *active_writes -= 1;
        if *active_writes == 0 {
            IS_IDLE.store(true, SeqCst);
            deliver_pending_signal();
        }
    }
}

fn lock_active_writes() -> MutexGuard<'static, usize> {
    ACTIVE_WRITES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ends the program if an interrupt is waiting.
fn deliver_pending_signal() {
    let signal = PENDING_SIGNAL.load(SeqCst);
    if signal != NO_SIGNAL {
        // This returns only if the signal is unknown to the crate.
        _ = low_level::emulate_default_handler(signal as c_int);
        std::process::exit(INTERRUPTED_STATUS);
    }
}
