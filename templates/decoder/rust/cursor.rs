// Operand layouts are compiled to a state machine. A step decodes one operand and names the next step.

/// Ends a list of operands or parameters.
const RETURN_STEP: u16 = 0;
/// Takes the rest of the instruction as an unknown operand.
const UNKNOWN_STEP: u16 = 1;
/// Replaces a first step: the operands are those of the core grammar, which are ids.
const NON_SEMANTIC_STEP: u16 = u16::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Action {
    Word,
    String,
    TypedNumber,
    ValueEnum,
    BitEnum,
    ExtInstNumber,
    SpecConstantOpcode,
    SwitchLiteral,
    Return,
    Unknown,
}

#[derive(Clone, Copy)]
struct Step {
    kind: OperandKind,
    next: u16,
    class: OperandClass,
    action: Action,
    is_required: bool,
    hooks: u8,
}

#[inline(always)]
fn get_step(index: u16) -> &'static Step {
    &STEPS[usize::from(index)]
}

#[inline(always)]
fn find_opcode_step(opcode: u32) -> u16 {
    let dense_step = DENSE_STEPS[..DENSE_OPCODE_COUNT].get(opcode as usize).copied();
    dense_step.unwrap_or_else(|| TABLES[OPCODE_TABLE].find_sparse_step(opcode))
}

/// Returns the first step of an opcode in `OpSpecConstantOp`, which omits the result type and the result.
fn find_embedded_step(opcode: u32) -> u16 {
    let mut index = find_opcode_step(opcode);
    if get_step(index).hooks > HOOK_RESULT_TYPE {
        return UNKNOWN_STEP;
    }
    while matches!(get_step(index).class, OperandClass::ResultType | OperandClass::Result) {
        index = get_step(index).next;
    }
    index
}

/// An enumerant or mask whose parameters are being decoded. A frame whose `kind` is `Unknown` is unused.
#[derive(Clone, Copy, Debug)]
struct Frame {
    pending_bits: u32,
    kind: OperandKind,
    resume_step: u16,
}

impl Frame {
    const UNUSED: Self = Self { pending_bits: 0, kind: OperandKind::Unknown, resume_step: RETURN_STEP };

    /// Clears the lowest pending bit, and returns the first step of its parameters.
    fn take_lowest_bit(&mut self) -> Option<u16> {
        let bits = core::num::NonZero::new(self.pending_bits)?.get();
        self.pending_bits &= bits - 1;
        Some(TABLES[self.kind as usize].find_lowest_bit_step(bits))
    }
}

/// The top frame is at index 0.
#[derive(Clone, Copy, Debug)]
struct Stack([Frame; STACK_DEPTH]);

impl Stack {
    const EMPTY: Self = Self([Frame::UNUSED; STACK_DEPTH]);

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.0[0].kind == OperandKind::Unknown
    }

    fn push_frame(&mut self, frame: Frame) {
        if frame.pending_bits != 0 || frame.resume_step != RETURN_STEP {
            self.0 = core::array::from_fn(|index| index.checked_sub(1).map_or(frame, |index| self.0[index]));
        }
    }

    /// Returns the step that follows a finished list of parameters.
    fn resume_frame(&mut self) -> u16 {
        self.0[0].take_lowest_bit().unwrap_or_else(|| {
            let resume_step = self.0[0].resume_step;
            self.0 = core::array::from_fn(|index| self.0.get(index + 1).copied().unwrap_or(Frame::UNUSED));
            resume_step
        })
    }

    fn enter_mask(&mut self, step: Step, mask: u32) -> u16 {
        let table = &TABLES[step.kind as usize];
        let unknown_bits = mask & !table.known_bits;
        let mut frame = Frame {
            // The parameters of bits above an unknown bit have unknown offsets.
            pending_bits: mask & table.parameter_bits & (unknown_bits ^ unknown_bits.wrapping_sub(1)),
            kind: step.kind,
            resume_step: if unknown_bits == 0 { step.next } else { UNKNOWN_STEP },
        };
        let Some(first_step) = frame.take_lowest_bit() else { return frame.resume_step };
        self.push_frame(frame);
        first_step
    }
}

