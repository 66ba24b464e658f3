//! A grammar file as it is written, before validation. References are still names.

use serde::Serialize;
use serde_json::value::RawValue;

use crate::diagnostic::Span;
use crate::source::Name;

/// A core grammar, an extended instruction set or an overlay.
#[derive(Default)]
pub(crate) struct Document {
    /// The opening brace, for diagnostics about the whole file.
    pub(crate) span: Span,
    pub(crate) copyright: Option<Box<[Name]>>,
    pub(crate) magic_number: Option<Number>,
    pub(crate) major_version: Option<Number>,
    pub(crate) minor_version: Option<Number>,
    pub(crate) version: Option<Number>,
    pub(crate) revision: Option<Number>,
    pub(crate) import_name: Option<Name>,
    /// `Some(None)` is an explicit `null`.
    pub(crate) header_prefix: Option<Option<Name>>,
    pub(crate) header_file: Option<Name>,
    pub(crate) classes: Vec<InstructionClass>,
    pub(crate) instructions: Option<Vec<MemberDeclaration>>,
    pub(crate) kinds: Vec<KindDeclaration>,
    pub(crate) unknown_fields: Box<[UnknownField]>,
}

impl Document {
    /// Iterates over the list of instructions and each list of enumerants.
    pub(crate) fn iter_member_lists(&self) -> impl Iterator<Item = &[MemberDeclaration]> {
        self.instructions.as_deref().into_iter().chain(self.kinds.iter().map(|kind| &kind.enumerants[..]))
    }
}

/// A key that this tool does not know, and its value. The `grammar` target passes it on.
#[derive(Clone, Debug)]
pub(crate) struct UnknownField {
    pub(crate) key: Name,
    pub(crate) value: Box<RawValue>,
}

/// A section of the specification, which an instruction's `class` refers to.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct InstructionClass {
    /// The name by which instructions refer to it.
    pub tag: Name,
    /// The title of the section.
    pub heading: Option<Name>,
}

#[derive(Default)]
pub(crate) struct KindDeclaration {
    pub(crate) name: Name,
    /// An overlay may omit it from a kind that it extends.
    pub(crate) category: Option<Name>,
    pub(crate) enumerants: Vec<MemberDeclaration>,
    pub(crate) bases: Box<[Name]>,
    pub(crate) doc: Option<Name>,
    /// Meaningless on a kind; kept for the `bad-version` rule.
    pub(crate) version: Option<Name>,
    pub(crate) unknown_fields: Box<[UnknownField]>,
}

/// An instruction or an enumerant.
#[derive(Default)]
pub(crate) struct MemberDeclaration {
    pub(crate) name: Name,
    pub(crate) number: Number,
    pub(crate) aliases: Box<[Name]>,
    pub(crate) capabilities: Box<[Name]>,
    pub(crate) extensions: Box<[Name]>,
    /// An instruction's operands or an enumerant's parameters.
    pub(crate) operands: Box<[OperandDeclaration]>,
    pub(crate) class: Option<Name>,
    pub(crate) version: Option<Name>,
    pub(crate) last_version: Option<Box<Name>>,
    pub(crate) provisional: Option<bool>,
    pub(crate) unknown_fields: Box<[UnknownField]>,
    /// The whole JSON object.
    pub(crate) span: Span,
    pub(crate) is_from_overlay: bool,
    /// The position in its list after merging. The model builder sets it.
    pub(crate) source_index: u32,
}

impl MemberDeclaration {
    /// Returns the opcode or value, or 0 if the number is invalid.
    pub(crate) fn get_value(&self) -> u32 {
        self.number.value.unwrap_or(0)
    }

    /// Iterates over the canonical name and then the aliases.
    pub(crate) fn iter_names(&self) -> impl Iterator<Item = &Name> {
        std::iter::once(&self.name).chain(&self.aliases)
    }
}

#[derive(Default)]
pub(crate) struct OperandDeclaration {
    pub(crate) kind: Name,
    pub(crate) name: Option<Name>,
    pub(crate) quantifier: Quantifier,
}

/// How many times an operand occurs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Quantifier {
    /// Exactly once.
    #[default]
    One,
    /// At most once: `?` in the grammar.
    Optional,
    /// Any number of times: `*` in the grammar.
    Repeated,
}

impl Quantifier {
    /// Returns `?`, `*`, or `None` for [`Quantifier::One`].
    pub fn to_symbol(self) -> Option<&'static str> {
        match self {
            Self::One => None,
            Self::Optional => Some("?"),
            Self::Repeated => Some("*"),
        }
    }

    /// Returns `kind_name` with the symbol appended, such as `IdRef?`.
    pub(crate) fn format_kind(self, kind_name: &str) -> String {
        [kind_name, self.to_symbol().unwrap_or_default()].concat()
    }
}

/// A number, which JSON may give as a number or as a string.
#[derive(Clone, Debug, Default)]
pub(crate) struct Number {
    /// As written, without quotes.
    pub(crate) lexeme: Name,
    /// `None` unless the lexeme is an integer of at most 32 bits.
    pub(crate) value: Option<u32>,
}

impl Number {
    pub(crate) fn is_decimal(&self) -> bool {
        self.lexeme.bytes().all(|byte| byte.is_ascii_digit())
    }
}

/// Parses a decimal or `0x` integer without a sign.
pub(crate) fn parse_number(lexeme: &str) -> Option<u32> {
    let (digits, radix) = match lexeme.as_bytes() {
        [b'0', b'x' | b'X', ..] => (&lexeme[2..], 16),
        _ => (lexeme, 10),
    };
    u32::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'))
}
