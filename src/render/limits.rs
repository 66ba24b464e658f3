//! The limits that stop a runaway template. `docs/templates.md` states them.

use std::io;

use minijinja::{Error, State, Value};

/// MiniJinja's fuel: one step for each instruction, and for each `BYTES_PER_STEP` bytes that a template creates.
pub(super) const MAX_STEPS: u64 = 20_000_000;
/// The rate of MiniJinja's own filters.
pub(super) const BYTES_PER_STEP: usize = 64;
pub(super) const MAX_OUTPUT_BYTES: usize = 64 << 20;
pub(super) const MAX_JSON_INDENT: usize = 64;
/// How deeply lists and maps may nest in a value that is converted to text. It exceeds `MAX_DATA_DEPTH`.
pub(super) const MAX_VALUE_DEPTH: usize = 200;
/// serde_json rejects anything deeper.
pub(super) const MAX_DATA_DEPTH: usize = 127;
/// MiniJinja frees nested lists recursively, and `MAX_STEPS` allows millions of levels. Unused pages cost nothing.
pub(super) const STACK_BYTES: usize = 512 << 20;

/// Counts the steps for copying a string or list. MiniJinja joins lists lazily, so an item counts only as a byte.
pub(super) fn consume_fuel_for_length(state: &State, value: &Value) -> Result<(), Error> {
    let length = value.as_str().map(str::len).or_else(|| value.as_object()?.enumerator_len());
    state.consume_fuel((length.unwrap_or(0) / BYTES_PER_STEP) as u64)
}

/// Collects the output, and fails when it exceeds `MAX_OUTPUT_BYTES`.
#[derive(Default)]
pub(super) struct OutputBuffer(Vec<u8>);

impl OutputBuffer {
    pub(super) fn into_text(self) -> String {
        String::from_utf8_lossy_owned(self.0)
    }
}

impl io::Write for OutputBuffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > MAX_OUTPUT_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
