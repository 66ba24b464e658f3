//! `HasResultAndType` and the `ToString` functions, which the C header and both C++ headers share.

use super::cpp::PLAIN_STYLE;
use crate::backend::common::{EnumStyle, EnumView, Identifier, Origin, Scope};
use crate::backend::{Context, Options, Spelling, Symbol};
use crate::model::Instruction;

/// The data of `khronos/utility.txt`, which the headers include.
pub(super) struct Utility<'m> {
    pub(super) includes_stdbool: bool,
    /// `inline` or `static inline`.
    pub(super) linkage: &'static str,
    pub(super) prefix: &'static str,
    pub(super) opcode_prefix: &'static str,
    /// In grammar order.
    pub(super) instructions: Vec<&'m Instruction>,
    /// The enums that have a `ToString`, in the style of its case labels.
    pub(super) enums: Vec<EnumView<'m>>,
    pub(super) scopes_labels: bool,
}

impl<'m> Utility<'m> {
    pub(super) fn new(context: &'m Context<'_>, style: EnumStyle, linkage: &'static str) -> Self {
        let (as_of, corrected) = (context.options.as_of, context.options.corrected);
        let is_scoped = style.flat_prefix.is_none();
        // For half a year, `spirv.hpp11` had the labels of `spirv.hpp`.
        let scopes_labels = is_scoped && (as_of.scopes_case_labels() || corrected);
        let mut enums =
            if is_scoped && !scopes_labels { PLAIN_STYLE } else { style }.build_views(context.get_listings());
        enums.retain(|view| as_of.has_to_string() && view.has_plain_values());
        let mut instructions: Vec<&Instruction> = context.model.instructions.iter().collect();
        instructions.sort_by_key(|instruction| instruction.provenance.source_index);

        Self {
            includes_stdbool: as_of.includes_stdbool() || corrected,
            linkage,
            prefix: style.flat_prefix.unwrap_or_default(),
            opcode_prefix: style.flat_prefix.unwrap_or("Op::"),
            instructions,
            enums,
            scopes_labels,
        }
    }

    /// Declares its functions, and the `Id` type that all three headers have.
    pub(super) fn declare_identifiers(&self, scope: &mut Scope<'_, 'm>) {
        for name in ["Id", "HasResultAndType"] {
            scope.declare_identifier(Identifier { prefix: self.prefix, name, suffix: "" }, Origin::Builtin);
        }
        for view in &self.enums {
            scope.declare_identifier(to_function_name(view.name), Origin::from_addition(view.enumeration));
        }
        // These parameters would hide a label or type of the same name.
        scope.declare_builtins("opcode hasResult hasResultType value");
    }
}

/// Returns the name of the `ToString` function for the enum called `type_name`.
pub(super) fn to_function_name(type_name: Identifier<'_>) -> Identifier<'_> {
    Identifier { suffix: "ToString", ..type_name }
}

/// Returns the spellings of `symbol` in a header that has enums of `style` and the utility code.
pub(super) fn spell_symbol(
    symbol: Symbol<'_>,
    style: EnumStyle,
    namespace: &[String],
    options: &Options,
) -> Vec<Spelling> {
    let Symbol::ToStringFunction(enumeration) = symbol else { return style.spell_symbol(symbol, namespace, "::") };
    let types = style.spell_symbol(Symbol::Type(enumeration), namespace, "::").into_iter();
    let types = types.filter(|_| options.as_of.has_to_string() && !enumeration.is_mask());
    types
        .map(|spelling| Spelling {
            identifier: to_function_name((&spelling.identifier).into()).to_string(),
            ..spelling
        })
        .collect()
}
