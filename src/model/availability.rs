//! The versions, capabilities and extensions that make an instruction or enumerant available.

use std::fmt;

use serde::{Serialize, Serializer};

use super::{CapabilityId, Name, Reference, SpirvVersion};
use crate::diagnostic::{Rule, SpanDiagnostic};
use crate::text::quote_text;

/// What a module needs in order to use an instruction or enumerant.
#[derive(Clone, Debug, Eq)]
#[non_exhaustive]
pub struct Availability {
    /// The first version that has it. If the grammar omits it, this is [`Version::None`] when `extensions` is
    /// non-empty, and otherwise 1.0.
    pub version: Version,
    /// The last version that has it, if it was removed. This is never [`Version::None`].
    pub last_version: Option<Version>,
    /// A module must declare one of these, if there are any. For a capability, these are the ones that it implies.
    pub capabilities: Box<[Reference<CapabilityId>]>,
    /// Each of these provides it in any version.
    pub extensions: Box<[Name]>,
    /// Whether its definition may still change.
    pub is_provisional: bool,
    /// True if the grammar has the key `version`.
    pub(crate) declares_version: bool,
    /// True if the grammar has the key `provisional`.
    pub(crate) declares_provisional: bool,
    /// True for an enumerant of the `Capability` kind.
    pub(crate) is_capability: bool,
}

/// Compares the public fields, so that an omitted key equals one that states its default.
impl PartialEq for Availability {
    fn eq(&self, other: &Self) -> bool {
        self.version == other.version
            && self.last_version == other.last_version
            && self.capabilities == other.capabilities
            && self.extensions == other.extensions
            && self.is_provisional == other.is_provisional
    }
}

/// The `version` or `lastVersion` of an instruction or enumerant. `Display` gives the grammar's text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Version {
    /// A version of SPIR-V.
    Core(SpirvVersion),
    /// No version of SPIR-V has it without an extension.
    None,
    /// The text is not a version. Headers do not depend on versions, so the model tolerates this.
    Malformed(Box<Name>),
}

impl Version {
    pub(crate) const NONE_TEXT: &str = "None";

    /// Returns the version of SPIR-V, if it is one.
    pub fn to_core(&self) -> Option<SpirvVersion> {
        match self {
            Self::Core(version) => Some(*version),
            Self::None | Self::Malformed(_) => None,
        }
    }

    pub(crate) fn from_name(name: &Name) -> Self {
        SpirvVersion::parse_text(name).map_or_else(|| Self::Malformed(Box::new(name.clone())), Self::Core)
    }
}

impl fmt::Display for Version {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Core(version) => version.fmt(formatter),
            Self::None => Self::NONE_TEXT.fmt(formatter),
            Self::Malformed(text) => text.fmt(formatter),
        }
    }
}

impl Serialize for Version {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Availability {
    /// Iterates over the ids of the capabilities that are resolved.
    pub fn iter_capability_ids(&self) -> impl Iterator<Item = CapabilityId> + Clone {
        self.capabilities.iter().filter_map(Reference::get_id)
    }

    /// Returns true if `version` lies between the first and the last version, and false if either is malformed.
    pub fn includes_version(&self, version: SpirvVersion) -> bool {
        let is_removed =
            self.last_version.as_ref().is_some_and(|last| last.to_core().is_none_or(|last| last < version));
        self.version.to_core().is_some_and(|first| first <= version) && !is_removed
    }

    /// Iterates over a diagnostic for each malformed version. Only the commands that use versions report them.
    pub(crate) fn iter_version_errors(&self) -> impl Iterator<Item = SpanDiagnostic> {
        [Some(&self.version), self.last_version.as_ref()].into_iter().filter_map(|version| match version? {
            Version::Malformed(text) => Some(create_version_error(text)),
            _ => None,
        })
    }
}

pub(super) fn create_version_error(text: &Name) -> SpanDiagnostic {
    SpanDiagnostic::new(Rule::BadVersion, text.span, format!("{} is not a version", quote_text(text)))
        .with_hint("write one such as \"1.3\"")
}
