//! Rust's names for those of the grammar, as the `spirv` crate forms them.

use heck::{ToShoutySnakeCase, ToUpperCamelCase};

use crate::backend::common::Identifier;
use crate::backend::{Options, Spelling, Symbol};
use crate::model::{CAPABILITY_KIND_NAME, Enumeration, ExtInstSet};

/// The kinds in which the crate prefixes every variant with the kind, not only those that start with a digit.
const ALWAYS_PREFIXED_KINDS: [&str; 1] = ["Dim"];
/// The flags that the crate does not split by the usual rule.
const IRREGULAR_FLAGS: [(&str, &str); 1] = [("NotNaN", "NOT_NAN")];

pub(super) fn spell_symbol(symbol: Symbol<'_>, _: &Options) -> Vec<Spelling> {
    let (scope, identifier) = match symbol {
        _ if symbol.get_enumeration().kind.is_some_and(|kind| !kind.is_enum()) => return Vec::new(),
        Symbol::Type(enumeration) => (None, format_type_name(enumeration)),
        Symbol::Member(enumeration, name, _) => {
            (Some(format_type_name(enumeration)), format_variant_name(enumeration, name))
        }
        Symbol::Sentinel(_) | Symbol::ToStringFunction(_) => return Vec::new(),
    };
    vec![Spelling { namespace: vec!["spirv".to_owned()], scope, identifier, separator: "::", is_approximate: false }]
}

/// Returns a name such as `Op`, `Dim` or `GlslStd450Op`.
pub(in crate::backend) fn format_type_name(enumeration: Enumeration<'_>) -> String {
    enumeration.set.map_or_default(|set| sanitize_set_name(set).to_upper_camel_case()) + enumeration.get_name()
}

pub(in crate::backend) fn format_variant_name(enumeration: Enumeration<'_>, name: &str) -> String {
    let is_core_opcode = enumeration.is_opcodes() && enumeration.set.is_none();
    match name.strip_prefix("Op") {
        _ if enumeration.is_mask() => format_flag_name(name),
        Some(rest) if is_core_opcode && rest.starts_with(|c: char| c.is_ascii_uppercase()) => rest.to_owned(),
        _ if ALWAYS_PREFIXED_KINDS.contains(&enumeration.get_name()) => [enumeration.get_name(), name].concat(),
        _ => Identifier::from_enumerant_name(name, enumeration.get_name()).to_string(),
    }
}

pub(super) fn to_capability_variant(name: &str) -> Identifier<'_> {
    Identifier::from_enumerant_name(name, CAPABILITY_KIND_NAME)
}

fn format_flag_name(name: &str) -> String {
    match IRREGULAR_FLAGS.iter().find(|(irregular, _)| *irregular == name) {
        Some((_, flag)) => (*flag).to_owned(),
        None => {
            Identifier { name: &name.to_shouty_snake_case(), ..Identifier::from_enumerant_name(name, "_") }.to_string()
        }
    }
}

/// Returns the set's name, which comes from a file name, with only characters that are harmless in code and comments.
pub(super) fn sanitize_set_name(set: &ExtInstSet) -> String {
    set.name.replace(|c: char| !c.is_ascii_alphanumeric() && c != '.' && c != '_', "-")
}
