//! Finds and reads input. No other module reads an input file.

mod bundled;
mod discovery;
mod disk;
mod file;
#[cfg(feature = "diff")]
pub(crate) mod git;
mod map;
mod name;
#[cfg(feature = "diff")]
pub(crate) mod tree;

pub use bundled::BUNDLED_GRAMMAR;
pub(crate) use discovery::{
    CORE_FILE_NAME, GrammarDirectory, GrammarFiles, REGISTRY_PATH, SET_SCRIPT_PATH, parse_set_name,
};
pub(crate) use file::SourceFile;
pub(crate) use map::{SourceMap, SourceText};
pub use name::Name;
