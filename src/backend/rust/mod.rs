//! `spirv.rs`, with the public names of the `spirv` crate.

mod methods;
pub(super) mod names;

use askama::Template;
use foldhash::HashSet;
use methods::{Body, Method};

use super::common::{Comment, CommentSyntax, IdentifierValidator, Literal, Origin, ReservedWords};
use super::{Backend, Context};
use crate::diagnostic::{Rule, SpanDiagnostic};
use crate::loader::ModelScope;
use crate::model::{CAPABILITY_KIND_NAME, Enumeration, Member, Model, Name};
use crate::output::OutputFile;

pub(super) const BACKEND: Backend = Backend {
    scope: ModelScope::Sets,
    features: enumset::EnumSet::all(),
    source_extensions: &["rs"],
    spell_symbol: names::spell_symbol,
    build_files,
    ..Backend::DEFAULT
};

const KEYWORDS: &str = "_ Self abstract as async await become box break const continue crate do dyn else enum extern \
    false final fn for gen if impl in let loop macro match mod move mut override priv pub ref return self static \
    struct super trait true try type typeof unsafe unsized use virtual where while yield";
pub(super) static RESERVED_WORDS: ReservedWords = ReservedWords::new(&[KEYWORDS]);
/// The items that the file itself declares or depends on.
const BUILTIN_ITEMS: &str = "Word MAGIC_NUMBER MAJOR_VERSION MINOR_VERSION REVISION Option Some None Result Ok Err \
    From InternalBitFlags bitflags core bool str u8 u32 usize";

#[derive(Template)]
#[template(path = "rust/spirv.rs.txt")]
struct RustModule<'m> {
    banner: Comment<'m>,
    model: &'m Model,
    magic_number: Literal,
    revision_type: &'static str,
    types: Vec<RustType<'m>>,
}

/// An enum, or the flags of a mask.
#[derive(Default)]
struct RustType<'m> {
    name: String,
    doc: String,
    is_mask: bool,
    variants: Vec<Variant<'m>>,
    methods: Vec<Method<'m>>,
}

struct Variant<'m> {
    name: String,
    member: Member<'m>,
    value: Literal,
    /// Each in Rust's and in the grammar's spelling.
    aliases: Vec<(String, &'m Name)>,
    /// The strings from which `FromStr` parses it.
    parsed_names: Vec<String>,
}

fn build_files<'c>(context: &'c Context<'_>, validator: &mut IdentifierValidator) -> Vec<OutputFile<'c>> {
    let model = context.model;
    let mut types: Vec<RustType<'c>> =
        model.iter_enumerations().map(|enumeration| RustType::new(context, enumeration, validator)).collect();
    // Every `required_capabilities` refers to this type.
    let lacks_capabilities = model.capability_kind.is_none();
    validator.validate_scope(&RESERVED_WORDS, |scope| {
        scope.declare_builtins(BUILTIN_ITEMS);
        scope.declare_builtins(if lacks_capabilities { CAPABILITY_KIND_NAME } else { "" });
        for (rust_type, enumeration) in types.iter().zip(model.iter_enumerations()) {
            let set_origin =
                enumeration.set.filter(|_| enumeration.is_opcodes()).map(|set| Origin::Declared(&set.name));
            scope.declare_identifier(&rust_type.name, set_origin.unwrap_or(Origin::from_type(enumeration)));
        }
    });
    if lacks_capabilities {
        let (name, doc) = (CAPABILITY_KIND_NAME.to_owned(), "This grammar has no capabilities.".to_owned());
        types.insert(model.iter_core_enumerations().count(), RustType { name, doc, ..RustType::default() });
    }

    let view = RustModule {
        banner: Comment::from_copyright(&model.copyright, &CommentSyntax::SLASHES, validator),
        model,
        magic_number: Literal::from_hex(model.magic_number, 8),
        revision_type: if u8::try_from(model.revision).is_ok() { "u8" } else { "u32" },
        types,
    };
    vec![OutputFile::from_template("spirv.rs", view)]
}

