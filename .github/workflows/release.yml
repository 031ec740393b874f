# Builds wheels and archives of the command for a tag such as v0.1.0, runs the main job with each,
# and attaches them to a draft release.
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
          - { os: ubuntu-22.04, name: linux-x86_64 }
          - { os: ubuntu-22.04-arm, name: linux-aarch64 }
          - { os: macos-15, name: macos-aarch64 }
          - { os: macos-15-intel, name: macos-x86_64 }
          - { os: windows-2022, name: windows-x86_64, suffix: .exe }
    runs-on: ${{ matrix.os }}
    env:
      RUSTUP_TOOLCHAIN: "1.95"
      ARCHIVE: ladders-${{ matrix.name }}
      PROGRAM: target/release/ladders${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: python scripts/notices.py
      - name: Build the command's archive
        run: |
          cargo build --locked --release
          scripts/archive "$PROGRAM" "$ARCHIVE"
          python -c "import shutil, sys; shutil.make_archive('dist/' + sys.argv[1], sys.argv[2], '.', sys.argv[1])" \
            "$ARCHIVE" "${{ runner.os == 'Windows' && 'zip' || 'gztar' }}"
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          rust-toolchain: "1.95"
          manylinux: "2_28"
          # On Linux it builds in a container, whose files must not mix with those above.
          args: --locked --release --out dist --target-dir target/wheel
      - name: Run the main job with each
        run: |
          python -m pip install --no-index dist/*.whl
          job=(simulate mini --rng python --seed 1 --skip 2 --games 10000)
          "$PROGRAM" "${job[@]}" | grep ' 9.5953 '
          python -m ladders "${job[@]}" | grep ' 9.5953 '
          python -m ladders grade python/tests/grade/solutions/plain.py
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: dist

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - run: pipx run maturin sdist --out dist
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes dist/*
        env:
          GH_TOKEN: ${{ github.token }}
