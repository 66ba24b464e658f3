//! Parses input files into documents with spans: grammar JSON, `spir-v.xml`, C headers, and the list of set headers.

mod classify;
#[cfg(feature = "diff")]
mod core_header;
mod document;
mod grammar;
mod header;
mod json;
mod keys;
mod lexer;
mod object;
mod overlay;
mod registry;
mod set_script;
mod syntax;

pub(crate) use classify::FileClass;
#[cfg(feature = "diff")]
pub(crate) use core_header::parse_core_header;
pub(crate) use document::{
    Document, KindDeclaration, MemberDeclaration, Number, OperandDeclaration, UnknownField, parse_number,
};
pub use document::{InstructionClass, Quantifier};
pub(crate) use grammar::parse_document;
pub(crate) use header::{Header, HeaderConstant, parse_header};
#[cfg(feature = "render")]
pub(crate) use json::validate_json;
pub use keys::GRAMMAR_SCHEMA;
pub(crate) use keys::Key;
#[cfg(feature = "diff")]
pub(crate) use lexer::{Language, Lexer, Token, TokenKind};
pub(crate) use overlay::append_overlay;
pub use registry::Generator;
pub(crate) use registry::{Registry, ReservedRange, parse_registry};
pub(crate) use set_script::{SetScriptCall, parse_set_script};
