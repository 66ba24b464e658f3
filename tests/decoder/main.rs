//! Tests of the generated decoders. Those that need compilers are ignored by default; `.ci/decoders` runs them.

#[path = "../common/mod.rs"]
mod common;

mod compilers;
mod docs;
mod grammars;
mod modules;
mod mutations;
mod programs;
mod real_modules;
mod symbols;
