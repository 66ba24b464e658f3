//! Temporary directories, and the commands that tests run in them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use serde_json::Value;

use super::{PROJECT_ROOT, TINY_GRAMMAR};

/// Reads all files under `directory` recursively. The keys are relative paths with `/` as the separator.
pub(crate) fn read_directory(directory: &Path) -> BTreeMap<String, Vec<u8>> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(directory).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if entry.path().is_dir() {
            let nested_files = read_directory(&entry.path());
            files.extend(nested_files.into_iter().map(|(path, bytes)| (format!("{name}/{path}"), bytes)));
        } else {
            files.insert(name, fs::read(entry.path()).unwrap());
        }
    }
    files
}

pub(crate) struct CommandOutput {
    /// The exit code, or -1 if a signal terminated the process.
    pub(crate) exit_code: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl CommandOutput {
    #[track_caller]
    pub(crate) fn assert_exit_code(self, expected: i32) -> Self {
        assert_eq!(self.exit_code, expected, "{}\n{:.4000}", self.stderr, self.stdout);
        self
    }

    /// Parses the standard output as JSON.
    #[track_caller]
    pub(crate) fn parse_json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

/// A temporary working directory, deleted on drop. Its methods resolve relative paths against it.
pub(crate) struct TestDirectory(tempfile::TempDir);

impl TestDirectory {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// Creates a directory that contains the tiny grammar as `g.json`.
    pub(crate) fn with_tiny_grammar() -> Self {
        let directory = Self::new();
        directory.write_file("g.json", TINY_GRAMMAR);
        directory
    }

    pub(crate) fn get_path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Writes `content` to the file `name`, creating its parent directories.
    pub(crate) fn write_file(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.get_path(name).parent().unwrap()).unwrap();
        fs::write(self.get_path(name), content).unwrap();
        self
    }

    #[track_caller]
    pub(crate) fn read_file(&self, name: &str) -> String {
        fs::read_to_string(self.get_path(name)).unwrap()
    }

    pub(crate) fn read_all_files(&self) -> BTreeMap<String, Vec<u8>> {
        read_directory(self.0.path())
    }

    /// Copies the file or directory `source`, which is absolute or relative to the project root, to `destination`.
    pub(crate) fn copy_from_project(&self, source: &str, destination: &str) -> &Self {
        let source = Path::new(PROJECT_ROOT).join(source);
        if !source.is_dir() {
            return self.write_file(destination, fs::read(source).unwrap());
        }
        for (path, bytes) in read_directory(&source) {
            self.write_file(&format!("{destination}/{path}"), bytes);
        }
        self
    }

    /// Creates a command that runs in this directory and ignores the user's git configuration. Its `PATH` starts with
    /// the binaries under test, followed by the conda-forge tools that `.ci/install` installs.
    pub(crate) fn create_command(&self, program: &str) -> Command {
        let binary_directory = Path::new(env!("CARGO_BIN_EXE_spirv-bindgen")).parent().unwrap().to_owned();
        let tool_directory = Path::new(PROJECT_ROOT).join("target/tools/conda/bin");
        let inherited_path = env::var_os("PATH").unwrap();
        let search_path = [binary_directory, tool_directory].into_iter().chain(env::split_paths(&inherited_path));
        let mut command = Command::new(program);
        command.env("PATH", env::join_paths(search_path).unwrap());
        command.env("GIT_CONFIG_GLOBAL", self.get_path("no-config")).env("GIT_CONFIG_NOSYSTEM", "1");
        command.env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("nested"));
        command.current_dir(self.0.path());
        command
    }

    /// Runs `command_line`, which is split into arguments by POSIX shell quoting rules, without any expansion.
    #[track_caller]
    pub(crate) fn run_command(&self, command_line: &str) -> CommandOutput {
        let arguments = shlex::split(command_line).unwrap_or_else(|| panic!("invalid quoting in {command_line:?}"));
        let (program, arguments) = arguments.split_first().unwrap();
        let output = self.create_command(program).args(arguments).output();
        let output = output.unwrap_or_else(|error| panic!("cannot run {program}: {error}; .ci/install installs it"));
        CommandOutput {
            exit_code: output.status.code().unwrap_or(-1),
            stdout: String::from_utf8_lossy_owned(output.stdout),
            stderr: String::from_utf8_lossy_owned(output.stderr),
        }
    }

    /// Runs `command_line`, asserts that it exits with code 0, and returns its standard output.
    #[track_caller]
    pub(crate) fn run_successfully(&self, command_line: &str) -> String {
        self.run_command(command_line).assert_exit_code(0).stdout
    }

    #[track_caller]
    pub(crate) fn run_bindgen(&self, arguments: &str) -> CommandOutput {
        self.run_command(&format!("spirv-bindgen {arguments}"))
    }

    /// Runs `generate` with `arguments`, and returns the output of the `model` target.
    #[track_caller]
    pub(crate) fn export_model(&self, arguments: &str) -> Value {
        self.run_bindgen(&format!("generate {arguments} -t model --stdout")).assert_exit_code(0).parse_json()
    }
}
