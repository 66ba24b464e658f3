//! Complete decoders: generated tables, and a fixed runtime for each language.

pub(super) mod c;
pub(super) mod rust;
mod tables;

pub(super) use tables::DecoderTables;

use super::common::{IdentifierValidator, Origin, ReservedWords};
use super::rust::names::format_type_name;
use super::{Backend, Context, Symbol};
use crate::diagnostic::SpanDiagnostic;
use crate::loader::ModelScope;
use crate::model::{Enumeration, ExtInstSet, Model, OPCODE_ENUM_NAME, OperandKind};

/// The first variant of the enums of kinds and sets.
const UNKNOWN: &str = "Unknown";

/// The names of instructions and enumerants are strings in a decoder, so it has no spellings for them.
const DECODER_BACKEND: Backend =
    Backend { scope: ModelScope::Sets, features: enumset::EnumSet::all(), ..Backend::DEFAULT };

/// A variant of the enum of kinds or of sets.
struct Variant<'m> {
    identifier: String,
    name: &'m str,
    origin: Origin<'m>,
}

impl<'m> Variant<'m> {
    fn create_unknown() -> Self {
        Self { identifier: UNKNOWN.to_owned(), name: UNKNOWN, origin: Origin::Builtin }
    }

    fn from_kind((set, kind): (Option<&'m ExtInstSet>, &'m OperandKind)) -> Self {
        let identifier = format_type_name(Enumeration::from_kind(set, kind));
        Self { identifier, name: &kind.name, origin: Origin::Declared(&kind.name) }
    }

    fn from_set(set: &'m ExtInstSet) -> Self {
        let mut identifier = format_type_name(set.get_opcodes()).trim_suffix(OPCODE_ENUM_NAME).to_owned();
        if [UNKNOWN, "Self"].contains(&identifier.as_str()) {
            identifier.push_str("Set");
        }
        Self { identifier, name: &set.name, origin: Origin::Declared(&set.name) }
    }
}

/// What the views of both languages contain.
struct DecoderView<'c> {
    tables: &'c DecoderTables<'c>,
    kinds: Vec<Variant<'c>>,
    sets: Vec<Variant<'c>>,
}

impl<'c> DecoderView<'c> {
    /// Returns `None` after reporting the layouts that cannot be decoded. Each enum's scope has `builtins` too.
    fn new(
        context: &'c Context<'_>,
        validator: &mut IdentifierValidator,
        reserved_words: &ReservedWords,
        builtins: &str,
    ) -> Option<Self> {
        let model = context.model;
        let kinds: Vec<Variant<'c>> = [Variant::create_unknown()]
            .into_iter()
            .chain(iter_kinds_with_sets(model).map(Variant::from_kind))
            .collect();
        let sets: Vec<Variant<'c>> =
            [Variant::create_unknown()].into_iter().chain(model.sets.iter().map(Variant::from_set)).collect();
        for variants in [&kinds, &sets] {
            validator.validate_scope(reserved_words, |scope| {
                scope.declare_builtins(builtins);
                variants.iter().for_each(|variant| scope.declare_identifier(&variant.identifier, variant.origin));
            });
        }
        match context.get_decoder_tables() {
            Ok(tables) => Some(Self { tables, kinds, sets }),
            Err(errors) => {
                for error in errors {
                    let violation = SpanDiagnostic::new(error.rule, error.span, &error.message);
                    validator.report_violation(SpanDiagnostic { hint: error.hint.clone(), ..violation });
                }
                None
            }
        }
    }
}

/// Returns the variant that stands for an operand kind or an extended set, and true if it is a set.
fn find_variant(symbol: Symbol<'_>) -> Option<(String, bool)> {
    let Symbol::Type(Enumeration { set, kind, .. }) = symbol else { return None };
    let variant = kind.map(|kind| Variant::from_kind((set, kind))).or_else(|| set.map(Variant::from_set))?;
    Some((variant.identifier, kind.is_none()))
}

/// Iterates over the kinds in the order of their ids, each with the set that declares it.
fn iter_kinds_with_sets(model: &Model) -> impl Iterator<Item = (Option<&ExtInstSet>, &OperandKind)> {
    let set_kinds = model.sets.iter().flat_map(|set| set.kinds.iter().map(move |kind| (Some(set), kind)));
    model.kinds.iter().map(|kind| (None, kind)).chain(set_kinds)
}
