//! Finds the operand layouts that a decoder cannot follow.

use foldhash::HashMap;

use super::{has_own_layouts, has_parameters, iter_decoded_enumerations};
use crate::diagnostic::{Rule, Span, SpanDiagnostic};
use crate::model::{
    Enumeration, IdRole, LiteralEncoding, Member, Model, Operand, OperandKind, OperandKindData, OperandKindId,
    Quantifier, Reference,
};
use crate::text::quote_text;

/// Each level adds 8 bytes to an iterator over operands. Khronos's grammars have 1.
const MAX_PARAMETER_DEPTH: usize = 16;

const MAX_ITEM_COUNT: usize = u16::MAX as usize;

/// The decoders read the set of an extended instruction from the operand before this one.
const EXT_INST_NUMBER_INDEX: usize = 3;

/// Returns an error for each ambiguous layout in the core grammar and the sets.
pub(crate) fn list_layout_errors(model: &Model) -> Vec<SpanDiagnostic> {
    // The rule `operand-after-parameters` covers the operands that follow an enum with parameters.
    let mut validator = Validator { propagates_parameter_extents: false, ..Validator::new(model) };
    validator.validate_layouts(model.iter_all_kinds(), model.iter_enumerations());
    validator.errors
}

/// Checks the layouts that a decoder follows. Returns how deeply lists of parameters nest, at least 1, or every error.
pub(super) fn validate_for_decoding(model: &Model) -> Result<usize, Vec<SpanDiagnostic>> {
    let set_kinds = model.sets.iter().filter(|set| has_own_layouts(set)).flat_map(|set| &set.kinds);
    let kinds = model.kinds.iter().chain(set_kinds);
    let mut validator = Validator::new(model);
    for kind in kinds.clone().filter(|kind| matches!(kind.data, OperandKindData::Literal(LiteralEncoding::Unknown))) {
        let message = format!("the literal kind {} has an unknown word count", quote_text(&kind.name));
        validator.report_error(
            kind.name.span,
            message,
            "use a literal kind of the specification, or select no decoder",
        );
    }
    // The tables store a kind or set in 16 bits, and reserve 0.
    let kind_names = model.iter_all_kinds().map(|kind| &kind.name);
    let set_names = model.sets.iter().map(|set| &set.name);
    if let Some(name) = kind_names.skip(MAX_ITEM_COUNT).chain(set_names.skip(MAX_ITEM_COUNT)).next() {
        validator.report_error(
            name.span,
            format!("there are more than {MAX_ITEM_COUNT} operand kinds or sets"),
            "remove some, or select no decoder",
        );
    }
    validator.validate_import_names();
    let depth = validator.validate_layouts(kinds, iter_decoded_enumerations(model));
    if validator.errors.is_empty() { Ok(depth.max(1)) } else { Err(validator.errors) }
}

/// What is wrong with an operand, and how to correct it.
type Defect = (&'static str, &'static str);

/// How the end of an operand depends on the words that remain in the instruction.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Extent {
    #[default]
    Fixed,
    /// It or its last parameter is present if words remain.
    Optional,
    /// It or its last parameter takes the rest of the instruction.
    Unbounded,
}

impl Extent {
    /// Checks that an operand of this extent leaves words for a next one with `quantifier`.
    fn find_order_defect(self, quantifier: Quantifier) -> Option<Defect> {
        match (self, quantifier) {
            (Self::Unbounded, _) => Some((
                "follows an operand or parameter that takes the rest of the instruction",
                "move that operand or parameter to the end",
            )),
            (Self::Optional, Quantifier::One) => Some((
                "is required, but follows an optional operand or parameter",
                "move it before the optional ones, or give it the quantifier `?`",
            )),
            _ => None,
        }
    }
}

#[derive(Clone, Copy)]
enum Depth {
    Unvisited,
    Visiting,
    Measured(usize),
}

struct Validator<'m> {
    model: &'m Model,
    /// Indexed by `OperandKindId`.
    depths: Vec<Depth>,
    /// Indexed by `OperandKindId`. An entry is valid once the kind's depth is measured.
    extents: Vec<Extent>,
    /// If false, an enum has a fixed extent, whatever its parameters are.
    propagates_parameter_extents: bool,
    errors: Vec<SpanDiagnostic>,
}

impl<'m> Validator<'m> {
    fn new(model: &'m Model) -> Self {
        let kind_count = model.iter_all_kinds().count();
        let (depths, extents) = (vec![Depth::Unvisited; kind_count], vec![Extent::Fixed; kind_count]);
        Self { model, depths, extents, propagates_parameter_extents: true, errors: Vec::new() }
    }

