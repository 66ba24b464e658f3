# The default `args` suit a SPIRV-Headers checkout. Each hook takes milliseconds, and runs on every commit because
# pre-commit's file filters do not match deleted files.
- id: spirv-bindgen-lint
  name: Lint the SPIR-V grammars
  entry: spirv-bindgen lint
  args: [.]
  language: rust
  pass_filenames: false
  always_run: true

- id: spirv-bindgen-check
  name: Check the generated SPIR-V headers
  entry: spirv-bindgen generate --check
  args: [., --output=include/spirv/unified1]
  language: rust
  pass_filenames: false
  always_run: true

- id: spirv-bindgen-diff
  name: Preview the SPIR-V grammar change
  entry: spirv-bindgen diff
  args: [HEAD, .]
  language: rust
  pass_filenames: false
  always_run: true
  verbose: true
