//! One semantic change between two grammars, and the table of change kinds.

use serde::{Serialize, Serializer};
use serde_json::Value;

use super::uses::Use;
use crate::diagnostic::Span;

/// The value of [`Change::set`] for the core grammar.
pub(super) const CORE_SET: &str = "core";
/// The value of [`Change::set`] for the registry.
pub(super) const REGISTRY_SET: &str = "spir-v.xml";

/// How much a change can break.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// Neither of the others.
    Compatible,
    /// Code that compiled may stop compiling or behave differently.
    Source,
    /// A valid module may become invalid or change its meaning.
    Binary,
}

macro_rules! define_change_kinds {
    ($($variant:ident $id:literal $noun:literal $title:literal $severity:literal $description:literal)*) => {
        /// What changed. Reports list changes in this order.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum ChangeKind {
            $(#[doc = $description] $variant,)*
        }

        impl ChangeKind {
            /// Every kind of change.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// Returns its name in JSON and in a [`Waiver`](crate::Waiver), such as `to-string-changed`.
            pub fn get_id(self) -> &'static str {
                match self { $(Self::$variant => $id,)* }
            }

            /// Returns what such a change means, as Markdown.
            pub fn get_description(self) -> &'static str {
                match self { $(Self::$variant => $description,)* }
            }

            /// Returns which [`Severity`] such a change has in which case, as Markdown.
            pub fn describe_severity(self) -> &'static str {
                match self { $(Self::$variant => $severity,)* }
            }

            /// Returns the noun with which an overview counts it.
            pub(super) fn get_noun(self) -> &'static str {
                match self { $(Self::$variant => $noun,)* }
            }

            /// Returns the heading of such changes in a report.
            fn get_title(self) -> &'static str {
                match self { $(Self::$variant => $title,)* }
            }
        }
    };
}

