//! Both decoders on modules whose operands are known by construction.

use crate::common::assert_contains_all;
use crate::programs::{CUSTOM_GRAMMAR, build_programs, generate_decoders, trace_modules};

const UNDEF: u32 = 1;
const EXT_INST_IMPORT: u32 = 11;
const EXT_INST: u32 = 12;
const TYPE_INT: u32 = 21;
const SPEC_CONSTANT_OP: u32 = 52;
const SWITCH: u32 = 251;
const UNKNOWN_OPCODE: u32 = 60000;
const ROUTE_ACME: u32 = 61000;

/// Each instruction is its opcode followed by its operand words. The header claims the largest id bound.
fn encode_module(instructions: &[impl AsRef<[u32]>]) -> Vec<u32> {
    let mut words = vec![0x0723_0203, 0x0001_0600, 0, u32::MAX, 0];
    for instruction in instructions.iter().map(AsRef::as_ref) {
        words.push((instruction.len() as u32) << 16 | instruction[0]);
        words.extend(&instruction[1..]);
    }
    words
}

fn encode_import(id: u32, name: &str) -> Vec<u32> {
    let bytes = [name.as_bytes(), &[0; 4]].concat();
    [EXT_INST_IMPORT, id].into_iter().chain(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes)).collect()
}

/// Returns a module that uses the overlay's instruction and the private set of `CUSTOM_GRAMMAR`.
pub(crate) fn encode_custom_module() -> Vec<u32> {
    encode_module(&[
        encode_import(1, "Acme.\"Tools??/\\é.7"),
        vec![EXT_INST, 2, 3, 1, 70000, 4, 4_000_000_000, 5, 6, 2],
        vec![ROUTE_ACME, 2, 7, 0x8000_0001, 0xa, 16, 8, 9, 0x61, 0x62, 10, 1, 0, 11, 12],
    ])
}

/// Returns the operands of the last instruction in `trace`, without their offsets.
fn list_last_operands(trace: &str) -> Vec<&str> {
    let line = trace.lines().rfind(|line| line.starts_with('@')).unwrap();
    line.split(' ').filter_map(|field| Some(field.split_once(':')?.1)).collect()
}

#[test]
#[ignore = "requires clang"]
fn overlay_and_private_set_decode_fully() {
    let directory = generate_decoders(CUSTOM_GRAMMAR);
    build_programs(&directory, &["trace"]);
    let import = encode_import(1, "Acme.\"Tools??/\\é.");
    let modules = [
        encode_custom_module(),
        encode_module(&[import, vec![EXT_INST, 2, 3, 1, 2, 4, 5, 6]]),
        // The inner mask has an unknown bit, so the parameters of the outer one are unknown too.
        encode_module(&[[ROUTE_ACME, 2, 7, 0x8000_0001, 0x4000_0002, 16, 9, 0x61, 0x62]]),
        encode_module(&[[ROUTE_ACME, 2, 7, 0x8000_0001, 0, 9]]),
    ];
    let traces = trace_modules(&directory, &modules.map(|words| (words, None)));

    let blend = "12 [acme.tools] 1:1:ResultType:IdResultType=2 2:1:Result:IdResult=3 3:1:Id:IdRef=1 \
        4:1:Literal:LiteralExtInstInteger=70000 5:1:Id:IdRef=4 6:1:Literal:BlendMode=-294967296 7:1:Id:IdRef=5 \
        8:1:Literal:LiteralInteger=6 9:1:Literal:Scope=2\n";
    let route = "61000 1:1:ResultType:IdResultType=2 2:1:Result:IdResult=7 3:1:Literal:RouteACME=-2147483647 \
        4:1:Literal:MemoryAccess=10 5:1:Literal:LiteralInteger=16 6:1:Id:IdScope=8 7:1:Id:IdRef=9 \
        8:1:Literal:LiteralString=61 9:1:Literal:LiteralString=62 10:1:Id:IdRef=10 11:1:Literal:RouteACME=1 \
        12:1:Literal:MemoryAccess=0 13:1:Id:IdRef=11 14:1:Literal:LiteralInteger=12\nvisit\nchecksum";
    assert_contains_all(&traces[0], &[blend, route]);
    assert_contains_all(&traces[1], &["5:1:Id:IdRef=4 6:2:Unknown:Unknown"]);
    assert_contains_all(&traces[2], &["5:1:Literal:LiteralInteger=16 6:3:Unknown:Unknown\n"]);
    assert_contains_all(&traces[3], &["5:1:Id:IdRef=9\nword 11: a required operand is missing"]);
}

#[test]
#[ignore = "requires clang"]
fn context_is_tracked_within_the_scratch_memory() {
    let directory = generate_decoders("");
    build_programs(&directory, &["trace"]);
    let (wide_type, switch) = (vec![TYPE_INT, 1, 64, 0], |selector| vec![SWITCH, selector, 9, 5, 0, 8, 6, 0, 7]);

    // The shortest instructions that the id map records, with ids that all fall into one bucket.
    let mut colliding = vec![wide_type.clone()];
    colliding.extend((1..0x8000).map(|index| vec![UNDEF, 1, index << 17]));
    colliding.push(switch(0x5555 << 17));
    let colliding = encode_module(&colliding);
    let modules = [
        (colliding.clone(), None),
        (colliding.iter().map(|word| word.swap_bytes()).collect(), None),
        (colliding, Some(4096)),
        (encode_module(&[wide_type.clone(), vec![UNKNOWN_OPCODE, 1, 2], switch(2)]), None),
        // The type 65 has the same bit in the filter of wide types as the type 1.
        (encode_module(&[wide_type.clone(), vec![UNDEF, 65, 2], switch(2)]), None),
        (encode_module(&[wide_type.clone(), vec![UNDEF, 1, 2], vec![SWITCH, 2, 9, 5]]), None),
        (encode_module(&[[SPEC_CONSTANT_OP, 1, 2, SWITCH, 3, 4]]), None),
        (encode_module(&[encode_import(1, "NonSemantic.Shader.DebugInfo.100"), vec![EXT_INST, 2, 3, 1, 0]]), None),
        (encode_module(&[encode_import(1, "NonSemantic.Shader.DebugInfo.1000"), vec![EXT_INST, 2, 3, 1, 0]]), None),
    ];
    let traces = trace_modules(&directory, &modules);

    let wide_cases = ["2:Literal:LiteralInteger=5", "1:Id:IdRef=8", "2:Literal:LiteralInteger=6", "1:Id:IdRef=7"];
    assert_eq!(list_last_operands(&traces[0])[2..], wide_cases);
    assert_eq!(list_last_operands(&traces[1])[2..], wide_cases);
    assert_contains_all(&traces[2], &["the scratch memory is too small"]);
    assert_eq!(list_last_operands(&traces[3])[2..], ["6:Unknown:Unknown"]);
    assert_eq!(list_last_operands(&traces[4])[2..4], ["1:Literal:LiteralInteger=5", "1:Id:IdRef=0"]);
    assert_contains_all(&traces[5], &["word 15: a required operand is missing"]);
    assert_contains_all(&traces[6], &["4:2:Unknown:Unknown"]);
    assert_contains_all(&traces[7], &["[nonsemantic.shader.debuginfo.100]"]);
    assert_contains_all(&traces[8], &["[nonsemantic.shader.debuginfo]"]);
}
