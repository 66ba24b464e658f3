//! Prints everything that the decoder reports about a batch of modules. See `trace.c`, which prints the same text.

use std::fmt::Write;
use std::io::Read;

use decoder_example::{AnyResult, Decoder, ExtInstSet, Header, Operand, get_scratch_word_count, visit_ids_mut};

fn write_operand(output: &mut String, operand: Operand<'_>) -> std::fmt::Result {
    write!(output, " {}:{}:{:?}:{}", operand.offset(), operand.words().len(), operand.class(), operand.kind().name())?;
    if let Some(string) = operand.as_string() {
        assert_eq!(string.to_string(), String::from_utf8_lossy(&string.bytes().collect::<Vec<u8>>()));
        output.push('=');
        string.bytes().try_for_each(|byte| write!(output, "{byte:02x}"))
    } else {
        operand.to_i64().map_or(Ok(()), |number| write!(output, "={number}"))
    }
}

fn write_instructions(output: &mut String, words: &[u32], scratch: &mut [u32]) -> AnyResult<()> {
    let decoder = Decoder::new(words, scratch)?;
    let Header { version, generator, bound, schema, is_byte_swapped } = decoder.header();
    writeln!(output, "header {version} {generator} {bound} {schema} {}", u8::from(is_byte_swapped))?;
    for instruction in decoder {
        let instruction = instruction?;
        write!(output, "@{} {}", instruction.offset(), instruction.opcode())?;
        if instruction.ext_inst_set() != ExtInstSet::Unknown {
            write!(output, " [{}]", instruction.ext_inst_set().name())?;
        }
        let mut operands = instruction.operands();
        let result = operands.try_for_each(|operand| -> AnyResult<()> { Ok(write_operand(output, operand?)?) });
        assert!(operands.next().is_none(), "the iterator must end after the last operand or an error");
        output.push('\n');
        result?;
    }
    Ok(())
}

fn main() -> AnyResult<()> {
    let (mut bytes, mut output) = (Vec::new(), String::new());
    std::io::stdin().read_to_end(&mut bytes)?;
    let mut input = bytes.as_chunks().0.iter().copied().map(u32::from_ne_bytes);
    while let (Some(word_count), Some(scratch_word_count)) = (input.next(), input.next()) {
        let mut words: Vec<u32> = input.by_ref().take(word_count as usize).collect();
        let is_default = scratch_word_count == u32::MAX;
        let mut scratch =
            vec![!0; if is_default { get_scratch_word_count(&words) } else { scratch_word_count as usize }];

        output.push_str("module\n");
        if let Err(error) = write_instructions(&mut output, &words, &mut scratch) {
            writeln!(output, "{error}")?;
        }
        output.push_str("visit\n");
        let change_id = |id: &mut u32, class| *id = id.wrapping_mul(3).wrapping_add(class as u32);
        if let Err(error) = visit_ids_mut(&mut words, &mut scratch, change_id) {
            writeln!(output, "{error}")?;
        }
        writeln!(
            output,
            "checksum {}",
            words.iter().fold(0, |sum: u32, &word| sum.wrapping_mul(31).wrapping_add(word))
        )?;
    }
    print!("{output}");
    Ok(())
}
