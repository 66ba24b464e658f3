use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use spirv_bindgen::{Grammar, Options, Output, Target, generate};

fn main() {
    if let Err(error) = generate_sources() {
        panic!("\n{error}");
    }
}

fn generate_sources() -> Result<(), Box<dyn Error>> {
    let grammar = Grammar::bundled().overlay("../acme.json");
    let output_directory = PathBuf::from(env::var("OUT_DIR")?);

    // The bindings of a built-in target.
    let options = Options { targets: Target::Rust.into(), ..Options::default() };
    generate(&grammar, &options, &Output::write(&output_directory))?.print_cargo_directives();

    // A table of this crate's own, from the model.
    let model = grammar.load_model()?;
    let mut table = String::from("/// The opcode and name of each type declaration.\n");
    table += "pub const TYPE_OPCODES: &[(u32, &str)] = &[\n";
    for instruction in model.instructions.iter().filter(|instruction| instruction.is_type()) {
        table += &format!("    ({}, {:?}),\n", instruction.opcode, instruction.name);
    }
    Ok(fs::write(output_directory.join("type_opcodes.rs"), table + "];\n")?)
}
