#!/usr/bin/env bash
# The first step of action.yml: installs the action's own version of spirv-bindgen and adds it to the job's PATH.
# If ACTION_REF is a release's tag or commit, it downloads that release. Otherwise it compiles the action's source.
set -euo pipefail

read_manifest_value() { sed -n "s/^$1 = \"\(.*\)\"/\1/p" "$GITHUB_ACTION_PATH/Cargo.toml" | head -n 1; }

version=$(read_manifest_value version)
install_directory=$(mktemp -d "$RUNNER_TEMP/spirv-bindgen.XXXXXX")

case $RUNNER_OS-$RUNNER_ARCH in
  Linux-X64) target=x86_64-unknown-linux-gnu ;;
  Linux-ARM64) target=aarch64-unknown-linux-gnu ;;
  macOS-X64) target=x86_64-apple-darwin ;;
  macOS-ARM64) target=aarch64-apple-darwin ;;
  Windows-X64) target=x86_64-pc-windows-msvc ;;
  *) target= ;;
esac

is_release_ref() {
  [ "$ACTION_REF" = "v$version" ] || {
    [[ $ACTION_REF =~ ^[0-9a-f]{40}$ ]] &&
      [ "$(gh api "repos/$ACTION_REPOSITORY/commits/v$version" --jq .sha 2>/dev/null)" = "$ACTION_REF" ]
  }
}

name=spirv-bindgen-$version-$target
cd "$install_directory"
# The download fails for a tag whose release is a draft, and in a fork, which has the tags and not the releases.
if [ -n "$target" ] && is_release_ref &&
  gh release download "v$version" --repo "$ACTION_REPOSITORY" --pattern "$name.*"; then
  if [ "$RUNNER_OS" = Windows ]; then unzip -q "$name.zip"; else tar -xzf "$name.tar.gz"; fi
  prefix=$install_directory/$name
else
  toolchain=$(read_manifest_value rust-version)
  rustup toolchain install "$toolchain" --profile minimal --no-self-update
  # Link-time optimisation would add a minute to the job and save milliseconds.
  CARGO_PROFILE_RELEASE_LTO=off CARGO_PROFILE_RELEASE_CODEGEN_UNITS=16 RUSTUP_TOOLCHAIN=$toolchain \
    cargo install --locked --path "$GITHUB_ACTION_PATH" --bin spirv-bindgen --root "$install_directory"
  prefix=$install_directory
fi
echo "$prefix/bin" >>"$GITHUB_PATH"
