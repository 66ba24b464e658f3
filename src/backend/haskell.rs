//! The modules under `Language/SpirV`.

use askama::Template;

use super::common::{Comment, CommentSyntax, GENERATED_NOTICE, IdentifierValidator, Literal, Origin, ReservedWords};
use super::{Backend, Context, Options, Spelling, Symbol};
use crate::analysis::InstructionSize;
use crate::diagnostic::{Rule, SpanDiagnostic};
use crate::model::{CAPABILITY_KIND_NAME, Enumeration, Member};
use crate::output::{GeneratedFilePattern, OutputFile};
use crate::text::quote_text;

pub(super) const BACKEND: Backend = Backend {
    source_extensions: &["hs"],
    spell_symbol,
    build_files,
    create_file_pattern: Some(|context| GeneratedFilePattern {
        directory: list_package_parts(context.options).join("/"),
        matches_name: |file_name| file_name.ends_with(".hs"),
        matches_contents: Box::new(|_, text| text.contains(GENERATED_NOTICE)),
    }),
    ..Backend::DEFAULT
};

/// The types that every module imports, and the modules that are not named after a kind.
const BUILTIN_TYPES: &str = "SpirEnum Word16 Word32 OpCode InstructionSize";
/// Types and constructors start with a capital letter, so none is a keyword.
static RESERVED_WORDS: ReservedWords = ReservedWords::new(&[]).with_prefix("_");

#[derive(Template)]
#[template(path = "haskell/Kind.hs.txt")]
struct KindModule<'m> {
    banner: Comment<'m>,
    package: String,
    data_type: DataType<'m>,
}

/// The class, and its instance for the `Capability` type, which the class itself refers to.
#[derive(Template)]
#[template(path = "haskell/SpirEnum.hs.txt")]
struct ClassModule<'m> {
    banner: Comment<'m>,
    package: String,
    data_type: DataType<'m>,
}

#[derive(Clone)]
struct DataType<'m> {
    name: String,
    word_type: &'static str,
    is_mask: bool,
    is_capability: bool,
    is_opcode: bool,
    /// The union of the values of a mask.
    all_bits: Literal,
    constructors: Vec<Constructor<'m>>,
}

#[derive(Clone)]
struct Constructor<'m> {
    name: String,
    member: Member<'m>,
    value: Literal,
    aliases: Vec<String>,
    /// Constructors of `Capability`.
    capabilities: Vec<String>,
    /// `Some` for an instruction.
    size: Option<InstructionSize>,
}

fn capitalize_name(name: &str) -> String {
    let mut name = name.to_owned();
    name.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    name
}

fn list_package_parts(options: &Options) -> Vec<String> {
    options.list_namespace_parts("Language.SpirV").iter().map(|part| capitalize_name(part)).collect()
}

fn format_type_name(enumeration: Enumeration<'_>) -> String {
    if enumeration.is_opcodes() { "OpCode".to_owned() } else { capitalize_name(enumeration.get_name()) }
}

/// A constructor must start with a letter.
fn format_constructor_name(kind_name: &str, name: &str) -> String {
    if name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        capitalize_name(name)
    } else {
        capitalize_name(kind_name) + name
    }
}

fn spell_symbol(symbol: Symbol<'_>, options: &Options) -> Vec<Spelling> {
    let enumeration = symbol.get_enumeration();
    let (scope, identifier) = match symbol {
        _ if enumeration.set.is_some() || enumeration.kind.is_some_and(|kind| !kind.is_enum()) => return Vec::new(),
        Symbol::Type(_) => (None, format_type_name(enumeration)),
        Symbol::Member(_, name, _) => {
            (Some(format_type_name(enumeration)), format_constructor_name(enumeration.get_name(), name))
        }
        Symbol::Sentinel(_) | Symbol::ToStringFunction(_) => return Vec::new(),
    };
    vec![Spelling { namespace: list_package_parts(options), scope, identifier, separator: ".", is_approximate: false }]
}

