//! The identifiers to search for: each backend's spellings of the symbols that the changes affect.

use foldhash::{HashMap, HashSet};

use crate::backend::{Backend, Options, Spelling, Symbol};
use crate::diff::change::{CORE_SET, Change, ChangeKind, Severity};
use crate::diff::sides::Sides;
use crate::model::{Enumeration, Member, Model};

/// One spelling of a symbol that one change affects.
pub(super) struct Pattern<'m> {
    pub(super) change_index: usize,
    pub(super) symbol: Symbol<'m>,
    pub(super) spelling: Spelling,
    /// The enum that declares an unscoped member. C++ accepts it as a qualifier.
    pub(super) type_name: Option<String>,
    pub(super) replacement: Option<String>,
    source_extensions: &'static [&'static str],
}

impl Pattern<'_> {
    /// Returns true if a file with `extension` can have this spelling. C shares headers with C++, but has no scopes.
    pub(super) fn applies_to(&self, extension: &str) -> bool {
        let is_qualified = !self.spelling.namespace.is_empty() || self.spelling.scope.is_some();
        self.source_extensions.contains(&extension) && !(is_qualified && matches!(extension, "c" | "m"))
    }
}

/// What an identifier in source code may be.
#[derive(Default)]
pub(super) struct IdentifierRoles {
    /// The indices of the patterns that have this identifier.
    pub(super) pattern_indices: Vec<usize>,
    /// Each paste that makes a pattern's identifier from this one, and that pattern's index.
    pub(super) pastes: Vec<(usize, usize)>,
    /// True if it is a namespace or an enum that qualifies a pattern.
    pub(super) is_qualifier: bool,
}

#[derive(Default)]
pub(super) struct PatternIndex<'m> {
    pub(super) patterns: Vec<Pattern<'m>>,
    pub(super) roles: HashMap<String, IdentifierRoles>,
    /// The approximate patterns by `fold_identifier`.
    pub(super) approximate_roles: HashMap<String, IdentifierRoles>,
    /// The prefixes and namespaces of hand-written headers. Each approximate pattern has one of them verbatim.
    pub(super) approximate_prefixes: HashSet<&'static str>,
}

/// A symbol of the old side, and the symbol that replaces it if it was renamed.
type AffectedSymbol<'m> = (Symbol<'m>, Option<Symbol<'m>>);

/// Returns `identifier` in lower case and without underscores.
pub(super) fn fold_identifier(identifier: &str) -> String {
    identifier.chars().filter(|&character| character != '_').map(|character| character.to_ascii_lowercase()).collect()
}

