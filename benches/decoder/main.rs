//! Times the generated decoders against their peers, on the `.spv` files below `CORPUS`.
//!
//! The timing code is in the crate `harness`, because it needs `unsafe` and dependencies of its own.
//!
//! | Variable | Description | Default |
//! |---|---|---|
//! | `CORPUS` | A directory or a module | `/usr/lib/clc` |
//! | `SPIRV_TOOLS` | The installation prefix of SPIRV-Tools | `target/tools/conda` |
//! | `ROUNDS` | The number of repetitions, of which the fastest counts | 41 |
//! | `CC` | The C compiler | `cc` |

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use spirv_bindgen::{Grammar, Options, Output, generate};

fn main() -> Result<ExitCode, Box<dyn std::error::Error>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let build_directory = Path::new(env!("CARGO_TARGET_TMPDIR")).join("decoder-bench");
    let get_path = |variable, default| std::path::absolute(env::var_os(variable).map_or(default, PathBuf::from));

    let decoder_directory = build_directory.join("generated");
    let options = Options { targets: "c-decoder,rust-decoder".parse()?, ..Options::default() };
    generate(&Grammar::bundled(), &options, &Output::write(&decoder_directory))?;

    let status = Command::new(env!("CARGO"))
        .args(["run", "--release", "--quiet", "--manifest-path"])
        .arg(root.join("benches/decoder/harness/Cargo.toml"))
        .arg("--target-dir")
        .arg(build_directory)
        .arg("--")
        .arg(get_path("CORPUS", "/usr/lib/clc".into())?)
        .env("DECODER_DIRECTORY", decoder_directory)
        .env("SPIRV_TOOLS", get_path("SPIRV_TOOLS", root.join("target/tools/conda"))?)
        .status()?;
    Ok(if status.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
