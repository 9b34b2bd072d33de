//! Waits for a device that may be lost meanwhile.
//!
//! wgpu's `Device::poll` panics when the driver is reset during the wait, and offers no way to get that error as a
//! value. It holds no lock by then, so the panic is safe to catch.

use super::{GpuError, Renderer};
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    static IS_POLLING: Cell<bool> = const { Cell::new(false) };
}

impl Renderer {
    /// Returns when all that was submitted has been drawn.
    pub fn wait(&self) -> Result<(), GpuError> {
        self.wait_for(None)
    }

    /// Returns when one submission, or else the latest, is done.
    pub(in crate::render) fn wait_for(
        &self,
        submission_index: Option<wgpu::SubmissionIndex>,
    ) -> Result<(), GpuError> {
        self.health()?;
        let poll_type = wgpu::PollType::Wait {
            submission_index,
            timeout: None,
        };

        silence_panics_while_polling();
        IS_POLLING.set(true);
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| self.device.poll(poll_type)));
        IS_POLLING.set(false);

        let cause = match outcome {
            Ok(Ok(_)) => return self.health(),
            Ok(Err(error)) => error.to_string(),
            Err(_) => "it stopped while drawing".to_owned(),
        };
        // If the device has said that it is lost, that cause stands.
        Err(GpuError::failed(self.failure.get_or_init(|| cause)))
    }
}

/// Keeps the message of a panic that is caught here off the terminal. All other panics are reported as before.
fn silence_panics_while_polling() {
    static INSTALL_HOOK: Once = Once::new();
    INSTALL_HOOK.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if IS_POLLING.get() {
                log::info!("{panic}");
            } else {
                report(panic);
            }
        }));
    });
}