/// The state of an iteration over operands. It does not borrow the words, so that ids can be overwritten meanwhile.
#[derive(Clone, Copy, Debug)]
struct Cursor {
    step: u16,
    context: u16,
    stack: Stack,
}

impl Cursor {
    /// Returns the step that decodes the operand at the start of `words`, and the operand's word count. That is 0 at
    /// the end of the instruction.
    #[inline(always)]
    fn advance_step(&mut self, words: &[u32]) -> Result<(&'static Step, usize), ErrorKind> {
        let step = get_step(self.step);
        if let Some(&word) = words.first() {
            // The frequent cases that need no stack.
            if step.action == Action::ValueEnum && step.next == RETURN_STEP {
                self.step = TABLES[step.kind as usize].find_step(word);
                return Ok((step, 1));
            }
            if step.action == Action::String {
                self.step = step.next;
                return Ok((step, measure_string(words)?));
            }
            if step.action == Action::TypedNumber {
                self.step = step.next;
                return Ok((step, words.len()));
            }
            if step.action == Action::ExtInstNumber {
                self.step = self.select_ext_inst_step(*step);
                return Ok((step, 1));
            }
            if step.action == Action::BitEnum && step.next == RETURN_STEP {
                let table = &TABLES[step.kind as usize];
                let bits = word & table.parameter_bits;
                if (word & !table.known_bits) | (bits & bits.wrapping_sub(1)) == 0 {
                    self.step = table.find_lowest_bit_step(bits);
                    return Ok((step, 1));
                }
            }
        }
        // The call takes the address of a copy, so that the iterator can stay in registers.
        let mut copy = *self;
        let result = copy.run_step(words);
        (self.step, self.stack) = (copy.step, copy.stack);
        result
    }

    #[inline(always)]
    const fn select_ext_inst_step(self, step: Step) -> u16 {
        if self.context == NON_SEMANTIC_STEP { step.next } else { self.context }
    }

    #[inline(never)]
    fn run_step(&mut self, words: &[u32]) -> Result<(&'static Step, usize), ErrorKind> {
        let mut step = get_step(self.step);
        while words.is_empty() || step.action == Action::Return {
            if step.is_required {
                return Err(ErrorKind::MissingOperand);
            }
            if self.stack.is_empty() || step.action == Action::Unknown {
                self.step = UNKNOWN_STEP;
                return Ok((get_step(UNKNOWN_STEP), words.len()));
            }
            step = get_step(self.stack.resume_frame());
        }
        self.step = step.next;
        let mut word_count = 1;
        match step.action {
            Action::String => word_count = measure_string(words)?,
            Action::TypedNumber | Action::Unknown => word_count = words.len(),
            Action::ValueEnum => {
                self.stack.push_frame(Frame { pending_bits: 0, kind: step.kind, resume_step: step.next });
                self.step = TABLES[step.kind as usize].find_step(words[0]);
            }
            Action::BitEnum => self.step = self.stack.enter_mask(*step, words[0]),
            Action::ExtInstNumber => self.step = self.select_ext_inst_step(*step),
            Action::SpecConstantOpcode => self.step = find_embedded_step(words[0]),
            Action::SwitchLiteral if self.context == 0 => {
                self.step = UNKNOWN_STEP;
                return Ok((get_step(UNKNOWN_STEP), words.len()));
            }
            Action::SwitchLiteral if usize::from(self.context) > words.len() => return Err(ErrorKind::MissingOperand),
            Action::SwitchLiteral => word_count = self.context.into(),
            Action::Word | Action::Return => {}
        }
        Ok((step, word_count))
    }
}

/// Returns the word count of the string at the start of `words`.
#[inline(always)]
fn measure_string(words: &[u32]) -> Result<usize, ErrorKind> {
    let has_nul = |word: &u32| word.wrapping_sub(0x0101_0101) & !word & 0x8080_8080 != 0;
    words.iter().position(has_nul).map(|index| index + 1).ok_or(ErrorKind::UnterminatedString)
}