impl<'m> PatternIndex<'m> {
    pub(super) fn from_changes(
        changes: &[Change],
        sides: &'m Sides,
        backends: &[&'static Backend],
        options: &Options,
    ) -> Self {
        let [old, new] = sides.models.each_ref().map(SymbolTable::from_model);
        let mut index = Self::default();
        for (change_index, change) in changes.iter().enumerate() {
            for (symbol, successor) in list_affected_symbols(change, &old, &new).unwrap_or_default() {
                let retained_symbol =
                    new.find_same_symbol(&change.set, symbol).filter(|_| change.change.is_name_loss());
                for backend in backends {
                    let spell = |symbol| (backend.spell_symbol)(symbol, options);
                    let [replacements, retained_spellings] =
                        [successor, retained_symbol].map(|symbol| symbol.map_or_default(spell));
                    let type_spellings = if matches!(symbol, Symbol::Member(..) | Symbol::Sentinel(_)) {
                        spell(Symbol::Type(symbol.get_enumeration()))
                    } else {
                        Vec::new()
                    };
                    let spellings = spell(symbol).into_iter().enumerate().flat_map(|(position, spelling)| {
                        list_header_spellings(spelling, sides.find_irregular_identifiers(symbol))
                            .into_iter()
                            .map(move |spelling| (position, spelling))
                    });
                    for (position, spelling) in spellings {
                        // A language may spell the old and the new name alike, or keep the old one as an alias.
                        let replacement = replacements.get(position);
                        if replacement == Some(&spelling) || retained_spellings.contains(&spelling) {
                            continue;
                        }
                        index.add_pattern(Pattern {
                            change_index,
                            symbol,
                            type_name: type_spellings.get(position).map(|spelling| spelling.identifier.clone()),
                            replacement: replacement.map(|new| match &new.scope {
                                Some(scope) if new.scope != spelling.scope => {
                                    [scope, new.separator, &new.identifier].concat()
                                }
                                _ => new.identifier.clone(),
                            }),
                            spelling,
                            source_extensions: backend.source_extensions,
                        });
                    }
                }
            }
        }
        index
    }

    fn add_pattern(&mut self, pattern: Pattern<'m>) {
        let Spelling { namespace, scope, identifier, is_approximate, .. } = &pattern.spelling;
        for qualifier in namespace.last().into_iter().chain(scope).chain(&pattern.type_name) {
            self.roles.entry(qualifier.clone()).or_default().is_qualifier = true;
        }
        let roles = if *is_approximate {
            let known_set = pattern.symbol.get_enumeration().set.and_then(|set| set.find_hand_written_header());
            self.approximate_prefixes
                .extend(known_set.into_iter().flat_map(|known| [known.prefix].into_iter().chain(known.namespace)));
            self.approximate_roles.entry(fold_identifier(identifier))
        } else {
            self.roles.entry(identifier.clone())
        };
        roles.or_default().pattern_indices.push(self.patterns.len());
        self.patterns.push(pattern);
    }
}

/// Returns `spelling`, followed by one variant of it for each of the `identifiers` that an edited header has instead.
fn list_header_spellings(spelling: Spelling, identifiers: Option<&Vec<String>>) -> Vec<Spelling> {
    let identifiers = identifiers.filter(|_| spelling.scope.is_none()).into_iter().flatten();
    let variants = identifiers.map(|identifier| Spelling { identifier: identifier.clone(), ..spelling.clone() });
    std::iter::once(spelling.clone()).chain(variants).collect()
}

/// The enumerations and members of one side, by the names that a `Change` has for them.
struct SymbolTable<'m> {
    model: &'m Model,
    enumerations: HashMap<(&'m str, &'m str), Enumeration<'m>>,
    members: HashMap<(&'m str, &'m str, &'m str), (&'m str, Member<'m>)>,
}

impl<'m> SymbolTable<'m> {
    fn from_model(model: &'m Model) -> Self {
        let mut table = Self { model, enumerations: HashMap::default(), members: HashMap::default() };
        for enumeration in model.iter_enumerations() {
            let (set, kind) = (enumeration.set.map_or(CORE_SET, |set| &set.file_name), enumeration.get_name());
            table.enumerations.insert((set, kind), enumeration);
            for member in enumeration.iter_members() {
                table
                    .members
                    .extend(member.iter_names().map(|name| ((set, kind, name.as_str()), (name.as_str(), member))));
            }
        }
        table
    }

    fn find_enumeration(&self, set: &str, kind: &str) -> Option<Enumeration<'m>> {
        self.enumerations.get(&(set, kind)).copied()
    }

    fn find_member(&self, set: &str, kind: &str, name: &str) -> Option<(&'m str, Member<'m>)> {
        self.members.get(&(set, kind, name)).copied()
    }

