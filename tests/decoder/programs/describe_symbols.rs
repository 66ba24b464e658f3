//! Answers queries about the grammar. See `describe_symbols.c`, which prints the same text.

use std::fmt::Display;

use decoder_example::{AnyResult, ExtInstSet, OperandKind, OperandLayout, Symbol, find_opcode, find_opcode_by_name};

fn format_list(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| format!(" {item}")).collect()
}

fn format_layout(layout: &[OperandLayout]) -> String {
    format_list(
        layout.iter().map(|operand| [operand.kind.name(), ["", "?", "*"][operand.quantifier as usize]].concat()),
    )
}

fn format_symbol(symbol: &Symbol) -> String {
    let flags = [symbol.is_type(), symbol.is_constant(), symbol.is_terminator()].map(|flag| u8::from(flag).to_string());
    let lists = [
        format_list(symbol.aliases()),
        format_layout(symbol.layout()),
        format_list(symbol.required_capabilities()),
        format_list(symbol.required_extensions()),
    ];
    format!("{} {} {} |{}", symbol.name(), symbol.value(), flags.concat(), lists.join(" |"))
}

/// Finds a symbol by name, and checks that its value leads to the same symbol.
fn find_symbol(table: &str, index: usize, name: &str) -> Option<&'static Symbol> {
    let by_name = match table {
        "core" => find_opcode_by_name(name),
        "kind" => OperandKind::ALL[index].find_enumerant_by_name(name),
        _ => ExtInstSet::ALL[index].find_instruction_by_name(name),
    }?;
    let by_value = match table {
        "core" => find_opcode(by_name.value()),
        "kind" => OperandKind::ALL[index].find_enumerant(by_name.value()),
        _ => ExtInstSet::ALL[index].find_instruction(by_name.value()),
    };
    assert_eq!(by_value, Some(by_name));
    by_value
}

fn main() -> AnyResult<()> {
    for line in std::io::read_to_string(std::io::stdin())?.lines() {
        let [table, index, name] = line.split(' ').collect::<Vec<_>>()[..] else { panic!("invalid query {line:?}") };
        if table == "info" {
            let kind = OperandKind::ALL[index.parse::<usize>()?];
            println!("{} {:?}{}", kind.name(), kind.encoding(), format_layout(kind.bases()));
        } else {
            println!("{}", find_symbol(table, index.parse()?, name).map_or_default(format_symbol));
        }
    }
    Ok(())
}
