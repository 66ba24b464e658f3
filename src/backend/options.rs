//! The options that select targets and their form.

use std::str::FromStr;

use super::{AsOf, Selection, Targets};
use crate::error::{Error, Result};
use crate::model::{Member, Name};
use crate::text::{is_identifier_fragment, quote_text};

/// What to generate, and in which form. The default is upstream's header set in its newest format.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The languages.
    pub targets: Targets,
    /// Upstream's format on a day or in a Vulkan SDK.
    pub as_of: AsOf,
    /// Replaces `spv` in each language that has a namespace, package, module or table for it.
    pub namespace: Option<Namespace>,
    /// Give up byte equality with upstream to fix its known defects.
    pub corrected: bool,
    /// Also reject what upstream's generator rejects, such as values out of order and missing versions.
    pub strict: bool,
}

impl Options {
    pub(crate) fn select_targets(&self) -> Selection {
        self.targets.select_targets(self.as_of)
    }

    /// Returns the components of `namespace`, or else those of `default_namespace`, which are separated by `.`.
    pub(crate) fn list_namespace_parts(&self, default_namespace: &str) -> Vec<String> {
        self.namespace
            .as_ref()
            .map_or_else(|| default_namespace.split('.').map(str::to_owned).collect(), |namespace| namespace.0.clone())
    }

    /// Returns the name that a `ToString` function returns for `member`: upstream uses the first in byte order.
    pub(crate) fn select_to_string_name<'m>(&self, member: Member<'m>) -> &'m Name {
        let candidates = member.iter_names().take(if self.corrected { 1 } else { usize::MAX });
        candidates.min_by_key(|name| name.as_str()).unwrap_or(member.name)
    }
}

/// A namespace. It parses from an identifier, or from several joined by `::` or `.`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Namespace(pub(super) Vec<String>);

impl FromStr for Namespace {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parts: Vec<String> = text.split("::").flat_map(|part| part.split('.')).map(str::to_owned).collect();
        if parts.iter().all(|part| is_identifier_fragment(part) && part.starts_with(|c: char| c.is_ascii_alphabetic()))
        {
            Ok(Self(parts))
        } else {
            Err(Error::Usage(format!("{} is not a namespace such as `myspv` or `acme::spv`", quote_text(text))))
        }
    }
}
