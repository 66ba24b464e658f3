//! What a backend states about itself. `generate`, `diff` and `show` ask the descriptor, and name no backend.

use std::fmt;

use enumset::{EnumSet, EnumSetType, enum_set};

use super::common::IdentifierValidator;
use super::{AsOf, Context, Options};
use crate::loader::ModelScope;
use crate::model::Enumeration;
use crate::output::{GeneratedFilePattern, OutputFile};

/// The descriptor of one target.
#[cfg_attr(not(feature = "diff"), allow(dead_code))]
pub(crate) struct Backend {
    /// Whether upstream generated this target in a given format. `None` for a target that upstream never had.
    pub(crate) is_in_upstream: Option<fn(AsOf) -> bool>,
    /// The parts of the grammar that the output depends on.
    pub(crate) scope: ModelScope,
    pub(crate) features: EnumSet<Feature>,
    /// The file name extensions, without the dot, of the source files that can use the output.
    pub(crate) source_extensions: &'static [&'static str],
    /// Returns each way in which source code refers to a symbol. It is empty if the output lacks the symbol.
    pub(crate) spell_symbol: fn(Symbol<'_>, &Options) -> Vec<Spelling>,
    /// Builds the views, and declares their identifiers to the validator.
    pub(crate) build_files: for<'c> fn(&'c Context<'_>, &mut IdentifierValidator) -> Vec<OutputFile<'c>>,
    /// For a target whose file names depend on the grammar, recognises the files of earlier runs.
    pub(crate) create_file_pattern: Option<for<'c> fn(&'c Context<'_>) -> GeneratedFilePattern<'c>>,
}

/// A part of the model that a backend's output exposes, so that a change to it can break source code.
#[derive(EnumSetType)]
pub(crate) enum Feature {
    /// The core grammar's instructions and enumerants.
    CoreMembers,
    /// An identifier for each alias of a core member.
    Aliases,
    /// Which of a member's names is the canonical one.
    CanonicalNames,
    /// The names of a core mask's zero enumerants.
    MaskZeroNames,
    /// Predicates that follow an instruction's `class`.
    Classes,
}

impl Backend {
    /// The defaults of a backend that exposes the core grammar's names as they are.
    pub(super) const DEFAULT: Self = Self {
        is_in_upstream: None,
        scope: ModelScope::Core,
        features: enum_set!(Feature::CoreMembers | Feature::Aliases | Feature::CanonicalNames | Feature::MaskZeroNames),
        source_extensions: &[],
        spell_symbol: |_, _| Vec::new(),
        build_files: |_, _| Vec::new(),
        create_file_pattern: None,
    };

    /// The defaults of a backend that writes the enums of `common::EnumStyle`.
    pub(super) const ENUMS: Self =
        Self { features: enum_set!(Feature::CoreMembers | Feature::Aliases), ..Self::DEFAULT };

    /// The defaults of a core header that upstream has always had.
    pub(super) const UPSTREAM: Self = Self { is_in_upstream: Some(|_| true), ..Self::ENUMS };
}

/// Something that generated code declares for an enumeration.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "diff"), allow(dead_code))]
pub(crate) enum Symbol<'m> {
    /// The enum type itself.
    Type(Enumeration<'m>),
    /// The member with this name or alias, and this value.
    Member(Enumeration<'m>, &'m str, u32),
    /// The members that a target adds to the enum, such as `Max` and `MaskNone`.
    Sentinel(Enumeration<'m>),
    /// The function that returns a member's name. `Options::select_to_string_name` gives its result.
    ToStringFunction(Enumeration<'m>),
}

impl<'m> Symbol<'m> {
    pub(crate) fn get_enumeration(self) -> Enumeration<'m> {
        let (Self::Type(enumeration)
        | Self::Member(enumeration, ..)
        | Self::Sentinel(enumeration)
        | Self::ToStringFunction(enumeration)) = self;
        enumeration
    }
}

/// A qualified identifier. `Display` gives all of it, such as `spv::Dim::Cube`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Spelling {
    /// The enclosing namespaces, packages, modules or classes, outermost first. An import can make them optional.
    pub(crate) namespace: Vec<String>,
    /// The enum that scopes `identifier`. Without it, `identifier` could be anything.
    pub(crate) scope: Option<String>,
    pub(crate) identifier: String,
    /// `::` or `.`.
    pub(crate) separator: &'static str,
    /// True for a hand-written header, whose identifier may differ from this one in case and underscores.
    pub(crate) is_approximate: bool,
}

impl fmt::Display for Spelling {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for qualifier in self.namespace.iter().chain(&self.scope) {
            write!(formatter, "{qualifier}{}", self.separator)?;
        }
        formatter.write_str(&self.identifier)
    }
}
