//! Generates SPIR-V headers and bindings from Khronos's JSON grammars.
//!
//! Every command takes a [`Grammar`]. Those that produce files also take an [`Output`], and return an [`Outcome`].
//! Nothing exits, and only `print_cargo_directives` prints: a failure is an [`Error`], and warnings are in the result.
//!
//! | Task | Function | Cargo feature |
//! |---|---|---|
//! | Generate headers and bindings | [`generate`] | |
//! | Generate the header of one extended set | [`extinst`] | |
//! | Read the typed [`model`], to write a table of your own | [`Grammar::load_model`] | |
//! | Check a grammar | [`lint`] | |
//! | Look up a name or number | [`show`] | |
//! | Render a Jinja template of your own | `render` | `render` |
//! | Compare two grammars | `diff` | `diff` |
//!
//! The default feature, `cli`, enables both and builds the binaries. A build script should disable it.
//!
//! ```
//! use spirv_bindgen::{Grammar, Options, Output, Subset, Target, generate};
//!
//! let vulkan_1_1 = Subset { version: Some("1.3".parse()?), ..Subset::default() };
//! let grammar = Grammar::bundled().subset(vulkan_1_1);
//! let options = Options { targets: Target::Rust.into(), ..Options::default() };
//!
//! // In a build script: Output::write(std::env::var("OUT_DIR")?), then outcome.print_cargo_directives()
//! let outcome = generate(&grammar, &options, &Output::memory())?;
//!
//! assert!(outcome.get_text("spirv.rs").is_some_and(|code| code.contains("pub enum Op {")));
//! # Ok::<(), spirv_bindgen::Error>(())
//! ```

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod analysis;
mod backend;
mod diagnostic;
#[cfg(feature = "diff")]
mod diff;
mod error;
mod generate;
mod lint;
mod loader;
pub mod model;
mod outcome;
mod output;
mod parser;
#[cfg(feature = "render")]
mod render;
mod show;
mod source;
mod text;

pub use analysis::{InstructionSize, Subset};
pub use backend::{AsOf, Namespace, Options, Target, Targets};
pub use diagnostic::{Diagnostic, Diagnostics, Enforcement, Level, Location, Remedy, Rule};
#[cfg(feature = "diff")]
pub use diff::*;
pub use error::{Error, Result};
pub use generate::{extinst, generate};
pub use lint::*;
pub use loader::{Grammar, LoadedModel};
pub use model::SpirvVersion;
pub use outcome::Outcome;
pub use output::*;
pub use parser::GRAMMAR_SCHEMA;
#[cfg(feature = "render")]
pub use render::render;
pub use show::show;
pub use source::BUNDLED_GRAMMAR;
pub use text::escape_control_chars;

/// Compiles the examples of the library's manual page.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryPage;
