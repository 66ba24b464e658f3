const KIND_COUNT: usize = OperandKind::ALL.len();
/// `TABLES` has the kinds, the sets, and the core instructions.
const OPCODE_TABLE: usize = KIND_COUNT + ExtInstSet::ALL.len();

const FLAG_TYPE: u16 = 1;
const FLAG_CONSTANT: u16 = 2;
const FLAG_TERMINATOR: u16 = 4;

/// How the operands of a kind are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Encoding {
    /// The encoding of [`OperandKind::Unknown`].
    Unknown,
    /// One word that holds an id.
    Id,
    /// One word that holds a number.
    Word,
    /// UTF-8, NUL-terminated and padded to whole words.
    String,
    /// A number as wide as the instruction's result type.
    TypedNumber,
    /// The number of an extended instruction, whose operands follow.
    ExtInstNumber,
    /// An opcode, whose operands follow without result type and result.
    SpecConstantOpcode,
    /// An enumerant, whose parameters follow.
    ValueEnum,
    /// A mask. The parameters of its bits follow, lowest bit first.
    BitEnum,
    /// A sequence of other kinds. See [`OperandKind::bases`].
    Composite,
}

/// How often an operand occurs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Quantifier {
    /// Exactly once.
    One,
    /// Once if words remain.
    Optional,
    /// Until no words remain.
    Variadic,
}

/// An operand or parameter as the grammar declares it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OperandLayout {
    /// The operand's kind.
    pub kind: OperandKind,
    /// How often it occurs.
    pub quantifier: Quantifier,
}

/// A slice of one of the generated arrays.
#[derive(Clone, Copy)]
struct Range {
    start: Index,
    count: Index,
}

impl Range {
    #[inline]
    fn get_slice<T>(self, array: &[T]) -> &[T] {
        &array[self.start as usize..][..self.count as usize]
    }
}

struct Import {
    name: &'static str,
    set: u16,
    is_prefix: bool,
}

/// The symbols of a kind, a set or the core instructions, sorted by value.
struct Table {
    symbols: Range,
    /// The first step of each small value, or of each bit of a mask.
    dense_steps: Range,
    known_bits: u32,
    parameter_bits: u32,
    /// Indexes `RANGES`.
    bases: Index,
    encoding: Encoding,
}

impl Table {
    fn find_symbol(&self, value: u32) -> Option<&'static Symbol> {
        let symbols = self.symbols.get_slice(&SYMBOLS);
        symbols.binary_search_by_key(&value, |symbol| symbol.value).ok().map(|index| &symbols[index])
    }

    fn find_name(&self, name: &str) -> Option<&'static Symbol> {
        let symbols = self.symbols.get_slice(&SYMBOLS);
        let entries = &SORTED_NAMES[symbols.first()?.first_name as usize..symbols.last()?.get_name_range().end];
        let index = entries.binary_search_by_key(&name, |&(name_index, _)| NAMES[name_index as usize]).ok()?;
        Some(&SYMBOLS[entries[index].1 as usize])
    }

    #[inline(always)]
    fn find_step(&self, value: u32) -> u16 {
        if (value as usize) < self.dense_steps.count as usize {
            return DENSE_STEPS[self.dense_steps.start as usize + value as usize];
        }
        self.find_sparse_step(value)
    }

    #[cold]
    #[inline(never)]
    fn find_sparse_step(&self, value: u32) -> u16 {
        self.find_symbol(value).map_or(UNKNOWN_STEP, |symbol| symbol.first_step)
    }

    /// A mask has 33 dense steps. The last one is `RETURN_STEP`, for `bits` of 0.
    #[inline]
    fn find_lowest_bit_step(&self, bits: u32) -> u16 {
        DENSE_STEPS[self.dense_steps.start as usize + bits.trailing_zeros() as usize]
    }
}

/// An instruction, extended instruction, enumerant or mask bit of the grammar.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Symbol {
    value: u32,
    first_step: u16,
    flags: u16,
    /// This and the next two index `RANGES`.
    layout: Index,
    capabilities: Index,
    extensions: Index,
    first_name: Index,
    name_count: Index,
}

