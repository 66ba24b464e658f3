const BOUND_OFFSET: usize = 3;
const HEADER_WORD_COUNT: usize = 5;

/// Why decoding failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ErrorKind {
    /// The module is shorter than its header.
    TruncatedHeader,
    /// The first word is not the magic number, in either byte order.
    InvalidMagicNumber,
    /// An instruction's word count is 0 or exceeds the module.
    InvalidWordCount,
    /// An instruction ends before or within a required operand.
    MissingOperand,
    /// An instruction ends within a string.
    UnterminatedString,
    /// The scratch memory is too small. See [`get_scratch_word_count`].
    ScratchTooSmall,
    /// [`visit_ids_mut`] found an operand of class [`OperandClass::Unknown`].
    UnknownOperand,
}

/// An error and its location.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Error {
    /// Why decoding failed.
    pub kind: ErrorKind,
    /// In words, from the start of the module.
    pub offset: usize,
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let description = match self.kind {
            ErrorKind::TruncatedHeader => "the module is shorter than its 5-word header",
            ErrorKind::InvalidMagicNumber => "the first word is not the magic number",
            ErrorKind::InvalidWordCount => "the instruction's word count is 0 or exceeds the module",
            ErrorKind::MissingOperand => "a required operand is missing or truncated",
            ErrorKind::UnterminatedString => "the string has no NUL terminator",
            ErrorKind::ScratchTooSmall => "the scratch memory is too small",
            ErrorKind::UnknownOperand => "the grammar does not describe this operand, which may contain ids",
        };
        write!(formatter, "word {}: {description}", self.offset)
    }
}

impl core::error::Error for Error {}

/// The header of a module, in host byte order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Header {
    /// The version of SPIR-V, as `0x00MMmm00`.
    pub version: u32,
    /// The generator's id in the high half, and its version in the low half.
    pub generator: u32,
    /// The id bound, as the module claims it: ids are not checked against it.
    pub bound: u32,
    /// Reserved.
    pub schema: u32,
    /// True if the module's byte order is not the host's.
    pub is_byte_swapped: bool,
}

impl Header {
    /// Reads the header at the start of `words`.
    ///
    /// # Errors
    ///
    /// Fails if the header is truncated or has the wrong magic number.
    pub fn parse(words: &[u32]) -> Result<Self, Error> {
        let header = words.first_chunk().ok_or(Error { kind: ErrorKind::TruncatedHeader, offset: 0 })?;
        let is_byte_swapped = header[0] != MAGIC_NUMBER;
        let [magic_number, version, generator, bound, schema] = header.map(|word| swap_if(is_byte_swapped, word));
        if magic_number != MAGIC_NUMBER {
            return Err(Error { kind: ErrorKind::InvalidMagicNumber, offset: 0 });
        }
        Ok(Self { version, generator, bound, schema, is_byte_swapped })
    }
}

const fn swap_if(is_byte_swapped: bool, word: u32) -> u32 {
    if is_byte_swapped { word.swap_bytes() } else { word }
}

/// Returns a number of scratch words that suffices for the module: at most 1.5 times its length plus 4, and its length
/// again if it is byte-swapped.
#[must_use]
pub fn get_scratch_word_count(words: &[u32]) -> usize {
    let is_byte_swapped = Header::parse(words).is_ok_and(|header| header.is_byte_swapped);
    // The copy, the buckets, and a node for each instruction of at least 3 words.
    usize::from(is_byte_swapped) * words.len() + words.len() / 8 + (words.len() / 3 + 1) * NODE_SIZE
}

/// An iterator over the instructions of a module. It ends after an error.
#[derive(Debug)]
pub struct Decoder<'a> {
    header: Header,
    remaining_words: &'a [u32],
    offset: usize,
    ids: IdMap<'a>,
}

impl<'a> Decoder<'a> {
    /// Starts a pass over a module of either byte order. The initial contents of `scratch` do not matter.
    ///
    /// # Errors
    ///
    /// Fails if the header is invalid, or if `scratch` is too small to start.
    #[inline]
    pub fn new(words: &'a [u32], scratch: &'a mut [u32]) -> Result<Self, Error> {
        let header = Header::parse(words)?;
        let (copy, ids) = split_scratch(header, words.len(), scratch)?;
        for (swapped_word, word) in copy.iter_mut().zip(words) {
            *swapped_word = word.swap_bytes();
        }
        let words = if header.is_byte_swapped { copy } else { words };
        Ok(Self { header, remaining_words: &words[HEADER_WORD_COUNT..], offset: HEADER_WORD_COUNT, ids })
    }

    /// Returns the module's header.
    #[must_use]
    pub const fn header(&self) -> Header {
        self.header
    }
}

/// Splits `scratch` into room for a copy of a byte-swapped module, and an empty id map.
fn split_scratch(header: Header, word_count: usize, scratch: &mut [u32]) -> Result<(&mut [u32], IdMap<'_>), Error> {
    scratch
        .split_at_mut_checked(if header.is_byte_swapped { word_count } else { 0 })
        .and_then(|(copy, slots)| Some((copy, IdMap::new(slots, word_count)?)))
        .ok_or(Error { kind: ErrorKind::ScratchTooSmall, offset: 0 })
}

