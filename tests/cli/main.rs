//! Integration tests of the binaries and the public API. They require no toolchain other than Rust.

#[path = "../common/mod.rs"]
mod common;

mod bindings;
mod diff;
mod docs;
mod errors;
mod headers;
mod library;
mod lint;
mod output;
mod overlays;
mod properties;
mod render;
mod sets;
mod show;
mod subsets;
