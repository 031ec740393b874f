# Runs every check on Linux. On each system, it runs the Rust tests, then installs the package as a
# user would, with the release profile, and runs the main job with it.
name: Pull request

on:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  every-check:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v7
        with:
          node-version: "20"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - run: sudo apt-get update && sudo apt-get install --yes binaryen pigz
      - run: scripts/test

  system:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15, windows-2022]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      # The tests that need `sh` or a pseudo-terminal are compiled only on Unix.
      - if: runner.os != 'Linux'
        run: cargo test --locked --workspace --no-fail-fast
      - run: python -m pip install .
      - name: Run the main job
        run: |
          python -m ladders simulate mini --rng python --seed 1 --skip 2 --games 10000 | grep ' 9.5953 '
          python -m ladders draw classic -o board.pdf
          python -m ladders grade python/tests/grade/solutions/plain.py --trust
      - name: Refuse to run code unconfined
        if: runner.os == 'Windows'
        run: |
          python -m ladders grade python/tests/grade/solutions/plain.py && exit 1
          test $? = 2

  confinement:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: python -m pip install . pytest numpy ruff==0.16.9
      # As root, the tests try everything as root and as an ordinary user.
      - if: runner.os == 'Linux'
        run: sudo "$(which python)" -m pytest python/tests/grade/test_confinement.py
      - if: runner.os == 'macOS'
        run: python -m pytest python/tests/grade/test_confinement.py -m 'not linux'
      - run: python -m pytest -p no:cacheprovider python/tests/grade/test_simulation.py -k numpy