impl<'m> RustType<'m> {
    fn new(context: &'m Context<'_>, enumeration: Enumeration<'m>, validator: &mut IdentifierValidator) -> Self {
        let mut variants: Vec<Variant<'m>> =
            enumeration.iter_members().map(|member| Variant::new(enumeration, member)).collect();
        assign_parsed_names(&mut variants);
        let doc = match (enumeration.set.map(names::sanitize_set_name), enumeration.kind) {
            (None, None) => "The opcodes of SPIR-V.".to_owned(),
            (None, Some(kind)) => format!("The operand kind `{}`.", kind.name),
            (Some(set), None) => format!("The instructions of the extended set `{set}`."),
            (Some(set), Some(kind)) => format!("The operand kind `{}` of the extended set `{set}`.", kind.name),
        };
        let methods = methods::build_methods(context, enumeration, &variants);
        let rust_type =
            Self { name: names::format_type_name(enumeration), doc, is_mask: enumeration.is_mask(), variants, methods };
        rust_type.validate_identifiers(enumeration, validator);
        rust_type
    }

    fn validate_identifiers(&self, enumeration: Enumeration<'m>, validator: &mut IdentifierValidator) {
        methods::validate_availability(enumeration, validator);
        // Flags are a tuple struct, which would conflict with any variable of that name.
        if let Some(kind) =
            enumeration.kind.filter(|_| self.is_mask && !self.name.starts_with(|c: char| c.is_ascii_uppercase()))
        {
            let message = format!("the mask `{}` must start with a capital letter", self.name);
            validator.report_violation(SpanDiagnostic::new(Rule::BadName, kind.name.span, message));
        }
        validator.validate_scope(&RESERVED_WORDS, |scope| {
            scope.declare_builtins("from_u32 from_str");
            self.methods.iter().for_each(|method| scope.declare_builtins(method.name));
            for (identifier, name) in self.variants.iter().flat_map(Variant::iter_names) {
                scope.declare_identifier(identifier, Origin::Declared(name));
            }
        });
    }
}

impl<'m> Variant<'m> {
    fn new(enumeration: Enumeration<'m>, member: Member<'m>) -> Self {
        let name = names::format_variant_name(enumeration, member.name);
        // Two names of one flag can be equal in upper case.
        let mut alias_names = HashSet::default();
        let aliases = member.aliases.iter().map(|alias| (names::format_variant_name(enumeration, alias), alias));
        let aliases = aliases.filter(|(alias, _)| *alias != name && alias_names.insert(alias.clone())).collect();
        Self {
            name,
            member,
            value: Literal::from_value(member.value, enumeration.is_mask()),
            aliases,
            parsed_names: Vec::new(),
        }
    }

    /// Iterates over its names, each in Rust's and in the grammar's spelling.
    fn iter_names(&self) -> impl Iterator<Item = (&str, &'m Name)> {
        let aliases = self.aliases.iter().map(|(identifier, name)| (identifier.as_str(), *name));
        std::iter::once((self.name.as_str(), self.member.name)).chain(aliases)
    }
}

/// `FromStr` accepts Rust's names, and also the grammar's where those are not Rust's name of some variant.
fn assign_parsed_names(variants: &mut [Variant<'_>]) {
    let identifiers: HashSet<&str> =
        variants.iter().flat_map(Variant::iter_names).map(|(identifier, _)| identifier).collect();
    let list_parsed_names = |variant: &Variant<'_>| {
        let names = variant.iter_names().flat_map(|(identifier, name)| {
            [Some(identifier), Some(name.as_str()).filter(|name| !identifiers.contains(name))]
        });
        names.flatten().map(str::to_owned).collect()
    };
    let parsed_names: Vec<Vec<String>> = variants.iter().map(list_parsed_names).collect();
    variants.iter_mut().zip(parsed_names).for_each(|(variant, names)| variant.parsed_names = names);
}
