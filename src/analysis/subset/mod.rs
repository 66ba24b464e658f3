//! Reduces a model to what a version and some extensions can use. `docs/subsets.md` states the rules.

mod consumer;
mod kinds;
mod members;

use consumer::Consumer;
use foldhash::HashSet;
use kinds::KindFilter;
use members::MemberFilter;

use crate::diagnostic::DiagnosticCollector;
use crate::error::{Error, Result};
use crate::model::{Enumeration, Model, SpirvVersion};
use crate::text::iter_table_rows;

const EXTENSIONS_WITHOUT_ENTRIES: &str = include_str!("../../../grammar/tables/extensions-without-entries.txt");

/// What a consumer of SPIR-V can use. The default keeps everything.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Subset {
    /// Keep what this version has. With only `extensions` given, it is the grammar's own version.
    pub version: Option<SpirvVersion>,
    /// Also keep what these extensions provide.
    pub extensions: Vec<String>,
    /// Drop provisional instructions and enumerants.
    pub no_provisional: bool,
}

impl Subset {
    /// Rejects a version or an extension that none of `models` has, unless the extension is known to add no member.
    pub(crate) fn validate_against(&self, models: &[&Model]) -> Result<()> {
        if let Some(requested) = self.version.filter(|&requested| requested < SpirvVersion::FIRST) {
            return Err(Error::Usage(format!("SPIR-V starts at {}, not {requested}", SpirvVersion::FIRST)));
        }
        let newest = models.iter().map(|model| model.version).max();
        if let Some((requested, newest)) = self.version.zip(newest).filter(|(requested, newest)| requested > newest) {
            return Err(Error::Usage(format!("the grammar describes SPIR-V up to {newest}, not {requested}")));
        }
        let members = models.iter().flat_map(|model| model.iter_enumerations()).flat_map(Enumeration::iter_members);
        let named = members.flat_map(|member| &member.availability.extensions).map(|name| name.as_str());
        let known: HashSet<&str> = named.chain(iter_table_rows(EXTENSIONS_WITHOUT_ENTRIES)).collect();
        match self.extensions.iter().find(|name| !known.contains(name.as_str())) {
            Some(unknown) => Err(Error::from_unknown_name("extension", unknown, known)),
            None => Ok(()),
        }
    }

    pub(crate) fn apply_subset(&self, model: &mut Model, diagnostics: &mut DiagnosticCollector) {
        let consumer = Consumer::new(self, model);
        if consumer.version.is_some() {
            let members = model.iter_core_enumerations().flat_map(Enumeration::iter_members);
            let errors = members.flat_map(|member| member.availability.iter_version_errors());
            errors.for_each(|error| diagnostics.report_unless_suppressed(error));
        }
        let member_filter = MemberFilter::new(&consumer, model);
        let kind_filter = KindFilter::new(&consumer, model);
        model.retain_members(|model, enumeration, member| member_filter.is_usable(model, enumeration, member));
        let usable_kinds = kind_filter.collect_usable_kinds(model);
        model.retain_core_kinds(|kind| usable_kinds.contains(&kind.id));
    }
}
