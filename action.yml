name: spirv-bindgen
description: Lints a SPIR-V grammar change, checks the generated headers, and writes a preview to the job summary.
branding:
  icon: check-square
  color: red

inputs:
  grammar:
    description: The grammar file, its directory, a SPIRV-Headers checkout, or `bundled`.
    default: .
  headers:
    description: The directory of the committed headers. If empty, they are not checked.
    default: ""
  base:
    description: >-
      The git revision to compare with. The default is the base of the pull request, merge group or push.
      If there is none, the whole grammar is linted and no preview is written.
    default: ${{ github.base_ref && format('origin/{0}', github.base_ref) || github.event.merge_group.base_sha || github.event.before }}
  fail-on:
    description: The lowest severity that fails the step (`binary`, `source` or `any`), or `never`.
    default: source
  allow:
    description: Changes that do not fail the step, each `CHANGE` or `CHANGE:NAME`, separated by whitespace.
    default: ""
  lint-flags:
    description: More arguments for `spirv-bindgen lint`, separated by whitespace.
    default: ""
  generate-flags:
    description: More arguments for `spirv-bindgen generate --check`, separated by whitespace.
    default: ""
  diff-flags:
    description: >-
      More arguments for `spirv-bindgen diff`, separated by whitespace.
      The file of each `--overlay` and `--set` is also compared with its own earlier version.
    default: ""
  program:
    description: The path or name of an installed spirv-bindgen. If empty, the action installs its own version.
    default: ""
  working-directory:
    description: The directory at which relative paths start, such as the `path` of actions/checkout.
    default: .

outputs:
  report:
    description: The path of the HTML report, or empty if no preview was written.
    value: ${{ steps.review.outputs.report }}

runs:
  using: composite
  steps:
    - name: Install spirv-bindgen
      if: inputs.program == ''
      shell: bash
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
        ACTION_REF: ${{ github.action_ref }}
        GH_TOKEN: ${{ github.token }}
      run: bash "$GITHUB_ACTION_PATH/packaging/action/install.sh"
    - name: Lint, check and preview
      id: review
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        INPUT_GRAMMAR: ${{ inputs.grammar }}
        INPUT_HEADERS: ${{ inputs.headers }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_ALLOW: ${{ inputs.allow }}
        INPUT_LINT_FLAGS: ${{ inputs.lint-flags }}
        INPUT_GENERATE_FLAGS: ${{ inputs.generate-flags }}
        INPUT_DIFF_FLAGS: ${{ inputs.diff-flags }}
        INPUT_PROGRAM: ${{ inputs.program }}
      run: bash "$GITHUB_ACTION_PATH/packaging/action/review.sh"