define_change_kinds! {
    MagicNumberChanged "magic-number-changed" "magic number" "Magic number changed"
        "`binary`"
        "The core grammar has another magic number."
    SetRemoved "set-removed" "removed set" "Extended sets removed"
        "`binary`"
        "An extended set no longer exists."
    ImportNameChanged "import-name-changed" "import name" "Import names changed"
        "`binary`, or `compatible` if the old string still matches"
        "`OpExtInstImport` needs another string for an extended set."
    SetHeaderChanged "set-header-changed" "set header" "Set headers changed"
        "`source`, or `compatible` if the header is new or is now written by hand"
        "An extended set gains or loses its generated header, or that header has another prefix or file name."
    KindRemoved "kind-removed" "removed kind" "Kinds removed"
        "`binary` if it had enumerants, `source` for an empty enum, otherwise `compatible`"
        "An operand kind no longer exists."
    KindRenamed "kind-renamed" "renamed kind" "Kinds renamed"
        "`source`"
        "An operand kind has the same enumerants under another name."
    KindChanged "kind-changed" "redefined kind" "Kinds redefined"
        "`binary`"
        "An operand kind has another category, or a composite has other bases."
    Renumbered "renumbered" "renumbered name" "Renumbered"
        "`binary`"
        "A name or alias has another value."
    ValueReused "value-reused" "reused value" "Values reused for something else"
        "`binary`"
        "A value now belongs to another instruction or enumerant."
    RenamedOrReused "renamed-or-reused" "unclear rename" "Renamed or reused: only the name differs, but wholly"
        "`binary`"
        "A value has an unrelated name and lost the old one, and nothing else shows whether it kept its meaning."
    Removed "removed" "removed name" "Removed"
        "`binary`, or `source` if the value keeps its meaning under another name"
        "A name or alias no longer exists. It is also reported as part of a rename, or of a removed kind or set."
    Renamed "renamed" "rename" "Renamed; the old name no longer compiles"
        "`source`"
        "An entry has another name, and the old one is not an alias, or a selected target has no aliases."
    Unlisted "unlisted" "unlisted name" "Moved to `aliases`, which a set's header leaves out"
        "`source`"
        "A name of an extended set moved to `aliases`, which the set's header omits."
    ResultChanged "result-changed" "result flag" "HasResultAndType answers differently"
        "`binary`"
        "An opcode gained or lost its result or its result type."
    OperandsChanged "operands-changed" "operand list" "Operands or parameters changed"
        "`binary`, or `compatible` if the encoding and the order are the same"
        "The kinds, quantifiers or order of the operands or parameters changed. A new optional operand counts."
    ToStringChanged "to-string-changed" "ToString result" "ToString returns another name"
        "`source`"
        "A `ToString` function of a selected target returns another name for a value."
    SetAdded "set-added" "set" "Extended sets added"
        "`compatible`"
        "An extended set is new."
    KindAdded "kind-added" "kind" "Kinds added"
        "`compatible`"
        "An operand kind is new."
    Added "added" "name" "Added"
        "`compatible`"
        "A name or alias is new. It is also reported as part of a rename, or of a new set."
    OverlayAdopted "overlay-adopted" "adopted overlay name" "Now in the grammar; an overlay also has it"
        "`compatible`"
        "The new grammar has an entry that only an overlay had."
    PreferredNameChanged "preferred-name-changed" "preferred name" "Renamed; the old name still compiles"
        "`compatible`, or `source` if a selected target exposes canonical names"
        "An entry has another canonical name, and keeps the old one as an alias."
    ZeroRenamed "zero-renamed" "zero name" "A mask's zero renamed; no header has it"
        "`compatible`"
        "The zero enumerant of a core mask has another name. If a selected target has that name, the change is `renamed`."
    GrammarVersionChanged "grammar-version-changed" "grammar version" "Grammar version changed"
        "`compatible`, or `source` if a set loses one of the two"
        "The core grammar or a set has another version or revision."
    VersionChanged "version-changed" "version" "Versions changed"
        "`binary` if it is tightened, otherwise `compatible`"
        "An entry has another `version` or `lastVersion`."
    CapabilitiesChanged "capabilities-changed" "capability list" "Capabilities changed"
        "`binary` if it is tightened, otherwise `compatible`"
        "An entry requires other capabilities, or a capability implies others."
    ExtensionsChanged "extensions-changed" "extension list" "Extensions changed"
        "`binary` if it is tightened, otherwise `compatible`"
        "An entry lists other extensions."
    ProvisionalChanged "provisional-changed" "provisional flag" "Provisional status changed"
        "`compatible`"
        "An entry became provisional or final."
    ReservationChanged "reservation-changed" "reservation" "Reserved ranges changed"
        "`compatible`"
        "In `spir-v.xml`, a range of values was reserved, released or given to another vendor."
    GeneratorChanged "generator-changed" "generator id" "Generator ids changed"
        "`compatible`"
        "In `spir-v.xml`, a generator id was added or removed, or has another vendor or tool."
    OperandNamesChanged "operand-names-changed" "operand name list" "Operand names"
        "`compatible`"
        "The operands or parameters have other names."
    ClassChanged "class-changed" "class tag" "Instruction classes"
        "`compatible`, or `source` if a selected target has predicates that follow it"
        "An instruction has another `class`."
    DocChanged "doc-changed" "description" "Descriptions of kinds"
        "`compatible`"
        "An operand kind has another `doc`."
    BannerChanged "banner-changed" "banner" "Banners"
        "`compatible`"
        "The `copyright` lines changed."
}

impl ChangeKind {
    /// Returns true if only wording changed. Reports collapse these into a count.
    pub fn is_wording(self) -> bool {
        self >= Self::OperandNamesChanged
    }

    pub(super) fn is_addition(self) -> bool {
        matches!(self, Self::SetAdded | Self::KindAdded | Self::Added)
    }

