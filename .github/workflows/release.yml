# Builds wheels and archives of the command for a tag such as v0.1.0, runs the main job with each, and
# attaches them and ladders.html to a draft release. The command is linked statically on Linux and Windows.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-musl }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { os: macos-15, target: aarch64-apple-darwin }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: windows-2022, target: x86_64-pc-windows-msvc, suffix: .exe }
    runs-on: ${{ matrix.os }}
    env:
      RUSTUP_TOOLCHAIN: "1.95"
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
      TARGET: ${{ matrix.target }}
      ARCHIVE: ladders-${{ matrix.target }}
      PROGRAM: target/${{ matrix.target }}/release/ladders${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "$TARGET"
      - run: python scripts/notices.py
      - name: Build the command's archive
        run: |
          cargo build --locked --release --target "$TARGET"
          scripts/archive "$PROGRAM" "$ARCHIVE"
          python -c "import shutil, sys; shutil.make_archive('dist/' + sys.argv[1], sys.argv[2], '.', sys.argv[1])" \
            "$ARCHIVE" "${{ runner.os == 'Windows' && 'zip' || 'gztar' }}"
      - name: Check the promised results, which hold on every CPU
        run: cargo test --locked --release --target "$TARGET" -p ladders-cli --test suite promises
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: test "$("$PROGRAM" --version)" = "ladders ${GITHUB_REF_NAME#v}"
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          rust-toolchain: "1.95"
          maturin-version: v1.16.0
          manylinux: "2_28"
          # On Linux it builds in a container, whose files must not mix with those above.
          args: --locked --release --out dist --target-dir target/wheel
      - name: Run the main job with each
        run: |
          python -m pip install --no-index dist/*.whl
          job=(simulate mini --rng python --seed 1 --skip 2 --games 10000)
          "$PROGRAM" "${job[@]}" | grep ' 9.5953 '
          python -m ladders "${job[@]}" | grep ' 9.5953 '
          python -m ladders draw classic -o board.pdf
          python -m ladders grade python/tests/grade/solutions/plain.py
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist

  page:
    runs-on: ubuntu-24.04
    env:
      RUSTUP_TOOLCHAIN: "1.95"
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: sudo apt-get update && sudo apt-get install --yes binaryen pigz
      - run: scripts/site dist
      - uses: actions/upload-artifact@v7
        with:
          name: page
          path: dist/ladders.html

  draft:
    if: github.ref_type == 'tag'
    needs: [build, page]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - run: pipx run maturin==1.16.0 sdist --out dist
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes dist/*
        env:
          GH_TOKEN: ${{ github.token }}
