/// The role of an operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum OperandClass {
    /// The id of the result's type.
    ResultType,
    /// The id that the instruction defines.
    Result,
    /// Any other id.
    Id,
    /// A number, string, enumerant or mask.
    Literal,
    /// The rest of an instruction that the grammar does not describe. It may contain ids.
    Unknown,
}

impl OperandClass {
    /// Returns true for a result type, a result and any other id.
    #[must_use]
    #[inline]
    pub const fn is_id(self) -> bool {
        matches!(self, Self::ResultType | Self::Result | Self::Id)
    }
}

/// One operand. A pair is two operands, and each parameter of an enumerant is one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operand<'a> {
    words: &'a [u32],
    offset: usize,
    kind: OperandKind,
    class: OperandClass,
}

impl<'a> Operand<'a> {
    /// Returns the offset in words from the instruction's first word.
    #[must_use]
    #[inline]
    pub const fn offset(&self) -> usize {
        self.offset
    }

    /// Returns the words in host byte order. There is at least one.
    #[must_use]
    #[inline]
    pub const fn words(&self) -> &'a [u32] {
        self.words
    }

    /// Returns the first word: an id, or what `from_u32` and `from_bits` of the `rust` target accept.
    #[must_use]
    #[inline]
    pub const fn word(&self) -> u32 {
        self.words[0]
    }

    /// Returns the operand's kind in the grammar.
    #[must_use]
    #[inline]
    pub const fn kind(&self) -> OperandKind {
        self.kind
    }

    /// Returns the operand's role.
    #[must_use]
    #[inline]
    pub const fn class(&self) -> OperandClass {
        self.class
    }

    /// Returns the string, if the operand is one.
    #[must_use]
    pub fn as_string(&self) -> Option<LiteralStr<'a>> {
        (self.kind.encoding() == Encoding::String).then_some(LiteralStr(self.words))
    }

    /// Reads 1 or 2 words as an unsigned integer. The caller chooses among these methods by the number's type, which
    /// the decoder does not track.
    #[must_use]
    pub fn to_u64(self) -> Option<u64> {
        match *self.words {
            [low] => Some(low.into()),
            [low, high] => Some((u64::from(high) << 32) | u64::from(low)),
            _ => None,
        }
    }

    /// Reads 1 or 2 words as a signed integer.
    #[must_use]
    pub fn to_i64(self) -> Option<i64> {
        if let [word] = *self.words { Some(word.cast_signed().into()) } else { self.to_u64().map(u64::cast_signed) }
    }

    /// Reads 1 word as a floating-point number.
    #[must_use]
    pub fn to_f32(self) -> Option<f32> {
        (self.words.len() == 1).then(|| f32::from_bits(self.word()))
    }

    /// Reads 2 words as a floating-point number.
    #[must_use]
    pub fn to_f64(self) -> Option<f64> {
        self.to_u64().filter(|_| self.words.len() == 2).map(f64::from_bits)
    }
}

/// A string operand, borrowed from the module. It compares with `str`, and `Display` replaces invalid UTF-8.
#[derive(Clone, Copy, Debug)]
pub struct LiteralStr<'a>(&'a [u32]);

impl<'a> LiteralStr<'a> {
    /// Returns the bytes before the NUL terminator. They are not checked to be UTF-8.
    pub fn bytes(self) -> impl Iterator<Item = u8> + Clone + 'a {
        self.0.iter().flat_map(|word| word.to_le_bytes()).take_while(|&byte| byte != 0)
    }

    /// Returns the characters, with U+FFFD for each invalid UTF-8 sequence.
    pub fn chars(self) -> impl Iterator<Item = char> + 'a {
        let mut bytes = self.bytes();
        core::iter::from_fn(move || {
            let mut buffer = [0; 4];
            let length = buffer.iter_mut().zip(bytes.clone()).map(|(slot, byte)| *slot = byte).count();
            let chunk = buffer[..length].utf8_chunks().next()?;
            let character = chunk.valid().chars().next();
            bytes.nth(character.map_or(chunk.invalid().len(), char::len_utf8) - 1);
            Some(character.unwrap_or(char::REPLACEMENT_CHARACTER))
        })
    }

    fn starts_with(self, prefix: &str) -> bool {
        let get_byte = |index: usize| self.0.get(index / 4).map(|word| word.to_le_bytes()[index % 4]);
        prefix.bytes().enumerate().all(|(index, byte)| get_byte(index) == Some(byte))
    }
}

impl PartialEq<&str> for LiteralStr<'_> {
    fn eq(&self, text: &&str) -> bool {
        self.bytes().eq(text.bytes())
    }
}

impl fmt::Display for LiteralStr<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.chars().try_for_each(|character| fmt::Write::write_char(formatter, character))
    }
}

/// An iterator over the operands of one instruction. It ends after an error.
#[derive(Clone, Debug)]
pub struct Operands<'a> {
    remaining_words: &'a [u32],
    word_count: usize,
    instruction_offset: usize,
    cursor: Cursor,
}

impl<'a> Iterator for Operands<'a> {
    type Item = Result<Operand<'a>, Error>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let step = get_step(self.cursor.step);
        let offset = self.word_count - self.remaining_words.len();
        match self.remaining_words.split_at_checked(1) {
            Some((words, remaining_words)) if step.action == Action::Word => {
                (self.remaining_words, self.cursor.step) = (remaining_words, step.next);
                return Some(Ok(Operand { words, offset, kind: step.kind, class: step.class }));
            }
            None if !step.is_required && self.cursor.stack.is_empty() => return None,
            _ => cold_path(),
        }
        match self.cursor.advance_step(self.remaining_words) {
            Ok((_, 0)) => None,
            Ok((step, word_count)) => {
                let words = self.remaining_words.split_off(..word_count)?;
                Some(Ok(Operand { words, offset, kind: step.kind, class: step.class }))
            }
            Err(kind) => {
                (self.remaining_words, self.cursor.step) = (&[], UNKNOWN_STEP);
                Some(Err(Error { kind, offset: self.instruction_offset + offset }))
            }
        }
    }
}

impl FusedIterator for Operands<'_> {}
