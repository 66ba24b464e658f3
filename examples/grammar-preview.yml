# A GitHub Actions workflow for a SPIRV-Headers repository. It lints what a pull request introduces, checks the
# committed headers, writes a preview to the job summary, and fails if the change breaks users.
# It uses no secret, variable or write permission, so it also works on a pull request from a fork.
name: Grammar review

# There is no `paths` filter, because a required check stays pending when its workflow is skipped.
on:
  pull_request:
  merge_group:

permissions:
  contents: read

jobs:
  review:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          # The merge base needs the history.
          fetch-depth: 0
          persist-credentials: false
      # Replace OWNER with the account that hosts spirv-bindgen, and `main` with a tag or commit.
      - uses: OWNER/spirv-bindgen@main
        id: review
        with:
          headers: include/spirv/unified1
          fail-on: source
          # A rename that keeps the old name as an alias can change what a ToString function returns, and nothing else.
          # To accept one deliberate break, add a line such as `removed:OpExampleACME`.
          allow: |
            to-string-changed
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() && steps.review.outputs.report != '' }}
        with:
          path: ${{ steps.review.outputs.report }}
          archive: false