    fn find_member_symbol(&self, set: &str, kind: &str, name: &str) -> Option<Symbol<'m>> {
        let (name, member) = self.find_member(set, kind, name)?;
        Some(Symbol::Member(self.find_enumeration(set, kind)?, name, member.value))
    }

    /// Returns the symbol that corresponds to `symbol` in the enumeration `kind`.
    fn translate_symbol(&self, set: &str, kind: &str, symbol: Symbol<'_>) -> Option<Symbol<'m>> {
        match symbol {
            Symbol::Type(_) => self.find_enumeration(set, kind).map(Symbol::Type),
            Symbol::Sentinel(_) => self.find_enumeration(set, kind).map(Symbol::Sentinel),
            Symbol::ToStringFunction(_) => self.find_enumeration(set, kind).map(Symbol::ToStringFunction),
            Symbol::Member(_, name, _) => self.find_member_symbol(set, kind, name),
        }
    }

    /// Returns the core symbol with the same names. A set's header omits aliases, so its symbols are never the same.
    fn find_same_symbol(&self, set: &str, symbol: Symbol<'_>) -> Option<Symbol<'m>> {
        self.translate_symbol(set, symbol.get_enumeration().get_name(), symbol).filter(|_| set == CORE_SET)
    }
}

fn iter_member_symbols<'m>(enumeration: Enumeration<'m>, member: Member<'m>) -> impl Iterator<Item = Symbol<'m>> {
    member.iter_names().map(move |name| Symbol::Member(enumeration, name, member.value))
}

fn iter_enumeration_symbols(enumeration: Enumeration<'_>) -> impl Iterator<Item = Symbol<'_>> {
    let members = enumeration.iter_members().flat_map(move |member| iter_member_symbols(enumeration, member));
    [Symbol::Type, Symbol::Sentinel, Symbol::ToStringFunction]
        .map(|create_symbol| create_symbol(enumeration))
        .into_iter()
        .chain(members)
}

fn list_affected_symbols<'m>(
    change: &Change,
    old: &SymbolTable<'m>,
    new: &SymbolTable<'m>,
) -> Option<Vec<AffectedSymbol<'m>>> {
    use ChangeKind::*;
    let (set, old_kind) = (change.set.as_str(), change.old_kind.as_deref().unwrap_or(&change.kind));
    let old_name = change.get_old_name();
    let find_successor = || {
        let enumeration = new.find_enumeration(set, &change.kind)?;
        enumeration.find_member(change.value?).map(|member| Symbol::Member(enumeration, member.name, member.value))
    };
    Some(match change.change {
        Renamed | RenamedOrReused | PreferredNameChanged | ZeroRenamed | Unlisted => {
            vec![(old.find_member_symbol(set, old_kind, old_name)?, find_successor())]
        }
        Removed | Renumbered => {
            let keeps_meaning = change.severity != Severity::Binary;
            vec![(old.find_member_symbol(set, old_kind, old_name)?, find_successor().filter(|_| keeps_meaning))]
        }
        ClassChanged if change.severity == Severity::Compatible => return None,
        ValueReused | ResultChanged | OperandsChanged | VersionChanged | CapabilitiesChanged | ExtensionsChanged
        | ProvisionalChanged | ClassChanged => {
            let enumeration = old.find_enumeration(set, old_kind)?;
            let member = old
                .find_member(set, old_kind, old_name)
                .map(|(_, member)| member)
                .or_else(|| enumeration.find_member(change.value?))?;
            iter_member_symbols(enumeration, member).map(|symbol| (symbol, None)).collect()
        }
        ToStringChanged => vec![(Symbol::ToStringFunction(old.find_enumeration(set, old_kind)?), None)],
        KindRemoved | KindRenamed | KindChanged => {
            let find_successor =
                |symbol| new.translate_symbol(set, &change.kind, symbol).filter(|_| change.change == KindRenamed);
            iter_enumeration_symbols(old.find_enumeration(set, old_kind)?)
                .map(|symbol| (symbol, find_successor(symbol)))
                .collect()
        }
        SetRemoved | SetHeaderChanged | ImportNameChanged => {
            let enumerations = old.model.sets.iter().find(|candidate| candidate.file_name == set)?.iter_enumerations();
            let find_successor = |symbol: Symbol<'m>| {
                new.translate_symbol(set, symbol.get_enumeration().get_name(), symbol)
                    .filter(|_| change.change == SetHeaderChanged)
            };
            enumerations.flat_map(iter_enumeration_symbols).map(|symbol| (symbol, find_successor(symbol))).collect()
        }
        _ => return None,
    })
}
