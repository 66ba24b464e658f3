//! Defers termination signals while files are written, so that a run leaves neither a mix of old and new files nor
//! temporary ones. Both binaries use it, and neither has a second thread while it writes.

pub(crate) use platform::{defer_signals, raise_deferred_signal};

/// Blocking a signal keeps its disposition, so one that the parent ignores, as `nohup` does, stays ignored.
#[cfg(unix)]
mod platform {
    use nix::sys::signal::{SigSet, Signal};

    fn list_termination_signals() -> SigSet {
        Signal::SIGHUP | Signal::SIGINT | Signal::SIGQUIT | Signal::SIGTERM
    }

    pub(crate) fn defer_signals() {
        list_termination_signals().thread_block().expect("the signals are valid");
    }

    /// Delivers a pending signal, if there is one, so that the parent sees the interruption.
    pub(crate) fn raise_deferred_signal() {
        list_termination_signals().thread_unblock().expect("the signals are valid");
    }
}

/// Windows has no signal mask, so a handler records the signal.
#[cfg(not(unix))]
mod platform {
    use std::sync::atomic::{AtomicUsize, Ordering};
    use std::sync::{Arc, LazyLock};

    /// The last signal that was deferred, or 0.
    static DEFERRED_SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

    pub(crate) fn defer_signals() {
        for &signal in signal_hook::consts::TERM_SIGNALS {
            // If a handler cannot be installed, the signal keeps its default action.
            let _ = signal_hook::flag::register_usize(signal, Arc::clone(&DEFERRED_SIGNAL), signal as usize);
        }
    }

    /// Terminates the process with the deferred signal, if there is one, so that the parent sees the interruption.
    pub(crate) fn raise_deferred_signal() {
        if let signal @ 1.. = DEFERRED_SIGNAL.load(Ordering::SeqCst) {
            let _ = signal_hook::low_level::emulate_default_handler(signal as i32);
        }
    }
}
