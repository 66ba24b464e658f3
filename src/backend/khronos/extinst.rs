//! The C header of an extended instruction set.

use askama::Template;
use enumset::EnumSet;
use foldhash::HashMap;

use super::c::C_FAMILY_EXTENSIONS;
use super::{AsOf, cpp};
use crate::backend::common::{CommentSyntax, Identifier, IdentifierValidator, Origin};
use crate::backend::{Backend, Context, Options, PendingFiles, Spelling, Symbol, Target};
use crate::diagnostic::{DiagnosticCollector, Rule, SpanDiagnostic};
use crate::error::Result;
use crate::loader::ModelScope;
use crate::model::{Enumeration, ExtInstSet, KnownSet, ListedMember, Model, Name, SetHeader};
use crate::output::{GeneratedFilePattern, OutputFile};
use crate::parser::Number;
use crate::text::quote_text;

pub(in crate::backend) const BACKEND: Backend = Backend {
    scope: ModelScope::Sets,
    features: EnumSet::empty(),
    source_extensions: C_FAMILY_EXTENSIONS,
    spell_symbol,
    build_files,
    create_file_pattern: Some(create_file_pattern),
    ..Backend::UPSTREAM
};

#[derive(Template)]
#[template(path = "khronos/extinst.h.txt")]
struct SetHeaderView<'m> {
    /// `None` selects the default banner.
    copyright: Option<&'m [Name]>,
    as_of: AsOf,
    guard: String,
    constants: Vec<Constant<'m>>,
    /// The instructions and then the kinds, where there are any.
    groups: Vec<Vec<SetEnum<'m>>>,
}

struct SetEnum<'m> {
    enumeration: Enumeration<'m>,
    name: String,
    members: Vec<Constant<'m>>,
}

struct Constant<'m> {
    name: String,
    number: &'m Number,
    origin: Origin<'m>,
}

fn format_member_name(prefix: &str, name: &str) -> String {
    [prefix, if name.starts_with(|c: char| c.is_ascii_uppercase()) { "" } else { "_" }, name].concat()
}

fn format_enum_name(prefix: &str, enumeration: Enumeration<'_>) -> String {
    [prefix, if enumeration.is_opcodes() { "Instructions" } else { enumeration.get_name() }].concat()
}

fn format_guard(file_name: &str) -> String {
    format!("SPIRV_UNIFIED1_{}_H_", file_name.trim_suffix(".h").replace(|c: char| !c.is_ascii_alphanumeric(), "_"))
}

fn spell_symbol(symbol: Symbol<'_>, _: &Options) -> Vec<Spelling> {
    let Some(set) = symbol.get_enumeration().set else { return Vec::new() };
    let hand_written = set.find_hand_written_header();
    let prefix = match (&set.header, hand_written) {
        (SetHeader::Generated { prefix, .. }, _) => prefix.as_str(),
        (_, Some(known)) => known.prefix,
        _ => return Vec::new(),
    };
    let create_spelling = |scope: Option<&str>, identifier| Spelling {
        scope: scope.map(str::to_owned),
        identifier,
        separator: "::",
        is_approximate: hand_written.is_some(),
        ..Spelling::default()
    };
    match (symbol, hand_written) {
        (Symbol::Type(enumeration), _) => vec![create_spelling(None, format_enum_name(prefix, enumeration))],
        (Symbol::Member(_, name, _), None) => vec![create_spelling(None, format_member_name(prefix, name))],
        (Symbol::Member(_, name, _), Some(known)) => {
            let name = heck::AsUpperCamelCase(name).to_string();
            let namespaced = known.namespace.map(|namespace| create_spelling(Some(namespace), name.clone()));
            [create_spelling(None, [prefix, &name].concat())].into_iter().chain(namespaced).collect()
        }
        (Symbol::Sentinel(enumeration), None) => {
            vec![create_spelling(None, format_enum_name(prefix, enumeration) + "Max")]
        }
        (Symbol::Sentinel(_) | Symbol::ToStringFunction(_), _) => Vec::new(),
    }
}

fn build_files<'c>(context: &'c Context<'_>, validator: &mut IdentifierValidator) -> Vec<OutputFile<'c>> {
    // Each header's owner, by include guard in lower case: file systems may ignore case, and one guard hides another.
    let to_key = |file_name: &str| format_guard(file_name).to_ascii_lowercase();
    let hand_written = KnownSet::get_all().iter().filter(|known| known.is_hand_written);
    let mut owners: HashMap<String, &str> = hand_written.map(|known| (to_key(known.header_file), known.name)).collect();
    let mut files = Vec::new();
    for set in &context.model.sets {
        let SetHeader::Generated { prefix, file_name } = &set.header else { continue };
        let is_core_name =
            ["spirv.", "spirv_decoder.", "spv.d"].iter().any(|core| file_name.to_ascii_lowercase().starts_with(core));
        let owner = *owners.entry(to_key(file_name)).or_insert(set.name.as_str());
        if is_core_name || set.name != owner {
            let owner = if is_core_name { "the core grammar".to_owned() } else { quote_text(owner) };
            let message = format!("the header {} collides with that of {owner}", quote_text(file_name));
            validator.report_violation(
                SpanDiagnostic::new(Rule::BadSetHeader, file_name.span, message)
                    .with_hint("choose another `header_file`"),
            );
        }
        files.push(build_set_header(set, prefix, file_name.to_string(), context.options.as_of, validator));
    }
    files
}

