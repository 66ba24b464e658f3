//! Validates documents and builds the model from them.
//!
//! After an error the builder omits the invalid part and continues, so that one run reports every error, and the
//! model's invariants hold even then. The one exception is that a core grammar may keep an unresolved reference.

mod aliases;
mod conflicts;
mod conventions;
mod kinds;
mod merge;
mod resolve;
mod set;

use merge::{MemberList, MergePolicy};
use resolve::SymbolTable;
pub(crate) use set::SetSource;

use super::{CAPABILITY_KIND_NAME, Model, Name, SpirvVersion};
use crate::diagnostic::{DiagnosticCollector, Rule, Span, SpanDiagnostic};
use crate::parser::{Document, Key, Number};
use crate::text::{format_series, is_identifier_fragment, quote_text};

/// Identifiers repeat their kind's name, so without a limit the output could grow quadratically.
const MAX_NAME_BYTES: usize = 255;
/// Every target has its own copy of the banner.
const MAX_COPYRIGHT_LINES: usize = 1000;
/// A capability's extensions are repeated for each member that requires it.
const MAX_EXTENSIONS_BYTES: usize = 1024;

/// Builds one model: the core grammar first, if there is one, and then each set.
#[derive(Default)]
pub(crate) struct ModelBuilder {
    model: Model,
    /// `None` if the model has no core grammar, in which case references to one are not checked.
    core_symbols: Option<SymbolTable>,
}

impl ModelBuilder {
    /// Starts a model from a core grammar, to which any overlays have been appended.
    pub(crate) fn from_core(mut document: Document, diagnostics: &mut DiagnosticCollector) -> Self {
        let mut model = read_header_numbers(&document, diagnostics);
        model.copyright = validate_copyright(document.copyright.take(), diagnostics).unwrap_or_default();
        conventions::check_order(&document, diagnostics);

        let policy = MergePolicy::new(&document, true);
        let mut merge_members = |list: MemberList<'_>, diagnostics: &mut DiagnosticCollector| {
            policy.merge_members(list, &mut model.overlay_members, diagnostics)
        };
        let mut kinds = kinds::validate_kinds(document.kinds, diagnostics);
        let declared_capabilities = resolve::list_capability_names(&kinds);
        let mut instructions = document.instructions.unwrap_or_default();
        merge_members(MemberList::from_instructions(&mut instructions), diagnostics);
        for kind in &mut kinds {
            merge_members(MemberList::from_kind(kind), diagnostics);
        }
        let newest_version = document.major_version.and(document.minor_version).map(|_| model.version);
        conventions::check_core(&document.classes, newest_version, &instructions, &kinds, diagnostics);

        let mut symbols = SymbolTable::new(&kinds, 0, declared_capabilities);
        (model.instructions, model.kinds) = symbols.resolve_core(instructions, kinds, diagnostics);
        model.capability_kind = model.find_kind(CAPABILITY_KIND_NAME).map(|kind| kind.id);
        (model.classes, model.unknown_fields) = (document.classes, document.unknown_fields);
        validate_capability_extensions(&model, diagnostics);
        aliases::inherit_overlay_extensions(&mut model, &symbols);
        Self { model, core_symbols: Some(symbols) }
    }

    pub(crate) fn into_model(self) -> Model {
        self.model
    }
}

/// Returns a model that has only the magic number, the version and the revision of `document`.
fn read_header_numbers(document: &Document, diagnostics: &mut DiagnosticCollector) -> Model {
    let mut missing_keys = Vec::new();
    let mut read_number = |key: Key, number: &Option<Number>, max: u32| {
        missing_keys.extend(number.is_none().then_some(key));
        number
            .as_ref()
            .and_then(|number| validate_number(number, max, || format!("`{}`", key.as_str()), diagnostics))
            .unwrap_or(0)
    };
    let magic_number = read_number(Key::MagicNumber, &document.magic_number, u32::MAX);
    let major = read_number(Key::MajorVersion, &document.major_version, u8::MAX.into()) as u8;
    let minor = read_number(Key::MinorVersion, &document.minor_version, u8::MAX.into()) as u8;
    let revision = read_number(Key::Revision, &document.revision, i32::MAX as u32);
    missing_keys.extend(document.instructions.is_none().then_some(Key::Instructions));
    if !missing_keys.is_empty() {
        let keys = format_series(missing_keys.iter().map(|key| format!("`{}`", key.as_str())), "or");
        let diagnostic =
            SpanDiagnostic::new(Rule::MissingKey, document.span, format!("this core grammar has no {keys}"));
        diagnostics.report_error(diagnostic.with_hint("add what is missing at the top level"));
    }
    Model { magic_number, version: SpirvVersion { major, minor }, revision, ..Model::default() }
}

fn validate_copyright(lines: Option<Box<[Name]>>, diagnostics: &mut DiagnosticCollector) -> Option<Box<[Name]>> {
    let Some(excess_line) = lines.as_ref()?.get(MAX_COPYRIGHT_LINES) else { return lines };
    let message = format!("`copyright` has over {MAX_COPYRIGHT_LINES} lines");
    diagnostics.report_error(SpanDiagnostic::new(Rule::BannerText, excess_line.span, message));
    None
}

fn validate_capability_extensions(model: &Model, diagnostics: &mut DiagnosticCollector) {
    for capability in model.get_capabilities() {
        if capability.availability.extensions.iter().map(|name| name.len()).sum::<usize>() > MAX_EXTENSIONS_BYTES {
            let message =
                format!("the extensions of {} have over {MAX_EXTENSIONS_BYTES} bytes", quote_text(&capability.name));
            let diagnostic = SpanDiagnostic::new(Rule::TooManyExtensions, capability.name.span, message);
            diagnostics.report_error(diagnostic.with_hint("list only those that define it"));
        }
    }
}

/// Returns true if `name`, the value of `key`, can be part of an identifier in every target.
fn validate_name(name: &Name, key: Key, diagnostics: &mut DiagnosticCollector) -> bool {
    let is_valid = is_identifier_fragment(name) && name.len() <= MAX_NAME_BYTES;
    if !is_valid {
        let message = format!("`{}` value {} is not a valid identifier", key.as_str(), quote_text(name));
        let hint = format!("use 1 to {MAX_NAME_BYTES} ASCII letters, digits and `_`");
        diagnostics.report_unless_suppressed(SpanDiagnostic::new(Rule::BadName, name.span, message).with_hint(hint));
    }
    is_valid
}

/// Returns the value of `number` if it is at most `max`. `describe_subject` names it in the diagnostic.
fn validate_number(
    number: &Number,
    max: u32,
    describe_subject: impl FnOnce() -> String,
    diagnostics: &mut DiagnosticCollector,
) -> Option<u32> {
    let value = number.value.filter(|&value| value <= max);
    // A number without a span is absent, which the parser has reported.
    if value.is_none() && number.lexeme.span != Span::NONE {
        let message =
            format!("{} is {}, not an integer from 0 to {max}", describe_subject(), quote_text(&number.lexeme));
        diagnostics.report_error(SpanDiagnostic::new(Rule::BadNumber, number.lexeme.span, message));
    }
    value
}
