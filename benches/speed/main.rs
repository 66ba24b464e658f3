//! Measures every command, and prints the tables of `docs/speed.md`, which also documents the settings.

mod checkout;
mod commands;
mod cpu_load;
#[expect(dead_code, reason = "a separate executable, declared as a module so that it is linted")]
mod floor;
mod inputs;
mod measure;
mod upstream;
mod uses;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{env, fs};

static BINDGEN: LazyLock<PathBuf> = LazyLock::new(|| find_binary("spirv-bindgen"));
static BUILD_SPV_HEADERS: LazyLock<PathBuf> = LazyLock::new(|| find_binary("buildSpvHeaders"));

fn get_setting(name: &str) -> Option<String> {
    env::var(name).ok()
}

fn require_path(name: &str) -> PathBuf {
    let path = get_setting(name).and_then(|path| fs::canonicalize(path).ok());
    path.unwrap_or_else(|| panic!("{name} must be an existing path"))
}

fn find_binary(name: &str) -> PathBuf {
    let built_by_cargo = Path::new(env!("CARGO_BIN_EXE_spirv-bindgen")).with_file_name(name);
    get_setting("BINARIES").map_or(built_by_cargo, |directory| fs::canonicalize(directory).unwrap().join(name))
}

fn main() {
    if env::args().any(|argument| argument == cpu_load::BUSY_LOOP_ARGUMENT) {
        return cpu_load::run_busy_loop();
    }
    let round_count = get_setting("ROUNDS").map_or(41, |text| text.parse().expect("ROUNDS must be an integer"));
    let conformance_path = get_setting("CONFORMANCE").unwrap_or_else(|| "../shared/conformance".to_owned());
    let conformance_directory = fs::canonicalize(conformance_path).expect("CONFORMANCE must be a directory");

    for table in get_setting("TABLE").unwrap_or_else(|| "upstream,commands".to_owned()).split(',') {
        let temp_directory = tempfile::tempdir().unwrap();
        let temp_path = temp_directory.path();
        match table {
            "upstream" => {
                let newest = inputs::unpack_revision(&conformance_directory, temp_path, inputs::NEWEST_REVISION);
                upstream::print_table(&newest, temp_path, round_count);
            }
            "commands" => {
                let inputs = inputs::create_inputs(&conformance_directory, temp_path);
                commands::print_table(&inputs, temp_path, round_count / 2 + 1);
            }
            "checkout" => checkout::print_table(&require_path("UPSTREAM_CHECKOUT"), round_count),
            "uses" => uses::print_table(&conformance_directory, &require_path("TREE"), temp_path, round_count / 4 + 1),
            _ => panic!("TABLE must list `upstream`, `commands`, `checkout` or `uses`, found `{table}`"),
        }
    }
}
