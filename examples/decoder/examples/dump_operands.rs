//! Prints one line per instruction: the opcode, then `OFFSET:WORD_COUNT:CLASS` for each operand.

use std::io::{BufWriter, Write, stdout};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use decoder_example::{AnyResult, Decoder, OperandClass, get_scratch_word_count, read_module, report_error};

fn dump_operands(path: &Path) -> AnyResult<()> {
    let words = read_module(path)?;
    let mut scratch = vec![0; get_scratch_word_count(&words)];
    let mut output = BufWriter::new(stdout().lock());
    for instruction in Decoder::new(&words, &mut scratch)? {
        let instruction = instruction?;
        write!(output, "{}", instruction.opcode())?;
        for operand in instruction.operands() {
            let operand = operand?;
            let class = match operand.class() {
                OperandClass::ResultType | OperandClass::Result | OperandClass::Id => "id",
                OperandClass::Literal => "literal",
                OperandClass::Unknown => "unknown",
            };
            write!(output, " {}:{}:{class}", operand.offset(), operand.words().len())?;
        }
        writeln!(output)?;
    }
    Ok(output.flush()?)
}

fn main() -> ExitCode {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [path] = arguments.as_slice() else {
        eprintln!("usage: dump_operands FILE");
        return ExitCode::from(2);
    };
    dump_operands(path).map_or_else(|error| report_error(path, &*error), |()| ExitCode::SUCCESS)
}
