//! The timed functions. Each returns a checksum, or `None` if it rejects the module.

use rspirv2::Word;
use rspirv2::core::inst_set::CoreInstSet;
use rspirv2::slice::InstSlice;

use crate::spirv_decoder::Decoder;

const HEADER_WORD_COUNT: usize = 5;

pub type Visitor = fn(words: &[u32], scratch: &mut [u32]) -> Option<u64>;

unsafe extern "C" {
    fn sum_ids_with_c_decoder(words: *const u32, count: usize, scratch: *mut u32, size: usize, sum: &mut u64) -> bool;
    fn sum_ids_with_spirv_tools(words: *const u32, count: usize, sum: &mut u64) -> bool;
}

pub fn run_c_decoder(words: &[u32], scratch: &mut [u32]) -> Option<u64> {
    let mut sum = 0;
    // SAFETY: each pointer comes with the length of its slice.
    unsafe { sum_ids_with_c_decoder(words.as_ptr(), words.len(), scratch.as_mut_ptr(), scratch.len(), &mut sum) }
        .then_some(sum)
}

pub fn run_spirv_tools(words: &[u32], _: &mut [u32]) -> Option<u64> {
    let mut sum = 0;
    // SAFETY: the pointer comes with the length of its slice, and only one thread uses the function's context.
    unsafe { sum_ids_with_spirv_tools(words.as_ptr(), words.len(), &mut sum) }.then_some(sum)
}

pub fn run_rust_decoder(words: &[u32], scratch: &mut [u32]) -> Option<u64> {
    let mut sum = 0;
    for instruction in Decoder::new(words, scratch).ok()? {
        for operand in instruction.ok()?.operands() {
            let operand = operand.ok()?;
            if operand.class().is_id() {
                sum += u64::from(operand.word());
            }
        }
    }
    Some(sum)
}

/// Decodes each instruction once, without copying the module. rspirv2 has no iterator over operands.
pub fn run_rspirv2(words: &[u32], _: &mut [u32]) -> Option<u64> {
    let words = words.get(HEADER_WORD_COUNT..)?;
    // SAFETY: `Word` is a `repr(transparent)` wrapper of `u32`.
    let words = unsafe { std::slice::from_raw_parts(words.as_ptr().cast::<Word>(), words.len()) };
    InstSlice::<CoreInstSet>::from_words(words).ok().map(|_| 0)
}

/// The floor: follows the word counts and adds up each word, without a grammar.
pub fn run_floor(words: &[u32], _: &mut [u32]) -> Option<u64> {
    let (mut remaining_words, mut sum) = (words.get(HEADER_WORD_COUNT..)?, 0);
    while let Some(first_word) = remaining_words.first() {
        let instruction = remaining_words.split_off(..(*first_word as usize >> 16).max(1))?;
        sum += instruction[1..].iter().copied().map(u64::from).sum::<u64>();
    }
    Some(sum)
}
