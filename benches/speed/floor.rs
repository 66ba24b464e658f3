//! The I/O floor of any generator: reads each INPUT, and writes one file of each SIZE in bytes.
//!
//! usage: floor INPUT… -- SIZE…
//!
//! The benchmark builds this as a separate executable to minimise its startup time.

use std::fs::{self, File};
use std::io::{self, Write};

pub(crate) fn main() -> io::Result<()> {
    let mut arguments = std::env::args().skip(1);
    for input in arguments.by_ref().take_while(|argument| argument != "--") {
        std::hint::black_box(fs::read(input)?);
    }
    let block = [b'x'; 32 << 10];
    for (index, size) in arguments.enumerate() {
        let mut file = File::create(index.to_string())?;
        let size: usize = size.parse().map_err(io::Error::other)?;
        for start in (0..size).step_by(block.len()) {
            file.write_all(&block[..block.len().min(size - start)])?;
        }
    }
    Ok(())
}
