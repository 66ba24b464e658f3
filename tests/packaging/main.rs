//! Tests of the release in `target/dist`, and of the build-system and CI integrations that use it.
//! `.ci/packaging` builds the release, installs the tools and runs these tests.
#![cfg(all(feature = "cli", target_os = "linux"))]

#[path = "../common/mod.rs"]
mod common;
#[path = "../common/incremental.rs"]
mod incremental;

mod action;
mod cmake;
mod gn;
mod hooks;
mod release;

use std::ops::Deref;

use common::{CommandOutput, PROJECT_ROOT, TestDirectory};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const SYSTEM_PATH: &str = "/usr/bin:/bin";
/// The grammar of a private extended instruction set, with the instruction `AcmeDebugTrace = 7`.
const PRIVATE_SET: &str = r#"{
  "revision": 1, "import_name": "Acme.Debug", "header_prefix": "AcmeDebug",
  "instructions": [{ "opname": "Trace", "opcode": 7, "operands": [] }]
}"#;

/// Returns the path of a file below the tool directory of `.ci/packaging`.
fn get_tool_path(name: &str) -> String {
    format!("{PROJECT_ROOT}/target/tools/{name}")
}

/// Returns the path of the only release file whose name ends with `suffix`.
fn find_release_file(suffix: &str) -> String {
    let entries = std::fs::read_dir(format!("{PROJECT_ROOT}/target/dist")).expect(".ci/packaging creates target/dist");
    let paths = entries.map(|entry| entry.unwrap().path().display().to_string());
    let [path] = paths.filter(|path| path.ends_with(suffix)).collect::<Vec<_>>().try_into().unwrap();
    path
}

/// A test directory with a release installed in `prefix`.
struct Installation(TestDirectory);

impl Deref for Installation {
    type Target = TestDirectory;

    fn deref(&self) -> &TestDirectory {
        &self.0
    }
}

impl Installation {
    fn install_wheel() -> Self {
        let installation = Self(TestDirectory::new());
        let (pip, wheel) = (get_tool_path("packaging/bin/pip"), find_release_file(".whl"));
        installation.run_isolated("python3 -m venv --without-pip prefix").assert_exit_code(0);
        installation.run_isolated(&format!("'{pip}' --python prefix install --no-index '{wheel}'")).assert_exit_code(0);
        installation
    }

    fn unpack_archive() -> Self {
        let directory = TestDirectory::new();
        let archive = find_release_file(".tar.gz");
        directory.run_successfully(&format!("tar -xzf '{archive}' --one-top-level=prefix --strip-components=1"));
        Self(directory)
    }

    /// Returns `command_line` with a `PATH` that has only the installation and the system's programs, and so no Rust.
    fn isolate_command(&self, command_line: &str) -> String {
        format!("env 'PATH={}:{SYSTEM_PATH}' {command_line}", self.get_path("prefix/bin").display())
    }

    #[track_caller]
    fn run_isolated(&self, command_line: &str) -> CommandOutput {
        self.run_command(&self.isolate_command(command_line))
    }

    /// Creates a git repository in `repository` with the layout of SPIRV-Headers, and commits it to the branch `base`.
    fn create_headers_repository(&self) {
        self.copy_from_project("grammar", "repository/include/spirv/unified1");
        self.run_successfully("git init --quiet --initial-branch=base repository");
        self.regenerate_headers();
        self.commit_repository();
        self.run_successfully("git -C repository switch --quiet --create change");
    }

    /// Replaces the first `old` with `new` in the core grammar of `repository`.
    #[track_caller]
    fn edit_core_grammar(&self, old: &str, new: &str) {
        let path = "repository/include/spirv/unified1/spirv.core.grammar.json";
        let grammar = self.read_file(path);
        assert!(grammar.contains(old), "{old:?} not found in the core grammar");
        self.write_file(path, grammar.replacen(old, new, 1));
    }

    fn regenerate_headers(&self) {
        self.run_isolated("spirv-bindgen generate repository -o repository/include/spirv/unified1").assert_exit_code(0);
    }

    fn commit_repository(&self) {
        self.run_successfully("git -C repository add --all");
        self.run_successfully("git -C repository -c user.name=Test -c user.email=test@example.com commit -qm Change");
    }
}
