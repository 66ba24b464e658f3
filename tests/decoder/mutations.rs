//! Both decoders on seeded mutations of real modules. They must not crash, and must agree on everything.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::strategy::ValueTree;

use crate::common::mutate::create_runner;
use crate::modules::encode_custom_module;
use crate::programs::{CUSTOM_GRAMMAR, build_programs, compile_fixtures, generate_decoders, read_words, trace_modules};

const MUTANT_COUNT: usize = 4000;

#[derive(Clone, Debug)]
enum Mutation {
    Replace(u32),
    FlipBit(u32),
    /// Replaces the low half, which is the opcode in an instruction's first word.
    ReplaceLowHalf(u32),
    CopyWord(Index),
    Truncate,
}

fn generate_mutation() -> impl Strategy<Value = Mutation> {
    // The opcodes whose operands depend on context or on their own values, and two that only the overlay may know.
    let opcodes = vec![5, 11, 12, 15, 16, 21, 43, 52, 63, 71, 88, 245, 246, 251, 60000, 61000];
    prop_oneof![
        4 => prop_oneof![0..130_u32, Just(u32::MAX), Just(1 << 31), any::<u32>()].prop_map(Mutation::Replace),
        6 => (0..32_u32).prop_map(Mutation::FlipBit),
        6 => select(opcodes).prop_map(Mutation::ReplaceLowHalf),
        4 => any::<Index>().prop_map(Mutation::CopyWord),
        1 => Just(Mutation::Truncate),
    ]
}

fn apply_mutation(words: &mut Vec<u32>, index: Index, mutation: &Mutation) {
    if words.is_empty() {
        return;
    }
    let index = index.index(words.len());
    match *mutation {
        Mutation::Replace(word) => words[index] = word,
        Mutation::FlipBit(bit) => words[index] ^= 1 << bit,
        Mutation::ReplaceLowHalf(half) => words[index] = words[index] & !0xffff | half,
        Mutation::CopyWord(source) => words[index] = *source.get(words),
        Mutation::Truncate => words.truncate(index),
    }
}

#[test]
#[ignore = "requires clang, SPIRV-Tools and glslang"]
fn decoders_agree_on_mutated_modules() {
    let directory = generate_decoders(CUSTOM_GRAMMAR);
    build_programs(&directory, &["trace"]);
    let mut originals: Vec<Vec<u32>> =
        compile_fixtures(&directory).iter().map(|name| read_words(&directory, name)).collect();
    originals.push(encode_custom_module());

    let mutations = prop::collection::vec((any::<Index>(), generate_mutation()), 1..4);
    let scratch_word_count = prop::option::weighted(0.1, 0..64_u32);
    let strategy = (select(originals), mutations, prop::bool::weighted(0.2), scratch_word_count).prop_map(
        |(mut words, mutations, is_byte_swapped, scratch_word_count)| {
            mutations.iter().for_each(|(index, mutation)| apply_mutation(&mut words, *index, mutation));
            words.iter_mut().filter(|_| is_byte_swapped).for_each(|word| *word = word.swap_bytes());
            (words, scratch_word_count)
        },
    );
    let mut runner = create_runner(0);
    let mutants: Vec<_> = (0..MUTANT_COUNT).map(|_| strategy.new_tree(&mut runner).unwrap().current()).collect();
    let traces = trace_modules(&directory, &mutants);

    // The mutants must reach every outcome.
    for outcome in
        ["visit\nchecksum", ":Unknown:", "header", "magic", "word count", "missing", "terminator", "scratch memory"]
    {
        assert!(traces.iter().any(|trace| trace.contains(outcome)), "no trace contains {outcome:?}");
    }
    for ((_, scratch_word_count), trace) in mutants.iter().zip(&traces) {
        assert!(scratch_word_count.is_some() || !trace.contains("scratch memory"), "{trace}");
    }
}
