//! Uses the decoder with the types of the `rust` target, both included into one module.

include!("out/spirv.rs");
include!("out/spirv_decoder.rs");

fn main() -> Result<(), Error> {
    let encode =
        |opcode: Op, operands: &[u32]| [&[(operands.len() as u32 + 1) << 16 | opcode as u32], operands].concat();
    let words = [
        vec![MAGIC_NUMBER, 0x0001_0600, 0, 9, 0],
        encode(Op::Capability, &[Capability::Shader as u32]),
        encode(Op::Name, &[1, 0x6e69_616d, 0]),
        encode(Op::Constant, &[1, 2, 0xbfc0_0000]),
        encode(Op::Constant, &[3, 4, 0, 0xc004_0000]),
        encode(Op::Store, &[5, 6, 3, 16]),
    ]
    .concat();
    let mut scratch = [0; 4];
    let (mut opcodes, mut literals) = (Vec::new(), Vec::new());
    for instruction in Decoder::new(&words, &mut scratch)? {
        let instruction = instruction?;
        opcodes.extend(Op::from_u32(instruction.opcode()));
        literals.extend(instruction.operands().collect::<Result<Vec<_>, _>>()?);
    }
    literals.retain(|operand| !operand.class().is_id());

    assert_eq!(opcodes, [Op::Capability, Op::Name, Op::Constant, Op::Constant, Op::Store]);
    assert_eq!(literals[0].kind(), OperandKind::Capability);
    assert_eq!(Capability::from_u32(literals[0].word()), Some(Capability::Shader));
    assert!(literals[0].as_string().is_none() && literals[1].as_string().is_some_and(|name| name == "main"));
    assert_eq!(
        (literals[2].to_f32(), literals[2].to_f64(), literals[2].to_u64()),
        (Some(-1.5), None, Some(0xbfc0_0000))
    );
    assert_eq!((literals[3].to_f32(), literals[3].to_f64()), (None, Some(-2.5)));
    assert_eq!(MemoryAccess::from_bits(literals[4].word()), Some(MemoryAccess::VOLATILE | MemoryAccess::ALIGNED));
    assert!(find_opcode(Op::Kill.into()).is_some_and(Symbol::is_terminator));
    assert!(find_opcode(60000).is_none());
    let sine = ExtInstSet::GlslStd450.find_instruction(GlslStd450Op::Sin as u32);
    assert_eq!(sine.map(Symbol::name), Some("Sin"));
    Ok(())
}
