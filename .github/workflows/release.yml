# A tag such as v0.1.0 drafts a release with the command and the wheel for each system.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu, glibc: "2.17" }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, glibc: "2.17" }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: "2014" # glibc 2.17
          args: --release --locked --out dist
      - name: Check the wheel against the pinned hashes
        run: |
          pip install dist/*.whl
          tests/determinism/run python
      # The runner's own linker would tie the command to the runner's glibc. The wheel's container owns target/.
      - name: Build the command for old Linux systems too
        if: matrix.glibc
        env:
          GLIBC: ${{ matrix.glibc }}
        run: |
          pip install cargo-zigbuild==0.24.0
          cargo zigbuild --release --locked --target "$TARGET.$GLIBC" --target-dir built
      - name: Build the command
        if: ${{ !matrix.glibc }}
        run: cargo build --release --locked --target "$TARGET" --target-dir built
      - name: Pack the command
        env:
          PROGRAM: ${{ runner.os == 'Windows' && 'threecrown.exe' || 'threecrown' }}
        run: |
          mkdir staged archives
          cp "built/$TARGET/release/$PROGRAM" README.md LICENSE staged
          "staged/$PROGRAM" --version
          tar -czf "archives/threecrown-$TARGET.tar.gz" -C staged .
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.target }}
          path: |
            dist/*
            archives/*

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes --repo "$GITHUB_REPOSITORY" dist/* archives/*
        env:
          GH_TOKEN: ${{ github.token }}
