"""The script of the action in spirv_bindgen.gni.

An action must write exactly the outputs that it declares. This script therefore generates into a temporary directory,
and copies the declared headers from there or, if they are hand-written, from the grammar directory.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

CORE_GRAMMAR = "spirv.core.grammar.json"
# Ninja ends a path in a depfile at each of these characters, and has no escape for them.
UNESCAPABLE_CHARACTER = re.compile(r"""["&'*;<>?^`|\\\x00-\x1f]""")


def run_program(*command: str) -> str:
    """Returns the standard output of `command`. If it fails, prints its messages and exits."""
    result = subprocess.run(command, check=False, capture_output=True, encoding="utf-8")
    if result.returncode != 0:
        sys.exit(result.stderr.rstrip() or f"error: {command[0]} exited with status {result.returncode}")
    return result.stdout


def copy_if_changed(source: Path, destination: Path) -> None:
    """Keeps the modification time of an unchanged `destination`, so that its dependents are not compiled again."""
    content = source.read_bytes()
    if not destination.exists() or destination.read_bytes() != content:
        destination.parent.mkdir(parents=True, exist_ok=True)
        destination.write_bytes(content)


def escape_depfile_path(path: Path) -> str:
    return re.sub(r"[ #]", r"\\\g<0>", path.as_posix()).replace("$", "$$")


def write_depfile(depfile: Path, target: Path, inputs: list[Path]) -> None:
    """Writes the rule for `target`. An input whose path Ninja cannot parse is named through a symbolic link."""
    link_directory = Path(f"{depfile}.links")
    shutil.rmtree(link_directory, ignore_errors=True)
    prerequisites = []
    for index, path in enumerate(inputs):
        prerequisite = path
        # Creating a symbolic link needs a privilege on Windows.
        if os.name != "nt" and UNESCAPABLE_CHARACTER.search(path.as_posix()):
            link_directory.mkdir(exist_ok=True)
            prerequisite = link_directory / str(index)
            prerequisite.symlink_to(path.absolute())
        prerequisites.append(escape_depfile_path(prerequisite))
    depfile.write_text(f"{escape_depfile_path(target)}: {' '.join(prerequisites)}\n", encoding="utf-8")


def remove_obsolete_files(output_directory: Path, outputs: list[Path]) -> None:
    """Deletes the files that are not in `outputs`, with which an incremental build could pass and a clean one fail."""
    for path in list(output_directory.rglob("*")):
        if path.is_file() and not any(path.samefile(output) for output in outputs):
            path.unlink()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", required=True)
    parser.add_argument("--output", required=True, type=Path)
    parser.add_argument("--depfile", required=True, type=Path)
    parser.add_argument("--header", required=True, action="append", dest="headers")
    parser.add_argument("flags", nargs="*", help="the arguments of `spirv-bindgen generate`")
    arguments = parser.parse_args()

    program = shutil.which(arguments.program)
    if program is None:
        sys.exit(f"error: spirv_bindgen_program `{arguments.program}` is neither a program's path nor a name on PATH")
    command = [program, "generate", "--target=upstream", *arguments.flags]
    if CORE_GRAMMAR in arguments.headers:
        # A copy from the grammar directory would not have the overlays' entries.
        command.append("--target=grammar")
    inputs = [Path(line) for line in run_program(*command, "--list-inputs").splitlines()]
    grammar_directories = [path for path in inputs if path.is_dir()]

    with tempfile.TemporaryDirectory() as temporary_directory:
        run_program(*command, f"--output={temporary_directory}")
        for header in arguments.headers:
            source = Path(temporary_directory, header)
            if not source.is_file():
                candidates = [directory / header for directory in grammar_directories if (directory / header).is_file()]
                if not candidates:
                    sys.exit(
                        f"error: `headers` lists {header}, which is neither generated nor in the grammar directory"
                    )
                source = candidates[0]
                inputs.append(source)
            copy_if_changed(source, arguments.output / header)

    outputs = [arguments.output / header for header in arguments.headers]
    remove_obsolete_files(arguments.output, outputs)
    write_depfile(arguments.depfile, outputs[0], [Path(program), *inputs])


if __name__ == "__main__":
    main()
