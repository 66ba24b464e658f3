//! Compiles the C visitors against the generated decoder and SPIRV-Tools.

use std::env::{VarError, var};

fn main() -> Result<(), VarError> {
    let (decoder_directory, tools_prefix) = (var("DECODER_DIRECTORY")?, var("SPIRV_TOOLS")?);
    // The decoder's implementation has its own translation unit, as in a real program.
    cc::Build::new()
        .files(["src/visitors.c", "src/implementation.c"])
        .includes([&decoder_directory, &format!("{tools_prefix}/include")])
        .std("c99")
        .opt_level(2)
        .compile("visitors");
    println!("cargo::rustc-link-search={tools_prefix}/lib");
    println!("cargo::rustc-link-arg=-Wl,-rpath,{tools_prefix}/lib");
    println!("cargo::rustc-link-lib=SPIRV-Tools-shared");
    println!("cargo::rerun-if-changed=src");
    println!("cargo::rerun-if-changed={decoder_directory}");
    println!("cargo::rerun-if-env-changed=DECODER_DIRECTORY");
    println!("cargo::rerun-if-env-changed=SPIRV_TOOLS");
    Ok(())
}
