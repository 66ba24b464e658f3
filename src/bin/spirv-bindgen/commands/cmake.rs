//! `spirv-bindgen cmake`.

use std::path::{MAIN_SEPARATOR, PathBuf};
use std::{env, io};

use clap::Args;
use spirv_bindgen::{Error, Result};

use super::{ExitStatus, print_result};

const MODULE: &str = include_str!("../../../../cmake/SpirvBindgen.cmake");

#[derive(Args)]
#[command(after_help = "\
Examples:
  spirv-bindgen cmake > SpirvBindgen.cmake
  cmake -B build -D \"SpirvBindgen_DIR=$(spirv-bindgen cmake --dir)\"")]
pub(crate) struct CmakeArgs {
    /// Print the directory of the installed CMake package instead, for SpirvBindgen_DIR
    #[arg(long)]
    dir: bool,
}

pub(crate) fn run_command(args: CmakeArgs) -> Result<ExitStatus> {
    if !args.dir {
        return print_result(MODULE);
    }
    let program_path = get_program_path().map_err(|source| Error::Read { path: "spirv-bindgen".into(), source })?;
    // The program is in PREFIX/bin or PREFIX/Scripts. `pip install --user` on Windows uses PREFIX/PythonXY/Scripts.
    let prefixes = program_path.ancestors().skip(2).take(if cfg!(windows) { 2 } else { 1 });
    let package_directory = prefixes
        .map(|prefix| prefix.join("share/cmake/SpirvBindgen"))
        .find(|directory| directory.join("SpirvBindgenConfig.cmake").is_file())
        .ok_or_else(|| {
            Error::Usage(
                "this installation has no CMake package; install the wheel or the archive, \
                 or run `spirv-bindgen cmake > SpirvBindgen.cmake` and include that file"
                    .to_owned(),
            )
        })?;
    print_result(format!("{}\n", package_directory.to_string_lossy().replace(MAIN_SEPARATOR, "/")))
}

/// Returns the path of this program, without symbolic links.
fn get_program_path() -> io::Result<PathBuf> {
    let path = env::current_exe()?.canonicalize()?;
    // CMake does not accept the verbatim prefix that `canonicalize` adds on Windows.
    let plain_path = path.to_str().and_then(|text| text.strip_prefix(r"\\?\")).map(|text| {
        text.strip_prefix(r"UNC\").map_or_else(|| PathBuf::from(text), |share| format!(r"\\{share}").into())
    });
    Ok(plain_path.unwrap_or(path))
}
