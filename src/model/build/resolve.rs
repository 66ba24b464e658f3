//! Converts merged declarations into the model's types, and resolves their references to ids.

use foldhash::{HashMap, HashSet};
use indexmap::IndexSet;

use super::kinds::ValidKind;
use crate::diagnostic::{DiagnosticCollector, Rule, SpanDiagnostic};
use crate::model::{
    Availability, CAPABILITY_KIND_NAME, CapabilityId, Category, Enumerant, IdRole, Instruction, LiteralEncoding,
};
use crate::model::{
    Name, Operand, OperandKind, OperandKindData, OperandKindId, Provenance, Reference, SpirvVersion, Version,
};
use crate::parser::{MemberDeclaration, OperandDeclaration};
use crate::text::quote_text;

/// A literal of the specification that grammars used for a while before they declared it.
const IMPLICIT_KIND_NAME: &str = "LiteralFloat";

/// The kinds and capabilities that one document declares.
pub(super) struct SymbolTable {
    kinds: HashMap<Name, (OperandKindId, Category)>,
    /// Each name of a capability, its id, and the canonical name if this one is an alias.
    capabilities: HashMap<Name, (CapabilityId, Option<Name>)>,
    /// The capabilities that are declared but have no id, because they are invalid or belong to a set.
    unresolvable_capabilities: HashSet<Name>,
    next_kind_index: usize,
}

/// Returns every name in the `Capability` kind, including those of invalid declarations.
pub(super) fn list_capability_names(kinds: &[ValidKind]) -> Vec<Name> {
    iter_capabilities(kinds).flat_map(MemberDeclaration::iter_names).cloned().collect()
}

fn iter_capabilities(kinds: &[ValidKind]) -> impl Iterator<Item = &MemberDeclaration> {
    kinds
        .iter()
        .filter(|kind| kind.declaration.name == CAPABILITY_KIND_NAME)
        .flat_map(|kind| &kind.declaration.enumerants)
}

impl SymbolTable {
    /// `kinds` get ids from `first_kind_index` on. `declared_capabilities` is from before their members were merged.
    pub(super) fn new(kinds: &[ValidKind], first_kind_index: usize, declared_capabilities: Vec<Name>) -> Self {
        let ids = (first_kind_index..).map(OperandKindId::from_index);
        Self {
            kinds: kinds
                .iter()
                .zip(ids)
                .map(|(kind, id)| (kind.declaration.name.clone(), (id, kind.category)))
                .collect(),
            capabilities: HashMap::default(),
            unresolvable_capabilities: declared_capabilities.into_iter().collect(),
            next_kind_index: first_kind_index + kinds.len(),
        }
    }

    pub(super) fn find_kind(&self, name: &str) -> Option<OperandKindId> {
        self.kinds.get(name).map(|(id, _)| *id)
    }

    pub(super) fn find_capability(&self, name: &str) -> Option<CapabilityId> {
        self.capabilities.get(name).map(|(id, _)| *id)
    }

    pub(super) fn resolve_core(
        &mut self,
        instructions: Vec<MemberDeclaration>,
        kinds: Vec<ValidKind>,
        diagnostics: &mut DiagnosticCollector,
    ) -> (Vec<Instruction>, Vec<OperandKind>) {
        self.capabilities.reserve(self.unresolvable_capabilities.len());
        for (index, capability) in iter_capabilities(&kinds).enumerate() {
            for name in capability.iter_names().filter_map(|name| self.unresolvable_capabilities.take(name)) {
                let canonical_name = (name != capability.name).then(|| capability.name.clone());
                self.capabilities.insert(name, (CapabilityId::from_index(index), canonical_name));
            }
        }
        Resolver { symbols: self, scope: Scope::Core, implicit_kind: None, diagnostics }
            .convert_document(instructions, kinds)
    }

    /// `core` is `None` if the set is loaded without a core grammar.
    pub(super) fn resolve_set(
        &mut self,
        core: Option<&Self>,
        instructions: Vec<MemberDeclaration>,
        kinds: Vec<ValidKind>,
        diagnostics: &mut DiagnosticCollector,
    ) -> (Vec<Instruction>, Vec<OperandKind>) {
        let scope = core.map_or(Scope::SetWithoutCore, Scope::Set);
        Resolver { symbols: self, scope, implicit_kind: None, diagnostics }.convert_document(instructions, kinds)
    }
}

#[derive(Clone, Copy)]
enum Scope<'r> {
    Core,
    /// A name that the set does not declare is looked up in this core grammar.
    Set(&'r SymbolTable),
    SetWithoutCore,
}

