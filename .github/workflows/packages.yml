# Builds the wheel and the archive of each platform, and tests the installed wheel. CI and Release call it.
name: Packages

on:
  workflow_call:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.100"

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-latest, macos-15-intel, windows-latest]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.x"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - run: python packaging/build-release target/dist
      - name: Install the wheel and check the committed headers
        run: |
          python -m pip install --no-index --find-links target/dist spirv-bindgen
          spirv-bindgen generate --check
      - name: Build the CMake examples with the platform's default generator
        run: |
          cmake -S examples/cmake -B target/examples/cmake
          cmake --build target/examples/cmake
          cmake -S examples/spirv-headers -B target/examples/spirv-headers \
            -D "SpirvBindgen_DIR=$(spirv-bindgen cmake --dir)" -D "SPIRV_HEADERS_DIR=$GITHUB_WORKSPACE/grammar"
          cmake --build target/examples/spirv-headers
      - uses: actions/upload-artifact@v7
        with:
          name: packages-${{ matrix.runner }}
          path: target/dist
          if-no-files-found: error