    /// Returns how deeply lists of parameters nest in `kinds`.
    fn validate_layouts(
        &mut self,
        kinds: impl Iterator<Item = &'m OperandKind>,
        enumerations: impl Iterator<Item = Enumeration<'m>>,
    ) -> usize {
        let depth = kinds.fold(0, |depth, kind| {
            let kind_depth = self.measure_depth(kind, kind.name.span, 0);
            self.validate_bases(kind);
            depth.max(kind_depth)
        });
        for enumeration in enumerations {
            // The parameters of a mask's bit follow those of its lower bits.
            let mut preceding_extent = Extent::Fixed;
            for member in enumeration.iter_members() {
                self.validate_member(enumeration, member, preceding_extent);
                if enumeration.is_mask() {
                    preceding_extent = preceding_extent.max(self.get_list_extent(member.operands));
                }
            }
        }
        depth
    }

    /// Reports the sets that a decoder cannot distinguish.
    fn validate_import_names(&mut self) {
        let mut sets_by_import_name = HashMap::default();
        for set in &self.model.sets {
            let Some(name) = &set.import_name else { continue };
            let Some((other_set, other_name)) = sets_by_import_name.insert(name.as_str(), (set, name)) else {
                continue;
            };
            let [first_file, second_file] = [other_set, set].map(|set| quote_text(&set.file_name));
            // A built-in import name has no span.
            let span = [name.span, other_name.span].into_iter().find(|&span| span != Span::NONE).unwrap_or(set.span);
            let message = format!("{first_file} and {second_file} have the same import name {}", quote_text(name));
            let hint =
                "change one `import_name`, or give both sets one file name so that the added one replaces the other";
            self.errors.push(SpanDiagnostic::new(Rule::DuplicateName, span, message).with_hint(hint));
        }
    }

    fn report_error(&mut self, span: Span, message: String, hint: &str) {
        self.errors.push(SpanDiagnostic::new(Rule::InvalidOperandLayout, span, message).with_hint(hint));
    }

    fn validate_bases(&mut self, kind: &OperandKind) {
        let OperandKindData::Composite(bases) = &kind.data else { return };
        let defect =
            match bases.iter().filter_map(|base| self.model.get_kind(base)).find(|base| has_fixed_position(base)) {
                Some(base) => format!("has the base {}, which cannot be part of a composite", quote_text(&base.name)),
                None if bases.is_empty() => "is a composite without bases".to_owned(),
                None if bases.iter().rev().skip(1).any(|base| self.get_kind_extent(base) != Extent::Fixed) => {
                    "has a base that follows an optional or repeated parameter".to_owned()
                }
                None => return,
            };
        self.report_error(
            kind.name.span,
            format!("{} {defect}", quote_text(&kind.name)),
            "list one or more plain ids, literals or enums in `bases`",
        );
    }

    /// Returns how many lists of parameters an operand of `kind` can open at once. `outer_depth` are open already,
    /// and `parameter_span` locates the innermost parameter that leads to `kind`.
    fn measure_depth(&mut self, kind: &OperandKind, parameter_span: Span, outer_depth: usize) -> usize {
        let (model, index) = (self.model, kind.id.to_index());
        let depth = match self.depths[index] {
            Depth::Measured(depth) => return depth,
            Depth::Visiting => {
                let message = format!("the parameters of {} contain that kind itself", quote_text(&kind.name));
                self.report_error(parameter_span, message, "use another kind, so that the nesting has a fixed depth");
                return 0;
            }
            // This bounds the recursion. The outermost kind gets the error.
            Depth::Unvisited if outer_depth > MAX_PARAMETER_DEPTH => return 0,
            Depth::Unvisited => {
                self.depths[index] = Depth::Visiting;
                let own_depth = usize::from(has_parameters(kind));
                let parameters = kind.get_enumerants().iter().flat_map(|enumerant| &enumerant.parameters);
                let inner_kinds = parameters
                    .map(|parameter| (&parameter.kind, parameter.span))
                    .chain(kind.get_bases().iter().map(|base| (base, parameter_span)));
                let inner_depths = inner_kinds
                    .filter_map(|(reference, span)| Some((model.get_kind(reference)?, span)))
                    .map(|(inner_kind, span)| self.measure_depth(inner_kind, span, outer_depth + own_depth));
                let depth = own_depth + inner_depths.max().unwrap_or(0);
                self.extents[index] = self.measure_extent(kind);
                depth
            }
        };
        if depth > MAX_PARAMETER_DEPTH {
            let name = quote_text(&kind.name);
            self.report_error(
                kind.name.span,
                format!("the parameters of {name} nest over {MAX_PARAMETER_DEPTH} deep"),
                "use fewer levels of enums with parameters",
            );
        }
        self.depths[index] = Depth::Measured(depth.min(MAX_PARAMETER_DEPTH));
        depth.min(MAX_PARAMETER_DEPTH)
    }