struct Resolver<'r> {
    symbols: &'r mut SymbolTable,
    scope: Scope<'r>,
    implicit_kind: Option<OperandKind>,
    diagnostics: &'r mut DiagnosticCollector,
}

impl<'r> Resolver<'r> {
    fn convert_document(
        mut self,
        instructions: Vec<MemberDeclaration>,
        kinds: Vec<ValidKind>,
    ) -> (Vec<Instruction>, Vec<OperandKind>) {
        let mut kinds: Vec<OperandKind> = kinds.into_iter().map(|kind| self.convert_kind(kind)).collect();
        let instructions = instructions.into_iter().map(|instruction| self.convert_instruction(instruction)).collect();
        kinds.extend(self.implicit_kind);
        (instructions, kinds)
    }

    fn convert_kind(&mut self, ValidKind { category, declaration: kind }: ValidKind) -> OperandKind {
        let is_capability = kind.name == CAPABILITY_KIND_NAME;
        let convert_enumerants = |resolver: &mut Self| {
            kind.enumerants.into_iter().map(|member| resolver.convert_enumerant(member, is_capability)).collect()
        };
        let data = match category {
            Category::ValueEnum => OperandKindData::ValueEnum(convert_enumerants(self)),
            Category::BitEnum => OperandKindData::BitEnum(convert_enumerants(self)),
            Category::Id => OperandKindData::Id(IdRole::from_kind_name(&kind.name)),
            Category::Literal => OperandKindData::Literal(LiteralEncoding::from_kind_name(&kind.name)),
            Category::Composite => OperandKindData::Composite(
                kind.bases.into_iter().map(|base| self.resolve_base(&kind.name, base)).collect(),
            ),
        };
        let (id, _) = self.symbols.kinds[&kind.name];
        OperandKind { id, name: kind.name, doc: kind.doc, data, unknown_fields: kind.unknown_fields }
    }

    fn convert_instruction(&mut self, mut member: MemberDeclaration) -> Instruction {
        let has_role = |role| member.operands.iter().any(|operand| IdRole::from_kind_name(&operand.kind) == role);
        let (has_result, has_result_type) = (has_role(IdRole::Result), has_role(IdRole::ResultType));
        let (class, is_extended) = (member.class.take(), !matches!(self.scope, Scope::Core));
        let Enumerant { name, aliases, value: opcode, parameters: operands, availability, provenance } =
            self.convert_enumerant(member, false);
        Instruction {
            name,
            aliases,
            opcode,
            operands,
            availability,
            class,
            has_result,
            has_result_type,
            is_extended,
            provenance,
        }
    }

    #[inline]
    fn convert_enumerant(&mut self, member: MemberDeclaration, is_capability: bool) -> Enumerant {
        let value = member.get_value();
        let version = match &member.version {
            Some(text) if text != Version::NONE_TEXT => Version::from_name(text),
            None if member.extensions.is_empty() => Version::Core(SpirvVersion::FIRST),
            _ => Version::None,
        };
        let availability = Availability {
            version,
            last_version: member.last_version.as_deref().map(Version::from_name),
            capabilities: self.resolve_capabilities(&member.capabilities),
            extensions: member.extensions,
            is_provisional: member.provisional == Some(true),
            declares_version: member.version.is_some() || member.is_from_overlay,
            declares_provisional: member.provisional.is_some(),
            is_capability,
        };
        let convert_operand = |OperandDeclaration { kind, name, quantifier }| Operand {
            span: kind.span,
            kind: self.resolve_kind(kind),
            quantifier,
            name,
        };
        let MemberDeclaration { name, aliases, span, source_index, unknown_fields, .. } = member;
        Enumerant {
            name,
            aliases,
            value,
            parameters: member.operands.into_iter().map(convert_operand).collect(),
            availability,
            provenance: Provenance { span, value_span: member.number.lexeme.span, source_index, unknown_fields },
        }
    }

    /// Iterates over the document's own table and then, for a set, that of the core grammar.
    fn iter_tables(&self) -> impl Iterator<Item = &SymbolTable> {
        [Some(&*self.symbols), if let Scope::Set(core) = self.scope { Some(core) } else { None }].into_iter().flatten()
    }

    fn resolve_base(&mut self, composite_name: &str, base: Name) -> Reference<OperandKindId> {
        if !matches!(self.iter_tables().find_map(|table| table.kinds.get(&base)), Some((_, Category::Composite))) {
            return self.resolve_kind(base);
        }
        let message = format!("the composite {} has another composite as a base", quote_text(composite_name));
        self.diagnostics.report_error(
            SpanDiagnostic::new(Rule::BadCategory, base.span, message).with_hint("list that one's bases instead"),
        );
        Reference::Unresolved(Box::new(base))
    }