fn build_files<'c>(context: &'c Context<'_>, validator: &mut IdentifierValidator) -> Vec<OutputFile<'c>> {
    let (model, parts) = (context.model, list_package_parts(context.options));
    let (package, directory) = (parts.join("."), parts.join("/"));
    validator.validate_scope(&RESERVED_WORDS, |scope| {
        // In lower case, because each is also a file name.
        scope.declare_builtins(&BUILTIN_TYPES.to_lowercase());
        for enumeration in model.iter_core_enumerations() {
            scope.declare_identifier(&enumeration.get_name().to_lowercase(), Origin::from_type(enumeration));
        }
    });
    let mut types: Vec<DataType<'c>> =
        model.iter_core_enumerations().map(|enumeration| DataType::new(context, enumeration, validator)).collect();
    let capability_type = match types.iter().find(|data_type| data_type.is_capability) {
        Some(data_type) => data_type.clone(),
        None => types.push_mut(DataType::create_empty_capability()).clone(),
    };

    let mut build_banner = || Comment::from_copyright(&model.copyright, &CommentSyntax::DASHES, validator);
    let class_module = ClassModule { banner: build_banner(), package: package.clone(), data_type: capability_type };
    let build_module = |data_type: DataType<'c>| {
        let path = format!("{directory}/{}.hs", data_type.name);
        OutputFile::from_template(path, KindModule { banner: build_banner(), package: package.clone(), data_type })
    };
    std::iter::once(OutputFile::from_template(format!("{directory}/SpirEnum.hs"), class_module))
        .chain(types.into_iter().map(build_module))
        .collect()
}

impl<'m> DataType<'m> {
    fn create_empty_capability() -> Self {
        let (name, all_bits) = (CAPABILITY_KIND_NAME.to_owned(), Literal::from_value(0, true));
        Self {
            name,
            word_type: "Word32",
            is_mask: false,
            is_capability: true,
            is_opcode: false,
            all_bits,
            constructors: Vec::new(),
        }
    }

    fn new(context: &'m Context<'_>, enumeration: Enumeration<'m>, validator: &mut IdentifierValidator) -> Self {
        let capability_names = |member: Member<'m>| context.model.iter_capability_names(member.availability);
        let build_constructor = |member: Member<'m>| Constructor {
            name: format_constructor_name(enumeration.get_name(), member.name),
            member,
            value: Literal::from_value(member.value, enumeration.is_mask()),
            aliases: member
                .aliases
                .iter()
                .map(|alias| format_constructor_name(enumeration.get_name(), alias))
                .collect(),
            capabilities: capability_names(member)
                .map(|name| format_constructor_name(CAPABILITY_KIND_NAME, name))
                .collect(),
            size: member.instruction.map(|instruction| context.get_sizes().compute_size(instruction)),
        };
        let data_type = Self {
            name: format_type_name(enumeration),
            word_type: if enumeration.is_opcodes() { "Word16" } else { "Word32" },
            is_mask: enumeration.is_mask(),
            is_capability: enumeration.is_capabilities(),
            is_opcode: enumeration.is_opcodes(),
            all_bits: Literal::from_value(enumeration.iter_members().fold(0, |bits, member| bits | member.value), true),
            constructors: enumeration.iter_members().map(build_constructor).collect(),
        };
        data_type.validate_constructors(enumeration, validator);
        data_type
    }

    fn validate_constructors(&self, enumeration: Enumeration<'m>, validator: &mut IdentifierValidator) {
        validator.validate_scope(&RESERVED_WORDS, |scope| {
            if self.is_opcode {
                scope.declare_builtins("Fixed Variadic");
            } else if self.is_mask {
                scope.declare_identifier(&self.name, Origin::from_addition(enumeration));
            }
            for constructor in &self.constructors {
                let names =
                    std::iter::once(&constructor.name).chain(&constructor.aliases).zip(constructor.member.iter_names());
                names.for_each(|(identifier, name)| scope.declare_identifier(identifier, Origin::Declared(name)));
            }
        });
        for Constructor { member, .. } in self
            .constructors
            .iter()
            .filter(|constructor| constructor.size.is_some_and(|size| size.min_words > u16::MAX.into()))
        {
            let message = format!("{} has more words than an instruction can have", quote_text(member.name));
            validator.report_violation(SpanDiagnostic::new(Rule::ValueTooLarge, member.name.span, message));
        }
    }

    /// Iterates over the constructors that require a capability. A mask's zero has no bit to test.
    fn iter_restricted(&self) -> impl Iterator<Item = &Constructor<'m>> {
        self.constructors.iter().filter(|constructor| {
            !constructor.capabilities.is_empty() && (!self.is_mask || constructor.value.number != 0)
        })
    }

    fn has_restricted(&self) -> bool {
        self.iter_restricted().next().is_some()
    }

    fn has_unrestricted(&self) -> bool {
        self.constructors.is_empty() || self.iter_restricted().count() < self.constructors.len()
    }
}
