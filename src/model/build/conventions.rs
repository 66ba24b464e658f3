//! The conventions that upstream's generator enforces. They concern how a document is written, which the model omits.

use std::cell::LazyCell;

use foldhash::HashSet;

use super::kinds::ValidKind;
use crate::diagnostic::{DiagnosticCollector, Rule, SpanDiagnostic};
use crate::model::availability::create_version_error;
use crate::model::{CAPABILITY_KIND_NAME, Category, InstructionClass, Name, SpirvVersion, Version};
use crate::parser::{Document, MemberDeclaration};
use crate::text::{iter_table_rows, quote_text};

const DOUBLY_ENABLED_EXEMPTIONS: &str = include_str!("../../../grammar/tables/doubly-enabled.txt");

/// Checks that each list is sorted by value. An overlay's members are placed by value, so they are exempt.
pub(super) fn check_order(document: &Document, diagnostics: &mut DiagnosticCollector) {
    for list in document.iter_member_lists().filter(|_| diagnostics.is_enabled(Rule::OutOfOrder)).collect::<Vec<_>>() {
        let numbered = list.iter().filter(|member| member.number.value.is_some() && !member.is_from_overlay);
        for (previous, member) in numbered.clone().zip(numbered.skip(1)).filter(|(a, b)| a.get_value() > b.get_value())
        {
            let message =
                format!("{} is {}, but follows {}", quote_text(&member.name), member.get_value(), previous.get_value());
            diagnostics.report_if_enabled(
                SpanDiagnostic::new(Rule::OutOfOrder, member.number.lexeme.span, message)
                    .with_related(previous.number.lexeme.span, "the previous value")
                    .with_hint("keep the list sorted"),
            );
        }
    }
}

/// Checks the merged members of a core grammar whose own version is `newest_version`.
pub(super) fn check_core(
    classes: &[InstructionClass],
    newest_version: Option<SpirvVersion>,
    instructions: &[MemberDeclaration],
    kinds: &[ValidKind],
    diagnostics: &mut DiagnosticCollector,
) {
    if diagnostics.is_enabled(Rule::UnknownClass) {
        check_classes(classes, instructions, diagnostics);
    }
    if diagnostics.is_enabled(Rule::BadVersion) {
        check_versions(newest_version, instructions, kinds, diagnostics);
    }
    if diagnostics.is_enabled(Rule::Unusable) || diagnostics.is_enabled(Rule::DoublyEnabled) {
        check_enabling(instructions, kinds, diagnostics);
    }
}

fn check_classes(
    classes: &[InstructionClass],
    instructions: &[MemberDeclaration],
    diagnostics: &mut DiagnosticCollector,
) {
    for class in classes.iter().filter(|class| class.tag.is_empty()) {
        diagnostics.report_unless_suppressed(SpanDiagnostic::new(
            Rule::UnknownClass,
            class.tag.span,
            "this class has an empty `tag`",
        ));
    }
    let tags: HashSet<&str> = classes.iter().map(|class| class.tag.as_str()).filter(|tag| !tag.is_empty()).collect();
    for MemberDeclaration { name, class, .. } in instructions {
        let diagnostic = match class {
            Some(class) if tags.contains(class.as_str()) || diagnostics.is_suppressed(class.span) => continue,
            Some(class) => {
                SpanDiagnostic::new(Rule::UnknownClass, class.span, format!("there is no class {}", quote_text(class)))
                    .with_hint(diagnostics.suggest_names(
                        class,
                        tags.iter().copied(),
                        "declare it in `instruction_printing_class`",
                    ))
            }
            None => SpanDiagnostic::new(Rule::UnknownClass, name.span, format!("{} has no `class`", quote_text(name)))
                .with_hint("give it a `tag` of `instruction_printing_class`"),
        };
        diagnostics.report_if_enabled(diagnostic);
    }
}

fn check_versions(
    newest_version: Option<SpirvVersion>,
    instructions: &[MemberDeclaration],
    kinds: &[ValidKind],
    diagnostics: &mut DiagnosticCollector,
) {
    let find_version_error = |text: &Name| match SpirvVersion::parse_text(text) {
        None => Some(create_version_error(text)),
        Some(version) => newest_version.is_some_and(|newest| version > newest).then(|| {
            SpanDiagnostic::new(Rule::BadVersion, text.span, format!("{version} is later than this grammar's version"))
                .with_hint("correct it, or raise `minor_version`")
        }),
    };
    let enumerants =
        kinds.iter().flat_map(|kind| kind.declaration.enumerants.iter().map(|member| (member, kind.category)));
    for (member, category) in instructions.iter().map(|member| (member, Category::ValueEnum)).chain(enumerants) {
        let may_omit_version = member.is_from_overlay || category == Category::BitEnum && member.get_value() == 0;
        if member.version.is_none() && !may_omit_version {
            let diagnostic = SpanDiagnostic::new(
                Rule::BadVersion,
                member.name.span,
                format!("{} has no `version`", quote_text(&member.name)),
            );
            diagnostics.report_if_enabled(diagnostic.with_hint("write \"None\" if only an extension provides it"));
        }
        let first_version = member.version.as_ref().filter(|version| *version != Version::NONE_TEXT);
        for text in first_version.into_iter().chain(member.last_version.as_deref()) {
            find_version_error(text)
                .into_iter()
                .for_each(|diagnostic| diagnostics.report_unless_suppressed(diagnostic));
        }
    }
    for ValidKind { declaration: kind, .. } in kinds {
        if let Some(version) = &kind.version {
            let diagnostic = SpanDiagnostic::new(
                Rule::BadVersion,
                version.span,
                format!("the kind {} has a `version`", quote_text(&kind.name)),
            );
            diagnostics.report_if_enabled(diagnostic.with_hint("only its enumerants have one"));
        }
    }
}

fn check_enabling(instructions: &[MemberDeclaration], kinds: &[ValidKind], diagnostics: &mut DiagnosticCollector) {
    let has_no_version = |member: &&MemberDeclaration| match &member.version {
        Some(version) => version == Version::NONE_TEXT,
        None => member.is_from_overlay && !member.extensions.is_empty(),
    };
    let create_unusable_error = |member: &MemberDeclaration, missing: &str| {
        let message =
            format!("no module can use {}: its version is \"None\" and it has no {missing}", quote_text(&member.name));
        SpanDiagnostic::new(Rule::Unusable, member.name.span, message)
    };
    let exempt_names = LazyCell::new(|| iter_table_rows(DOUBLY_ENABLED_EXEMPTIONS).collect::<HashSet<&str>>());

    for member in instructions.iter().filter(has_no_version) {
        match (member.capabilities.is_empty(), member.extensions.is_empty()) {
            (true, true) => diagnostics.report_if_enabled(
                create_unusable_error(member, "capability or extension").with_hint("give it a capability"),
            ),
            (false, false) if !exempt_names.contains(member.name.as_str()) => {
                let message = format!("{} is enabled by both a capability and an extension", quote_text(&member.name));
                let diagnostic = SpanDiagnostic::new(Rule::DoublyEnabled, member.name.span, message);
                diagnostics.report_if_enabled(diagnostic.with_hint("list the extension on the capability only"));
            }
            _ => {}
        }
    }
    let capability_kinds = kinds.iter().filter(|kind| kind.declaration.name == CAPABILITY_KIND_NAME);
    for member in capability_kinds.flat_map(|kind| &kind.declaration.enumerants).filter(has_no_version) {
        if member.extensions.is_empty() {
            diagnostics.report_if_enabled(
                create_unusable_error(member, "extension").with_hint("list the extension that provides it"),
            );
        }
    }
}
