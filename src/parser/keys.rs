//! The keys of a grammar file, and the objects that have them. The parser, the JSON Schema and the `grammar` target
//! all use these tables.

use enumset::{EnumSet, EnumSetType, enum_set};

use crate::diagnostic::count_edits;

macro_rules! define_keys {
    ($($variant:ident $name:literal)*) => {
        /// A key of any object in a grammar file.
        #[derive(EnumSetType)]
        // Without padding, a `Field` is copied in whole words.
        #[repr(u32)]
        pub(crate) enum Key { $($variant),* }

        impl Key {
            /// Returns the key that `text` starts with as a JSON string without escapes, and that string's length.
            #[inline(always)]
            pub(super) fn from_prefix(text: &[u8; 32]) -> Option<(Self, usize)> {
                match text {
                    $(_ if text.starts_with(concat!('"', $name, '"').as_bytes()) => Some((Self::$variant, $name.len() + 2)),)*
                    _ => None,
                }
            }

            pub(crate) const fn as_str(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }
        }

        /// Expands to a key's name as a JSON string, for `concat!`.
        macro_rules! quote_key { $(($variant) => { concat!('"', $name, '"') };)* }
    };
}

// `from_prefix` tries them in this order, so the frequent ones come first.
define_keys! {
    Kind "kind"
    Name "name"
    Quantifier "quantifier"
    Opname "opname"
    Opcode "opcode"
    Operands "operands"
    Class "class"
    Enumerant "enumerant"
    Value "value"
    Parameters "parameters"
    Aliases "aliases"
    Capabilities "capabilities"
    Capability "capability"
    Extensions "extensions"
    Version "version"
    LastVersion "lastVersion"
    Provisional "provisional"
    Category "category"
    Enumerants "enumerants"
    Bases "bases"
    Doc "doc"
    Tag "tag"
    Heading "heading"
    Schema "$schema"
    Generator "$generator"
    Copyright "copyright"
    MagicNumber "magic_number"
    MajorVersion "major_version"
    MinorVersion "minor_version"
    Revision "revision"
    ImportName "import_name"
    HeaderPrefix "header_prefix"
    HeaderFile "header_file"
    Classes "instruction_printing_class"
    Instructions "instructions"
    OperandKinds "operand_kinds"
}

/// The keys that one type of JSON object may and must have.
pub(super) struct ObjectSchema {
    /// With its article, for messages.
    pub(super) noun: &'static str,
    /// The first one gives the object's name.
    pub(super) required_keys: &'static [Key],
    /// The keys that may be repeated; the last value is used. Repeating any other key would lose data.
    pub(super) repeatable_keys: EnumSet<Key>,
    pub(super) all_keys: EnumSet<Key>,
}

macro_rules! join_literals {
    ($separator:literal) => { "" };
    ($separator:literal, $first:expr $(, $rest:expr)*) => { concat!($first $(, $separator, $rest)*) };
}

/// Defines an `ObjectSchema` for each object, and the JSON Schema of all of them.
macro_rules! define_objects {
    ($(
        $constant:ident $definition:literal $noun:literal {
            required { $($required:ident $required_type:literal)* }
            unique { $($unique:ident $unique_type:literal)* }
            repeatable { $($repeatable:ident $repeatable_type:literal)* }
        }
    )*) => {
        $(pub(super) const $constant: ObjectSchema = ObjectSchema {
            noun: $noun,
            required_keys: &[$(Key::$required),*],
            repeatable_keys: enum_set!($(Key::$repeatable)|*),
            all_keys: enum_set!($(Key::$required |)* $(Key::$unique |)* $(Key::$repeatable)|*),
        };)*

        /// The JSON Schema of a grammar file, for editors.
        pub const GRAMMAR_SCHEMA: &str = concat!(
            include_str!("../../templates/schema/head.txt"),
            $(
                "    \"", $definition, "\": {\n      \"type\": \"object\",\n      \"additionalProperties\": false,\n",
                "      \"required\": [", join_literals!(", " $(, quote_key!($required))*), "],\n",
                "      \"properties\": {\n        ",
                join_literals!(
                    ",\n        "
                    $(, concat!(quote_key!($required), ": { ", $required_type, " }"))*
                    $(, concat!(quote_key!($unique), ": { ", $unique_type, " }"))*
                    $(, concat!(quote_key!($repeatable), ": { ", $repeatable_type, " }"))*
                ),
                "\n      }\n    },\n",
            )*
            include_str!("../../templates/schema/tail.txt"),
        );
    };
}