impl Symbol {
    const fn get_name_range(&self) -> core::ops::Range<usize> {
        self.first_name as usize..self.first_name as usize + self.name_count as usize
    }

    /// Returns the opcode, instruction number, enumerant value or mask bit.
    #[must_use]
    pub const fn value(&self) -> u32 {
        self.value
    }

    /// Returns the grammar's name, such as `OpLoad`.
    #[must_use]
    pub fn name(&self) -> &'static str {
        NAMES[self.first_name as usize]
    }

    /// Returns the grammar's other names for the same value.
    #[must_use]
    pub fn aliases(&self) -> &'static [&'static str] {
        &NAMES[self.get_name_range()][1..]
    }

    /// Returns the operands of an instruction, or the parameters of an enumerant.
    #[must_use]
    pub fn layout(&self) -> &'static [OperandLayout] {
        RANGES[self.layout as usize].get_slice(&LAYOUTS)
    }

    /// Returns the capabilities of which a module needs one; for a capability, those that it implies.
    #[must_use]
    pub fn required_capabilities(&self) -> &'static [u32] {
        RANGES[self.capabilities as usize].get_slice(&CAPABILITIES)
    }

    /// Returns the extensions of which any one provides the symbol.
    #[must_use]
    pub fn required_extensions(&self) -> &'static [&'static str] {
        RANGES[self.extensions as usize].get_slice(&EXTENSIONS)
    }

    /// Returns true for an instruction that declares a type.
    #[must_use]
    pub const fn is_type(&self) -> bool {
        self.flags & FLAG_TYPE != 0
    }

    /// Returns true for an instruction that creates a constant.
    #[must_use]
    pub const fn is_constant(&self) -> bool {
        self.flags & FLAG_CONSTANT != 0
    }

    /// Returns true for an instruction that ends a block.
    #[must_use]
    pub const fn is_terminator(&self) -> bool {
        self.flags & FLAG_TERMINATOR != 0
    }
}

/// Returns the core instruction with this opcode. `Op` of the `rust` target converts with `into`.
#[must_use]
pub fn find_opcode(opcode: u32) -> Option<&'static Symbol> {
    TABLES[OPCODE_TABLE].find_symbol(opcode)
}

/// Returns the core instruction with this name or alias, such as `OpLoad`.
#[must_use]
pub fn find_opcode_by_name(name: &str) -> Option<&'static Symbol> {
    TABLES[OPCODE_TABLE].find_name(name)
}

impl OperandKind {
    /// Returns the grammar's name for the kind.
    #[must_use]
    pub fn name(self) -> &'static str {
        TABLE_NAMES[self as usize]
    }

    /// Returns how operands of this kind are stored.
    #[must_use]
    pub fn encoding(self) -> Encoding {
        TABLES[self as usize].encoding
    }

    /// Returns the members of a composite kind. Other kinds have none.
    #[must_use]
    pub fn bases(self) -> &'static [OperandLayout] {
        RANGES[TABLES[self as usize].bases as usize].get_slice(&LAYOUTS)
    }

    /// Returns the enumerant with this value. For a mask, look up one bit at a time.
    #[must_use]
    pub fn find_enumerant(self, value: u32) -> Option<&'static Symbol> {
        TABLES[self as usize].find_symbol(value)
    }

    /// Returns the enumerant or mask bit with this name or alias.
    #[must_use]
    pub fn find_enumerant_by_name(self, name: &str) -> Option<&'static Symbol> {
        TABLES[self as usize].find_name(name)
    }
}

impl ExtInstSet {
    /// Returns the part of the set's file name between `extinst.` and `.grammar.json`.
    #[must_use]
    pub fn name(self) -> &'static str {
        TABLE_NAMES[KIND_COUNT + self as usize]
    }

    /// Returns the extended instruction with this number.
    #[must_use]
    pub fn find_instruction(self, number: u32) -> Option<&'static Symbol> {
        TABLES[KIND_COUNT + self as usize].find_symbol(number)
    }

    /// Returns the extended instruction with this name or alias.
    #[must_use]
    pub fn find_instruction_by_name(self, name: &str) -> Option<&'static Symbol> {
        TABLES[KIND_COUNT + self as usize].find_name(name)
    }
}
