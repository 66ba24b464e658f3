//! Determines what type of file a document is. Every command uses this one classification.

use super::Document;
use super::object::GENERATED_JSON_KEY;
use crate::source::{CORE_FILE_NAME, parse_set_name};

/// The role of a JSON file, judged by its contents and its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub(crate) enum FileClass {
    #[strum(to_string = "a core grammar")]
    CoreGrammar,
    #[strum(to_string = "an extended instruction set")]
    ExtInstSet,
    #[strum(to_string = "an overlay")]
    Overlay,
    #[strum(to_string = "the generated spirv.json")]
    GeneratedOutput,
    #[strum(to_string = "JSON with no `magic_number` and no `instructions`")]
    Other,
}

impl FileClass {
    pub(crate) fn from_document(document: &Document, file_name: &str) -> Self {
        let Document { magic_number, major_version, minor_version, instructions, kinds, .. } = document;
        let has_core_numbers = magic_number.is_some() || major_version.is_some() || minor_version.is_some();
        let is_named_set =
            parse_set_name(file_name).is_some() || document.import_name.is_some() || document.header_prefix.is_some();
        let declares_result_kind = || kinds.iter().any(|kind| kind.name == "IdResult" && kind.category.is_some());
        match instructions {
            _ if has_core_numbers => Self::CoreGrammar,
            Some(_) if is_named_set => Self::ExtInstSet,
            Some(_) if file_name == CORE_FILE_NAME || !document.classes.is_empty() && declares_result_kind() => {
                Self::CoreGrammar
            }
            Some(instructions) => {
                // A set has no classes, extends no kind, and does not start its names with `Op`.
                let is_core_name =
                    |name: &str| name.strip_prefix("Op").is_some_and(|rest| rest.starts_with(char::is_uppercase));
                let extends_core =
                    instructions.iter().any(|member| member.class.is_some() || is_core_name(&member.name))
                        || kinds.iter().any(|kind| kind.category.is_none());
                if extends_core { Self::Overlay } else { Self::ExtInstSet }
            }
            None if !kinds.is_empty() => Self::Overlay,
            None if document.unknown_fields.iter().any(|field| field.key == GENERATED_JSON_KEY) => {
                Self::GeneratedOutput
            }
            None => Self::Other,
        }
    }
}