define_objects! {
    DOCUMENT "grammar" "a grammar" {
        required {}
        unique {
            MagicNumber r##""description": "The first word of a module. Only a core grammar has it.", "$ref": "#/$defs/number""##
            MajorVersion r##""description": "Of SPIR-V, in a core grammar.", "$ref": "#/$defs/number""##
            MinorVersion r##""description": "Of SPIR-V, in a core grammar.", "$ref": "#/$defs/number""##
            Version r##""description": "Of an extended set.", "$ref": "#/$defs/number""##
            Revision r##""$ref": "#/$defs/number""##
            ImportName r#""description": "The string of `OpExtInstImport` for a set. A final `*` matches any suffix.", "type": "string""#
            HeaderPrefix r#""description": "The prefix of a set's C identifiers, or null if it has no header.", "type": ["string", "null"]"#
            HeaderFile r#""description": "The file name of a set's header. The default is `header_prefix` and `.h`.", "type": "string""#
            Instructions r##""type": ["array", "null"], "items": { "$ref": "#/$defs/instruction" }"##
            OperandKinds r##""type": ["array", "null"], "items": { "$ref": "#/$defs/kind" }"##
        }
        repeatable {
            Schema r#""type": "string""#
            Generator r#""description": "Marks a grammar that spirv-bindgen wrote.", "type": "string""#
            Copyright r##""description": "The banner of the headers, one string per line.", "$ref": "#/$defs/strings""##
            Classes r##""type": ["array", "null"], "items": { "$ref": "#/$defs/class" }"##
        }
    }
    CLASS "class" "a class" {
        required { Tag r#""description": "The name that an instruction's `class` refers to.", "type": "string""# }
        unique {}
        repeatable { Heading r#""description": "Its section in the specification.", "type": "string""# }
    }
    INSTRUCTION "instruction" "an instruction" {
        required {
            Opname r##""$ref": "#/$defs/name""##
            Opcode r##""description": "At most 65535 in a core grammar.", "$ref": "#/$defs/number""##
        }
        unique {
            Aliases r##""$ref": "#/$defs/aliases""##
            Operands r##""$ref": "#/$defs/operands""##
        }
        repeatable {
            Class r#""description": "A `tag` of `instruction_printing_class`.", "type": "string""#
            Capabilities r##""$ref": "#/$defs/capabilities""##
            Capability r##""$ref": "#/$defs/capability""##
            Extensions r##""$ref": "#/$defs/extensions""##
            Version r##""$ref": "#/$defs/version""##
            LastVersion r##""$ref": "#/$defs/lastVersion""##
            Provisional r##""$ref": "#/$defs/provisional""##
        }
    }
    KIND "kind" "a kind" {
        required { Kind r##""$ref": "#/$defs/name""## }
        unique {
            Category r#""description": "Required, except where an overlay extends a known kind.", "enum": ["ValueEnum", "BitEnum", "Id", "Literal", "Composite"]"#
            Enumerants r##""type": ["array", "null"], "items": { "$ref": "#/$defs/enumerant" }"##
            Bases r##""description": "The kinds that a composite consists of.", "$ref": "#/$defs/names""##
        }
        repeatable {
            Doc r#""type": "string""#
            Version r#""description": "Only enumerants have a version.", "not": {}"#
        }
    }
    ENUMERANT "enumerant" "an enumerant" {
        required {
            Enumerant r##""$ref": "#/$defs/name""##
            Value r##""description": "In a core mask, one bit or zero.", "$ref": "#/$defs/number""##
        }
        unique {
            Aliases r##""$ref": "#/$defs/aliases""##
            Parameters r##""$ref": "#/$defs/operands""##
        }
        repeatable {
            Capabilities r##""$ref": "#/$defs/capabilities""##
            Capability r##""$ref": "#/$defs/capability""##
            Extensions r##""$ref": "#/$defs/extensions""##
            Version r##""$ref": "#/$defs/version""##
            LastVersion r##""$ref": "#/$defs/lastVersion""##
            Provisional r##""$ref": "#/$defs/provisional""##
        }
    }
    OPERAND "operand" "an operand" {
        required { Kind r##""description": "A `kind` of `operand_kinds`.", "$ref": "#/$defs/name""## }
        unique { Quantifier r#""description": "`?` for optional, `*` for any number.", "enum": ["?", "*", ""]"# }
        repeatable { Name r#""description": "Its name in the specification.", "type": "string""# }
    }
}

/// Keys up to this length count as misspelt within one edit, and longer ones within two.
const MAX_SHORT_KEY_BYTES: usize = 5;

impl Key {
    /// Returns the key that sets the same field: `capability` is short for `capabilities`.
    pub(super) fn to_canonical(self) -> Self {
        if self == Self::Capability { Self::Capabilities } else { self }
    }
}

impl ObjectSchema {
    pub(super) fn find_key(&self, name: &str) -> Option<Key> {
        self.all_keys.iter().find(|key| key.as_str() == name)
    }

    /// Returns the key of this object of which `name` is probably a misspelling.
    pub(super) fn find_intended_key(&self, name: &str) -> Option<Key> {
        let operand_keys = Key::Operands | Key::Parameters;
        if operand_keys.iter().any(|key| key.as_str() == name) {
            return (self.all_keys & operand_keys).iter().next();
        }
        let score_key = |key: Key| {
            let max_edits = if key.as_str().len() <= MAX_SHORT_KEY_BYTES { 1 } else { 2 };
            count_edits(name, key.as_str()).filter(|&edit_count| edit_count <= max_edits).zip(Some(key))
        };
        // Ignoring a misspelt metadata key loses nothing.
        let keys = self.all_keys - (Key::Schema | Key::Generator);
        keys.iter().filter_map(score_key).min_by_key(|(edit_count, _)| *edit_count).map(|(_, key)| key.to_canonical())
    }
}
