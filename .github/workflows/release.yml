# Pushing the tag vVERSION creates a draft release with the wheels and archives of all platforms.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  packages:
    uses: ./.github/workflows/packages.yml

  release:
    needs: packages
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: packages-*
          merge-multiple: true
      - name: Check that the tag matches the version in Cargo.toml
        run: ls "spirv-bindgen-${GITHUB_REF_NAME#v}-x86_64-unknown-linux-gnu.tar.gz"
      - name: Create the draft release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          sha256sum spirv* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --verify-tag --generate-notes \
            spirv* SHA256SUMS