    #[inline]
    fn resolve_kind(&mut self, name: Name) -> Reference<OperandKindId> {
        let id = self.symbols.find_kind(&name).or_else(|| self.iter_tables().nth(1)?.find_kind(&name));
        id.map_or_else(|| self.resolve_undeclared_kind(name), Reference::Resolved)
    }

    #[cold]
    fn resolve_undeclared_kind(&mut self, name: Name) -> Reference<OperandKindId> {
        let is_core = matches!(self.scope, Scope::Core);
        if matches!(self.scope, Scope::SetWithoutCore) || self.diagnostics.is_suppressed(name.span) {
            return Reference::Unresolved(Box::new(name));
        }
        if name == IMPLICIT_KIND_NAME {
            let id = OperandKindId::from_index(self.symbols.next_kind_index);
            self.symbols.kinds.insert(name.clone(), (id, Category::Literal));
            let data = OperandKindData::Literal(LiteralEncoding::from_kind_name(&name));
            self.implicit_kind = Some(OperandKind { id, name, doc: None, data, unknown_fields: Box::default() });
            return Reference::Resolved(id);
        }
        if is_core || self.diagnostics.is_enabled(Rule::UnknownKind) {
            let core = if let Scope::Set(core) = self.scope { Some(core) } else { None };
            let candidates =
                [&*self.symbols].into_iter().chain(core).flat_map(|table| table.kinds.keys()).map(Name::as_str);
            let hint = self.diagnostics.suggest_names(&name, candidates, "declare it in `operand_kinds`");
            let diagnostic =
                SpanDiagnostic::new(Rule::UnknownKind, name.span, format!("there is no kind {}", quote_text(&name)))
                    .with_hint(hint);
            if is_core {
                self.diagnostics.report_error(diagnostic)
            } else {
                self.diagnostics.report_if_enabled(diagnostic.into_warning())
            }
        }
        Reference::Unresolved(Box::new(name))
    }

    /// Returns the distinct capabilities that `names` refer to.
    fn resolve_capabilities(&mut self, names: &[Name]) -> Box<[Reference<CapabilityId>]> {
        let references: Box<[_]> = names.iter().map(|name| self.resolve_capability(name)).collect();
        // Comparing pairs finds repeats in the usual short list without allocating a set.
        if references.len() <= 8 && (1..references.len()).all(|index| !references[..index].contains(&references[index]))
        {
            return references;
        }
        let mut listed_names = foldhash::HashSet::default();
        for name in names.iter().filter(|name| !listed_names.insert(name.as_str())) {
            let message = format!("{} is already in this list", quote_text(name));
            let diagnostic = SpanDiagnostic::new(Rule::DuplicateRequirement, name.span, message);
            self.diagnostics.report_if_enabled(diagnostic.with_hint("remove it, or replace it with the intended name"));
        }
        references.into_iter().collect::<IndexSet<_, foldhash::fast::RandomState>>().into_iter().collect()
    }

    fn resolve_capability(&mut self, name: &Name) -> Reference<CapabilityId> {
        let core = if let Scope::Set(core) = self.scope { core } else { &*self.symbols };
        if let Some((id, canonical_name)) = core.capabilities.get(name) {
            if let Some(canonical_name) = canonical_name
                && self.diagnostics.is_enabled(Rule::CapabilityAlias)
            {
                let diagnostic =
                    SpanDiagnostic::new(Rule::CapabilityAlias, name.span, format!("{} is an alias", quote_text(name)));
                self.diagnostics.report_if_enabled(
                    diagnostic.with_hint(format!("use the canonical name, {}", quote_text(canonical_name))),
                );
            }
            return Reference::Resolved(*id);
        }
        let is_declared = self.iter_tables().any(|table| table.unresolvable_capabilities.contains(name));
        let is_reported = match self.scope {
            Scope::Core => true,
            Scope::Set(_) => self.diagnostics.is_enabled(Rule::UnknownCapability),
            Scope::SetWithoutCore => false,
        };
        if is_reported && !is_declared {
            let candidates = core.capabilities.keys().map(Name::as_str);
            let hint = self.diagnostics.suggest_names(name, candidates, "declare it in the `Capability` kind");
            let message = format!("there is no capability {}", quote_text(name));
            self.diagnostics.report_unless_suppressed(
                SpanDiagnostic::new(Rule::UnknownCapability, name.span, message).with_hint(hint),
            );
        }
        Reference::Unresolved(Box::new(name.clone()))
    }
}