    /// Returns the greatest extent that an operand of `kind` can have. Its inner kinds must be measured already.
    fn measure_extent(&self, kind: &OperandKind) -> Extent {
        if let OperandKindData::Literal(LiteralEncoding::TypedNumber | LiteralEncoding::SpecConstantOpcode) = kind.data
        {
            return Extent::Unbounded;
        }
        if !self.propagates_parameter_extents {
            return Extent::Fixed;
        }
        let parameter_extents =
            kind.get_enumerants().iter().map(|enumerant| self.get_list_extent(&enumerant.parameters));
        parameter_extents
            .chain(kind.get_bases().iter().map(|base| self.get_kind_extent(base)))
            .max()
            .unwrap_or_default()
    }

    fn get_kind_extent(&self, kind: &Reference<OperandKindId>) -> Extent {
        kind.get_id().map_or(Extent::Fixed, |id| self.extents[id.to_index()])
    }

    /// Returns the extent of the last of `operands`.
    fn get_list_extent(&self, operands: &[Operand]) -> Extent {
        let Some(operand) = operands.last() else { return Extent::Fixed };
        self.get_kind_extent(&operand.kind).max(match operand.quantifier {
            Quantifier::One => Extent::Fixed,
            Quantifier::Optional => Extent::Optional,
            Quantifier::Repeated => Extent::Unbounded,
        })
    }

    /// `preceding_extent` is the extent of what precedes the member's first operand.
    fn validate_member(&mut self, enumeration: Enumeration<'_>, member: Member<'_>, preceding_extent: Extent) {
        if enumeration.is_mask() && !member.operands.is_empty() && !member.value.is_power_of_two() {
            let message = format!("{} has parameters, but its value is not a single bit", quote_text(member.name));
            self.report_error(member.name.span, message, "move the parameters to the enumerants of its bits");
        }
        let is_core_instruction = enumeration.is_opcodes() && enumeration.set.is_none();
        let find_defect = |index| {
            let defect = self.find_position_defect(member.operands, index, is_core_instruction);
            let extent = if index == 0 { preceding_extent } else { self.get_list_extent(&member.operands[..index]) };
            let operand = &member.operands[index];
            Some((operand, defect.or_else(|| extent.find_order_defect(operand.quantifier))?))
        };
        if let Some((operand, (defect, hint))) = (0..member.operands.len()).find_map(find_defect) {
            let (kind_name, name) = (quote_text(self.model.get_kind_name(&operand.kind)), quote_text(member.name));
            self.report_error(operand.span, format!("the operand {kind_name} of {name} {defect}"), hint);
        }
    }

    fn get_data(&self, operands: &[Operand], index: usize) -> Option<&OperandKindData> {
        Some(&self.model.get_kind(&operands.get(index)?.kind)?.data)
    }

    /// Checks an operand whose kind has a fixed position.
    fn find_position_defect(&self, operands: &[Operand], index: usize, is_core: bool) -> Option<Defect> {
        let has_role =
            |index, role| matches!(self.get_data(operands, index), Some(&OperandKindData::Id(other)) if other == role);
        let kind = self.model.get_kind(&operands[index].kind).filter(|kind| has_fixed_position(kind))?;
        let move_hint = "move or remove it; for an ordinary id, use `IdRef`";
        let (is_valid, defect, hint) = match kind.data {
            OperandKindData::Literal(LiteralEncoding::TypedNumber) => return None,
            _ if !is_core => {
                (false, "is valid only in a core instruction", "remove it, or use another kind, such as `IdRef`")
            }
            _ if operands[index].quantifier != Quantifier::One => {
                (false, "must have no quantifier", "remove its `quantifier`")
            }
            OperandKindData::Id(IdRole::ResultType) => {
                (index == 0 && has_role(1, IdRole::Result), "must be first, and be followed by `IdResult`", move_hint)
            }
            OperandKindData::Id(_) => (
                index == usize::from(has_role(0, IdRole::ResultType)),
                "must be first, or follow `IdResultType`",
                move_hint,
            ),
            OperandKindData::Literal(LiteralEncoding::ExtInstNumber) => (
                index == EXT_INST_NUMBER_INDEX
                    && has_role(0, IdRole::ResultType)
                    && has_role(index - 1, IdRole::Reference),
                "must follow the result type, the result and the id of the set",
                "order the operands as in `OpExtInst`",
            ),
            _ => return None,
        };
        (!is_valid).then_some((defect, hint))
    }
}

/// Returns true for the kinds that are valid only at certain indexes of an operand list.
fn has_fixed_position(kind: &OperandKind) -> bool {
    use LiteralEncoding::{ExtInstNumber, SpecConstantOpcode, TypedNumber};
    matches!(
        kind.data,
        OperandKindData::Id(IdRole::Result | IdRole::ResultType)
            | OperandKindData::Literal(TypedNumber | ExtInstNumber | SpecConstantOpcode)
    )
}