/// Returns true if `text` ends as the generated header called `file_name` does.
pub(crate) fn is_generated_set_header(file_name: &str, text: &str) -> bool {
    text.trim_end().ends_with(&format!("#endif // {}", format_guard(file_name)))
}

fn create_file_pattern<'c>(context: &'c Context<'_>) -> GeneratedFilePattern<'c> {
    // A header that somebody else maintains for a set of the grammar may have started as a generated one.
    let other_sets =
        context.model.sets.iter().filter(|set| {
            !matches!(set.header, SetHeader::Generated { .. }) && set.find_hand_written_header().is_none()
        });
    let declares_set = |text: &str, set: &ExtInstSet| {
        set.listed_instructions.first().is_some_and(|first| text.contains(&format!("{} = ", first.name)))
    };
    GeneratedFilePattern {
        directory: String::new(),
        matches_name: |file_name| {
            [".h", ".hh", ".hpp", ".inc"].iter().any(|extension| file_name.ends_with(extension))
                && !KnownSet::is_hand_written_header(file_name)
        },
        matches_contents: Box::new(move |file_name, text| {
            is_generated_set_header(file_name, text) && !other_sets.clone().any(|set| declares_set(text, set))
        }),
    }
}

/// Validates the header that each set would get if something named it, under a placeholder prefix.
pub(crate) fn validate_unnamed_sets(model: &Model, diagnostics: &mut DiagnosticCollector) -> Result<()> {
    let unnamed_sets = model.sets.iter().filter(|set| set.header == SetHeader::Unknown);
    let build_headers = |validator: &mut _| {
        unnamed_sets.map(|set| build_set_header(set, "NAME", String::new(), AsOf::default(), validator)).collect()
    };
    PendingFiles::from_builder(Target::ExtInst, diagnostics, build_headers).map(drop)
}

/// Builds the header `file_name` of `set`, whose identifiers start with `prefix`.
pub(crate) fn build_set_header<'m>(
    set: &'m ExtInstSet,
    prefix: &str,
    file_name: String,
    as_of: AsOf,
    validator: &mut IdentifierValidator,
) -> OutputFile<'m> {
    let build_enum = |enumeration: Enumeration<'m>| {
        let build_member = |ListedMember { name, number }: &'m ListedMember| Constant {
            name: format_member_name(prefix, name),
            number,
            origin: Origin::Declared(name),
        };
        SetEnum {
            enumeration,
            name: format_enum_name(prefix, enumeration),
            members: enumeration.get_listed_members().iter().map(build_member).collect(),
        }
    };
    let enums = set
        .iter_enumerations()
        .map(build_enum)
        .filter(|set_enum| !set_enum.enumeration.is_opcodes() || !set_enum.members.is_empty());
    let (instructions, kinds) = enums.partition(|set_enum| set_enum.enumeration.is_opcodes());
    let mut groups: Vec<Vec<_>> = vec![instructions, kinds];
    groups.retain(|group| !group.is_empty());

    let constants = [
        ("Version", set.version.as_ref().filter(|version| version.value != Some(0))),
        ("Revision", set.revision.as_ref()),
    ];
    let build_constant = |(name, number): (&str, Option<&'m Number>)| {
        Some(Constant { name: [prefix, name].concat(), number: number?, origin: Origin::Builtin })
    };
    let view = SetHeaderView {
        copyright: set.copyright.as_deref(),
        as_of,
        guard: format_guard(&file_name),
        constants: constants.into_iter().filter_map(build_constant).collect(),
        groups,
    };
    view.validate_identifiers(validator);
    OutputFile::from_template(file_name, view)
}

impl SetHeaderView<'_> {
    fn validate_identifiers(&self, validator: &mut IdentifierValidator) {
        CommentSyntax::C_LINES.validate_lines(self.copyright.unwrap_or_default(), validator);
        let iter_enums = || self.groups.iter().flatten();
        let iter_constants = || self.constants.iter().chain(iter_enums().flat_map(|set_enum| &set_enum.members));
        let append_suffix = |name, suffix| Identifier { prefix: "", name, suffix };
        // Tags have their own scope, and an enumerator may hide one.
        validator.validate_scope(&cpp::RESERVED_WORDS, |scope| {
            iter_enums()
                .for_each(|set_enum| scope.declare_identifier(&set_enum.name, Origin::from_type(set_enum.enumeration)));
        });
        validator.validate_scope(&cpp::RESERVED_WORDS, |scope| {
            scope.declare_builtins(&self.guard);
            self.constants.iter().for_each(|constant| {
                scope.declare_identifier(append_suffix(&constant.name, "_BitWidthPadding"), Origin::Builtin)
            });
            iter_enums().for_each(|set_enum| {
                scope.declare_identifier(
                    append_suffix(&set_enum.name, "Max"),
                    Origin::from_addition(set_enum.enumeration),
                )
            });
            iter_constants().for_each(|constant| scope.declare_identifier(&constant.name, constant.origin));
        });
        for Constant { number, .. } in iter_constants() {
            if number.lexeme.starts_with('0') && number.is_decimal() && number.value > Some(7) {
                let message = format!("{} has a leading zero, which would mean octal", quote_text(&number.lexeme));
                validator.report_violation(SpanDiagnostic::new(Rule::BadNumber, number.lexeme.span, message));
            }
        }
    }
}
