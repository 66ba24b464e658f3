//! Extended instruction sets, and the table of those that upstream has.

use std::sync::LazyLock;

use super::{Instruction, Member, Name, OperandKind};
use crate::diagnostic::Span;
use crate::parser::Number;
use crate::text::iter_table_rows;

const KNOWN_SETS: &str = include_str!("../../grammar/tables/sets.txt");

/// An extended instruction set.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ExtInstSet {
    /// The `…` of `extinst.….grammar.json`, such as `glsl.std.450`.
    pub name: Name,
    /// The name of its grammar file.
    pub file_name: String,
    /// The string of `OpExtInstImport`, if it is known. A final `*` matches any suffix.
    pub import_name: Option<Name>,
    /// Whether it has a C header, and how that is named.
    pub header: SetHeader,
    /// The lines of the banner, if the grammar has one.
    pub copyright: Option<Box<[Name]>>,
    /// The instructions, sorted by number.
    pub instructions: Vec<Instruction>,
    /// Its own operand kinds, in grammar order. Its operands may also use those of the core grammar.
    pub kinds: Vec<OperandKind>,
    pub(crate) version: Option<Number>,
    pub(crate) revision: Option<Number>,
    /// The instructions as the set's header lists them.
    pub(crate) listed_instructions: Vec<ListedMember>,
    /// The same for each of `kinds`.
    pub(crate) listed_enumerants: Vec<Vec<ListedMember>>,
    /// The opening brace of its file, which is also the span of `name`.
    pub(crate) span: Span,
    pub(super) first_kind_index: usize,
}

/// One declaration of an instruction or enumerant. A set's header lists these in grammar order, without `aliases`.
#[derive(Clone, Debug)]
pub(crate) struct ListedMember {
    pub(crate) name: Name,
    pub(crate) number: Number,
}

/// The C header of an [`ExtInstSet`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SetHeader {
    /// The `extinst` target writes it.
    Generated {
        /// The prefix of its identifiers.
        prefix: Name,
        /// Its file name.
        file_name: Name,
    },
    /// Upstream maintains it by hand.
    HandWritten,
    /// The set states that it has none.
    None,
    /// Nothing states whether the set has one.
    Unknown,
}

impl ExtInstSet {
    /// Returns the instruction that has `name` as its canonical name or as an alias.
    pub fn find_instruction(&self, name: &str) -> Option<&Instruction> {
        self.instructions.iter().find(|&instruction| Member::from(instruction).has_name(name))
    }

    /// Returns the set's `version`, if the grammar has one.
    pub fn get_version(&self) -> Option<u32> {
        self.version.as_ref()?.value
    }

    /// Returns the set's `revision`, if the grammar has one.
    pub fn get_revision(&self) -> Option<u32> {
        self.revision.as_ref()?.value
    }

    /// Returns true if `OpExtInstImport` with the string `import` refers to this set.
    pub fn matches_import(&self, import: &str) -> bool {
        self.import_name
            .as_ref()
            .is_some_and(|name| name.strip_suffix('*').map_or(name == import, |prefix| import.starts_with(prefix)))
    }

    /// Returns true if its import name, or else its name, starts with `NonSemantic.` in any letter case.
    pub(crate) fn is_non_semantic(&self) -> bool {
        self.import_name.as_ref().unwrap_or(&self.name).to_ascii_lowercase().starts_with("nonsemantic.")
    }

    /// Returns the table row of a set whose header is written by hand.
    pub(crate) fn find_hand_written_header(&self) -> Option<&'static KnownSet> {
        KnownSet::find_by_name(&self.name)
            .filter(|known| known.is_hand_written && self.header == SetHeader::HandWritten)
    }
}

/// A row of `grammar/tables/sets.txt`.
pub(crate) struct KnownSet {
    pub(crate) name: &'static str,
    pub(crate) import_name: &'static str,
    pub(crate) header_file: &'static str,
    pub(crate) is_hand_written: bool,
    pub(crate) prefix: &'static str,
    /// A C++ namespace in which a hand-written header also declares the names, without `prefix`.
    pub(crate) namespace: Option<&'static str>,
}

impl KnownSet {
    pub(crate) fn get_all() -> &'static [Self] {
        static ALL: LazyLock<Vec<KnownSet>> =
            LazyLock::new(|| iter_table_rows(KNOWN_SETS).filter_map(KnownSet::parse_row).collect());
        &ALL
    }

    pub(crate) fn find_by_name(name: &str) -> Option<&'static Self> {
        Self::get_all().iter().find(|known| known.name == name)
    }

    pub(crate) fn is_hand_written_header(file_name: &str) -> bool {
        Self::get_all().iter().any(|known| known.is_hand_written && known.header_file == file_name)
    }

    fn parse_row(row: &'static str) -> Option<Self> {
        let mut columns = row.split_ascii_whitespace();
        Some(Self {
            name: columns.next()?,
            import_name: columns.next()?,
            header_file: columns.next()?,
            is_hand_written: columns.next()? == "hand-written",
            prefix: columns.next()?,
            namespace: columns.next(),
        })
    }
}
