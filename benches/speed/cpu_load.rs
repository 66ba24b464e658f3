//! A child process that keeps one core busy, as a compiler does during a parallel build.

use std::io::{self, Read, Write};
use std::process::{Child, Command, Stdio};

/// The argument that makes the benchmark's executable call [`run_busy_loop`].
pub(crate) const BUSY_LOOP_ARGUMENT: &str = "--busy-loop";

/// Occupies one core until it is dropped.
pub(crate) struct BusyProcess(Child);

impl BusyProcess {
    /// Starts the process, and waits until it reports that it is running.
    pub(crate) fn spawn() -> Self {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.arg(BUSY_LOOP_ARGUMENT).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = Self(command.spawn().unwrap());
        process.0.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        process
    }
}

impl Drop for BusyProcess {
    fn drop(&mut self) {
        // `wait` closes the child's standard input first.
        self.0.wait().unwrap();
    }
}

/// Occupies one core until standard input is closed, so that the process also exits if the benchmark is killed.
pub(crate) fn run_busy_loop() {
    std::thread::spawn(|| {
        loop {
            std::hint::black_box(());
        }
    });
    io::stdout().write_all(b"\n").unwrap();
    io::copy(&mut io::stdin(), &mut io::sink()).unwrap();
}
