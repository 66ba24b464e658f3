//! The generated decoder, and file input and error output for the examples.

use std::path::Path;
use std::process::ExitCode;
use std::{fs, io};

include!(concat!(env!("OUT_DIR"), "/spirv_decoder.rs"));

/// The result of an example.
pub type AnyResult<T> = Result<T, Box<dyn std::error::Error>>;

/// Reads the words of the file at `path` without changing their byte order.
pub fn read_module(path: &Path) -> io::Result<Vec<u32>> {
    match fs::read(path)?.as_chunks() {
        (words, []) => Ok(words.iter().copied().map(u32::from_ne_bytes).collect()),
        _ => Err(io::Error::new(io::ErrorKind::InvalidData, "the file size is not a multiple of 4 bytes")),
    }
}

/// Prints `error`, which concerns the file at `path`, and returns the exit code for it.
pub fn report_error(path: &Path, error: &dyn std::error::Error) -> ExitCode {
    eprintln!("error: {}: {error}", path.display());
    ExitCode::FAILURE
}
