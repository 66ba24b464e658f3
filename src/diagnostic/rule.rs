//! The table of rules.

use enumset::{EnumSet, EnumSetType};
use serde::Serialize;

/// The severity of a [`Diagnostic`](crate::Diagnostic).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Level {
    /// The run fails.
    Error,
    /// The run continues.
    Warning,
}

/// Which commands report a [`Rule`]. Each variant is reported by fewer commands than the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Enforcement {
    /// Every command that reads the file.
    Always,
    /// Every command that generates a target whose language the input violates.
    Target,
    /// `lint`, and `generate` with [`Options::strict`](crate::Options::strict), as upstream's generator does.
    Strict,
    /// Only `lint`.
    Lint,
    /// Only `lint`, and only on request, because upstream has accepted exceptions to the rule.
    Advisory,
}

/// The rules that a command reports even though output could be written in spite of them.
pub(crate) type RuleSet = EnumSet<Rule>;

impl Enforcement {
    /// Returns the rules that are enforced at least this widely.
    pub(crate) fn collect_rules(self) -> RuleSet {
        RuleSet::all().iter().filter(|rule| rule.get_enforcement() <= self).collect()
    }
}

macro_rules! define_rules {
    ($($variant:ident $id:literal $level:ident $enforcement:ident $explanation:literal)*) => {
        /// The requirement that a [`Diagnostic`](crate::Diagnostic) is about. It parses from its id.
        #[derive(Debug, Hash, EnumSetType)]
        #[enumset(no_ops)]
        #[non_exhaustive]
        pub enum Rule {
            $(#[doc = $explanation] $variant,)*
        }

        impl Rule {
            /// Every rule.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// Returns the name that messages use.
            pub fn id(self) -> &'static str {
                match self { $(Self::$variant => $id,)* }
            }

            /// Returns what the rule finds, on the first line, and then why it matters and how to satisfy it.
            pub fn explanation(self) -> &'static str {
                match self { $(Self::$variant => $explanation,)* }
            }

            /// Returns the level at which the rule is reported.
            pub fn level(self) -> Level {
                match self { $(Self::$variant => Level::$level,)* }
            }

            /// Returns which commands report the rule.
            pub fn get_enforcement(self) -> Enforcement {
                match self { $(Self::$variant => Enforcement::$enforcement,)* }
            }
        }
    };
}

