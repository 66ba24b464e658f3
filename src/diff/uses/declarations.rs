//! The imports, aliases and declarations that decide what a name in source code refers to.

use foldhash::{HashMap, HashSet};

use super::SourceCode;
use super::patterns::{IdentifierRoles, PatternIndex};
use super::tokens::{Occurrence, visit_occurrences};
use crate::parser::{Language, TokenKind};

/// What one file, or all the files of one language, state about the names that are searched for.
#[derive(Default)]
pub(super) struct Declarations {
    /// The namespaces and enums whose contents need no qualifier.
    pub(super) imports: HashSet<String>,
    /// Maps another name for a namespace or an enum to its original names. Each scope may define it differently.
    aliases: HashMap<String, HashSet<String>>,
    /// The searched identifiers that the code declares itself.
    pub(super) declared_names: HashSet<String>,
}

impl Declarations {
    /// Adds what `code` declares for other files: all of a C or C++ header's declarations, and otherwise the aliases
    /// and C#'s `global using static`.
    pub(super) fn add_shared_file(&mut self, code: &SourceCode<'_>, index: &PatternIndex<'_>) {
        visit_occurrences(code, |occurrence| match index.roles.get(occurrence.name) {
            Some(roles) if code.language == Language::C => self.add_occurrence(occurrence, roles, false),
            Some(roles) if roles.is_qualifier => {
                if occurrence.find_path_start().get_previous(3).text == "global" {
                    self.add_occurrence(occurrence, roles, false);
                }
                self.add_alias(occurrence, [occurrence.name.to_owned()]);
            }
            _ => self.add_indirect_alias(occurrence, None, code.language == Language::C),
        });
    }

    /// Returns the namespaces and enums for which `alias` stands.
    pub(super) fn find_originals(&self, alias: &str) -> Option<&HashSet<String>> {
        self.aliases.get(alias)
    }

    /// Records what `occurrence` declares. `is_file_local` includes what holds only in its own file.
    pub(super) fn add_occurrence(
        &mut self,
        occurrence: Occurrence<'_, '_>,
        roles: &IdentifierRoles,
        is_file_local: bool,
    ) {
        let name = occurrence.name;
        if !roles.pattern_indices.is_empty() && occurrence.is_declaration() {
            self.declared_names.insert(name.to_owned());
        }
        if !roles.is_qualifier {
            return;
        }
        if is_import(occurrence, is_file_local) {
            self.imports.insert(name.to_owned());
        }
        self.add_alias(occurrence, [name.to_owned()]);
    }

    /// Records an alias or an import of `occurrence`, if that is itself an alias here or in `shared`.
    #[inline]
    pub(super) fn add_indirect_alias(
        &mut self,
        occurrence: Occurrence<'_, '_>,
        shared: Option<&Self>,
        includes_imports: bool,
    ) {
        // Most identifiers are followed by one of these, which saves their lookup.
        if matches!(occurrence.get_next(1).text, "(" | ")" | "," | "." | "->" | "=") {
            return;
        }
        let originals = self.find_originals(occurrence.name).or_else(|| shared?.find_originals(occurrence.name));
        if let Some(originals) = originals.filter(|_| !occurrence.is_member_access()).cloned() {
            if includes_imports && is_import(occurrence, false) {
                self.imports.extend(originals.iter().cloned());
            }
            self.add_alias(occurrence, originals);
        }
    }

    /// Maps the alias that the code gives `occurrence`, if there is one, to `originals`.
    fn add_alias(&mut self, occurrence: Occurrence<'_, '_>, originals: impl IntoIterator<Item = String>) {
        let path_start = occurrence.find_path_start();
        let [before_previous, previous] = [2, 1].map(|distance| path_start.get_previous(distance));
        let next = occurrence.get_next(1);
        let alias = match (before_previous.text, previous.text, next.text) {
            (_, "typedef", _) | ("typedef", "const" | "enum", _) => next,
            (_, "=", _) if is_path_end(occurrence) => before_previous,
            (.., "as") => occurrence.get_next(2),
            _ if before_previous.kind == TokenKind::DefineStart && next.kind == TokenKind::DefineEnd => previous,
            _ => return,
        };
        if alias.kind == TokenKind::Identifier {
            self.aliases.entry(alias.text.to_owned()).or_default().extend(originals);
        }
    }
}

fn is_path_end(occurrence: Occurrence<'_, '_>) -> bool {
    !["::", ".", "[", "("].contains(&occurrence.get_next(1).text)
}

/// Returns true if the contents of the namespace or enum `occurrence` need no qualifier from here on.
fn is_import(occurrence: Occurrence<'_, '_>, is_file_local: bool) -> bool {
    let path_start = occurrence.find_path_start();
    match [2, 1].map(|distance| path_start.get_previous(distance).text) {
        ["using", "namespace" | "enum" | "static"] => is_path_end(occurrence),
        [_, "namespace"] => is_file_local,
        _ if occurrence.is_open_module() => true,
        _ => {
            occurrence.get_next(1).text == occurrence.get_separator()
                && matches!(occurrence.get_next(2).text, "*" | "{")
        }
    }
}
