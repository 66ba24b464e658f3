//! Builds an extended instruction set, and decides whether it has a header.

use super::merge::{MemberList, MergePolicy};
use super::resolve::{self, SymbolTable};
use super::{ModelBuilder, conventions, kinds, validate_copyright, validate_number};
use crate::diagnostic::{DiagnosticCollector, Rule, SpanDiagnostic};
use crate::model::{ExtInstSet, KnownSet, Name, SetHeader};
use crate::parser::{Document, Key, Number, SetScriptCall};
use crate::source::parse_set_name;
use crate::text::{is_identifier, quote_text};

/// Where a set's grammar comes from.
pub(crate) struct SetSource<'s> {
    pub(crate) file_name: &'s str,
    /// The calls of `makeExtinstHeaders.py`, if the set is part of a checkout.
    pub(crate) script_calls: Option<&'s [SetScriptCall]>,
}

impl ModelBuilder {
    pub(crate) fn add_set(
        &mut self,
        source: &SetSource<'_>,
        document: Document,
        diagnostics: &mut DiagnosticCollector,
    ) {
        let file_name = source.file_name;
        let name = parse_set_name(file_name).unwrap_or_else(|| file_name.trim_suffix(".json").trim_suffix(".grammar"));
        let known_set = KnownSet::find_by_name(name);
        let header = select_header(&document, source, known_set, diagnostics);
        conventions::check_order(&document, diagnostics);

        let policy = MergePolicy::new(&document, false);
        let mut kinds = kinds::validate_kinds(document.kinds, diagnostics);
        let declared_capabilities = resolve::list_capability_names(&kinds);
        let mut instructions = document.instructions.unwrap_or_default();
        let mut merge_members = |list: MemberList<'_>| policy.merge_members(list, &mut Vec::new(), diagnostics);
        let listed_instructions = merge_members(MemberList::from_instructions(&mut instructions));
        let mut listed_enumerants: Vec<_> =
            kinds.iter_mut().map(|kind| merge_members(MemberList::from_kind(kind))).collect();

        let last_set = self.model.sets.last();
        let first_kind_index = last_set.map_or(self.model.kinds.len(), |set| set.first_kind_index + set.kinds.len());
        let mut symbols = SymbolTable::new(&kinds, first_kind_index, declared_capabilities);
        let (instructions, kinds) = symbols.resolve_set(self.core_symbols.as_ref(), instructions, kinds, diagnostics);
        listed_enumerants.resize(kinds.len(), Vec::new());

        let mut keep_if_valid = |key: Key, number: Option<Number>| {
            number.filter(|number| {
                validate_number(number, u32::MAX, || format!("`{}`", key.as_str()), diagnostics).is_some()
            })
        };
        self.model.sets.push(ExtInstSet {
            name: Name::new(name, document.span),
            file_name: file_name.to_owned(),
            import_name: document.import_name.or(known_set.map(|known| Name::from_static(known.import_name))),
            header,
            version: keep_if_valid(Key::Version, document.version),
            revision: keep_if_valid(Key::Revision, document.revision),
            copyright: validate_copyright(document.copyright, diagnostics),
            instructions,
            kinds,
            listed_instructions,
            listed_enumerants,
            span: document.span,
            first_kind_index,
        });
    }
}

/// The set's own keys take precedence over a checkout's script, and that over the built-in table.
fn select_header(
    document: &Document,
    source: &SetSource<'_>,
    known_set: Option<&KnownSet>,
    diagnostics: &mut DiagnosticCollector,
) -> SetHeader {
    let append_extension = |base: &Name| Name::new(&format!("{base}.h"), base.span);
    let script_call = source.script_calls.map(|calls| calls.iter().rfind(|call| call.grammar_file == source.file_name));
    let (prefix, file_name) = match (&document.header_prefix, script_call, known_set) {
        (Some(Some(prefix)), ..) => (prefix.clone(), append_extension(prefix)),
        (Some(None), ..) => return SetHeader::None,
        (None, Some(Some(call)), _) => {
            (call.prefix.clone(), append_extension(call.header_base.as_ref().unwrap_or(&call.prefix)))
        }
        (None, Some(None), _) | (None, None, Some(KnownSet { is_hand_written: true, .. })) => {
            return SetHeader::HandWritten;
        }
        (None, None, Some(known)) => {
            (Name::new(known.prefix, document.span), Name::new(known.header_file, document.span))
        }
        (None, None, None) => return SetHeader::Unknown,
    };
    let file_name = document.header_file.clone().unwrap_or(file_name);

    let is_plain_character = |character: char| character.is_ascii_alphanumeric() || "._-+".contains(character);
    let (name, requirement) = if !is_identifier(&prefix) {
        (&prefix, "the prefix of a header must be a C identifier")
    } else if !file_name.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '_')
        || !file_name.chars().all(is_plain_character)
    {
        (&file_name, "a header's file name has no directory, and only ASCII letters, digits, `.`, `_`, `-` and `+`")
    } else {
        return SetHeader::Generated { prefix, file_name };
    };
    let diagnostic = SpanDiagnostic::new(
        Rule::BadSetHeader,
        name.span,
        format!("{} cannot name the set's header", quote_text(name)),
    );
    diagnostics.report_unless_suppressed(diagnostic.with_hint(requirement));
    SetHeader::None
}