define_rules! {
    InvalidJson "invalid-json" Error Always
    "The file is not JSON in UTF-8 (or in UTF-16 with a byte order mark), or it nests more than 32 levels deep.\n\
     JSON has no comments and no trailing commas. Nothing after the first syntax error is checked."

    InvalidXml "invalid-xml" Error Always
    "`spir-v.xml` is not well-formed XML, or a range or generator id in it has no valid number.\n\
     Write each `start`, `end` and `value` as a decimal or `0x` number, with `start` at most `end`."

    NotAGrammar "not-a-grammar" Error Always
    "The file is not the type of grammar that the command needs.\n\
     A core grammar has `magic_number`, its version and `instructions`. An extended instruction set has only \
     `instructions`. `spirv.json` is an output, not a grammar."

    WrongType "wrong-type" Error Always
    "A value has the wrong JSON type for its key, such as a string instead of a list.\n\
     The JSON Schema of grammar files gives the type of every key."

    MissingKey "missing-key" Error Always
    "An object lacks a required key, such as an instruction's `opcode`.\n\
     Add the key: no default would be safe."

    MisspeltKey "misspelt-key" Error Always
    "A key is within two edits of a known key, ignoring case, or within one edit for keys of up to five letters.\n\
     Ignoring it would silently drop its data. Correct the spelling or, if the key is intentional, allow it by name."

    BadNumber "bad-number" Error Always
    "A number is not an integer in range, or an enumerant of a core mask has several bits.\n\
     Core opcodes have 16 bits and other values 32. Write a JSON number, or a decimal or `0x` string."

    BadName "bad-name" Error Always
    "A name is not a valid identifier.\n\
     Use ASCII letters, digits and `_`, at most 255 of them. An enumerant may start with a digit."

    DuplicateName "duplicate-name" Error Always
    "One name has two values, counting aliases, or an operand kind is declared twice.\n\
     A header can hold only one of them. Rename or remove the other."

    BadCategory "bad-category" Error Always
    "An operand kind's `category` is unknown, or does not match its contents.\n\
     The categories are `ValueEnum`, `BitEnum`, `Id`, `Literal` and `Composite`. Only the first two have \
     enumerants, and the bases of a composite must not be composites."

    UnknownQuantifier "unknown-quantifier" Error Always
    "An operand's `quantifier` is neither `?` (optional) nor `*` (any number).\n\
     For one or more, list the operand twice, the second time with `*`."

    UnknownKind "unknown-kind" Error Always
    "An operand, parameter or composite refers to a kind that `operand_kinds` does not declare.\n\
     Declare it or correct the name. In an extended set, whose header does not depend on it, this is a lint warning."

    UnknownCapability "unknown-capability" Error Always
    "A `capabilities` list has a name that the `Capability` kind does not declare.\n\
     Declare it or correct the name. In an extended set only lint reports it, against the core grammar given with \
     the set, or else the bundled one."

    TooManyExtensions "too-many-extensions" Error Always
    "The names of one capability's extensions have over 1,024 bytes in total.\n\
     They are repeated for everything that requires the capability. List only the extensions that define it."

    OverlayConflict "overlay-conflict" Error Always
    "An overlay contradicts its base grammar in a name, a value, operands or a category.\n\
     To add a name to a known value, repeat the known name and list the new one in `aliases`."

    BadSetHeader "bad-set-header" Error Always
    "The prefix or file name of an extended set's header is invalid, in its grammar or in a `mk_extinst` call.\n\
     The prefix must be an identifier. The file name must have no directory and must differ from every other \
     header's. The arguments of `mk_extinst` must be string literals, because the script is read and never run."

    Template "template" Error Always
    "A template has a syntax error, uses an undefined value, names something that the grammar lacks, exceeds a \
     limit, or calls `fail`.\n\
     Correct the template or its data file."

    UnknownKey "unknown-key" Warning Always
    "A key is unknown and is ignored. It is reported once per file.\n\
     It may come from a newer grammar format. `$schema` is always allowed, and any other key can be allowed by name."

    Keyword "keyword" Error Target
    "A name, as a selected target writes it, is a keyword or a predefined macro in that language.\n\
     Rename it, or do not select the target. A quoted key is never a keyword."

    NameClash "name-clash" Error Target
    "Two names become one identifier in a selected target, or a name equals a generated one such as `Max`.\n\
     Rename one, or do not select the target."

    ValueTooLarge "value-too-large" Error Target
    "A value does not fit a selected target: the enums of C#, Java and Beef hold at most 2147483647.\n\
     Choose a smaller value, or do not select those targets."

    BannerText "banner-text" Error Target
    "A `copyright` line would end its comment or change how the file is read, or there are over 1,000 lines.\n\
     Give each line its own string, and avoid that language's comment delimiters and a trailing backslash."

    JavaEnumSize "java-enum-size" Warning Target
    "An enum has over 3,400 names, which exceeds the 64 KiB limit of a Java static initialiser.\n\
     It is written as a class with the same constants, which has no `values()` and does not work in a `switch`."

    OutOfOrder "out-of-order" Error Strict
    "An opcode or value is lower than the one before it.\n\
     Upstream keeps each list sorted, so that a number that is used twice is easy to see. Move the declaration."

    SharedValue "shared-value" Error Strict
    "Two instructions or enumerants have the same value.\n\
     If they are the same thing, keep one and list the other name in its `aliases`. If not, one needs a new value. \
     Every command rejects the pair if their operands differ, or if the grammar uses `aliases` and the names \
     differ by more than a vendor suffix."

    BadVersion "bad-version" Error Strict
    "In a core grammar, a `version` is missing or malformed, a `lastVersion` is malformed or precedes it, or a \
     kind has a `version`.\n\
     Write a string such as \"1.3\", no later than the grammar's own version, or \"None\" for something that only \
     an extension provides. A mask's zero enumerant needs none. Subsets and the Rust target also reject a \
     malformed one. Only lint compares `lastVersion` with `version`."

    UnknownClass "unknown-class" Error Strict
    "In a core grammar, an instruction's `class` is missing or is not a `tag` of `instruction_printing_class`.\n\
     The class determines the instruction's section in the specification."

    Unusable "unusable" Error Strict
    "An instruction of version \"None\" has no capability or extension, or such a capability has no extension.\n\
     No module can use it. Give an instruction a capability, and a capability an extension."

    DoublyEnabled "doubly-enabled" Error Strict
    "An instruction of version \"None\" lists both capabilities and extensions.\n\
     List only the capability, and list the extension on that. Instructions that predate this rule are exempt by name."

    CapabilityAlias "capability-alias" Error Lint
    "A `capabilities` list uses an alias.\n\
     Other tools that read the grammar look up only a capability's canonical name. Use that name."

    NameMarkup "name-markup" Error Lint
    "A string starts and ends with a single quote, the AsciiDoc italics of older grammars.\n\
     Remove the quotes."

    DuplicateKey "duplicate-key" Error Lint
    "A key occurs twice in one object, and JSON readers differ on which one they use.\n\
     Remove one. Every command rejects a repeated key that gives a name, a number, a quantifier, or a list of \
     aliases, members or operands. For any other key the last one is used."

    InvalidOperandLayout "invalid-operand-layout" Error Lint
    "An operand list cannot be decoded unambiguously.\n\
     The result type and the result come first, once each. No required operand follows `?`, and none follows `*`. \
     A composite has bases, and parameters do not contain their own kind. The decoder targets reject these too, and \
     also an unknown literal kind."

    CapabilityCycle "capability-cycle" Error Lint
    "Capabilities imply each other, or one implies itself.\n\
     A capability's `capabilities` are the ones that it implies, and tools follow them recursively. Remove one \
     link of the cycle."

    NonsemanticLiteral "nonsemantic-literal" Error Lint
    "An operand of a non-semantic set is neither an id nor a composite of ids.\n\
     A tool that does not know the set treats every operand as an id. Use `IdRef`, and pass the id of an \
     `OpConstant` or `OpString`."

    HeaderMismatch "header-mismatch" Error Lint
    "A hand-written set header lacks an enumerator of its grammar, or gives it another value.\n\
     Nothing generates these headers, so change both files. Names match without their prefix, case and \
     underscores. These are warnings: a differing revision, an enumerator that the grammar lacks, a value that \
     cannot be computed, and a `Count` that does not exceed every opcode."

    RegistryOverlap "registry-overlap" Error Lint
    "Two ranges in `spir-v.xml` overlap, or a generator id is repeated or is also listed as unused.\n\
     Two vendors could then use one value. Take new values from the start of the unreserved range, and move that \
     range's `start` past them."

    DecimalString "decimal-string" Warning Lint
    "A decimal number is written as a string.\n\
     Some of upstream's tools read every string as hexadecimal. Write a JSON number, or a `0x` string."

    TypeWithResultType "type-with-result-type" Warning Lint
    "An `OpType…` instruction has an `IdResultType` operand.\n\
     A type has no type of its own, and `HasResultAndType` would mislead parsers. Remove the operand."

    TypeWithoutResult "type-without-result" Warning Lint
    "An `OpType…` instruction has no `IdResult` operand.\n\
     No other instruction could refer to the type. Add the operand. Forward declarations and continuations, such as \
     `OpTypeForwardPointer` and `OpTypeStructContinuedINTEL`, are exempt."

    DuplicateRequirement "duplicate-requirement" Warning Lint
    "An entry lists a capability or an extension more than once.\n\
     The repetition often stands for another name that is now missing. Remove or correct it."

    DuplicateResultOperand "duplicate-result-operand" Warning Lint
    "An instruction has `IdResult`, and also an id operand named \"Result\" or \"Result Type\".\n\
     `IdResultType` and `IdResult` already stand for those two operands of the specification, so a parser would \
     expect one word too many. Remove the operand."

    ContinuedWithResult "continued-with-result" Warning Lint
    "An `Op…Continued…` instruction has a result.\n\
     It only supplies more operands for the instruction before it, which has the result. Remove `IdResultType` \
     and `IdResult`."

    OperandAfterParameters "operand-after-parameters" Warning Lint
    "An operand follows a `Decoration` or `ExecutionMode` operand.\n\
     The enumerants of those kinds have their own `parameters`, so a parser would expect the operand twice. \
     Remove it, or make it a parameter."

    IdVariantMismatch "id-variant-mismatch" Warning Lint
    "An `…Id` execution mode has another number of parameters than its literal variant.\n\
     `LocalSizeId` is `LocalSize` with an id for each literal, and so are the other pairs. Give both the same \
     number of parameters."

    MalformedOperandName "malformed-operand-name" Warning Lint
    "An operand's name has a leading or trailing space, or unbalanced `<` and `>`.\n\
     The name appears in the specification and in bindings. Remove the stray characters."

    MalformedExtensionName "malformed-extension-name" Warning Lint
    "An extension's name is not of the form `SPV_VENDOR_name`.\n\
     Tools compare it with the string of `OpExtension`. Write the name of the SPIR-V extension, not that of the \
     Vulkan or OpenCL one. The vendor is in upper case, and the name in lower case."

    SuffixMismatch "suffix-mismatch" Warning Lint
    "The vendor suffix of an extension-only capability matches none of its extensions.\n\
     The list often names the extensions that the capability depends on instead. List the one that defines it, or \
     correct the suffix."

    MalformedReservation "malformed-reservation" Warning Lint
    "An element of `spir-v.xml` has an unknown tag, attribute or `type`, a number out of bounds, or no vendor.\n\
     Tools ignore such an element, or read it as unreserved. A `type` is `opcode`, `enumerant` or the registry's \
     name for a mask kind. Opcodes and generator ids are at most 65535, and bits at most 31."

    OverlayAdopted "overlay-adopted" Warning Lint
    "An overlay repeats an instruction or enumerant of its base grammar, and adds nothing to it.\n\
     The base grammar has probably adopted it. Delete it from the overlay."

    MissingVendorSuffix "missing-vendor-suffix" Warning Advisory
    "Only an extension provides an instruction or enumerant, but its name has no vendor suffix.\n\
     Names without a suffix are for the core specification, and a released name cannot be withdrawn. Append the \
     vendor of the extension."

    UnguardedEnumerant "unguarded-enumerant" Warning Advisory
    "A core enumerant requires no capability or extension, but has a vendor's value, a vendor suffix and a \
     version, or the version \"None\" in a core kind.\n\
     Validators then accept it in any module. List its capability, and set `version` to \"None\". A vendor's \
     value is 4096 or more. The rule accepts core mask bits below 16, and the enumerants of the vendor that \
     introduced a kind without capabilities."

    VersionMismatch "version-mismatch" Warning Advisory
    "The `version` of an instruction or enumerant contradicts its vendor suffix or its capabilities.\n\
     An entry that only an extension provides has the version \"None\", and lists that extension or one of its \
     capabilities. An entry that the core specification adopts gets a version, and a name without a suffix."

    TypeClassMismatch "type-class-mismatch" Warning Advisory
    "An `OpType…` instruction is not in the class `Type-Declaration`.\n\
     Binding generators use the class to find the instructions that declare types. Set `class` to \
     `Type-Declaration`."

    RedundantExtension "redundant-extension" Warning Advisory
    "An extension-only enumerant lists a capability, and also that capability's extensions.\n\
     The second list must then be updated whenever another extension provides the capability. Remove `extensions` \
     from the enumerant."

    MissingImpliedCapability "missing-implied-capability" Warning Advisory
    "A capability does not imply the one that its name starts with.\n\
     `Int64Atomics` implies `Int64`, and most such pairs do the same. Add it to `capabilities` if the \
     specification says so. The rule applies if the name has a number, if two other capabilities start with \
     the prefix and imply it, or if the prefix is a core capability and the name is extension-only with no single \
     vendor's suffix. It ignores the prefixes `Shader`, `Kernel` and `Matrix`, a prefix that only \
     another extension provides, and a capability that already implies any but those three."

    UnreservedValue "unreserved-value" Warning Advisory
    "An opcode, value or mask bit is in no range that `spir-v.xml` reserves.\n\
     Another vendor may reserve it later. Reserve a range, or use a value from your own. A mask kind that has no \
     ranges is not checked."

    VendorRangeMismatch "vendor-range-mismatch" Warning Advisory
    "An opcode, value or mask bit is in a range that `spir-v.xml` reserves for another vendor than that of its \
     suffix.\n\
     Use a value from your own range. `KHR` and `EXT` names may be in any range, and a kind that an extension \
     introduces may use the values below 4096. A suffix that identifies no vendor may be in the ranges of any vendor \
     for which the grammar has no other suffix."
}
