//! Generates the decoder from the grammar at `SPIRV_GRAMMAR`, or else from the bundled grammar.

use std::env::var_os;
use std::path::PathBuf;

use spirv_bindgen::{Grammar, Options, Output, Result, generate};

fn main() {
    if let Err(error) = generate_decoder() {
        panic!("\n{error}");
    }
}

fn generate_decoder() -> Result<()> {
    println!("cargo::rerun-if-env-changed=SPIRV_GRAMMAR");
    // A build script runs in its package's directory, but the user's path is relative to the shell's.
    let shell_directory = var_os("PWD").map_or_default(PathBuf::from);
    let grammar = match var_os("SPIRV_GRAMMAR") {
        Some(path) => Grammar::open(shell_directory.join(path))?,
        None => Grammar::bundled(),
    };
    let options = Options { targets: "rust-decoder".parse()?, ..Options::default() };
    let output_directory = var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    for input in generate(&grammar, &options, &Output::write(output_directory))?.inputs {
        println!("cargo::rerun-if-changed={}", input.display());
    }
    Ok(())
}