impl<'a> Iterator for Decoder<'a> {
    type Item = Result<Instruction<'a>, Error>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let words = core::mem::take(&mut self.remaining_words);
        if words.is_empty() {
            return None;
        }
        match Instruction::decode(words, self.offset, &mut self.ids) {
            Ok(instruction) => {
                self.remaining_words = &words[instruction.words.len()..];
                self.offset += instruction.words.len();
                Some(Ok(instruction))
            }
            Err(error) => Some(Err(error)),
        }
    }
}

impl FusedIterator for Decoder<'_> {}

/// One instruction of a module.
#[derive(Clone, Copy, Debug)]
pub struct Instruction<'a> {
    words: &'a [u32],
    offset: usize,
    first_step: u16,
    context: Context,
}

impl<'a> Instruction<'a> {
    /// Decodes the instruction at the start of `words`, which must not be empty.
    #[inline(always)]
    fn decode(words: &'a [u32], offset: usize, ids: &mut IdMap<'_>) -> Result<Self, Error> {
        let (word_count, opcode) = (words[0] as usize >> 16, words[0] & 0xffff);
        let Some(words @ [_, ..]) = words.get(..word_count) else {
            cold_path();
            return Err(Error { kind: ErrorKind::InvalidWordCount, offset });
        };
        let first_step = find_opcode_step(opcode);
        let mut context = Context::NONE;
        if ids.needs_hooks(words, get_step(first_step).hooks) {
            cold_path();
            // The call takes the address of a temporary, so that the decoder's own fields can stay in registers.
            let mut temporary = IdMap { slots: ids.slots, ..*ids };
            let result = temporary.run_hooks(words, first_step);
            (ids.length, ids.wide_type_filter) = (temporary.length, temporary.wide_type_filter);
            context = result.ok_or(Error { kind: ErrorKind::ScratchTooSmall, offset })?;
        }
        Ok(Self { words, offset, first_step, context })
    }

    /// Returns the opcode, which `Op::from_u32` of the `rust` target accepts.
    #[must_use]
    #[inline]
    pub const fn opcode(&self) -> u32 {
        self.words[0] & 0xffff
    }

    /// Returns the offset in words from the start of the module.
    #[must_use]
    #[inline]
    pub const fn offset(&self) -> usize {
        self.offset
    }

    /// Returns the words in host byte order, from the one that holds the opcode.
    #[must_use]
    #[inline]
    pub const fn words(&self) -> &'a [u32] {
        self.words
    }

    /// Returns the set that an `OpExtInst` calls, and [`ExtInstSet::Unknown`] for any other instruction.
    #[must_use]
    pub fn ext_inst_set(&self) -> ExtInstSet {
        ExtInstSet::ALL[usize::from(self.context.set)]
    }

    /// Returns an iterator over the operands, which are checked as it advances.
    #[must_use]
    #[inline(always)]
    pub fn operands(&self) -> Operands<'a> {
        let (remaining_words, cursor) = (&self.words[1..], self.create_cursor());
        Operands { remaining_words, word_count: self.words.len(), instruction_offset: self.offset, cursor }
    }

    #[inline(always)]
    const fn create_cursor(&self) -> Cursor {
        Cursor { step: self.first_step, context: self.context.payload, stack: Stack::EMPTY }
    }
}

/// Calls `visitor` for each id operand of the module. It receives the id in host byte order and may overwrite it; the
/// module keeps its byte order.
///
/// # Errors
///
/// If the module is malformed or has an unknown operand, this fails before the first call of `visitor`.
pub fn visit_ids_mut(
    words: &mut [u32],
    scratch: &mut [u32],
    mut visitor: impl FnMut(&mut u32, OperandClass),
) -> Result<(), Error> {
    for instruction in Decoder::new(words, scratch)? {
        let instruction = instruction?;
        for operand in instruction.operands() {
            let operand = operand?;
            if operand.class == OperandClass::Unknown {
                return Err(Error { kind: ErrorKind::UnknownOperand, offset: instruction.offset + operand.offset });
            }
        }
    }
    let header = Header::parse(words)?;
    let (copy, mut ids) = split_scratch(header, words.len(), scratch)?;
    let mut offset = HEADER_WORD_COUNT;
    while offset < words.len() {
        // The first pass left `copy` filled. The id map reads an instruction's ids before `visitor` changes them.
        let instruction = Instruction::decode(&select_host_words(words, copy)[offset..], offset, &mut ids)?;
        let (mut cursor, end) = (instruction.create_cursor(), offset + instruction.words.len());
        offset += 1;
        while offset < end {
            let result = cursor.advance_step(&select_host_words(words, copy)[offset..end]);
            let (step, word_count) = result.map_err(|kind| Error { kind, offset })?;
            if step.class.is_id() {
                let mut id = select_host_words(words, copy)[offset];
                visitor(&mut id, step.class);
                words[offset] = swap_if(header.is_byte_swapped, id);
            }
            offset += word_count;
        }
    }
    Ok(())
}

const fn select_host_words<'a>(words: &'a [u32], copy: &'a [u32]) -> &'a [u32] {
    if copy.is_empty() { words } else { copy }
}

/// Overwrites the id bound of a module, in the module's byte order.
///
/// # Errors
///
/// Fails if the header is invalid.
pub fn set_bound(words: &mut [u32], bound: u32) -> Result<(), Error> {
    words[BOUND_OFFSET] = swap_if(Header::parse(words)?.is_byte_swapped, bound);
    Ok(())
}