    /// Returns true if identifiers disappear from generated code.
    pub(super) fn is_name_loss(self) -> bool {
        use ChangeKind::*;
        matches!(
            self,
            SetRemoved | SetHeaderChanged | KindRemoved | KindRenamed | RenamedOrReused | Removed | Renamed | Unlisted
        )
    }
}

impl Serialize for ChangeKind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.get_id())
    }
}

/// One change. It serialises as an element of the JSON report's `changes`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// `core`, the extended set's file name, or `spir-v.xml`.
    pub set: String,
    /// `Op`, or the operand kind. Empty for a change to a whole set or grammar.
    pub kind: String,
    /// The entry's name, the new one where there are two. Empty for a change to a whole kind, set or grammar.
    pub name: String,
    /// The entry's value, the new one where there are two.
    pub value: Option<u32>,
    /// What changed.
    pub change: ChangeKind,
    /// How much it can break.
    pub severity: Severity,
    /// The old state, where that applies: a number, a string, a list of strings or a flag.
    #[serde(skip_serializing_if = "Value::is_null")]
    pub old: Value,
    /// The new state.
    #[serde(skip_serializing_if = "Value::is_null")]
    pub new: Value,
    /// The larger change that this one follows from. Reports other than JSON show only that one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub part_of: Option<ChangeKind>,
    /// For an addition, the extensions that provide it, directly or through its capabilities or its kind.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub extensions: Vec<String>,
    /// For a removed name, the identifiers that disappear in C and C++.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub lost_identifiers: Vec<String>,
    /// For a removed name whose value stays, the `aliases` line that would keep it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fix: Option<String>,
    /// True if one of [`DiffOptions::waivers`](crate::DiffOptions::waivers) covers it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub allowed: bool,
    /// Where source code uses what it affects. `None` without [`DiffOptions::source_paths`](crate::DiffOptions::source_paths).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub uses: Option<Vec<Use>>,
    /// The old side's name for `kind`, if the kind was renamed.
    #[serde(skip)]
    pub(super) old_kind: Option<String>,
    /// True for an enumerant of an operand kind that the old side lacks.
    #[serde(skip)]
    pub(super) is_in_new_kind: bool,
    /// The position on the new side that is closest to the change.
    #[serde(skip)]
    pub(super) span: Span,
}

impl Change {
    /// `set` is `None` for the core grammar.
    pub(super) fn new(set: Option<&str>, kind: &str, change: ChangeKind, severity: Severity) -> Self {
        Self {
            set: set.unwrap_or(CORE_SET).to_owned(),
            kind: kind.to_owned(),
            name: String::new(),
            value: None,
            change,
            severity,
            old: Value::Null,
            new: Value::Null,
            part_of: None,
            extensions: Vec::new(),
            lost_identifiers: Vec::new(),
            fix: None,
            allowed: false,
            uses: None,
            old_kind: None,
            is_in_new_kind: false,
            span: Span::NONE,
        }
    }

    pub(super) fn with_values(self, old: impl Into<Value>, new: impl Into<Value>) -> Self {
        Self { old: old.into(), new: new.into(), ..self }
    }

    /// Returns the heading under which a report lists it.
    pub(super) fn get_title(&self) -> &'static str {
        match (self.change, self.severity) {
            (ChangeKind::VersionChanged, Severity::Binary) => "In fewer versions",
            (ChangeKind::CapabilitiesChanged, Severity::Binary) => "Requires another capability, or stops implying one",
            (ChangeKind::ExtensionsChanged, Severity::Binary) => "No longer provided by an extension",
            (kind, _) => kind.get_title(),
        }
    }

    /// Returns the entry's name on the old side, if the change is to that name, and otherwise `name`.
    pub(super) fn get_old_name(&self) -> &str {
        use ChangeKind::*;
        let has_two_names = matches!(
            self.change,
            ValueReused | RenamedOrReused | Renamed | PreferredNameChanged | ZeroRenamed | ToStringChanged
        );
        self.old.as_str().filter(|_| has_two_names).unwrap_or(&self.name)
    }
}
