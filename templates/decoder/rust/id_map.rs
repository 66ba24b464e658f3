// Bits in an instruction's first step: how the instruction reads or changes the id map.
const HOOK_RESULT_TYPE: u8 = 1;
const HOOK_TYPE_INT: u8 = 2;
const HOOK_IMPORT: u8 = 4;
const HOOK_EXT_INST: u8 = 8;
const HOOK_SWITCH: u8 = 16;

// The slots of a node.
const NODE_ID: usize = 0;
const NODE_RECORD: usize = 1;
const NODE_LINKS: usize = 2;
const NODE_SIZE: usize = 4;

// A record has one of these tags in its high half, and a word count or set in its low half.
const TAG_TYPE: u32 = 1;
const TAG_VALUE: u32 = 2;
const TAG_SET: u32 = 3;
const TAG_NON_SEMANTIC_SET: u32 = 4;

/// What an instruction's operands depend on in earlier instructions.
#[derive(Clone, Copy, Debug)]
struct Context {
    set: u16,
    /// For `OpExtInst`, the first step of the extended instruction. For `OpSwitch`, the word count of a literal, or 0
    /// if that is unknown.
    payload: u16,
}

impl Context {
    const NONE: Self = Self { set: 0, payload: 0 };
}

/// Holds imports, integer types wider than 32 bits, and the values of those types.
///
/// `slots` starts with the buckets, and nodes follow. Each bucket is a digital search tree over the id's remaining
/// bits, so an access visits at most 33 nodes whichever ids a module uses. A link is the index of a node, or 0.
#[derive(Debug)]
struct IdMap<'a> {
    slots: &'a mut [u32],
    length: u32,
    bucket_bits: u32,
    /// Bit `id % 64` is set for each integer type wider than 32 bits.
    wide_type_filter: u64,
}

impl<'a> IdMap<'a> {
    fn new(slots: &'a mut [u32], module_word_count: usize) -> Option<Self> {
        let bucket_bits = (module_word_count.min(slots.len()) / 8).clamp(NODE_SIZE, 1 << 28).ilog2();
        slots.get_mut(..1 << bucket_bits)?.fill(0);
        Some(Self { slots, length: 1 << bucket_bits, bucket_bits, wide_type_filter: 0 })
    }

    /// Returns the index of the link to the node of `id`, or of the empty link where that node belongs.
    #[inline]
    fn find_link(&self, id: u32) -> usize {
        let mut link = (id & ((1 << self.bucket_bits) - 1)) as usize;
        let mut path = id >> self.bucket_bits;
        loop {
            let node = self.slots[link] as usize;
            if node == 0 || self.slots[node + NODE_ID] == id {
                return link;
            }
            link = node + NODE_LINKS + (path & 1) as usize;
            path >>= 1;
        }
    }

    /// Returns the tag and payload of `id`, or zeros.
    #[inline(always)]
    fn get_record(&self, id: u32) -> (u32, u16) {
        let node = self.slots[self.find_link(id)] as usize;
        let record = if node == 0 { 0 } else { self.slots[node + NODE_RECORD] };
        (record >> 16, (record & 0xffff) as u16)
    }

    /// The first record of an id stays. Returns `None` if `slots` is full.
    fn insert_record(&mut self, id: u32, tag: u32, payload: u16) -> Option<()> {
        let link = self.find_link(id);
        if self.slots[link] == 0 {
            let node: &mut [u32; NODE_SIZE] = self.slots[self.length as usize..].first_chunk_mut()?;
            *node = [id, (tag << 16) | u32::from(payload), 0, 0];
            self.slots[link] = self.length;
            self.length = self.length.checked_add(NODE_SIZE.try_into().ok()?)?;
        }
        Some(())
    }

    #[inline(always)]
    const fn may_be_wide_type(&self, id: u32) -> bool {
        (self.wide_type_filter >> (id % 64)) & 1 != 0
    }

    #[inline(always)]
    fn needs_hooks(&self, words: &[u32], mut hooks: u8) -> bool {
        if self.wide_type_filter != 0 {
            // Adds 1 to the RESULT_TYPE bit, without a branch, if the result type may be a wide integer.
            hooks += hooks & u8::from(self.may_be_wide_type(words[1.min(words.len() - 1)]));
        }
        hooks > HOOK_RESULT_TYPE
    }

    /// Updates the map with an instruction, and returns its context, or `None` if `slots` is full.
    #[inline(never)]
    fn run_hooks(&mut self, words: &[u32], first_step: u16) -> Option<Context> {
        let hooks = get_step(first_step).hooks;
        let &[_, first_operand, second_operand, ref rest @ ..] = words else { return Some(Context::NONE) };
        if hooks & HOOK_RESULT_TYPE != 0 && self.may_be_wide_type(first_operand) {
            self.record_value(first_operand, second_operand, first_step)?;
        }
        match (hooks & !HOOK_RESULT_TYPE, rest) {
            (HOOK_EXT_INST, &[set_id, number, ..]) => return Some(self.resolve_ext_inst(set_id, number)),
            (HOOK_SWITCH, _) => {
                let (tag, word_count) = self.get_record(first_operand);
                return Some(Context { set: 0, payload: if tag == TAG_VALUE { word_count } else { 1 } });
            }
            (HOOK_TYPE_INT, _) if second_operand > 32 => {
                self.wide_type_filter |= 1 << (first_operand % 64);
                let word_count = second_operand.div_ceil(32).try_into().unwrap_or(u16::MAX);
                self.insert_record(first_operand, TAG_TYPE, word_count)?;
            }
            (HOOK_IMPORT, _) => self.record_import(first_operand, LiteralStr(&words[2..]))?,
            _ => {}
        }
        Some(Context::NONE)
    }

    #[inline(never)]
    fn record_value(&mut self, type_id: u32, id: u32, first_step: u16) -> Option<()> {
        let (TAG_TYPE, word_count) = self.get_record(type_id) else { return Some(()) };
        // An unknown instruction that starts with a wide type may or may not define a value of it.
        self.insert_record(id, TAG_VALUE, if first_step == UNKNOWN_STEP { 0 } else { word_count })
    }

    #[cold]
    #[inline(never)]
    fn record_import(&mut self, id: u32, name: LiteralStr<'_>) -> Option<()> {
        let import =
            IMPORTS.iter().find(|import| name.starts_with(import.name) && (import.is_prefix || name == import.name));
        let tag = if name.starts_with("NonSemantic.") { TAG_NON_SEMANTIC_SET } else { TAG_SET };
        self.insert_record(id, tag, import.map_or(0, |import| import.set))
    }

    fn resolve_ext_inst(&self, set_id: u32, number: u32) -> Context {
        match self.get_record(set_id) {
            (TAG_SET, set) => Context { set, payload: TABLES[KIND_COUNT + usize::from(set)].find_step(number) },
            (TAG_NON_SEMANTIC_SET, set) => Context { set, payload: NON_SEMANTIC_STEP },
            _ => Context { set: 0, payload: UNKNOWN_STEP },
        }
    }
}
