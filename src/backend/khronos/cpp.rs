//! `spirv.hpp`, with plain enums, and `spirv.hpp11`, with scoped ones.

use askama::Template;

use super::c::C_FAMILY_EXTENSIONS;
use super::header::Header;
use super::utility::{self, Utility};
use crate::backend::common::{Comment, CommentSyntax, EnumStyle, EnumView, IdentifierValidator, Origin, ReservedWords};
use crate::backend::{Backend, Context, Options};
use crate::output::OutputFile;

pub(in crate::backend) const PLAIN_BACKEND: Backend = Backend {
    source_extensions: C_FAMILY_EXTENSIONS,
    spell_symbol: |symbol, options| utility::spell_symbol(symbol, PLAIN_STYLE, &list_namespaces(options), options),
    build_files: |context, validator| {
        vec![OutputFile::from_template("spirv.hpp", build_view(context, PLAIN_STYLE, validator))]
    },
    ..Backend::UPSTREAM
};

pub(in crate::backend) const SCOPED_BACKEND: Backend = Backend {
    spell_symbol: |symbol, options| {
        utility::spell_symbol(symbol, EnumStyle::SCOPED, &list_namespaces(options), options)
    },
    build_files: |context, validator| {
        vec![OutputFile::from_template("spirv.hpp11", build_view(context, EnumStyle::SCOPED, validator))]
    },
    ..PLAIN_BACKEND
};

pub(super) const PLAIN_STYLE: EnumStyle = EnumStyle { flat_prefix: Some(""), ..EnumStyle::SCOPED };

const KEYWORDS: &str = "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t \
    char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue contract_assert \
    decltype default delete do double dynamic_cast else enum explicit export extern false float for friend goto if \
    inline int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public \
    register reinterpret_cast requires return short signed sizeof static static_assert static_cast struct switch \
    template this thread_local throw true try typedef typeid typename union unsigned using virtual void volatile \
    wchar_t while xor xor_eq";
/// The keywords of C, and of the default modes of GCC and Clang.
const COMPILER_NAMES: &str = "typeof typeof_unqual _Alignas _Alignof _Atomic _BitInt _Bool _Complex _Countof _Decimal32 \
    _Decimal64 _Decimal128 _Float16 _Float32 _Float32x _Float64 _Float64x _Float128 _Generic _Imaginary _Noreturn _Pragma \
    _Nonnull _Nullable _Static_assert _Thread_local";
/// Each is a macro wherever the header is included, and so may be used in no scope.
const HEADER_MACROS: &str = "SPV_VERSION SPV_REVISION SPV_ENABLE_UTILITY_CODE";
/// X11 defines it as a macro.
const X11_MACRO: &str = "None";

pub(in crate::backend) static RESERVED_WORDS: ReservedWords =
    ReservedWords::new(&[KEYWORDS, COMPILER_NAMES, HEADER_MACROS]).with_prefix("__").with_c_macros();

#[derive(Template)]
#[template(path = "khronos/spirv.hpp.txt")]
struct CppHeader<'m> {
    banner: Comment<'m>,
    header: Header<'m>,
    utility: Utility<'m>,
    guard: String,
    namespaces: Vec<String>,
    /// The namespace that imports the names, if they are declared in another one so as not to collide with `spirv.hpp`.
    importing_namespace: Option<String>,
    /// True if another copy of the header may have defined the version macros.
    shares_macros: bool,
    is_scoped: bool,
    fixes_mask_types: bool,
    hides_x11_macro: bool,
    has_all_operators: bool,
    operator_linkage: &'static str,
}

impl CppHeader<'_> {
    /// Returns true if the enum needs a second spelling of `None`, for code in which that is a macro.
    fn needs_none_alias(&self, view: &EnumView<'_>) -> bool {
        self.hides_x11_macro && view.iter_members().any(|member| member.get_name() == X11_MACRO)
    }
}

fn list_namespaces(options: &Options) -> Vec<String> {
    options.list_namespace_parts("spv")
}

fn build_view<'c>(context: &'c Context<'_>, style: EnumStyle, validator: &mut IdentifierValidator) -> CppHeader<'c> {
    let options = context.options;
    let is_scoped = style.flat_prefix.is_none();
    let has_own_namespace = is_scoped && options.corrected;
    let mut namespaces = list_namespaces(options);
    let guard_stem = if namespaces == ["spv"] { "spirv".to_owned() } else { namespaces.join("_NS_") + "_spirv" };
    let importing_namespace = namespaces.pop_if(|_| has_own_namespace);
    namespaces.extend(importing_namespace.iter().map(|name| format!("{name}_scoped")));

    let header = Header::new(context, style);
    let view = CppHeader {
        banner: header.build_banner(&CommentSyntax::C_LINES, validator),
        header,
        utility: Utility::new(context, style, "inline"),
        guard: format!("{guard_stem}_HPP{}", if has_own_namespace { "11" } else { "" }),
        namespaces,
        importing_namespace,
        shares_macros: options.namespace.is_some(),
        is_scoped,
        fixes_mask_types: options.corrected && !is_scoped,
        hides_x11_macro: has_own_namespace,
        has_all_operators: options.as_of.has_all_mask_operators(),
        operator_linkage: if is_scoped && options.as_of.has_constexpr_operators() { "constexpr" } else { "inline" },
    };

    validator.validate_namespace(options, &RESERVED_WORDS, "std main");
    // The guard is a macro, and so collides in every scope.
    view.header.validate_identifiers(validator, &RESERVED_WORDS, &view.guard, |scope| {
        scope.declare_builtins(&view.guard);
        view.utility.declare_identifiers(scope);
    });
    for enum_view in view.header.enums.iter().filter(|enum_view| view.needs_none_alias(enum_view)) {
        validator.validate_scope(&RESERVED_WORDS, |scope| {
            scope.declare_identifier("None_", Origin::from_addition(enum_view.enumeration));
            enum_view.declare_scoped_members(scope);
        });
    }
    view
}
